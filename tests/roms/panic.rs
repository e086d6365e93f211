//! A program that panics, for the tests of the fault screen.
#![no_std]
#![no_main]

use core::hint::black_box;
use rimekit::hw::{Console, Report};

rimekit::entry!(main);

fn main(mut console: Console) -> ! {
    console.report(Report { screen: 1, in_play: true, ticks: 0, score: 0, seed: 0xC0DE }, || 0);
    let table = [1_u8, 2, 3];
    loop {
        black_box(table[black_box(7)]);
    }
}
