//! The title's menu, and the entry of a seed.

use super::{PageName, font};
use crate::ui::icons;
use crate::{
    art::{common::FONT, title::GOLD_FONT},
    dice::Seed,
    save::{Saves, Table},
    shell::{Next, stage::Game},
    sound::Effect,
    ui::{
        Keys,
        editor::{Edit, Editor},
        keys::UP_DOWN,
        panel::{cursor, float, write},
    },
};
use rimekit::{
    audio::Cues,
    gfx::{
        Spot, SpriteList, Window,
        text::{HEX_DIGITS, hex},
    },
};

const TICKS_TO_DEMO: u16 = 15 * 60;
const SEED_LABEL_AT: Spot = Spot::new(27, 24);
const SEED_AT: Spot = Spot::new(34, 24);

const RECORDS_ENTRY: u8 = 5;
const ENTRIES: [(&str, Next); 7] = [
    ("RUN", Next::Play(Game::Run, None)),
    ("DEN", Next::Play(Game::Den, None)),
    ("VAULT", Next::Play(Game::Vault, None)),
    ("SKIRMISH", Next::Play(Game::Skirmish, None)),
    ("RACE", Next::Play(Game::Race, None)),
    ("RECORDS", Next::Page(PageName::Records(Table::Run))),
    ("OPTIONS", Next::Page(PageName::Options)),
];

const fn line(nth: u8) -> Spot {
    Spot::new(7, 12 + 2 * nth)
}

#[derive(Debug, Hash)]
pub struct Menu {
    at: u8,
    idle_ticks: u16,
    chosen_seed: Option<Seed>,
    editor: Option<Editor<4>>,
}

impl Menu {
    /// The cursor starts on RUN, or on RECORDS if the title opens there.
    pub const fn new(page: PageName, chosen_seed: Option<Seed>) -> Self {
        let at = if matches!(page, PageName::Records(_)) { RECORDS_ENTRY } else { 0 };
        Self { at, idle_ticks: 0, chosen_seed, editor: None }
    }

    pub const fn chosen_seed(&self) -> Option<Seed> {
        self.chosen_seed
    }

    pub fn tick(&mut self, keys: Keys, cues: &mut Cues) -> Option<Next> {
        if let Some(editor) = &mut self.editor {
            let digits = core::str::from_utf8(&editor.text).ok();
            let seed = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).map(Seed);
            self.chosen_seed = match editor.tick(keys, HEX_DIGITS, cues)? {
                Edit::Changed => return None,
                Edit::Done => seed,
                Edit::Cancelled => None,
            };
            self.editor = None;
            return None;
        }
        if keys.pressed.is_empty() {
            self.idle_ticks = self.idle_ticks.saturating_add(1);
            let demo = self.idle_ticks >= TICKS_TO_DEMO;
            return demo.then_some(Next::Play(Game::Demo, None));
        }
        self.idle_ticks = 0;
        keys.turn(&mut self.at, ENTRIES.len() as u8, UP_DOWN, cues);
        if keys.chooses() {
            return Some(match ENTRIES.get(usize::from(self.at))?.1 {
                Next::Play(game, _) => Next::Play(game, self.chosen_seed),
                page => page,
            });
        }
        if keys.goes_back() {
            cues.play(Effect::MenuChoose);
            self.editor = Some(Editor::new(hex(self.chosen_seed.unwrap_or_default().0)));
        }
        None
    }

    pub fn paint(&self, window: &mut Window) {
        for (nth, (name, _)) in (0..).zip(ENTRIES) {
            let chosen = nth == self.at && self.editor.is_none();
            write(window, line(nth), font(chosen), name.as_bytes());
        }
    }

    pub fn draw(&self, sprites: &mut SpriteList, saves: &Saves, ticks: u16) {
        float(sprites, SEED_LABEL_AT, &FONT, icons!("Ⓑ SEED").as_bytes());
        match (&self.editor, self.chosen_seed) {
            (Some(editor), _) => {
                float(sprites, SEED_AT, &GOLD_FONT, &editor.text);
                editor.draw_arrows(sprites, SEED_AT, ticks);
            }
            (None, Some(seed)) => float(sprites, SEED_AT, &GOLD_FONT, &hex(seed.0)),
            (None, None) => float(sprites, SEED_AT, &FONT, b"????"),
        }
        if self.editor.is_none() {
            cursor(sprites, line(self.at), ticks);
        }
        if !saves.is_working() {
            float(sprites, Spot::new(25, 21), &GOLD_FONT, b"SAVING IS OFF");
        }
    }
}
