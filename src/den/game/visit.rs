//! What is remembered of a room.

use super::{Loot, loot::MOST_LOOT};
use crate::den::space::Square;
use heapless::Vec;

#[derive(Clone, Debug)]
pub struct Visit {
    /// Its place in `PLANS`, once the wolf has been in.
    pub plan: Option<u8>,
    pub cleared: bool,
    /// Whether the wolf has been next door.
    pub seen: bool,
    /// Whether its lock has been opened, or its wall bombed.
    pub unsealed: bool,
    /// Of its altar, its idol, or its way into a Vault or a Skirmish.
    pub uses: u8,
    /// Decides which rock is marked and which fires are blue.
    pub(super) quirk: u16,
    /// A bit for each square that is broken.
    ruins: [[u8; 4]; 22],
    pub loot: Vec<Loot, MOST_LOOT, u8>,
}

impl Visit {
    pub(super) const UNSEEN: Self = Self {
        plan: None,
        cleared: false,
        seen: false,
        unsealed: false,
        uses: 0,
        quirk: 0,
        ruins: [[0; _]; _],
        loot: Vec::new(),
    };

    fn ruin_bit(square: Square) -> (usize, u8) {
        (square.index() >> 3, 1 << (square.column() & 7))
    }

    pub(super) fn ruin(&mut self, square: Square) {
        let (byte, bit) = Self::ruin_bit(square);
        self.ruins.as_flattened_mut()[byte] |= bit;
    }

    pub(super) fn is_ruined(&self, square: Square) -> bool {
        let (byte, bit) = Self::ruin_bit(square);
        self.ruins.as_flattened()[byte] & bit != 0
    }
}
