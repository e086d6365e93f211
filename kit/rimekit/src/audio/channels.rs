//! What the music needs to know of each channel, to lend it and to restore it afterwards.

use rimekit_formats::sound::{
    BOTH_SPEAKERS,
    Channel::{self, Fm, Psg},
    ChannelMask, Event, NOISE_KIND, PANNING, PLAIN_NOISE, PSG_SILENT, PSG_TONE, THIRD_CHANNEL_MODE,
    TIMBRE,
};

pub struct ChannelOps {
    pub mask: ChannelMask,
    /// The part of that mask which makes no sound by itself.
    pub timbre: ChannelMask,
    /// The `settings` ops from `first` on are the channel's state, its `levels` foremost.
    pub first: usize,
    pub settings: usize,
    pub levels: usize,
}

const fn ops(channel: Channel) -> ChannelOps {
    let (settings, levels) = match channel {
        Channel::NOISE => (NOISE_KIND + 1, 2),
        Psg(_) => (PSG_TONE + 1, 1),
        _ => (TIMBRE, 4),
    };
    let (mask, timbre) = (channel.mask(), channel.timbre_mask());
    ChannelOps { mask, timbre, first: channel.setting(0) as usize, settings, levels }
}

/// The music looks through them in this order, and mostly for one that was borrowed.
pub static CHANNELS: [ChannelOps; 9] = [
    ops(Channel::NOISE),
    ops(Psg(1)),
    ops(Fm(5)),
    ops(Fm(4)),
    ops(Psg(0)),
    ops(Fm(0)),
    ops(Fm(1)),
    ops(Fm(2)),
    ops(Fm(3)),
];

/// The channels that no effect borrows.
pub const OWN: ChannelMask = {
    let (mut own, mut index) = (ChannelMask::MAX, 0);
    while index < Channel::BORROWED.len() {
        own &= !Channel::BORROWED[index].mask();
        index += 1;
    }
    own
};

/// Each op's value on a silent channel. All ones are the lowest level, the fastest release and a
/// PSG setting that was never made.
pub static AT_REST: [u8; 256] = {
    let mut values = [0xFF; 256];
    let mut index = 0;
    while index < Channel::ALL.len() {
        match Channel::ALL[index] {
            psg @ Psg(_) => values[psg.setting(0) as usize] = PSG_SILENT,
            fm @ Fm(_) => values[fm.setting(PANNING) as usize] = BOTH_SPEAKERS,
            Channel::Pcm(_) => {}
        }
        index += 1;
    }
    values
};

/// Ends the note of every channel that a song has, and what only an imported tune can start.
pub static NOTES_OFF: &[Event] = &{
    let mut events = [PLAIN_NOISE[0]; Channel::ALL.len() + 2];
    events[Channel::ALL.len()] = [THIRD_CHANNEL_MODE, 0];
    let mut index = 0;
    while index < Channel::ALL.len() {
        events[index] = Channel::ALL[index].hush();
        index += 1;
    }
    events
};
