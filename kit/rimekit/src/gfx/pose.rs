//! Pictures that are made of several hardware sprites.

use super::{Cell, Frame, Point, Sprite, SpriteList, SpriteSize, Tile, Tiles, Words};
use core::hash::{Hash, Hasher};

/// One hardware sprite of a picture.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    /// From the picture's origin to the sprite's top left corner.
    pub x: i16,
    pub mirrored_x: i16,
    pub y: i16,
    pub size: SpriteSize,
    /// Its first tile, counted from that of the animation or the stream.
    pub tile: u16,
}

#[inline(always)]
fn draw(pieces: &[Piece], sprites: &mut SpriteList, first: Cell, at: Point, mirror: bool) {
    let first = first.mirrored(mirror);
    // So few that pushing each is quicker than getting ready for many.
    for piece in pieces {
        let x = if mirror { piece.mirrored_x } else { piece.x };
        sprites.push(
            at.offset(x, piece.y),
            Sprite { size: piece.size, cell: first.after(piece.tile) },
        );
    }
}

/// Pictures of any size, all in video memory at once.
#[derive(Clone, Copy, Debug)]
pub struct Animation {
    pub tiles: Tiles,
    /// The first tile, with the palette and the priority.
    pub first: Cell,
    pub pictures: &'static [&'static [Piece]],
}

impl Animation {
    /// Shows a picture with its origin at `at`.
    #[inline]
    pub fn draw(&self, sprites: &mut SpriteList, index: u16, at: Point, mirror: bool) {
        if let Some(pieces) = self.pictures.get(usize::from(index)) {
            draw(pieces, sprites, self.first, at, mirror);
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
pub struct Pose {
    /// Its tiles, or if it has a coat, a code for each two pixels.
    pub pixels: Words,
    /// Its hardware sprites.
    pub pieces: &'static [Piece],
    /// What makes pixels of its codes, if it shares those with the same pose in other coats.
    pub coat: Option<&'static Coat>,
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
    /// before it stays for another frame.
    #[inline(always)]
    pub fn draw(&mut self, frame: &mut Frame, pose: &'static Pose, at: Point, mirror: bool) {
        self.hold(frame, pose);
        if mirror {
            self.show::<true>(&mut frame.sprites, at)
        } else {
            self.show::<false>(&mut frame.sprites, at)
        }
    }

    /// One for each way, so that neither needs registers to tell them apart.
    #[inline(never)]
    fn show<const MIRROR: bool>(&self, sprites: &mut SpriteList, at: Point) {
        self.draw_held(sprites, at, MIRROR);
    }

    /// The first half of `draw`. Returns whether the pose is in place.
    #[inline(always)]
    pub fn hold(&mut self, frame: &mut Frame, pose: &'static Pose) -> bool {
        self.holds(pose) || self.fetch(frame, pose)
    }

    #[inline(always)]
    pub fn holds(&self, pose: &Pose) -> bool {
        self.held.is_some_and(|held| core::ptr::eq(held, pose))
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
        if let Some(held) = self.held {
            draw(held.pieces, sprites, self.first, at, mirror);
        }
    }
}

/// What a stream holds is no part of the rules' state.
impl Hash for Stream {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
