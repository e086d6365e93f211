//! What lies on the floor to be taken.

use super::{Departure, Game, Lesson, News};
use crate::den::{
    floor::Purpose,
    items::{Events, ItemId, Powers},
    pack::CUB_HEALTH,
    room::{Gait, Noises, PuffKind},
    space::{PIXEL, Side, Vector},
};
use crate::dice::Dice;

/// The most that lies in one room.
pub const MOST_LOOT: usize = 8;
const TAKING_REACH: i16 = 11 * PIXEL;
/// Ticks for which the wolf stands on what costs coins or a key, so that none goes in passing.
const BROWSING: u8 = 24;
/// From this near, an item says what it does.
const READING_REACH: i16 = 30 * PIXEL;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Prize {
    Coin,
    Purse,
    Heart,
    HalfHeart,
    Key,
    Bomb,
    Chest,
    LockedChest,
    Item(ItemId),
    /// The last shard of the Heart, which wins the game.
    Shard,
}

#[derive(Clone, Copy, Debug, Hash)]
pub struct Loot {
    pub at: Vector,
    pub prize: Prize,
    /// In coins.
    pub price: u8,
    /// Ticks until it can be taken. It bounces meanwhile.
    pub settling: u8,
    /// It cannot be taken until the wolf has stepped away.
    pub shunned: bool,
    /// One of two, of which the other goes when it is taken.
    pub paired: bool,
}

impl Loot {
    pub const fn new(prize: Prize, at: Vector) -> Self {
        Self { at, prize, price: 0, settling: 16, shunned: false, paired: false }
    }

    const fn is_precious(&self) -> bool {
        matches!(self.prize, Prize::Item(_) | Prize::Shard)
    }
}

impl Prize {
    /// Deeper floors have more rooms and so more supplies, but no more locks: there, some of the
    /// keys, bombs and coins are hearts.
    #[inline(never)]
    pub(super) fn supply(dice: &mut Dice, floor: u8) -> Self {
        match dice.below(32) {
            0..=2 if floor > 5 => Self::Heart,
            0..=9 => Self::Coin,
            10 if floor > 2 => Self::Coin,
            11 if floor > 4 => Self::Coin,
            10..=12 => Self::Purse,
            13..=17 => Self::HalfHeart,
            18..=21 => Self::Heart,
            22..=26 if floor > 3 => Self::HalfHeart,
            30 if floor > 5 => Self::Heart,
            22..=23 => Self::Coin,
            28 if floor > 4 => Self::Bomb,
            27..=28 => Self::Key,
            31 if floor > 3 => Self::Coin,
            _ => Self::Bomb,
        }
    }
}

impl Game {
    /// What a ware costs this wolf.
    pub fn price_of(&self, loot: &Loot) -> u8 {
        if self.build.has(Powers::HAGGLE) { loot.price - (loot.price >> 1) } else { loot.price }
    }

    /// Whether a heart would do the wolf or its cub any good.
    fn wants_hearts(&self) -> bool {
        let cub_is_hurt = self.wolves.len() > 1 && (1..CUB_HEALTH).contains(&self.pack.cub_health);
        self.pack.health < self.build.full_health() || cub_is_hurt
    }

    /// Whether a companion would bring this to the wolf.
    pub(super) fn is_fetched(&self, loot: &Loot) -> bool {
        loot.price == 0
            && loot.settling == 0
            && match loot.prize {
                Prize::Coin | Prize::Purse | Prize::Key | Prize::Bomb | Prize::Chest => true,
                Prize::HalfHeart => self.pack.health < self.build.full_health(),
                Prize::Heart => self.pack.health + 1 < self.build.full_health(),
                Prize::LockedChest | Prize::Item(_) | Prize::Shard => false,
            }
    }

    pub fn drop_loot(&mut self, prize: Prize, at: Vector) {
        self.add_loot(Loot::new(prize, at));
    }

    /// With the floor full, the oldest of its supplies goes straight to the wolf to make room.
    #[inline(never)]
    pub(super) fn add_loot(&mut self, loot: Loot) {
        if self.loot.is_full() {
            let oldest = self.loot.iter().position(|loot| !loot.is_precious()).unwrap_or_default();
            let Loot { prize, price, .. } = self.loot.remove(oldest);
            if price == 0 {
                self.pocket(prize);
            }
        }
        let _room_was_made = self.loot.push(loot);
    }

    /// Sets out the `nth` item that can be earned in this room, or a heart if the table has run out.
    #[inline(never)]
    pub(super) fn award_item(&mut self, nth: u8, at: Vector, paired: bool) {
        let item = self.item_of(self.here, self.items_on_show(self.here) + nth);
        // One that appears under the wolf is not forced on it.
        let shunned = at.within(self.wolf().at, TAKING_REACH);
        let loot = Loot::new(item.map_or(Prize::Heart, Prize::Item), at);
        self.add_loot(Loot { shunned, paired, ..loot });
    }

