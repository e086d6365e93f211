//! Hurting and healing the wolves.

use super::{DYING, Departure, Game, Phase};
use crate::den::{
    items::{Events, Powers},
    pack::Marks,
    room::{Noises, PuffKind},
    space::Vector,
};

/// Ticks of safety after a hit.
const GRACE: u8 = 60;
/// A cub has no hearts to lose: a hit stops its attacks for this long.
const CUB_DAZE: u8 = 180;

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
}
