//! Effects and jingles, on the channels that they borrow from the music.

use super::{
    Chips, Score,
    channels::NOTES_OFF,
    event::{Volume, perform},
    player::{Place, Player, TICK_WORK},
};
use crate::clock::Region;
use rimekit_formats::sound::{CODE_WORK, ChannelMask, Event, OPS};

/// A borrower waits for the next frame if its tick might take this frame's work over this limit.
const FULL_FRAME: u16 = 43;
/// After this much work, a jingle that is still loading its instruments waits. Before it, none does.
pub const BUSY_FRAME: u16 = 13;
/// The same for an effect, which loads in smaller steps. None starts after it either.
pub const BUSIER_FRAME: u16 = 22;

/// An effect or a jingle as it plays.
pub struct Borrower {
    /// Those that it holds: none, if it is not playing.
    pub channels: ChannelMask,
    pub volume: Volume,
    priority: u8,
    /// The work after which it waits, once it is heard.
    limit: u16,
    pub player: Player,
    /// Where it goes back to if it is asked for again.
    reload: Place,
}

impl Borrower {
    pub fn absent() -> Self {
        Self {
            channels: 0,
            volume: Volume::FULL,
            priority: 0,
            limit: 0,
            player: Player::idle(),
            reload: Place::default(),
        }
    }

    #[inline(always)]
    pub fn start(&mut self, score: &'static Score, channels: ChannelMask, region: Region) {
        (self.channels, self.priority) = (channels, score.priority);
        self.limit = FULL_FRAME.saturating_sub(score.most_work.into()).max(BUSY_FRAME);
        self.player = Player::new(score, region);
    }

    /// If it is this very effect, with all of its channels, it starts again with its instruments in
    /// place. Returns whether it is.
    #[inline(always)]
    pub fn repeat(&mut self, score: &Score) -> bool {
        let is_it = self.channels == score.channels && self.player.plays(score);
        if is_it && !self.player.is_unheard() {
            self.player.reload(self.reload.clone());
        }
        is_it
    }

    /// Whether it has started, and has yet to be heard.
    #[inline(always)]
    pub fn is_waiting(&self) -> bool {
        self.channels != 0 && self.player.is_unheard()
    }

    #[inline(always)]
    pub fn goes_before(&self, newcomer: &Score) -> bool {
        self.is_waiting() && self.priority > newcomer.priority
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

    /// Lets a frame pass, adding to its `work`. Returns the channels if it has ended.
    ///
    /// It makes up for a short wait. Beyond that an effect is drawn out, and a jingle keeps time.
    #[inline(always)]
    pub fn frame(&mut self, pace: i16, work: &mut u16, chips: &mut impl Chips) -> ChannelMask {
        if !self.player.is_far_behind() && !self.player.count_down(pace) {
            return 0;
        }
        if self.player.is_unheard() {
            *work = self.load(*work, chips);
            if self.player.is_loading() {
                return 0;
            }
        }
        while self.player.is_due()
            && (*work < self.limit || self.priority == 0 && self.player.is_far_behind())
        {
            *work += TICK_WORK;
            let Some(played) = self.play(chips) else { return core::mem::take(&mut self.channels) };
            *work += played;
        }
        0
    }

    /// Loads as much of its instruments as the frame has room for, and returns the frame's work then.
    #[inline(never)]
    fn load(&mut self, mut work: u16, chips: &mut impl Chips) -> u16 {
        let limit = if self.priority == 0 { BUSY_FRAME } else { BUSIER_FRAME };
        loop {
            if let Some(place) = self.player.place_of_reload() {
                self.reload = place;
            }
            if !self.player.is_loading() || work >= limit {
                return work;
            }
            work += TICK_WORK + self.play(chips).unwrap_or(0);
        }
    }

    /// Returns the work that it took.
    #[inline(always)]
    fn perform(&mut self, events: &[Event], chips: &mut impl Chips) -> u16 {
        let (channels, mut work) = (self.channels, CODE_WORK);
        for [op, value] in events {
            let op = &OPS[usize::from(*op)];
            work += op.work;
            perform(op, *value, channels, &self.volume, &mut self.player, chips);
        }
        work.into()
    }

    /// Plays the tick that is due, and returns the work of its codes.
    #[inline(never)]
    fn play(&mut self, chips: &mut impl Chips) -> Option<u16> {
        let mut work = 0;
        self.player.begin_tick();
        loop {
            let (events, ends_tick) = self.player.next()?;
            work += self.perform(events, chips);
            if ends_tick {
                return Some(work);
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
