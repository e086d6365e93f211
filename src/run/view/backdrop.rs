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
const LINES: [PaletteLine; 2] = [PaletteLine::Two, PaletteLine::Three];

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
    /// One bit for each of the three palettes that is out of date. A frame mends one.
    stale: u8,
}

impl Backdrop {
    pub const fn new(scenery: Scenery) -> Self {
        Self {
            from: scenery,
            to: scenery,
            phase: Phase::Steady,
            flashing: false,
            cycled: 0,
            stale: 0,
        }
    }

    pub fn load(&mut self, frame: &mut Frame) {
        frame.load_tiles(&TERRAIN[self.to as usize].tiles);
        self.load_picture(frame);
        self.stale = 0b111;
        while self.stale != 0 {
            self.mend_palette(frame);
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

    /// The backdrop in video memory, or `None` while it is being replaced.
    #[inline]
    pub const fn shown(&self) -> Option<Scenery> {
        match self.phase {
            Phase::Preparing { .. } | Phase::Fogging(_) => Some(self.from),
            Phase::Hidden { .. } => None,
            _ => Some(self.to),
        }
    }

    pub fn flash(&mut self, flashing: bool) {
        self.flashing = flashing;
        self.stale |= 0b110;
    }

    /// Moves a change of scenery on, and returns the new one as it comes out of the fog.
    #[inline]
    pub fn tick(&mut self, wanted: Scenery, time: u16) -> Option<Scenery> {
        if self.phase != Phase::Steady || wanted != self.to {
            return self.change(wanted);
        }
        if time.is_multiple_of(CYCLE_TICKS) && !SCENERY[self.to as usize].cycle.is_empty() {
            self.cycled = (self.cycled + 1) % SCENERY[self.to as usize].cycle.len() as u8;
            self.stale |= 0b110;
        }
        None
    }

    #[inline(never)]
    fn change(&mut self, wanted: Scenery) -> Option<Scenery> {
        const SETTLING_TICKS: u8 = 56;
        self.phase = match self.phase {
            Phase::Steady => {
                // Neighbours have their terrains side by side; others would overwrite each other.
                let clashes =
                    TERRAIN[wanted as usize].tiles.home == TERRAIN[self.to as usize].tiles.home;
                let neighbour = Scenery::ALL[(self.to as usize + 1) % Scenery::ALL.len()];
                (self.to, self.cycled) = (if clashes { neighbour } else { wanted }, 0);
                Phase::Preparing { sent: false }
            }
            Phase::Fogging(FADE) if self.stale == 0 => Phase::Hidden { sent: false },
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
            self.stale = 0b111;
        }
        ticks + 1
    }

    /// Scrolls both planes, and sends what a change of scenery needs.
    #[inline]
    pub fn draw(&mut self, frame: &mut Frame, shot: &Shot) {
        let bands = SCENERY[self.shown().unwrap_or(self.to) as usize].bands.iter().map(|band| {
            let ground = (u32::from(shot.camera as u16) * u32::from(band.speed)) >> 6;
            let drift = (i32::from(shot.time as i16) * i32::from(band.drift)) >> 4;
            (band.rows, (ground as i16).wrapping_add(drift as i16))
        });
        frame.scroll_bands(Point::new(shot.camera, shot.shake), bands);
        if matches!(self.phase, Phase::Preparing { .. } | Phase::Hidden { .. }) {
            self.send(frame);
        }
        if self.stale != 0 {
            self.mend_palette(frame);
        }
    }

    #[inline(never)]
    fn send(&mut self, frame: &mut Frame) {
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

    #[inline(never)]
    fn mend_palette(&mut self, frame: &mut Frame) {
        // How thick the fog is, in eighths, and how far the whole change has come, in sixteenths.
        let (fog, done) = match self.phase {
            Phase::Preparing { .. } => (0, 0),
            Phase::Fogging(ticks) => (ticks / FADE_TICKS, ticks / FADE_TICKS),
            Phase::Hidden { .. } => (8, 8),
            Phase::Clearing(ticks) => (8 - ticks / FADE_TICKS, 8 + ticks / FADE_TICKS),
            Phase::Steady | Phase::Settling(_) => (0, 16),
        };
        let stale = self.stale;
        // The backdrop's two palettes go together, or its bands would fade out of step.
        self.stale = if stale & 0b110 != 0 { stale & 1 } else { 0 };
        if stale & 0b110 == 0 {
            let ([from], [to]) =
                (&TERRAIN_COLOURS[self.from as usize], &TERRAIN_COLOURS[self.to as usize]);
            return frame.palettes.blend(PaletteLine::One, from, to, Level::eighths(done / 2));
        }
        let shown = self.shown().unwrap_or(self.from) as usize;
        let (veil, thickness) = if self.flashing && fog == 0 {
            (FLASH, 4)
        } else {
            (SCENERY[self.to as usize].fog, fog)
        };
        for (line, colours) in LINES.into_iter().zip(&BACKDROP_COLOURS[shown]) {
            if thickness == 0 {
                *frame.palettes.line(line) = *colours;
            } else {
                frame.palettes.blend(line, colours, &[veil; 16], Level::eighths(thickness));
            }
        }
        if thickness == 0 {
            let (cycle, colours) = (SCENERY[shown].cycle, BACKDROP_COLOURS[shown].as_flattened());
            for (&index, &source) in cycle.iter().zip(cycle.iter().cycle().skip(self.cycled.into()))
            {
                let line = frame.palettes.line(LINES[usize::from(index >= 16)]);
                line[usize::from(index % 16)] = colours[usize::from(source % 32)];
            }
        }
    }
}
