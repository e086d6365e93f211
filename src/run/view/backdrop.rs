//! The scenery behind the course, its colours, and the change from one to the next.

use super::{
    Shot,
    veils::{FLASHED, FOGGED},
};
use crate::{
    art::run::{BACKDROP, BACKDROP_COLOURS, LIFE, SCENERY, TERRAIN, TERRAIN_COLOURS, WEATHER},
    run::stage::Scenery,
};
use rimekit::gfx::{Frame, Level, PaletteLine, Plane, Point, Spot, blend};

/// Ticks for each eighth of a fade through fog.
const FADE_TICKS: u8 = 4;
const FADE: u8 = 8 * FADE_TICKS;
const CYCLE_TICKS: u16 = 8;
/// What a new scenery's tiles may take of a vblank, in a frame with time to spare.
const LOAD_BYTES: u16 = 1200;
/// And what the backdrop's may take of any, since behind the fog no bands are scrolled.
const FOG_BYTES: u16 = 800;

bitflags::bitflags! {
    /// The colours that are out of date.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Stale: u8 {
        const BACKDROP = 1 << 0;
        /// The two halves of the terrain's line, of which a frame has time to blend one.
        const BODY = 1 << 1;
        const CAP = 1 << 2;
        const CYCLE = 1 << 3;
        const TERRAIN = Self::BODY.bits() | Self::CAP.bits();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Steady,
    /// The next terrain's tiles are on their way, beside those in use.
    Preparing {
        sent: bool,
    },
    /// New columns have the new terrain, and the fog thickens.
    Fogging(u8),
    /// The backdrop is all fog while its tiles are replaced.
    Hidden {
        sent: bool,
    },
    Clearing(u8),
    /// Old columns are leaving the picture: their tiles are not free yet.
    Settling(u8),
}

#[derive(Debug)]
pub struct Backdrop {
    from: Scenery,
    to: Scenery,
    phase: Phase,
    flashing: bool,
    cycled: u8,
    stale: Stale,
    /// Which half of the terrain's line had the last turn.
    blended_cap: bool,
}

impl Backdrop {
    pub const fn new(scenery: Scenery) -> Self {
        Self {
            from: scenery,
            to: scenery,
            phase: Phase::Steady,
            flashing: false,
            cycled: 0,
            stale: Stale::all(),
            blended_cap: false,
        }
    }

    pub fn load(&mut self, frame: &mut Frame) {
        frame.load_tiles(&TERRAIN[self.to as usize].tiles);
        self.load_picture(frame);
        while !self.stale.is_empty() {
            self.mend_colours(frame, self.stale);
        }
    }

    fn load_picture(&self, frame: &mut Frame) {
        frame.load_picture(&BACKDROP[self.to as usize], Plane::Back, Spot::default());
        frame.load_tiles(&LIFE[self.to as usize].tiles);
        frame.load_tiles(&WEATHER[self.to as usize].tiles);
    }

    /// The terrain of columns that are painted now.
    #[inline]
    pub const fn terrain(&self) -> Scenery {
        if matches!(self.phase, Phase::Preparing { .. }) { self.from } else { self.to }
    }

    /// The scenery whose backdrop and weather are on show.
    #[inline]
    pub const fn shown(&self) -> Scenery {
        match self.phase {
            Phase::Preparing { .. } | Phase::Fogging(_) | Phase::Hidden { .. } => self.from,
            _ => self.to,
        }
    }

    /// How thick the fog is, in eighths.
    #[inline]
    pub const fn fog(&self) -> u8 {
        match self.phase {
            Phase::Fogging(ticks) => ticks / FADE_TICKS,
            Phase::Hidden { .. } => 8,
            Phase::Clearing(ticks) => 8 - ticks / FADE_TICKS,
            _ => 0,
        }
    }

    pub fn flash(&mut self, flashing: bool) {
        if core::mem::replace(&mut self.flashing, flashing) != flashing {
            self.stale |= Stale::BACKDROP;
        }
    }

    /// Moves a change of scenery on, and returns the new one as it comes out of the fog.
    #[inline]
    pub fn tick(&mut self, wanted: Scenery, time: u16) -> Option<Scenery> {
        if self.phase != Phase::Steady || wanted != self.to {
            return self.change(wanted);
        }
        if time.is_multiple_of(CYCLE_TICKS) && !SCENERY[self.to as usize].cycle.is_empty() {
            self.cycled = (self.cycled + 1) % SCENERY[self.to as usize].cycle.len() as u8;
            self.stale |= Stale::CYCLE;
        }
        None
    }

    #[inline(never)]
    fn change(&mut self, wanted: Scenery) -> Option<Scenery> {
        const SETTLING_TICKS: u8 = 40;
        self.phase = match self.phase {
            Phase::Steady => {
                // Neighbours have their terrains side by side; others would overwrite each other.
                let clashes =
                    TERRAIN[wanted as usize].tiles.home == TERRAIN[self.to as usize].tiles.home;
                let neighbour = Scenery::ALL[(self.to as usize + 1) % TERRAIN.len()];
                (self.to, self.cycled) = (if clashes { neighbour } else { wanted }, 0);
                Phase::Preparing { sent: false }
            }
            Phase::Fogging(FADE) if !self.stale.contains(Stale::BACKDROP) => {
                Phase::Hidden { sent: false }
            }
            Phase::Fogging(FADE) => Phase::Fogging(FADE),
            Phase::Fogging(ticks) => Phase::Fogging(self.fade(ticks)),
            Phase::Clearing(FADE) => {
                self.from = self.to;
                Phase::Settling(0)
            }
            Phase::Clearing(ticks) => Phase::Clearing(self.fade(ticks)),
            Phase::Settling(SETTLING_TICKS) => Phase::Steady,
            Phase::Settling(ticks) => Phase::Settling(ticks + 1),
            loading => loading,
        };
        (self.phase == Phase::Clearing(1)).then_some(self.to)
    }

