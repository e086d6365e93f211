//! Says in mid-game that a deed has been done. Its reward waits for the summary.

use super::{
    ledger::{Bits, Standing},
    tables::{DEEDS, Measure},
};
use crate::{
    art::common::FONT,
    save::Report,
    sound::Effect,
    ui::panel::{centred, float},
};
use rimekit::{audio::Cues, gfx::SpriteList};

const ROW: u8 = 7;
const SHOWN_TICKS: u8 = 130;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Herald {
    /// The deeds that it has no need to tell.
    told: Bits,
    is_shard: bool,
    ticks_left: u8,
}

impl Herald {
    pub const fn new(standing: &Standing) -> Self {
        Self { told: standing.ledger.done, is_shard: false, ticks_left: 0 }
    }

    /// Looks at a report that has grown.
    #[inline(never)]
    pub fn hear(&mut self, report: &Report, cues: &mut Cues) {
        for deed in &DEEDS {
            if let Measure::Told(fact) = deed.measure
                && report.amounts[fact as usize] >= deed.goal
                && !self.told.has(deed.bit)
                && deed.hero.is_none_or(|hero| hero == report.hero)
            {
                self.told.add(deed.bit);
                self.is_shard = deed.is_shard() || self.is_shard && self.ticks_left > 0;
                self.ticks_left = SHOWN_TICKS;
                cues.play(Effect::Secret);
            }
        }
    }

    #[inline]
    pub fn draw(&mut self, sprites: &mut SpriteList) {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            let words: &[u8] = if self.is_shard { b"Shard won!" } else { b"Deed done!" };
            float(sprites, centred(ROW, words), &FONT, words);
        }
    }
}
