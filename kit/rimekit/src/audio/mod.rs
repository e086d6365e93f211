//! Music and effects. The game leaves [`Cues`]; each vblank turns them into chip writes.
//!
//! Envelopes, slides, echoes and changes of instrument are all worked out at build time, so what
//! is left for the console is to copy each tick's events to the channels that their score holds.

mod borrower;
mod channels;
mod cues;
mod event;
mod music;
mod player;
mod score;
mod sequencer;

pub use cues::{Cues, LOUDEST, Variation};
pub use event::Pitch;
pub use rimekit_formats::sound::{Bank, Channel, Entry, Run};
pub use score::{Blocks, Effect, Page, Sample, Score, Tune};
pub use sequencer::Sequencer;

/// The two sound chips, and the sample player.
pub trait Chips {
    /// Sets an FM register other than a pitch or the keys.
    fn fm(&mut self, bank: Bank, register: u8, value: u8);

    /// Sets an FM pitch, high byte first. `register` is that of the low byte.
    fn fm_pitch(&mut self, bank: Bank, register: u8, pitch: &Pitch);

    /// Writes the key register, which starts and ends notes.
    fn fm_keys(&mut self, keys: u8);

    /// Sets an FM pitch, and then the keys.
    fn fm_note(&mut self, bank: Bank, register: u8, pitch: &Pitch, keys: u8) {
        self.fm_pitch(bank, register, pitch);
        self.fm_keys(keys);
    }

    /// Sets the third FM channel's mode, as the top two bits of register $27.
    fn fm_mode(&mut self, mode: u8);

    /// Starts a sample, `softer` by steps of 4 dB, or with `None` ends one. Voice 0 is the music's,
    /// and voice 1 the effects'.
    fn sample(&mut self, voice: u8, sample: Option<&'static Sample>, softer: u8);

    /// Writes one byte to the PSG.
    fn psg(&mut self, command: u8);

    /// Writes the two bytes of a PSG pitch.
    fn psg_tone(&mut self, command: u8, high: u8);
}
