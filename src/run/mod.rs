//! Run, the endless runner, and Race, the same for two.

pub mod body;
pub mod chase;
pub mod coach;
pub mod composer;
pub mod course;
pub mod game;
mod games;
pub mod generator;
mod ghost;
pub mod hazard;
pub mod hunt;
pub mod missions;
mod mode;
mod pages;
pub mod pattern;
pub mod perk;
pub mod phrases;
pub mod piece;
pub mod progress;
pub mod race;
pub mod stage;
pub mod start;
#[cfg(test)]
mod tests;
pub mod track;
pub mod units;
pub mod view;
pub mod wolf;

pub use games::{DEMO, FINALE, GAMES, RACE};
pub use ghost::Ghost;
pub use mode::{DEMO_BYTES, DEMOS, Run};
pub use start::Rules;
