//! The Den's bot, its proofs, and pictures of its floors.

pub mod balance;
mod bot;
pub mod builds;
pub mod catalogue;
pub mod chart;
pub mod crowds;
pub mod effort;
mod field;
pub mod floors;
pub mod gallery;
pub mod habits;
pub mod pilot;
pub mod playthrough;
mod route;
pub mod scenes;
pub mod staging;
#[cfg(test)]
mod tests;
mod threat;
mod unseen;

pub use bot::Bot;
