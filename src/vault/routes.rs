//! Distances over a floor, and the network of all routes that reach a goal before the ice falls.

use super::{
    byte_map::{ByteMap, Key},
    grid::{AREA, Floor, Grid, Place, Tile, Way},
    leg::HOURGLASS_STEPS,
};
use heapless::Vec;

/// How far each place is from a centre, with every gate open. A slide is one step.
#[derive(Default)]
pub struct Wave {
    /// One more than the steps to each place, or 0 where the wolf cannot stand.
    pub stamps: Grid<u8>,
    /// How many places it reached.
    pub count: u8,
}

impl Wave {
    #[inline(never)]
    pub fn spread(&mut self, floor: &Floor, centre: Place) {
        let (stamps, mut queue) = (&mut self.stamps, [centre; 256]);
        *stamps = Grid::default();
        stamps[centre] = 1;
        let (mut done, mut count) = (0u8, 1u8);
        while done != count {
            let from = queue[usize::from(done)];
            let stamp = stamps[from] + 1;
            done += 1;
            // Written out four times, so that each way's offset is a constant.
            macro_rules! step {
                ($($way:ident),*) => {$(
                    if stamps[from.next(Way::$way)] == 0 {
                        let to = floor.landing(from, Way::$way);
                        if floor[to] != Tile::Hole && stamps[to] == 0 {
                            (stamps[to], queue[usize::from(count)]) = (stamp, to);
                            count += 1;
                        }
                    }
                )*};
            }
            step!(Left, Up, Down, Right);
        }
        self.count = count;
    }
}

/// A wolf on a place at a step, with the hourglass or without. The first is at the start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Node(pub u8);

impl Key for Node {
    #[inline(always)]
    fn byte(self) -> u8 {
        self.0
    }
}

/// A value for each node.
pub type PerNode<T> = ByteMap<Node, T>;

/// A step from one node to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub from: Node,
    pub to: Node,
}

/// An hourglass, and the timers that it lengthens.
pub type Hourglass<'a> = (Place, &'a Grid<u8>);

#[derive(Default)]
pub struct Routes {
    pub places: PerNode<Place>,
    pub steps: PerNode<u8>,
    has_hourglass: PerNode<bool>,
    pub count: u8,
    /// Each comes after all that lead to it.
    pub edges: Vec<Edge, { 2 * AREA }, u16>,
    /// The latest node on each place, and for each node the one before it there. The start's node
    /// stands for none: no obstacle goes there.
    latest: Grid<Node>,
    earlier: PerNode<Node>,
}

impl Routes {
    /// Finds every route from a start to the centre of a wave, and returns whether all had room.
    /// Without an hourglass they are only the shortest routes, and those always fit.
    #[inline(never)]
    pub fn trace(
        &mut self,
        floor: &Floor,
        wave: &Wave,
        start: Place,
        hourglass: Option<Hourglass>,
    ) -> bool {
        // The border has no tile, so no step ends on an hourglass there.
        let (hourglass, timers) = hourglass.unwrap_or((Place(0), &wave.stamps));
        let (length, mut from) = (wave.stamps[start] - 1, Node(0));
        (self.places[from], self.count) = (start, 1);
        self.latest = Grid::default();
        self.edges.clear();
        while from.0 != self.count {
            let (place, step) = (self.places[from], self.steps[from] + 1);
            let has_hourglass = self.has_hourglass[from];
            let added = if has_hourglass { HOURGLASS_STEPS } else { 0 };
            if wave.stamps[place] != 1 {
                let steps_left = length + added - step;
                macro_rules! step {
                    ($($way:ident),*) => {$(
                        let to = floor.landing(place, Way::$way);
                        if wave.stamps[to].wrapping_sub(1) <= steps_left
                            && (!has_hourglass || timers[to] + added > step)
                            && !self.join(from, to, step, has_hourglass || to == hourglass)
                        {
                            return false;
                        }
                    )*};
                }
                step!(Left, Up, Down, Right);
            }
            from.0 += 1;
        }
        true
    }

    /// Adds an edge, and its node if that is new. Returns whether there was room.
    #[inline(always)]
    fn join(&mut self, from: Node, place: Place, step: u8, has_hourglass: bool) -> bool {
        let is_same =
            |&it: &Node| self.steps[it] == step && self.has_hourglass[it] == has_hourglass;
        let known = self.on(place).find(is_same);
        let to = known.unwrap_or(Node(self.count));
        if known.is_none() {
            if self.count == u8::MAX {
                return false;
            }
            (self.places[to], self.steps[to], self.has_hourglass[to]) =
                (place, step, has_hourglass);
            self.earlier[to] = core::mem::replace(&mut self.latest[place], to);
            self.count += 1;
        }
        self.edges.push(Edge { from, to }).is_ok()
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node> + use<> {
        (0..self.count).map(Node)
    }

    /// The nodes on a place, but for the start's.
    #[inline(always)]
    pub fn on(&self, place: Place) -> impl Iterator<Item = Node> {
        let mut next = self.latest[place];
        core::iter::from_fn(move || {
            let node = Some(next).filter(|node| node.0 != 0)?;
            next = self.earlier[node];
            Some(node)
        })
    }

    /// How often the shortest routes part for good: two ways round a square of tiles are no choice.
    #[inline(never)]
    pub fn forks(&self) -> u8 {
        let is_fork = |[one, other]: &&[Edge; 2]| {
            one.from == other.from && {
                let [from, one, other] = [one.from, one.to, other.to].map(|it| self.places[it].0);
                self.latest[Place(one.wrapping_add(other).wrapping_sub(from))] == Node(0)
            }
        };
        self.edges.array_windows().filter(is_fork).count() as u8
    }

    /// The steps of one route: at each node, the first that `takes` agrees to.
    pub fn walk(&self, mut takes: impl FnMut(Node) -> bool) -> impl Iterator<Item = Edge> {
        let mut at = Node(0);
        self.edges.iter().copied().filter(move |&Edge { from, to }| {
            let is_taken = from == at && takes(to);
            if is_taken {
                at = to;
            }
            is_taken
        })
    }
}
