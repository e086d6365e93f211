//! Doors: where they are, what opens them, and going through.

use super::{Activity, Game, LEAVING, News, Prize};
use crate::den::{
    floor::{Exit, Plot, Purpose, RoomId},
    room::{Ground, Noises},
    space::{PIXEL, Side, Square, Vector},
    winter::Winter,
};

/// A way into a room.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entrance {
    pub room: RoomId,
    /// Which of the room's plots it leads into.
    pub plot: Plot,
    /// The way that the wolf walks through its door. With none, it stands in the middle.
    pub through: Option<Side>,
}

impl Entrance {
    pub const START: Self = Self { room: RoomId::START, plot: Plot::START, through: None };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Latch {
    Open,
    /// Until the room is clear.
    Barred,
    Locked,
    /// It looks like wall until it is bombed.
    Hidden,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Door {
    pub exit: Exit,
    pub square: Square,
    pub latch: Latch,
    /// The purpose of whichever of its two rooms gives it its look.
    pub style: Purpose,
}

impl Game {
    /// Finds the doors of a bare room.
    #[inline(never)]
    pub(super) fn hang_doors(&mut self) {
        self.doors.clear();
        let (purpose, hubs) = (self.purpose(), self.arena.shape.outline().hubs);
        for exit in self.floor.exits(self.here) {
            let square = self.arena.grid.wall_from(hubs[usize::from(exit.quarter & 3)], exit.side);
            let style = match (purpose, self.floor.room(exit.to).purpose) {
                (Purpose::Start | Purpose::Fight, beyond) | (_, beyond @ Purpose::Secret) => beyond,
                _ => purpose,
            };
            let _one_for_each_exit =
                self.doors.push(Door { exit, square, latch: Latch::Barred, style });
        }
    }

    /// Opens and shuts each door as the room now stands.
    #[inline(never)]
    pub fn set_doors(&mut self) {
        for door in &mut self.doors {
            let (beyond, there) =
                (self.floor.room(door.exit.to), &self.visits.0[door.exit.to.index()]);
            let takes_key = beyond.purpose == Purpose::Shop
                || (beyond.purpose == Purpose::Treasure && self.pack.floor > 1);
            door.latch = match door.style {
                Purpose::Secret if beyond.purpose == Purpose::Secret && !there.unsealed => {
                    Latch::Hidden
                }
                Purpose::Secret if self.foe_count == 0 => Latch::Open,
                _ if takes_key && !there.unsealed && door.style != Purpose::Secret => Latch::Locked,
                _ if self.foe_count > 0 => Latch::Barred,
                _ => Latch::Open,
            };
            let ground = if door.latch == Latch::Open { Ground::Doorway } else { Ground::Wall };
            self.arena.grid.lay(door.square, ground);
        }
        self.door_changes = self.door_changes.wrapping_add(1);
    }

    fn door_near(&self, at: Vector, reach: i16, latch: Latch) -> Option<Door> {
        let near = |door: &&Door| door.latch == latch && door.square.centre().within(at, reach);
        self.doors.iter().find(near).copied()
    }

    fn unseal(&mut self, door: Door, noise: Noises) {
        self.visits.0[door.exit.to.index()].unsealed = true;
        self.arena.noises |= noise;
        self.unsaved = true;
        self.set_doors();
    }

    /// Spends a key on a locked door that the wolf pushes against.
    pub(super) fn try_locks(&mut self) {
        let Some(door) = self.door_near(self.wolf().at, 16 * PIXEL, Latch::Locked) else { return };
        if self.wolf().facing != door.exit.side.eighths() {
            return;
        }
        if self.pack.keys.spend(1) {
            self.unseal(door, Noises::DOOR_OPEN);
        } else {
            self.tell(News::NeedKey);
        }
    }

    /// Opens the secret room, if a bomb went off beside its wall.
    pub(super) fn breach(&mut self, at: Vector) {
        if let Some(door) = self.door_near(at, 32 * PIXEL, Latch::Hidden) {
            self.add_score(5);
            self.unseal(door, Noises::SECRET);
        }
    }

    pub(super) fn leave_by(&mut self, square: Square) {
        if let Some(index) = self.doors.iter().position(|door| door.square == square) {
            (self.activity, self.countdown) = (Activity::Leaving(index as u8), LEAVING);
        }
    }

    #[inline(never)]
    pub(super) fn go_through(&mut self, door: u8) {
        let Door { exit, style, .. } = self.doors[usize::from(door)];
        let first_time = !self.visits.0[exit.to.index()].entered;
        if self.pack.winter >= Winter::Hungry {
            let is_heart = |prize| matches!(prize, Prize::Heart | Prize::HalfHeart);
            self.loot.retain(|loot| loot.price > 0 || !is_heart(loot.prize));
        }
        self.stow_loot();
        let plot = exit.plot.beside(exit.side);
        self.enter(Entrance { room: exit.to, plot, through: Some(exit.side) });
        if style == Purpose::Curse && first_time {
            self.pay_in_blood(1);
        }
    }
}
