//! Sega Mega Drive games in `no_std` Rust.
//!
//! `pads -> Input -> rules -> view -> Frame -> Console::present`. All but `hw` also runs on the
//! host, for a game's tests and bots.
#![warn(missing_docs)]
#![cfg_attr(not(test), no_std)]
#![cfg_attr(target_arch = "m68k", feature(asm_experimental_arch))]

// It gives a game a panic handler on the host.
#[cfg(not(target_arch = "m68k"))]
extern crate std;

pub mod audio;
pub mod clock;
pub mod digest;
pub mod gfx;
pub mod hw;
pub mod input;
mod rt;
pub mod save;

pub use rimekit_formats::{header::Header, status};
#[cfg(not(target_arch = "m68k"))]
pub use rt::refuse_to_run_on_the_host;

/// Has `build` make a large value right in the place of another.
///
/// `*place = build()` makes the value on the stack and then copies it, which takes twice the RAM.
/// The linker knows this function by its name, and leaves the copy out for a type that needs no
/// drop. `build` should end in the value itself: a local that is changed first is still copied.
#[inline(never)]
pub fn replace<T>(place: &mut T, build: impl FnOnce() -> T) {
    /// Stands between, so that the compiler sees one call whose result is the whole value.
    #[inline(never)]
    fn make<T>(build: impl FnOnce() -> T) -> T {
        build()
    }
    *place = make(build);
}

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
