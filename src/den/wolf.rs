//! How a wolf or a cub walks.

use super::{
    room::Grid,
    space::{PIXEL, Side, Vector},
};
use rimekit::input::Buttons;

/// Half the side of the box that walls stop.
const GIRTH: i16 = 5 * PIXEL;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Wolf {
    pub at: Vector,
    pub velocity: Vector,
    /// Eighths of a turn, clockwise from east.
    pub facing: u8,
    pub aim: Side,
    /// Ticks until it can attack again.
    pub rest: u8,
    /// Ticks for which it has charged.
    pub wind_up: u8,
    /// Ticks for which its jaws are still open.
    pub spitting: u8,
    /// Ticks for which nothing can hurt it.
    pub safe: u8,
    /// Ticks for which it blinks from a hit. A cub cannot attack meanwhile.
    pub reeling: u8,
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
    /// Runs as the arrows say: at full pace within four ticks, and to a stop as quickly.
    #[inline(always)]
    pub fn run(&mut self, held: Buttons, pace: i16, flies: bool, grid: &Grid) {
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
        let ease = |now: i16, wished: i16| now + (wished - now).clamp(-8, 8);
        self.velocity =
            Vector::new(ease(self.velocity.x, wished.x), ease(self.velocity.y, wished.y));
        let shut = |place| grid.at(place).stops_wolf(flies);
        let Vector { x, y } = self.velocity;
        if x != 0 && !self.step(Vector::new(x, 0), Vector::new(0, GIRTH), wished.y == 0, shut) {
            self.velocity.x = 0;
        }
        if y != 0 && !self.step(Vector::new(0, y), Vector::new(GIRTH, 0), wished.x == 0, shut) {
            self.velocity.y = 0;
        }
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

    pub fn count_down(&mut self) {
        for timer in [&mut self.rest, &mut self.spitting, &mut self.safe, &mut self.reeling] {
            *timer = timer.saturating_sub(1);
        }
    }
}
