//! Turns pitches into what the chips take, for each region's clock.

use super::ops::Channel;

/// NTSC and PAL.
pub const MASTER_HZ: [f64; 2] = [53_693_175.0, 53_203_424.0];
const MOST_CENTS_OUT: f64 = 9.0;

/// A pitch's two bytes on NTSC and on PAL.
pub type Tuned = [[u8; 2]; 2];

fn hertz(pitch: f64) -> f64 {
    440.0 * ((pitch - 69.0) / 12.0).exp2()
}

fn psg_period(hertz: f64, master: f64) -> f64 {
    master / 15.0 / 32.0 / hertz
}

fn bytes(channel: Channel, pitch: f64, master: f64) -> Option<[u8; 2]> {
    if let Channel::Fm(_) = channel {
        let in_block_0 = hertz(pitch) * f64::from(1 << 21) / (master / 7.0 / 144.0);
        // The block is the same in both regions, so that envelopes scale alike.
        let block = (pitch.round() as i32 / 12 - 1).clamp(0, 7);
        let number = (in_block_0 / f64::from(1 << block)).round() as u16;
        (256..2048).contains(&number).then(|| ((block as u16) << 11 | number).to_be_bytes())
    } else {
        // The noise shifts four octaves above its note, which brings its whole range into reach.
        let hertz = hertz(pitch) * if channel == Channel::NOISE { 16.0 } else { 1.0 };
        let period = psg_period(hertz, master).round() as u16;
        (1..1024).contains(&period).then_some([period as u8 & 15, (period >> 4) as u8])
    }
}

/// `None` for a pitch out of the channel's range. A pitch is a MIDI number, with any fraction.
pub fn tune(channel: Channel, pitch: f64) -> Option<Tuned> {
    Some([bytes(channel, pitch, MASTER_HZ[0])?, bytes(channel, pitch, MASTER_HZ[1])?])
}

/// Whether the PSG's whole-numbered periods come close enough to a pitch in both regions.
pub fn psg_is_in_tune(pitch: f64) -> bool {
    MASTER_HZ.iter().all(|&master| {
        let period = psg_period(hertz(pitch), master);
        (1200.0 * (period.round() / period).log2()).abs() <= MOST_CENTS_OUT
    })
}
