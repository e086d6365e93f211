//! Run, the endless runner, and Race, the same for two.

pub mod body;
pub mod game;
pub mod generator;
mod ghost;
pub mod hazard;
mod mode;
pub mod phrases;
pub mod piece;
pub mod stage;
pub mod start;
#[cfg(test)]
mod tests;
pub mod track;
pub mod units;
mod view;

pub use ghost::Ghost;
pub use mode::{DEMO_BYTES, DEMOS, Players, Run, Setup};
