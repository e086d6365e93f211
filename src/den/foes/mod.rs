//! The creatures of `res/den/foes.csv`.

mod bosses;
mod harm;
mod movements;

use super::{
    room::{Arena, Gait},
    space::{Angle, PIXEL, Side, Vector},
};
pub use bosses::{Attack, boss_of};
use movements::Roll;

/// The most foes in a room.
pub const MOST_FOES: usize = 12;
/// Sixteenths of the table's health that a lesser foe has on each floor, to keep pace with the
/// wolf's items.
const TOUGHNESS: [i16; 6] = [14, 26, 42, 74, 150, 242];
/// Sixteenths of the table's speed that it has.
const HASTE: [u16; 6] = [15, 16, 16, 17, 18, 22];
/// The same as `TOUGHNESS` for a boss. Its row gives its health on the first floor of its chapter.
const BOSS_TOUGHNESS: [i16; 6] = [16, 21, 16, 23, 16, 17];

/// A row of the table.
#[derive(Debug)]
pub struct Nature {
    /// What the HUD and the summary call it.
    pub title: &'static str,
    /// How to beat it, if that needs saying.
    pub hint: &'static str,
    pub health: i16,
    /// In sixteenths of a pixel a tick.
    pub speed: u8,
    /// In pixels.
    pub radius: u8,
    pub gait: Gait,
    pub points: u8,
    /// What it splits into or summons.
    pub calls: Option<Breed>,
    pub traits: Traits,
    pub mind: Mind,
    /// What it does besides, as a mini-boss.
    pub trick: Attack,
    pub figure: Figure,
    /// Its place in `boss_guards`, for a boss that has a pose in which it is shut or under the ground.
    pub boss_guard: Option<u8>,
    /// The video memory that its pictures take while it is in a room.
    pub tiles: u16,
}

/// How a foe decides what to do.
#[derive(Debug)]
pub enum Mind {
    Lesser(Movement),
    /// `lair` is its chapter from 0, or 3 for the last floor. Each phase is a round of attacks.
    Boss {
        lair: u8,
        phases: &'static [&'static [Attack]],
    },
}

/// Its places in the lists of `res/den/art.toml`, which take their rows from the same table.
#[derive(Clone, Copy, Debug)]
pub enum Figure {
    /// Seen from the front, the side and behind.
    Runner {
        runner: u8,
        shadow: u8,
    },
    Beast {
        beast: u8,
        guard: Option<u8>,
        shadow: u8,
    },
    Boss(u8),
}

// `Breed` and `NATURES` from the table, and `Movement` from the functions of `movements.rs`.
include!(concat!(env!("OUT_DIR"), "/den_foes.rs"));

impl Breed {
    pub const fn nature(self) -> &'static Nature {
        &NATURES[self as usize]
    }

    pub const fn is_boss(self) -> bool {
        matches!(self.nature().mind, Mind::Boss { .. })
    }
}

/// A bit for each row of the table.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct BreedSet([u8; 8]);

impl BreedSet {
    pub const fn has(&self, breed: Breed) -> bool {
        self.0[breed as usize >> 3] & 1 << (breed as u8 & 7) != 0
    }

    pub const fn add(&mut self, breed: Breed) {
        self.0[breed as usize >> 3] |= 1 << (breed as u8 & 7);
    }

    pub const fn rows(self) -> u64 {
        u64::from_le_bytes(self.0)
    }
}

/// What a foe is doing, which is also how it looks. From `Burrowing` on, nothing touches it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
#[repr(u8)]
pub enum Stance {
    Moving,
    /// Winding up: the warning before every attack.
    Telling,
    Striking,
    /// Shots glance off it, until a pounce breaks its guard.
    Guarding,
    /// It is harmless, and a boss takes double damage.
    Dazed,
    Burrowing,
    /// A heap that will rise again.
    Fallen,
    /// A boss in its last throes.
    Dying,
    Hidden,
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Traits: u16 {
        /// Faster and twice as tough, and drops a supply.
        const CHAMPION = 1 << 0;
        /// It leaps out of reach, and a mark shows where it will land.
        const SOARS = 1 << 1;
        const BOSS = 1 << 2;
        const MINI_BOSS = 1 << 3;
        /// It is worth nothing, so that a boss cannot be milked.
        const MINION = 1 << 4;
        /// It bursts into flakes at its death.
        const BRITTLE = 1 << 5;
        /// No blow moves it.
        const ROOTED = 1 << 6;
        /// Killed by anything but a bite, it only falls.
        const RISES = 1 << 7;
        /// It has been hit since its movement last looked.
        const STUNG = 1 << 8;
        /// Its last wound was a bite.
        const BITTEN = 1 << 9;
        /// Shots from the front glance off it.
        const SHIELD = 1 << 10;
        /// It takes half damage, unless it is a boss and dazed.
        const HIDE = 1 << 11;
        /// It is dropping from the roof.
        const FALLING = 1 << 12;
        /// A boss that is entering, changing phase or sheltering, which nothing hurts.
        const IMMUNE = 1 << 13;
        /// A champion that drops no supply.
        const BARREN = 1 << 14;
        /// A boss that nothing hurts until the wolf moves.
        const WARY = 1 << 15;
        const UNHURT = Self::IMMUNE.bits() | Self::WARY.bits();
    }
}

