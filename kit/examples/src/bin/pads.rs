//! What is plugged into each port, and what it holds.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Cell, Font, Frame, Level, SCREEN_COLUMNS, SCREEN_ROWS, Spot},
    hw::Console,
    input::{Input, PadKind},
};

rimekit::entry!(main);

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_built_in_font();
    frame.palettes.set_brightness(Level::FULL);
    frame.display_mut().window_rows = SCREEN_ROWS;

    let (font, mut input) = (&Font::BUILT_IN, Input::default());
    loop {
        input.advance(console.present(&mut frame, &mut cues));
        for ((row, pad), kind) in [9, 16].into_iter().zip(input.pads).zip(console.pads()) {
            let name = match kind {
                PadKind::Unplugged => "No pad",
                PadKind::ThreeButton => "A pad with three buttons",
                PadKind::SixButton => "A pad with six buttons",
            };
            frame.window.fill(Spot::new(0, row), SCREEN_COLUMNS, 3, Cell::BLANK);
            frame.window.print(Spot::new(4, row), font, name);
            // `pad.pressed` has only those that went down in this tick.
            let mut at = Spot::new(4, row + 2);
            for (button, _) in pad.held.iter_names() {
                at = frame.window.print(at, font, button);
                at.column += 1;
            }
        }
    }
}
