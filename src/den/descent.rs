//! A game of the Den from its opening to its end: which scene is on, and what is saved.

use super::{
    floor::FLOORS,
    game::{Departure, Game, Unhashed},
    mouth::Mouth,
    pack::{Pack, Progress},
    room::Noises,
    sound,
    story::Story,
    view::{
        View, {self},
    },
};
use crate::{
    dice::{Dice, Seed},
    mode::{Mode, Outcome, Screen},
    run::Run,
    save::DenBytes,
    skirmish::Skirmish,
    sound::Tune,
    vault::Vault,
};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};

/// The first of the streams that seed the dashes, Vaults and Skirmishes; floors have those below.
const GUEST_STREAMS: u16 = 16;

/// What is on.
#[derive(Hash)]
#[allow(clippy::large_enum_variant, reason = "there is one, and no heap")]
pub enum Scene {
    Mouth(Mouth),
    Story(Story),
    Rooms(Unhashed<View>),
    Dash(Run),
    Vault(Vault),
    Skirmish(Skirmish),
}

/// What comes on once the picture has faded out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
enum Cue {
    Opening,
    Floor,
    Dash,
    Vault,
    Skirmish,
    /// From a Vault or a Skirmish, won or lost.
    Return(bool),
    Ending,
}

#[derive(Hash)]
pub struct Den {
    progress: Progress,
    unsaved: bool,
    reduced_flashing: bool,
    next: Option<Cue>,
    scene: Scene,
    game: Game,
}

impl Den {
    /// A new game; or, with one to continue or a coat to choose, the menu that asks.
    /// Inlined, so that it is built in place and not on the stack.
    #[inline(always)]
    pub fn new(seed: Seed, saved: &DenBytes, reduced_flashing: bool) -> Self {
        let progress = Progress::from_save(saved);
        let asks = progress.checkpoint.is_some() || progress.wins > 0;
        Self {
            progress,
            unsaved: false,
            reduced_flashing,
            next: (!asks).then_some(Cue::Opening),
            scene: Scene::Mouth(Mouth::new(&progress)),
            game: Game::with(Pack::new(seed, progress.wins)),
        }
    }

