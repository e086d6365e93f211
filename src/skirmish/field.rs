//! Where the fighters stand and how they run. No rule depends on it.
//!
//! There is no grid: each fighter wishes for a point and takes the nearest free ground to it.

mod ground;
mod wishes;

use super::rules::{Battle, FIGHTERS, Id, Manner, Side, tables::Figure};
use core::ops::{Index, Range};
pub use ground::MOST_ON_A_LINE;
use ground::{Build, Ground};
use rimekit::gfx::{Point, SCREEN_WIDTH};
use wishes::Wish;

/// Where each fighter stands while it holds nobody. Together they fit the lines of sprites.
#[rustfmt::skip]
static HOMES: [(i16, i16); FIGHTERS] = [
    (88, 112), (96, 148), (32, 112), (72, 76), (48, 148),
    (240, 124), (276, 96), (268, 152), (228, 68), (288, 124), (220, 152),
    (188, 96), (196, 124), (184, 68), (176, 152), (272, 68), (232, 96),
];
/// Pixels a tick.
const STRIDE: Point = Point::new(4, 2);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Act {
    #[default]
    Idle,
    Strike,
    Cast,
    Flinch,
    /// A fallen wolf stays where it lies.
    Down,
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Actor {
    /// None where nobody is to be seen.
    pub figure: Option<Figure>,
    /// Its feet, and how far they moved in the last tick.
    pub at: Point,
    pub step: Point,
    pub faces_left: bool,
    pub act: Act,
    pub act_left: u8,
    /// The ground that is kept for it.
    pub stand: Point,
    /// Where it runs for now, which is its stand unless it is attacking.
    goal: Point,
    wish: Option<Wish>,
    /// Whether its stand is kept for it yet.
    placed: bool,
    build: Build,
}

impl Actor {
    /// From its feet up to the top of its head.
    pub const fn height(&self) -> i16 {
        self.build.above
    }

    pub const fn half_width(&self) -> i16 {
        self.build.half_width
    }

    pub const fn is_running(&self) -> bool {
        self.step.x | self.step.y != 0
    }

    /// Whether it is up, and on its own ground.
    pub fn is_at_rest(&self) -> bool {
        self.at == self.stand && self.figure.is_some() && self.act != Act::Down
    }

    pub const fn middle(&self) -> Point {
        self.at.offset(0, -(self.build.above >> 1))
    }

    /// The lines that its sprites may take now, and how many cells of each.
    pub const fn sprites(&self) -> (Range<i16>, u8) {
        let reach = self.build.reach();
        (self.at.y + reach.start..self.at.y + reach.end, self.build.cells)
    }

    /// The lines of the picture that its body takes where it stands.
    pub const fn lines(&self) -> Range<i16> {
        self.stand.y - self.build.above..self.stand.y + self.build.below
    }
}

#[derive(Debug, Default, Hash)]
pub struct Field {
    actors: [Actor; FIGHTERS],
    ground: Ground,
    /// Whose wish is being tried, and how many places have been.
    search: Option<(Id, u8)>,
    wishes: u8,
    /// Whether a newcomer that finds no ground may still send everyone home.
    may_reshuffle: bool,
    moving: bool,
    /// Whether an attacker is away from its ground.
    darting: bool,
}

impl Index<Id> for Field {
    type Output = Actor;

    #[inline]
    fn index(&self, id: Id) -> &Actor {
        &self.actors[id.index()]
    }
}

fn home(id: Id) -> Point {
    let (x, y) = HOMES[id.index()];
    Point::new(x, y)
}

/// Which way a fighter's own side of the arena lies.
const fn towards_home(id: Id) -> i16 {
    if matches!(id.side(), Side::Pack) { -1 } else { 1 }
}

impl Field {
    pub fn actors(&self) -> &[Actor; FIGHTERS] {
        &self.actors
    }

    /// Finds everyone's ground for a new fight, and has them run in from the sides.
    pub(super) fn set_out(&mut self, battle: &Battle) {
        *self = Self::default();
        for id in Id::all().filter(|&id| battle[id].stands()) {
            self.arrive(battle, id, home(id));
            while self.wishes != 0 {
                self.grant_wishes();
            }
            let actor = &mut self.actors[id.index()];
            actor.at = actor.stand.offset(towards_home(id) * (SCREEN_WIDTH / 2 + 24), 0);
        }
    }

    /// A fighter appears at a point, and looks for ground near its home.
    pub(super) fn arrive(&mut self, battle: &Battle, id: Id, at: Point) {
        self.leave(id);
        let figure = battle[id].breed.get().figure;
        let (build, faces_left) = (Build::of(figure), id.side() == Side::Foes);
        let actor = Actor { at, stand: at, goal: at, build, faces_left, ..Actor::default() };
        self.actors[id.index()] = Actor { figure: Some(figure), ..actor };
        self.may_reshuffle = true;
        self.wish(id, Wish::Anywhere(0));
    }

    pub(super) fn leave(&mut self, id: Id) {
        let actor = &mut self.actors[id.index()];
        actor.figure = None;
        if core::mem::take(&mut actor.placed) {
            self.ground.free(actor.stand, actor.build);
        }
    }

    /// Sends an attacker to strike from the front, the side, behind or above.
    pub(super) fn dart(&mut self, attacker: Id, target: Id, manner: Manner) {
        let (from, victim) = (self[attacker], self[target]);
        let reach = from.build.half_width + victim.build.half_width - 8;
        let near = if from.stand.x < victim.stand.x { -reach } else { reach };
        let behind = if victim.faces_left { reach } else { -reach };
        let (x, y) = match manner {
            Manner::Flank => (near >> 1, 12),
            Manner::Rear => (behind, 2),
            Manner::Massive => (behind >> 1, -12),
            _ => (near, (from.stand.y - victim.stand.y).clamp(-6, 6)),
        };
        self.actors[attacker.index()].goal = victim.stand.offset(x, y);
        (self.moving, self.darting) = (true, true);
    }

    pub(super) fn withdraw(&mut self, id: Id) {
        let actor = &mut self.actors[id.index()];
        actor.goal = actor.stand;
        (self.moving, self.darting) = (true, false);
    }

    pub(super) fn act(&mut self, id: Id, act: Act, ticks: u8) {
        let actor = &mut self.actors[id.index()];
        if actor.act != Act::Down {
            (actor.act, actor.act_left) = (act, ticks);
        }
    }

    pub(super) fn face(&mut self, id: Id, other: Id) {
        if id != other {
            self.actors[id.index()].faces_left = self[other].at.x < self[id].at.x;
        }
    }

    /// Whether everyone knows where to stand.
    pub const fn is_settled(&self) -> bool {
        self.wishes == 0
    }

    pub const fn is_still(&self) -> bool {
        self.is_settled() && !self.moving
    }

    /// Whether anyone may be away from its ground.
    pub(super) const fn has_runners(&self) -> bool {
        self.moving || self.darting
    }

    /// For each row of the picture, the cells of sprites that standing fighters take.
    pub(super) fn cells_by_row(&self) -> impl Iterator<Item = u8> {
        self.ground.cells_by_row()
    }

    /// Sorts fighters from the top down, and then from the left.
    pub(super) fn reading_order(&self, id: Id) -> u16 {
        let stand = self[id].stand;
        (stand.y as u16) << 8 | (stand.x as u16) >> 1
    }

    pub(super) fn tick(&mut self, battle: &Battle, pace: u8) {
        if self.wishes != 0 {
            self.grant_wishes();
        }
        let (x, y) = (STRIDE.x * i16::from(pace), STRIDE.y * i16::from(pace));
        let mut arrived = heapless::Vec::<Id, FIGHTERS, u8>::new();
        self.moving = false;
        for (id, actor) in Id::all().zip(&mut self.actors) {
            if actor.act_left != 0 {
                actor.act_left = actor.act_left.saturating_sub(pace);
            } else if actor.act != Act::Down {
                actor.act = Act::Idle;
            }
            if actor.at != actor.goal {
                let (right, down) = (actor.goal.x - actor.at.x, actor.goal.y - actor.at.y);
                actor.step = Point::new(right.clamp(-x, x), down.clamp(-y, y));
                actor.at = actor.at.offset(actor.step.x, actor.step.y);
                // A step back from a blow is taken without turning round.
                if right.abs() > 24 {
                    actor.faces_left = right < 0;
                }
                self.moving = true;
            } else if actor.is_running() {
                actor.step = Point::default();
                if actor.goal == actor.stand {
                    let _one_each = arrived.push(id);
                }
            }
        }
        arrived.into_iter().for_each(|id| self.face_the_fight(battle, id));
    }

    fn face_the_fight(&mut self, battle: &Battle, id: Id) {
        let held = battle[id].engaged().next().map(|other| self[other].stand.x);
        let actor = &mut self.actors[id.index()];
        actor.faces_left = held.map_or(id.side() == Side::Foes, |x| x < actor.stand.x);
    }
}
