//! Runs Cargo, GCC and binutils for the 68000, and installs what is missing.

mod command;
pub mod gnu;
pub mod install;
mod linker;
pub mod paths;
mod program;

pub use command::{cargo, exit_code, root, run};
pub use linker::{Linker, TARGET, cargo_for_68000, versions};
pub use program::{Program, Rom, Symbol, image, symbols};
