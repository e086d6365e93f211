//! The top ten of each mode.

use crate::dice::Seed;
use core::cmp::Reverse;

/// How many records a table holds.
pub const RANKS: u8 = 10;
/// What initials are spelt with.
pub const LETTERS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.!- ";

const RECORD_BYTES: usize = 9;
pub(super) const TABLE_BYTES: usize = RANKS as usize * RECORD_BYTES;

/// A mode that keeps records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Table {
    Run,
    Den,
    Vault,
    Skirmish,
}

/// A place in a table, from 0 for the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rank(pub u8);

pub type Initials = [u8; 3];

pub(super) fn are_letters(initials: &[u8]) -> bool {
    initials.iter().all(|letter| LETTERS.contains(letter))
}

/// One game's result. A score of 0 is never kept, and marks an empty place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub(super) fn all(table: &[u8]) -> impl Iterator<Item = Record> {
    places(table).take_while(|record| record.score != 0)
}

pub(super) fn in_range(table: &[u8]) -> bool {
    places(table).is_sorted_by_key(|record| record.order())
        && all(table).all(|record| are_letters(&record.initials))
}

/// The place that a record would take: below those that equal it.
pub(super) fn rank(table: &[u8], record: &Record) -> Option<Rank> {
    places(table).position(|held| record.order() < held.order()).map(|rank| Rank(rank as u8))
}

pub(super) fn insert(table: &mut [u8], rank: Rank, record: Record) {
    let below = &mut table.as_chunks_mut().0[rank.0.into()..];
    below.copy_within(..below.len() - 1, 1);
    below[0] = record.to_bytes();
}

pub(super) fn sign(table: &mut [u8], rank: Rank, initials: Initials) {
    let bytes = &mut table.as_chunks_mut().0[usize::from(rank.0)];
    *bytes = Record { initials, ..Record::from_bytes(bytes) }.to_bytes();
}
