//! Paints columns into the wrapping front plane, just out of sight.

use super::{
    Passage, Setting, Shot,
    colours::Blend,
    slabs::{self, SLABS},
};
use crate::{
    art::run::{SLOPE, TERRAIN},
    run::{
        game::Game,
        stage::Scenery,
        track::{Column, Shelf},
        units::COLUMN_WIDTH,
    },
};
use heapless::Deque;
use rimekit::gfx::{Frame, Plane, SCREEN_WIDTH, Spot};

/// Columns are painted by halves, so that no frame pays for a whole one.
const HALF: i16 = COLUMN_WIDTH / 2;

/// The tiles of the terrain that comes next, which lie beside those in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Next {
    #[default]
    None,
    Loading(Setting),
    Ready(Setting),
    /// They are in use from this pixel on, and the old ones are still in sight.
    Begun(i16),
}

#[derive(Debug, Default)]
pub struct Terrain {
    /// The left edge of the next half to paint.
    painted: i16,
    setting: Setting,
    before: Setting,
    next: Next,
    /// The scenery whose slopes video memory has.
    slopes: Scenery,
    /// Crumbling ledges left of this have fallen.
    pub fallen: i16,
    /// The left edges of halves that have lost something.
    stale: Deque<i16, 8>,
}

impl Terrain {
    pub fn load(&mut self, frame: &mut Frame, setting: Setting) {
        (self.setting, self.before, self.slopes) = (setting, setting, setting.scenery);
        frame.load_tiles(&TERRAIN[setting.scenery as usize].tiles);
        frame.load_tiles(&SLOPE[setting.scenery as usize].tiles);
    }

    pub const fn painted(&self) -> i16 {
        self.painted
    }

    /// Whether a column waits to be painted again.
    pub fn is_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// The scenery whose tiles are in use, if no other's are.
    pub fn only_scenery(&self) -> Option<Scenery> {
        (self.next == Next::None).then_some(self.setting.scenery)
    }

    /// Gets the tiles ready for the setting that is `wanted`. They begin within the next passage.
    pub fn prepare(&mut self, frame: &mut Frame, wanted: Setting, shot: &Shot) {
        self.next = match self.next {
            Next::None if wanted != self.setting => {
                // Neighbours have their tiles side by side; any other is reached by way of one.
                let (now, then) = (self.setting.scenery as usize, wanted.scenery as usize);
                let clashes = now != then && TERRAIN[now].tiles.home == TERRAIN[then].tiles.home;
                let neighbour = Scenery::ALL[(now + 1) % Scenery::ALL.len()];
                let next = if clashes { Setting { scenery: neighbour, ..wanted } } else { wanted };
                frame.load_tiles(&TERRAIN[next.scenery as usize].tiles);
                Next::Loading(next)
            }
            Next::Loading(next) if frame.is_loaded() => Next::Ready(next),
            Next::Begun(from) if shot.corner.x.wrapping_sub(from) >= 0 => Next::None,
            waiting => waiting,
        };
    }

    /// The colours change as the new terrain crosses the picture.
    pub fn lighting(&self, shot: &Shot) -> Blend {
        let to = self.setting;
        let Next::Begun(from) = self.next else { return Blend { from: to, to, eighths: 0 } };
        let crossed = SCREEN_WIDTH - COLUMN_WIDTH - from.wrapping_sub(shot.corner.x);
        Blend { from: self.before, to, eighths: (crossed >> 5).clamp(0, 8) as u8 }
    }

    /// Has the column at `x` painted again.
    pub fn mend(&mut self, x: i16) {
        let left = x & -COLUMN_WIDTH;
        // Four columns never change within two frames.
        let _fits = [left, left.wrapping_add(HALF)].map(|half| self.stale.push_back(half));
    }

    /// Paints what is due, and says whether the frame had room for all of it. Unless it
    /// `has_time`, it paints only what has come into sight.
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        game: &Game,
        passage: &Passage,
        has_time: bool,
        shot: &Shot,
    ) -> bool {
        // A new scenery begins with level ground, for longer than the picture is wide.
        let leftmost = game.track.at(shot.corner.x).scenery;
        if core::mem::replace(&mut self.slopes, leftmost) != leftmost {
            frame.load_tiles(&SLOPE[leftmost as usize].tiles);
        }
        let reach = SCREEN_WIDTH + if has_time { HALF } else { 0 };
        while self.painted.wrapping_sub(shot.corner.x) < reach && self.painted != game.frontier {
            let x = self.painted;
            if let Next::Ready(next) = self.next
                && x & HALF == 0
                && (passage.section(x).is_some() || passage.shown() != self.setting)
            {
                (self.before, self.setting, self.next) = (self.setting, next, Next::Begun(x));
            }
            if !self.paint_half(frame, game, passage, x) {
                return false;
            }
            self.painted = x.wrapping_add(HALF);
        }
        if let Some(&x) = self.stale.front().filter(|_| has_time)
            && self.paint_half(frame, game, passage, x)
        {
            self.stale.pop_front();
        }
        true
    }

    #[inline(never)]
    fn paint_half(&self, frame: &mut Frame, game: &Game, passage: &Passage, x: i16) -> bool {
        let staged =
            frame.stage_columns(Plane::Front, Spot::new((x >> 3) as u8, 0), 2, 2 * SLABS as u8);
        let Some([cells]) =
            staged.map(|cells| cells.as_chunks_mut().0.as_chunks_mut().0.as_chunks_mut().0)
        else {
            return false;
        };
        let left = x & -COLUMN_WIDTH;
        let beside = left.wrapping_add(if x == left { -COLUMN_WIDTH } else { COLUMN_WIDTH });
        let is_old = matches!(self.next, Next::Begun(from) if x.wrapping_sub(from) < 0);
        let terrain = if is_old { self.before } else { self.setting }.scenery;
        let column = self.remains(game, left);
        slabs::paint(
            cells,
            &column,
            game.column(beside),
            x == left,
            terrain,
            passage.section(left),
        );
        true
    }

    /// A column without what has fallen from it or been smashed.
    fn remains(&self, game: &Game, x: i16) -> Column {
        let mut column = *game.column(x);
        let is_struck = game.is_struck(x);
        let has_fallen = x.wrapping_sub(self.fallen) < 0;
        column.shelf = column.shelf.filter(|shelf| match shelf {
            Shelf::Log => !is_struck,
            Shelf::Crumbling => !has_fallen,
            Shelf::Free | Shelf::Branch | Shelf::Floe => true,
        });
        if is_struck && column.hazard.is_none() {
            column.ceiling = Column::OPEN_SKY;
        }
        column
    }
}
