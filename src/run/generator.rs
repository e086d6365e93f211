//! Rolls the course, one column at a time.

use super::{
    hazard::Hazard,
    phrases::Phrase,
    piece::Piece,
    stage::Stage,
    track::{Column, Shelf},
    units::{Height, pixels},
};
use crate::dice::{Dice, Seed};
use core::{
    hash::{Hash, Hasher},
    task::Poll,
};

/// The ground at the start.
pub const START_LEVEL: Height = pixels(176);
/// Bare columns at the start, of which two lie behind the wolf.
pub(super) const RUN_UP: u8 = 15;
/// Rolls that continue no proved phrase, before the generator settles for bare ground.
const TRIES: u8 = 4;

/// Makes phrases between rests. It holds the previous and the current column while it rolls the
/// next, so the current one gets its meat with both sides known.
#[derive(Clone, Debug)]
pub struct Generator {
    dice: Dice,
    stage: &'static Stage,
    previous: Column,
    current: Column,
    phrase: Phrase,
    doing: Doing,
    /// Columns left of what it is doing.
    left: u8,
    /// How many more times the die said that the pit or the ground goes on.
    length: u8,
    /// Rolls so far for the next piece, none of which fitted.
    tried: u8,
    fed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Doing {
    /// The first column of a rest, which the last phrase may still need to land on.
    Landing,
    Resting,
    Laying(Piece),
}

impl Generator {
    pub fn new(seed: Seed, stage: &'static Stage) -> Self {
        Self::with(Dice::new(seed), stage)
    }

    fn with(dice: Dice, stage: &'static Stage) -> Self {
        let bare = Column::flat(START_LEVEL, stage.pace);
        let start = Column { scenery: stage.scenery, resting: true, ..bare };
        Self {
            dice,
            stage,
            previous: start,
            current: start,
            phrase: Phrase::default(),
            doing: Doing::Resting,
            left: RUN_UP - 1,
            length: 0,
            tried: 0,
            fed: true,
        }
    }

    /// For one phrase with meat, from ground at `level`. Its first column is the last of a rest.
    pub(super) fn of_phrase(dice: Dice, stage: &'static Stage, level: Height) -> Self {
        let start = Column { resting: true, ..Column::flat(level, stage.pace) };
        Self { previous: start, current: start, left: 0, ..Self::with(dice, stage) }
    }

    /// The column that the next call of `column` will return, but for its meat.
    #[inline]
    pub const fn upcoming(&self) -> &Column {
        &self.current
    }

    /// Begins on the dice for the next call of `column`, which are most of its work, ahead of time.
    #[inline]
    pub fn prepare(&mut self, wanted: &'static Stage) {
        if self.left == 0 && self.doing == Doing::Landing {
            self.rest(wanted);
        } else if self.left == 0 {
            self.decide();
        }
    }

    /// Rolls again if the last roll did not fit, so that no tick has to make them all.
    #[inline]
    pub fn go_on(&mut self) {
        if self.tried != 0 {
            self.decide();
        }
    }

    /// The next column. The `wanted` stage takes over at the next rest.
    pub fn column(&mut self, wanted: &'static Stage) -> Column {
        while self.left == 0 {
            self.prepare(wanted);
        }
        self.left -= 1;
        let next = self.lay();
        let mut built = self.current;
        if built.meat != Column::NO_MEAT {
            built.meat = meat(&self.previous, &built, &next).unwrap_or(Column::NO_MEAT);
        }
        (self.previous, self.current) = (built, next);
        built
    }

    fn lay(&self) -> Column {
        let (level, pace) = (self.current.level, self.stage.pace);
        let mut column = match self.doing {
            Doing::Laying(piece) => {
                piece.column(piece.width() - 1 - self.left, level + piece.descent(), pace)
            }
            _ => Column { resting: true, ..Column::flat(level, pace) },
        };
        // A slide is only ever worth it for the meat.
        if !column.resting && self.fed || column.shelf == Some(Shelf::Log) {
            column.meat = level;
        }
        (column.scenery, column.number) = (self.stage.scenery, self.current.number.wrapping_add(1));
        column
    }

