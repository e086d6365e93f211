//! Reads both pads at once. Each may have three buttons or six, or be missing, in any frame.

use super::{cpu, port::Port};
use crate::input::Wires;

// SAFETY: the first pad's data register; the second's is two bytes on.
const DATA: Port<u8> = unsafe { Port::at(0xA1_0003) };
// SAFETY: the pads' direction registers.
const DIRECTIONS: [Port<u8>; 2] = unsafe { [Port::at(0xA1_0009), Port::at(0xA1_000B)] };
/// The one line that the console drives.
const SELECT: u8 = 0x40;

pub(super) fn connect() {
    select(true);
    DIRECTIONS.iter().for_each(|direction| direction.write(SELECT));
}

/// Drives both select lines, and gives the pads two microseconds to answer. With the 8 cycles by
/// which a `movep` outlasts a `move`, each has as long as four `nop`s between two moves give.
#[inline(always)]
fn select(high: bool) {
    let both = if high { u16::from_be_bytes([SELECT; 2]) } else { 0 };
    // SAFETY: `movep` writes one byte to each data register.
    unsafe {
        asm!("movep.w {},0({})", in(reg_data) both, in(reg_addr) DATA.address().addr(), options(nomem, nostack))
    }
    cpu::wait::<8>();
}

#[inline(always)]
fn sample() -> u16 {
    let both;
    // SAFETY: `movep` reads one byte from each data register.
    unsafe {
        asm!("movep.w 0({}),{}", in(reg_addr) DATA.address().addr(), out(reg_data) both, options(nomem, nostack))
    }
    both
}

/// At most once a frame: a six-button pad counts the pulses, and needs a rest to start again.
#[inline(always)]
pub(super) fn read(wires: &mut Wires) {
    wires.first_high = sample();
    select(false);
    wires.first_low = sample();
    for high in [true, false, true, false] {
        select(high);
    }
    wires.third_low = sample();
    select(true);
    wires.last_high = sample();
}
