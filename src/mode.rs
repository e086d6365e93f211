//! What the shell asks of each game on the cartridge.

use crate::{
    dice::Seed,
    outfit::{Fur, Hero, Outfit},
    save::{Rank, Saves},
    ui::Text,
};
use core::hash::{Hash, Hasher};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::Frame,
    input::Input,
    save::{Name, Section},
};

/// What is on, with its number in the status block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// The menu, the story and the demos.
    Title = 0,
    /// A Race too.
    Run = 1,
    Den = 2,
    Vault = 3,
    Skirmish = 4,
    GameOver = 5,
    Paused = 6,
    Other = 7,
}

impl Screen {
    /// Whether a late frame would be felt on it.
    pub const fn is_play(self) -> bool {
        matches!(self, Self::Run | Self::Den | Self::Vault | Self::Skirmish)
    }
}

/// The [`Mode`] that runs a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Host {
    Run,
    Den,
    Book,
    Vault,
    Skirmish,
}

/// How the shell treats a [`Game`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It can be paused, and ends on a summary.
    Play,
    /// It plays itself under a caption, until any button is pressed.
    Demo,
    /// It is read, and leads back to the page that opened it.
    Page,
}

/// A game's top ten.
#[derive(Clone, Copy, Debug)]
pub struct Records {
    pub table: Section,
    /// The heading of [`Mode::tie_break`]'s column, of up to 5 letters, if it is shown.
    pub tie_break: Option<&'static str>,
}

/// Something that a menu can start. Each mode has its own, as statics.
#[derive(Debug)]
pub struct Game {
    /// No two are the same.
    pub name: &'static str,
    /// What it is, in a line of the title.
    pub about: &'static str,
    pub host: Host,
    pub screen: Screen,
    pub role: Role,
    /// With two, each pad keeps its place, whichever started the game.
    pub players: u8,
    pub records: Option<Records>,
    /// What its summary offers, and C on its page of the records.
    pub extra: Option<&'static Self>,
    /// What RETRY starts, if not the same again.
    pub retry: Option<&'static Self>,
    pub is_available: fn(&Saves) -> bool,
    /// A line about the game that can be continued, if there is one.
    pub saved: fn(&Saves) -> Option<Text>,
    /// The short form of its name, by which it is compared and saved.
    pub key: Name,
}

impl Game {
    /// One that is played alone, and keeps nothing.
    pub const fn new(name: &'static str, host: Host, screen: Screen) -> Self {
        Self {
            name,
            about: "",
            host,
            screen,
            role: Role::Play,
            players: 1,
            records: None,
            extra: None,
            retry: None,
            is_available: |_| true,
            saved: |_| None,
            key: Name::of(name),
        }
    }

    /// Its extra, if that can be started now.
    pub fn extra(&self, saves: &Saves) -> Option<&'static Self> {
        self.extra.filter(|extra| (extra.is_available)(saves))
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Game {}

impl Hash for Game {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

/// What a mode is started with.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub game: &'static Game,
    pub seed: Seed,
    /// Whether to go on with the saved game, which has a seed of its own.
    pub continued: bool,
    pub reduced_flashing: bool,
    /// The score at the top of the game's records, or 0.
    pub best: u16,
    /// CLASSIC, a Race and a demo take at most its fur. A game that is continued keeps its own hero.
    pub outfit: Outfit,
}

impl Setup {
    pub const fn looks(&self) -> Looks {
        Looks { fur: self.outfit.fur, is_calm: self.reduced_flashing }
    }
}

/// The player's choices that change only the picture.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Looks {
    pub fur: Fur,
    /// Whether it neither flashes nor shakes.
    pub is_calm: bool,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Lost,
    Won,
}

/// A way out of a game from its pause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Exit {
    /// To a new game on the same seed.
    Restart,
    Quit,
}

/// A game in progress. The shell owns fades, Start (pause), the summary and the records.
///
/// A mode's `Hash` covers its rules' state, and is how tests compare the ROM with the host.
pub trait Mode {
    /// Queues tiles, maps and palettes. Called once a frame behind a dark picture until it
    /// returns true; it may take longer than a frame. The planes and the window start out blank.
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool;

