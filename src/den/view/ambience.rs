//! What moves in a floor's rooms and changes nothing: a shrine on the wall, and its weather.

use super::{HUD_HEIGHT, Lens};
use crate::{
    art::den as art,
    den::{
        floor::{Family, Purpose},
        game::Game,
        room::Ground,
        space::Square,
    },
};
use rimekit::gfx::{Frame, Plane, Point, Spot, SpriteList};

/// The columns of the squares under the shrines' left halves: clear of every door.
const SHRINES: [u8; 3] = [4, 13, 25];
/// The pictures of each floor in `shrines.png`.
const SHRINE_PICTURES: u8 = 3;
/// How each floor's motes drift, in quarters of a pixel a tick: leaves, spores, dust, embers, snow
/// and a gale.
const DRIFTS: [(i8, i8); 6] = [(1, 2), (1, -1), (-1, 1), (1, -3), (-1, 3), (-9, 4)];
/// Where they start, in a field of 512 x 256 that wraps.
static MOTES: [(u8, u8); 12] = [
    (3, 40),
    (27, 170),
    (45, 93),
    (68, 230),
    (86, 20),
    (110, 140),
    (129, 67),
    (152, 205),
    (170, 115),
    (195, 5),
    (213, 185),
    (238, 80),
];
const SWAY: [i8; 8] = [0, 2, 3, 2, 0, -2, -3, -2];

#[derive(Debug, Default)]
pub struct Shrines {
    /// How many of [`SHRINES`] have been seen to in this room.
    placed: u8,
    /// The picture that is in video memory.
    shown: Option<u8>,
}

impl Shrines {
    /// They take the tiles that other rooms' fixtures have, and so are only in fights.
    #[inline(never)]
    pub fn update(&mut self, game: &Game, frame: &mut Frame) {
        if game.purpose() != Purpose::Fight {
            return;
        }
        let picture =
            (game.pack.floor - 1) * SHRINE_PICTURES + (game.ticks >> 3) as u8 % SHRINE_PICTURES;
        if self.shown != Some(picture)
            && frame.put_tiles(&art::SHRINES.tiles_of(picture.into(), art::SHRINE_SPACE.home))
        {
            self.shown = Some(picture);
        }
        if let Some(&column) =
            SHRINES.get(usize::from(self.placed)).filter(|_| self.shown.is_some())
        {
            self.placed += u8::from(place(game, column, frame));
        }
    }
}

/// Puts a shrine and its mirror image on the north wall, if the room has that wall there. Returns
/// false if the frame had no room.
#[inline(never)]
fn place(game: &Game, column: u8, frame: &mut Frame) -> bool {
    let top = game.arena.shape.areas().0.top;
    let is_wall = |column, row| game.arena.grid.get(Square::new(column, row)) == Ground::Wall;
    if is_wall(column, top) || is_wall(column + 1, top) || !is_wall(column, top - 1) {
        return true;
    }
    let corner = Spot::new(column * 2 + 1, top * 2 - 2);
    let Some(cells) = frame.stage_columns(Plane::Front, corner, 4, 3) else { return false };
    let first = art::SHRINES.first.showing(art::SHRINE_SPACE.home);
    for (nth, (cell, tile)) in
        cells.iter_mut().zip([0, 1, 2, 3, 4, 5, 3, 4, 5, 0, 1, 2]).enumerate()
    {
        *cell = first.after(tile).mirrored(nth >= 6);
    }
    true
}

#[inline(never)]
pub fn draw_motes(game: &Game, Lens(origin): Lens, sprites: &mut SpriteList) {
    // Beside these rooms they would drift through the void.
    if matches!(game.arena.shape.family, Family::Across | Family::Down | Family::Ell) {
        return;
    }
    let (floor, ticks) = (usize::from(game.pack.floor - 1), game.ticks as i16);
    let (sheet, (across, down)) = (&art::MOTES[floor], DRIFTS[floor]);
    let origin =
        origin.offset(ticks.wrapping_mul(across.into()) >> 2, ticks.wrapping_mul(down.into()) >> 2);
    let (sprite, step) = (sheet.picture(0), (ticks >> 3) as u8);
    sprites.extend(MOTES.iter().filter_map(|&(x, y)| {
        let phase = step.wrapping_add(x);
        let x = origin.x + 2 * i16::from(x) + i16::from(SWAY[usize::from(phase & 7)]);
        let at = Point::new(x & 511, (origin.y + i16::from(y)) & 255);
        (at.y >= HUD_HEIGHT).then_some((at, sprite.mirrored(phase & 4 != 0)))
    }));
}
