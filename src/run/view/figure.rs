//! A wolf's animation: its howl at the start, its run, what guards it, and its tumble after a death.

use super::{
    Shot,
    dyer::{GHOSTLY, Look, Place},
    sine,
    things::put,
};
use crate::{
    art::run::{FURY, MARKER, MOVES, SHADOW, SHARD, WOLF},
    outfit::Fur,
    run::{
        body::{Events, Motion},
        game::Game,
        start::Rival,
        track::{Shelf, Track},
        units::{Height, pixels},
        wolf::{Guard, Killer, Wolf},
    },
    ui::fur::dye_of,
};
use rimekit::gfx::{Cell, PaletteLine, Point, Sprite, SpriteList};

/// The first picture of each clip, in the order of `res/run/art.toml`.
const GALLOP: u8 = 0;
const LEAP: u8 = 12;
const FLIP: u8 = 15;
const FALL: u8 = 21;
const LAND: u8 = 23;
const SLIDE: u8 = 25;
const DEATH: u8 = 27;
/// The first picture of the death in which the wolf lies flat.
const LYING: u8 = DEATH + 3;
const HOWL: u8 = 33;
const END: u8 = 37;
/// How far the wolf runs in each picture of its gallop, in 16ths of a pixel.
const STRIDE: i16 = 7 * 16;
const LANDING_TICKS: u8 = 6;
/// A death stands still for a moment, so that the player sees what did it.
const HIT_STOP: u8 = 7;
/// At the start it sits this far ahead, in 16ths of a pixel, and leaps as its place comes by.
const HEAD_START: i16 = 160 * 16;
const OPENING_LEAP_TICKS: u8 = 32;
const OUT_OF_SIGHT: Height = pixels(280);

/// The pictures of a frenzied wolf's gallop, which those of its leap follow.
const RAMPAGE: u8 = 6;

#[derive(Debug)]
pub struct Figure {
    pub place: Place,
    /// A ghost has none.
    fur: Option<Fur>,
    /// How far behind the first wolf it is drawn.
    gap: i16,
    /// How much of that is only for show, so that two wolves in one place can both be seen.
    trail: i16,
    /// What is left of its head start, and of the leap that ends it. Both are only for show.
    head_start: i16,
    opening_leap: u8,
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

impl Default for Figure {
    fn default() -> Self {
        Self {
            place: Place::of(&WOLF[0]),
            fur: None,
            gap: 0,
            trail: 0,
            head_start: 0,
            opening_leap: 0,
            picture: HOWL,
            age: 0,
            stride: 0,
            feet: Height::ZERO,
            dropped: Height::ZERO,
            grave: None,
        }
    }
}

impl Figure {
    pub fn pair(game: &Game, fur: Fur) -> [Self; 2] {
        let is_race = game.rival == Rival::Player;
        let other = if fur == Fur::Russet { Fur::Ice } else { Fur::Russet };
        let (rival, trails) = if is_race { (Some(other), [-14, 20]) } else { (None, [0, 14]) };
        let head_start = if is_race { 0 } else { HEAD_START };
        [(0, Some(fur)), (1, rival)].map(|(nth, fur)| {
            let (gap, trail, feet) = (trails[nth], trails[nth], game.wolves[nth].body.feet);
            Self {
                place: Place::of(&WOLF[nth]),
                fur,
                gap,
                trail,
                head_start,
                feet,
                ..Self::default()
            }
        })
    }

