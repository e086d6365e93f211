//! Turns what the saves show into deeds that are done.
//!
//! This takes too long for a frame of play. So a game's report waits in the save, where it was put
//! in the game's own commit, until a summary, a menu or the next power-on settles it.

use super::{
    ledger::{Bits, Standing},
    tables::{BEASTS, BOUNTIES, BeastKind, DEEDS, Deed, Measure, Prey, SCENERIES},
};
use crate::{
    den::{pack::Pack, progress::Progress},
    run::hazard::Hazard,
    save::{self, Fact, Report, Saves},
};

impl Prey {
    const fn hazards(self) -> u32 {
        const fn bit(hazard: Hazard) -> u32 {
            1 << hazard as u8
        }
        match self {
            Self::Frog => bit(Hazard::Frog),
            Self::Bee => bit(Hazard::LowBee) | bit(Hazard::HighBee),
            Self::Scarab => bit(Hazard::Scarab),
            Self::Bat => bit(Hazard::Bat),
            Self::Penguin => bit(Hazard::Penguin),
            Self::Fish => bit(Hazard::Fish),
            Self::Ram => bit(Hazard::Ram),
            Self::Wisp => bit(Hazard::Wisp),
        }
    }
}

impl Standing {
    /// How far a deed has come, by a report or by the saves. A deed for one wolf goes by the
    /// report alone, since the saves do not say which wolf did a thing.
    #[inline(never)]
    pub fn progress(&self, deed: &Deed, report: &Report) -> u16 {
        let told = deed.measure.in_report(report);
        match deed.hero {
            Some(hero) if hero == report.hero => told,
            Some(_) => 0,
            None => told.max(self.amount(deed.measure)),
        }
    }

    /// Pays a report's bounty, and marks the beasts and the deeds that it and the totals have earned.
    #[inline(never)]
    pub(super) fn credit(&mut self, report: &Report) {
        // A game that is continued repeats itself, so only its last report pays.
        let bounty = if report.amounts[Fact::Ended as usize] > 0 { bounty(report) } else { 0 };
        self.ledger.bounties = self.ledger.bounties.saturating_add(bounty);
        self.meat = self.meat.saturating_add(bounty);
        let foes = report.foes.to_le_bytes();
        for beast in &BEASTS {
            let is_met = match beast.kind {
                BeastKind::Prey(prey, _) => report.prey & prey.hazards() != 0,
                BeastKind::Chaser(chase, _) => self.amount(Measure::Escaped(chase)) != 0,
                BeastKind::Foe(breed) => foes[breed as usize / 8 % 8] >> (breed as u8 % 8) & 1 != 0,
            };
            if is_met {
                self.ledger.beasts.add(beast.bit);
                beast.mark(report.hero).into_iter().for_each(|mark| self.ledger.marks.add(mark));
            }
        }
        let reached = report.amounts[Fact::Scenery as usize].min(SCENERIES.len() as u16) as u8;
        self.ledger.reached = self.ledger.reached.max(reached.saturating_sub(1));
        for deed in &DEEDS {
            if !self.has_done(deed) && self.progress(deed, report) >= deed.goal {
                self.ledger.done.add(deed.bit);
            }
        }
    }
}

/// The meat that a game has earned so far, and is paid when it is over.
#[inline(never)]
pub fn bounty(report: &Report) -> u16 {
    let pay = |&(fact, meat): &(Fact, u16)| report.amounts[fact as usize].saturating_mul(meat);
    BOUNTIES.iter().map(pay).fold(0, u16::saturating_add)
}

/// What the records of a save from before the camp show to have been done.
fn earlier_games(saves: &Saves) -> Report {
    /// A Vault had two crystals, each worth a point.
    const POINTS_A_VAULT: u16 = 2;
    /// The most that a fight of the Skirmish could score.
    const POINTS_A_FIGHT: u16 = 230;
    let mut report = Report::EMPTY;
    let amounts = &mut report.amounts;
    amounts[Fact::Vaults as usize] = saves.best_score(save::VAULT_RECORDS) / POINTS_A_VAULT;
    amounts[Fact::Fights as usize] = saves.best_score(save::SKIRMISH_RECORDS) / POINTS_A_FIGHT;
    amounts[Fact::BossFloor as usize] = Pack::saved(saves).map_or(0, |it| it.floor - 1).into();
    report
}

/// Credits the report that is waiting, and all else that the saves show. Returns the standing, and
/// the deeds that this has added to it. Both sections change in one commit, or not at all.
#[inline(never)]
pub fn settle(saves: &mut Saves) -> (Standing, Bits) {
    let mut standing = Standing::read(saves);
    let (before, waiting) = (standing.ledger, saves.take_report());
    match waiting {
        _ if before.is_restored => {}
        Some(report) => standing.credit(&report),
        None if saves.has(save::CAMP) => standing.credit(&Report::EMPTY),
        None => {
            standing.credit(&earlier_games(saves));
            // The Den's coats were the first two, and each took a win.
            standing.ledger.coat = Progress::read(saves).coat.min(standing.den_wins).min(2);
        }
    }
    if standing.ledger != before {
        standing.write(saves);
    }
    (standing, standing.ledger.done.without(&before.done))
}

/// Settles the last game's account, and opens the next one's.
#[inline(never)]
pub fn set_out(saves: &mut Saves) -> Standing {
    let (mut standing, _) = settle(saves);
    // From here on, the records are no longer those of a save from before the camp.
    if core::mem::take(&mut standing.ledger.is_restored) || !saves.has(save::CAMP) {
        standing.write(saves);
    }
    saves.reported = Report { hero: standing.ledger.hero, ..Report::EMPTY };
    standing
}
