//! What the director lets the generator make.

use super::{piece::Piece, units::Pace};
use crate::director::Director;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Scenery {
    #[default]
    Forest,
    Dunes,
    Cavern,
    Glacier,
    Sea,
    Peak,
}

impl Scenery {
    pub const ALL: [Self; 6] =
        [Self::Forest, Self::Dunes, Self::Cavern, Self::Glacier, Self::Sea, Self::Peak];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Forest => "FOREST",
            Self::Dunes => "DUNES",
            Self::Cavern => "CAVERN",
            Self::Glacier => "GLACIER",
            Self::Sea => "SEA",
            Self::Peak => "PEAK",
        }
    }
}

/// A row of `res/run/director.csv`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub scenery: Scenery,
    pub pace: Pace,
    /// Only phrases that leave twice the time and need no jump in the air. At the slowest pace only.
    pub gentle: bool,
    /// In columns; 0 for no pits.
    pub longest_pit: u8,
    /// The weight of pieces that one phrase may hold.
    pub density: u8,
    /// Columns in a rest, at least three.
    pub rest: u8,
    /// How many phrases in 8 have meat.
    pub meat: u8,
    /// The faces of the die that is rolled for ground that is not a ledge.
    pub features: &'static [Piece],
}

// `DIRECTOR`, and `DIRECTOR_SUM`, which differs when it does.
include!(concat!(env!("OUT_DIR"), "/run.rs"));

/// For each chapter of the Den, the stage of the dash after it, and the bare ground that ends it.
static DASHES: [[Stage; 2]; 3] = {
    const fn dash(scenery: Scenery, pace: usize, features: &'static [Piece]) -> [Stage; 2] {
        let (pace, gentle) = (Pace::ALL[pace], pace == 0);
        let stage =
            Stage { scenery, pace, gentle, longest_pit: 3, density: 5, rest: 4, meat: 8, features };
        [stage, Stage { density: 0, ..stage }]
    }
    [
        dash(Scenery::Dunes, 0, &[Piece::Shelf, Piece::Frog]),
        dash(Scenery::Cavern, 1, &[Piece::Shelf, Piece::Frog, Piece::Wall, Piece::Log]),
        dash(Scenery::Glacier, 2, &[Piece::Shelf, Piece::Icicle, Piece::Crumble, Piece::Log]),
    ]
};

impl Stage {
    fn dash_and_finish(chapter: u8) -> &'static [Self; 2] {
        &DASHES[usize::from(chapter).min(DASHES.len() - 1)]
    }

    pub(super) fn dash(chapter: u8) -> &'static Self {
        &Self::dash_and_finish(chapter)[0]
    }

    pub(super) fn finish(chapter: u8) -> &'static Self {
        &Self::dash_and_finish(chapter)[1]
    }
}
