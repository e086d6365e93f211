//! Teaches each new thing when it comes into sight, in every run until it has been done once.

use super::{
    body::{Events, Motion},
    hazard::Hazard,
    track::{Column, Ground, Prize, Shelf},
    units::pixels,
    wolf::Wolf,
};

/// A lesson stays this long at least.
const READING_TICKS: u8 = 100;
/// How far the wolf runs from the making of a column until it is well past it, in columns.
const PASSING: u8 = 12;
/// The first lesson waits for the missions to be read.
const QUIET_TICKS: u8 = 70;

/// The save has a bit for each, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lesson {
    Hop = 0,
    Leap = 1,
    AirJump = 2,
    Slide = 3,
    Wall = 4,
    Crumbling = 5,
    Bounce = 6,
    Sharp = 7,
    Arc = 8,
    Frenzy = 9,
    Branch = 10,
    Sand = 11,
    Geyser = 12,
    Ice = 13,
    Floe = 14,
    Gust = 15,
    Golden = 16,
    Coat = 17,
    Magnet = 18,
    Lunge = 19,
    Hornet = 20,
    Aim = 21,
    Cornered = 22,
}

impl Lesson {
    pub const fn text(self) -> &'static str {
        match self {
            Self::Hop => "Tap A, B or C to hop",
            Self::Leap => "Hold the button to leap",
            Self::AirJump => "Press again in the air",
            Self::Slide => "Hold Down to slide under logs",
            Self::Wall => "Stay low under the rock",
            Self::Crumbling => "Cracked ledges fall: keep hopping",
            Self::Bounce => "Land on prey to bounce",
            Self::Sharp => "Too sharp to land on: jump it",
            Self::Arc => "Eat a whole arc to fill the meter",
            Self::Frenzy => "Frenzy! Leap for the birds",
            Self::Branch => "Land on a branch to spring",
            Self::Sand => "Sand swallows: keep hopping",
            Self::Geyser => "Touch a geyser to be thrown",
            Self::Ice => "Slide, and let the ramp throw you",
            Self::Floe => "Floes bear you: hop across",
            Self::Gust => "Jump and HOLD to ride the wind",
            Self::Golden => "Golden meat pays more in a chain",
            Self::Coat => "An ice coat takes one hit",
            Self::Magnet => "A magnet draws meat to you",
            Self::Lunge => "It strikes at the mark: JUMP it",
            Self::Hornet => "Never land on a hornet",
            Self::Aim => "Flailing pays nothing: aim",
            Self::Cornered => "Land on it to drive it back!",
        }
    }

    pub const fn bit(self) -> u32 {
        1 << self as u8
    }

    /// What a column may have to teach, the most pressing first.
    fn of(column: &Column, hunts: bool) -> [Option<Self>; 5] {
        let ground = match column.ground {
            Ground::Firm => None,
            Ground::Sand => Some(Self::Sand),
            Ground::Ice | Ground::Kicker => Some(Self::Ice),
            Ground::Geyser => Some(Self::Geyser),
        };
        let shelf = column.shelf.and_then(|shelf| match shelf {
            Shelf::Free => None,
            Shelf::Crumbling => Some(Self::Crumbling),
            Shelf::Log => Some(Self::Slide),
            Shelf::Branch => Some(Self::Branch),
            Shelf::Floe => Some(Self::Floe),
        });
        let hazard = column.hazard.filter(|_| hunts);
        let prize = match column.prize {
            Prize::Meat => None,
            Prize::Golden => Some(Self::Golden),
            Prize::Coat => Some(Self::Coat),
            Prize::Magnet => Some(Self::Magnet),
        };
        let wall = (column.ceiling != Column::OPEN_SKY).then_some(Self::Wall);
        let hazard = hazard.map(|hazard| match hazard {
            Hazard::Lunge | Hazard::Boulder => Self::Lunge,
            Hazard::Hornet => Self::Hornet,
            _ if column.prey => Self::Bounce,
            _ => Self::Sharp,
        });
        [column.gust.then_some(Self::Gust).or(wall), ground, shelf, hazard, prize]
    }

    /// Whether the wolf does it in this tick; `None` if living through it is all there is to do.
    fn is_done_by(self, wolf: &Wolf) -> Option<bool> {
        let (body, did) = (&wolf.body, |event| wolf.events.contains(event));
        Some(match self {
            Self::Hop => did(Events::JUMPED),
            Self::Leap => body.motion == Motion::Leaping && body.fall > pixels(-2),
            Self::AirJump => did(Events::FLIPPED),
            Self::Slide => did(Events::ATE) && body.motion == Motion::Sliding,
            Self::Bounce => did(Events::BOUNCED),
            Self::Arc => did(Events::ARC),
            Self::Frenzy => did(Events::SNATCHED) || did(Events::SLAMMED),
            Self::Aim => did(Events::BOUNCED) && wolf.chain > 1,
            Self::Cornered => !wolf.is_cornered,
            Self::Branch | Self::Geyser | Self::Ice => did(Events::LAUNCHED),
            Self::Gust => body.motion == Motion::Soaring,
            Self::Golden => did(Events::GOLDEN),
            Self::Coat => did(Events::COATED),
            Self::Magnet => did(Events::MAGNETISED),
            Self::Wall
            | Self::Crumbling
            | Self::Sharp
            | Self::Sand
            | Self::Floe
            | Self::Lunge
            | Self::Hornet => return None,
        })
    }
}

