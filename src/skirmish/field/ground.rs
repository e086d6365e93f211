//! Which ground is free: the console shows only so many sprites on one line of the picture.

use crate::skirmish::rules::tables::Figure;
use core::ops::{Range, RangeInclusive};
use rimekit::gfx::{Point, SCREEN_WIDTH};

pub const MOST_ON_A_LINE: u8 = 5;
/// Of a line's 40 cells of sprites, those that standing fighters and their plates may take. The
/// rest are for one that runs by, and for what it does.
const MOST_CELLS: u8 = 32;
const PLATE_CELLS: u8 = 4;
/// A plate's lines, below its fighter's feet.
const PLATE: Range<i16> = 4..12;
/// How far to the right of its fighter's feet a plate's badge reaches.
const BADGE_END: i16 = 24;
const SLACK: i16 = 4;
/// Where feet may be.
const FLOOR: RangeInclusive<i16> = 64..=156;
/// Lines are counted in bands of four, from the top of the picture to the panel.
const BANDS: usize = 42;

/// How much room a figure takes round its feet. The heights are whole bands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Build {
    /// Never less than half a plate.
    pub half_width: i16,
    pub above: i16,
    pub below: i16,
    pub cells: u8,
}

impl Build {
    pub fn of(figure: Figure) -> Self {
        match figure {
            _ if figure.is_wolf() => Self { half_width: 20, above: 24, below: 4, cells: 5 },
            _ if figure.is_giant() => Self { half_width: 24, above: 36, below: 8, cells: 6 },
            _ => Self { half_width: 18, above: 16, below: 4, cells: 3 },
        }
    }

    /// The lines round its feet that its sprites may reach, being whole tiles.
    pub const fn reach(self) -> Range<i16> {
        -self.above - SLACK..self.below + SLACK
    }

    #[inline]
    pub fn overlaps(self, at: Point, other: Self, there: Point) -> bool {
        (at.x - there.x).abs() < self.half_width + other.half_width
            && at.y - self.above < there.y + PLATE.end
            && there.y - other.above < at.y + PLATE.end
    }
}

/// Offsets from a wished-for point, the best first. Positive x is away from the other side.
pub static NEARBY: [Point; 11 * 21] = {
    const fn cost(by: Point) -> i16 {
        by.x * by.x + by.y * by.y + if by.x > 0 { by.x * 48 } else { 0 }
    }
    let mut offsets = [Point::new(0, 0); _];
    let mut count = 0;
    while count < offsets.len() {
        let by = Point::new((count % 11) as i16 * 16 - 80, (count / 11) as i16 * 4 - 40);
        let mut place = count;
        while place > 0 && cost(offsets[place - 1]) > cost(by) {
            offsets[place] = offsets[place - 1];
            place -= 1;
        }
        offsets[place] = by;
        count += 1;
    }
    offsets
};

#[derive(Clone, Copy, Debug, Default, Hash)]
struct Band {
    bodies: u8,
    cells: u8,
}

/// What stands on each band of lines.
#[derive(Debug, Hash)]
pub struct Ground([Band; BANDS]);

impl Default for Ground {
    fn default() -> Self {
        Self([Band::default(); _])
    }
}

/// The bands that a fighter touches, and what it adds to each in turn.
fn load(at: Point, build: Build) -> (usize, impl Iterator<Item = Band>) {
    let reach = build.reach();
    let bands = (reach.start >> 2..PLATE.end >> 2).map(|band| band << 2).map(move |line| {
        let bodies = (-build.above..build.below).contains(&line).into();
        let plate = if line >= PLATE.start { PLATE_CELLS } else { 0 };
        Band { bodies, cells: plate + if line < reach.end { build.cells } else { 0 } }
    });
    (usize::from((at.y + reach.start) as u16 >> 2), bands)
}

impl Ground {
    pub fn contains(at: Point, build: Build) -> bool {
        let across = build.half_width..=SCREEN_WIDTH - build.half_width.max(BADGE_END);
        FLOOR.contains(&at.y) && across.contains(&at.x)
    }

    pub fn cells_by_row(&self) -> impl Iterator<Item = u8> {
        self.0.as_chunks().0.iter().map(|[upper, lower]| upper.cells.max(lower.cells))
    }

    pub fn has_room(&self, at: Point, build: Build) -> bool {
        let (first, load) = load(at, build);
        self.0.iter().skip(first).zip(load).all(|(band, more)| {
            band.bodies + more.bodies <= MOST_ON_A_LINE && band.cells + more.cells <= MOST_CELLS
        })
    }

    #[inline(never)]
    pub fn take(&mut self, at: Point, build: Build) {
        self.change(at, build, u8::wrapping_add);
    }

    #[inline(never)]
    pub fn free(&mut self, at: Point, build: Build) {
        self.change(at, build, u8::wrapping_sub);
    }

    fn change(&mut self, at: Point, build: Build, by: impl Fn(u8, u8) -> u8) {
        let (first, load) = load(at, build);
        for (band, more) in self.0.iter_mut().skip(first).zip(load) {
            *band =
                Band { bodies: by(band.bodies, more.bodies), cells: by(band.cells, more.cells) };
        }
    }
}
