//! Paints columns into the wrapping front plane, just out of sight.

use super::slabs::{
    SLABS, slab_at, {self},
};
use crate::run::{game::Game, stage::Scenery, track::Shelf, units::COLUMN_WIDTH};
use rimekit::gfx::{Cell, Frame, Plane, SCREEN_WIDTH, Spot};

/// Columns are painted by halves, so that no frame pays for a whole one.
const HALF: i16 = COLUMN_WIDTH / 2;
/// How far out of sight a half is painted, when the frame has time.
const EARLY: i16 = 16;

/// How much of the course the plane shows.
#[derive(Debug, Default)]
pub struct Terrain {
    /// The left edge of the next half to paint.
    painted: i16,
    /// Crumbling ledges left of this have been wiped.
    wiped: i16,
}

impl Terrain {
    /// Paints the next half if it is due, and says whether it did. A `busy` frame paints only what
    /// it shows.
    #[inline]
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        game: &Game,
        camera: i16,
        scenery: Scenery,
        busy: bool,
    ) -> bool {
        let x = self.painted;
        let painted = self.is_due(game, camera, busy) && paint(frame, game, x, scenery);
        if painted {
            self.painted = x.wrapping_add(HALF);
        }
        painted
    }

    #[inline]
    pub const fn is_due(&self, game: &Game, camera: i16, busy: bool) -> bool {
        let due = SCREEN_WIDTH + if busy { 0 } else { EARLY };
        self.painted.wrapping_sub(camera) < due && self.painted != game.frontier
    }

    /// Wipes a crumbling ledge that lies left of `fallen`.
    #[inline]
    pub fn wipe(&mut self, frame: &mut Frame, game: &Game, fallen: i16) {
        if self.wiped == fallen {
            return;
        }
        let column = game.track.at(self.wiped);
        if column.shelf == Some(Shelf::Crumbling) {
            let at = spot(self.wiped, slab_at(column.shelf_top));
            let Some(cells) = frame.stage_rows(Plane::Front, at, 4, 2) else { return };
            cells.fill(Cell::BLANK);
        }
        self.wiped = self.wiped.wrapping_add(COLUMN_WIDTH);
    }
}

fn spot(x: i16, slab: usize) -> Spot {
    Spot::new((x >> 3) as u8, slab as u8 * 2)
}

#[inline(never)]
fn paint(frame: &mut Frame, game: &Game, x: i16, scenery: Scenery) -> bool {
    let staged = frame.stage_columns(Plane::Front, spot(x, 0), 2, 2 * SLABS as u8);
    let Some([cells]) =
        staged.map(|cells| cells.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0)
    else {
        return false;
    };
    let left = x & -COLUMN_WIDTH;
    let beside = left.wrapping_add(if x == left { -COLUMN_WIDTH } else { COLUMN_WIDTH });
    slabs::paint(cells, game.column(left), game.column(beside), x == left, scenery);
    true
}
