//! The kit's rows of the benchmark, through the calls that a game makes.
//!
//! It prints each workload's name in BlastEm's log, and then three cycle counts a frame: for the
//! rules, for the drawing, and for `present` with its vblank.
#![no_std]
#![no_main]

mod mixed;
mod swarm;

use core::hint::black_box;
use fixed::types::I8F8;
use rimekit::{
    audio::Cues,
    gfx::{Cell, Frame, Level, Plane, Point, SCREEN_ROWS, Spot, text},
    hw::{Console, debug},
};

rimekit::entry!(main);

const FRAMES: u16 = 256;

/// Something to time. Its rules and its drawing are compiled apart, as a game's are.
trait Workload {
    fn tick(&mut self) {}

    fn draw(&mut self, _: &mut Frame) {}

    /// Shows that the work was the same as the peer's.
    fn sum(&self) -> u16 {
        0
    }
}

struct Idle;

impl Workload for Idle {}

/// The 32 pixels at the edge of a scrolling map.
struct Column {
    cells: [[Cell; SCREEN_ROWS as usize]; 4],
    place: u8,
}

impl Workload for Column {
    fn draw(&mut self, frame: &mut Frame) {
        self.place = self.place.wrapping_add(4);
        let staged = frame.stage_columns(Plane::Front, Spot::new(self.place, 0), 4, SCREEN_ROWS);
        let columns = staged.expect("an empty frame has room").as_chunks_mut().0;
        columns.iter_mut().zip(&self.cells).for_each(|(column, cells)| *column = *cells);
    }
}

/// A scroll for each line of both planes, of which 64 lines ripple.
struct Ripple([i16; 256]);

impl Workload for Ripple {
    fn draw(&mut self, frame: &mut Frame) {
        let lines = frame.scroll_lines(Point::new(80, 0), Point::new(20, 0));
        lines
            .expect("an empty frame has room")
            .back
            .each(160..224, |line| self.0[usize::from(line)]);
    }
}

struct Bench {
    console: Console,
    frame: Frame,
    cues: Cues,
}

impl Bench {
    /// Shows a frame whose vblank is already due, so that no waiting is counted.
    #[inline(never)]
    fn present(&mut self) {
        debug::await_vblank();
        debug::time(|| black_box(self.console.present(&mut self.frame, &mut self.cues)));
    }

    #[inline(never)]
    fn measure(&mut self, name: &str, mut work: impl Workload) {
        let work = black_box(&mut work);
        debug::print(b"settling");
        (0..2).for_each(|_| self.present());
        debug::print(name.as_bytes());
        for _ in 0..FRAMES {
            debug::time(|| work.tick());
            black_box(&mut *work);
            debug::time(|| work.draw(&mut self.frame));
            self.present();
        }
        debug::print(&text::decimal::<5>(work.sum(), b'0'));
    }
}

#[inline(never)]
fn multiply(products: &mut [I8F8], left: &[I8F8], right: &[I8F8]) {
    for (product, (left, right)) in products.iter_mut().zip(left.iter().zip(right)) {
        *product = *left * *right;
    }
}

fn measure_multiplies() {
    let factors = |step: i16| -> [I8F8; 256] {
        core::array::from_fn(|index| I8F8::from_bits((index as i16 - 128) * step))
    };
    let (left, right, mut products) = (factors(13), factors(-7), factors(0));
    let slices = black_box((&mut products[..], &left[..], &right[..]));
    debug::print(b"multiplies");
    debug::time(|| multiply(slices.0, slices.1, slices.2));
    black_box(&products);
}

fn main(console: Console) -> ! {
    debug::print(b"boot");
    debug::print_timer();
    debug::print(b"timer");
    debug::time(|| ());
    let mut bench = Bench { console, frame: Frame::default(), cues: Cues::default() };
    bench.frame.palettes.set_brightness(Level::FULL);
    bench.measure("idle", Idle);
    bench.measure("column", Column { cells: [[Cell(1); _]; _], place: 0 });
    bench.measure("swarm", swarm::Swarm::new());
    bench.measure("mixed", mixed::Scene::new());
    bench.measure("ripple", Ripple([1; _]));
    measure_multiplies();
    debug::print(b"done");
    loop {
        debug::await_vblank();
    }
}
