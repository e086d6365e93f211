//! A place in a tune or an effect.

use super::{
    event::Pitch,
    score::{Pitches, Score},
};
use crate::clock::Region;
use core::{marker::PhantomPinned, slice::Iter};
use rimekit_formats::sound::Event;

/// A tick, in the units of [`Player::wait`].
const TICK: i16 = 256;

/// How much of a tick a frame is: 60 ticks a second, at 59.92 or 49.70 frames.
pub const fn pace(region: Region) -> i16 {
    match region {
        Region::Ntsc => TICK,
        Region::Pal => 309,
    }
}

pub struct Player {
    /// The time to the next entry, which is due at zero and below.
    wait: i16,
    ahead: Iter<'static, u16>,
    score: &'static Score,
    pitches: &'static Pitches,
    /// Has the compiler read a field when an event needs it. It would else load them all first, and
    /// save a register for each, which costs more than the three events of a usual entry repay.
    _read_late: PhantomPinned,
}

impl Player {
    pub fn idle() -> Self {
        Self::new(&SILENCE, Region::Ntsc)
    }

    #[inline(always)]
    pub fn new(score: &'static Score, region: Region) -> Self {
        Self {
            wait: TICK,
            ahead: score.timeline.iter(),
            score,
            pitches: score.pitches[region as usize],
            _read_late: PhantomPinned,
        }
    }

    pub fn retune(&mut self, region: Region) {
        self.pitches = self.score.pitches[region as usize];
    }

    /// Lets a frame pass, and returns whether an entry is due.
    #[inline(always)]
    pub fn count_down(&mut self, pace: i16) -> bool {
        self.wait -= pace;
        self.is_due()
    }

    #[inline(always)]
    pub fn is_due(&self) -> bool {
        self.wait <= 0
    }

    #[inline(always)]
    pub fn pitch(&self, place: u8) -> &'static Pitch {
        &self.pitches[usize::from(place)]
    }

    /// The events of the entry that is due, or `None` once the score is over.
    #[inline(always)]
    pub fn next(&mut self) -> Option<&'static [Event]> {
        let score = self.score;
        let &start = self.ahead.next().or_else(|| {
            self.ahead = score.timeline.get(usize::from(score.again)..)?.iter();
            self.ahead.next()
        })?;
        let ([events, wait], rest) = score.entries.get(usize::from(start)..)?.split_first()?;
        self.wait += i16::from(*wait) * TICK;
        rest.get(..usize::from(*events))
    }
}

static SILENCE: Score = Score {
    timeline: &[],
    again: 0,
    entries: &[],
    pitches: [&[[0; 2]; 256]; 2],
    channels: 0,
    lead_in: 0,
    priority: 0,
};
