//! The order phase under the pad: one wolf at a time, its skill across and its target up and down.

use super::{
    Field,
    rules::{
        Battle, Id, Order, Side,
        tables::{AbilityId, Aim, Kind},
    },
};
use crate::sound::Effect;
use rimekit::{
    audio::Cues,
    input::{Buttons, Pad},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct OrderMenu {
    /// None once every wolf has its order.
    pub wolf: Option<Id>,
    /// Under the cursor. It is also the wolf's order, unless it is a passive.
    pub ability: AbilityId,
    /// The last foe and the last friend aimed at, kept while the cursor passes other skills.
    foe: Id,
    friend: Id,
}

pub(super) enum Reply {
    Nothing,
    /// Only the cursor has moved.
    Moved,
    /// The forecast no longer holds.
    Changed,
    Fight,
}

/// The wolves that take an order: one that winds up already has its own.
fn listeners(battle: &Battle) -> impl Iterator<Item = Id> {
    battle.standing(Side::Pack).filter(|&wolf| !battle[wolf].winding)
}

/// The item after `current` in a ring, or the one before it.
fn neighbour<T: Copy, K: Ord + Copy>(
    ring: impl Iterator<Item = (K, T)>,
    current: K,
    forward: bool,
) -> Option<T> {
    if forward {
        ring.min_by_key(|&(key, _)| (key <= current, key))
    } else {
        ring.max_by_key(|&(key, _)| (key < current, key))
    }
    .map(|(_, item)| item)
}

impl OrderMenu {
    pub(super) fn open(&mut self, battle: &Battle) {
        self.turn_to(listeners(battle).next(), battle);
    }

    #[inline(never)]
    fn turn_to(&mut self, wolf: Option<Id>, battle: &Battle) {
        self.wolf = wolf;
        if let Some(wolf) = wolf {
            let order = battle[wolf].order;
            self.ability = order.ability;
            self.foe = battle.natural_target(wolf, Aim::Foe);
            self.friend = battle.natural_target(wolf, Aim::Friend);
            if let Some(target) = self.target() {
                *target = order.target;
            }
        }
    }

    fn target(&mut self) -> Option<&mut Id> {
        match self.ability.get().aim {
            Aim::Foe => Some(&mut self.foe),
            Aim::Friend => Some(&mut self.friend),
            _ => None,
        }
    }

    pub(super) fn tick(
        &mut self,
        pad: Pad,
        battle: &mut Battle,
        field: &Field,
        cues: &mut Cues,
    ) -> Reply {
        let (effect, reply) = match (self.wolf, pad.pressed) {
            (_, pressed) if pressed.contains(Buttons::B) => self.go_back(battle),
            (None, pressed) if pressed.contains(Buttons::A) => (Effect::Howl, Reply::Fight),
            (Some(wolf), pressed) if pressed.contains(Buttons::A) => self.confirm(wolf, battle),
            (Some(_), pressed) if pressed.contains(Buttons::C) => {
                self.wolf = None;
                (Effect::MenuChoose, Reply::Moved)
            }
            (Some(wolf), pressed) if pressed.intersects(Buttons::LEFT | Buttons::RIGHT) => {
                self.next_ability(wolf, battle, pressed.contains(Buttons::RIGHT));
                self.write_order(wolf, battle)
            }
            (Some(wolf), pressed) if pressed.intersects(Buttons::UP | Buttons::DOWN) => {
                let side = wolf.side_for(self.ability.get().aim);
                let Some(target) = self.target() else { return Reply::Nothing };
                let ring = battle.standing(side).map(|id| (field.reading_order(id), id));
                let down = pressed.contains(Buttons::DOWN);
                *target = neighbour(ring, field.reading_order(*target), down).unwrap_or(*target);
                self.write_order(wolf, battle)
            }
            _ => return Reply::Nothing,
        };
        cues.play(effect);
        reply
    }

    fn go_back(&mut self, battle: &Battle) -> (Effect, Reply) {
        let before = listeners(battle).filter(|&id| self.wolf.is_none_or(|wolf| id < wolf)).last();
        if before.is_none() {
            return (Effect::Refuse, Reply::Nothing);
        }
        self.turn_to(before, battle);
        (Effect::MenuBack, Reply::Moved)
    }

    fn confirm(&mut self, wolf: Id, battle: &mut Battle) -> (Effect, Reply) {
        if self.ability.get().kind == Kind::Passive {
            battle[wolf].switch(self.ability);
            return (Effect::Buff, Reply::Changed);
        }
        self.turn_to(listeners(battle).find(|&id| id > wolf), battle);
        (Effect::MenuChoose, Reply::Moved)
    }

    /// Passes over skills that rest.
    fn next_ability(&mut self, wolf: Id, battle: &Battle, forward: bool) {
        let skills = || (0u8..).zip(battle[wolf].skills());
        let current = skills().find(|(_, skill)| skill.ability == self.ability);
        let ring = skills().filter(|(_, skill)| skill.rest == 0);
        let next = neighbour(ring, current.map_or(0, |(place, _)| place), forward);
        self.ability = next.map_or(self.ability, |skill| skill.ability);
    }

    #[inline(never)]
    fn write_order(&mut self, wolf: Id, battle: &mut Battle) -> (Effect, Reply) {
        if !battle[wolf].can_order(self.ability) {
            return (Effect::MenuMove, Reply::Moved);
        }
        let order = Order { ability: self.ability, target: self.target().map_or(wolf, |id| *id) };
        battle[wolf].order = battle.aimed(wolf, order);
        (Effect::MenuMove, Reply::Changed)
    }
}
