//! The 16-bit generator behind every coin and die.

use tinyrand::{Rand, Seeded};

/// What a game is made from; shown to players as four hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u16);

/// A stream of numbers from 0 to 65535, with 32 bits of state.
///
/// It is a xorshift over two words, which needs no multiply. Their sum is returned, so that the
/// low bits, from which coins and dice are cut, depend on both. Saves and ghosts store seeds:
/// the sequence of a seed must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    older: u16,
    newer: u16,
}

impl Dice {
    /// The main stream of a seed.
    pub fn new(seed: Seed) -> Self {
        Self::stream(seed, 0)
    }

    /// One of the independent streams of a seed: one for play, one for looks, one for each floor.
    pub fn stream(seed: Seed, stream: u16) -> Self {
        // A Feistel network is one-to-one, so no two seeds or streams start alike.
        let (mut older, mut newer) = (seed.0, stream);
        for key in [0x9E37, 0x7F4A, 0xC2B3, 0x27D5] {
            let mixed = (older ^ key).wrapping_mul(0x6A0D);
            (older, newer) = (newer ^ mixed ^ (mixed >> 8), older);
        }
        // All zeros is the one state that a xorshift never leaves.
        Self { older: older.max(u16::from(newer == 0)), newer }
    }

    /// The next number.
    #[inline]
    pub fn roll(&mut self) -> u16 {
        let shifted = self.older ^ (self.older << 5);
        self.older = self.newer;
        self.newer ^= (self.newer >> 1) ^ shifted ^ (shifted >> 3);
        self.newer.wrapping_add(self.older)
    }

    /// Tosses a coin: an even number is heads.
    #[inline]
    pub fn heads(&mut self) -> bool {
        self.roll() & 1 == 0
    }

    /// A fair die from 0 to `sides - 1`: cut with AND, and rolled again when too high.
    #[inline]
    pub fn below(&mut self, sides: u16) -> u16 {
        let highest = sides.saturating_sub(1);
        let mask = [1, 2, 4, 8].into_iter().fold(highest, |mask, shift| mask | mask >> shift);
        loop {
            let face = self.roll() & mask;
            if face <= highest {
                return face;
            }
        }
    }

    /// True `times` in `of`.
    #[inline]
    pub fn chance(&mut self, times: u16, of: u16) -> bool {
        self.below(of) < times
    }

    /// One of `choices`, or `None` if there are none.
    pub fn pick<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        choices.get(usize::from(self.below(choices.len() as u16)))
    }
}

impl Rand for Dice {
    fn next_u16(&mut self) -> u16 {
        self.roll()
    }

    fn next_u32(&mut self) -> u32 {
        u32::from(self.next_u16()) << 16 | u32::from(self.next_u16())
    }

    fn next_u64(&mut self) -> u64 {
        u64::from(self.next_u32()) << 32 | u64::from(self.next_u32())
    }
}

impl Seeded for Dice {
    type R = Self;

    /// The low word is the seed and the next the stream.
    fn seed(seed: u64) -> Self {
        Self::stream(Seed(seed as u16), (seed >> 16) as u16)
    }
}
