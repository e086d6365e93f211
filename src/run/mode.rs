//! Run as the shell sees it: a game, its view, and the ways to begin one.

use super::{
    body::Controls,
    game::Game,
    ghost::Ghost,
    race::Race,
    start::{Rival, Rules, Start},
    view::View,
};
use crate::ui::icons;
use crate::{
    dice::Seed,
    mode::{self, Host, Mode, Outcome, Records, Role, Screen},
    save::{self, Rank, Saves},
    ui::{Text, panel},
};
use core::hash::{Hash, Hasher};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};

/// The first bytes of a ghost for each scenery, which `cargo xtask prove` has a bot record.
pub static DEMOS: &[u8] = include_bytes!("demos.bin");
pub const DEMO_BYTES: usize = 256;

pub static GAMES: &[&mode::Game] = &[&CLASSIC];
pub static RACE: &[&mode::Game] = &[&mode::Game {
    about: "Two wolves on one course",
    players: 2,
    ..mode::Game::new("RACE", Host::Run, Screen::Run)
}];
pub static DEMO: mode::Game =
    mode::Game { role: Role::Demo, ..mode::Game::new("DEMO", Host::Run, Screen::Title) };
static CLASSIC: mode::Game = mode::Game {
    about: "Run as far as you can, on one button",
    records: Some(Records { table: save::CLASSIC_RECORDS, tie_break: None }),
    extra: Some(&GHOST),
    ..mode::Game::new("CLASSIC", Host::Run, Screen::Run)
};
static GHOST: mode::Game = mode::Game {
    records: Some(Records { table: save::CLASSIC_RECORDS, tie_break: None }),
    retry: Some(&CLASSIC),
    is_available: |saves| Ghost::replays(saves.bytes(save::CLASSIC_GHOST), Rules::Classic),
    ..mode::Game::new("RACE THE GHOST", Host::Run, Screen::Run)
};

fn saved_ghost(saves: &Saves) -> Option<Ghost> {
    Ghost::from_bytes(saves.bytes(save::CLASSIC_GHOST), Rules::Classic)
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Players {
    #[default]
    One,
    Two,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    pub seed: Seed,
    pub players: Players,
    /// Whether to teach the button.
    pub hints: bool,
    pub reduced_flashing: bool,
}

#[derive(Debug)]
pub struct Run {
    game: Game,
    view: View,
    plays_itself: bool,
    seed: Seed,
}

impl Run {
    #[inline(always)]
    pub fn start(setup: &mode::Setup, saves: &Saves) -> Self {
        let ghost = match setup.game.role {
            Role::Demo => Some(demo(setup.seed.0)),
            _ => saved_ghost(saves).filter(|_| setup.game == &GHOST),
        };
        let start = match &ghost {
            Some(ghost) if setup.game == &GHOST => Start::against(ghost),
            Some(demo) => Start { rival: Rival::None, ..Start::against(demo) },
            None if setup.game.players == 2 => Start::round(setup.seed, Race::default()),
            None => Start::alone(setup.seed, Rules::Classic),
        };
        let calm = setup.reduced_flashing || setup.game.role == Role::Demo;
        let mut view = View::new(&start, calm);
        if setup.game.records.is_some() {
            view.set_best(setup.best);
        }
        Self::with_view(start, view)
    }

    #[inline]
    pub fn new(setup: Setup) -> Self {
        let start = match setup.players {
            Players::One => Start::alone(setup.seed, Rules::Classic),
            Players::Two => Start::round(setup.seed, Race::default()),
        };
        Self::open(start, setup.reduced_flashing)
    }

    /// The Den's short run after a chapter, counted from 0. It is won at its finish.
    #[inline]
    pub fn dash(seed: Seed, chapter: u8, reduced_flashing: bool) -> Self {
        Self::open(Start::dash(seed, chapter), reduced_flashing)
    }

    /// Any game at all.
    #[inline(always)]
    pub fn open(start: Start, reduced_flashing: bool) -> Self {
        Self::with_view(start, View::new(&start, reduced_flashing))
    }

    #[inline(always)]
    fn with_view(start: Start, view: View) -> Self {
        let plays_itself = start.followed.is_some() && start.rival == Rival::None;
        Self { plays_itself, seed: start.seed, view, game: Game::new(start) }
    }

    /// Shows the score to beat, and cheers when it falls.
    pub fn chase(&mut self, best: u16) {
        self.view.set_best(best);
    }

    pub const fn game(&self) -> &Game {
        &self.game
    }

    pub fn scores(&self) -> [u16; 2] {
        self.game.wolves.map(|wolf| wolf.score)
    }

    /// The first wolf's run so far.
    pub const fn ghost(&self) -> &Ghost {
        self.game.recording()
    }
}

/// One of the title's demos, counted round.
fn demo(number: u16) -> Ghost {
    let demos = DEMOS.as_chunks::<DEMO_BYTES>().0;
    Ghost::unchecked(&demos[usize::from(number) % demos.len()], Rules::Classic)
}

impl Mode for Run {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        self.view.load(&self.game, frame, cues)
    }

    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome> {
        let mut controls = [Controls::from(input.pads[0]), Controls::from(input.pads[1])];
        if self.plays_itself {
            let Some(replayed) = self.game.replay() else { return Some(Outcome::Won) };
            controls[0] = replayed;
        }
        let outcome = self.game.tick(controls);
        self.view.tick(&self.game, cues);
        outcome
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        self.view.draw(&self.game, frame, behind);
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        let lines = [
            (icons!("Ⓐ Ⓑ Ⓒ"), "HOP"),
            ("HOLD", "LEAP"),
            ("IN THE AIR", "JUMP AGAIN"),
            (icons!("✚ DOWN"), "SLIDE UNDER LOGS"),
        ];
        panel::controls(frame, row, &lines)
    }

    fn resume(&mut self, _: &mut Frame) {
        self.view.resume();
    }

    fn score(&self) -> u16 {
        self.game.score()
    }

    fn seed(&self) -> Option<Seed> {
        Some(self.seed)
    }

    fn is_decided(&self) -> bool {
        !self.game.is_running()
    }

    fn finish(&mut self, rank: Option<Rank>, saves: &mut Saves) {
        if rank == Some(Rank(0)) {
            saves.set_bytes(save::CLASSIC_GHOST, self.ghost().as_bytes());
        }
    }

    fn ranked_score(&self) -> u16 {
        self.scores()[0]
    }

    fn focus(&self) -> Option<i16> {
        Some(self.view.focus())
    }

    fn is_real_time(&self) -> bool {
        true
    }

    fn heading(&self) -> Option<&'static str> {
        let [first, second] = self.scores();
        (self.game.rival == Rival::Player).then_some(match first.cmp(&second) {
            core::cmp::Ordering::Greater => "WOLF 1 WINS!",
            core::cmp::Ordering::Less => "WOLF 2 WINS!",
            core::cmp::Ordering::Equal => "A DEAD HEAT!",
        })
    }

    fn summarise(&self, frame: &mut Frame, row: u8) -> u8 {
        let [first, second] = self.scores();
        let scores = Text::from("WOLF 1: ").number(first).then("   WOLF 2: ").number(second);
        if self.game.rival == Rival::Player { panel::lines(frame, row, &[scores]) } else { row }
    }
}

impl Hash for Run {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}