/// What a foe does when something is in its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Rebound {
    Slide,
    Bounce,
    Turn,
    /// It stops, and thinks again at once.
    Halt,
}

#[derive(Clone, Copy, Debug, Hash)]
#[repr(C)]
pub struct Foe {
    pub at: Vector,
    pub velocity: Vector,
    /// Its velocity until the next beat: less whatever a wall or the cold has stopped.
    drift: Vector,
    pub health: i16,
    pub full_health: i16,
    pub radius: i16,
    /// The health at which a boss's phase ends.
    phase_end: i16,
    pub traits: Traits,
    pub breed: Breed,
    pub stance: Stance,
    /// Ticks until it next decides something.
    pub timer: u8,
    /// Ticks that it has acted, wrapping.
    pub age: u8,
    /// Pixels above the ground.
    pub lift: u8,
    /// Ticks for which it still flashes from a hit.
    pub flash: u8,
    /// Ticks for which it still acts at half pace, not at all, and burns.
    pub chilled: u8,
    pub frozen: u8,
    pub burning: u8,
    pub facing: Side,
    /// A boss's phase, from 0.
    pub phase: u8,
    /// A boss's attacks in this phase; a lesser foe's movement counts what it likes.
    turn: u8,
    /// The parts of an attack struck so far.
    beat: u8,
    heading: Angle,
    gait: Gait,
    speed: u8,
    rebound: Rebound,
}

impl Foe {
    pub fn new(breed: Breed, at: Vector, champion: bool, arena: &mut Arena) -> Self {
        let nature = breed.nature();
        let (boss, roll) = (breed.is_boss(), arena.dice.roll());
        let toughness = if boss { &BOSS_TOUGHNESS } else { &TOUGHNESS };
        let toughness = toughness[usize::from(arena.depth - 1)] << u8::from(champion);
        let health =
            ((i32::from(nature.health) * i32::from(toughness)) >> 4).clamp(1, 30_000) as i16;
        let haste =
            if boss { 16 } else { HASTE[usize::from(arena.depth - 1)] + 3 * u16::from(champion) };
        let mut foe = Self {
            at,
            velocity: Vector::ZERO,
            drift: Vector::ZERO,
            health,
            full_health: health,
            radius: i16::from(nature.radius) * PIXEL,
            phase_end: 0,
            traits: nature.traits,
            breed,
            stance: Stance::Moving,
            timer: 1 + (roll & 31) as u8,
            age: (roll >> 8) as u8,
            lift: 0,
            flash: 0,
            chilled: 0,
            frozen: 0,
            burning: 0,
            facing: Side::South,
            phase: 0,
            turn: 0,
            beat: 0,
            heading: Angle((roll >> 5) as u8),
            gait: nature.gait,
            speed: ((u16::from(nature.speed) * haste) >> 4) as u8,
            rebound: Rebound::Slide,
        };
        foe.traits.set(Traits::CHAMPION, champion);
        foe.traits.set(Traits::BOSS, boss);
        foe
    }

    #[inline(always)]
    pub const fn is(&self, traits: Traits) -> bool {
        self.traits.intersects(traits)
    }

