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
    mode::{Mode, Outcome},
    ui::panel,
};
use core::hash::{Hash, Hasher};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};

/// The first bytes of a ghost for each scenery, which `cargo xtask prove` has a bot record.
pub static DEMOS: &[u8] = include_bytes!("demos.bin");
pub const DEMO_BYTES: usize = 256;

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
}

impl Run {
    #[inline]
    pub fn new(setup: Setup) -> Self {
        let start = match setup.players {
            Players::One => Start::alone(setup.seed, Rules::Classic),
            Players::Two => Start::round(setup.seed, Race::default()),
        };
        Self::open(start, setup.hints, setup.reduced_flashing)
    }

    /// A run on a ghost's course, with the ghost beside it.
    #[inline]
    pub fn against(ghost: &Ghost, reduced_flashing: bool) -> Self {
        Self::open(Start::against(ghost), false, reduced_flashing)
    }

    /// One of the title's demos, counted round. It ignores the pads, and never flashes.
    #[inline(never)]
    pub fn demo(number: u16) -> Self {
        let demos = DEMOS.as_chunks::<DEMO_BYTES>().0;
        let ghost = Ghost::unchecked(&demos[usize::from(number) % demos.len()], Rules::Classic);
        Self::open(Start { rival: Rival::None, ..Start::against(&ghost) }, false, true)
    }

    /// The Den's short run after a chapter, counted from 0. It is won at its finish.
    #[inline]
    pub fn dash(seed: Seed, chapter: u8, reduced_flashing: bool) -> Self {
        Self::open(Start::dash(seed, chapter), false, reduced_flashing)
    }

    #[inline(never)]
    fn open(start: Start, hints: bool, reduced_flashing: bool) -> Self {
        let plays_itself = start.followed.is_some() && start.rival == Rival::None;
        Self {
            plays_itself,
            view: View::new(start, hints, reduced_flashing),
            game: Game::new(start),
        }
    }

    /// Shows the score to beat, and cheers when it falls.
    pub fn chase(&mut self, best: u16) {
        self.view.chase(best);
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
        self.view.tick(&self.game, controls[0].press || controls[1].press, cues);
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
}

impl Hash for Run {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}
