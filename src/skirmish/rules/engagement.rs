//! Who holds whom: slots, intercepts, flanks and taunts.

use super::{
    Battle, Fighter, Id, Manner,
    tables::{Aim, Kind},
};

impl Fighter {
    fn release(&mut self, other: Id) {
        if let Some(slot) = self.engaged.iter().position(|held| *held == Some(other)) {
            self.engaged[slot] = None;
            (slot..self.engaged.len() - 1).for_each(|gap| self.engaged.swap(gap, gap + 1));
        }
    }

    fn hold(&mut self, other: Id) {
        if let Some(free) = self.engaged.iter_mut().find(|held| held.is_none()) {
            *free = Some(other);
        }
    }
}

impl Battle {
    pub fn are_engaged(&self, one: Id, other: Id) -> bool {
        self[one].engaged().any(|held| held == other)
    }

    /// Settles who holds whom as a melee attack sets out, and so what manner of attack it is.
    pub(super) fn close_in(&mut self, attacker: Id, target: Id) -> Manner {
        if self.are_engaged(attacker, target) {
            return Manner::Plain;
        }
        self.free_a_slot(attacker);
        let victim = &mut self[target];
        if !victim.has_free_slot() {
            victim.pressed += 1;
            return match victim.pressed {
                1 => Manner::Flank,
                2 => Manner::Rear,
                _ => Manner::Massive,
            };
        }
        let intercepts = !victim.acted
            && victim.order.ability.get().kind == Kind::Melee
            && victim.order.target != attacker;
        if intercepts {
            victim.order.target = attacker;
        }
        self.engage(attacker, target);
        if intercepts { Manner::Intercept } else { Manner::Engage }
    }

    /// The target lets go of everyone else and turns its order on the taunter. A taunt aimed at
    /// one always ends in an engagement; one aimed at all only fills the taunter's free slots.
    pub(super) fn taunt(&mut self, taunter: Id, target: Id, aim: Aim) {
        let order = &mut self[target].order;
        if order.ability.get().aim == Aim::Foe {
            order.target = taunter;
        }
        self.disengage(target);
        if aim == Aim::Foe {
            self.free_a_slot(taunter);
        }
        if self[taunter].has_free_slot() {
            self.engage(taunter, target);
        }
    }

    pub(super) fn disengage(&mut self, id: Id) {
        for other in core::mem::take(&mut self[id].engaged).into_iter().flatten() {
            self[other].release(id);
        }
    }

    fn free_a_slot(&mut self, id: Id) {
        if let (false, Some(oldest)) = (self[id].has_free_slot(), self[id].engaged[0]) {
            self[id].release(oldest);
            self[oldest].release(id);
        }
    }

    fn engage(&mut self, one: Id, other: Id) {
        self[one].hold(other);
        self[other].hold(one);
    }
}