    fn fade(&mut self, ticks: u8) -> u8 {
        if (ticks + 1).is_multiple_of(FADE_TICKS) {
            self.stale |= Stale::BACKDROP;
        }
        if (ticks + 1).is_multiple_of(2 * FADE_TICKS) {
            self.stale |= Stale::TERRAIN;
        }
        ticks + 1
    }

    /// Scrolls both planes.
    #[inline]
    pub fn scroll(&self, frame: &mut Frame, shot: &Shot) {
        match (self.phase, self.shown()) {
            (Phase::Hidden { .. }, _) => frame.scroll(shot.corner(), Point::default()),
            (_, Scenery::Forest) => scroll_bands::<{ Scenery::Forest as usize }>(frame, shot),
            (_, Scenery::Dunes) => scroll_bands::<{ Scenery::Dunes as usize }>(frame, shot),
            (_, Scenery::Cavern) => scroll_bands::<{ Scenery::Cavern as usize }>(frame, shot),
            (_, Scenery::Glacier | Scenery::Sea | Scenery::Peak) => {
                scroll_bands::<{ Scenery::Glacier as usize }>(frame, shot)
            }
        }
    }

    pub const fn is_loading(&self) -> bool {
        matches!(self.phase, Phase::Preparing { .. } | Phase::Hidden { .. })
    }

    /// Sends a share of the tiles that a change of scenery needs, unless the next frame is `busy`,
    /// and says whether it did.
    #[inline]
    pub fn send(&mut self, frame: &mut Frame, busy: bool) -> bool {
        let least = match self.phase {
            Phase::Preparing { .. } => 0,
            Phase::Hidden { .. } => FOG_BYTES,
            _ => return false,
        };
        self.follow_load(frame);
        frame.ration(least + if busy { 0 } else { LOAD_BYTES });
        !busy
    }

    #[inline(never)]
    fn follow_load(&mut self, frame: &mut Frame) {
        self.phase = match self.phase {
            Phase::Preparing { sent: false } => {
                frame.load_tiles(&TERRAIN[self.to as usize].tiles);
                Phase::Preparing { sent: true }
            }
            Phase::Hidden { sent: false } => {
                self.load_picture(frame);
                Phase::Hidden { sent: true }
            }
            Phase::Preparing { .. } if frame.is_loaded() => Phase::Fogging(0),
            Phase::Hidden { .. } if frame.is_loaded() => Phase::Clearing(0),
            waiting => waiting,
        };
    }

    /// Mends the colours that are out of date. A fade and a flash cannot wait, but the terrain's
    /// blend and the cycle do until there is `time`.
    #[inline]
    pub fn refresh(&mut self, frame: &mut Frame, time: bool) {
        let due = if time { self.stale } else { self.stale & Stale::BACKDROP };
        if !due.is_empty() {
            self.mend_colours(frame, due);
        }
    }

    #[inline(never)]
    fn mend_colours(&mut self, frame: &mut Frame, mut due: Stale) {
        let (fog, shown, palettes) = (self.fog(), self.shown() as usize, &mut frame.palettes);
        if due.contains(Stale::TERRAIN) {
            due ^= if self.blended_cap { Stale::CAP } else { Stale::BODY };
        }
        self.stale ^= due;
        if due.contains(Stale::BACKDROP) {
            let lines = match (fog, self.flashing) {
                (0, true) => &FLASHED[shown],
                _ => &FOGGED[shown][self.to as usize][usize::from(fog)],
            };
            *palettes.line(PaletteLine::Two) = lines[0];
            *palettes.line(PaletteLine::Three) = lines[1];
        }
        if due.intersects(Stale::TERRAIN) {
            // How far the whole change has come, in sixteenths.
            let done = if self.shown() == self.to { 16 - fog } else { fog };
            self.blended_cap = due.contains(Stale::CAP);
            let half = if self.blended_cap { 8..16 } else { 0..8 };
            let [from, to] =
                [self.from, self.to].map(|end| &TERRAIN_COLOURS[end as usize][0][half.clone()]);
            blend(&mut palettes.line(PaletteLine::One)[half], from, to, Level::eighths(done / 2));
        }
        if due.contains(Stale::CYCLE) && fog == 0 && !self.flashing {
            SCENERY[shown].turn_cycle(palettes, &BACKDROP_COLOURS[shown], self.cycled);
        }
    }
}

/// One for each scenery, since bands that the compiler knows cost a third.
#[inline(never)]
fn scroll_bands<const SHOWN: usize>(frame: &mut Frame, shot: &Shot) {
    let bands = SCENERY[SHOWN].bands.iter().map(|band| {
        let ground = (u32::from(shot.camera as u16) * u32::from(band.speed)) >> 6;
        let drift = (i32::from(shot.time as i16) * i32::from(band.drift)) >> 4;
        (band.rows, (ground as i16).wrapping_add(drift as i16))
    });
    frame.scroll_bands(shot.corner(), bands);
}
