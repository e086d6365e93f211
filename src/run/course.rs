//! Where a game's columns come from, under either rules.

use super::{
    composer::Composer,
    generator::Generator,
    stage::{DIRECTOR, Stage},
    start::{Course, Rules, Start},
    track::Column,
};
use crate::director::StageNumber;

/// Columns of a dash that have obstacles, and those made by the time the wolf is past them.
const DASH_COLUMNS: u16 = 105;
const DASH_END: u16 = DASH_COLUMNS + 24;

#[derive(Clone, Debug, Hash)]
pub enum ColumnSource {
    Hunt(Composer),
    Classic(Generator),
    /// With the Den's chapter.
    Dash(Generator, u8),
}

impl ColumnSource {
    pub fn new(start: &Start) -> Self {
        let generator = Generator::new(start.seed, start.first_stage());
        match (start.course, start.rules) {
            (Course::Dash(chapter), _) => Self::Dash(generator, chapter),
            (Course::Endless(_), Rules::Classic) => Self::Classic(generator),
            (Course::Endless(_), Rules::Hunt) | (Course::Finale, _) => {
                Self::Hunt(Composer::new(start.seed, start.first_number()))
            }
        }
    }

    /// The column that the next call of `column` will return, but perhaps for its meat.
    #[inline]
    pub const fn upcoming(&self) -> &Column {
        match self {
            Self::Hunt(composer) => composer.upcoming(),
            Self::Classic(generator) | Self::Dash(generator, _) => generator.upcoming(),
        }
    }

    /// The stage that the director asks for at `score`, when it asked for `stage` before.
    pub fn due(&self, stage: StageNumber, score: u16) -> StageNumber {
        match self {
            Self::Hunt(composer) => composer.due(stage),
            Self::Classic(_) | Self::Dash(..) => DIRECTOR.number_at(score).max(stage),
        }
    }

    /// Begins on the column that follows `made` others, half a column ahead of time.
    pub fn prepare(&mut self, stage: StageNumber, made: u16) {
        match self {
            Self::Hunt(_) => {}
            Self::Classic(generator) => generator.prepare(DIRECTOR.stage(stage)),
            Self::Dash(generator, chapter) => generator.prepare(dash(*chapter, made)),
        }
    }

    /// Uses a tick in which no column is due.
    #[inline]
    pub fn go_on(&mut self) {
        if let Self::Classic(generator) | Self::Dash(generator, _) = self {
            generator.go_on();
        }
    }

    /// The column that follows `made` others.
    #[inline(never)]
    pub fn column(&mut self, stage: StageNumber, made: u16) -> Column {
        match self {
            Self::Hunt(composer) => composer.column(stage),
            Self::Classic(generator) => generator.column(DIRECTOR.stage(stage)),
            Self::Dash(generator, chapter) => generator.column(dash(*chapter, made)),
        }
    }

    /// Whether the wolf is at the finish once so many columns are made.
    #[inline]
    pub fn is_finished(&self, made: u16) -> bool {
        match self {
            Self::Hunt(composer) => composer.is_finished(),
            Self::Classic(_) => false,
            Self::Dash(..) => made >= DASH_END,
        }
    }
}

fn dash(chapter: u8, made: u16) -> &'static Stage {
    if made < DASH_COLUMNS { Stage::dash(chapter) } else { Stage::finish(chapter) }
}
