//! Says in mid-game that a deed has been done. Its reward waits for the summary.

use super::{
    ledger::{Bits, Standing},
    tables::{DEEDS, Prize},
};
use crate::{
    art::common::FONT,
    save::Report,
    sound::Effect,
    ui::{
        Text,
        panel::{centred, float},
    },
};
use rimekit::{audio::Cues, gfx::SpriteList};

const ROW: u8 = 7;
const SHOWN_TICKS: u8 = 130;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Herald {
    /// The deeds that it has no need to tell.
    told: Bits,
    prize: Option<Prize>,
    ticks_left: u8,
}

impl Herald {
    pub const fn new(standing: &Standing) -> Self {
        Self { told: standing.ledger.done, prize: None, ticks_left: 0 }
    }

    /// Looks at a report that has grown.
    #[inline(never)]
    pub fn hear(&mut self, report: &Report, cues: &mut Cues) {
        for deed in &DEEDS {
            if deed.measure.in_report(report) >= deed.goal
                && !self.told.has(deed.bit)
                && deed.hero.is_none_or(|hero| hero == report.hero)
            {
                self.told.add(deed.bit);
                // A shard or a wolf is not talked over by a lesser deed.
                if self.ticks_left == 0 || matches!(deed.prize, Prize::Shard | Prize::Wolf(_)) {
                    self.prize = Some(deed.prize);
                }
                self.ticks_left = SHOWN_TICKS;
                cues.play(Effect::Secret);
            }
        }
    }

    #[inline]
    pub fn draw(&mut self, sprites: &mut SpriteList) {
        if self.ticks_left > 0 {
            self.ticks_left -= 1;
            self.announce(sprites);
        }
    }

    /// The words are few, to leave the game its share of the sprites on those lines.
    #[inline(never)]
    fn announce(&self, sprites: &mut SpriteList) {
        let words = match self.prize {
            Some(Prize::Shard) => "Shard won!".into(),
            Some(wolf @ Prize::Wolf(_)) => wolf.name(),
            _ => Text::from("Deed done!"),
        };
        float(sprites, centred(ROW, words.as_ref()), &FONT, words.as_ref());
    }
}
