//! Sets gates, switches, hourglasses and ghosts on a leg whose timers are set.
//!
//! One shortest route is picked, and nothing is ever set that would spoil it, so every leg can be
//! won. Each obstacle is tried in several places, and goes where it leaves least to luck.

use super::{
    carve::Outline,
    ghost::{Ghost, LONGEST_LANE},
    grid::{AREA, Grid, Place, Tile, Way},
    leg::{LONGEST_ROUTE, Leg, MOST_HOURGLASSES, MOST_STEPS, Survey},
    routes::Routes,
    series::Plan,
};
use crate::dice::Dice;
use heapless::Vec;

pub const MOST_HUNTERS: usize = 4;
/// What a walker can differ in: its spikes, and which gates are open.
const MOST_STATES: usize = 2 * (MOST_HUNTERS + 1);
/// The chance of a walker that is on the goal, that of one that is doomed, and a step that is barred.
const SURE: u16 = 1 << 13;
const DOOMED: u16 = 1;
const BARRED: u16 = 0;
/// How many nodes the trials of a leg may weigh in all, which bounds the time that they take.
const TRIAL_NODES: u16 = 1100;
const MOST_TRIALS: u16 = 5;
const LOCK_TRIALS: u16 = 3;
const RIVAL_WALKS: u8 = 2;
/// Rolls for an obstacle's places, of which many do not fit.
const ROLLS: u8 = 32;
/// Ghosts keep off a route's first steps, so that they are seen before they are met.
const CALM_STEPS: u8 = 3;
/// A ghost that runs with the wave would meet the wolf all along its lane.
const MOST_SKULLS: u8 = 2;

bitflags::bitflags! {
    /// What is known of a place.
    #[derive(Clone, Copy, Default)]
    struct Notes: u8 {
        const ON_ROUTE = 1;
        /// An exit, or a ghost's lane.
        const TAKEN = 2;
        /// A ghost meets whoever comes here by a shortest route.
        const AMBUSH = 4;
        /// The route steps aside here to a switch, and back.
        const SIDE_STEP = 8;
    }
}

#[derive(Clone, Copy)]
enum Obstacle {
    /// A gate on the route, and before it the switch that opens it: on `from`, or beside that.
    Lock { from: Place, switch: Place, gate: Place, kind: Tile },
    /// A gate or a switch off the route.
    Decoy(Place, Tile),
    /// One that meets the route is a hunter, and brings a spike.
    Ghost(Ghost, bool),
}

/// The kinds of obstacle that are asked for.
#[derive(Clone, Copy)]
enum Wanted {
    Lock { first_step: u8, steps: u8, kind: Tile, is_aside: bool },
    Decoy,
    Ghost { is_hunter: bool },
}

struct Setter<'a> {
    leg: &'a mut Leg,
    routes: &'a Routes,
    dice: &'a mut Dice,
    /// The shortest route that is kept open, from the start on.
    spine: Vec<Place, { LONGEST_ROUTE as usize + 1 }, u8>,
    /// The wolf's place at each step, with the steps aside.
    path: Vec<Place, { MOST_STEPS + 1 }, u8>,
    /// Places where other ways win.
    rivals: Vec<Place, 32, u8>,
    notes: Grid<Notes>,
    /// 2 where there are gates, else 1.
    gate_states: u8,
    /// The timer of the gate that needs an hourglass. A decoy switch before it would do instead.
    no_switch_before: u8,
    trials: u16,
    effort: u16,
    /// For each node and state, the chance of a walker that steps there.
    chances: &'a mut [[u16; MOST_STATES]; AREA],
}

/// Needs the survey that set the leg's timers.
#[inline(never)]
pub fn set(leg: &mut Leg, plan: &Plan, outline: &Outline, survey: &mut Survey, dice: &mut Dice) {
    let routes = &survey.routes;
    let count = u16::from(plan.gates + plan.decoys + plan.ghosts + plan.hunters).max(1);
    let mut setter = Setter {
        spine: routes.walk(|ways| dice.below(ways.into()) as u8).collect(),
        path: Vec::new(),
        rivals: Vec::new(),
        notes: Grid::default(),
        gate_states: 1 + u8::from(plan.gates > 0),
        trials: (TRIAL_NODES / (count * routes.nodes.len() as u16)).clamp(1, MOST_TRIALS),
        no_switch_before: 0,
        effort: 0,
        chances: &mut [[0; _]; _],
        leg,
        routes,
        dice,
    };
    setter.spine.iter().for_each(|&place| setter.notes[place] = Notes::ON_ROUTE);
    for exit in [outline.entrance, outline.lower, outline.far] {
        setter.notes[exit] |= Notes::TAKEN;
    }
    setter.set_locks(plan);
    for _ in 0..plan.decoys {
        setter.set_best(Wanted::Decoy);
    }
    for left in (0..plan.ghosts).rev() {
        setter.set_best(Wanted::Ghost { is_hunter: left < plan.hunters });
    }
    setter.scatter(plan.decoys / 2, survey.wave.reached());
    let Setter { leg, path, effort, .. } = &mut setter;
    leg.route.extend(path.windows(2).map(|pair| pair[0].way_to(pair[1])));
    survey.effort += *effort;
}

