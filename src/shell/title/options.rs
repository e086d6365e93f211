//! The options, with the sound test and the erasing of saves.

use super::{PageName, font};
use crate::{
    art::title::MARKS,
    save::Saves,
    shell::Next,
    sound::{Effect, Tune},
    ui::{
        Keys, headline, icons,
        keys::{LEFT_RIGHT, UP_DOWN},
        panel::{cursor, footer, write},
    },
};
use rimekit::{
    audio::{Cues, LOUDEST},
    gfx::{Frame, Spot, SpriteList},
    input::Buttons,
};

const HEADLINE: &str = "OPTIONS";
const VALUE_COLUMN: u8 = 21;
/// The longest name of a tune or an effect.
const VALUE_WIDTH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Row {
    Music,
    Effects,
    Flashing,
    Tune,
    Effect,
    Erase,
    Back,
}

/// Each with its name and its hint.
const ROWS: [(Row, &str, &str); 7] = [
    (Row::Music, "MUSIC", "< > Set the level"),
    (Row::Effects, "EFFECTS", "< > Set the level"),
    (Row::Flashing, "FLASHING", "< > Full or reduced"),
    (Row::Tune, "TUNE TEST", icons!("< > Pick   Ⓐ Play   Ⓒ Stop")),
    (Row::Effect, "EFFECT TEST", icons!("< > Pick   Ⓐ Play   Ⓒ Stop")),
    (Row::Erase, "ERASE SAVES", "Records, the camp and all progress"),
    (Row::Back, "BACK", icons!("Ⓑ goes back from any line")),
];

const fn line(nth: u8) -> Spot {
    // A gap parts the settings, the sound test and the rest.
    Spot::new(7, 7 + 2 * nth + (nth >= Row::Tune as u8) as u8 + (nth >= Row::Erase as u8) as u8)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Erasing {
    #[default]
    Unasked,
    /// The question is open, with "no" as its answer.
    No,
    Yes,
    Done,
}

#[derive(Debug, Default, Hash)]
pub struct OptionsPage {
    at: u8,
    tune: u8,
    effect: u8,
    erasing: Erasing,
}

impl OptionsPage {
    pub fn tick(&mut self, keys: Keys, saves: &mut Saves, cues: &mut Cues) -> Option<Next> {
        if keys.pressed.is_empty() {
            return None;
        }
        if matches!(self.erasing, Erasing::No | Erasing::Yes) {
            self.answer(keys, saves, cues);
            return None;
        }
        if keys.turn(&mut self.at, ROWS.len() as u8, UP_DOWN, cues) {
            self.erasing = Erasing::Unasked;
            return None;
        }
        let row = ROWS[usize::from(self.at)].0;
        if keys.goes_back() || keys.chooses() && row == Row::Back {
            return Some(Next::Page(PageName::Menu));
        }
        match row {
            Row::Music | Row::Effects | Row::Flashing => set(row, keys, saves, cues),
            Row::Tune | Row::Effect => self.test_sound(row, keys, cues),
            Row::Erase if keys.chooses() => {
                cues.play(Effect::MenuChoose);
                self.erasing = Erasing::No;
            }
            Row::Erase | Row::Back => {}
        }
        None
    }

    fn test_sound(&mut self, row: Row, keys: Keys, cues: &mut Cues) {
        if keys.has(Buttons::C) {
            cues.stop();
        } else if row == Row::Tune {
            keys.turn(&mut self.tune, Tune::ALL.len() as u8, LEFT_RIGHT, cues);
            if keys.chooses() {
                cues.stop();
                cues.music(Tune::ALL[usize::from(self.tune)]);
            }
        } else {
            keys.turn(&mut self.effect, Effect::ALL.len() as u8, LEFT_RIGHT, cues);
            if keys.chooses() {
                cues.stop();
                cues.play(Effect::ALL[usize::from(self.effect)]);
            }
        }
    }

    fn answer(&mut self, keys: Keys, saves: &mut Saves, cues: &mut Cues) {
        let mut yes = u8::from(self.erasing == Erasing::Yes);
        self.erasing = if keys.chooses() && yes == 1 {
            saves.erase();
            cues.play(Effect::Crumble);
            Erasing::Done
        } else if keys.chooses() || keys.goes_back() {
            cues.play(Effect::MenuBack);
            Erasing::Unasked
        } else {
            keys.turn(&mut yes, 2, LEFT_RIGHT, cues);
            if yes == 1 { Erasing::Yes } else { Erasing::No }
        };
    }

    pub fn paint(&self, frame: &mut Frame, saves: &Saves) {
        headline::load(frame, HEADLINE);
        let (window, options) = (&mut frame.window, saves.options());
        for (nth, (row, name, _)) in (0..).zip(ROWS) {
            let font = font(nth == self.at);
            write(window, line(nth), font, name.as_bytes());
            let value: &[u8] = match (row, self.erasing) {
                (Row::Music | Row::Effects, _) => &[b' '; LOUDEST as usize],
                (Row::Flashing, _) if options.reduced_flashing => b"REDUCED",
                (Row::Flashing, _) => b"FULL",
                (Row::Tune, _) => Tune::ALL[usize::from(self.tune)].name().as_bytes(),
                (Row::Effect, _) => Effect::ALL[usize::from(self.effect)].name().as_bytes(),
                (Row::Erase, Erasing::No) => b"SURE? NO",
                (Row::Erase, Erasing::Yes) => b"SURE? YES",
                (Row::Erase, Erasing::Done) => b"ERASED",
                (Row::Erase | Row::Back, _) => b"",
            };
            let asks = row == Row::Erase && matches!(self.erasing, Erasing::No | Erasing::Yes);
            let mut field = [b' '; VALUE_WIDTH + 4];
            field[2..].iter_mut().zip(value).for_each(|(place, &letter)| *place = letter);
            if nth == self.at && (asks || nth < Row::Erase as u8) {
                (field[0], field[VALUE_WIDTH.min(value.len()) + 3]) = (b'<', b'>');
            }
            write(window, Spot { column: VALUE_COLUMN - 1, ..line(nth) }, font, &field);
        }
        for (row, level) in [(Row::Music, options.music), (Row::Effects, options.effects)] {
            let notches = (0..LOUDEST).map(|notch| MARKS.cells[0][usize::from(notch < level)]);
            window.put(Spot { column: VALUE_COLUMN + 1, ..line(row as u8) }, notches);
        }
        let hint = match ROWS[usize::from(self.at)] {
            (Row::Erase, ..) if !saves.is_working() => "Saving is off",
            (.., hint) => hint,
        };
        footer(window, hint.as_bytes());
    }

    pub fn draw(&self, sprites: &mut SpriteList, ticks: u16) {
        headline::draw(sprites, HEADLINE, 22, ticks);
        cursor(sprites, line(self.at), ticks);
    }
}

/// Changes one of the stored options.
fn set(row: Row, keys: Keys, saves: &mut Saves, cues: &mut Cues) {
    let mut options = saves.options();
    let slide = |level: u8| {
        let raised = level + u8::from(keys.has(Buttons::RIGHT));
        raised.saturating_sub(keys.has(Buttons::LEFT).into()).min(LOUDEST)
    };
    match row {
        Row::Music => options.music = slide(options.music),
        Row::Effects => options.effects = slide(options.effects),
        _ => options.reduced_flashing ^= keys.chooses() || keys.has(Buttons::LEFT | Buttons::RIGHT),
    }
    if options != saves.options() {
        saves.set_options(options);
        cues.levels(options.music, options.effects);
        cues.play(Effect::MenuMove);
    }
}
