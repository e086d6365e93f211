//! Makes HUNT's course: patterns and rolled phrases, with rests between them that climb or drop to
//! where the next begins.

use super::{
    chase::Act,
    generator::{Generator, RUN_UP, START_LEVEL},
    hunt::HuntStage,
    pattern::{Pattern, PatternSet},
    track::{Column, Prize, Slope},
    units::{Height, pixels},
};
use crate::{
    dice::{Dice, Seed},
    director::StageNumber,
};
use core::hash::{Hash, Hasher};

/// Level columns at each end of a rest, in which the proofs of its two phrases end and begin.
pub const REST_END: u8 = 2;
/// The lengths of the rests that lead into a scenery, warn of a chase, end one, and hold a gift.
const GATE: u8 = 16;
const WARNING: u8 = 16;
const ESCAPE: u8 = 18;
const GIFT: u8 = 7;
/// A pattern does not come again until this many others have.
const FRESH: usize = 3;
/// How many slabs above the start a phrase may begin.
const MOST_RAISED: u16 = 1;
/// The heights of the meat in a long rest, round and round. A hop takes each arc.
static ARCS: [u8; 6] = [0, 0, 24, 48, 24, 0];
const GIFT_HEIGHT: Height = pixels(48);

#[derive(Clone, Copy, Debug)]
enum Doing {
    /// The first columns of a rest, which still belong to the phrase before.
    Landing,
    /// On the way to ground at this height, and then along it.
    Resting(Height),
    Drawing,
    Rolling,
}

/// What follows the rest that is being made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Next {
    Opening,
    Pattern,
    Rolled,
    Climax,
    /// Another rest.
    Nothing,
}

#[derive(Clone, Debug)]
pub struct Composer {
    seed: Seed,
    dice: Dice,
    number: StageNumber,
    stage: &'static HuntStage,
    /// How many stages came before, from the table's first.
    stages: u16,
    /// Columns made since this stage's first phrase began, and phrases begun.
    columns: u16,
    phrases: u8,
    /// Prizes laid since the start: the score, at this place, of a wolf that only eats and misses none.
    offered: u16,
    act: Act,
    /// Whether it is making the run-up.
    is_starting: bool,
    current: Column,
    doing: Doing,
    next: Next,
    /// Columns made of what it is doing, and how many a rest has.
    made: u8,
    length: u8,
    gift: Option<Prize>,
    /// The pattern that is next or on, and by how many slabs that or a rolled phrase is raised.
    pattern: &'static Pattern,
    raised: u8,
    /// The lines of the latest patterns.
    recent: [u16; FRESH],
    roller: Generator,
}

impl Composer {
    pub fn new(seed: Seed, number: StageNumber) -> Self {
        let stage = HuntStage::numbered(number);
        let dice = Dice::stream(seed, number.0.into());
        let mut composer = Self {
            seed,
            dice,
            number,
            stage,
            stages: number.0.into(),
            columns: 0,
            phrases: 0,
            offered: 0,
            act: Act::Warning,
            is_starting: true,
            current: Column::flat(START_LEVEL, stage.rolled.pace),
            doing: Doing::Resting(START_LEVEL),
            next: Next::Opening,
            made: 0,
            length: RUN_UP - 1,
            gift: None,
            pattern: &stage.sets[0].patterns[0],
            raised: 0,
            recent: [0; _],
            roller: Generator::of_phrase(dice, &stage.rolled, START_LEVEL),
        };
        composer.choose();
        composer.current = composer.dressed(composer.bare(START_LEVEL));
        composer
    }

    /// The column that the next call of `column` will return.
    #[inline]
    pub const fn upcoming(&self) -> &Column {
        &self.current
    }

    /// The stage that is due, when `wanted` was due before. It goes by the score on offer and not by
    /// the player's, so that a seed has one course.
    pub fn due(&self, wanted: StageNumber) -> StageNumber {
        let has_begun = wanted == self.number && self.phrases != 0;
        if has_begun { HuntStage::due(wanted, self.columns, self.offered) } else { wanted }
    }

