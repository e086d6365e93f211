//! Plays Vaults with the pad.

use super::solver::Board;
use rimefang::vault::{
    Vault,
    maze::Season,
    play::{Play, Scene, VaultPhase},
    puzzle::{Move, Position},
};
use rimekit::input::Buttons;

/// Taps its way along the solver's route, and undoes whatever strays from it.
#[derive(Debug, Default)]
pub struct Bot {
    held: Buttons,
    /// The leg that it has solved, and each position on the way with its move.
    leg: Option<(u8, Season, Board)>,
    plan: Vec<(Position, Move)>,
}

impl Bot {
    /// What to hold in the next frame.
    pub fn buttons(&mut self, vault: &Vault) -> Buttons {
        let play = vault.play();
        self.held = match play.phase {
            _ if !self.held.is_empty() || play.age == 0 => Buttons::empty(),
            _ if matches!(play.scene, Scene::Lesson | Scene::Ending) => Buttons::A,
            VaultPhase::Triumphing => Buttons::A,
            VaultPhase::Opening | VaultPhase::Waiting => self.press(play),
            _ => Buttons::empty(),
        };
        self.held
    }

    fn press(&mut self, play: &Play) -> Buttons {
        let now = play.puzzle.now();
        let leg = Some((play.rank.number(), now.season, Board::of(play.puzzle.leg())));
        if self.leg != leg {
            self.leg = leg;
            self.solve(play);
        }
        match self.plan.iter().find(|(position, _)| position == now) {
            Some((_, Move::Step(way))) => way.button(),
            Some((_, Move::Throw(way))) => way.button() | Buttons::A,
            None => Buttons::B,
        }
    }

    fn solve(&mut self, play: &Play) {
        let mut replay = play.puzzle.clone();
        while replay.undo() {}
        self.plan.clear();
        for chosen in Board::of(replay.leg()).solve().unwrap_or_default() {
            self.plan.push((*replay.now(), chosen));
            replay.play(chosen);
        }
    }
}
