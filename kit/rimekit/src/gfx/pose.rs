//! Pictures that are made of several hardware sprites.

use super::{
    Cell, Frame, Point, SCREEN_HEIGHT, SCREEN_WIDTH, Sprite, SpriteList, SpriteSize, Tile, Tiles,
    Words, sprites::LEEWAY,
};
use core::hash::{Hash, Hasher};

/// One hardware sprite of a picture.
#[derive(Clone, Copy, Debug)]
#[repr(C)] // In the order of the sprite table.
pub struct Piece {
    /// From the picture's origin down to the sprite's top.
    pub y: i16,
    /// Its width and height.
    pub size: SpriteSize,
    /// Its first tile, counted from that of the animation or the stream.
    pub tile: u16,
    /// From the picture's origin to the sprite's left edge.
    pub x: i16,
    /// The same in a mirrored picture.
    pub mirrored_x: i16,
}

/// Where a pose's origin may lie for any of it to be in sight, either way round.
#[derive(Clone, Copy, Debug)]
struct Bounds {
    /// The least such place, and how many there are from it on.
    least: Point,
    width: u16,
    height: u16,
    /// Whether all of its pieces then have places that the hardware takes.
    is_small: bool,
}

impl Bounds {
    const fn of(mut pieces: &[Piece]) -> Self {
        const fn widen([least, most]: [i16; 2], start: i16, tiles: u8) -> [i16; 2] {
            let end = start + 8 * tiles as i16;
            [if start < least { start } else { least }, if end > most { end } else { most }]
        }
        let (mut across, mut down) = ([0; 2], [0; 2]);
        while let [piece, rest @ ..] = pieces {
            across = widen(across, piece.x, piece.size.columns());
            across = widen(across, piece.mirrored_x, piece.size.columns());
            (down, pieces) = (widen(down, piece.y, piece.size.rows()), rest);
        }
        let (width, height) = (across[1] - across[0], down[1] - down[0]);
        Self {
            least: Point::new(1 - across[1], 1 - down[1]),
            width: (SCREEN_WIDTH + width - 1) as u16,
            height: (SCREEN_HEIGHT + height - 1) as u16,
            is_small: width <= LEEWAY.x && height <= LEEWAY.y,
        }
    }

    #[inline(always)]
    const fn contains(&self, at: Point) -> bool {
        (at.x.wrapping_sub(self.least.x) as u16) < self.width
            && (at.y.wrapping_sub(self.least.y) as u16) < self.height
    }
}

/// The sprites of a picture with its origin at `at`.
#[inline(always)]
fn placed(
    pieces: &[Piece],
    first: Cell,
    at: Point,
    mirror: bool,
) -> impl ExactSizeIterator<Item = (Point, Sprite)> {
    let first = first.mirrored(mirror);
    pieces.iter().map(move |piece| {
        let x = if mirror { piece.mirrored_x } else { piece.x };
        (at.offset(x, piece.y), Sprite { size: piece.size, cell: first.after(piece.tile) })
    })
}

/// Pictures of any size, all in video memory at once.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    /// Those of every picture.
    pub tiles: Tiles,
    /// The first tile, with the palette and the priority.
    pub first: Cell,
    /// The hardware sprites of each.
    pub pictures: &'static [&'static [Piece]],
}

impl Animation {
    /// Shows a picture with its origin at `at`.
    #[inline]
    pub fn draw(&self, sprites: &mut SpriteList, index: u16, at: Point, mirror: bool) {
        if let Some(pieces) = self.pictures.get(usize::from(index)) {
            sprites.extend(placed(pieces, self.first, at, mirror));
        }
    }

    /// The same animation with its tiles at another home.
    #[must_use]
    pub const fn at(&self, home: Tile) -> Self {
        Self { tiles: Tiles { home, ..self.tiles }, first: self.first.showing(home), ..*self }
    }
}

/// A picture that stays in ROM until a [`Stream`] shows it.
#[derive(Debug)]
#[repr(align(4))] // 32 bytes, so that finding one in a list takes no multiply.
pub struct Pose {
    /// Its tiles, or if it has a coat, a code for each two pixels.
    pub pixels: Words,
    /// Its hardware sprites.
    pub pieces: &'static [Piece],
    /// What makes pixels of its codes, if it shares those with the same pose in other coats.
    pub coat: Option<&'static Coat>,
    bounds: Bounds,
}

/// The two pixels that each code of a [`Pose`] stands for, ready for either half of a word.
#[derive(Debug)]
pub struct Coat {
    left: [u16; 256],
    right: [u16; 256],
}

impl Coat {
    /// From the byte of video memory that each code stands for.
    pub const fn new(bytes: &[u8; 256]) -> Self {
        let (mut coat, mut code) = (Self { left: [0; _], right: [0; _] }, 0);
        while code < bytes.len() {
            (coat.left[code], coat.right[code]) = ((bytes[code] as u16) << 8, bytes[code] as u16);
            code += 1;
        }
        coat
    }

    /// Fills `words` with the pixels that `codes` stand for.
    #[inline(never)]
    pub fn colour(&self, codes: Words, words: &mut [Cell]) {
        // Half a tile at a time, so that the loop's own cost is small.
        let halves = words.as_chunks_mut::<8>().0.iter_mut().zip(codes.bytes().as_chunks::<16>().0);
        for (words, codes) in halves {
            for (word, &[left, right]) in words.iter_mut().zip(codes.as_chunks().0) {
                *word = Cell(self.left[usize::from(left)] | self.right[usize::from(right)]);
            }
        }
    }
}

/// Once a frame has put this many tiles in a coat, further poses wait for the next.
pub(super) const MOST_RECOLOURED: u16 = 12;

