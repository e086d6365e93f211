//! Rimefang: everything but the frame loop.
//!
//! `pads -> Input -> rules -> view -> Frame -> commit in vblank`. All but `rt` and `hw` is safe
//! Rust that also builds for the host, where tests, solvers and bots run it.
#![cfg_attr(not(test), no_std)]

pub mod art;
pub mod audio;
pub mod clock;
pub mod den;
pub mod dice;
pub mod director;
pub mod gfx;
pub mod input;
pub mod mode;
