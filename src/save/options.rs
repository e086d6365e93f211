//! The player's settings.

use super::{
    Saves,
    records::{Initials, are_letters},
    sections::OPTIONS,
};
use rimekit::audio::LOUDEST;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// From 0 to `LOUDEST`, as is `effects`.
    pub music: u8,
    pub effects: u8,
    pub reduced_flashing: bool,
    /// Those entered last, which a new record bears until it is signed.
    pub initials: Initials,
}

impl Default for Options {
    fn default() -> Self {
        Self { music: LOUDEST, effects: LOUDEST, reduced_flashing: false, initials: *b"YOU" }
    }
}

impl Options {
    /// `None` if the bytes are blank or out of range.
    pub(super) fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let &[music @ 0..=LOUDEST, effects @ 0..=LOUDEST, flashing @ 0..=1, a, b, c, ..] = bytes
        else {
            return None;
        };
        let (reduced_flashing, initials) = (flashing == 1, [a, b, c]);
        are_letters(&initials).then_some(Self { music, effects, reduced_flashing, initials })
    }
}

impl Saves {
    #[inline(never)]
    pub fn options(&self) -> Options {
        Options::from_bytes(self.bytes(OPTIONS)).unwrap_or_default()
    }

    #[inline(never)]
    pub fn set_options(&mut self, Options { music, effects, reduced_flashing, initials }: Options) {
        self.set(OPTIONS, &(music, effects, reduced_flashing, initials));
    }
}
