//! The top ten of each mode.

use super::{Options, Saves};
use crate::dice::Seed;
use core::cmp::Reverse;
use rimekit::save::Section;

/// How many records a table holds.
pub const RANKS: u8 = 10;
/// What initials are spelt with.
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.!- ";

const RECORD_BYTES: usize = 9;
pub(super) const TABLE_BYTES: usize = RANKS as usize * RECORD_BYTES;

/// A place in a table, from 0 for the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rank(pub u8);

pub type Initials = [u8; 3];

pub(super) fn are_letters(initials: &[u8]) -> bool {
    initials.iter().all(|letter| LETTERS.contains(letter))
}

/// One game's result. A score of 0 is never kept, and marks an empty place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Record {
    pub score: u16,
    /// Of two equal scores, the one with less of this ranks higher: a Vault's undos, say.
    pub tie_break: u16,
    pub seed: Seed,
    pub initials: Initials,
}

impl Record {
    fn from_bytes(&[a, b, c, d, e, f, initials @ ..]: &[u8; RECORD_BYTES]) -> Self {
        let [score, tie_break, seed] = [[a, b], [c, d], [e, f]].map(u16::from_be_bytes);
        Self { score, tie_break, seed: Seed(seed), initials }
    }

    fn to_bytes(self) -> [u8; RECORD_BYTES] {
        let [[a, b], [c, d], [e, f]] =
            [self.score, self.tie_break, self.seed.0].map(u16::to_be_bytes);
        let [g, h, i] = self.initials;
        [a, b, c, d, e, f, g, h, i]
    }

    /// Less is better.
    fn order(&self) -> (Reverse<u16>, u16) {
        (Reverse(self.score), self.tie_break)
    }
}

fn places(table: &[u8]) -> impl Iterator<Item = Record> {
    table.as_chunks().0.iter().map(Record::from_bytes)
}

/// The records of a table, the best first.
fn all(table: &[u8]) -> impl Iterator<Item = Record> {
    places(table).take_while(|record| record.score != 0)
}

pub(super) fn in_range(table: &[u8]) -> bool {
    places(table).is_sorted_by_key(|record| record.order())
        && all(table).all(|record| are_letters(&record.initials))
}

impl Saves {
    /// The best first.
    pub fn records(&self, table: Section) -> impl Iterator<Item = Record> {
        all(self.bytes(table))
    }

    #[inline(never)]
    pub fn best_score(&self, table: Section) -> u16 {
        self.records(table).next().map_or(0, |record| record.score)
    }

    /// A copy to change, with all ten places.
    #[inline(never)]
    fn table(&self, table: Section) -> [[u8; RECORD_BYTES]; RANKS as usize] {
        let (mut places, bytes) = ([[0; _]; _], self.bytes(table));
        places.as_flattened_mut()[..bytes.len()].copy_from_slice(bytes);
        places
    }

    /// Keeps a record if it makes the top ten, below those that equal it.
    pub fn enter(&mut self, table: Section, record: Record) -> Option<Rank> {
        let mut held = self.table(table);
        let rank = places(held.as_flattened()).position(|held| record.order() < held.order())?;
        held.copy_within(rank..usize::from(RANKS) - 1, rank + 1);
        held[rank] = record.to_bytes();
        self.set_bytes(table, held.as_flattened());
        Some(Rank(rank as u8))
    }

    /// Puts initials on a record, and on those to come.
    #[inline(never)]
    pub fn sign(&mut self, table: Section, record: &mut Record, initials: Initials) {
        let (mut held, unsigned) = (self.table(table), record.to_bytes());
        record.initials = initials;
        // It is looked for, since a save state may have been loaded after it took its rank.
        if let Some(place) = held.iter_mut().rfind(|place| **place == unsigned) {
            *place = record.to_bytes();
            self.set_bytes(table, held.as_flattened());
        }
        self.set_options(Options { initials, ..self.options() });
    }
}
