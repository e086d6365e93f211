//! The Vault: a maze of falling ice, solved in turns. A room of the Den, and a series of its own.

mod appraisal;
pub mod byte_map;
pub mod carve;
mod controls;
pub mod ghost;
pub mod grid;
pub mod leg;
pub mod maze;
mod obstacles;
pub mod play;
pub mod progress;
pub mod puzzle;
mod routes;
pub mod series;
mod sketch;
mod survey;
mod view;

use crate::{
    dice::Seed,
    mode::{Exit, Game, Host, Looks, Mode, Outcome, Records, Role, Screen, Setup},
    save::{self, Fact, Saves},
    sound::{Effect, Tune},
    ui::Text,
};
use play::{Play, Scene, VaultPhase};
use progress::{Attempt, Lessons, Progress};
use rimekit::{
    audio::Cues,
    clock::Behind,
    gfx::Frame,
    input::{Buttons, Input},
};
use series::{Grade, Rank};
use view::{View, pages};

pub static GAMES: &[&Game] = &[&Game {
    about: "Twelve puzzles on falling ice",
    records: Some(Records { table: save::VAULT_RECORDS, tie_break: Some("UNDOS") }),
    saved,
    ..Game::new("VAULT", Host::Vault, Screen::Vault)
}];
pub static DEMO: Game =
    Game { role: Role::Demo, ..Game::new("VAULT DEMO", Host::Vault, Screen::Title) };

/// The Vault that the demo plays.
const DEMO_NUMBER: u8 = 6;
/// Ticks before a lesson takes a press, so that one meant for the last screen does not skip it.
const LESSON_DEAF_TICKS: u16 = 20;
/// Ticks of the ending after which A leads on, and after which it ends by itself.
const ENDING_TICKS: [u16; 2] = [720, 1080];

fn saved(saves: &Saves) -> Option<Text> {
    let progress = Progress::read(saves);
    let rank = progress.series.rank();
    let line = Text::from("Vault ").number(rank.number().into()).then(", ").then(rank.plan().name);
    progress.has_series().then_some(line)
}

/// How far the current scene is from being on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Readiness {
    /// The save has yet to be read.
    New,
    /// Whether a lesson comes first has yet to be decided.
    Unchosen,
    /// This one comes on once the picture is dark.
    Unmade(Scene),
    Loading,
    Shown,
}

#[derive(Debug, Hash)]
pub struct Vault {
    /// The scene that its puzzles are played in.
    purpose: Scene,
    /// The seed that it was started with, or that of the saved attempt once that is continued.
    seed: Seed,
    continued: bool,
    looks: Looks,
    readiness: Readiness,
    progress: Progress,
    /// Whether the Vault on show is among those cleared.
    is_counted: bool,
    has_read: bool,
    is_finished: bool,
    play: Play,
    view: View,
}

const _: () = assert!(size_of::<Vault>() <= 6 * 1024, "the Den embeds a Vault");

impl Vault {
    #[inline(always)]
    pub fn start(setup: &Setup, _: &Saves) -> Self {
        let is_demo = setup.game.role == Role::Demo;
        let (purpose, number) =
            if is_demo { (Scene::Demo, DEMO_NUMBER) } else { (Scene::Series, 1) };
        Self::new(purpose, setup.seed, Rank::numbered(number), setup.continued, setup.looks())
    }

    /// One Vault as a room of the Den: floors 2, 4 and 6 have the series' second, fifth and eighth.
    /// If the Den is `continued` in it, it goes on where it was left.
    #[inline(always)]
    pub fn room(seed: Seed, floor: u8, continued: bool, looks: Looks) -> Self {
        let rank = Rank::numbered((floor / 2 * 3).saturating_sub(1));
        Self::new(Scene::Room, seed, rank, continued, looks)
    }

    #[inline(always)]
    fn new(purpose: Scene, seed: Seed, rank: Rank, continued: bool, looks: Looks) -> Self {
        Self {
            purpose,
            seed,
            continued,
            looks,
            readiness: Readiness::New,
            progress: Progress::default(),
            is_counted: false,
            has_read: false,
            is_finished: false,
            play: Play { rank, ..Play::default() },
            view: View::new(),
        }
    }

    pub const fn play(&self) -> &Play {
        &self.play
    }

    fn attempt(&mut self) -> &mut Attempt {
        if self.purpose == Scene::Room {
            &mut self.progress.room
        } else {
            &mut self.progress.series
        }
    }

