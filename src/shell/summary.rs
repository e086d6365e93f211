//! The panel at the end of a game: the result, the mode's own account of it, and the ways on.

use super::{
    Next, PageName,
    playing::{Playing, Session},
};
use crate::{
    camp::{News, tables::rivals},
    mode::{Game, Mode, Outcome, Role},
    save::{Initials, LETTERS, Rank, Saves},
    sound::{Effect, Tune},
    ui::{
        Keys, Text,
        editor::{Edit, Editor},
        headline,
        keys::UP_DOWN,
        panel::{self, centred, cursor, print},
    },
};
use heapless::Vec;
use rimekit::{
    audio::Cues,
    gfx::{Frame, SCREEN_ROWS, Spot, text::hex},
    input::Buttons,
};

const MOST_ENTRIES: usize = 6;
const RESULT_ROW: u8 = 4;
/// The menu has two entries in each of these columns, one above the other.
const MENU_COLUMNS: [u8; 3] = [4, 18, 34];
/// The same for four entries or fewer. Either has room for a race with a ghost.
const SHORT_MENU_COLUMNS: [u8; 2] = [7, 23];
/// With the frame below it.
const MENU_ROWS: u8 = 4;
/// Two lines from the camp, under a rule, which change after this many ticks.
const NEWS_ROWS: u8 = 4;
const NOTICE_TICKS: u8 = 150;
/// When a reward first chimes, by which time the panel is open.
const CHIME_TICK: u8 = 20;
/// Until A, B and C have been left alone for this long only Start chooses, so that the last presses
/// for a jump do not skip the result.
const DEAF_TICKS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entry {
    Retry,
    Sign,
    SameSeed,
    Extra(&'static Game),
    Camp,
    Quit,
}

impl Entry {
    fn name(self, outcome: Outcome) -> &'static str {
        match self {
            Self::Retry if outcome == Outcome::Won => "PLAY AGAIN",
            Self::Retry => "RETRY",
            Self::Sign => "INITIALS",
            Self::SameSeed => "SAME SEED",
            Self::Extra(game) => game.name,
            Self::Camp => "CAMP",
            Self::Quit => "QUIT",
        }
    }
}

/// Where the `nth` of so many entries starts.
fn column(nth: u8, entries: usize) -> u8 {
    let columns = if entries <= 4 { &SHORT_MENU_COLUMNS[..] } else { &MENU_COLUMNS };
    columns[usize::from(nth / 2)]
}

#[derive(Debug, Hash)]
pub struct Summary {
    outcome: Outcome,
    heading: &'static str,
    entries: Vec<Entry, MOST_ENTRIES, u8>,
    at: u8,
    menu_row: u8,
    /// Ticks until it listens to more than Start.
    deaf: u8,
    editor: Option<Editor<3>>,
    news: News,
    /// The notice to show, for how many ticks it has been that, and the one on the panel.
    notice: u8,
    notice_ticks: u8,
    written: Option<u8>,
    is_first_round: bool,
}

impl Summary {
    #[inline(never)]
    pub fn new(
        outcome: Outcome,
        Session { mode, playing, saves }: &mut Session,
        cues: &mut Cues,
    ) -> Self {
        let news = News::of(playing.game, saves);
        let (heading, tune) = match (playing.rank(), outcome) {
            _ if news.has_shard() => ("SHARD WON!", Tune::Record),
            (Some(Rank(0)), _) => ("NEW BEST!", Tune::Record),
            _ if outcome == Outcome::Won || playing.game.players > 1 => ("VICTORY!", Tune::Victory),
            _ => ("GAME OVER", Tune::GameOver),
        };
        cues.music(tune);
        // After a race with a ghost, RETRY starts the plain game, whose extra is that race again.
        let game = playing.game.retry.unwrap_or(playing.game);
        let entries = [
            Some(Entry::Retry),
            playing.record.map(|_| Entry::Sign),
            (game == playing.game && !playing.seed_was_chosen).then_some(Entry::SameSeed),
            game.extra(saves).filter(|extra| extra.role == Role::Play).map(Entry::Extra),
            (game.players == 1).then_some(Entry::Camp),
            Some(Entry::Quit),
        ];
        let (entries, heading) =
            (entries.into_iter().flatten().collect(), mode.heading().unwrap_or(heading));
        Self {
            outcome,
            heading,
            entries,
            at: 0,
            menu_row: 0,
            deaf: DEAF_TICKS,
            editor: None,
            news,
            notice: 0,
            notice_ticks: 0,
            written: None,
            is_first_round: true,
        }
    }

