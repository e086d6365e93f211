//! The clock and the rounds of a Race.

use super::{hunt::STAGES, units::TICKS_A_SECOND};
use crate::{
    dice::{Dice, Seed},
    director::StageNumber,
};
use core::cmp::Ordering;

/// What each wolf begins a round with, and what a fall costs.
pub const START_POINTS: u16 = 100;
pub const FALL_POINTS: u16 = 10;
/// What a wolf takes from the rival that it drops on.
pub const STOLEN_POINTS: u16 = 5;
const WINS_NEEDED: u8 = 2;
/// Drawn rounds could go on for ever: after this many, the Race is drawn too.
pub const MOST_ROUNDS: usize = 5;
const BEAT_TICKS: u16 = 45;
/// The ticks of a round at which the wolves set off, the scores are final, and it is over.
const GO: u16 = 3 * BEAT_TICKS;
const FINISH: u16 = GO + 35 * TICKS_A_SECOND;
const END: u16 = FINISH + 150;

/// What the players are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Call {
    Count(u8),
    Go,
    Running {
        seconds_left: u8,
    },
    /// By this wolf.
    Won(u8),
    Drawn,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Race {
    /// From 0.
    pub round: u8,
    pub wins: [u8; 2],
    /// Those of each round that has finished.
    pub scores: [[u16; 2]; MOST_ROUNDS],
    ticks: u16,
}

impl Race {
    pub fn call(&self) -> Call {
        match self.ticks {
            ..GO => Call::Count(3 - (self.ticks / BEAT_TICKS) as u8),
            ticks if ticks < GO + BEAT_TICKS => Call::Go,
            GO..FINISH => {
                Call::Running { seconds_left: (FINISH - self.ticks).div_ceil(TICKS_A_SECOND) as u8 }
            }
            _ => leader(self.scores[usize::from(self.round)]).map_or(Call::Drawn, Call::Won),
        }
    }

    pub const fn is_counting(&self) -> bool {
        self.ticks < GO
    }

    /// Whether the round's scores are final.
    pub const fn is_finished(&self) -> bool {
        self.ticks >= FINISH
    }

    /// Returns whether the round is over.
    pub(super) fn tick(&mut self, scores: [u16; 2]) -> bool {
        self.ticks = self.ticks.saturating_add(1);
        if self.ticks == FINISH {
            self.scores[usize::from(self.round)] = scores;
            leader(scores).into_iter().for_each(|wolf| self.wins[usize::from(wolf)] += 1);
        }
        self.ticks >= END
    }

    /// The round after this one, unless the Race is decided.
    pub fn next_round(&self) -> Option<Self> {
        let round = self.round + 1;
        let is_open = self.wins.iter().all(|&wins| wins < WINS_NEEDED);
        (is_open && usize::from(round) < MOST_ROUNDS).then_some(Self { round, ticks: 0, ..*self })
    }

    /// The wolf that has won more rounds.
    pub fn winner(&self) -> Option<u8> {
        leader(self.wins.map(u16::from))
    }

    /// The first round is in the forest's later stages. The second opens a scenery, and the others
    /// lead into a chase; the seed says which.
    pub(super) fn first_stage(&self, seed: Seed) -> StageNumber {
        let suits = |&number: &usize| {
            let (stage, next) = (&STAGES[number], STAGES.get(number + 1));
            let is_chase_next = next.is_some_and(|next| next.chase.is_some());
            let opens = number > 0 && STAGES[number - 1].rolled.scenery != stage.rolled.scenery;
            let is_early = stage.rolled.scenery == STAGES[0].rolled.scenery && stage.sets.len() > 2;
            !stage.night
                && stage.chase.is_none()
                && match self.round {
                    0 => is_early && !is_chase_next,
                    1 => opens,
                    _ => is_chase_next,
                }
        };
        let mut choices = (0..STAGES.len()).filter(suits);
        let choice = Dice::stream(seed, self.round.into()).below(choices.clone().count() as u16);
        StageNumber(choices.nth(choice.into()).unwrap_or(0) as u8)
    }
}

fn leader([first, second]: [u16; 2]) -> Option<u8> {
    match first.cmp(&second) {
        Ordering::Greater => Some(0),
        Ordering::Less => Some(1),
        Ordering::Equal => None,
    }
}
