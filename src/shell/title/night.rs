//! The title's scene: a wolf on a crag under the moon, drifting woods, snow and a glinting logo.

use crate::{
    art::title::{
        BACKDROP, FRONT, FRONT_COLOURS, GLINT, GOLD_FONT, HOWL, SCENERY, SIT, TILES, WEATHER, WOLF,
    },
    camp::Outlook,
    outfit::Fur,
    sound::Effect,
    ui::{
        fur::FurStream,
        thaw::{self, Weather},
    },
};
use rimekit::{
    audio::Cues,
    gfx::{Frame, Level, PaletteLine, Plane, Point, Spot, SpriteList, Window},
};

const WOLF_FEET: Point = Point::new(230, 139);
/// The wolf's round, in ticks: it sits, lifts its head, howls, and lowers it.
const ROUND: u16 = 512;
const HOWL_STARTS: u16 = 160;
const HOWL_ENDS: u16 = 320;
/// The tips of the logo's letters, which glint in turn.
const GLINTS: [Point; 4] =
    [Point::new(72, 11), Point::new(206, 51), Point::new(150, 11), Point::new(268, 15)];

#[derive(Debug, Hash)]
pub struct Night {
    ticks: u16,
    weather: Weather,
    wolf: FurStream,
    /// Counts the frames in which the stars have twinkled.
    frames: u8,
    loaded: bool,
}

impl Night {
    pub fn new() -> Self {
        let wolf = FurStream::new(WOLF[0].first, Fur::Ice);
        Self { ticks: 0, weather: Weather::default(), wolf, frames: 0, loaded: false }
    }

    pub const fn is_loaded(&self) -> bool {
        self.loaded
    }

    pub const fn ticks(&self) -> u16 {
        self.ticks
    }

    /// Under a `veil`, the backdrop sinks into blue so that text can be read on it.
    pub fn load(&mut self, frame: &mut Frame, outlook: &Outlook, veil: Level) {
        if !core::mem::replace(&mut self.loaded, true) {
            frame.load_tiles(&TILES);
            frame.load_tiles(&GOLD_FONT.tiles);
            frame.load_picture(&BACKDROP, Plane::Back, Spot::default());
        }
        *frame.palettes.line(PaletteLine::One) = FRONT_COLOURS[0];
        thaw::colour_backdrop(&mut frame.palettes, outlook.shards, veil);
        self.wolf = FurStream::new(WOLF[0].first, outlook.fur);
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
        self.weather.tick(0);
    }

    pub fn draw_sky(&self, frame: &mut Frame) {
        let drifted = |drift: i8| (self.ticks.wrapping_mul(drift as u16) >> 4) as i16;
        let bands = SCENERY.bands.iter().map(|band| (band.rows, drifted(band.drift)));
        frame.scroll_bands(Point::default(), bands);
    }

    pub fn draw_weather(&self, sprites: &mut SpriteList, shards: u8) {
        self.weather.draw(sprites, &WEATHER, shards, self.ticks);
    }

    /// All that the menu has and the veiled pages lack: twinkling stars, glints and the wolf.
    pub fn draw_foreground(&mut self, frame: &mut Frame) {
        self.frames = self.frames.wrapping_add(1);
        thaw::twinkle(&mut frame.palettes, self.frames.into());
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
