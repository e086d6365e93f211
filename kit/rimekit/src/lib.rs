//! Sega Mega Drive games in `no_std` Rust.
//!
//! `pads -> Input -> rules -> view -> Frame -> commit in vblank`. All but `rt` and `hw` is safe
//! Rust that also builds for the host, where a game's tests and bots can run it.
#![cfg_attr(not(test), no_std)]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

pub mod audio;
pub mod clock;
pub mod digest;
pub mod gfx;
#[cfg(target_arch = "m68k")]
pub mod hw;
pub mod input;
#[cfg(target_arch = "m68k")]
mod rt;
pub mod save;

pub use rimekit_formats::{header::Header, status};

/// Defines the modules `art` and `sound`, with what the build script has made of `res/`.
#[macro_export]
macro_rules! resources {
    () => {
        /// The art in `res/`: a module for each scene's `art.toml`.
        #[allow(dead_code, unused_imports)]
        pub mod art {
            use $crate::gfx::*;
            include!(concat!(env!("OUT_DIR"), "/art.rs"));
        }

        /// The tunes and effects in `res/sound/`.
        #[allow(dead_code)]
        pub mod sound {
            include!(concat!(env!("OUT_DIR"), "/sound.rs"));
        }
    };
}
