//! Compiles a game's `res/` into the Rust and the data that `rimekit::resources!` includes.

pub mod art;
pub mod figures;
pub mod res;
pub mod sound;