impl Pose {
    /// The asset compiler calls this.
    pub const fn new(pixels: Words, pieces: &'static [Piece], coat: Option<&'static Coat>) -> Self {
        Self { pixels, pieces, coat, bounds: Bounds::of(pieces) }
    }

    /// How many tiles it takes.
    pub const fn tiles(&self) -> u16 {
        self.pixels.count() / 16
    }

    /// Sends some of its `pixels` in the next vblank, if the frame has time.
    #[inline(always)]
    pub(super) fn put(&self, frame: &mut Frame, pixels: Words, home: Tile) -> bool {
        match self.coat {
            None => frame.put_tiles(&Tiles { pixels, home }),
            Some(coat) => frame.put_in_coat(coat, pixels, home),
        }
    }
}

impl Frame {
    #[inline(never)]
    fn put_in_coat(&mut self, coat: &Coat, codes: Words, home: Tile) -> bool {
        let tiles = codes.count() / 16;
        if self.recoloured >= MOST_RECOLOURED {
            return false;
        }
        let Some(words) = self.stage_tiles(home, tiles) else { return false };
        coat.colour(codes, words);
        self.recoloured += tiles;
        true
    }
}

/// A place in video memory that holds one pose at a time.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    /// The first tile, with the palette and the priority.
    pub first: Cell,
    pub(super) held: Option<&'static Pose>,
}

impl Stream {
    /// An empty stream, from the tile of `first` on.
    pub const fn new(first: Cell) -> Self {
        Self { first, held: None }
    }

    /// Shows a pose with its origin at `at`. If the vblank has no time for its tiles, the pose
    /// before it stays for another frame. One of up to 64 pixels across is shown whole or not at
    /// all: at the picture's edge, and when the sprite list is nearly full.
    #[inline(always)]
    pub fn draw(&mut self, frame: &mut Frame, pose: &'static Pose, at: Point, mirror: bool) {
        self.hold(frame, pose);
        self.draw_held(&mut frame.sprites, at, mirror);
    }

    /// The first half of `draw`. Returns whether the pose is in place.
    #[inline(always)]
    pub fn hold(&mut self, frame: &mut Frame, pose: &'static Pose) -> bool {
        self.holds(pose) || self.fetch(frame, pose)
    }

    /// Whether this very pose is in place.
    #[inline(always)]
    pub fn holds(&self, pose: &Pose) -> bool {
        core::ptr::eq(self.held.map_or(core::ptr::null(), core::ptr::from_ref), pose)
    }

    #[inline(never)]
    fn fetch(&mut self, frame: &mut Frame, pose: &'static Pose) -> bool {
        let fetched = pose.put(frame, pose.pixels, self.first.tile());
        if fetched {
            self.held = Some(pose);
        }
        fetched
    }

    /// The second half of `draw`, which is all that a pose needs while it lasts.
    #[inline(always)]
    pub fn draw_held(&self, sprites: &mut SpriteList, at: Point, mirror: bool) {
        let Some(held) = self.held.filter(|held| held.bounds.contains(at)) else { return };
        match (held.bounds.is_small, mirror) {
            (true, false) => show_small::<false>(held.pieces, sprites, self.first, at),
            (true, true) => show_small::<true>(held.pieces, sprites, self.first, at),
            (false, _) => show_large(held.pieces, sprites, self.first, at, mirror),
        }
    }
}

/// One for each way round, so that neither needs registers to tell them apart.
#[inline(never)]
fn show_small<const MIRROR: bool>(
    pieces: &[Piece],
    sprites: &mut SpriteList,
    first: Cell,
    at: Point,
) {
    sprites.extend_unculled(placed(pieces, first, at, MIRROR));
}

#[inline(never)]
fn show_large(pieces: &[Piece], sprites: &mut SpriteList, first: Cell, at: Point, mirror: bool) {
    sprites.extend(placed(pieces, first, at, mirror));
}

/// What a stream holds is no part of the rules' state.
impl Hash for Stream {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::Even;

    const fn piece(x: i16, y: i16) -> Piece {
        Piece { x, mirrored_x: -x - 32, y, size: SpriteSize::new(4, 4), tile: 0 }
    }

    #[test]
    fn a_figure_loses_no_piece_in_sight_and_gains_none_that_would_mask_or_wrap() {
        const NO_PIXELS: Words = Words::new(&Even([]));
        static POSES: [Pose; 3] = [
            Pose::new(NO_PIXELS, &[piece(-32, -100), piece(0, -4)], None),
            Pose::new(NO_PIXELS, &[piece(-33, -10), piece(0, -10)], None),
            Pose::new(NO_PIXELS, &[piece(-64, -128), piece(40, 20)], None),
        ];
        let across = (-200..600).map(|x| Point::new(x, 120));
        let places = across.chain((-200..500).map(|y| Point::new(9, y)));
        let is_seen = |(at, _): &(Point, Sprite)| {
            (-31..SCREEN_WIDTH).contains(&at.x) && (-31..SCREEN_HEIGHT).contains(&at.y)
        };
        for (at, mirror) in places.flat_map(|at| [(at, false), (at, true)]) {
            for pose in &POSES {
                let mut sprites = SpriteList::default();
                Stream { first: Cell(1), held: Some(pose) }.draw_held(&mut sprites, at, mirror);
                let wanted = placed(pose.pieces, Cell(1), at, mirror).filter(is_seen);
                assert!(sprites.iter().filter(is_seen).eq(wanted), "{at:?}");
                for (at, _) in sprites.iter() {
                    assert!((-127..384).contains(&at.x) && (-128..384).contains(&at.y), "{at:?}");
                }
            }
        }
    }
}
