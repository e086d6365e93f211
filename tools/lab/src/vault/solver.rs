//! Solves a leg by plain search. It shares no logic with the game: it takes the floor and the
//! ghosts' lanes, and works out timers, ghosts and spikes by itself.

use rimefang::vault::{
    ghost::Ghost,
    grid::{Place, SIDE, Way},
    leg::Leg,
    puzzle::Move,
};
use std::collections::{HashSet, VecDeque};

/// A value for each tile, by row and column.
pub type Grid<T> = [[T; SIDE as usize]; SIDE as usize];

pub fn at<T: Copy>(grid: &Grid<T>, place: Place) -> Option<T> {
    grid.get(usize::from(place.row))?.get(usize::from(place.column)).copied()
}

pub fn floor(leg: &Leg) -> Grid<bool> {
    leg.falls_at.map(|row| row.map(|timer| timer != 0))
}

/// Each tile's steps from `start`, breadth first.
pub fn distances(floor: &Grid<bool>, start: Place) -> Grid<Option<u8>> {
    let mut distances = Grid::default();
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((place, steps)) = queue.pop_front() {
        if at(floor, place) == Some(true) && at(&distances, place) == Some(None) {
            distances[usize::from(place.row)][usize::from(place.column)] = Some(steps);
            queue.extend(Way::ALL.map(|way| (place.next(way), steps + 1)));
        }
    }
    distances
}

/// The last step at which each tile stands: its distance, capped at the route's length.
pub fn timers(leg: &Leg) -> Option<Grid<Option<u8>>> {
    let floor = floor(leg);
    let mut timers = distances(&floor, leg.start);
    let length = at(&timers, leg.goal)??;
    for (timer, &is_floor) in timers.as_flattened_mut().iter_mut().zip(floor.as_flattened()) {
        *timer = is_floor.then(|| timer.unwrap_or(length).min(length));
    }
    Some(timers)
}

/// A ghost's place at each step, found by walking it to and fro.
fn track(ghost: &Ghost, steps: u8) -> Vec<Place> {
    let mut way = if ghost.first.row == ghost.last.row { Way::Right } else { Way::Down };
    let walk = std::iter::successors(Some(ghost.first), |place| {
        let next = place.next(way);
        if next == ghost.first || next == ghost.last {
            way = way.opposite();
        }
        Some(next)
    });
    walk.skip(ghost.phase.into()).take(usize::from(steps) + 2).collect()
}

struct Search {
    timers: Grid<Option<u8>>,
    tracks: Vec<Vec<Place>>,
    goal: Place,
    /// Places, with their dead ghosts, that lead nowhere.
    tried: HashSet<(Place, u8)>,
    moves: Vec<Move>,
}

impl Search {
    fn finds_way(&mut self, wolf: Place, step: usize, dead: u8, spikes: u8) -> bool {
        if wolf == self.goal {
            return true;
        }
        if !self.tried.insert((wolf, dead)) {
            return false;
        }
        for way in Way::ALL {
            let to = wolf.next(way);
            if at(&self.timers, to).flatten().is_none_or(|timer| usize::from(timer) <= step) {
                continue;
            }
            let meets = |track: &[Place]| {
                track[step + 1] == to || (track[step], track[step + 1]) == (to, wolf)
            };
            let mut ghosts = self.tracks.iter().enumerate();
            let met = ghosts.find(|(index, track)| dead >> index & 1 == 0 && meets(track));
            let killed = met.map_or(0, |(index, _)| 1 << index);
            let Some(left) = spikes.checked_sub(u8::from(killed != 0)) else { continue };
            let before = self.moves.len();
            self.moves.extend((killed != 0).then_some(Move::Throw(way)));
            self.moves.push(Move::Step(way));
            if self.finds_way(to, step + 1, dead | killed, left) {
                return true;
            }
            self.moves.truncate(before);
        }
        false
    }
}

/// Moves from the leg's start to its crystal that need no more than `spikes`.
pub fn solve(leg: &Leg, spikes: u8) -> Option<Vec<Move>> {
    let timers = timers(leg)?;
    let length = at(&timers, leg.goal)??;
    let tracks = leg.ghosts.iter().map(|ghost| track(ghost, length)).collect();
    let mut search =
        Search { timers, tracks, goal: leg.goal, tried: HashSet::new(), moves: Vec::new() };
    search.finds_way(leg.start, 0, 0, spikes).then_some(search.moves)
}
