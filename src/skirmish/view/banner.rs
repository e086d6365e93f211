//! Call-outs over fighters, and titles over the arena.

use super::{
    line::{MARGIN, tall_cell},
    panel::TOP_ROW,
};
use crate::{
    art::common::FONT,
    mode::Outcome,
    skirmish::{Field, FightPhase, Play, rules::Id, show::Call},
};
use rimekit::gfx::{Cell, Point, SCREEN_COLUMNS, Spot, Window};

/// Words keep clear of the timeline.
const FIRST_ROW: i16 = 5;
const TITLE_ROW: i16 = 8;
const MIDDLE: i16 = SCREEN_COLUMNS as i16 / 2;
/// How far a fighter's plate reaches below its feet, and its badge and blades beyond its sides.
const PLATE_DEPTH: i16 = 12;
const ICON_REACH: i16 = 6;

/// How far the number that rises from a fighter reaches to each side of its middle, and above it.
const NUMBER_REACH: Point = Point::new(8, 16);

/// If all these are taken, a call-out is left to the panel.
const PLACES: u8 = 6;

/// The cells that the words on show take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Banner {
    at: Spot,
    columns: u8,
    tall: bool,
    /// The places that a call-out has found taken.
    tried: u8,
}

impl Banner {
    #[inline(never)]
    fn new(words: &str, middle: i16, row: i16, tall: bool) -> Self {
        let length = words.len() as i16;
        let column = (middle - (length >> 1)).min(i16::from(SCREEN_COLUMNS - MARGIN) - length);
        let at = Spot::new(column.max(MARGIN.into()) as u8, row.max(FIRST_ROW) as u8);
        Self { at, columns: length as u8, tall, tried: 0 }
    }

    /// The best place is over the number that rises from the fighter. In the others the words are
    /// small: over the head and beside the number, under the plate, or beside the body.
    fn over(field: &Field, Call { words, over, loud, .. }: Call, place: u8) -> Self {
        let actor = &field[over];
        let (middle, top) = ((actor.stand.x + 4) >> 3, actor.stand.y - actor.height());
        let (aside, head) = ((words.len() as i16 >> 1) + 1, (top - 4) >> 3);
        let (shift, row) = match place {
            0 => (0, ((top + actor.height() / 2 - NUMBER_REACH.y) >> 3) - 1 - i16::from(loud)),
            1 => (aside, head),
            2 => (-aside - 1, head),
            3 => (0, ((actor.stand.y + PLATE_DEPTH + 4) >> 3).min(i16::from(TOP_ROW) - 1)),
            4 => (aside + 2, head + 2),
            _ => (-aside - 3, head + 2),
        };
        Self::new(words, middle + shift, row, loud && place == 0)
    }

    fn is_clear(self, field: &Field, owner: Id) -> bool {
        let (left, top) = (i16::from(self.at.column) << 3, i16::from(self.at.row) << 3);
        let right = left + (i16::from(self.columns) << 3);
        let bottom = top + if self.tall { 16 } else { 8 };
        let covers = |at: Point, reach: i16, above: i16, below: i16| {
            top < at.y + below
                && at.y - above < bottom
                && left < at.x + reach
                && at.x - reach < right
        };
        !field.actors().iter().any(|other| {
            if core::ptr::eq(other, &field[owner]) {
                let above = other.height() / 2 + NUMBER_REACH.y;
                covers(other.stand, NUMBER_REACH.x, above, PLATE_DEPTH - 4)
            } else {
                let reach = other.half_width() + ICON_REACH;
                other.figure.is_some() && covers(other.at, reach, other.height(), PLATE_DEPTH)
            }
        })
    }

    /// Returns false if it must try another place: a frame has time for only one.
    #[inline(never)]
    pub fn write(&mut self, play: &Play, window: &mut Window) -> bool {
        let tried = core::mem::take(&mut self.tried);
        window.fill(
            self.at,
            core::mem::take(&mut self.columns),
            1 + u8::from(self.tall),
            Cell::BLANK,
        );
        let words;
        if let (FightPhase::Round, Some(call)) = (play.phase, play.show.call.filter(Call::is_up)) {
            let banner = Self::over(&play.field, call, tried);
            if !banner.is_clear(&play.field, call.over) {
                self.tried = (tried + 1) % PLACES;
                return self.tried == 0;
            }
            (words, *self) = (call.words, banner);
        } else {
            let middle;
            (words, middle) = match play.phase {
                FightPhase::Arrival(_) => (play.campaign.fight.get().name, MIDDLE),
                FightPhase::Ending(Outcome::Won, _) => ("VICTORY!", MIDDLE),
                FightPhase::Ending(Outcome::Lost, _) => ("THE PACK FALLS", MIDDLE),
                FightPhase::Camp(_) if !play.campaign.offers.is_empty() => {
                    ("CHOOSE ONE PIECE OF GEAR", MIDDLE + 5)
                }
                FightPhase::Triumph if play.campaign.is_ladder() => ("THE LADDER IS YOURS", MIDDLE),
                FightPhase::Triumph => ("A WOLF JOINS YOU", MIDDLE),
                _ => return true,
            };
            *self = Self::new(words, middle, TITLE_ROW, true);
        }
        if self.tall {
            let lower = Spot { row: self.at.row + 1, ..self.at };
            window.put(self.at, words.bytes().map(|ascii| tall_cell(ascii, 0)));
            window.put(lower, words.bytes().map(|ascii| tall_cell(ascii, 1)));
        } else {
            window.print(self.at, &FONT, words);
        }
        true
    }
}
