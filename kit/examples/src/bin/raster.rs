//! Effects by line: a scroll for each, and colours that change in mid-screen.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    clock::Clock,
    gfx::{Colour, Frame, Level, PaletteLine, Plane, Point, Spot},
    hw::Console,
};

rimekit::entry!(main);
rimekit::resources!();

const SHORE: u8 = 160;
const WAVE: [i16; 16] = [0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1];
/// The water has one colour in lake.png. From each of these lines down it takes another.
const DEPTHS: [(u8, Colour); 3] =
    [(176, Colour::new(0, 1, 4)), (192, Colour::new(0, 1, 3)), (208, Colour::new(0, 0, 2))];

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_picture(&art::LAKE, Plane::Back, Spot::default());
    let [colours] = art::LAKE_COLOURS;
    *frame.palettes.line(PaletteLine::Two) = colours;
    let water = colours.iter().position(|&colour| colour == Colour::new(0, 2, 5));
    let water = water.expect("lake.png has this blue") as u8;
    while !frame.is_loaded() {
        console.present(&mut frame, &mut cues);
    }
    frame.palettes.set_brightness(Level::FULL);

    let (mut clock, mut ticks) = (Clock::default(), 0_u16);
    loop {
        clock.set_region(console.region());
        ticks = ticks.wrapping_add(clock.next_frame().into());
        // Like sprites, these last for one frame.
        if let Some(mut lines) = frame.scroll_lines(Point::default(), Point::default()) {
            lines.back.band(0..SHORE, (ticks / 4) as i16);
            lines.back.each(SHORE..224, |line| {
                let ripple = WAVE[usize::from(ticks / 4 + u16::from(line)) % WAVE.len()];
                (ticks / 2) as i16 + ripple
            });
        }
        for (line, colour) in DEPTHS {
            frame.splits.colours(line, PaletteLine::Two, water, &[colour]);
        }
        console.present(&mut frame, &mut cues);
    }
}
