//! How lesser foes move. Each `pub(super) fn` here is a movement, which the `moves` column of
//! `res/den/foes.csv` names: to add one, write its function.
//!
//! A movement is called whenever the foe's last choice has run out. It looks at the stance, and
//! chooses again. Every attack is told first, for a third of a second or more.

use super::{
    Foe, Rebound,
    Stance::{Burrowing, Dazed, Fallen, Guarding, Hidden, Moving, Striking, Telling},
    Traits,
};
use crate::den::{
    room::{Arena, Gait, PuffKind},
    shots::BoltKind,
    space::{Angle, PIXEL, SQUARE, Side, Vector},
};

/// One roll of the fight's dice, which a movement cuts up as it needs.
#[derive(Clone, Copy)]
pub(super) struct Roll(pub u16);

impl Roll {
    /// Up to half a second.
    const fn pause(self) -> u8 {
        self.0 as u8 & 31
    }

    /// Up to an eighth of a turn either way.
    const fn swerve(self) -> i8 {
        ((self.0 >> 8) as i8 & 15) - 8
    }

    const fn heads(self) -> bool {
        self.0 & 0x8000 == 0
    }
}

impl Foe {
    /// Runs roughly at the wolf, and stops to sniff.
    pub(super) fn scurry(&mut self, arena: &Arena, roll: Roll) {
        if self.velocity != Vector::ZERO {
            return self.pose(Moving, 14 + roll.pause());
        }
        self.walk(self.aim(arena).turned(roll.swerve()), 20 + roll.pause());
        self.rebound = Rebound::Bounce;
    }

    /// Walks in straight lines, and charges along one that has the wolf on it.
    pub(super) fn patrol(&mut self, arena: &Arena, roll: Roll) {
        let way = arena.quarry - self.at;
        match self.stance {
            Telling => {
                self.go(Striking, self.heading, 56, 70);
                self.rebound = Rebound::Halt;
            }
            Striking => self.pose(Moving, 40),
            _ if way.x.abs().min(way.y.abs()) < 8 * PIXEL => {
                self.go(Telling, way.side().angle(), 0, 22);
            }
            _ => {
                let turns = roll.0 & 7 == 0;
                let side = if turns { Side::from_bits((roll.0 >> 8) as u8) } else { self.facing };
                self.walk(side.angle(), 8);
                self.rebound = Rebound::Turn;
            }
        }
    }

    /// Follows the wolf's scent round whatever is in the way.
    pub(super) fn hunt(&mut self, arena: &mut Arena, _: Roll) {
        self.walk(self.track(arena), 10);
    }

    /// Swings wide from side to side as it closes in.
    pub(super) fn swoop(&mut self, arena: &Arena, _: Roll) {
        let swing = if self.age & 32 == 0 { 11 } else { -11 };
        self.walk(self.heading.towards(self.aim(arena).turned(swing), 8), 8);
    }

    /// Crouches, and leaps at the wolf.
    pub(super) fn hop(&mut self, arena: &Arena, roll: Roll) {
        match self.stance {
            Moving => self.pose(Telling, 22),
            Telling => self.leap(arena, self.speed),
            _ => self.pose(Moving, 24 + roll.pause()),
        }
    }

    /// Rooted; puffs spores in a cross, upright and slanted by turns.
    pub(super) fn puff(&mut self, arena: &mut Arena, roll: Roll) {
        self.traits |= Traits::ROOTED;
        match self.stance {
            Moving => self.pose(Telling, 30),
            Telling => {
                self.turn ^= 8;
                arena.volley(self.at, Angle(self.turn), 4, 16);
                self.pose(Striking, 12);
            }
            _ => self.pose(Moving, 60 + roll.pause()),
        }
    }

    /// Oozes straight at the wolf in pulses.
    pub(super) fn ooze(&mut self, arena: &Arena, _: Roll) {
        match self.stance {
            Moving => self.pose(Telling, 20),
            Telling => self.go(Striking, self.aim(arena), self.speed, 24),
            _ => self.pose(Moving, 8),
        }
    }

