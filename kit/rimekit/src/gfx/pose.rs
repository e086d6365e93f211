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
    pub pixels: Words,
    pub pieces: &'static [Piece],
}

/// A place in video memory that holds one pose at a time.
#[derive(Clone, Copy, Debug)]
pub struct Stream {
    /// The first tile, with the palette and the priority.
    pub first: Cell,
    held: Option<&'static Pose>,
}

impl Stream {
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
        let fetched = frame.put_tiles(&Tiles { pixels: pose.pixels, home: self.first.tile() });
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
