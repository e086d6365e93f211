//! What a room must be like if the game is to be played through it.

use super::outline::{STEPS, Square, step};
use std::collections::{BTreeMap, BTreeSet};

/// How many squares the weakest shot is sure to cross.
const SHORTEST_SHOT: usize = 4;
/// The signs that stop a shot.
const SOLID: &str = "OX*L";

/// A plan's floor.
pub struct Room<'a> {
    pub purpose: &'a str,
    pub signs: &'a BTreeMap<Square, char>,
    /// The squares that a wolf can walk to from the doors, unharmed.
    pub reached: &'a BTreeSet<Square>,
}

/// A cause, and the square that it lies on unless it is the whole plan's.
pub type Fault = (Option<Square>, &'static str);

fn require(holds: bool, square: Square, cause: &'static str) -> Result<(), Fault> {
    holds.then_some(()).ok_or((Some(square), cause))
}

impl Room<'_> {
    /// `flies` tells the signs of foes that fly. Such a foe may keep its distance, or have no speed.
    pub fn check(&self, flies: impl Fn(char) -> bool) -> Result<(), Fault> {
        let is_trial = matches!(self.purpose, "vault" | "skirmish");
        for (&square, &sign) in self.signs {
            let is_reached = self.reached.contains(&square);
            match sign {
                '>' => {
                    require(
                        is_trial,
                        square,
                        "only a `vault` or `skirmish` room has stairs; a boss's open when it falls",
                    )?;
                    require(is_reached, square, "these stairs cannot be reached")?;
                }
                'M' => require(is_reached, square, "this foe cannot be reached")?,
                _ if flies(sign) => require(
                    is_reached || self.can_be_shot(square),
                    square,
                    "this foe can be neither reached nor shot, and might never come out",
                )?,
                _ => {}
            }
        }
        let has_stairs = self.signs.values().any(|&sign| sign == '>');
        (has_stairs || !is_trial)
            .then_some(())
            .ok_or((None, "this room has no way in to its trial: add `>`"))
    }

    fn can_be_shot(&self, square: Square) -> bool {
        STEPS.into_iter().any(|way| {
            let line = std::iter::successors(Some(square), |&it| Some(step(it, way)));
            let is_clear =
                |it: &Square| self.signs.get(it).is_some_and(|&sign| !SOLID.contains(sign));
            line.take(1 + SHORTEST_SHOT).take_while(is_clear).any(|it| self.reached.contains(&it))
        })
    }
}