impl Setter<'_> {
    /// Each lock has its own stretch of the route. The switches of the first ones lie beside it,
    /// and an hourglass pays for the steps to each of those.
    #[inline(never)]
    fn set_locks(&mut self, plan: &Plan) {
        let mut side_steps = Vec::<_, MOST_HOURGLASSES, u8>::new();
        let calm = if plan.hourglasses > 0 { CALM_STEPS + 1 } else { 2 };
        let (steps, mut is_switched) = ((self.leg.length - calm) / plan.gates.max(1), false);
        for lock in 0..plan.gates {
            let (first_step, kind) = (calm + lock * steps, Tile::open_gate(!is_switched));
            let wanted = |is_aside| Wanted::Lock { first_step, steps, kind, is_aside };
            let is_aside = side_steps.len() < usize::from(plan.hourglasses);
            let aside = if is_aside { self.set_best(wanted(true)) } else { None };
            if let Some(lock @ Obstacle::Lock { from, switch, gate, .. }) = aside {
                if self.set_hourglass(from) {
                    side_steps.push((from, switch)).ok();
                    if side_steps.len() == 1 {
                        self.no_switch_before = self.leg.falls_at[gate];
                    }
                    is_switched ^= true;
                    continue;
                }
                self.put(lock, false);
            }
            is_switched ^= self.set_best(wanted(false)).is_some();
        }
        for &place in &self.spine {
            self.path.push(place).ok();
            if let Some(&(_, switch)) = side_steps.iter().find(|(from, _)| *from == place) {
                self.path.extend_from_slice(&[switch, place]).ok();
            }
        }
    }

    /// On the route before a place, where most other routes miss it.
    #[inline(never)]
    fn set_hourglass(&mut self, before: Place) -> bool {
        let timers = &self.leg.falls_at;
        let mut abreast = [0u8; LONGEST_ROUTE as usize + 2];
        self.routes.nodes.iter().for_each(|node| abreast[usize::from(timers[node.place])] += 1);
        let earlier = self.spine[1..usize::from(timers[before] - 1)].iter().rev().take(9);
        let free = earlier.filter(|&&place| self.is_free(place));
        let Some(&place) = free.max_by_key(|&&place| abreast[usize::from(timers[place])]) else {
            return false;
        };
        self.leg.floor[place] = Tile::Hourglass;
        self.leg.hourglasses.push(place).is_ok()
    }

    /// Gates where no shortest route goes, so that the others do not give the way away.
    fn scatter(&mut self, gates: u8, reached: &[Place]) {
        for _ in 0..gates {
            let place = reached[usize::from(self.below(reached.len() as u8))];
            if !self.routes.has(place) && self.takes_gate(place) {
                self.leg.floor[place] = Tile::open_gate(self.dice.heads());
            }
        }
    }

    #[inline(never)]
    fn set_best(&mut self, wanted: Wanted) -> Option<Obstacle> {
        let (mut best, mut least, mut trials) = (None, u16::MAX, self.trials);
        match wanted {
            // A gate that can be walked round makes its switch idle, so it is worth more trials.
            Wanted::Lock { .. } => trials += LOCK_TRIALS,
            Wanted::Decoy | Wanted::Ghost { is_hunter: false } => self.find_rivals(),
            Wanted::Ghost { is_hunter: true } => {}
        }
        for _ in 0..ROLLS {
            self.effort += 4;
            let Some(obstacle) = self.roll(wanted) else { continue };
            self.put(obstacle, true);
            let luck = self.luck();
            self.put(obstacle, false);
            if luck < least {
                (best, least) = (Some(obstacle), luck);
            }
            trials -= 1;
            if trials == 0 {
                break;
            }
        }
        self.put(best?, true);
        best
    }

    #[inline(never)]
    fn below(&mut self, sides: u8) -> u8 {
        self.dice.below(sides.into()) as u8
    }

    fn is_free(&self, place: Place) -> bool {
        self.leg.floor[place] == Tile::Ice
            && !self.notes[place].intersects(Notes::TAKEN | Notes::SIDE_STEP)
    }

    /// No slide ends against a gate.
    #[inline(never)]
    fn takes_gate(&self, place: Place) -> bool {
        self.is_free(place)
            && Way::ALL.iter().all(|&way| self.leg.floor[place.next(way)] != Tile::Glaze)
    }

    /// Follows some walkers that win without an hourglass, and notes where they leave the route.
    #[inline(never)]
    fn find_rivals(&mut self) {
        let (nodes, spike) = (&self.routes.nodes, self.gate_states);
        self.luck();
        self.rivals.clear();
        for _ in 0..RIVAL_WALKS {
            let (mut node, mut state) = (&nodes[nodes.len() - 1], spike * self.leg.spikes);
            while !node.next.is_empty() {
                let chance = |next: u8| self.chances[usize::from(next)][usize::from(state)];
                let luckiest = node.next.iter().map(|&next| chance(next)).max().unwrap_or(BARRED);
                let hopeful =
                    node.next.iter().filter(|&&next| chance(next) > DOOMED.max(luckiest / 6));
                let hopeful: Vec<u8, 4, u8> = hopeful.copied().collect();
                let Some(&next) = self.dice.pick(&hopeful) else { break };
                node = &nodes[usize::from(next)];
                let notes = self.notes[node.place];
                state ^= u8::from(self.leg.floor[node.place] == Tile::Switch);
                if notes.contains(Notes::AMBUSH) {
                    state -= spike;
                }
                if !notes.contains(Notes::ON_ROUTE) {
                    self.rivals.push(node.place).ok();
                }
                self.effort += 2;
            }
        }
    }

    /// A place that only other shortest routes cross: mostly one that a winner does.
    #[inline(never)]
    fn roll_rival(&mut self) -> Option<Place> {
        if !self.rivals.is_empty() && self.below(4) != 0 {
            let index = self.below(self.rivals.len() as u8);
            return Some(self.rivals[usize::from(index)]);
        }
        let nodes = &self.routes.nodes;
        let place = nodes[usize::from(self.below(nodes.len() as u8))].place;
        (!self.notes[place].contains(Notes::ON_ROUTE)).then_some(place)
    }

    #[inline(never)]
    fn roll(&mut self, wanted: Wanted) -> Option<Obstacle> {
        match wanted {
            Wanted::Lock { first_step, steps, kind, is_aside } => {
                let [one, other] = [(); 2].map(|()| usize::from(first_step + self.below(steps)));
                let (early, late) = (one.min(other), one.max(other));
                let (from, gate) = (*self.spine.get(early)?, *self.spine.get(late)?);
                let mut beside = Way::ALL.iter().map(|&way| from.next(way));
                let switch = match is_aside {
                    true => beside.find(|&it| !self.routes.has(it) && self.is_free(it))?,
                    false => from,
                };
                let fits = late >= early + 2 && self.is_free(from) && self.takes_gate(gate);
                fits.then_some(Obstacle::Lock { from, switch, gate, kind })
            }
            Wanted::Decoy => {
                let place = self.roll_rival().filter(|&place| self.takes_gate(place))?;
                let tiles = [Tile::Switch, Tile::Switch, Tile::SunGate, Tile::MoonGate];
                let is_early = self.leg.falls_at[place] < self.no_switch_before;
                let tile = tiles[usize::from(self.below(4))];
                Some(Obstacle::Decoy(place, if is_early { Tile::MoonGate } else { tile }))
            }
            Wanted::Ghost { is_hunter } => self.roll_ghost(is_hunter),
        }
    }

    #[inline(never)]
    fn roll_ghost(&mut self, is_hunter: bool) -> Option<Obstacle> {
        let (place, step) = if is_hunter {
            let step = self.below(self.path.len() as u8);
            (self.path[usize::from(step)], step)
        } else {
            let place = self.roll_rival()?;
            (place, self.leg.falls_at[place] - 1)
        };
        if step < CALM_STEPS || !self.is_free(place) {
            return None;
        }
        let way = Way::ALL[usize::from(self.below(4))];
        let (first, behind) = self.lane_end(place, way.opposite());
        let span = behind + self.lane_end(place, way).1;
        if span < 2 {
            return None;
        }
        let trip = 2 * span;
        let ghost = Ghost { first, way, span, phase: (behind + trip - step % trip) % trip };
        self.effort += 10;
        let (mut skulls, mut ambushes, mut on_route) = (0, 0, false);
        for place in ghost.lane().filter(|&place| self.leg.is_ambush(&ghost, place, 0)) {
            skulls += 1;
            ambushes += u8::from(self.routes.has(place));
            on_route |= self.notes[place].contains(Notes::ON_ROUTE);
        }
        // The chances would charge a spike for each of a hunter's ambushes, though one kills it.
        let fits = match is_hunter {
            true => ambushes <= 1 && skulls <= MOST_SKULLS,
            false => !on_route && skulls <= MOST_SKULLS && !self.meets_path(&ghost),
        };
        fits.then_some(Obstacle::Ghost(ghost, is_hunter))
    }

    /// How far a lane can run from a place. Its timers must rise or fall by one from tile to tile,
    /// so that the ghost always meets the wolf on a tile, which can be marked.
    #[inline(never)]
    fn lane_end(&self, mut end: Place, way: Way) -> (Place, u8) {
        let (timers, mut steps) = (&self.leg.falls_at, 0);
        while usize::from(steps) < LONGEST_LANE / 2
            && self.is_free(end.next(way))
            && timers[end].abs_diff(timers[end.next(way)]) == 1
        {
            (end, steps) = (end.next(way), steps + 1);
        }
        (end, steps)
    }

    /// Only steps aside can bring the path to a ghost that has no ambush on it.
    #[inline(never)]
    fn meets_path(&self, ghost: &Ghost) -> bool {
        let is_near = |to| ghost.lane().any(|place| place == to);
        self.path.len() != self.spine.len()
            && (0..)
                .zip(self.path.windows(2))
                .any(|(step, pair)| is_near(pair[1]) && ghost.touches(pair[0], pair[1], step))
    }

    /// Sets an obstacle, or takes the latest away again.
    #[inline(never)]
    fn put(&mut self, obstacle: Obstacle, is_there: bool) {
        let Self { leg, notes, .. } = self;
        let mut lay = |place, tile| leg.floor[place] = if is_there { tile } else { Tile::Ice };
        match obstacle {
            Obstacle::Lock { from, switch, gate, kind } => {
                lay(switch, Tile::Switch);
                lay(gate, kind);
                notes[from].set(Notes::SIDE_STEP, is_there && from != switch);
            }
            Obstacle::Decoy(place, tile) => lay(place, tile),
            Obstacle::Ghost(ghost, is_hunter) => {
                for place in ghost.lane() {
                    notes[place].set(Notes::TAKEN, is_there);
                    notes[place].set(Notes::AMBUSH, is_there && leg.is_ambush(&ghost, place, 0));
                }
                if is_there {
                    leg.ghosts.push(ghost).ok();
                    leg.spikes += u8::from(is_hunter);
                } else {
                    leg.ghosts.pop();
                    leg.spikes -= u8::from(is_hunter);
                }
            }
        }
    }

    /// The chance of a walker that keeps to shortest routes and never steps into harm, but does not
    /// look ahead. It is lowest when wrong turns are many, and show late.
    #[inline(never)]
    fn luck(&mut self) -> u16 {
        let spike = usize::from(self.gate_states);
        let states = (spike * (usize::from(self.leg.spikes) + 1)).min(MOST_STATES);
        self.effort += self.routes.nodes.len() as u16 * (states as u16 + 2) / 2;
        self.chances[0] = [SURE; _];
        let mut onward = [SURE; MOST_STATES];
        for (index, node) in self.routes.nodes.iter().enumerate().skip(1) {
            onward = self.chances[usize::from(node.next[0])];
            for &next in &node.next[1..] {
                let others = &self.chances[usize::from(next)];
                for (chance, &other) in onward[..states].iter_mut().zip(others) {
                    if *chance == BARRED {
                        *chance = other;
                    } else if other != BARRED {
                        *chance = (*chance + other) >> 1;
                    }
                }
            }
            onward[..states].iter_mut().for_each(|chance| *chance = DOOMED.max(*chance));
            let (tile, notes) = (self.leg.floor[node.place], self.notes[node.place]);
            if tile != Tile::Ice || notes.intersects(Notes::AMBUSH | Notes::SIDE_STEP) {
                arrive(&mut onward, tile, notes, spike);
            }
            self.chances[index] = onward;
        }
        onward[states - spike]
    }
}

/// Turns the chances of a walker on a tile into those of one about to step on it. A state is the
/// walker's spikes times `spike`, plus 1 if the gates are switched.
#[inline(never)]
fn arrive(chances: &mut [u16; MOST_STATES], tile: Tile, notes: Notes, spike: usize) {
    if notes.contains(Notes::AMBUSH) {
        chances.copy_within(..MOST_STATES - spike, spike);
        return chances[..spike].fill(BARRED);
    }
    for [plain, switched] in chances.as_chunks_mut().0 {
        (*plain, *switched) = match tile {
            Tile::Switch => (*switched, *plain),
            Tile::SunGate => (*plain, BARRED),
            Tile::MoonGate => (BARRED, *switched),
            // A way that needs no hourglass counts for more, so that those are closed first.
            Tile::Ice => ((*plain).max(*switched >> 3), (*switched).max(*plain >> 3)),
            Tile::Hole | Tile::Glaze | Tile::Hourglass => return,
        };
    }
}
