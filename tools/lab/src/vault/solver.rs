//! Solves a leg by plain search. It shares no logic with the game: it copies the tiles and the
//! ghosts' lanes, and works out slides, timers, gates, ghosts and spikes by itself.

use rimefang::vault::{
    grid::{Place, Tile, Way},
    leg::Leg,
    puzzle::Move,
};
use std::collections::VecDeque;

pub const WIDTH: usize = 20;
pub const HEIGHT: usize = 11;
const WAYS: [(Way, isize, isize); 4] =
    [(Way::Left, -1, 0), (Way::Up, 0, -1), (Way::Down, 0, 1), (Way::Right, 1, 0)];

/// A column and a row.
pub type Spot = (usize, usize);
/// A value for each tile, by row and column.
pub type Table<T> = [[T; WIDTH]; HEIGHT];
/// A count of steps for each tile that has one.
type Steps = Table<Option<u8>>;

/// A player who picks at random among the steps that it survives, and never undoes one.
#[derive(Clone, Copy, Debug)]
pub enum Walker {
    /// It steps towards the crystal as the crow flies, when it can.
    Heading,
    /// It knows every distance, keeps the crystal within reach, and looks so many steps further.
    Counting(u8),
}

pub fn spot(place: Place) -> Spot {
    (place.column().into(), place.row().into())
}

pub fn table<T>(mut of: impl FnMut(Place) -> T) -> Table<T> {
    std::array::from_fn(|y| std::array::from_fn(|x| of(Place::new(x as u8, y as u8))))
}

/// A leg as a player sees it at its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub tiles: Table<Tile>,
    pub start: Spot,
    pub goal: Spot,
    pub spikes: u8,
    /// Each ghost's round trip, from where it is at the start.
    trips: Vec<Vec<Spot>>,
}

/// A wolf on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct State {
    at: Spot,
    steps: u8,
    spikes: u8,
    dead: u8,
    moon_is_open: bool,
    /// The steps that the hourglass has added.
    spare: u8,
}

/// For each step, the states that a search has tried at it.
type Tried = Vec<Vec<State>>;

impl Board {
    pub fn of(leg: &Leg) -> Self {
        let trips = leg.ghosts.iter().map(|ghost| {
            let (_, right, down) = WAYS.into_iter().find(|way| way.0 == ghost.way).unwrap();
            let ((x, y), span) = (spot(ghost.first), isize::from(ghost.span));
            let there_and_back = (0..span).chain((1..=span).rev());
            let moved = |n| (x.wrapping_add_signed(right * n), y.wrapping_add_signed(down * n));
            let mut trip = Vec::from_iter(there_and_back.map(moved));
            trip.rotate_left(ghost.phase.into());
            trip
        });
        Self {
            tiles: table(|place| leg.floor[place]),
            start: spot(leg.start),
            goal: spot(leg.goal),
            spikes: leg.spikes,
            trips: trips.collect(),
        }
    }

    /// As it is seen by one who takes these tiles for plain ice.
    #[must_use]
    pub fn blind_to(mut self, tiles: &[Tile]) -> Self {
        let all = self.tiles.as_flattened_mut().iter_mut();
        all.filter(|tile| tiles.contains(tile)).for_each(|tile| *tile = Tile::Ice);
        self
    }

    /// Each way that does not end in a hole, and where it ends.
    fn moves(&self, from: Spot) -> impl Iterator<Item = (Way, Spot)> {
        WAYS.into_iter().filter_map(move |(way, right, down)| {
            let (mut x, mut y) = from;
            loop {
                (x, y) = (x.wrapping_add_signed(right), y.wrapping_add_signed(down));
                match self.tiles[y][x] {
                    Tile::Hole => return None,
                    Tile::Glaze => {}
                    _ => return Some((way, (x, y))),
                }
            }
        })
    }

    /// Each tile's steps from a spot, breadth first.
    pub fn distances(&self, from: Spot) -> Steps {
        let mut distances = Table::default();
        distances[from.1][from.0] = Some(0);
        let mut queue = VecDeque::with_capacity(32);
        queue.push_back((from, 0));
        while let Some((at, steps)) = queue.pop_front() {
            for (_, (x, y)) in self.moves(at) {
                if distances[y][x].is_none() {
                    distances[y][x] = Some(steps + 1);
                    queue.push_back(((x, y), steps + 1));
                }
            }
        }
        distances
    }

    /// The last step at which each tile stands: its distance, capped at the route's length.
    pub fn timers(&self) -> Option<Steps> {
        let mut timers = self.distances(self.start);
        let length = timers[self.goal.1][self.goal.0]?;
        for (timer, &tile) in timers.as_flattened_mut().iter_mut().zip(self.tiles.as_flattened()) {
            *timer = (tile != Tile::Hole).then(|| timer.unwrap_or(length).min(length));
        }
        Some(timers)
    }

