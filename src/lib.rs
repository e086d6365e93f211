//! Rimefang: everything but the frame loop.
//!
//! It is safe Rust that also builds for the host, where tests, solvers and bots run it.
#![cfg_attr(not(test), no_std)]

pub mod camp;
pub mod den;
pub mod dice;
pub mod director;
pub mod mode;
pub mod outfit;
pub mod run;
pub mod save;
pub mod shell;
pub mod skirmish;
pub mod ui;
pub mod vault;

rimekit::resources!();
