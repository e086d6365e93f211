//! Compiled tunes and effects.

use super::Pitch;
use core::ops::Range;
use rimekit_formats::sound::{ChannelMask, Event};

/// A tune or an effect, as `rimekit-build` compiles it.
#[derive(Debug)]
pub struct Score {
    /// For each tick on which something happens, where its entry starts in `entries`.
    pub timeline: &'static [u16],
    /// Where `timeline` goes on after its end: past it, for a score that plays once.
    pub again: u16,
    /// Each is `[events, ticks until the next entry]` and then those events. None is stored twice.
    pub entries: &'static [Event],
    /// For NTSC and for PAL.
    pub pitches: [&'static Pitches; 2],
    /// The channels that it plays on.
    pub channels: ChannelMask,
    /// The first ticks, which only load instruments.
    pub lead_in: u16,
    /// An effect takes channels from those of its own priority or lower.
    pub priority: u8,
}

/// A score's pitches, and as many of the next scores' as spare the test of an event's value.
pub type Pitches = [Pitch; 256];

impl Score {
    /// The ticks that repeat, counted from the start. They end where the score does.
    pub fn looped_ticks(&self) -> Range<u32> {
        let Self { timeline, again, entries, .. } = self;
        let wait = |&start: &u16| u32::from(entries[usize::from(start)][1]);
        timeline[..usize::from(*again)].iter().map(wait).sum()..timeline.iter().map(wait).sum()
    }

    /// False for a jingle or an effect, which plays once.
    pub fn loops(&self) -> bool {
        usize::from(self.again) < self.timeline.len()
    }
}

/// Scores are constants in ROM, so one is equal only to itself.
impl PartialEq for Score {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self, other)
    }
}

impl Eq for Score {}

/// Any game's tune or jingle. A game's own `sound::Tune` turns into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tune(pub &'static Score);

/// Any game's effect. A game's own `sound::Effect` turns into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Effect(pub &'static Score);
