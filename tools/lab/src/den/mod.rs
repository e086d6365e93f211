//! The Den's bot, its proofs, and pictures of its floors.

mod bot;
pub mod builds;
pub mod chart;
pub mod effort;
mod errand;
mod field;
pub mod floors;
pub mod gallery;
pub mod pilot;
pub mod playthrough;
#[cfg(test)]
mod tests;
mod threat;
pub mod trial;

pub use bot::Bot;
