//! Foes. A room's breeds are loaded as it is entered; a boss is streamed.

use super::{
    Lens,
    things::CROWN,
    turns::{could_fill_a_line, rotated},
};
use crate::{
    art::den as art,
    den::{
        foes::{Breed, Foe, Stance},
        game::Game,
        shots::Look,
        space::Vector,
    },
};
use rimekit::gfx::{
    Animation, Cell, Frame, PaletteLine, Point, Sheet, Sprite, SpriteList, SpriteSize, Stream, Tile,
};

const FIRST_BOSS: usize = Breed::Gullet as usize;
/// From a foe's middle down to its feet.
const FEET: i16 = 5;
const BOSS_FEET: i16 = 12;

/// A breed's pictures where they lie in video memory, worked out once so that a frame only adds.
/// Its size is a power of two, which spares a multiply.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct Costume {
    pictures: [Cell; 12],
    shadow: Cell,
    /// From a foe's middle to the top left of its picture.
    corner: Point,
    size: SpriteSize,
    is_runner: bool,
}

impl Costume {
    #[inline(always)]
    fn picture(&self, foe: &Foe) -> Option<Cell> {
        let cycle = match self.is_runner {
            false => foe.stance as u8,
            true if foe.velocity.x | foe.velocity.y == 0 => 8 + foe.facing as u8,
            true => 4 + foe.facing as u8,
        };
        let picture = CYCLES.as_flattened()[usize::from(cycle << 3 | foe.age >> 2 & 7)];
        self.pictures.get(usize::from(picture)).copied()
    }

    #[inline(always)]
    const fn corner(&self, foe: &Foe, lens: Lens) -> Point {
        lens.show(foe.at).offset(self.corner.x, self.corner.y)
    }
}

/// The picture for each step of a cycle. The first four rows are for the stances of those that do
/// not run. Runners have the rest: running and then standing, each to the four sides from east.
static CYCLES: [[u8; 8]; 12] = [
    [0, 0, 1, 1, 2, 2, 3, 3],
    [4; 8],
    [5; 8],
    [0, 1, 2, 3, 0, 1, 2, 3],
    [3, 4, 5, 4, 3, 4, 5, 4],
    [0, 1, 2, 1, 0, 1, 2, 1],
    [3, 4, 5, 4, 3, 4, 5, 4],
    [6, 7, 8, 7, 6, 7, 8, 7],
    [3; 8],
    [0; 8],
    [3; 8],
    [6; 8],
];

#[derive(Debug)]
pub struct Beasts {
    costumes: [Costume; FIRST_BOSS],
    /// The columns of the widest of the room's costumes.
    widest: u8,
    boss: Stream,
    boss_shadow: Option<Animation>,
}

impl Default for Beasts {
    fn default() -> Self {
        Self { costumes: [Costume::default(); _], widest: 0, boss: art::BOSS[0], boss_shadow: None }
    }
}

/// A hit shows in the flash's colours; a champion wears them, and shows a hit in its own.
#[inline(always)]
const fn glows(foe: &Foe) -> bool {
    (foe.flash != 0) != foe.champion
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
        (self.widest, self.boss_shadow) = (0, None);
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
        self.widest = self.widest.max(sheet.size.columns());
        self.costumes[breed] = Costume {
            pictures: core::array::from_fn(|index| sheet.picture(index as u16).cell),
            shadow: shadow.first.showing(shadow_home),
            corner: Point::new(-sheet.origin.x, FEET - sheet.origin.y),
            size: sheet.size,
            is_runner: breed < art::RUNNERS.len(),
        };
        Tile(shadow_home.0 + sheet.size.tiles())
    }

    pub fn draw(&mut self, game: &Game, lens: Lens, frame: &mut Frame) {
        if game.tokens {
            draw_tokens(game, lens, &mut frame.sprites);
        }
        if let Some(boss) = game.boss() {
            self.draw_boss(game, boss, lens, frame);
        }
        self.draw_lesser(game, lens, &mut frame.sprites);
    }

    /// A foe's costume, unless it is a boss or cannot be seen.
    #[inline(always)]
    fn costume(&self, foe: &Foe) -> Option<&Costume> {
        let seen = foe.stance != Stance::Hidden || foe.breed == Breed::Mole;
        self.costumes.get(foe.breed as usize).filter(|_| seen)
    }

    #[inline(never)]
    fn draw_lesser(&self, game: &Game, lens: Lens, sprites: &mut SpriteList) {
        // Foes that overlap flicker as they take turns, so they do only when a line could be full.
        let ahead = sprites.count() + game.wolves.len() as u8;
        let crowded = could_fill_a_line(ahead, game.foe_count, self.widest);
        for foes in rotated(&game.foes, if crowded { game.ticks } else { 0 }) {
            sprites.extend(foes.iter().filter_map(|foe| {
                let foe = foe.as_ref()?;
                let costume = self.costume(foe)?;
                // In this order, no value is held for long, and all stay in registers.
                let cell = costume.picture(foe)?;
                let cell = if glows(foe) { cell.in_line(PaletteLine::Three) } else { cell };
                let cell = cell.mirrored(faces_west(foe, game));
                let at = costume.corner(foe, lens).offset(tremor(foe), -i16::from(foe.lift));
                Some((at, Sprite { size: costume.size, cell }))
            }));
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
        let line = if foe.flash & 4 != 0 { PaletteLine::Three } else { PaletteLine::Two };
        self.boss.first = self.boss.first.in_line(line);
        let at = lens.show(foe.at).offset(tremor(foe), BOSS_FEET - i16::from(foe.lift));
        if let Some(pose) = art::BOSSES[foe.breed as usize - FIRST_BOSS].get(usize::from(pose)) {
            self.boss.draw(frame, pose, at, faces_west(foe, game));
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
        sprites.extend(game.foes.iter().filter_map(|foe| {
            let foe = foe.as_ref()?;
            let costume = self.costume(foe)?;
            Some((costume.corner(foe, lens), Sprite { size: costume.size, cell: costume.shadow }))
        }));
    }
}

/// It faces the way it goes, or else the wolf.
#[inline(always)]
const fn faces_west(foe: &Foe, game: &Game) -> bool {
    (if foe.velocity.x == 0 { game.arena.quarry.x - foe.at.x } else { foe.velocity.x }) < 0
}

/// Ice on each cold foe, and a crown on each other champion.
#[inline(never)]
fn draw_tokens(game: &Game, lens: Lens, sprites: &mut SpriteList) {
    sprites.extend(game.foes.iter().filter_map(|foe| {
        let foe = foe.as_ref()?;
        let (token, height) = match (foe.frozen, foe.chilled) {
            (0, 0) if !foe.champion => return None,
            (0, 0) => (const { art::PICKUPS.picture(CROWN) }, 16),
            (0, _) => (const { art::SHOTS.picture(Look::Flake as u16) }, 14),
            _ => (const { art::SHOTS.picture(Look::Crystal as u16) }, 13),
        };
        let height = height + (foe.radius >> 4) + i16::from(foe.lift);
        (foe.stance != Stance::Hidden).then(|| (lens.show(foe.at).offset(-8, -height), token))
    }));
}
