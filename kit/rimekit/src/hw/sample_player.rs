//! The 68000's side of the sample player, which is `z80/sample-player.z80`.

use super::{cpu, fm, z80};
use crate::{
    audio::{Bank, Sample},
    clock::Region,
};
use core::hint::black_box;
use rimekit_formats::sound::{SAMPLE_BLOCK, SAMPLE_SILENT};

include!(concat!(env!("OUT_DIR"), "/sample_player.rs"));

const PAGE: usize = 256;
const SLOT_BYTES: u8 = 8;
/// Z80 opcodes, for its gate.
const OPEN: u8 = 0xC9;
const SHUT: u8 = 0x00;
/// Once past its gate the Z80 reads ROM for 116 of its cycles, which are 250 of the 68000's. Setting
/// up any DMA takes over 110.
const LAST_READ: u16 = 250 - 110;
/// In 256ths, for each step of 4 dB. A voice has half of the DAC's range, so no sum can clip.
const GAINS: [u16; SAMPLE_SILENT as usize + 1] = [128, 81, 51, 32, 20, 13, 8, 5, 0];

struct State {
    /// The address of the queue's next free place. The Z80 empties it faster than the sequencer can fill it.
    queued: usize,
    /// Each voice's slot. They go round, since the Z80 may be halfway through the one before.
    slots: [u8; 2],
    /// Whether a sample has been started. Until then the Z80 never leaves its own bus.
    reads_rom: bool,
}

static mut STATE: State = State { queued: z80::RAM + QUEUE, slots: [0; 2], reads_rom: false };

/// Changes one byte of the running player.
#[inline(never)]
fn patch(address: usize, byte: u8) {
    cpu::masked(|| z80::stopped(|| z80::write(address, byte)));
}

#[inline(always)]
pub(super) fn reads_rom() -> bool {
    // SAFETY: a byte is read, and no reference to the state outlives a masked stretch.
    unsafe { STATE.reads_rom }
}

/// Loads the player and silences the FM chip. The Z80 stays stopped.
pub(super) fn load() {
    z80::load(PROGRAM);
    fm::reset();
}

/// Writes a loaded player's tables of volume, and lets it run: `set_region` releases the Z80's bus.
pub(super) fn start(region: Region) {
    for (page, gain) in (VOLUMES..).step_by(PAGE).zip(GAINS) {
        // The lowest byte comes first. Silence is 64, and half a step more rounds to the nearest.
        let mut level = 0x4080 - 128 * gain;
        for byte in i8::MIN..=i8::MAX {
            z80::write(page + usize::from(byte as u8), (level >> 8) as u8);
            level += gain;
        }
    }
    set_region(region);
}

pub(super) fn set_region(region: Region) {
    patch(PACE + 3, u8::from(region == Region::Pal));
}

/// Keeps the Z80 off the 68000's bus, as a DMA needs, while it plays on from its own RAM. It has
/// enough there for a vblank. Interrupts must be masked.
#[inline(always)]
pub(super) fn shut_gate() {
    if reads_rom() {
        z80::stopped(|| z80::write(GATE, SHUT));
        cpu::wait::<LAST_READ>();
    }
}

/// The Z80 must be stopped.
#[inline(always)]
pub(super) fn open_gate() {
    z80::write(GATE, OPEN);
}

/// Makes a DMA apart from the vblank's others.
#[inline(always)]
pub(super) fn around_dma(send: impl FnOnce()) {
    cpu::masked(|| {
        shut_gate();
        send();
        z80::stopped(open_gate);
    });
}

/// Queues a write to the FM chip, of which the Z80 makes one between two outputs. With a `COUNT` of
/// 2, the second value follows to the register four lower, as a pitch does; with 3, the third then
/// goes to the keys. Compiled code would keep the Z80 stopped for three times as long.
#[inline(always)]
pub(super) fn queue<const COUNT: u8>(bank: Bank, register: u8, values: [u8; 3]) {
    // SAFETY: it masks interrupts, stops the Z80, and writes bytes within the queue's three pages.
    // Only this uses `queued`.
    unsafe {
        asm!(
            "move.w %sr,{mask}", "move.w #0x2700,%sr",
            "move.l ({queued}),{next}", "move.l {next},{entry}",
            "move.b #1,({bus})", "1: btst #0,({bus})", "bne.s 1b",
            "move.b {port},({entry})", "move.b {register},256({entry})", "move.b {first},512({entry})",
            ".if {count} > 1",
            "addq.b #1,{next}", "move.l {next},{entry}", "subq.b #4,{register}",
            "move.b {port},({entry})", "move.b {register},256({entry})", "move.b {second},512({entry})",
            ".endif",
            ".if {count} > 2",
            "addq.b #1,{next}", "move.l {next},{entry}",
            "move.b #{low},({entry})", "move.b #{keys},256({entry})", "move.b {third},512({entry})",
            ".endif",
            "move.b #0,({bus})", "addq.b #{count},3({queued})",
            "move.w {mask},%sr",
            queued = in(reg_addr) &raw mut STATE.queued, bus = in(reg_addr) z80::BUS.address(),
            port = in(reg_data) bank as u8, register = inout(reg_data) register => _,
            first = in(reg_data) values[0], second = in(reg_data) values[1], third = in(reg_data) values[2],
            mask = out(reg_data) _, next = out(reg_data) _, entry = out(reg_addr) _,
            count = const COUNT, low = const Bank::Low as u8, keys = const fm::KEYS,
            options(nostack),
        )
    }
}

/// The mode shares its register with the timer, which the Z80 writes in every group.
pub(super) fn set_mode(mode: u8) {
    patch(MODE + 1, mode | fm::TIMER_ON);
}

/// Starts a sample in the place of a voice's last.
#[inline(never)]
pub(super) fn play(voice: u8, sample: Option<&'static Sample>, softer: u8) {
    let mut slot = [0; 7];
    if let Some(sample) = sample.filter(|sample| sample.softer + softer < SAMPLE_SILENT) {
        let whole_blocks = (sample.bytes.len() / SAMPLE_BLOCK) as u16;
        let (blocks, step) = match sample.is_half_rate {
            true => (2 * whole_blocks, SAMPLE_BLOCK / 2),
            false => (whole_blocks, SAMPLE_BLOCK),
        };
        let before = sample.bytes.as_ptr().expose_provenance() - step;
        let ([many, few], [high, low]) = (blocks.to_be_bytes(), (before as u16).to_be_bytes());
        let volume = (VOLUMES / PAGE) as u8 + sample.softer + softer;
        slot = [few, many, step as u8, low, high | 0x80, (before >> 15) as u8, volume];
    }
    let (voice, is_heard) = (usize::from(voice % 2), slot[2] != 0);
    let page = VOICES + voice * PAGE;
    cpu::masked(|| {
        let state = &raw mut STATE;
        // SAFETY: interrupts are masked, and nothing here uses it by another way.
        let state = unsafe { &mut *state };
        let place = state.slots[voice].wrapping_add(SLOT_BYTES);
        state.slots[voice] = place;
        state.reads_rom |= is_heard;
        // Hidden from the optimiser, so that all is worked out before the Z80 stops.
        let (slot, first, pointer) = black_box((&slot, page + usize::from(place), page + PAGE - 1));
        z80::stopped(|| {
            slot.iter().enumerate().for_each(|(offset, &byte)| z80::write(first + offset, byte));
            z80::write(pointer, place);
        });
    });
}