    fn first_state(&self) -> State {
        let (at, spikes) = (self.start, self.spikes);
        State { at, steps: 0, spikes, dead: 0, moon_is_open: false, spare: 0 }
    }

    /// The wolf after a step that it survives, with a spike if that takes one.
    fn step(&self, timers: &Steps, wolf: State, to: Spot) -> Option<State> {
        let mut next = State { at: to, steps: wolf.steps + 1, ..wolf };
        if timers[to.1][to.0]? + wolf.spare < next.steps {
            return None;
        }
        match self.tiles[to.1][to.0] {
            Tile::SunGate if wolf.moon_is_open => return None,
            Tile::MoonGate if !wolf.moon_is_open => return None,
            Tile::Switch => next.moon_is_open = !wolf.moon_is_open,
            Tile::Hourglass => next.spare = 2,
            _ => {}
        }
        for (index, trip) in self.trips.iter().enumerate() {
            let at = |steps: u8| trip[usize::from(steps) % trip.len()];
            let meets =
                || at(next.steps) == to || (at(wolf.steps), at(next.steps)) == (to, wolf.at);
            if wolf.dead >> index & 1 == 0 && trip.contains(&to) && meets() {
                (next.dead, next.spikes) = (next.dead | 1 << index, next.spikes.checked_sub(1)?);
            }
        }
        Some(next)
    }

    /// Moves from the start to the crystal.
    pub fn solve(&self) -> Option<Vec<Move>> {
        self.solve_with(&self.timers()?)
    }

    pub fn solve_with(&self, timers: &Steps) -> Option<Vec<Move>> {
        let (mut tried, mut moves) = (vec![Vec::new(); 64], Vec::with_capacity(64));
        self.search(timers, self.first_state(), &mut tried, &mut moves).then(|| {
            moves.reverse();
            moves
        })
    }

    /// Depth first. The moves that it finds are pushed from the last to the first.
    fn search(
        &self,
        timers: &Steps,
        wolf: State,
        tried: &mut Tried,
        moves: &mut Vec<Move>,
    ) -> bool {
        if wolf.at == self.goal {
            return true;
        }
        let failed = &mut tried[usize::from(wolf.steps)];
        if failed.contains(&wolf) {
            return false;
        }
        failed.push(wolf);
        self.moves(wolf.at).any(|(way, to)| {
            let Some(next) = self.step(timers, wolf, to) else { return false };
            let wins = self.search(timers, next, tried, moves);
            if wins {
                moves.push(Move::Step(way));
                moves.extend((next.spikes < wolf.spikes).then_some(Move::Throw(way)));
            }
            wins
        })
    }

    /// The chance that a walker wins at its first try.
    pub fn chance(&self, walker: Walker) -> f64 {
        let Some(timers) = self.timers() else { return 0.0 };
        let to_goal = self.distances(self.goal);
        let crow = |(x, y): Spot| x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1);
        let (mut wolves, mut won) = (vec![(self.first_state(), 1.0)], 0.0);
        while !wolves.is_empty() {
            let mut onward: Vec<(State, f64)> = Vec::new();
            for (wolf, share) in wolves {
                let mut steps = Vec::from_iter(self.steps(&timers, wolf));
                match walker {
                    Walker::Counting(ahead) => {
                        steps.retain(|&next| self.looks_good(&timers, &to_goal, next, ahead));
                    }
                    Walker::Heading if steps.iter().any(|next| crow(next.at) < crow(wolf.at)) => {
                        steps.retain(|next| crow(next.at) < crow(wolf.at));
                    }
                    Walker::Heading => {}
                }
                let share = share / steps.len() as f64;
                for next in steps {
                    match onward.iter_mut().find(|(other, _)| *other == next) {
                        _ if next.at == self.goal => won += share,
                        Some((_, sum)) => *sum += share,
                        None => onward.push((next, share)),
                    }
                }
            }
            wolves = onward;
        }
        won
    }

    fn steps(&self, timers: &Steps, wolf: State) -> impl Iterator<Item = State> {
        self.moves(wolf.at).filter_map(move |(_, to)| self.step(timers, wolf, to))
    }

    /// Whether the crystal is still near enough, and stays so for some more steps that it survives.
    fn looks_good(&self, timers: &Steps, to_goal: &Steps, wolf: State, ahead: u8) -> bool {
        let [left, length] = [wolf.at, self.start].map(|(x, y)| to_goal[y][x].unwrap_or(99));
        let goes_on = |next| self.looks_good(timers, to_goal, next, ahead - 1);
        left + wolf.steps <= length + wolf.spare
            && (ahead == 0 || wolf.at == self.goal || self.steps(timers, wolf).any(goes_on))
    }
}
