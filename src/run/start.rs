//! The ways in which a game can begin.

use super::{
    ghost::Ghost,
    stage::{DIRECTOR, Stage},
};
use crate::{dice::Seed, director::StageNumber};

/// Who chooses the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Course {
    /// The director, from the score, but never a stage before this one.
    Endless(StageNumber),
    /// One stage for a fixed length, after this chapter of the Den.
    Dash(u8),
}

impl Course {
    pub(super) fn first(self) -> (StageNumber, &'static Stage) {
        match self {
            Self::Endless(number) => (number, DIRECTOR.stage(number)),
            Self::Dash(chapter) => (StageNumber(0), Stage::dash(chapter)),
        }
    }
}

/// Who drives the wolf beside the first player's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rival {
    None,
    Player,
    Ghost,
}

#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    pub seed: Seed,
    pub course: Course,
    pub rival: Rival,
    /// An earlier run, whose stages begin where they did for as long as it lasted.
    pub followed: Option<&'a Ghost>,
}

impl<'a> Start<'a> {
    /// One wolf, from the first stage.
    pub const fn alone(seed: Seed) -> Self {
        Self { seed, course: Course::Endless(StageNumber(0)), rival: Rival::None, followed: None }
    }

    /// On a ghost's course, with the ghost beside the wolf.
    pub fn against(ghost: &'a Ghost) -> Self {
        let course = Course::Endless(ghost.stage_at(0, StageNumber(0)).unwrap_or_default());
        Self { seed: ghost.seed(), course, rival: Rival::Ghost, followed: Some(ghost) }
    }
}
