//! How a wolf jumps, lands, slides and dies. The proof runs this same code.

use super::{
    hazard::Hazard,
    track::{Column, Shelf, Track},
    units::{Distance, Height, Pace, pixels},
};
use rimekit::input::{Buttons, Pad};

const TAKE_OFF: Height = Height::lit("-5.75");
const AIR_TAKE_OFF: Height = Height::lit("-5");
/// Letting go has no effect while the wolf rises faster than this, so all quick taps hop alike.
const FREE_TO_CUT: Height = Height::lit("-4.25");
const LEAP_GRAVITY: Height = Height::from_bits(17);
const CUT_GRAVITY: Height = Height::lit("1.125");
const FLIP_GRAVITY: Height = Height::from_bits(21);
const FALL_GRAVITY: Height = Height::lit("0.5");
const FASTEST_FALL: Height = pixels(7);
/// A press this many ticks before a landing, or after an edge, is still a jump from the ground.
pub const GRACE_TICKS: u8 = 4;
/// How long a crumbling ledge bears a wolf.
const CRUMBLE_TICKS: u8 = 11;
/// A corner missed by no more than this is not missed.
const ASSIST: Height = pixels(8);
/// Feet below this are lost in a pit.
const PIT_BOTTOM: Height = pixels(214);

/// The paws' reach behind and before the wolf's middle. The picture is twice as long.
pub const HIND: i16 = 10;
pub const FORE: i16 = 14;
/// How far from the middle a hazard hurts.
const TENDER: i16 = 10;
const STANDING: Height = pixels(22);
const SLIDING: Height = pixels(12);

/// What one player asks of a wolf in one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Controls {
    pub press: bool,
    pub hold: bool,
    pub down: bool,
}

impl From<Pad> for Controls {
    #[inline(always)]
    fn from(pad: Pad) -> Self {
        Self {
            press: pad.pressed.intersects(Buttons::ABC),
            hold: pad.held.intersects(Buttons::ABC),
            down: pad.held.contains(Buttons::DOWN),
        }
    }
}

bitflags::bitflags! {
    /// What happened to a wolf in one tick.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Events: u16 {
        const JUMPED = 1 << 0;
        const FLIPPED = 1 << 1;
        const LANDED = 1 << 2;
        const SLID = 1 << 3;
        const ATE = 1 << 4;
        const CRASHED = 1 << 5;
        const STUNG = 1 << 6;
        const FELL = 1 << 7;
        const DIED = Self::CRASHED.bits() | Self::STUNG.bits() | Self::FELL.bits();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Motion {
    Running,
    Sliding,
    /// Rising from the ground with the button held.
    Leaping,
    /// Still rising, after the button was let go.
    Cut,
    /// Rising from a jump in the air, which has one height.
    Flipping,
    Falling,
}

/// All of a wolf that the physics needs. How far it has run is the course's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub feet: Height,
    pub fall: Height,
    pub motion: Motion,
    pub has_air_jump: bool,
    /// Ticks left in which a jump starts from the ground.
    grace: u8,
    /// Ticks left for a press to find the ground.
    buffer: u8,
    /// Ticks spent on a crumbling ledge since the last jump or firm ground.
    strain: u8,
}

impl Body {
    /// Running on firm ground, as at every rest.
    pub const fn standing(feet: Height) -> Self {
        let (motion, grace) = (Motion::Running, GRACE_TICKS + 1);
        Self { feet, fall: Height::ZERO, motion, has_air_jump: true, grace, buffer: 0, strain: 0 }
    }

    #[inline]
    pub const fn is_grounded(&self) -> bool {
        matches!(self.motion, Motion::Running | Motion::Sliding)
    }

    #[inline]
    pub const fn is_on_crumbling_ledge(&self) -> bool {
        self.strain != 0
    }

    /// Whether it stayed too long on a crumbling ledge.
    #[inline]
    pub const fn has_broken_through(&self) -> bool {
        self.strain >= CRUMBLE_TICKS
    }

