//! Items' icons as cells of the window, for the HUD, the pause page and the book.

use crate::{art::den as art, den::items::ItemId};
use rimekit::gfx::{Cell, Frame, Spot, Tile};

const TILES: u16 = 4;

/// Loads icons into the slots from `slot` on, counted from `first`, and shows each with its top left
/// at its spot. They take one transfer if they can, and so arrive with the cells that show them.
#[inline(never)]
pub fn show(icons: &[(ItemId, Spot)], first: Tile, slot: u16, frame: &mut Frame) {
    let home = |nth: u16| Tile(first.0 + (slot + nth) * TILES);
    let tiles = |nth: u16, id: ItemId| art::PANEL_ICONS[usize::from(id.0)].tiles_of(0, home(nth));
    match frame.stage_tiles(home(0), icons.len() as u16 * TILES) {
        Some(words) => {
            for (words, &(id, _)) in words.as_chunks_mut::<64>().0.iter_mut().zip(icons) {
                for (word, &pixels) in
                    words.iter_mut().zip(tiles(0, id).pixels.bytes().as_chunks().0)
                {
                    *word = Cell(u16::from_be_bytes(pixels));
                }
            }
        }
        None => (0..).zip(icons).for_each(|(nth, &(id, _))| frame.load_tiles(&tiles(nth, id))),
    }
    for (nth, &(id, at)) in (0..).zip(icons) {
        for half in 0..2 {
            let left =
                art::PANEL_ICONS[usize::from(id.0)].first.showing(home(nth)).after(half.into());
            frame.window.put(Spot { row: at.row + half, ..at }, [left, left.after(2)]);
        }
    }
}
