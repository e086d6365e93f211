//! All that the wolf takes from floor to floor, and so all that a save needs.

use super::{
    floor::FLOORS,
    items::{ITEMS, ItemId, ItemSet},
};
use crate::{dice::Seed, save::DenBytes};

/// The most coins, keys or bombs.
const MOST_CARRIED: u8 = 99;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u8 {
        /// A pad's B fires south, since it has fired with X, Y or Z.
        const WOLF_SIX_BUTTONS = 1 << 0;
        const CUB_SIX_BUTTONS = 1 << 1;
        const CUB_JOINED = 1 << 2;
        const REVIVED = 1 << 3;
    }
}

/// Coins, keys or bombs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stock(pub u8);

impl Stock {
    pub fn gain(&mut self, more: u8) {
        self.0 = self.0.saturating_add(more).min(MOST_CARRIED);
    }

    /// Takes `price`, if there is that much.
    pub fn spend(&mut self, price: u8) -> bool {
        self.0.checked_sub(price).map(|left| self.0 = left).is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pack {
    pub seed: Seed,
    pub score: u16,
    /// From 1.
    pub floor: u8,
    /// In half hearts.
    pub health: u8,
    pub coins: Stock,
    pub keys: Stock,
    pub bombs: Stock,
    /// The item that C uses, and the rooms cleared since it was last used.
    pub held: Option<ItemId>,
    pub charge: u8,
    pub skirmishes_won: u8,
    /// Games won before this one began, which decides the items that it may offer.
    pub wins: u8,
    pub marks: Marks,
    pub items: ItemSet,
    /// Items that have been on offer, and will not be again.
    pub offered: ItemSet,
}

impl Pack {
    const BYTES: usize = 30;

    pub fn new(seed: Seed, wins: u8) -> Self {
        Self { seed, wins, floor: 1, health: 8, bombs: Stock(1), ..Self::default() }
    }

    /// The same, a floor further down.
    #[must_use]
    pub const fn descended(self) -> Self {
        Self { floor: self.floor + 1, ..self }
    }

    /// From 0.
    pub const fn chapter(&self) -> u8 {
        (self.floor - 1) / 2
    }

    fn to_bytes(self) -> [u8; Self::BYTES] {
        let mut bytes = [0; Self::BYTES];
        bytes[..2].copy_from_slice(&self.seed.0.to_be_bytes());
        bytes[2..4].copy_from_slice(&self.score.to_be_bytes());
        bytes[4..14].copy_from_slice(&[
            self.floor,
            self.health,
            self.coins.0,
            self.keys.0,
            self.bombs.0,
            self.held.map_or(u8::MAX, |id| id.0),
            self.charge,
            self.skirmishes_won,
            self.wins,
            self.marks.bits(),
        ]);
        bytes[14..22].copy_from_slice(&self.items.0);
        bytes[22..].copy_from_slice(&self.offered.0);
        bytes
    }

    /// `None` for bytes that hold no living wolf on a floor, such as all zeros.
    fn from_bytes(bytes: &[u8; Self::BYTES]) -> Option<Self> {
        let word = |at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        let stock = |at: usize| Stock(bytes[at].min(MOST_CARRIED));
        let set = |at: usize| ItemSet(core::array::from_fn(|index| bytes[at + index]));
        let usable = |id: &ItemId| ITEMS.get(usize::from(id.0)).is_some_and(|item| item.charge > 0);
        let pack = Self {
            seed: Seed(word(0)),
            score: word(2),
            floor: bytes[4],
            health: bytes[5],
            coins: stock(6),
            keys: stock(7),
            bombs: stock(8),
            held: Some(ItemId(bytes[9])).filter(usable),
            charge: bytes[10],
            skirmishes_won: bytes[11],
            wins: bytes[12],
            marks: Marks::from_bits_truncate(bytes[13]),
            items: set(14),
            offered: set(22),
        };
        ((1..=FLOORS).contains(&pack.floor) && pack.health > 0).then_some(pack)
    }
}

/// What the cartridge keeps of the Den.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// The game in progress, as it was at the start of its floor.
    pub checkpoint: Option<Pack>,
    /// Every item ever found.
    pub book: ItemSet,
    pub wins: u8,
    /// The coat last chosen, from 0.
    pub coat: u8,
}

impl Progress {
    pub fn to_save(&self) -> DenBytes {
        let mut bytes: DenBytes = [0; _];
        (bytes[0], bytes[1]) = (self.wins, self.coat);
        bytes[2..10].copy_from_slice(&self.book.0);
        if let Some(pack) = &self.checkpoint {
            bytes[10..][..Pack::BYTES].copy_from_slice(&pack.to_bytes());
        }
        bytes
    }

    /// All zeros, as in a save that the Den has never written to, is no progress.
    pub fn from_save(bytes: &DenBytes) -> Self {
        Self {
            wins: bytes[0],
            coat: bytes[1],
            book: ItemSet(core::array::from_fn(|index| bytes[2 + index])),
            checkpoint: bytes[10..].first_chunk().and_then(Pack::from_bytes),
        }
    }
}
