//! A fight, played in steps small enough for one tick each.

use super::{
    Event, FIGHTERS, Fighter, Id, Mark, Order, Side,
    blow::Blow,
    tables::{Aim, BreedId, Goal, Moment},
};
use core::ops::{Index, IndexMut, Range};
use heapless::Vec;

/// From the end of this round on the cold hurts everyone, more each time, so every fight ends.
pub const COLD_ROUND: u8 = 12;
const COLD_DAMAGE_STEP: u16 = 5;
/// Blows waiting at once. The tables that ship need under half; any more would be dropped.
const WAITING_BLOWS: usize = 32;

/// The parts of a round. Each but the first goes once down the timeline.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum RoundPart {
    #[default]
    Orders,
    Opening,
    Turns,
    Closing,
}

#[derive(Clone, Debug, Default, Hash)]
pub struct Battle {
    pub(super) fighters: [Fighter; FIGHTERS],
    pub goal: Goal,
    /// How many calls the caller has finished.
    pub calls: u8,
    /// The last foe to fell one of the pack.
    pub slayer: Option<BreedId>,
    pub foes_felled: u8,
    pub(super) caller_fell: bool,
    /// The foes' last places, which no summon may take.
    pub(super) closed_places: u8,
    /// What summons come in at.
    pub(super) level: u8,
    /// The last is the next to land.
    pub(super) blows: Vec<Blow, WAITING_BLOWS, u8>,
    /// How many stand on each side.
    pub(super) standing: [u8; 2],
    timeline: Vec<Id, FIGHTERS, u8>,
    next: u8,
    part: RoundPart,
    pub(super) rounds_over: u8,
}

impl Index<Id> for Battle {
    type Output = Fighter;

    #[inline]
    fn index(&self, id: Id) -> &Fighter {
        &self.fighters[id.index()]
    }
}

impl IndexMut<Id> for Battle {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Fighter {
        &mut self.fighters[id.index()]
    }
}

impl Battle {
    /// Puts a fighter in the first place on a side where nobody stands, if there is one.
    #[inline(never)]
    pub fn enter(&mut self, side: Side, fighter: &Fighter) -> Option<Id> {
        let places = if side == Side::Foes { self.foe_places() } else { side.places() };
        let id = places.map(Id).find(|&id| !self[id].stands())?;
        self.enter_at(id, fighter);
        Some(id)
    }

    #[inline(never)]
    pub(super) fn enter_at(&mut self, id: Id, fighter: &Fighter) {
        self[id] = *fighter;
        self[id].acted = true;
        self.standing[id.side() as usize] += 1;
    }

    /// The places in which a foe may come to stand.
    pub const fn foe_places(&self) -> Range<u8> {
        Id::FIRST_FOE.0..FIGHTERS as u8 - self.closed_places
    }

    /// The wolves that take an order: one that winds up already has its own.
    pub fn listeners(&self) -> impl Iterator<Item = Id> + Clone {
        (0..Id::CUB.0).map(Id).filter(|&wolf| self[wolf].stands() && !self[wolf].winding)
    }

    /// Becomes a copy of a battle in its order phase, without building one on the stack.
    pub(super) fn copy(&mut self, other: &Self) {
        self.fighters = other.fighters;
        self.blows.clear();
        (self.level, self.standing) = (other.level, other.standing);
        (self.goal, self.calls, self.caller_fell) = (other.goal, other.calls, other.caller_fell);
        self.closed_places = other.closed_places;
        (self.part, self.rounds_over) = (RoundPart::Orders, other.rounds_over);
    }

    /// Counted from 1.
    pub const fn round(&self) -> u8 {
        self.rounds_over + 1
    }

    /// Who acts in what order, as of the last `lock`.
    pub fn timeline(&self) -> &[Id] {
        &self.timeline
    }

    pub fn standing(&self, side: Side) -> impl Iterator<Item = Id> + Clone {
        let places = side.places();
        let fighters = &self.fighters[usize::from(places.start)..usize::from(places.end)];
        places.zip(fighters).filter(|(_, fighter)| fighter.stands()).map(|(place, _)| Id(place))
    }

