//! The events of a score, and what they cost the driver.

pub use rimekit_formats::sound::*;

/// The pitches on a page. Its last place is `NOTHING`.
pub const PAGE: usize = NOTHING as usize;

/// Whether an op's value is a place among the pitches.
pub fn takes_pitch(op: u8) -> bool {
    matches!(OPS[usize::from(op)].kind, Kind::PsgTone | Kind::Pitch | Kind::Note)
}

/// What an op costs the driver, in steps of about eight cycles.
pub fn cost(op: u8) -> u32 {
    match OPS[usize::from(op)].kind {
        Kind::PsgLevel | Kind::PsgNoise | Kind::Page => 28,
        Kind::Register | Kind::Keys | Kind::Mode => 38,
        Kind::Level | Kind::PsgTone => 42,
        Kind::Pitch => 54,
        Kind::Note => 62,
        Kind::Sample => 90,
    }
}
