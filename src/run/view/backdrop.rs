//! The scenery behind the course, its colours, and the change from one to the next.

use super::Shot;
use crate::{
    art::run::{BACKDROP, BACKDROP_COLOURS, LIFE, SCENERY, TERRAIN, TERRAIN_COLOURS, WEATHER},
    gfx::{Colour, Frame, Level, PaletteLine, Plane, Point, Spot},
    run::stage::Scenery,
};

/// Ticks for each eighth of a fade through fog.
const FADE_TICKS: u8 = 4;
const FADE: u8 = 8 * FADE_TICKS;
const CYCLE_TICKS: u16 = 8;
const FLASH: Colour = Colour::new(7, 7, 7);
/// What a new scenery's tiles may take of a vblank. The backdrop's have the time of its bands too.
const TERRAIN_BYTES: u16 = 1200;
const BACKDROP_BYTES: u16 = 2000;

bitflags::bitflags! {
    /// The colours that are out of date. A frame mends one of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    struct Stale: u8 {
        const FIRST_LINE = 1 << 0;
        const SECOND_LINE = 1 << 1;
        const TERRAIN = 1 << 2;
        const CYCLE = 1 << 3;
        const BACKDROP = Self::FIRST_LINE.bits() | Self::SECOND_LINE.bits();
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
        }
    }

    pub fn load(&mut self, frame: &mut Frame) {
        frame.load_tiles(&TERRAIN[self.to as usize].tiles);
        self.load_picture(frame);
        while self.refresh(frame) {}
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
                let neighbour = Scenery::ALL[(self.to as usize + 1) % Scenery::ALL.len()];
                (self.to, self.cycled) = (if clashes { neighbour } else { wanted }, 0);
                Phase::Preparing { sent: false }
            }
            Phase::Fogging(FADE) if self.stale.is_empty() => Phase::Hidden { sent: false },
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
            (_, Scenery::Glacier) => scroll_bands::<{ Scenery::Glacier as usize }>(frame, shot),
        }
    }

    /// Sends a share of the tiles that a change of scenery needs, unless the next frame is `busy`,
    /// and says whether it did.
    #[inline]
    pub fn send(&mut self, frame: &mut Frame, busy: impl FnOnce() -> bool) -> bool {
        let bytes = match self.phase {
            Phase::Preparing { .. } => TERRAIN_BYTES,
            Phase::Hidden { .. } => BACKDROP_BYTES,
            _ => return false,
        };
        self.follow_load(frame);
        let sends = !busy();
        frame.ration(if sends { bytes } else { 0 });
        sends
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

    /// Mends some colours if any are out of date, and says whether it did.
    #[inline]
    pub fn refresh(&mut self, frame: &mut Frame) -> bool {
        let stale = !self.stale.is_empty();
        if stale {
            self.mend_colours(frame);
        }
        stale
    }

    #[inline(never)]
    fn mend_colours(&mut self, frame: &mut Frame) {
        let fog = self.fog();
        // How far the whole change has come, in sixteenths.
        let done = if self.shown() == self.to { 16 - fog } else { fog };
        let first = Stale::from_bits_retain(self.stale.bits() & self.stale.bits().wrapping_neg());
        self.stale ^= first;
        let shown = self.shown() as usize;
        let (veil, thickness) = match (fog, self.flashing) {
            (0, true) => (FLASH, 4),
            _ => (SCENERY[self.to as usize].fog, fog),
        };
        let (palettes, colours) = (&mut frame.palettes, &BACKDROP_COLOURS[shown]);
        let veiled = Level::eighths(thickness);
        match first {
            Stale::FIRST_LINE => palettes.veil(PaletteLine::Two, &colours[0], veil, veiled),
            Stale::SECOND_LINE => palettes.veil(PaletteLine::Three, &colours[1], veil, veiled),
            Stale::TERRAIN => {
                let [from, to] = [self.from, self.to].map(|end| &TERRAIN_COLOURS[end as usize][0]);
                palettes.blend(PaletteLine::One, from, to, Level::eighths(done / 2));
            }
            _ if thickness == 0 => SCENERY[shown].turn_cycle(palettes, colours, self.cycled),
            _ => {}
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
