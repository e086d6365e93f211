//! The busiest frame of a game in the ROM: where it was, and what it spent its time on.

use crate::{host::Held, trace::Cycles, twin::Twin};
use anyhow::Result;
use rimefang::shell::App;
use rimekit_harness::Setup;

/// The lines that a frame may take on NTSC and on PAL.
pub const MOST_LINES: [u16; 2] = [240, 295];
const MARK_FRAMES: usize = 32;
/// The status block tells of a frame's lines at most this many frames later.
const LATE_FRAMES: usize = 3;

/// The console after some frame, from which the probe can go on.
#[derive(Clone)]
struct Mark {
    frame: usize,
    setup: Setup,
    ram: Vec<u8>,
}

#[derive(Default)]
pub struct Busiest {
    pub lines: u16,
    pub place: String,
    is_pal: bool,
    /// The latest two, the older first.
    marks: [Option<Mark>; 2],
    /// A mark from before that frame, and the presses since.
    approach: Option<(Mark, Vec<Held>)>,
}

impl Busiest {
    /// Call it after each frame. `place` says what is going on.
    pub fn follow(&mut self, twin: &mut Twin, place: impl FnOnce(&App) -> String) {
        let frame = twin.host.presses.len();
        if twin.status.busiest_lines > self.lines {
            (self.lines, self.is_pal) = (twin.status.busiest_lines, twin.setup.pal);
            self.place = place(twin.app());
            let mark = self.marks.iter().flatten().rfind(|mark| mark.frame + LATE_FRAMES < frame);
            self.approach = mark.map(|it| (it.clone(), twin.host.presses[it.frame..].to_vec()));
        }
        if frame.is_multiple_of(MARK_FRAMES) && twin.app().is_showing() {
            let setup = Setup { save: twin.host.battery.0.to_vec(), ..twin.setup.clone() };
            self.marks = [self.marks[1].take(), Some(Mark { frame, setup, ram: twin.rom.ram() })];
        }
    }

    pub fn is_within_budget(&self) -> bool {
        self.lines <= MOST_LINES[usize::from(self.is_pal)]
    }

    /// Its cycles by function if it is over its budget and came while it was followed.
    pub fn excess(&self) -> Result<String> {
        let Some((mark, presses)) = self.approach.as_ref().filter(|_| !self.is_within_budget())
        else {
            return Ok(String::new());
        };
        let cycles =
            Cycles::count_from(&mark.setup, &mark.ram, presses, presses.len() - LATE_FRAMES);
        Ok(format!("\n{}", cycles?.by_function()?))
    }
}
