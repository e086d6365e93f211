//! The way from one scenery to the next: a gate, and a hall behind it that fills the picture while
//! the backdrop is replaced. It is painted behind the course, so the rules know nothing of it.

use super::{Setting, Shot, backdrop};
use crate::run::{stage::Scenery, units::COLUMN_WIDTH};
use core::ops::Range;
use rimekit::gfx::{Frame, SCREEN_WIDTH};

/// A `gate.png` has a column of gate, and then this many pixels of hall, which repeat.
const BAY: i16 = 2 * COLUMN_WIDTH;

/// Which part of `gate.png` lies behind a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Section {
    pub scenery: Scenery,
    /// The picture's column of 32 pixels.
    pub column: u8,
    pub mirrored: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Phase {
    #[default]
    Outside,
    /// The old backdrop is still in sight.
    Entering,
    /// The new one is on its way.
    Loading,
    /// With the left edge of the far gate.
    Leaving(i16),
}

#[derive(Debug, Default)]
pub struct Passage {
    phase: Phase,
    /// The setting that the back plane has, or is getting.
    shown: Setting,
    to: Setting,
    /// The left edge of the near gate.
    entrance: i16,
    is_named: bool,
}

impl Passage {
    pub fn outside(setting: Setting) -> Self {
        Self { shown: setting, to: setting, ..Self::default() }
    }

    pub const fn shown(&self) -> Setting {
        self.shown
    }

    /// The scenery whose backdrop can be seen, if any.
    pub fn backdrop(&self) -> Option<Scenery> {
        (self.phase != Phase::Loading).then_some(self.shown.scenery)
    }

    /// The scenery whose gate is in use, if any.
    pub fn gate(&self) -> Option<Scenery> {
        (self.phase != Phase::Outside).then_some(self.to.scenery)
    }

    /// Where it leads: once, when its gate has come far enough for a title to stand over the hall.
    pub fn take_name(&mut self, shot: &Shot) -> Option<Setting> {
        let is_due = self.phase != Phase::Outside && shot.ahead(self.entrance) < COLUMN_WIDTH;
        (is_due && !core::mem::replace(&mut self.is_named, true)).then_some(self.to)
    }

    /// Moves on. A passage to `next` may begin, and all left of `painted` is in the plane already.
    pub fn advance(&mut self, frame: &mut Frame, next: Option<Setting>, painted: i16, shot: &Shot) {
        let has_left = |gate: i16| shot.corner.x.wrapping_sub(gate) >= COLUMN_WIDTH;
        let round_up = |x: i16, unit: i16| x.wrapping_add(unit - 1) & -unit;
        match (self.phase, next) {
            (Phase::Outside, Some(next)) if next != self.shown => {
                (self.phase, self.to, self.is_named) = (Phase::Entering, next, false);
                self.entrance = round_up(painted, COLUMN_WIDTH);
            }
            (Phase::Entering, _) if has_left(self.entrance) => {
                (self.phase, self.shown) = (Phase::Loading, self.to);
                backdrop::load(frame, self.to.scenery);
            }
            (Phase::Loading, _) if frame.is_loaded() => {
                let hall = self.entrance.wrapping_add(COLUMN_WIDTH);
                let length = round_up(painted.wrapping_sub(hall), BAY);
                self.phase = Phase::Leaving(hall.wrapping_add(length));
            }
            (Phase::Leaving(exit), _) if has_left(exit) => self.phase = Phase::Outside,
            _ => {}
        }
    }

    /// What lies behind the column whose left edge is `x`.
    pub fn section(&self, x: i16) -> Option<Section> {
        let (scenery, along) = (self.gate()?, x.wrapping_sub(self.entrance));
        let past_exit = match self.phase {
            Phase::Leaving(exit) => x.wrapping_sub(exit),
            Phase::Outside | Phase::Entering | Phase::Loading => -1,
        };
        let is_gate = along == 0 || past_exit == 0;
        let column = if is_gate { 0 } else { 1 + u8::from(along & COLUMN_WIDTH == 0) };
        (along >= 0 && past_exit <= 0).then_some(Section {
            scenery,
            column,
            mirrored: past_exit == 0,
        })
    }

    /// The part of the picture's width that it covers.
    pub fn span(&self, shot: &Shot) -> Range<i16> {
        let left = self.entrance.wrapping_sub(shot.corner.x);
        match self.phase {
            Phase::Outside => 0..0,
            Phase::Entering | Phase::Loading => left..SCREEN_WIDTH,
            Phase::Leaving(exit) => left..exit.wrapping_sub(shot.corner.x) + COLUMN_WIDTH,
        }
    }
}
