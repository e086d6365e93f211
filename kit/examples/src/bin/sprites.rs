//! Many animated sprites. The rules move them, and each frame lists them afresh.
#![no_std]
#![no_main]

use rimekit::{
    audio::Cues,
    clock::Clock,
    gfx::{Colour, Frame, Level, PaletteLine, Point, SCREEN_HEIGHT, SCREEN_WIDTH},
    hw::Console,
};

rimekit::entry!(main);
rimekit::resources!();

struct Ball {
    at: Point,
    /// Pixels a tick.
    step: Point,
}

impl Ball {
    fn new(number: i16) -> Self {
        let at = Point::new(number * 97 % SCREEN_WIDTH, number * 59 % SCREEN_HEIGHT);
        Self { at, step: Point::new(1 + number % 3, 1 + number % 2) }
    }

    fn tick(&mut self) {
        self.at = self.at.offset(self.step.x, self.step.y);
        if !(0..SCREEN_WIDTH).contains(&self.at.x) {
            self.step.x = -self.step.x;
        }
        if !(0..SCREEN_HEIGHT).contains(&self.at.y) {
            self.step.y = -self.step.y;
        }
    }

    fn picture(&self) -> u16 {
        self.at.x as u16 / 8 % u16::from(art::HERO.pictures)
    }
}

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    frame.load_tiles(&art::TILES);
    let palette = frame.palettes.line(PaletteLine::Zero);
    *palette = art::PALETTE;
    palette[0] = Colour::new(0, 1, 3);
    frame.palettes.set_brightness(Level::FULL);

    // A line of the picture shows 320 pixels of sprites at most, which is ten of these.
    let mut balls: [Ball; 16] = core::array::from_fn(|number| Ball::new(number as i16));
    let mut clock = Clock::default();
    loop {
        clock.set_region(console.region());
        for _ in 0..clock.next_frame() {
            balls.iter_mut().for_each(Ball::tick);
        }
        frame
            .sprites
            .extend(balls.iter().map(|ball| art::HERO.place(ball.picture(), ball.at, false)));
        console.present(&mut frame, &mut cues);
    }
}
