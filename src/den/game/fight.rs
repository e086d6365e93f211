//! The foes of a room, from their waking to its clearing.

use super::{
    Cause, Game, Prize,
    lanes::{Lanes, bits},
};
use crate::den::{
    floor::Purpose,
    foes::{Breed, Foe, MOST_FOES, Stance, Traits},
    items::Events,
    pack::Marks,
    room::{Gait, Ground, Noises, PuffKind},
    shots::{BoltKind, Look},
    space::{PIXEL, SQUARE, Side, Vector},
    streams::Stream,
    winter::Winter,
};

/// Ticks of a fight after which the Endless Winter's ice begins to fall.
const DRAGGING: u16 = 15 * 60;
/// How far beyond its radius a foe's touch reaches a wolf's middle.
const BITE_REACH: i16 = 2 * PIXEL;
/// A boss calls no more while this many foes live.
const MOST_WITH_MINIONS: u8 = 5;
/// The most foes that think on one beat, or half as many in a full room. The others keep on as
/// they were until the next.
const MOST_THOUGHTS: u8 = 4;

#[inline(never)]
fn enter_foes(foes: &mut [Option<Foe>; MOST_FOES], lanes: &mut Lanes, reach: i16, moving: bool) {
    let mut bit = 1u16;
    for foe in foes {
        if let Some(foe) = foe {
            if moving {
                foe.coast();
            }
            if foe.is_solid() && foe.health > 0 {
                lanes.mark(bit, foe.at, foe.radius + reach);
            }
        }
        bit += bit;
    }
}

impl Game {
    /// Adds a foe, if there is a free slot. A room's own foes come first, so they always fit.
    #[inline(never)]
    pub fn spawn(&mut self, breed: Breed, at: Vector, champion: bool) -> Option<&mut Foe> {
        let slot = self.foes.iter_mut().find(|slot| slot.is_none())?;
        self.foe_count += 1;
        let foe = slot.insert(Foe::new(breed, at, champion, &mut self.arena));
        foe.make_ready(self.fled);
        Some(foe)
    }

    /// The slot and the place of the nearest foe that can be hit.
    #[inline(never)]
    pub fn nearest_foe(&self, to: Vector) -> Option<(usize, Vector)> {
        let (mut nearest, mut least) = (usize::MAX, i16::MAX);
        for (slot, foe) in self.foes.iter().enumerate() {
            // Most are too far along one axis, which is quick to tell.
            if let Some(foe) = foe
                && foe.at.within(to, least)
                && foe.is_solid()
                && (foe.at - to).length() < least
            {
                (nearest, least) = (slot, (foe.at - to).length());
            }
        }
        Some((nearest, self.foes.get(nearest)?.as_ref()?.at))
    }

    /// The foes' beat: they decide how to move in this tick and the next.
    #[inline(never)]
    pub(super) fn play_foes(&mut self, moving: bool) {
        let (mut thoughts, halting) =
            (MOST_THOUGHTS >> u8::from(self.is_full()), self.ticks & 2 != 0);
        let (mut tokens, mut least_health) = (0, 1);
        self.arena.company = self.foe_count - 1;
        for foe in &mut self.foes {
            let Some(foe) = foe else { continue };
            least_health = foe.health.min(least_health);
            let ailing = foe.chilled | foe.frozen | foe.burning;
            tokens |= ailing | u8::from(foe.is(Traits::CHAMPION.union(Traits::SOARS)));
            tokens |= u8::from(foe.stance == Stance::Dazed);
            if (foe.flash | ailing == 0 || foe.recover(halting, &self.arena)) && moving {
                foe.act(&mut self.arena, &mut thoughts);
            }
        }
        self.fight_ticks = self.fight_ticks.wrapping_add(2);
        if self.fight_ticks & 30 == 0 {
            self.keep_time();
        }
        self.tokens = tokens != 0;
        // One death a beat bounds the work, and looks like a chain.
        if least_health <= 0 {
            self.bury();
        } else if !self.arena.births.is_empty() {
            self.give_birth();
        } else if self.arena.mending {
            self.mend_foes();
        } else if moving && thoughts > 1 {
            self.do_chores();
        }
    }

