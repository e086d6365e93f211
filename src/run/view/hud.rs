//! Scores and banners. They are sprites, since the window would hide the walls that hang there.

use crate::{
    art::{
        common::FONT,
        run::{DIGITS, MEAT},
    },
    run::{game::Game, start::Rival},
    ui::panel::glyph_sprite,
};
use heapless::Vec;
use rimekit::gfx::{Point, SCREEN_WIDTH, Sprite, SpriteList, Still, text};

const TOP: i16 = 10;
const MARGIN: i16 = 16;
const LABEL_WIDTH: i16 = 20;
const DIGIT_WIDTH: i16 = 13;
const SECOND_LEFT: i16 = SCREEN_WIDTH - MARGIN - LABEL_WIDTH - 3 * DIGIT_WIDTH;
/// Under the scores and the hints and above the course: its letters share few lines with any.
const BANNER_TOP: i16 = 33;
const BANNER_TICKS: u8 = 100;
const BUMP: i16 = 2;
const BUMP_TICKS: u8 = 6;

/// The sprites change seldom, and are worked out only then.
#[derive(Debug, Default)]
pub struct Hud {
    letters: Vec<Still, 20, u16>,
    lettered: bool,
    scores: [Score; 2],
    /// The score to beat, or 0.
    pub best: u16,
    banner: &'static [u8],
    banner_ticks: u8,
}

#[derive(Debug, Default)]
struct Score {
    digits: Vec<Still, 4, u16>,
    /// Whether those show the points.
    fresh: bool,
    points: u16,
    /// Ticks for which it is still lifted by its latest point.
    bump: u8,
}

impl Score {
    #[inline]
    fn tick(&mut self, points: u16) {
        if self.points != points {
            (self.points, self.bump, self.fresh) = (points, BUMP_TICKS, false);
        } else if self.bump != 0 {
            self.bump -= 1;
            if self.bump == 0 {
                self.digits.iter_mut().for_each(|digit| digit.lower(BUMP));
            }
        }
    }

    #[inline(never)]
    fn lay_out(&mut self, left: i16) {
        self.digits.clear();
        self.fresh = true;
        let mut x = left + LABEL_WIDTH;
        let y = if self.bump == 0 { TOP } else { TOP - BUMP };
        for digit in text::decimal::<4>(self.points.min(9999), 0) {
            if digit != 0 {
                add(&mut self.digits, Point::new(x, y), DIGITS.picture((digit - b'0').into()));
                x += DIGIT_WIDTH;
            }
        }
    }
}

impl Hud {
    pub fn new(banner: &'static str) -> Self {
        Self { banner: banner.as_bytes(), banner_ticks: BANNER_TICKS, ..Self::default() }
    }

    /// Shows up to eight letters for a moment.
    pub fn announce(&mut self, banner: &'static str) {
        (self.banner, self.banner_ticks, self.lettered) = (banner.as_bytes(), BANNER_TICKS, false);
    }

    /// Returns whether the best score was beaten in this tick.
    #[inline]
    pub fn tick(&mut self, game: &Game) -> bool {
        self.scores.iter_mut().zip(&game.wolves).for_each(|(score, wolf)| score.tick(wolf.score));
        if self.banner_ticks != 0 {
            self.banner_ticks -= 1;
            self.lettered &= self.banner_ticks != 0;
        }
        let beaten = self.best != 0 && self.scores[0].points > self.best;
        if beaten {
            self.best = 0;
        }
        beaten
    }

    /// Lays the letters out again if that is needed, and says whether it was.
    #[inline]
    pub fn refresh(&mut self, game: &Game) -> bool {
        let stale = !self.lettered;
        if stale {
            self.letter(game.rival == Rival::Player);
        }
        stale
    }

    #[inline]
    pub fn draw(&mut self, sprites: &mut SpriteList, game: &Game) {
        let ([first, second], is_race) = (&mut self.scores, game.rival == Rival::Player);
        // One a frame: in a Race both wolves often bite at once.
        if !first.fresh {
            first.lay_out(MARGIN);
        } else if !second.fresh && is_race {
            second.lay_out(SECOND_LEFT);
        }
        sprites.extend_still(&self.letters);
        sprites.extend_still(&first.digits);
        if is_race {
            sprites.extend_still(&second.digits);
        }
    }

    #[inline(never)]
    fn letter(&mut self, is_race: bool) {
        self.letters.clear();
        self.lettered = true;
        if is_race {
            self.spell(b"1P", Point::new(MARGIN, TOP + 4));
            self.spell(b"2P", Point::new(SECOND_LEFT, TOP + 4));
        } else {
            add(&mut self.letters, Point::new(MARGIN, TOP), MEAT.picture(0));
        }
        if self.best != 0 {
            let corner = Point::new(SCREEN_WIDTH - MARGIN - 32, TOP);
            self.spell(b"BEST", corner);
            self.spell(&text::decimal::<4>(self.best.min(9999), b' '), corner.offset(0, 8));
        }
        if self.banner_ticks != 0 {
            let left = SCREEN_WIDTH / 2 - 4 * self.banner.len() as i16;
            self.spell(self.banner, Point::new(left, BANNER_TOP));
        }
    }

    #[inline(never)]
    fn spell(&mut self, text: &[u8], mut at: Point) {
        for &ascii in text {
            if ascii != b' ' {
                add(&mut self.letters, at, glyph_sprite(FONT.glyph(ascii)));
            }
            at.x += 8;
        }
    }
}

#[inline]
fn add<const MOST: usize>(stills: &mut Vec<Still, MOST, u16>, at: Point, sprite: Sprite) {
    let _fits = Still::new(at, sprite).map(|still| stills.push(still));
}