    #[inline]
    fn height(&self) -> Height {
        if self.motion == Motion::Sliding { SLIDING } else { STANDING }
    }

    /// Plays the tick that brings the wolf to `at`.
    #[inline(always)]
    pub fn step(&mut self, controls: Controls, track: &Track, at: Distance) -> Events {
        if controls.press {
            self.buffer = GRACE_TICKS + 1;
        }
        let jumped =
            if self.buffer == 0 { Events::empty() } else { self.jump(controls, track, at) };
        jumped | self.travel(controls.hold, controls.down, track, at)
    }

    /// Whether the wolf's jaws reach a piece of meat at this height.
    #[inline]
    pub fn reaches(&self, meat: Height) -> bool {
        (self.feet - self.height() - pixels(16)..self.feet + pixels(10)).contains(&meat)
    }

    #[inline(never)]
    fn jump(&mut self, controls: Controls, track: &Track, at: Distance) -> Events {
        self.buffer -= 1;
        let event = if self.is_under_log(track, at.pixel()) {
            return Events::empty();
        } else if self.grace != 0 {
            (self.motion, self.fall) = (Motion::Leaping, TAKE_OFF);
            Events::JUMPED
        } else if controls.press && self.has_air_jump && !self.lands_soon(controls, track, at) {
            (self.motion, self.fall, self.has_air_jump) = (Motion::Flipping, AIR_TAKE_OFF, false);
            Events::FLIPPED
        } else {
            return Events::empty();
        };
        (self.grace, self.buffer, self.strain) = (0, 0, 0);
        event
    }

    /// A press just before a landing waits for it, and does not spend the jump in the air.
    fn lands_soon(mut self, controls: Controls, track: &Track, mut at: Distance) -> bool {
        if self.motion != Motion::Falling || !self.is_near_footing(track, at.pixel()) {
            return false;
        }
        for _ in 0..GRACE_TICKS {
            let events = self.travel(controls.hold, controls.down, track, at);
            if !events.is_empty() {
                return events == Events::LANDED;
            }
            at = track.advance(at);
        }
        false
    }

    /// Whether there may be anything to land on in the columns and heights that those ticks can reach.
    pub(super) fn is_near_footing(&self, track: &Track, x: i16) -> bool {
        const TICKS: i16 = GRACE_TICKS as i16;
        let fastest = (self.fall + FALL_GRAVITY * TICKS).min(FASTEST_FALL);
        let lowest = self.feet + fastest * TICKS;
        // A hanging wall can push the wolf further down.
        let bears = |column: &Column| {
            column.ceiling != Column::OPEN_SKY
                || !column.pit && column.level <= lowest
                || column.shelf.is_some() && column.shelf_top <= lowest
        };
        [x - HIND, x + FORE, x + FORE + (TICKS - 1) * Pace::TOP.speed().to_num::<i16>()]
            .iter()
            .any(|&x| bears(track.at(x)))
    }

    #[inline]
    fn is_under_log(&self, track: &Track, x: i16) -> bool {
        let over =
            |column: &Column| column.shelf == Some(Shelf::Log) && column.shelf_top < self.feet;
        self.motion == Motion::Sliding && (over(track.at(x - HIND)) || over(track.at(x + FORE)))
    }

    #[inline(never)]
    fn travel(&mut self, hold: bool, down: bool, track: &Track, at: Distance) -> Events {
        let (x, was, before) = (at.pixel(), self.motion, self.feet);
        let was_grounded = self.is_grounded();
        let slides = was_grounded && (down || self.is_under_log(track, x));
        self.accelerate(hold);
        let height = if slides { SLIDING } else { STANDING };
        let mut contact =
            Contact { before, height, footing: Footing::None, events: Events::empty() };
        self.meet(track.at(x + FORE), Track::middle(x + FORE) - x, &mut contact);
        if Track::middle(x - HIND) != Track::middle(x + FORE) {
            self.meet(track.at(x - HIND), Track::middle(x - HIND) - x, &mut contact);
        }
        let mut events = contact.events;
        if contact.footing == Footing::None {
            self.grace = self.grace.saturating_sub(1);
            events.set(Events::FELL, self.feet > PIT_BOTTOM);
            return events;
        }
        self.strain = if contact.footing == Footing::Firm { 0 } else { self.strain + 1 };
        (self.fall, self.grace, self.has_air_jump) = (Height::ZERO, GRACE_TICKS + 1, true);
        self.motion = if slides { Motion::Sliding } else { Motion::Running };
        events.set(Events::LANDED, !was_grounded);
        events.set(Events::SLID, slides && was != Motion::Sliding);
        events
    }

