//! Gets a program to its `main`, and shows what went wrong if it fails.
//!
//! `start.s` has the vectors and the header, and prepares work RAM; `intrinsics.s` has what
//! compiled code calls; `linker.ld` places them. A program supplies one function:
//!
//! ```ignore
//! rimefang::entry!(main);
//!
//! fn main(console: rimefang::hw::Console) -> ! { loop {} }
//! ```
#![allow(unsafe_code, reason = "the runtime exports the symbols that start.s calls")]

mod fault;

/// Names the function that gets the console once all memory is cleared.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        // SAFETY: `start` is defined here alone, and start.s calls it once, before any other Rust.
        #[unsafe(no_mangle)]
        extern "C" fn start() -> ! {
            let main: fn($crate::hw::Console) -> ! = $main;
            // SAFETY: nothing has touched the hardware yet.
            main(unsafe { $crate::hw::Console::power_on() })
        }
    };
}
