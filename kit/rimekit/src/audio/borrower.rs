//! Effects and jingles, on the channels that they borrow from the music.

use super::{
    Chips, Score,
    channels::NOTES_OFF,
    event::{Volume, perform},
    player::Player,
};
use crate::clock::Region;
use rimekit_formats::sound::{ChannelMask, Event, OPS};

/// In a frame that has had this many events, a borrower waits for the next.
const HEAVY_FRAME: u16 = 10;
/// The same, for one that is still loading its instruments.
pub const BUSY_FRAME: u16 = 3;
/// What starting on a tick costs, in events.
const TICK_WORK: u16 = 3;

/// An effect or a jingle as it plays.
pub struct Borrower {
    /// Those that it holds: none, if it is not playing.
    pub channels: ChannelMask,
    pub volume: Volume,
    priority: u8,
    lead_in: u16,
    pub player: Player,
}

impl Borrower {
    pub fn absent() -> Self {
        Self { channels: 0, volume: Volume::FULL, priority: 0, lead_in: 0, player: Player::idle() }
    }

    #[inline(always)]
    pub fn start(&mut self, score: &'static Score, channels: ChannelMask, region: Region) {
        (self.channels, self.priority, self.lead_in) = (channels, score.priority, score.lead_in);
        self.player = Player::new(score, region);
    }

    /// Gives up what a newcomer may take, and returns what it may not.
    #[inline(always)]
    pub fn yield_to(&mut self, newcomer: &Score) -> ChannelMask {
        if self.priority > newcomer.priority {
            return self.channels;
        }
        self.channels &= !newcomer.channels;
        0
    }

    /// Lets a frame pass, adding to its count of `events`. Returns the channels if it has ended.
    #[inline(always)]
    pub fn frame(&mut self, pace: i16, events: &mut u16, chips: &mut impl Chips) -> ChannelMask {
        let limit = if self.lead_in == 0 { HEAVY_FRAME } else { BUSY_FRAME };
        if *events >= limit || !self.player.count_down(pace) {
            return 0;
        }
        while self.player.is_due() && *events < limit {
            let Some(played) = self.play(chips) else { return core::mem::take(&mut self.channels) };
            *events += played + TICK_WORK;
        }
        0
    }

    #[inline(always)]
    fn perform(&mut self, events: &[Event], chips: &mut impl Chips) {
        let channels = self.channels;
        for [op, value] in events {
            perform(
                &OPS[usize::from(*op)],
                *value,
                channels,
                &self.volume,
                &mut self.player,
                chips,
            );
        }
    }

    /// Plays the tick that is due, and returns how many events it held.
    #[inline(never)]
    fn play(&mut self, chips: &mut impl Chips) -> Option<u16> {
        self.lead_in = self.lead_in.saturating_sub(1);
        let mut played = 0;
        loop {
            let (events, ends_tick) = self.player.next()?;
            played += events.len() as u16;
            self.perform(events, chips);
            if ends_tick {
                return Some(played);
            }
        }
    }

    /// Cuts the borrower short, and returns its channels.
    #[inline(never)]
    pub fn stop(&mut self, chips: &mut impl Chips) -> ChannelMask {
        self.perform(NOTES_OFF, chips);
        core::mem::take(&mut self.channels)
    }
}
