//! Distances over a floor, and the network of all shortest routes between two places.

use super::grid::{AREA, Floor, Grid, Place, Tile, Way};
use heapless::Vec;

/// How far each place is from a start, with every gate open. A slide is one step.
#[derive(Default)]
pub struct Wave {
    /// One more than the steps to each place, or 0 where the wolf cannot stand.
    pub stamps: Grid<u8>,
    /// The places that it reached, the nearest first.
    queue: Grid<Place>,
    count: u8,
}

impl Wave {
    #[inline(never)]
    pub fn spread(&mut self, floor: &Floor, start: Place) {
        let Self { stamps, queue: Grid(queue), .. } = self;
        *stamps = Grid::default();
        (stamps[start], queue[0]) = (1, start);
        let (mut done, mut count) = (0u8, 1u8);
        while done != count {
            let from = queue[usize::from(done)];
            let stamp = stamps[from] + 1;
            done += 1;
            // Written out four times, so that each way's offset is a constant.
            macro_rules! step {
                ($($way:ident),*) => {$(
                    let to = floor.landing(from, Way::$way);
                    if floor[to] != Tile::Hole && stamps[to] == 0 {
                        (stamps[to], queue[usize::from(count)]) = (stamp, to);
                        count += 1;
                    }
                )*};
            }
            step!(Left, Up, Down, Right);
        }
        self.count = count;
    }

    pub fn reached(&self) -> &[Place] {
        &self.queue.0[..self.count.into()]
    }
}

/// A place on a shortest route.
#[derive(Clone, Debug)]
pub struct Node {
    pub place: Place,
    /// The nodes that a step leads on to.
    pub next: Vec<u8, 4, u8>,
}

#[derive(Default)]
pub struct Routes {
    /// The goal is the first and the start the last. Each comes after all that it leads to.
    pub nodes: Vec<Node, AREA, u8>,
    /// One more than the index of each place's node, or 0.
    numbers: Grid<u8>,
}

impl Routes {
    /// Works back from a goal that the wave has reached. Every step can be taken both ways.
    #[inline(never)]
    pub fn trace(&mut self, floor: &Floor, wave: &Wave, goal: Place) {
        self.nodes.iter().for_each(|node| self.numbers[node.place] = 0);
        self.nodes.clear();
        self.node(goal);
        let mut index = 0;
        while let Some(&Node { place, .. }) = self.nodes.get(usize::from(index))
            && let earlier @ 1.. = wave.stamps[place] - 1
        {
            for way in Way::ALL {
                let from = floor.landing(place, way);
                if wave.stamps[from] == earlier {
                    self.node(from).next.push(index).ok();
                }
            }
            index += 1;
        }
    }

    /// The node of a place, which is added if it is new.
    #[inline(always)]
    fn node(&mut self, place: Place) -> &mut Node {
        if self.numbers[place] == 0 {
            self.nodes.push(Node { place, next: Vec::new() }).ok();
            self.numbers[place] = self.nodes.len() as u8;
        }
        &mut self.nodes[usize::from(self.numbers[place] - 1)]
    }

    pub fn has(&self, place: Place) -> bool {
        self.numbers[place] != 0
    }

    /// How often the routes part for good: two ways round one square of tiles are no choice.
    #[inline(never)]
    pub fn forks(&self) -> u8 {
        let place = |index: u8| self.nodes[usize::from(index)].place.0;
        let is_fork = |node: &&Node| match *node.next {
            [one, other] => {
                !self.has(Place(place(one).wrapping_add(place(other)).wrapping_sub(node.place.0)))
            }
            ref next => next.len() > 2,
        };
        self.nodes.iter().filter(is_fork).count() as u8
    }

    /// The places of one route from the start on, with `choose` to pick among so many ways.
    pub fn walk(&self, mut choose: impl FnMut(u8) -> u8) -> impl Iterator<Item = Place> {
        let onward = move |node: &&Node| {
            let index = node.next.get(usize::from(choose(node.next.len() as u8)))?;
            self.nodes.get(usize::from(*index))
        };
        core::iter::successors(self.nodes.last(), onward).map(|node| node.place)
    }
}
