//! Hurting and healing the wolves, and what they tread on.

use super::{DYING, Departure, Game, Phase, Prize};
use crate::den::{
    floor::Purpose,
    items::{Events, Pool, Powers},
    pack::Marks,
    room::{Ground, Noises, PuffKind},
    space::{SQUARE, Side, Square, Vector},
};

/// Ticks of safety after a hit.
const GRACE: u8 = 60;
/// A cub has no hearts to lose: a hit stops its attacks for this long.
const CUB_DAZE: u8 = 180;
/// The gifts that an altar has, and the games that an idol has in it.
const OFFERINGS: u8 = 3;
const WAGERS: u8 = 8;

impl Game {
    /// Takes half hearts from a wolf that is not safe, and knocks it away from `cause`.
    #[inline(never)]
    pub(super) fn hurt(&mut self, index: usize, halves: u8, cause: Vector) {
        let wolf = &mut self.wolves[index];
        if wolf.safe > 0 || self.phase != Phase::Playing {
            return;
        }
        wolf.velocity = (wolf.at - cause).angle().times(56);
        if index > 0 {
            (wolf.safe, wolf.reeling) = (CUB_DAZE + GRACE, CUB_DAZE);
            self.arena.noises |= Noises::DENIED;
        } else {
            self.bleed(halves);
        }
    }

    /// What a foe's hit takes: half a heart, but a whole one in the last chapter, and from a
    /// champion in the one before.
    pub(super) const fn blow(&self, champion: bool) -> u8 {
        1 + (self.pack.chapter() + champion as u8 >= 2) as u8
    }

    pub(super) fn hurt_near(&mut self, at: Vector, reach: i16, halves: u8) {
        for index in 0..self.wolves.len() {
            if self.wolves[index].at.within(at, reach) {
                self.hurt(index, halves, at);
            }
        }
    }

    #[inline(never)]
    fn bleed(&mut self, halves: u8) {
        let wolf = &mut self.wolves[0];
        (wolf.safe, wolf.reeling) = (wolf.safe.max(GRACE), GRACE);
        self.pack.health = self.pack.health.saturating_sub(halves);
        self.events |= Events::HURT;
        self.arena.noises |= Noises::HURT;
        self.arena.shake = 10;
        if self.pack.health > 0 {
            return;
        }
        if self.build.powers.contains(Powers::REVIVE) && !self.pack.marks.contains(Marks::REVIVED) {
            self.pack.marks |= Marks::REVIVED;
            (wolf.safe, wolf.reeling) = (2 * GRACE, 2 * GRACE);
            self.arena.puff(PuffKind::Blast, wolf.at);
            self.pack.health = self.build.full_health().min(6);
        } else {
            self.depart(Departure::Died, DYING);
        }
    }

    /// Takes a price in half hearts, but never the last one.
    pub(super) fn pay_in_blood(&mut self, halves: u8) {
        self.bleed(halves.min(self.pack.health.saturating_sub(1)));
    }

    /// Heals a living wolf.
    pub(super) fn heal(&mut self, halves: u8) {
        if self.pack.health > 0 {
            self.pack.health =
                self.pack.health.saturating_add(halves).min(self.build.full_health());
        }
    }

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
