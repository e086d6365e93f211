//! The kit on the console, by way of the programs in `src/bin`.

mod art;
mod banks;
mod console;
mod samples;

use rimekit_toolchain::{Linker, Program, Rom};

fn built(name: &'static str) -> Vec<u8> {
    let program = Program { name, features: "rom", ..Program::of("rimekit-test-roms") };
    let build = || {
        let linker = Linker::from_source()?;
        linker.build(&mut linker.command(program, None)?)?;
        Rom::seal(&program.elf())
    };
    build().expect("the program builds").bytes
}
