//! What a game tells of itself, beyond what it keeps in its own sections.
//!
//! A mode reports from `Mode::save`, `finish` or `suspend`, and the shell saves the report
//! in the same frame, and so in the same commit. Each amount is the best of this game so far, so a
//! game that is continued may report it again, and nothing is counted twice.

use super::{Saves, sections::REPORT};
use crate::outfit::Hero;

/// A saved report has them in this order: add new ones at the end.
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
    /// How many of the four objectives have been won, in this journey or another.
    Objectives,
    /// 1 once the game is over for good. The shell reports it.
    Ended,
    /// HUNT: a bit for each chase that has ever been escaped.
    Escapes,
}

impl Fact {
    pub const COUNT: usize = Self::Escapes as usize + 1;
}

/// All that the game in hand has reported.
#[derive(Clone, Debug)]
pub struct Report {
    pub amounts: [u16; Fact::COUNT],
    /// A bit for each row of `den/foes.csv` of which one was slain.
    pub foes: u64,
    /// A bit for each of Run's `Hazard`s of which one was bounced on or smashed.
    pub prey: u32,
    /// Who played it.
    pub hero: Hero,
    /// Whether it has grown since it was last saved.
    pub is_new: bool,
}

impl Report {
    pub const EMPTY: Self =
        Self { amounts: [0; _], foes: 0, prey: 0, hero: Hero::Sleet, is_new: false };
}

impl Saves {
    /// Puts the report into the save, where it waits to be credited.
    #[inline(never)]
    pub fn keep_report(&mut self) {
        self.reported.is_new = false;
        let Report { amounts, foes, prey, hero, .. } = self.reported;
        self.set(REPORT, &(hero, prey, [(foes >> 32) as u32, foes as u32], amounts));
    }

    /// Takes the report that is waiting out of the save.
    pub fn take_report(&mut self) -> Option<Report> {
        let (hero, prey, [high, low], amounts): (_, _, [u32; 2], _) = self.get(REPORT)?;
        self.clear(REPORT);
        let foes = u64::from(high) << 32 | u64::from(low);
        Some(Report { amounts, foes, prey, hero, is_new: false })
    }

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
