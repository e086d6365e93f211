//! A wolf in a game: what it eats and kills, what that is worth, and what guards it.

use super::{
    body::{Body, Controls, Events, FORE, HIND},
    generator::START_LEVEL,
    hazard::Hazard,
    perk::Perk,
    track::{Column, ColumnSet, Prize, Shelf, Track},
    units::{COLUMN_WIDTH, Distance, Height, TICKS_A_SECOND, pixels},
};
use crate::outfit::Hero;
use rimekit::gfx::Point;

/// A full meter begins a frenzy.
pub const METER_FULL: u8 = 32;
/// The first frenzy comes sooner than the others, so that a beginner sees one.
const METER_AT_START: u8 = 16;
/// What a wolf that shrugs off a hit pays, and the least with which one sets off its own frenzy.
const SHRUG_METER: u8 = METER_FULL / 2;
const LEAST_FRENZY_METER: u8 = METER_FULL / 4;
/// A wolf flails once it has pressed this often in one flight with no jump left.
const FLAILING: u8 = 2;
const MAGNET_TICKS: u16 = 10 * TICKS_A_SECOND;
/// A wolf blinks at least this long before its guard ends.
const BLINK_TICKS: u8 = 45;
/// How far before and behind a wolf's middle its meat may lie: one column is in reach.
const BITE_AHEAD: i16 = 26;
/// The fewest pieces of meat in a row that are an arc.
const SHORTEST_ARC: u8 = 3;
/// How far above and below its paws a guarded wolf smashes hazards.
const SMASH_REACH: Height = pixels(48);

/// What things pay, besides those that a wolf's perk prices.
const ARC_METER: u8 = 1;
const GOLDEN_METER: u8 = 2;
/// Golden meat pays by itself, and more by the square of the chain that it ends, up to a length.
const GOLDEN_POINTS: u16 = 25;
const GOLDEN_CHAIN_POINTS: u16 = 20;
const LONGEST_GOLDEN_CHAIN: u8 = 5;
const CHASER_POINTS: u16 = 15;
const SMASH_POINTS: u16 = 2;
const BIRD_POINTS: u16 = 3;
const ESCAPE_POINTS: u16 = 100;

