//! The modes on the cartridge, which take turns in the same RAM.

use super::Title;
use crate::{
    camp::Camp,
    den::{self, Book, Den},
    mode::{Game, Host, Mode, Setup},
    run::{self, Run},
    save::Saves,
    skirmish::{self, Skirmish},
    vault::{self, Vault},
};
use rimekit::replace;

/// The title's entries that start a game, each with the games that Left and Right pick from.
pub static ENTRIES: [(&str, &&[&Game]); 5] = [
    ("RUN", &run::GAMES),
    ("DEN", &den::GAMES),
    ("VAULT", &vault::GAMES),
    ("SKIRMISH", &skirmish::GAMES),
    ("RACE", &run::RACE),
];

/// What the title shows when it is left alone, in the order of its entries.
pub static DEMOS: [&Game; 4] = [&run::DEMO, &den::DEMO, &vault::DEMO, &skirmish::DEMO];
pub static FINALE: &Game = &run::FINALE;

/// The Den's book of items.
pub fn book_of_items() -> Option<&'static Game> {
    den::GAMES[0].extra
}

/// What is on.
#[derive(Hash)]
#[repr(C, u16)] // With all games at one address, calling one takes only a look at a table.
#[allow(clippy::large_enum_variant, reason = "there is one, and no heap")]
pub enum Stage {
    Title(Title),
    Camp(Camp),
    Run(Run),
    Den(Den),
    Book(Book),
    Vault(Vault),
    Skirmish(Skirmish),
}

impl Stage {
    pub(super) fn start(&mut self, setup: &Setup, saves: &Saves) {
        match setup.game.host {
            Host::Run => {
                replace(self, || Self::Run(Run::empty()));
                if let Self::Run(run) = self {
                    run.start(setup, saves);
                }
            }
            Host::Den => replace(self, || Self::Den(Den::start(setup, saves))),
            Host::Book => replace(self, || Self::Book(Book::start(setup, saves))),
            Host::Vault => replace(self, || Self::Vault(Vault::start(setup, saves))),
            Host::Skirmish => replace(self, || Self::Skirmish(Skirmish::start(setup, saves))),
        }
    }

    pub(super) fn mode(&self) -> Option<&dyn Mode> {
        match self {
            Self::Title(_) | Self::Camp(_) => None,
            Self::Run(run) => Some(run),
            Self::Den(den) => Some(den),
            Self::Book(book) => Some(book),
            Self::Vault(vault) => Some(vault),
            Self::Skirmish(skirmish) => Some(skirmish),
        }
    }

    pub(super) fn mode_mut(&mut self) -> Option<&mut dyn Mode> {
        match self {
            Self::Title(_) | Self::Camp(_) => None,
            Self::Run(run) => Some(run),
            Self::Den(den) => Some(den),
            Self::Book(book) => Some(book),
            Self::Vault(vault) => Some(vault),
            Self::Skirmish(skirmish) => Some(skirmish),
        }
    }
}
