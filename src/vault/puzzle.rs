//! The rules of a turn, and the history that undo walks back.

use super::{
    ghost::{Ghost, MOST_GHOSTS},
    grid::{Place, Tile, Way},
    leg::{HOURGLASS_STEPS, Leg, MOST_STEPS},
    maze::{Maze, Season},
    series::Rank,
};
use crate::dice::Seed;
use heapless::Vec;

/// Every step and every throw of a leg.
pub const MOST_MOVES: usize = MOST_STEPS + MOST_GHOSTS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Step(Way),
    /// Kills the ghost where a step would end, or the one that the next step brings there.
    Throw(Way),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Fate {
    #[default]
    Walking,
    /// No step is left to take.
    Stranded,
    /// Touched by a ghost.
    Caught,
    /// On the leg's crystal.
    Arrived,
}

impl Fate {
    pub const fn is_fatal(self) -> bool {
        matches!(self, Self::Stranded | Self::Caught)
    }

    /// Whether each step that there is from some place ends in a fall.
    pub fn is_dead_end(prospects: &[Option<Self>; 4]) -> bool {
        prospects.iter().flatten().all(|&fate| fate == Self::Stranded)
    }
}

/// Everything that a move can change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    pub season: Season,
    pub wolf: Place,
    pub facing: Way,
    pub step: u8,
    pub spikes: u8,
    /// A bit for each way in which a spike lies ready.
    laid: u8,
    /// A bit for each of the leg's ghosts that is dead.
    slain: u8,
    /// The steps that the hourglass has added, once it is taken.
    pub added_steps: u8,
    /// Whether the moon's gates are open, and not the sun's.
    pub is_switched: bool,
    /// Whether it is off the leg's known route. It may still win.
    pub is_astray: bool,
    pub fate: Fate,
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

    pub const fn steps_left(&self, leg: &Leg) -> u8 {
        leg.length + self.added_steps - self.step
    }

    /// How many steps more it has taken than the fewest that lead here.
    pub fn steps_late(&self, leg: &Leg) -> u8 {
        self.step + 1 - leg.falls_at[self.wolf]
    }

    /// How many more times the tile at `place` is there to be seen, this step included.
    #[inline]
    pub fn life(&self, leg: &Leg, place: Place) -> u8 {
        match leg.falls_at[place] {
            0 => 0,
            timer => (timer + self.added_steps).saturating_sub(self.step),
        }
    }

    pub const fn has_spike(&self, way: Way) -> bool {
        self.laid >> way as u8 & 1 != 0
    }

    #[inline(never)]
    pub fn has_spike_on(&self, leg: &Leg, place: Place) -> bool {
        let lies = |&way: &Way| self.has_spike(way) && leg.floor.landing(self.wolf, way) == place;
        self.laid != 0 && Way::ALL.iter().any(lies)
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

    /// Where a step ends, if that tile is still there after it and is no shut gate.
    #[inline(never)]
    pub fn reach(&self, leg: &Leg, way: Way) -> Option<Place> {
        let to = leg.floor.landing(self.wolf, way);
        (self.life(leg, to) > 1 && !leg.floor[to].is_shut(self.is_switched)).then_some(to)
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

    /// What a step would lead to.
    #[inline(never)]
    pub fn prospect(&self, leg: &Leg, way: Way) -> Option<Fate> {
        self.after(leg, Move::Step(way)).map(|after| after.fate)
    }

    fn after_throw(&self, leg: &Leg, way: Way) -> Option<Self> {
        let mut after = Self { facing: way, spikes: self.spikes.checked_sub(1)?, ..*self };
        let target = leg.floor.landing(self.wolf, way);
        match self.ghosts(leg).find(|(_, ghost)| ghost.at(self.step) == target) {
            Some((index, _)) => after.slain |= 1 << index,
            None if self.reach(leg, way).is_none() || self.has_spike(way) => return None,
            None => after.laid |= 1 << way as u8,
        }
        Some(after)
    }

    fn after_step(&self, leg: &Leg, way: Way) -> Option<Self> {
        let (wolf, step) = (self.reach(leg, way)?, self.step + 1);
        let mut after = Self { wolf, step, facing: way, laid: 0, ..*self };
        after.is_switched ^= leg.floor[wolf] == Tile::Switch;
        if leg.floor[wolf] == Tile::Hourglass {
            after.added_steps = HOURGLASS_STEPS;
        }
        for (index, ghost) in self.ghosts(leg) {
            if self.laid != 0 && self.has_spike_on(leg, ghost.at(step)) {
                after.slain |= 1 << index;
            } else if ghost.touches(self.wolf, wolf, self.step) {
                after.fate = Fate::Caught;
            }
        }
        if after.fate == Fate::Walking {
            if wolf == leg.goal {
                after.fate = Fate::Arrived;
            } else if Way::ALL.iter().all(|&way| after.reach(leg, way).is_none()) {
                after.fate = Fate::Stranded;
            }
        }
        Some(after)
    }

    /// Whether it stands as a wolf on the known route would at this step, however it came.
    #[inline(never)]
    fn has_joined_route(&self, leg: &Leg) -> bool {
        let (mut place, mut is_switched, mut has_hourglass) = (leg.start, false, false);
        for &way in leg.route.iter().take(self.step.into()) {
            place = leg.floor.landing(place, way);
            is_switched ^= leg.floor[place] == Tile::Switch;
            has_hourglass |= leg.floor[place] == Tile::Hourglass;
        }
        let ambushes = leg.ambushes.iter().filter(|&&step| step > self.step).count();
        (place, is_switched, has_hourglass) == (self.wolf, self.is_switched, self.added_steps != 0)
            && usize::from(self.spikes) >= ambushes
            && !self.fate.is_fatal()
    }

    /// The next move of the leg's known route, for a position that is on it.
    #[inline(never)]
    pub fn known_move(&self, leg: &Leg) -> Option<Move> {
        let way = *leg.route.get(usize::from(self.step))?;
        let is_caught = self.after(leg, Move::Step(way))?.fate == Fate::Caught;
        Some(if is_caught { Move::Throw(way) } else { Move::Step(way) })
    }
}

/// One Vault being solved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub maze: Maze,
    now: Position,
    /// The position before each move of this leg.
    history: Vec<Position, MOST_MOVES, u8>,
}

