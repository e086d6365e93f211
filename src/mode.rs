//! What the shell asks of each game on the cartridge.

use crate::{audio::Cues, clock::Behind, gfx::Frame, input::Input};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    Lost,
    Won,
}

/// A game in progress. The shell owns fades, Start (pause), game over and records.
///
/// A mode's `Hash` covers its rules' state, and is how tests compare the ROM with the host.
pub trait Mode: core::hash::Hash {
    /// Queues tiles, maps and palettes. Called once a frame behind a dark picture until it
    /// returns true; it may take longer than a frame. The planes and the window start out blank.
    fn load(&mut self, frame: &mut Frame, cues: &mut Cues) -> bool;

    /// Plays one sixtieth of a second. Returns the outcome once the last animation is over.
    fn tick(&mut self, input: &Input, cues: &mut Cues) -> Option<Outcome>;

    /// Describes the picture. Also called while paused, with no tick between calls.
    fn draw(&mut self, frame: &mut Frame, behind: Behind);

    /// True while the mode wants the picture faded out and `load` called again: a new floor, say.
    fn wants_reload(&self) -> bool {
        false
    }

    /// Writes this mode's part of the pause panel (controls, map, items) into the window, from
    /// `row` down, and returns the first row that it left free.
    fn describe(&self, frame: &mut Frame, row: u8) -> u8;

    /// The pause panel has gone and left the window blank: a mode that uses it draws it again.
    fn resume(&mut self, _frame: &mut Frame) {}

    fn score(&self) -> u16;
}
