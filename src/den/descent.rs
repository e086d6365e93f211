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
    mode::{self, Exit, Host, Mode, Outcome, Records, Role, Screen, Setup},
    run::Run,
    save::{self, Rank, Saves},
    skirmish::Skirmish,
    sound::Tune,
    ui::Text,
    vault::Vault,
};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};

pub static GAMES: &[&mode::Game] = &[&mode::Game {
    about: "Six floors down, with one life",
    records: Some(Records { table: save::DEN_RECORDS, tie_break: None }),
    extra: Some(&mode::Game {
        role: Role::Page,
        ..mode::Game::new("ITEMS", Host::Book, Screen::Other)
    }),
    saved: |saves| Some(Text::from(view::FLOOR_NAMES[usize::from(Pack::saved(saves)?.floor - 1)])),
    ..mode::Game::new("DEN", Host::Den, Screen::Den)
}];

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
    is_decided: bool,
    reduced_flashing: bool,
    next: Option<Cue>,
    scene: Scene,
    game: Game,
}

impl Den {
    /// The saved game, or a new one; with a coat to choose, the menu that asks comes first.
    #[inline(always)]
    pub fn start(setup: &Setup, saves: &Saves) -> Self {
        let progress = Progress::read(saves);
        let checkpoint = progress.checkpoint.filter(|_| setup.continued);
        Self {
            progress: Progress { checkpoint, ..progress },
            unsaved: checkpoint != progress.checkpoint,
            is_decided: false,
            reduced_flashing: setup.reduced_flashing,
            next: checkpoint.map(|_| Cue::Floor).or((progress.wins == 0).then_some(Cue::Opening)),
            scene: Scene::Mouth(Mouth::new(&progress)),
            game: Game::with(checkpoint.unwrap_or(Pack::new(setup.seed, progress.wins))),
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
    fn set(&mut self, build: impl FnOnce() -> Scene) {
        rimekit::replace(&mut self.scene, build);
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
        (self.unsaved, self.is_decided) = (true, !alive);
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
                self.progress.coat = mouth.tick(input, cues)?;
                (self.unsaved, self.next) = (true, Some(Cue::Opening));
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

    fn save(&mut self, saves: &mut Saves) {
        if core::mem::take(&mut self.unsaved) {
            self.progress.write(saves);
        }
    }

    fn is_decided(&self) -> bool {
        self.is_decided
    }

    fn finish(&mut self, _: Option<Rank>, saves: &mut Saves) {
        self.progress.checkpoint = None;
        saves.clear(save::DEN_GAME);
    }

    fn suspend(&mut self, _: &mut Saves) -> bool {
        self.progress.checkpoint.is_some()
    }

    fn warning(&self, exit: Exit) -> Option<&'static str> {
        let is_lost = exit == Exit::Restart || self.progress.checkpoint.is_none();
        (is_lost && self.score() > 0).then_some("This game will be lost.")
    }

    fn is_real_time(&self) -> bool {
        self.guest().is_none_or(Mode::is_real_time)
    }
}
