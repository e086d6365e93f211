//! Sets the hourglass, switches, gates and ghosts on a leg whose timers are set.
//!
//! Each obstacle in turn is tried in another place, and stays there if the leg is no worse for it.
//! A bare leg can be won, and no change is kept that spoils that, so every leg can be won.

use super::{
    appraisal::{Appraisal, Effect, IDLE_HOURGLASS, MOON, SUN},
    carve::Outline,
    ghost::{Ghost, LONGEST_LANE, MOST_GHOSTS},
    grid::{Grid, Place, Tile, Way},
    leg::Leg,
    routes::{Edge, Node},
    series::Plan,
    survey::{Effort, Survey},
};
use crate::dice::Dice;
use heapless::Vec;

const MOST_SWITCHES: usize = 6;
const MOST_GATES: usize = 8;
const MOST_OBSTACLES: usize = MOST_SWITCHES + MOST_GATES + MOST_GHOSTS;
/// How often each obstacle is tried at most, and the rolls that may go into finding it a place.
const ROUNDS: u8 = 12;
const ROLLS: u8 = 8;
/// Obstacles keep off a route's first steps, so that they are seen before they are met.
const CALM_STEPS: u8 = 2;
/// The merit that an obstacle may cost when it is first set. It may be of use to a later one.
const WELCOME: i16 = 10;

/// What things cost, in [`Effort`].
const ROLL_EFFORT: Effort = 12;
const GHOST_EFFORT: Effort = 50;
const TRIAL_EFFORT: Effort = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Switch,
    Gate,
    Ghost,
}

#[derive(Clone, Copy)]
enum Obstacle {
    Tile(Place, Tile),
    Ghost(Ghost),
}

/// An obstacle that the plan asks for, and where it stands.
type Slot = (Kind, Option<Obstacle>);

/// A place on a way that wins, and the gate that would bar that way there.
type Target = (Place, Tile);

struct Setter<'a> {
    leg: &'a mut Leg,
    survey: &'a mut Survey,
    dice: &'a mut Dice,
    appraisal: &'a mut Appraisal,
    /// The exits and the ghosts' lanes.
    taken: Grid<bool>,
    /// Targets that some other way that wins gets round, and those that none does.
    rivals: Vec<Target, 96, u8>,
    narrows: Vec<Target, 48, u8>,
    merit: i16,
    most_spikes: u8,
}

/// Goes on until the survey's effort reaches a limit, or every obstacle has had its rounds.
#[inline(never)]
pub fn set(
    leg: &mut Leg,
    plan: &Plan,
    outline: &Outline,
    survey: &mut Survey,
    limit: Effort,
    dice: &mut Dice,
) {
    survey.spread(&leg.floor, leg.goal);
    let mut setter = Setter {
        leg,
        survey,
        dice,
        appraisal: &mut Appraisal::default(),
        taken: Grid::default(),
        rivals: Vec::new(),
        narrows: Vec::new(),
        merit: 0,
        most_spikes: plan.hunters,
    };
    for exit in [outline.entrance, outline.lower, outline.far] {
        setter.taken[exit] = true;
    }
    let mut slots = Vec::<Slot, MOST_OBSTACLES, u8>::new();
    for (kind, count) in
        [(Kind::Switch, plan.switches), (Kind::Ghost, plan.ghosts), (Kind::Gate, plan.gates)]
    {
        slots.resize(slots.len() + usize::from(count), (kind, None)).ok();
    }
    setter.trace(None, &[]);
    setter.keeps(i16::MIN);
    if plan.hourglass
        && let Some((lock, others)) = slots.split_last_mut()
    {
        // Spare steps make the routes many, so the obstacles are first set without them.
        let third = limit.saturating_sub(setter.survey.effort) / 3;
        setter.improve(others, setter.survey.effort + third);
        setter.add_hourglass(others, lock, limit);
    }
    setter.improve(&mut slots, limit);
    let Setter { leg, survey, appraisal, most_spikes, .. } = &mut setter;
    for (_, obstacle) in &slots {
        if let Some(Obstacle::Ghost(ghost)) = obstacle {
            leg.ghosts.push(*ghost).ok();
        }
    }
    appraisal.solve(&survey.routes, *most_spikes);
    leg.spikes = appraisal.spikes;
    let routes = &survey.routes;
    for Edge { from, to } in appraisal.solution(routes) {
        leg.route.push(routes.places[from].way_to(routes.places[to])).ok();
        if appraisal.effects[to] == Effect::Ambush {
            leg.ambushes.push(routes.steps[to]).ok();
        }
    }
}

