//! Grows a floor's plan. `docs/den-design.md` gives the five rules.

use super::{BARE_MAP, EMPTY, Family, Floor, MOST_ROOMS, Plot, Purpose, Room, RoomId, Shape};
use crate::{den::space::Side, dice::Dice};
use heapless::{Deque, Vec};

/// A chapter has this many plans of each shape but the plain one, and none comes twice on a floor.
const MOST_OF_A_FAMILY: usize = 2;
const LARGE: [Family; 4] = [Family::Wide, Family::Tall, Family::Hall, Family::Ell];

type DeadEnds = Vec<RoomId, MOST_ROOMS, u8>;

impl Floor {
    /// Replaces this plan with one for floor `number`, from 1.
    #[inline(never)]
    pub fn grow(&mut self, number: u8, dice: &mut Dice) {
        let wanted = usize::from(dice.below(2) + 5 + u16::from(number) * 13 / 5);
        self.retries = 0;
        let mut ends = loop {
            self.spread(wanted, dice);
            let ends = self.dead_ends();
            let far_boss = ends.last().is_some_and(|&boss| self.room(boss).depth > 1);
            if self.rooms.len() == wanted && far_boss && ends.len() >= 3 + usize::from(number > 1) {
                break ends;
            }
            self.retries = self.retries.saturating_add(1);
        };
        for &end in &ends {
            self.reshape(end, self.room(end).entry, Shape::default());
        }
        self.give_purposes(&mut ends, number, dice);
        self.hide_secret(dice);
        self.narrow_corridors(dice);
        for room in self.rooms.iter_mut().filter(|room| room.shape.family != Family::Ell) {
            let mirrors = room.purpose == Purpose::Fight;
            (room.shape.mirrored, room.shape.flipped) =
                (mirrors && dice.heads(), mirrors && dice.heads());
        }
    }

    #[inline(never)]
    fn spread(&mut self, wanted: usize, dice: &mut Dice) {
        self.map = BARE_MAP;
        self.rooms.clear();
        self.add(Room { corner: Plot::START, entry: Plot::START, ..Room::default() });
        let mut queue: Deque<RoomId, MOST_ROOMS> = Deque::new();
        for _ in 0..if wanted > 16 { 5 } else { 1 } {
            let mut next = Some(RoomId::START);
            while let Some(parent) = next.filter(|_| self.rooms.len() < wanted) {
                for (_, plot) in self.room(parent).plots() {
                    for side in Side::ALL {
                        let entry = plot.beside(side);
                        if self.rooms.len() < wanted && self.is_free(entry, parent) && dice.heads()
                        {
                            let _one_for_each_room =
                                queue.push_back(self.sprout(parent, entry, dice));
                        }
                    }
                }
                next = queue.pop_front();
            }
        }
    }

    /// Whether a plot is empty, and touches no room but `parent`.
    #[inline(never)]
    fn is_free(&self, plot: Plot, parent: RoomId) -> bool {
        let apart = |side| self.room_at(plot.beside(side)).is_none_or(|room| room == parent);
        self.mark(plot) == EMPTY && Side::ALL.into_iter().all(apart)
    }

    #[inline(never)]
    fn sprout(&mut self, parent: RoomId, entry: Plot, dice: &mut Dice) -> RoomId {
        self.rooms[parent.index()].has_children = true;
        let depth = self.room(parent).depth + 1;
        let plain =
            Room { corner: entry, entry, depth, purpose: Purpose::Fight, ..Room::default() };
        if !dice.chance(1, 4) {
            return self.add(plain);
        }
        let family = LARGE[usize::from(dice.below(4))];
        let shape = Shape { family, mirrored: dice.heads(), flipped: dice.heads() };
        let quarter = dice.pick(shape.quarters()).copied().unwrap_or_default();
        let large = Room { corner: corner_for(entry, quarter), shape, ..plain };
        let fits = large.plots().all(|(_, plot)| self.is_free(plot, parent));
        self.add(if fits && self.has_plan_for(family) { large } else { plain })
    }

    fn has_plan_for(&self, family: Family) -> bool {
        self.rooms.iter().filter(|room| room.shape.family == family).count() < MOST_OF_A_FAMILY
    }

    fn add(&mut self, room: Room) -> RoomId {
        let id = RoomId(self.rooms.len() as u8);
        self.paint(&room, id.0);
        let _never_more_than_wanted = self.rooms.push(room);
        id
    }

