//! The workloads that SGDK was measured on, through the interfaces that the game uses.
//!
//! It prints each workload's name, and then two cycle counts a frame, in BlastEm's log: for the
//! drawing, and for `present` with its vblank. `cargo xtask bench` reads them, and names the
//! part to measure in the save.
#![no_std]
#![no_main]

mod den;
mod music;
mod sprites;
mod vault;

use core::hint::black_box;
use rimekit::{
    audio::Cues,
    gfx::{Cell, Frame, Level, Plane, SCREEN_ROWS, Spot, SpriteList},
    hw::{Console, SaveChip, debug},
    input::Buttons,
    save::SaveRam,
};
use sprites::Swarm;

rimekit::entry!(main);

const FRAMES: u16 = 256;

struct Bench {
    console: Console,
    frame: Frame,
    cues: Cues,
    held: [Buttons; 2],
}

impl Bench {
    /// Shows a frame whose vblank is already due, so that no waiting is counted.
    #[inline(never)]
    fn present(&mut self) {
        debug::await_vblank();
        debug::time(|| self.held = self.console.present(&mut self.frame, &mut self.cues));
        black_box(&self.held);
    }

    #[inline(never)]
    fn measure(&mut self, name: &str, frames: u16, mut draw: impl FnMut(&mut Frame)) {
        debug::print(b"settling");
        (0..2).for_each(|_| self.present());
        debug::print(name.as_bytes());
        for _ in 0..frames {
            debug::time(|| draw(&mut self.frame));
            self.present();
        }
    }

    fn measure_sprites(
        &mut self,
        name: &str,
        count: i16,
        play: impl Fn(&mut Swarm, &mut SpriteList),
    ) {
        let mut swarm = Swarm::new(black_box(count));
        self.measure(name, FRAMES, |frame| play(&mut swarm, &mut frame.sprites));
        debug::print(b"sum");
        debug::print(&rimekit::gfx::text::decimal::<5>(swarm.sum(), b'0'));
    }
}

fn main(console: Console) -> ! {
    debug::print(b"boot");
    debug::print_timer();
    let mut bench =
        Bench { console, frame: Frame::default(), cues: Cues::default(), held: Default::default() };
    bench.frame.palettes.set_brightness(Level::FULL);

    debug::print(b"timer");
    debug::time(|| ());
    let mut part = [0; 3];
    SaveChip::default().read(0, &mut part);
    match &part {
        b"den" => den::measure(&mut bench),
        b"sou" => music::measure(),
        b"vau" => vault::measure(),
        _ => measure_workloads(&mut bench),
    }
    debug::print(b"done");
    loop {
        debug::await_vblank();
    }
}

fn measure_workloads(bench: &mut Bench) {
    bench.measure("idle", FRAMES, |_| ());

    // The column is ready, as SGDK's was: what is measured is getting it into the plane.
    let mut place = 0_u8;
    bench.measure("column", FRAMES, |frame| {
        place = place.wrapping_add(4);
        let staged = frame.stage_columns(Plane::Front, Spot::new(place, 0), 4, SCREEN_ROWS);
        black_box::<&mut [Cell]>(staged.expect("an empty frame has room"));
    });

    for (count, together, apart) in [(20, "20", "20 apart"), (79, "79", "79 apart")] {
        bench.measure_sprites(together, count, Swarm::play);
        bench.measure_sprites(apart, count, Swarm::play_in_two_passes);
    }
}
