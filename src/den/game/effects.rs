//! What items do at events.

use super::{Game, Prize};
use crate::den::{
    items::{Effect, Hook},
    room::{Noises, PuffKind},
    shots::{Look, Quirks},
    space::Angle,
};

const SECOND: u16 = 60;

impl Game {
    /// Runs the effects that wait for this tick's events: each at most once, and they raise none.
    #[inline(never)]
    pub(super) fn fire_hooks(&mut self) {
        let events = core::mem::take(&mut self.events);
        if !events.intersects(self.build.awaited) {
            return;
        }
        for index in 0..self.build.hooked.len() {
            if let Some(hook) = &self.build.hooked[index].item().hook
                && events.contains(hook.event)
                && (self.arena.dice.roll() & 127) < u16::from(hook.chance)
            {
                self.apply(hook);
            }
        }
    }

    pub(super) fn use_held_item(&mut self) {
        let Some(item) = self.pack.held.map(|id| id.item()) else { return };
        match &item.hook {
            Some(hook) if self.pack.charge >= item.charge => {
                self.pack.charge = 0;
                self.apply(hook);
            }
            _ => self.arena.noises |= Noises::DENIED,
        }
    }

    #[inline(never)]
    pub(super) fn apply(&mut self, hook: &Hook) {
        let (amount, at) = (hook.amount, self.wolf().at);
        let ticks = u16::from(amount) * SECOND;
        let short_ticks = ticks.min(u8::MAX.into()) as u8;
        match hook.effect {
            Effect::Heal => self.heal(amount),
            Effect::Coins => self.pack.coins.gain(amount),
            Effect::Bombs => self.pack.bombs.gain(amount),
            Effect::Keys => self.pack.keys.gain(amount),
            Effect::Nova => self.nova(at, amount, Look::Shard),
            Effect::Spark => {
                let way = self.wolf().aim.angle().0.wrapping_add(self.arena.dice.roll() as u8 & 7);
                let damage = i16::from(self.build.stats.damage) * i16::from(amount);
                self.loose(at, Angle(way).turned(-4), damage, Look::Spark);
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
                    (foe.health, foe.flash) = (foe.health.saturating_sub(amount.into()), 12);
                }
            }
            Effect::Freeze => {
                self.foes.iter_mut().flatten().for_each(|foe| foe.frozen = short_ticks)
            }
            Effect::Slow => self.slowed = ticks,
            Effect::Ghost => {
                (self.wolves[0].safe, self.wolves[0].reeling) = (short_ticks, short_ticks)
            }
            Effect::Reroll => self.reroll(),
        }
        self.arena.noises |= match hook.effect {
            Effect::Heal => Noises::HEART,
            Effect::Coins | Effect::Bombs | Effect::Keys => Noises::COIN,
            Effect::Smite => Noises::ROAR,
            Effect::Freeze | Effect::Slow | Effect::Ghost | Effect::Reroll => Noises::SLOW,
            Effect::Nova | Effect::Spark | Effect::Zap => Noises::SPIT,
        };
    }

    fn reroll(&mut self) {
        for index in 0..self.loot.len() {
            if let Prize::Item(old) = self.loot[index].prize
                && let Some(new) = self.draw_item(old.item().pool)
            {
                self.loot[index].prize = Prize::Item(new);
                self.arena.puff(PuffKind::Smoke, self.loot[index].at);
            }
        }
    }
}
