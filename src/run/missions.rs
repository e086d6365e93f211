//! HUNT's missions: the rows of `res/run/missions.csv`, three at a time.

use super::{
    body::{Events, Motion},
    hazard::Hazard,
    progress::Progress,
    stage::Scenery,
    track::Track,
    wolf::Wolf,
};
use core::hash::{Hash, Hasher};
use heapless::{Deque, Vec};

pub const AT_A_TIME: usize = 3;
/// Three for each chase of a lap.
const MOST_RENEWALS: usize = 12;
/// Long enough to read what came before.
const RENEWAL_TICKS: u8 = 160;

#[derive(Debug)]
pub struct Mission {
    /// What the save knows it by.
    pub number: u8,
    pub text: &'static str,
    pub deed: Deed,
    pub goal: u16,
    pub span: Span,
    /// What must have been struck; anything, if it is empty.
    pub prey: &'static [Hazard],
    pub scenery: Option<Scenery>,
    pub during: During,
}

/// What a mission counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Points,
    Meat,
    Arc,
    Golden,
    Coat,
    Magnet,
    Flip,
    Bounce,
    Launch,
    Smash,
    Bird,
    Frenzy,
    /// One that an ice coat takes.
    Hit,
    Escape,
    /// Being there.
    Visit,
}

/// What the count must be reached within.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// Without landing.
    Flight,
    Frenzy,
    Run,
    /// It adds up over runs.
    Ever,
}

/// When a deed counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum During {
    Any,
    Slide,
    Gust,
    Magnet,
    Coat,
    Chase,
    Night,
}

// `MISSIONS`, from the easiest.
include!(concat!(env!("OUT_DIR"), "/run_missions.rs"));

impl Mission {
    /// How much a wolf at `x` did towards it in the latest tick.
    fn amount(&self, wolf: &Wolf, track: &Track, x: i16) -> u16 {
        const PICKUPS: Events = Events::COATED.union(Events::MAGNETISED);
        let did = |event| u16::from(wolf.events.contains(event));
        let amount = match self.deed {
            Deed::Points => wolf.gain,
            Deed::Meat => did(Events::ATE) * u16::from(!wolf.events.intersects(PICKUPS)),
            Deed::Arc => did(Events::ARC),
            Deed::Golden => did(Events::GOLDEN),
            Deed::Coat => did(Events::COATED),
            Deed::Magnet => did(Events::MAGNETISED),
            Deed::Flip => did(Events::FLIPPED),
            Deed::Bounce => did(Events::BOUNCED) - did(Events::FUMBLED),
            Deed::Launch => did(Events::LAUNCHED),
            Deed::Smash => did(Events::SMASHED),
            Deed::Bird => did(Events::SNATCHED),
            Deed::Frenzy => did(Events::FRENZY),
            Deed::Hit => did(Events::UNCOATED),
            Deed::Escape => did(Events::ESCAPED),
            Deed::Visit => 1,
        };
        if amount == 0 {
            return 0;
        }
        let (here, struck) = (track.at(x), track.at(wolf.blow.x).hazard);
        let is_time = match self.during {
            During::Any => true,
            During::Slide => wolf.body.motion == Motion::Sliding,
            During::Gust => wolf.body.motion == Motion::Soaring,
            During::Magnet => wolf.magnet != 0,
            During::Coat => wolf.coat,
            During::Chase => here.chase.is_some(),
            During::Night => here.night,
        };
        let counts = is_time
            && (self.span != Span::Frenzy || wolf.is_frenzied())
            && self.scenery.is_none_or(|scenery| scenery == here.scenery)
            && (self.prey.is_empty() || self.prey.iter().any(|&prey| Some(prey) == struck));
        if counts { amount } else { 0 }
    }
}

/// A mission as the player is shown it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MissionRow {
    pub text: &'static str,
    /// The best so far.
    pub count: u16,
    pub goal: u16,
    pub done: bool,
}

#[derive(Clone, Copy, Debug)]
struct Attempt {
    mission: &'static Mission,
    count: u16,
    best: u16,
}

impl Attempt {
    const fn is_done(&self) -> bool {
        self.best == self.mission.goal
    }
}

