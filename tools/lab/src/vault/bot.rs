//! Plays Vaults with the pad.

use super::solver::Board;
use rimefang::{
    dice::{Dice, Seed},
    vault::{
        Vault,
        grid::Way,
        maze::Season,
        play::{Play, Scene, VaultPhase},
        puzzle::{Move, Position},
    },
};
use rimekit::input::Buttons;

/// Frames that a regular player looks at a leg for each of its steps, and more for each Vault's number.
const THOUGHT: [u32; 2] = [30, 10];
/// It takes a wrong step in one of this many.
const STEPS_A_SLIP: u16 = 30;

/// Taps its way along the solver's route, and undoes whatever strays from it.
#[derive(Debug, Default)]
pub struct Bot {
    held: Buttons,
    /// Only a bot that thinks and slips has dice.
    dice: Option<Dice>,
    /// The leg that it has solved, each position on the way with its move, and the frames left to think.
    leg: Option<(u8, Season, Board)>,
    plan: Vec<(Position, Move)>,
    thought: u32,
}

impl Bot {
    /// A model of an ordinary player: it takes its time over each leg, and now and then a wrong step.
    pub fn regular(seed: Seed) -> Self {
        Self { dice: Some(Dice::new(seed)), ..Self::default() }
    }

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
        if self.thought > 0 {
            self.thought -= 1;
            return Buttons::empty();
        }
        if let Some(dice) = self.dice.as_mut().filter(|_| play.has_undos(2))
            && dice.chance(1, STEPS_A_SLIP)
        {
            return Way::ALL[usize::from(dice.below(4))].button();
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
        let frames = THOUGHT[0] + THOUGHT[1] * u32::from(play.rank.number());
        self.thought = self.dice.map_or(0, |_| frames * self.plan.len() as u32);
    }
}
