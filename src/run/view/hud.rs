//! Scores, meters and the Race's clock. They are sprites, since the window would hide the walls.

use super::{Shot, slot::Slot, things::put};
use crate::{
    art::{
        common::FONT,
        run::{DIGITS, MEAT, METER, METERS, PICKUPS, PRIZES},
    },
    run::{
        Rules,
        game::Game,
        race::Call,
        start::Rival,
        wolf::{METER_FULL, Wolf},
    },
    ui::panel::glyph_sprite,
};
use rimekit::gfx::{Frame, Point, SCREEN_WIDTH, Sprite, SpriteList, Tile, text};

const TOP: i16 = 9;
const MARGIN: i16 = 16;
const LABEL_WIDTH: i16 = 20;
const DIGIT_WIDTH: i16 = 13;
const METER_WIDTH: i16 = 64;
const SECOND_LEFT: i16 = SCREEN_WIDTH - MARGIN - METER_WIDTH - 11;
/// A lone wolf's score stands at the right, clear of its jumps.
const ALONE_LEFT: i16 = SCREEN_WIDTH - MARGIN - LABEL_WIDTH - 5 * DIGIT_WIDTH;
/// How long the count of a chain stays once it has ended.
const CHAIN_TICKS: u8 = 30;
const BUMP_TICKS: u8 = 6;
/// A magnet's icon blinks for this long before it runs out.
const WARNING_TICKS: u16 = 120;

/// A number whose digits are worked out only when it changes.
#[derive(Debug, Default)]
struct Number {
    value: u16,
    /// In ASCII, padded in front with null bytes. All are null until it is first asked.
    digits: [u8; 5],
}

impl Number {
    #[inline]
    fn digits(&mut self, value: u16) -> &[u8] {
        if self.value != value || self.digits[4] == 0 {
            self.set(value);
        }
        let unused = self.digits.iter().take_while(|&&digit| digit == 0).count();
        &self.digits[unused..]
    }

    #[inline(never)]
    fn set(&mut self, value: u16) {
        (self.value, self.digits) = (value, text::decimal(value, 0));
    }
}

/// One wolf's corner.
#[derive(Debug, Default)]
struct Score {
    number: Number,
    points: u16,
    /// Ticks for which it is still lifted by its latest point.
    bump: u8,
    /// The left and the right half of its meter.
    meter: [Slot; 2],
}

#[derive(Debug, Default)]
pub struct Hud {
    scores: [Score; 2],
    /// The score to beat, or 0.
    pub best: u16,
    /// That score, the lead over a ghost, or a Race's seconds.
    aside: Number,
    /// The bounces of a chain, or the birds of a frenzy, and the ticks that it still shows for.
    chain: Number,
    count: (u8, u8),
}

impl Hud {
    /// Returns whether the best score was beaten in this tick.
    #[inline]
    pub fn tick(&mut self, game: &Game) -> bool {
        for (score, wolf) in self.scores.iter_mut().zip(&game.wolves) {
            let is_new = core::mem::replace(&mut score.points, wolf.score) != wolf.score;
            score.bump = if is_new { BUMP_TICKS } else { score.bump.saturating_sub(1) };
        }
        let wolf = &game.wolves[0];
        self.count = match if wolf.is_frenzied() { wolf.feast } else { wolf.chain } {
            count @ 2.. if wolf.is_alive() => (count, CHAIN_TICKS),
            _ => (self.count.0, self.count.1.saturating_sub(1)),
        };
        let beaten = self.best != 0 && game.ranked_score() > self.best;
        if beaten {
            self.best = 0;
        }
        beaten
    }

