//! The events of each tick, and what they will cost the driver.

use super::ops::{self, Event};
use std::collections::BTreeMap;

/// The cost that a tick's events should stay under.
const MOST_COST: u32 = 32;

/// The value of each op on each tick.
#[derive(Default)]
pub struct Ticks(Vec<BTreeMap<u8, u8>>);

impl Ticks {
    /// Makes the piece last at least until `tick`.
    pub fn reach(&mut self, tick: usize) {
        self.0.resize(self.0.len().max(tick + 1), BTreeMap::new());
    }

    pub fn put(&mut self, tick: usize, [op, value]: Event) {
        self.reach(tick);
        self.0[tick].insert(op, value);
    }

    fn cost(&self, tick: usize) -> u32 {
        self.0.get(tick).map_or(0, |tick| tick.keys().copied().map(ops::cost).sum())
    }

    pub fn is_idle(&self, tick: usize) -> bool {
        self.cost(tick) == 0
    }

    pub fn has_room(&self, tick: usize, ops: &[u8]) -> bool {
        self.cost(tick) + ops.iter().copied().map(ops::cost).sum::<u32>() <= MOST_COST
    }

    /// Puts an event on the first of `choices` that has room, and returns that tick. A busy second
    /// choice beats an idle first, since waking the driver costs more than the event.
    pub fn place(&mut self, event: Event, choices: impl Iterator<Item = usize> + Clone) -> usize {
        let fits = |tick: &usize| self.has_room(*tick, &event[..1]);
        let tick = (choices.clone().take(2).filter(fits).find(|&tick| !self.is_idle(tick)))
            .or_else(|| choices.clone().find(fits))
            .or_else(|| choices.min_by_key(|&tick| self.cost(tick)))
            .expect("every event has a tick that it may go on");
        self.put(tick, event);
        tick
    }

    pub fn into_events(self) -> Vec<Vec<Event>> {
        self.0.into_iter().map(|tick| tick.into_iter().map(Event::from).collect()).collect()
    }
}