    pub fn tick(
        &mut self,
        keys: Keys,
        playing: &mut Playing,
        saves: &mut Saves,
        cues: &mut Cues,
    ) -> Option<Next> {
        self.notice_ticks += 1;
        if self.notice_ticks == CHIME_TICK
            && self.news.is_reward(self.notice)
            && self.is_first_round
        {
            cues.play(Effect::Secret);
        }
        if self.notice_ticks == NOTICE_TICKS {
            (self.notice, self.notice_ticks) = ((self.notice + 1) % self.news.count(), 0);
            self.is_first_round &= self.notice > 0;
        }
        if let Some(editor) = &mut self.editor {
            match editor.tick(keys, LETTERS, cues)? {
                Edit::Done => playing.sign(editor.text, saves),
                Edit::Cancelled => {}
            }
            (self.editor, self.at) = (None, 0);
            return None;
        }
        if self.deaf != 0 && !keys.has(Buttons::START) {
            // Presses prolong the wait only during the first notice, so that it always ends.
            let is_early = self.is_first_round && self.notice == 0;
            self.deaf = if keys.has(Buttons::ABC) && is_early { DEAF_TICKS } else { self.deaf - 1 };
            return None;
        }
        self.move_cursor(keys, cues);
        // B retries too, since any of the three may be the player's one button.
        if !(keys.chooses() || keys.goes_back() && self.at == 0) {
            return None;
        }
        let seed = Some(playing.seed);
        Some(match self.entries[usize::from(self.at)] {
            Entry::Retry => {
                let game = playing.game.retry.unwrap_or(playing.game);
                Next::Play(game, seed.filter(|_| playing.seed_was_chosen))
            }
            Entry::SameSeed => Next::Play(playing.game, seed),
            Entry::Extra(game) => Next::Play(game, None),
            Entry::Camp => Next::Camp,
            Entry::Quit => Next::Title(PageName::Menu),
            Entry::Sign => {
                cues.play(Effect::MenuChoose);
                self.editor = Some(Editor::new(self.initials(playing)?));
                return None;
            }
        })
    }

    /// Up and Down go through all entries in turn, and Left and Right from column to column.
    fn move_cursor(&mut self, keys: Keys, cues: &mut Cues) {
        let count = self.entries.len() as u8;
        keys.turn(&mut self.at, count, UP_DOWN, cues);
        let mut column = self.at / 2;
        if keys.turn(&mut column, count.div_ceil(2), [Buttons::LEFT, Buttons::RIGHT], cues) {
            self.at = (column * 2 + self.at % 2).min(count - 1);
        }
    }

    fn initials(&self, playing: &Playing) -> Option<Initials> {
        self.editor.map(|editor| editor.text).or(playing.record.map(|(_, record)| record.initials))
    }

    /// Where an entry stands on a panel that starts at row `top`.
    fn place(&self, nth: u8, top: u8) -> Spot {
        Spot::new(column(nth, self.entries.len()), top + self.menu_row + nth % 2 * 2)
    }

