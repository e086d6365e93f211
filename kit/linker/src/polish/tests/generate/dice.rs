//! Choices that lean to the edges where a rule would be wrong.

use super::Size;
use tinyrand::{Rand, SplitMix};

pub trait Dice: Rand + Sized {
    fn below(&mut self, limit: usize) -> usize {
        self.next_lim_usize(limit)
    }

    fn one_in(&mut self, chances: usize) -> bool {
        self.below(chances) == 0
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn number(&mut self, size: Size) -> i32 {
        let power = 1_i32 << self.pick(&[2, 4, 7, 7, 8, 8, 14, 15, 15, 16, 16, 17, 31]);
        let number = match self.below(10) {
            0..2 => self.below(10) as i32,
            2..6 => power.wrapping_sub(1),
            6 => power,
            7 => power.wrapping_neg(),
            _ => self.next_u32() as i32 >> self.below(32),
        };
        // GCC writes a byte or a word either way.
        if self.one_in(2) { size.signed(number) } else { number & size.mask() as i32 }
    }

    fn condition(&mut self) -> &'static str {
        let all: Vec<_> =
            "eq ne hi ls cc cs eq ne hi ls cc cs mi pl vc vs ge lt gt le".split(' ').collect();
        self.pick(&all)
    }
}

impl Dice for SplitMix {}