    /// `top` is the first line that no caption covers. A banner may have taken the left corner.
    #[inline(never)]
    pub fn draw(
        &mut self,
        frame: &mut Frame,
        game: &Game,
        top: i16,
        is_corner_taken: bool,
        shot: &Shot,
    ) {
        let y = TOP.max(top + 2);
        let is_race = game.rival == Rival::Player;
        let lefts: &[i16] = if is_race { &[MARGIN, SECOND_LEFT] } else { &[ALONE_LEFT] };
        for (nth, (score, &left)) in self.scores.iter_mut().zip(lefts).enumerate() {
            let at = Point::new(left, y);
            if is_race {
                spell(&mut frame.sprites, [b"1P", b"2P"][nth], at.offset(0, 4));
            } else {
                // The course's meat turns in these tiles.
                frame
                    .sprites
                    .push(at, Sprite { size: MEAT.size, cell: MEAT.first.showing(PRIZES.home) });
            }
            let lift = if score.bump == 0 { 0 } else { -1 };
            spell_large(
                &mut frame.sprites,
                score.number.digits(score.points),
                at.offset(LABEL_WIDTH, lift),
            );
            if game.rules == Rules::Hunt {
                score.draw_meter(frame, nth, &game.wolves[nth], at.offset(0, 18), shot);
            }
        }
        let sprites = &mut frame.sprites;
        if let Some(race) = &game.race {
            if let Call::Running { seconds_left } = race.call() {
                let digits = self.aside.digits(seconds_left.into());
                let left = (SCREEN_WIDTH - DIGIT_WIDTH * digits.len() as i16) / 2;
                spell_large(sprites, digits, Point::new(left, y));
            }
            let wins = [b'0' + race.wins[0], b'-', b'0' + race.wins[1]];
            spell(sprites, &wins, Point::new(SCREEN_WIDTH / 2 - 11, y + 18));
        } else if is_corner_taken || game.is_finale() {
        } else if let Some(lead) = game.lead() {
            let label: &[u8] = match lead {
                ..0 => b"BEHIND",
                0 => b"LEVEL",
                1.. => b"AHEAD",
            };
            spell(sprites, label, Point::new(MARGIN, y));
            spell_large(
                sprites,
                self.aside.digits(lead.unsigned_abs() as u16),
                Point::new(MARGIN, y + 9),
            );
        } else if self.best != 0 {
            spell(sprites, b"BEST", Point::new(MARGIN, y));
            spell(sprites, self.aside.digits(self.best), Point::new(MARGIN, y + 9));
        }
    }

    /// The count rides behind the wolf, where the player's eyes are.
    pub fn draw_chain(&mut self, sprites: &mut SpriteList, paws: Point) {
        if let (count, 1..) = self.count {
            let at = paws.offset(-38, -44 - i16::from(self.scores[0].bump));
            spell(sprites, b"X", at.offset(-8, 6));
            spell_large(sprites, self.chain.digits(count.into()), at);
        }
    }
}

impl Score {
    /// The meter of the `nth` wolf, and beside it what that carries.
    #[inline(never)]
    fn draw_meter(&mut self, frame: &mut Frame, nth: usize, wolf: &Wolf, at: Point, shot: &Shot) {
        const LEVELS: u8 = METER_FULL / 2;
        const { assert!(METER.pictures == 2 * (LEVELS + 1), "meter.png has each level of each half") };
        let pictures = [wolf.meter.min(LEVELS), LEVELS + 1 + wolf.meter.saturating_sub(LEVELS)];
        for (half, (slot, picture)) in (0..).zip(self.meter.iter_mut().zip(pictures)) {
            let home = Tile(METERS.home.0 + (2 * nth as u16 + half) * METER.size.tiles());
            slot.draw(frame, home, (&METER, picture.into()), at.offset(32 * half as i16, 0));
        }
        let blinks = wolf.magnet < WARNING_TICKS && shot.time & 16 != 0;
        let mut at = at.offset(8, 18);
        for (picture, is_carried) in [(0, wolf.coat), (1, wolf.magnet != 0 && !blinks)] {
            if is_carried {
                put(&mut frame.sprites, &PICKUPS, picture, at, false);
                at.x += 18;
            }
        }
    }
}

/// Puts each player's number over its wolf.
pub fn tag(sprites: &mut SpriteList, paws: [Point; 2]) {
    for (number, paws) in [b"1", b"2"].into_iter().zip(paws) {
        spell(sprites, number, paws.offset(0, -42));
    }
}

#[inline(never)]
fn spell(sprites: &mut SpriteList, text: &[u8], at: Point) {
    let letters = (0..).step_by(8).zip(text);
    sprites.extend(letters.map(|(x, &ascii)| (at.offset(x, 0), glyph_sprite(FONT.glyph(ascii)))));
}

/// Shows digits that are in ASCII.
#[inline(never)]
pub fn spell_large(sprites: &mut SpriteList, digits: &[u8], mut at: Point) {
    for &digit in digits {
        sprites.push(at, DIGITS.picture((digit - b'0').into()));
        at.x += DIGIT_WIDTH;
    }
}
