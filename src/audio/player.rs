//! A compiled tune or effect, and a place in one.

use super::event::{Event, Pitch, Rights};
use crate::clock::Region;

pub struct Score {
    /// For each tick on which something happens, where its entry starts in `entries`.
    pub timeline: &'static [u16],
    /// Where `timeline` goes on after its end: past it, for a score that plays once.
    pub again: u16,
    /// Each is `[events, ticks until the next entry]` and then those events. None is stored twice.
    pub entries: &'static [Event],
    /// For NTSC and for PAL.
    pub pitches: [&'static [Pitch]; 2],
    pub rights: Rights,
    /// The first ticks, which only load instruments.
    pub lead_in: u8,
    /// An effect takes channels from those of its own priority or lower.
    pub priority: u8,
}

pub struct Player {
    pub score: &'static Score,
    pub pitches: &'static [Pitch],
    ahead: core::slice::Iter<'static, u16>,
    wait: u8,
}

impl Player {
    pub fn new(score: &'static Score, region: Region) -> Self {
        let pitches = score.pitches[region as usize];
        Self { score, pitches, ahead: score.timeline.iter(), wait: 1 }
    }

    /// The events of the next tick, or `None` once the score is over.
    #[inline(always)]
    pub fn tick(&mut self) -> Option<&'static [Event]> {
        if self.wait > 1 {
            self.wait -= 1;
            return Some(&[]);
        }
        let start = match self.ahead.next() {
            Some(start) => start,
            None => {
                self.ahead = self.score.timeline.get(usize::from(self.score.again)..)?.iter();
                self.ahead.next()?
            }
        };
        let (&[events, wait], rest) =
            self.score.entries.get(usize::from(*start)..)?.split_first()?;
        self.wait = wait;
        rest.get(..usize::from(events))
    }
}

impl super::Tune {
    /// False for a jingle, which plays once.
    pub fn loops(self) -> bool {
        usize::from(self.score().again) < self.score().timeline.len()
    }
}
