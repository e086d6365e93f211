//! The Z80's bus, its reset line and its RAM.

use super::{cpu, port::Port};

// SAFETY: the Z80's bus request line. Only its lowest bit means anything.
pub(super) const BUS: Port<u8> = unsafe { Port::at(0xA1_1100) };
// SAFETY: its reset line, likewise.
const RESET: Port<u8> = unsafe { Port::at(0xA1_1200) };
pub(super) const RAM: usize = 0xA0_0000;
const RAM_BYTES: usize = 0x2000;

/// Asks the Z80 to stop, which it does within an instruction. Interrupts must stay masked until
/// [`release`], since their handlers take the bus too.
#[inline(always)]
fn request() {
    BUS.write(1);
}

#[inline(always)]
fn release() {
    BUS.write(0);
}

#[inline(always)]
fn await_grant() {
    while BUS.read() & 1 != 0 {}
}

/// Does some work while the Z80 stands still. Interrupts must be masked.
#[inline(always)]
pub(super) fn stopped(work: impl FnOnce()) {
    request();
    await_grant();
    work();
    release();
}

/// Writes to the Z80's RAM, which takes bytes only. The Z80 must be stopped.
#[inline(always)]
pub(super) fn write(address: usize, byte: u8) {
    // SAFETY: callers keep within that RAM, and Rust owns nothing near it.
    unsafe { Port::<u8>::at(RAM + address) }.write(byte);
}

/// Takes the bus and keeps it, puts a program in cleared RAM, and resets the Z80 and the FM chip.
pub(super) fn load(program: &[u8]) {
    request();
    // The bus is never granted while reset is held.
    RESET.write(1);
    await_grant();
    for block in (0..RAM_BYTES).step_by(16) {
        (0..16).for_each(|offset| write(block + offset, 0));
    }
    program.iter().enumerate().for_each(|(address, &byte)| write(address, byte));
    RESET.write(0);
    cpu::wait::<192>();
    RESET.write(1);
    await_grant();
}