    /// Whether the finale has run its length, and the wolf's way is bare.
    #[inline]
    pub fn is_finished(&self) -> bool {
        HuntStage::ends_finale(self.number) && self.columns >= self.stage.longest
    }

    /// The next column. The `wanted` stage takes over at the next rest, or when a chase is over.
    #[inline(never)]
    pub fn column(&mut self, wanted: StageNumber) -> Column {
        let next = loop {
            match self.lay() {
                Some(column) => break column,
                None => self.turn(wanted),
            }
        };
        self.made = self.made.saturating_add(1);
        self.columns = self.columns.saturating_add(1);
        self.offered = self.offered.saturating_add(next.has_prize().into());
        let next = Column { number: self.current.number.wrapping_add(1), ..self.dressed(next) };
        core::mem::replace(&mut self.current, next)
    }

    fn bare(&self, level: Height) -> Column {
        Column { resting: true, ..Column::flat(level, self.stage.rolled.pace) }
    }

    fn dressed(&self, column: Column) -> Column {
        let (scenery, night) = (self.stage.rolled.scenery, self.stage.night);
        let chase = self.stage.chase.map(|(chase, _)| chase);
        Column { scenery, night, chase, act: self.act, ..column }
    }

    /// The next column of what it is doing, unless that is done.
    fn lay(&mut self) -> Option<Column> {
        match self.doing {
            Doing::Landing => (self.made < REST_END).then(|| self.bare(self.current.level)),
            Doing::Resting(level) => (self.made < self.length).then(|| self.rest(level)),
            Doing::Drawing => {
                let cell = self.pattern.cells.get(usize::from(self.made))?;
                Some(cell.column(self.made, self.raised, self.stage.rolled.pace))
            }
            Doing::Rolling => Some(self.roller.column(&self.stage.rolled)).filter(|c| !c.resting),
        }
    }

    fn rest(&mut self, wanted: Height) -> Column {
        let level = self.current.level;
        let mut column = self.bare(wanted.clamp(level - Column::SLAB, level + Column::SLAB));
        if column.level != level {
            column.slope = if column.level < level { Slope::Up } else { Slope::Down };
        }
        let left = self.length - self.made;
        if let Some(gift) = self.gift.take_if(|_| left == REST_END + 2) {
            (column.prize, column.meat) = (gift, column.level - GIFT_HEIGHT);
        }
        // The run-up is left bare, and an arc is begun only if it ends well before the next phrase.
        let step = self.made % ARCS.len() as u8;
        let fits = self.gift.is_none() && left + step >= ARCS.len() as u8 + REST_END;
        let rise = ARCS[usize::from(step)];
        if fits && rise != 0 && !self.is_starting && !column.has_prize() {
            column.meat = column.level - pixels(rise.into());
        }
        column
    }

    /// Begins on the next thing to do.
    fn turn(&mut self, wanted: StageNumber) {
        (self.made, self.is_starting) = (0, false);
        self.doing = match (self.doing, self.next) {
            (Doing::Drawing | Doing::Rolling, _) => Doing::Landing,
            (Doing::Landing, _) | (Doing::Resting(_), Next::Nothing) => self.plan(wanted),
            (Doing::Resting(_), next) => self.begin(next),
        };
    }

    /// Settles what comes after this rest, and so how long the rest is and where it leads.
    fn plan(&mut self, wanted: StageNumber) -> Doing {
        let is_chased = self.stage.chase.is_some() && self.act != Act::Escape;
        let mut length = self.stage.rolled.rest - REST_END;
        self.next = if self.next == Next::Climax {
            (self.act, length) = (Act::Escape, ESCAPE);
            Next::Nothing
        } else if wanted != self.number && is_chased {
            Next::Climax
        } else if wanted != self.number {
            length = self.enter(wanted);
            Next::Opening
        } else if self.next != Next::Rolled && self.dice.chance(self.stage.rolls.into(), 8) {
            Next::Rolled
        } else {
            Next::Pattern
        };
        if self.phrases == 1 && self.stage.gift.is_some() {
            (self.gift, length) = (self.stage.gift, length.max(GIFT));
        }
        let (from, level) = (self.current.level, self.choose());
        let slopes = ((from - level).abs().to_num::<u16>() / 16) as u8;
        self.length = length.max(slopes + REST_END);
        Doing::Resting(level)
    }

