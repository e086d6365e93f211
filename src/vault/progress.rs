//! What the Vault saves: its lessons, the series in progress, and the room that a Den is in.

use super::{
    grid::Way,
    maze::Season,
    play::{Play, Scene},
    puzzle::{MOST_MOVES, Move},
    series::{Grade, MOST_VAULTS, Rank},
};
use crate::{
    dice::Seed,
    save::{self, Saves},
};
use heapless::Vec;

bitflags::bitflags! {
    /// What the player has done once, and is no longer taught.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Lessons: u8 {
        const WAVE = 1;
        const THAW = 2;
        const SPIKE = 4;
        const GLAZE = 8;
        const GATE = 16;
        const HOURGLASS = 32;
    }
}

/// One Vault, as far as it has been played. The seed makes it again, and the moves are replayed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Attempt {
    pub seed: Seed,
    /// The Vault's, from 1; 0 if there is no attempt.
    pub number: u8,
    pub is_thawed: bool,
    pub undos: u8,
    is_going_back: bool,
    hinted: u8,
    /// Those of the leg, two to a byte and the first low: 8 marks a move, 4 a throw, and 0 to 3 its way.
    moves: [u8; MOST_MOVES / 2],
}
rimekit::stored!(Attempt { seed, number, is_thawed, undos, is_going_back, hinted, moves });

const MOVE: u8 = 8;
const THROW: u8 = 4;

impl Attempt {
    pub fn new(seed: Seed, rank: Rank) -> Self {
        Self { seed, number: rank.number(), ..Self::default() }
    }

    pub fn rank(&self) -> Rank {
        Rank::numbered(self.number)
    }

    pub fn is_untouched(&self) -> bool {
        !self.is_thawed && self.undos == 0 && self.moves[0] == 0
    }

    #[inline(never)]
    pub fn note(&mut self, play: &Play) {
        self.is_thawed = play.puzzle.now().season == Season::Thawed;
        (self.undos, self.is_going_back, self.hinted) =
            (play.undos, play.is_going_back, play.hinted);
        self.moves.fill(0);
        for (index, made) in play.puzzle.moves().enumerate() {
            let code = match made {
                Move::Step(way) => MOVE | way as u8,
                Move::Throw(way) => MOVE | THROW | way as u8,
            };
            self.moves[index / 2] |= if index & 1 == 0 { code } else { code << 4 };
        }
    }

    /// Makes the Vault, which takes many frames, and replays the moves as far as the rules allow.
    #[inline(never)]
    pub fn restore(&self, play: &mut Play) {
        (play.undos, play.is_going_back, play.hinted) =
            (self.undos, self.is_going_back, self.hinted);
        let rank = self.rank();
        // The picks are too hard for the few undos that a Den allows.
        let seed = if play.scene == Scene::Room { self.seed } else { rank.pick(self.seed) };
        play.puzzle.make(seed, rank);
        if self.is_thawed {
            play.puzzle.begin(Season::Thawed);
        }
        for index in 0..MOST_MOVES {
            let code = self.moves[index / 2] >> (4 * (index & 1));
            let way = Way::ALL[usize::from(code & 3)];
            let made = if code & THROW == 0 { Move::Step(way) } else { Move::Throw(way) };
            if code & MOVE == 0 || !play.puzzle.play(made) {
                break;
            }
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The bits of [`Lessons`].
    pub lessons: u8,
    pub series: Attempt,
    pub room: Attempt,
    /// The undos of each Vault that the series has cleared.
    pub cleared: Vec<u8, MOST_VAULTS, u8>,
    /// The series' own: see [`Play::hints_spent`].
    pub hints_spent: u8,
}
rimekit::stored!(Progress { lessons, series, room, cleared, hints_spent });

impl Progress {
    /// A series that does not fit the table, as after a mod is edited, is dropped.
    #[inline(never)]
    pub fn read(saves: &Saves) -> Self {
        let mut progress: Self = saves.get(save::VAULT).unwrap_or_default();
        let number = progress.series.number;
        if usize::from(number) != progress.cleared.len() + 1 || number > Rank::last().number() {
            progress.forget_series();
        }
        progress
    }

    #[inline(never)]
    pub fn write(&self, saves: &mut Saves) {
        saves.set(save::VAULT, self);
    }

    #[inline(never)]
    pub fn forget_series(&mut self) {
        (self.series, self.hints_spent) = (Attempt::default(), 0);
        self.cleared.clear();
    }

    /// Whether a series is under way that is worth going on with.
    pub fn has_series(&self) -> bool {
        !self.cleared.is_empty() || !self.series.is_untouched()
    }

    /// How many cleared Vaults have this grade.
    #[inline(never)]
    pub fn count(&self, grade: Grade) -> u16 {
        self.cleared.iter().filter(|&&undos| Grade::of(undos) == grade).count() as u16
    }
}