#[derive(Clone, Debug, Hash)]
pub struct Coach {
    /// A bit for each lesson that has been done.
    pub learnt: u32,
    lesson: Option<Lesson>,
    /// Columns until the wolf is past what the lesson is about; `None` if it is about no place.
    columns: Option<u8>,
    /// Ticks until the lesson may change.
    ticks: u8,
    hunts: bool,
}

impl Coach {
    pub const ALL_LEARNT: u32 = u32::MAX;

    pub const fn new(learnt: u32, hunts: bool) -> Self {
        Self { learnt, lesson: None, columns: None, ticks: QUIET_TICKS, hunts }
    }

    pub const fn lesson(&self) -> Option<Lesson> {
        self.lesson
    }

    const fn is_new(&self, lesson: Lesson) -> bool {
        self.learnt & lesson.bit() == 0
    }

    fn teach(&mut self, lesson: Option<Lesson>, columns: Option<u8>) {
        let ticks = if lesson.is_some() { READING_TICKS } else { 0 };
        (self.lesson, self.columns, self.ticks) = (lesson, columns, ticks);
    }

    /// Looks at a column that has just been made.
    #[inline(never)]
    pub(super) fn see(&mut self, column: &Column, wolf: &Wolf) {
        self.columns = self.columns.map(|columns| columns.saturating_sub(1));
        let is_busy = self.lesson.is_some_and(|on| self.is_new(on)) && self.columns.is_some();
        // A frenzy goes through everything, and so teaches nothing.
        let is_busy = is_busy || wolf.is_frenzied();
        if column.resting && !column.has_prize() || is_busy || self.is_new(Lesson::Hop) {
            return;
        }
        let new = Lesson::of(column, self.hunts).into_iter().flatten().find(|&l| self.is_new(l));
        if new.is_some() {
            self.teach(new, Some(PASSING));
        }
    }

    #[inline]
    pub(super) fn tick(&mut self, wolf: &Wolf) {
        self.ticks = self.ticks.saturating_sub(1);
        if !wolf.is_alive() {
            self.lesson = None;
        } else if wolf.events.contains(Events::FRENZY) && self.is_new(Lesson::Frenzy) {
            self.teach(Some(Lesson::Frenzy), None);
        } else if wolf.events.contains(Events::STUMBLED) && self.is_new(Lesson::Cornered) {
            self.teach(Some(Lesson::Cornered), Some(PASSING));
        } else if wolf.events.contains(Events::FUMBLED) && self.is_new(Lesson::Aim) {
            self.teach(Some(Lesson::Aim), Some(PASSING));
        } else if let Some(lesson) = self.lesson {
            self.follow(lesson, wolf);
        } else if self.ticks == 0 {
            let basics = [Lesson::Hop, Lesson::Leap, Lesson::AirJump, Lesson::Arc];
            let basics = &basics[..if self.hunts { 4 } else { 3 }];
            self.teach(basics.iter().copied().find(|&basic| self.is_new(basic)), None);
            self.ticks = READING_TICKS;
        }
    }

    #[inline(never)]
    fn follow(&mut self, lesson: Lesson, wolf: &Wolf) {
        let is_past = self.columns == Some(0);
        if lesson.is_done_by(wolf).unwrap_or(is_past) {
            self.learnt |= lesson.bit();
        }
        if self.ticks == 0 && (is_past || !self.is_new(lesson)) {
            self.teach(None, None);
        }
    }
}
