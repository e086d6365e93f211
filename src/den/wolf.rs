//! How a wolf or a cub runs and pounces.

use super::{
    items::{Build, Powers},
    room::{Arena, Ground},
    space::{Angle, PIXEL, Vector},
};
use rimekit::input::Buttons;

/// Half the side of the box that walls stop.
const GIRTH: i16 = 5 * PIXEL;
/// Ticks of a pounce.
pub const POUNCE: u8 = 12;
/// Ticks after a pounce in which it cannot spit.
const RECOVERY: u8 = 10;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Wolf {
    pub at: Vector,
    pub velocity: Vector,
    /// Eighths of a turn, clockwise from east.
    pub facing: u8,
    /// One of the eight directions.
    pub aim: Angle,
    /// The way that its latest attack went, which may be a little off its aim.
    pub attack_way: Angle,
    /// Ticks until it can attack again.
    pub rest: u8,
    /// Ticks for which it has charged.
    pub wind_up: u8,
    /// Ticks for which its attacks are still hasty, since B turned it.
    pub hasty: u8,
    /// Ticks for which its jaws are still open.
    pub spitting: u8,
    /// Ticks for which nothing can hurt it.
    pub safe: u8,
    /// Ticks for which it blinks from a hit.
    pub reeling: u8,
    /// Ticks left of a pounce, and until it can make another.
    pub pounce: u8,
    pub winded: u8,
    /// Ticks for which a press of C still waits to become a pounce.
    pub eager: u8,
    /// Ticks for which C has been down.
    pub pressing: u8,
    /// Whether that press becomes a pounce only if it turns out to be a tap.
    pub undecided: bool,
    /// Ticks for which roots still hold it.
    pub snared: u8,
    /// Its attacks so far, wrapping.
    pub attacks: u8,
    /// A bit for each foe that this pounce has bitten.
    pub bitten: u16,
    /// Fans of a burst still to come, and where from.
    pub burst: u8,
    pub muzzle: Vector,
}

/// The direction of each combination of the four arrows, in eighths of a turn.
const fn heading(held: Buttons) -> Option<u8> {
    const NONE: u8 = 8;
    const EIGHTHS: &[u8; 16] = &[NONE, 6, 2, NONE, 4, 5, 3, 4, 0, 7, 1, 0, NONE, 6, 2, NONE];
    match EIGHTHS[held.bits() as usize & 15] {
        NONE => None,
        eighth => Some(eighth),
    }
}

impl Wolf {
    /// Runs as the arrows and the ground say, or flies on in a pounce.
    #[inline(always)]
    pub fn run(&mut self, held: Buttons, build: &Build, arena: &Arena) {
        let flies = build.has(Powers::FLIGHT);
        let wished = if self.pounce == 0 { self.steer(held, build, arena) } else { self.velocity };
        let shut = |place| arena.grid.at(place).stops_wolf(flies);
        let Vector { x, y } = self.velocity;
        if x != 0 && !self.step(Vector::new(x, 0), Vector::new(0, GIRTH), wished.y == 0, shut) {
            self.velocity.x = 0;
        }
        if y != 0 && !self.step(Vector::new(0, y), Vector::new(GIRTH, 0), wished.x == 0, shut) {
            self.velocity.y = 0;
        }
    }

    /// Comes to full pace within four ticks and to a stop as quickly, but for on ice. Returns the
    /// velocity that the arrows ask for.
    #[inline(always)]
    fn steer(&mut self, held: Buttons, build: &Build, arena: &Arena) -> Vector {
        let pace = build.pace();
        let (pace, grip) = match arena.grid.at(self.at) {
            _ if build.has(Powers::FLIGHT) => (pace, 8),
            Ground::Snare if self.snared > 0 => (0, 64),
            Ground::Web => (pace >> 1, 16),
            // Just after a hit it keeps its grip, or the blow would slide it across the room.
            Ground::Ice if self.reeling < 54 => (pace + 4, 1),
            _ => (pace, 8),
        };
        let wished = heading(held).map_or(Vector::ZERO, |eighth| {
            self.facing = eighth;
            let part = if eighth & 1 == 0 { pace } else { pace - (pace >> 2) };
            let along = |less, more| match (held.contains(less), held.contains(more)) {
                (true, _) => -part,
                (_, true) => part,
                _ => 0,
            };
            Vector::new(along(Buttons::LEFT, Buttons::RIGHT), along(Buttons::UP, Buttons::DOWN))
        });
        let goal = wished + arena.wind;
        let ease = |now: i16, goal: i16| now + (goal - now).max(-grip).min(grip);
        self.velocity = Vector::new(ease(self.velocity.x, goal.x), ease(self.velocity.y, goal.y));
        wished
    }

    /// Springs the way that the arrows say, or else the way that it faces. Nothing hurts it until
    /// it has landed.
    #[inline(never)]
    pub fn spring(&mut self, held: Buttons, build: &Build) {
        self.facing = heading(held).unwrap_or(self.facing);
        self.velocity = Angle(self.facing * 8).times(build.leap);
        self.winded = build.breath;
        (self.pounce, self.eager, self.snared, self.bitten, self.burst) = (POUNCE, 0, 0, 0, 0);
        self.safe = self.safe.max(POUNCE + 4);
        self.rest = self.rest.max(POUNCE + RECOVERY);
    }

    /// Steps along one axis if both shoulders are free. If one is and the wolf `slips`, it slides
    /// that way round the corner, so that doors and gaps need no lining up.
    #[inline(always)]
    fn step(
        &mut self,
        by: Vector,
        shoulder: Vector,
        slips: bool,
        shut: impl Fn(Vector) -> bool,
    ) -> bool {
        let nose = self.at + by + Vector::new(by.x.signum() * GIRTH, by.y.signum() * GIRTH);
        let slip = Vector::new(shoulder.x.min(PIXEL), shoulder.y.min(PIXEL));
        let aside = match (shut(nose - shoulder), shut(nose + shoulder)) {
            (false, false) => {
                self.at = self.at + by;
                return true;
            }
            (true, false) => slip,
            (false, true) => -slip,
            (true, true) => return false,
        };
        if slips {
            self.at = self.at + aside;
        }
        slips
    }

    #[inline(always)]
    pub fn count_down(&mut self) {
        for timer in [&mut self.rest, &mut self.spitting, &mut self.safe, &mut self.reeling] {
            *timer = timer.saturating_sub(1);
        }
        // These are seldom running.
        if self.winded | self.eager | self.snared | self.pounce | self.hasty != 0 {
            self.hasty = self.hasty.saturating_sub(1);
            if self.pounce == 1 {
                self.velocity = Vector::new(self.velocity.x / 2, self.velocity.y / 2);
            }
            for timer in [&mut self.winded, &mut self.eager, &mut self.snared, &mut self.pounce] {
                *timer = timer.saturating_sub(1);
            }
        }
    }
}
