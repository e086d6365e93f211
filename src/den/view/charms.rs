//! What items put in the room: things that the wolf wears, and its companions.

use super::Lens;
use crate::{
    art::den as art,
    den::{game::Game, items::MOST_COMPANIONS, space::Vector},
};
use rimekit::gfx::{Frame, Point, Sheet, Tile};

/// From the wolf's feet to the crown of its head and to its back, at each of its baked facings.
const PERCHES: [[(i8, i8); 2]; 5] = [
    [(0, -14), (0, -12)],
    [(4, -14), (-2, -12)],
    [(5, -15), (-2, -11)],
    [(4, -17), (-2, -10)],
    [(0, -18), (0, -9)],
];
/// The baked facings that show the wolf from the side, in which a charm has its second picture.
const SIDE_ON: core::ops::RangeInclusive<usize> = 1..=3;

#[derive(Debug, Default)]
pub struct Charms {
    /// The charm and its picture that each place in video memory holds: the head's, the back's,
    /// and the companions'.
    held: [Option<(u8, bool)>; 2 + MOST_COMPANIONS],
}

impl Charms {
    /// `facing` is the wolf's baked one, and whether it is mirrored.
    #[inline(never)]
    pub fn draw_worn(
        &mut self,
        game: &Game,
        feet: Point,
        facing: (usize, bool),
        frame: &mut Frame,
    ) {
        let (baked, mirror) = facing;
        for (slot, (worn, (x, y))) in game.build.worn.into_iter().zip(PERCHES[baked]).enumerate() {
            // Seen from the front, its back is behind its head.
            if let Some(charm) = worn.filter(|_| slot == 0 || baked > 0) {
                let base = if slot == 0 { 4 } else { 0 };
                let at = feet.offset(if mirror { -x } else { x }.into(), i16::from(y) - base);
                self.draw(slot, (charm, SIDE_ON.contains(&baked)), at, mirror, frame);
            }
        }
    }

    #[inline(never)]
    pub fn draw_companions(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        let companions = game.build.companions.iter().zip(&game.companions);
        for (slot, (charm, companion)) in (2u16..).zip(companions) {
            let second = (game.ticks.wrapping_add(slot * 2)) & 8 != 0;
            let still = companion.velocity.within(Vector::ZERO, 4);
            let west = if still {
                (3..=5).contains(&game.wolf().facing)
            } else {
                companion.velocity.x < 0
            };
            let at = lens.show(companion.at).offset(0, -3);
            self.draw(slot.into(), (charm.picture, second), at, west, frame);
        }
    }

    #[inline(always)]
    fn draw(
        &mut self,
        slot: usize,
        wanted: (u8, bool),
        at: Point,
        mirror: bool,
        frame: &mut Frame,
    ) {
        let Some(sheet): Option<&Sheet> = art::CHARMS.get(usize::from(wanted.0)) else { return };
        let home = Tile(art::CHARM_SPACE.home.0 + slot as u16 * 4);
        if self.held[slot] != Some(wanted) && fetch(sheet, wanted.1, home, frame) {
            self.held[slot] = Some(wanted);
        }
        if self.held[slot].is_some() {
            let sprite = rimekit::gfx::Sprite { size: sheet.size, cell: sheet.first.showing(home) };
            frame.sprites.push(at.offset(-8, -8), sprite.mirrored(mirror));
        }
    }
}

#[inline(never)]
fn fetch(sheet: &Sheet, second: bool, home: Tile, frame: &mut Frame) -> bool {
    frame.put_tiles(&sheet.tiles_of(u16::from(second && sheet.pictures > 1), home))
}
