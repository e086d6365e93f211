//! A wolf's animation, and the tumble after its death.

use super::Shot;
use crate::run::{
    body::{Events, Motion},
    game::{Game, WOLF_X},
    generator::START_LEVEL,
    track::Track,
    units::{Height, pixels},
    wolf::Wolf,
};
use rimekit::gfx::{Frame, Point, Pose, Stream};

/// The first picture of each clip, in the order of `res/run/art.toml`.
const GALLOP: u8 = 0;
const LEAP: u8 = 12;
const FLIP: u8 = 15;
const FALL: u8 = 21;
const LAND: u8 = 23;
const SLIDE: u8 = 25;
const DEATH: u8 = 27;
const END: u8 = 33;
/// How far the wolf runs in each picture of its gallop, in 16ths of a pixel.
const STRIDE: i16 = 7 * 16;
const LANDING_TICKS: u8 = 6;
/// A death stands still for a moment, so that the player sees what did it.
const HIT_STOP: u8 = 7;

#[derive(Debug)]
pub struct Figure {
    stream: Stream,
    coat: &'static [Pose],
    /// How far it runs behind the first wolf.
    pub gap: i16,
    /// How much of that is only for show.
    trail: i16,
    picture: u8,
    /// Ticks since it last jumped, landed or died.
    age: u8,
    stride: i16,
    feet: Height,
    /// How far the feet moved in the latest tick.
    dropped: Height,
    /// Where on the course it lies, once it is dead.
    grave: Option<i16>,
}

impl Figure {
    pub const fn new(stream: Stream, coat: &'static [Pose], trail: i16) -> Self {
        let (feet, dropped) = (START_LEVEL, Height::ZERO);
        Self {
            stream,
            coat,
            gap: trail,
            trail,
            picture: GALLOP,
            age: u8::MAX,
            stride: 0,
            feet,
            dropped,
            grave: None,
        }
    }

    /// Follows the wolf for a tick in which it came `speed` 16ths of a pixel, and returns what is
    /// new.
    #[inline(never)]
    pub fn tick(&mut self, wolf: &Wolf, game: &Game, speed: i16) -> Events {
        let (track, x) = (&game.track, game.x());
        self.age = self.age.saturating_add(1);
        if let Some(grave) = self.grave {
            self.tumble(wolf, track, grave, x);
            return Events::empty();
        }
        if wolf.events.intersects(Events::JUMPED | Events::FLIPPED | Events::LANDED | Events::DIED)
        {
            self.age = 0;
        }
        self.gap = game.gap(wolf) + self.trail;
        let body = &wolf.body;
        (self.dropped, self.feet) = (body.feet - self.feet, body.feet);
        let flipping = (FLIP..FALL).contains(&self.picture) && !body.has_air_jump;
        self.picture = match body.motion {
            _ if !wolf.is_alive() => {
                (self.grave, self.dropped) = (Some(x.wrapping_sub(self.gap)), Height::ZERO);
                DEATH
            }
            Motion::Running if self.age < LANDING_TICKS => {
                LAND + u8::from(self.age >= LANDING_TICKS / 2)
            }
            Motion::Running => self.gallop(speed),
            Motion::Sliding => SLIDE + (x >> 4 & 1) as u8,
            Motion::Leaping | Motion::Cut => {
                LEAP + u8::from(self.age > 3) + u8::from(body.fall > pixels(-2))
            }
            _ if (flipping || body.motion == Motion::Flipping) && self.age < 18 => {
                FLIP + self.age / 3
            }
            // It gallops on over the first pixels of a drop.
            _ if self.picture < LEAP && body.fall < pixels(2) => self.gallop(speed),
            _ => FALL + u8::from(body.fall > pixels(3)),
        };
        wolf.events
    }

    fn gallop(&mut self, speed: i16) -> u8 {
        self.stride += speed;
        let steps = self.stride >= STRIDE;
        self.stride -= if steps { STRIDE } else { 0 };
        let next = self.picture + u8::from(steps);
        if next < LEAP { next } else { GALLOP }
    }

    /// Knocked up and back, to lie on the ground or drop out of the picture.
    #[inline(never)]
    fn tumble(&mut self, wolf: &Wolf, track: &Track, grave: i16, x: i16) {
        const GRAVITY: Height = Height::lit("0.3");
        const OUT_OF_SIGHT: Height = pixels(280);
        let Some(age) = self.age.checked_sub(HIT_STOP) else { return };
        self.picture = (DEATH + age / 4).min(END - 1);
        let in_pit = wolf.events.contains(Events::FELL);
        let grave = grave.wrapping_sub(i16::from(age < 20 && !in_pit));
        self.grave = Some(grave);
        let kick = if in_pit { pixels(-5) } else { pixels(-3) };
        self.dropped = if age == 0 { kick } else { (self.dropped + GRAVITY).min(pixels(7)) };
        let (under, before) = (track.at(grave), self.feet);
        self.feet = (self.feet + self.dropped).min(OUT_OF_SIGHT);
        if !in_pit && !under.pit && (before..=self.feet).contains(&under.level) && age != 0 {
            (self.feet, self.dropped) = (under.level, Height::ZERO);
        }
        // The other wolf runs on, and the course must not wrap round to this one.
        if x.wrapping_sub(grave) > 2 * WOLF_X {
            self.feet = OUT_OF_SIGHT;
        }
    }

    /// Where its feet are in the picture.
    #[inline]
    fn place(&self, shot: &Shot) -> Point {
        let feet =
            Height::from_bits(self.feet.to_bits() - shot.behind.unseen(self.dropped.to_bits()));
        let x = self.grave.map_or(shot.wolf_x - self.gap, |grave| {
            grave.wrapping_sub(shot.camera).clamp(-100, 400)
        });
        Point::new(x, shot.row(feet))
    }
}

/// If the next frame is `busy`, only one gets its new pose.
#[inline(never)]
pub fn draw(figures: &mut [Figure], frame: &mut Frame, shot: &Shot, busy: bool) {
    let mut waits = false;
    for figure in figures {
        if let Some(pose) = figure.coat.get(usize::from(figure.picture))
            && !figure.stream.holds(pose)
            && !waits
        {
            waits = figure.stream.hold(frame, pose) && busy;
        }
        figure.stream.draw_held(&mut frame.sprites, figure.place(shot), false);
    }
}
