//! The tune. It keeps time on the channels that it has lent, and mends them when they come back.

use super::{
    Chips, Tune,
    channels::{AT_REST, CHANNELS, ChannelOps, HUSH},
    event::{Volume, perform},
    player::Player,
};
use crate::clock::Region;
use rimekit_formats::sound::{Event, Kind, NO_PITCH, OPS, Rights};

/// Mending a channel is worth starting with room for this many writes: a whole PSG channel, or all
/// the levels of an FM one.
const FEWEST_MENDS: u16 = 4;

pub struct Music {
    pub player: Player,
    pub tune: Option<Tune>,
    volume: Volume,
    rights: Rights,
    lent: Rights,
    /// The channels that the chip must be told all about again, and those due new levels alone.
    stale: Rights,
    out_of_level: Rights,
    /// The channel being mended, and how many of its settings are left.
    mending: Option<(&'static ChannelOps, usize)>,
    /// The latest value of each op, heard or not.
    latest: [u8; 256],
}

impl Music {
    pub fn new() -> Self {
        Self {
            player: Player::idle(),
            tune: None,
            volume: Volume::FULL,
            rights: Rights::MAX,
            lent: 0,
            stale: 0,
            out_of_level: 0,
            mending: None,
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
            self.latest[channel.first + 1] = NO_PITCH;
        }
        (self.tune, self.player) = (tune, player);
    }

    #[inline(always)]
    fn perform(&mut self, events: &[Event], chips: &mut impl Chips) {
        let rights = self.rights;
        for [op, value] in events {
            let op = usize::from(*op);
            self.latest[op] = *value;
            perform(&OPS[op], *value, rights, &self.volume, &self.player, chips);
        }
    }

    /// Plays the entry that is due, and returns how many events it held.
    #[inline(never)]
    pub fn play(&mut self, chips: &mut impl Chips) -> u16 {
        let Some(events) = self.player.next() else { return self.end() };
        self.perform(events, chips);
        events.len() as u16
    }

    #[cold]
    #[inline(never)]
    fn end(&mut self) -> u16 {
        self.change_to(None, Player::idle());
        0
    }

    /// Ends the tune's notes. Those that follow sound as usual.
    #[inline(never)]
    pub fn hush(&mut self, chips: &mut impl Chips) {
        self.perform(HUSH, chips);
    }

    pub fn set_volume(&mut self, volume: Volume) {
        if volume != self.volume {
            self.volume = volume;
            self.out_of_level = CHANNELS.iter().fold(0, |all, channel| all | channel.rights);
        }
    }

    #[inline(always)]
    pub fn lend(&mut self, channels: Rights) {
        self.lent |= channels;
        self.rights &= !channels;
        self.mending.take_if(|(channel, _)| channel.rights & channels != 0);
    }

    /// The tune's notes return to these channels once they are mended.
    #[inline(always)]
    pub fn take_back(&mut self, channels: Rights) {
        self.lent &= !channels;
        self.stale |= channels;
    }

    #[inline(always)]
    fn unmended(&self) -> Rights {
        (self.stale | self.out_of_level) & !self.lent
    }

    #[inline(always)]
    pub fn needs_mending(&self) -> bool {
        self.unmended() != 0 || self.mending.is_some()
    }

    #[inline(always)]
    fn begin_mending(&mut self) -> Option<(&'static ChannelOps, usize)> {
        let unmended = self.unmended();
        let channel = CHANNELS.iter().find(|channel| channel.rights & unmended != 0)?;
        let is_stale = self.stale & channel.rights != 0;
        self.stale &= !channel.rights;
        self.out_of_level &= !channel.rights;
        self.rights |= channel.timbre;
        Some((channel, if is_stale { channel.settings } else { channel.levels }))
    }

    /// Tells the chip up to `room` of the settings that it has missed, a channel's levels last.
    #[inline(always)]
    pub fn mend(&mut self, mut room: u16, chips: &mut impl Chips) {
        while room >= FEWEST_MENDS && self.needs_mending() {
            room -= self.mend_one_channel(room, chips).max(FEWEST_MENDS);
        }
    }

    /// Returns how many writes it made.
    #[inline(never)]
    fn mend_one_channel(&mut self, room: u16, chips: &mut impl Chips) -> u16 {
        let Some((channel, owed)) = self.mending.or_else(|| self.begin_mending()) else {
            return room;
        };
        let left = owed.saturating_sub(usize::from(room));
        self.mending = (left != 0).then_some((channel, left));
        if left == 0 {
            self.rights |= channel.rights;
        }
        let due = channel.first + left..channel.first + owed;
        for (op, &value) in OPS[due.clone()].iter().zip(&self.latest[due]) {
            if value != NO_PITCH || !matches!(op.kind, Kind::PsgTone) {
                perform(op, value, Rights::MAX, &self.volume, &self.player, chips);
            }
        }
        (owed - left) as u16
    }
}
