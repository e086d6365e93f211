//! A mini-boss: its breed's picture at twice the size, which takes no ROM.

use rimekit::gfx::{Cell, Frame, Point, Sheet, Sprite, SpriteSize, Tile};

/// The four pixels that each two become.
static DOUBLED: [Cell; 256] = {
    let (mut words, mut pair) = ([Cell::BLANK; 256], 0);
    while pair < 256 {
        words[pair as usize] = Cell((pair >> 4) * 0x1100 + (pair & 15) * 0x11);
        pair += 1;
    }
    words
};

#[derive(Clone, Copy, Debug)]
pub struct Giant {
    /// It takes four tiles for each of its breed's picture.
    home: Tile,
    /// Which of its costume's pictures is there.
    held: Option<u8>,
}

impl Giant {
    pub const fn new(home: Tile) -> Self {
        Self { home, held: None }
    }

    /// Sends a sheet's picture, which `key` stands for, unless it is in place.
    #[inline(never)]
    pub fn hold(&mut self, key: u8, sheet: &Sheet, picture: u8, frame: &mut Frame) {
        if self.held == Some(key) {
            return;
        }
        let Some(words) = frame.stage_tiles(self.home, 4 * sheet.size.tiles()) else { return };
        let tiles = sheet.tiles_of(picture.into(), self.home).pixels.bytes().as_chunks::<32>().0;
        // A tile becomes a sprite of 2 x 2, whose left column comes first.
        for (sprite, tile) in words.as_chunks_mut::<64>().0.iter_mut().zip(tiles) {
            let [left, right] = sprite.as_chunks_mut::<32>().0 else { return };
            let columns = left.as_chunks_mut().0.iter_mut().zip(right.as_chunks_mut().0);
            for ((left, right), &row) in columns.zip(tile.as_chunks::<4>().0) {
                let doubled = |nth: usize| DOUBLED[usize::from(row[nth])];
                let (a, b) = (doubled(0), doubled(1));
                *left = [a, b, a, b];
                let (a, b) = (doubled(2), doubled(3));
                *right = [a, b, a, b];
            }
        }
        self.held = Some(key);
    }

    /// `like` gives the palette line and the priority.
    #[inline(never)]
    pub fn draw(
        &self,
        size: SpriteSize,
        like: Cell,
        corner: Point,
        mirror: bool,
        frame: &mut Frame,
    ) {
        let mut cell = like.showing(self.home).mirrored(mirror);
        for column in 0..size.columns() * u8::from(self.held.is_some()) {
            let x = 16 * i16::from(if mirror { size.columns() - 1 - column } else { column });
            for row in 0..i16::from(size.rows()) {
                frame
                    .sprites
                    .push(corner.offset(x, 16 * row), Sprite { size: SpriteSize::new(2, 2), cell });
                cell = cell.after(4);
            }
        }
    }
}
