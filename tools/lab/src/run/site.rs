//! One phrase between two rests, laid out for the game's own physics.

use rimefang::run::{
    body::{Body, Controls, Events},
    generator::START_LEVEL,
    pattern::Pattern,
    phrases::GENTLE,
    piece::Piece,
    track::{Column, Ring, Track},
    units::{COLUMN_WIDTH, Distance, Height, Pace, pixels},
};

/// The physics has no notion of absolute height but the bottom of pits, so one level serves all.
const LEVEL: Height = pixels(144);
/// Columns of the rest that lie between the handover's column and the phrase, that one included.
const LEAD: i16 = 2;
/// How far before a phrase's first column its plan begins, and how far after its last it ends.
pub const MARGIN: i16 = LEAD * COLUMN_WIDTH - Track::HANDOVER;

/// Holds the longest pattern.
pub type LongTrack = Ring<64>;

/// What a plan must stand up to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Terms {
    pub pace: Pace,
    /// How many ticks early or late each press and release may be.
    pub slack: i16,
    pub air_jumps: bool,
    /// Marks a phrase that is proved on these terms in the game's table.
    pub bit: u8,
}

impl Terms {
    /// What every phrase meets, at each pace that it is made at.
    pub const fn fair(pace: Pace) -> Self {
        Self { pace, slack: 2, air_jumps: true, bit: pace.bit() }
    }

    pub const GENTLE: Self = Self { pace: Pace::ALL[0], slack: 4, air_jumps: false, bit: GENTLE };

    pub fn all() -> impl Iterator<Item = Self> {
        Pace::ALL.map(Self::fair).into_iter().chain([Self::GENTLE])
    }

    /// The least time between a plan's edges, so that however they slip they keep their order.
    pub const fn edge_gap(self) -> i16 {
        2 * self.slack + 1
    }
}

#[derive(Clone, Debug)]
pub struct Site {
    pub terms: Terms,
    pub track: LongTrack,
    /// The right edge of the phrase.
    pub end: i16,
    /// Where a plan may begin. At first, every way in which a wolf can cross the handover, whatever
    /// its pace was before.
    pub entries: Vec<Runner>,
    /// Whether a wolf that is thrown is through, as the way on from every throw is proved by itself.
    pub ends_at_throw: bool,
    exit: Body,
    /// Stricter than the game wherever the phrase is placed: a slab under its lowest ground.
    depth: Height,
}

/// A wolf somewhere in a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Runner {
    pub at: Distance,
    pub body: Body,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Going,
    /// At the next handover, in the very state in which the next plan begins.
    Through,
    Failed,
}

impl Site {
    /// For a rolled phrase.
    pub fn new(phrase: &[Piece], terms: Terms) -> Self {
        let mut level = LEVEL;
        let columns = phrase.iter().flat_map(|&piece| {
            level += piece.descent();
            let level = level;
            (0..piece.width()).map(move |index| piece.column(index, level, terms.pace))
        });
        Self::of_columns(LEVEL, columns, terms)
    }

    pub fn of_pattern(pattern: &Pattern, terms: Terms) -> Self {
        let columns =
            (0..).zip(pattern.cells).map(|(index, cell)| cell.column(index, 0, terms.pace));
        Self::of_columns(START_LEVEL, columns, terms)
    }

    /// For columns that follow a rest at `start`.
    pub fn of_columns(start: Height, columns: impl Iterator<Item = Column>, terms: Terms) -> Self {
        let rest = |level| Column { resting: true, ..Column::flat(level, terms.pace) };
        let mut track = LongTrack::filled(rest(start));
        let (mut x, mut level, mut lowest) = (LEAD * COLUMN_WIDTH, start, start);
        for column in columns {
            (level, lowest) = (column.level, lowest.max(column.level));
            *track.at_mut(x) = column;
            x += COLUMN_WIDTH;
        }
        assert!(
            x + 5 * COLUMN_WIDTH <= LongTrack::COLUMNS as i16 * COLUMN_WIDTH,
            "too long a phrase"
        );
        for after in 0..4 {
            *track.at_mut(x + after * COLUMN_WIDTH) = rest(level);
        }
        let first = Distance::at_pixel(Track::HANDOVER).0;
        let offsets = (0..).map(|grains| Pace::GRAIN * grains);
        let entries = offsets
            .take_while(|&offset| offset < Pace::TOP.speed())
            .map(|offset| Runner { at: Distance(first + offset), body: Body::standing(start) })
            .collect();
        let (exit, depth) = (Body::standing(level), lowest + Column::SLAB);
        Self { terms, track, end: x, entries, ends_at_throw: false, exit, depth }
    }

    /// The phrase's own columns.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        (LEAD..self.end / COLUMN_WIDTH).map(|column| *self.track.at(column * COLUMN_WIDTH))
    }

    /// Plays one tick with the one button.
    #[inline]
    pub fn step(&self, runner: &mut Runner, press: bool, hold: bool) -> Progress {
        runner.at = self.track.advance(runner.at);
        let events =
            runner.body.step(Controls { press, hold, down: false }, &self.track, runner.at);
        if events.intersects(Events::DIED) || runner.body.feet > self.depth {
            Progress::Failed
        } else if self.ends_at_throw && events.intersects(Events::THROWN) {
            Progress::Through
        } else if runner.at.pixel() < self.end + MARGIN {
            Progress::Going
        } else if runner.body == self.exit {
            Progress::Through
        } else {
            Progress::Failed
        }
    }
}
