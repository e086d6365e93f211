//! The FM chip. Each write is followed by the longest that the chip can need for it, which is
//! less than its busy flag would make us wait.

use super::{cpu, port::Port};
use crate::audio::Bank;

const PORTS: usize = 0xA0_4000;
const KEYS: u8 = 0x28;

// The gaps, in cycles, less the eight that the next write takes at the least.
const AFTER_ADDRESS: u16 = 17 - 8;
const AFTER_REGISTER: u16 = 83 - 8;
const AFTER_PITCH: u16 = 47 - 8;
const AFTER_KEYS: u16 = 112 - 8;

#[inline(always)]
fn write<const GAP: u16>(bank: Bank, register: u8, value: u8) {
    // SAFETY: a bank's address and data ports, on the Z80's bus, which is ours for good.
    let [address, data] = [0, 1].map(|port| unsafe { Port::at(PORTS + bank as usize + port) });
    address.write(register);
    cpu::wait::<AFTER_ADDRESS>();
    data.write(value);
    cpu::wait::<GAP>();
}

#[inline(always)]
pub(super) fn set(bank: Bank, register: u8, value: u8) {
    write::<AFTER_REGISTER>(bank, register, value);
}

/// The high byte is latched until the low byte comes.
#[inline(always)]
pub(super) fn set_pitch(bank: Bank, register: u8, [high, low]: [u8; 2]) {
    write::<AFTER_PITCH>(bank, register + 4, high);
    write::<AFTER_PITCH>(bank, register, low);
}

#[inline(always)]
pub(super) fn set_keys(keys: u8) {
    write::<AFTER_KEYS>(Bank::Low, KEYS, keys);
}

/// Turns off the vibrato, the timers, the DAC and every key, and opens both speakers.
#[inline(never)]
pub(super) fn silence() {
    for register in [0x22, 0x27, 0x2B] {
        write::<AFTER_KEYS>(Bank::Low, register, 0);
    }
    for (bank, first_key) in [(Bank::Low, 0), (Bank::High, 4)] {
        for channel in 0..3 {
            set_keys(first_key + channel);
            set(bank, 0xB4 + channel, 0xC0);
        }
    }
}
