//! Text and a cycle timer, through VDP registers that only emulators such as BlastEm have.
//! The benchmark and the fault screen use them; normal play never does.

use super::{beam, cpu, vdp::CONTROL};
use core::sync::atomic::{Ordering::SeqCst, compiler_fence};

const PRINT: u16 = 0x9E00;
const START_TIMER: u16 = 0x9FC0;
const PRINT_TIMER: u16 = 0x9F00;

/// Prints a line in the emulator's log.
pub fn print(text: &[u8]) {
    text.iter().chain(&[0]).for_each(|&byte| CONTROL.write(PRINT | u16::from(byte)));
}

/// Prints the cycles that `work` takes, with interrupts masked unless it unmasks them.
#[inline(always)]
pub fn time<T>(work: impl FnOnce() -> T) -> T {
    cpu::mask_interrupts();
    CONTROL.write(START_TIMER);
    compiler_fence(SeqCst);
    let result = work();
    compiler_fence(SeqCst);
    print_timer();
    result
}

/// Prints the cycles since the timer was started, or else since power-on.
#[inline(always)]
pub fn print_timer() {
    CONTROL.write(PRINT_TIMER);
}

/// Holds the next vblank interrupt back until it is due, so that `present` will not have to wait.
pub fn await_vblank() {
    cpu::mask_interrupts();
    beam::await_pending_vblank();
}
