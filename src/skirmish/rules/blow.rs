//! Blows landing, one fighter a step, and the effects that they trigger.
//!
//! Every chain ends: a triggered blow can set off only a death's effects, each dies once, and one
//! that a death summons can summon no other.

use super::{
    Battle, Event, Fighter, Id, Impact, Manner, Mark, Side,
    fighter::eighths,
    tables::{Ability, AbilityId, BreedId, BuffId, Effect, Goal, Kind, Moment, Reach},
};
use core::ops::Range;

/// The wariness that a dodge takes.
const DODGE: u8 = 32;

#[derive(Clone, Debug, Hash)]
pub(super) struct Blow {
    pub source: Id,
    /// The places that it has yet to reach.
    pub targets: Range<u8>,
    pub mark: Mark,
    pub amount: u16,
    /// The turn that sent it, unless it was triggered.
    pub origin: Option<(AbilityId, Manner)>,
    /// The buff that it gives if a turn sent it, else the one that fired it.
    pub buff: Option<BuffId>,
}

impl Blow {
    pub fn triggered(
        source: Id,
        targets: Range<u8>,
        mark: Mark,
        amount: u16,
        buff: Option<BuffId>,
    ) -> Self {
        Self { source, targets, mark, amount, origin: None, buff }
    }
}

impl Battle {
    pub(super) fn queue(&mut self, blow: Blow) {
        let _dropped_if_full = self.blows.push(blow);
    }

    /// Queues what a fighter's buffs do at a moment.
    pub(super) fn trigger(&mut self, holder: Id, moment: Moment, other: Id) {
        for buff in self.fighters[holder.index()].buffs() {
            let row = buff.get();
            let (true, Some(effect), Some(reach)) = (row.when == Some(moment), row.does, row.to)
            else {
                continue;
            };
            let targets = match reach {
                Reach::Itself => holder.alone(),
                Reach::Other => other.alone(),
                Reach::Friends => holder.side().places(),
                Reach::Foes => holder.side().other().places(),
            };
            let mark = match effect {
                Effect::Damage => Mark::Damage,
                Effect::Heal => Mark::Heal,
                Effect::Shield => Mark::Shield,
                Effect::Summon => Mark::Summon,
            };
            let blow = Blow::triggered(holder, targets, mark, row.amount, Some(buff));
            let _dropped_if_full = self.blows.push(blow);
        }
    }

    #[inline(never)]
    pub(super) fn land_blow(&mut self) -> Event {
        let Some(mut blow) = self.blows.pop() else { return Event::Quiet };
        let Blow { source, mark, amount, origin, buff, .. } = blow;
        let target = if mark == Mark::Summon {
            let by_turn = origin.and_then(|(ability, _)| ability.get().summons);
            by_turn.or_else(|| buff?.get().summons).and_then(|breed| self.summon(breed))
        } else {
            blow.targets.by_ref().map(Id).find(|&id| self[id].stands())
        };
        let Some(target) = target else { return Event::Quiet };
        if mark != Mark::Summon && !blow.targets.is_empty() {
            self.queue(blow);
        }
        let (direct, interrupted, killed) = (origin.is_some(), false, false);
        let mut impact = Impact { source, target, mark, amount, direct, buff, interrupted, killed };
        match origin {
            Some((ability, manner)) => self.land_directly(&mut impact, ability.get(), manner),
            None => self.apply(&mut impact),
        }
        let is_seen = impact.amount != 0 || direct || matches!(mark, Mark::Summon | Mark::Buff);
        if is_seen { Event::Impact(impact) } else { Event::Quiet }
    }

    #[inline(never)]
    fn summon(&mut self, breed: BreedId) -> Option<Id> {
        self.enter(Side::Foes, &Fighter::foe(breed, self.level))
    }

    fn land_directly(&mut self, impact: &mut Impact, ability: &Ability, manner: Manner) {
        let Impact { source, target, .. } = *impact;
        match impact.mark {
            Mark::Damage => self.attack(impact, ability, manner),
            // A taunter may have fallen to something that an earlier target triggered.
            Mark::Taunt if self[source].stands() => self.taunt(source, target, ability.aim),
            _ => self.apply(impact),
        }
        if impact.mark == Mark::Dodge || impact.killed {
            impact.buff = None;
            return;
        }
        let fighter = &mut self[impact.target];
        impact.buff = impact.buff.filter(|buff| !(buff.get().stuns && fighter.is_steady()));
        if let Some(buff) = impact.buff {
            fighter.give(buff);
        }
        if fighter.winding && (ability.interrupts || manner.is_unopposed()) {
            (fighter.winding, fighter.acted, impact.interrupted) = (false, true, true);
        }
    }

    fn attack(&mut self, impact: &mut Impact, ability: &Ability, manner: Manner) {
        let Impact { source, target, .. } = *impact;
        let (victim, flanks) = (&mut self[target], manner.is_unopposed());
        if ability.kind != Kind::Area && !flanks {
            victim.wariness += (victim.bonus(|buff| buff.dodge) as u8).min(DODGE);
            if victim.wariness >= DODGE {
                victim.wariness -= DODGE;
                (impact.mark, impact.amount) = (Mark::Dodge, 0);
                return self.trigger(target, Moment::Dodge, source);
            }
        }
        let guard = victim.bonus(|buff| if flanks && buff.frontal { 0 } else { buff.guard });
        impact.amount = eighths(impact.amount, 8 - guard).max(1);
        self.apply(impact);
        self.trigger(source, Moment::Hit, target);
        if ability.kind == Kind::Melee && !impact.killed {
            self.trigger(target, Moment::Hurt, source);
        }
        if ability.drains {
            self.queue(Blow::triggered(
                source,
                source.alone(),
                Mark::Heal,
                impact.amount / 2,
                None,
            ));
        }
    }

    /// Changes health and shield.
    #[inline(never)]
    fn apply(&mut self, impact: &mut Impact) {
        let fighter = &mut self[impact.target];
        let before = fighter.health;
        match impact.mark {
            Mark::Damage => {
                let absorbed = impact.amount.min(fighter.shield);
                fighter.shield -= absorbed;
                fighter.health = fighter.health.saturating_sub(impact.amount - absorbed);
            }
            Mark::Cold => fighter.health = fighter.health.saturating_sub(impact.amount),
            Mark::Heal => {
                impact.amount = impact.amount.min(fighter.missing_health());
                fighter.health += impact.amount;
            }
            // Shields do not pile up: the larger stays.
            Mark::Shield => {
                impact.amount = impact.amount.saturating_sub(fighter.shield);
                fighter.shield += impact.amount;
            }
            Mark::Dodge | Mark::Taunt | Mark::Buff | Mark::Summon => {}
        }
        fighter.harm = fighter.harm.saturating_add(before.saturating_sub(fighter.health));
        if !fighter.stands() {
            (impact.killed, fighter.winding) = (true, false);
            self.standing[impact.target.side() as usize] -= 1;
            self.caller_fell |= self.goal == Goal::Caller && impact.target == Id::FIRST_FOE;
            match (impact.target.side(), impact.source.side()) {
                (Side::Foes, _) => self.foes_felled = self.foes_felled.saturating_add(1),
                (Side::Pack, Side::Foes) => self.slayer = Some(self[impact.source].breed),
                (Side::Pack, Side::Pack) => {}
            }
            self.disengage(impact.target);
            self.trigger(impact.target, Moment::Death, impact.source);
        } else if let Some(fury) = fighter.enrage() {
            let target = impact.target;
            self.queue(Blow::triggered(target, target.alone(), Mark::Buff, 0, Some(fury)));
        }
    }
}
