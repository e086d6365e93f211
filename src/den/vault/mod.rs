//! The Vault: a maze of falling ice, solved in turns. A room of the Den, and a series of its own.

mod carve;
mod flood;
pub mod ghost;
pub mod grid;
pub mod leg;
pub mod maze;
pub mod puzzle;
pub mod series;
