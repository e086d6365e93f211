//! Scores and banners. They are sprites, since the window would hide the walls that hang there.

use crate::{
    art::{
        common::FONT,
        run::{DIGITS, MEAT},
    },
    gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList, SpriteSize, text},
    run::game::{Game, Rival},
};
use heapless::Vec;

const TOP: i16 = 8;
const MARGIN: i16 = 12;
const DIGIT_WIDTH: i16 = 13;
/// Under the scores and above the course, so that its letters share few lines with either.
const BANNER_TOP: i16 = 26;
const BANNER_TICKS: u8 = 100;
const BUMP_TICKS: u8 = 6;

/// The sprites change seldom, and are worked out only then.
#[derive(Debug, Default)]
pub struct Hud {
    sprites: Vec<(Point, Sprite), 24, u8>,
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
    /// Shows up to eight letters for a moment.
    pub fn announce(&mut self, banner: &'static str) {
        (self.banner, self.banner_ticks, self.fresh) = (banner.as_bytes(), BANNER_TICKS, false);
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
        self.fresh &= self.banner_ticks != 1;
        self.banner_ticks = self.banner_ticks.saturating_sub(1);
        let beaten = self.best != 0 && self.scores[0] > self.best;
        if beaten {
            self.best = 0;
        }
        beaten
    }

    #[inline]
    pub fn draw(&mut self, sprites: &mut SpriteList, game: &Game) {
        if !self.fresh {
            self.lay_out(game);
        }
        sprites.extend(self.sprites.iter().copied());
    }

    #[inline(never)]
    fn lay_out(&mut self, game: &Game) {
        self.fresh = true;
        self.sprites.clear();
        if game.rival == Rival::Player {
            self.score(0, MARGIN + 20);
            self.letters(b"1P", Point::new(MARGIN, TOP + 4));
            let left = SCREEN_WIDTH - MARGIN - 20 - 3 * DIGIT_WIDTH;
            self.score(1, left + 20);
            self.letters(b"2P", Point::new(left, TOP + 4));
        } else {
            self.add(Point::new(MARGIN, TOP), MEAT.picture(0));
            self.score(0, MARGIN + 20);
            if self.best != 0 {
                let right = SCREEN_WIDTH - MARGIN;
                self.letters(
                    &text::decimal::<4>(self.best.min(9999), b' '),
                    Point::new(right - 32, TOP + 8),
                );
                self.letters(b"BEST", Point::new(right - 32, TOP));
            }
        }
        if self.banner_ticks != 0 {
            self.letters(
                self.banner,
                Point::new(SCREEN_WIDTH / 2 - 4 * self.banner.len() as i16, BANNER_TOP),
            );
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
                self.add(at, Sprite { size: SpriteSize::new(1, 1), cell: FONT.glyph(ascii) });
            }
            at.x += 8;
        }
    }

    #[inline]
    fn add(&mut self, at: Point, sprite: Sprite) {
        let _fits = self.sprites.push((at, sprite));
    }
}