    /// For bots to read.
    pub const fn scene(&self) -> &Scene {
        &self.scene
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    /// The game that is on inside this one.
    #[inline(never)]
    fn guest(&self) -> Option<&dyn Mode> {
        match &self.scene {
            Scene::Mouth(_) | Scene::Rooms(_) => None,
            Scene::Story(story) => Some(story),
            Scene::Dash(run) => Some(run),
            Scene::Vault(vault) => Some(vault),
            Scene::Skirmish(skirmish) => Some(skirmish),
        }
    }

    #[inline(never)]
    fn guest_mut(&mut self) -> Option<&mut dyn Mode> {
        match &mut self.scene {
            Scene::Mouth(_) | Scene::Rooms(_) => None,
            Scene::Story(story) => Some(story),
            Scene::Dash(run) => Some(run),
            Scene::Vault(vault) => Some(vault),
            Scene::Skirmish(skirmish) => Some(skirmish),
        }
    }

    /// Builds a scene in a call of its own, so that the stack holds only one at a time.
    #[inline(never)]
    fn set(&mut self, build: impl FnOnce() -> Scene) {
        self.scene = build();
    }

    #[inline(never)]
    fn enter(&mut self, cue: Cue, cues: &mut Cues) {
        let (pack, reduced_flashing) = (self.game.pack, self.reduced_flashing);
        let stream = GUEST_STREAMS + u16::from(pack.floor * 2) + u16::from(cue == Cue::Dash);
        let seed = Seed(Dice::stream(pack.seed, stream).roll());
        match cue {
            Cue::Opening => self.set(|| Scene::Story(Story::opening())),
            Cue::Ending => self.set(|| Scene::Story(Story::ending(pack.wins))),
            Cue::Dash => {
                self.set(|| Scene::Dash(Run::dash(seed, pack.chapter(), reduced_flashing)))
            }
            Cue::Skirmish => {
                self.set(|| Scene::Skirmish(Skirmish::room(seed, pack.floor, pack.skirmishes_won)))
            }
            Cue::Vault => self.set(|| Scene::Vault(Vault::room(seed, pack.floor))),
            Cue::Floor => {
                self.game.begin_floor(&pack);
                self.set(|| Scene::Rooms(Unhashed::default()));
                cues.music(Tune::Den);
            }
            Cue::Return(won) => {
                self.game.return_from_trial(won);
                self.set(|| Scene::Rooms(Unhashed::default()));
                cues.music(Tune::Den);
            }
        }
    }

    /// Saves the game as it stands between floors; the first floor has nothing worth keeping.
    fn set_checkpoint(&mut self, alive: bool) {
        self.progress.checkpoint = Some(self.game.pack).filter(|pack| alive && pack.floor > 1);
        self.unsaved = true;
    }

    fn play_rooms(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        let departure = self.game.tick(input);
        if !self.game.arena.noises.is_empty() {
            sound::play(&self.game, cues);
            if self.game.arena.noises.contains(Noises::ITEM) {
                self.unsaved |= self.progress.book.learn(&self.game.pack.items);
            }
            // Death erases the save at the fatal hit, before there is time to switch off.
            if self.game.pack.health == 0 {
                self.set_checkpoint(false);
            }
        }
        self.next = Some(match departure? {
            Departure::Died => return Some(Outcome::Lost),
            Departure::Vault => Cue::Vault,
            Departure::Skirmish => Cue::Skirmish,
            Departure::Descended => {
                let chapter = self.game.pack.chapter();
                self.game.pack = self.game.pack.descended();
                self.set_checkpoint(true);
                if self.game.pack.chapter() == chapter { Cue::Floor } else { Cue::Dash }
            }
            Departure::Won => {
                self.progress.wins = self.progress.wins.saturating_add(1);
                self.set_checkpoint(false);
                Cue::Ending
            }
        });
        None
    }

    /// Moves on from a guest that has ended.
    #[inline(never)]
    fn see_off(&mut self, outcome: Outcome) -> Option<Outcome> {
        self.next = Some(match &self.scene {
            Scene::Story(_) if self.game.pack.floor == FLOORS => return Some(Outcome::Won),
            Scene::Story(_) => Cue::Floor,
            Scene::Dash(run) => {
                self.game.pack.coins.gain(run.score().min(u8::MAX.into()) as u8);
                self.set_checkpoint(true);
                Cue::Floor
            }
            _ => Cue::Return(outcome == Outcome::Won),
        });
        None
    }
}

impl Mode for Den {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        if let Some(cue) = self.next.take() {
            self.enter(cue, cues);
        }
        match &mut self.scene {
            Scene::Mouth(mouth) => mouth.load(frame, cues),
            Scene::Rooms(Unhashed(view)) => {
                view.load(&self.game, self.progress.coat, self.reduced_flashing, frame)
            }
            _ => {}
        }
        self.guest_mut().is_none_or(|guest| guest.load(frame, cues))
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        match &mut self.scene {
            Scene::Rooms(_) => self.play_rooms(input, cues),
            Scene::Mouth(mouth) => {
                let (continued, coat) = mouth.tick(input, cues)?;
                self.game.pack = continued.unwrap_or(self.game.pack);
                self.progress.coat = coat;
                self.set_checkpoint(true);
                self.next = Some(if continued.is_some() { Cue::Floor } else { Cue::Opening });
                None
            }
            _ => {
                let outcome = self.guest_mut()?.tick(input, cues)?;
                self.see_off(outcome)
            }
        }
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        match &mut self.scene {
            Scene::Rooms(Unhashed(view)) => view.draw(&self.game, frame, behind),
            Scene::Mouth(mouth) => mouth.draw(frame),
            _ => self.guest_mut().into_iter().for_each(|guest| guest.draw(frame, behind)),
        }
    }

    fn wants_reload(&self) -> bool {
        self.next.is_some() || matches!(&self.scene, Scene::Story(story) if story.wants_reload())
    }

    fn is_in_menu(&self) -> bool {
        matches!(self.scene, Scene::Mouth(_))
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        match (&self.scene, self.guest()) {
            (Scene::Rooms(_), _) => view::describe(&self.game, frame, row),
            (_, Some(guest)) => guest.describe(frame, row),
            _ => row,
        }
    }

    fn resume(&mut self, frame: &mut Frame) {
        match &mut self.scene {
            Scene::Rooms(Unhashed(view)) => view.resume(frame),
            _ => self.guest_mut().into_iter().for_each(|guest| guest.resume(frame)),
        }
    }

    fn score(&self) -> u16 {
        self.game.pack.score
    }

    fn screen(&self) -> Option<Screen> {
        match self.scene {
            Scene::Vault(_) => Some(Screen::Vault),
            Scene::Skirmish(_) => Some(Screen::Skirmish),
            _ => None,
        }
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.game.pack.seed)
    }

    fn take_progress(&mut self) -> Option<DenBytes> {
        core::mem::take(&mut self.unsaved).then(|| self.progress.to_save())
    }
}
