//! Items' icons as cells of the window, for the HUD, the pause page and the book.

use crate::{art::den as art, den::items::ItemId};
use rimekit::gfx::{Cell, Frame, Spot, Tile};

/// Four pixels of a panel's colour.
const PANEL: u16 = 0x2222;

const TILES: u16 = 4;

/// Loads icons into the slots from `slot` on, counted from `first`, and shows each with its top left
/// at its spot. They take one transfer, since a frame has time for only some fifteen.
#[inline(never)]
pub fn show(icons: &[(ItemId, Spot)], first: Tile, slot: u16, frame: &mut Frame) {
    let home = |nth: u16| Tile(first.0 + (slot + nth) * TILES);
    let tiles = |nth: u16, id: ItemId| art::ICONS[usize::from(id.0)].tiles_of(0, home(nth));
    // The room would show through the window, so what is transparent is filled in.
    match frame.stage_tiles(home(0), icons.len() as u16 * TILES) {
        Some(words) => {
            for (words, &(id, _)) in words.as_chunks_mut::<64>().0.iter_mut().zip(icons) {
                fill_in(words, tiles(0, id).pixels.bytes());
            }
        }
        None => (0..).zip(icons).for_each(|(nth, &(id, _))| frame.load_tiles(&tiles(nth, id))),
    }
    for (nth, &(id, at)) in (0..).zip(icons) {
        for half in 0..2 {
            let left = art::ICONS[usize::from(id.0)].first.showing(home(nth)).after(half.into());
            frame.window.put(Spot { row: at.row + half, ..at }, [left, left.after(2)]);
        }
    }
}

fn fill_in(words: &mut [Cell], pixels: &[u8]) {
    for (word, &pixels) in words.iter_mut().zip(pixels.as_chunks().0) {
        let pixels = u16::from_be_bytes(pixels);
        // Each pixel's four bits, gathered in the one that `PANEL` sets.
        let opaque = pixels << 1 | pixels | pixels >> 1 | pixels >> 2;
        *word = Cell(pixels | PANEL & !opaque);
    }
}
