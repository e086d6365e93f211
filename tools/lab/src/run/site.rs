//! One phrase between two rests, laid out for the game's own physics.

use rimefang::run::{
    body::{Body, Controls, Events},
    phrases::GENTLE,
    piece::Piece,
    track::{Column, Track},
    units::{COLUMN_WIDTH, Distance, Height, Pace, pixels},
};

/// The physics has no notion of absolute height but the bottom of pits, so one level serves all.
const LEVEL: Height = pixels(144);
/// Columns of the rest that lie between the handover's column and the phrase, that one included.
const LEAD: i16 = 2;
/// How far before a phrase's first column its plan begins, and how far after its last it ends.
pub const MARGIN: i16 = LEAD * COLUMN_WIDTH - Track::HANDOVER;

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
    pub track: Track,
    /// The right edge of the phrase.
    pub end: i16,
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
    pub fn new(phrase: &[Piece], terms: Terms) -> Self {
        let pace = terms.pace;
        let mut track = Track::filled(Column::flat(LEVEL, pace));
        let (mut x, mut level, mut lowest) = (LEAD * COLUMN_WIDTH, LEVEL, LEVEL);
        for piece in phrase {
            level += piece.descent();
            lowest = lowest.max(level);
            for index in 0..piece.width() {
                *track.at_mut(x) = piece.column(index, level, pace);
                x += COLUMN_WIDTH;
            }
        }
        assert!(x + 4 * COLUMN_WIDTH <= Track::COLUMNS as i16 * COLUMN_WIDTH, "too long a phrase");
        for after in 0..4 {
            *track.at_mut(x + after * COLUMN_WIDTH) = Column::flat(level, pace);
        }
        Self { terms, track, end: x, exit: Body::standing(level), depth: lowest + Column::SLAB }
    }

    /// The phrase's own columns.
    pub fn columns(&self) -> impl Iterator<Item = Column> {
        (LEAD..self.end / COLUMN_WIDTH).map(|column| *self.track.at(column * COLUMN_WIDTH))
    }

    /// Every way in which a wolf can cross the handover, whatever its pace was before.
    pub fn entries() -> impl Iterator<Item = Runner> {
        let first = Distance::at_pixel(Track::HANDOVER).0;
        (0..)
            .map(|grains| Pace::GRAIN * grains)
            .take_while(|&offset| offset < Pace::TOP.speed())
            .map(move |offset| Runner { at: Distance(first + offset), body: Body::standing(LEVEL) })
    }

    /// Plays one tick with the one button.
    #[inline]
    pub fn step(&self, runner: &mut Runner, press: bool, hold: bool) -> Progress {
        runner.at = self.track.advance(runner.at);
        let events =
            runner.body.step(Controls { press, hold, down: false }, &self.track, runner.at);
        if events.intersects(Events::DIED) || runner.body.feet > self.depth {
            Progress::Failed
        } else if runner.at.pixel() < self.end + MARGIN {
            Progress::Going
        } else if runner.body == self.exit {
            Progress::Through
        } else {
            Progress::Failed
        }
    }
}
