//! What the shell asks of each game on the cartridge.

use crate::{dice::Seed, save::DenBytes};
use rimekit::{audio::Cues, clock::Behind, gfx::Frame, input::Input};

/// What is on, with its number in the status block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Screen {
    /// With its demo.
    Title = 0,
    /// Or Race.
    Run = 1,
    Den = 2,
    Vault = 3,
    Skirmish = 4,
    GameOver = 5,
    Paused = 6,
    Other = 7,
}

impl Screen {
    /// Whether a late frame would be felt on it.
    pub const fn is_play(self) -> bool {
        matches!(self, Self::Run | Self::Den | Self::Vault | Self::Skirmish)
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Lost,
    Won,
}

/// A game in progress. The shell owns fades, Start (pause), game over and records.
///
/// A mode's `Hash` covers its rules' state, and is how tests compare the ROM with the host.
pub trait Mode {
    /// Queues tiles, maps and palettes. Called once a frame behind a dark picture until it
    /// returns true; it may take longer than a frame. The planes and the window start out blank.
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool;

    /// Plays one sixtieth of a second. Returns the outcome once the last animation is over.
    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome>;

    /// Describes the picture. Also called under a panel, with no tick between calls: write to the
    /// window only what a tick has changed.
    fn draw(&mut self, frame: &mut Frame, behind: Behind);

    /// True while the mode wants the picture faded out and `load` called again: a new floor, say.
    fn wants_reload(&self) -> bool {
        false
    }

    /// True while the mode shows a menu before its game: Start then chooses, and B leaves.
    fn is_in_menu(&self) -> bool {
        false
    }

    /// Writes this mode's part of the pause panel (controls, map, items) into the window, from
    /// `row` down, and returns the first row that it left free.
    fn describe(&self, frame: &mut Frame, row: u8) -> u8;

    /// The pause panel has gone and left the window blank: a mode that uses it draws it again.
    fn resume(&mut self, _frame: &mut Frame) {}

    fn score(&self) -> u16;

    /// Of two records with one score, that with less of this ranks higher.
    fn tie_break(&self) -> u16 {
        0
    }

    /// The screen of another game that is on inside this one.
    fn screen(&self) -> Option<Screen> {
        None
    }

    /// The seed of a continued game, which is not the one that it was started with.
    fn seed(&self) -> Option<Seed> {
        None
    }

    /// The Den's part of the save, once after each change.
    fn take_progress(&mut self) -> Option<DenBytes> {
        None
    }
}
