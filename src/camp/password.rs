//! The camp as letters. docs/camp.md has the format.
//!
//! It has two parts, each with its own check: the camp, and its books with HUNT's missions, which may
//! be left out.

use super::{
    ledger::{Bits, Ledger, Standing},
    tables::{BEASTS, DEEDS, MARKS, Measure, SCENERIES, WARES},
};
use crate::{
    den::{
        self,
        items::{ITEMS, ItemSet},
    },
    outfit::{Fur, Hero},
    run::{
        self,
        missions::{AT_A_TIME, MISSIONS},
    },
    save::{self, Saves},
};

/// It leaves out I, O, 0 and 1, which are easy to mix up.
pub const ALPHABET: &[u8; 32] = b"ABCDEFGHJKLMNPQRSTUVWXYZ23456789";
const LETTER_BITS: usize = 5;
/// A CRC of 20 bits finds every slip within four letters in a row.
const CHECK_BITS: u8 = 20;
const POLYNOMIAL: u32 = 0xC1ACF;
/// No deed or item asks for more.
const MOST_WINS: u8 = 7;

/// One more than the highest bit of a table.
macro_rules! bits_of {
    ($table:ident) => {{
        let (mut bits, mut row) = (0, 0);
        while row < $table.len() {
            if $table[row].bit >= bits {
                bits = $table[row].bit + 1;
            }
            row += 1;
        }
        bits
    }};
}
const DEED_BITS: u8 = bits_of!(DEEDS);
const WARE_BITS: u8 = bits_of!(WARES);
const BEAST_BITS: u8 = bits_of!(BEASTS);
const BOOK_BITS: usize = ITEMS.len() + BEAST_BITS as usize + MARKS as usize;
/// The meat, and six numbers of three bits.
const NUMBER_BITS: usize = 16 + 6 * 3;

/// Of a mission's row, or the number of rows.
const ROW_BITS: u8 = MISSIONS.len().ilog2() as u8 + 1;

const fn letters_for(bits: usize) -> usize {
    (bits + CHECK_BITS as usize).div_ceil(LETTER_BITS)
}
pub const CAMP_LETTERS: usize = letters_for(DEED_BITS as usize + WARE_BITS as usize + NUMBER_BITS);
pub const LETTERS: usize = CAMP_LETTERS + letters_for(BOOK_BITS + AT_A_TIME * ROW_BITS as usize);

/// Places in the alphabet.
pub type Password = [u8; LETTERS];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Refusal {
    Unfinished,
    SlipInCamp,
    SlipInBooks,
}

/// Moves bits into a password or out of it, so that one list of fields serves both ways.
struct Coder {
    letters: Password,
    is_reading: bool,
    letter: usize,
    /// The next bit of that letter.
    mask: u8,
    crc: u32,
}

impl Coder {
    const FIRST_MASK: u8 = 1 << (LETTER_BITS - 1);

    const fn new(letters: Password, is_reading: bool) -> Self {
        // A mod with other tables has other passwords.
        let crc = 0x5_0000 | (ITEMS.len() as u32) << 8 | DEEDS.len() as u32;
        Self { letters, is_reading, letter: 0, mask: Self::FIRST_MASK, crc }
    }

    /// Writes this bit, or reads one in its place.
    #[inline(never)]
    fn bit(&mut self, bit: bool) -> bool {
        // So that an empty camp is no row of one letter, in which it is easy to lose count.
        let veil = (self.letter as u8).wrapping_mul(11).wrapping_add(15) & self.mask != 0;
        let letter = &mut self.letters[self.letter];
        if !self.is_reading && bit != veil {
            *letter |= self.mask;
        }
        let bit = (*letter & self.mask != 0) != veil;
        self.mask >>= 1;
        if self.mask == 0 {
            (self.letter, self.mask) = (self.letter + 1, Self::FIRST_MASK);
        }
        let carry = (self.crc & 1 << (CHECK_BITS - 1) != 0) != bit;
        self.crc = (self.crc << 1 ^ if carry { POLYNOMIAL } else { 0 }) & ((1 << CHECK_BITS) - 1);
        bit
    }

    #[inline(never)]
    fn number(&mut self, number: u32, bits: u8) -> u32 {
        (0..bits).rev().fold(0, |read, bit| read << 1 | u32::from(self.bit(number >> bit & 1 != 0)))
    }

    /// Returns whether it is less than `limit`.
    #[inline(never)]
    fn small(&mut self, number: &mut u8, limit: usize) -> bool {
        *number = self.number((*number).into(), 3) as u8;
        usize::from(*number) < limit
    }

    #[inline(never)]
    fn set(&mut self, set: &mut Bits, bits: u8) {
        let before = core::mem::take(set);
        (0..bits).filter(|&bit| self.bit(before.has(bit))).for_each(|bit| set.add(bit));
    }

    /// Ends a part, and returns whether its check holds. The next part's check goes on from this one.
    #[inline(never)]
    fn check(&mut self) -> bool {
        let mut is_whole = true;
        while self.mask != Self::FIRST_MASK {
            is_whole &= !self.bit(false);
        }
        let crc = self.crc;
        is_whole &= self.number(crc, CHECK_BITS) == crc;
        self.crc = crc;
        is_whole
    }

