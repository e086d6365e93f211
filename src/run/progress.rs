//! What a player keeps from one run to the next.

use super::{chase::Chase, missions::AT_A_TIME};

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Progress {
    /// A bit for each `Lesson` that has been done once.
    pub lessons: u32,
    /// A bit for each `Chase` that has been escaped.
    pub chases: u8,
    /// Pieces eaten in all runs.
    pub meat: u32,
    /// A bit for each mission that is done, by its number.
    pub missions: [u8; 16],
    /// The numbers of the missions that are on, and how far those have come that add up over runs.
    pub counts: [(u8, u16); AT_A_TIME],
}

rimekit::stored!(Progress { lessons, chases, meat, missions, counts });

impl Progress {
    pub const fn has_escaped(&self, chase: Chase) -> bool {
        self.chases & 1 << chase as u8 != 0
    }

    pub const fn has_done(&self, mission: u8) -> bool {
        self.missions[mission as usize / 8 % 16] & 1 << (mission % 8) != 0
    }

    pub const fn mark_done(&mut self, mission: u8) {
        self.missions[mission as usize / 8 % 16] |= 1 << (mission % 8);
    }
}