    #[inline(never)]
    fn paint(&mut self, room: &Room, mark: u8) {
        for (_, plot) in room.plots() {
            self.map[usize::from(plot.0 & 127)] = mark;
        }
    }

    #[inline(never)]
    fn reshape(&mut self, id: RoomId, corner: Plot, shape: Shape) {
        let old = *self.room(id);
        let new = Room { corner, shape, ..old };
        self.paint(&old, EMPTY);
        self.paint(&new, id.0);
        self.rooms[id.index()] = new;
    }

    /// Nearest first.
    fn dead_ends(&self) -> DeadEnds {
        let mut ends = DeadEnds::new();
        for (id, room) in (0..).zip(&self.rooms).skip(1).filter(|(_, room)| !room.has_children) {
            let nearer = ends.iter().take_while(|&&end| self.room(end).depth <= room.depth).count();
            let _one_for_each_room = ends.insert(nearer, RoomId(id));
        }
        ends
    }

    fn give_purposes(&mut self, ends: &mut DeadEnds, number: u8, dice: &mut Dice) {
        let wishes = [
            (Purpose::Boss, true),
            (Purpose::Treasure, true),
            (Purpose::Shop, true),
            (if number & 1 == 0 { Purpose::Vault } else { Purpose::Skirmish }, number > 1),
            (Purpose::Sacrifice, dice.below(70) < 21),
            (Purpose::Curse, dice.heads()),
            (Purpose::MiniBoss, dice.heads()),
            (Purpose::Gambling, dice.heads()),
        ];
        for (purpose, _) in wishes.into_iter().filter(|&(_, wished)| wished) {
            let Some(end) = ends.pop() else { return };
            self.rooms[end.index()].purpose = purpose;
            if purpose == Purpose::Boss {
                self.widen_lair(end);
            }
        }
    }

    /// Gives the boss a hall, if one fits that has no other door.
    fn widen_lair(&mut self, boss: RoomId) {
        let (lair, shape) = (*self.room(boss), Shape::of(Family::Hall));
        let fits = |&corner: &Plot| {
            let hall = Room { corner, shape, ..lair };
            hall.plots().all(|(_, plot)| plot == lair.entry || self.is_free(plot, boss))
        };
        if let Some(corner) = (0..4).map(|quarter| corner_for(lair.entry, quarter)).find(fits) {
            self.reshape(boss, corner, shape);
        }
    }

    fn hide_secret(&mut self, dice: &mut Dice) {
        let tried = (0..600).find_map(|tries| {
            let plot = Plot::new(dice.below(9) as u8, dice.below(8) as u8);
            self.can_hide(plot, if tries < 300 { 3 } else { 2 }).then_some(plot)
        });
        let scan = |touching| Plot::all().find(|&plot| self.can_hide(plot, touching));
        if let Some(plot) = tried.or_else(|| scan(2)).or_else(|| scan(1)) {
            self.add(Room {
                corner: plot,
                entry: plot,
                purpose: Purpose::Secret,
                ..Room::default()
            });
        }
    }

    /// Whether a plot touches `wanted` rooms and not the boss; for three, no dead end at all.
    #[inline(never)]
    fn can_hide(&self, plot: Plot, wanted: usize) -> bool {
        if self.mark(plot) != EMPTY {
            return false;
        }
        let mut touched: Vec<RoomId, 4, u8> = Vec::new();
        for side in Side::ALL {
            let Some(id) = self.room_at(plot.beside(side)) else { continue };
            let room = self.room(id);
            if room.purpose == Purpose::Boss || (wanted == 3 && !room.has_children) {
                return false;
            }
            if !touched.contains(&id) {
                let _four_sides = touched.push(id);
            }
        }
        touched.len() >= wanted
    }

    fn narrow_corridors(&mut self, dice: &mut Dice) {
        for index in 0..self.rooms.len() {
            let room = self.rooms[index];
            let family = match Side::ALL.map(|side| self.room_at(room.entry.beside(side)).is_some())
            {
                [true, false, true, false] => Family::Across,
                [false, true, false, true] => Family::Down,
                _ => continue,
            };
            let plain = room.purpose == Purpose::Fight && room.shape.family == Family::Plain;
            if plain && dice.chance(1, 4) && self.has_plan_for(family) {
                self.rooms[index].shape.family = family;
            }
        }
    }
}

/// The corner of a room that has `entry` as this quarter.
fn corner_for(entry: Plot, quarter: u8) -> Plot {
    Plot(entry.0.wrapping_sub(Shape::step_to(quarter)))
}