/// What keeps a wolf from harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Guard {
    None,
    /// With the ticks that are left.
    Frenzy(u16),
    /// After a frenzy, until the next rest.
    Fading,
    /// After a hit, until the next rest.
    Reeling,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Killer {
    Pit,
    Sand,
    Ledge,
    Log,
    Wall,
    Hazard(Hazard),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Wolf {
    pub hero: Hero,
    pub at: Distance,
    pub body: Body,
    pub score: u16,
    /// What happened in the latest tick; once it is dead, in its last.
    pub events: Events,
    /// The points of the latest tick.
    pub gain: u16,
    /// Bounces in its chain, which ends on the ground.
    pub chain: u8,
    /// Birds that it has caught in this frenzy.
    pub feast: u8,
    pub meter: u8,
    pub coat: bool,
    pub guard: Guard,
    /// Ticks that its magnet has left.
    pub magnet: u16,
    /// Where on the course its latest prize was, and the latest thing that it struck.
    pub bite: Point,
    pub blow: Point,
    /// What killed it, or hit it last.
    pub killer: Option<Killer>,
    /// Whether it has stumbled in this chase, and has not driven the chaser back since.
    pub is_cornered: bool,
    /// Presses in this flight that found no jump.
    flails: u8,
    /// Ticks that its chain can still last on the ground.
    chain_ticks: u8,
    /// Ticks until its guard may end.
    blink: u8,
    /// Pieces eaten of an arc of which it has missed none.
    streak: u8,
    is_chased: bool,
    eaten: ColumnSet,
    struck: ColumnSet,
    snatched: ColumnSet,
}

impl Wolf {
    pub(super) const fn starting(x: i16) -> Self {
        Self {
            hero: Hero::Sleet,
            at: Distance::at_pixel(x),
            body: Body::standing(START_LEVEL),
            score: 0,
            events: Events::empty(),
            gain: 0,
            chain: 0,
            feast: 0,
            meter: METER_AT_START,
            coat: false,
            guard: Guard::None,
            magnet: 0,
            bite: Point::new(0, 0),
            blow: Point::new(0, 0),
            killer: None,
            is_cornered: false,
            flails: 0,
            chain_ticks: 0,
            blink: 0,
            streak: 0,
            is_chased: false,
            eaten: ColumnSet::EMPTY,
            struck: ColumnSet::EMPTY,
            snatched: ColumnSet::EMPTY,
        }
    }

    #[inline]
    pub const fn perk(&self) -> &'static Perk {
        Perk::of(self.hero)
    }

    /// Whether meat comes to it from any height.
    #[inline]
    pub const fn draws_meat(&self) -> bool {
        self.magnet != 0 || self.is_frenzied() || self.perk().draws_meat
    }

    /// The columns whose birds it caught.
    #[inline]
    pub const fn snatched(&self) -> ColumnSet {
        self.snatched
    }

    #[inline]
    pub const fn is_alive(&self) -> bool {
        !self.events.intersects(Events::DIED)
    }

    #[inline]
    pub const fn is_frenzied(&self) -> bool {
        matches!(self.guard, Guard::Frenzy(_))
    }

    /// The columns whose prizes it took.
    #[inline]
    pub const fn eaten(&self) -> ColumnSet {
        self.eaten
    }

    /// Whether it killed or smashed the hazard, log or wall of the column at `x`.
    #[inline]
    pub const fn has_struck(&self, x: i16) -> bool {
        self.struck.contains(x)
    }

    /// A new column has taken the place of that at `x`.
    #[inline]
    pub(super) const fn forget(&mut self, x: i16) {
        self.eaten.remove(x);
        self.struck.remove(x);
        self.snatched.remove(x);
    }

    /// Moves on by a tick. One that `rushes` is faster in a frenzy.
    #[inline(always)]
    pub(super) fn run(&mut self, controls: Controls, track: &Track, rushes: bool) {
        self.at = self.next_place(track, rushes);
        self.events = self.body.step(controls, track, self.at);
        self.gain = 0;
        if !self.is_alive() {
            self.killer = Some(self.blame(track));
        }
    }

    #[inline]
    pub(super) const fn next_place(&self, track: &Track, rushes: bool) -> Distance {
        let pace = track.pace(self.at);
        self.at.after(if rushes && self.is_frenzied() { pace.rushing() } else { pace })
    }

    /// HUNT's part of a tick, after `run`, with the wolf at `x` on the course.
    #[inline(never)]
    pub(super) fn hunt(&mut self, controls: Controls, track: &Track, x: i16) {
        if !self.is_alive() {
            return self.take_hit();
        }
        if controls.press && !self.events.intersects(Events::JUMPED | Events::FLIPPED) {
            self.flails = self.flails.saturating_add(1);
        }
        if self.events.contains(Events::BOUNCED) {
            self.kill(track, x);
        } else if self.body.is_grounded() {
            self.chain_ticks = self.chain_ticks.saturating_sub(1);
            self.chain = if self.chain_ticks == 0 { 0 } else { self.chain };
        }
        if self.events.intersects(Events::THROWN | Events::LANDED | Events::JUMPED) {
            self.flails = 0;
        }
        self.magnet = self.magnet.saturating_sub(1);
        let is_chased = track.at(x).is_chased();
        if core::mem::replace(&mut self.is_chased, is_chased) && !is_chased {
            (self.events, self.is_cornered) = (self.events | Events::ESCAPED, false);
            self.earn((ESCAPE_POINTS, 0));
        }
        if self.guard != Guard::None {
            self.smash(track, x);
            self.snatch(track, Self::jaws(x));
            self.wear_guard(track);
        } else if self.is_frenzy_due(controls, track, x) {
            let ticks = u16::from(self.meter) * u16::from(self.perk().frenzy_ticks);
            (self.guard, self.body.guarded, self.feast) = (Guard::Frenzy(ticks), true, 0);
            self.events |= Events::FRENZY;
        }
    }

    /// A frenzy waits for a flight of bounces to end, and leaves a chase and its end to the player.
    fn is_frenzy_due(&self, controls: Controls, track: &Track, x: i16) -> bool {
        if self.perk().holds_frenzy {
            return controls.down && self.meter >= LEAST_FRENZY_METER;
        }
        self.meter >= METER_FULL
            && (self.chain == 0 || self.body.is_grounded())
            && !track.at(x).is_chased()
            && track.at(x.wrapping_add(7 * COLUMN_WIDTH)).chase.is_none()
    }

    /// Whether its latest hit was a fall, which is never a stumble.
    pub const fn has_fallen(&self) -> bool {
        matches!(self.killer, Some(Killer::Pit | Killer::Sand))
    }

    /// Lives on if it has anything to pay with. In a chase that is first of all its lead.
    #[inline(never)]
    fn take_hit(&mut self) {
        if self.is_chased && !self.is_cornered && !self.has_fallen() {
            (self.events, self.is_cornered) = (self.events | Events::STUMBLED, true);
        } else if self.coat {
            (self.events, self.coat) = (self.events | Events::UNCOATED, false);
        } else if self.perk().shrugs && self.meter >= SHRUG_METER {
            self.meter -= SHRUG_METER;
        } else {
            return;
        }
        self.reel();
    }

    /// Lives through what has just killed it.
    pub(super) fn reel(&mut self) {
        self.events = self.events.difference(Events::DIED) | Events::HIT;
        (self.guard, self.body.guarded, self.blink) = (Guard::Reeling, true, BLINK_TICKS);
        self.chain = 0;
    }

    fn wear_guard(&mut self, track: &Track) {
        if let Guard::Frenzy(left) = self.guard {
            self.meter = (left / u16::from(self.perk().frenzy_ticks)) as u8;
            self.guard = left.checked_sub(1).map_or(Guard::Fading, Guard::Frenzy);
            self.blink = BLINK_TICKS;
        } else if self.blink != 0 {
            self.blink -= 1;
        } else if self.body.drop_guard(track, self.at) {
            self.guard = Guard::None;
            self.events |= Events::SLAMMED;
        }
    }

    /// The column under the paws that has what is looked for; of two, that under its middle.
    fn touched(track: &Track, x: i16, has: impl Fn(&Column) -> bool) -> Option<i16> {
        [0, FORE, -HIND].iter().map(|&paw| x.wrapping_add(paw)).find(|&x| has(track.at(x)))
    }

    fn kill(&mut self, track: &Track, x: i16) {
        let Some(prey) = Self::touched(track, x, |column| column.prey) else { return };
        self.strike(prey, self.body.feet + pixels(6));
        let is_chaser = track.at(prey).hazard.is_some_and(Hazard::is_chaser);
        self.is_cornered &= !is_chaser;
        if self.flails >= FLAILING {
            (self.events, self.chain) = (self.events | Events::FUMBLED, 0);
            return self.earn((1, 0));
        }
        (self.chain, self.chain_ticks) = (self.chain.saturating_add(1), self.perk().chain_ticks);
        let points = u16::from(self.perk().bounce_points)
            * u16::from(self.chain.min(self.perk().longest_paid_chain));
        self.earn((
            points + if is_chaser { CHASER_POINTS } else { 0 },
            1 + u8::from(self.chain > 2),
        ));
    }

    fn snatch(&mut self, track: &Track, jaws: i16) {
        if self.is_frenzied()
            && !self.snatched.contains(jaws)
            && let Some(height) = track.at(jaws).bird().filter(|&bird| self.body.reaches(bird))
        {
            self.snatched.insert(jaws);
            self.bite = Point::new(jaws, height.to_num());
            (self.events, self.feast) = (self.events | Events::SNATCHED, self.feast + 1);
            self.earn((BIRD_POINTS, 0));
        }
    }

    fn smash(&mut self, track: &Track, x: i16) {
        let x = x.wrapping_add(FORE);
        let (column, feet) = (track.at(x), self.body.feet);
        let in_the_way = if column.hazard.is_some() {
            ((column.perch() - feet).abs() <= SMASH_REACH).then(|| column.perch() - pixels(12))
        } else if column.shelf == Some(Shelf::Log) {
            (feet > column.shelf_top - Column::SLAB).then_some(column.shelf_top)
        } else {
            (feet - pixels(24) < column.ceiling).then_some(feet - Column::SLAB)
        };
        if let Some(height) = in_the_way.filter(|_| !self.has_struck(x)) {
            self.events |= Events::SMASHED;
            self.strike(x, height);
            if self.guard != Guard::Reeling {
                self.earn((SMASH_POINTS, 0));
            }
        }
    }

    fn strike(&mut self, x: i16, height: Height) {
        self.struck.insert(x);
        self.blow = Point::new(Track::middle(x), height.to_num());
    }

    fn earn(&mut self, (points, meter): (u16, u8)) {
        let points = if self.is_frenzied() { 2 * points } else { points };
        self.gain = self.gain.saturating_add(points);
        self.score = self.score.saturating_add(points);
        if matches!(self.guard, Guard::None | Guard::Reeling) {
            self.meter = (self.meter + meter).min(METER_FULL);
        }
    }

    /// Where the column is whose prize a wolf at `x` may take.
    #[inline]
    pub const fn jaws(x: i16) -> i16 {
        Track::middle(x.wrapping_add(BITE_AHEAD - COLUMN_WIDTH / 2))
    }

    /// Whether it can take the prize of the column at `jaws`.
    #[inline(always)]
    pub(super) fn can_eat(&self, track: &Track, jaws: i16) -> bool {
        let column = track.at(jaws);
        let draws = || column.prize == Prize::Meat && self.draws_meat();
        column.has_prize()
            && !self.eaten.contains(jaws)
            && self.is_alive()
            && (self.body.reaches(column.meat) || draws())
    }

    /// Takes that prize. Only a wolf that `hunts` has anything from a whole arc.
    #[inline(never)]
    pub(super) fn eat(&mut self, track: &Track, jaws: i16, hunts: bool) {
        let column = track.at(jaws);
        self.eaten.insert(jaws);
        self.bite = Point::new(jaws, column.meat.to_num());
        self.events |= Events::ATE;
        match column.prize {
            Prize::Meat => self.earn((1, 0)),
            Prize::Golden => {
                self.events |= Events::GOLDEN;
                let chain = u16::from(self.chain.min(LONGEST_GOLDEN_CHAIN));
                self.earn((GOLDEN_POINTS + GOLDEN_CHAIN_POINTS * chain * chain, GOLDEN_METER));
            }
            Prize::Coat => (self.coat, self.events) = (true, self.events | Events::COATED),
            Prize::Magnet => {
                (self.magnet, self.events) = (MAGNET_TICKS, self.events | Events::MAGNETISED);
            }
        }
        let (before, after) = (jaws.wrapping_sub(COLUMN_WIDTH), jaws.wrapping_add(COLUMN_WIDTH));
        self.streak = match track.at(before).has_prize() {
            false => 1,
            true if self.streak != 0 && self.eaten.contains(before) => {
                self.streak.saturating_add(1)
            }
            true => 0,
        };
        if hunts && self.streak >= SHORTEST_ARC && !track.at(after).has_prize() {
            self.events |= Events::ARC;
            self.earn((
                self.perk().arc_points.into(),
                if self.flails < FLAILING { ARC_METER } else { 0 },
            ));
        }
    }

    #[inline(never)]
    fn blame(&self, track: &Track) -> Killer {
        let (x, feet) = (self.at.pixel(), self.body.feet);
        let touched = |has: &dyn Fn(&Column) -> bool| Self::touched(track, x, has);
        let hazard = touched(&|column| column.hazard.is_some()).and_then(|x| track.at(x).hazard);
        if let Some(hazard) = hazard.filter(|_| self.events.contains(Events::STUNG)) {
            Killer::Hazard(hazard)
        } else if self.events.contains(Events::FELL) {
            if self.body.is_grounded() { Killer::Sand } else { Killer::Pit }
        } else if touched(&|column| column.shelf == Some(Shelf::Log)).is_some() {
            Killer::Log
        } else if touched(&|column| !column.pit && column.level < feet).is_none() {
            Killer::Wall
        } else if touched(&|column| column.pit && column.level < feet).is_some() {
            Killer::Pit
        } else {
            Killer::Ledge
        }
    }
}
