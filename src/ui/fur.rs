//! Shows the plain wolf's poses in any [`Fur`], so that no fur needs pixels of its own in the ROM.

use crate::outfit::Fur;
use rimekit::gfx::{Cell, Coat, Frame, Point, Pose, Sprite, SpriteList};

/// What the cast palette's five tones of fur, from the dark saddle to white, and the mane become.
const fn dye([saddle, dark, middle, light, white]: [u8; 5], mane: u8) -> Coat {
    let colours = [0, 1, saddle, dark, middle, light, white, 7, 8, 9, 10, 11, 12, 13, mane, 15];
    let (mut bytes, mut pair) = ([0; 256], 0);
    while pair < bytes.len() {
        bytes[pair] = colours[pair >> 4] << 4 | colours[pair & 15];
        pair += 1;
    }
    Coat::new(&bytes)
}

/// For each fur after the first.
static DYES: [Coat; Fur::ALL.len() - 1] = [
    dye([7, 15, 15, 9, 9], 6),
    dye([4, 5, 5, 6, 6], 12),
    dye([7, 2, 2, 3, 3], 8),
    dye([1, 2, 3, 4, 4], 10),
    dye([1, 7, 2, 3, 5], 9),
    dye([7, 7, 8, 8, 9], 10),
    dye([2, 3, 3, 14, 14], 6),
    dye([15, 15, 9, 10, 10], 6),
    dye([11, 11, 12, 12, 13], 9),
];

/// What turns the plain wolf's pixels into those of a fur. The plain one needs none.
pub fn dye_of(fur: Fur) -> Option<&'static Coat> {
    DYES.get((fur as usize).wrapping_sub(1))
}

/// The tiles that a busy frame dyes, and those of the largest pose that can be dyed in parts.
const TILES_IN_A_FRAME: u16 = 4;
const MOST_SLOW_TILES: u16 = 16;

/// A pose that is being dyed over several frames.
#[derive(Debug)]
pub struct Dyeing {
    pose: Option<&'static Pose>,
    done_words: u16,
    words: [Cell; MOST_SLOW_TILES as usize * 16],
}

impl Default for Dyeing {
    #[inline(always)]
    fn default() -> Self {
        Self { pose: None, done_words: 0, words: [Cell::BLANK; _] }
    }
}

/// A `Stream` for a wolf in a fur. A new pose takes about 2.5 lines a tile, unless the fur is plain.
#[derive(Clone, Copy, Debug)]
pub struct FurStream {
    first: Cell,
    dye: Option<&'static Coat>,
    held: Option<&'static Pose>,
}

impl FurStream {
    /// In the place of the stream that starts at `first`.
    pub fn new(first: Cell, fur: Fur) -> Self {
        Self { first, dye: dye_of(fur), held: None }
    }

    /// Sends a pose of the plain wolf, unless it is in place. Returns whether it then is.
    #[inline(never)]
    pub fn hold(&mut self, frame: &mut Frame, pose: &'static Pose) -> bool {
        if self.held.is_some_and(|held| core::ptr::eq(held, pose)) {
            return true;
        }
        let (pixels, home) = (pose.pixels, self.first.tile());
        let is_sent = match self.dye {
            None => frame.put_tiles(&rimekit::gfx::Tiles { pixels, home }),
            Some(dye) => {
                frame.stage_tiles(home, pose.tiles()).map(|to| dye.colour(pixels, to)).is_some()
            }
        };
        if is_sent {
            self.held = Some(pose);
        }
        is_sent
    }

    /// The same, but a frame that `is_busy` dyes only a part. A pose that has been begun is finished
    /// first, so that a quick animation skips poses and does not stall.
    #[inline(never)]
    pub fn hold_in_time(
        &mut self,
        frame: &mut Frame,
        pose: &'static Pose,
        dyeing: &mut Dyeing,
        is_busy: bool,
    ) {
        let is_held = self.held.is_some_and(|held| core::ptr::eq(held, pose));
        let is_slow = is_busy && !is_held && pose.tiles() <= MOST_SLOW_TILES;
        let Some(dye) = self.dye.filter(|_| is_slow) else {
            (dyeing.pose, dyeing.done_words) = (None, 0);
            self.hold(frame, pose);
            return;
        };
        let coming = *dyeing.pose.get_or_insert(pose);
        let (done, all) = (dyeing.done_words, coming.pixels.count());
        dyeing.done_words = all.min(done + 16 * TILES_IN_A_FRAME);
        let part = &mut dyeing.words[done.into()..dyeing.done_words.into()];
        dye.colour(coming.pixels.split_at(done).1, part);
        if dyeing.done_words == all
            && let Some(to) = frame.stage_tiles(self.first.tile(), coming.tiles())
        {
            to.copy_from_slice(&dyeing.words[..all.into()]);
            (self.held, dyeing.done_words) = (dyeing.pose.take(), 0);
        }
    }

    /// Shows the pose that is in place, with its origin at `at`.
    #[inline(never)]
    pub fn draw_held(&self, sprites: &mut SpriteList, at: Point, mirror: bool) {
        let first = self.first.mirrored(mirror);
        sprites.extend(self.held.map_or(&[][..], |pose| pose.pieces).iter().map(|piece| {
            let x = if mirror { piece.mirrored_x } else { piece.x };
            (at.offset(x, piece.y), Sprite { size: piece.size, cell: first.after(piece.tile) })
        }));
    }

    pub fn draw(&mut self, frame: &mut Frame, pose: &'static Pose, at: Point, mirror: bool) {
        self.hold(frame, pose);
        self.draw_held(&mut frame.sprites, at, mirror);
    }
}

/// What it holds is no part of the rules' state.
impl core::hash::Hash for FurStream {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}
