//! Shots and bolts in flight. All move in every tick, but shots look for what they have met on the
//! wolves' beat and bolts on the foes', and only the few that met something cost more.

use super::{
    Game,
    lanes::{Lanes, bits},
};
use crate::den::{
    foes::Foe,
    items::Events,
    room::{Gait, Ground, PuffKind},
    shots::{Bolt, Look, Quirks, Shot},
    space::{PIXEL, Square, Vector, is_near},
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

    /// Returns the labour that is left. The last shot goes first, so that removing one moves only
    /// a shot that is dealt with.
    #[inline(never)]
    pub(super) fn fly_shots(&mut self) -> i8 {
        let mut labour = LABOUR;
        for index in (0..self.shots.len()).rev() {
            let Some(shot) = self.shots.get_mut(index) else { break };
            let at = shot.at + shot.velocity;
            shot.at = at;
            shot.life = shot.life.saturating_sub(2);
            let near = self.lanes.at(at) & !shot.struck;
            let stopped = shot.life == 0 || self.arena.grid.at(at).stops(Gait::Shot);
            if (stopped || near != 0) && labour > 0 {
                labour -= 1;
                if near != 0
                    && let Some(slot) = self.touched(at, near)
                {
                    labour -= self.hit(index, slot);
                } else if stopped {
                    labour -= self.stop(index);
                }
            }
        }
        labour
    }

    /// The slot of the first of the foes `near` a shot that it touches.
    #[inline(never)]
    fn touched(&self, at: Vector, near: u16) -> Option<usize> {
        let touches = |foe: &Foe| foe.at.within(at, foe.radius + self.build.weapon.reach);
        bits(near).find(|&slot| self.foes.get(slot).and_then(Option::as_ref).is_some_and(touches))
    }

    /// Has a shot meet the ground or the end of its life. Returns the labour that it took.
    #[inline(never)]
    fn stop(&mut self, index: usize) -> i8 {
        let Some(shot) = self.shots.get_mut(index) else { return 0 };
        let flies_on = match self.arena.grid.at(shot.at) {
            _ if shot.life == 0 => false,
            Ground::Wall | Ground::Doorway => shot.rebound(),
            _ => shot.quirks.contains(Quirks::SOAR),
        };
        if flies_on { 0 } else { self.end_shot(index) }
    }

    /// Returns the labour that it took.
    #[inline(never)]
    fn end_shot(&mut self, index: usize) -> i8 {
        let Some(&Shot { at, quirks, .. }) = self.shots.get(index) else { return 0 };
        if matches!(self.arena.grid.at(at), Ground::Fire | Ground::BlueFire) {
            self.douse(at.square());
        }
        if quirks.contains(Quirks::BLAST) {
            self.explode(index);
            return BLAST_LABOUR;
        }
        self.shots.swap_remove(index);
        self.arena.puff(PuffKind::Splash, at);
        ENDING_LABOUR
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

    /// Returns the labour that it took.
    #[inline(never)]
    fn hit(&mut self, index: usize, slot: usize) -> i8 {
        let shot = &mut self.shots[index];
        let Shot { velocity, quirks, damage, life, .. } = *shot;
        shot.struck |= 1 << slot;
        if quirks.contains(Quirks::GROW) {
            shot.damage = damage.saturating_add(damage >> 2);
            shot.look = if shot.look == Look::Spark { Look::Lance } else { shot.look };
        }
        let pierces = quirks.contains(Quirks::PIERCE);
        if (pierces || !quirks.contains(Quirks::BLAST))
            && let Some(Some(foe)) = self.foes.get_mut(slot)
        {
            foe.wound(damage, quirks, &mut self.arena);
            foe.shove(Vector::new(velocity.x >> 1, velocity.y >> 1), &self.arena);
        }
        if !quirks.contains(Quirks::ECHO) {
            self.events |= Events::HIT;
        }
        if quirks.contains(Quirks::SPLIT) {
            self.split(index);
        }
        HIT_LABOUR + if pierces && life > 0 { 0 } else { self.end_shot(index) }
    }

    /// Breaks two splinters off a shot, which happens only once.
    #[inline(never)]
    fn split(&mut self, index: usize) {
        let shot = &mut self.shots[index];
        shot.quirks -= Quirks::SPLIT;
        let Shot { at, velocity, quirks, damage, struck, .. } = *shot;
        let aside = Vector::new(velocity.y, -velocity.x);
        let quirks = (quirks & Quirks::FROST) | Quirks::ECHO;
        for velocity in [aside, -aside] {
            let (damage, look) = (damage >> 1, Look::Splinter);
            self.launch(Shot { at, velocity, quirks, struck, damage, life: 14, look });
        }
    }

    /// A shot that ends in a fire may put it out.
    #[inline(never)]
    fn douse(&mut self, square: Square) {
        let odds = if self.arena.grid.get(square) == Ground::Fire { 2 } else { 6 };
        if self.arena.dice.chance(1, odds) {
            self.ruin(square);
        }
    }

    #[inline(never)]
    fn explode(&mut self, index: usize) {
        let Shot { at, velocity, damage, quirks, .. } = self.shots.swap_remove(index);
        let at = at - velocity;
        self.blast(at, damage, quirks);
        if quirks.contains(Quirks::CLUSTER) {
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
        // Most bolts miss the stretch that both wolves are in, which takes one test.
        let (middle, reach) = (wolf.x.midpoint(cub.x), (wolf.x - cub.x).abs() / 2 + BOLT_REACH + 1);
        let (mut landed, mut harm) = (0, None);
        for bolt in &mut self.arena.bolts {
            let at = bolt.at + bolt.velocity;
            bolt.at = at;
            bolt.life -= 2;
            if is_near(at.x - middle, reach)
                && (at.within(wolf, BOLT_REACH) || at.within(cub, BOLT_REACH))
                && bolt.look != Look::Mark
            {
                (bolt.life, landed, harm) = (0, landed + 1, Some(at));
            } else if bolt.life == 0 || grid.at(at).stops(Gait::Shot) {
                (bolt.life, landed) = (0, landed + 1);
            }
        }
        if let Some(at) = harm {
            self.hurt_near(at, BOLT_REACH, self.blow(false));
        }
        if landed > 0 {
            self.land_bolts(landed);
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
        let (mut wards, mut bit) = (Lanes::default(), 1u16);
        for shot in &self.shots {
            if shot.quirks.contains(Quirks::SHIELD) {
                wards.mark(bit, shot.at, WARD_REACH);
            }
            bit = bit.wrapping_add(bit);
        }
        let mut bolts = self.arena.bolts.iter();
        let warded = bolts.position(|bolt| wards.at(bolt.at) != 0 && bolt.look != Look::Mark);
        let Some(bolt) = warded.map(|index| self.arena.bolts.swap_remove(index)) else { return };
        self.arena.puff(PuffKind::Splash, bolt.at);
        if self.build.weapon.quirks.contains(Quirks::REFLECT) {
            self.loose(bolt.at, (-bolt.velocity).angle(), self.build.weapon.damage, Look::Halo);
        }
    }
}
