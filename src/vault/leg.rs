//! One way through a Vault, down or up: its timers, its ghosts and the spikes that they cost.

use super::{
    flood::Flood,
    ghost::{Ghost, MOST_GHOSTS},
    grid::{Line, Place, Places, SIDE, Way},
    series::Plan,
};
use crate::dice::Dice;
use heapless::Vec;

/// The most steps that a route may have. A maze with a longer one is never kept.
pub const LONGEST_ROUTE: u8 = 100;
/// Rolls for a ghost that threatens as planned; then for one anywhere on its route; then anywhere.
const AIMED_TRIES: u8 = 20;
const ON_ROUTE_TRIES: u8 = 40;
const ALL_TRIES: u8 = 80;

/// The wolf's place at each step.
type Route = [Place; LONGEST_ROUTE as usize + 1];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leg {
    pub start: Place,
    pub goal: Place,
    /// The steps of a shortest route.
    pub length: u8,
    pub spikes: u8,
    /// Their lanes never cross.
    pub ghosts: Vec<Ghost, MOST_GHOSTS, u8>,
    /// The step at which each tile is gone: 0 for a hole.
    pub falls_at: Line<Line<u8>>,
}

impl Leg {
    /// Sets the timers, and then the ghosts.
    #[inline(never)]
    pub fn lay(&mut self, floor: &Places, start: Place, goal: Place, plan: &Plan, dice: &mut Dice) {
        (self.start, self.goal) = (start, goal);
        self.falls_at.as_flattened_mut().fill(0);
        self.length = Flood::new(floor, start).reach(goal, Some(&mut self.falls_at));
        // Traced before the cap, which would make far tiles look as near as the goal.
        let mut ways = Way::ALL;
        let one = self.trace(ways);
        ways.reverse();
        let other = self.trace(ways);
        for (timers, mut bits) in self.falls_at.iter_mut().zip(floor.0) {
            for timer in timers {
                if bits & 1 != 0 && *timer == 0 {
                    *timer = self.length + 1;
                }
                bits >>= 1;
            }
        }
        let (known, rival) = if dice.heads() { (&one, &other) } else { (&other, &one) };
        self.haunt(floor, [known, rival], plan, dice);
    }

    /// How many more times the tile at `place` is there to be seen, `step` included.
    #[inline]
    pub fn life(&self, place: Place, step: u8) -> u8 {
        let row = self.falls_at.get(usize::from(place.row));
        row.and_then(|row| row.get(usize::from(place.column))).map_or(0, |t| t.saturating_sub(step))
    }

    /// A shortest route, traced back from the goal by the first of `ways` that fits.
    #[inline(never)]
    fn trace(&self, ways: [Way; 4]) -> Route {
        let mut route = [self.goal; _];
        let timers = self.falls_at.as_flattened();
        let (mut place, side) = (self.goal, i16::from(SIDE));
        // The index in `timers` goes along with the place, which spares a multiply for each look.
        let mut index = i16::from(place.row) * side + i16::from(place.column);
        let moves = ways.map(|way| {
            let (columns, rows) = way.delta();
            (columns, rows, i16::from(rows) * side + i16::from(columns))
        });
        for (step, earlier) in (0..self.length).zip(&mut route).rev() {
            let back = moves.iter().find(|&&(columns, _, offset)| {
                timers.get((index + offset) as usize) == Some(&(step + 1))
                    && place.column.wrapping_add_signed(columns) < SIDE
            });
            if let Some(&(columns, rows, offset)) = back {
                (place, index) = (place.moved(columns, rows), index + offset);
            }
            *earlier = place;
        }
        route
    }

    /// Hunters meet the wolf where both routes agree, so each costs a spike. The other ghosts are
    /// decoys on the rival route: a spike spent on one may be missed later.
    #[inline(never)]
    fn haunt(&mut self, floor: &Places, [known, rival]: [&Route; 2], plan: &Plan, dice: &mut Dice) {
        self.ghosts.clear();
        // Ghosts keep off a route's first steps, so that they are seen before they are met.
        let calm = self.length / (plan.ghosts + 2) + 2;
        for index in 0..plan.ghosts {
            let is_hunter = index < plan.hunters;
            let route = if is_hunter { known } else { rival };
            let ghost = (0..ALL_TRIES).find_map(|tries| {
                let step = calm + dice.below((self.length - calm).into()) as u8;
                let way = Way::ALL[usize::from(dice.roll() & 3)];
                let (from, to) = (route[usize::from(step) - 1], route[usize::from(step)]);
                let routes_agree = known[usize::from(step)] == rival[usize::from(step)];
                let ghost = if tries >= ON_ROUTE_TRIES {
                    let mut roll = || dice.below(SIDE.into()) as u8;
                    let place = Some(Place::new(roll(), roll())).filter(|&tile| floor.has(tile))?;
                    Ghost::passing(floor, place, step, way)
                } else if tries < AIMED_TRIES && routes_agree != is_hunter {
                    None
                } else if to.next(way) == from {
                    Ghost::passing(floor, to, step - 1, way)
                } else {
                    Ghost::passing(floor, to, step, way)
                };
                ghost.filter(|ghost| self.has_room_for(ghost))
            });
            self.ghosts.extend(ghost);
        }
        let meets = |ghost: &&Ghost| {
            let mut steps = (0..self.length).zip(known.windows(2));
            steps.any(|(step, pair)| ghost.touches(pair[0], pair[1], step))
        };
        self.spikes = self.ghosts.iter().filter(meets).count() as u8;
    }

    fn has_room_for(&self, ghost: &Ghost) -> bool {
        !ghost.crosses(self.start, self.start)
            && !ghost.crosses(self.goal, self.goal)
            && self.ghosts.iter().all(|other| !ghost.crosses(other.first, other.last))
    }
}
