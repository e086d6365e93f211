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

pub use cues::{Cues, LOUDEST};
pub use event::Pitch;
pub use rimekit_formats::sound::Bank;
pub use score::{Effect, Pitches, Score, Tune};
pub use sequencer::Sequencer;

/// The two sound chips.
///
/// The FM chip needs up to 112 cycles after a write. It gets them while the driver works out the
/// next event, so these methods wait only between writes of their own.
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

    /// Writes one byte to the PSG.
    fn psg(&mut self, command: u8);

    /// Writes the two bytes of a PSG pitch.
    fn psg_tone(&mut self, command: u8, high: u8);
}
