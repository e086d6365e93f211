//! How a foe chooses its order. It chooses before the pack does, in plain sight.

use super::{
    Battle, FIGHTERS, Id, Order, Side, WOLVES,
    tables::{AbilityId, Aim, Kind, Prey, Role},
};
use crate::dice::Dice;

impl Battle {
    /// Gives a fighter its order for a new round: a wolf its last, and a foe a fresh one.
    pub fn prepare(&mut self, id: Id, dice: &mut Dice) {
        let fighter = &self[id];
        if !fighter.stands() || fighter.winding {
            return;
        }
        if id.side() == Side::Pack {
            return self.recall_order(id);
        }
        // Later abilities are preferred, each taken three times in four when it is of use.
        let mut ability = fighter.breed.get().attack;
        for skill in fighter.skills().skip(1) {
            let ready = fighter.can_order(skill.ability);
            if ready && self.is_of_use(id, skill.ability) && dice.chance(3, 4) {
                ability = skill.ability;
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
            Kind::Heal => self[self.natural_target(id, Aim::Friend)].wounds() != 0,
            Kind::Summon => usize::from(self.count(Side::Foes)) < FIGHTERS - WOLVES,
            Kind::Taunt => self[id].has_free_slot(),
            _ => true,
        }
    }

    /// One that is held fights its holder. One that is free follows its nose half of the time.
    fn prey(&self, id: Id, ability: AbilityId, dice: &mut Dice) -> Id {
        let holder = self[id].engaged().next().filter(|_| ability.get().kind != Kind::Taunt);
        let mut wolves = self.standing(Side::Pack);
        let hunted = || match self[id].breed.get().hunts {
            Prey::Any => None,
            Prey::Weakest => wolves.clone().min_by_key(|&wolf| self[wolf].health),
            Prey::Healer => wolves.clone().find(|&w| self[w].breed.get().role == Role::Healer),
        };
        let chosen = holder.or_else(|| hunted().filter(|_| self.round() == 1 || dice.heads()));
        let count = self.count(Side::Pack);
        chosen.or_else(|| wolves.nth(dice.below(count.into()).into())).unwrap_or_default()
    }
}
