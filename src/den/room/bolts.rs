//! The ways in which foes put bolts in the air and marks on the ground.

use super::{Arena, Noises};
use crate::den::{
    shots::{Bolt, BoltKind},
    space::{Angle, PIXEL, Vector},
};

impl Arena {
    /// In sixteenths of a pixel a tick. Deeper floors' bolts are faster.
    pub const fn bolt_speed(&self, kind: BoltKind) -> u8 {
        match kind {
            BoltKind::Hail | BoltKind::Thorn => 0,
            BoltKind::Seeking => 15 + self.depth,
            BoltKind::Returning => 28 + self.depth,
            BoltKind::Plain | BoltKind::Big | BoltKind::Web => 18 + 3 * self.depth,
        }
    }

    #[inline(always)]
    fn add_bolt(&mut self, kind: BoltKind, at: Vector, velocity: Vector) {
        let bolt = Bolt { at, velocity, life: kind.life(), kind, owner: self.attacker };
        let _a_full_sky_spares_the_wolf = self.bolts.push(bolt);
    }

    #[inline(never)]
    pub fn fire(&mut self, kind: BoltKind, at: Vector, way: Angle) {
        self.add_bolt(kind, at, way.times(self.bolt_speed(kind)));
        self.steered_bolts |= kind >= BoltKind::Returning;
        self.noises |= Noises::BOLT;
    }

    /// Fires `count` bolts, `apart` steps from each other, around `aim`.
    #[inline(never)]
    pub fn volley(&mut self, at: Vector, aim: Angle, count: u8, apart: i8) {
        let kind = if count > 4 { BoltKind::Big } else { BoltKind::Plain };
        let (speed, mut angle) =
            (self.bolt_speed(kind), aim.turned(-((count as i8 - 1) * apart / 2)));
        for _ in 0..count {
            self.add_bolt(kind, at, angle.times(speed));
            angle = angle.turned(apart);
        }
        self.noises |= Noises::BOLT;
    }

    /// Marks ground that is about to be struck, unless it lies outside the room.
    #[inline(never)]
    pub fn mark(&mut self, kind: BoltKind, at: Vector) {
        if at.x > 0 && at.y > 0 && !self.grid.at(at).stops(super::Gait::Wings) {
            self.add_bolt(kind, at, Vector::ZERO);
        }
    }

    /// Sends a line of bolts from `from` towards the wolf, with a gap to one side of it.
    #[inline(never)]
    pub fn wall_of_bolts(&mut self, from: Vector) {
        let side = (self.quarry - from).side();
        let middle = match side.is_across() {
            true => Vector::new(from.x, self.quarry.y),
            false => Vector::new(self.quarry.x, from.y),
        };
        // The gap is on the side that has more room.
        let along = side.turned(1);
        let towards_middle = (self.middle.centre() - middle).side() == along;
        let gap = if towards_middle { 2..=3 } else { -3..=-2 };
        let velocity = side.times((self.bolt_speed(BoltKind::Big) * 3 / 4).into());
        for place in (-6..=6).filter(|place| !gap.contains(place)) {
            let at = middle + along.times(place * 13 * PIXEL);
            if at.x > 0 && at.y > 0 {
                self.add_bolt(BoltKind::Big, at, velocity);
            }
        }
        self.shake = 10;
        self.noises |= Noises::BLAST;
    }
}
