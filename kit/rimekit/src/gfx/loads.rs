//! Copies from ROM that may take several frames. They use the time that each vblank has left over.

use super::{
    Even, Frame, Level, Packed, PackedTiles, Part, Picture, Plane, Spot, Tiles, Words,
    vram::{PLANE_COLUMNS, PLANE_ROWS, ROW_BYTES, VramAddress},
};
use heapless::Deque;

const MOST_LOADS: usize = 48;
const TILE_WORDS: u16 = 16;
/// What a frame unpacks while the picture is lit, unless the game allows more.
const LIT_BYTES: u16 = 512;

static BLANK_PLANE: Even<[u8; ROW_BYTES as usize * PLANE_ROWS as usize]> = Even([0; _]);

/// What [`Frame::load_tiles`] takes: [`Tiles`] or [`PackedTiles`].
pub trait Loadable {
    /// Joins the frame's queue of loads.
    fn load(&self, frame: &mut Frame);
}

impl Loadable for Tiles {
    #[inline]
    fn load(&self, frame: &mut Frame) {
        frame.loads.push(Load::Rows(self.pixels, self.home.into(), PLANE_COLUMNS));
    }
}

impl Loadable for PackedTiles {
    #[inline(never)]
    fn load(&self, frame: &mut Frame) {
        for part in self.parts {
            frame.loads.push(match part {
                Part::Plain(tiles) => Load::Rows(tiles.pixels, tiles.home.into(), PLANE_COLUMNS),
                Part::InWindow(tiles) => {
                    Load::Rows(tiles.pixels, tiles.home.into(), TILE_WORDS as u8)
                }
                Part::Packed(packed) => Load::Packed(packed),
            });
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Load {
    /// Rows of this many words, a plane's row apart.
    Rows(Words, VramAddress, u8),
    Packed(&'static Packed),
}

/// The loads that are not done yet, in order.
#[derive(Debug, Default)]
pub(super) struct Loads {
    /// Whether the queue has anything, which is quicker to ask than the queue.
    pub(super) waiting: bool,
    queue: Deque<Load, MOST_LOADS>,
    /// What is left of the first in the queue, if that is packed and has begun.
    unpacking: Option<Packed>,
    /// What the game has allowed for the next unpacking.
    allowed_bytes: Option<u16>,
}

impl Loads {
    #[inline(never)]
    fn push(&mut self, load: Load) {
        assert!(self.queue.push_back(load).is_ok(), "too many loads at once");
        self.waiting = true;
    }
}

impl Frame {
    /// Sends tiles to their home, after all that was loaded before. [`Frame::is_loaded`] tells when.
    pub fn load_tiles(&mut self, tiles: &impl Loadable) {
        tiles.load(self);
    }

    /// Loads a picture's tiles, and then its map with the top left corner at `at`.
    pub fn load_picture(&mut self, picture: &Picture, plane: Plane, at: Spot) {
        self.load_tiles(&picture.tiles);
        self.load_map(picture, plane, at);
    }

    /// The map alone, for a picture whose tiles are in place: they came with the scene's `TILES`, or
    /// it is shown more than once.
    pub fn load_map(&mut self, picture: &Picture, plane: Plane, at: Spot) {
        self.loads.push(Load::Rows(picture.cells, plane.at(at), picture.columns));
    }

    /// Clears a plane.
    pub fn load_blank(&mut self, plane: Plane) {
        let blank = Words::new(&BLANK_PLANE);
        self.loads.push(Load::Rows(blank, plane.at(Spot::default()), PLANE_COLUMNS));
    }

    /// Whether all loads and all of the window will be in place after the next vblank.
    pub fn is_loaded(&self) -> bool {
        !self.loads.waiting && self.window.is_sent()
    }

    /// Lets this frame unpack this many bytes of what is being loaded. Each 16 take about a line.
    ///
    /// Without it, a lit picture unpacks 512, and a dark one all that the frame has room to stage.
    pub fn allow_unpacking(&mut self, bytes: u16) {
        self.loads.allowed_bytes = self.loads.waiting.then_some(bytes);
    }

    #[inline(never)]
    pub(super) fn send_loads(&mut self) {
        let lit = self.palettes.brightness() != Level::NONE;
        if lit && self.palettes.are_new() {
            self.transfers.leave_time_for_palettes();
        }
        let usual = if lit { LIT_BYTES } else { u16::MAX };
        let mut allowed_tiles = self.loads.allowed_bytes.take().unwrap_or(usual) / (2 * TILE_WORDS);
        while let Some(load) = self.loads.queue.front_mut() {
            let is_done = match load {
                Load::Rows(words, to, width) => {
                    (*words, *to) =
                        self.transfers.push_part(*words, *to, (*width).into(), ROW_BYTES.into());
                    words.count() == 0
                }
                &mut Load::Packed(packed) => self.unpack_some(packed, &mut allowed_tiles),
            };
            if !is_done {
                return;
            }
            self.loads.queue.pop_front();
        }
        self.loads.waiting = false;
    }

    /// Stages as many tiles as the frame has room and time for, and says whether they were the last.
    fn unpack_some(&mut self, packed: &Packed, allowed_tiles: &mut u16) -> bool {
        let mut left = self.loads.unpacking.take().unwrap_or(*packed);
        let tiles = left.tiles.min(*allowed_tiles).min(self.free_words() / TILE_WORDS);
        if tiles != 0
            && let Some(words) = self.stage_tiles(left.home, tiles)
        {
            left.unpack(words);
            *allowed_tiles -= tiles;
        }
        self.loads.unpacking = (left.tiles != 0).then_some(left);
        left.tiles == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Shape, Tile};

    /// Shows frames until all is loaded, and returns each word's address in video memory.
    fn addresses_written(frame: &mut Frame) -> Vec<u16> {
        let mut addresses = Vec::new();
        while !frame.is_loaded() {
            frame.finish();
            let before = addresses.len();
            for transfer in frame.transfers().as_slice() {
                let Shape { length, runs, step, stride } = transfer.shape();
                for run in 0..u16::from(runs) {
                    let start = transfer.to().0 + run * stride;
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
        static PARTS: [Part; 1] =
            [Part::Plain(Tiles { pixels: Words::new(&PIXELS), home: Tile(3) })];
        let tiles = PackedTiles { home: Tile(3), tiles: 700, parts: &PARTS };
        let picture = Picture { tiles, cells: Words::new(&CELLS), columns: 40 };
        let mut frame = Frame::default();
        frame.load_picture(&picture, Plane::Back, Spot::new(2, 0));
        let map = (0..48).flat_map(|row| (2..42).map(move |x| 0xE000 + row * 128 + x * 2));
        let expected: Vec<u16> = (3 * 32..703 * 32).step_by(2).chain(map).collect();
        assert_eq!(addresses_written(&mut frame), expected);
    }

    #[test]
    fn a_lit_frame_unpacks_no_more_than_it_is_allowed() {
        static PARTS: [Part; 1] = [Part::Packed(Packed {
            home: Tile(5),
            tiles: 200,
            bytes: &[0; 900],
            rows: &[[crate::gfx::Cell::BLANK; 2]; 256],
            halves: &[0; 256],
            unlisted: &[],
        })];
        let mut frame = Frame::default();
        frame.palettes.set_brightness(Level::FULL);
        frame.load_tiles(&PackedTiles { home: Tile(5), tiles: 200, parts: &PARTS });
        for (allowed, words) in [(None, 256), (Some(0), 0), (Some(1024), 512), (None, 256)] {
            allowed.into_iter().for_each(|bytes| frame.allow_unpacking(bytes));
            frame.finish();
            let sent = frame.transfers().as_slice().iter().map(|transfer| transfer.shape().words());
            assert_eq!(sent.sum::<u16>(), words);
            frame.retire();
        }
        assert!(addresses_written(&mut frame).into_iter().eq((69 * 32..205 * 32).step_by(2)));
    }
}
