//! The events of a score, and what they cost the driver.

pub use rimekit_formats::sound::*;

/// What an op costs the driver, in steps of about eight cycles.
pub fn cost(op: u8) -> u32 {
    match OPS[usize::from(op)].kind {
        Kind::PsgLevel | Kind::Register | Kind::KeyOff => 28,
        Kind::Level => 33,
        Kind::PsgTone => 42,
        Kind::Pitch => 50,
        Kind::Note => 59,
    }
}
