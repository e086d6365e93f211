//! The series of Vaults, from the lesson to the hardest, as `res/vault/series.csv` lays it out.

use crate::dice::{Dice, Seed};

/// The streams of a seed that Vaults use, one for each rank.
const FIRST_STREAM: u16 = 0x5600;

/// What one Vault of the series is made to.
#[derive(Debug)]
pub struct Plan {
    pub name: &'static str,
    pub rows: u8,
    /// Tiles to remove.
    pub holes: u8,
    /// Steps by which the way down should be longer than on an unbroken floor.
    pub detour: u8,
    /// The most by which it should be, so that an early Vault is not hard by chance.
    pub most_detour: u8,
    /// Tiles that should be cut off from the way.
    pub islands: u8,
    /// The most island tiles that grow a plant.
    pub plants: u8,
    /// In each leg.
    pub ghosts: u8,
    /// How many of the ghosts are timed to meet the known route.
    pub hunters: u8,
}

static PLANS: &[Plan] = &include!(concat!(env!("OUT_DIR"), "/vault_series.rs"));

/// A Vault's place in the series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rank(u8);

impl Rank {
    /// The first, which teaches.
    pub const LESSON: Self = Self(0);

    /// The Vault with this number, counted from 1, or the nearest that there is.
    pub fn numbered(number: u8) -> Self {
        Self(number.clamp(1, Self::last().number()) - 1)
    }

    pub fn last() -> Self {
        Self(PLANS.len() as u8 - 1)
    }

    pub fn next(self) -> Option<Self> {
        (self != Self::last()).then_some(Self(self.0 + 1))
    }

    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    /// The dice from which this Vault of a seed is made.
    pub fn dice(self, seed: Seed) -> Dice {
        Dice::stream(seed, FIRST_STREAM + u16::from(self.number()))
    }

    pub fn plan(self) -> &'static Plan {
        &PLANS[usize::from(self.0)]
    }
}
