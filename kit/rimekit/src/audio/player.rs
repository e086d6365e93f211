//! A place in a tune or an effect.

use super::{
    event::Pitch,
    score::{Sample, Score},
};
use crate::clock::Region;
use core::{marker::PhantomPinned, slice::Iter};
use rimekit_formats::sound::{Event, Run};

/// A tick, in the units of [`Player::wait`].
const TICK: i16 = 256;

/// A player that has waited this long for a light frame is far behind.
const FAR_BEHIND: i16 = -12 * TICK;
/// The [`Work`](rimekit_formats::sound::Work) of starting on a tick.
pub const TICK_WORK: u16 = 4;

/// How much of a tick a frame is: 60 ticks a second, at 59.92 or 49.70 frames.
pub const fn pace(region: Region) -> i16 {
    match region {
        Region::Ntsc => TICK,
        Region::Pal => 309,
    }
}

/// Where in its score a player was.
#[derive(Clone, Default)]
pub struct Place {
    ahead: Iter<'static, u8>,
    runs: Iter<'static, Run>,
}

pub struct Player {
    /// The time to the next events, which are due at zero and below.
    wait: i16,
    /// The ticks left up to the first that is heard. They take as long as they need.
    opening: u16,
    ahead: Iter<'static, u8>,
    runs: Iter<'static, Run>,
    score: &'static Score,
    region: Region,
    /// The page that events choose from.
    pitches: &'static [Pitch; 256],
    /// Has the compiler read a field when an event needs it. It would else load them all first, and
    /// save a register for each, which costs more than the three events of a usual tick repay.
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
            opening: score.lead_in + 1,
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

    /// Lets a frame pass, and returns whether events are due.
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
    pub fn is_far_behind(&self) -> bool {
        self.wait <= FAR_BEHIND
    }

    #[inline(always)]
    pub fn is_loading(&self) -> bool {
        self.opening > 1
    }

    #[inline(always)]
    pub fn is_unheard(&self) -> bool {
        self.opening != 0
    }

    #[inline(always)]
    pub fn plays(&self, score: &Score) -> bool {
        self.score == score
    }

    /// Its place, if that is the one from which it can start again.
    #[inline(always)]
    pub fn place_of_reload(&self) -> Option<Place> {
        let is_there = self.opening == self.score.reload + 1;
        is_there.then(|| Place { ahead: self.ahead.clone(), runs: self.runs.clone() })
    }

    #[inline(always)]
    pub fn reload(&mut self, place: Place) {
        (self.ahead, self.runs) = (place.ahead, place.runs);
        (self.opening, self.wait) = (self.score.reload + 1, TICK);
    }

    #[inline(always)]
    pub fn is_unbegun(&self) -> bool {
        self.opening > self.score.lead_in
    }

    #[inline(always)]
    pub fn begin_tick(&mut self) {
        if self.opening != 0 {
            (self.opening, self.wait) = (self.opening - 1, 0);
        }
    }

    #[inline(always)]
    pub fn pitch(&self, place: u8) -> &'static Pitch {
        &self.pitches[usize::from(place)]
    }

    /// Some of the events that are due, and whether they end their tick. `None` once it is over.
    #[inline(always)]
    pub fn next(&mut self) -> Option<(&'static [Event], bool)> {
        let &code = self.ahead.next().or_else(|| self.next_run())?;
        let (events, wait) = self.score.read(code, &mut self.ahead)?;
        self.wait += i16::from(wait) * TICK;
        Some((events, wait != 0))
    }

    #[inline(never)]
    fn next_run(&mut self) -> Option<&'static u8> {
        let score = self.score;
        let run = self.runs.next().or_else(|| {
            self.runs = score.runs.get(usize::from(score.again)..)?.iter();
            self.runs.next()
        })?;
        self.ahead = score.codes.get(run.bytes())?.iter();
        self.ahead.next()
    }

    #[inline(always)]
    pub fn steady_work(&self) -> u16 {
        self.score.steady_work.into()
    }
}

static SILENCE: Score = Score {
    runs: &[],
    again: 0,
    codes: &[],
    entries: &[],
    events: &[],
    pages: &[],
    samples: &[],
    channels: 0,
    lead_in: 0,
    reload: 0,
    priority: 0,
    most_work: 0,
    steady_work: 0,
};
