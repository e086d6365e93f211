//! The FM chip at start-up. From then on only the sample player touches it.

use super::{cpu, port::Port};
use crate::audio::Bank;

pub(super) const KEYS: u8 = 0x28;
/// For register $27: timer A runs and raises its flag, which this also clears.
pub(super) const TIMER_ON: u8 = 0x15;
/// The registers of the vibrato, of a timer of 16 steps, and of the DAC's switch.
const SETTINGS: [(u8, u8); 5] = [(0x22, 0), (0x24, 0xFC), (0x25, 0), (0x27, TIMER_ON), (0x2B, 0)];

/// The busy flag lasts longer than any write needs, so this waits for the longest need instead.
#[inline(never)]
fn set(bank: Bank, register: u8, value: u8) {
    let data = 0xA0_4000 + bank as usize;
    // SAFETY: a bank's address port, and its data port.
    let [address, data] = unsafe { [Port::<u8>::at(data - 1), Port::at(data)] };
    address.write(register);
    cpu::wait::<17>();
    data.write(value);
    cpu::wait::<112>();
}

/// Turns off the vibrato, the DAC and every key, opens both speakers, and starts the timer. The Z80
/// must be stopped.
pub(super) fn reset() {
    SETTINGS.iter().for_each(|&(register, value)| set(Bank::Low, register, value));
    for (bank, first_key) in [(Bank::Low, 0), (Bank::High, 4)] {
        for channel in 0..3 {
            set(Bank::Low, KEYS, first_key + channel);
            set(bank, 0xB4 + channel, 0xC0);
        }
    }
}
