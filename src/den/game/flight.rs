//! The wolves' shots in flight. All move in every tick, but look for what they have met only on
//! the wolves' beat, and only the few that met something cost more.

use super::{Game, lanes::bits};
use crate::den::{
    foes::Foe,
    items::Events,
    room::{Gait, Ground, PuffKind},
    shots::{Look, Quirks, Shot},
    space::{PIXEL, Square, Vector},
};

/// Ticks of flight within which a shot is at close range.
const CLOSE_RANGE: u8 = 14;
/// The ticks of life at which a boomerang turns.
const TURNING_POINT: u8 = 52;
/// The most shots steered on one beat.
const STEERED: u8 = 4;
/// The work that one beat may spend on shots that meet something; the costs are below. Once it is
/// spent, such a shot waits where it was for the next beat.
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
        if self.build.weapon.quirks.contains(Quirks::SWELL) && self.ticks & 6 == 0 {
            self.swell();
        }
    }

    /// Adds to the shots that swell, four times in all.
    #[inline(never)]
    fn swell(&mut self) {
        let weapon = &self.build.weapon;
        for shot in &mut self.shots {
            if shot.quirks.contains(Quirks::SWELL) && weapon.life - shot.life.min(weapon.life) < 34
            {
                shot.damage += 1 + (shot.damage >> 3);
                if weapon.kind.is_empty() && weapon.life - shot.life.min(weapon.life) > 16 {
                    shot.look = Look::Snowball;
                }
            }
        }
    }

    /// Returns the labour that is left. The last shot goes first, so that removing one moves only
    /// a shot that is dealt with.
    #[inline(never)]
    pub(super) fn fly_shots(&mut self) -> i8 {
        let mut labour = if self.is_full() { LABOUR / 2 } else { LABOUR };
        for index in (0..self.shots.len()).rev() {
            let Some(shot) = self.shots.get_mut(index) else { break };
            let at = shot.at + shot.velocity;
            shot.at = at;
            shot.life = shot.life.saturating_sub(2);
            let near = self.lanes.at(at) & !shot.struck;
            let stopped = shot.life == 0 || self.arena.grid.at(at).stops(Gait::Shot);
            if !stopped && near == 0 {
                continue;
            }
            if labour <= 0 {
                shot.at = at - shot.velocity - shot.velocity;
            } else {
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
        let (at, ground) = (shot.at, self.arena.grid.at(shot.at));
        let flies_on = match ground {
            _ if shot.life == 0 => false,
            Ground::Wall | Ground::Doorway if shot.rebound() => true,
            _ if shot.quirks.contains(Quirks::SOAR) && !ground.stops(Gait::Wings) => true,
            Ground::Fire | Ground::BlueFire => false,
            _ if shot.quirks.contains(Quirks::BOUNCE) => {
                let before = at - shot.velocity - shot.velocity;
                shot.bounce(self.arena.grid.at(Vector::new(at.x, before.y)).stops(Gait::Shot));
                true
            }
            _ => false,
        };
        if ground == Ground::Brazier {
            self.kindle(at.square());
        }
        if flies_on { 0 } else { self.end_shot(index, PuffKind::Splash) }
    }

    /// Returns the labour that it took.
    #[inline(never)]
    fn end_shot(&mut self, index: usize, puff: PuffKind) -> i8 {
        let Some(&Shot { at, quirks, .. }) = self.shots.get(index) else { return 0 };
        if matches!(self.arena.grid.at(at), Ground::Fire | Ground::BlueFire) {
            self.douse(at.square());
        }
        if quirks.contains(Quirks::BLAST) {
            self.explode(index);
            return BLAST_LABOUR;
        }
        self.shots.swap_remove(index);
        self.arena.puff(puff, at);
        ENDING_LABOUR
    }

    /// Turns a few of the shots that seek. The more there are, the rarer and sharper their turns.
    #[inline(never)]
    fn steer(&mut self) {
        let (speed, home) = (self.build.weapon.speed, self.arena.quarry);
        let steered = STEERED >> u8::from(self.is_full());
        let groups = (self.shots.len() as u8).div_ceil(steered);
        let first = (self.ticks >> 1) as u8 % groups * steered;
        for shot in self.shots.iter_mut().skip(first.into()).take(steered.into()) {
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
        let (shot, Some(Some(foe))) = (&mut self.shots[index], self.foes.get_mut(slot)) else {
            return 0;
        };
        let Shot { at, velocity, quirks, damage, life, .. } = *shot;
        shot.struck |= 1 << slot;
        if foe.blocks(velocity) && !quirks.contains(Quirks::BLAST) {
            self.shots.swap_remove(index);
            self.arena.clang(at);
            return HIT_LABOUR;
        }
        if quirks.contains(Quirks::GROW) {
            shot.damage = damage + (damage >> 2).min(50);
            shot.look = if shot.look == Look::Spark { Look::Lance } else { shot.look };
        }
        let pierces = quirks.contains(Quirks::PIERCE);
        if pierces || !quirks.contains(Quirks::BLAST) {
            let close =
                quirks.contains(Quirks::CLOSE) && life + CLOSE_RANGE > self.build.weapon.life;
            foe.wound(if close { damage + (damage >> 1) } else { damage }, quirks, &mut self.arena);
            let heavy = quirks.contains(Quirks::HEAVY);
            let push = Vector::new(velocity.x >> 1, velocity.y >> 1);
            foe.shove(if heavy { velocity } else { push }, &self.arena);
        }
        if !quirks.contains(Quirks::ECHO) {
            self.happen(Events::HIT, at);
        }
        if quirks.contains(Quirks::SPLIT) {
            self.split(index);
        }
        HIT_LABOUR + if pierces && life > 0 { 0 } else { self.end_shot(index, PuffKind::Chips) }
    }

    /// Breaks two splinters off a shot, which happens only once.
    #[inline(never)]
    fn split(&mut self, index: usize) {
        let shot = &mut self.shots[index];
        shot.quirks -= Quirks::SPLIT;
        let Shot { at, velocity, quirks, damage, struck, .. } = *shot;
        let aside = Vector::new(velocity.y, -velocity.x);
        let quirks = (quirks & (Quirks::FROST | Quirks::BURN)) | Quirks::ECHO;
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
}
