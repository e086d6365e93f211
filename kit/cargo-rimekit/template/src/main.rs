//! A sprite that moves with the pad, a line of text, and music.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    clock::Clock,
    gfx::{Colour, Font, Frame, Level, PaletteLine, Point, SCREEN_HEIGHT, SCREEN_WIDTH, Spot},
    hw::Console,
    input::{Buttons, Input},
};

rimekit::entry!(main);
rimekit::resources!();

const NAME: &str = env!("CARGO_PKG_NAME");
/// Pixels a tick.
const SPEED: i16 = 2;

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_tiles(&art::TILES);
    frame.load_built_in_font();
    let palette = frame.palettes.line(PaletteLine::Zero);
    *palette = art::PALETTE;
    palette[0] = Colour::new(1, 2, 4);
    frame.palettes.set_brightness(Level::FULL);
    frame.display_mut().window_rows = 3;
    frame.window.print(Spot::new(2, 2), &Font::BUILT_IN, NAME);
    cues.music(sound::Tune::Theme);

    let (mut clock, mut input) = (Clock::default(), Input::default());
    let mut hero = Point::new(SCREEN_WIDTH / 2, SCREEN_HEIGHT / 2);
    loop {
        let held = console.present(&mut frame, &mut cues);
        // One tick a frame, and on a 50 Hz console sometimes two.
        clock.set_region(console.region());
        for _ in 0..clock.next_frame() {
            input.advance(held);
            let step = |button| if input.pads[0].held.contains(button) { SPEED } else { 0 };
            hero.x = (hero.x + step(Buttons::RIGHT) - step(Buttons::LEFT)).clamp(0, SCREEN_WIDTH);
            hero.y = (hero.y + step(Buttons::DOWN) - step(Buttons::UP)).clamp(0, SCREEN_HEIGHT);
        }
        let picture = (hero.x + hero.y) as u16 / 8 % u16::from(art::HERO.pictures);
        art::HERO.draw(&mut frame.sprites, picture, hero, false);
    }
}
