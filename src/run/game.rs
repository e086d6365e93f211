//! One game of Run or Race: the course, the wolves on it and their scores.

use super::{
    body::{Body, Controls, Events},
    generator::{Generator, START_LEVEL},
    ghost::{Ghost, TapePlace},
    stage::{DIRECTOR, Stage},
    start::{Course, Rival, Start},
    track::{Column, Track},
    units::{COLUMN_WIDTH, Distance, Height},
};
use crate::{director::StageNumber, mode::Outcome};
use rimekit::gfx::SCREEN_WIDTH;

/// Where the wolves are in the picture.
pub const WOLF_X: i16 = 64;
/// A column is made once its left edge is this near, so that nothing on it pops into sight.
const SIGHT: i16 = SCREEN_WIDTH - WOLF_X + 16;
/// Columns that are in sight at the start.
const START_COLUMNS: i16 = (WOLF_X + SIGHT) / COLUMN_WIDTH + 1;
/// How far before and behind a wolf's middle its meat may lie.
const BITE_AHEAD: i16 = 26;
const BITE_BEHIND: i16 = 6;
/// How far behind the first wolf the second starts a Race, so that both can be seen. It meets
/// everything in the same way a few ticks later, so the proof holds for it too.
pub const RACE_GAP: i16 = 30;
/// How long the last death is watched.
const MOURNING_TICKS: u8 = 56;
/// Columns of a dash that have obstacles, and those made by the time the wolf is past them.
const DASH_COLUMNS: u16 = 105;
const DASH_END: u16 = DASH_COLUMNS + 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wolf {
    pub at: Distance,
    pub body: Body,
    pub score: u16,
    /// What happened in the latest tick; once it is dead, in its last.
    pub events: Events,
    /// The number of the column whose meat it ate last.
    meal: u16,
}

impl Wolf {
    const fn starting(x: i16) -> Self {
        let (at, body) = (Distance::at_pixel(x), Body::standing(START_LEVEL));
        Self { at, body, score: 0, events: Events::empty(), meal: 0 }
    }

    #[inline]
    pub const fn is_alive(&self) -> bool {
        !self.events.intersects(Events::DIED)
    }
}

/// The rules' whole state.
#[derive(Clone, Debug, Hash)]
pub struct Game {
    pub track: Track,
    /// Where the first wolf is, or would be if it lived.
    pub at: Distance,
    pub wolves: [Wolf; 2],
    pub rival: Rival,
    /// The height of the meat that was eaten last.
    pub last_bite: Height,
    /// The left edge of the next column to be made.
    pub frontier: i16,
    /// Whether work on that column has begun. Its dice and its making take ticks of their own.
    pub prepared: bool,
    course: Course,
    stage: StageNumber,
    generator: Generator,
    mourned: u8,
    place: TapePlace,
    recording: Ghost,
    /// An earlier run, whose course this one follows.
    followed: Option<Ghost>,
}

impl Game {
    /// Nothing is changed after the whole is put together, so it is built in its place and not on
    /// the stack.
    #[inline(never)]
    pub fn new(start: Start) -> Self {
        let (stage, first) = start.course.first();
        let mut generator = Generator::new(start.seed, first);
        let gap = if start.rival == Rival::Player { RACE_GAP } else { 0 };
        let mut track = Track::filled(*generator.upcoming());
        for column in 0..START_COLUMNS {
            *track.at_mut(column * COLUMN_WIDTH) = generator.column(first);
        }
        Self {
            track,
            at: Distance::at_pixel(WOLF_X),
            wolves: [Wolf::starting(WOLF_X), Wolf::starting(WOLF_X - gap)],
            rival: start.rival,
            last_bite: Column::NO_MEAT,
            frontier: START_COLUMNS * COLUMN_WIDTH,
            prepared: false,
            course: start.course,
            stage,
            generator,
            mourned: 0,
            place: TapePlace::default(),
            recording: Ghost::new(start.seed, stage, START_COLUMNS as u16),
            followed: start.followed.cloned(),
        }
    }

    /// Plays one tick. The second controls count only in a Race.
    #[inline(always)]
    pub fn tick(&mut self, controls: [Controls; 2]) -> Option<Outcome> {
        if !self.is_running() {
            self.mourned = self.mourned.saturating_add(1);
            return (self.mourned >= MOURNING_TICKS).then_some(Outcome::Lost);
        }
        self.at = self.track.advance(self.at);
        if self.extends_at(self.at) {
            self.extend();
        } else {
            self.generator.go_on();
        }
        if self.rival != Rival::Player {
            self.recording.record(controls[0]);
        }
        let second = match self.rival {
            Rival::None => None,
            Rival::Player => Some(controls[1]),
            Rival::Ghost => self.replay(),
        };
        self.step(0, controls[0]);
        match second {
            Some(controls) => self.step(1, controls),
            // A ghost whose tape ran out before it died just leaves.
            None if self.wolves[1].is_alive() => self.rival = Rival::None,
            None => {}
        }
        let is_dash = matches!(self.course, Course::Dash(_));
        (is_dash && self.recording.columns() >= DASH_END).then_some(Outcome::Won)
    }

