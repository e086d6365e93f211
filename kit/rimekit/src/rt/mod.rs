//! Gets a program to its `main`, and shows what went wrong if it fails.
//!
//! In `link/`, `rimekit-start.s` has the vectors and prepares work RAM, and `rimekit.ld` places all.
#![allow(unsafe_code, reason = "the runtime exports the symbols that the start-up code calls")]

#[cfg(target_arch = "m68k")]
mod fault;
#[cfg(any(target_arch = "m68k", test))]
mod wrap;

/// What `cargo run` does. Tests make Cargo build a game for the host, so it has to link there.
#[cfg(not(target_arch = "m68k"))]
#[doc(hidden)]
pub fn refuse_to_run_on_the_host() -> i32 {
    std::eprintln!("This is a Mega Drive game: start it with `cargo rimekit run`.");
    1
}

/// Names the function that gets the console once all memory is cleared.
///
/// ```ignore
/// rimekit::entry!(main);
///
/// fn main(console: rimekit::hw::Console) -> ! { loop {} }
/// ```
///
/// The cartridge's header bears the program's name. For another, give a [`Header`](crate::Header)
/// too: `entry!(main, Header::new("Snowball 2"))`.
#[macro_export]
macro_rules! entry {
    ($main:path) => {
        $crate::entry!($main, $crate::Header::new(env!("CARGO_CRATE_NAME")));
    };
    ($main:path, $header:expr) => {
        // SAFETY: the linker script puts this section at $100, and checks its size.
        #[unsafe(link_section = ".header")]
        #[used]
        static RIMEKIT_HEADER: $crate::Header = $header;

        // SAFETY: a `no_main` program has no other `main`.
        #[cfg(not(target_arch = "m68k"))]
        #[unsafe(export_name = "main")]
        extern "C" fn rimekit_on_the_host() -> i32 {
            $crate::refuse_to_run_on_the_host()
        }

        // SAFETY: it is defined here alone, and start-up calls it once, before any other Rust.
        #[unsafe(no_mangle)]
        extern "C" fn rimekit_start() -> ! {
            let main: fn($crate::hw::Console) -> ! = $main;
            // SAFETY: nothing has touched the hardware yet.
            main(unsafe { $crate::hw::Console::power_on() })
        }
    };
}
