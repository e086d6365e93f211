//! The orders of the fight in hand. A fight has no luck, so they are all that it takes to go on with it.

use super::{Battle, Event, FIGHTERS, Id, Order, SKILLS, WOLVES};
use crate::dice::Dice;
use heapless::Vec;

/// Enough for 24 rounds, which the cold lets no fight outlast, less one entry for each switch of a
/// stance. Once it is full, later rounds are not saved.
const LOG_BYTES: usize = 124;
/// An entry has a skill's place in its top three bits and a target in the rest. With this place it
/// switches a stance, and the rest is the wolf and the skill.
const SWITCH: u8 = SKILLS as u8;
const REST_BITS: u8 = 5;
const _: () = assert!(FIGHTERS <= 1 << REST_BITS && WOLVES * SKILLS <= 1 << REST_BITS);

/// Each round is the stances that were switched, and then an order for each of the five places.
#[derive(Clone, Debug, Default, Hash)]
pub struct Log {
    entries: Vec<u8, LOG_BYTES, u8>,
    /// How many of them the battle has had.
    given: u8,
}

impl Log {
    pub fn entries(&self) -> &[u8] {
        &self.entries
    }

    /// Takes stored entries, which have yet to be given.
    pub fn fill(&mut self, entries: &[u8]) {
        self.clear();
        self.entries.extend_from_slice(entries).ok();
    }

    pub fn clear(&mut self) {
        self.entries.clear();
        self.given = 0;
    }

    fn note(&mut self, place: u8, rest: u8) {
        let _dropped_if_full = self.entries.push(place << REST_BITS | rest);
        self.given = self.entries.len() as u8;
    }

    /// Three switches of one stance in a row come to the same as one.
    pub fn note_switch(&mut self, wolf: Id, place: u8) {
        self.note(SWITCH, wolf.0 * SKILLS as u8 + place);
        if matches!(self.entries[..], [.., first, second, third] if first == third && second == third && third >> REST_BITS == SWITCH)
        {
            self.given -= 2;
            self.entries.truncate(self.given.into());
        }
    }

    #[inline(never)]
    pub fn note_orders(&mut self, battle: &Battle) {
        for wolf in (0..WOLVES as u8).map(|place| &battle[Id(place)]) {
            self.note(wolf.place_of(wolf.order.ability), wolf.order.target.0);
        }
    }

    fn rounds_to_give(&self) -> usize {
        let entries = self.entries.iter().skip(self.given.into());
        entries.filter(|&entry| entry >> REST_BITS != SWITCH).count() / WOLVES
    }

    /// Gives the orders of the next round, if it has them. Those that the rules would refuse, as
    /// after a mod is edited, are passed over.
    #[inline(never)]
    pub fn give_orders(&mut self, battle: &mut Battle) -> bool {
        if self.rounds_to_give() == 0 {
            self.entries.truncate(self.given.into());
            return false;
        }
        let mut wolf = Id(0);
        while wolf.index() < WOLVES {
            let entry = self.entries[usize::from(self.given)];
            let (place, rest) = (entry >> REST_BITS, entry % (1 << REST_BITS));
            self.given += 1;
            if place == SWITCH {
                let fighter = &mut battle[Id(rest / SKILLS as u8)];
                let skill = fighter.skills[usize::from(rest) % SKILLS];
                skill.into_iter().for_each(|skill| fighter.switch(skill.ability));
                continue;
            }
            if let Some(&Some(skill)) = battle[wolf].skills.get(usize::from(place))
                && battle[wolf].can_order(skill.ability)
                && battle.listeners().any(|listener| listener == wolf)
            {
                let target = Id(rest.min(FIGHTERS as u8 - 1));
                battle[wolf].order = battle.aimed(wolf, Order { ability: skill.ability, target });
            }
            wolf.0 += 1;
        }
        true
    }

    /// Plays all but the last of its rounds, which is left to be shown again.
    #[inline(never)]
    pub fn catch_up(&mut self, battle: &mut Battle, dice: &mut Dice) {
        while self.rounds_to_give() > 1 && battle.outcome().is_none() {
            battle.muster(dice);
            self.give_orders(battle);
            battle.lock();
            while !matches!(battle.step(), Event::RoundOver | Event::FightOver(_)) {}
        }
    }
}

#[test]
fn toying_with_a_stance_does_not_fill_the_log() {
    let mut log = Log::default();
    (0..301).for_each(|_| log.note_switch(Id(1), 2));
    assert_eq!((log.entries().len(), log.given), (1, 1));
}
