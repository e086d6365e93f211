//! Foes. A room's breeds are loaded as it is entered; a boss is streamed.

use super::{Lens, things::CROWN};
use crate::{
    art::den as art,
    den::{
        foes::{Breed, Foe, Stance},
        game::Game,
        shots::Look,
        space::{Side, Vector},
    },
    gfx::{
        Animation, Cell, Frame, PaletteLine, Point, Sheet, Sprite, SpriteList, SpriteSize, Stream,
        Tile,
    },
};

const FIRST_BOSS: usize = Breed::Gullet as usize;
/// From a foe's middle down to its feet.
const FEET: i16 = 5;
const BOSS_FEET: i16 = 12;

/// A breed's pictures where they lie in video memory, worked out once so that a frame only adds.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(2))]
struct Costume {
    pictures: [Cell; 9],
    shadow: Cell,
    /// From a foe's middle to the top left of its picture.
    corner: Point,
    size: SpriteSize,
}

#[derive(Debug)]
pub struct Beasts {
    costumes: [Costume; FIRST_BOSS],
    boss: Stream,
    boss_shadow: Option<Animation>,
    /// The shadows that the last `draw` found.
    shadows: heapless::Vec<(Point, Sprite), { crate::den::foes::MOST_FOES }, u8>,
}

impl Default for Beasts {
    fn default() -> Self {
        Self {
            costumes: [Costume::default(); _],
            boss: art::BOSS[0],
            boss_shadow: None,
            shadows: heapless::Vec::new(),
        }
    }
}

/// A hit shows in the flash's colours; a champion wears them, and shows a hit in its own.
#[inline(always)]
const fn glows(foe: &Foe) -> bool {
    (foe.flash & 6 != 0) != foe.champion
}

/// Shakes a foe that is winding up.
#[inline(always)]
fn tremor(foe: &Foe) -> i16 {
    if foe.stance == Stance::Telling { i16::from(foe.age & 2) - 1 } else { 0 }
}

impl Beasts {
    pub const fn has_boss(&self) -> bool {
        self.boss_shadow.is_some()
    }

    /// Loads the pictures of the room's foes, and of all that they may call.
    pub fn dress(&mut self, game: &Game, frame: &mut Frame) {
        let (mut home, mut dressed) = (art::BEAST_SPACE.home, [false; Breed::ALL.len()]);
        self.boss_shadow = None;
        for foe in game.foes.iter().flatten() {
            let mut next = Some(foe.breed);
            while let Some(breed) = next.filter(|&breed| !dressed[breed as usize]) {
                dressed[breed as usize] = true;
                home = self.load(breed as usize, home, frame);
                next = breed.nature().calls;
            }
        }
    }

    /// Returns the next free tile.
    #[inline(never)]
    fn load(&mut self, breed: usize, home: Tile, frame: &mut Frame) -> Tile {
        if let Some(boss) = breed.checked_sub(FIRST_BOSS) {
            let shadow = self.boss_shadow.insert(art::BOSS_SHADOWS[boss].at(home));
            frame.load_tiles(&shadow.tiles);
            return Tile(home.0 + shadow.tiles.count());
        }
        let sheet: &Sheet =
            art::RUNNERS.get(breed).unwrap_or_else(|| &art::BEASTS[breed - art::RUNNERS.len()]);
        let (sheet, shadow) = (sheet.at(home), &art::BEAST_SHADOWS[breed]);
        let shadow_home = Tile(home.0 + sheet.tiles.count());
        frame.load_tiles(&sheet.tiles);
        frame.load_tiles(&shadow.tiles_of(0, shadow_home));
        self.costumes[breed] = Costume {
            pictures: core::array::from_fn(|index| sheet.picture(index as u16).cell),
            shadow: shadow.first.showing(shadow_home),
            corner: Point::new(-sheet.origin.x, FEET - sheet.origin.y),
            size: sheet.size,
        };
        Tile(shadow_home.0 + sheet.size.tiles())
    }

