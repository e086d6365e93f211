//! Music and effects. The game leaves [`Cues`]; the vblank interrupt turns them into chip writes.

mod cues;
mod sequencer;

pub use cues::{Cues, LOUDEST};
pub use sequencer::Sequencer;

include!(concat!(env!("OUT_DIR"), "/sound.rs"));

/// The two sound chips. Each method returns once the chip is ready for the next write.
pub trait Chips {}
