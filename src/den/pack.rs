//! All that the wolf takes from floor to floor.

use super::{
    checkpoint::Wounds,
    floor::FLOORS,
    game::Lessons,
    items::{Build, ITEMS, ItemId, ItemSet},
    winter::Winter,
};
use crate::{
    dice::Seed,
    outfit::Hero,
    save::{self, Saves},
};
use rimekit::save::{Name, Reader, Stored, Writer};

/// The most coins, keys or bombs.
const MOST_CARRIED: u8 = 99;
/// In half hearts.
pub const CUB_HEALTH: u8 = 6;

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Marks: u8 {
        /// A pad's B fires south, since it has fired with X, Y or Z.
        const WOLF_SIX_BUTTONS = 1 << 0;
        const CUB_SIX_BUTTONS = 1 << 1;
        const CUB_JOINED = 1 << 2;
        const REVIVED = 1 << 3;
        /// The next hit takes nothing.
        const WARDED = 1 << 4;
        /// It has gone down into the Vault or the Skirmish of the room that it is in.
        const IN_TRIAL = 1 << 5;
        /// The fight in this room is under way.
        const FIGHTING = 1 << 6;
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

/// What a game counts only to report it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Feats {
    /// The deepest floor whose boss has fallen.
    pub boss_floor: u8,
    /// Bosses beaten at the first try, with no hit taken.
    pub clean_bosses: u8,
    pub secret_rooms: u8,
    pub trials_won: u8,
}

rimekit::stored!(Feats { boss_floor, clean_bosses, secret_rooms, trials_won });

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
    /// The items of the floors above, which will not come again.
    pub offered: ItemSet,
    pub winter: Winter,
    /// In half hearts. With none, the cub is down.
    pub cub_health: u8,
    /// The time spent in rooms.
    pub ticks: u32,
    pub lessons: Lessons,
    pub hero: Hero,
    pub feats: Feats,
}

impl Pack {
    pub fn new(seed: Seed, wins: u8) -> Self {
        Self {
            seed,
            wins,
            floor: 1,
            health: 8,
            coins: Stock(2),
            bombs: Stock(1),
            cub_health: CUB_HEALTH,
            ..Self::default()
        }
    }

    /// The same with another wolf, in full health.
    #[must_use]
    #[inline(never)]
    pub fn led_by(self, hero: Hero) -> Self {
        Self { hero, health: Build::of(hero, &self.items).full_health(), ..self }
    }

    /// From 0.
    pub const fn chapter(&self) -> u8 {
        (self.floor - 1) / 2
    }

    /// The game in progress, unless the save holds no living wolf on a floor.
    pub fn saved(saves: &Saves) -> Option<Self> {
        let mut pack: Self = saves.get(save::DEN_GAME)?;
        saves
            .get(save::DEN_HEARTS)
            .into_iter()
            .for_each(|wounds: Wounds| wounds.inflict(&mut pack));
        let held =
            pack.held.filter(|id| ITEMS.get(usize::from(id.0)).is_some_and(|it| it.charge > 0));
        ((1..=FLOORS).contains(&pack.floor) && pack.health > 0).then_some(Self { held, ..pack })
    }
}

// `save/format_1.rs` writes the same fields for a save of 0.1.0. Add new ones at the end.
rimekit::stored!(Pack {
    seed,
    score,
    floor,
    health,
    coins,
    keys,
    bombs,
    held,
    charge,
    skirmishes_won,
    wins,
    marks,
    items,
    offered,
    winter,
    cub_health,
    ticks,
    lessons,
    hero,
    feats
});
rimekit::stored!(Lessons { 0 });

impl Stored for Winter {
    fn write(&self, to: &mut Writer) {
        to.put(&(*self as u8));
    }

    fn read(from: &mut Reader) -> Self {
        Self::numbered(from.get())
    }
}

impl Stored for Stock {
    fn write(&self, to: &mut Writer) {
        to.put(&self.0);
    }

    fn read(from: &mut Reader) -> Self {
        Self(from.get::<u8>().min(MOST_CARRIED))
    }
}

impl Stored for Marks {
    fn write(&self, to: &mut Writer) {
        to.put(&self.bits());
    }

    /// The game may go on with other pads, so what they had is forgotten.
    fn read(from: &mut Reader) -> Self {
        Self::from_bits_truncate(from.get()) - Self::WOLF_SIX_BUTTONS - Self::CUB_SIX_BUTTONS
    }
}

/// What a save calls each item, so that the table's rows may move.
static NAMES: [Name; ITEMS.len()] = {
    let (mut names, mut row) = ([""; ITEMS.len()], 0);
    while row < names.len() {
        names[row] = ITEMS[row].name;
        row += 1;
    }
    Name::all(names)
};

impl Stored for ItemId {
    fn write(&self, to: &mut Writer) {
        to.put(&NAMES[usize::from(self.0)]);
    }

    /// An item that the table no longer has comes back as the row after its last.
    fn read(from: &mut Reader) -> Self {
        let name: Name = from.get();
        Self(NAMES.iter().position(|&known| known == name).unwrap_or(NAMES.len()) as u8)
    }
}

/// How many there are, and their names.
impl Stored for ItemSet {
    fn write(&self, to: &mut Writer) {
        to.put_list(self.iter().map(|id| &NAMES[usize::from(id.0)]));
    }

    fn read(from: &mut Reader) -> Self {
        let (mut set, mut last) = (Self::default(), 0);
        for _ in 0..from.get::<u8>() {
            // They were written in the table's order, so each is looked for after the last.
            let name: Name = from.get();
            if let Some(row) = (last..NAMES.len()).chain(0..last).find(|&row| NAMES[row] == name) {
                set.add(ItemId(row as u8));
                last = row;
            }
        }
        set
    }
}
