//! What outlasts a game of the Den.

use super::{game::Lessons, items::ItemSet, pack::Pack, winter::Winter};
use crate::save::{self, Saves};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    pub wins: u8,
    /// The coat chosen in 0.1.0, which only the camp reads, to carry it over.
    pub coat: u8,
    /// The winter last chosen, from 0.
    pub winter: u8,
    /// Every item ever found.
    pub book: ItemSet,
    pub lessons: Lessons,
    /// How many of the winters have been won.
    pub winters_won: u8,
    /// The deepest floor reached.
    pub deepest: u8,
}

rimekit::stored!(Progress { wins, coat, book, winter, lessons, winters_won, deepest });

impl Progress {
    pub fn read(saves: &Saves) -> Self {
        saves.get(save::DEN).unwrap_or_default()
    }

    #[inline(never)]
    pub fn write(&self, saves: &mut Saves) {
        saves.set(save::DEN, self);
    }

    /// A win of 0.1.0 counts as one of the first winter.
    pub fn winters_open(&self) -> u8 {
        self.winters_won.max(self.wins.min(1)).min(Winter::ALL.len() as u8 - 1) + 1
    }

    /// Takes in what a game has found, learnt and reached, and returns whether any of it was new.
    pub fn note(&mut self, pack: &Pack) -> bool {
        let before = (self.lessons, self.deepest);
        (self.lessons.0, self.deepest) =
            (self.lessons.0 | pack.lessons.0, self.deepest.max(pack.floor));
        self.book.learn(&pack.items) | (before != (self.lessons, self.deepest))
    }
}
