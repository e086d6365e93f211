//! The great figure of a chase: where it goes, and how it meets its end.

use super::{Shot, sine, things::put};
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
/// How far behind the wolves it keeps.
const GAP: i16 = 84;
const LUNGE_GAP: i16 = 58;
const ENDING_TICKS: u8 = 84;
/// Ticks after a death before it falls on the wolf.
const GLOATING_TICKS: u8 = 16;
/// Where the owl waits between its dives.
const OWL_ROOST: Point = Point::new(248, 72);
const OWL_STOOP: usize = 6;
/// From the sandworm's crown to its figure's lower end.
const WORM_LENGTH: i16 = 108;
/// The avalanche's billows, from the figure's origin: its crest, its wake and its foot.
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
    /// A blow of its end.
    Burst(Point),
}

#[derive(Debug)]
pub struct Chaser {
    pub chase: Chase,
    stream: Stream,
    /// Its origin: x in the picture, and y on the course. Then how far that moved in the latest tick.
    at: Point,
    step: Point,
    /// The column of the hazard that it is, while it strikes.
    strike: Option<i16>,
    /// How far the owl is from where it means to be.
    slack: Point,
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
            Chase::Sandworm => Point::new(28, SCREEN_HEIGHT + 16),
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
            strike: None,
            slack: zero,
            picture: 0,
            ticks: 0,
            ending: None,
        }
    }

    pub fn is_gone(&self) -> bool {
        self.ending == Some(ENDING_TICKS)
    }

    /// Whether it is a hazard now, which must not be lost from a crowded line.
    pub const fn is_striking(&self) -> bool {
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
        let pictures = if self.chase == Chase::Owl { OWL_STOOP } else { self.poses().len() };
        if self.ticks.is_multiple_of(4) && (shot.stopped < 48 || self.chase != Chase::CaveIn) {
            self.picture = if self.picture + 1 < pictures { self.picture + 1 } else { 0 };
        }
        let was = self.at;
        let is_over = game.chase().is_none_or(|(_, act)| act == Act::Escape);
        let deed = match self.chase {
            _ if is_over || self.ending.is_some() => self.end(shot),
            Chase::Avalanche | Chase::CaveIn => self.roll(game, shot),
            Chase::Sandworm => self.burrow(game, shot),
            Chase::Owl => self.fly(game, shot),
        };
        self.step = Point::new(self.at.x - was.x, self.at.y - was.y);
        if self.step.x.abs() > 2 * COLUMN_WIDTH {
            self.step = Point::default();
        }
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

    /// Keeps behind the wolves. Now and then it draws back and lunges at their tails: twice as often
    /// in the climax. Returns whether it has just arrived there.
    fn follow(&mut self, game: &Game, shot: &Shot) -> bool {
        let round = if game.chase().is_some_and(|(_, act)| act == Act::Climax) { 63 } else { 127 };
        let to_lunge = round - (self.ticks & round);
        let (gap, haste) = match to_lunge {
            _ if shot.stopped >= GLOATING_TICKS => (0, 3),
            ..12 => (LUNGE_GAP, 6),
            12..28 => (GAP + 20, 2),
            28.. => (GAP, 1),
        };
        // It comes in faster than it falls back.
        self.at.x += (shot.wolf_x - gap - self.at.x).clamp(-haste, haste.max(3));
        if to_lunge < 12 && self.chase != Chase::CaveIn {
            self.picture = self.poses().len() / 2;
        }
        to_lunge == 4 && shot.stopped == 0
    }

    fn ground(&self, game: &Game, shot: &Shot) -> i16 {
        let x = shot.corner.x.wrapping_add(self.at.x.max(0));
        game.track.at(x).surface(x).to_num()
    }

    /// The avalanche hugs the ground, and the boulder bounds over it.
    fn roll(&mut self, game: &Game, shot: &Shot) -> Option<Deed> {
        let lunges = self.follow(game, shot);
        let (ground, is_boulder) = (self.ground(game, shot), self.chase == Chase::CaveIn);
        let hop = if is_boulder && shot.stopped == 0 { sine(self.ticks % 32) >> 2 } else { 0 };
        self.at.y += (ground + 4 - hop - self.at.y).clamp(-4, 8);
        let foot = self.beside(24, -4, shot);
        match is_boulder {
            _ if lunges => Some(Deed::Lunge(foot)),
            _ if game.track.at(foot.x).pit || shot.stopped != 0 => None,
            true => self.ticks.is_multiple_of(32).then_some(Deed::Thump(foot)),
            false => self.ticks.is_multiple_of(6).then_some(Deed::Spray(foot)),
        }
    }

    /// The nearest column that has `hazard` and is no more than `behind` the wolves.
    fn next(hazard: Hazard, behind: i16, game: &Game) -> Option<i16> {
        let mut x = Track::middle(game.x().wrapping_sub(behind - COLUMN_WIDTH / 2));
        while x.wrapping_sub(game.frontier) < 0 {
            if game.track.at(x).hazard == Some(hazard) {
                return Some(x);
            }
            x = x.wrapping_add(COLUMN_WIDTH);
        }
        None
    }

    /// Where the foot of the hazard in the column at `x` is.
    fn foot(hazard: Hazard, x: i16, game: &Game, shot: &Shot) -> Point {
        let (ahead, perch) = (shot.ahead(x), game.track.at(x).perch().to_num());
        let foot = hazard.foot(ahead);
        Point::new(shot.wolf_x + ahead, perch).offset(foot.x, foot.y)
    }

    /// The sandworm rears behind the wolves, and dives to come up in front of them.
    fn burrow(&mut self, game: &Game, shot: &Shot) -> Option<Deed> {
        const HEAD: Hazard = Hazard::WormHead;
        const DIVING: i16 = 10;
        let hidden = SCREEN_HEIGHT + 8;
        let next = Self::next(HEAD, 8, game);
        let due = next.filter(|&x| shot.ahead(x) < Hazard::WORM_STIRS + COLUMN_WIDTH);
        if let Some(x) = due.filter(|&x| !game.is_struck(x)) {
            let was = self.at.y;
            (self.strike, self.at) =
                (due, Self::foot(HEAD, x, game, shot).offset(0, -HEAD.size().y));
            let ground = game.track.at(x).level.to_num();
            return (self.at.y < ground && was >= ground)
                .then_some(Deed::Thump(Point::new(x, ground)));
        }
        if let Some(x) = self.strike {
            self.at = Point::new(shot.wolf_x + shot.ahead(x), self.at.y + DIVING - 2);
            if self.at.y >= hidden || self.at.x < -48 {
                (self.strike, self.at) = (None, Point::new(shot.wolf_x - GAP, hidden));
            }
            return None;
        }
        let lunges = self.follow(game, shot);
        let ground = self.ground(game, shot);
        let reared = if shot.stopped != 0 { 48 } else { 84 + (sine(self.ticks) >> 2) };
        let wanted = if next.is_some() { hidden } else { ground - reared };
        self.at.y += (wanted - self.at.y).clamp(-DIVING, DIVING);
        let wake = Point::new(self.beside(12, 0, shot).x, ground);
        let sprays = self.at.y < ground && !game.track.at(wake.x).pit;
        if sprays && lunges {
            return Some(Deed::Lunge(wake));
        }
        (sprays && self.ticks.is_multiple_of(6)).then_some(Deed::Spray(wake))
    }

    /// The owl waits high in front, and sweeps back there after each dive.
    fn fly(&mut self, game: &Game, shot: &Shot) -> Option<Deed> {
        const DIVES_FROM: i16 = 150;
        let strike = Self::next(Hazard::Owl, 40, game);
        let strike = strike.filter(|&x| shot.ahead(x) < DIVES_FROM + 40 && !game.is_struck(x));
        let wanted = match strike {
            Some(x) => Self::foot(Hazard::Owl, x, game, shot),
            None => OWL_ROOST
                .offset(sine(self.ticks >> 1) >> 2, (sine(self.ticks) >> 3) + shot.corner.y),
        };
        let begins = strike.is_some() && self.strike != strike;
        if core::mem::replace(&mut self.strike, strike) != strike || self.ticks == ENTRANCE {
            self.slack = Point::new(self.at.x - wanted.x, self.at.y - wanted.y);
        }
        let (haste, most) = if strike.is_some() { (2, 32) } else { (3, 7) };
        let ease =
            |slack: i16| slack - ((slack >> haste) + slack.signum().max(0)).clamp(-most, most);
        self.slack = Point::new(ease(self.slack.x), ease(self.slack.y));
        self.at = wanted.offset(self.slack.x, self.slack.y);
        if strike.is_some_and(|x| (0..DIVES_FROM - 40).contains(&shot.ahead(x)))
            && shot.stopped == 0
        {
            self.picture = OWL_STOOP;
        }
        begins.then_some(Deed::Roar)
    }

    /// It reels under a few blows where the player can see it, and then drops out of the picture.
    fn end(&mut self, shot: &Shot) -> Option<Deed> {
        const REELING_TICKS: u8 = 44;
        let ticks = self.ending.map_or(0, |ticks| (ticks + 1).min(ENDING_TICKS));
        (self.ending, self.strike) = (Some(ticks), None);
        // From its origin to its middle.
        let (middle, reeling_at) = match self.chase {
            Chase::Avalanche | Chase::CaveIn => (-44, self.at.y + i16::from(ticks & 1)),
            Chase::Sandworm => (20, 92),
            Chase::Owl => (-16, 84),
        };
        if let Some(falling) = ticks.checked_sub(REELING_TICKS) {
            self.at = self.at.offset(-2, i16::from(falling >> 1));
            return None;
        }
        let jolt = if shot.calm { 0 } else { i16::from(ticks & 2) * 2 - 2 };
        self.at.x += (64 - self.at.x).clamp(-8, 4) + jolt;
        self.at.y += (reeling_at - self.at.y).clamp(-8, 4);
        let scatter = |turn: u8| sine(u16::from(ticks) * u16::from(turn)) >> 1;
        let blow = self.beside(scatter(5), middle + scatter(3), shot);
        ticks.is_multiple_of(6).then_some(Deed::Burst(blow))
    }

    /// Sends its pose. One long transfer would leave new colours no time in the blank.
    pub fn fetch(&mut self, frame: &mut Frame, is_shown: bool) {
        if let Some(pose) = self.poses().get(self.picture)
            && is_shown
            && !frame.palettes.are_new()
        {
            self.stream.hold(frame, pose);
        }
    }

    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, shot: &Shot) {
        let unseen = |step| shot.behind.unseen(step);
        let at = self.at.offset(-unseen(self.step.x), -unseen(self.step.y) - shot.corner.y);
        let is_behind = self.strike.is_none() && at.x < shot.wolf_x + COLUMN_WIDTH;
        let mirror = matches!(self.chase, Chase::Sandworm | Chase::Owl) && is_behind;
        self.stream.draw_held(sprites, at, mirror);
        match self.chase {
            Chase::Avalanche => {
                let mut phase = self.ticks.wrapping_mul(2);
                for &(x, y) in BILLOWS.iter().filter(|(x, _)| at.x + x > -20) {
                    phase = phase.wrapping_add(23);
                    let at =
                        at.offset(x + (sine(phase) >> 4), y + (sine(phase.wrapping_add(16)) >> 4));
                    put(sprites, &BILLOW, phase >> 4 & 1, at, false);
                }
            }
            Chase::Sandworm => {
                let x = if mirror { -24 } else { 0 };
                draw_trunk(sprites, at.offset(x + 24, WORM_LENGTH), false);
            }
            Chase::CaveIn | Chase::Owl => {}
        }
    }

    /// The humps of the sandworm's back, which sink once they are struck.
    #[inline(never)]
    pub fn draw_coils(&self, sprites: &mut SpriteList, game: &Game, shot: &Shot) {
        let mut x = Track::middle(shot.corner.x.wrapping_sub(8));
        while self.chase == Chase::Sandworm && x.wrapping_sub(game.frontier) < 0 {
            if game.track.at(x).hazard == Some(Hazard::Coil) {
                let sunk = if game.is_struck(x) { (16 - shot.ahead(x)).max(0) >> 1 } else { 0 };
                let top = sunk - Hazard::Coil.size().y - shot.corner.y;
                let at = Self::foot(Hazard::Coil, x, game, shot).offset(0, top);
                for mirror in [false, true] {
                    put(sprites, &COIL, 0, at, mirror);
                    draw_trunk(sprites, at.offset(0, 32), mirror);
                }
            }
            x = x.wrapping_add(COLUMN_WIDTH);
        }
    }
}

/// Rings of the sandworm, from `top` to the bottom of the picture.
fn draw_trunk(sprites: &mut SpriteList, mut top: Point, mirror: bool) {
    while top.y - COIL.origin.y < SCREEN_HEIGHT {
        put(sprites, &COIL, 1, top, mirror);
        top.y += 32;
    }
}