    /// Whether it can be touched.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.stance < Stance::Burrowing && self.lift < 14
    }

    /// Whether its touch hurts, if it is solid.
    #[inline(always)]
    pub fn bites(&self) -> bool {
        self.frozen == 0 && self.stance != Stance::Dazed
    }

    /// Plays the first of two ticks. It thinks only when its time is up, and spends a thought.
    #[inline(always)]
    pub fn act(&mut self, arena: &mut Arena, thoughts: &mut u8) {
        self.age = self.age.wrapping_add(2);
        if self.timer > 2 {
            self.timer -= 2;
        } else if *thoughts > 0 {
            *thoughts -= 1;
            self.think(arena);
        }
        if self.lift != 0 {
            self.arc();
        }
        let step = self.velocity;
        let (across, down) = arena.grid.stops(self.at, step + step, self.gait);
        self.drift = Vector::new(if across { 0 } else { step.x }, if down { 0 } else { step.y });
        self.coast();
        if across || down {
            self.bump(across, down, arena);
        }
    }

    /// Decides what to do next, and for how long.
    #[inline(never)]
    fn think(&mut self, arena: &mut Arena) {
        arena.attacker = Some(self.breed);
        match self.breed.nature().mind {
            Mind::Boss { phases, .. } => self.scheme(phases, arena),
            Mind::Lesser(movement) => {
                if self.stance == Stance::Dazed {
                    self.stance = Stance::Moving;
                }
                let roll = Roll(arena.dice.roll());
                self.follow(movement, arena, roll);
                // From the fourth floor on it rests less, though it warns for as long.
                if arena.depth > 3 && self.stance == Stance::Moving && self.velocity == Vector::ZERO
                {
                    self.timer -= self.timer >> if arena.depth > 4 { 1 } else { 2 };
                }
            }
        }
    }

    /// Reacts to being stopped across, down, or both.
    #[inline(never)]
    fn bump(&mut self, across: bool, down: bool, arena: &mut Arena) {
        if self.is(Traits::BOSS) {
            self.crash(across, arena);
        }
        match self.rebound {
            Rebound::Slide => {}
            Rebound::Bounce => {
                let turn = |stopped, speed: i16| if stopped { -speed } else { speed };
                let Vector { x, y } = self.velocity;
                self.velocity = Vector::new(turn(across, x), turn(down, y));
                self.facing = self.velocity.side();
            }
            Rebound::Turn => {
                self.walk(self.heading.turned(16), 8);
                self.rebound = Rebound::Turn;
            }
            Rebound::Halt => (self.velocity, self.timer) = (Vector::ZERO, 0),
        }
    }

    #[inline(always)]
    pub fn coast(&mut self) {
        self.at = self.at + self.drift;
    }

    /// Where a leap will end.
    pub fn landing(&self) -> Vector {
        let ticks = i16::from(self.timer);
        self.at + Vector::new(self.velocity.x * ticks, self.velocity.y * ticks)
    }

    /// Rises and falls through a leap, which lasts 32 ticks, or drops from the roof.
    fn arc(&mut self) {
        const HEIGHTS: [u8; 16] = [1, 4, 7, 9, 11, 12, 13, 13, 13, 13, 12, 11, 9, 7, 4, 1];
        let height = HEIGHTS[usize::from(self.timer >> 1 & 15)];
        self.lift = match (self.is(Traits::FALLING), self.is(Traits::SOARS)) {
            (true, _) => 1 + self.timer.min(50) * 5,
            (_, true) => height * 3,
            _ => height,
        };
    }

    /// Stands still in a stance.
    fn pose(&mut self, stance: Stance, ticks: u8) {
        (self.stance, self.timer, self.velocity, self.lift) = (stance, ticks, Vector::ZERO, 0);
    }

    /// Sets off in a stance.
    #[inline(never)]
    fn go(&mut self, stance: Stance, heading: Angle, speed: u8, ticks: u8) {
        (self.stance, self.timer, self.heading, self.lift) = (stance, ticks, heading, 0);
        (self.velocity, self.rebound) = (heading.times(speed), Rebound::Slide);
        self.facing = Side::from_bits(heading.0.wrapping_add(8) >> 4);
    }

    fn walk(&mut self, heading: Angle, ticks: u8) {
        self.go(Stance::Moving, heading, self.speed, ticks);
    }

    /// Winds up, facing the wolf. Its heading stays as it is now, so a step aside is enough.
    fn tell(&mut self, arena: &Arena, ticks: u8) {
        self.go(Stance::Telling, self.aim(arena), 0, ticks);
    }

    /// Leaps at the wolf, landing on it if it is no further than 32 ticks at `speed`.
    #[inline(never)]
    fn leap(&mut self, arena: &Arena, speed: u8) {
        let way = arena.quarry - self.at;
        self.go(Stance::Striking, way.angle(), (way.length() >> 5).min(speed.into()) as u8, 32);
        self.lift = 1;
    }

    #[inline(never)]
    fn aim(&self, arena: &Arena) -> Angle {
        (arena.quarry - self.at).angle()
    }
}
