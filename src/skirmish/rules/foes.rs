//! How a foe chooses its order. It chooses before the pack does, in plain sight.

use super::{
    Battle, Id, Order, Side,
    tables::{AbilityId, Aim, Goal, Kind, Prey, Role},
};
use crate::dice::Dice;

impl Battle {
    /// Begins a round at once. `Play` does the same a tick at a time.
    pub fn muster(&mut self, dice: &mut Dice) {
        for id in Id::all() {
            self.revive(id);
            self.prepare(id, dice);
        }
    }

    /// Gives a fighter its order for a new round: a wolf its last, and a foe a fresh one.
    #[inline(never)]
    pub fn prepare(&mut self, id: Id, dice: &mut Dice) {
        let fighter = &self[id];
        if !fighter.stands() || fighter.winding {
            return;
        }
        if id.side() == Side::Pack {
            return self.recall_order(id);
        }
        // Later abilities are preferred, each taken three times in four when it is of use, and a
        // call always.
        let mut ability = fighter.breed.get().attack;
        for skill in fighter.skills().skip(1) {
            let ready = fighter.can_order(skill.ability);
            let calls = skill.ability.get().kind == Kind::Call;
            if ready && self.is_of_use(id, skill.ability) && (calls || dice.chance(3, 4)) {
                ability = skill.ability;
                if calls {
                    break;
                }
            }
        }
        let target = match ability.get().aim {
            Aim::Foe => self.prey(id, ability, dice),
            aim => self.natural_target(id, aim),
        };
        self[id].order = Order { ability, target };
    }

    fn is_of_use(&self, id: Id, ability: AbilityId) -> bool {
        match ability.get().kind {
            Kind::Heal => self[self.natural_target(id, Aim::Friend)].missing_health() != 0,
            Kind::Summon => usize::from(self.count(Side::Foes)) < self.foe_places().len(),
            Kind::Call => self.goal == Goal::Caller && id == Id::FIRST_FOE,
            Kind::Taunt => self[id].has_free_slot(),
            _ => true,
        }
    }

    /// One that is held fights its holder. One that is free goes for the cub two times in three,
    /// and else follows its nose half of the time.
    fn prey(&self, id: Id, ability: AbilityId, dice: &mut Dice) -> Id {
        let taunts = ability.get().kind == Kind::Taunt;
        let holder = self[id].engaged().next().filter(|_| !taunts);
        let has_cub = self[Id::CUB].stands();
        if holder.is_none() && has_cub && !taunts && dice.chance(2, 3) {
            return Id::CUB;
        }
        let mut wolves = self.standing(Side::Pack).filter(|&wolf| wolf != Id::CUB);
        let hunted = || match self[id].breed.get().hunts {
            Prey::Any => None,
            Prey::Weakest => wolves.clone().min_by_key(|&wolf| self[wolf].health),
            Prey::Healer => wolves.clone().find(|&w| self[w].breed.get().role == Role::Healer),
        };
        let chosen = holder.or_else(|| hunted().filter(|_| self.round() == 1 || dice.heads()));
        let count = self.count(Side::Pack) - u8::from(has_cub);
        chosen.or_else(|| wolves.nth(dice.below(count.into()).into())).unwrap_or_default()
    }
}
