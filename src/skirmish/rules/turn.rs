//! A fighter's turn: from its order to the blow that it sends.

use super::{
    Battle, Event, Id, Manner, Mark, Order, Turn,
    blow::Blow,
    fighter::eighths,
    tables::{Aim, Kind},
};

impl Battle {
    #[inline(never)]
    pub(super) fn take_turn(&mut self, actor: Id) -> Event {
        if core::mem::replace(&mut self[actor].acted, true) {
            return Event::Quiet;
        }
        let Order { ability, target } = self.workable_order(actor);
        // In a fight that is won by lasting, no foe may be left to aim at.
        if target == actor && ability.get().aim.is_hostile() {
            return Event::Quiet;
        }
        let fighter = &mut self[actor];
        let stun = fighter.buffs().find(|buff| buff.get().stuns);
        let released = core::mem::take(&mut fighter.winding);
        let manner = if let Some(stun) = stun {
            fighter.remove(stun);
            Manner::Stunned
        } else if released {
            Manner::Plain
        } else {
            fighter.spend(ability);
            match ability.get().kind {
                Kind::Melee => self.close_in(actor, target),
                Kind::Area | Kind::Call => Manner::WindUp,
                _ => Manner::Plain,
            }
        };
        let turn = Turn { actor, ability, target, manner };
        match manner {
            Manner::WindUp => self[actor].winding = true,
            Manner::Stunned => {}
            _ => self.send_blow(turn),
        }
        Event::Turn(turn)
    }

    /// A healer turns to whoever needs it, and with nobody to heal attacks a foe.
    fn workable_order(&self, actor: Id) -> Order {
        let order = self.aimed(actor, self[actor].order);
        let ability = order.ability.get();
        if ability.kind != Kind::Heal || self[order.target].missing_health() != 0 {
            return order;
        }
        let patient = self.natural_target(actor, Aim::Friend);
        if ability.aim != Aim::Itself && self[patient].missing_health() != 0 {
            return Order { target: patient, ..order };
        }
        let attack = self[actor].breed.get().attack;
        Order { ability: attack, target: self.natural_target(actor, Aim::Foe) }
    }

    fn send_blow(&mut self, Turn { actor, ability, target, manner }: Turn) {
        let row = ability.get();
        self.calls += u8::from(row.kind == Kind::Call);
        let mark = match row.kind {
            Kind::Melee | Kind::Shot | Kind::Area => Mark::Damage,
            Kind::Heal => Mark::Heal,
            Kind::Shield => Mark::Shield,
            Kind::Taunt => Mark::Taunt,
            Kind::Buff | Kind::Passive => Mark::Buff,
            Kind::Summon | Kind::Call => Mark::Summon,
        };
        let amount = eighths(self[actor].amount(ability), manner.eighths());
        let targets = match row.aim {
            Aim::Foes | Aim::Friends => actor.side_for(row.aim).places(),
            _ => target.alone(),
        };
        let origin = Some((ability, manner));
        self.queue(Blow { source: actor, targets, mark, amount, origin, buff: row.buff });
    }
}
