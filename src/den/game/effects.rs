//! What items do at events.

use super::{Game, Lesson, Prize};
use crate::den::{
    items::{Effect, Events, Hook, Powers},
    pack::Marks,
    room::{Noises, PuffKind},
    shots::{Look, Quirks, Shot},
    space::Vector,
};

const SECOND: u16 = 60;
/// The events whose effects come where they happened, and not at the wolf.
const ELSEWHERE: Events =
    Events::HIT.union(Events::KILL).union(Events::MAUL).union(Events::BOMB).union(Events::BLOCK);

impl Game {
    /// Notes an event that has a place of its own.
    pub(super) fn happen(&mut self, event: Events, at: Vector) {
        self.events |= event;
        self.event_place = at;
    }

    /// Queues the effects that wait for this tick's events: each at most once, and they raise none.
    #[inline(never)]
    pub(super) fn fire_hooks(&mut self) {
        let events = core::mem::take(&mut self.events);
        if !events.intersects(self.build.awaited) {
            return;
        }
        for index in 0..self.build.hooks.len() {
            let hook = self.build.hooks[index];
            if events.contains(hook.event)
                && (self.arena.dice.roll() & 127) < u16::from(hook.chance)
            {
                let at =
                    if ELSEWHERE.contains(hook.event) { self.event_place } else { self.wolf().at };
                let _too_many_at_once = self.pending.push((hook, at));
            }
        }
    }

    /// Applies the effect that has waited longest. One a tick bounds the work.
    #[inline(never)]
    pub(super) fn apply_pending(&mut self) {
        let (hook, at) = self.pending.remove(0);
        self.apply(&hook, at);
    }

    /// Whether this effect has been set off, and has yet to be applied.
    pub fn is_due(&self, hook: &Hook) -> bool {
        self.pending.iter().any(|(due, _)| due == hook)
    }

    pub fn can_use_item(&self) -> bool {
        self.pack.held.is_some_and(|id| self.pack.charge >= id.item().charge)
    }

    pub(super) fn use_held_item(&mut self) {
        match self.pack.held.and_then(|id| id.item().hook) {
            Some(hook) if self.can_use_item() => {
                self.pack.charge = 0;
                self.pack.lessons.add(Lesson::UseItem);
                self.apply(&hook, self.wolf().at);
                // Some effects make no noise of their own.
                (self.unsaved, self.arena.noises) = (true, self.arena.noises | Noises::USE);
                if hook.effect == Effect::Heal && self.foe_count > 0 {
                    (self.pack.marks, self.dose) = (self.pack.marks | Marks::FIGHTING, hook.amount);
                }
            }
            Some(_) => self.arena.noises |= Noises::DENIED,
            None => {}
        }
    }

    /// A blow's damage, with what the wolf's bargains add as things now stand.
    #[inline]
    pub(super) fn might(&self, damage: i16) -> i16 {
        if !self.build.powers.intersects(Powers::GREED.union(Powers::RAGE).union(Powers::GLASS)) {
            return damage;
        }
        let mut sixteenths = 16;
        if self.build.has(Powers::GREED) {
            sixteenths += (self.pack.coins.0 >> 1).min(16);
        }
        if self.build.has(Powers::RAGE) && self.pack.health <= self.build.full_health() >> 1 {
            sixteenths += 12;
        }
        if self.build.has(Powers::GLASS) {
            sixteenths += 14;
        }
        ((i32::from(damage) * i32::from(sixteenths)) >> 4) as i16
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, hook: &Hook, at: Vector) {
        let amount = hook.amount;
        let ticks = u16::from(amount) * SECOND;
        let short_ticks = ticks.min(u8::MAX.into()) as u8;
        let damage = i16::from(self.build.stats.damage) * i16::from(amount);
        match hook.effect {
            Effect::Heal => self.heal(amount),
            Effect::Coins => self.pack.coins.gain(amount),
            Effect::Bombs => self.pack.bombs.gain(amount),
            Effect::Keys => self.pack.keys.gain(amount),
            Effect::Nova => self.nova(at, amount, Look::Shard),
            Effect::Spark => {
                let aim = self.prey.map_or(self.wolf().aim, |prey| (prey - at).angle());
                let swerve = (self.arena.dice.roll() as i8 & 3) - 2;
                self.loose(at, aim.turned(swerve), damage, Look::Spark);
            }
            Effect::Zap => {
                if let Some((slot, _)) = self.nearest_foe(at)
                    && let Some(foe) = &mut self.foes[slot]
                {
                    self.arena.puff(PuffKind::Blast, foe.at);
                    foe.wound(amount.into(), Quirks::empty(), &mut self.arena);
                }
            }
            Effect::Smite => {
                self.arena.shake = 20;
                for foe in self.foes.iter_mut().flatten() {
                    foe.lose(amount.into());
                    foe.flash = 12;
                }
            }
            Effect::Freeze => {
                self.foes.iter_mut().flatten().for_each(|foe| foe.freeze(short_ticks))
            }
            Effect::Slow => self.slowed = ticks,
            Effect::Ghost => {
                (self.wolves[0].safe, self.wolves[0].reeling) = (short_ticks, short_ticks)
            }
            Effect::Reroll => self.reroll(),
            Effect::Blast => self.blast(at, damage, Quirks::empty()),
            Effect::Fire => self.lay_patch(at, damage, Quirks::BURN, Look::FirePatch),
            Effect::Frost => {
                self.lay_patch(at, damage, Quirks::FROST | Quirks::FREEZE, Look::FrostPatch)
            }
            Effect::Fury => self.fury = self.fury.max(ticks),
            Effect::Ward => self.pack.marks |= Marks::WARDED,
            Effect::Turn => self.turn_bolts(damage),
            Effect::Ready => self.wolves[0].winded = 0,
        }
        self.arena.noises |= match hook.effect {
            Effect::Heal | Effect::Ward => Noises::HEART,
            Effect::Coins | Effect::Bombs | Effect::Keys => Noises::COIN,
            Effect::Smite => Noises::BLAST,
            Effect::Freeze | Effect::Slow | Effect::Ghost | Effect::Reroll => Noises::SLOW,
            Effect::Nova | Effect::Spark | Effect::Zap => Noises::SPIT,
            Effect::Turn => Noises::GALE,
            Effect::Blast | Effect::Fire | Effect::Frost | Effect::Fury | Effect::Ready => {
                Noises::empty()
            }
        };
    }

    /// A patch is a shot that lies still, and strikes each foe that crosses it once.
    fn lay_patch(&mut self, at: Vector, damage: i16, quirks: Quirks, look: Look) {
        let quirks = quirks | Quirks::ECHO | Quirks::PIERCE | Quirks::SOAR;
        self.launch(Shot { at, quirks, damage, life: 110, look, ..Shot::default() });
    }

    /// Ends every bolt, and sends the first few back the way that they came.
    fn turn_bolts(&mut self, damage: i16) {
        for _ in 0..6 {
            if let Some(bolt) = self.arena.bolts.pop() {
                self.loose(bolt.at, (-bolt.velocity).angle(), damage, Look::Halo);
            }
        }
        self.arena.bolts.clear();
    }

    fn reroll(&mut self) {
        let mut dice = self.arena.dice;
        for index in 0..self.loot.len() {
            if let Prize::Item(old) = self.loot[index].prize
                && !self.pack.items.has(old)
                && let Some(new) = self.stand_in(old, &mut dice)
            {
                self.loot[index].prize = Prize::Item(new);
                self.arena.puff(PuffKind::Smoke, self.loot[index].at);
            }
        }
        self.arena.dice = dice;
    }
}
