//! Everything that the next vblank will do to the picture.

use super::{
    Cell, Display, Even, Level, Palettes, Picture, Plane, Scrolling, Splits, Spot, SpriteList,
    Tile, Tiles, Transfers, Window, Words,
    transfers::Shape,
    vram::{PLANE_COLUMNS, PLANE_ROWS, ROW_BYTES, SCROLL_TABLE, VramAddress},
};
use heapless::Deque;

const STAGE_WORDS: usize = 1280;
const BACKLOG_LENGTH: usize = 48;

static BLANK_PLANE: Even<[u8; ROW_BYTES as usize * PLANE_ROWS as usize]> = Even([0; _]);

/// A copy from ROM that may take several frames: rows of `width` words, a plane's row apart.
#[derive(Debug)]
struct Upload {
    words: Words,
    to: VramAddress,
    width: u8,
}

/// The next picture. Sprites and splits start afresh in each frame; all else keeps its value.
///
/// `put_*` and `stage_*` happen in the next vblank or are refused. `load_*` always happens, in
/// order, with the time that the next vblanks have left over. Transfers point into the frame, so
/// it must not move between drawing and showing.
#[derive(Debug)]
pub struct Frame {
    pub sprites: SpriteList,
    pub palettes: Palettes,
    pub window: Window,
    /// Changes of colour or scroll in mid-screen.
    pub splits: Splits,
    /// Whether the picture that is on has splits, which the next vblank must undo.
    was_split: bool,
    was_recoloured: bool,
    display: Display,
    /// Whether the VDP may not have those settings.
    display_changed: bool,
    transfers: Transfers,
    backlog: Deque<Upload, BACKLOG_LENGTH>,
    /// Whether the backlog has anything, which is quicker to ask than the queue.
    loading: bool,
    stage: [Cell; STAGE_WORDS],
    staged: u16,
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
            backlog: Deque::new(),
            loading: false,
            stage: [Cell::BLANK; _],
            staged: 0,
        }
    }
}

impl Frame {
    pub const fn display(&self) -> &Display {
        &self.display
    }

    #[inline]
    pub const fn display_mut(&mut self) -> &mut Display {
        self.display_changed = true;
        &mut self.display
    }

    /// Whether the settings have to be sent.
    pub const fn has_new_display(&self) -> bool {
        self.display_changed
    }

    pub fn load_tiles(&mut self, tiles: &Tiles) {
        self.load(tiles.pixels, tiles.home.into(), PLANE_COLUMNS);
    }

    /// Loads a picture's tiles, and then its map with the top left corner at `at`.
    pub fn load_picture(&mut self, picture: &Picture, plane: Plane, at: Spot) {
        self.load_tiles(&picture.tiles);
        self.load_map(picture, plane, at);
    }

    /// The map alone, for a picture that is shown more than once.
    pub fn load_map(&mut self, picture: &Picture, plane: Plane, at: Spot) {
        self.load(picture.cells, plane.at(at), picture.columns);
    }

    pub fn load_blank(&mut self, plane: Plane) {
        self.load(Words::new(&BLANK_PLANE), plane.at(Spot::default()), PLANE_COLUMNS);
    }

    #[inline(never)]
    fn load(&mut self, words: Words, to: VramAddress, width: u8) {
        let queued = self.backlog.push_back(Upload { words, to, width });
        assert!(queued.is_ok(), "too many loads at once");
        self.loading = true;
    }

    /// Whether all loads and all of the window will be in place after the next vblank.
    pub fn is_loaded(&self) -> bool {
        !self.loading && self.window.is_sent()
    }

    /// Lets loads and the window have at most this many bytes of the next vblank, for a frame that
    /// has little time to spare. Call it last.
    #[inline]
    pub fn ration(&mut self, bytes: u16) {
        self.transfers.ration(bytes);
    }

