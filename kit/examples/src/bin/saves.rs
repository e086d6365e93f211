//! A number that outlasts the power, in the cartridge's battery RAM.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Font, Frame, Level, SCREEN_ROWS, Spot, text::decimal},
    hw::{Console, Report, SaveChip},
    input::{Buttons, Input},
    save::{Section, Store, room},
};

rimekit::entry!(main);

/// Its name, and its size in bytes.
const PRESSES: Section = Section::new("presses", 2);
const SECTIONS: &[Section] = &[PRESSES];
/// How much of a change one frame writes out.
const BYTES_A_FRAME: u16 = 128;

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_built_in_font();
    frame.palettes.set_brightness(Level::FULL);
    frame.display_mut().window_rows = SCREEN_ROWS;
    let number = frame.window.print(Spot::new(4, 12), &Font::BUILT_IN, "Presses of A, ever: ");

    let mut chip = SaveChip::default();
    let mut store = Store::<{ room(SECTIONS) }>::new(SECTIONS);
    store.open(&mut chip);
    let (mut input, mut report) = (Input::default(), Report::default());
    loop {
        // A section that was never set has no value.
        let presses: u16 = store.get(PRESSES).unwrap_or(0);
        if input.pads[0].pressed.contains(Buttons::A) {
            store.set(PRESSES, &presses.saturating_add(1));
        }
        store.sync(&mut chip, BYTES_A_FRAME);
        frame.window.print(number, &Font::BUILT_IN, decimal::<5>(presses, b' '));
        // Tests and scripts find this in the status block.
        (report.ticks, report.score) = (report.ticks.wrapping_add(1), presses);
        console.report(report, || 0);
        input.advance(console.present(&mut frame, &mut cues));
    }
}
