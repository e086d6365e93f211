//! Runs Cargo, GCC and binutils for the 68000, and installs what is missing.
#![warn(missing_docs)]

pub mod bare;
mod built;
mod command;
mod compilers;
pub mod gnu;
pub mod install;
mod linker;
pub mod paths;
mod program;
mod refusal;
mod self_test;
mod stack;

pub use built::Built;
pub use command::{cargo, exit_code, output, root, run};
pub use compilers::versions;
pub use linker::{Linker, TARGET, cargo_for_68000, digest};
pub use program::{Program, Rom, Symbol, entry, image, symbols};
pub use refusal::{REFUSAL_PREFIX, RomTooLarge};
pub use stack::Stack;
