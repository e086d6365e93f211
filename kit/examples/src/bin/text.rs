//! Text and numbers: in the window, which never scrolls, and in a plane, which does.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Cell, Colour, Font, Frame, Level, PaletteLine, Plane, Point, Spot, text::decimal},
    hw::Console,
};

rimekit::entry!(main);

/// The front plane shows below these.
const WINDOW_ROWS: u8 = 16;

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_built_in_font();
    // The first colour of the first palette shows wherever nothing is drawn.
    frame.palettes.line(PaletteLine::Zero)[0] = Colour::new(0, 1, 3);
    frame.palettes.set_brightness(Level::FULL);
    frame.display_mut().window_rows = WINDOW_ROWS;

    let font = &Font::BUILT_IN;
    frame.window.print(Spot::new(4, 8), font, "Text stays until it is changed.");
    // Each print returns the spot after its text.
    let number = frame.window.print(Spot::new(4, 11), font, "Frames so far: ");
    frame.print(Plane::Front, Spot::new(4, 19), font, "This line is in a plane.");
    let mut frames = 0_u16;
    loop {
        frames = frames.wrapping_add(1);
        frame.window.print(number, font, decimal::<5>(frames, b' '));
        frame.scroll(Point::new(frames as i16, 0), Point::default());
        let blinking = Spot::new(4, 14);
        match frames % 64 {
            1 => _ = frame.window.print(blinking, font, "This line blinks."),
            48 => frame.window.fill(blinking, 17, 1, Cell::BLANK),
            _ => {}
        }
        console.present(&mut frame, &mut cues);
    }
}
