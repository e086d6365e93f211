//! The rules of a turn, and the history that undo walks back.

use super::{
    ghost::{Ghost, MOST_GHOSTS},
    grid::{Place, Way},
    leg::{LONGEST_ROUTE, Leg},
    maze::{Maze, Season},
    series::Rank,
};
use crate::dice::Seed;
use heapless::Vec;

/// Every step and every throw of both legs.
const MOST_MOVES: usize = 2 * (LONGEST_ROUTE as usize + MOST_GHOSTS);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Way),
    /// Kills the ghost on a neighbouring tile, or the one that the next step brings there.
    Throw(Way),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fate {
    #[default]
    Walking,
    /// No neighbouring tile lasts another step.
    Stranded,
    /// Touched by a ghost.
    Caught,
    /// On the leg's crystal.
    Arrived,
}

/// Everything that a move can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub season: Season,
    pub wolf: Place,
    pub facing: Way,
    pub step: u8,
    pub spikes: u8,
    /// A bit for each way in which a spike lies beside the wolf.
    laid: u8,
    /// A bit for each of the leg's ghosts that is dead.
    slain: u8,
    pub fate: Fate,
}

impl Fate {
    pub const fn is_fatal(self) -> bool {
        matches!(self, Self::Stranded | Self::Caught)
    }
}

impl Position {
    fn start(maze: &Maze, season: Season) -> Self {
        let Leg { start, spikes, .. } = *maze.leg(season);
        let facing = if season == Season::Frozen { Way::Down } else { Way::Up };
        Self { season, wolf: start, facing, spikes, ..Self::default() }
    }

    pub fn crystals(&self) -> u8 {
        self.season as u8 + u8::from(self.fate == Fate::Arrived)
    }

    pub const fn has_spike(&self, way: Way) -> bool {
        self.laid >> way as u8 & 1 != 0
    }

    #[inline]
    pub fn has_spike_on(&self, place: Place) -> bool {
        self.laid != 0 && self.wolf.way_to(place).is_some_and(|way| self.has_spike(way))
    }

    /// Whether the leg's ghost with this index lives.
    pub const fn is_haunted_by(&self, ghost: u8) -> bool {
        self.slain >> ghost & 1 == 0
    }

    pub const fn has_slain_since(&self, earlier: &Self) -> bool {
        self.slain & !earlier.slain != 0
    }

    /// The living ghosts, each with its index.
    pub fn ghosts(self, leg: &Leg) -> impl Iterator<Item = (u8, &Ghost)> {
        (0..).zip(&leg.ghosts).filter(move |&(index, _)| self.is_haunted_by(index))
    }

    /// Whether the neighbouring tile is still there after a step.
    pub fn can_step(&self, leg: &Leg, way: Way) -> bool {
        leg.life(self.wolf.next(way), self.step) > 1
    }

    /// The position after a move, or `None` if the rules refuse it.
    #[inline(never)]
    pub fn after(&self, leg: &Leg, chosen: Move) -> Option<Self> {
        match (self.fate, chosen) {
            (Fate::Walking, Move::Step(way)) => self.after_step(leg, way),
            (Fate::Walking, Move::Throw(way)) => self.after_throw(leg, way),
            _ => None,
        }
    }

    fn after_throw(&self, leg: &Leg, way: Way) -> Option<Self> {
        let mut after = Self { facing: way, spikes: self.spikes.checked_sub(1)?, ..*self };
        let target = self.wolf.next(way);
        match self.ghosts(leg).find(|(_, ghost)| ghost.at(self.step) == target) {
            Some((index, _)) => after.slain |= 1 << index,
            None if self.can_step(leg, way) && !self.has_spike(way) => after.laid |= 1 << way as u8,
            None => return None,
        }
        Some(after)
    }

    fn after_step(&self, leg: &Leg, way: Way) -> Option<Self> {
        if !self.can_step(leg, way) {
            return None;
        }
        let (wolf, step) = (self.wolf.next(way), self.step + 1);
        let mut after = Self { wolf, step, facing: way, laid: 0, ..*self };
        for (index, ghost) in self.ghosts(leg) {
            if self.laid != 0 && self.has_spike_on(ghost.at(step)) {
                after.slain |= 1 << index;
            } else if ghost.touches(self.wolf, wolf, self.step) {
                after.fate = Fate::Caught;
            }
        }
        if after.fate == Fate::Walking {
            if wolf == leg.goal {
                after.fate = Fate::Arrived;
            } else if !Way::ALL.into_iter().any(|way| after.can_step(leg, way)) {
                after.fate = Fate::Stranded;
            }
        }
        Some(after)
    }
}

/// One Vault being solved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Puzzle {
    maze: Maze,
    now: Position,
    history: Vec<Position, MOST_MOVES, u8>,
}

impl Puzzle {
    /// Makes the Vault of a seed in place, with the wolf at its entrance.
    pub fn make(&mut self, seed: Seed, rank: Rank) {
        self.maze.make(rank.plan(), &mut rank.dice(seed));
        self.now = Position::start(&self.maze, Season::Frozen);
        self.history.clear();
    }

    pub const fn maze(&self) -> &Maze {
        &self.maze
    }

    pub const fn now(&self) -> &Position {
        &self.now
    }

    /// The leg that the wolf is on.
    pub fn leg(&self) -> &Leg {
        self.maze.leg(self.now.season)
    }

    /// Makes a move, and returns whether the rules allowed it.
    pub fn play(&mut self, chosen: Move) -> bool {
        let Some(after) = self.now.after(self.leg(), chosen) else { return false };
        let kept = self.history.push(core::mem::replace(&mut self.now, after));
        assert!(kept.is_ok(), "the history holds every move of the longest routes");
        true
    }

    /// Starts the way up, if the wolf is on the first crystal. It is no move of its own: undo
    /// goes back to before the crystal.
    pub fn thaw(&mut self) {
        if (self.now.season, self.now.fate) == (Season::Frozen, Fate::Arrived) {
            self.now = Position::start(&self.maze, Season::Thawed);
        }
    }

    /// Takes back the latest move, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|earlier| self.now = earlier).is_some()
    }

    /// Takes back the latest move, unless the leg is at its start. A restart repeats this.
    pub fn rewind(&mut self) -> bool {
        self.history.last().is_some_and(|earlier| earlier.season == self.now.season) && self.undo()
    }

    /// Whether the latest move killed a ghost.
    pub fn has_just_slain(&self) -> bool {
        self.history.last().is_some_and(|earlier| self.now.has_slain_since(earlier))
    }

    pub fn is_won(&self) -> bool {
        self.now.crystals() == 2
    }
}
