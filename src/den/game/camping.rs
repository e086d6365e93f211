//! What a boss does about a wolf that keeps to one spot: ice falls on it. If it does not stir at
//! all, the boss grows wary.

use super::{Game, News};
use crate::den::{
    foes::{Stance, Traits},
    space::{SQUARE, Vector},
};
use rimekit::input::Buttons;

/// Half seconds in one spot after which ice falls.
const LONGEST_STAY: u8 = 8;
/// Half seconds without a step or a pounce after which nothing hurts the boss.
const LONGEST_REST: u8 = 16;

#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Camping {
    spot: Vector,
    /// Half seconds in that spot, and since the player last moved the wolf.
    stay: u8,
    rest: u8,
    /// All that the player has held in this half second.
    pub held: Buttons,
}

impl Camping {
    pub const fn at(spot: Vector) -> Self {
        Self { spot, stay: 0, rest: 0, held: Buttons::empty() }
    }

    pub const fn draws_ice(&self) -> bool {
        self.stay >= LONGEST_STAY
    }

    /// Being thrown or blown about is not moving.
    fn count(&mut self, wolf: Vector) {
        let has_moved =
            core::mem::take(&mut self.held).intersects(Buttons::DIRECTIONS.union(Buttons::C));
        if !self.spot.within(wolf, 2 * SQUARE) {
            (self.spot, self.stay) = (wolf, if has_moved { 0 } else { self.stay });
        }
        self.stay = self.stay.saturating_add(1);
        self.rest = if has_moved { 0 } else { self.rest.saturating_add(1) };
    }
}

impl Game {
    /// Counts half a second of a fight, and returns whether ice is to fall on the wolf.
    pub(super) fn watch_for_camping(&mut self) -> bool {
        self.camping.count(self.arena.quarry);
        let is_fighting = self.boss().is_some_and(|boss| boss.stance != Stance::Dying);
        let Some(boss) = self.foes[0].as_mut().filter(|_| is_fighting) else { return false };
        let is_wary = self.camping.rest >= LONGEST_REST;
        boss.traits.set(Traits::WARY, is_wary);
        if is_wary {
            self.tell(News::Wary);
        } else if self.news == News::Wary {
            self.news_ticks = 0;
        }
        self.camping.draws_ice()
    }
}
