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

/// Does some work with interrupts masked, and then puts the mask back as it was.
#[inline(always)]
pub(super) fn masked(work: impl FnOnce()) {
    let before: u16;
    // SAFETY: as above.
    unsafe { asm!("move.w %sr,{}", "move.w #0x2700,%sr", out(reg_data) before) }
    work();
    // SAFETY: as above.
    unsafe { asm!("move.w {},%sr", in(reg_data) before) }
}

/// Calls a routine of the start-up code, which the host lacks.
macro_rules! start_up {
    ($routine:ident() $(-> $result:ty)?) => {{
        #[cfg(target_arch = "m68k")]
        unsafe extern "C" {
            safe fn $routine() $(-> $result)?;
        }
        #[cfg(not(target_arch = "m68k"))]
        fn $routine() $(-> $result)? {
            unreachable!("only the console has this hardware")
        }
        $routine()
    }};
}

/// Sleeps until the next vblank, and returns with both interrupts masked. That vblank has no
/// handler. It unmasks and sleeps in one step, so that none is slept through.
#[inline(always)]
pub(super) fn await_vblank() {
    start_up!(rimekit_await_vblank())
}

/// Sleeps until Reset.
pub fn halt() -> ! {
    start_up!(rimekit_halt() -> !)
}

/// Lets at least `CYCLES` pass.
#[inline(always)]
pub(super) fn wait<const CYCLES: u16>() {
    // SAFETY: `nop` does nothing, for four cycles.
    unsafe { asm!(".rept {}", "nop", ".endr", const CYCLES.div_ceil(4), options(nomem, nostack)) }
}
