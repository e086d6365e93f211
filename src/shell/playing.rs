//! One playing of a game, from its start to its record.

use crate::{
    dice::Seed,
    mode::{Game, Mode},
    save::{Initials, Rank, Record, Saves},
};

#[derive(Clone, Copy, Debug, Hash)]
pub struct Playing {
    pub game: &'static Game,
    pub seed: Seed,
    /// Whether the player asked for this seed, so that a retry keeps it.
    pub seed_was_chosen: bool,
    /// Whether its result has been saved.
    pub is_finished: bool,
    /// Its record, if that made the top ten.
    pub record: Option<(Rank, Record)>,
}

impl Playing {
    pub const fn new(game: &'static Game, seed: Seed, seed_was_chosen: bool) -> Self {
        Self { game, seed, seed_was_chosen, is_finished: false, record: None }
    }

    /// Saves what the mode has to save, and its result as soon as that is certain.
    #[inline]
    pub fn follow(&mut self, mode: &mut dyn Mode, has_ended: bool, saves: &mut Saves) {
        mode.save(saves);
        if has_ended || mode.is_decided() {
            self.finish(mode, saves);
        }
    }

    /// Enters the score under the last initials, in one commit with the mode's own last changes.
    #[inline(never)]
    pub fn finish(&mut self, mode: &mut dyn Mode, saves: &mut Saves) {
        if core::mem::replace(&mut self.is_finished, true) {
            return;
        }
        let record = Record {
            score: mode.ranked_score(),
            tie_break: mode.tie_break(),
            seed: self.seed,
            initials: saves.options().initials,
        };
        let rank = self.game.records.and_then(|records| saves.enter(records.table, record));
        self.record = rank.map(|rank| (rank, record));
        mode.finish(rank, saves);
    }

    pub fn rank(&self) -> Option<Rank> {
        self.record.map(|(rank, _)| rank)
    }

    /// Puts initials on its record.
    pub fn sign(&mut self, initials: Initials, saves: &mut Saves) {
        if let (Some(records), Some((_, record))) = (self.game.records, &mut self.record) {
            saves.sign(records.table, record, initials);
        }
    }
}