    /// Follows the wolf for a tick, and returns what is new.
    #[inline(never)]
    pub fn tick(&mut self, wolf: &Wolf, game: &Game, shot: &Shot) -> Events {
        const NEW_CLIP: Events = Events::JUMPED
            .union(Events::FLIPPED)
            .union(Events::LANDED)
            .union(Events::THROWN)
            .union(Events::DIED);
        self.age = self.age.saturating_add(1);
        if let Some(grave) = self.grave {
            self.tumble(wolf, &game.track, grave, game.x());
            return Events::empty();
        }
        let waits = shot.speed == 0 && self.picture >= HOWL;
        if wolf.events.intersects(NEW_CLIP) && !waits {
            self.age = 0;
        }
        // A ghost runs on when the course has stopped.
        let gap = game.gap(wolf) + self.trail;
        let speed = shot.speed + 16 * (core::mem::replace(&mut self.gap, gap) - gap).clamp(0, 8);
        let body = &wolf.body;
        let mut feet = body.feet + pixels(body.sunk());
        let was_flipping = (FLIP..FALL).contains(&self.picture);
        self.picture = match body.motion {
            _ if !wolf.is_alive() => {
                self.grave = Some(game.x().wrapping_sub(self.gap));
                DEATH
            }
            Motion::Running if waits || self.head_start > speed => {
                HOWL + (self.age / 5).min(END - HOWL - 1)
            }
            Motion::Running if self.head_start != 0 || self.opening_leap != 0 => {
                self.opening_leap =
                    self.opening_leap.checked_sub(1).unwrap_or(OPENING_LEAP_TICKS - 1);
                self.age = 0;
                feet -= pixels(sine(self.opening_leap.into()) >> 1);
                if self.opening_leap > 10 { LEAP + u8::from(self.opening_leap < 24) } else { FALL }
            }
            Motion::Running if self.age < LANDING_TICKS => {
                LAND + u8::from(self.age >= LANDING_TICKS / 2)
            }
            Motion::Running => self.gallop(speed),
            Motion::Sliding => SLIDE + (game.x() >> 4 & 1) as u8,
            Motion::Leaping | Motion::Cut => {
                LEAP + u8::from(self.age > 3) + u8::from(body.fall > pixels(-2))
            }
            // From the second bounce of a chain, it turns a somersault on each.
            Motion::Bouncing if wolf.chain > 1 && self.age < 12 => FLIP + self.age / 2,
            Motion::Bouncing if body.fall < pixels(1) => LEAP + u8::from(body.fall > pixels(-3)),
            Motion::Soaring => LEAP + 1 + (self.age >> 3 & 1),
            Motion::Diving => FLIP + 1,
            Motion::Flipping if self.age < 18 => FLIP + self.age / 3,
            Motion::Falling if was_flipping && !body.has_air_jump && self.age < 18 => {
                FLIP + self.age / 3
            }
            // It gallops on over the first pixels of a drop.
            Motion::Falling if self.picture < LEAP && body.fall < pixels(2) => self.gallop(speed),
            Motion::Flipping | Motion::Falling | Motion::Bouncing => {
                FALL + u8::from(body.fall > pixels(3))
            }
        };
        // A player who jumps or slides cuts the opening short.
        if body.motion != Motion::Running {
            (self.head_start, self.opening_leap) = (self.head_start >> 1, 0);
        }
        self.head_start = (self.head_start - speed).max(0);
        let dropped = if self.grave.is_some() { Height::ZERO } else { feet - self.feet };
        (self.dropped, self.feet) = (dropped, feet);
        wolf.events
    }

    fn gallop(&mut self, speed: i16) -> u8 {
        // At most one picture a tick, however fast it goes.
        self.stride += speed.min(STRIDE);
        let steps = self.stride >= STRIDE;
        self.stride -= if steps { STRIDE } else { 0 };
        let next = self.picture + u8::from(steps);
        if next < LEAP { next } else { GALLOP }
    }

    /// Knocked up and back, to lie on the ground or drop out of the picture. Sand just takes it.
    #[inline(never)]
    fn tumble(&mut self, wolf: &Wolf, track: &Track, grave: i16, x: i16) {
        const GRAVITY: Height = Height::lit("0.3");
        let Some(age) = self.age.checked_sub(HIT_STOP) else { return };
        // The other wolf runs on, and the course must not wrap round to this one.
        if x.wrapping_sub(grave) > 200 {
            (self.feet, self.grave) = (OUT_OF_SIGHT, Some(x.wrapping_sub(400)));
            return;
        }
        if wolf.killer == Some(Killer::Sand) {
            (self.picture, self.dropped) = (DEATH + 1, Height::lit("0.5"));
            self.feet = (self.feet + self.dropped).min(OUT_OF_SIGHT);
            return;
        }
        let in_pit = wolf.events.contains(Events::FELL);
        let grave = grave.wrapping_sub(i16::from(age < 20 && !in_pit));
        self.grave = Some(grave);
        let kick = if in_pit { pixels(-5) } else { pixels(-3) };
        self.dropped = if age == 0 { kick } else { (self.dropped + GRAVITY).min(pixels(7)) };
        let (under, before) = (track.at(grave), self.feet);
        let ground = under.surface(grave);
        self.feet = (self.feet + self.dropped).min(OUT_OF_SIGHT);
        if !in_pit && !under.pit && (before - pixels(1)..=self.feet).contains(&ground) && age != 0 {
            (self.feet, self.dropped) = (ground, Height::ZERO);
            self.picture = (self.picture.max(LYING) + u8::from(age % 4 == 0)).min(HOWL - 1);
        } else {
            // It lies flat only on the ground, and struggles until then.
            self.picture = DEATH + 1 + (age >> 2 & 1);
        }
    }

    /// Where its feet are in the picture.
    #[inline]
    pub fn paws(&self, shot: &Shot) -> Point {
        let feet =
            Height::from_bits(self.feet.to_bits() - shot.behind.unseen(self.dropped.to_bits()));
        let seated =
            if self.head_start == 0 { 0 } else { self.head_start + shot.behind.unseen(shot.speed) };
        let running = shot.wolf_x - self.gap + (seated >> 4);
        let x = self.grave.map_or(running, |grave| grave.wrapping_sub(shot.corner.x));
        Point::new(x.clamp(-100, 400), feet.to_num::<i16>() - shot.corner.y)
    }

    /// While its guard wanes it is a ghost by turns, and so never lost from sight; if calm, throughout.
    fn is_ghostly(&self, wolf: &Wolf, shot: &Shot) -> bool {
        let wanes = matches!(wolf.guard, Guard::Fading | Guard::Reeling) && wolf.is_alive();
        // The wolves of a Race take turns, so that they can still be told apart.
        let is_its_turn = (shot.time & 8 != 0) != (self.trail > 0);
        self.fur.is_none() || wanes && (shot.calm || is_its_turn)
    }

