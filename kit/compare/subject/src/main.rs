//! Runs a file of cases: on the host it prints their results, and on the 68000 it is called.
#![cfg_attr(target_arch = "m68k", no_std, no_main, feature(asm_experimental_arch))]
#![cfg_attr(target_arch = "m68k", allow(unused_features))]

/// A case's number, and the case.
type Case = (u32, fn(u32) -> u32);

include!(concat!(env!("OUT_DIR"), "/cases.rs"));

/// The results of a case, folded into one. The high word says for how many seeds, and the low word
/// which case.
#[no_mangle]
extern "C" fn run_case(both: u32) -> u32 {
    let case = core::hint::black_box(CASES.as_slice())[both as u16 as usize].1;
    (0..both >> 16).fold(0, |hash: u32, round| hash.rotate_left(1) ^ case(7919 * (round + 1)))
}

#[cfg(not(target_arch = "m68k"))]
fn main() {
    let seeds: u32 = std::env::args().nth(1).and_then(|it| it.parse().ok()).unwrap_or(1);
    for (index, (number, _)) in (0..).zip(CASES) {
        println!("t{number} {:08x}", run_case(seeds << 16 | index));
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
