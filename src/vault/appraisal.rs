//! Weighs a leg's obstacles: whether any route still wins, and how much thought it takes to find.
//!
//! All the states that a wolf can be in on a node fit in one byte, so two passes over the routes
//! answer for every way at once.

use super::{
    grid::{Place, Tile},
    routes::{Edge, Node, PerNode, Routes},
};
use heapless::Vec;

/// What a step adds to the merit: one that leads nowhere, one that leaves a way that wins to do so,
/// one that wins, and one that wins by a switch or by a moon gate. So a good leg has many ways that
/// look open for long, and few that are.
const FALSE_STEP: i16 = 3;
const TRAP: i16 = 5;
const WINNING_STEP: i16 = -1;
const SWITCH_STEP: i16 = 2;
const MOON_STEP: i16 = 7;
/// What each spike that is needed adds, and what an hourglass that is not needed takes away.
const SPIKE: i16 = 24;
pub const IDLE_HOURGLASS: i16 = 1000;

/// A set of a wolf's states. Bit `2 * spikes` has the sun's gates open, and the next the moon's.
pub type States = u8;
pub const SUN: States = 0b0101_0101;
pub const MOON: States = !SUN;

/// What a node does to the wolf that comes to it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Effect {
    #[default]
    None,
    Switch,
    SunGate,
    MoonGate,
    /// A ghost meets it, which costs a spike.
    Ambush,
}

impl Effect {
    pub const fn of(tile: Tile) -> Self {
        match tile {
            Tile::Switch => Self::Switch,
            Tile::SunGate => Self::SunGate,
            Tile::MoonGate => Self::MoonGate,
            Tile::Hole | Tile::Ice | Tile::Glaze | Tile::Hourglass => Self::None,
        }
    }

    /// The states that these turn into, or with `is_backwards` those that turn into these.
    #[inline(always)]
    fn apply(self, states: States, is_backwards: bool) -> States {
        if self == Self::None {
            states
        } else if self == Self::Switch {
            (states & SUN) << 1 | (states & MOON) >> 1
        } else if self != Self::Ambush {
            states & if self == Self::SunGate { SUN } else { MOON }
        } else if is_backwards {
            states << 2
        } else {
            states >> 2
        }
    }
}

#[derive(Default)]
pub struct Appraisal {
    pub effects: PerNode<Effect>,
    /// The nodes on the crystal: after a shortest route, and after one that spends spare steps.
    prompt_goals: Vec<Node, 2, u8>,
    late_goals: Vec<Node, 2, u8>,
    /// The states that win from each node, and those in which the wolf can come to it.
    winning: PerNode<States>,
    reached: PerNode<States>,
    /// The fewest spikes with which the leg can be won.
    pub spikes: u8,
}

impl Appraisal {
    /// For routes with no obstacle yet, whose shortest have this length.
    #[inline(never)]
    pub fn begin(&mut self, routes: &Routes, goal: Place, length: u8) {
        self.effects = PerNode::default();
        self.prompt_goals.clear();
        self.late_goals.clear();
        for node in routes.on(goal) {
            let is_late = routes.steps[node] > length;
            if is_late { &mut self.late_goals } else { &mut self.prompt_goals }.push(node).ok();
        }
    }

    /// Returns whether the leg can be won with so many spikes.
    #[inline(never)]
    pub fn solve(&mut self, routes: &Routes, most_spikes: u8) -> bool {
        self.winning = PerNode::default();
        for &goal in self.prompt_goals.iter().chain(&self.late_goals) {
            self.winning[goal] = SUN | MOON;
        }
        for &Edge { from, to } in routes.edges.iter().rev() {
            self.winning[from] |= self.effects[to].apply(self.winning[to], true);
        }
        self.spikes = 0;
        while self.spikes <= most_spikes && self.winning[Node(0)] & self.first_state() == 0 {
            self.spikes += 1;
        }
        self.spikes <= most_spikes
    }

    fn first_state(&self) -> States {
        1 << (2 * self.spikes)
    }

    /// Of a leg that has just been solved.
    #[inline(never)]
    pub fn merit(&mut self, routes: &Routes) -> i16 {
        self.reached = PerNode::default();
        self.reached[Node(0)] = self.first_state();
        let mut merit = SPIKE * i16::from(self.spikes);
        for &Edge { from, to } in &routes.edges {
            let effect = self.effects[to];
            let states = effect.apply(self.reached[from], false);
            if states == 0 {
                continue;
            }
            self.reached[to] |= states;
            merit += if states & self.winning[to] == 0 {
                if self.solutions(from) != 0 { TRAP } else { FALSE_STEP }
            } else if effect == Effect::Switch {
                SWITCH_STEP
            } else if effect == Effect::MoonGate {
                MOON_STEP
            } else {
                WINNING_STEP
            };
        }
        if self.is_hourglass_idle() { merit - IDLE_HOURGLASS } else { merit }
    }

    /// The states in which a way that wins comes to a node, as the latest merit found them.
    #[inline(always)]
    pub fn solutions(&self, node: Node) -> States {
        self.reached[node] & self.winning[node]
    }

    /// Whether the hourglass can be done without, as the latest merit found.
    fn is_hourglass_idle(&self) -> bool {
        !self.late_goals.is_empty() && self.prompt_goals.iter().any(|&goal| self.reached[goal] != 0)
    }

    /// The steps of one way that wins a leg that has just been solved.
    pub fn solution(&self, routes: &Routes) -> impl Iterator<Item = Edge> {
        let mut state = self.first_state();
        let wins = move |node| {
            let after = self.effects[node].apply(state, false) & self.winning[node];
            if after != 0 {
                state = after;
            }
            after != 0
        };
        routes.walk(wins)
    }
}
