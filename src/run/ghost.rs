//! A run as it is stored: its seed, where its stages began, and its presses.

use super::{body::Controls, hunt::HUNT_SUM, phrases::TABLE, stage::DIRECTOR_SUM, start::Rules};
use crate::{dice::Seed, director::StageNumber, outfit::Hero};
use core::hash::{Hash, Hasher};

/// The places of the big-endian words at the start.
const RULES: usize = 0;
const SEED: usize = 2;
const TAPE_LENGTH: usize = 4;
const COLUMNS: usize = 6;
/// For each stage but the first, how many columns had been made when the director asked for it.
const STAGE_STARTS: usize = 8;
/// The word after those, in HUNT alone.
const HERO: usize = STAGE_STARTS + 2 * 55;
const NEVER: u16 = u16::MAX;

/// A byte of tape is a stretch of ticks with the same buttons. A press is in its first tick.
const PRESS: u8 = 1 << 7;
const HOLD: u8 = 1 << 6;
const DOWN: u8 = 1 << 5;
const MORE_TICKS: u8 = DOWN - 1;

/// Counts the changes to HUNT's rules that no table shows, each of which voids its ghosts.
const HUNT_EDITION: u16 = 3;

/// The record of one wolf's run. The tape holds about eight minutes; after that the ghost is gone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C, align(2))] // So that it is copied by words.
pub struct Ghost {
    bytes: [u8; Self::BYTES],
    /// Set once a tick did not fit, so that no later one is taken for it.
    full: bool,
    /// Set once a stage had no place to note its start, so that no more columns are counted.
    ended: bool,
    rules: Rules,
}

impl Ghost {
    pub const BYTES: usize = 1600;

    /// Of no run. A ghost is too large for the stack, so the game fills this in its place.
    #[inline(always)]
    pub(super) const fn empty() -> Self {
        Self { bytes: [0; _], full: false, ended: false, rules: Rules::Classic }
    }

    /// Makes an empty ghost that of a run that begins in `stage`, with some columns made.
    pub(super) fn begin(&mut self, seed: Seed, rules: Rules, stage: StageNumber, columns: u16) {
        self.rules = rules;
        let end = Self::starts_end(rules);
        self.bytes[(STAGE_STARTS + 2 * usize::from(stage.0)).min(end)..end].fill(NEVER as u8);
        self.set_word(COLUMNS, columns);
        self.set_word(RULES, Self::sum(rules));
        self.set_word(SEED, seed.0);
    }

    /// Notes which wolf runs a game of HUNT.
    pub(super) fn set_hero(&mut self, hero: Hero) {
        self.set_word(HERO, hero as u16);
    }

    /// The wolf that ran. CLASSIC has no perks, so there it is always the first.
    pub(super) fn hero(&self) -> Hero {
        match self.rules {
            Rules::Hunt => Hero::numbered(self.word(HERO) as u8),
            Rules::Classic => Hero::Sleet,
        }
    }

    /// Whether these are the bytes of a ghost that is whole, and was made under the physics and the
    /// tables that `rules` now have, so that it replays.
    pub fn replays(bytes: &[u8], rules: Rules) -> bool {
        let word = |at: usize| u16::from_be_bytes([bytes[at], bytes[at + 1]]);
        (Self::tape_of(rules)..=Self::BYTES).contains(&bytes.len())
            && word(RULES) == Self::sum(rules)
            && Self::tape_of(rules) + usize::from(word(TAPE_LENGTH)) <= bytes.len()
    }

    /// `None` unless it `replays`.
    pub fn from_bytes(bytes: &[u8], rules: Rules) -> Option<Self> {
        let mut ghost = Self::empty();
        Self::replays(bytes, rules).then(|| ghost.fill(bytes, rules)).map(|()| ghost)
    }

    /// Gives an empty ghost the first bytes of another, whatever tables made that.
    pub(super) fn fill(&mut self, start: &[u8], rules: Rules) {
        self.bytes[..start.len()].copy_from_slice(start);
        (self.full, self.ended, self.rules) = (true, true, rules);
    }

    /// The seed and the first stage of the ghost that has these bytes.
    pub(super) fn beginning(bytes: &[u8], rules: Rules) -> (Seed, StageNumber) {
        let starts = bytes[STAGE_STARTS..Self::starts_end(rules)].as_chunks().0;
        let skipped = starts.iter().take_while(|&&start| u16::from_be_bytes(start) == 0).count();
        (Seed(u16::from_be_bytes([bytes[SEED], bytes[SEED + 1]])), StageNumber(skipped as u8))
    }

    pub const fn as_bytes(&self) -> &[u8; Self::BYTES] {
        &self.bytes
    }

    /// Its bytes as far as the end of its tape.
    pub fn used_bytes(&self) -> &[u8] {
        &self.bytes[..(self.tape() + usize::from(self.word(TAPE_LENGTH))).min(Self::BYTES)]
    }

