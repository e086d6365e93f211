//! One way through a Vault, down or up: its tiles, its timers, its ghosts and its spikes.

use super::{
    carve::Outline,
    ghost::{Ghost, MOST_GHOSTS},
    grid::{Floor, Grid, Place, Tile, Way},
    obstacles,
    series::Plan,
    survey::{Effort, Survey},
};
use crate::dice::Dice;
use heapless::Vec;

/// The most steps that a shortest route may have. A floor with a longer one is never kept.
pub const LONGEST_ROUTE: u8 = 50;
/// The steps that an hourglass adds to every timer: one aside, and one back.
pub const HOURGLASS_STEPS: u8 = 2;
pub const MOST_STEPS: usize = (LONGEST_ROUTE + HOURGLASS_STEPS) as usize;

/// Glaze leaves a route at least this long, so that there is room for what else it holds.
const SHORTEST_GLAZED: u8 = 10;
const LONGEST_STRIP: u8 = 5;
/// The most places that are rolled for each strip of glaze, and what a roll and a route cost.
const STRIP_ROLLS: u8 = 8;
const STRIP_EFFORT: Effort = 25;
const ROUTE_EFFORT: Effort = 200;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Leg {
    pub floor: Floor,
    /// The step at which each tile is gone, unless an hourglass is taken: 0 for a hole.
    pub falls_at: Grid<u8>,
    pub start: Place,
    pub goal: Place,
    /// The steps of a shortest route.
    pub length: u8,
    pub spikes: u8,
    /// Their lanes never cross, and hold only plain ice.
    pub ghosts: Vec<Ghost, MOST_GHOSTS, u8>,
    /// The steps of one way that wins.
    pub route: Vec<Way, MOST_STEPS, u8>,
    /// Those of them, counted from 1, that may need a spike.
    pub ambushes: Vec<u8, MOST_GHOSTS, u8>,
}

impl Leg {
    /// Lays glaze on the floor that it has, sets the timers, and then the obstacles, until the
    /// survey's effort reaches a limit.
    #[inline(never)]
    pub fn lay(
        &mut self,
        plan: &Plan,
        outline: &Outline,
        survey: &mut Survey,
        limit: Effort,
        dice: &mut Dice,
    ) {
        self.glaze(plan, outline, survey, limit, dice);
        self.time(survey);
        obstacles::set(self, plan, outline, survey, limit, dice);
    }

    /// Sets each tile's timer to its distance, capped at the route's length, on a leg that is bare.
    #[inline(never)]
    pub fn time(&mut self, survey: &mut Survey) {
        survey.spread(&self.floor, self.start);
        self.length = survey.wave.stamps[self.goal] - 1;
        for place in Place::all() {
            let timer = survey.wave.stamps[place].wrapping_sub(1).min(self.length) + 1;
            self.falls_at[place] = if self.floor[place] == Tile::Hole { 0 } else { timer };
        }
        self.spikes = 0;
        self.ghosts.clear();
        self.route.clear();
        self.ambushes.clear();
    }

    /// Each strip goes to the best of the places that its share of the effort can weigh, if that
    /// leaves a way.
    #[inline(never)]
    fn glaze(
        &mut self,
        plan: &Plan,
        outline: &Outline,
        survey: &mut Survey,
        limit: Effort,
        dice: &mut Dice,
    ) {
        let quarter = limit.saturating_sub(survey.effort) / 4;
        let left_for_obstacles = if plan.gates > 0 { 3 * quarter } else { quarter / 2 };
        let share = (4 * quarter - left_for_obstacles) / Effort::from(plan.glaze.max(1));
        let mut due = survey.effort;
        for _ in 0..plan.glaze {
            let mut best = (0, Vec::new());
            due += share;
            for _ in 0..STRIP_ROLLS {
                if survey.effort >= due {
                    break;
                }
                let strip = self.roll_strip(outline, dice);
                survey.effort += STRIP_EFFORT;
                if strip.len() >= 2 {
                    self.cover(&strip, Tile::Glaze);
                    let merit = self.glazed_merit(survey);
                    self.cover(&strip, Tile::Ice);
                    if merit > best.0 {
                        best = (merit, strip);
                    }
                }
            }
            self.cover(&best.1, Tile::Glaze);
        }
    }

    #[inline(never)]
    fn cover(&mut self, strip: &[Place], tile: Tile) {
        strip.iter().for_each(|&place| self.floor[place] = tile);
    }

    /// A straight run of ice with a tile to stand on at each end.
    #[inline(never)]
    fn roll_strip(&self, outline: &Outline, dice: &mut Dice) -> Strip {
        let mut place = loop {
            let place = Place(dice.roll() as u8);
            if self.floor[place] == Tile::Ice {
                break place;
            }
        };
        let way = Way::ALL[usize::from(dice.roll() & 3)];
        for _ in 0..2 {
            if self.floor[place.next(way.opposite())] == Tile::Ice {
                place = place.next(way.opposite());
            }
        }
        let mut strip = Strip::new();
        loop {
            place = place.next(way);
            let fits = self.floor[place] == Tile::Ice
                && self.floor[place.next(way)] != Tile::Hole
                && !outline.is_exit(place);
            if !fits || strip.push(place).is_err() {
                return strip;
            }
        }
    }

    /// A good route slides several times, turns its back on the goal, and has rivals.
    #[inline(never)]
    fn glazed_merit(&self, survey: &mut Survey) -> u8 {
        survey.spread(&self.floor, self.goal);
        if survey.trace(&self.floor, self.start, None).is_none_or(|it| it < SHORTEST_GLAZED) {
            return 0;
        }
        let (mut slides, mut retreats) = (0, 0);
        let mut left = self.start.steps_to(self.goal);
        survey.effort += ROUTE_EFFORT;
        for edge in survey.routes.walk(|_| true) {
            let [from, to] = [edge.from, edge.to].map(|node| survey.routes.places[node]);
            let now_left = to.steps_to(self.goal);
            slides += u8::from(from.next(from.way_to(to)) != to);
            retreats += u8::from(now_left > left);
            left = now_left;
        }
        let first_slide = if slides > 0 { 8 } else { 0 };
        1 + first_slide + 3 * slides.min(4) + 3 * retreats.min(3) + 2 * survey.routes.forks().min(4)
    }

    /// Whether a ghost meets a wolf that comes to `place` this many steps later than it first could.
    #[inline(never)]
    pub fn is_ambush(&self, ghost: &Ghost, place: Place, late: u8) -> bool {
        let soonest = self.falls_at[place] - 1;
        let next = ghost.at(soonest + late);
        next == place || self.falls_at[next] == soonest && ghost.at(soonest + late - 1) == place
    }
}

type Strip = Vec<Place, { LONGEST_STRIP as usize }, u8>;
