//! The ways in which a game can begin.

use super::{
    ghost::Ghost,
    hunt::{FINALE_START, HuntStage, STAGES},
    progress::Progress,
    race::Race,
    stage::{DIRECTOR, Scenery, Stage},
};
use crate::{
    dice::Seed,
    director::StageNumber,
    outfit::{Fur, Hero},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rules {
    /// With bounces, frenzies, pickups, chases and missions.
    Hunt,
    /// Meat, and one mistake.
    Classic,
}

/// Who chooses the stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Course {
    /// The director, from the score, but never a stage before this one.
    Endless(StageNumber),
    /// One stage of CLASSIC's kind for a fixed length, after this chapter of the Den.
    Dash(u8),
    /// The last run, through the spring. Nothing can end it early.
    Finale,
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
    pub rules: Rules,
    pub course: Course,
    /// The first wolf, whose perk counts in HUNT alone, and its looks.
    pub hero: Hero,
    pub fur: Fur,
    pub rival: Rival,
    /// The bytes of an earlier run, whose stages begin where they did for as long as it lasted.
    pub followed: Option<&'a [u8]>,
    pub race: Option<Race>,
    /// The player's, for lessons and missions. A game without it has neither.
    pub progress: Option<&'a Progress>,
}

impl<'a> Start<'a> {
    /// One wolf, from the first stage.
    pub const fn alone(seed: Seed, rules: Rules) -> Self {
        let (course, rival) = (Course::Endless(StageNumber(0)), Rival::None);
        let (hero, fur) = (Hero::Sleet, Fur::Ice);
        Self { seed, rules, course, hero, fur, rival, followed: None, race: None, progress: None }
    }

    /// HUNT from the first stage that has a scenery, or from its start if none has.
    pub fn in_scenery(seed: Seed, scenery: Scenery) -> Self {
        let first = STAGES
            .iter()
            .position(|stage| stage.rolled.scenery == scenery && stage.chase.is_none());
        let course = Course::Endless(StageNumber(first.unwrap_or(0) as u8));
        Self { course, ..Self::alone(seed, Rules::Hunt) }
    }

    pub const fn finale(seed: Seed) -> Self {
        Self { course: Course::Finale, ..Self::alone(seed, Rules::Hunt) }
    }

    /// On a ghost's course, with the ghost beside the wolf.
    pub fn against(ghost: &'a Ghost) -> Self {
        Self::following(ghost.as_bytes(), ghost.rules())
    }

    /// The same, from the bytes of a ghost that replays.
    pub(super) fn following(ghost: &'a [u8], rules: Rules) -> Self {
        let (seed, stage) = Ghost::beginning(ghost, rules);
        let (course, rival) = (Course::Endless(stage), Rival::Ghost);
        Self { course, rival, followed: Some(ghost), ..Self::alone(seed, rules) }
    }

    /// With the wolf itself replaying the first bytes of a ghost of HUNT.
    pub fn demo(ghost: &'a [u8]) -> Self {
        Self { rival: Rival::None, ..Self::following(ghost, Rules::Hunt) }
    }

    /// The round that a Race has come to.
    pub fn round(seed: Seed, race: Race) -> Self {
        let course = Course::Endless(race.first_stage(seed));
        Self { course, rival: Rival::Player, race: Some(race), ..Self::alone(seed, Rules::Hunt) }
    }

    pub const fn dash(seed: Seed, chapter: u8) -> Self {
        Self { course: Course::Dash(chapter), ..Self::alone(seed, Rules::Classic) }
    }

    pub const fn first_number(&self) -> StageNumber {
        match self.course {
            Course::Endless(number) => number,
            Course::Dash(_) => StageNumber(0),
            Course::Finale => FINALE_START,
        }
    }

    /// The scenery and the pace that it begins with.
    pub fn first_stage(&self) -> &'static Stage {
        match (self.course, self.rules) {
            (Course::Dash(chapter), _) => Stage::dash(chapter),
            (Course::Endless(number), Rules::Classic) => DIRECTOR.stage(number),
            (Course::Endless(number), Rules::Hunt) => &HuntStage::numbered(number).rolled,
            (Course::Finale, _) => &HuntStage::numbered(FINALE_START).rolled,
        }
    }
}
