//! The creatures of `res/den/foes.csv`.

mod bosses;
mod minds;

use super::{
    room::{Arena, Gait, Noises},
    shots::Quirks,
    space::{Angle, PIXEL, Side, Vector},
};
pub use bosses::master_of;

/// The most foes in a room.
pub const MOST_FOES: usize = 12;

/// What a boss that comes back has gained, for each floor of depth.
const ELDER_HEALTH: i16 = 240;

/// A row of the table.
#[derive(Debug)]
pub struct Nature {
    /// What the HUD calls a boss.
    pub title: &'static str,
    pub health: i16,
    /// In sixteenths of a pixel a tick.
    pub speed: u8,
    /// In pixels.
    pub radius: u8,
    pub gait: Gait,
    pub points: u8,
    /// What it splits into or summons.
    pub calls: Option<Breed>,
}

include!(concat!(env!("OUT_DIR"), "/den_foes.rs"));

impl Breed {
    pub fn nature(self) -> &'static Nature {
        &NATURES[self as usize]
    }

    pub const fn is_boss(self) -> bool {
        self as u8 >= Self::Gullet as u8
    }
}

/// What a foe is doing, which is also how it looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Stance {
    Moving,
    /// Winding up: the warning before every attack.
    Telling,
    Striking,
    /// Underground or between places, where it neither hurts nor can be hurt.
    Hidden,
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
    /// Ticks for which it still acts at half pace, and not at all.
    pub chilled: u8,
    pub frozen: u8,
    pub facing: Side,
    pub champion: bool,
    /// Called up by a boss. It is worth nothing, so that a boss cannot be milked.
    pub minion: bool,
    /// Whether it bursts into flakes at its death.
    pub brittle: bool,
    /// A boss's phase.
    pub phase: u8,
    /// A boss's place in its round of attacks.
    turn: u8,
    heading: Angle,
    gait: Gait,
    speed: u8,
}

impl Foe {
    /// Champions have twice the health, or as bosses start in their second phase.
    pub fn new(breed: Breed, at: Vector, champion: bool, arena: &mut Arena) -> Self {
        let nature = breed.nature();
        let (boss, roll) = (breed.is_boss(), arena.dice.roll());
        let depth = i16::from(arena.depth);
        let health = match (boss, champion) {
            (true, false) => nature.health,
            (true, true) => nature.health + ELDER_HEALTH * depth,
            // A third more for each floor down, to keep pace with the wolf's items.
            (false, _) => (nature.health + nature.health / 3 * (depth - 1)) << u8::from(champion),
        };
        Self {
            at,
            velocity: Vector::ZERO,
            drift: Vector::ZERO,
            health,
            full_health: health,
            radius: i16::from(nature.radius) * PIXEL,
            breed,
            stance: Stance::Moving,
            timer: 1 + (roll & 31) as u8,
            age: (roll >> 8) as u8,
            lift: 0,
            flash: 0,
            chilled: 0,
            frozen: 0,
            facing: Side::South,
            champion,
            minion: false,
            brittle: false,
            phase: u8::from(boss && champion),
            turn: 0,
            heading: Angle((roll >> 5) as u8),
            gait: nature.gait,
            speed: nature.speed + if champion { nature.speed >> 2 } else { 0 },
        }
    }

    /// Whether it can hurt and be hurt.
    #[inline(always)]
    pub fn is_solid(&self) -> bool {
        self.stance != Stance::Hidden && self.lift < 14
    }

    /// Plays the first of two ticks. It thinks only when its time is up, and spends a thought.
    #[inline(always)]
    pub fn act(&mut self, arena: &mut Arena, thoughts: &mut u8) {
        self.age = self.age.wrapping_add(2);
        if self.timer > 2 {
            self.timer -= 2;
        } else if *thoughts > 0 {
            *thoughts -= 1;
            if self.breed.is_boss() { self.scheme(arena) } else { self.think(arena) }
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

    #[inline(always)]
    pub fn coast(&mut self) {
        self.at = self.at + self.drift;
    }

    /// Lets a hit and the cold wear off for two ticks, and returns whether it may act in them.
    #[inline(always)]
    pub fn recover(&mut self, halting: bool) -> bool {
        let held = self.frozen > 0 || (self.chilled > 0 && halting);
        self.flash = self.flash.saturating_sub(2);
        self.chilled = self.chilled.saturating_sub(2);
        self.frozen = self.frozen.saturating_sub(2);
        if held {
            self.drift = Vector::ZERO;
        }
        !held
    }

    /// Takes a blow, with whatever cold it carries.
    #[inline(always)]
    pub fn wound(&mut self, damage: i16, quirks: Quirks, arena: &mut Arena) {
        self.health = self.health.saturating_sub(damage);
        self.flash = self.flash.max(6);
        self.brittle = quirks.contains(Quirks::SHATTER);
        // A boss shakes the cold off sooner, or it would never move again.
        if quirks.contains(Quirks::FREEZE) && !self.breed.is_boss() {
            self.frozen = 70;
        } else if quirks.contains(Quirks::FROST) {
            self.chilled = if self.breed.is_boss() { 8 } else { 120 };
        }
        arena.noises |= Noises::HIT;
    }

    /// Shoves it, unless it is rooted, heavy or keeps to a wall.
    #[inline(never)]
    pub fn shove(&mut self, push: Vector, arena: &Arena) {
        if !self.breed.is_boss() && !matches!(self.breed, Breed::Puffcap | Breed::Urchin) {
            let (across, down) = arena.grid.stops(self.at, push, self.gait);
            self.at = self.at
                + Vector::new(if across { 0 } else { push.x }, if down { 0 } else { push.y });
            self.drift = Vector::ZERO;
        }
    }

    /// Rises and falls through a leap, which lasts 32 ticks.
    fn arc(&mut self) {
        const HEIGHTS: [u8; 16] = [1, 4, 7, 9, 11, 12, 13, 13, 13, 13, 12, 11, 9, 7, 4, 1];
        let height = HEIGHTS[usize::from(self.timer >> 1 & 15)];
        self.lift = if self.breed.is_boss() { height * 3 } else { height };
    }

    /// Stands still in a stance.
    fn pose(&mut self, stance: Stance, ticks: u8) {
        (self.stance, self.timer, self.velocity, self.lift) = (stance, ticks, Vector::ZERO, 0);
    }

    /// Sets off in a stance.
    #[inline(never)]
    fn go(&mut self, stance: Stance, heading: Angle, speed: u8, ticks: u8) {
        (self.stance, self.timer, self.heading) = (stance, ticks, heading);
        self.velocity = heading.times(speed);
        self.facing = Side::from_bits(heading.0.wrapping_add(8) >> 4);
    }

    fn walk(&mut self, heading: Angle, ticks: u8) {
        self.go(Stance::Moving, heading, self.speed, ticks);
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