    #[inline]
    fn accelerate(&mut self, hold: bool) {
        if self.motion == Motion::Leaping && !hold && self.fall >= FREE_TO_CUT {
            self.motion = Motion::Cut;
        }
        let gravity = match self.motion {
            Motion::Leaping => LEAP_GRAVITY,
            Motion::Cut => CUT_GRAVITY,
            Motion::Flipping => FLIP_GRAVITY,
            _ => FALL_GRAVITY,
        };
        self.fall = (self.fall + gravity).min(FASTEST_FALL);
        self.feet += self.fall;
        if self.fall >= Height::ZERO {
            self.motion = Motion::Falling;
        }
    }

    /// Settles the wolf against one column, whose middle lies `ahead` of its own.
    #[inline(always)]
    fn meet(&mut self, column: &Column, ahead: i16, contact: &mut Contact) {
        if let Some(shelf) = column.shelf {
            self.meet_shelf(shelf, column.shelf_top, contact);
        }
        if !column.pit
            && self.feet >= column.level
            && !self.mount(column.level, Footing::Firm, contact)
        {
            contact.events |= Events::CRASHED;
        }
        let lowest_fit = column.ceiling + contact.height;
        if self.feet < lowest_fit {
            if self.feet.max(contact.before) + ASSIST >= lowest_fit {
                (self.feet, self.fall) = (lowest_fit, self.fall.max(Height::ZERO));
                self.motion = Motion::Falling;
            } else {
                contact.events |= Events::CRASHED;
            }
        }
        if let Some(hazard) = column.hazard
            && self.is_stung(hazard, column.level, ahead, contact.height)
        {
            contact.events |= Events::STUNG;
        }
    }

    #[inline(never)]
    fn is_stung(&self, hazard: Hazard, ground: Height, ahead: i16, height: Height) -> bool {
        let (foot, size) = (hazard.foot(ahead), hazard.size());
        let below = ground + pixels(foot.y);
        (ahead + foot.x).abs() < size.x + TENDER
            && self.feet > below - pixels(size.y)
            && self.feet - height < below
    }

    #[inline(never)]
    fn meet_shelf(&mut self, shelf: Shelf, top: Height, contact: &mut Contact) {
        let falling = self.fall >= Height::ZERO;
        match shelf {
            _ if self.feet < top => {}
            Shelf::Free if falling => _ = self.mount(top, Footing::Firm, contact),
            Shelf::Crumbling if falling && !self.has_broken_through() => {
                self.mount(top, Footing::Crumbling, contact);
            }
            Shelf::Log if self.feet - contact.height < top + Column::SLAB => {
                let mounted = self.mount(top, Footing::Firm, contact);
                contact.events |= if mounted { Events::empty() } else { Events::CRASHED };
            }
            _ => {}
        }
    }

    /// Puts feet that have sunk into a surface on top of it, unless they came at it from the side.
    #[inline(always)]
    fn mount(&mut self, top: Height, footing: Footing, contact: &mut Contact) -> bool {
        let near = self.feet.min(contact.before) <= top + ASSIST;
        if near {
            self.feet = top;
            if self.fall >= Height::ZERO {
                contact.footing = contact.footing.max(footing);
            }
        }
        near
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
    None,
    Crumbling,
    Firm,
}

/// What one tick's meetings with columns need, and what they found.
struct Contact {
    before: Height,
    height: Height,
    footing: Footing,
    events: Events,
}