    /// The next tick's controls of the run that this one follows.
    pub(super) fn replay(&mut self) -> Option<Controls> {
        self.followed.as_ref()?.replay(&mut self.place)
    }

    #[inline(always)]
    fn step(&mut self, index: usize, controls: Controls) {
        let wolf = &mut self.wolves[index];
        if wolf.is_alive() {
            wolf.at = self.track.advance(wolf.at);
            wolf.events = wolf.body.step(controls, &self.track, wolf.at);
            if index == 0 || self.rival == Rival::Player {
                self.feed(index);
            }
        }
    }

    /// In a Race each piece feeds both wolves, so the first leaves it for the second.
    #[inline(always)]
    fn feed(&mut self, index: usize) {
        const { assert!(BITE_AHEAD + BITE_BEHIND == COLUMN_WIDTH, "one column is in reach") };
        let is_followed = index == 0 && self.rival == Rival::Player && self.wolves[1].is_alive();
        let wolf = &mut self.wolves[index];
        let column = self.track.at_mut(wolf.at.pixel() + BITE_AHEAD - COLUMN_WIDTH / 2);
        let is_fresh = column.meat != Column::NO_MEAT && column.number != wolf.meal;
        if is_fresh && wolf.is_alive() && wolf.body.reaches(column.meat) {
            (wolf.score, wolf.meal) = (wolf.score.saturating_add(1), column.number);
            wolf.events |= Events::ATE;
            self.last_bite = column.meat;
            if !is_followed {
                column.meat = Column::NO_MEAT;
            }
        }
    }

    #[inline]
    const fn extends_at(&self, at: Distance) -> bool {
        at.to(self.frontier) < SIGHT + if self.prepared { 0 } else { COLUMN_WIDTH / 2 }
    }

    #[inline(never)]
    fn extend(&mut self) {
        let made = self.recording.columns();
        if !self.prepared {
            let recorded = self.followed.as_ref().and_then(|run| run.stage_at(made, self.stage));
            let earned = || DIRECTOR.number_at(self.score()).max(self.stage);
            self.stage = recorded.unwrap_or_else(earned);
        }
        let wanted = match self.course {
            Course::Endless(_) => DIRECTOR.stage(self.stage),
            Course::Dash(chapter) if made < DASH_COLUMNS => Stage::dash(chapter),
            Course::Dash(chapter) => Stage::finish(chapter),
        };
        self.prepared = !self.prepared;
        if self.prepared {
            return self.generator.prepare(wanted);
        }
        self.recording.record_column(self.stage);
        *self.track.at_mut(self.frontier) = self.generator.column(wanted);
        self.frontier = self.frontier.wrapping_add(COLUMN_WIDTH);
    }

    /// The pixel of `at`, counted as `frontier` is: it wraps only after 65,536.
    #[inline]
    pub const fn x(&self) -> i16 {
        self.frontier.wrapping_sub(self.at.to(self.frontier))
    }

    /// Whether the next tick works on a column.
    #[inline]
    pub const fn is_column_due(&self) -> bool {
        self.extends_at(self.track.advance(self.at))
    }

    /// How far behind `x` a living wolf runs.
    #[inline]
    pub const fn gap(&self, wolf: &Wolf) -> i16 {
        wolf.at.to(self.at.pixel())
    }

    /// Whether a player's wolf is alive.
    #[inline]
    pub fn is_running(&self) -> bool {
        self.wolves[0].is_alive() || self.rival == Rival::Player && self.wolves[1].is_alive()
    }

    /// The higher of the two scores.
    #[inline]
    pub fn score(&self) -> u16 {
        self.wolves[0].score.max(self.wolves[1].score)
    }

    /// The column at `x`, which may be the one that is about to be made.
    #[inline]
    pub fn column(&self, x: i16) -> &Column {
        if x == self.frontier { self.generator.upcoming() } else { self.track.at(x) }
    }

    pub const fn generator(&self) -> &Generator {
        &self.generator
    }

    /// The first wolf's run so far. A Race has no presses in it.
    pub const fn recording(&self) -> &Ghost {
        &self.recording
    }
}