    pub const fn rules(&self) -> Rules {
        self.rules
    }

    pub fn seed(&self) -> Seed {
        Seed(self.word(SEED))
    }

    /// Tells one set of physics, phrases and stages from another.
    fn sum(rules: Rules) -> u16 {
        let stages = match rules {
            Rules::Hunt => HUNT_SUM.wrapping_add(HUNT_EDITION),
            Rules::Classic => DIRECTOR_SUM,
        };
        u16::from_be_bytes([TABLE[0] ^ TABLE[2], TABLE[1] ^ TABLE[3]]) ^ stages
    }

    /// The end of the starts of as many stages as a tape can last through.
    const fn starts_end(rules: Rules) -> usize {
        match rules {
            Rules::Hunt => HERO,
            Rules::Classic => STAGE_STARTS + 2 * 24,
        }
    }

    /// Where the tape begins.
    const fn tape_of(rules: Rules) -> usize {
        match rules {
            Rules::Hunt => HERO + 2,
            Rules::Classic => Self::starts_end(rules),
        }
    }

    #[inline]
    const fn tape(&self) -> usize {
        Self::tape_of(self.rules)
    }

    #[inline]
    fn word(&self, at: usize) -> u16 {
        u16::from_be_bytes([self.bytes[at], self.bytes[at + 1]])
    }

    #[inline]
    fn set_word(&mut self, at: usize, word: u16) {
        [self.bytes[at], self.bytes[at + 1]] = word.to_be_bytes();
    }

    /// Adds one tick.
    pub(super) fn record(&mut self, controls: Controls) {
        let bit = |set: bool, bit: u8| if set { bit } else { 0 };
        let buttons = bit(controls.hold, HOLD) | bit(controls.down, DOWN);
        let length = self.word(TAPE_LENGTH);
        let end = self.tape() - 1 + usize::from(length);
        let Some([last, rest @ ..]) = self.bytes.get_mut(end..).filter(|_| !self.full) else {
            return;
        };
        let goes_on = !controls.press && length != 0 && *last & (HOLD | DOWN) == buttons;
        if goes_on && *last & MORE_TICKS != MORE_TICKS {
            *last += 1;
        } else if let Some(next) = rest.first_mut() {
            *next = buttons | bit(controls.press, PRESS);
            self.set_word(TAPE_LENGTH, length + 1);
        } else {
            self.full = true;
        }
    }

    /// Adds one column, made while the director asked for `stage`.
    pub(super) fn record_column(&mut self, stage: StageNumber) {
        // The run is recorded no further once a stage has no place to note its start.
        let is_noted = STAGE_STARTS + 2 * usize::from(stage.0) <= Self::starts_end(self.rules);
        if self.ended || !is_noted {
            return (self.full, self.ended) = (true, true);
        }
        let made = self.word(COLUMNS).min(NEVER - 1);
        for number in (0..usize::from(stage.0)).rev() {
            if self.word(STAGE_STARTS + 2 * number) != NEVER {
                break;
            }
            self.set_word(STAGE_STARTS + 2 * number, made);
        }
        self.set_word(COLUMNS, made + 1);
    }

    /// From now on it asks for no stage.
    pub(super) fn forget_course(&mut self) {
        self.set_word(COLUMNS, 0);
    }

    /// How many columns its course had.
    pub(super) fn columns(&self) -> u16 {
        self.word(COLUMNS)
    }

    /// What the director asked for once `made` columns were made, if this run got so far. The
    /// answer is no less than `from`.
    pub(super) fn stage_at(&self, made: u16, from: StageNumber) -> Option<StageNumber> {
        let starts = self.bytes[STAGE_STARTS..Self::starts_end(self.rules)]
            .as_chunks()
            .0
            .iter()
            .skip(from.0.into());
        let begun = starts.take_while(|&&start| u16::from_be_bytes(start) <= made).count();
        (made < self.columns()).then_some(StageNumber(from.0 + begun as u8))
    }

    /// The controls at `place`, which moves on by a tick. `None` at the end of the tape.
    pub(super) fn replay(&self, place: &mut TapePlace) -> Option<Controls> {
        let byte = *self.bytes.get(self.tape() + usize::from(place.byte))?;
        if place.byte >= self.word(TAPE_LENGTH) {
            return None;
        }
        let press = byte & PRESS != 0 && place.tick == 0;
        place.tick += 1;
        if place.tick > byte & MORE_TICKS {
            *place = TapePlace { byte: place.byte + 1, tick: 0 };
        }
        Some(Controls { press, hold: byte & HOLD != 0, down: byte & DOWN != 0 })
    }
}

/// The head stands for the whole, which is too long to hash in every frame.
impl Hash for Ghost {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.word(SEED), self.word(TAPE_LENGTH), self.columns()).hash(state);
    }
}

/// How far a tape has been played.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub(super) struct TapePlace {
    byte: u16,
    tick: u8,
}
