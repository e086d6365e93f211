//! The great figure of a chase: how it lurks, how it strikes, and how it meets its end.

use super::{Shot, neck::Neck, sine, things::put};
use crate::{
    art::run::{AVALANCHE, BILLOW, BOULDER, CHASER, COIL, OWL, SANDWORM, TERRAIN},
    run::{
        chase::{Act, Chase},
        game::Game,
        hazard::Hazard,
        stage::Scenery,
        track::Track,
        units::COLUMN_WIDTH,
    },
};
use rimekit::gfx::{Frame, Point, Pose, SCREEN_HEIGHT, SpriteList, Stream};

/// Ticks of the warning before the figure comes into sight.
const ENTRANCE: u16 = 24;
/// How far behind the wolves it keeps, and behind one that has stumbled.
const GAP: i16 = 84;
const CORNERING_GAP: i16 = 62;
/// It reels, and then falls.
const REELING_TICKS: u8 = 48;
const ENDING_TICKS: u8 = 88;
/// Ticks after a death before it falls on the wolf.
const GLOATING_TICKS: u8 = 16;
/// How far ahead a strike's column is when the chaser draws back for a lunge, darts, and is there.
const LUNGE_BEGINS: i16 = 150;
const LUNGE_DARTS: i16 = 46;
pub const LUNGE_ARRIVES: i16 = 8;
/// The same for a leap over the wolves, and for the owl's dive.
const LEAP_BEGINS: i16 = 264;
pub const LEAP_LANDS: i16 = 104;
const DIVE_BEGINS: i16 = 190;
/// A strike is over once its column is this far behind.
const STRIKE_ENDS: i16 = 40;
/// Where the owl waits between its dives.
const OWL_ROOST: Point = Point::new(248, 72);
/// The pictures that follow the owl's and the avalanche's round: a stoop, and open and shut jaws.
const STRIKING: usize = 6;
/// The avalanche's billows, from its foot: its crest and its wake.
static BILLOWS: [(i16, i16); 14] = [
    (-8, -90),
    (-28, -100),
    (-24, -122),
    (-48, -116),
    (-44, -140),
    (-54, -84),
    (-54, -54),
    (-54, -22),
    (-80, -102),
    (-80, -72),
    (-80, -42),
    (-80, -14),
    (10, 6),
    (-18, 10),
];

/// What a tick of a chaser asks of the sound and the picture. Points are on the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deed {
    Roar,
    /// It snaps at the wolves, and tears up the ground.
    Lunge(Point),
    /// It strikes the ground, or breaks through it.
    Thump(Point),
    /// It throws up snow or sand as it goes.
    Spray(Point),
    /// A blow of its end, and the last of them.
    Burst(Point),
    Fall(Point),
}

/// A hazard that the chaser is in person, with its column's middle.
type Strike = (Hazard, i16);

/// The tops of the sandworm's humps in the picture.
pub type Humps = heapless::Vec<Point, { Track::COLUMNS }, u8>;

/// Its points have x in the picture, and y on the course.
#[derive(Debug)]
pub struct Chaser {
    pub chase: Chase,
    stream: Stream,
    /// Its origin, and how far that moved in the latest tick.
    at: Point,
    step: Point,
    /// The spot on the ground behind the wolves that it strikes from.
    lair: Point,
    /// What its neck is pulled towards.
    bend: Point,
    strike: Option<Strike>,
    /// How far ahead that was in the latest tick.
    ahead: i16,
    /// How far it is from where it means to be.
    slack: Point,
    /// Its place in its round of pictures, and the one that shows.
    beat: usize,
    picture: usize,
    ticks: u16,
    /// Ticks since its end began.
    ending: Option<u8>,
}

