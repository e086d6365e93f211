//! What a game tells of itself, beyond what it keeps in its own sections.
//!
//! A mode reports from `Mode::save`, `finish` or `suspend`, and the shell saves whatever that earns
//! in the same frame, and so in the same commit. Each amount is the best of this game so far, so a
//! game that is continued may report it again, and nothing is counted twice.

use super::Saves;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    /// HUNT: the furthest scenery, from 1 for the forest to 6 for the peak, and 7 for the night.
    Scenery,
    /// The most bounces without landing.
    Chain,
    Frenzies,
    GoldenMeat,
    /// 1 once the finale has been run to its end.
    Finale,
    /// The Den: the deepest floor whose boss has fallen.
    BossFloor,
    /// Bosses beaten with no hit taken.
    CleanBosses,
    /// Those that are in effect at once.
    Synergies,
    /// Secret rooms entered.
    Secrets,
    /// Vaults and Skirmishes won inside the Den.
    Trials,
    /// The winter that this game has won, from 1.
    WinterWon,
    /// The Vault's series: those cleared, and those of them that took no undo.
    Vaults,
    CleanVaults,
    /// The Skirmish's journey: fights won, and those of them in which no wolf fell.
    Fights,
    CleanFights,
    /// Its thirds that are finished. The last wins the journey.
    Stretches,
    /// How many of the four objectives it has won a fight of.
    Objectives,
}

impl Fact {
    pub const COUNT: usize = Self::Objectives as usize + 1;
}

/// All that the game in hand has reported.
#[derive(Clone, Debug)]
pub struct Report {
    pub amounts: [u16; Fact::COUNT],
    /// A bit for each row of `den/foes.csv` of which one was slain.
    pub foes: u64,
    /// A bit for each of Run's `Hazard`s of which one was bounced on or smashed.
    pub prey: u32,
    /// Whether it has grown since the shell last looked.
    pub is_new: bool,
}

impl Report {
    pub const EMPTY: Self = Self { amounts: [0; _], foes: 0, prey: 0, is_new: false };
}

impl Saves {
    /// It costs next to nothing unless the amount is higher than before.
    #[inline]
    pub fn report(&mut self, fact: Fact, amount: u16) {
        let known = &mut self.reported.amounts[fact as usize];
        if amount > *known {
            (*known, self.reported.is_new) = (amount, true);
        }
    }

    /// See [`Report::foes`].
    #[inline]
    pub fn report_foes(&mut self, rows: u64) {
        self.reported.is_new |= rows & !self.reported.foes != 0;
        self.reported.foes |= rows;
    }

    /// See [`Report::prey`].
    #[inline]
    pub fn report_prey(&mut self, hazards: u32) {
        self.reported.is_new |= hazards & !self.reported.prey != 0;
        self.reported.prey |= hazards;
    }
}
