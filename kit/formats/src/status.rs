//! The status block at $FF0000, for smoke tests, autosplitters and bug reports.
//!
//! Other people's scripts read it, so fields may be added but never moved.

use core::{array, fmt, mem::offset_of};

/// The block's address.
pub const ADDRESS: u32 = 0xFF_0000;
/// The block's first bytes, once the program has started.
pub const MAGIC: [u8; 4] = *b"RIME";
/// The fault code of a Rust panic. Any other is an exception's vector number.
pub const PANIC: u16 = 0x100;
/// The room for a fault's cause and place.
pub const REPORT_BYTES: usize = 160;

/// All fields are big-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Status {
    /// [`MAGIC`].
    pub magic: [u8; 4],
    /// What is on, by the game's own numbers.
    pub screen: u16,
    /// 0, an exception's vector number, or [`PANIC`].
    pub fault: u16,
    /// Since Reset.
    pub vblanks: u32,
    /// The game's own count since Reset, or else the frames that it has shown.
    pub ticks: u32,
    /// Vblanks in play, with the picture lit and the next frame not ready.
    pub lag_frames: u16,
    /// The most scanlines that such a frame took, its vblank included.
    pub busiest_lines: u16,
    /// As the game reports it.
    pub score: u16,
    /// As the game reports it. The fault screen shows it.
    pub seed: u16,
    /// Set by a test, to have `digest` kept. That costs time, and may cause lag frames.
    pub digest_wanted: u32,
    /// A hash of the game's state after the latest frame.
    pub digest: u32,
    /// After a fault: its cause and place, in ASCII, padded with zeros.
    pub report: [u8; REPORT_BYTES],
}

impl Status {
    /// `byte` gives the byte at an offset into the block.
    pub fn read(byte: impl Fn(usize) -> u8) -> Self {
        macro_rules! bytes {
            ($field:ident) => {
                array::from_fn(|index| byte(offset_of!(Status, $field) + index))
            };
        }
        Self {
            magic: bytes!(magic),
            screen: u16::from_be_bytes(bytes!(screen)),
            fault: u16::from_be_bytes(bytes!(fault)),
            vblanks: u32::from_be_bytes(bytes!(vblanks)),
            ticks: u32::from_be_bytes(bytes!(ticks)),
            lag_frames: u16::from_be_bytes(bytes!(lag_frames)),
            busiest_lines: u16::from_be_bytes(bytes!(busiest_lines)),
            score: u16::from_be_bytes(bytes!(score)),
            seed: u16::from_be_bytes(bytes!(seed)),
            digest_wanted: u32::from_be_bytes(bytes!(digest_wanted)),
            digest: u32::from_be_bytes(bytes!(digest)),
            report: bytes!(report),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { screen, vblanks, ticks, lag_frames, busiest_lines, score, seed, .. } = self;
        write!(
            out,
            "screen {screen}, seed {seed:04X}, score {score}, {ticks} ticks in {vblanks} vblanks, "
        )?;
        write!(out, "{lag_frames} lag frames, busiest frame {busiest_lines} lines")
    }
}

/// What a fault's code stands for.
pub const fn fault_name(fault: u16) -> &'static str {
    match fault {
        2 => "bus error",
        3 => "address error",
        4 | 10 | 11 => "illegal instruction",
        5 => "division by zero",
        24..=31 => "unexpected interrupt",
        32..=47 => "trap",
        PANIC => "panic",
        _ => "exception",
    }
}
