//! What phrases are made of.

use super::{
    hazard::Hazard,
    track::{Column, Shelf},
    units::{Height, Pace, pixels},
};

/// One roll of the generator: a column, or a few that make no sense apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Piece {
    Flat,
    StepUp,
    LedgeUp,
    StepDown,
    LedgeDown,
    /// The shortest pit that a wolf cannot run across.
    Pit,
    /// One more column of pit.
    Wider,
    /// A shelf in a pit.
    Isle,
    /// A shelf above the ground.
    Shelf,
    /// A low shelf between two bare columns: over it with one button, or under it with a slide.
    Log,
    /// Hangs so low that the wolf must stay down.
    Wall,
    /// A pit under a wall: a hop fits, a leap does not.
    Gorge,
    /// A crumbling ledge across a pit.
    Crumble,
    Frog,
    LowBee,
    HighBee,
    Icicle,
}

impl Piece {
    pub const ALL: [Self; 17] = {
        use Piece::*;
        [
            Flat, StepUp, LedgeUp, StepDown, LedgeDown, Pit, Wider, Isle, Shelf, Log, Wall, Gorge,
            Crumble, Frog, LowBee, HighBee, Icicle,
        ]
    };

    /// How many columns it has.
    pub const fn width(self) -> u8 {
        match self {
            Self::Pit | Self::Isle | Self::Shelf | Self::Gorge => 2,
            Self::Crumble => 3,
            Self::Log => 4,
            _ => 1,
        }
    }

    /// How much of a stage's density it uses up.
    pub const fn weight(self) -> u8 {
        match self {
            Self::Flat | Self::Wider => 0,
            Self::Isle => 1,
            Self::StepUp | Self::LedgeUp | Self::StepDown | Self::LedgeDown | Self::Pit => 2,
            _ => 3,
        }
    }

    /// How far it moves the ground down.
    pub const fn descent(self) -> Height {
        pixels(match self {
            Self::StepUp => -16,
            Self::LedgeUp => -32,
            Self::StepDown => 16,
            Self::LedgeDown => 32,
            _ => 0,
        })
    }

    /// Whether it is a bare hole.
    pub const fn is_gap(self) -> bool {
        matches!(self, Self::Pit | Self::Wider | Self::Gorge)
    }

    /// One of its columns, where the ground has come to `level` with its descent.
    pub fn column(self, index: u8, level: Height, pace: Pace) -> Column {
        let mut column = Column::flat(level, pace);
        column.pit = self.is_gap() || matches!(self, Self::Isle | Self::Crumble);
        let mut shelf = |kind, rise| (column.shelf, column.shelf_top) = (Some(kind), level - rise);
        match self {
            Self::Isle => shelf(Shelf::Free, pixels(16)),
            Self::Shelf => shelf(Shelf::Free, pixels(48)),
            Self::Log if matches!(index, 1 | 2) => shelf(Shelf::Log, pixels(32)),
            Self::Crumble => shelf(Shelf::Crumbling, Height::ZERO),
            Self::Wall => column.ceiling = level - pixels(48),
            Self::Gorge => column.ceiling = level - pixels(80),
            Self::Frog => column.hazard = Some(Hazard::Frog),
            Self::LowBee => column.hazard = Some(Hazard::LowBee),
            Self::HighBee => column.hazard = Some(Hazard::HighBee),
            Self::Icicle => column.hazard = Some(Hazard::Icicle),
            _ => {}
        }
        column
    }
}
