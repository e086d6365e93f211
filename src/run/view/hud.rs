//! Scores and banners. They are sprites, since the window would hide the walls that hang there.

use crate::{
    art::{
        common::FONT,
        run::{DIGITS, MEAT},
    },
    gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList, Still, text},
    run::{game::Game, start::Rival},
    screens::panel::glyph_sprite,
};
use heapless::Vec;

const TOP: i16 = 10;
const MARGIN: i16 = 16;
const LABEL_WIDTH: i16 = 20;
const DIGIT_WIDTH: i16 = 13;
const SECOND_LEFT: i16 = SCREEN_WIDTH - MARGIN - LABEL_WIDTH - 3 * DIGIT_WIDTH;
/// Under the scores and the hints and above the course: its letters share few lines with any.
const BANNER_TOP: i16 = 33;
const BANNER_TICKS: u8 = 100;
const BUMP_TICKS: u8 = 6;

/// The sprites change seldom, and are worked out only then.
#[derive(Debug, Default)]
pub struct Hud {
    sprites: Vec<Still, 24, u16>,
    /// How many of them, the first, are the letters; `None` when those are out of date.
    lettering: Option<u16>,
    /// Whether the scores, which follow, are up to date.
    fresh: bool,
    scores: [u16; 2],
    /// Ticks for which each score is still lifted by its latest point.
    bumps: [u8; 2],
    /// The score to beat, or 0.
    pub best: u16,
    banner: &'static [u8],
    banner_ticks: u8,
}

impl Hud {
    pub fn new(banner: &'static str) -> Self {
        Self { banner: banner.as_bytes(), banner_ticks: BANNER_TICKS, ..Self::default() }
    }

    /// Shows up to eight letters for a moment.
    pub fn announce(&mut self, banner: &'static str) {
        (self.banner, self.banner_ticks, self.lettering) = (banner.as_bytes(), BANNER_TICKS, None);
    }

    /// Returns whether the best score was beaten in this tick.
    #[inline]
    pub fn tick(&mut self, game: &Game) -> bool {
        for ((shown, bump), wolf) in self.scores.iter_mut().zip(&mut self.bumps).zip(&game.wolves) {
            self.fresh &= *bump != 1;
            *bump = bump.saturating_sub(1);
            if *shown != wolf.score {
                (*shown, *bump, self.fresh) = (wolf.score, BUMP_TICKS, false);
            }
        }
        if self.banner_ticks == 1 {
            self.lettering = None;
        }
        self.banner_ticks = self.banner_ticks.saturating_sub(1);
        let beaten = self.best != 0 && self.scores[0] > self.best;
        if beaten {
            self.best = 0;
        }
        beaten
    }

    /// Lays the sprites out again if that is needed, and says whether it was.
    #[inline]
    pub fn refresh(&mut self, game: &Game) -> bool {
        let stale = !self.fresh || self.lettering.is_none();
        if stale {
            self.lay_out(game.rival == Rival::Player);
        }
        stale
    }

    #[inline]
    pub fn draw(&self, sprites: &mut SpriteList) {
        sprites.extend_still(&self.sprites);
    }

    #[inline(never)]
    fn lay_out(&mut self, is_race: bool) {
        self.sprites.truncate(self.lettering.unwrap_or_default().into());
        if self.lettering.is_none() {
            self.letter(is_race);
        }
        (self.lettering, self.fresh) = (Some(self.sprites.len() as u16), true);
        self.score(0, MARGIN + LABEL_WIDTH);
        if is_race {
            self.score(1, SECOND_LEFT + LABEL_WIDTH);
        }
    }

    fn letter(&mut self, is_race: bool) {
        if is_race {
            self.letters(b"1P", Point::new(MARGIN, TOP + 4));
            self.letters(b"2P", Point::new(SECOND_LEFT, TOP + 4));
        } else {
            self.add(Point::new(MARGIN, TOP), MEAT.picture(0));
        }
        if self.best != 0 {
            let corner = Point::new(SCREEN_WIDTH - MARGIN - 32, TOP);
            self.letters(b"BEST", corner);
            self.letters(&text::decimal::<4>(self.best.min(9999), b' '), corner.offset(0, 8));
        }
        if self.banner_ticks != 0 {
            let left = SCREEN_WIDTH / 2 - 4 * self.banner.len() as i16;
            self.letters(self.banner, Point::new(left, BANNER_TOP));
        }
    }

    fn score(&mut self, player: usize, mut x: i16) {
        let y = if self.bumps[player] == 0 { TOP } else { TOP - 2 };
        for digit in text::decimal::<4>(self.scores[player].min(9999), 0) {
            if digit != 0 {
                self.add(Point::new(x, y), DIGITS.picture((digit - b'0').into()));
                x += DIGIT_WIDTH;
            }
        }
    }

    #[inline(never)]
    fn letters(&mut self, text: &[u8], mut at: Point) {
        for &ascii in text {
            if ascii != b' ' {
                self.add(at, glyph_sprite(FONT.glyph(ascii)));
            }
            at.x += 8;
        }
    }

    #[inline]
    fn add(&mut self, at: Point, sprite: Sprite) {
        let _fits = Still::new(at, sprite).map(|still| self.sprites.push(still));
    }
}