    /// The wolves' beat: foes coast, and are entered in the lanes for shots and wolves to find.
    #[inline(always)]
    pub(super) fn place_foes(&mut self, moving: bool) {
        self.lanes.clear();
        enter_foes(&mut self.foes, &mut self.lanes, self.build.weapon.reach, moving);
        for index in 0..self.wolves.len() {
            if self.wolves[index].safe == 0 {
                self.touch_wolf(index);
            }
        }
    }

    /// Work that need not be done on every beat takes turns.
    fn do_chores(&mut self) {
        match self.ticks & 6 {
            0 if self.build.seeks() || self.is_busy() => {
                self.prey = self.nearest_foe(self.arena.quarry).map(|(_, at)| at);
            }
            4 => self.stoke_blue_fires(),
            _ => self.part_crowd(),
        }
    }

    /// What happens about twice a second in a fight.
    #[inline(never)]
    fn keep_time(&mut self) {
        let still = self.wolf().velocity == Vector::ZERO;
        self.events |= if still { Events::STILL } else { Events::STRIDE };
        self.pack.marks |= Marks::FIGHTING;
        let camps = self.watch_for_camping();
        if let Some(elder) =
            self.master().filter(|foe| foe.is(Traits::MINI_BOSS) && foe.is_solid()).copied()
        {
            match self.fight_ticks & 96 {
                96 => self.arena.clang(elder.at),
                0 => elder.play_trick(&mut self.arena),
                _ => {}
            }
        }
        if self.fight_ticks & 32 != 0 {
            return;
        }
        let every_other = self.fight_ticks & 64 == 0;
        let dragging = if self.boss().is_some() { 3 * DRAGGING } else { DRAGGING };
        let drags = self.pack.winter >= Winter::Endless && self.fight_ticks > dragging;
        if camps || (drags && every_other) {
            self.arena.attacker = None;
            self.arena.mark(BoltKind::Hail, self.arena.quarry);
        }
        if self.pack.health <= 2 {
            self.arena.noises |= Noises::HEARTBEAT;
        }
    }

    #[inline(never)]
    fn mend_foes(&mut self) {
        self.arena.mending = false;
        let mended = self.foes.iter_mut().flatten().filter(|foe| foe.is_solid());
        for at in mended.filter_map(|foe| foe.mend().then_some(foe.at)).take(3) {
            self.arena.puff(PuffKind::Splash, at);
        }
    }

    /// Pushes one foe off another that it overlaps.
    #[inline(never)]
    fn part_crowd(&mut self) {
        let slot = usize::from(self.arena.dice.below(self.foes.len() as u16));
        let (before, after) = self.foes.split_at_mut(slot);
        let Some((Some(foe), after)) = after.split_first_mut() else { return };
        let mut others = before.iter().chain(&*after).flatten();
        if let Some(other) = others.find(|other| other.at.within(foe.at, 10 * PIXEL)) {
            foe.shove((foe.at - other.at).side().times(3 * PIXEL), &self.arena);
        }
    }

    fn stoke_blue_fires(&mut self) {
        let turn = usize::from(self.ticks >> 3 & 15);
        if let Some(fire) = self.blue_fires.get(turn / 4).filter(|_| turn % 4 == 0) {
            let way = self.arena.quarry - fire.centre();
            if (3 * SQUARE..9 * SQUARE).contains(&way.length()) {
                let clear_of_the_fire = fire.centre() + way.side().times(9 * PIXEL);
                self.arena.attacker = None;
                self.arena.volley(clear_of_the_fire, way.angle(), 1, 0);
            }
        }
    }

    #[inline(never)]
    fn touch_wolf(&mut self, index: usize) {
        let Some(wolf) = self.wolves.get(index) else { return };
        let mut near =
            bits(self.lanes.at(wolf.at)).filter_map(|slot| self.foes.get(slot)?.as_ref());
        // A boss may come in on top of the wolf, which has had no warning of that.
        let bites = |foe: &Foe| foe.bites() && !foe.is_entering();
        if let Some(foe) =
            near.find(|foe| foe.at.within(wolf.at, foe.radius + BITE_REACH) && bites(foe))
        {
            self.hurt(index, self.blow(foe), foe.at, Cause::Foe(foe.breed));
        }
    }

    #[inline(never)]
    fn give_birth(&mut self) {
        let Some((breed, at)) = self.arena.births.pop() else { return };
        let minion = self.purpose() == Purpose::Boss;
        if !minion || self.foe_count < MOST_WITH_MINIONS {
            self.arena.puff(PuffKind::Smoke, at);
            if let Some(foe) = self.spawn(breed, at, false) {
                foe.traits.set(Traits::MINION, minion);
            }
        }
    }