    /// Goes on with the attempt that was read from the save, or begins a new one.
    #[inline(never)]
    fn take_up(&mut self) {
        let fresh = Attempt::new(self.seed, self.play.rank);
        let Progress { lessons, series, room, cleared, hints_spent } = &mut self.progress;
        self.play.learnt = Lessons::from_bits_retain(*lessons);
        if self.purpose == Scene::Room {
            if !self.continued || (room.seed, room.number) != (fresh.seed, fresh.number) {
                *room = fresh;
            }
        } else if !self.continued || series.number == 0 {
            (*series, *hints_spent) = (fresh, 0);
            cleared.clear();
        }
        (self.seed, self.play.has_changed) = (self.attempt().seed, true);
        self.readiness = Readiness::Unchosen;
    }

    /// The series opens each chapter with its lesson, and the Den shows those that are not learnt.
    fn choose_scene(&mut self) {
        let (rank, is_untouched) = (self.attempt().rank(), self.attempt().is_untouched());
        let is_taught = match self.purpose {
            Scene::Series => rank.opens_chapter(),
            Scene::Room => !self.play.learnt.contains(rank.plan().chapter.lesson().teaches),
            Scene::Demo | Scene::Lesson | Scene::Ending => false,
        };
        self.play.scene = if is_taught && is_untouched { Scene::Lesson } else { self.purpose };
        (self.play.rank, self.is_counted) = (rank, false);
    }

    #[inline(never)]
    fn make_scene(&mut self, cues: &mut Cues) {
        let Self { play, progress, .. } = self;
        cues.music(if play.scene == Scene::Ending { Tune::Ending } else { Tune::Vault });
        play.hinted = 0;
        match play.scene {
            Scene::Lesson => play.rank.plan().chapter.lesson().sketch.make(&mut play.puzzle),
            Scene::Ending => sketch::GARDEN.make(&mut play.puzzle),
            Scene::Room => progress.room.restore(play),
            Scene::Series | Scene::Demo => {
                play.hints_spent = progress.hints_spent;
                progress.series.restore(play);
            }
        }
        play.begin(cues);
    }

    /// The series moves on at the second crystal, before there is time to switch off.
    #[inline(never)]
    fn count_win(&mut self) {
        self.is_counted = true;
        self.progress.cleared.push(self.play.undos).ok();
        self.progress.hints_spent = self.play.hints_spent.saturating_sub(1);
        if let Some(next) = self.play.rank.next() {
            self.progress.series = Attempt::new(self.seed, next);
        }
    }

    /// Whether the Vault on show is being played, and its attempt is that in the save.
    fn is_under_way(&self) -> bool {
        !self.play.plays_itself() && !self.is_counted && self.readiness == Readiness::Shown
    }

    #[inline(never)]
    fn write(&mut self, saves: &mut Saves) {
        let is_under_way = self.is_under_way();
        let Self { play, progress, .. } = self;
        (play.has_changed, progress.lessons) = (false, play.learnt.bits());
        if is_under_way && play.scene == Scene::Room {
            progress.room.note(play);
        } else if is_under_way {
            progress.series.note(play);
            progress.hints_spent = play.hints_spent;
        }
        progress.write(saves);
        if self.purpose == Scene::Series {
            saves.report(Fact::Vaults, progress.cleared.len() as u16);
            saves.report(Fact::CleanVaults, progress.count(Grade::Gold));
        }
    }
}

