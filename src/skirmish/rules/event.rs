//! What one step of a round reports.

use super::{
    Id,
    tables::{AbilityId, BuffId},
};
use crate::mode::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Event {
    /// Bookkeeping, with nothing to show.
    Quiet,
    /// A fighter sets out. Its blows follow as impacts.
    Turn(Turn),
    Impact(Impact),
    RoundOver,
    FightOver(Outcome),
}

/// What a fighter really does, which may not be what it was ordered to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Turn {
    pub actor: Id,
    pub ability: AbilityId,
    pub target: Id,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Manner {
    /// At a distance, or between two who are already engaged.
    Plain,
    Engage,
    Intercept,
    Flank,
    Rear,
    Massive,
    WindUp,
    Stunned,
}

impl Manner {
    /// The damage, in eighths of a plain attack's.
    pub const fn eighths(self) -> i16 {
        match self {
            Self::Flank => 12,
            Self::Rear => 16,
            Self::Massive => 20,
            _ => 8,
        }
    }

    /// Such an attack cannot be dodged, and breaks a wind-up.
    pub const fn is_unopposed(self) -> bool {
        matches!(self, Self::Flank | Self::Rear | Self::Massive)
    }
}

/// One blow's work on one fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Impact {
    pub source: Id,
    pub target: Id,
    pub mark: Mark,
    pub amount: u16,
    /// Whether it is the work of the turn's own ability, rather than something triggered.
    pub direct: bool,
    /// The buff that it gave if it is direct, else the one that fired it.
    pub buff: Option<BuffId>,
    pub interrupted: bool,
    pub killed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    Damage,
    /// The damage of a long fight, which nothing lessens.
    Cold,
    Dodge,
    Heal,
    Shield,
    Taunt,
    Buff,
    Summon,
}