    #[inline(never)]
    fn camp(&mut self, standing: &mut Standing) -> bool {
        let ledger = &mut standing.ledger;
        self.set(&mut ledger.done, DEED_BITS);
        self.set(&mut ledger.bought, WARE_BITS);
        standing.meat = self.number(standing.meat.into(), 16) as u16;
        let mut hero = ledger.hero as u8;
        standing.den_wins = standing.den_wins.min(MOST_WINS);
        let is_in_range = self.small(&mut ledger.reached, SCENERIES.len())
            & self.small(&mut ledger.start, SCENERIES.len())
            & self.small(&mut hero, Hero::ALL.len())
            & self.small(&mut ledger.coat, Fur::COATS.len() + 1)
            & self.small(&mut standing.den_wins, usize::from(MOST_WINS) + 1)
            & self.small(&mut standing.winters_won, den::winter::Winter::ALL.len() + 1);
        ledger.hero = Hero::numbered(hero);
        self.check() & is_in_range
    }

    #[inline(never)]
    fn books(&mut self, standing: &mut Standing) -> bool {
        self.set(&mut standing.items, ITEMS.len() as u8);
        self.set(&mut standing.ledger.beasts, BEAST_BITS);
        self.set(&mut standing.ledger.marks, MARKS);
        self.missions(&mut standing.missions);
        self.check()
    }

    /// Only the rows of the three open missions are coded. Missions are taken in order, so every
    /// other row before the last of those is done, and none after it.
    #[inline(never)]
    fn missions(&mut self, done: &mut Bits) {
        let (before, end, mut from) = (core::mem::take(done), MISSIONS.len() as u8, 0);
        for _ in 0..AT_A_TIME {
            let open = (from..end).find(|&row| !before.has(row)).unwrap_or(end);
            let open = end.min(self.number(open.into(), ROW_BITS) as u8);
            (from..open).for_each(|row| done.add(row));
            from = open + 1;
        }
    }
}

impl Standing {
    #[inline(never)]
    pub fn password(&self) -> Password {
        let (mut coder, mut copy) = (Coder::new([0; _], false), *self);
        coder.camp(&mut copy);
        coder.books(&mut copy);
        coder.letters
    }

    /// This standing, with all that a password carries in place of its own.
    #[inline(never)]
    pub fn with_password(mut self, typed: &[u8]) -> Result<Self, Refusal> {
        if typed.len() != CAMP_LETTERS && typed.len() != LETTERS {
            return Err(Refusal::Unfinished);
        }
        let (mut coder, wins) = (Coder::new([0; _], true), self.den_wins);
        coder.letters[..typed.len()].copy_from_slice(typed);
        if !coder.camp(&mut self) {
            return Err(Refusal::SlipInCamp);
        }
        if typed.len() == LETTERS && !coder.books(&mut self) {
            return Err(Refusal::SlipInBooks);
        }
        if self.den_wins == MOST_WINS {
            self.den_wins = wins.max(MOST_WINS);
        }
        self.chases = DEEDS.iter().fold(0, |chases, deed| match deed.measure {
            Measure::Escaped(chase) if self.has_done(deed) => chases | 1 << chase as u8,
            _ => chases,
        });
        // The password's meat has its bounties in it. Only meat that was eaten counts for a deed, so
        // if the whole would earn one, no more was eaten than the deeds that are done show.
        let of_meat = || DEEDS.iter().filter(|deed| deed.measure == Measure::Meat);
        let is_past_a_goal = of_meat().any(|deed| !self.has_done(deed) && deed.goal <= self.meat);
        let eaten = of_meat().filter(|deed| self.has_done(deed)).map(|deed| deed.goal).max();
        let bounties =
            if is_past_a_goal { self.meat.saturating_sub(eaten.unwrap_or(0)) } else { 0 };
        self.ledger = Ledger { seen: self.ledger.done, is_restored: true, bounties, ..self.ledger };
        Ok(self)
    }

    /// Whether it has anything that another lacks.
    #[inline(never)]
    pub fn has_more_than(&self, other: &Self) -> bool {
        let (own, others) = (self.collections(), other.collections());
        own.iter().zip(&others).any(|(own, its)| own.without(its).count() > 0)
            || self.meat > other.meat
            || self.den_wins > other.den_wins
            || self.winters_won > other.winters_won
            || self.ledger.reached > other.ledger.reached
    }

    /// Puts all that a password carries where it is kept, in one commit.
    #[inline(never)]
    pub fn restore(&self, saves: &mut Saves) {
        let mut run: run::progress::Progress = saves.get(save::RUN).unwrap_or_default();
        (run.meat, run.chases, run.missions) =
            ((self.meat - self.ledger.bounties).into(), self.chases, [0; _]);
        for (row, mission) in (0..).zip(MISSIONS) {
            if self.missions.has(row) {
                run.mark_done(mission.number);
            }
        }
        saves.set(save::RUN, &run);
        let mut den = den::progress::Progress::read(saves);
        (den.wins, den.winters_won, den.book) =
            (self.den_wins, self.winters_won, ItemSet(self.items.0));
        den.write(saves);
        self.write(saves);
    }
}