impl Puzzle {
    /// Makes the Vault of a seed in place, with the wolf at its entrance.
    pub fn make(&mut self, seed: Seed, rank: Rank) {
        self.maze.make(rank.plan(), &mut rank.dice(seed));
        self.begin(Season::Frozen);
    }

    /// Puts the wolf at the start of a leg.
    #[inline(never)]
    pub fn begin(&mut self, season: Season) {
        self.now = Position::start(&self.maze, season);
        self.history.clear();
    }

    pub const fn now(&self) -> &Position {
        &self.now
    }

    /// The leg that the wolf is on.
    pub fn leg(&self) -> &Leg {
        self.maze.leg(self.now.season)
    }

    /// Makes a move, and returns whether the rules allowed it.
    #[inline(never)]
    pub fn play(&mut self, chosen: Move) -> bool {
        let Some(mut after) = self.now.after(self.leg(), chosen) else { return false };
        let follows = !self.now.is_astray && self.now.known_move(self.leg()) == Some(chosen);
        after.is_astray = !follows && !after.has_joined_route(self.leg());
        let kept = self.history.push(core::mem::replace(&mut self.now, after));
        assert!(kept.is_ok(), "the history holds every move of the longest route");
        true
    }

    /// Takes back the latest move of this leg, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.pop().map(|earlier| self.now = earlier).is_some()
    }

    /// The moves of this leg.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let later = self.history.iter().skip(1).chain([&self.now]);
        self.history.iter().zip(later).map(|(before, after)| {
            if before.step == after.step {
                Move::Throw(after.facing)
            } else {
                Move::Step(after.facing)
            }
        })
    }

    pub fn is_at_start(&self) -> bool {
        self.history.is_empty()
    }

    /// Whether the latest move killed a ghost.
    pub fn has_just_slain(&self) -> bool {
        self.history.last().is_some_and(|earlier| self.now.has_slain_since(earlier))
    }
}
