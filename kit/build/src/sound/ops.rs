//! The events of a score, and what they cost the driver.

pub use rimekit_formats::sound::*;

/// What an op costs the driver, in steps of about eight cycles.
pub fn cost(op: u8) -> u32 {
    match OPS[usize::from(op)].kind {
        Kind::PsgLevel | Kind::PsgNoise => 28,
        Kind::Register | Kind::Keys | Kind::Mode | Kind::Page => 38,
        Kind::Level | Kind::PsgTone => 42,
        Kind::Pitch => 54,
        Kind::Note => 62,
        Kind::Sample => 90,
    }
}
