//! The top ten of each mode, from which a record's seed can be played again.

use super::{PageName, font};
use crate::ui::icons;
use crate::{
    art::{
        common::FONT,
        title::{GOLD_FONT, MARKS},
    },
    save::{RANKS, Saves, Table},
    shell::{Next, stage::Game},
    sound::Effect,
    ui::{
        Keys, headline,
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
};

const ARROWS_ROW: u8 = 2;
const HEADER_ROW: u8 = 4;
/// The places in `marks.png` of the medals for the first three.
const MEDALS: Range<usize> = 2..5;
const LEFT: u8 = 6;

/// What the page shows for one table.
struct Tab {
    name: &'static str,
    table: Table,
    game: Game,
    header: &'static [u8; LINE],
    /// What C opens, and its hint.
    extra: Option<(Game, &'static str)>,
}

/// A line's length, and where its fields end.
const LINE: usize = 29;
const RANK_END: usize = 2;
const NAME_END: usize = 8;
const TIE_BREAK_END: usize = 23;
const SCORE_END: usize = 16;
const HEADER: &[u8; LINE] = b" TOP TEN   SCORE         SEED";

static TABS: [Tab; 4] = [
    Tab {
        name: "RUN",
        table: Table::Run,
        game: Game::Run,
        header: HEADER,
        extra: Some((Game::Ghost, icons!("Ⓒ GHOST   "))),
    },
    Tab {
        name: "DEN",
        table: Table::Den,
        game: Game::Den,
        header: HEADER,
        extra: Some((Game::Book, icons!("Ⓒ ITEMS   "))),
    },
    Tab {
        name: "VAULT",
        table: Table::Vault,
        game: Game::Vault,
        header: b" TOP TEN   SCORE  UNDOS  SEED",
        extra: None,
    },
    Tab {
        name: "SKIRMISH",
        table: Table::Skirmish,
        game: Game::Skirmish,
        header: HEADER,
        extra: None,
    },
];

const fn line(rank: u8) -> Spot {
    Spot::new(LEFT, HEADER_ROW + 2 + 2 * rank)
}

#[derive(Debug, Hash)]
pub struct RecordsPage {
    tab: u8,
    at: u8,
}

impl RecordsPage {
    pub const fn new(table: Table) -> Self {
        Self { tab: table as u8, at: 0 }
    }

    const fn tab(&self) -> &'static Tab {
        &TABS[self.tab as usize]
    }

    pub const fn table(&self) -> Table {
        self.tab().table
    }

    fn extra(&self, saves: &Saves) -> Option<(Game, &'static str)> {
        self.tab().extra.filter(|(game, _)| game.works(saves))
    }

    pub fn tick(&mut self, keys: Keys, saves: &Saves, cues: &mut Cues) -> Option<Next> {
        if keys.pressed.is_empty() {
            return None;
        }
        if keys.turn(&mut self.tab, TABS.len() as u8, LEFT_RIGHT, cues) {
            self.at = 0;
        }
        let held = saves.records(self.table()).count() as u8;
        if held > 1 {
            keys.turn(&mut self.at, held, UP_DOWN, cues);
        }
        let next = if keys.has(Buttons::B | Buttons::START) {
            Some(Next::Page(PageName::Menu))
        } else if keys.has(Buttons::A) {
            let record = saves.records(self.table()).nth(self.at.into());
            record.map(|record| Next::Play(self.tab().game, Some(record.seed)))
        } else if keys.has(Buttons::C) {
            self.extra(saves).map(|(game, _)| Next::Play(game, None))
        } else {
            return None;
        };
        if next.is_none() {
            cues.play(Effect::Refuse);
        }
        next
    }

    pub fn paint(&self, frame: &mut Frame, saves: &Saves) {
        headline::load(frame, self.tab().name);
        let window = &mut frame.window;
        write(window, Spot::new(10, ARROWS_ROW), &FONT, b"<");
        write(window, Spot::new(29, ARROWS_ROW), &FONT, b">");
        write(window, Spot::new(LEFT, HEADER_ROW), &GOLD_FONT, self.tab().header);
        let mut records = saves.records(self.table());
        for rank in 0..RANKS {
            let mut text = *b"  .  ---       -         ----";
            let mut set =
                |end: usize, field: &[u8]| text[end - field.len()..end].copy_from_slice(field);
            set(RANK_END, &decimal::<2>((rank + 1).into(), b' '));
            let record = records.next();
            if let Some(record) = record {
                set(NAME_END, &record.initials);
                set(SCORE_END, &decimal::<5>(record.score, b' '));
                if self.table() == Table::Vault {
                    set(TIE_BREAK_END, &decimal::<5>(record.tie_break, b' '));
                }
                set(LINE, &hex(record.seed.0));
            }
            write(window, line(rank), font(record.is_some() && rank == self.at), &text);
            if let Some(&medal) = record.and(MARKS.cells[0][MEDALS].get(usize::from(rank))) {
                window.put(line(rank), [medal]);
            }
        }
        let play = (saves.best_score(self.table()) > 0).then_some(icons!("Ⓐ PLAY SEED   "));
        let hints = [play, self.extra(saves).map(|(_, hint)| hint), Some(icons!("Ⓑ BACK"))];
        footer(window, &Vec::<u8, 36>::from_iter(hints.into_iter().flatten().flat_map(str::bytes)));
    }

    pub fn draw(&self, sprites: &mut SpriteList, saves: &Saves, ticks: u16) {
        headline::draw(sprites, self.tab().name, 12, ticks);
        if saves.best_score(self.table()) > 0 {
            cursor(sprites, line(self.at), ticks);
        }
    }
}
