//! Items' icons as cells of the window, for the HUD, the pause page and the book.

use crate::{art::den as art, den::items::ItemId};
use rimekit::gfx::{Cell, Frame, Spot, Tile};

/// Four pixels of a panel's colour.
const PANEL: u16 = 0x2222;

/// Loads an icon as the `slot`th from `first`, and shows it with its top left at `at`.
#[inline(never)]
pub fn show(id: ItemId, first: Tile, slot: u16, at: Spot, frame: &mut Frame) {
    let (icon, home) = (&art::ICONS[usize::from(id.0)], Tile(first.0 + slot * 4));
    let tiles = icon.tiles_of(0, home);
    // The room would show through the window, so what is transparent is filled in.
    match frame.stage_tiles(home, 4) {
        Some(words) => {
            for (word, &pixels) in words.iter_mut().zip(tiles.pixels.bytes().as_chunks().0) {
                let pixels = u16::from_be_bytes(pixels);
                // Each pixel's four bits, gathered in the one that `PANEL` sets.
                let opaque = pixels << 1 | pixels | pixels >> 1 | pixels >> 2;
                *word = Cell(pixels | PANEL & !opaque);
            }
        }
        None => frame.load_tiles(&tiles),
    }
    for half in 0..2 {
        let left = icon.first.showing(home).after(half.into());
        frame.window.put(Spot { row: at.row + half, ..at }, [left, left.after(2)]);
    }
}
