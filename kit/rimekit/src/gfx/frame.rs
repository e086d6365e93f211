//! Everything that the next vblank will do to the picture.

use super::{
    Cell, Display, Level, Palettes, Plane, Scrolling, Splits, Spot, SpriteList, Tile, Tiles,
    Transfers, Window,
    loads::Loads,
    transfers::Shape,
    vram::{ROW_BYTES, SCROLL_TABLE, VramAddress},
};

const STAGE_WORDS: usize = 1280;

/// The next picture. Sprites and splits start afresh in each frame; all else keeps its value.
///
/// `put_*` and `stage_*` happen in the next vblank or are refused. `load_*` always happens, in
/// order, with the time that the next vblanks have left over. Transfers point into the frame, so
/// it must not move between drawing and showing.
#[derive(Debug)]
pub struct Frame {
    /// Its sprites.
    pub sprites: SpriteList,
    /// Its colours, and their brightness.
    pub palettes: Palettes,
    /// Its text.
    pub window: Window,
    /// Changes of colour or scroll in mid-screen.
    pub splits: Splits,
    /// Whether the picture that is on has splits, which the next vblank must undo.
    was_split: bool,
    was_recoloured: bool,
    display: Display,
    /// Whether the VDP may not have those settings.
    display_changed: bool,
    pub(super) transfers: Transfers,
    pub(super) loads: Loads,
    stage: [Cell; STAGE_WORDS],
    staged: u16,
    /// How many tiles have been put in another coat.
    pub(super) recoloured: u16,
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            sprites: SpriteList::default(),
            palettes: Palettes::default(),
            display: Display::default(),
            display_changed: false,
            window: Window::default(),
            splits: Splits::new(),
            was_split: false,
            was_recoloured: false,
            transfers: Transfers::default(),
            loads: Loads::default(),
            stage: [Cell::BLANK; _],
            staged: 0,
            recoloured: 0,
        }
    }
}

impl Frame {
    /// The settings of the whole picture.
    pub const fn display(&self) -> &Display {
        &self.display
    }

    /// The same, to change.
    #[inline]
    pub const fn display_mut(&mut self) -> &mut Display {
        self.display_changed = true;
        &mut self.display
    }

    /// Whether the settings have to be sent.
    pub const fn has_new_display(&self) -> bool {
        self.display_changed
    }

    /// Replaces tiles in the next vblank, as a streamed sprite does for each picture.
    #[inline]
    pub fn put_tiles(&mut self, tiles: &Tiles) -> bool {
        let shape = Shape::line(tiles.pixels.count());
        self.transfers.push_words(tiles.pixels, tiles.home.into(), shape)
    }

    /// Room for a block of cells, row by row, which the caller must fill. It may not cross the
    /// plane's right edge.
    #[inline]
    pub fn stage_rows(
        &mut self,
        plane: Plane,
        at: Spot,
        columns: u8,
        rows: u8,
    ) -> Option<&mut [Cell]> {
        let stride = ROW_BYTES.into();
        self.stage(plane.at(at), Shape { length: columns.into(), runs: rows, step: 2, stride })
    }

    /// Writes a line of ASCII into a plane in the next vblank, where it scrolls with the picture and
    /// replaces the cells under it. Returns false if the frame has no room, or the plane none to
    /// the right of `at`.
    pub fn print(
        &mut self,
        plane: Plane,
        at: Spot,
        font: &super::Font,
        text: impl AsRef<[u8]>,
    ) -> bool {
        let text = text.as_ref();
        let columns = super::vram::PLANE_COLUMNS;
        let fits = text.len() <= usize::from(columns - at.column % columns);
        let cells = if fits { self.stage_rows(plane, at, text.len() as u8, 1) } else { None };
        let Some(cells) = cells else { return false };
        cells.iter_mut().zip(text).for_each(|(cell, &ascii)| *cell = font.glyph(ascii));
        true
    }

