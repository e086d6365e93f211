//! How each lesser foe moves. Every attack is told first, for a third of a second or more.

use super::{
    Breed, Foe,
    Stance::{Hidden, Moving, Striking, Telling},
};
use crate::den::{
    room::{Arena, Gait, PuffKind},
    space::{Angle, PIXEL, SQUARE, Side, Vector},
};

impl Foe {
    /// Decides what to do next, and for how long.
    #[inline(never)]
    pub(super) fn think(&mut self, arena: &mut Arena) {
        let roll = arena.dice.roll();
        // Up to half a second, and up to an eighth of a turn either way.
        let (pause, swerve) = (roll as u8 & 31, ((roll >> 8) as i8 & 15) - 8);
        match (self.breed, self.stance) {
            // Scurries roughly at the wolf, and stops to sniff.
            (Breed::Rat, _) if self.velocity != Vector::ZERO => self.pose(Moving, 14 + pause),
            (Breed::Rat, _) => self.walk(self.aim(arena).turned(swerve), 20 + pause),

            // Patrols in straight lines, and charges along one that has the wolf on it.
            (Breed::Beetle, Telling) => self.go(Striking, self.heading, 56, 70),
            (Breed::Beetle, _) => self.patrol(arena, roll),

            (Breed::Hound, _) => self.hunt(arena),

            // Swings wide from side to side as it closes in.
            (Breed::Bat, _) => {
                let swing = if self.age & 32 == 0 { 11 } else { -11 };
                self.walk(self.heading.towards(self.aim(arena).turned(swing), 8), 8);
            }

            (Breed::Toad, Moving) => self.pose(Telling, 22),
            (Breed::Toad, Telling) => self.leap(arena, self.speed),
            (Breed::Toad, _) => self.pose(Moving, 24 + pause),

            // Rooted; puffs spores in a cross, upright and slanted by turns.
            (Breed::Puffcap, Moving) => self.pose(Telling, 30),
            (Breed::Puffcap, Telling) => {
                self.turn ^= 8;
                arena.volley(self.at, Angle(self.turn), 4, 16);
                self.pose(Striking, 12);
            }
            (Breed::Puffcap, _) => self.pose(Moving, 60 + pause),

            // Oozes straight at the wolf in pulses.
            (Breed::Slime, Moving) => self.pose(Telling, 20),
            (Breed::Slime, Telling) => self.go(Striking, self.aim(arena), self.speed, 24),
            (Breed::Slime, _) => self.pose(Moving, 8),
            (Breed::Slimelet, _) => self.walk(self.aim(arena).turned(swerve * 2), 16),

            // Tunnels about, and comes up to spit.
            (Breed::Mole, Hidden) if !self.at.within(arena.quarry, 2 * SQUARE) => {
                self.pose(Telling, 30);
            }
            (Breed::Mole, Telling) => self.spit(arena, 1, 56),
            (Breed::Mole, _) => self.go(Hidden, Angle(roll as u8), self.speed, 50 + pause),

            // Bounces along diagonals, blind to the wolf.
            (Breed::Wisp, _) if self.velocity != Vector::ZERO => self.timer = u8::MAX,
            (Breed::Wisp, _) => self.walk(Angle(self.heading.0 & 48 | 8), u8::MAX),

            // Circles the wolf, ever closer.
            (Breed::Moth, _) => {
                let near = self.at.within(arena.quarry, 4 * SQUARE);
                self.walk(self.aim(arena).turned(if near { 13 } else { 5 }), 8);
            }

            // Keeps its distance, and throws.
            (Breed::Imp, Moving) if roll & 0x8000 == 0 => self.pose(Telling, 24),
            (Breed::Imp, Telling) => self.spit(arena, 1, 16),
            (Breed::Imp, _) => {
                let near = self.at.within(arena.quarry, 4 * SQUARE);
                self.walk(self.aim(arena).turned(if near { 32 } else { swerve * 2 }), 36 + pause);
            }

            (Breed::Urchin, _) => self.follow_wall(arena),

            // Vanishes, appears near the wolf, and casts three bolts.
            (Breed::Wraith, Hidden) => self.appear(arena, 40),
            (Breed::Wraith, Telling) => self.spit(arena, 3, 20),
            (Breed::Wraith, Striking) => self.pose(Moving, 50),
            (Breed::Wraith, Moving) => self.vanish(arena, 30 + pause),

            // Plods after the wolf, and stamps out a ring when it is close.
            (Breed::Golem, Moving) if roll & 3 == 0 && self.at.within(arena.quarry, 4 * SQUARE) => {
                self.pose(Telling, 36);
            }
            (Breed::Golem, Telling) => {
                arena.volley(self.at, self.aim(arena), 6, 11);
                arena.shake = 6;
                self.pose(Striking, 60);
            }
            (Breed::Golem, _) => self.hunt(arena),

            // Keeps still, then darts anywhere.
            (Breed::Spiderling, Moving) if self.velocity == Vector::ZERO => {
                self.walk(self.aim(arena).turned(swerve * 2), 14);
            }
            _ => self.pose(Moving, 20 + pause),
        }
    }

    /// Reacts to being stopped across, down, or both.
    #[inline(never)]
    pub(super) fn bump(&mut self, across: bool, down: bool, arena: &mut Arena) {
        match (self.breed, self.stance) {
            (Breed::Wisp | Breed::Mole | Breed::Imp | Breed::Rat, _) => {
                let turn = |stopped, speed: i16| if stopped { -speed } else { speed };
                let Vector { x, y } = self.velocity;
                self.velocity = Vector::new(turn(across, x), turn(down, y));
                self.facing = self.velocity.side();
            }
            (Breed::Beetle, Striking) => self.pose(Moving, 40),
            (Breed::Beetle, _) => self.walk(self.heading.turned(16), 8),
            (breed, Striking) if breed.is_boss() => self.crash(arena),
            _ => {}
        }
    }

    fn spit(&mut self, arena: &mut Arena, bolts: u8, rest: u8) {
        arena.volley(self.at, self.aim(arena), bolts, 5);
        self.pose(Striking, rest);
    }

    pub(super) fn vanish(&mut self, arena: &mut Arena, ticks: u8) {
        arena.puff(PuffKind::Smoke, self.at);
        self.pose(Hidden, ticks);
    }

    /// Comes back near the wolf, telling of an attack; or waits if it finds no place.
    pub(super) fn appear(&mut self, arena: &mut Arena, tell: u8) {
        let Some(place) = arena.lurking_place() else { return self.pose(Hidden, 2) };
        self.at = place;
        arena.puff(PuffKind::Smoke, place);
        self.pose(Telling, tell);
    }

    fn patrol(&mut self, arena: &Arena, roll: u16) {
        let way = arena.quarry - self.at;
        if way.x.abs().min(way.y.abs()) < 8 * PIXEL {
            self.go(Telling, way.side().angle(), 0, 22);
        } else {
            let side = if roll & 7 == 0 { Side::from_bits((roll >> 8) as u8) } else { self.facing };
            self.walk(side.angle(), 8);
        }
    }

    /// Follows the wolf's scent round whatever is in the way.
    fn hunt(&mut self, arena: &Arena) {
        let square = self.at.square();
        let lead = arena.scent.lead(square).filter(|_| !self.at.within(arena.quarry, SQUARE));
        let goal = lead.map_or(arena.quarry, |side| square.beside(side).centre());
        self.walk((goal - self.at).angle(), 10);
    }

    /// Rolls from square to square with a wall on its left, or straight on until it finds one.
    fn follow_wall(&mut self, arena: &Arena) {
        let square = self.at.square();
        self.at = square.centre();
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
}
