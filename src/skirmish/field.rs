//! Where the fighters stand and how they run. No rule depends on it.
//!
//! The pack stands down the left and the foes down the right, each on a row of its own, so that a
//! line across the ground between them can only mean those two.

use super::rules::{Battle, FIGHTERS, Id, Manner, Side, tables::Figure};
use core::ops::{Index, Range};
use rimekit::gfx::{Point, SCREEN_WIDTH};

/// The rows of cells that the fighters share out.
pub const ROWS: Range<u8> = 5..20;
/// Where each side's feet are.
const FILES: [i16; 2] = [92, 231];
/// In a crowd, every second foe stands this much further back.
const ZIGZAG: i16 = 8;
/// Pixels a tick.
const STRIDE: Point = Point::new(8, 6);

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
    /// The upper of the two rows of cells that its middle lies between, or 0 for an unused place.
    pub row: u8,
    pub stand: Point,
    /// Where it runs for now, which is its stand unless it is attacking.
    goal: Point,
}

impl Actor {
    /// Half its width, and the height of its middle.
    pub fn reach(&self) -> Point {
        match self.figure {
            Some(figure) if figure.is_wolf() => Point::new(18, 10),
            Some(figure) if figure.is_giant() => Point::new(22, 16),
            _ => Point::new(11, 7),
        }
    }

    pub const fn is_running(&self) -> bool {
        self.step.x | self.step.y != 0
    }

    pub fn middle(&self) -> Point {
        self.at.offset(0, -self.reach().y)
    }

    /// The line of the picture through its middle, where it stands.
    pub const fn level(&self) -> i16 {
        (self.row as i16 + 1) * 8
    }
}

#[derive(Debug, Default, Hash)]
pub struct Field {
    actors: [Actor; FIGHTERS],
    /// Whether the foes are so many that each has only one row of cells.
    pub is_packed: bool,
    is_crowded: bool,
    moving: bool,
}

impl Index<Id> for Field {
    type Output = Actor;

    #[inline]
    fn index(&self, id: Id) -> &Actor {
        &self.actors[id.index()]
    }
}

impl Field {
    /// Gives everyone a row, keeping some for summons, and has them run in from the sides.
    #[inline(never)]
    pub(super) fn set_out(&mut self, battle: &Battle) {
        rimekit::replace(self, Self::default);
        self.share_rows(battle, Side::Pack);
        self.share_rows(battle, Side::Foes);
        Id::all().filter(|&id| battle[id].stands()).for_each(|id| self.run_in(battle, id));
    }

    #[inline(never)]
    fn share_rows(&mut self, battle: &Battle, side: Side) {
        let needs = |id: Id| match battle[id].stands() {
            true if battle[id].breed.get().figure.is_giant() => 4,
            stands => 2 * u16::from(stands || battle.foe_places().contains(&id.0)),
        };
        let needed = side.places().map(Id).map(needs).sum::<u16>().max(1);
        let room = ROWS.len() as u16;
        let (taken, mut above) = (room.min(needed + needed / 2), 0);
        let top = u16::from(ROWS.end) - taken - (room - taken) / 3;
        for id in side.places().map(Id).filter(|&id| needs(id) != 0) {
            let middle = top * 8 + (2 * above + needs(id)) * taken * 4 / needed;
            self.actors[id.index()].row = ((middle - 4) / 8) as u8;
            above += needs(id);
        }
        (self.is_packed, self.is_crowded) = (needed > room, 3 * needed > 2 * room);
    }

    /// A fighter comes from its own side of the picture.
    pub(super) fn run_in(&mut self, battle: &Battle, id: Id) {
        let x = if id.side() == Side::Pack { -48 } else { SCREEN_WIDTH + 48 };
        self.arrive(battle, id, Point::new(x, self[id].level() + 8));
    }

    /// A fighter appears at a point, and runs to its row.
    #[inline(never)]
    pub(super) fn arrive(&mut self, battle: &Battle, id: Id, at: Point) {
        let (figure, is_foe) = (battle[id].breed.get().figure, id.side() == Side::Foes);
        let is_back = is_foe && self.is_crowded && id.0 & 1 != 0 && !figure.is_giant();
        let actor = &mut self.actors[id.index()];
        (actor.figure, actor.at, actor.faces_left, actor.act) =
            (Some(figure), at, is_foe, Act::Idle);
        let x = FILES[id.side() as usize] + if is_back { ZIGZAG } else { 0 };
        self.send(id, Point::new(x, self[id].level() + self[id].reach().y));
    }

    /// Gives a fighter another stand.
    pub(super) fn send(&mut self, id: Id, to: Point) {
        self.actors[id.index()].stand = to;
        self.withdraw(id);
    }

    /// The same with no running.
    pub(super) fn put(&mut self, id: Id, at: Point) {
        self.send(id, at);
        self.actors[id.index()].at = at;
    }

    pub(super) fn leave(&mut self, id: Id) {
        self.actors[id.index()].figure = None;
    }

    /// Sends an attacker to strike from the front, the side, behind or above.
    #[inline(never)]
    pub(super) fn dart(&mut self, attacker: Id, target: Id, manner: Manner) {
        let reach = self[attacker].reach().x + self[target].reach().x - 4;
        let front = if attacker.side() == Side::Pack { -reach } else { reach };
        let (x, y) = match manner {
            Manner::Flank => (front >> 1, 6),
            Manner::Rear => (-front, 2),
            Manner::Massive => (-front >> 1, -12),
            _ => (front, 1),
        };
        self.actors[attacker.index()].goal = self[target].stand.offset(x, y);
        self.moving = true;
    }

    pub(super) fn withdraw(&mut self, id: Id) {
        let actor = &mut self.actors[id.index()];
        (actor.goal, self.moving) = (actor.stand, true);
    }

    #[inline(never)]
    pub(super) fn act(&mut self, id: Id, act: Act, ticks: u8) {
        let actor = &mut self.actors[id.index()];
        if actor.act != Act::Down {
            (actor.act, actor.act_left) = (act, ticks);
        }
    }

    pub(super) fn face(&mut self, id: Id, other: Id) {
        self.actors[id.index()].faces_left = self[other].at.x < self[id].at.x;
    }

    pub const fn is_still(&self) -> bool {
        !self.moving
    }

    #[inline(never)]
    pub(super) fn tick(&mut self, pace: u8) {
        let (x, y) = (STRIDE.x * i16::from(pace), STRIDE.y * i16::from(pace));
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
                if right != 0 {
                    actor.faces_left = right < 0;
                }
                self.moving = true;
            } else if actor.is_running() {
                actor.step = Point::default();
                actor.faces_left = id.side() == Side::Foes;
            }
        }
    }
}
