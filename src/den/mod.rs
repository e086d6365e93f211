//! The Den: a top-down roguelike of six floors, with the Vault and the Skirmish inside it.

mod book;
pub mod checkpoint;
mod demo;
mod descent;
pub mod floor;
pub mod foes;
pub mod game;
pub mod items;
mod menu;
pub mod pack;
pub mod progress;
mod report;
pub mod room;
pub mod shots;
mod sound;
pub mod space;
mod story;
pub mod streams;
pub mod view;
pub mod winter;
pub mod wolf;

pub use book::Book;
pub use descent::{DEMO, Den, GAMES, Scene};
