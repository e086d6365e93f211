//! A packed picture that loads in plain sight, the kit's font, and a figure of 128 pixels that
//! changes its pose in every frame. A shows it in a coat, and B holds its first pose.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    gfx::{Font, Frame, Level, PaletteLine, Plane, Point, Spot},
    hw::{Console, Report},
    input::Buttons,
};

rimekit::entry!(main);
rimekit::resources!();

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    *frame.palettes.line(PaletteLine::Zero) = art::COLOURS;
    frame.palettes.set_brightness(Level::FULL);
    frame.load_built_in_font();
    frame.load_picture(&art::WALL, Plane::Back, Spot::new(0, 8));
    frame.display_mut().window_rows = 6;
    for ascii in 0..96 {
        frame.window.print(Spot::new(ascii % 16, ascii / 16), &Font::BUILT_IN, [b' ' + ascii]);
    }
    let ([mut giant], mut held, mut ticks) = (art::GIANT, Buttons::empty(), 0);
    loop {
        ticks += 1;
        let poses = if held.contains(Buttons::A) { art::COATS[1] } else { art::POSES };
        let nth = if held.contains(Buttons::B) { 0 } else { ticks as usize / 2 % poses.len() };
        giant.draw(&mut frame, &poses[nth], Point::new(256, 192), false);
        console.report(Report { screen: 0, in_play: true, ticks, score: 0, seed: 0 }, || 0);
        [held, _] = console.present(&mut frame, &mut cues);
    }
}
