//! Shots and bolts in flight. The loops over all of them only move them and look at one square;
//! the few that meet something are dealt with afterwards.

use super::Game;
use crate::den::{
    items::Events,
    room::{Gait, Ground, PuffKind},
    shots::{Look, Quirks, Shot},
    space::{PIXEL, Vector},
};

/// How near to a wolf's middle a bolt hurts: less than it looks, to be kind.
const BOLT_REACH: i16 = 5 * PIXEL;
const ICEFALL_REACH: i16 = 10 * PIXEL;
const WARD_REACH: i16 = 4 * PIXEL;

impl Game {
    #[inline(never)]
    pub(super) fn fly_shots(&mut self) {
        let quirks = self.build.weapon.quirks;
        if quirks.contains(Quirks::HOMING) {
            self.steer();
        }
        let (grid, lanes) = (&self.arena.grid, &self.lanes);
        let mut eventful = 0u16;
        for shot in &mut self.shots {
            let at = shot.at + shot.velocity;
            shot.at = at;
            shot.life -= 1;
            eventful += eventful;
            if shot.life == 0 || grid.at(at).stops(Gait::Shot) || lanes.at(at) & !shot.struck != 0 {
                eventful += 1;
            }
        }
        // Last first, so that removing one moves only a shot that is already dealt with.
        let mut index = self.shots.len();
        while eventful != 0 {
            index -= 1;
            if eventful & 1 != 0 && !self.meet(index) {
                self.end_shot(index);
            }
            eventful >>= 1;
        }
    }

    /// Turns a quarter of the shots that seek, so that each turns every fourth tick.
    #[inline(never)]
    fn steer(&mut self) {
        let (speed, home) = (self.build.weapon.speed, self.arena.quarry);
        for shot in self.shots.iter_mut().filter(|shot| shot.life & 3 == 0) {
            let returning = shot.quirks.contains(Quirks::RETURN) && shot.life <= 52;
            if returning && shot.life == 52 {
                (shot.velocity, shot.struck) = (-shot.velocity, 0);
            } else if returning && shot.at.within(home, 10 * PIXEL) {
                shot.life = 1;
            } else if let Some(goal) = if returning { Some(home) } else { self.prey }
                && shot.quirks.contains(Quirks::HOMING)
            {
                let way = shot.velocity.angle().towards((goal - shot.at).angle(), 4);
                shot.velocity = way.times(speed);
            }
        }
    }

    /// Plays out what a shot has met, and returns whether it flies on.
    #[inline(always)]
    fn meet(&mut self, index: usize) -> bool {
        let shot = &self.shots[index];
        let (at, reach) = (shot.at, self.build.weapon.reach);
        let mut near = self.lanes.at(at) & !shot.struck;
        let (mut slot, mut slots) = (0, self.foes.iter());
        while near != 0 {
            if let Some(Some(foe)) = slots.next()
                && near & 1 != 0
                && foe.at.within(at, foe.radius + reach)
            {
                return self.hit(index, slot);
            }
            (slot, near) = (slot + 1, near >> 1);
        }
        match self.arena.grid.at(at) {
            _ if shot.life == 0 => false,
            Ground::Wall | Ground::Doorway => {
                shot.quirks.contains(Quirks::RETURN) && self.rebound(index)
            }
            ground => !ground.stops(Gait::Shot) || shot.quirks.contains(Quirks::SOAR),
        }
    }

    /// Sends a boomerang back early, from a wall.
    fn rebound(&mut self, index: usize) -> bool {
        let shot = &mut self.shots[index];
        let outward = shot.life > 52;
        (shot.at, shot.life) = (shot.at - shot.velocity, shot.life.min(52));
        outward
    }

