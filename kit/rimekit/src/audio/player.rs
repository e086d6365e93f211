//! A place in a tune or an effect.

use super::{
    event::Pitch,
    score::{Sample, Score},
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
    runs: Iter<'static, [u16; 2]>,
    score: &'static Score,
    region: Region,
    /// The page that events choose from.
    pitches: &'static [Pitch; 256],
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
            ahead: [].iter(),
            runs: score.runs.iter(),
            score,
            region,
            pitches: score.page(region, 0),
            _read_late: PhantomPinned,
        }
    }

    pub fn retune(&mut self, region: Region) {
        self.region = region;
        self.turn_to(0);
    }

    #[inline(never)]
    pub fn turn_to(&mut self, page: u8) {
        self.pitches = self.score.page(self.region, page);
    }

    #[inline(always)]
    pub fn sample(&self, place: u8) -> Option<&'static Sample> {
        self.score.samples.get(usize::from(place))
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
        let &start = self.ahead.next().or_else(|| self.next_run())?;
        let ([events, wait], rest) = score.entries.get(usize::from(start)..)?.split_first()?;
        self.wait += i16::from(*wait) * TICK;
        rest.get(..usize::from(*events))
    }

    #[inline(always)]
    fn next_run(&mut self) -> Option<&'static u16> {
        let score = self.score;
        let &[start, end] = self.runs.next().or_else(|| {
            self.runs = score.runs.get(usize::from(score.again)..)?.iter();
            self.runs.next()
        })?;
        self.ahead = score.timeline.get(start.into()..end.into())?.iter();
        self.ahead.next()
    }
}

static SILENCE: Score = Score {
    runs: &[],
    timeline: &[],
    samples: &[],
    again: 0,
    entries: &[],
    pitches: [&[]; 2],
    channels: 0,
    lead_in: 0,
    priority: 0,
};