/// What a tick has to tell, with the mission's text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tidings {
    Done(&'static str),
    Begun(&'static str),
}

/// The missions of one run: the first three that are not done. After each escape from a chase, others
/// take the places of those that are.
#[derive(Clone, Debug, Default)]
pub struct Missions {
    attempts: Vec<Attempt, AT_A_TIME, u8>,
    /// Those that come next.
    waiting: Deque<&'static Mission, MOST_RENEWALS>,
    /// The numbers of those that are done, and have given up their places.
    retired: Vec<u8, MOST_RENEWALS, u8>,
    /// The chases escaped in this run.
    escapes: u8,
    /// Ticks until the next renewal, or 0.
    renewal: u8,
    /// A bit for each attempt whose success has yet to be told.
    untold: u8,
    told: Option<Tidings>,
}

impl Missions {
    pub fn new(progress: &Progress) -> Self {
        let attempt = |mission: &'static Mission| {
            let kept = progress.counts.iter().find(|(number, _)| *number == mission.number);
            let count = kept.filter(|_| mission.span == Span::Ever).map_or(0, |&(_, count)| count);
            let count = count.min(mission.goal - 1);
            Attempt { mission, count, best: count }
        };
        let mut missions = Self::default();
        for mission in MISSIONS.iter().filter(|mission| !progress.has_done(mission.number)) {
            let is_on =
                !missions.attempts.is_full() && missions.attempts.push(attempt(mission)).is_ok();
            if !is_on && missions.waiting.push_back(mission).is_err() {
                break;
            }
        }
        missions
    }

    pub fn rows(&self) -> impl Iterator<Item = MissionRow> {
        self.attempts.iter().map(|attempt| MissionRow {
            text: attempt.mission.text,
            count: attempt.best,
            goal: attempt.mission.goal,
            done: attempt.is_done(),
        })
    }

    /// What the latest tick has to tell.
    pub const fn tidings(&self) -> Option<Tidings> {
        self.told
    }

    #[inline]
    pub(super) fn tick(&mut self, wolf: &Wolf, track: &Track, x: i16) {
        if !wolf.events.is_empty() && wolf.is_alive() {
            self.count(wolf, track, x);
        }
        self.told = None;
        if self.untold != 0 {
            let index = self.untold.trailing_zeros() as usize;
            self.told = self.attempts.get(index).map(|it| Tidings::Done(it.mission.text));
            self.untold &= self.untold - 1;
        } else if self.renewal != 0 && wolf.is_alive() {
            self.renewal -= 1;
            if self.renewal == 0 {
                self.renew(wolf.score);
            }
        }
    }

    /// Replaces one that is done. A run's score and escapes count from its start, though the last
    /// step is always still to be taken.
    #[inline(never)]
    fn renew(&mut self, score: u16) {
        if let Some(attempt) = self.attempts.iter_mut().find(|attempt| attempt.is_done())
            && let Some(mission) = self.waiting.pop_front()
        {
            let _as_many_as_waited = self.retired.push(attempt.mission.number);
            let count = match (mission.deed, mission.span, mission.during, mission.scenery) {
                (Deed::Points, Span::Run, During::Any, None) => score,
                (Deed::Escape, Span::Run, During::Any, None) => self.escapes.into(),
                _ => 0,
            };
            let count = count.min(mission.goal - 1);
            *attempt = Attempt { mission, count, best: count };
            (self.told, self.renewal) = (Some(Tidings::Begun(mission.text)), RENEWAL_TICKS);
        }
    }

    #[inline(never)]
    fn count(&mut self, wolf: &Wolf, track: &Track, x: i16) {
        if wolf.events.contains(Events::ESCAPED) {
            (self.renewal, self.escapes) = (RENEWAL_TICKS, self.escapes.saturating_add(1));
        }
        for (index, attempt) in self.attempts.iter_mut().enumerate() {
            let mission = attempt.mission;
            let restarts = match mission.span {
                Span::Flight => wolf.body.is_grounded(),
                Span::Frenzy => wolf.events.contains(Events::FRENZY),
                Span::Run | Span::Ever => false,
            };
            let count = attempt.count.saturating_add(mission.amount(wolf, track, x));
            attempt.count = if restarts { 0 } else { count.min(mission.goal) };
            if attempt.count > attempt.best {
                attempt.best = attempt.count;
                self.untold |= u8::from(attempt.is_done()) << index;
            }
        }
    }

    /// Enters what has been done so far.
    pub fn enter(&self, progress: &mut Progress) {
        for (attempt, count) in self.attempts.iter().zip(&mut progress.counts) {
            *count = (attempt.mission.number, attempt.count);
        }
        for attempt in self.attempts.iter().filter(|attempt| attempt.is_done()) {
            progress.mark_done(attempt.mission.number);
        }
        self.retired.iter().for_each(|&number| progress.mark_done(number));
    }
}

impl Hash for Missions {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.attempts.iter().for_each(|attempt| (attempt.count, attempt.best).hash(state));
    }
}