    /// Asks for the pose that it is in.
    #[inline(never)]
    pub fn choose_look(&mut self, wolf: &Wolf, shot: &Shot) {
        let (pose, dye) = if wolf.is_frenzied() && self.fur.is_some() {
            let picture = match self.picture {
                GALLOP..LEAP => self.picture / 2,
                LEAP..FLIP => RAMPAGE + self.picture - LEAP,
                FLIP..LAND => RAMPAGE + 2,
                _ => (shot.time >> 2 & 3) as u8,
            };
            (FURY.get(usize::from(picture)), None)
        } else {
            let dye = if self.is_ghostly(wolf, shot) {
                Some(&GHOSTLY)
            } else {
                self.fur.and_then(dye_of)
            };
            (MOVES.get(usize::from(self.picture)), dye)
        };
        self.place.wanted = pose.map(|pose| Look { pose, dye });
    }

    pub fn draw(&self, sprites: &mut SpriteList, wolf: &Wolf, shot: &Shot) {
        let first = self.place.first;
        self.show(
            sprites,
            if wolf.body.sunk() != 0 { first.behind() } else { first },
            self.paws(shot),
        );
    }

    #[inline(never)]
    fn show(&self, sprites: &mut SpriteList, first: Cell, at: Point) {
        let pieces = self.place.held.map_or(&[][..], |look| look.pose.pieces);
        sprites.extend(pieces.iter().map(|piece| {
            (
                at.offset(piece.x, piece.y),
                Sprite { size: piece.size, cell: first.after(piece.tile) },
            )
        }));
    }

    /// Its shadow, its ice coat, the after-image of a frenzy, and a flag where a ghost fell.
    #[inline(never)]
    pub fn draw_trimmings(&self, sprites: &mut SpriteList, wolf: &Wolf, game: &Game, shot: &Shot) {
        let at = self.paws(shot);
        let x = shot.corner.x.wrapping_add(at.x);
        let under = game.track.at(x);
        if self.fur.is_none() {
            if self.grave.is_some() {
                put(
                    sprites,
                    &MARKER,
                    0,
                    shot.place(Point::new(x, under.surface(x).to_num())),
                    false,
                );
            }
            return;
        }
        if self.grave.is_some() {
            return;
        }
        if wolf.coat {
            for third in [0, 21, 43] {
                let turn = shot.time.wrapping_mul(2).wrapping_add(third);
                let round =
                    at.offset((sine(turn) * 7) >> 4, (sine(turn.wrapping_add(16)) >> 2) - 16);
                put(sprites, &SHARD, 0, round, false);
            }
        }
        if wolf.is_frenzied() && game.rival == Rival::None {
            let behind = at.offset(-22, -(self.dropped * 3).to_num::<i16>());
            self.show(sprites, self.place.first.in_line(PaletteLine::Two), behind);
        }
        let is_firm = matches!(under.shelf, Some(Shelf::Free | Shelf::Log));
        let floor = if is_firm && under.shelf_top >= wolf.body.feet {
            Some(under.shelf_top)
        } else {
            (!under.pit).then(|| under.surface(x))
        };
        if let Some(floor) = floor.filter(|&floor| floor >= wolf.body.feet) {
            let is_high = floor - self.feet > pixels(32);
            put(sprites, &SHADOW, is_high.into(), shot.place(Point::new(x, floor.to_num())), false);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        dice::Seed,
        run::{Rules, start::Start, view::Camera},
    };
    use rimekit::clock::Behind;

    fn standing_still(calm: bool) -> (Game, Figure, Shot) {
        let game = Game::new(Start::alone(Seed(1), Rules::Hunt));
        let [figure, _] = Figure::pair(&game, Fur::Ice);
        let shot = Camera::on(&game).shot(Behind::default(), calm);
        (game, figure, shot)
    }

    #[test]
    fn a_dead_wolf_lies_flat_on_the_ground_and_never_in_a_pit() {
        for (death, lies) in [(Events::STUNG, true), (Events::FELL, false)] {
            let (game, mut figure, shot) = standing_still(false);
            let mut wolf = game.wolves[0];
            wolf.events = death;
            let lying = (0..60).filter(|_| {
                figure.tick(&wolf, &game, &shot);
                figure.picture >= LYING
            });
            assert_eq!(lying.count() != 0, lies);
        }
    }

    #[test]
    fn a_calm_wolf_shows_that_it_reels_without_blinking() {
        for (calm, ghostly) in [(false, 8), (true, 16)] {
            let (game, figure, shot) = standing_still(calm);
            let mut wolf = game.wolves[0];
            wolf.guard = Guard::Reeling;
            let is_ghostly = |&time: &u16| figure.is_ghostly(&wolf, &Shot { time, ..shot });
            assert_eq!((0..16).filter(is_ghostly).count(), ghostly);
        }
    }
}
