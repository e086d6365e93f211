//! The foes' bolts in flight. All move in every tick, and look for what they have met on the
//! foes' beat.

use super::{Cause, Game, lanes::Lanes};
use crate::den::{
    items::Events,
    room::{Gait, Ground, PuffKind},
    shots::{Bolt, BoltKind, Look, Quirks},
    space::{PIXEL, is_near},
};

/// How near to a wolf's middle a bolt hurts: less than it looks, to be kind.
const BOLT_REACH: i16 = 5 * PIXEL;
const MARK_REACH: i16 = 10 * PIXEL;
const WARD_REACH: i16 = 4 * PIXEL;

fn cause_of(bolt: &Bolt) -> Cause {
    let ownerless = if bolt.kind.is_mark() { Cause::Icefall } else { Cause::Fire };
    bolt.owner.map_or(ownerless, Cause::Foe)
}

impl Game {
    #[inline(never)]
    pub(super) fn coast_bolts(&mut self) {
        self.arena.bolts.iter_mut().for_each(|bolt| bolt.at = bolt.at + bolt.velocity);
    }

    #[inline(never)]
    pub(super) fn fly_bolts(&mut self) {
        if self.build.weapon.quirks.contains(Quirks::SHIELD) {
            self.parry();
        }
        if self.arena.steered_bolts {
            self.steer_bolts();
        }
        let (wolf, grid) = (self.arena.quarry, &self.arena.grid);
        let cub =
            self.wolves.last().filter(|_| self.pack.cub_health > 0).map_or(wolf, |cub| cub.at);
        // Most bolts miss the stretch that both wolves are in, which takes one test.
        let (middle, reach) = (wolf.x.midpoint(cub.x), (wolf.x - cub.x).abs() / 2 + BOLT_REACH + 1);
        let (mut landed, mut harm) = (0, None);
        for bolt in &mut self.arena.bolts {
            let at = bolt.at + bolt.velocity;
            bolt.at = at;
            bolt.life -= 2;
            if is_near(at.x - middle, reach)
                && (at.within(wolf, BOLT_REACH) || at.within(cub, BOLT_REACH))
                && !bolt.kind.is_mark()
            {
                (bolt.life, landed, harm) = (0, landed + 1, Some((at, cause_of(bolt))));
            } else if bolt.life == 0 || (grid.at(at).stops(Gait::Shot) && !bolt.kind.is_mark()) {
                (bolt.life, landed) = (0, landed + 1);
            }
        }
        if let Some((at, cause)) = harm {
            if self.wolf().pounce > 0 {
                self.events |= Events::DODGE;
            }
            self.hurt_near(at, BOLT_REACH, 1, cause);
        }
        if landed > 0 {
            self.land_bolts(landed);
        }
    }

    /// Turns the bolts that return at their time, and those that seek on every fourth beat.
    #[inline(never)]
    fn steer_bolts(&mut self) {
        let (wolf, speed) = (self.arena.quarry, self.arena.bolt_speed(BoltKind::Seeking));
        for bolt in &mut self.arena.bolts {
            match bolt.kind {
                BoltKind::Returning if bolt.life == Bolt::TURNING_POINT => {
                    bolt.velocity = -bolt.velocity;
                }
                BoltKind::Seeking if bolt.life & 6 == 0 && bolt.life > 40 => {
                    let way = bolt.velocity.angle().towards((wolf - bolt.at).angle(), 3);
                    bolt.velocity = way.times(speed);
                }
                _ => {}
            }
        }
    }

    /// Removes the `landed` bolts that have no life left.
    #[inline(never)]
    fn land_bolts(&mut self, landed: u8) {
        let (mut index, mut smoke) = (0, None);
        for _ in 0..landed {
            while self.arena.bolts[index].life != 0 {
                index += 1;
            }
            let bolt = self.arena.bolts.swap_remove(index);
            match bolt.kind {
                BoltKind::Hail | BoltKind::Thorn => {
                    let hail = bolt.kind == BoltKind::Hail;
                    self.arena.puff(if hail { PuffKind::Burst } else { PuffKind::Thorn }, bolt.at);
                    // Below the Roots the ice that falls on a camper takes a whole heart.
                    let crushes =
                        bolt.owner.is_none() && self.camping.draws_ice() && self.pack.chapter() > 0;
                    self.hurt_near(bolt.at, MARK_REACH, 1 + u8::from(crushes), cause_of(&bolt));
                }
                BoltKind::Web => {
                    self.arena
                        .cover((bolt.at - bolt.velocity - bolt.velocity).square(), Ground::Web);
                }
                BoltKind::Plain | BoltKind::Big | BoltKind::Returning | BoltKind::Seeking => {
                    smoke = Some(bolt.at);
                }
            }
        }
        if let Some(at) = smoke {
            self.arena.puff(PuffKind::Smoke, at);
        }
    }

    /// Stops the first bolt that shares a square with a shielding shot. In a full room, half of the
    /// shots shield on each beat.
    #[inline(never)]
    fn parry(&mut self) {
        let (mut wards, mut bit) = (Lanes::default(), 1u16);
        let (first, second) = self.shots.split_at(self.shots.len() / 2);
        let shots = match (self.is_full(), self.ticks & 2) {
            (false, _) => &self.shots[..],
            (true, 0) => first,
            (true, _) => second,
        };
        for shot in shots {
            if shot.quirks.contains(Quirks::SHIELD) {
                wards.mark(bit, shot.at, WARD_REACH);
            }
            bit = bit.wrapping_add(bit);
        }
        let mut bolts = self.arena.bolts.iter();
        let warded = bolts.position(|bolt| wards.at(bolt.at) != 0 && !bolt.kind.is_mark());
        let Some(bolt) = warded.map(|index| self.arena.bolts.swap_remove(index)) else { return };
        self.arena.puff(PuffKind::Splash, bolt.at);
        self.happen(Events::BLOCK, bolt.at);
        if self.build.weapon.quirks.contains(Quirks::REFLECT) {
            self.loose(bolt.at, (-bolt.velocity).angle(), self.build.weapon.damage, Look::Halo);
        }
    }
}
