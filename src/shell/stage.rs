//! The games on the cartridge, which take turns in the same RAM.

use crate::{
    den::{Book, Den},
    dice::Seed,
    mode::{Mode, Screen},
    run::{Ghost, Players, Run, Setup},
    save::{Rank, Record, Saves, Table},
    shell::Title,
    skirmish::Skirmish,
    vault::Vault,
};
use rimekit::{audio::Cues, gfx::Frame};

/// Run teaches its button until the player has scored this much.
const LEARNT_SCORE: u16 = 5;

/// What the menus can start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    Run,
    Den,
    Vault,
    Skirmish,
    /// Run for two.
    Race,
    /// Run against the ghost of the best run.
    Ghost,
    /// Run, playing itself.
    Demo,
    /// The Den's book of items.
    Book,
}

impl Game {
    /// Whether it can be started now.
    pub fn works(self, saves: &Saves) -> bool {
        self != Self::Ghost
            || Ghost::from_bytes(saves.ghost(), crate::run::Rules::Classic).is_some()
    }

    /// Where its records go.
    pub const fn table(self) -> Option<Table> {
        match self {
            Self::Run | Self::Ghost => Some(Table::Run),
            Self::Den => Some(Table::Den),
            Self::Vault => Some(Table::Vault),
            Self::Skirmish => Some(Table::Skirmish),
            Self::Race | Self::Demo | Self::Book => None,
        }
    }

    const fn screen(self) -> Screen {
        match self {
            Self::Demo => Screen::Title,
            Self::Run | Self::Race | Self::Ghost => Screen::Run,
            Self::Den => Screen::Den,
            Self::Vault => Screen::Vault,
            Self::Skirmish => Screen::Skirmish,
            Self::Book => Screen::Other,
        }
    }
}

/// One playing of a game.
#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Match {
    pub game: Game,
    pub seed: Seed,
    /// Whether the player asked for this seed, so that a retry keeps it.
    pub seed_was_chosen: bool,
}

/// What is on.
#[derive(Hash)]
#[repr(C, u16)] // With all games at one address, calling one takes only a look at a table.
#[expect(clippy::large_enum_variant, reason = "there is one, and no heap")]
pub enum Stage {
    Title(Title),
    Run(Run),
    Den(Den),
    Book(Book),
    Vault(Vault),
    Skirmish(Skirmish),
}

impl Stage {
    /// Builds the next in a call of its own, so that no caller's stack has room for one.
    #[inline(never)]
    pub(crate) fn set(&mut self, build: impl FnOnce() -> Self) {
        *self = build();
    }

    pub(crate) fn start(&mut self, playing: &mut Match, saves: &Saves) {
        let (seed, reduced_flashing) = (playing.seed, saves.options().reduced_flashing);
        let best = saves.best_score(Table::Run);
        let players = if playing.game == Game::Race { Players::Two } else { Players::One };
        let setup = Setup { seed, players, hints: best < LEARNT_SCORE, reduced_flashing };
        match playing.game {
            Game::Run | Game::Race => self.set(|| Self::Run(Run::new(setup))),
            Game::Ghost => {
                self.set(|| match Ghost::from_bytes(saves.ghost(), crate::run::Rules::Classic) {
                    Some(ghost) => {
                        playing.seed = ghost.seed();
                        Self::Run(Run::against(&ghost, reduced_flashing))
                    }
                    None => Self::Run(Run::new(setup)),
                })
            }
            Game::Demo => self.set(|| Self::Run(Run::demo(seed.0))),
            Game::Vault => self.set(|| Self::Vault(Vault::series(seed))),
            Game::Skirmish => self.set(|| Self::Skirmish(Skirmish::ladder(seed))),
            Game::Den => self.set(|| Self::Den(Den::new(seed, saves.den(), reduced_flashing))),
            Game::Book => self.set(|| Self::Book(Book::new(saves.den()))),
        }
        if let (Self::Run(run), Some(_)) = (self, playing.game.table()) {
            run.chase(best);
        }
    }

    pub(crate) fn mode(&self) -> Option<&dyn Mode> {
        match self {
            Self::Title(_) => None,
            Self::Run(run) => Some(run),
            Self::Den(den) => Some(den),
            Self::Book(book) => Some(book),
            Self::Vault(vault) => Some(vault),
            Self::Skirmish(skirmish) => Some(skirmish),
        }
    }

    pub(crate) fn mode_mut(&mut self) -> Option<&mut dyn Mode> {
        match self {
            Self::Title(_) => None,
            Self::Run(run) => Some(run),
            Self::Den(den) => Some(den),
            Self::Book(book) => Some(book),
            Self::Vault(vault) => Some(vault),
            Self::Skirmish(skirmish) => Some(skirmish),
        }
    }

    /// Returns true once all is queued.
    pub(crate) fn load(&mut self, frame: &mut Frame, saves: &Saves, cues: &mut Cues) -> bool {
        if let Self::Title(title) = self {
            title.load(frame, saves, cues);
        }
        self.mode_mut().is_none_or(|mode| mode.load(frame, cues))
    }

    pub(crate) fn screen(&self, game: Game) -> Screen {
        self.mode().and_then(Mode::screen).unwrap_or(game.screen())
    }

    /// The first wolf's score, and in a race the second's.
    pub(crate) fn scores(&self, game: Game) -> (u16, Option<u16>) {
        match self {
            Self::Run(run) => (run.scores()[0], (game == Game::Race).then(|| run.scores()[1])),
            _ => (self.mode().map_or(0, Mode::score), None),
        }
    }

    /// Enters the score under the last initials, and keeps a best run as the ghost.
    pub(crate) fn keep_record(&self, playing: &Match, saves: &mut Saves) -> Option<Rank> {
        let record = Record {
            score: self.scores(playing.game).0,
            tie_break: self.mode()?.tie_break(),
            seed: playing.seed,
            initials: saves.options().initials,
        };
        let rank = saves.enter(playing.game.table()?, record)?;
        if let (Self::Run(run), Rank(0)) = (self, rank) {
            saves.set_ghost(run.ghost().as_bytes());
        }
        Some(rank)
    }

    /// Saves what the Den has to save, and follows it to the seed of a continued game.
    #[inline]
    pub(crate) fn keep_progress(&mut self, playing: &mut Match, saves: &mut Saves) {
        if playing.game == Game::Den
            && let Some(den) = self.mode_mut()
        {
            playing.seed = den.seed().unwrap_or(playing.seed);
            if let Some(progress) = den.take_progress() {
                saves.set_den(&progress);
            }
        }
    }
}