    /// Like `stage_rows`, but column by column, which is quicker for a tall block.
    #[inline]
    pub fn stage_columns(
        &mut self,
        plane: Plane,
        at: Spot,
        columns: u8,
        rows: u8,
    ) -> Option<&mut [Cell]> {
        let shape = Shape { length: rows.into(), runs: columns, step: ROW_BYTES, stride: 2 };
        self.stage(plane.at(at), shape)
    }

    /// Room for the pixels of `tiles` tiles, four to a word, which the caller must fill.
    #[inline]
    pub fn stage_tiles(&mut self, home: Tile, tiles: u16) -> Option<&mut [Cell]> {
        self.stage(home.into(), Shape::line(tiles * 16))
    }

    /// The most words that one more `stage_tiles` could have.
    pub(super) fn free_words(&self) -> u16 {
        (STAGE_WORDS as u16 - self.staged).min(self.transfers.free_words())
    }

    #[inline]
    fn stage(&mut self, to: VramAddress, shape: Shape) -> Option<&mut [Cell]> {
        let end = self.staged.checked_add(shape.words())?;
        let cells = self.stage.get_mut(usize::from(self.staged)..usize::from(end))?;
        self.transfers.push(cells.as_ptr(), to, shape).then(|| {
            self.staged = end;
            cells
        })
    }

    /// Room for the scroll table, and with it the settings that go with that.
    #[inline]
    pub(super) fn stage_scroll(
        &mut self,
        scrolling: Scrolling,
        down: [i16; 2],
        shape: Shape,
    ) -> Option<&mut [Cell]> {
        let start = usize::from(self.staged);
        let end = start + self.stage(SCROLL_TABLE, shape)?.len();
        if (self.display.vertical_scroll, self.display.scrolling) != (down, scrolling) {
            let display = self.display_mut();
            (display.vertical_scroll, display.scrolling) = (down, scrolling);
        }
        self.stage.get_mut(start..end)
    }

    /// Completes the queue once all is drawn, and says whether the palettes or the settings have to
    /// be sent. `present` calls it, or a host in its place.
    #[inline(always)]
    pub fn finish(&mut self) -> bool {
        let has_palettes = self.palettes.finish();
        if self.was_split || !self.splits.is_empty() {
            self.finish_splits();
        }
        if !self.window.is_sent() {
            self.window.send(&mut self.transfers);
        }
        if self.loads.waiting {
            self.send_loads();
        }
        has_palettes | self.display_changed
    }

    /// Has the vblank put back what the last picture's splits changed, and take over the new ones.
    #[inline(never)]
    fn finish_splits(&mut self) {
        if core::mem::replace(&mut self.was_recoloured, self.splits.has_colours()) {
            self.palettes.send_again();
        }
        if self.palettes.brightness() != Level::FULL {
            self.splits.dim(self.palettes.brightness());
        }
        (self.was_split, self.display_changed) = (!self.splits.is_empty(), true);
    }

    /// The copies that are queued for the next vblank.
    #[inline]
    pub fn transfers(&self) -> &Transfers {
        &self.transfers
    }

    /// Starts the next frame, once this one has been shown. `present` does so, or a host in its place.
    #[inline]
    pub fn retire(&mut self) {
        self.sprites.flush(|_| ());
        self.retire_copies();
        self.retire_settings();
    }

    #[inline(always)]
    pub(crate) fn retire_copies(&mut self) {
        self.transfers.retire();
        (self.staged, self.recoloured) = (0, 0);
    }

    #[inline(always)]
    pub(crate) fn retire_settings(&mut self) {
        self.palettes.retire();
        self.splits.clear();
        self.display_changed = false;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn staging_past_the_budget_is_refused() {
        let mut frame = Frame::default();
        let staged =
            (0..100).filter(|_| frame.stage_rows(Plane::Front, Spot::default(), 2, 2).is_some());
        assert_eq!(staged.count(), 20);
        assert_eq!(frame.transfers().as_slice().len(), 20);
    }
}
