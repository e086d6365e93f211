//! The items of `res/den/items.csv`, and what a set of them makes of the wolf.

mod build;
mod style;
mod synergy;
mod weapon;

use super::shots::{Look, Quirks};
pub use build::{Build, MOST_COMPANIONS};
pub use style::Style;
pub use synergy::Synergy;
pub use weapon::Weapon;

/// The most rows that the table may have.
pub const MOST_ITEMS: usize = 128;

/// The number of a row of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemId(pub u8);

impl Powers {
    pub const WEAPONS: Self = Self::from_bits_retain((Self::FLURRY.bits() << 1) - 1);
    /// Those that change what any weapon's shots do.
    pub const MODIFIERS: Self = Self::from_bits_retain(Self::FLIGHT.bits() - Self::PIERCE.bits());
}

impl ItemId {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..ITEMS.len() as u8).map(Self)
    }

    pub fn item(self) -> &'static Item {
        &ITEMS[usize::from(self.0)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ItemSet(pub [u8; MOST_ITEMS / 8]);

impl ItemSet {
    #[inline]
    pub const fn has(&self, id: ItemId) -> bool {
        self.0[(id.0 as usize % MOST_ITEMS) >> 3] & 1 << (id.0 & 7) != 0
    }

    pub const fn add(&mut self, id: ItemId) {
        self.0[(id.0 as usize % MOST_ITEMS) >> 3] |= 1 << (id.0 & 7);
    }

    #[must_use]
    pub fn without(mut self, others: &Self) -> Self {
        self.0.iter_mut().zip(&others.0).for_each(|(own, other)| *own &= !other);
        self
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

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = ItemId> {
        // Bits are shifted out one by one, since the 68000 is slow to pick one by its number.
        let (mut bytes, mut bits, mut next, mut id) = (self.0.iter(), 0u8, 0u8, 0u8);
        core::iter::from_fn(move || {
            while bits == 0 {
                (bits, id, next) = (*bytes.next()?, next, next + 8);
            }
            while bits & 1 == 0 {
                (bits, id) = (bits >> 1, id + 1);
            }
            (bits, id) = (bits >> 1, id + 1);
            Some(ItemId(id - 1))
        })
    }
}

impl FromIterator<ItemId> for ItemSet {
    fn from_iter<Ids: IntoIterator<Item = ItemId>>(ids: Ids) -> Self {
        let mut set = Self::default();
        ids.into_iter().for_each(|id| set.add(id));
        set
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
    /// Only by winning a Skirmish.
    Skirmish,
}

impl Pool {
    pub const fn items(self) -> &'static ItemSet {
        static POOLS: [ItemSet; Pool::Skirmish as usize + 1] = {
            let (mut pools, mut row) = ([ItemSet([0; _]); _], 0);
            while row < ITEMS.len() {
                pools[ITEMS[row].pool as usize].add(ItemId(row as u8));
                row += 1;
            }
            pools
        };
        &POOLS[self as usize]
    }
}

bitflags::bitflags! {
    /// Weapons, modifiers and gifts. `docs/den-design.md` says what each does.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Powers: u32 {
        const CHARGE = 1 << 0;
        const BOMBS = 1 << 1;
        const BEAM = 1 << 2;
        const RING = 1 << 3;
        const CLAW = 1 << 4;
        const FLURRY = 1 << 5;
        const PIERCE = 1 << 6;
        const HOMING = 1 << 7;
        const SPLIT = 1 << 8;
        const SHIELD = 1 << 9;
        const FROST = 1 << 10;
        const BURN = 1 << 11;
        const BOUNCE = 1 << 12;
        const SWELL = 1 << 13;
        const HEAVY = 1 << 14;
        const REAR = 1 << 15;
        const TWIN = 1 << 16;
        const TRIPLE = 1 << 17;
        const FLIGHT = 1 << 18;
        const MAP = 1 << 19;
        const REVIVE = 1 << 20;
        const LIGHT = 1 << 21;
        const SPRING = 1 << 22;
        const REND = 1 << 23;
        const SAPPER = 1 << 24;
        const GREED = 1 << 25;
        const BRIBE = 1 << 26;
        const HAGGLE = 1 << 27;
        const BOTH = 1 << 28;
        const RAGE = 1 << 29;
        const GLASS = 1 << 30;
    }

    /// What effects hang on.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Events: u16 {
        const PICKUP = 1 << 0;
        const SHOT = 1 << 1;
        const HIT = 1 << 2;
        const KILL = 1 << 3;
        const HURT = 1 << 4;
        const CLEAR = 1 << 5;
        const USE = 1 << 6;
        /// Three times along a pounce.
        const POUNCE = 1 << 7;
        const LAND = 1 << 8;
        /// A kill by the bite of a pounce.
        const MAUL = 1 << 9;
        /// A pounce through a bolt.
        const DODGE = 1 << 10;
        const BOMB = 1 << 11;
        const COIN = 1 << 12;
        /// Twice a second in a fight, as the wolf runs or stands.
        const STRIDE = 1 << 13;
        const STILL = 1 << 14;
        /// A shot or a companion has stopped a bolt.
        const BLOCK = 1 << 15;
    }
}

/// What an item does at an event. `docs/den-design.md` says what its amount counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
    Blast,
    Fire,
    Frost,
    Fury,
    Ward,
    Turn,
    Ready,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

/// How an item shows in the room: worn by the wolf, or as a companion that does something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Role {
    Head,
    Back,
    /// Trails the wolf, and spits when it does.
    Follows,
    /// Runs at foes, and bites.
    Hunts,
    /// Brings supplies to the wolf.
    Fetches,
    /// Circles close, and stops bolts.
    Guards,
    /// Circles wide, and strikes what it meets.
    Whirls,
    /// Stands where the wolf last pounced from, and fires at foes.
    Stands,
    /// Keeps across the room from the wolf, and spits back towards it.
    Mirrors,
    /// Trails the wolf, and strikes foes that come near.
    Zaps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Charm {
    pub role: Role,
    /// Its place among the `charms` of `res/den/art.toml`.
    pub picture: u8,
    /// What a companion's blows carry.
    pub quirks: Quirks,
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
    pub charm: Option<Charm>,
    /// The bombs that come with it.
    pub bombs: u8,
    /// For an item that is held and used, the rooms to clear between uses; else 0.
    pub charge: u8,
}

// `ITEMS` and `SYNERGIES`.
include!(concat!(env!("OUT_DIR"), "/den_items.rs"));
