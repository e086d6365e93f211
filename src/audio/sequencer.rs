//! Shares the chips' channels between the music and the effects.

use super::{Chips, Cues};
use crate::clock::{Clock, Region};

pub struct Sequencer {
    clock: Clock,
}

impl Sequencer {
    pub const fn new(region: Region) -> Self {
        Self { clock: Clock::new(region) }
    }

    /// Takes over all that the game has asked for, and leaves `cues` empty.
    pub fn take(&mut self, cues: &mut Cues) {
        cues.clear();
    }

    /// Plays one frame.
    pub fn frame(&mut self, _chips: &mut impl Chips) {
        self.clock.next_frame();
    }
}