impl Chaser {
    /// It takes the place in video memory that the terrain of `scenery` leaves free.
    pub fn new(chase: Chase, scenery: Scenery) -> Self {
        let is_taken = CHASER[0].first.tile() == TERRAIN[scenery as usize].tiles.home;
        let mut stream = CHASER[usize::from(is_taken)];
        let at = match chase {
            Chase::Avalanche => Point::new(-72, 176),
            Chase::Sandworm => Point::new(-8, SCREEN_HEIGHT + 48),
            Chase::CaveIn => Point::new(-56, -40),
            Chase::Owl => {
                stream.first = stream.first.in_front();
                Point::new(-72, 40)
            }
        };
        let zero = Point::default();
        Self {
            chase,
            stream,
            at,
            step: zero,
            lair: Point::new(-72, 176),
            bend: at,
            strike: None,
            ahead: 0,
            slack: zero,
            beat: 0,
            picture: 0,
            ticks: 0,
            ending: None,
        }
    }

    pub fn is_gone(&self) -> bool {
        self.ending == Some(ENDING_TICKS)
    }

    /// Whether it is a hazard now, which must not be lost from a crowded line.
    pub const fn is_a_threat(&self) -> bool {
        self.strike.is_some()
    }

    const fn poses(&self) -> &'static [Pose] {
        match self.chase {
            Chase::Avalanche => AVALANCHE,
            Chase::Sandworm => SANDWORM,
            Chase::CaveIn => BOULDER,
            Chase::Owl => OWL,
        }
    }

    #[inline(never)]
    pub fn tick(&mut self, game: &Game, shot: &Shot) -> Option<Deed> {
        self.ticks = self.ticks.saturating_add(1);
        if self.ticks < ENTRANCE {
            return None;
        }
        if self.ticks.is_multiple_of(4) && (shot.stopped < 48 || self.chase != Chase::CaveIn) {
            self.beat =
                if self.beat + 1 < self.poses().len().min(STRIKING) { self.beat + 1 } else { 0 };
        }
        self.picture = self.beat;
        let was = self.at;
        let is_over = game.chase().is_none_or(|(_, act)| act == Act::Escape);
        let deed =
            if is_over || self.ending.is_some() { self.end(shot) } else { self.pursue(game, shot) };
        self.step = Point::new(self.at.x - was.x, self.at.y - was.y);
        if self.ticks == ENTRANCE + 40 || shot.stopped == GLOATING_TICKS {
            Some(Deed::Roar)
        } else {
            deed
        }
    }

    /// A point of the course, from its origin.
    const fn beside(&self, x: i16, y: i16, shot: &Shot) -> Point {
        Point::new(shot.corner.x.wrapping_add(self.at.x + x), self.at.y + y)
    }

    fn pursue(&mut self, game: &Game, shot: &Shot) -> Option<Deed> {
        self.move_lair(game, shot);
        let strike = Self::next_strike(game, shot).filter(|_| shot.stopped < GLOATING_TICKS);
        let was_ahead = self.ahead;
        let (wanted, bend) = match strike {
            Some((hazard, x)) => {
                self.ahead = shot.ahead(x);
                self.aim(hazard, game.track.at(x).perch().to_num(), shot)
            }
            None => self.lurk(game, shot),
        };
        let is_new = core::mem::replace(&mut self.strike, strike) != strike;
        if is_new || self.ticks == ENTRANCE {
            self.slack = Point::new(self.at.x - wanted.x, self.at.y - wanted.y);
        }
        let (haste, most) = if strike.is_some() { (2, 32) } else { (3, 7) };
        let ease =
            |slack: i16| slack - ((slack >> haste) + slack.signum().max(0)).clamp(-most, most);
        // After a strike it stays low until it is behind the wolves again.
        let stays_low = strike.is_none() && self.slack.x > COLUMN_WIDTH && self.chase != Chase::Owl;
        self.slack = Point::new(
            ease(self.slack.x),
            if stays_low { self.at.y - wanted.y } else { ease(self.slack.y) },
        );
        self.at = wanted.offset(self.slack.x, self.slack.y);
        self.bend = self.bend.offset((bend.x - self.bend.x) >> 2, (bend.y - self.bend.y) >> 2);

        let passes = |mark: i16| !is_new && was_ahead > mark && self.ahead <= mark;
        let foot = Point::new(self.beside(24, 0, shot).x, self.lair.y);
        match strike {
            Some((Hazard::Lunge, _)) => passes(LUNGE_DARTS / 2).then_some(Deed::Lunge(foot)),
            Some((Hazard::WormHead | Hazard::Boulder, _)) if passes(LEAP_LANDS) => {
                Some(Deed::Thump(foot))
            }
            Some(_) => is_new.then_some(Deed::Roar),
            None if game.track.at(foot.x).pit || shot.stopped != 0 => None,
            None => match self.chase {
                Chase::CaveIn => self.ticks.is_multiple_of(32).then_some(Deed::Thump(foot)),
                Chase::Avalanche | Chase::Sandworm => {
                    self.ticks.is_multiple_of(6).then_some(Deed::Spray(foot))
                }
                Chase::Owl => None,
            },
        }
    }

    /// It keeps its distance, closes in on a wolf that has stumbled, and overruns a dead one.
    fn move_lair(&mut self, game: &Game, shot: &Shot) {
        let (gap, haste) = match Self::has_cornered(game) {
            _ if shot.stopped >= GLOATING_TICKS => (0, 3),
            true => (CORNERING_GAP, 4),
            false => (GAP + (sine(self.ticks >> 1) >> 3), 3),
        };
        let x = shot.corner.x.wrapping_add(self.lair.x.max(0));
        let ground = game.track.at(x).surface(x).to_num::<i16>();
        self.lair = self.lair.offset(
            (shot.wolf_x - gap - self.lair.x).clamp(-2, haste),
            (ground - self.lair.y).clamp(-4, 8),
        );
    }

    const fn has_cornered(game: &Game) -> bool {
        game.wolves[0].is_cornered || game.race.is_some() && game.wolves[1].is_cornered
    }

    /// The nearest strike, if it has begun.
    fn next_strike(game: &Game, shot: &Shot) -> Option<Strike> {
        let mut x = Track::middle(game.x().wrapping_sub(STRIKE_ENDS - COLUMN_WIDTH / 2));
        while x.wrapping_sub(game.frontier) < 0 {
            if let Some(hazard) = game.track.at(x).hazard.filter(|hazard| hazard.is_chaser())
                && !game.is_struck(x)
            {
                let begins = match hazard {
                    Hazard::Lunge => LUNGE_BEGINS,
                    Hazard::Owl => DIVE_BEGINS,
                    _ => LEAP_BEGINS,
                };
                return (shot.ahead(x) < begins).then_some((hazard, x));
            }
            x = x.wrapping_add(COLUMN_WIDTH);
        }
        None
    }

    /// Where it and the bend of its neck want to be between strikes.
    fn lurk(&self, game: &Game, shot: &Shot) -> (Point, Point) {
        let (lair, sway) = (self.lair, sine(self.ticks));
        let at = match self.chase {
            Chase::Avalanche => lair.offset(0, 4),
            Chase::CaveIn if shot.stopped != 0 => lair.offset(0, 4),
            Chase::CaveIn => lair.offset(0, 4 - (sine(self.ticks % 32) >> 2)),
            Chase::Sandworm if shot.stopped != 0 => lair.offset(0, -36),
            Chase::Sandworm => {
                lair.offset(16 + (sine(self.ticks.wrapping_add(16)) >> 3), (sway >> 2) - 92)
            }
            Chase::Owl if Self::has_cornered(game) || shot.stopped != 0 => {
                lair.offset(0, (sway >> 3) - 56)
            }
            Chase::Owl => OWL_ROOST.offset(sine(self.ticks >> 1) >> 2, (sway >> 3) + shot.corner.y),
        };
        (at, lair.offset((sway >> 3) - 48, -76))
    }

    /// The same in a strike, on a perch at this height.
    fn aim(&mut self, hazard: Hazard, perch: i16, shot: &Shot) -> (Point, Point) {
        let (ahead, is_worm) = (self.ahead, self.chase == Chase::Sandworm);
        let spot = Point::new(shot.wolf_x + ahead, perch);
        let low = Point::new(self.lair.x, perch);
        match hazard {
            Hazard::Owl => {
                if (0..DIVE_BEGINS - 80).contains(&ahead) && shot.stopped == 0 {
                    self.picture = STRIKING;
                }
                let foot = hazard.foot(ahead);
                (spot.offset(foot.x, foot.y), low)
            }
            // It crouches with its jaws wide, and shuts them on the mark.
            Hazard::Lunge => {
                self.picture = match (is_worm, ahead > 0) {
                    (true, is_open) => 2 * usize::from(is_open),
                    (false, is_open) => STRIKING + usize::from(!is_open),
                };
                let tremble =
                    if shot.calm || ahead < LUNGE_DARTS { 0 } else { self.ticks as i16 & 2 };
                let back = ahead.max(0) + 2 * ahead.clamp(0, LUNGE_DARTS);
                (
                    spot.offset(tremble - back - 6, if is_worm { -18 } else { 12 }),
                    low.offset(-16, -24),
                )
            }
            // It goes over the wolves in a parabola. The sandworm overshoots, and curls back to face them.
            _ => {
                let left = (ahead - LEAP_LANDS).clamp(0, LEAP_BEGINS - LEAP_LANDS);
                let gone = LEAP_BEGINS - LEAP_LANDS - left;
                let at = spot.offset(-(9 * left) >> 2, -((gone * left * 5) >> 8));
                if is_worm {
                    let at = at.offset((left * (64 - left).max(0)) >> 4, -16);
                    (at, Point::new(at.x + gone - 48, perch - 110 - gone))
                } else {
                    (at.offset(0, (gone * 11) >> 5), low)
                }
            }
        }
    }

    /// It reels under a hail of blows where the player can see it, and then drops out of the picture.
    fn end(&mut self, shot: &Shot) -> Option<Deed> {
        let ticks = self.ending.map_or(0, |ticks| (ticks + 1).min(ENDING_TICKS));
        (self.ending, self.strike) = (Some(ticks), None);
        // From its origin to its middle.
        let (middle, reeling_at) = match self.chase {
            Chase::Avalanche | Chase::CaveIn => (-44, self.lair.y - 12),
            Chase::Sandworm => (0, 64),
            Chase::Owl => (-16, 84),
        };
        if let Some(falling) = ticks.checked_sub(REELING_TICKS) {
            self.at = self.at.offset(-2, i16::from(falling >> 1) - 4);
            return (falling == 0).then(|| Deed::Fall(self.beside(0, middle, shot)));
        }
        let jolt = if shot.calm { 0 } else { i16::from(ticks & 2) * 2 - 2 };
        self.at = self
            .at
            .offset((76 - self.at.x).clamp(-8, 4) + jolt, (reeling_at - self.at.y).clamp(-8, 4));
        self.lair.x += (64 - self.lair.x).clamp(-4, 2);
        self.bend = self.lair.offset(sine(self.ticks.wrapping_mul(3)) - 16, -64);
        let scatter = |turn: u8| sine(u16::from(ticks) * u16::from(turn)) >> 1;
        let blow = self.beside(scatter(5), middle + scatter(3), shot);
        ticks.is_multiple_of(6).then_some(Deed::Burst(blow))
    }

    /// Sends its pose, and returns whether that has taken most of the vblank. One long transfer would
    /// leave new colours no time there.
    pub fn fetch(&mut self, frame: &mut Frame, is_shown: bool) -> bool {
        let pose = self.poses().get(self.picture).filter(|_| is_shown && !frame.palettes.are_new());
        pose.is_some_and(|pose| !self.stream.holds(pose) && self.stream.hold(frame, pose))
    }

    /// Its origin in the picture.
    fn place(&self, shot: &Shot) -> Point {
        let unseen = |step| shot.behind.unseen(step);
        self.at.offset(-unseen(self.step.x), -unseen(self.step.y) - shot.corner.y)
    }

    /// Its head, or all of one that has no other body.
    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, shot: &Shot) {
        let at = self.place(shot);
        // These two are drawn facing left.
        let mirror = match (self.chase, self.strike) {
            (Chase::Sandworm, Some((Hazard::WormHead, _))) => self.ahead > LEAP_LANDS + 32,
            (Chase::Sandworm, _) => true,
            (Chase::Owl, None) => at.x < shot.wolf_x + COLUMN_WIDTH,
            (Chase::Owl | Chase::Avalanche | Chase::CaveIn, _) => false,
        };
        self.stream.draw_held(sprites, at, mirror);
    }

    /// What cannot hurt. In its end the avalanche flies apart, and the sandworm loses ring after ring.
    #[inline(never)]
    pub fn draw_body(&self, sprites: &mut SpriteList, humps: &Humps, shot: &Shot) {
        let (head, lair) = (self.place(shot), self.lair.offset(0, -shot.corner.y));
        let (bend, ending) = (self.bend.offset(0, -shot.corner.y), self.ending.unwrap_or(0));
        match self.chase {
            Chase::Avalanche => {
                if self.picture >= STRIKING || self.slack.x > COLUMN_WIDTH {
                    let neck =
                        Neck { head: head.offset(0, -24), bend, root: lair.offset(-32, -76) };
                    neck.draw(sprites, &BILLOW, 7, self.ticks);
                }
                let burst = i16::from(ending.saturating_sub(REELING_TICKS));
                let (mut phase, foot) =
                    (self.ticks.wrapping_mul(2), lair.offset(0, 4 + ((burst * burst) >> 2)));
                for &(x, y) in BILLOWS.iter().filter(|(x, _)| foot.x + x > -20) {
                    phase = phase.wrapping_add(23);
                    let flung = Point::new(((x + 48) * burst) >> 3, (y * burst) >> 5);
                    let at = foot.offset(
                        x + flung.x + (sine(phase) >> 4),
                        y + flung.y + (sine(phase.wrapping_add(16)) >> 4),
                    );
                    put(sprites, &BILLOW, phase >> 4 & 1, at, false);
                }
            }
            Chase::Sandworm => {
                let neck = Neck { head, bend, root: lair.offset(-12, 56) };
                neck.draw(sprites, &COIL, 16u8.saturating_sub(ending / 3), self.ticks);
                for &top in humps {
                    if is_passed(top, shot) {
                        draw_hump(sprites, top);
                    }
                    for (across, down) in [(27, 40), (37, 66)] {
                        put(sprites, &COIL, 2, top.offset(-across, down), false);
                        put(sprites, &COIL, 2, top.offset(across, down), true);
                    }
                }
            }
            Chase::CaveIn | Chase::Owl => {}
        }
    }

    /// Draws the humps of the sandworm's back that can still hurt, and notes where all are. One that
    /// has been struck sinks.
    #[inline(never)]
    pub fn draw_humps(
        &self,
        sprites: &mut SpriteList,
        humps: &mut Humps,
        game: &Game,
        shot: &Shot,
    ) {
        let mut x = Track::middle(shot.corner.x.wrapping_sub(8));
        while self.chase == Chase::Sandworm && x.wrapping_sub(game.frontier) < 0 {
            let column = game.track.at(x);
            if column.hazard == Some(Hazard::Coil) {
                let ahead = shot.ahead(x);
                let sunk = if game.is_struck(x) { (16 - ahead).max(0) >> 1 } else { 0 };
                let top = column.perch().to_num::<i16>() + Hazard::Coil.foot(ahead).y
                    - Hazard::Coil.size().y;
                let top = shot.place(Point::new(x, top + sunk));
                if !is_passed(top, shot) {
                    draw_hump(sprites, top);
                }
                let _each_column_has_room = humps.push(top);
            }
            x = x.wrapping_add(COLUMN_WIDTH);
        }
    }
}

/// Whether the hump with this top is behind both wolves.
const fn is_passed(top: Point, shot: &Shot) -> bool {
    top.x + 2 * COLUMN_WIDTH <= shot.wolf_x
}

fn draw_hump(sprites: &mut SpriteList, top: Point) {
    put(sprites, &COIL, 1, top.offset(-16, 12), false);
    put(sprites, &COIL, 1, top.offset(16, 12), true);
}
