//! The rows of the benchmark that need the game's own art, tunes and generators.
//!
//! It prints names and cycle counts in BlastEm's log. `cargo xtask bench` reads them, and names the
//! part to measure in the save.
#![no_std]
#![no_main]

mod art;
mod den;
mod music;
mod vault;

use rimekit::{
    hw::{Console, SaveChip, debug},
    save::SaveRam,
};

rimekit::entry!(main);

fn main(_console: Console) -> ! {
    debug::print(b"timer");
    debug::time(|| ());
    let mut part = [0; 3];
    SaveChip::default().read(0, &mut part);
    match &part {
        b"art" => art::measure(),
        b"den" => den::measure(),
        b"sou" => music::measure(),
        b"vau" => vault::measure(),
        _ => panic!("the save names no part"),
    }
    debug::print(b"done");
    loop {
        debug::await_vblank();
    }
}
