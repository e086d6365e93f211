//! The 16-bit generator behind every coin and die.

use tinyrand::{Rand, Seeded};

/// What a game is made from; shown to players as four hex digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u16);

/// A stream of numbers from 0 to 65535, with 32 bits of state.
///
/// It is a xorshift over two words, which needs no multiply. Their sum is rotated and added to
/// again, so that the low bits, from which coins and dice are cut, depend on the whole state.
/// Saves and ghosts store seeds: the sequence of a seed must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dice {
    older: u16,
    newer: u16,
}

impl Dice {
    /// The main stream of a seed.
    pub fn new(seed: Seed) -> Self {
        Self::seed(seed.0.into())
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
        self.next_u16()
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
    #[inline]
    fn next_u16(&mut self) -> u16 {
        let shifted = self.older ^ (self.older << 5);
        self.older = self.newer;
        self.newer ^= (self.newer >> 1) ^ shifted ^ (shifted >> 3);
        self.newer.wrapping_add(self.older).rotate_right(7).wrapping_add(self.older)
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
    #[inline]
    fn seed(seed: u64) -> Self {
        Self::stream(Seed(seed as u16), (seed >> 16) as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fails unless the faces, each below `sides`, are spread as chance would spread them.
    fn assert_even(what: &str, sides: usize, faces: impl Iterator<Item = u16>) {
        let mut counts = vec![0.0; sides];
        faces.for_each(|face| counts[usize::from(face)] += 1.0);
        let expected = counts.iter().sum::<f64>() / sides as f64;
        let chi_squared: f64 = counts.iter().map(|n| (n - expected).powi(2) / expected).sum();
        let freedom = (sides - 1) as f64;
        let deviations = (chi_squared - freedom) / (2.0 * freedom).sqrt();
        assert!(deviations.abs() < 4.0, "{what}: {deviations:.1} deviations from even");
    }

    #[test]
    fn runs_of_low_bits_are_even() {
        for (bits, rolls) in [(1, 1), (1, 12), (2, 6), (3, 4), (4, 3), (4, 4), (5, 3), (8, 2)] {
            let mut dice = Dice::new(Seed(1));
            let run = |_| (0..rolls).fold(0, |run, _| run << bits | dice.roll() & !(!0 << bits));
            let what = format!("{rolls} rolls of {bits} bits");
            assert_even(&what, 1 << (bits * rolls), (0..400_000).map(run));
        }
    }

    #[test]
    fn dice_of_any_size_are_fair() {
        let mut dice = Dice::new(Seed(2));
        for sides in [3, 5, 6, 20, 100, 257] {
            assert_even("a die", sides.into(), (0..50_000).map(|_| dice.below(sides)));
        }
        assert_eq!((dice.below(0), dice.below(1), dice.pick::<u8>(&[])), (0, 0, None));
    }

    #[test]
    fn neighbouring_seeds_and_streams_are_unrelated() {
        for skipped in 0..4 {
            let low = |seed, stream| {
                let mut dice = Dice::stream(Seed(seed), stream);
                (0..=skipped).fold(0, |_, _| dice.roll() & 15)
            };
            let seeds = (0..u16::MAX).step_by(2).map(|seed| low(seed, 0) << 4 | low(seed + 1, 0));
            assert_even("seeds", 256, seeds);
            let streams = (0..=u16::MAX).map(|seed| low(seed, 0) << 4 | low(seed, 1));
            assert_even("streams", 256, streams);
        }
    }

    /// A roll is linear in the state's bits, so powers of its matrix give the period.
    #[test]
    fn the_period_is_every_state_but_zero() {
        type Matrix = [u32; 32];
        let identity: Matrix = core::array::from_fn(|bit| 1 << bit);
        let roll = identity.map(|state| {
            let mut dice = Dice { older: (state >> 16) as u16, newer: state as u16 };
            dice.roll();
            u32::from(dice.older) << 16 | u32::from(dice.newer)
        });
        let times = |a: Matrix, b: Matrix| {
            b.map(|state| (0..32).fold(0, |sum, bit| sum ^ (a[bit] * (state >> bit & 1))))
        };
        let after = |rolls: u32| {
            (0..32).rev().fold(identity, |power, bit| {
                times(times(power, power), if rolls >> bit & 1 == 1 { roll } else { identity })
            })
        };
        assert_eq!(after(u32::MAX), identity);
        for prime in [3, 5, 17, 257, 65537] {
            assert_ne!(after(u32::MAX / prime), identity);
        }
    }

    #[test]
    fn the_sequence_of_a_seed_is_fixed() {
        let mut dice = Dice::new(Seed(0x1234));
        assert_eq!([(); 4].map(|()| dice.roll()), [47778, 14705, 65144, 40905]);
    }
}
