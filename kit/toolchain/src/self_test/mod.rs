//! A quick check of compilers that the kit was not tested with: `cases.rs` is built for the 68000
//! with them, and must give there what it gives here.

mod cases;

use crate::{Linker, Program, bare, output, root};
use anyhow::{Result, ensure};
use std::fs;

const PROGRAM: Program = Program::of("rimekit-self-test");
const SEEDS: [u32; 4] = [1, 7919, 0x8000_00FF, 0xDEAD_BEEF];

const MANIFEST: &str = r#"
[package]
name = "rimekit-self-test"
edition = "2024"

[workspace]
"#;

const MAIN: &str = r#"
#![no_std]
#![no_main]
mod cases;

#[unsafe(no_mangle)]
extern "C" fn run_case(both: &[u32; 2]) -> u32 { cases::CASES[both[0] as usize].1(both[1]) }

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe extern "C" { safe fn abort() -> !; }
    abort()
}
"#;

/// Builds in the project's own `target/`, which has `core` or will need it.
pub fn run(linker: &Linker) -> Result<()> {
    let folder = root().join("target/self-test");
    fs::create_dir_all(folder.join("src"))?;
    let turn = fs::File::create(folder.join("lock"))?;
    turn.lock()?;
    for (name, text) in [
        ("Cargo.toml", MANIFEST),
        ("bare.ld", bare::SCRIPT),
        ("src/main.rs", MAIN),
        ("src/cases.rs", include_str!("cases.rs")),
    ] {
        fs::write(folder.join(name), text)?;
    }
    output(linker.command(PROGRAM, Some(&folder.join("bare.ld")))?.current_dir(&folder))?;
    let mut program = bare::Loaded::read(&PROGRAM.elf())?;
    // The case and its seed go after the program, at an even address.
    let place = program.image.len().next_multiple_of(2);
    for (index, (name, case)) in (0_u32..).zip(cases::CASES) {
        for seed in SEEDS {
            program.image.resize(place, 0);
            program.image.extend([index, seed].map(u32::to_be_bytes).as_flattened());
            let outcome = bare::call(&program.image, program.entry, place as u32);
            let result =
                outcome.map_err(|fault| fault.context(format!("the case of {name}")))?.result;
            let right = case(seed);
            ensure!(result == right, "the case of {name} gives {result:08x}, not {right:08x}");
        }
    }
    Ok(())
}
