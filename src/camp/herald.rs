//! Says in mid-game that a deed has been done, or that the bounty has grown. Both wait for the summary.

use super::{
    credit::bounty,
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
/// A frame of play has little time to spare, and least when it has just saved a report.
const DEEDS_A_TICK: u8 = 4;

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Herald {
    /// The deeds that it has no need to tell.
    told: Bits,
    /// That of the deed on show, or `None` for the bounty.
    prize: Option<Prize>,
    bounty: u16,
    /// How many of the deeds it has yet to hold against the latest report.
    unread: u8,
    ticks_left: u8,
}

impl Herald {
    pub const fn new(standing: &Standing) -> Self {
        Self { told: standing.ledger.done, prize: None, bounty: 0, unread: 0, ticks_left: 0 }
    }

    /// Call it in each tick of a game, with whether the report has just grown.
    #[inline]
    pub fn listen(&mut self, has_grown: bool, report: &Report, cues: &mut Cues) {
        if has_grown {
            self.unread = DEEDS.len() as u8;
        } else if self.unread > 0 {
            self.read_on(report, cues);
        }
    }

    #[inline(never)]
    fn read_on(&mut self, report: &Report, cues: &mut Cues) {
        let end = self.unread;
        self.unread = end.saturating_sub(DEEDS_A_TICK);
        if self.unread == 0 {
            let earlier = core::mem::replace(&mut self.bounty, bounty(report));
            if self.bounty > earlier && self.ticks_left == 0 {
                (self.prize, self.ticks_left) = (None, SHOWN_TICKS);
            }
        }
        for deed in &DEEDS[self.unread.into()..end.into()] {
            if deed.measure.in_report(report) >= deed.goal
                && !self.told.has(deed.bit)
                && deed.hero.is_none_or(|hero| hero == report.hero)
            {
                self.told.add(deed.bit);
                // A shard or a wolf is not talked over by a lesser deed.
                if self.ticks_left == 0
                    || self.prize.is_none()
                    || matches!(deed.prize, Prize::Shard | Prize::Wolf(_))
                {
                    self.prize = Some(deed.prize);
                }
                self.ticks_left = SHOWN_TICKS;
                cues.play(Effect::Secret);
            }
        }
    }

    pub const fn has_a_notice(&self) -> bool {
        self.ticks_left > 0
    }

    /// The words are few, to leave the game its share of the sprites on those lines.
    #[inline(never)]
    pub fn draw(&mut self, sprites: &mut SpriteList) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
        let words = match self.prize {
            Some(Prize::Shard) => "SHARD WON!".into(),
            Some(wolf @ Prize::Wolf(_)) => wolf.name(),
            Some(_) => "Deed done!".into(),
            None => Text::from("Bounty ").number(self.bounty),
        };
        float(sprites, centred(ROW, words.as_ref()), &FONT, words.as_ref());
    }
}
