//! What the cartridge remembers when the power is off.

mod ram;

pub use ram::{Memory, SAVE_RAM_BYTES, SaveRam, are_apart, is_present};
