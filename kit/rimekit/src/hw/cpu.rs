//! The 68000's interrupt mask, and short waits.

#[inline(always)]
pub fn mask_interrupts() {
    // SAFETY: all code runs in supervisor mode.
    unsafe { asm!("move.w #0x2700,%sr") }
}

#[inline(always)]
pub(super) fn unmask_interrupts() {
    // SAFETY: as above. To the compiler this may read and write any memory, as the handler does.
    unsafe { asm!("move.w #0x2000,%sr") }
}

/// Lets one vblank interrupt through, with no handler: start.s knows this sleep by its mask of 1.
/// It unmasks and sleeps in one step, so that none is slept through.
#[inline(always)]
pub(super) fn await_vblank() {
    // SAFETY: as above.
    unsafe { asm!("stop #0x2100", "move.w #0x2700,%sr") }
}

pub fn halt() -> ! {
    loop {
        // SAFETY: as above.
        unsafe { asm!("stop #0x2700") }
    }
}

/// Lets at least `CYCLES` pass.
#[inline(always)]
pub(super) fn wait<const CYCLES: u16>() {
    // SAFETY: `nop` does nothing, for four cycles.
    unsafe { asm!(".rept {}", "nop", ".endr", const CYCLES.div_ceil(4), options(nomem, nostack)) }
}
