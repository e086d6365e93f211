//! How a wolf jumps, lands, slides, bounces and dies. The proof runs this same code.

mod contact;
mod throw;

use super::{
    track::{Column, Ground, Ring, Shelf, Slope},
    units::{COLUMN_WIDTH, Distance, Height, Pace, pixels},
};
use contact::{Contact, Footing};
use rimekit::input::{Buttons, Pad};
use throw::Throw;

const TAKE_OFF: Height = Height::lit("-5.75");
const AIR_TAKE_OFF: Height = Height::lit("-5");
/// Letting go has no effect while the wolf rises faster than this, so all quick taps hop alike.
const FREE_TO_CUT: Height = Height::lit("-4.25");
const LEAP_GRAVITY: Height = Height::from_bits(17);
const CUT_GRAVITY: Height = Height::lit("1.125");
const FLIP_GRAVITY: Height = Height::from_bits(21);
const FALL_GRAVITY: Height = Height::lit("0.5");
const FASTEST_FALL: Height = pixels(7);
/// A thrown wolf falls faster, or its arc would be longer at speed.
const FASTEST_THROWN_FALL: Height = pixels(12);
/// A press this many ticks before a landing, or after an edge, is still a jump from the ground.
pub const GRACE_TICKS: u8 = 4;
/// How long a crumbling ledge bears a wolf.
const CRUMBLE_TICKS: u8 = 11;
/// How long sand bears a wolf, and what each of those ticks takes from its next jump.
const SINKING_TICKS: u8 = 30;
const SAND_DRAG: Height = Height::from_bits(3);
/// How high above the ground a gust carries the paws, how hard it pushes, and how fast.
const GUST_HEIGHT: Height = pixels(72);
const GUST_PUSH: Height = Height::lit("0.5");
const GUST_SPEED: Height = pixels(2);
/// A kicker throws the wolf from this far into its column.
const KICKER_LIP: i16 = COLUMN_WIDTH - 8;
/// Feet below this are lost in a pit.
const PIT_BOTTOM: Height = pixels(214);
/// A dive reaches the ground in this many ticks.
const DIVE_TICKS: i16 = 6;

/// The paws' reach behind and before the wolf's middle. The picture is twice as long.
pub const HIND: i16 = 10;
pub const FORE: i16 = 14;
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
    pub struct Events: u32 {
        const JUMPED = 1 << 0;
        const FLIPPED = 1 << 1;
        const LANDED = 1 << 2;
        const SLID = 1 << 3;
        /// It took a prize of any kind.
        const ATE = 1 << 4;
        const CRASHED = 1 << 5;
        const STUNG = 1 << 6;
        const FELL = 1 << 7;
        /// It landed on prey.
        const BOUNCED = 1 << 8;
        /// A branch, a geyser or a kicker threw it.
        const LAUNCHED = 1 << 9;
        /// It went through a hazard, a log or a wall.
        const SMASHED = 1 << 10;
        /// It ate the last piece of an arc of meat, and missed none.
        const ARC = 1 << 11;
        const GOLDEN = 1 << 12;
        const COATED = 1 << 13;
        const MAGNETISED = 1 << 14;
        const FRENZY = 1 << 15;
        /// Its guard ended, on the ground.
        const SLAMMED = 1 << 16;
        /// It lived through what would have killed it.
        const HIT = 1 << 17;
        const ESCAPED = 1 << 18;
        /// The hit cost it ground to a chaser, and nothing else.
        const STUMBLED = 1 << 19;
        /// It caught one of the birds that its frenzy put up.
        const SNATCHED = 1 << 20;
        /// It dropped on its rival in a Race.
        const ROBBED = 1 << 21;
        /// It landed on prey while it flailed, and so won next to nothing.
        const FUMBLED = 1 << 22;
        /// The hit broke its ice coat.
        const UNCOATED = 1 << 23;
        const DIED = Self::CRASHED.bits() | Self::STUNG.bits() | Self::FELL.bits();
        const THROWN = Self::BOUNCED.bits() | Self::LAUNCHED.bits();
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
    /// Thrown by prey or by the ground, on the way up or down.
    Bouncing,
    /// Riding a gust.
    Soaring,
    /// Dropping to the ground, to end its guard there.
    Diving,
}

/// All of a wolf that the physics needs. How far it has run is the course's business.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Body {
    pub feet: Height,
    pub fall: Height,
    pub motion: Motion,
    pub has_air_jump: bool,
    /// While set, nothing hurts it, it runs up ledges, and pits bear it.
    pub guarded: bool,
    /// Ticks left in which a jump starts from the ground.
    grace: u8,
    /// Ticks left for a press to find the ground.
    buffer: u8,
    /// Ticks spent on a crumbling ledge since the last jump or firm ground.
    strain: u8,
    /// The same for sand.
    sinking: u8,
    /// The gravity of its latest throw, until it lands, in the bits of a `Height`.
    gravity: u8,
}

