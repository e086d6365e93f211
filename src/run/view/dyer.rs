//! Puts the plain wolf's poses in other furs, a part in each frame.

use rimekit::gfx::{Cell, Coat, Frame, Pose, Stream, Tile};

const TILE_WORDS: u16 = 16;
/// The most that a frame dyes: about 35 lines' work. A whole pose would take up to 70.
const TILES_A_FRAME: u16 = 12;
/// The last part goes straight to the frame, so this is room for a pose of 36 tiles.
const KEPT_WORDS: usize = (2 * TILES_A_FRAME * TILE_WORDS) as usize;

/// Pale, with every other column of pixels left out.
pub static GHOSTLY: Coat = {
    const COLOURS: [u8; 16] = [0, 14, 4, 5, 5, 6, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
    let (mut bytes, mut pair) = ([0; 256], 0);
    while pair < bytes.len() {
        bytes[pair] = COLOURS[pair >> 4] << 4;
        pair += 1;
    }
    Coat::new(&bytes)
};

/// A pose in a dye, or as it is.
#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub pose: &'static Pose,
    pub dye: Option<&'static Coat>,
}

impl PartialEq for Look {
    fn eq(&self, other: &Self) -> bool {
        let address = |look: &Self| look.dye.map_or(core::ptr::null(), core::ptr::from_ref);
        core::ptr::eq(self.pose, other.pose) && address(self) == address(other)
    }
}

/// A wolf's place in video memory.
#[derive(Clone, Copy, Debug)]
pub struct Place {
    pub first: Cell,
    pub held: Option<Look>,
    pub wanted: Option<Look>,
}

impl Place {
    pub const fn of(stream: &Stream) -> Self {
        Self { first: stream.first, held: None, wanted: None }
    }
}

#[derive(Debug)]
pub struct Dyer {
    /// The look that is being made, and how many of its tiles are done.
    work: Option<(Look, u16)>,
    /// Which wolf that is for, or was for last.
    turn: usize,
    kept: [Cell; KEPT_WORDS],
}

impl Default for Dyer {
    #[inline(always)]
    fn default() -> Self {
        Self { work: None, turn: 0, kept: [Cell::BLANK; _] }
    }
}

impl Dyer {
    /// Brings each place nearer to the look that it wants. It dyes no more than `tiles`.
    #[inline(never)]
    pub fn serve(&mut self, frame: &mut Frame, mut places: [&mut Place; 2], tiles: u16) {
        for (nth, place) in places.iter_mut().enumerate() {
            if let Some(look @ Look { pose, dye: None }) = place.wanted
                && place.held != place.wanted
                && frame.put_tiles(&rimekit::gfx::Tiles {
                    pixels: pose.pixels,
                    home: place.first.tile(),
                })
            {
                place.held = Some(look);
                self.work = self.work.filter(|_| self.turn != nth);
            }
        }
        for nth in [self.turn ^ 1, self.turn] {
            let Place { held, wanted, .. } = *places[nth & 1];
            if self.work.is_none()
                && let Some(look) = wanted.filter(|look| look.dye.is_some() && held != wanted)
            {
                (self.work, self.turn) = (Some((look, 0)), nth);
            }
        }
        let place = &mut places[self.turn & 1];
        if tiles != 0
            && let Some(look) = self.go_on(frame, place.first.tile(), tiles.min(TILES_A_FRAME))
        {
            place.held = Some(look);
        }
    }

    /// Returns the look once it has been sent.
    fn go_on(&mut self, frame: &mut Frame, home: Tile, most: u16) -> Option<Look> {
        let (look, done) = self.work.as_mut()?;
        let (dye, tiles, words) = (look.dye?, look.pose.tiles(), *done * TILE_WORDS);
        let codes = look.pose.pixels.split_at(words).1;
        let (kept, free) = self.kept.split_at_mut_checked(words.into())?;
        if tiles - *done > most {
            let part = most.min(free.len() as u16 / TILE_WORDS);
            if part != 0 {
                dye.colour(codes, &mut free[..usize::from(part * TILE_WORDS)]);
                *done += part;
            }
            return None;
        }
        let (first, last) = frame.stage_tiles(home, tiles)?.split_at_mut_checked(kept.len())?;
        first.copy_from_slice(kept);
        dye.colour(codes, last);
        self.work.take().map(|(look, _)| look)
    }
}