impl Mode for Vault {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        match self.readiness {
            // `save` takes it up again once it has read the save, which it never does in a demo.
            Readiness::New => {
                self.take_up();
                return false;
            }
            Readiness::Loading => {}
            Readiness::Unchosen | Readiness::Unmade(_) | Readiness::Shown => {
                match self.readiness {
                    Readiness::Unchosen => self.choose_scene(),
                    Readiness::Unmade(scene) => self.play.scene = scene,
                    _ => {}
                }
                if self.readiness != Readiness::Shown {
                    self.make_scene(cues);
                }
                let series = (self.purpose == Scene::Series).then_some(&self.progress);
                self.view.start_loading(&self.play, series, self.looks.fur, frame);
                self.readiness = Readiness::Loading;
            }
        }
        if self.view.load(&self.play, frame) {
            self.readiness = Readiness::Shown;
        }
        self.readiness == Readiness::Shown
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        if self.readiness != Readiness::Shown {
            return None;
        }
        let outcome = self.play.tick(input.pads[0], cues);
        self.view.tick(&self.play);
        let Play { scene, phase, time, rank, .. } = self.play;
        let goes_on = input.pads[0].pressed.contains(Buttons::A);
        if (scene, phase) == (Scene::Series, VaultPhase::Triumphing) && !self.is_counted {
            self.count_win();
        }
        match (scene, outcome) {
            (Scene::Lesson, _) if goes_on && time > LESSON_DEAF_TICKS => {
                cues.play(Effect::MenuChoose);
                self.readiness = Readiness::Unmade(self.purpose);
            }
            (Scene::Ending, _) if time > ENDING_TICKS[usize::from(!goes_on)] => {
                return Some(Outcome::Won);
            }
            (Scene::Demo, _) if phase == VaultPhase::Triumphing && self.play.age == u8::MAX => {
                return Some(Outcome::Won);
            }
            (Scene::Series, Some(Outcome::Won)) if rank == Rank::last() => {
                self.readiness = Readiness::Unmade(Scene::Ending);
            }
            (Scene::Series, Some(Outcome::Won)) => self.readiness = Readiness::Unchosen,
            _ => return outcome,
        }
        None
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        self.view.draw(&self.play, frame, behind, self.looks.is_calm);
    }

    fn wants_reload(&self) -> bool {
        matches!(self.readiness, Readiness::Unchosen | Readiness::Unmade(_))
    }

    /// A lesson and the ending have words of their own in that place.
    fn has_room_for_a_notice(&self) -> bool {
        !self.play.plays_itself()
    }

    /// Crystals taken.
    fn score(&self) -> u16 {
        let held = match self.is_under_way() {
            true => self.play.puzzle.now().crystals(),
            false => u8::from(!self.is_counted && self.progress.series.is_thawed),
        };
        2 * self.progress.cleared.len() as u16 + u16::from(held)
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.seed)
    }

    fn save(&mut self, saves: &mut Saves) {
        if !self.has_read {
            (self.progress, self.has_read) = (Progress::read(saves), true);
            self.take_up();
            // Or a Den that is continued in the lesson would find an earlier game's attempt.
            if self.purpose == Scene::Room {
                self.write(saves);
            }
        }
        // A move's first ticks have the rules' work to do, and the floor's.
        let has_time = self.play.age > 3 || self.play.phase == VaultPhase::Triumphing;
        if self.play.has_changed
            && has_time
            && !self.is_finished
            && self.play.scene != Scene::Lesson
        {
            self.write(saves);
        }
    }

    fn catch_up(&mut self, saves: &mut Saves) {
        self.write(saves);
    }

    fn is_decided(&self) -> bool {
        self.is_counted && self.play.rank == Rank::last()
    }

    fn tie_break(&self) -> u16 {
        let earlier: u16 = self.progress.cleared.iter().map(|&undos| u16::from(undos)).sum();
        let undos = if self.is_under_way() { self.play.undos } else { self.progress.series.undos };
        earlier + if self.is_counted { 0 } else { undos.into() }
    }

    fn finish(&mut self, _: Option<save::Rank>, saves: &mut Saves) {
        self.write(saves);
        self.is_finished = true;
        // The summary still shows the series.
        let mut kept = self.progress.clone();
        kept.forget_series();
        kept.write(saves);
    }

    fn suspend(&mut self, saves: &mut Saves) -> bool {
        self.write(saves);
        true
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        pages::controls(frame, row)
    }

    fn pages(&self) -> u8 {
        if self.purpose == Scene::Series { 3 } else { 2 }
    }

    fn describe_page(&self, page: u8, frame: &mut Frame, row: u8) -> u8 {
        if page == 1 {
            pages::legend(frame, row)
        } else {
            pages::series(&self.progress, frame, row)
        }
    }

    fn restart_name(&self) -> &'static str {
        "NEW SERIES"
    }

    fn warning(&self, exit: Exit) -> Option<&'static str> {
        (exit == Exit::Restart && self.progress.has_series()).then_some("This series will be lost.")
    }

    fn focus(&self) -> Option<i16> {
        Some(view::middle(self.play.puzzle.now().wolf).y)
    }

    fn resume(&mut self, frame: &mut Frame) {
        self.view.resume(&self.play, frame);
    }

    fn heading(&self) -> Option<&'static str> {
        self.is_decided().then_some("THAWED!")
    }

    fn summarise(&self, frame: &mut Frame, row: u8) -> u8 {
        let given_up = (!self.is_decided()).then_some(self.play.rank);
        pages::summary(&self.progress, given_up, self.tie_break(), frame, row)
    }
}
