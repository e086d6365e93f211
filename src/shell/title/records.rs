//! The top ten of each mode, from which a record's seed can be played again.

use super::{PageName, begin, font};
use crate::{
    art::{
        common::FONT,
        title::{GOLD_FONT, MARKS},
    },
    camp::tables::rivals,
    mode::{Game, Records},
    save::{RANKS, Record, Saves},
    shell::{Next, stage::ENTRIES},
    sound::Effect,
    ui::{
        Keys, Text, headline, icons,
        keys::{LEFT_RIGHT, UP_DOWN},
        panel::{cursor, footer, write},
    },
};
use core::ops::Range;
use heapless::Vec;
use rimekit::{
    audio::Cues,
    gfx::{
        Frame, Spot, SpriteList,
        text::{decimal, hex},
    },
    input::Buttons,
    save::Section,
};

const ARROWS_ROW: u8 = 2;
const HEADER_ROW: u8 = 4;
/// The places in `marks.png` of the medals for the first three.
const MEDALS: Range<usize> = 2..5;
const LEFT: u8 = 6;

/// A line's length, and where its fields end.
const LINE: usize = 29;
const RANK_END: usize = 2;
const NAME_START: usize = 5;
const TIE_BREAK_END: usize = 23;
const SCORE_END: usize = 16;
const HEADER: &[u8; LINE] = b"     NAME  SCORE         SEED";

/// The games that keep records.
fn tabs() -> impl Iterator<Item = (&'static Game, Records)> {
    let games = ENTRIES.iter().flat_map(|&(_, &games)| games);
    games.filter_map(|&game| Some((game, game.records?)))
}

const fn line(rank: u8) -> Spot {
    Spot::new(LEFT, HEADER_ROW + 2 + 2 * rank)
}

/// A line of the table: one of the player's records, or a score of the pack's.
#[derive(Clone, Copy)]
enum Entry {
    Own(Record),
    Rival(&'static str, u16),
}

/// The best first. The player has to beat a score of the pack's, and not only to equal it.
#[inline(never)]
fn entries(game: &Game, table: Section, saves: &Saves) -> Vec<Entry, 16, u8> {
    let (mut entries, mut own) = (Vec::new(), saves.records(table).peekable());
    for rival in rivals(game) {
        while let Some(record) = own.next_if(|record| record.score > rival.score) {
            entries.push(Entry::Own(record)).ok();
        }
        entries.push(Entry::Rival(rival.hero.name(), rival.score)).ok();
    }
    entries.extend(own.map(Entry::Own));
    entries
}

#[derive(Debug, Hash)]
pub struct RecordsPage {
    pub tab: u8,
    /// The player's record that is under the cursor, and its line on the page.
    at: u8,
    cursor_line: u8,
}

impl RecordsPage {
    pub const fn new(tab: u8) -> Self {
        Self { tab, at: 0, cursor_line: 0 }
    }

    #[inline(never)]
    fn tab(&self) -> (&'static Game, Records) {
        tabs().nth(self.tab.into()).expect("a tab is a game that keeps records")
    }

    pub fn tick(&mut self, keys: Keys, saves: &Saves, cues: &mut Cues) -> Option<Next> {
        if keys.pressed.is_empty() {
            return None;
        }
        if keys.turn(&mut self.tab, tabs().count() as u8, LEFT_RIGHT, cues) {
            self.at = 0;
        }
        let (game, Records { table, .. }) = self.tab();
        let held = saves.records(table).count() as u8;
        if held > 1 {
            keys.turn(&mut self.at, held, UP_DOWN, cues);
        }
        let next = if keys.has(Buttons::B | Buttons::START) {
            Some(Next::Page(PageName::Menu))
        } else if keys.has(Buttons::A) {
            let record = saves.records(table).nth(self.at.into());
            record.map(|record| begin(game, Some(record.seed), saves))
        } else if keys.has(Buttons::C) {
            game.extra(saves).map(|extra| Next::Play(extra, None))
        } else {
            return None;
        };
        if next.is_none() {
            cues.play(Effect::Refuse);
        }
        next
    }

    pub fn paint(&mut self, frame: &mut Frame, saves: &Saves) {
        let (game, Records { table, tie_break }) = self.tab();
        headline::load(frame, game.name);
        let window = &mut frame.window;
        write(window, Spot::new(10, ARROWS_ROW), &FONT, b"<");
        write(window, Spot::new(29, ARROWS_ROW), &FONT, b">");
        write(window, Spot::new(LEFT, HEADER_ROW), &GOLD_FONT, HEADER);
        if let Some(name) = tie_break {
            let column = LEFT + (TIE_BREAK_END - name.len()) as u8;
            write(window, Spot::new(column, HEADER_ROW), &GOLD_FONT, name.as_bytes());
        }
        let entries = entries(game, table, saves);
        let mut own_ranks = (0..).zip(&entries).filter(|it| matches!(it.1, Entry::Own(_)));
        let chosen = own_ranks.nth(self.at.into()).map(|(rank, _): (u8, _)| rank);
        // The table scrolls where the pack's scores have made it longer than the page.
        let first = chosen.unwrap_or_default().saturating_sub(RANKS - 1);
        self.cursor_line = chosen.unwrap_or_default() - first;
        for rank in first..first + RANKS {
            let mut text = *b"  .  ---       -         ----";
            let mut set =
                |end: usize, field: &[u8]| text[end - field.len()..end].copy_from_slice(field);
            set(RANK_END, &decimal::<2>((rank + 1).into(), b' '));
            let entry = entries.get(usize::from(rank));
            if let Some(&Entry::Rival(name, score)) = entry {
                set(NAME_START + name.len(), name.as_bytes());
                set(SCORE_END, &decimal::<5>(score, b' '));
            } else if let Some(Entry::Own(record)) = entry {
                set(NAME_START + record.initials.len(), &record.initials);
                set(SCORE_END, &decimal::<5>(record.score, b' '));
                if tie_break.is_some() {
                    set(TIE_BREAK_END, &decimal::<5>(record.tie_break, b' '));
                }
                set(LINE, &hex(record.seed.0));
            }
            write(window, line(rank - first), font(chosen == Some(rank)), &text);
            if let Some(&medal) = entry.and(MARKS.cells[0][MEDALS].get(usize::from(rank))) {
                window.put(line(rank - first), [medal]);
            }
        }
        let mut hints =
            Text::from(if saves.best_score(table) > 0 { icons!("Ⓐ Replay  ") } else { "" });
        if let Some(extra) = game.extra(saves) {
            let (first, rest) = extra.name.as_bytes().split_at(1);
            hints = hints.then(icons!("Ⓒ ")).then(first);
            hints =
                rest.iter().fold(hints, |hints, letter| hints.then([letter.to_ascii_lowercase()]));
            hints = hints.then("  ");
        }
        footer(window, hints.then(icons!("Ⓑ Back")).as_ref());
    }

    pub fn draw(&self, sprites: &mut SpriteList, saves: &Saves, ticks: u16) {
        let (game, Records { table, .. }) = self.tab();
        headline::draw(sprites, game.name, 12, ticks);
        if saves.best_score(table) > 0 {
            cursor(sprites, line(self.cursor_line), ticks);
        }
    }
}
