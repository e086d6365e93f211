//! Bosses: each phase is a round of attacks, and each attack is a stroll, a tell and a strike.

use super::{
    Breed, Foe,
    Stance::{Hidden, Moving, Striking, Telling},
};
use crate::{
    den::{
        room::{Arena, Noises, PuffKind},
        space::{Angle, SQUARE},
    },
    dice::Dice,
};
use Attack::{Blink, Charge, Fan, Icefall, Leap, Ring, Spiral, Summon};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Attack {
    /// Jumps on to a mark where the wolf stood.
    Leap,
    /// Runs until it meets a wall.
    Charge,
    /// This many bolts at the wolf.
    Fan(u8),
    Ring,
    Spiral,
    Summon,
    /// Marks the ground under the wolf again and again.
    Icefall,
    /// Vanishes, and appears beside the wolf with three bolts.
    Blink,
}

type Phases = [&'static [Attack]; 3];

static GULLET: Phases =
    [&[Leap, Fan(3)], &[Leap, Leap, Fan(5), Summon], &[Leap, Ring, Leap, Spiral, Summon]];
static BROOD: Phases = [
    &[Summon, Fan(3), Fan(5)],
    &[Spiral, Summon, Fan(5), Ring],
    &[Spiral, Leap, Summon, Ring, Fan(7)],
];
static TUSK: Phases = [
    &[Charge, Charge, Fan(5)],
    &[Charge, Icefall, Charge, Ring],
    &[Charge, Summon, Charge, Icefall],
];
static HOLLOW: Phases = [
    &[Fan(5), Blink, Ring],
    &[Spiral, Blink, Icefall, Fan(7)],
    &[Icefall, Ring, Blink, Spiral, Summon, Blink],
];

/// Ticks between the parts of a spiral or an icefall.
const BEAT: u8 = 8;

/// The boss of a floor, and whether it is an elder: one met before, come back as a champion.
pub fn master_of(floor: u8, dice: &mut Dice) -> (Breed, bool) {
    match floor {
        1 => (Breed::Gullet, false),
        2 => (Breed::Brood, false),
        3 => (Breed::Tusk, false),
        4 => (Breed::Gullet, true),
        5 => (if dice.heads() { Breed::Brood } else { Breed::Tusk }, true),
        _ => (Breed::Hollow, false),
    }
}

impl Foe {
    fn round(&self) -> &'static [Attack] {
        let phases = match self.breed {
            Breed::Gullet => &GULLET,
            Breed::Brood => &BROOD,
            Breed::Tusk => &TUSK,
            _ => &HOLLOW,
        };
        phases[usize::from(self.phase)]
    }

    /// `turn` holds the attack's number in its low bits and the beats struck so far above them.
    fn attack(&self) -> Attack {
        self.round()[usize::from(self.turn & 7)]
    }

    /// The last boss has three phases, and the others two.
    fn due_phase(&self) -> u8 {
        let below = |health: i16| u8::from(self.health < health);
        if self.breed == Breed::Hollow {
            let third = self.full_health / 3;
            below(third) + below(third * 2)
        } else {
            u8::from(self.champion) + below(self.full_health / 2)
        }
    }

    #[inline(never)]
    pub(super) fn scheme(&mut self, arena: &mut Arena) {
        match (self.stance, self.attack()) {
            // It never attacks from beyond the edge of the picture.
            (Moving, _) if !self.at.within(arena.quarry, 8 * SQUARE) => {
                self.go(Moving, self.aim(arena), 28, 16);
            }
            (Moving, Blink) => self.vanish(arena, 30),
            (Hidden, _) => self.appear(arena, 40),
            (Moving, _) => self.go(Telling, self.aim(arena), 0, 40 - 4 * self.phase),
            (Telling, _) => self.strike(arena),
            (Striking, Spiral | Icefall) if self.turn < 10 << 3 => self.strike(arena),
            (Striking, Leap) => {
                self.slam(arena);
                self.stroll(arena);
            }
            (Striking, _) => self.stroll(arena),
        }
    }

    fn strike(&mut self, arena: &mut Arena) {
        let (at, aim, beat) = (self.at, self.aim(arena), self.turn >> 3);
        self.pose(Striking, 24);
        match self.attack() {
            Leap => {
                self.leap(arena, 60);
                arena.noises |= Noises::ROAR;
            }
            // It runs where it faced at the tell, so a step aside is enough.
            Charge => {
                self.go(Striking, self.heading, 60 + 6 * self.phase, 70);
                arena.noises |= Noises::ROAR;
            }
            Fan(bolts) => arena.volley(at, aim, bolts, 4),
            Blink => arena.volley(at, aim, 3, 6),
            Ring => arena.volley(at, aim, 13, 5),
            Spiral => {
                arena.volley(at, self.heading.turned(beat as i8 * 3), 2, 32);
                (self.turn, self.timer) = (self.turn + 8, BEAT);
            }
            Icefall => {
                let place = if beat & 1 == 0 { Some(arena.quarry) } else { arena.lurking_place() };
                place.into_iter().for_each(|place| arena.mark(place));
                (self.turn, self.timer) = (self.turn + 8, BEAT + 4);
            }
            Summon => {
                let Some(minion) = self.breed.nature().calls else { return };
                for _ in 0..if minion == Breed::Spiderling { 3 } else { 1 } {
                    arena.summon(minion, at);
                }
            }
        }
    }

    /// Lands or crashes; past the first phase, with a ring of bolts.
    fn slam(&self, arena: &mut Arena) {
        arena.shake = 12;
        arena.noises |= Noises::BLAST;
        arena.puff(PuffKind::Smoke, self.at);
        if self.phase > 0 {
            arena.volley(self.at, Angle(0), 8, 8);
        }
    }

    /// Ends a charge against a wall, dazed.
    pub(super) fn crash(&mut self, arena: &mut Arena) {
        if self.attack() == Charge {
            self.slam(arena);
            self.pose(Striking, 40);
        }
    }

    /// Moves on to the next attack, or roars into the next phase.
    fn stroll(&mut self, arena: &mut Arena) {
        self.turn = (self.turn & 7) + 1;
        if usize::from(self.turn) == self.round().len() {
            self.turn = 0;
        }
        self.lift = 0;
        let swerve = (arena.dice.roll() as i8 & 31) - 16;
        self.walk(self.aim(arena).turned(swerve), 56 - 14 * self.phase);
        if self.due_phase() > self.phase {
            (self.phase, self.turn, self.flash) = (self.phase + 1, 0, 40);
            arena.shake = 30;
            arena.noises |= Noises::ROAR;
            self.pose(Moving, 50);
        }
    }
}
