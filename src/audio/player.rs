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
    pub lead_in: u16,
    /// An effect takes channels from those of its own priority or lower.
    pub priority: u8,
}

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
    ahead: &'static [u16],
    score: &'static Score,
    pub pitches: &'static [Pitch],
}

impl Player {
    pub const IDLE: Self = Self::new(&SILENCE, Region::Ntsc);

    #[inline(always)]
    pub const fn new(score: &'static Score, region: Region) -> Self {
        Self { wait: TICK, ahead: score.timeline, score, pitches: score.pitches[region as usize] }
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

    /// The events of the entry that is due, or `None` once the score is over.
    #[inline(always)]
    pub fn next(&mut self) -> Option<&'static [Event]> {
        let score = self.score;
        let again = || score.timeline.get(usize::from(score.again)..)?.split_first();
        let (&start, ahead) = self.ahead.split_first().or_else(again)?;
        self.ahead = ahead;
        let ([events, wait], rest) = score.entries.get(usize::from(start)..)?.split_first()?;
        self.wait += i16::from(*wait) * TICK;
        rest.get(..usize::from(*events))
    }
}

static SILENCE: Score = Score {
    timeline: &[],
    again: 0,
    entries: &[],
    pitches: [&[]; 2],
    rights: 0,
    lead_in: 0,
    priority: 0,
};

impl super::Tune {
    /// The ticks that repeat, counted from the tune's start. They end where it does.
    pub fn looped_ticks(self) -> core::ops::Range<u32> {
        let Score { timeline, again, entries, .. } = self.score();
        let wait = |&start: &u16| u32::from(entries[usize::from(start)][1]);
        timeline[..usize::from(*again)].iter().map(wait).sum()..timeline.iter().map(wait).sum()
    }

    /// False for a jingle, which plays once.
    pub fn loops(self) -> bool {
        usize::from(self.score().again) < self.score().timeline.len()
    }
}
