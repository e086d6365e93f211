//! The way from one of the Den's scenes to the next.

use super::{Den, Scene, saving::Unsaved};
use crate::{
    den::{
        demo,
        floor::{FLOORS, RoomId},
        game::{Departure, Unhashed},
        pack::Marks,
        sound,
        story::Story,
        streams::Stream,
    },
    dice::Seed,
    mode::{Looks, Mode, Outcome},
    run::Run,
    skirmish::Skirmish,
    vault::Vault,
};
use rimekit::audio::Cues;

/// The most that a dash brings, so that coins stay scarce.
const MOST_DASH_COINS: u16 = 15;

/// What comes on once the picture has faded out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(super) enum NextScene {
    Opening,
    Floor,
    /// The saved game's room, or the trial that it was in.
    Continue,
    Dash,
    /// This and a Skirmish hold whether they are taken up again from a save.
    Vault(bool),
    Skirmish(bool),
    /// From a Vault or a Skirmish, with whether it was won.
    Return(bool),
    Ending,
}

impl Den {
    /// Builds a scene in a call of its own, so that the stack holds only one at a time.
    fn set(&mut self, build: impl FnOnce() -> Scene) {
        rimekit::replace(&mut self.scene, build);
    }

    #[inline(never)]
    pub(super) fn enter(&mut self, next: NextScene, cues: &mut Cues) {
        let (pack, looks) =
            (self.game.pack, Looks { fur: self.fur(), is_calm: self.reduced_flashing });
        let nth = u8::from(next == NextScene::Dash);
        let seed = Seed(Stream::Guests.of_thing(pack.seed, pack.floor, RoomId::START, nth).roll());
        self.unsaved = match next {
            NextScene::Opening => Unsaved::NewGame,
            NextScene::Ending => Unsaved::Nothing,
            NextScene::Dash => Unsaved::Pack,
            _ => Unsaved::Floor,
        };
        match next {
            NextScene::Opening => return self.set(|| Scene::Story(Story::opening())),
            NextScene::Ending => {
                return self.set(|| Scene::Story(Story::ending(pack.wins, pack.winter)));
            }
            NextScene::Dash => {
                let dash = || Run::dash(seed, pack.chapter(), looks);
                return self.set(|| Scene::Dash(dash()));
            }
            NextScene::Skirmish(continued) => {
                let won = pack.skirmishes_won;
                let room = || Skirmish::room(seed, pack.floor, won, continued, pack.hero, looks);
                return self.set(|| Scene::Skirmish(room()));
            }
            NextScene::Vault(continued) => {
                return self.set(|| Scene::Vault(Vault::room(seed, pack.floor, continued, looks)));
            }
            NextScene::Floor => self.game.begin_floor(&pack),
            NextScene::Continue => {}
            NextScene::Return(won) => {
                self.game.pack.marks -= Marks::IN_TRIAL;
                self.game.return_from_trial(won);
            }
        }
        if self.demo.is_some() {
            demo::skip_to_the_boss(&mut self.game);
        }
        self.has_begun = true;
        self.set(|| Scene::Rooms(Unhashed::default()));
        sound::begin(&self.game, cues);
        if matches!(next, NextScene::Return(_)) {
            sound::play(&self.game, cues);
        }
    }

    #[inline(never)]
    pub(super) fn leave_rooms(&mut self, departure: Departure) -> Option<Outcome> {
        self.next = Some(match departure {
            Departure::Died => return Some(Outcome::Lost),
            Departure::Won => NextScene::Ending,
            Departure::Vault | Departure::Skirmish => {
                self.game.pack.marks |= Marks::IN_TRIAL;
                if departure == Departure::Vault {
                    NextScene::Vault(false)
                } else {
                    NextScene::Skirmish(false)
                }
            }
            Departure::Descended => {
                let chapter = self.game.pack.chapter();
                self.game.pack = self.game.descended();
                if self.game.pack.chapter() == chapter { NextScene::Floor } else { NextScene::Dash }
            }
        });
        None
    }

    /// Turns the meat of a dash that is on into coins. Returns whether one is.
    pub(super) fn pay_for_dash(&mut self) -> bool {
        let Scene::Dash(run) = &self.scene else { return false };
        self.game.pack.coins.gain(run.score().min(MOST_DASH_COINS) as u8);
        true
    }

    /// Moves on from a guest that has ended.
    #[inline(never)]
    pub(super) fn see_off(&mut self, outcome: Outcome) -> Option<Outcome> {
        self.next = Some(match &self.scene {
            Scene::Story(_) if self.game.pack.floor == FLOORS => return Some(Outcome::Won),
            Scene::Story(_) => NextScene::Floor,
            Scene::Dash(_) => {
                self.pay_for_dash();
                NextScene::Floor
            }
            _ => NextScene::Return(outcome == Outcome::Won),
        });
        None
    }
}
