//! The tune. It keeps time on the channels that it has lent, and restores them when they come back.

use super::{
    Chips, Tune,
    channels::{AT_REST, CHANNELS, ChannelOps, NOTES_OFF, OWN},
    event::{Volume, perform},
    player::{Player, TICK_WORK},
};
use crate::clock::Region;
use rimekit_formats::sound::{
    CODE_WORK, Channel, ChannelMask, Event, NOTHING, OPS, PSG_PAGE, PSG_TONE,
};

/// Restoring a channel is worth starting with room for this many writes: a whole PSG channel, or all
/// the levels of an FM one.
const FEWEST_WRITES: u16 = 4;
/// The work of a tick with one note.
const LIGHT_TICK: u16 = 16;

pub struct Music {
    pub player: Player,
    pub tune: Option<Tune>,
    volume: Volume,
    channels: ChannelMask,
    lent: ChannelMask,
    muted: ChannelMask,
    /// The channels that the chip must be told all about again, and those due new levels alone.
    stale: ChannelMask,
    out_of_level: ChannelMask,
    /// The channel being restored, and how many of its settings are left.
    restoring: Option<(&'static ChannelOps, usize)>,
    /// The latest value of each op, heard or not.
    latest: [u8; 256],
}

impl Music {
    pub fn new() -> Self {
        Self {
            player: Player::idle(),
            tune: None,
            volume: Volume::FULL,
            channels: ChannelMask::MAX,
            lent: 0,
            muted: 0,
            stale: 0,
            out_of_level: 0,
            restoring: None,
            latest: AT_REST,
        }
    }

    /// Each tune begins by ending the notes of the one before.
    pub fn start(&mut self, tune: Tune, region: Region) {
        self.change_to(Some(tune), Player::new(tune.0, region));
    }

    #[inline(always)]
    fn change_to(&mut self, tune: Option<Tune>, player: Player) {
        // A PSG tone is a place among the pitches of the tune that set it.
        for channel in CHANNELS.iter().filter(|channel| channel.timbre == 0) {
            self.latest[channel.first + PSG_PAGE] = NOTHING;
            self.latest[channel.first + PSG_TONE] = NOTHING;
        }
        (self.tune, self.player) = (tune, player);
    }

    /// Returns the work that it took.
    #[inline(always)]
    fn perform(&mut self, events: &[Event], chips: &mut impl Chips) -> u16 {
        let (channels, mut work) = (self.channels, CODE_WORK);
        for [op, value] in events {
            let op = usize::from(*op);
            self.latest[op] = *value;
            work += OPS[op].work;
            perform(&OPS[op], *value, channels, &self.volume, &mut self.player, chips);
        }
        work.into()
    }

    /// For what is no part of the tune, and so leaves `latest` alone.
    #[inline(always)]
    fn perform_unrecorded(
        &mut self,
        op: usize,
        value: u8,
        channels: ChannelMask,
        chips: &mut impl Chips,
    ) {
        perform(&OPS[op % 256], value, channels, &self.volume, &mut self.player, chips);
    }

