//! The items of `res/den/items.csv`, and what a set of them makes of the wolf.

mod build;
mod synergy;
mod weapon;

pub use build::Build;
pub use synergy::{SYNERGIES, Synergy};
pub use weapon::Weapon;

/// A row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemId(pub u8);

impl ItemId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..ITEMS.len() as u8).map(Self)
    }

    pub fn item(self) -> &'static Item {
        &ITEMS[usize::from(self.0)]
    }
}

/// Some of the 64 items that the table may hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemSet(pub [u8; 8]);

impl ItemSet {
    #[inline]
    pub const fn has(&self, id: ItemId) -> bool {
        self.0[(id.0 >> 3 & 7) as usize] & 1 << (id.0 & 7) != 0
    }

    pub const fn add(&mut self, id: ItemId) {
        self.0[(id.0 >> 3 & 7) as usize] |= 1 << (id.0 & 7);
    }

    /// Adds all of `others`, and returns whether any was new.
    pub fn learn(&mut self, others: &Self) -> bool {
        let mut new = 0;
        for (known, other) in self.0.iter_mut().zip(&others.0) {
            new |= other & !*known;
            *known |= other;
        }
        new != 0
    }

    pub fn iter(&self) -> impl Iterator<Item = ItemId> {
        ItemId::all().filter(|&id| self.has(id))
    }
}

/// Where an item is found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Treasure,
    Shop,
    Boss,
    /// Curse rooms, altars and secret rooms.
    Dark,
}

bitflags::bitflags! {
    /// Weapons, modifiers and gifts.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Powers: u16 {
        const CHARGE = 1 << 0;
        const BOMBS = 1 << 1;
        const BEAM = 1 << 2;
        const RING = 1 << 3;
        const PIERCE = 1 << 4;
        const HOMING = 1 << 5;
        const SPLIT = 1 << 6;
        const SHIELD = 1 << 7;
        const FROST = 1 << 8;
        const TWIN = 1 << 9;
        const FLIGHT = 1 << 10;
        const MAP = 1 << 11;
        const REVIVE = 1 << 12;
    }

    /// What effects hang on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Events: u8 {
        const PICKUP = 1 << 0;
        const SHOT = 1 << 1;
        const HIT = 1 << 2;
        const KILL = 1 << 3;
        const HURT = 1 << 4;
        const CLEAR = 1 << 5;
        const USE = 1 << 6;
    }
}

/// What an item does at an event. `docs/den-design.md` says what its amount counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Heal,
    Coins,
    Bombs,
    Keys,
    Nova,
    Spark,
    Zap,
    Smite,
    Freeze,
    Slow,
    Ghost,
    Reroll,
}

#[derive(Clone, Copy, Debug)]
pub struct Hook {
    pub event: Events,
    pub effect: Effect,
    pub amount: u8,
    /// In 128ths.
    pub chance: u8,
}

/// Steps up or down from the wolf's own.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats {
    pub hearts: i8,
    pub speed: i8,
    pub damage: i8,
    pub range: i8,
    pub rate: i8,
}

#[derive(Debug)]
pub struct Item {
    pub name: &'static str,
    pub says: &'static str,
    pub pool: Pool,
    /// The wins that unlock it.
    pub wins: u8,
    pub stats: Stats,
    pub powers: Powers,
    pub hook: Option<Hook>,
    /// For an item that is held and used, the rooms to clear between uses; else 0.
    pub charge: u8,
}

include!(concat!(env!("OUT_DIR"), "/den_items.rs"));
