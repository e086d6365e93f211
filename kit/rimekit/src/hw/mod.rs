//! The console's hardware, safe to call. With `rt`, the only unsafe code and the only addresses.
//!
//! docs/hardware.md lists the rules that real consoles set, and how each is checked.
#![allow(unsafe_code, reason = "ports are raw addresses")]
#![cfg_attr(
    not(target_arch = "m68k"),
    allow(
        unused,
        unreachable_code,
        clippy::diverging_sub_expression,
        clippy::never_loop,
        reason = "the host has no `asm!`"
    )
)]

/// On the host this module builds, so that a game can be checked and documented there, but it
/// does not run.
#[cfg(not(target_arch = "m68k"))]
macro_rules! asm {
    ($($instructions:tt)*) => {
        unreachable!("only the console has this hardware")
    };
}
#[cfg(target_arch = "m68k")]
macro_rules! asm {
    ($($instructions:tt)*) => { core::arch::asm!($($instructions)*) };
}

mod beam;
mod console;
mod cpu;
pub mod debug;
mod dma;
mod fm;
mod pads;
mod port;
mod psg;
mod sample_player;
mod save_ram;
mod sound;
mod splits;
pub(crate) mod status;
mod vdp;
mod z80;

pub(crate) use beam::has_lines;
pub use console::Console;
pub(crate) use cpu::{halt, mask_interrupts};
pub use save_ram::SaveChip;
pub use sound::Sound;
pub use status::Report;
