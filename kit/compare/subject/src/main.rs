//! Runs a file of cases: on the host it prints their results, and on the 68000 it is called.
#![cfg_attr(target_arch = "m68k", no_std, no_main, feature(asm_experimental_arch))]
#![cfg_attr(target_arch = "m68k", allow(unused_features))]

/// A case's number, and the case.
type Case = (u32, fn(u32) -> u32);

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// The results of the case at `index` for 19 seeds, folded into one.
#[no_mangle]
extern "C" fn run_case(index: usize) -> u32 {
    results(core::hint::black_box(CASES.as_slice())[index].1)
}

fn results(case: fn(u32) -> u32) -> u32 {
    (1..20).fold(0, |hash: u32, round| hash.rotate_left(1) ^ case(7919 * round))
}

#[cfg(not(target_arch = "m68k"))]
fn main() {
    for (index, (number, _)) in CASES.iter().enumerate() {
        println!("t{number} {:08x}", run_case(index));
    }
}

#[cfg(all(target_arch = "m68k", not(own_panic_handler)))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    extern "C" {
        fn abort() -> !;
    }
    // SAFETY: the runtime's `abort` takes nothing, and stops at an illegal instruction.
    unsafe { abort() }
}
