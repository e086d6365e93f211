//! The room's colours: fades between rooms, and darkness, and the tints of slow time and of death.

use crate::{
    art::den as art,
    den::{
        foes::Stance,
        game::{Activity, DYING, Departure, Game},
    },
};
use rimekit::gfx::{Colour, Frame, Level, Palette, PaletteLine, Point, Sprite, SpriteList};

const SLOW_TINT: Colour = Colour::new(1, 2, 6);
const DEATH_TINT: Colour = Colour::new(2, 0, 0);
const DAWN: Colour = Colour::new(7, 7, 5);
/// The eighths of light that a room loses with all of its braziers out.
const DARKNESS: u8 = 5;
/// The colours that darkness leaves alone: a chapter's fire, and the beasts' red eyes.
const FIRE: core::ops::Range<usize> = 13..16;
const EYES: core::ops::Range<usize> = 13..14;
/// From dark to bright, what a beast's colours become when it is hit, or is a champion.
const EMBERS: [Colour; 6] = [
    Colour::new(3, 0, 0),
    Colour::new(6, 2, 0),
    Colour::new(7, 4, 0),
    Colour::new(7, 6, 1),
    Colour::new(7, 7, 4),
    Colour::new(7, 7, 7),
];

pub fn load(reduced_flashing: bool, frame: &mut Frame) {
    *frame.palettes.line(PaletteLine::Two) = art::BEAST_COLOURS;
    *frame.palettes.line(PaletteLine::Three) = art::BEAST_COLOURS.map(|Colour(bits)| {
        let brightness = (bits >> 1 & 7) + (bits >> 5 & 7) + (bits >> 9 & 7);
        EMBERS[usize::from(brightness * 5 / 18).min(if reduced_flashing { 2 } else { 5 })]
    });
}

/// A chapter's second floor has the pictures of its first, in other colours.
fn floor_colours(game: &Game) -> &'static Palette {
    let chapter = usize::from(game.pack.chapter());
    if game.pack.floor & 1 == 1 {
        &art::WALLS_COLOURS[chapter][0]
    } else {
        &art::LOWER_COLOURS[chapter]
    }
}

#[derive(Debug, Default)]
pub struct Light {
    /// Eighths of the way from darkness, as a room comes in.
    risen: u8,
    /// The colour that the chapter's are moved towards, and how many eighths of the way.
    shown: Option<(Colour, u8)>,
    /// The eighths of darkness that the beasts are in.
    gloom: u8,
}

impl Light {
    pub fn shine(&mut self, game: &Game, ready: bool, steady: bool, frame: &mut Frame) {
        self.risen = if ready { (self.risen + 3).min(8) } else { 0 };
        let gloom = match game.arena.unlit {
            0 => 0,
            unlit => DARKNESS + unlit - (game.arena.braziers.len() as u8).min(DARKNESS + unlit),
        };
        let fallen = &game.arena.bodies[0];
        let wash = match game.activity {
            Activity::Leaving(_) => (Colour::BLACK, 9u8.saturating_sub(3 * game.countdown)),
            Activity::Departing(Departure::Died) => {
                (DEATH_TINT, ((DYING - game.countdown) >> 3).min(6))
            }
            Activity::Departing(Departure::Won) => (DAWN, 7u8.saturating_sub(game.countdown >> 4)),
            // The room goes dark round a dying boss, and its end lights it.
            _ if fallen.life > 32 && fallen.breed.is_boss() && !steady => {
                (DAWN, (fallen.life - 32) >> 1)
            }
            _ if game.boss().is_some_and(|boss| boss.stance == Stance::Dying) => (Colour::BLACK, 5),
            _ if game.slowed > 0 => (SLOW_TINT, 3),
            _ => (Colour::BLACK, gloom.max(8 - self.risen)),
        };
        if self.shown.replace(wash) != Some(wash) {
            tint(game, wash, frame);
            if wash == (Colour::BLACK, gloom) {
                let lit = floor_colours(game);
                frame.palettes.line(PaletteLine::One)[FIRE].copy_from_slice(&lit[FIRE]);
            }
        } else if self.gloom != gloom {
            self.gloom = gloom;
            dim_beasts(gloom.saturating_sub(1), frame);
        }
    }
}

#[inline(never)]
fn tint(game: &Game, (colour, eighths): (Colour, u8), frame: &mut Frame) {
    let colours = floor_colours(game);
    frame.palettes.veil(PaletteLine::One, colours, colour, Level::eighths(eighths));
}

#[inline(never)]
fn dim_beasts(eighths: u8, frame: &mut Frame) {
    let line = PaletteLine::Two;
    frame.palettes.veil(line, &art::BEAST_COLOURS, Colour::BLACK, Level::eighths(eighths));
    frame.palettes.line(line)[EYES].copy_from_slice(&art::BEAST_COLOURS[EYES]);
}

/// A pool of light with its middle `at` a place.
#[inline(never)]
pub fn draw_glow(at: Point, sprites: &mut SpriteList) {
    let Sprite { size, cell } = const { art::GLOW.picture(0) };
    sprites.extend([(-32, -32), (0, -32), (-32, 0), (0, 0)].map(|(x, y)| {
        (at.offset(x, y), Sprite { size, cell: cell.mirrored(x == 0).flipped(y == 0) })
    }));
}
