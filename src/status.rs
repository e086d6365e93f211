//! The status block at $FF0000, for smoke tests, autosplitters and bug reports.
//!
//! docs/smoke-testing.md documents it, so fields may be added but never moved. The emulator
//! harness includes this file too, and so it depends on nothing.

/// The block's address.
pub const ADDRESS: u32 = 0xFF_0000;
pub const MAGIC: [u8; 4] = *b"RIME";
/// The fault code of a Rust panic. Any other is an exception's vector number.
pub const PANIC: u16 = 0x100;
pub const REPORT_BYTES: usize = 160;

/// All fields are big-endian.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct Status {
    pub magic: [u8; 4],
    pub screen: u16,
    pub fault: u16,
    pub vblanks: u32,
    pub ticks: u32,
    /// Vblanks in play, with the picture lit and the next frame not ready.
    pub lag_frames: u16,
    /// The most scanlines that such a frame took, its vblank included.
    pub busiest_lines: u16,
    pub score: u16,
    pub seed: u16,
    /// Set by a test, to have `digest` kept. That costs time, and may cause lag frames.
    pub digest_wanted: u32,
    /// A hash of the game's state after the latest frame.
    pub digest: u32,
    /// After a fault: its cause and place, in ASCII, padded with zeros.
    pub report: [u8; REPORT_BYTES],
}

/// Whether a screen number stands for play, where a lag frame counts.
pub const fn is_play(screen: u16) -> bool {
    matches!(screen, 1..=4)
}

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
