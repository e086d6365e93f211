//! What the making of a Vault measures its floors with, and its count of the time that it takes.

use super::{
    grid::{Floor, Place},
    leg::LONGEST_ROUTE,
    routes::{Hourglass, Routes, Wave},
};

/// About a hundred of the 68000's cycles. It is counted, not timed, so a seed makes the same Vault
/// on every machine.
pub type Effort = u16;

#[derive(Default)]
pub struct Survey {
    pub wave: Wave,
    pub routes: Routes,
    pub effort: Effort,
}

impl Survey {
    #[inline(never)]
    pub fn spread(&mut self, floor: &Floor, centre: Place) {
        self.wave.spread(floor, centre);
        self.effort += 20 + 9 * Effort::from(self.wave.count) / 2;
    }

    /// Traces the routes from a start to the wave's centre. Returns the steps of a shortest one, if
    /// a leg may have so many.
    #[inline(never)]
    pub fn trace(
        &mut self,
        floor: &Floor,
        start: Place,
        hourglass: Option<Hourglass>,
    ) -> Option<u8> {
        let length = self.wave.stamps[start].checked_sub(1).filter(|&it| it <= LONGEST_ROUTE)?;
        let is_whole = self.routes.trace(floor, &self.wave, start, hourglass);
        self.effort += 20 + 7 * self.routes.edges.len() as Effort;
        is_whole.then_some(length)
    }
}
