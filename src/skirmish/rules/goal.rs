//! What wins a fight, and what each objective adds to one.

use super::{
    Battle, FIGHTERS, Fighter, Id, Side,
    tables::{BreedId, Fight, Figure, Goal, Kind},
};
use crate::{dice::Dice, mode::Outcome};

pub const ROUNDS_TO_LAST: u8 = 5;
pub const CALLS_TO_LOSE: u8 = 2;
/// Summons fill the foes' side up to this many, of whom a giant counts as two.
const CROWD: u8 = 7;
const CALLER_HEALTH_TIMES: u16 = 3;
/// What a foe that rises again has gained for each round that is over.
const LEVELS_A_ROUND: u8 = 3;

#[allow(clippy::derivable_impls, reason = "a macro makes the enum")]
impl Default for Goal {
    fn default() -> Self {
        Self::Kill
    }
}

impl Battle {
    /// Sets out a fight's foes, and its cub.
    #[inline(never)]
    pub(super) fn set_out(&mut self, fight: &Fight, level: u8, dice: &mut Dice) {
        (self.goal, self.level) = (fight.goal, level);
        let (mut crowd, mut summons) = (0, false);
        for choices in fight.foes {
            let Some(&breed) = dice.pick(choices) else { continue };
            let foe = Fighter::foe(breed, level);
            crowd += 1 + u8::from(breed.get().figure.is_giant());
            summons |= foe.skills().any(|skill| skill.ability.get().kind == Kind::Summon);
            self.enter(Side::Foes, &foe);
        }
        let spare = match fight.goal {
            _ if summons => CROWD.saturating_sub(crowd),
            Goal::Caller => CROWD.saturating_sub(crowd).min(CALLS_TO_LOSE - 1),
            _ => 0,
        };
        self.closed_places = FIGHTERS as u8 - Id::FIRST_FOE.0 - self.count(Side::Foes) - spare;
        if fight.goal == Goal::Caller {
            let caller = &mut self[Id::FIRST_FOE];
            caller.full_health *= CALLER_HEALTH_TIMES;
            caller.health = caller.full_health;
        }
        if fight.goal == Goal::Guard
            && let Some(cub) = BreedId::all().find(|breed| breed.get().figure == Figure::Cub)
        {
            self.enter_at(Id::CUB, &Fighter::foe(cub, level));
        }
    }

    /// In a fight that is won by lasting, a fallen foe is back for the next round, and stronger.
    /// Returns whether this one is.
    #[inline(never)]
    pub fn revive(&mut self, id: Id) -> bool {
        let fallen = &self[id];
        let rises = self.goal == Goal::Last
            && id.side() == Side::Foes
            && !fallen.stands()
            && fallen.full_health != 0;
        if rises {
            let level = self.level + self.rounds_over * LEVELS_A_ROUND;
            self.enter_at(id, &Fighter::foe(fallen.breed, level));
        }
        rises
    }

    /// Whether the caller has finished its last call.
    pub const fn is_called(&self) -> bool {
        self.calls >= CALLS_TO_LOSE
    }

    /// If the last of both sides fall together, the pack has won.
    pub const fn outcome(&self) -> Option<Outcome> {
        let [pack, foes] = self.standing;
        let (is_won, wolves) = match self.goal {
            Goal::Kill => (foes == 0, pack),
            Goal::Last => (self.rounds_over >= ROUNDS_TO_LAST, pack),
            Goal::Guard if !self.fighters[Id::CUB.index()].stands() => return Some(Outcome::Lost),
            Goal::Guard => (foes == 0, pack - 1),
            Goal::Caller if self.is_called() => return Some(Outcome::Lost),
            Goal::Caller => (self.caller_fell, pack),
        };
        if is_won {
            Some(Outcome::Won)
        } else if wolves == 0 {
            Some(Outcome::Lost)
        } else {
            None
        }
    }
}
