//! Doors. Each has twelve tiles of its own, which are replaced when it opens or shuts.

use crate::{
    art::den as art,
    den::{
        floor::Purpose,
        game::{Door, Game, Latch},
        space::Side,
    },
};
use rimekit::gfx::{Cell, Frame, Plane, Spot, Tile};

const DOOR_TILES: u16 = 12;
/// The most doors drawn in a frame.
const AT_ONCE: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Shown {
    picture: u16,
    corner: Spot,
    columns: u8,
    rows: u8,
}

#[derive(Debug, Default)]
pub struct Doors {
    shown: [Option<Shown>; 8],
    /// The game's count of changes, once they are all on show.
    changes: Option<u8>,
}

/// The pictures of `doors-shop.png` are counted on from those of `doors.png`.
const SHOP: u16 = 11;

/// Its place in `doors.png`.
fn picture(door: &Door) -> Option<u16> {
    let barred = u16::from(door.latch == Latch::Barred);
    Some(match (door.latch, door.style) {
        (Latch::Hidden, _) => return None,
        (Latch::Locked, Purpose::Shop) => SHOP + 2,
        (Latch::Locked, _) => 4,
        (_, Purpose::Shop) => SHOP + barred,
        (_, Purpose::Treasure) => 2 + barred,
        (_, Purpose::Boss) => 5 + barred,
        (_, Purpose::Curse | Purpose::Sacrifice) => 7 + barred,
        (Latch::Open, Purpose::Vault | Purpose::Skirmish) => 9,
        (Latch::Open, Purpose::Secret) => 10,
        _ => barred,
    })
}

impl Doors {
    /// Doors are in the cast's colours, which never fade, so they go as their room goes dark.
    #[inline(never)]
    pub fn take_down(&mut self, frame: &mut Frame) {
        for door in self.shown.iter_mut().filter_map(Option::take) {
            if let Some(cells) =
                frame.stage_rows(Plane::Front, door.corner, door.columns, door.rows)
            {
                cells.fill(Cell::BLANK);
            }
        }
        self.changes = None;
    }

    /// Returns whether there was anything to do.
    #[inline]
    pub fn update(&mut self, game: &Game, frame: &mut Frame) -> bool {
        let stale = self.changes != Some(game.door_changes);
        if stale && self.redraw(game, frame) {
            self.changes = Some(game.door_changes);
        }
        stale
    }

    /// Returns whether every door is now as it should be.
    #[inline(never)]
    fn redraw(&mut self, game: &Game, frame: &mut Frame) -> bool {
        let homes = (art::DOORWAYS.home.0..).step_by(DOOR_TILES.into()).map(Tile);
        let mut drawn = 0;
        for ((door, shown), home) in game.doors.iter().zip(&mut self.shown).zip(homes) {
            let wanted =
                picture(door).filter(|&wanted| shown.is_none_or(|shown| shown.picture != wanted));
            let Some(picture) = wanted else { continue };
            let (sheet, nth) = match (door.exit.side.is_across(), picture.checked_sub(SHOP)) {
                (true, None) => (&art::DOORS_UPRIGHT, picture),
                (false, None) => (&art::DOORS_ACROSS, picture),
                (true, Some(nth)) => (&art::SHOP_DOORS_UPRIGHT, nth),
                (false, Some(nth)) => (&art::SHOP_DOORS_ACROSS, nth),
            };
            if drawn == AT_ONCE || !frame.put_tiles(&sheet.tiles_of(nth, home)) {
                return false;
            }
            drawn += 1;
            *shown = match *shown {
                Some(placed) => Some(Shown { picture, ..placed }),
                None => place(door, picture, sheet.first.showing(home), frame),
            };
            if shown.is_none() {
                return false;
            }
        }
        true
    }
}

/// Puts a door's tiles on the front plane. Those of the east and south walls are turned over.
fn place(door: &Door, picture: u16, first: Cell, frame: &mut Frame) -> Option<Shown> {
    let (east, south) = (door.exit.side == Side::East, door.exit.side == Side::South);
    let (columns, rows) = if door.exit.side.is_across() { (3, 4) } else { (4, 3) };
    let corner = Spot::new(
        door.square.column() * 2 + u8::from(east),
        door.square.row() * 2 + u8::from(south),
    );
    let cells = frame.stage_columns(Plane::Front, corner, columns, rows)?;
    let order: &[u16; 12] = match door.exit.side {
        Side::East => &[8, 9, 10, 11, 4, 5, 6, 7, 0, 1, 2, 3],
        Side::South => &[2, 1, 0, 5, 4, 3, 8, 7, 6, 11, 10, 9],
        _ => &[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
    };
    let first = first.mirrored(east).flipped(south);
    cells.iter_mut().zip(order).for_each(|(cell, &tile)| *cell = first.after(tile));
    Some(Shown { picture, corner, columns, rows })
}
