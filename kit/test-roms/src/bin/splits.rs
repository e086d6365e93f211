//! A picture with scroll by line and every kind of split, whose each pixel a test can foretell.
//!
//! A makes frames late, B dims them, C leaves the splits out, and Start fills the vblank. The
//! score shows what the two ports hold, and the ticks are the clock's.
#![no_std]
#![no_main]

use core::hint::black_box;
use rimekit::{
    audio::Cues,
    clock::Clock,
    gfx::{Cell, Colour, Even, Frame, Level, PaletteLine, Plane, Point, Spot, Tile, Tiles, Words},
    hw::{Console, Report},
    input::Buttons,
};

rimekit::entry!(main);

/// Tile 1 has colours 1 to 8 from left to right, and tile 2 has 8 to 15. Tile 3 is a thin post.
const TILE_ROWS: [[u16; 2]; 3] = [[0x1234, 0x5678], [0x89AB, 0xCDEF], [0x1000, 0]];
static BALLAST: Even<[u8; 4700]> = Even([0; _]);

fn main(mut console: Console) -> ! {
    let (mut frame, mut cues) = (Frame::default(), Cues::default());
    let (mut clock, mut ticks) = (Clock::new(console.region()), 0);
    for row in 0..48 {
        load_row(&mut frame, row);
        console.present(&mut frame, &mut cues);
    }
    *frame.palettes.line(PaletteLine::Zero) = core::array::from_fn(|index| shade(index as u16, 0));
    frame.palettes.line(PaletteLine::One)[1] = Colour::new(7, 7, 7);
    let mut held = Buttons::empty();
    loop {
        clock.set_region(console.region());
        ticks += u32::from(clock.next_frame());
        draw(&mut frame, held);
        // Divisions are the slowest instructions for an interrupt to wait for.
        for _ in 0..if held.contains(Buttons::A) { 1200 } else { 150 } {
            black_box(black_box(i16::MIN + 1).checked_div(black_box(3)));
        }
        let [first, second] = console.pads().map(|kind| kind as u16);
        let score = 10 * first + second;
        console.report(Report { screen: 0, in_play: true, ticks, score, seed: 0 }, || 0);
        [held, _] = console.present(&mut frame, &mut cues);
    }
}

const fn shade(index: u16, blue: u16) -> Colour {
    Colour::new(index % 8, index / 8 * 4, blue)
}

fn load_row(frame: &mut Frame, row: u8) {
    for (tile, words) in (1..).zip(TILE_ROWS) {
        let pixels = frame.stage_tiles(Tile(tile), 1).expect("the frame has room");
        pixels.as_chunks_mut().0.fill(words.map(Cell));
    }
    let back = frame.stage_rows(Plane::Back, Spot::new(0, row), 64, 1).expect("likewise");
    back.fill(Cell(if row < 32 { 1 } else { 2 }));
    if row < 28 {
        let post = frame.stage_rows(Plane::Front, Spot::new(0, row), 1, 1).expect("likewise");
        post.fill(Cell::new(Tile(3), PaletteLine::One));
    }
}

fn draw(frame: &mut Frame, held: Buttons) {
    let mut lines = frame.scroll_lines(Point::new(-40, 0), Point::new(3, 0)).expect("it is first");
    lines.back.band(30..50, 5);
    lines.back.each(100..224, |line| i16::from(line / 2));
    lines.front.each(60..224, |line| -i16::from(line));
    let dimmed = held.contains(Buttons::B);
    frame.palettes.set_brightness(if dimmed { Level::eighths(4) } else { Level::FULL });
    if held.contains(Buttons::START) {
        assert!(frame.put_tiles(&Tiles { pixels: Words::new(&BALLAST), home: Tile(4) }));
    }
    if held.contains(Buttons::C) {
        return;
    }
    let splits = &mut frame.splits;
    for (blue, line) in (1..).zip([16, 19, 23, 28, 70, 71]) {
        assert!(splits.colours(line, PaletteLine::Zero, 2, &[shade(2, blue)]));
    }
    let deep: [Colour; 7] = core::array::from_fn(|index| shade(8 + index as u16, 7));
    assert!(splits.scroll(120, 104, 136));
    assert!(splits.colours(120, PaletteLine::Zero, 8, &deep));
    assert!(splits.colours(222, PaletteLine::Zero, 15, &[shade(15, 5)]));
}
