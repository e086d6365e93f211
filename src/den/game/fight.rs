//! The foes of a room, from their waking to its clearing.

use super::{
    Game, Prize,
    lanes::{Lanes, bits},
};
use crate::den::{
    floor::Purpose,
    foes::{Breed, Foe, MOST_FOES},
    items::{Events, Pool},
    room::{Gait, Noises, PuffKind},
    shots::{Look, Quirks},
    space::{PIXEL, SQUARE, Side, Vector},
};

/// How far inside its picture a foe must be to touch a wolf.
const BITE_REACH: i16 = 2 * PIXEL;
/// A boss calls no more while this many foes live.
const MOST_WITH_MINIONS: u8 = 5;
/// The most foes that think on one beat. The others keep on as they were until the next.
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
        self.hunted |= matches!(breed, Breed::Hound | Breed::Golem);
        Some(slot.insert(Foe::new(breed, at, champion, &mut self.arena)))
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
        let (mut thoughts, halting) = (MOST_THOUGHTS, self.ticks & 2 != 0);
        let (mut tokens, mut least_health) = (0, 1);
        for foe in &mut self.foes {
            let Some(foe) = foe else { continue };
            least_health = foe.health.min(least_health);
            let cold = foe.chilled | foe.frozen;
            tokens |= cold | u8::from(foe.champion);
            if (foe.flash | cold == 0 || foe.recover(halting)) && moving {
                foe.act(&mut self.arena, &mut thoughts);
            }
        }
        self.tokens = tokens != 0;
        // One death a beat bounds the work, and looks like a chain.
        if least_health <= 0 {
            self.bury();
        } else if !self.arena.births.is_empty() {
            self.give_birth();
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
                self.bite(index);
            }
        }
    }

    /// Work that need not be done on every beat takes turns.
    fn do_chores(&mut self) {
        match self.ticks & 6 {
            0 if self.build.weapon.quirks.contains(Quirks::HOMING) => {
                self.prey = self.nearest_foe(self.arena.quarry).map(|(_, at)| at);
            }
            4 => self.stoke_blue_fires(),
            _ => self.part_crowd(),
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
                self.arena.volley(clear_of_the_fire, way.angle(), 1, 0);
            }
        }
    }

    #[inline(never)]
    fn bite(&mut self, index: usize) {
        let Some(wolf) = self.wolves.get(index) else { return };
        let mut near =
            bits(self.lanes.at(wolf.at)).filter_map(|slot| self.foes.get(slot)?.as_ref());
        if let Some(foe) =
            near.find(|foe| foe.at.within(wolf.at, foe.radius + BITE_REACH) && foe.frozen == 0)
        {
            self.hurt(index, self.blow(foe.champion), foe.at);
        }
    }

    #[inline(never)]
    fn give_birth(&mut self) {
        let Some((breed, at)) = self.arena.births.pop() else { return };
        let minion = self.purpose() == Purpose::Boss;
        if !minion || self.foe_count < MOST_WITH_MINIONS {
            self.arena.puff(PuffKind::Smoke, at);
            if let Some(foe) = self.spawn(breed, at, false) {
                foe.minion = minion;
            }
        }
    }

    #[inline(never)]
    fn bury(&mut self) {
        let mut slots = self.foes.iter_mut();
        let Some(foe) = slots.find_map(|slot| slot.take_if(|foe| foe.health <= 0)) else { return };
        self.foe_count -= 1;
        self.arena.noises |= Noises::KILL;
        self.arena.puff(PuffKind::Smoke, foe.at);
        let nature = foe.breed.nature();
        if !foe.minion {
            self.add_score(u16::from(nature.points) << u8::from(foe.champion));
            self.events |= Events::KILL;
        }
        if foe.brittle {
            self.nova(foe.at, 5, Look::Flake);
        }
        if foe.breed.is_boss() {
            self.foes.iter_mut().flatten().for_each(|minion| minion.health = 0);
            self.arena.births.clear();
            for side in Side::ALL {
                self.arena.puff(PuffKind::Blast, foe.at + side.times(12 * PIXEL));
            }
            self.arena.shake = 40;
            self.arena.noises |= Noises::BLAST;
        } else if let Some(young) = nature.calls {
            // Born at once, so that the room never seems clear in between.
            self.spawn(young, foe.at, false);
            self.arena.summon(young, foe.at);
        } else if foe.champion {
            let open = !self.arena.grid.at(foe.at).stops(Gait::Feet) && nature.gait == Gait::Feet;
            let supply = self.roll_supply();
            self.drop_loot(supply, if open { foe.at } else { self.arena.middle.centre() });
        }
        if self.foe_count == 0 {
            self.clear_room();
        }
    }

    #[inline(never)]
    fn clear_room(&mut self) {
        self.visit_mut().cleared = true;
        self.lanes.clear();
        self.arena.bolts.clear();
        self.arena.births.clear();
        self.prey = None;
        self.events |= Events::CLEAR;
        self.arena.noises |= Noises::DOOR_OPEN;
        self.add_score(2);
        self.pack.charge = self.pack.charge.saturating_add(1);
        self.set_doors();
        let middle = self.arena.middle.centre();
        match self.purpose() {
            Purpose::Boss => self.reward_boss(),
            Purpose::MiniBoss => self.offer_item(Pool::Shop, middle, 0),
            _ => match self.arena.dice.below(16) {
                0..=8 => {
                    let supply = self.roll_supply();
                    self.drop_loot(supply, middle);
                }
                9 => self.drop_loot(Prize::Chest, middle),
                10 => self.drop_loot(Prize::LockedChest, middle),
                _ => {}
            },
        }
    }
}