    /// Plays the tick that is due, and returns the work that it took. A second that is due, as on
    /// PAL, waits for the next frame unless the first was light.
    #[inline(never)]
    pub fn play(&mut self, chips: &mut impl Chips) -> u16 {
        let mut work = TICK_WORK;
        self.player.begin_tick();
        loop {
            let Some((events, ends_tick)) = self.player.next() else { return self.end() };
            work += self.perform(events, chips);
            if ends_tick
                && !(self.player.is_due() && (work <= LIGHT_TICK || self.player.is_far_behind()))
            {
                return work;
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn end(&mut self) -> u16 {
        self.change_to(None, Player::idle());
        0
    }

    /// Ends the tune's notes. Those that follow sound as usual.
    #[inline(never)]
    pub fn end_notes(&mut self, chips: &mut impl Chips) {
        self.perform(NOTES_OFF, chips);
    }

    pub fn set_volume(&mut self, volume: Volume) {
        if volume != self.volume {
            self.volume = volume;
            self.out_of_level = CHANNELS.iter().fold(0, |all, channel| all | channel.mask);
        }
    }

    #[inline(always)]
    pub fn lend(&mut self, mask: ChannelMask) {
        self.lent |= mask;
        self.let_go(mask);
    }

    /// Leaves these channels silent, and no others.
    #[inline(never)]
    pub fn mute(&mut self, mask: ChannelMask, chips: &mut impl Chips) {
        if core::mem::replace(&mut self.muted, mask) == mask {
            return;
        }
        self.hush(mask & self.channels, chips);
        self.stale |= mask;
        self.let_go(mask);
    }

    /// Ends the notes that these channels sound, whoever began them.
    #[inline(never)]
    pub fn hush(&mut self, channels: ChannelMask, chips: &mut impl Chips) {
        for &[op, value] in NOTES_OFF {
            self.perform_unrecorded(usize::from(op), value, channels, chips);
        }
    }

    /// Before its first tick a tune takes every free channel as it is, since it loads all that it uses.
    #[inline(always)]
    pub fn claim_channels(&mut self) {
        if self.player.is_unbegun() {
            let withheld = self.lent | self.muted;
            (self.channels, self.restoring) = (!withheld, None);
            self.stale &= withheld;
        }
    }

    #[inline(always)]
    fn let_go(&mut self, mask: ChannelMask) {
        self.channels &= !mask;
        self.restoring.take_if(|(channel, _)| channel.mask & mask != 0);
    }

    /// The tune's notes return to these channels once they are restored.
    #[inline(always)]
    pub fn take_back(&mut self, mask: ChannelMask) {
        self.lent &= !mask;
        self.stale |= mask & !Channel::VOICE.mask();
    }

    #[inline(always)]
    fn unrestored(&self) -> ChannelMask {
        (self.stale | self.out_of_level) & !(self.lent | self.muted)
    }

    #[inline(always)]
    pub fn needs_restoring(&self) -> bool {
        self.unrestored() != 0 || self.restoring.is_some()
    }

    /// Whether a channel that no effect borrows has yet to be restored.
    #[inline(always)]
    pub fn lacks_its_own_channels(&self) -> bool {
        (self.unrestored() | self.restoring.map_or(0, |(channel, _)| channel.mask)) & OWN != 0
    }

    /// The music's own channels go first, since effects would take the others again.
    #[inline(always)]
    fn begin_restoring(&mut self) -> Option<(&'static ChannelOps, usize)> {
        let unrestored = self.unrestored();
        let unrestored = if unrestored & OWN != 0 { unrestored & OWN } else { unrestored };
        let channel = CHANNELS.iter().find(|channel| channel.mask & unrestored != 0)?;
        let is_stale = self.stale & channel.mask != 0;
        self.stale &= !channel.mask;
        self.out_of_level &= !channel.mask;
        self.channels |= channel.timbre;
        Some((channel, if is_stale { channel.settings } else { channel.levels }))
    }

    /// Tells the chip up to `room` of the settings that it has missed, a channel's levels last.
    /// Returns how much of the room it used.
    #[inline(always)]
    pub fn restore(&mut self, room: u16, chips: &mut impl Chips) -> u16 {
        let mut left = room;
        while left >= FEWEST_WRITES && self.needs_restoring() {
            left -= self.restore_one_channel(left, chips).max(FEWEST_WRITES);
        }
        room - left
    }

    /// Returns how many writes it made.
    #[inline(never)]
    fn restore_one_channel(&mut self, room: u16, chips: &mut impl Chips) -> u16 {
        let Some((channel, owed)) = self.restoring.or_else(|| self.begin_restoring()) else {
            return room;
        };
        let left = owed.saturating_sub(usize::from(room));
        self.restoring = (left != 0).then_some((channel, left));
        if left == 0 {
            self.channels |= channel.mask;
        }
        for op in channel.first + left..channel.first + owed {
            let value = self.latest[op % 256];
            if value != NOTHING || channel.timbre != 0 {
                self.perform_unrecorded(op, value, ChannelMask::MAX, chips);
            }
        }
        if channel.timbre == 0 && self.latest[(channel.first + PSG_PAGE) % 256] != NOTHING {
            self.player.turn_to(0);
        }
        (owed - left) as u16
    }
}
