//! Hurting and healing the wolves.

use super::{Activity, DYING, Departure, Game, News};
use crate::den::{
    foes::{Breed, Foe, Traits},
    items::{Events, Powers},
    pack::{CUB_HEALTH, Marks},
    room::{Noises, PuffKind},
    space::{PIXEL, Vector},
};

/// Ticks of safety after a hit.
const GRACE: u8 = 60;
/// The coins that a bribe takes in place of a hit.
const BRIBE: u8 = 6;
/// Ticks for which the wolf must stand by a fallen cub.
pub const NUZZLING: u8 = 60;

/// What hurt the wolf.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cause {
    Foe(Breed),
    Spikes,
    Fire,
    OwnBomb,
    Icefall,
}

impl Game {
    /// Takes half hearts from a wolf that is not safe, and knocks it away from `at`.
    #[inline(never)]
    pub(super) fn hurt(&mut self, index: usize, halves: u8, at: Vector, cause: Cause) {
        let wolf = &mut self.wolves[index];
        if wolf.safe > 0 || self.activity != Activity::Playing {
            return;
        }
        (wolf.velocity, wolf.snared) = ((wolf.at - at).angle().times(56), 0);
        let at = wolf.at;
        self.arena.puff(PuffKind::Chips, at);
        if index > 0 {
            return self.hurt_cub(halves);
        }
        let warded = self.pack.marks.contains(Marks::WARDED);
        self.pack.marks -= Marks::WARDED;
        if warded || (self.build.has(Powers::BRIBE) && self.pack.coins.spend(BRIBE)) {
            self.wolves[0].safe = GRACE;
            self.arena.puff(PuffKind::Clang, at);
            self.arena.noises |= Noises::WARD;
        } else {
            (self.last_cause, self.arena.hit_stop) = (Some(cause), 6);
            self.unhurt = false;
            self.bleed(halves + u8::from(self.build.has(Powers::GLASS)));
        }
    }

    fn hurt_cub(&mut self, halves: u8) {
        if self.pack.cub_health == 0 {
            return;
        }
        (self.wolves[1].safe, self.wolves[1].reeling) = (2 * GRACE, 2 * GRACE);
        self.pack.cub_health = self.pack.cub_health.saturating_sub(halves);
        self.arena.noises |= Noises::HURT;
        if self.pack.cub_health == 0 {
            (self.wolves[1].velocity, self.wolves[1].reeling) = (Vector::ZERO, 0);
            self.tell(News::CubDown);
        }
    }

    /// Brings a fallen cub round, once the wolf has stayed beside it.
    #[inline(never)]
    pub(super) fn nuzzle(&mut self) {
        let [wolf, cub] = &mut self.wolves[..] else { return };
        self.nuzzled = if cub.at.within(wolf.at, 20 * PIXEL) { self.nuzzled + 1 } else { 0 };
        if self.nuzzled == NUZZLING {
            (self.nuzzled, self.pack.cub_health) = (0, CUB_HEALTH / 2 + 1);
            (cub.safe, cub.reeling) = (2 * GRACE, 2 * GRACE);
            self.arena.puff(PuffKind::Splash, cub.at);
            self.arena.noises |= Noises::HEART;
            self.unsaved = true;
        }
    }

    /// What a foe's touch takes: half a heart, but a whole one from a champion below the first
    /// chapter, and from a boss in the last.
    pub(super) const fn blow(&self, foe: &Foe) -> u8 {
        let chapter = self.pack.chapter();
        let heavy =
            (chapter > 0 && foe.is(Traits::CHAMPION)) || (chapter > 1 && foe.is(Traits::BOSS));
        1 + heavy as u8
    }

    pub(super) fn hurt_near(&mut self, at: Vector, reach: i16, halves: u8, cause: Cause) {
        for index in 0..self.wolves.len() {
            if self.wolves[index].at.within(at, reach) {
                self.hurt(index, halves, at, cause);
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
        if self.build.has(Powers::REVIVE) && !self.pack.marks.contains(Marks::REVIVED) {
            self.pack.marks |= Marks::REVIVED;
            (wolf.safe, wolf.reeling) = (2 * GRACE, 2 * GRACE);
            self.arena.puff(PuffKind::Blast, wolf.at);
            self.pack.health = self.build.full_health().min(6);
            self.arena.noises = (self.arena.noises - Noises::HURT) | Noises::WARD | Noises::HEART;
        } else {
            self.depart(Departure::Died, DYING);
        }
    }

    /// Takes a price in half hearts, but never the last one.
    pub(super) fn pay_in_blood(&mut self, halves: u8) {
        self.bleed(halves.min(self.pack.health.saturating_sub(1)));
        self.unsaved = true;
    }

    /// Heals a living wolf, and its cub as much.
    pub(super) fn heal(&mut self, halves: u8) {
        let healed = |health: u8, full: u8| match health {
            0 => 0,
            _ => health.saturating_add(halves).min(full),
        };
        self.pack.health = healed(self.pack.health, self.build.full_health());
        self.pack.cub_health = healed(self.pack.cub_health, CUB_HEALTH);
    }
}