    #[inline(never)]
    pub(super) fn touch_loot(&mut self) {
        let (wolf, cub) = (self.arena.quarry, self.wolves.get(1).map(|cub| cub.at));
        let (mut touched, mut read) = (None, None);
        // A pounce takes no ware and makes no choice by accident.
        let (hale, pouncing) = (!self.wants_hearts(), self.wolf().pounce > 0);
        for (index, loot) in self.loot.iter_mut().enumerate() {
            if loot.settling > 0 {
                loot.settling -= 1;
                continue;
            }
            if let Prize::Item(id) = loot.prize
                && loot.at.within(wolf, READING_REACH)
            {
                read = Some(id);
            }
            let fetched =
                |cub| loot.at.within(cub, TAKING_REACH) && loot.price == 0 && !loot.is_precious();
            if !loot.at.within(wolf, TAKING_REACH) && !cub.is_some_and(fetched) {
                loot.shunned = false;
            } else if !(loot.shunned
                || pouncing && (loot.paired || loot.price > 0)
                || hale && matches!(loot.prize, Prize::Heart | Prize::HalfHeart))
            {
                touched = Some(index);
            }
        }
        if let Some(id) = read.filter(|_| self.trophy.1 == 0 && self.next_news == News::None) {
            (self.news, self.news_ticks) = (News::Item(id), self.news_ticks.max(20));
        }
        let browsed = core::mem::take(&mut self.browsing);
        let Some(index) = touched else { return };
        let Loot { prize, price, .. } = self.loot[index];
        if (price == 0 && prize != Prize::LockedChest) || browsed == BROWSING {
            return self.take_loot(index);
        }
        self.browsing = browsed + 1;
        match prize {
            Prize::LockedChest => self.tell(News::LockedChest),
            Prize::Item(_) => {}
            _ => self.tell(News::Room(Purpose::Shop)),
        }
    }

    #[inline(never)]
    pub(super) fn take_loot(&mut self, index: usize) {
        let Loot { prize, at, paired, .. } = self.loot[index];
        let price = self.price_of(&self.loot[index]);
        let locked = prize == Prize::LockedChest && !self.pack.keys.spend(1);
        if locked || !self.pack.coins.spend(price) {
            self.loot[index].shunned = true;
            self.arena.noises |= Noises::DENIED;
            if locked {
                self.tell(News::NeedKey);
            }
            return;
        }
        self.loot.remove(index);
        if paired && !self.build.has(Powers::BOTH) {
            self.pack.lessons.add(Lesson::Choice);
            for other in self.loot.iter().filter(|loot| loot.paired) {
                self.arena.puff(PuffKind::Burst, other.at);
            }
            self.loot.retain(|loot| !loot.paired);
        }
        self.receive(prize, at);
    }

    #[inline(never)]
    fn receive(&mut self, prize: Prize, at: Vector) {
        self.unsaved = true;
        if matches!(prize, Prize::Coin | Prize::Purse) {
            self.events |= Events::COIN;
        }
        self.arena.puff(PuffKind::Splash, at);
        self.arena.noises |= match prize {
            Prize::Coin | Prize::Purse => Noises::COIN,
            Prize::Heart | Prize::HalfHeart => Noises::HEART,
            Prize::Item(_) | Prize::Shard => Noises::ITEM,
            _ => Noises::KEY,
        };
        match prize {
            Prize::Coin | Prize::Purse | Prize::Heart | Prize::HalfHeart | Prize::Key => {
                self.pocket(prize)
            }
            Prize::Bomb => {
                self.pocket(prize);
                self.teach(Lesson::Bomb);
            }
            Prize::LockedChest
                if self.purpose() == Purpose::Fight
                    && self.dice_under(at.square()).chance(1, 4) =>
            {
                self.award_item(0, at, false)
            }
            Prize::Chest => self.spill(at, 2),
            Prize::LockedChest => self.spill(at, 4),
            Prize::Item(id) => self.take_item(id, at),
            Prize::Shard => {
                self.add_score(100 + 5 * u16::from(self.pack.health));
                self.depart(Departure::Won, 120);
            }
        }
    }

    /// Adds a supply to the pack. A chest that there is no room to open is worth five coins.
    #[inline(never)]
    fn pocket(&mut self, prize: Prize) {
        match prize {
            Prize::Coin => self.pack.coins.gain(1),
            Prize::Purse => self.pack.coins.gain(4),
            Prize::Chest | Prize::LockedChest => self.pack.coins.gain(5),
            Prize::Heart => self.heal(2),
            Prize::HalfHeart => self.heal(1),
            Prize::Key => self.pack.keys.gain(1),
            Prize::Bomb => self.pack.bombs.gain(1),
            Prize::Item(_) | Prize::Shard => {}
        }
    }

    fn spill(&mut self, at: Vector, supplies: usize) {
        let mut dice = self.dice_under(at.square());
        for side in [Side::East, Side::West, Side::North, Side::South].into_iter().take(supplies) {
            let (supply, beside) =
                (Prize::supply(&mut dice, self.pack.floor), at + side.times(12 * PIXEL));
            self.drop_loot(
                supply,
                if self.arena.grid.at(beside).stops(Gait::Feet) { at } else { beside },
            );
        }
    }

    /// Gives the wolf an item. One that is used with C leaves the last such at `at`.
    #[inline(never)]
    pub fn take_item(&mut self, id: ItemId, at: Vector) {
        let (item, new, synergies) = (id.item(), !self.pack.items.has(id), self.build.synergies);
        if item.charge > 0 {
            if let Some(old) = self.pack.held.replace(id) {
                self.add_loot(Loot { shunned: true, ..Loot::new(Prize::Item(old), at) });
            }
            // Only the first taking fills the charge, or swapping two would give endless use.
            if new {
                self.pack.charge = item.charge;
            }
        }
        self.pack.items.add(id);
        self.rebuild();
        if new {
            self.add_score(5);
            self.pack.bombs.gain(item.bombs);
            if let Some(hook) = item.hook.filter(|hook| hook.event == Events::PICKUP) {
                self.apply(&hook, at);
            }
        }
        self.trophy = (id, 50);
        self.tell(News::Item(id));
        let gained = self.build.synergies & !synergies;
        if gained != 0 {
            self.next_news = News::Synergy(31 - gained.leading_zeros() as u8);
            self.news_ticks = self.trophy.1;
            self.arena.send_wave(at);
        }
    }
}
