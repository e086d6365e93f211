//! Parks the Z80. Its bus is held for good, so that the FM chip, the pads and DMA are always safe.

use super::{cpu, port::Port};

// SAFETY: the Z80's bus request and reset lines.
const BUS: Port<u16> = unsafe { Port::at(0xA1_1100) };
// SAFETY: as above.
const RESET: Port<u16> = unsafe { Port::at(0xA1_1200) };
const LINE: u16 = 0x0100;
const RAM: core::ops::Range<usize> = 0xA0_0000..0xA0_2000;

/// Takes the bus, resets the FM chip with the Z80, and clears the Z80's RAM.
pub(super) fn park() {
    BUS.write(LINE);
    RESET.write(0);
    cpu::wait::<192>();
    // The bus is never granted while reset is held.
    RESET.write(LINE);
    while BUS.read() & LINE != 0 {}
    for block in RAM.step_by(16) {
        for offset in 0..16 {
            // SAFETY: the Z80's RAM, which takes bytes only, and whose bus is ours.
            unsafe { Port::<u8>::at(block + offset) }.write(0);
        }
    }
}
