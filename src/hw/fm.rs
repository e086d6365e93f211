//! The FM chip. Its busy flag lasts longer than it needs for any write, so it is never polled:
//! writes are spaced by time instead, and a test on the watched bus holds them to it.

use super::{cpu, port::Port};
use crate::audio::Bank;
use core::arch::asm;

// SAFETY: the first bank's address port, on the Z80's bus, which is ours for good.
const PORTS: Port<u8> = unsafe { Port::at(0xA0_4000) };
const KEYS: u8 = 0x28;
/// In cycles, less the twelve of the write before it.
const AFTER_PITCH: u16 = 47 - 12;
const LONGEST_GAP: u16 = 112;

#[inline(always)]
pub(super) fn set(bank: Bank, register: u8, value: u8) {
    let ports = PORTS.address().wrapping_offset(bank as isize);
    // SAFETY: a bank's address port and then its data port, with the 17 cycles due between them.
    unsafe {
        asm!(
            "move.b {register},({ports})", "nop", "nop", "nop", "move.b {value},1({ports})",
            register = in(reg_data) register, value = in(reg_data) value, ports = in(reg_addr) ports.addr(),
            options(nomem, nostack),
        )
    }
}

/// The high byte is latched until the low byte comes. The keys may follow at once.
#[inline(always)]
pub(super) fn set_pitch(bank: Bank, register: u8, high: u8, low: u8) {
    set(bank, register + 4, high);
    cpu::wait::<AFTER_PITCH>();
    set(bank, register, low);
    cpu::wait::<AFTER_PITCH>();
}

#[inline(always)]
pub(super) fn set_keys(keys: u8) {
    set(Bank::Low, KEYS, keys);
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