    /// Deals with the first foe that has no health left.
    #[inline(never)]
    fn bury(&mut self) {
        let spent = |slot: &Option<Foe>| slot.as_ref().is_some_and(|foe| foe.health <= 0);
        let Some(slot) = self.foes.iter().position(spent) else { return };
        let Some(foe) = &mut self.foes[slot] else { return };
        self.arena.noises |= Noises::KILL;
        self.arena.puff(PuffKind::Burst, foe.at);
        if foe.dies() {
            if let Some(foe) = self.foes[slot].take() {
                self.count_kill(&foe, slot as u8);
            }
        } else if foe.is(Traits::BOSS) {
            for minion in self.foes.iter_mut().skip(1).flatten() {
                (minion.health, minion.traits) = (0, minion.traits - Traits::RISES);
            }
            self.arena.calm();
            self.news_ticks = 0;
            self.arena.noises |= Noises::BOSS_DOWN;
            self.arena.hit_stop = 24;
        }
    }

    fn count_kill(&mut self, foe: &Foe, slot: u8) {
        let nature = foe.breed.nature();
        self.foe_count -= 1;
        self.slain.add(foe.breed);
        self.arena.hit_stop = self.arena.hit_stop.max(3);
        self.arena.throw_body(foe);
        if !foe.is(Traits::MINION) {
            self.add_score(u16::from(nature.points) << u8::from(foe.is(Traits::CHAMPION)));
            self.happen(Events::KILL, foe.at);
            if nature.gait == Gait::Feet {
                self.arena.cover(foe.at.square(), Ground::Bones);
            }
            self.events.set(Events::MAUL, foe.is(Traits::BITTEN));
        }
        if foe.is(Traits::BRITTLE) {
            self.nova(foe.at, 5, Look::Flake);
        }
        if foe.is(Traits::BOSS.union(Traits::MINI_BOSS)) {
            self.arena.send_wave(foe.at);
            for side in Side::ALL {
                self.arena.puff(PuffKind::Blast, foe.at + side.times(14 * PIXEL));
            }
            self.arena.shake = 40;
            self.arena.noises |= Noises::BLAST;
        } else if let Some(young) = nature.calls.filter(|_| !foe.is(Traits::MINION)) {
            // Born at once, so that the room never seems clear in between.
            self.spawn(young, foe.at, false);
            self.arena.summon(young, foe.at);
        } else if self.pack.winter >= Winter::Bitter
            && !foe.at.within(self.arena.quarry, 2 * SQUARE)
        {
            self.arena.attacker = Some(foe.breed);
            self.arena.fire(BoltKind::Plain, foe.at, (self.arena.quarry - foe.at).angle());
        }
        if foe.is(Traits::CHAMPION) && !foe.is(Traits::BARREN) {
            let open = !self.arena.grid.at(foe.at).stops(Gait::Feet) && nature.gait == Gait::Feet;
            let supply =
                Prize::supply(&mut self.dice_for(Stream::Drops, self.here, slot), self.pack.floor);
            self.drop_loot(supply, if open { foe.at } else { self.arena.middle.centre() });
        }
        if self.foe_count == 0 {
            self.clear_room();
        }
    }

    #[inline(never)]
    fn clear_room(&mut self) {
        self.visit_mut().cleared = true;
        self.pack.marks -= Marks::FIGHTING;
        self.lanes.clear();
        self.arena.calm();
        (self.prey, self.unsaved) = (None, true);
        self.events |= Events::CLEAR;
        self.arena.noises |= Noises::DOOR_OPEN;
        for index in 0..self.arena.braziers.len() {
            self.arena.kindle(self.arena.braziers[index]);
        }
        self.add_score(2);
        self.pack.charge = self.pack.charge.saturating_add(1);
        self.set_doors();
        let middle = self.arena.middle.centre();
        match (self.purpose(), self.prize_of(self.here)) {
            (Purpose::Boss, _) => self.reward_boss(),
            (Purpose::MiniBoss, _) => self.award_item(0, middle, false),
            (_, Some(prize)) if !self.fled => self.drop_loot(prize, middle),
            _ => {}
        }
    }
}