    /// Returns the length of the stage's first rest. Each stage has dice of its own, so a seed gives
    /// it the same phrases in a run that starts there.
    fn enter(&mut self, number: StageNumber) -> u8 {
        let (old, new) = (self.stage, HuntStage::numbered(number));
        (self.number, self.stage, self.stages) = (number, new, self.stages.wrapping_add(1));
        (self.columns, self.phrases, self.act) = (0, 0, Act::Warning);
        (self.dice, self.recent) = (Dice::stream(self.seed, self.stages), [0; _]);
        if (old.rolled.scenery, old.night) != (new.rolled.scenery, new.night) {
            GATE
        } else if new.chase.is_some() {
            WARNING
        } else {
            new.rolled.rest - REST_END
        }
    }

    fn begin(&mut self, next: Next) -> Doing {
        // The rest before a stage is as long as the last stage left it, and so must not count.
        self.columns = if self.phrases == 0 { 0 } else { self.columns };
        self.phrases = self.phrases.saturating_add(1);
        self.act = if next == Next::Climax { Act::Climax } else { Act::Pursuit };
        if next != Next::Rolled {
            return Doing::Drawing;
        }
        let (stage, dice) = (&self.stage.rolled, Dice::new(Seed(self.dice.roll())));
        self.roller = Generator::of_phrase(dice, stage, self.current.level);
        self.roller.column(stage);
        Doing::Rolling
    }

    /// Chooses the next phrase, and returns the height of the ground that it begins on.
    fn choose(&mut self) -> Height {
        let sets = self.stage.sets;
        let pattern = match (self.next, self.stage.chase) {
            (Next::Rolled | Next::Nothing, _) => None,
            (Next::Climax, Some((_, climaxes))) => Some(self.pick(&[climaxes])),
            (Next::Opening, _) if !self.stage.night && self.stages > 1 => sets[0].patterns.first(),
            // A run opens with one of the plainest, on the ground that it starts on.
            (Next::Opening, _) if self.is_starting => {
                let plainest = &sets[0].patterns[..sets[0].patterns.len().min(5)];
                self.dice.pick(plainest)
            }
            (Next::Opening, _) => Some(self.pick(&sets[..1])),
            (Next::Pattern | Next::Climax, _) => Some(self.pick(sets)),
        };
        self.raised = self.dice.below(MOST_RAISED + 1) as u8;
        if let Some(pattern) = pattern {
            (self.pattern, self.raised) = (pattern, self.raised.min(pattern.headroom));
            self.recent = [pattern.line, self.recent[0], self.recent[1]];
        }
        if self.next == Next::Nothing || self.is_starting {
            self.raised = 0;
        }
        START_LEVEL - Column::SLAB * i16::from(self.raised)
    }

    /// A die for the set and one for its pattern. A recent one gives way to the next in its set.
    fn pick(&mut self, sets: &[&'static PatternSet]) -> &'static Pattern {
        let patterns = sets[usize::from(self.dice.below(sets.len() as u16))].patterns;
        let (before, from) = patterns.split_at(self.dice.below(patterns.len() as u16).into());
        let is_fresh = |pattern: &&Pattern| self.recent.iter().all(|&line| line != pattern.line);
        from.iter().chain(before).find(is_fresh).unwrap_or(&from[0])
    }
}

impl Hash for Composer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.dice, self.current, self.number, self.columns, self.next, self.made).hash(state);
    }
}
