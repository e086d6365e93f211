//! What blows, cold and fire do to a foe.

use super::{Foe, Stance, Traits};
use crate::den::{
    room::{Arena, Noises, PuffKind},
    shots::Quirks,
    space::Vector,
};

/// Ticks that a foe burns.
const BURNING: u8 = 130;
/// Ticks that a broken guard leaves a foe dazed.
const BROKEN: u8 = 110;

impl Foe {
    /// Lets a hit, the cold and fire wear off for two ticks, and returns whether it may act in them.
    #[inline(always)]
    pub fn recover(&mut self, halting: bool, arena: &Arena) -> bool {
        let held = self.frozen > 0 || (self.chilled > 0 && halting);
        self.flash = self.flash.saturating_sub(2);
        self.chilled = self.chilled.saturating_sub(2);
        self.frozen = self.frozen.saturating_sub(2);
        if self.burning > 0 {
            self.burning -= 2;
            if self.age & 30 == 0 && !held {
                self.lose(arena.burn);
            }
        }
        if held {
            self.drift = Vector::ZERO;
        }
        !held
    }

    /// Whether a shot that flies this way glances off it.
    #[inline(always)]
    pub fn blocks(&self, velocity: Vector) -> bool {
        self.stance == Stance::Guarding
            || self.is(Traits::UNHURT)
            || (self.is(Traits::SHIELD)
                && self.bites()
                && velocity.side() == self.facing.opposite())
    }

    /// Takes a blow that has got past its guard, with whatever cold or fire it carries.
    #[inline(never)]
    pub fn wound(&mut self, damage: i16, quirks: Quirks, arena: &mut Arena) {
        let boss = self.is(Traits::BOSS);
        self.lose(match self.stance {
            Stance::Dazed if boss => damage.saturating_add(damage),
            _ if self.is(Traits::HIDE) || (boss && arena.is_dark()) => (damage + 1) >> 1,
            _ => damage,
        });
        self.flash = self.flash.max(6);
        self.traits = (self.traits | Traits::STUNG) - Traits::BITTEN;
        self.traits.set(Traits::BRITTLE, quirks.contains(Quirks::SHATTER));
        // A boss shakes the cold off sooner, or it would never move again.
        let large = self.is(Traits::BOSS.union(Traits::MINI_BOSS));
        if quirks.contains(Quirks::FREEZE) && !large {
            self.frozen = 70;
        } else if quirks.contains(Quirks::FROST) {
            self.chilled = if large { 6 } else { 120 };
        }
        if quirks.contains(Quirks::BURN) {
            self.burning = BURNING;
        }
        if quirks.contains(Quirks::HEAVY) && !large && self.age & 6 == 0 && self.lift == 0 {
            self.pose(Stance::Dazed, 30);
        }
        arena.noises |= Noises::HIT;
    }

    /// Takes the bite of a pounce, which breaks a guard and knocks a shield aside.
    #[inline(never)]
    pub fn take_bite(&mut self, damage: i16, quirks: Quirks, arena: &mut Arena) {
        if self.is(Traits::UNHURT) {
            return arena.clang(self.at);
        }
        self.wound(damage, quirks, arena);
        self.traits |= Traits::BITTEN;
        if self.stance == Stance::Guarding || self.is(Traits::SHIELD) {
            self.pose(Stance::Dazed, BROKEN);
            arena.clang(self.at);
        }
        arena.puff(PuffKind::Bite, self.at);
    }

    /// Loses health. A boss loses none of its next phase's, nor the last of this one's until it
    /// has shown what the phase is about.
    #[inline]
    pub fn lose(&mut self, damage: i16) {
        if self.is(Traits::UNHURT) || self.stance == Stance::Fallen {
            return;
        }
        self.health = self.health.saturating_sub(damage);
        if self.is(Traits::BOSS) {
            self.health = self.health.max(self.least_health());
        }
    }

    /// Stops it for a while: a boss for half as long.
    pub fn freeze(&mut self, ticks: u8) {
        self.frozen = ticks >> u8::from(self.is(Traits::BOSS));
    }

    /// Regains a quarter of its health, and returns whether it lacked any.
    pub fn mend(&mut self) -> bool {
        let wounded = (1..self.full_health).contains(&self.health) && !self.is(Traits::BOSS);
        if wounded {
            self.health += (self.full_health >> 2).min(self.full_health - self.health).min(40);
        }
        wounded
    }

    /// With no health left: returns whether it is dead, or has only fallen or begun its throes.
    pub fn dies(&mut self) -> bool {
        if self.is(Traits::BOSS) && self.stance != Stance::Dying {
            self.begin_dying();
        } else if self.is(Traits::RISES) && !self.is(Traits::BITTEN) {
            (self.health, self.beat, self.burning, self.frozen) = (1, 0, 0, 0);
            self.pose(Stance::Fallen, 4);
        }
        self.health <= 0
    }

    /// Readies one that has just come. In a fight that the wolf has `fled` it is a quarter tougher, and
    /// drops nothing.
    #[inline(never)]
    pub fn make_ready(&mut self, fled: bool) {
        if fled {
            self.full_health = self.full_health.saturating_add(self.full_health >> 2);
            (self.health, self.traits) = (self.full_health, self.traits | Traits::BARREN);
        }
        if self.is(Traits::BOSS) {
            self.await_entrance();
        }
    }

    /// Makes a champion a mini-boss.
    pub fn make_mini_boss(&mut self, depth: u8) {
        self.traits |= Traits::MINI_BOSS | Traits::ROOTED;
        self.radius += self.radius >> 1;
        self.full_health = self.full_health.saturating_add(110 * i16::from(depth));
        self.health = self.full_health;
    }

    /// Shoves it, unless it is a boss or rooted.
    #[inline(never)]
    pub fn shove(&mut self, push: Vector, arena: &Arena) {
        if !self.is(Traits::BOSS.union(Traits::ROOTED)) {
            let (across, down) = arena.grid.stops(self.at, push, self.gait);
            self.at = self.at
                + Vector::new(if across { 0 } else { push.x }, if down { 0 } else { push.y });
            self.drift = Vector::ZERO;
        }
    }
}
