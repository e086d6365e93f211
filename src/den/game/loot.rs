//! What lies on the floor to be taken.

use super::{Departure, Game, News};
use crate::den::{
    items::{Events, ItemId, Pool},
    room::{Gait, Noises, PuffKind},
    space::{PIXEL, Side, Vector},
};

/// The most that lies in one room.
pub(super) const MOST_LOOT: usize = 8;
const TAKING_REACH: i16 = 11 * PIXEL;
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
}

impl Loot {
    pub(super) const fn new(prize: Prize, at: Vector) -> Self {
        Self { at, prize, price: 0, settling: 16, shunned: false }
    }

    const fn is_precious(&self) -> bool {
        matches!(self.prize, Prize::Item(_) | Prize::Shard)
    }
}

impl Game {
    #[inline(never)]
    pub(super) fn roll_supply(&mut self) -> Prize {
        match self.arena.dice.below(16) {
            0..=3 => Prize::Coin,
            4..=5 => Prize::Purse,
            6..=7 => Prize::HalfHeart,
            8..=9 => Prize::Heart,
            10..=12 => Prize::Key,
            _ => Prize::Bomb,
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
            match self.loot.remove(oldest) {
                Loot { price: 1.., .. } => {}
                Loot { prize: Prize::Chest | Prize::LockedChest, .. } => self.pack.coins.gain(5),
                Loot { prize, at, .. } => self.receive(prize, at),
            }
        }
        let _room_was_made = self.loot.push(loot);
    }

    /// Sets out an item, or a heart when every item has been on offer.
    #[inline(never)]
    pub(super) fn offer_item(&mut self, pool: Pool, at: Vector, price: u8) {
        let prize = self.draw_item(pool).map_or(Prize::Heart, Prize::Item);
        // One that appears under the wolf is not forced on it.
        let shunned = at.within(self.wolf().at, TAKING_REACH);
        self.add_loot(Loot { price, shunned, ..Loot::new(prize, at) });
    }

    /// An unlocked item that has not been on offer: from `pool` while that lasts.
    #[inline(never)]
    pub(super) fn draw_item(&mut self, pool: Pool) -> Option<ItemId> {
        let mut left: heapless::Vec<ItemId, 64, u8> = heapless::Vec::new();
        for any_pool in [false, true] {
            left.extend(ItemId::all().filter(|&id| {
                let item = id.item();
                (any_pool || item.pool == pool)
                    && item.wins <= self.pack.wins
                    && !self.pack.offered.has(id)
            }));
            if let Some(&id) = self.arena.dice.pick(&left) {
                self.pack.offered.add(id);
                return Some(id);
            }
        }
        None
    }

    #[inline(never)]
    pub(super) fn touch_loot(&mut self) {
        let (wolf, cub) = (self.arena.quarry, self.wolves.get(1).map(|cub| cub.at));
        let (mut touched, mut read) = (None, None);
        let hale = self.pack.health == self.build.full_health();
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
                || hale && matches!(loot.prize, Prize::Heart | Prize::HalfHeart))
            {
                touched = Some(index);
            }
        }
        if let Some(id) = read.filter(|_| self.trophy.1 == 0 && self.next_news == News::None) {
            (self.news, self.news_ticks) = (News::Item(id), self.news_ticks.max(20));
        }
        if let Some(index) = touched {
            self.take_loot(index);
        }
    }

    #[inline(never)]
    fn take_loot(&mut self, index: usize) {
        let Loot { prize, price, at, .. } = self.loot[index];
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
        self.receive(prize, at);
    }

    #[inline(never)]
    fn receive(&mut self, prize: Prize, at: Vector) {
        self.arena.puff(PuffKind::Splash, at);
        self.arena.noises |= match prize {
            Prize::Coin | Prize::Purse => Noises::COIN,
            Prize::Heart | Prize::HalfHeart => Noises::HEART,
            Prize::Item(_) | Prize::Shard => Noises::ITEM,
            _ => Noises::KEY,
        };
        match prize {
            Prize::Coin => self.pack.coins.gain(1),
            Prize::Purse => self.pack.coins.gain(4),
            Prize::Heart => self.heal(2),
            Prize::HalfHeart => self.heal(1),
            Prize::Key => self.pack.keys.gain(1),
            Prize::Bomb => self.pack.bombs.gain(1),
            Prize::LockedChest if self.arena.dice.chance(1, 4) => {
                self.offer_item(Pool::Shop, at, 0)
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

    fn spill(&mut self, at: Vector, supplies: usize) {
        for side in [Side::East, Side::West, Side::North, Side::South].into_iter().take(supplies) {
            let (supply, beside) = (self.roll_supply(), at + side.times(12 * PIXEL));
            self.drop_loot(
                supply,
                if self.arena.grid.at(beside).stops(Gait::Feet) { at } else { beside },
            );
        }
    }

    /// Gives the wolf an item. One that is used with C leaves the last such at `at`.
    #[inline(never)]
    pub fn take_item(&mut self, id: ItemId, at: Vector) {
        let (item, new, synergies) =
            (id.item(), !self.pack.items.has(id), self.build.weapon.synergies);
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
        self.pack.offered.add(id);
        self.rebuild();
        if new {
            self.add_score(5);
            item.hook.filter(|hook| hook.event == Events::PICKUP).inspect(|hook| self.apply(hook));
        }
        self.trophy = (id, 50);
        self.tell(News::Item(id));
        let gained = self.build.weapon.synergies & !synergies;
        if gained != 0 {
            self.next_news = News::Synergy(15 - gained.leading_zeros() as u8);
        }
    }
}
