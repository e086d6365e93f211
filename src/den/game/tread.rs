//! What the wolf treads on: spikes, doorways, stairs, altars and idols.

use super::{Departure, Game, Phase, Prize};
use crate::den::{
    floor::Purpose,
    items::{Pool, Powers},
    room::{Ground, Noises, PuffKind},
    space::{SQUARE, Side, Square, Vector},
};

/// The gifts that an altar has, and the games that an idol has in it.
const OFFERINGS: u8 = 3;
const WAGERS: u8 = 8;

impl Game {
    pub(super) fn tread(&mut self) {
        let at = self.wolf().at;
        let square = at.square();
        let ground = self.arena.grid.get(square);
        let stepped = square != core::mem::replace(&mut self.footing, square);
        if ground.hurts() {
            let flies = ground == Ground::Spikes && self.build.powers.contains(Powers::FLIGHT);
            if !flies && at.within(square.centre(), SQUARE * 3 / 8) {
                self.hurt(0, 1, square.centre());
            }
        } else if stepped && ground.acts() && self.phase == Phase::Playing {
            self.step_on(square, ground);
        }
        if self.foe_count == 0 {
            self.try_locks();
        }
    }

    #[inline(never)]
    fn step_on(&mut self, square: Square, ground: Ground) {
        match (ground, self.purpose()) {
            (Ground::Doorway, _) => self.leave_by(square),
            (Ground::Stairs, Purpose::Vault) => self.depart(Departure::Vault, 8),
            (Ground::Stairs, Purpose::Skirmish) => self.depart(Departure::Skirmish, 8),
            (Ground::Stairs, _) => self.depart(Departure::Descended, 8),
            (Ground::Altar, _) => self.sacrifice(square),
            (Ground::Idol, _) => self.gamble(square),
            _ => {}
        }
    }

    /// A heart buys coins, then a chest, then a dark item.
    fn sacrifice(&mut self, altar: Square) {
        if self.pack.health <= 2 {
            self.arena.noises |= Noises::DENIED;
            return;
        }
        self.pay_in_blood(2);
        let gift = altar.centre() + Side::South.times(2 * SQUARE);
        match self.count_use(altar, OFFERINGS) {
            1 => self.pack.coins.gain(6),
            2 => self.drop_loot(Prize::Chest, gift + Side::West.times(2 * SQUARE)),
            _ => self.offer_item(Pool::Dark, gift, 0),
        }
    }

    fn gamble(&mut self, idol: Square) {
        if !self.pack.coins.spend(1) {
            self.arena.noises |= Noises::DENIED;
            return;
        }
        let turn = i16::from(self.count_use(idol, WAGERS));
        let prize = idol.centre() + Vector::new((turn - 4) * SQUARE, 2 * SQUARE);
        self.arena.puff(PuffKind::Smoke, prize);
        self.arena.noises |= Noises::COIN;
        match self.arena.dice.below(16) {
            0 => {
                self.ruin(idol);
                self.offer_item(Pool::Shop, prize, 0);
            }
            1..=7 => {
                let supply = self.roll_supply();
                self.drop_loot(supply, prize);
            }
            _ => {}
        }
    }

    /// Counts a use of an altar or an idol, which crumbles at its last.
    fn count_use(&mut self, square: Square, most: u8) -> u8 {
        self.visit_mut().uses += 1;
        if self.visit().uses >= most {
            self.ruin(square);
        }
        self.visit().uses
    }

    /// Comes back from a Vault or a Skirmish: to an item if it was won, and a heart less if not.
    #[inline(never)]
    pub fn return_from_trial(&mut self, won: bool) {
        self.visit_mut().uses = 1;
        self.stow_loot();
        self.enter(self.here, self.floor.room(self.here).corner, None);
        self.settle();
        if won {
            self.pack.skirmishes_won += u8::from(self.purpose() == Purpose::Skirmish);
            self.add_score(20);
            let plinth = self.arena.middle.centre() + Side::North.times(2 * SQUARE);
            self.offer_item(Pool::Treasure, plinth, 0);
        } else {
            self.pay_in_blood(2);
        }
    }
}
