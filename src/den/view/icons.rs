//! Items' icons as cells of the window, for the HUD, the pause page and the book.

use crate::{art::den as art, den::items::ItemId};
use rimekit::gfx::{Frame, Spot, Tile};

/// Loads an icon as the `slot`th from `first`, and shows it with its top left at `at`.
#[inline(never)]
pub fn show(id: ItemId, first: Tile, slot: u16, at: Spot, frame: &mut Frame) {
    let badge = art::BADGES[usize::from(id.0)].at(Tile(first.0 + slot * 4));
    frame.load_tiles(&badge.tiles);
    for half in 0..2 {
        let left = badge.first.after(half.into());
        frame.window.put(Spot { row: at.row + half, ..at }, [left, left.after(2)]);
    }
}
