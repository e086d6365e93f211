//! The order phase under the pad: one wolf at a time, its skill across and its target up and down.

use super::rules::{
    Battle, Id, Order,
    tables::{AbilityId, Aim, Kind},
};
use crate::{sound::Effect, ui::Keys};
use core::ops::Range;
use rimekit::{audio::Cues, input::Buttons};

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

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reply {
    Nothing,
    /// Only the cursor has moved.
    Moved,
    /// The forecast no longer holds.
    Changed,
    /// The same, since the wolf has switched the stance in this place.
    Switched(Id, u8),
    Fight,
}

/// The next of a ring of places that is wanted, or the one before. With no other it is `from`.
#[inline(never)]
pub(super) fn neighbour(ring: Range<u8>, from: u8, on: bool, is_wanted: &dyn Fn(u8) -> bool) -> u8 {
    let mut place = from;
    for _ in ring.clone() {
        place = match on {
            true if place + 1 >= ring.end => ring.start,
            true => place + 1,
            false if place <= ring.start => ring.end - 1,
            false => place - 1,
        };
        if is_wanted(place) {
            return place;
        }
    }
    from
}

impl OrderMenu {
    pub(super) fn open(&mut self, battle: &Battle) {
        self.turn_to(battle.listeners().next(), battle);
    }

    #[inline(never)]
    fn turn_to(&mut self, wolf: Option<Id>, battle: &Battle) {
        self.wolf = wolf;
        if let Some(wolf) = wolf {
            let order = battle[wolf].order;
            self.ability = order.ability;
            self.foe = battle.natural_target(wolf, Aim::Foe);
            self.friend = battle.natural_target(wolf, Aim::Friend);
            if let Some(target) = self.target_mut() {
                *target = order.target;
            }
        }
    }

    fn target_mut(&mut self) -> Option<&mut Id> {
        match self.ability.get().aim {
            Aim::Foe => Some(&mut self.foe),
            Aim::Friend => Some(&mut self.friend),
            _ => None,
        }
    }

    /// Whom the skill under the cursor is aimed at, if it is aimed at one. No foe may be left.
    #[inline(never)]
    pub fn target(mut self) -> Option<Id> {
        let side = self.wolf?.side_for(self.ability.get().aim);
        self.target_mut().copied().filter(|target| target.side() == side)
    }

    #[inline(never)]
    pub(super) fn tick(&mut self, keys: Keys, battle: &mut Battle, cues: &mut Cues) -> Reply {
        let (effect, reply) = match self.wolf {
            // From the first wolf it comes round to the end, which leaves all orders as they are.
            at if keys.goes_back() => {
                let before = battle.listeners().filter(|&id| at.is_none_or(|wolf| id < wolf));
                self.turn_to(before.last(), battle);
                (Effect::MenuBack, Reply::Moved)
            }
            None if keys.has(Buttons::A) => (Effect::Howl, Reply::Fight),
            Some(wolf) if keys.has(Buttons::A) => self.confirm(wolf, battle),
            Some(wolf) if keys.has(Buttons::LEFT | Buttons::RIGHT) => {
                self.next_ability(wolf, battle, keys.has(Buttons::RIGHT));
                (Effect::MenuMove, self.write_order(wolf, battle))
            }
            Some(wolf) if keys.has(Buttons::UP | Buttons::DOWN) => {
                let places = wolf.side_for(self.ability.get().aim).places();
                let Some(target) = self.target_mut() else { return Reply::Nothing };
                let stands = |place| battle[Id(place)].stands();
                target.0 = neighbour(places, target.0, keys.has(Buttons::DOWN), &stands);
                (Effect::MenuMove, self.write_order(wolf, battle))
            }
            _ => return Reply::Nothing,
        };
        cues.play(effect);
        reply
    }

    fn confirm(&mut self, wolf: Id, battle: &mut Battle) -> (Effect, Reply) {
        if self.ability.get().kind == Kind::Passive {
            let place = self.place(battle, wolf);
            battle[wolf].switch(self.ability);
            self.turn_to(Some(wolf), battle);
            return (Effect::Buff, Reply::Switched(wolf, place));
        }
        self.turn_to(battle.listeners().find(|&id| id > wolf), battle);
        (Effect::MenuChoose, Reply::Moved)
    }

    /// The place of the skill under the cursor among the wolf's.
    pub fn place(&self, battle: &Battle, wolf: Id) -> u8 {
        battle[wolf].place_of(self.ability)
    }

    /// Passes over skills that rest.
    fn next_ability(&mut self, wolf: Id, battle: &Battle, on: bool) {
        let skills = &battle[wolf].skills;
        let ready = |place: u8| skills[usize::from(place)].filter(|skill| skill.rest == 0);
        let from = self.place(battle, wolf);
        let next = neighbour(0..skills.len() as u8, from, on, &|place| ready(place).is_some());
        self.ability = ready(next).map_or(self.ability, |skill| skill.ability);
    }

    #[inline(never)]
    fn write_order(&self, wolf: Id, battle: &mut Battle) -> Reply {
        if !battle[wolf].can_order(self.ability) {
            return Reply::Moved;
        }
        let order = Order { ability: self.ability, target: self.target().unwrap_or(wolf) };
        battle[wolf].order = battle.aimed(wolf, order);
        Reply::Changed
    }
}
