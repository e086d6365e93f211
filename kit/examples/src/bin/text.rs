//! Text and numbers in the window, which lies over the picture and never scrolls.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Cell, Colour, Font, Frame, Level, PaletteLine, SCREEN_ROWS, Spot, text::decimal},
    hw::Console,
};

rimekit::entry!(main);

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_built_in_font();
    // The first colour of the first palette shows wherever nothing is drawn.
    frame.palettes.line(PaletteLine::Zero)[0] = Colour::new(0, 1, 3);
    frame.palettes.set_brightness(Level::FULL);
    frame.display_mut().window_rows = SCREEN_ROWS;

    let font = &Font::BUILT_IN;
    frame.window.print(Spot::new(4, 8), font, "Text stays until it is changed.");
    // Each print returns the spot after its text.
    let number = frame.window.print(Spot::new(4, 11), font, "Frames so far: ");
    let mut frames = 0_u16;
    loop {
        frames = frames.wrapping_add(1);
        frame.window.print(number, font, decimal::<5>(frames, b' '));
        let blinking = Spot::new(4, 14);
        match frames % 64 {
            1 => _ = frame.window.print(blinking, font, "This line blinks."),
            48 => frame.window.fill(blinking, 17, 1, Cell::BLANK),
            _ => {}
        }
        console.present(&mut frame, &mut cues);
    }
}
