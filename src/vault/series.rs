//! The series of Vaults, from the first to the hardest, as `res/vault/series.csv` lays it out.

use crate::dice::{Dice, Seed};

/// The streams of a seed that Vaults use, one for each rank.
const FIRST_STREAM: u16 = 0x5600;
pub const MOST_VAULTS: usize = 16;

/// A part of the series with a look of its own, and a tile that it teaches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chapter {
    Frost,
    Glass,
    Moon,
    Amber,
}

impl Chapter {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Frost => "FROST HALL",
            Self::Glass => "GLASS LAKE",
            Self::Moon => "MOON GATES",
            Self::Amber => "AMBER DEEP",
        }
    }
}

/// What one Vault of the series is made to. All from `glaze` on are for each leg.
#[derive(Debug)]
pub struct Plan {
    pub name: &'static str,
    pub chapter: Chapter,
    pub columns: u8,
    pub rows: u8,
    /// Tiles to remove.
    pub holes: u8,
    /// Steps by which a leg should be longer than on an unbroken floor.
    pub detour: u8,
    /// The most by which it should be, so that an early Vault is not hard by chance.
    pub most_detour: u8,
    /// Tiles that should be cut off from the way.
    pub islands: u8,
    /// The most island tiles that grow a plant.
    pub plants: u8,
    /// Strips of glaze.
    pub glaze: u8,
    pub switches: u8,
    pub gates: u8,
    pub hourglass: bool,
    pub ghosts: u8,
    /// The most ghosts that no way gets round, each of which brings a spike. Up to 3.
    pub hunters: u8,
    /// The seeds that make the best of it, from `res/vault/picks.csv`.
    pub picks: &'static [u16],
}

static PLANS: &[Plan] = &include!(concat!(env!("OUT_DIR"), "/vault_series.rs"));

/// A Vault's place in the series.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rank(u8);

impl Rank {
    pub const FIRST: Self = Self(0);

    /// The Vault with this number, counted from 1, or the nearest that there is.
    pub fn numbered(number: u8) -> Self {
        Self(number.clamp(1, Self::last().number()) - 1)
    }

    pub fn last() -> Self {
        Self(PLANS.len() as u8 - 1)
    }

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..PLANS.len() as u8).map(Self)
    }

    pub fn next(self) -> Option<Self> {
        (self != Self::last()).then_some(Self(self.0 + 1))
    }

    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    pub fn opens_chapter(self) -> bool {
        self == Self::FIRST || Self(self.0 - 1).closes_chapter()
    }

    #[inline(never)]
    pub fn closes_chapter(self) -> bool {
        self.next().is_none_or(|next| next.plan().chapter != self.plan().chapter)
    }

    /// The dice from which this Vault of a seed is made.
    pub fn dice(self, seed: Seed) -> Dice {
        Dice::stream(seed, FIRST_STREAM + u16::from(self.number()))
    }

    /// The seed of this Vault in the series of a seed: one of its picks, if it has any.
    pub fn pick(self, series: Seed) -> Seed {
        self.dice(series).pick(self.plan().picks).map_or(series, |&seed| Seed(seed))
    }

    pub fn plan(self) -> &'static Plan {
        &PLANS[usize::from(self.0)]
    }
}

/// How well a Vault was cleared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Grade {
    Bronze,
    Silver,
    Gold,
}

impl Grade {
    pub const fn of(undos: u8) -> Self {
        match undos {
            0 => Self::Gold,
            1..=3 => Self::Silver,
            _ => Self::Bronze,
        }
    }
}
