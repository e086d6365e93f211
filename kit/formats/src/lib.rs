//! What a ROM and the tools on the host must agree on. Games reach it through `rimekit`.
#![no_std]
#![warn(missing_docs)]

pub mod art;
pub mod header;
pub mod sound;
pub mod status;