    #[inline(never)]
    pub fn draw(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        self.shadows.clear();
        if game.foe_count == 0 {
            return;
        }
        for foe in game.foes.iter().flatten() {
            let Some(costume) = self.costumes.get(foe.breed as usize) else {
                self.draw_boss(game, foe, lens, frame);
                continue;
            };
            let Some(picture) = picture(foe) else { continue };
            let middle = lens.show(foe.at);
            let ground = middle.offset(costume.corner.x, costume.corner.y);
            if foe.champion || foe.frozen | foe.chilled != 0 {
                draw_token(
                    foe,
                    Point::new(middle.x, ground.y - i16::from(foe.lift)),
                    &mut frame.sprites,
                );
            }
            let west = if foe.velocity.x == 0 {
                game.arena.quarry.x < foe.at.x
            } else {
                foe.velocity.x < 0
            };
            let cell = costume.pictures[usize::from(picture).min(8)].mirrored(west);
            let cell = if glows(foe) { cell.in_line(PaletteLine::Three) } else { cell };
            let size = costume.size;
            frame
                .sprites
                .push(ground.offset(tremor(foe), -i16::from(foe.lift)), Sprite { size, cell });
            let _one_for_each_foe =
                self.shadows.push((ground, Sprite { size, cell: costume.shadow }));
        }
    }

    #[inline(never)]
    fn draw_boss(&mut self, game: &Game, foe: &Foe, lens: Lens, frame: &mut Frame) {
        let pose = match foe.stance {
            Stance::Hidden => return,
            Stance::Moving => foe.age >> 3 & 3,
            Stance::Telling => 4 + (foe.age >> 2 & 1),
            Stance::Striking => 6 + (foe.age >> 3 & 1),
        };
        // An elder wears a crown, not the champions' colours: a boss is hit too often for that.
        let line = if foe.flash & 2 != 0 { PaletteLine::Three } else { PaletteLine::Two };
        self.boss.first = self.boss.first.in_line(line);
        let at = lens.show(foe.at).offset(tremor(foe), BOSS_FEET - i16::from(foe.lift));
        if foe.champion || foe.frozen != 0 {
            draw_token(foe, at.offset(0, -40), &mut frame.sprites);
        }
        let west =
            if foe.velocity.x == 0 { game.arena.quarry.x < foe.at.x } else { foe.velocity.x < 0 };
        if let Some(pose) = art::BOSSES[foe.breed as usize - FIRST_BOSS].get(usize::from(pose)) {
            self.boss.draw(frame, pose, at, west);
        }
        if foe.lift > 0 {
            let ticks = i16::from(foe.timer);
            let landing = foe.at + Vector::new(foe.velocity.x * ticks, foe.velocity.y * ticks);
            frame.sprites.extend([art::SHOTS.place(Look::Mark as u16, lens.show(landing), false)]);
        }
    }

    #[inline(never)]
    pub fn draw_shadows(&self, game: &Game, lens: Lens, sprites: &mut SpriteList) {
        if let Some(shadow) = &self.boss_shadow
            && let Some(boss) = game.boss().filter(|boss| boss.stance != Stance::Hidden)
        {
            shadow.draw(sprites, 0, lens.show(boss.at).offset(0, BOSS_FEET), false);
        }
        sprites.extend(self.shadows.iter().copied());
    }
}

/// Runners have three pictures in each of three facings; the others four, a tell and a strike.
#[inline(always)]
fn picture(foe: &Foe) -> Option<u8> {
    if (foe.breed as usize) < art::RUNNERS.len() {
        let stride = if foe.velocity == Vector::ZERO {
            0
        } else {
            [0, 1, 2, 1][usize::from(foe.age >> 2 & 3)]
        };
        return Some(
            stride
                + match foe.facing {
                    Side::South => 0,
                    Side::North => 6,
                    _ => 3,
                },
        );
    }
    match foe.stance {
        Stance::Hidden if foe.breed != Breed::Mole => None,
        Stance::Moving | Stance::Hidden => Some(foe.age >> 3 & 3),
        Stance::Telling => Some(4),
        Stance::Striking => Some(5),
    }
}

/// Ice on a cold foe, or a crown on a champion.
#[inline(never)]
fn draw_token(foe: &Foe, top: Point, sprites: &mut SpriteList) {
    sprites.extend([match (foe.frozen, foe.chilled) {
        (0, 0) => art::PICKUPS.place(CROWN, top, false),
        (0, _) => art::SHOTS.place(Look::Flake as u16, top, false),
        _ => art::SHOTS.place(Look::Crystal as u16, top.offset(0, 10), false),
    }]);
}
