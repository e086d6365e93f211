//! Runs a ROM without a screen. It needs only the image, so it works when the game does not build.
#![warn(missing_docs)]

pub mod blastem;
mod gpgx;
pub mod header;
mod picture;
pub mod play;
pub mod probe;
mod project;
mod script;
pub mod smoke;
mod sound;
pub mod status;
pub mod tone;

pub use anyhow::Result;
pub use gpgx::Gpgx;
pub use picture::Picture;
pub use project::fresh_rom;
pub use script::{Press, Script};
pub use sound::Sound;
pub use status::Status;

/// Start, in the bits of `rimekit::input::Buttons`: Up Down Left Right B C A Start Z Y X Mode.
pub const START: u16 = 1 << 7;
/// B, likewise.
pub const B: u16 = 1 << 4;

/// What is plugged into a port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadKind {
    /// A pad with A, B, C and Start.
    #[default]
    Three,
    /// One that has X, Y, Z and Mode too.
    Six,
    /// Nothing.
    Unplugged,
}

/// The console that a ROM is started on. Its RAM is always full of noise.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Whether it is a 50 Hz console.
    pub pal: bool,
    /// What is in both ports.
    pub pads: PadKind,
    /// The battery RAM's bytes, packed. Empty for a new cartridge.
    pub save: Vec<u8>,
}

impl Setup {
    /// `NTSC` or `PAL`.
    pub const fn region(&self) -> &'static str {
        if self.pal { "PAL" } else { "NTSC" }
    }

    /// Both regions, with both kinds of pad.
    pub fn all() -> [Self; 4] {
        [
            (false, PadKind::Three),
            (false, PadKind::Six),
            (true, PadKind::Three),
            (true, PadKind::Six),
        ]
        .map(|(pal, pads)| Self { pal, pads, save: Vec::new() })
    }
}

/// What both emulators can do.
pub trait Emulator {
    /// Holds the first pad's buttons for some frames, and returns the status after them. A fault
    /// or a hang is an error that gives the cause.
    fn hold(&mut self, buttons: u16, frames: u32) -> anyhow::Result<Status>;
}
