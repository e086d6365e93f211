//! Shots and bolts in flight. All move in every tick, but shots look for what they have met on the
//! wolves' beat and bolts on the foes', and only the few that met something cost more.

use super::{Game, lanes::bits};
use crate::den::{
    items::Events,
    room::{Gait, Ground, PuffKind},
    shots::{Bolt, Look, Quirks, Shot},
    space::{PIXEL, Vector},
};

/// How near to a wolf's middle a bolt hurts: less than it looks, to be kind.
const BOLT_REACH: i16 = 5 * PIXEL;
const ICEFALL_REACH: i16 = 10 * PIXEL;
const WARD_REACH: i16 = 4 * PIXEL;
/// The ticks of life at which a boomerang turns.
const TURNING_POINT: u8 = 52;
/// The most shots steered on one beat.
const STEERED: u8 = 4;
/// A beat's work on shots is bounded: what is left over meets the same thing on the next.
const LABOUR: i8 = 13;
/// With this much left, there is time to spread the scent.
pub(super) const SPARE_LABOUR: i8 = 8;
const ENDING_LABOUR: i8 = 1;
const HIT_LABOUR: i8 = 3;
const BLAST_LABOUR: i8 = 10;

impl Game {
    #[inline(never)]
    pub(super) fn coast_shots(&mut self) {
        self.shots.iter_mut().for_each(|shot| shot.at = shot.at + shot.velocity);
        if self.build.weapon.quirks.contains(Quirks::HOMING) {
            self.steer();
        }
    }

    /// Returns the labour that is left.
    #[inline(never)]
    pub(super) fn fly_shots(&mut self) -> i8 {
        let (grid, lanes) = (&self.arena.grid, &self.lanes);
        let mut eventful = 0u16;
        for shot in &mut self.shots {
            let at = shot.at + shot.velocity;
            shot.at = at;
            shot.life = shot.life.saturating_sub(2);
            eventful += eventful;
            if shot.life == 0 || grid.at(at).stops(Gait::Shot) || lanes.at(at) & !shot.struck != 0 {
                eventful += 1;
            }
        }
        if eventful == 0 { LABOUR } else { self.meet_all(eventful) }
    }

    /// The lowest bit is the last shot, so that removing one moves only a shot that is dealt with.
    #[inline(never)]
    fn meet_all(&mut self, eventful: u16) -> i8 {
        let (last, mut labour) = (self.shots.len() - 1, LABOUR);
        for index in bits(eventful).map(|bit| last - bit) {
            let Some(shot) = self.shots.get(index) else { break };
            labour -= 1;
            let (at, quirks, reach) = (shot.at, shot.quirks, self.build.weapon.reach);
            let touches = |&slot: &usize| matches!(self.foes.get(slot), Some(Some(foe)) if foe.at.within(at, foe.radius + reach));
            let flies_on = match (
                bits(self.lanes.at(at) & !shot.struck).find(touches),
                self.arena.grid.at(at),
            ) {
                (Some(slot), _) => {
                    labour -= HIT_LABOUR;
                    self.hit(index, slot)
                }
                _ if shot.life == 0 => false,
                (_, Ground::Wall | Ground::Doorway) => {
                    quirks.contains(Quirks::RETURN) && self.rebound(index)
                }
                (_, ground) => !ground.stops(Gait::Shot) || quirks.contains(Quirks::SOAR),
            };
            if !flies_on {
                labour -= if quirks.contains(Quirks::BLAST) { BLAST_LABOUR } else { ENDING_LABOUR };
                self.end_shot(index);
            }
            if labour <= 0 {
                break;
            }
        }
        labour
    }

    /// Turns a few of the shots that seek. The more there are, the rarer and sharper their turns.
    #[inline(never)]
    fn steer(&mut self) {
        let (speed, home) = (self.build.weapon.speed, self.arena.quarry);
        let groups = (self.shots.len() as u8).div_ceil(STEERED);
        let first = (self.ticks >> 1) as u8 % groups * STEERED;
        for shot in self.shots.iter_mut().skip(first.into()).take(STEERED.into()) {
            let homeward = shot.quirks.contains(Quirks::HOMEWARD);
            if shot.quirks.contains(Quirks::RETURN) && shot.life <= TURNING_POINT {
                shot.turn_back();
            } else if homeward && shot.at.within(home, 12 * PIXEL) {
                shot.life = 0;
            } else if let Some(goal) = if homeward { Some(home) } else { self.prey }
                && shot.quirks.contains(Quirks::HOMING)
            {
                let way = shot.velocity.angle().towards((goal - shot.at).angle(), 2 * groups as i8);
                shot.velocity = way.times(speed);
            }
        }
    }

    /// Sends a boomerang back early, from a wall.
    fn rebound(&mut self, index: usize) -> bool {
        let shot = &mut self.shots[index];
        shot.turn_back();
        shot.at = shot.at + shot.velocity + shot.velocity;
        true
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
    pub(super) fn coast_bolts(&mut self) {
        self.arena.bolts.iter_mut().for_each(|bolt| bolt.at = bolt.at + bolt.velocity);
    }

    #[inline(never)]
    pub(super) fn fly_bolts(&mut self) {
        if self.build.weapon.quirks.contains(Quirks::SHIELD) {
            self.parry();
        }
        let (wolf, grid) = (self.arena.quarry, &self.arena.grid);
        let cub = self.wolves.last().map_or(wolf, |cub| cub.at);
        let (mut landed, mut harm) = (false, None);
        for bolt in &mut self.arena.bolts {
            let at = bolt.at + bolt.velocity;
            bolt.at = at;
            bolt.life -= 2;
            if (at.within(wolf, BOLT_REACH) || at.within(cub, BOLT_REACH))
                && bolt.look != Look::Mark
            {
                (bolt.life, landed, harm) = (0, true, Some(at));
            } else if bolt.life == 0 || grid.at(at).stops(Gait::Shot) {
                (bolt.life, landed) = (0, true);
            }
        }
        if let Some(at) = harm {
            self.hurt_near(at, BOLT_REACH, self.blow(false));
        }
        if landed {
            self.land_bolts();
        }
    }

    #[inline(never)]
    fn land_bolts(&mut self) {
        let (mut index, mut smoke) = (0, None);
        while let Some(spent) = self.arena.bolts[index..].iter().position(|bolt| bolt.life == 0) {
            index += spent;
            let Bolt { at, look, .. } = self.arena.bolts.swap_remove(index);
            if look == Look::Mark {
                self.arena.puff(PuffKind::Blast, at);
                self.hurt_near(at, ICEFALL_REACH, self.blow(false));
            } else {
                smoke = Some(at);
            }
        }
        if let Some(at) = smoke {
            self.arena.puff(PuffKind::Smoke, at);
        }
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
