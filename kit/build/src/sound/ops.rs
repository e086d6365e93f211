//! The events of a score, and what they cost the driver.

pub use rimekit_formats::sound::*;

/// The pitches on a page. Its last place is `NOTHING`.
pub const PAGE: usize = NOTHING as usize;

/// Whether an op's value is a place among the pitches.
pub fn takes_pitch(op: u8) -> bool {
    matches!(OPS[usize::from(op)].kind, Kind::PsgTone | Kind::Pitch | Kind::Note)
}

/// The [`Work`] that an op costs the driver.
pub fn cost(op: u8) -> u32 {
    OPS[usize::from(op)].work.into()
}

/// The same for some events.
pub fn cost_of_all(events: &[Event]) -> u32 {
    events.iter().map(|event| cost(event[0])).sum()
}
