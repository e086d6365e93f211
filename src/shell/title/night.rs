//! The title's scene: a wolf on a crag under the moon, drifting woods, snow and a glinting logo.

use crate::{
    art::title::{
        BACKDROP, BACKDROP_COLOURS, FRONT, FRONT_COLOURS, GLINT, GOLD_FONT, HOWL, SCENERY, SIT,
        SNOW, TILES, WOLF,
    },
    dice::{Dice, Seed},
    sound::Effect,
};
use rimekit::{
    audio::Cues,
    gfx::{Colour, Frame, Level, PaletteLine, Plane, Point, Spot, SpriteList, Stream, Window},
};

const VEIL: Colour = Colour::new(0, 0, 3);
const WOLF_FEET: Point = Point::new(230, 139);
/// The wolf's round, in ticks: it sits, lifts its head, howls, and lowers it.
const ROUND: u16 = 512;
const HOWL_STARTS: u16 = 160;
const HOWL_ENDS: u16 = 320;
/// The tips of the logo's letters, which glint in turn.
const GLINTS: [Point; 4] =
    [Point::new(72, 16), Point::new(206, 56), Point::new(150, 16), Point::new(268, 20)];
const FLAKES: usize = 24;
/// Flakes wrap round a field a little larger than the screen, in 16ths of a pixel.
const FIELD: Point = Point::new(336 * 16, 232 * 16);
const SWAY: [i16; 16] = [0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1];

#[derive(Debug, Hash)]
pub struct Night {
    ticks: u16,
    flakes: [Point; FLAKES],
    wolf: Stream,
    loaded: bool,
}

impl Night {
    pub fn new() -> Self {
        let mut dice = Dice::new(Seed::default());
        let mut within = |side: i16| dice.below(side as u16) as i16;
        let flakes = core::array::from_fn(|_| Point::new(within(FIELD.x), within(FIELD.y)));
        Self { ticks: 0, flakes, wolf: WOLF[0], loaded: false }
    }

    pub const fn ticks(&self) -> u16 {
        self.ticks
    }

    /// Under a `veil`, the backdrop sinks into blue so that text can be read on it.
    pub fn load(&mut self, frame: &mut Frame, veil: Level) {
        if !core::mem::replace(&mut self.loaded, true) {
            frame.load_tiles(&TILES);
            frame.load_tiles(&GOLD_FONT.tiles);
            frame.load_picture(&BACKDROP, Plane::Back, Spot::default());
        }
        *frame.palettes.line(PaletteLine::One) = FRONT_COLOURS[0];
        for (line, colours) in [PaletteLine::Two, PaletteLine::Three].iter().zip(&BACKDROP_COLOURS)
        {
            frame.palettes.veil(*line, colours, VEIL, veil);
        }
    }

    /// The logo and the crag are in the window, so that the menu can be written between them.
    pub fn paint_foreground(window: &mut Window) {
        for (row, cells) in (0..).zip(&FRONT.cells) {
            window.put(Spot::new(0, row), cells.iter().copied());
        }
    }

    pub fn tick(&mut self, wolf_is_seen: bool, cues: &mut Cues) {
        self.ticks = self.ticks.wrapping_add(1);
        if wolf_is_seen && self.ticks % ROUND == HOWL_STARTS + 16 {
            cues.play(Effect::Howl);
        }
        let wrap = |place: i16, side: i16| match place {
            ..0 => place + side,
            _ if place >= side => place - side,
            _ => place,
        };
        // Each quarter of the flakes is nearer, and falls faster, than the one before.
        let Point { x: wind, y: fall } = SCENERY.weather;
        for (nearness, flakes) in (1..).zip(self.flakes.chunks_mut(FLAKES / 4)) {
            let (dx, dy) = (wind * nearness / 4, fall * (nearness + 1) / 3);
            for flake in flakes {
                *flake = Point::new(wrap(flake.x + dx, FIELD.x), wrap(flake.y + dy, FIELD.y));
            }
        }
    }

    pub fn draw_sky(&self, frame: &mut Frame) {
        let drifted = |drift: i8| (self.ticks.wrapping_mul(drift as u16) >> 4) as i16;
        let bands = SCENERY.bands.iter().map(|band| (band.rows, drifted(band.drift)));
        frame.scroll_bands(Point::default(), bands);
    }

    pub fn draw_snow(&self, sprites: &mut SpriteList) {
        let mut phase = self.ticks >> 3;
        for (nearness, flakes) in (0..).zip(self.flakes.chunks(FLAKES / 4)) {
            let sprite = SNOW.picture(nearness);
            sprites.extend(flakes.iter().map(|flake| {
                phase = phase.wrapping_add(5);
                let sway = SWAY[usize::from(phase & 15)];
                (Point::new((flake.x >> 4) - 12 + sway, (flake.y >> 4) - 8), sprite)
            }));
        }
    }

    /// All that the menu has and the veiled pages lack: twinkling stars, glints and the wolf.
    pub fn draw_foreground(&mut self, frame: &mut Frame) {
        let turn = (self.ticks / 8).checked_rem(SCENERY.cycle.len() as u16).unwrap_or_default();
        SCENERY.turn_cycle(&mut frame.palettes, &BACKDROP_COLOURS, turn as u8);
        let glint = self.ticks % 128 / 5;
        if glint < u16::from(GLINT.pictures) {
            let at = GLINTS[usize::from(self.ticks / 128) % GLINTS.len()];
            frame.sprites.extend([GLINT.place(glint, at, false)]);
        }
        let time = self.ticks % ROUND;
        let pose = if (HOWL_STARTS..HOWL_ENDS).contains(&time) {
            let lifted = (time - HOWL_STARTS).min(HOWL_ENDS - 1 - time) / 8;
            &HOWL[usize::from(lifted).min(HOWL.len() - 1)]
        } else {
            &SIT[usize::from(time / 16 % SIT.len() as u16)]
        };
        self.wolf.draw(frame, pose, WOLF_FEET, true);
    }
}
