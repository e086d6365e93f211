//! Foes. A room's breeds are loaded as it is entered; a boss is streamed.

use super::{
    HUD_HEIGHT, Lens,
    giant::Giant,
    things::{BOSS_SIGN, CROWN, draw_bolts, place, sprite_of},
    turns::is_crowded,
};
use crate::{
    art::den as art,
    den::{
        foes::{Attack, Breed, Figure, Foe, Stance, Traits},
        game::Game,
        room::{Body, MOST_FOE_TILES},
        shots::Look,
    },
};
use rimekit::gfx::{
    Animation, Cell, Frame, PaletteLine, Point, Pose, SCREEN_HEIGHT, SCREEN_WIDTH, Sheet, Sprite,
    SpriteList, SpriteSize, Stream, Tile,
};

/// From a foe's middle down to its feet.
const FEET: i16 = 5;
const BOSS_FEET: i16 = 12;
/// The places of a beast's pictures, after the four of its moving.
const TELL: u8 = 4;
const STRIKE: u8 = 5;
const GUARD: u8 = 6;

/// The tiles of a boss's largest pose.
const fn stream_tiles(boss: usize, guard: Option<u8>) -> u16 {
    let mut poses = art::BOSSES[boss];
    let mut most = match guard {
        Some(guard) => art::BOSS_GUARDS[guard as usize][0].tiles(),
        None => 0,
    };
    while let [pose, others @ ..] = poses {
        if pose.tiles() > most {
            most = pose.tiles();
        }
        poses = others;
    }
    most
}

// The compiler of the room plans refuses a room whose foes' `tiles` add up to more than there is
// space for. This checks that those figures hold for the art.
const _: () = {
    assert!(MOST_FOE_TILES <= art::BEAST_SPACE.tiles, "den/art.toml: `beast_space` is too small");
    let mut index = 0;
    while index < Breed::ALL.len() {
        let nature = Breed::ALL[index].nature();
        let (tiles, complete) = match nature.figure {
            Figure::Runner { runner, .. } => {
                let sheet = &art::RUNNERS[runner as usize];
                (sheet.tiles.count() + sheet.size.tiles(), sheet.pictures == 9)
            }
            Figure::Beast { beast, guard, .. } => {
                let sheet = &art::BEASTS[beast as usize];
                let more = 1 + guard.is_some() as u16;
                (sheet.tiles.count() + more * sheet.size.tiles(), sheet.pictures == GUARD)
            }
            Figure::Boss(boss) => {
                let boss = boss as usize;
                (
                    stream_tiles(boss, nature.boss_guard) + art::BOSS_SHADOWS[boss].tiles.count(),
                    art::BOSSES[boss].len() == 8,
                )
            }
        };
        assert!(
            complete && tiles <= nature.tiles,
            "den/foes.csv: a foe's figure has other clips than docs/den-design.md gives for its kind"
        );
        index += 1;
    }
};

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
    fn nth_picture(&self, foe: &Foe) -> u8 {
        let cycle = match self.is_runner {
            false => foe.stance as u8,
            true if foe.velocity.x | foe.velocity.y == 0 => 12 + foe.facing as u8,
            true => 8 + foe.facing as u8,
        };
        CYCLES.as_flattened()[usize::from((cycle << 3 | foe.age >> 2 & 7) & 127)]
    }

    #[inline(always)]
    fn picture(&self, foe: &Foe) -> Option<Cell> {
        self.pictures.get(usize::from(self.nth_picture(foe))).copied()
    }

    #[inline(always)]
    const fn corner(&self, foe: &Foe, lens: Lens) -> Point {
        lens.show(foe.at).offset(self.corner.x, self.corner.y)
    }
}

/// The picture for each step of a cycle, in a stance that can be seen.
const fn cycle(stance: Stance) -> [u8; 8] {
    match stance {
        Stance::Moving => [0, 0, 1, 1, 2, 2, 3, 3],
        Stance::Telling => [TELL; 8],
        Stance::Striking => [STRIKE; 8],
        Stance::Guarding | Stance::Fallen => [GUARD; 8],
        Stance::Burrowing => [0, 1, 2, 3, 0, 1, 2, 3],
        Stance::Dazed | Stance::Dying | Stance::Hidden => [0; 8],
    }
}

