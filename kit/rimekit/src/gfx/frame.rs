//! Everything that the next vblank will do to the picture.

use super::{
    Cell, Display, Even, Level, Palettes, Picture, Plane, Point, SCREEN_ROWS, Spot, SpriteList,
    Tile, Tiles, Transfers, Window, Words,
    transfers::Shape,
    vram::{PLANE_COLUMNS, PLANE_ROWS, ROW_BYTES, SCROLL_TABLE, VramAddress},
};
use heapless::Deque;

const STAGE_WORDS: usize = 1280;
const BACKLOG_LENGTH: usize = 48;
/// Bytes between the scroll table's entries for one row of cells and the next.
const SCROLL_ROW_BYTES: u8 = 32;

static BLANK_PLANE: Even<[u8; ROW_BYTES as usize * PLANE_ROWS as usize]> = Even([0; _]);

/// A copy from ROM that may take several frames: rows of `width` words, a plane's row apart.
#[derive(Debug)]
struct Upload {
    words: Words,
    to: VramAddress,
    width: u8,
}

/// The next picture. Sprites start afresh in each frame; all else keeps its value.
///
/// `put_*` and `stage_*` happen in the next vblank or are refused. `load_*` always happens, in
/// order, with the time that the next vblanks have left over. Transfers point into the frame, so
/// it must not move between drawing and showing.
#[derive(Debug)]
pub struct Frame {
    pub sprites: SpriteList,
    pub palettes: Palettes,
    pub window: Window,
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

    /// Looks at each plane from a point. Call it first in a frame, while the budget has room.
    pub fn scroll(&mut self, front: Point, back: Point) {
        self.scroll_down([front.y, back.y], false);
        if let Some(table) = self.stage(SCROLL_TABLE, Shape::line(2)) {
            table.copy_from_slice(&[scroll_word(front.x), scroll_word(back.x)]);
        }
    }

    /// Like `scroll`, with the back plane in bands from the top: each a number of rows and its x.
    #[inline(always)]
    pub fn scroll_bands(&mut self, front: Point, bands: impl IntoIterator<Item = (u8, i16)>) {
        self.scroll_down([front.y, 0], true);
        let shape =
            Shape { length: SCREEN_ROWS.into(), runs: 2, step: SCROLL_ROW_BYTES, stride: 2 };
        let Some(table) = self.stage(SCROLL_TABLE, shape) else { return };
        let (front_rows, mut back_rows) = table.split_at_mut(SCREEN_ROWS.into());
        front_rows.fill(scroll_word(front.x));
        for (rows, x) in bands {
            let Some(band) = back_rows.split_off_mut(..usize::from(rows)) else { return };
            band.fill(scroll_word(x));
        }
    }

    #[inline]
    fn scroll_down(&mut self, lines: [i16; 2], banded: bool) {
        if (self.display.vertical_scroll, self.display.banded) != (lines, banded) {
            let display = self.display_mut();
            (display.vertical_scroll, display.banded) = (lines, banded);
        }
    }

    /// Completes the queue once all is drawn, and says whether the vblank has more than sprites to
    /// send. The hardware layer calls it, or a host in its place.
    #[inline(always)]
    pub fn finish(&mut self) -> bool {
        let mut any = self.palettes.finish();
        if !self.window.is_sent() {
            self.window.send(&mut self.transfers);
        }
        if self.loading {
            self.send_backlog();
        }
        any |= self.display_changed;
        any || !self.transfers.as_slice().is_empty()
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
        (self.staged, self.display_changed) = (0, false);
    }
}

/// The VDP takes how far a plane is moved right, which is the opposite of where it is looked at.
const fn scroll_word(x: i16) -> Cell {
    Cell(x.wrapping_neg() as u16)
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