    /// Plays one sixtieth of a second. Returns the outcome once the last animation is over.
    /// The first pad is the one that started the game.
    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome>;

    /// Describes the picture. Also called under a panel, with no tick between calls: write to the
    /// window only what a tick has changed.
    fn draw(&mut self, frame: &mut Frame, behind: Behind);

    /// True while the mode wants the picture faded out and `load` called again: a new floor, say.
    fn wants_reload(&self) -> bool {
        false
    }

    /// True while the mode shows a menu before its game: Start then chooses, and B leaves.
    fn is_in_menu(&self) -> bool {
        false
    }

    fn score(&self) -> u16;

    /// The screen of another game that is on inside this one.
    fn screen(&self) -> Option<Screen> {
        None
    }

    /// The seed of a game that does not use the one that it was started with.
    fn seed(&self) -> Option<Seed> {
        None
    }

    /// The hero of a game that does not use its outfit's: one that is continued, or a ghost's.
    fn hero(&self) -> Option<Hero> {
        None
    }

    // Saving and ending.

    /// Writes what has changed, if anything has. Called after each `tick` and `load`. All that
    /// a frame writes reaches the cartridge together or not at all, with whatever is earned by
    /// what it reports: see [`Saves::report`].
    fn save(&mut self, _saves: &mut Saves) {}

    /// Writes what `save` has put off for want of time. Called once in each pause, when a player
    /// may well switch off.
    fn catch_up(&mut self, _saves: &mut Saves) {}

    /// True from the moment that the result is certain, so that its record is safe during the last
    /// animation.
    fn is_decided(&self) -> bool {
        false
    }

    /// The score for the records, which take no 0.
    fn ranked_score(&self) -> u16 {
        self.score()
    }

    /// Of two records with one score, that with less of this ranks higher.
    fn tie_break(&self) -> u16 {
        0
    }

    /// The game is over for good, and its record has just taken this rank. Called once, and what it
    /// writes is saved together with that record.
    fn finish(&mut self, _rank: Option<Rank>, _saves: &mut Saves) {}

    /// The player quits. Returns whether the game is saved, to be continued; if not, it is finished.
    fn suspend(&mut self, _saves: &mut Saves) -> bool {
        false
    }

    // The pause.

    /// Writes this mode's part of the pause panel (controls, map, items) into the window, from
    /// `row` down, and returns the first row that it left free.
    fn describe(&self, frame: &mut Frame, row: u8) -> u8;

    /// How many pages the pause has. `describe` writes the first.
    fn pages(&self) -> u8 {
        1
    }

    /// The same as `describe` for the other pages, from 1.
    fn describe_page(&self, _page: u8, _frame: &mut Frame, row: u8) -> u8 {
        row
    }

    /// The pause menu's word for [`Exit::Restart`], of up to 10 letters.
    fn restart_name(&self) -> &'static str {
        "RESTART"
    }

    /// What leaving would throw away, in a line. The shell then asks first.
    fn warning(&self, _exit: Exit) -> Option<&'static str> {
        None
    }

    /// The line of the picture that panels should leave in sight, such as the wolf's middle.
    fn focus(&self) -> Option<i16> {
        None
    }

    /// Whether the player needs a moment to get ready after a pause.
    fn is_real_time(&self) -> bool {
        false
    }

    /// Whether its frames are nearly full, so that saving should take less of each.
    fn is_busy(&self) -> bool {
        false
    }

    /// Whether the shell may float a few words over the picture now. Otherwise they wait.
    fn has_room_for_a_notice(&self) -> bool {
        true
    }

    /// The pause panel has gone and left the window blank: a mode that uses it draws it again.
    fn resume(&mut self, _frame: &mut Frame) {}

    // The summary.

    /// Its large heading, in place of the shell's own.
    fn heading(&self) -> Option<&'static str> {
        None
    }

    /// Writes this mode's part of it, of up to 16 rows, as `describe` does.
    fn summarise(&self, _frame: &mut Frame, row: u8) -> u8 {
        row
    }
}
