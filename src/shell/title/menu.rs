//! The title's menu, and the entry of a seed.

use super::{PageName, begin, font};
use crate::{
    art::{common::FONT, title::GOLD_FONT},
    camp::{
        Outlook,
        tables::{Place, SCENERIES, SHARDS},
    },
    dice::Seed,
    mode::Game,
    save::{CHOICES, Saves},
    shell::{Next, stage::ENTRIES},
    sound::Effect,
    ui::{
        Keys, Text,
        editor::{Edit, Editor},
        icons,
        keys::{LEFT_RIGHT, UP_DOWN},
        panel::{cursor, float, tall_footer, write},
    },
};
use rimekit::{
    audio::Cues,
    gfx::{
        Spot, SpriteList, Window,
        text::{HEX_DIGITS, hex},
    },
    save::Name,
};

const TICKS_TO_DEMO: u16 = 15 * 60;
const SEED_LABEL_AT: Spot = Spot::new(27, 21);
const SEED_AT: Spot = Spot::new(34, 21);

/// The entries below the games, each with what it is.
const PAGES: [(&str, &str, Next); 3] = [
    ("CAMP", "Mend the Heart and wake your pack", Next::Camp),
    ("RECORDS", "The best scores of each game", Next::Page(PageName::Records(0))),
    ("OPTIONS", "Sound, flashing and saves", Next::Page(PageName::Options)),
];
const CAMP_ENTRY: u8 = ENTRIES.len() as u8;
const RECORDS_ENTRY: u8 = CAMP_ENTRY + 1;

/// The game that was last picked in each entry.
type Choices = heapless::Vec<Name, { ENTRIES.len() }, u8>;

/// The place of the game that was last picked from these.
#[inline(never)]
fn choice(games: &[&Game], saves: &Saves) -> u8 {
    let choices: Choices = saves.get(CHOICES).unwrap_or_default();
    games.iter().position(|game| choices.contains(&game.key)).unwrap_or_default() as u8
}

/// Lets Left and Right pick another of an entry's games, and returns the one that is picked.
fn pick(games: &[&'static Game], keys: Keys, saves: &mut Saves, cues: &mut Cues) -> &'static Game {
    let mut at = choice(games, saves);
    if games.len() > 1 && keys.turn(&mut at, games.len() as u8, LEFT_RIGHT, cues) {
        let choices = ENTRIES.iter().map(|&(_, &others)| {
            others[usize::from(if others == games { at } else { choice(others, saves) })].key
        });
        let choices: Choices = choices.collect();
        saves.set(CHOICES, &choices);
    }
    games[usize::from(at)]
}

const fn line(nth: u8) -> Spot {
    Spot::new(9, 8 + 2 * nth)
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

    pub fn tick(&mut self, keys: Keys, saves: &mut Saves, cues: &mut Cues) -> Option<Next> {
        if let Some(editor) = &mut self.editor {
            let digits = core::str::from_utf8(&editor.text).ok();
            let seed = digits.and_then(|digits| u16::from_str_radix(digits, 16).ok()).map(Seed);
            self.chosen_seed = match editor.tick(keys, HEX_DIGITS, cues)? {
                Edit::Done => seed,
                Edit::Cancelled => None,
            };
            self.editor = None;
            return None;
        }
        if keys.pressed.is_empty() {
            self.idle_ticks = self.idle_ticks.saturating_add(1);
            let demo = self.idle_ticks >= TICKS_TO_DEMO;
            return demo.then_some(Next::Title(PageName::Tale(0)));
        }
        self.idle_ticks = 0;
        keys.turn(&mut self.at, CAMP_ENTRY + PAGES.len() as u8, UP_DOWN, cues);
        let game = ENTRIES.get(usize::from(self.at)).map(|entry| pick(entry.1, keys, saves, cues));
        if keys.chooses() {
            return Some(match game {
                Some(game) => begin(game, self.chosen_seed, saves),
                None => PAGES[usize::from(self.at - CAMP_ENTRY)].2,
            });
        }
        if keys.goes_back() {
            cues.play(Effect::MenuChoose);
            self.editor = Some(Editor::new(hex(self.chosen_seed.unwrap_or_default().0)));
        }
        None
    }

    /// The footer's second line: what to do next in the entry under the cursor.
    #[inline(never)]
    fn advice(&self, saves: &Saves, outlook: &Outlook) -> Text {
        let Some(&(_, &games)) = ENTRIES.get(usize::from(self.at)) else {
            return match (self.at, outlook.invitation) {
                (CAMP_ENTRY, Some(invitation)) => invitation.into(),
                (RECORDS_ENTRY, _) => "Beat the pack's own".into(),
                _ => {
                    let shards = Text::default().share(outlook.shards.into(), SHARDS.into());
                    shards.then(" shards, ").number(outlook.percent).then("% done")
                }
            };
        };
        let game = games[usize::from(choice(games, saves))];
        match Place::of(game) {
            Place::Camp => "It needs a second pad".into(),
            Place::Hunt if outlook.start > 0 => Text::from("From the ")
                .then(SCENERIES[usize::from(outlook.start)])
                .then(", for no record"),
            place => outlook.advice(place),
        }
    }

    pub fn paint(&self, window: &mut Window, saves: &Saves, outlook: &Outlook) {
        let games = ENTRIES.iter().map(|&(name, &games)| {
            let [game] = games else {
                let game = games[usize::from(choice(games, saves))];
                let padding = games.iter().map(|it| it.name.len()).max().unwrap_or_default();
                let name = Text::from(name).then(" <").then(game.name).then(">");
                return ((game.name.len()..padding).fold(name, |it, _| it.then(" ")), game.about);
            };
            (Text::from(name), game.about)
        });
        let pages = PAGES.iter().map(|&(name, about, _)| (Text::from(name), about));
        for (nth, (name, about)) in (0..).zip(games.chain(pages)) {
            let chosen = nth == self.at && self.editor.is_none();
            write(window, line(nth), font(chosen), name.as_ref());
            if chosen {
                tall_footer(window, &[about.as_bytes(), self.advice(saves, outlook).as_ref()]);
            }
        }
        if self.editor.is_some() {
            let keys = icons!("✚ Change  Ⓢ Done  Ⓑ Clear");
            tall_footer(window, &[b"The same seed gives the same game", keys.as_bytes()]);
        }
    }

    pub fn draw(&self, sprites: &mut SpriteList, saves: &Saves, outlook: &Outlook, ticks: u16) {
        if outlook.has_news && ticks % 64 < 48 {
            let camp = line(CAMP_ENTRY);
            float(sprites, Spot { column: camp.column + 5, ..camp }, &GOLD_FONT, b"NEW!");
        }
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
            float(sprites, Spot::new(25, 19), &GOLD_FONT, b"Saving is off");
        }
    }
}
