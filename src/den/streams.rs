//! A stream of dice for each purpose, so that nothing the player does shifts what a seed makes.
//! `tools/lab/src/den/catalogue.txt` pins what 25 seeds make.

use super::floor::RoomId;
use crate::dice::{Dice, Seed};

#[derive(Clone, Copy, Debug)]
pub enum Stream {
    /// Which rooms lie where.
    Layout,
    /// The seeds of the dash, the Vault and the Skirmish.
    Guests,
    Bosses,
    /// Which plan each room has.
    Plans,
    /// Which items a floor's rooms hold.
    Items,
    /// What takes the place of an item that is locked or already held.
    StandIns,
    /// Which rock is marked, and which fires are blue.
    Ground,
    Champions,
    /// What lies in a room, and what clearing it brings.
    Supplies,
    Prize,
    /// What is in a chest or under a fire, by its square.
    Caches,
    /// What a champion drops, by its slot.
    Drops,
    /// An idol's bets, by their number.
    Bets,
    /// All that depends on how a fight goes: what foes choose, and items' chances.
    Fight,
}

impl Stream {
    pub fn of_floor(self, seed: Seed, floor: u8) -> Dice {
        self.of_thing(seed, floor, RoomId::START, 0)
    }

    /// For the `nth` of up to 16 things in a room.
    #[inline(never)]
    pub fn of_thing(self, seed: Seed, floor: u8, room: RoomId, nth: u8) -> Dice {
        let place = u16::from(nth & 15) << 8 | u16::from(room.0 & 31) << 3 | u16::from(floor & 7);
        Dice::stream(seed, (self as u16) << 12 | place)
    }
}
