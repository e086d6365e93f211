//! HUNT's director: the stages of `res/run/hunt.csv`, and when one gives way to the next.

use super::{
    chase::Chase,
    pattern::{PatternSet, SETS},
    piece::Piece,
    stage::{Scenery, Stage},
    track::Prize,
    units::Pace,
};
use crate::director::StageNumber;

/// A row of `res/run/hunt.csv`.
#[derive(Debug)]
pub struct HuntStage {
    /// The score on offer that brings it early. With none, the stage before it always runs its length.
    pub from_score: Option<u16>,
    /// Its scenery, pace and rests, and what its rolled phrases may hold.
    pub rolled: Stage,
    /// How many times in 8 a rolled phrase follows a pattern.
    pub rolls: u8,
    /// The faces of the die that is rolled for a pattern. The stage opens with the first.
    pub sets: &'static [&'static PatternSet],
    /// It lasts no less and no more than this many columns, whatever the score.
    pub shortest: u16,
    pub longest: u16,
    /// The pickup in one of its first rests.
    pub gift: Option<Prize>,
    pub night: bool,
    /// With the patterns of its climax.
    pub chase: Option<(Chase, &'static PatternSet)>,
}

// `STAGES`; `LOOP`, the stage that follows the last; `HUNT_SUM`, which differs when the stages or
// the patterns do; and `FINALE`, the stages of `res/run/finale.csv`.
include!(concat!(env!("OUT_DIR"), "/run_hunt.rs"));

/// The finale's stages are numbered from here, past all of HUNT's.
pub const FINALE_START: StageNumber = StageNumber(200);

impl HuntStage {
    /// Numbers go on past the table's end for one more round of its loop, so that they keep rising
    /// for as long as a ghost lasts.
    pub fn numbered(number: StageNumber) -> &'static Self {
        if let Some(index) = number.0.checked_sub(FINALE_START.0) {
            return &FINALE[usize::from(index).min(FINALE.len() - 1)];
        }
        let number = usize::from(number.0);
        let index = number.checked_sub(STAGES.len()).map_or(number, |past| LOOP + past);
        &STAGES[index.min(STAGES.len() - 1)]
    }

    /// Whether it is the finale's last stage, which has none after it.
    #[inline]
    pub fn ends_finale(number: StageNumber) -> bool {
        usize::from(number.0) + 1 == usize::from(FINALE_START.0) + FINALE.len()
    }

    /// The stage that is due when stage `number` has lasted for `columns`.
    pub fn due(number: StageNumber, columns: u16, score: u16) -> StageNumber {
        let is_last = usize::from(number.0) + 1 == 2 * STAGES.len() - LOOP;
        let next = StageNumber(if is_last { STAGES.len() as u8 } else { number.0 + 1 });
        let stage = Self::numbered(number);
        let is_earned = columns >= stage.shortest
            && Self::numbered(next).from_score.is_some_and(|from| score >= from);
        if (is_earned || columns >= stage.longest) && !Self::ends_finale(number) {
            next
        } else {
            number
        }
    }
}
