//! The Vault: a maze of falling ice, solved in turns. A room of the Den, and a series of its own.

mod carve;
mod controls;
mod flood;
pub mod ghost;
pub mod grid;
pub mod leg;
pub mod maze;
pub mod play;
pub mod puzzle;
pub mod series;
mod view;

use crate::ui::icons;
use crate::{
    dice::Seed,
    mode::{Exit, Game, Host, Mode, Outcome, Records, Screen, Setup},
    save::{self, Saves},
    sound::Tune,
    ui::panel,
};
use play::Play;
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};
use series::Rank;
use view::View;

pub static GAMES: &[&Game] = &[&Game {
    about: "Think your way over falling ice",
    records: Some(Records { table: save::VAULT_RECORDS, tie_break: Some("UNDOS") }),
    ..Game::new("VAULT", Host::Vault, Screen::Vault)
}];

static CONTROLS: [(&str, &str); 6] = [
    (icons!("✚"), "STEP"),
    (icons!("Ⓐ + ✚"), "THROW A SPIKE"),
    (icons!("Ⓑ"), "UNDO"),
    (icons!("HOLD Ⓑ"), "REWIND AND RESTART"),
    (icons!("HOLD Ⓒ"), "SEE THE WHOLE VAULT"),
    (icons!("Ⓒ + Ⓑ"), "GIVE UP"),
];

/// Why a Vault is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Purpose {
    Series,
    Room,
}

/// How far the current Vault is from being on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Readiness {
    Unmade,
    Loading,
    Shown,
}

#[derive(Debug, Hash)]
pub struct Vault {
    seed: Seed,
    rank: Rank,
    purpose: Purpose,
    readiness: Readiness,
    play: Play,
    view: View,
}

const _: () = assert!(size_of::<Vault>() <= 6 * 1024, "the Den embeds a Vault");

impl Vault {
    #[inline(always)]
    pub fn start(setup: &Setup, _: &Saves) -> Self {
        Self::series(setup.seed)
    }

    /// Every Vault of a seed, from the lesson on. It is won after the last.
    #[inline(always)]
    pub fn series(seed: Seed) -> Self {
        Self::new(seed, Rank::LESSON, Purpose::Series)
    }

    /// One Vault as a room of the Den: the one of the series whose number is one above the
    /// floor's. It is lost only by giving up.
    #[inline(always)]
    pub fn room(seed: Seed, floor: u8) -> Self {
        Self::new(seed, Rank::numbered(floor + 1), Purpose::Room)
    }

    #[inline(always)]
    fn new(seed: Seed, rank: Rank, purpose: Purpose) -> Self {
        let (play, view) = (Play::default(), View::new(rank, purpose));
        Self { seed, rank, purpose, readiness: Readiness::Unmade, play, view }
    }

    pub const fn play(&self) -> &Play {
        &self.play
    }
}

impl Mode for Vault {
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool {
        if self.readiness == Readiness::Unmade {
            self.play.begin(self.seed, self.rank);
        }
        if self.readiness != Readiness::Loading {
            cues.music(Tune::Vault);
            self.view = View::new(self.rank, self.purpose);
            self.view.start_loading(&self.play, frame);
            self.readiness = Readiness::Loading;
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
        if let (Some(Outcome::Won), Purpose::Series) = (outcome, self.purpose)
            && let Some(next) = self.rank.next()
        {
            (self.rank, self.readiness) = (next, Readiness::Unmade);
            return None;
        }
        outcome
    }

    fn draw(&mut self, frame: &mut Frame, behind: Behind) {
        self.view.draw(&self.play, frame, behind);
    }

    fn wants_reload(&self) -> bool {
        self.readiness == Readiness::Unmade
    }

    fn describe(&self, frame: &mut Frame, row: u8) -> u8 {
        panel::controls(frame, row, &CONTROLS)
    }

    fn resume(&mut self, frame: &mut Frame) {
        self.view.resume(&self.play, frame);
    }

    fn warning(&self, _: Exit) -> Option<&'static str> {
        (self.score() > 0).then_some("This series will be lost.")
    }

    fn tie_break(&self) -> u16 {
        self.play.undos
    }

    /// Crystals taken.
    fn score(&self) -> u16 {
        let cleared = if self.purpose == Purpose::Series { self.rank.number() - 1 } else { 0 };
        let held =
            if self.readiness == Readiness::Unmade { 0 } else { self.play.puzzle.now().crystals() };
        u16::from(2 * cleared + held)
    }
}

#[test]
fn the_score_is_two_for_each_vault_and_undos_stop_at_their_limit() {
    use rimekit::input::Buttons;
    let mut vault = Vault::new(Seed(1), Rank::last(), Purpose::Series);
    vault.play.begin(vault.seed, vault.rank);
    (vault.readiness, vault.play.undos) = (Readiness::Shown, u16::MAX - 1);
    let (mut input, mut cues) = (Input::default(), Cues::new());
    for _ in 0..3 {
        assert!(
            grid::Way::ALL.into_iter().any(|way| vault.play.puzzle.play(puzzle::Move::Step(way)))
        );
        for held in [Buttons::B].into_iter().chain([Buttons::empty(); 10]) {
            input.advance([held; 2]);
            vault.play.tick(input.pads[0], &mut cues);
        }
        assert_eq!((vault.play.puzzle.now().step, vault.tie_break()), (0, u16::MAX));
    }
    assert_eq!(vault.score(), 2 * u16::from(Rank::last().number() - 1));
}
