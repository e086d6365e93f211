//! A page of rows that scroll, with a panel on the one under the cursor.

use super::{
    caption, font, heart,
    ledger::Standing,
    portrait::Portrait,
    rows::{Row, Subject},
    tables::{Deed, Ware},
};
use crate::{
    art::{camp::MARKS, common::FONT},
    ui::{
        Keys, headline,
        keys::UP_DOWN,
        panel::{centred, corner, cursor, glyph_sprite, write},
        thaw::sway,
    },
};
use rimekit::{
    audio::Cues,
    gfx::{Cell, Frame, Point, SCREEN_COLUMNS, Spot},
    input::Buttons,
};

const TOTAL_ROW: u8 = 4;
const SHOWN: u8 = 7;
/// Where the notes at the right of the rows end.
const RIGHT_COLUMN: u8 = 32;
/// The middle of the picture beside the rows.
const PICTURE: Point = Point::new(244, 104);
/// A prize's picture stands at the end of its row.
const PRIZE_X: i16 = 280;

const fn line(nth: u8) -> Spot {
    Spot::new(4, TOTAL_ROW + 3 + 2 * nth)
}

#[derive(Debug, Hash)]
pub struct List {
    subject: Subject,
    pub at: u8,
    /// The first row in sight.
    top: u8,
    /// What has to be written again. Each takes a frame.
    are_rows_stale: bool,
    is_panel_stale: bool,
    portrait: Portrait,
}

impl List {
    /// The cursor starts on the first row that is still to get.
    #[inline(never)]
    pub fn new(subject: Subject, standing: &Standing) -> Self {
        let is_open = |nth: &u8| subject.row(*nth).is_some_and(|row| !row.is_ticked(standing));
        let at = (0..subject.count()).find(is_open).filter(|_| subject != Subject::Beasts);
        let portrait = Portrait::default();
        let mut list =
            Self { subject, at: 0, top: 0, are_rows_stale: true, is_panel_stale: true, portrait };
        list.go_to(at.unwrap_or_default());
        list
    }

    /// Keeps a row in sight on either side of the cursor.
    fn go_to(&mut self, at: u8) {
        let top = self.top.clamp((at + 2).saturating_sub(SHOWN), at.saturating_sub(1));
        (self.at, self.top) = (at, top.min(self.subject.count().saturating_sub(SHOWN)));
    }

    /// Returns whether the player leaves.
    #[inline(never)]
    pub fn tick(&mut self, keys: Keys, standing: &mut Standing, cues: &mut Cues) -> bool {
        if keys.pressed.is_empty() {
            return false;
        }
        (self.are_rows_stale, self.is_panel_stale) = (true, true);
        let (mut at, count) = (self.at, self.subject.count());
        keys.turn(&mut at, count, UP_DOWN, cues);
        if keys.has(Buttons::LEFT | Buttons::RIGHT) {
            at = if keys.has(Buttons::LEFT) {
                at.saturating_sub(SHOWN)
            } else {
                (at + SHOWN).min(count - 1)
            };
            cues.play(crate::sound::Effect::MenuMove);
        }
        self.go_to(at);
        if let Some(Row::Ware(ware)) = self.subject.row(at).filter(|_| keys.chooses()) {
            cues.play(standing.choose(ware));
        }
        keys.goes_back()
    }

    #[inline(never)]
    fn write_rows(&self, frame: &mut Frame, standing: &Standing) {
        headline::load(frame, self.subject.heading());
        let (window, total) = (&mut frame.window, self.subject.total(standing));
        window.fill(Spot::new(0, TOTAL_ROW), SCREEN_COLUMNS, 1, Cell::BLANK);
        write(window, centred(TOTAL_ROW, total.as_ref()), &FONT, total.as_ref());
        for nth in 0..SHOWN {
            let Some(row) = self.subject.row(self.top + nth) else { break };
            let (at, is_ticked, font) =
                (line(nth), row.is_ticked(standing), font(self.top + nth == self.at));
            let [name, note] = row.columns(standing, is_ticked);
            window.fill(at, RIGHT_COLUMN - at.column, 1, Cell::BLANK);
            window.put(at, [MARKS.cells[0][usize::from(is_ticked)]]);
            write(window, Spot { column: at.column + 2, ..at }, font, name.as_ref());
            write(
                window,
                Spot { column: RIGHT_COLUMN - note.as_ref().len() as u8, ..at },
                font,
                note.as_ref(),
            );
        }
    }

    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame, standing: &Standing, ticks: u16) {
        if core::mem::take(&mut self.are_rows_stale) {
            self.write_rows(frame, standing);
        } else if core::mem::take(&mut self.is_panel_stale)
            && let Some(row) = self.subject.row(self.at)
        {
            caption(frame, &row.lines(standing));
            match row {
                Row::Beast(beast) => {
                    self.portrait.load_beast(frame, beast, row.is_ticked(standing))
                }
                Row::Deed(deed) if deed.is_shard() => {}
                Row::Deed(&Deed { prize, .. }) | Row::Ware(&Ware { prize, .. }) => {
                    self.portrait.load_prize(frame, prize)
                }
            }
        }
        let sprites = &mut frame.sprites;
        headline::draw(sprites, self.subject.heading(), 10, ticks);
        cursor(sprites, line(self.at - self.top), ticks);
        let (arrow, bob) = (FONT.glyph(b'^'), (ticks >> 4 & 1) as i16);
        if self.top > 0 {
            sprites.push(corner(line(0)).offset(0, -10 - bob), glyph_sprite(arrow));
        }
        if self.top + SHOWN < self.subject.count() {
            sprites.push(
                corner(line(SHOWN - 1)).offset(0, 7 + bob),
                glyph_sprite(arrow.flipped(true)),
            );
        }
        if self.subject == Subject::Heart {
            // The shard under the cursor blinks, to show its place.
            let mut shards = standing.ledger.done;
            shards.0[usize::from(self.at / 8)] ^= u8::from(ticks % 48 < 14) << (self.at % 8);
            heart::draw(sprites, &shards, PICTURE.offset(12, sway(ticks / 8)));
        }
        let beside = Point::new(PRIZE_X, corner(line(self.at - self.top)).y + 4);
        let at = if self.subject == Subject::Beasts { PICTURE } else { beside };
        self.portrait.draw(frame, at, ticks);
    }
}
