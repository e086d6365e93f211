//! HUNT's chases. A chaser's attacks are hazards on the course, so the proof covers them as it does
//! all others. It catches only a wolf that has stumbled.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Chase {
    Avalanche,
    Sandworm,
    CaveIn,
    Owl,
}

impl Chase {
    pub const ALL: [Self; 4] = [Self::Avalanche, Self::Sandworm, Self::CaveIn, Self::Owl];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Avalanche => "AVALANCHE",
            Self::Sandworm => "SANDWORM",
            Self::CaveIn => "CAVE-IN",
            Self::Owl => "GREAT OWL",
        }
    }
}

/// The parts of a chase, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Act {
    /// Bare ground, while the chaser arrives.
    Warning,
    Pursuit,
    /// One long pattern.
    Climax,
    /// Bare ground, while the chaser meets its end.
    Escape,
}