    /// Writes on the empty panel, and returns the first row that is left free.
    pub fn paint(
        &mut self,
        frame: &mut Frame,
        mode: &dyn Mode,
        playing: &Playing,
        saves: &Saves,
    ) -> u8 {
        headline::load(frame, self.heading);
        panel::rule(&mut frame.window, RESULT_ROW - 1);
        let result = result(mode, playing, saves);
        print(&mut frame.window, centred(RESULT_ROW, result.as_ref()), &result);
        let mut row = mode.summarise(frame, RESULT_ROW + 2);
        if playing.record.is_some() && !saves.is_working() {
            row = panel::lines(frame, row, &["Saving is off."]);
        }
        // The rule takes the place of the air under the last line.
        row += u8::from(!panel::is_empty(&frame.window, row.min(SCREEN_ROWS) - 1));
        self.menu_row = (row + NEWS_ROWS).min(SCREEN_ROWS - MENU_ROWS);
        panel::body(&mut frame.window, self.menu_row - NEWS_ROWS..self.menu_row + MENU_ROWS - 1);
        panel::rule(&mut frame.window, self.menu_row - NEWS_ROWS - 1);
        panel::rule(&mut frame.window, self.menu_row - 1);
        for (nth, entry) in (0..).zip(&self.entries) {
            print(&mut frame.window, self.place(nth, 0), entry.name(self.outcome));
        }
        self.menu_row + MENU_ROWS - 1
    }

    pub fn draw(&mut self, frame: &mut Frame, playing: &Playing, top: u8, ticks: u16) {
        if self.written.replace(self.notice) != Some(self.notice) {
            let row = top + self.menu_row - NEWS_ROWS;
            panel::body(&mut frame.window, row..row + NEWS_ROWS - 1);
            panel::lines(frame, row, &self.news.lines(self.notice));
        }
        headline::draw(&mut frame.sprites, self.heading, i16::from(top) * 8 + 9, ticks);
        if self.news.is_reward(self.notice) {
            let row = top + self.menu_row - NEWS_ROWS + 1;
            panel::flourish(&mut frame.sprites, row, ticks);
        }
        // The entry that signs a record is the second.
        let sign = self.place(1, top);
        let initials_at = Spot { column: sign.column + 9, ..sign };
        if let Some(initials) = self.initials(playing) {
            print(&mut frame.window, initials_at, initials);
        }
        match &self.editor {
            Some(editor) => editor.draw_arrows(&mut frame.sprites, initials_at, ticks),
            None => cursor(&mut frame.sprites, self.place(self.at, top), ticks),
        }
    }
}

/// The score, the best or the rank, and the seed.
fn result(mode: &dyn Mode, playing: &Playing, saves: &Saves) -> Text {
    let mut line = Text::default();
    if let Some(records) = playing.game.records {
        line = line.then("SCORE ").number(mode.score());
        if let Some((Rank(rank), record)) = playing.record {
            let above = rivals(playing.game).filter(|rival| rival.score >= record.score).count();
            line = line.then(" #").number(u16::from(rank) + 1 + above as u16);
        }
        line = line.then("  BEST ").number(saves.best_score(records.table)).then("  ");
    }
    let seed = hex(playing.seed.0);
    let has_room = line.as_ref().len() + "SEED ".len() + seed.len() <= Text::WIDTH;
    line.then(if has_room { "SEED " } else { "" }).then(seed)
}

#[test]
fn every_menu_has_room_for_each_entry_and_the_next_one_s_cursor() {
    let race = Entry::Extra(crate::run::GAMES[0].extra.expect("HUNT has a ghost"));
    let all = [Entry::Retry, Entry::Sign, Entry::SameSeed, race, Entry::Camp, Entry::Quit];
    // A game with a ghost is played alone, and so leads to the camp.
    for left_out in [0b0, 0b10, 0b100, 0b110, 0b1000, 0b1010, 0b1100, 0b1110, 0b1_1010, 0b1_1110] {
        let entries: Vec<_, 6> =
            (0..6).filter(|at| left_out >> at & 1 == 0).map(|at| all[at]).collect();
        for (nth, entry) in (0..).zip(&entries) {
            let end = column(nth, entries.len()) + entry.name(Outcome::Won).len() as u8;
            let is_last = usize::from(nth) + 2 >= entries.len();
            let limit = if is_last { 38 } else { column(nth + 2, entries.len()) - 2 };
            assert!(end <= limit, "{entry:?} in {entries:?}");
        }
    }
}