    /// Replaces tiles in the next vblank, as a streamed sprite does for each picture.
    #[inline]
    pub fn put_tiles(&mut self, tiles: &Tiles) -> bool {
        let shape = Shape::line(tiles.pixels.count());
        self.transfers.push(tiles.pixels.bytes().as_ptr(), tiles.home.into(), shape)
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

    /// Completes the queue once all is drawn, and says whether the vblank has more than sprites to
    /// send. The hardware layer calls it, or a host in its place.
    #[inline(always)]
    pub fn finish(&mut self) -> bool {
        let mut any = self.palettes.finish();
        if self.was_split || !self.splits.is_empty() {
            self.finish_splits();
        }
        if !self.window.is_sent() {
            self.window.send(&mut self.transfers);
        }
        if self.loading {
            self.send_backlog();
        }
        any |= self.display_changed;
        any || !self.transfers.as_slice().is_empty()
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

    #[inline(never)]
    fn send_backlog(&mut self) {
        if self.palettes.are_new() && self.palettes.brightness() != Level::NONE {
            self.transfers.leave_time_for_palettes();
        }
        while let Some(upload) = self.backlog.front_mut() {
            let (width, stride) = (upload.width.into(), ROW_BYTES.into());
            (upload.words, upload.to) =
                self.transfers.push_part(upload.words, upload.to, width, stride);
            if upload.words.count() != 0 {
                return;
            }
            self.backlog.pop_front();
        }
        self.loading = false;
    }

    #[inline]
    pub fn transfers(&self) -> &Transfers {
        &self.transfers
    }

    /// Starts the next frame, once this one has been shown.
    #[inline]
    pub fn retire(&mut self) {
        self.sprites.flush(|_| ());
        self.retire_copies();
    }

    /// All of `retire` that is left to do once the sprites have been flushed.
    #[inline(always)]
    pub fn retire_copies(&mut self) {
        self.palettes.retire();
        self.transfers.retire();
        if self.was_split {
            self.splits.clear();
        }
        (self.staged, self.display_changed) = (0, false);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Shows frames until all is loaded, and returns each word's address in video memory.
    fn addresses_written(frame: &mut Frame) -> Vec<u16> {
        let mut addresses = Vec::new();
        while !frame.is_loaded() {
            frame.finish();
            let before = addresses.len();
            for transfer in frame.transfers().as_slice() {
                let Shape { length, runs, step, stride } = transfer.shape;
                for run in 0..u16::from(runs) {
                    let start = transfer.to.0 + run * stride;
                    addresses.extend((0..length).map(|word| start + word * u16::from(step)));
                }
            }
            assert!((addresses.len() - before) * 2 <= 7200);
            frame.retire();
        }
        addresses
    }

    #[test]
    fn a_large_picture_arrives_whole_and_within_the_budget() {
        static PIXELS: Even<[u8; 700 * 32]> = Even([0; _]);
        static CELLS: Even<[u8; 40 * 48 * 2]> = Even([0; _]);
        let tiles = Tiles { pixels: Words::new(&PIXELS), home: Tile(3) };
        let picture = Picture { tiles, cells: Words::new(&CELLS), columns: 40 };
        let mut frame = Frame::default();
        frame.load_picture(&picture, Plane::Back, Spot::new(2, 0));
        let map = (0..48).flat_map(|row| (2..42).map(move |x| 0xE000 + row * 128 + x * 2));
        let expected: Vec<u16> = (3 * 32..703 * 32).step_by(2).chain(map).collect();
        assert_eq!(addresses_written(&mut frame), expected);
    }

    #[test]
    fn staging_past_the_budget_is_refused() {
        let mut frame = Frame::default();
        let staged =
            (0..100).filter(|_| frame.stage_rows(Plane::Front, Spot::default(), 2, 2).is_some());
        assert_eq!(staged.count(), 20);
        assert_eq!(frame.transfers().as_slice().len(), 20);
    }
}