    #[inline(never)]
    fn hit(&mut self, index: usize, slot: usize) -> bool {
        let shot = &mut self.shots[index];
        let before = *shot;
        shot.struck |= 1 << slot;
        shot.quirks -= Quirks::SPLIT;
        if shot.quirks.contains(Quirks::GROW) {
            shot.damage = shot.damage.saturating_add(shot.damage >> 2);
            shot.look = if shot.look == Look::Spark { Look::Lance } else { shot.look };
        }
        let Shot { at, velocity, quirks, damage, struck, .. } = *shot;
        let pierces = quirks.contains(Quirks::PIERCE);
        if pierces || !quirks.contains(Quirks::BLAST) {
            self.wound(slot, before.damage, quirks, Vector::new(velocity.x >> 1, velocity.y >> 1));
        }
        if !quirks.contains(Quirks::ECHO) {
            self.events |= Events::HIT;
        }
        if before.quirks.contains(Quirks::SPLIT) {
            let aside = Vector::new(velocity.y, -velocity.x);
            let quirks = (quirks & Quirks::FROST) | Quirks::ECHO;
            for velocity in [aside, -aside] {
                let (damage, look) = (damage >> 1, Look::Splinter);
                self.launch(Shot { at, velocity, quirks, struck, damage, life: 14, look });
            }
        }
        pierces && before.life > 0
    }

    #[inline(never)]
    fn end_shot(&mut self, index: usize) {
        let shot = self.shots.swap_remove(index);
        let square = shot.at.square();
        let odds = match self.arena.grid.get(square) {
            Ground::Fire => 2,
            Ground::BlueFire => 6,
            _ => 0,
        };
        if odds > 0 && self.arena.dice.chance(1, odds) {
            self.ruin(square);
        }
        if !shot.quirks.contains(Quirks::BLAST) {
            return self.arena.puff(PuffKind::Splash, shot.at);
        }
        let at = shot.at - shot.velocity;
        self.blast(at, shot.damage, shot.quirks);
        if shot.quirks.contains(Quirks::CLUSTER) {
            self.nova(at, 5, Look::Spark);
        }
    }

    #[inline(never)]
    pub(super) fn fly_bolts(&mut self) {
        if self.build.weapon.quirks.contains(Quirks::SHIELD) && self.ticks & 1 == 0 {
            self.parry();
        }
        let wolf = self.arena.quarry;
        let cub = self.wolves.get(1).map(|cub| cub.at);
        let grid = &self.arena.grid;
        let mut eventful = 0u32;
        for bolt in &mut self.arena.bolts {
            let at = bolt.at + bolt.velocity;
            bolt.at = at;
            bolt.life -= 1;
            eventful += eventful;
            if bolt.life == 0
                || grid.at(at).stops(Gait::Shot)
                || at.within(wolf, BOLT_REACH)
                || cub.is_some_and(|cub| at.within(cub, BOLT_REACH))
            {
                eventful += 1;
            }
        }
        let mut index = self.arena.bolts.len();
        while eventful != 0 {
            index -= 1;
            if eventful & 1 != 0 {
                self.land_bolt(index);
            }
            eventful >>= 1;
        }
    }

    #[inline(never)]
    fn land_bolt(&mut self, index: usize) {
        let bolt = self.arena.bolts[index];
        let marked = bolt.look == Look::Mark;
        if marked && bolt.life > 0 {
            return;
        }
        self.arena.bolts.swap_remove(index);
        self.arena.puff(if marked { PuffKind::Blast } else { PuffKind::Smoke }, bolt.at);
        self.hurt_near(bolt.at, if marked { ICEFALL_REACH } else { BOLT_REACH }, self.blow(false));
    }

    /// Stops the first bolt that shares a square with a shielding shot.
    #[inline(never)]
    fn parry(&mut self) {
        self.wards.clear();
        let mut bit = 1u16;
        for shot in &self.shots {
            if shot.quirks.contains(Quirks::SHIELD) {
                self.wards.mark(bit, shot.at, WARD_REACH);
            }
            bit = bit.wrapping_add(bit);
        }
        let mut bolts = self.arena.bolts.iter();
        let warded = bolts.position(|bolt| self.wards.at(bolt.at) != 0 && bolt.look != Look::Mark);
        let Some(bolt) = warded.map(|index| self.arena.bolts.swap_remove(index)) else { return };
        self.arena.puff(PuffKind::Splash, bolt.at);
        if self.build.weapon.quirks.contains(Quirks::REFLECT) {
            self.loose(bolt.at, (-bolt.velocity).angle(), self.build.weapon.damage, Look::Halo);
        }
    }
}
