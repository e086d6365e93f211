//! The panel at the end of a game: the result, the record and the ways on.

use super::{Next, PageName};
use crate::{
    mode::Outcome,
    save::{Initials, LETTERS, Rank, Saves, Table},
    shell::stage::{Game, Match, Stage},
    sound::{Effect, Tune},
    ui::{
        Keys,
        editor::{Edit, Editor},
        headline,
        keys::UP_DOWN,
        panel::{
            cursor, print, {self},
        },
    },
};
use heapless::Vec;
use rimekit::{
    audio::Cues,
    gfx::{
        Frame, Spot,
        text::{decimal, hex},
    },
    input::Buttons,
};

const MOST_ENTRIES: usize = 5;
const FIRST_ROW: u8 = 5;
const RESULT_COLUMN: u8 = 4;
const MENU_COLUMN: u8 = 22;
/// For this long only Start chooses, so that a last press for a jump does not skip the result.
const DEAF_TICKS: u16 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Entry {
    Retry,
    Sign(Table, Rank),
    SameSeed,
    Ghost,
    Quit,
}

impl Entry {
    const fn name(self, outcome: Outcome) -> &'static str {
        match self {
            Self::Retry if matches!(outcome, Outcome::Won) => "PLAY AGAIN",
            Self::Retry => "RETRY",
            Self::Sign(..) => "INITIALS",
            Self::SameSeed => "SAME SEED",
            Self::Ghost => "RACE THE GHOST",
            Self::Quit => "QUIT",
        }
    }
}

#[derive(Debug, Hash)]
pub struct GameOver {
    outcome: Outcome,
    /// The first wolf's, and in a race the second's.
    score: u16,
    rival: Option<u16>,
    best: Option<u16>,
    rank: Option<Rank>,
    entries: Vec<Entry, MOST_ENTRIES, u8>,
    at: u8,
    initials: Initials,
    editor: Option<Editor<3>>,
}

/// Where the `nth` line of a column stands.
const fn line(column: u8, nth: u8) -> Spot {
    Spot::new(column, FIRST_ROW + 2 * nth)
}

/// The entry to sign a record is the second.
const INITIALS_AT: Spot = line(MENU_COLUMN + 10, 1);

impl GameOver {
    pub const MOST_ROWS: u8 = line(0, MOST_ENTRIES as u8).row;

    /// Keeps the record at once, so that no way on can lose it.
    #[inline(never)]
    pub fn new(
        outcome: Outcome,
        stage: &Stage,
        playing: &Match,
        saves: &mut Saves,
        cues: &mut Cues,
    ) -> Self {
        let (table, initials) = (playing.game.table(), saves.options().initials);
        let (score, rival) = stage.scores(playing.game);
        let rank = stage.keep_record(playing, saves);
        cues.music(match (rank, outcome) {
            (Some(Rank(0)), _) => Tune::Record,
            (_, Outcome::Won) => Tune::Victory,
            _ if rival.is_some() => Tune::Victory,
            _ => Tune::GameOver,
        });
        let entries = [
            Some(Entry::Retry),
            table.zip(rank).map(|(table, rank)| Entry::Sign(table, rank)),
            (playing.game != Game::Ghost && !playing.seed_was_chosen).then_some(Entry::SameSeed),
            (playing.game == Game::Run && Game::Ghost.works(saves)).then_some(Entry::Ghost),
            Some(Entry::Quit),
        ];
        let entries = entries.into_iter().flatten().collect();
        let best = table.map(|table| saves.best_score(table));
        Self { outcome, score, rival, best, rank, entries, at: 0, initials, editor: None }
    }

    pub fn tick(
        &mut self,
        keys: Keys,
        age: u16,
        playing: &Match,
        saves: &mut Saves,
        cues: &mut Cues,
    ) -> Option<Next> {
        if let (Some(editor), Some(&Entry::Sign(table, rank))) =
            (&mut self.editor, self.entries.get(self.at.into()..)?.first())
        {
            if editor.tick(keys, LETTERS, cues)? == Edit::Changed {
                self.initials = editor.text;
                saves.sign(table, rank, self.initials);
            } else {
                (self.editor, self.at) = (None, 0);
            }
            return None;
        }
        if age < DEAF_TICKS && !keys.has(Buttons::START) {
            return None;
        }
        keys.turn(&mut self.at, self.entries.len() as u8, UP_DOWN, cues);
        // B retries too, since any of the three may be the player's one button.
        if !(keys.chooses() || keys.goes_back() && self.at == 0) {
            return None;
        }
        let seed = Some(playing.seed);
        Some(match self.entries[usize::from(self.at)] {
            Entry::Retry => Next::Play(playing.game, seed.filter(|_| playing.seed_was_chosen)),
            Entry::SameSeed => Next::Play(playing.game, seed),
            Entry::Ghost => Next::Play(Game::Ghost, None),
            Entry::Quit => Next::Title(PageName::Menu),
            Entry::Sign(..) => {
                cues.play(Effect::MenuChoose);
                self.editor = Some(Editor::new(self.initials));
                return None;
            }
        })
    }

    fn heading(&self) -> &'static str {
        match (self.rival, self.rank, self.outcome) {
            (Some(rival), ..) if rival < self.score => "WOLF 1 WINS!",
            (Some(rival), ..) if rival > self.score => "WOLF 2 WINS!",
            (Some(_), ..) => "A DEAD HEAT!",
            (_, Some(Rank(0)), _) => "NEW BEST!",
            (.., Outcome::Won) => "VICTORY!",
            (.., Outcome::Lost) => "GAME OVER",
        }
    }

    /// Writes on the empty panel, and returns the first row that is left free.
    pub fn paint(&self, frame: &mut Frame, playing: &Match, saves: &Saves) -> u8 {
        headline::load(frame, self.heading());
        let window = &mut frame.window;
        panel::rule(window, FIRST_ROW - 2);
        let results = [
            (if self.rival.is_some() { "WOLF 1" } else { "SCORE" }, Some(self.score)),
            ("WOLF 2", self.rival),
            ("BEST", self.best),
            ("RANK", self.rank.map(|rank| u16::from(rank.0) + 1)),
        ];
        let mut lines = 0;
        for (name, value) in results {
            let Some(value) = value else { continue };
            print(window, line(RESULT_COLUMN, lines), name);
            print(window, line(RESULT_COLUMN + 7, lines), decimal::<5>(value, b' '));
            lines += 1;
        }
        let at = print(window, line(RESULT_COLUMN, lines), "SEED    ");
        print(window, at, hex(playing.seed.0));
        lines += 1;
        if self.rank.is_some() && !saves.is_working() {
            print(window, line(RESULT_COLUMN, lines), "SAVING IS OFF");
            lines += 1;
        }
        for (nth, entry) in (0..).zip(&self.entries) {
            print(window, line(MENU_COLUMN, nth), entry.name(self.outcome));
        }
        line(0, lines.max(self.entries.len() as u8)).row - 1
    }

    pub fn draw(&self, frame: &mut Frame, ticks: u16) {
        headline::draw(&mut frame.sprites, self.heading(), 9, ticks);
        if self.rank.is_some() {
            print(&mut frame.window, INITIALS_AT, self.initials);
        }
        match &self.editor {
            Some(editor) => editor.draw_arrows(&mut frame.sprites, INITIALS_AT, ticks),
            None => cursor(&mut frame.sprites, line(MENU_COLUMN, self.at), ticks),
        }
    }
}