impl Body {
    /// Running on firm ground, as at every rest.
    pub const fn standing(feet: Height) -> Self {
        Self {
            feet,
            fall: Height::ZERO,
            motion: Motion::Running,
            has_air_jump: true,
            guarded: false,
            grace: GRACE_TICKS + 1,
            buffer: 0,
            strain: 0,
            sinking: 0,
            gravity: 0,
        }
    }

    /// Falling at full speed, with no jump left.
    pub const fn plummeting(feet: Height) -> Self {
        let (fall, motion) = (FASTEST_FALL, Motion::Falling);
        Self { fall, motion, has_air_jump: false, grace: 0, ..Self::standing(feet) }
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

    /// Whether the latest tick's press waits for the ground.
    #[inline]
    pub const fn has_put_off_a_jump(&self) -> bool {
        self.buffer == GRACE_TICKS
    }

    /// How many pixels it has sunk into sand. `feet` stays at the sand's top.
    #[inline]
    pub const fn sunk(&self) -> i16 {
        (self.sinking / 2) as i16
    }

    #[inline]
    fn height(&self) -> Height {
        if self.motion == Motion::Sliding { SLIDING } else { STANDING }
    }

    /// Plays the tick that brings the wolf to `at`.
    #[inline(always)]
    pub fn step<const N: usize>(
        &mut self,
        controls: Controls,
        track: &Ring<N>,
        at: Distance,
    ) -> Events {
        if controls.press {
            self.buffer = GRACE_TICKS + 1;
        }
        let jumped =
            if self.buffer == 0 { Events::empty() } else { self.jump(controls, track, at) };
        jumped | self.travel(controls.hold, controls.down, track, at)
    }

    /// Works towards the end of its guard, which comes only on the ground of a rest: a wolf in the
    /// air there dives. Call it after each `step` until it returns true.
    pub fn drop_guard<const N: usize>(&mut self, track: &Ring<N>, at: Distance) -> bool {
        let x = at.pixel();
        if self.guarded && self.motion != Motion::Diving && track.is_haven(x) {
            if self.is_grounded() {
                self.guarded = false;
                return true;
            }
            let drop = track.at(x).level + Column::SLAB - self.feet;
            (self.motion, self.fall) = (Motion::Diving, (drop / DIVE_TICKS).max(FASTEST_FALL));
            (self.grace, self.has_air_jump) = (0, false);
        }
        !self.guarded
    }

    /// Whether the wolf's jaws reach a piece of meat at this height.
    #[inline]
    pub fn reaches(&self, meat: Height) -> bool {
        (self.feet - self.height() - pixels(16)..self.feet + pixels(10)).contains(&meat)
    }

    #[inline(never)]
    fn jump<const N: usize>(
        &mut self,
        controls: Controls,
        track: &Ring<N>,
        at: Distance,
    ) -> Events {
        self.buffer -= 1;
        let event = if self.is_under_log(track, at.pixel()) {
            return Events::empty();
        } else if self.grace != 0 {
            self.motion = Motion::Leaping;
            self.fall = TAKE_OFF + SAND_DRAG * i16::from(self.sinking);
            Events::JUMPED
        } else if controls.press && self.has_air_jump && !self.lands_soon(controls, track, at) {
            (self.motion, self.fall, self.has_air_jump) = (Motion::Flipping, AIR_TAKE_OFF, false);
            Events::FLIPPED
        } else {
            return Events::empty();
        };
        (self.grace, self.buffer, self.strain, self.sinking) = (0, 0, 0, 0);
        event
    }

    /// A press just before a landing waits for it, and does not spend the jump in the air. Nor does
    /// one just before a bounce.
    fn lands_soon<const N: usize>(
        mut self,
        controls: Controls,
        track: &Ring<N>,
        mut at: Distance,
    ) -> bool {
        let may_land = match self.motion {
            Motion::Falling => self.is_near_footing(track, at.pixel()),
            Motion::Bouncing => self.fall > Height::ZERO,
            _ => false,
        };
        if !may_land {
            return false;
        }
        for _ in 0..GRACE_TICKS {
            let events = self.travel(controls.hold, controls.down, track, at);
            if !events.is_empty() {
                return events == Events::LANDED || events.intersects(Events::THROWN);
            }
            at = track.advance(at);
        }
        false
    }

    /// Whether there may be anything to land on in the columns and heights that those ticks can reach.
    pub(super) fn is_near_footing<const N: usize>(&self, track: &Ring<N>, x: i16) -> bool {
        const TICKS: i16 = GRACE_TICKS as i16;
        let fastest = (self.fall + FALL_GRAVITY * TICKS).min(FASTEST_FALL);
        // A slope or a floe can be a slab above its column's figure.
        let lowest = self.feet + fastest * TICKS + Column::SLAB;
        // A hanging wall can push the wolf further down.
        let bears = |column: &Column| {
            column.ceiling != Column::OPEN_SKY
                || column.prey
                || (!column.pit || self.guarded) && column.level <= lowest
                || column.shelf.is_some() && column.shelf_top <= lowest
        };
        [x - HIND, x + FORE, x + FORE + (TICKS - 1) * Pace::FASTEST.speed().ceil().to_num::<i16>()]
            .iter()
            .any(|&x| bears(track.at(x)))
    }

    #[inline]
    fn is_under_log<const N: usize>(&self, track: &Ring<N>, x: i16) -> bool {
        let over =
            |column: &Column| column.shelf == Some(Shelf::Log) && column.shelf_top < self.feet;
        self.motion == Motion::Sliding
            && !self.guarded
            && (over(track.at(x - HIND)) || over(track.at(x + FORE)))
    }

    #[inline(never)]
    fn travel<const N: usize>(
        &mut self,
        hold: bool,
        down: bool,
        track: &Ring<N>,
        at: Distance,
    ) -> Events {
        let (x, was, here) = (at.pixel(), self.motion, track.at(at.pixel()));
        let was_grounded = self.is_grounded();
        let is_icy = matches!(here.ground, Ground::Ice | Ground::Kicker);
        let slides = was_grounded && (down || is_icy || self.is_under_log(track, x));
        let mut contact = Contact::new(self, if slides { SLIDING } else { STANDING });
        if here.gust && hold && !was_grounded {
            self.soar(here.level);
        } else {
            self.accelerate(hold);
        }
        let (fore, hind) = (track.at(x + FORE), track.at(x - HIND));
        if fore.slope != Slope::Flat || hind.slope != Slope::Flat {
            contact.slope = (!here.pit).then(|| here.surface(x));
        }
        let (ahead, behind) = (Ring::<N>::middle(x + FORE) - x, Ring::<N>::middle(x - HIND) - x);
        self.meet(fore, ahead, &mut contact);
        if behind != ahead {
            self.meet(hind, behind, &mut contact);
        }
        let mut events = contact.events;
        if let Some((throw, ahead)) = contact.throw(here, x) {
            return events | self.be_thrown(throw, track.pace(at), ahead);
        }
        if contact.footing == Footing::None {
            self.grace = self.grace.saturating_sub(1);
            events.set(Events::FELL, self.feet > PIT_BOTTOM && !self.guarded);
            return events;
        }
        self.strain = if contact.footing == Footing::Crumbling { self.strain + 1 } else { 0 };
        self.sinking = if contact.footing == Footing::Sand { self.sinking + 1 } else { 0 };
        (self.fall, self.grace, self.has_air_jump) = (Height::ZERO, GRACE_TICKS + 1, true);
        self.gravity = 0;
        self.guarded &= was != Motion::Diving;
        self.motion = if slides { Motion::Sliding } else { Motion::Running };
        events.set(Events::LANDED, !was_grounded);
        events.set(Events::SLID, slides && was != Motion::Sliding);
        events.set(Events::FELL, self.sinking >= SINKING_TICKS);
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
            Motion::Running | Motion::Sliding | Motion::Falling | Motion::Soaring => FALL_GRAVITY,
            Motion::Bouncing => {
                let gravity = Height::from_bits(self.gravity.into());
                self.fall = (self.fall + gravity).min(FASTEST_THROWN_FALL);
                return self.feet += self.fall;
            }
            Motion::Diving => return self.feet += self.fall,
        };
        self.fall = (self.fall + gravity).min(FASTEST_FALL);
        self.feet += self.fall;
        if self.fall >= Height::ZERO {
            self.motion = Motion::Falling;
        }
    }

    /// Rides a gust over ground at `level`. A jump that rises faster than the wind goes on.
    #[inline(never)]
    fn soar(&mut self, level: Height) {
        if self.fall < -GUST_SPEED {
            return self.accelerate(true);
        }
        let wanted = ((level - GUST_HEIGHT - self.feet) / 8).clamp(-GUST_SPEED, GUST_SPEED);
        let fall = self.fall.min(GUST_SPEED);
        self.fall = wanted.clamp(fall - GUST_PUSH, fall + GUST_PUSH);
        self.feet += self.fall;
        self.motion = Motion::Soaring;
    }

    /// The body after a throw depends only on where it happens, which lets the proof try them all.
    #[inline(never)]
    fn be_thrown(&mut self, throw: Throw, pace: Pace, ahead: i16) -> Events {
        let (fall, gravity) = throw.arc(pace, ahead);
        let (motion, guarded) = (Motion::Bouncing, self.guarded);
        *self = Self { fall, motion, guarded, grace: 0, gravity, ..Self::standing(self.feet) };
        if throw == Throw::Bounce { Events::BOUNCED } else { Events::LAUNCHED }
    }
}