/// A row for each stance, and then the runners': running and standing, to the four sides from east.
static CYCLES: [[u8; 8]; 16] = [
    cycle(Stance::Moving),
    cycle(Stance::Telling),
    cycle(Stance::Striking),
    cycle(Stance::Guarding),
    cycle(Stance::Dazed),
    cycle(Stance::Burrowing),
    cycle(Stance::Fallen),
    cycle(Stance::Dying),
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
    costumes: [Costume; Breed::ALL.len()],
    /// The columns of the widest of the room's costumes.
    widest: u8,
    /// Whether the last frame drew backwards.
    backwards: bool,
    boss: Stream,
    boss_shadow: Option<Animation>,
    /// The boss's latest pose and whether it was mirrored, which is how it flies apart.
    boss_pose: Option<(&'static Pose, bool)>,
    /// A mini-boss, unless its room leaves no video memory for that.
    giant: Option<Giant>,
    /// The foes that have no costume of their own size.
    large: Traits,
}

impl Default for Beasts {
    #[inline(always)]
    fn default() -> Self {
        Self {
            costumes: [Costume::default(); _],
            widest: 0,
            backwards: false,
            boss: art::BOSS[0],
            boss_shadow: None,
            boss_pose: None,
            giant: None,
            large: Traits::BOSS,
        }
    }
}

/// A lesser foe's pictures, the one of its guard, and its shadow.
#[inline(never)]
fn sheets_of(breed: Breed) -> Option<(&'static Sheet, Option<&'static Sheet>, &'static Sheet)> {
    let (sheet, guard, shadow) = match breed.nature().figure {
        Figure::Runner { runner, shadow } => (&art::RUNNERS[usize::from(runner)], None, shadow),
        Figure::Beast { beast, guard, shadow } => (&art::BEASTS[usize::from(beast)], guard, shadow),
        Figure::Boss(_) => return None,
    };
    let guard = guard.and_then(|guard| art::GUARDS.get(usize::from(guard)));
    Some((sheet, guard, &art::BEAST_SHADOWS[usize::from(shadow)]))
}

/// A hit shows in the flash's colours; a champion wears them, and shows a hit in its own.
#[inline(always)]
const fn glows(foe: &Foe) -> bool {
    (foe.flash != 0) != foe.is(Traits::CHAMPION)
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
                self.load(breed, home, frame);
                home = Tile(home.0 + breed.nature().tiles);
                next = breed.nature().calls;
            }
        }
        let end = art::BEAST_SPACE.home.0 + art::BEAST_SPACE.tiles;
        let fits = |foe: &&Foe| {
            foe.is(Traits::MINI_BOSS)
                && home.0 + 4 * self.costumes[foe.breed as usize].size.tiles() <= end
        };
        self.giant = game.master().filter(fits).map(|_| Giant::new(home));
        self.large =
            if self.giant.is_some() { Traits::BOSS | Traits::MINI_BOSS } else { Traits::BOSS };
    }

    #[inline(never)]
    fn load(&mut self, breed: Breed, home: Tile, frame: &mut Frame) {
        if let Figure::Boss(boss) = breed.nature().figure {
            let shadow = self.boss_shadow.insert(art::BOSS_SHADOWS[usize::from(boss)].at(home));
            frame.load_tiles(&shadow.tiles);
            let stream = Tile(home.0 + shadow.tiles.count());
            self.boss = Stream::new(art::BOSS[0].first.showing(stream));
        }
        let Some((sheet, guard, shadow)) = sheets_of(breed) else { return };
        let sheet = sheet.at(home);
        let shadow_home = Tile(home.0 + sheet.tiles.count());
        frame.load_tiles(&sheet.tiles);
        frame.load_tiles(&shadow.tiles_of(0, shadow_home));
        let is_runner = matches!(breed.nature().figure, Figure::Runner { .. });
        let mut pictures = core::array::from_fn(|index| sheet.picture(index as u16).cell);
        if let Some(guard) = guard {
            let home = Tile(shadow_home.0 + sheet.size.tiles());
            frame.load_tiles(&guard.tiles_of(0, home));
            pictures[usize::from(GUARD)] = sheet.first.showing(home);
        } else if !is_runner {
            pictures[usize::from(GUARD)] = pictures[usize::from(TELL)];
        }
        self.widest = self.widest.max(sheet.size.columns());
        self.costumes[breed as usize] = Costume {
            pictures,
            shadow: shadow.first.showing(shadow_home),
            corner: Point::new(-sheet.origin.x, FEET - sheet.origin.y),
            size: sheet.size,
            is_runner,
        };
    }

    /// Draws all that can hurt: bolts and foes. A frame that `is_full` has no time to measure the
    /// crowd, and is taken to be crowded.
    pub fn draw(&mut self, game: &Game, lens: Lens, is_full: bool, frame: &mut Frame) {
        self.backwards = !self.backwards && (is_full || is_crowded(game, self.widest));
        if !self.backwards {
            draw_bolts(game, lens, false, &mut frame.sprites);
            if game.tokens {
                draw_tokens(game, lens, is_full, &mut frame.sprites);
            }
            self.draw_lesser(game.foes.iter(), game, lens, &mut frame.sprites);
        }
        match game.master() {
            Some(boss) if boss.is(Traits::BOSS) => self.draw_boss(game, boss, lens, frame),
            Some(elder) => self.draw_giant(game, elder, lens, frame),
            None => {}
        }
        if self.backwards {
            self.draw_lesser(game.foes.iter().rev(), game, lens, &mut frame.sprites);
            draw_bolts(game, lens, true, &mut frame.sprites);
            if game.tokens {
                draw_tokens(game, lens, is_full, &mut frame.sprites);
            }
        }
    }

    /// A foe's costume, unless it is large or cannot be seen.
    #[inline(always)]
    fn costume(&self, foe: &Foe) -> Option<&Costume> {
        let seen = foe.stance != Stance::Hidden && !foe.is(self.large);
        self.costumes.get(foe.breed as usize).filter(|_| seen)
    }

    #[inline(never)]
    fn draw_lesser<'a>(
        &self,
        foes: impl Iterator<Item = &'a Option<Foe>>,
        game: &Game,
        lens: Lens,
        sprites: &mut SpriteList,
    ) {
        sprites.extend(foes.filter_map(|foe| {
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

    #[inline(never)]
    fn draw_boss(&mut self, game: &Game, foe: &Foe, lens: Lens, frame: &mut Frame) {
        let nature = foe.breed.nature();
        let Figure::Boss(boss) = nature.figure else { return };
        let poses = art::BOSSES[usize::from(boss)];
        let guard = || art::BOSS_GUARDS.get(usize::from(nature.boss_guard?))?.first();
        let nth = |pose: u8| poses.get(usize::from(pose));
        let tunnels = || !foe.is_entering() && foe.attack() == Some(Attack::Tunnel);
        let pose = match foe.stance {
            Stance::Hidden if !tunnels() => None,
            Stance::Hidden => guard(),
            Stance::Guarding | Stance::Burrowing | Stance::Fallen => guard().or(nth(0)),
            Stance::Moving => nth(foe.age >> 3 & 3),
            Stance::Dazed => nth(0),
            Stance::Telling => nth(4 + (foe.age >> 2 & 1)),
            Stance::Striking | Stance::Dying => nth(6 + (foe.age >> 3 & 1)),
        };
        let Some(pose) = pose else { return };
        // It is hit so often that it flashes for only a part of each hit.
        let line = if foe.flash == 6 { PaletteLine::Three } else { PaletteLine::Two };
        self.boss.first = self.boss.first.in_line(line);
        let shudder = if foe.stance == Stance::Dying { i16::from(foe.age & 2) * 2 - 2 } else { 0 };
        let at = lens.show(foe.at).offset(tremor(foe) + shudder, BOSS_FEET - i16::from(foe.lift));
        let mirror = faces_west(foe, game);
        // One that is out of the picture has a sign at the nearest edge.
        let place = lens.show(foe.at);
        let edge = Point::new(
            place.x.clamp(-8, SCREEN_WIDTH + 8),
            place.y.clamp(HUD_HEIGHT - 4, SCREEN_HEIGHT + 24),
        );
        if edge != place {
            let edge = Point::new(
                place.x.clamp(20, SCREEN_WIDTH - 20),
                place.y.clamp(HUD_HEIGHT + 12, SCREEN_HEIGHT - 20),
            );
            art::PICKUPS.draw(
                &mut frame.sprites,
                BOSS_SIGN,
                edge.offset(0, i16::from(foe.age & 8) >> 2),
                false,
            );
        }
        if self.boss.hold(frame, pose) {
            self.boss_pose = Some((pose, mirror));
        }
        self.boss.draw_held(&mut frame.sprites, at, mirror);
    }

    #[inline(never)]
    fn draw_giant(&mut self, game: &Game, foe: &Foe, lens: Lens, frame: &mut Frame) {
        let (Some(giant), Some((sheet, guard, _))) = (&mut self.giant, sheets_of(foe.breed)) else {
            return;
        };
        let costume = &self.costumes[foe.breed as usize];
        let nth = costume.nth_picture(foe);
        let (source, picture) = match guard {
            _ if nth != GUARD || costume.is_runner => (sheet, nth),
            Some(guard) => (guard, 0),
            None => (sheet, TELL),
        };
        // The wolves' pictures are sent on the other beat.
        if game.ticks & 1 == 0 {
            giant.hold(nth, source, picture, frame);
        }
        if foe.stance != Stance::Hidden {
            let like =
                if foe.flash == 6 { sheet.first.in_line(PaletteLine::Three) } else { sheet.first };
            let Point { x, y } = costume.corner;
            let corner =
                lens.show(foe.at).offset(2 * (x + tremor(foe)), 2 * y - i16::from(foe.lift));
            giant.draw(sheet.size, like, corner, faces_west(foe, game), frame);
        }
    }

    /// A lesser foe is thrown on its back, and a boss flies apart.
    #[inline(never)]
    pub fn draw_body(&self, body: &Body, lens: Lens, sprites: &mut SpriteList) {
        let (life, at) = (i16::from(body.life), lens.show(body.at));
        if let Some((pose, mirror)) = self.boss_pose.filter(|_| body.breed.is_boss()) {
            let (age, first) = (
                i16::from(Body::BOSS_LIFE) - life,
                self.boss.first.in_line(PaletteLine::Two).mirrored(mirror),
            );
            for piece in pose.pieces {
                let (x, y) = (if mirror { piece.mirrored_x } else { piece.x }, piece.y + BOSS_FEET);
                let (across, down) =
                    (x + 4 * i16::from(piece.size.columns()), y + 4 * i16::from(piece.size.rows()));
                let at =
                    at.offset(x + ((across * age) >> 2), y + (((down + 2 * age - 16) * age) >> 3));
                sprites.push(at, Sprite { size: piece.size, cell: first.after(piece.tile) });
            }
        } else {
            let (costume, age) =
                (&self.costumes[body.breed as usize], i16::from(Body::LIFE) - life);
            let cell = costume.pictures[0].flipped(true).mirrored(age & 4 != 0);
            let cell = if age < 4 || life < 6 { cell.in_line(PaletteLine::Three) } else { cell };
            let across = if body.flies_west { -2 * age } else { 2 * age };
            let at = at.offset(costume.corner.x + across, costume.corner.y - ((age * life) >> 2));
            sprites.push(at, Sprite { size: costume.size, cell });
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

/// It faces the way it goes, or else the way that its shield points, or else the wolf.
#[inline(always)]
const fn faces_west(foe: &Foe, game: &Game) -> bool {
    match foe.velocity.x {
        0 if foe.is(Traits::SHIELD) => matches!(foe.facing, crate::den::space::Side::West),
        0 => game.arena.quarry.x < foe.at.x,
        across => across < 0,
    }
}

/// A mark where each that soars will land; else stars, ice, a flame or a crown over it.
#[inline(never)]
fn draw_tokens(game: &Game, lens: Lens, only_soaring: bool, sprites: &mut SpriteList) {
    sprites.extend(game.foes.iter().filter_map(|foe| {
        let foe = foe.as_ref().filter(|foe| !only_soaring || foe.is(Traits::SOARS))?;
        let (token, height) = match (foe.frozen, foe.chilled, foe.burning) {
            _ if foe.stance == Stance::Hidden => return None,
            _ if foe.lift > 0 && foe.is(Traits::SOARS) => {
                return Some(place(Look::Mark, lens.show(foe.landing())));
            }
            _ if foe.stance == Stance::Dazed => {
                (sprite_of(Look::Stars).mirrored(foe.age & 8 != 0), 16)
            }
            (0, 0, 0) if !foe.is(Traits::CHAMPION) => return None,
            (0, 0, 0) => (const { art::PICKUPS.picture(CROWN) }, 16),
            (0, 0, _) => (sprite_of(Look::FirePatch).mirrored(foe.age & 4 != 0), 12),
            (0, ..) => (sprite_of(Look::Flake), 14),
            _ => (sprite_of(Look::Crystal), 13),
        };
        let height = height
            + 12 * i16::from(foe.is(Traits::MINI_BOSS))
            + (foe.radius >> 4)
            + i16::from(foe.lift);
        Some((lens.show(foe.at).offset(-8, -height), token))
    }));
}
