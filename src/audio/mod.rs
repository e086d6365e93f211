//! The sequencer: songs and effects in, chip writes out.

/// What a frame asks of the sequencer.
#[derive(Debug, Default)]
pub struct Cues {}
