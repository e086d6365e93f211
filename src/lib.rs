//! Rimefang: everything but the frame loop.
//!
//! `pads -> Input -> rules -> view -> Frame -> commit in vblank`. All but `rt` and `hw` is safe
//! Rust that also builds for the host, where tests, solvers and bots run it.
#![cfg_attr(not(test), no_std)]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

pub mod app;
pub mod art;
pub mod audio;
pub mod clock;
pub mod den;
pub mod dice;
pub mod digest;
pub mod director;
pub mod gfx;
#[cfg(target_arch = "m68k")]
pub mod hw;
pub mod input;
pub mod mode;
#[cfg(target_arch = "m68k")]
mod rt;
pub mod run;
pub mod save;
pub mod screens;
pub mod stage;
pub mod status;