    #[inline(never)]
    fn rest(&mut self, wanted: &'static Stage) {
        (self.stage, self.phrase) = (wanted, Phrase::default());
        // A bare column first breaks the rhythm, and gives a climb the room it needs at speed.
        self.length = self.dice.chance(1, 4).into();
        self.fed = self.dice.chance(wanted.meat.into(), 8);
        (self.doing, self.left) = (Doing::Resting, wanted.rest - 1);
    }

    #[inline(never)]
    fn decide(&mut self) {
        let Poll::Ready(piece) = self.continuation() else { return self.tried += 1 };
        self.tried = 0;
        (self.doing, self.left) =
            piece.map_or((Doing::Landing, 1), |piece| (Doing::Laying(piece), piece.width()));
    }

    /// A piece that continues a proved phrase, or `None` for a rest, if one try settles that.
    fn continuation(&mut self) -> Poll<Option<Piece>> {
        let has_room = self.phrase.has_room(self.stage);
        if self.length != 0 && self.tried == 0 {
            self.length -= 1;
            let same = if self.phrase.ends_in_gap() { Piece::Wider } else { Piece::Flat };
            if (has_room || same == Piece::Wider) && self.accept(same) {
                return Poll::Ready(Some(same));
            }
        }
        if !has_room {
            return Poll::Ready(None);
        }
        if self.tried == TRIES {
            return Poll::Ready(self.accept(Piece::Flat).then_some(Piece::Flat));
        }
        let piece = self.roll();
        if !self.accept(piece) {
            return Poll::Pending;
        }
        let longest = if piece == Piece::Pit { self.stage.longest_pit - 2 } else { 2 };
        self.length = self.dice.below(u16::from(longest) + 1) as u8;
        Poll::Ready(Some(piece))
    }

    /// Pit or ground; if ground, a ledge or not; if not, a die for what is on it.
    fn roll(&mut self) -> Piece {
        const HIGH: Height = pixels(144);
        const LEDGES: [Piece; 4] =
            [Piece::StepUp, Piece::LedgeUp, Piece::StepDown, Piece::LedgeDown];
        let dice = &mut self.dice;
        if self.stage.longest_pit != 0 && dice.heads() && dice.heads() {
            if self.phrase.ends_in_gap() { Piece::Isle } else { Piece::Pit }
        } else if dice.chance(3, 8) {
            // High ground hides the scenery, so from there most ledges lead down.
            let down = if self.current.level <= HIGH && dice.heads() { 2 } else { 0 };
            LEDGES[usize::from(dice.roll() & 3 | down)]
        } else {
            dice.pick(self.stage.features).copied().unwrap_or(Piece::Flat)
        }
    }

    #[inline(never)]
    fn accept(&mut self, piece: Piece) -> bool {
        let level = self.current.level + piece.descent();
        (Column::HIGHEST..=Column::LOWEST).contains(&level)
            && self.phrase.with(piece, self.stage).map(|longer| self.phrase = longer).is_some()
    }
}

impl Hash for Generator {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.dice, self.current, self.phrase, self.left, self.length, self.tried, self.fed)
            .hash(state);
    }
}

/// Where the way past a column crosses its middle, if that way is worth marking.
fn meat(previous: &Column, column: &Column, next: &Column) -> Option<Height> {
    let is_gap = |column: &Column| column.pit && column.shelf.is_none();
    let (base, rise) = match (column.shelf, column.hazard) {
        (Some(Shelf::Log), _) => (column.level, 8),
        (Some(Shelf::Free), _) => (column.shelf_top, 14),
        (Some(Shelf::Crumbling), _) if previous.pit && next.pit => (column.level, 60),
        (Some(Shelf::Crumbling), _) => return None,
        (_, Some(Hazard::HighBee)) => (column.level, 12),
        (_, Some(_)) => (column.level, 54),
        _ if column.ceiling != Column::OPEN_SKY => (column.level, if column.pit { 40 } else { 14 }),
        _ if column.pit => {
            let at_top_of_arc = is_gap(previous) && is_gap(next);
            (column.level.min(next.level), if at_top_of_arc { 66 } else { 48 })
        }
        _ if previous.level > column.level => (column.level, 30),
        _ if previous.level < column.level && !previous.pit => (previous.level, 8),
        _ => return None,
    };
    Some(base - pixels(rise))
}
