//! One playing of a game, from its start to its record.

use crate::{
    dice::Seed,
    mode::{Game, Mode},
    save::{Fact, Initials, Rank, Record, Saves},
};

#[derive(Clone, Copy, Debug, Hash)]
pub struct Playing {
    pub game: &'static Game,
    pub seed: Seed,
    /// Whether the player asked for this seed, so that a retry keeps it.
    pub seed_was_chosen: bool,
    /// Whether it plays a record's seed, and so that record's course, whatever trail is on.
    pub is_replay: bool,
    /// Whether its result has been saved.
    pub is_finished: bool,
    /// Its record, if that made the top ten.
    pub record: Option<(Rank, Record)>,
}

/// What a panel over a game works on.
pub struct Session<'a> {
    pub mode: &'a mut dyn Mode,
    pub playing: &'a mut Playing,
    pub saves: &'a mut Saves,
}

/// Saves what the mode has just reported, in one commit with whatever it wrote. Returns whether
/// there was anything.
#[inline]
pub fn keep_report(mode: &dyn Mode, saves: &mut Saves) -> bool {
    let is_new = saves.reported.is_new;
    if is_new {
        saves.reported.hero = mode.hero().unwrap_or(saves.reported.hero);
        saves.keep_report();
    }
    is_new
}

impl Playing {
    pub const fn new(game: &'static Game, seed: Seed, seed_was_chosen: bool) -> Self {
        Self { game, seed, seed_was_chosen, is_replay: false, is_finished: false, record: None }
    }

    /// Saves what the mode has to save, and its result as soon as that is certain. Returns whether
    /// it has reported anything new.
    #[inline]
    pub fn follow(&mut self, mode: &mut dyn Mode, has_ended: bool, saves: &mut Saves) -> bool {
        mode.save(saves);
        if has_ended || mode.is_decided() {
            self.finish(mode, saves);
        }
        keep_report(mode, saves)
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
        saves.report(Fact::Ended, 1);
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
