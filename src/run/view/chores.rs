//! Tells which frames have time for a long job: painting, new letters, new colours, new tiles.

use crate::run::game::Game;
use rimekit::{audio::Cues, clock::Behind};

/// Which frames have no long job yet. What a frame sends or cues is paid for in the next.
#[derive(Clone, Copy)]
pub struct Time {
    pub now: bool,
    pub next: bool,
    /// Whether the next has PAL's second tick. New colours would make it wait for the long border too.
    pub doubles_next: bool,
}

#[derive(Debug, Default)]
pub struct Chores {
    busy_now: bool,
    busy_next: bool,
    ticked: bool,
    /// The game's `prepared` in the latest tick.
    prepared: bool,
    /// How far behind the latest picture was.
    behind: Behind,
}

impl Chores {
    /// A tick is long if it works on a column, or looks ahead from a press; so is PAL's second.
    #[inline]
    pub fn tick(&mut self, game: &Game, pressed: bool, cues: &Cues) {
        if self.ticked || pressed || self.prepared != game.prepared {
            (self.busy_now, self.prepared) = (true, game.prepared);
        }
        (self.ticked, self.busy_next) = (true, !cues.is_empty());
    }

    /// Call it once for each picture.
    #[inline]
    pub fn share(&mut self, behind: Behind) -> Time {
        // The next frame has two ticks once PAL has caught up.
        let caught_up = behind != self.behind && behind == Behind::default();
        // Under a panel nothing ticks, and nothing may be left for later.
        let free = |busy: bool| !(busy && self.ticked);
        let time = Time {
            now: free(self.busy_now),
            next: free(self.busy_next || caught_up),
            doubles_next: caught_up,
        };
        (self.busy_now, self.busy_next, self.ticked) = (self.busy_next, false, false);
        self.behind = behind;
        time
    }

    pub const fn book_next_frame(&mut self) {
        self.busy_now = true;
    }
}
