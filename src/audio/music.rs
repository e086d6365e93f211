//! The tune. It keeps time on the channels that it has lent, and mends them when they come back.

use super::{
    Chips, Tune,
    event::{Event, Pitch, Rights, Volume, perform},
    player::Player,
    scores::{AT_REST, CHANNELS},
};
use crate::clock::Region;

pub struct Music {
    player: Option<Player>,
    tune: Option<Tune>,
    volume: Volume,
    rights: Rights,
    lent: Rights,
    /// The channels that have writes `owed`.
    owing: Rights,
    /// For each channel, how many of its settings the chip has yet to be told again.
    owed: [u8; CHANNELS.len()],
    /// The latest value of each op, heard or not.
    latest: [u8; 256],
}

/// [`perform`] as a call, for all but the loops that run every frame.
#[inline(never)]
fn send(event: Event, volume: Volume, pitches: &[Pitch], chips: &mut impl Chips) {
    perform(event, Rights::MAX, volume, pitches, chips);
}

/// Ends the notes on these channels.
pub fn hush(channels: Rights, chips: &mut impl Chips) {
    for channel in CHANNELS.iter().filter(|channel| channel.rights & channels != 0) {
        send(channel.hush, Volume::FULL, &[], chips);
    }
}

impl Music {
    pub const fn new() -> Self {
        Self {
            player: None,
            tune: None,
            volume: Volume::FULL,
            rights: Rights::MAX,
            lent: 0,
            owing: 0,
            owed: [0; CHANNELS.len()],
            latest: AT_REST,
        }
    }

    pub fn tune(&self) -> Option<Tune> {
        self.player.as_ref().and(self.tune)
    }

    /// Changes the tune, or stops it.
    pub fn start(&mut self, tune: Option<Tune>, region: Region, chips: &mut impl Chips) {
        self.hush(chips);
        // A PSG tone is a place among the pitches of the tune that set it.
        for channel in CHANNELS.iter().filter(|channel| channel.timbre == 0) {
            let tone = usize::from(channel.first + 1);
            self.latest[tone] = AT_REST[tone];
        }
        self.tune = tune;
        self.player = tune.map(|tune| Player::new(tune.score(), region));
    }

    /// Ends the tune's notes. Those that follow sound as usual.
    pub fn hush(&mut self, chips: &mut impl Chips) {
        hush(!self.lent & self.player.as_ref().map_or(0, |player| player.score.rights), chips);
        for [op, value] in CHANNELS.iter().map(|channel| channel.hush) {
            self.latest[usize::from(op)] = value;
        }
    }

    pub fn set_volume(&mut self, volume: Volume) {
        if volume != self.volume {
            self.volume = volume;
            for (channel, owed) in CHANNELS.iter().zip(&mut self.owed) {
                *owed = channel.levels.max(*owed);
                self.owing |= channel.rights;
            }
        }
    }

    pub fn lend(&mut self, channels: Rights) {
        self.lent |= channels;
        self.rights &= !channels;
    }

    /// The tune's notes return to these channels once they are mended.
    pub fn take_back(&mut self, channels: Rights, chips: &mut impl Chips) {
        self.lent &= !channels;
        self.owing |= channels;
        for (channel, owed) in CHANNELS.iter().zip(&mut self.owed) {
            if channel.rights & channels != 0 {
                send(channel.hush, Volume::FULL, &[], chips);
                self.rights |= channel.timbre;
                *owed = channel.settings;
            }
        }
    }

    #[inline(always)]
    pub fn needs_mending(&self) -> bool {
        self.owing & !self.lent != 0
    }

    /// Makes up to `pairs` pairs of the writes owed. A PSG channel's tone and level are one pair.
    #[inline(never)]
    pub fn mend(&mut self, mut pairs: u8, chips: &mut impl Chips) {
        let pitches = self.player.as_ref().map_or(&[][..], |player| player.pitches);
        let due = self.owing & !self.lent;
        let channels = CHANNELS.iter().zip(&mut self.owed);
        for (channel, owed) in channels.filter(|(channel, _)| channel.rights & due != 0) {
            while *owed != 0 {
                if pairs == 0 {
                    return;
                }
                pairs -= 1;
                *owed -= 2;
                for op in [channel.first + *owed + 1, channel.first + *owed] {
                    send([op, self.latest[usize::from(op)]], self.volume, pitches, chips);
                }
            }
            self.owing &= !channel.rights;
            self.rights |= channel.rights;
        }
    }

    /// Plays one tick, and returns how many events it held.
    #[inline(always)]
    pub fn tick(&mut self, chips: &mut impl Chips) -> u8 {
        let Some(player) = &mut self.player else { return 0 };
        let Some(events) = player.tick() else {
            self.player = None;
            return 0;
        };
        let (rights, volume, pitches) = (self.rights, self.volume, player.pitches);
        for &[op, value] in events {
            self.latest[usize::from(op)] = value;
            perform([op, value], rights, volume, pitches, chips);
        }
        events.len() as u8
    }
}
