//! The scenery's colours: by day, by night, in a frenzy and under a flash.

use super::{Passage, Setting, Shot};
use crate::{
    art::run::{BACKDROP_COLOURS, FRENZY, NIGHT, SCENERY, TERRAIN_COLOURS},
    run::{game::Game, stage::Scenery, start::Rival},
};
use rimekit::gfx::{Colour, Level, Palette, PaletteLine, Palettes, blend};

const SCENERIES: usize = Scenery::ALL.len();
const CYCLE_TICKS: u16 = 8;
const FLASH_TICKS: u8 = 4;
/// In a frenzy the backdrop drains to grey and red, so that prey and meat stand out. That takes
/// this many steps, each of a few ticks. With reduced flashing it goes slowly, and only half way.
const FRENZY_STEPS: u8 = 4;
const STEP_TICKS: u16 = 4;
const CALM_STEP_TICKS: u16 = 16;

/// All of a setting's colours, worked out when the game is built.
#[derive(Clone, Copy)]
struct Lighting {
    terrain: Palette,
    /// At each step of a frenzy, from none.
    backdrop: [[Palette; 2]; FRENZY_STEPS as usize + 1],
    flashed: [Palette; 2],
}

/// For each scenery, by day and by night.
static LIGHTINGS: [[Lighting; 2]; SCENERIES] = {
    const fn lighting(terrain: Palette, plain: [Palette; 2], day: &[Palette; 2]) -> Lighting {
        let (wild, mut backdrop, mut flashed) = (graded(day, &FRENZY, 8), [plain; _], plain);
        let mut index = 0;
        while index < 32 {
            let (line, nth, mut step) = (index / 16, index % 16, 1);
            flashed[line][nth] = brightened(plain[line][nth]);
            while step <= FRENZY_STEPS {
                let level = Level::eighths(8 / FRENZY_STEPS * step);
                backdrop[step as usize][line][nth] =
                    plain[line][nth].towards(wild[line][nth], level);
                step += 1;
            }
            index += 1;
        }
        Lighting { terrain, backdrop, flashed }
    }
    let first = lighting(FRENZY, BACKDROP_COLOURS[0], &BACKDROP_COLOURS[0]);
    let (mut table, mut scenery) = ([[first; 2]; _], 0);
    while scenery < SCENERIES {
        let (terrain, day) = (&TERRAIN_COLOURS[scenery], &BACKDROP_COLOURS[scenery]);
        let night = &NIGHT[scenery];
        table[scenery] = [
            lighting(terrain[0], *day, day),
            lighting(graded(terrain, night, 3)[0], graded(day, night, 8), day),
        ];
        scenery += 1;
    }
    table
};

/// Moves each colour some eighths of the way to the one that a ramp has for its brightness.
const fn graded<const N: usize>(lines: &[Palette; N], ramp: &Palette, eighths: u8) -> [Palette; N] {
    let mut lines = *lines;
    let mut rest = lines.as_flattened_mut();
    while let [colour, later @ ..] = rest {
        let (red, green, blue) = (colour.0 >> 1 & 7, colour.0 >> 5 & 7, colour.0 >> 9 & 7);
        let brightness = ((3 * red + 5 * green + 2 * blue) * 15 + 35) / 70;
        *colour = colour.towards(ramp[brightness as usize], Level::eighths(eighths));
        rest = later;
    }
    lines
}

/// Two levels up in each channel, which keeps dark colours apart as a blend with white would not.
const fn brightened(colour: Colour) -> Colour {
    const fn raised(bits: u16) -> u16 {
        if bits & 7 < 5 { (bits & 7) + 2 } else { 7 }
    }
    Colour::new(raised(colour.0 >> 1), raised(colour.0 >> 5), raised(colour.0 >> 9))
}

fn lighting(setting: Setting) -> &'static Lighting {
    &LIGHTINGS[setting.scenery as usize][usize::from(setting.night)]
}

/// The terrain's colours, some eighths of the way from one setting's to the next's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blend {
    pub from: Setting,
    pub to: Setting,
    pub eighths: u8,
}

/// What decides the backdrop's colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Tint {
    setting: Setting,
    hidden: bool,
    flashed: bool,
    /// In steps.
    frenzy: u8,
}

#[derive(Debug, Default)]
pub struct Colours {
    /// What the palettes have.
    terrain: Blend,
    backdrop: Tint,
    frenzy: u8,
    flash: u8,
    turn: u8,
    turn_is_due: bool,
}

impl Colours {
    pub fn load(&mut self, palettes: &mut Palettes, setting: Setting) {
        self.set_terrain(palettes, Blend { from: setting, to: setting, eighths: 0 });
        self.set_backdrop(palettes, Tint { setting, ..Tint::default() });
    }

    pub const fn flash(&mut self, shot: &Shot) {
        self.flash = if shot.calm { 0 } else { FLASH_TICKS };
    }

    pub fn tick(&mut self, game: &Game, shot: &Shot) {
        self.flash = self.flash.saturating_sub(1);
        self.turn_is_due |= shot.time.is_multiple_of(CYCLE_TICKS);
        let [first, second] = &game.wolves;
        let is_wild = first.is_frenzied() || game.rival == Rival::Player && second.is_frenzied();
        let (fullest, ticks) = if shot.calm {
            (FRENZY_STEPS / 2, CALM_STEP_TICKS)
        } else {
            (FRENZY_STEPS, STEP_TICKS)
        };
        if shot.time & (ticks - 1) == 0 {
            self.frenzy = if is_wild {
                (self.frenzy + 1).min(fullest)
            } else {
                self.frenzy.saturating_sub(1)
            };
        }
    }

    /// Mends one thing that is out of date.
    pub fn draw(&mut self, palettes: &mut Palettes, terrain: Blend, passage: &Passage) {
        let (setting, hidden) = (passage.shown(), passage.backdrop().is_none());
        let tint = Tint { setting, hidden, flashed: self.flash != 0, frenzy: self.frenzy };
        if tint != self.backdrop {
            self.set_backdrop(palettes, tint);
        } else if terrain != self.terrain {
            self.set_terrain(palettes, terrain);
        } else if core::mem::take(&mut self.turn_is_due)
            && tint == (Tint { setting, ..Tint::default() })
        {
            let scenery = &SCENERY[setting.scenery as usize];
            self.turn =
                if usize::from(self.turn) + 1 < scenery.cycle.len() { self.turn + 1 } else { 0 };
            scenery.turn_cycle(palettes, &lighting(setting).backdrop[0], self.turn);
        }
    }

    #[inline(never)]
    fn set_terrain(&mut self, palettes: &mut Palettes, terrain: Blend) {
        self.terrain = terrain;
        let (from, to) = (&lighting(terrain.from).terrain, &lighting(terrain.to).terrain);
        blend(palettes.line(PaletteLine::One), from, to, Level::eighths(terrain.eighths));
    }

    #[inline(never)]
    fn set_backdrop(&mut self, palettes: &mut Palettes, tint: Tint) {
        self.backdrop = tint;
        let lighting = lighting(tint.setting);
        for (nth, line) in [PaletteLine::Two, PaletteLine::Three].into_iter().enumerate() {
            let line = palettes.line(line);
            match tint {
                Tint { hidden: true, .. } => line.fill(SCENERY[tint.setting.scenery as usize].fog),
                Tint { flashed: true, .. } => *line = lighting.flashed[nth],
                Tint { frenzy, .. } => *line = lighting.backdrop[usize::from(frenzy)][nth],
            }
        }
    }
}
