//! The scenery's colours: by day, by night, in a frenzy and under a flash.

use super::{Passage, Setting, Shot};
use crate::{
    art::run::{BACKDROP_COLOURS, FRENZY, HOURS, NIGHT, SCENERY, TERRAIN_COLOURS},
    run::{
        game::Game,
        stage::Scenery,
        start::{Course, Rules, Start},
    },
};
use rimekit::gfx::{Colour, Level, Palette, PaletteLine, Palettes, blend};

const SCENERIES: usize = Scenery::ALL.len();
const CYCLE_TICKS: u16 = 8;
const FLASH_TICKS: u8 = 4;
/// In a frenzy the backdrop drains towards grey and red, so that prey and meat stand out. That takes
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

/// The light by day. A seed of HUNT picks the forest's, so that runs do not all open alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Hour {
    #[default]
    AsDrawn,
    Dawn,
    Morning,
    /// The finale's, in every scenery.
    Spring,
}

impl Hour {
    pub fn of(start: &Start) -> Self {
        match (start.course, start.rules) {
            (Course::Finale, _) => Self::Spring,
            (_, Rules::Hunt) => {
                [Self::AsDrawn, Self::Dawn, Self::Morning][usize::from(start.seed.0 % 3)]
            }
            (_, Rules::Classic) => Self::AsDrawn,
        }
    }
}

impl Lighting {
    /// A scenery, some eighths of the way to a ramp's colours. Its terrain goes half as far.
    const fn graded(scenery: usize, ramp: &Palette, eighths: u8) -> Self {
        let day = &BACKDROP_COLOURS[scenery];
        let terrain = graded(&TERRAIN_COLOURS[scenery], ramp, eighths.saturating_sub(1) / 2)[0];
        let (plain, wild) = (graded(day, ramp, eighths), graded(day, &FRENZY, 5));
        let (mut backdrop, mut flashed, mut index) = ([plain; _], plain, 0);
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
        Self { terrain, backdrop, flashed }
    }

    /// With grass in place of the terrain's snow.
    const fn thawed(scenery: usize) -> Self {
        const FIRST_SNOW: usize = 8;
        let mut lighting = Self::graded(
            scenery,
            &HOURS[2],
            if scenery == Scenery::Forest as usize { 7 } else { 3 },
        );
        let snow = lighting.terrain.split_at_mut(FIRST_SNOW).1.split_at_mut(4).0;
        snow.copy_from_slice(&[
            Colour::new(0, 3, 1),
            Colour::new(1, 4, 1),
            Colour::new(3, 6, 1),
            Colour::new(5, 7, 2),
        ]);
        lighting
    }
}

/// For each scenery: by day, by night and in the spring.
static LIGHTINGS: [[Lighting; 3]; SCENERIES] = {
    let (mut table, mut scenery) = ([[Lighting::thawed(0); 3]; _], 0);
    while scenery < SCENERIES {
        let night = &NIGHT[scenery];
        table[scenery] = [
            Lighting::graded(scenery, night, 0),
            Lighting::graded(scenery, night, 8),
            Lighting::thawed(scenery),
        ];
        scenery += 1;
    }
    table
};
static DAWN: Lighting = Lighting::graded(Scenery::Forest as usize, &HOURS[0], 6);
static MORNING: Lighting = Lighting::graded(Scenery::Forest as usize, &HOURS[1], 7);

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

#[inline(never)]
fn lighting(setting: Setting, hour: Hour) -> &'static Lighting {
    let [day, night, spring] = &LIGHTINGS[setting.scenery as usize];
    match (hour, setting.scenery) {
        _ if setting.night => night,
        (Hour::Spring, _) => spring,
        (Hour::Dawn, Scenery::Forest) => &DAWN,
        (Hour::Morning, Scenery::Forest) => &MORNING,
        (Hour::AsDrawn | Hour::Dawn | Hour::Morning, _) => day,
    }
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
    hour: Hour,
    /// What the palettes have.
    terrain: Blend,
    backdrop: Tint,
    frenzy: u8,
    flash: u8,
    turn: u8,
    turn_is_due: bool,
}

impl Colours {
    pub fn at(hour: Hour) -> Self {
        Self { hour, ..Self::default() }
    }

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
        let (fullest, ticks) = if shot.calm {
            (FRENZY_STEPS / 2, CALM_STEP_TICKS)
        } else {
            (FRENZY_STEPS, STEP_TICKS)
        };
        if shot.time & (ticks - 1) == 0 {
            self.frenzy = if game.has_a_frenzy() {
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
            scenery.turn_cycle(palettes, &lighting(setting, self.hour).backdrop[0], self.turn);
        }
    }

    #[inline(never)]
    fn set_terrain(&mut self, palettes: &mut Palettes, terrain: Blend) {
        self.terrain = terrain;
        let (from, to) =
            (&lighting(terrain.from, self.hour).terrain, &lighting(terrain.to, self.hour).terrain);
        blend(palettes.line(PaletteLine::One), from, to, Level::eighths(terrain.eighths));
    }

    #[inline(never)]
    fn set_backdrop(&mut self, palettes: &mut Palettes, tint: Tint) {
        self.backdrop = tint;
        let lighting = lighting(tint.setting, self.hour);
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
