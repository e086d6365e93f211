//! Blows landing, one fighter a step, and the effects that they trigger.
//!
//! Every chain ends: a triggered blow can set off only a death's effects, and each dies once.

use super::{
    Battle, Event, Fighter, Id, Impact, Luck, Manner, Mark,
    fighter::eighths,
    tables::{Ability, AbilityId, BuffId, Effect, Kind, Moment, Reach, Stat},
};
use core::ops::Range;

/// Dodges and critical hits are chances in this many.
const ODDS: u16 = 32;
const CRITICAL_CHANCE: u16 = 2;
const CRITICAL_EIGHTHS: i16 = 12;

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
            };
            let blow = Blow::triggered(holder, targets, mark, row.amount, Some(buff));
            let _dropped_if_full = self.blows.push(blow);
        }
    }

    pub(super) fn land_blow(&mut self, luck: Luck) -> Event {
        let Some(mut blow) = self.blows.pop() else { return Event::Quiet };
        let Some(target) = blow.targets.by_ref().map(Id).find(|&id| self[id].stands()) else {
            return Event::Quiet;
        };
        let Blow { source, mark, amount, origin, buff, .. } = blow;
        if !blow.targets.is_empty() {
            self.queue(blow);
        }
        let (direct, lucky, interrupted, killed) = (origin.is_some(), false, false, false);
        let mut impact =
            Impact { source, target, mark, amount, direct, buff, lucky, interrupted, killed };
        match origin {
            Some((ability, manner)) => self.land_directly(&mut impact, ability.get(), manner, luck),
            None => self.apply(&mut impact),
        }
        if impact.amount == 0 && !direct { Event::Quiet } else { Event::Impact(impact) }
    }

    fn land_directly(
        &mut self,
        impact: &mut Impact,
        ability: &Ability,
        manner: Manner,
        luck: Luck,
    ) {
        let Impact { source, target, .. } = *impact;
        match impact.mark {
            Mark::Damage => self.attack(impact, ability, manner, luck),
            // A taunter may have fallen to something that an earlier target triggered.
            Mark::Taunt if self[source].stands() => self.taunt(source, target, ability.aim),
            Mark::Summon => {
                let level = self.level;
                let summoned = ability.summons.map(|breed| Fighter::foe(breed, level));
                impact.target =
                    summoned.and_then(|foe| self.enter(source.side(), &foe)).unwrap_or(source);
            }
            _ => self.apply(impact),
        }
        if impact.mark == Mark::Dodge || impact.killed {
            impact.buff = None;
            return;
        }
        let fighter = &mut self[impact.target];
        if let Some(buff) = impact.buff {
            fighter.give(buff);
        }
        if fighter.winding && (ability.interrupts || manner.is_unopposed()) {
            (fighter.winding, fighter.acted, impact.interrupted) = (false, true, true);
        }
    }

    fn attack(&mut self, impact: &mut Impact, ability: &Ability, manner: Manner, mut luck: Luck) {
        let Impact { source, target, .. } = *impact;
        let mut rolls = |chance| luck.as_mut().is_some_and(|dice| dice.roll() % ODDS < chance);
        let victim = &self[target];
        if ability.kind != Kind::Area && !manner.is_unopposed() {
            let chance =
                u16::from(victim.stats[Stat::Agility] / 2) + victim.bonus(|buff| buff.dodge) as u16;
            impact.lucky = chance < ODDS && rolls(chance);
            if chance >= ODDS || impact.lucky {
                (impact.mark, impact.amount) = (Mark::Dodge, 0);
                return self.trigger(target, Moment::Dodge, source);
            }
        }
        if rolls(CRITICAL_CHANCE) {
            (impact.lucky, impact.amount) = (true, eighths(impact.amount, CRITICAL_EIGHTHS));
        }
        impact.amount = eighths(impact.amount, 8 - victim.bonus(|buff| buff.guard)).max(1);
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
    fn apply(&mut self, impact: &mut Impact) {
        let fighter = &mut self[impact.target];
        match impact.mark {
            Mark::Damage => {
                let absorbed = impact.amount.min(fighter.shield);
                fighter.shield -= absorbed;
                fighter.health = fighter.health.saturating_sub(impact.amount - absorbed);
            }
            Mark::Cold => fighter.health = fighter.health.saturating_sub(impact.amount),
            Mark::Heal => {
                impact.amount = impact.amount.min(fighter.wounds());
                fighter.health += impact.amount;
            }
            // Shields do not pile up: the larger stays.
            Mark::Shield => {
                impact.amount = impact.amount.saturating_sub(fighter.shield);
                fighter.shield += impact.amount;
            }
            Mark::Dodge | Mark::Taunt | Mark::Buff | Mark::Summon => {}
        }
        if !fighter.stands() {
            (impact.killed, fighter.winding) = (true, false);
            self.standing[impact.target.side() as usize] -= 1;
            self.disengage(impact.target);
            self.trigger(impact.target, Moment::Death, impact.source);
        }
    }
}