    /// Never stops, and never goes straight.
    pub(super) fn wobble(&mut self, arena: &Arena, roll: Roll) {
        self.walk(self.aim(arena).turned(roll.swerve() * 2), 16);
    }

    /// Tunnels about, and comes up to spit.
    pub(super) fn burrow(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Burrowing if !self.is_near(arena, 2) => self.pose(Telling, 30),
            Telling => self.spit(arena, 1, 56),
            _ => {
                self.go(Burrowing, Angle(roll.0 as u8), self.speed, 50 + roll.pause());
                self.rebound = Rebound::Bounce;
            }
        }
    }

    /// Bounces along diagonals, blind to the wolf.
    pub(super) fn bounce(&mut self, _: &Arena, _: Roll) {
        if self.velocity == Vector::ZERO {
            self.walk(Angle(self.heading.0 & 48 | 8), 0);
        }
        (self.timer, self.rebound) = (u8::MAX, Rebound::Bounce);
    }

    /// Circles the wolf, ever closer.
    pub(super) fn circle(&mut self, arena: &Arena, _: Roll) {
        self.walk(self.aim(arena).turned(if self.is_near(arena, 4) { 13 } else { 5 }), 8);
    }

    /// Keeps its distance, and throws.
    pub(super) fn throw(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Moving if roll.heads() => self.pose(Telling, 24),
            Telling => self.spit(arena, 1, 16),
            _ => self.keep_away(arena, roll),
        }
    }

    /// Rolls from square to square with a wall on its left, or straight on until it finds one.
    pub(super) fn skirt(&mut self, arena: &Arena, _: Roll) {
        let square = self.at.square();
        self.at = square.centre();
        self.traits |= Traits::ROOTED;
        let shut = |square| arena.grid.get(square).stops(Gait::Feet);
        let (left, behind) = (self.facing.turned(3), self.facing.opposite());
        let turns =
            if shut(square.beside(left).beside(behind)) { [3, 0, 1, 2] } else { [0, 1, 3, 2] };
        let ways = turns.map(|quarters| self.facing.turned(quarters));
        match ways.into_iter().find(|&side| !shut(square.beside(side))) {
            Some(side) => {
                self.walk(side.angle(), (SQUARE as u16 / u16::from(self.speed.max(2))) as u8)
            }
            None => self.pose(Moving, 30),
        }
    }

    /// Vanishes, appears near the wolf, and casts three bolts.
    pub(super) fn haunt(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Hidden => self.appear(arena, 40),
            Telling => self.spit(arena, 3, 20),
            Striking => self.pose(Moving, 50),
            _ => self.vanish(arena, 30 + roll.pause()),
        }
    }

    /// Plods after the wolf, and stamps out a ring when it is close.
    pub(super) fn stamp(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Moving if roll.0 & 3 == 0 && self.is_near(arena, 5) => self.pose(Telling, 36),
            Telling => {
                arena.volley(self.at, self.aim(arena), 6, 11);
                arena.shake = 6;
                self.pose(Striking, 60);
            }
            _ => self.hunt(arena, roll),
        }
    }

    /// Keeps still, then darts anywhere.
    pub(super) fn skitter(&mut self, arena: &Arena, roll: Roll) {
        if self.velocity == Vector::ZERO {
            self.walk(self.aim(arena).turned(roll.swerve() * 2), 14);
        } else {
            self.pose(Moving, 20 + roll.pause());
        }
    }

    /// Hovers, takes aim, and darts far past where the wolf stood.
    pub(super) fn dart(&mut self, arena: &Arena, roll: Roll) {
        match self.stance {
            Moving if self.is_near(arena, 6) && roll.heads() => self.tell(arena, 30),
            Telling => {
                self.go(Striking, self.heading, 60, 36);
                self.rebound = Rebound::Halt;
            }
            Striking => self.pose(Moving, 36),
            _ => self.keep_away(arena, roll),
        }
    }

    /// Rooted and shut; opens to spit a stream, and gapes for a while after it.
    pub(super) fn snap(&mut self, arena: &mut Arena, roll: Roll) {
        self.traits |= Traits::ROOTED;
        match self.stance {
            Guarding => self.tell(arena, 30),
            Telling => {
                self.beat = 0;
                self.spit(arena, 1, 10);
            }
            Striking if self.beat < 2 => {
                self.beat += 1;
                self.spit(arena, 1, 10);
            }
            Striking => self.pose(Moving, 80),
            // It does not keep the wolf waiting once it is alone, or while it shelters a boss.
            _ if arena.company == 0 || self.is(Traits::MINION) => self.tell(arena, 30),
            _ => self.pose(Guarding, 50 + roll.pause()),
        }
    }

    /// Ambles; curls up once it has been hit, and then throws its quills.
    pub(super) fn curl(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Guarding => self.pose(Telling, 22),
            Telling => {
                arena.volley(self.at, self.aim(arena), 7, 9);
                self.pose(Striking, 70);
            }
            Moving if self.is(Traits::STUNG) => self.pose(Guarding, 50),
            _ => self.walk(self.heading.towards(self.track(arena).turned(roll.swerve()), 10), 12),
        }
        self.traits -= Traits::STUNG;
    }

    /// Stalks and throws a bone that comes back. It rises twice from its heap, unless trodden on.
    pub(super) fn rattle(&mut self, arena: &mut Arena, roll: Roll) {
        self.traits.set(Traits::RISES, self.turn < 2);
        match self.stance {
            Fallen if self.at.within(arena.quarry, SQUARE) => {
                (self.health, self.traits) = (0, self.traits - Traits::RISES);
            }
            Fallen if self.beat < 50 => (self.beat, self.timer) = (self.beat + 1, 4),
            Fallen => {
                (self.health, self.turn) = (1 + (self.full_health >> 1), self.turn + 1);
                arena.puff(PuffKind::Smoke, self.at);
                self.pose(Telling, 30);
            }
            Moving if roll.0 & 7 == 0 && self.is_near(arena, 6) => self.pose(Telling, 26),
            Telling => {
                arena.fire(BoltKind::Returning, self.at, self.aim(arena));
                self.pose(Striking, 50);
            }
            _ => self.hunt(arena, roll),
        }
    }

    /// Marches behind its shield, slow to turn, and rushes at a wolf that is right before it.
    pub(super) fn march(&mut self, arena: &mut Arena, _: Roll) {
        let way = arena.quarry - self.at;
        let ahead = way.side() == self.facing && way.x.abs().min(way.y.abs()) < SQUARE;
        match self.stance {
            Telling => {
                self.go(Striking, self.heading, 44, 30);
                self.rebound = Rebound::Halt;
            }
            Striking => self.pose(Moving, 70),
            _ if ahead && self.is_near(arena, 4) => self.go(Telling, self.facing.angle(), 0, 26),
            _ => self.walk(self.heading.towards(self.track(arena), 6), 20),
        }
    }

    /// Keeps away, and lobs balls of web that stay where they fall.
    pub(super) fn weave(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Moving if roll.heads() => self.pose(Telling, 28),
            Telling => {
                arena.fire(BoltKind::Web, self.at, self.aim(arena));
                self.pose(Striking, 24);
            }
            _ => self.keep_away(arena, roll),
        }
    }

    /// Flees, heals the others, and lets a flame loose that seeks the wolf.
    pub(super) fn tend(&mut self, arena: &mut Arena, roll: Roll) {
        self.turn = self.turn.wrapping_add(1);
        match self.stance {
            Moving if self.turn & 3 == 0 => self.pose(Telling, 36),
            Telling => {
                arena.mending = true;
                arena.fire(BoltKind::Seeking, self.at, self.aim(arena));
                self.pose(Striking, 40);
            }
            _ => self.keep_away(arena, roll),
        }
    }

    /// Waddles, and then slides on its belly from wall to wall.
    pub(super) fn toboggan(&mut self, arena: &Arena, roll: Roll) {
        match self.stance {
            Moving if roll.heads() => self.tell(arena, 28),
            Telling => {
                self.go(Striking, self.heading, 46, 110);
                self.rebound = Rebound::Bounce;
            }
            Striking => self.pose(Dazed, 50),
            _ => self.walk(self.aim(arena).turned(roll.swerve()), 30),
        }
    }

    /// Lobs a snowball over everything at the wolf, and one at where it is heading.
    pub(super) fn lob(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Moving if self.is_near(arena, 9) => self.pose(Telling, 30),
            Telling => {
                arena.mark(BoltKind::Hail, arena.quarry);
                arena.mark_ahead(BoltKind::Hail);
                self.pose(Striking, 40);
            }
            _ => self.walk(self.aim(arena).turned(roll.swerve() * 3), 50 + roll.pause()),
        }
    }

    /// Rooted; sheds bolts in a turning pair of arms.
    pub(super) fn spin(&mut self, arena: &mut Arena, roll: Roll) {
        self.traits |= Traits::ROOTED;
        match self.stance {
            Moving => {
                self.beat = 0;
                self.go(Telling, self.aim(arena).turned(4), 0, 36);
            }
            _ if self.beat < 6 => {
                arena.volley(self.at, self.heading.turned(self.beat as i8 * 4), 2, 32);
                self.beat += 1;
                self.pose(Striking, 12);
            }
            _ => self.pose(Moving, 80 + roll.pause()),
        }
    }

    /// Wheels at a distance, soars out of reach, and comes down on the wolf.
    pub(super) fn dive(&mut self, arena: &mut Arena, roll: Roll) {
        self.traits |= Traits::SOARS;
        match self.stance {
            Moving if self.is_near(arena, 7) && roll.heads() => self.pose(Telling, 26),
            Telling => self.leap(arena, 64),
            Striking => {
                arena.volley(self.at, Angle(0), 4, 16);
                self.pose(Moving, 70);
            }
            _ => self.walk(self.aim(arena).turned(if self.is_near(arena, 6) { 18 } else { 6 }), 30),
        }
    }

    /// Rolls after the wolf, swells, and bursts in a ring.
    pub(super) fn burst(&mut self, arena: &mut Arena, roll: Roll) {
        match self.stance {
            Telling => {
                arena.volley(self.at, self.aim(arena), 8, 8);
                arena.puff(PuffKind::Blast, self.at);
                if self.is(Traits::MINI_BOSS) {
                    return self.pose(Dazed, 60);
                }
                self.health = 0;
            }
            _ if self.is_near(arena, 3) => self.pose(Telling, 40),
            _ => self.hunt(arena, roll),
        }
    }

    fn is_near(&self, arena: &Arena, squares: i16) -> bool {
        self.at.within(arena.quarry, squares * SQUARE)
    }

    /// The way to the wolf by its scent.
    #[inline(never)]
    fn track(&self, arena: &mut Arena) -> Angle {
        arena.hunted = true;
        let square = self.at.square();
        let lead = arena.scent.lead(square).filter(|_| !self.is_near(arena, 1));
        (lead.map_or(arena.quarry, |side| square.beside(side).centre()) - self.at).angle()
    }

    #[inline(never)]
    fn keep_away(&mut self, arena: &Arena, roll: Roll) {
        let turn = if self.is_near(arena, 4) { 32 } else { roll.swerve() * 2 };
        self.walk(self.aim(arena).turned(turn), 36 + roll.pause());
        self.rebound = Rebound::Bounce;
    }

    #[inline(never)]
    fn spit(&mut self, arena: &mut Arena, bolts: u8, rest: u8) {
        arena.volley(self.at, self.aim(arena), bolts, 5);
        self.pose(Striking, rest);
    }
}
