//! When the game in progress is saved, and how it is taken up again.

use super::{Den, Scene, scenes::NextScene};
use crate::{
    den::{
        checkpoint::{self, Wounds},
        floor::Purpose,
        game::{Activity, Unhashed},
        items::ItemSet,
        pack::Marks,
        report::report,
        room::Noises,
    },
    save::{self, Saves},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Unsaved {
    Nothing,
    /// The book, the lessons or the deepest floor, perhaps.
    Progress,
    Wounds,
    /// That a new game has ended the one before.
    NewGame,
    /// The pack and its floor. This and the next are saved whole, while the picture is dark.
    Floor,
    /// The pack, between two floors.
    Pack,
}

impl Den {
    /// Takes up the saved game, which needs the save itself.
    #[inline(never)]
    fn take_up(&mut self, saves: &Saves) {
        self.game.withheld = ItemSet(self.outfit.withheld);
        checkpoint::resume(&mut self.game, saves);
        let in_trial = self.game.pack.marks.contains(Marks::IN_TRIAL);
        self.next = Some(match self.game.purpose() {
            Purpose::Vault if in_trial => NextScene::Vault(true),
            Purpose::Skirmish if in_trial => NextScene::Skirmish(true),
            _ => NextScene::Continue,
        });
    }

    pub(super) fn is_being_taken_up(&self) -> bool {
        self.has_begun && self.next.is_none() && matches!(self.scene, Scene::Menu(_))
    }

    /// Marks what the latest tick in the rooms has left to be saved.
    #[inline]
    pub(super) fn note_changes(&mut self) {
        let (game, Unhashed(draft)) = (&mut self.game, &mut self.draft);
        let mut changed = game.unsaved && (game.foe_count == 0 || draft.is_open());
        if !game.arena.noises.is_empty() {
            // The game ends at the fatal hit or the last shard, before there is time to switch off.
            self.is_decided |= game.pack.health == 0;
            let wounds = self.wounds.deepened(&game.pack, core::mem::take(&mut game.dose));
            if wounds != core::mem::replace(&mut self.wounds, wounds) {
                self.unsaved = self.unsaved.max(Unsaved::Wounds);
            }
            changed |= draft.is_open() && game.arena.noises.intersects(Noises::HURT | Noises::WARD);
        }
        if changed || game.activity == Activity::Populating {
            game.unsaved = false;
            draft.begin();
        }
    }

    /// As much as one tick has time for.
    #[inline]
    pub(super) fn save_a_step(&mut self, saves: &mut Saves) {
        if self.is_being_taken_up() {
            self.take_up(saves);
        } else if self.unsaved != Unsaved::Nothing {
            let unsaved = core::mem::replace(&mut self.unsaved, Unsaved::Nothing);
            self.write(unsaved, saves);
        } else if self.draft.0.is_open()
            && self.is_calm()
            && !self.draft.0.waits(&self.game)
            && let Some(wounds) = self.draft.0.advance(&mut self.game, saves)
        {
            (self.wounds, self.unsaved) = (wounds, Unsaved::Progress);
        }
    }

    #[inline(never)]
    pub(super) fn write(&mut self, unsaved: Unsaved, saves: &mut Saves) {
        match unsaved {
            Unsaved::Nothing | Unsaved::Progress => {}
            Unsaved::Wounds => return saves.set(save::DEN_HEARTS, &self.wounds),
            Unsaved::NewGame => return saves.clear(save::DEN_GAME),
            Unsaved::Floor => self.draft.0.write(&mut self.game, saves),
            Unsaved::Pack => checkpoint::write_pack(&self.game.pack, saves),
        }
        if unsaved >= Unsaved::Floor {
            (self.wounds, self.game.unsaved) = (Wounds::of(&self.game.pack), false);
        }
        report(&self.game, saves);
        if self.progress.note(&self.game.pack) {
            self.progress.write(saves);
        }
    }

    /// Whether the frame has time for a step of the draft.
    fn is_calm(&self) -> bool {
        let game = &self.game;
        matches!(self.scene, Scene::Rooms(_))
            && game.activity == Activity::Playing
            && game.arena.noises.is_empty()
    }
}