    /// How many stand on a side.
    pub const fn count(&self, side: Side) -> u8 {
        self.standing[side as usize]
    }

    /// Whom a fighter's ability goes to when nobody is named, or the one named has fallen.
    #[inline(never)]
    pub fn natural_target(&self, actor: Id, aim: Aim) -> Id {
        let others = self.standing(actor.side_for(aim));
        match aim {
            Aim::Itself | Aim::Friends => None,
            Aim::Friend => others.max_by_key(|&id| self[id].missing_health()),
            Aim::Foe | Aim::Foes => {
                self[actor].engaged().next().or_else(|| others.min_by_key(|&id| self[id].health))
            }
        }
        .unwrap_or(actor)
    }

    /// The order, with a target that suits its ability.
    #[inline(never)]
    pub fn aimed(&self, actor: Id, order: Order) -> Order {
        let aim = order.ability.get().aim;
        let suits = aim.is_chosen()
            && order.target.side() == actor.side_for(aim)
            && self[order.target].stands();
        if suits { order } else { Order { target: self.natural_target(actor, aim), ..order } }
    }

    /// Carries a fighter's last order into a new round, as far as it can still be followed. Its
    /// first is aimed at the caller, if there is one.
    pub fn recall_order(&mut self, id: Id) {
        let fighter = &self[id];
        let mut order = fighter.order;
        if !fighter.winding && !fighter.can_order(order.ability) {
            order.ability = fighter.breed.get().attack;
        }
        if self.goal == Goal::Caller && self.rounds_over == 0 {
            order.target = Id::FIRST_FOE;
        }
        self[id].order = self.aimed(id, order);
    }

    /// Ends the order phase and sorts the timeline: the fastest first, and wolves first in a tie.
    #[inline(never)]
    pub fn lock(&mut self) {
        let mut speeds = [0; FIGHTERS];
        self.timeline.clear();
        for (id, fighter) in Id::all().zip(&mut self.fighters) {
            if !fighter.stands() {
                continue;
            }
            // The cub has a place, for its buffs to run out, but no turn.
            (fighter.acted, fighter.pressed) = (id == Id::CUB, 0);
            let speed = fighter.speed();
            let mut place = self.timeline.len();
            let _one_place_each = self.timeline.push(id);
            while place > 0 && speeds[place - 1] < speed {
                speeds[place] = speeds[place - 1];
                self.timeline[place] = self.timeline[place - 1];
                place -= 1;
            }
            (speeds[place], self.timeline[place]) = (speed, id);
        }
        (self.part, self.next) = (RoundPart::Opening, 0);
    }

    /// Plays the next small piece of a locked round. Nothing in it is left to chance.
    #[inline(never)]
    pub fn step(&mut self) -> Event {
        if !self.blows.is_empty() {
            return self.land_blow();
        }
        if let Some(outcome) = self.outcome() {
            return Event::FightOver(outcome);
        }
        let Some(&id) = self.timeline.get(usize::from(self.next)) else {
            return self.next_part();
        };
        self.next += 1;
        match self.part {
            _ if !self[id].stands() => {}
            RoundPart::Orders => {}
            RoundPart::Opening => self.trigger(id, Moment::RoundStart, id),
            RoundPart::Turns => return self.take_turn(id),
            RoundPart::Closing => self.close(id),
        }
        Event::Quiet
    }

    fn next_part(&mut self) -> Event {
        self.part = match self.part {
            RoundPart::Opening => RoundPart::Turns,
            RoundPart::Turns => RoundPart::Closing,
            RoundPart::Closing | RoundPart::Orders => {
                self.rounds_over += u8::from(self.part == RoundPart::Closing);
                self.part = RoundPart::Orders;
                return self.outcome().map_or(Event::RoundOver, Event::FightOver);
            }
        };
        self.next = 0;
        Event::Quiet
    }

    fn close(&mut self, id: Id) {
        if let Some(late) = self.round().checked_sub(COLD_ROUND) {
            let amount = (u16::from(late) + 1) * COLD_DAMAGE_STEP;
            self.queue(Blow::triggered(id, id.alone(), Mark::Cold, amount, None));
        }
        self.trigger(id, Moment::RoundEnd, id);
        self[id].age();
    }
}
