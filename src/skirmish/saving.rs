//! What a Skirmish keeps on the cartridge: its lessons, its journey, and the log of the fight in hand.

use super::{Learnt, Phase, Purpose, Skirmish, rules};
use crate::{
    mode::Mode,
    save::{self, Fact, Saves},
};
use rimekit::save::Reader;

/// The lessons in the save, and then its journey.
#[inline(never)]
pub(super) fn stored(saves: &Saves) -> (Learnt, Reader<'_>) {
    let mut from = Reader::new(saves.bytes(save::SKIRMISH));
    (Learnt(from.get()), from)
}

impl Skirmish {
    /// Reads the save the first time, and after that writes what has changed, one part in a frame.
    pub(super) fn keep_save_current(&mut self, saves: &mut Saves) {
        let Some(stored) = self.stored else { return self.read(saves) };
        if core::mem::take(&mut self.play.is_unsaved) && self.purpose == Purpose::Journey {
            self.write_journey(saves, !self.is_decided());
        } else if self.play.phase != Phase::Round {
            return;
        } else if self.play.ticks == 1 {
            return self.write_log(saves);
        } else if self.play.ticks == 3 && stored != self.play.learnt {
            self.write_lessons(saves);
        } else {
            return;
        }
        self.stored = Some(self.play.learnt);
    }

    #[inline(never)]
    fn read(&mut self, saves: &mut Saves) {
        let (learnt, mut from) = stored(saves);
        (self.play.learnt, self.stored) = (learnt, Some(learnt));
        if self.purpose == Purpose::Journey && self.continued {
            let journey = &mut self.play.journey;
            let chosen = journey.hero;
            journey.read(&mut from);
            // A journey keeps its leader, who wears no other wolf's coat.
            if journey.hero != chosen {
                self.looks.fur = journey.hero.fur();
            }
        }
        if self.continued {
            self.play.log.fill(self.stored_log(saves).unwrap_or_default());
        } else {
            self.write_log(saves);
        }
    }

    /// What tells this game's log from another's: a journey and a Den share the section.
    fn log_key(&self) -> [u8; 3] {
        let [high, low] = self.play.journey.seed.0.to_be_bytes();
        [u8::from(self.purpose == Purpose::Journey), high, low]
    }

    fn stored_log<'a>(&self, saves: &'a Saves) -> Option<&'a [u8]> {
        saves.bytes(save::SKIRMISH_LOG).strip_prefix(&self.log_key())
    }

    /// An empty log leaves another game's alone.
    #[inline(never)]
    fn write_log(&self, saves: &mut Saves) {
        let entries = self.play.log.entries();
        if !entries.is_empty() {
            saves.set_with(save::SKIRMISH_LOG, |to| {
                to.put(&self.log_key());
                entries.iter().for_each(|entry| to.put(entry));
            });
        } else if self.stored_log(saves).is_some() {
            saves.clear(save::SKIRMISH_LOG);
        }
    }

    #[inline(never)]
    pub(super) fn write_journey(&mut self, saves: &mut Saves, goes_on: bool) {
        let journey = &self.play.journey;
        saves.report(Fact::Objectives, self.play.learnt.add_objectives(journey.tally.goals).into());
        saves.set_with(save::SKIRMISH, |to| {
            to.put(&self.play.learnt.0);
            if goes_on {
                journey.write(to);
            }
        });
        self.write_log(saves);
        let rules::Tally { wins, clean_wins, .. } = journey.tally;
        let stretches = wins / rules::DEPTHS.len() as u8;
        for (fact, amount) in
            [(Fact::Fights, wins), (Fact::CleanFights, clean_wins), (Fact::Stretches, stretches)]
        {
            saves.report(fact, amount.into());
        }
    }

    /// Changes the lessons alone, and leaves whatever journey is stored as it is.
    #[inline(never)]
    fn write_lessons(&mut self, saves: &mut Saves) {
        let mut journey = heapless::Vec::<u8, { rules::STORED_BYTES }>::new();
        journey.extend_from_slice(saves.bytes(save::SKIRMISH).get(2..).unwrap_or_default()).ok();
        saves.set_with(save::SKIRMISH, |to| {
            to.put(&self.play.learnt.0);
            journey.iter().for_each(|byte| to.put(byte));
        });
    }
}
