//! What A does on a row of the larder.

use super::{
    ledger::Standing,
    tables::{Prize, Ware},
};
use crate::{outfit::Fur, save::Report, sound::Effect};

impl Standing {
    /// The field of the ledger that puts a prize to use, and what it then holds.
    fn setting(&mut self, prize: Prize) -> Option<(&mut u8, u8)> {
        match prize {
            Prize::Start(scenery) => Some((&mut self.ledger.start, scenery)),
            Prize::Coat(fur) => Some((&mut self.ledger.coat, fur as u8 + 1 - Fur::COATS[0] as u8)),
            _ => None,
        }
    }

    /// `None` for a prize that is always in use.
    #[inline(never)]
    pub(super) fn is_using(mut self, prize: Prize) -> Option<bool> {
        self.setting(prize).map(|(field, value)| *field == value)
    }

    /// Buys a ware, or takes one that is owned into use or out of it. Returns the sound of that.
    #[inline(never)]
    pub(super) fn choose(&mut self, ware: &Ware) -> Effect {
        if !self.has_ware(ware) {
            let is_sold = self.buy(ware);
            if is_sold {
                self.ledger.is_restored = false;
                self.credit(&Report::EMPTY);
            }
            return if is_sold { Effect::Buy } else { Effect::Refuse };
        }
        let Some((field, value)) = self.setting(ware.prize) else { return Effect::Refuse };
        *field = if *field == value { 0 } else { value };
        Effect::Pickup
    }
}
