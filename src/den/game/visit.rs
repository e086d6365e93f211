//! What is remembered of a room.

use super::{Loot, loot::MOST_LOOT};
use heapless::Vec;

#[derive(Clone, Debug)]
pub struct Visit {
    /// Its place in `PLANS`.
    pub plan: u8,
    /// Whether the wolf has been in, and so its things have been laid out.
    pub entered: bool,
    pub cleared: bool,
    /// Whether the wolf has been next door.
    pub seen: bool,
    /// Whether its lock has been opened, or its wall bombed.
    pub unsealed: bool,
    /// Of its altar, its idol, or its way into a Vault or a Skirmish.
    pub uses: u8,
    /// A bit for each of its plan's squares that are not bare, set if that is broken.
    pub ruins: [u8; 14],
    pub loot: Vec<Loot, MOST_LOOT, u8>,
}

impl Visit {
    pub(super) const UNSEEN: Self = Self {
        plan: 0,
        entered: false,
        cleared: false,
        seen: false,
        unsealed: false,
        uses: 0,
        ruins: [0; _],
        loot: Vec::new(),
    };

    pub(super) fn ruin(&mut self, nth: usize) {
        self.ruins[nth >> 3] |= 1 << (nth & 7);
    }

    pub(super) fn is_ruined(&self, nth: usize) -> bool {
        self.ruins[nth >> 3] & 1 << (nth & 7) != 0
    }
}
