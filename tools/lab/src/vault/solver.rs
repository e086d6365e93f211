//! Solves a leg by plain search. It shares no logic with the game: it copies the tiles and the
//! ghosts' lanes, and works out slides, timers, gates, ghosts and spikes by itself.

use rimefang::vault::{
    grid::{Place, Tile, Way},
    leg::Leg,
    puzzle::Move,
};
use std::collections::{HashSet, VecDeque};

pub const WIDTH: usize = 20;
pub const HEIGHT: usize = 11;
const WAYS: [(Way, isize, isize); 4] =
    [(Way::Left, -1, 0), (Way::Up, 0, -1), (Way::Down, 0, 1), (Way::Right, 1, 0)];

/// A column and a row.
pub type Spot = (usize, usize);
/// A value for each tile, by row and column.
pub type Table<T> = [[T; WIDTH]; HEIGHT];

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
#[derive(Clone, Copy, Debug)]
struct State {
    at: Spot,
    steps: u8,
    spikes: u8,
    dead: u8,
    moon_is_open: bool,
    hourglasses: [Option<Spot>; 2],
}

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
    pub fn distances(&self, from: Spot) -> Table<Option<u8>> {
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
    pub fn timers(&self) -> Option<Table<Option<u8>>> {
        let mut timers = self.distances(self.start);
        let length = timers[self.goal.1][self.goal.0]?;
        for (timer, &tile) in timers.as_flattened_mut().iter_mut().zip(self.tiles.as_flattened()) {
            *timer = (tile != Tile::Hole).then(|| timer.unwrap_or(length).min(length));
        }
        Some(timers)
    }

    fn first_state(&self) -> State {
        let (at, spikes) = (self.start, self.spikes);
        State { at, steps: 0, spikes, dead: 0, moon_is_open: false, hourglasses: [None; 2] }
    }

    /// The wolf after a step that it survives, with a spike if that takes one.
    fn step(&self, timers: &Table<Option<u8>>, wolf: State, to: Spot) -> Option<State> {
        let mut next = State { at: to, steps: wolf.steps + 1, ..wolf };
        let held = wolf.hourglasses.iter().flatten().count();
        if timers[to.1][to.0]? + 2 * (held as u8) < next.steps {
            return None;
        }
        match self.tiles[to.1][to.0] {
            Tile::SunGate if wolf.moon_is_open => return None,
            Tile::MoonGate if !wolf.moon_is_open => return None,
            Tile::Switch => next.moon_is_open = !wolf.moon_is_open,
            Tile::Hourglass if !wolf.hourglasses.contains(&Some(to)) => {
                next.hourglasses[held] = Some(to);
            }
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

    pub fn solve_with(&self, timers: &Table<Option<u8>>) -> Option<Vec<Move>> {
        let (mut tried, mut moves) = (HashSet::with_capacity(200), Vec::with_capacity(64));
        self.search(timers, self.first_state(), &mut tried, &mut moves).then(|| {
            moves.reverse();
            moves
        })
    }

    /// Depth first. The moves that it finds are pushed from the last to the first.
    fn search(
        &self,
        timers: &Table<Option<u8>>,
        wolf: State,
        tried: &mut HashSet<u64>,
        moves: &mut Vec<Move>,
    ) -> bool {
        let number = |(x, y): Spot| (y * WIDTH + x) as u8;
        let [one, other] = wolf.hourglasses.map(|taken| taken.map_or(0, number));
        let key =
            [number(wolf.at), wolf.steps, wolf.dead, wolf.moon_is_open.into(), one, other, 0, 0];
        wolf.at == self.goal
            || tried.insert(u64::from_le_bytes(key))
                && self.moves(wolf.at).any(|(way, to)| {
                    let Some(next) = self.step(timers, wolf, to) else { return false };
                    let wins = self.search(timers, next, tried, moves);
                    if wins {
                        moves.push(Move::Step(way));
                        moves.extend((next.spikes < wolf.spikes).then_some(Move::Throw(way)));
                    }
                    wins
                })
    }

    /// The chance of a walker that takes any step that it survives, but never thinks ahead. One
    /// that `knows_distances` only takes steps that leave the crystal within reach; the other takes
    /// steps towards it as the crow flies, when it has any.
    pub fn chance(&self, knows_distances: bool) -> f64 {
        let Some(timers) = self.timers() else { return 0.0 };
        let to_goal = self.distances(self.goal);
        let length = to_goal[self.start.1][self.start.0].unwrap_or(0);
        let crow = |(x, y): Spot| x.abs_diff(self.goal.0) + y.abs_diff(self.goal.1);
        let (mut walkers, mut won) = (vec![(self.first_state(), 1.0)], 0.0);
        while !walkers.is_empty() {
            let mut onward: Vec<(State, f64)> = Vec::new();
            for (wolf, share) in walkers {
                let steps = self.moves(wolf.at).filter_map(|(_, to)| self.step(&timers, wolf, to));
                let mut steps = Vec::from_iter(steps);
                if knows_distances {
                    steps.retain(|next| {
                        let added = 2 * next.hourglasses.iter().flatten().count() as u8;
                        to_goal[next.at.1][next.at.0]
                            .is_some_and(|it| it + next.steps <= length + added)
                    });
                } else if steps.iter().any(|next| crow(next.at) < crow(wolf.at)) {
                    steps.retain(|next| crow(next.at) < crow(wolf.at));
                }
                let share = share / steps.len() as f64;
                for next in steps {
                    let key = |it: &State| (it.at, it.dead, it.moon_is_open, it.hourglasses);
                    match onward.iter_mut().find(|(other, _)| key(other) == key(&next)) {
                        _ if next.at == self.goal => won += share,
                        Some((_, sum)) => *sum += share,
                        None => onward.push((next, share)),
                    }
                }
            }
            walkers = onward;
        }
        won
    }
}
