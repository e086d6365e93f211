//! The FM chip. Its busy flag lasts longer than it needs for any write, so it is never polled:
//! writes are spaced by time instead, and a test on the watched bus holds them to it.

use super::cpu;
use crate::audio::{Bank, Pitch};

const KEYS: u8 = 0x28;
/// In cycles, less the eight of the write before it.
const AFTER_PITCH: u16 = 47 - 8;
/// What `set_keys` spends before its first write.
const KEYS_LEAD: u16 = 12;
const LONGEST_GAP: u16 = 112;

#[inline(always)]
pub(super) fn set(bank: Bank, register: u8, value: u8) {
    // SAFETY: a bank's address port and then its data port, with the 17 cycles due between them.
    unsafe {
        asm!(
            "move.b {register},({ports})", "nop", "nop", "nop", "move.b {value},1({ports})",
            register = in(reg_data) register, value = in(reg_data) value, ports = in(reg_addr) bank as usize,
            options(nomem, nostack),
        )
    }
}

/// The high byte is latched until the low byte comes. Each byte is
/// fetched in the gap before its write, which takes the place of a `nop`.
#[inline(always)]
pub(super) fn set_pitch(bank: Bank, register: u8, pitch: &Pitch) {
    // SAFETY: as in `set`, twice; it reads the two bytes of `pitch`.
    unsafe {
        asm!(
            "addq.b #4,{register}",
            "move.b {register},({ports})", "subq.b #4,{register}", "nop", "move.b ({pitch}),1({ports})",
            ".rept {gap}", "nop", ".endr",
            "move.b {register},({ports})", "nop", "move.b 1({pitch}),1({ports})",
            register = inout(reg_data) register => _, pitch = in(reg_addr) pitch.as_ptr(),
            ports = in(reg_addr) bank as usize, gap = const AFTER_PITCH.div_ceil(4),
            options(readonly, nostack),
        )
    }
}

#[inline(always)]
pub(super) fn set_note(bank: Bank, register: u8, pitch: &Pitch, keys: u8) {
    set_pitch(bank, register, pitch);
    cpu::wait::<{ AFTER_PITCH - KEYS_LEAD }>();
    set_keys(keys);
}

#[inline(always)]
pub(super) fn set_keys(keys: u8) {
    // SAFETY: as in `set`. The ports are named in full, which fills most of the gap between them.
    unsafe {
        asm!(
            "move.b #{register},{ports}", "nop", "nop", "move.b {keys},{ports}+1",
            register = const KEYS, keys = in(reg_data) keys, ports = const Bank::Low as usize,
            options(nomem, nostack),
        )
    }
}

/// Turns off the vibrato, the timers, the DAC and every key, and opens both speakers.
#[inline(never)]
pub(super) fn silence() {
    let set = |bank, register, value| {
        set(bank, register, value);
        cpu::wait::<LONGEST_GAP>();
    };
    for register in [0x22, 0x27, 0x2B] {
        set(Bank::Low, register, 0);
    }
    for (bank, first_key) in [(Bank::Low, 0), (Bank::High, 4)] {
        for channel in 0..3 {
            set(Bank::Low, KEYS, first_key + channel);
            set(bank, 0xB4 + channel, 0xC0);
        }
    }
}
