//! The five winters. A win opens the next, and each keeps the rules of those before it.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub enum Winter {
    #[default]
    First,
    /// Every fight has a champion.
    Crowned,
    /// The slain loose a bolt at the wolf.
    Bitter,
    /// Hearts that are left behind are gone.
    Hungry,
    /// Ice falls on a wolf that lets a fight drag on.
    Endless,
}

impl Winter {
    pub const ALL: [Self; 5] =
        [Self::First, Self::Crowned, Self::Bitter, Self::Hungry, Self::Endless];

    /// From 0. A number past the last is the last.
    pub fn numbered(number: u8) -> Self {
        Self::ALL[usize::from(number).min(Self::ALL.len() - 1)]
    }

    /// The winter that a win in this one opens.
    pub fn next(self) -> Option<Self> {
        Self::ALL.get(self as usize + 1).copied()
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::First => "First Winter",
            Self::Crowned => "Crowned Winter",
            Self::Bitter => "Bitter Winter",
            Self::Hungry => "Hungry Winter",
            Self::Endless => "Endless Winter",
        }
    }

    /// The rule that it adds.
    pub const fn rule(self) -> &'static str {
        match self {
            Self::First => "Six floors, and one life",
            Self::Crowned => "Every fight has a champion",
            Self::Bitter => "The slain loose a last bolt",
            Self::Hungry => "Hearts left behind are lost",
            Self::Endless => "Ice falls if a fight drags on",
        }
    }
}