impl Setter<'_> {
    /// Finds the routes afresh, and puts these obstacles on them. Returns whether all had room.
    #[inline(never)]
    fn trace(&mut self, hourglass: Option<Place>, slots: &[Slot]) -> bool {
        let Self { leg, survey, appraisal, .. } = self;
        let hourglass = hourglass.map(|place| (place, &leg.falls_at));
        let is_whole = survey.trace(&leg.floor, leg.start, hourglass).is_some();
        appraisal.begin(&survey.routes, leg.goal, leg.length);
        slots.iter().for_each(|&(_, obstacle)| self.exchange(None, obstacle));
        is_whole
    }

    #[inline(never)]
    fn improve(&mut self, slots: &mut [Slot], limit: Effort) {
        for _ in 0..ROUNDS {
            for (kind, old) in slots.iter_mut() {
                if self.survey.effort >= limit {
                    return;
                }
                let Some(new) = (0..ROLLS).find_map(|_| self.roll(*kind, false)) else { continue };
                let welcome = if old.is_none() { WELCOME } else { 0 };
                self.try_instead(old, new, self.merit - welcome);
            }
        }
    }

    /// Puts it early on a way that wins, and then bars all those that do not spend its steps. A
    /// floor so open that their routes have no room goes without.
    #[inline(never)]
    fn add_hourglass(&mut self, others: &[Slot], (kind, lock): &mut Slot, limit: Effort) {
        let early = CALM_STEPS + 1..=self.leg.length / 2;
        let places = self.rivals.iter().chain(&self.narrows).map(|target| target.0);
        let fits =
            |&place: &Place| self.is_free(place) && early.contains(&self.leg.falls_at[place]);
        let places: Vec<Place, 12, u8> = places.filter(fits).take(12).collect();
        let Some(&hourglass) = self.dice.pick(&places) else { return };
        if !self.trace(Some(hourglass), others) {
            self.trace(None, others);
            return;
        }
        self.leg.floor[hourglass] = Tile::Hourglass;
        let timers = &self.leg.falls_at;
        self.narrows.retain(|&(place, _)| timers[place] > timers[hourglass]);
        for _ in 0..ROUNDS {
            if self.survey.effort < limit
                && let Some(new) = (0..ROLLS).find_map(|_| self.roll(*kind, true))
                && self.try_instead(lock, new, -IDLE_HOURGLASS / 2)
            {
                return;
            }
        }
        self.keeps(i16::MIN);
    }

    /// Returns whether the new obstacle stays.
    #[inline(never)]
    fn try_instead(&mut self, old: &mut Option<Obstacle>, new: Obstacle, least_merit: i16) -> bool {
        self.exchange(*old, Some(new));
        let stays = self.keeps(least_merit);
        if stays {
            *old = Some(new);
        } else {
            self.exchange(Some(new), *old);
        }
        stays
    }

    /// Whether the leg can be won as it stands, and has this merit. If so, it is the one to beat.
    #[inline(never)]
    fn keeps(&mut self, least_merit: i16) -> bool {
        let (Survey { routes, effort, .. }, appraisal) = (&mut *self.survey, &mut *self.appraisal);
        let (nodes, edges) = (Effort::from(routes.count), routes.edges.len() as Effort);
        *effort += TRIAL_EFFORT + 2 * edges;
        if !appraisal.solve(routes, self.most_spikes) {
            return false;
        }
        *effort += 2 * edges;
        let merit = appraisal.merit(routes);
        if merit < least_merit {
            return false;
        }
        (self.merit, *effort) = (merit, *effort + 3 * nodes);
        self.find_targets();
        true
    }

    #[inline(never)]
    fn find_targets(&mut self) {
        let Self { survey: Survey { routes, .. }, appraisal, rivals, narrows, .. } = self;
        rivals.clear();
        narrows.clear();
        let (mut latest_step, mut was_narrow) = (u8::MAX, false);
        for node in routes.nodes().filter(|&node| appraisal.solutions(node) != 0) {
            let (states, place) = (appraisal.solutions(node), routes.places[node]);
            let is_abreast = routes.steps[node] == latest_step;
            if is_abreast && was_narrow {
                rivals.push(narrows.pop().unwrap_or_default()).ok();
            }
            (latest_step, was_narrow) = (routes.steps[node], false);
            let target = (place, Tile::open_gate(states & SUN != 0));
            if states & SUN != 0 && states & MOON != 0 {
                // A gate here shows a mistake that was made well before, so it is the likeliest.
                let other = (place, Tile::SunGate);
                rivals.extend_from_slice(&[target, other, target, other]).ok();
            } else if is_abreast {
                rivals.push(target).ok();
            } else {
                was_narrow = narrows.push(target).is_ok();
            }
        }
    }

    fn is_free(&self, place: Place) -> bool {
        self.leg.floor[place] == Tile::Ice && !self.taken[place]
    }

    #[inline(never)]
    fn is_beside(&self, place: Place, tile: Tile) -> bool {
        Way::ALL.iter().any(|&way| self.leg.floor[place.next(way)] == tile)
    }

    /// Mostly where it may close a way that wins, while there are several. A lock must close all.
    #[inline(never)]
    fn roll(&mut self, kind: Kind, is_lock: bool) -> Option<Obstacle> {
        self.survey.effort += ROLL_EFFORT;
        let (routes, die) = (&self.survey.routes, self.dice.roll());
        let is_hunter =
            kind == Kind::Ghost && self.appraisal.spikes < self.most_spikes && die & 4 == 0;
        let targets = if is_lock || is_hunter { &self.narrows[..] } else { &self.rivals };
        let (place, gate) = match self.dice.pick(targets) {
            Some(&target) if is_lock || die & 3 != 0 => target,
            _ => {
                let node = Node(self.dice.below(routes.count.into()) as u8);
                (routes.places[node], Tile::open_gate(die & 8 == 0))
            }
        };
        if !self.is_free(place) || self.leg.falls_at[place] <= CALM_STEPS {
            return None;
        }
        // Two switches in a row undo each other, and no slide ends against a gate.
        let (tile, shunned) = match kind {
            Kind::Ghost => return self.roll_ghost(place),
            Kind::Switch => (Tile::Switch, Tile::Switch),
            Kind::Gate => (gate, Tile::Glaze),
        };
        (!self.is_beside(place, shunned)).then_some(Obstacle::Tile(place, tile))
    }

    /// One that meets a wolf that wastes no step on this place, and on no other.
    #[inline(never)]
    fn roll_ghost(&mut self, place: Place) -> Option<Obstacle> {
        let (leg, step) = (&*self.leg, self.leg.falls_at[place] - 1);
        let way = Way::ALL[usize::from(self.dice.roll() & 3)];
        let (first, behind) = self.lane_end(place, way.opposite());
        let span = behind + self.lane_end(place, way).1;
        self.survey.effort += ROLL_EFFORT;
        if span < 2 || step == leg.length {
            return None;
        }
        self.survey.effort += GHOST_EFFORT;
        let trip = 2 * span;
        let ghost = Ghost { first, way, span, phase: (behind + trip - step % trip) % trip };
        // At the start it must not hide under its own skull.
        let fits = ghost.at(0) != place
            && !ghost.lane().any(|other| other != place && leg.is_ambush(&ghost, other, 0));
        fits.then_some(Obstacle::Ghost(ghost))
    }

    /// How far a lane can run from a place. Its timers must rise or fall by one from tile to tile,
    /// so that the ghost meets the wolf on a tile, which can be marked.
    #[inline(never)]
    fn lane_end(&self, mut end: Place, way: Way) -> (Place, u8) {
        let (timers, mut steps) = (&self.leg.falls_at, 0);
        while usize::from(steps) < LONGEST_LANE / 2
            && self.is_free(end.next(way))
            && timers[end].abs_diff(timers[end.next(way)]) == 1
            && timers[end.next(way)] <= self.leg.length
        {
            (end, steps) = (end.next(way), steps + 1);
        }
        (end, steps)
    }

    #[inline(never)]
    fn exchange(&mut self, gone: Option<Obstacle>, come: Option<Obstacle>) {
        for (obstacle, is_there) in [(gone, false), (come, true)] {
            if let Some(obstacle) = obstacle {
                self.put(obstacle, is_there);
            }
        }
    }

    #[inline(never)]
    fn put(&mut self, obstacle: Obstacle, is_there: bool) {
        let Self { leg, survey: Survey { routes, effort, .. }, appraisal, taken, .. } = self;
        *effort += if matches!(obstacle, Obstacle::Ghost(_)) { GHOST_EFFORT } else { ROLL_EFFORT };
        match obstacle {
            Obstacle::Tile(place, tile) => {
                leg.floor[place] = if is_there { tile } else { Tile::Ice };
                let effect = Effect::of(leg.floor[place]);
                routes.on(place).for_each(|node| appraisal.effects[node] = effect);
            }
            Obstacle::Ghost(ghost) => {
                let effect = if is_there { Effect::Ambush } else { Effect::None };
                for place in ghost.lane() {
                    taken[place] = is_there;
                    let met =
                        routes.on(place).filter(|&it| ghost.may_meet(place, routes.steps[it]));
                    met.for_each(|node| appraisal.effects[node] = effect);
                }
            }
        }
    }
}
