//! Keeps the [status block](crate::status) at the start of work RAM.

use crate::status::{MAGIC, Status};
use core::mem::MaybeUninit;

// SAFETY: the linker script puts this section at $FF0000, and start-up fills it with zeros.
#[unsafe(link_section = ".status")]
static mut BLOCK: MaybeUninit<Status> = MaybeUninit::zeroed();

/// Reads or writes a field. Volatile, since only an emulator may ever look at it.
macro_rules! field {
    ($name:ident) => {
        // SAFETY: a field of integers, moved in one instruction, to which no reference exists.
        unsafe { (&raw const (*block()).$name).read_volatile() }
    };
    ($name:ident = $value:expr) => {{
        let value = $value;
        // SAFETY: as above.
        unsafe { (&raw mut (*block()).$name).write_volatile(value) }
    }};
}

/// Adds one to a field. Not volatile, so that it takes one instruction; the next change of the
/// interrupt mask keeps the compiler from putting it off.
macro_rules! count {
    ($name:ident) => {
        // SAFETY: a field of integers, to which no reference exists.
        unsafe { (*block()).$name = (*block()).$name.wrapping_add(1) }
    };
}

#[inline(always)]
const fn block() -> *mut Status {
    (&raw mut BLOCK).cast()
}

/// What the game says about itself after each frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Report {
    /// What is on, by the game's own numbers.
    pub screen: u16,
    /// Whether a late frame would be felt now, and so counts as a lag frame.
    pub in_play: bool,
    /// Since Reset. It must change in every frame, since tools take a game whose ticks stop as hung.
    pub ticks: u32,
    /// For scripts and autosplitters.
    pub score: u16,
    /// What the fault screen shows, so that a fault can be met again.
    pub seed: u16,
}

/// `digest` is called only if a test has asked for it.
#[inline(always)]
pub(super) fn publish(report: Report, digest: impl FnOnce() -> u32) {
    if field!(digest_wanted) != 0 {
        field!(digest = digest());
    }
    field!(screen = report.screen);
    field!(score = report.score);
    field!(seed = report.seed);
    // Last, so that whoever sees it change may read the rest.
    field!(ticks = report.ticks);
}

pub(super) fn sign() {
    for (index, byte) in MAGIC.into_iter().enumerate() {
        // SAFETY: the magic is the block's first four bytes.
        unsafe { block().cast::<u8>().add(index).write_volatile(byte) }
    }
}

#[inline(always)]
pub(super) fn count_tick() {
    count!(ticks);
}

#[inline(always)]
pub(super) fn count_vblank() {
    count!(vblanks);
}

#[inline(always)]
pub(super) fn count_lag_frame() {
    field!(lag_frames = field!(lag_frames).saturating_add(1));
}

#[inline(always)]
pub(super) fn note_work(lines: u16) {
    if lines > field!(busiest_lines) {
        field!(busiest_lines = lines);
    }
}

pub(crate) fn faulted() -> bool {
    field!(fault) != 0
}

pub(crate) fn begin_fault(code: u16) {
    field!(fault = code);
}

/// A fault's report, padded with zeros, and the seed of the game that met it.
pub(crate) fn fault() -> ([u8; crate::status::REPORT_BYTES], u16) {
    // SAFETY: a field of integers, to which no reference exists.
    (unsafe { (*block()).report }, field!(seed))
}

pub(crate) fn describe_fault(text: &[u8]) {
    for (index, &byte) in text.iter().take(crate::status::REPORT_BYTES).enumerate() {
        // SAFETY: within the field, to which no reference exists.
        unsafe { (&raw mut (*block()).report[index]).write_volatile(byte) }
    }
}
