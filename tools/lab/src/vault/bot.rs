//! Plays Vaults with the pad.

use super::solver::solve;
use rimefang::vault::{
    Vault,
    play::VaultPhase,
    puzzle::{Move, Puzzle},
};
use rimekit::input::Buttons;

/// Taps its way along the solver's route, and undoes whatever strays from it.
#[derive(Debug, Default)]
pub struct Bot {
    held: Buttons,
}

impl Bot {
    /// What to hold in the next frame.
    pub fn buttons(&mut self, vault: &Vault) -> Buttons {
        let play = vault.play();
        let is_asked =
            matches!(play.phase, VaultPhase::Opening | VaultPhase::Waiting) && play.age > 0;
        self.held =
            if is_asked && self.held.is_empty() { press(&play.puzzle) } else { Buttons::empty() };
        self.held
    }
}

fn press(puzzle: &Puzzle) -> Buttons {
    let mut replay = puzzle.clone();
    while replay.rewind() {}
    for chosen in solve(puzzle.leg(), puzzle.leg().spikes).unwrap_or_default() {
        if replay.now() == puzzle.now() {
            return match chosen {
                Move::Step(way) => way.button(),
                Move::Throw(way) => way.button() | Buttons::A,
            };
        }
        replay.play(chosen);
    }
    Buttons::B
}
