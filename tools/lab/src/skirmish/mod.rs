//! The Skirmish's bots, and the proofs that its fights are sound and that no habit wins them.

mod balance;
mod bot;
mod habits;
mod planner;
pub mod playthrough;
mod referee;
#[cfg(test)]
mod tests;
mod travel;

pub use balance::prove as prove_balance;
pub use bot::Bot;
pub use habits::Habit;
pub use planner::Leader;
pub use referee::prove;
