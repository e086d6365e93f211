//! The PSG: three square waves and a noise.

use super::{cpu, port::Port};

// SAFETY: the PSG's one register, which is only ever written.
const PSG: Port<u8> = unsafe { Port::at(0xC0_0011) };
const MUTES: [u8; 4] = [0x9F, 0xBF, 0xDF, 0xFF];
const WHITE_NOISE_AT_THIRD_TONE: u8 = 0xE7;

#[inline(always)]
pub(super) fn write(command: u8) {
    PSG.write(command);
}

/// A tone's two bytes get a wide margin: too close, they give wrong notes on a console.
#[inline(always)]
pub(super) fn set_tone(command: u8, high: u8) {
    write(command);
    cpu::wait::<{ 70 - 8 }>();
    write(high);
}

/// Reset does not reach the PSG, so a note would go on sounding without this.
pub(super) fn silence() {
    for command in MUTES.into_iter().chain([WHITE_NOISE_AT_THIRD_TONE]) {
        write(command);
        cpu::wait::<64>();
    }
}
