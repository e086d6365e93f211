//! One game of Run or Race: the course, the wolves on it and their scores.

use super::{
    body::{Body, Controls, Events},
    generator::{Generator, START_LEVEL},
    ghost::{Ghost, TapePlace},
    stage::{DIRECTOR, Stage},
    track::{Column, Track},
    units::{COLUMN_WIDTH, Distance, Height},
};
use crate::{dice::Seed, director::StageNumber, gfx::SCREEN_WIDTH, mode::Outcome};

/// Where the wolves are in the picture.
pub const WOLF_X: i16 = 64;
/// A column is made once its left edge is this near, so that nothing on it pops into sight.
const SIGHT: i16 = SCREEN_WIDTH - WOLF_X + 16;
/// The wolves' first place, with whole columns behind them to the picture's edge.
const START: i16 = 2 * COLUMN_WIDTH;
/// How far before and behind a wolf's middle its meat may lie.
const BITE_AHEAD: i16 = 26;
const BITE_BEHIND: i16 = 6;
/// How long the last death is watched.
const MOURNING_TICKS: u8 = 56;
/// Columns of a dash that have obstacles, and those made by the time the wolf is past them.
const DASH_COLUMNS: u16 = 105;
const DASH_END: u16 = DASH_COLUMNS + 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Players {
    #[default]
    One,
    Two,
}

/// Who chooses the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Course {
    /// The director, from the score, but never a stage before this one.
    Endless(StageNumber),
    /// One stage for a fixed length, after this chapter of the Den.
    Dash(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wolf {
    pub body: Body,
    pub score: u16,
    /// What happened in the latest tick; once it is dead, in its last.
    pub events: Events,
}

impl Wolf {
    const FRESH: Self =
        Self { body: Body::standing(START_LEVEL), score: 0, events: Events::empty() };

    #[inline]
    pub const fn is_alive(&self) -> bool {
        !self.events.intersects(Events::DIED)
    }
}

/// Who drives the wolf beside the first player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rival {
    None,
    Player,
    Ghost,
}

/// The rules' whole state.
#[derive(Clone, Debug, Hash)]
pub struct Game {
    pub track: Track,
    pub at: Distance,
    pub wolves: [Wolf; 2],
    pub rival: Rival,
    /// The height of the meat that was eaten last.
    pub last_bite: Height,
    /// The left edge of the next column to be made.
    pub frontier: i16,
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
    pub fn new(seed: Seed, players: Players, course: Course) -> Self {
        let rival = if players == Players::Two { Rival::Player } else { Rival::None };
        Self::start(seed, rival, course, None)
    }

    /// On the course of a ghost, with `rival` beside the first wolf.
    pub fn following(ghost: &Ghost, rival: Rival) -> Self {
        let first = ghost.stage_at(0, StageNumber(0)).unwrap_or_default();
        Self::start(ghost.seed(), rival, Course::Endless(first), Some(ghost))
    }

    #[inline(never)]
    fn start(seed: Seed, rival: Rival, course: Course, followed: Option<&Ghost>) -> Self {
        let (stage, first) = match course {
            Course::Endless(number) => (number, DIRECTOR.stage(number)),
            Course::Dash(chapter) => (StageNumber(0), Stage::dash(chapter)),
        };
        let generator = Generator::new(seed, first);
        let mut game = Self {
            track: Track::filled(*generator.upcoming()),
            at: Distance::at_pixel(START),
            wolves: [Wolf::FRESH; 2],
            rival,
            last_bite: Column::NO_MEAT,
            frontier: 0,
            course,
            stage,
            generator,
            mourned: 0,
            place: TapePlace::default(),
            recording: Ghost::new(seed),
            followed: followed.cloned(),
        };
        while game.at.to(game.frontier) < SIGHT {
            game.extend();
        }
        game
    }

    /// Plays one tick. The second controls count only in a Race.
    pub fn tick(&mut self, controls: [Controls; 2]) -> Option<Outcome> {
        if !self.is_running() {
            self.mourned = self.mourned.saturating_add(1);
            return (self.mourned >= MOURNING_TICKS).then_some(Outcome::Lost);
        }
        self.at = self.track.advance(self.at);
        if self.at.to(self.frontier) < SIGHT {
            self.extend();
        }
        self.recording.record(controls[0]);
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
        self.feed();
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
            wolf.events = wolf.body.step(controls, &self.track, self.at);
        }
    }

    /// Both wolves score for a piece that they reach in the same tick. A ghost eats nothing.
    #[inline]
    fn feed(&mut self) {
        const { assert!(BITE_AHEAD + BITE_BEHIND == COLUMN_WIDTH, "one column is in reach") };
        let column = self.track.at_mut(self.at.pixel() + BITE_AHEAD - COLUMN_WIDTH / 2);
        let meat = column.meat;
        if meat == Column::NO_MEAT {
            return;
        }
        let eaters = if self.rival == Rival::Player { 2 } else { 1 };
        for wolf in &mut self.wolves[..eaters] {
            if wolf.is_alive() && wolf.body.reaches(meat) {
                wolf.score = wolf.score.saturating_add(1);
                wolf.events |= Events::ATE;
                (column.meat, self.last_bite) = (Column::NO_MEAT, meat);
            }
        }
    }

    #[inline(never)]
    fn extend(&mut self) {
        let made = self.recording.columns();
        let wanted = match self.course {
            Course::Endless(_) => {
                let recorded =
                    self.followed.as_ref().and_then(|run| run.stage_at(made, self.stage));
                let earned = || DIRECTOR.number_at(self.score()).max(self.stage);
                self.stage = recorded.unwrap_or_else(earned);
                DIRECTOR.stage(self.stage)
            }
            Course::Dash(chapter) if made < DASH_COLUMNS => Stage::dash(chapter),
            Course::Dash(chapter) => Stage::finish(chapter),
        };
        self.recording.record_column(self.stage);
        *self.track.at_mut(self.frontier) = self.generator.column(wanted);
        self.frontier = self.frontier.wrapping_add(COLUMN_WIDTH);
    }

    /// The wolves' pixel, counted as `frontier` is: it wraps only after 65,536.
    #[inline]
    pub const fn x(&self) -> i16 {
        self.frontier.wrapping_sub(self.at.to(self.frontier))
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

    /// The first wolf's run so far.
    pub const fn recording(&self) -> &Ghost {
        &self.recording
    }
}
