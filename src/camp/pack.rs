//! The five wolves in the camp. The player walks one, and the others keep to their beds.

use super::{
    ledger::Standing,
    stations::{REACH, Station},
};
use crate::{
    art::{camp as art, run::MOVES},
    outfit::{Fur, Hero},
    ui::fur::FurStream,
};
use rimekit::gfx::{Cell, Frame, PaletteLine, Point, Pose, SpriteList, Tile};

pub const WORLD_WIDTH: i16 = 640;
/// The line of the beds. The player's path lies in front of it.
pub const BEDS: i16 = 147;
const PATH: i16 = 157;
const MARGIN: i16 = 30;
/// In quarters of a pixel a tick.
const TOP_SPEED: i16 = 11;
/// Between two wolves that talk, in quarters of a pixel.
const ROOM: i16 = 4 * 32;
const HOWL_TICKS: u8 = 110;
/// How much later than the player each of the others joins in.
const CHORUS_TICKS: u8 = 9;

/// Places among Run's poses of the plain wolf.
const GALLOP: usize = 12;
const HOWL: usize = 33;
/// The tiles of a wolf's place.
const PLACE: u16 = art::PACK.tiles / 2;

#[derive(Clone, Copy, Debug, Hash)]
struct Wolf {
    /// In quarters of a pixel, as is the speed.
    x: i16,
    speed: i16,
    /// How far from its bed it has stepped, to face a player who stands there.
    aside: i16,
    faces_left: bool,
    is_awake: bool,
    fur: Fur,
    stream: FurStream,
}

impl Wolf {
    /// Speeds up in a direction, or with 0 comes to a stop.
    fn run(&mut self, direction: i16) {
        let wanted = direction * TOP_SPEED;
        self.speed += (wanted - self.speed).clamp(-2, 2);
        self.x = (self.x + self.speed).clamp(4 * MARGIN, 4 * (WORLD_WIDTH - MARGIN));
        if direction != 0 {
            self.faces_left = direction < 0;
        }
    }

    /// `howled` is how long it has been howling.
    fn pose(&self, howled: Option<u8>, ticks: u16) -> &'static Pose {
        let borrowed = match howled {
            _ if !self.is_awake => return &art::SLEEP[usize::from(ticks / 64) % art::SLEEP.len()],
            _ if self.speed != 0 => {
                let stride =
                    (if self.faces_left { 4 * WORLD_WIDTH - self.x } else { self.x }) as u16;
                Some(usize::from(stride / 32 % GALLOP as u16))
            }
            Some(howled) => Some(HOWL + usize::from(howled.min(HOWL_TICKS - howled) / 6).min(3)),
            None => None,
        };
        let sitting = &art::SIT[usize::from(ticks / 16 % art::SIT.len() as u16)];
        borrowed.and_then(|nth| MOVES.get(nth)).filter(|it| it.tiles() <= PLACE).unwrap_or(sitting)
    }
}

#[derive(Debug, Hash)]
pub struct Pack {
    wolves: [Wolf; Hero::ALL.len()],
    /// The ticks since the player's wolf began to howl.
    howled: Option<u8>,
    /// Whether the player has just taken a wolf that stood aside, which then goes back to its bed.
    is_homing: bool,
}

fn bed(hero: Hero) -> i16 {
    4 * Station::Wolf(hero).place().x
}

fn stream(hero: Hero, fur: Fur) -> FurStream {
    let (space, nth) = match hero as u16 {
        nth @ ..2 => (art::PACK, nth),
        nth => (art::HIDDEN_PACK, nth - 2),
    };
    FurStream::new(Cell::new(Tile(space.home.0 + nth * PLACE), PaletteLine::Zero), fur)
}

impl Pack {
    /// With the player's wolf at `x`.
    #[inline(never)]
    pub fn new(player: Hero, x: i16) -> Self {
        let (fur, stream) = (Fur::Ice, stream(Hero::Sleet, Fur::Ice));
        let wolf =
            Wolf { x: 4 * x, speed: 0, aside: 0, faces_left: false, is_awake: false, fur, stream };
        let mut wolves = [wolf; _];
        for (wolf, hero) in wolves.iter_mut().zip(Hero::ALL).filter(|it| it.1 != player) {
            wolf.x = bed(hero);
        }
        Self { wolves, howled: None, is_homing: false }
    }

    /// Wakes these, and dresses each as the ledger says.
    #[inline(never)]
    pub fn muster(&mut self, standing: &Standing, awake: [bool; Hero::ALL.len()]) {
        for (wolf, hero) in self.wolves.iter_mut().zip(Hero::ALL) {
            let is_player = hero == standing.ledger.hero;
            self.is_homing |= is_player && wolf.aside != 0;
            let fur = if is_player { standing.fur() } else { hero.fur() };
            wolf.is_awake = is_player || awake[hero as usize];
            if core::mem::replace(&mut wolf.fur, fur) != fur {
                wolf.stream = stream(hero, fur);
            }
        }
    }

    pub const fn x(&self, hero: Hero) -> i16 {
        self.wolves[hero as usize].x / 4
    }

    pub const fn howl(&mut self) {
        self.howled = Some(0);
    }

    pub const fn is_howling(&self) -> bool {
        self.howled.is_some()
    }

    #[inline(never)]
    pub fn tick(&mut self, player: Hero, direction: i16) {
        let last = HOWL_TICKS + CHORUS_TICKS * Hero::ALL.len() as u8;
        self.howled = self.howled.map(|ticks| ticks + 1).filter(|&ticks| ticks < last);
        let Wolf { x: player_x, speed: player_speed, .. } = self.wolves[player as usize];
        let to_bed = bed(player) - player_x;
        self.is_homing &= direction == 0 && to_bed.abs() > 3 * TOP_SPEED;
        let direction = if self.is_homing { to_bed.signum() } else { direction };
        for (wolf, hero) in self.wolves.iter_mut().zip(Hero::ALL) {
            let gap = bed(hero) - player_x;
            if gap.abs() > 4 * REACH {
                wolf.aside = 0;
            } else if wolf.is_awake && wolf.aside == 0 && player_speed == 0 {
                wolf.aside = if gap < 0 { -ROOM - gap } else { ROOM - gap };
            }
            let way_home = bed(hero) + wolf.aside - wolf.x;
            match hero == player {
                true => wolf.run(direction),
                false if way_home.abs() > 3 * TOP_SPEED => wolf.run(way_home.signum()),
                false if wolf.speed != 0 => wolf.run(0),
                false if wolf.is_awake => wolf.faces_left = player_x < wolf.x,
                false => {}
            }
        }
    }

    /// The `nth` after the player's.
    const fn after(player: Hero, nth: u8) -> usize {
        let (place, count) = (player as usize + nth as usize, Hero::ALL.len());
        if place < count { place } else { place - count }
    }

    /// Since dyeing takes time, one wolf changes pose in a frame: the player's in every other.
    #[inline(never)]
    pub fn pose(&mut self, frame: &mut Frame, player: Hero, turn: u8, ticks: u16) {
        let nth = if turn.is_multiple_of(2) { 0 } else { 1 + turn / 2 % 4 };
        let wolf = &mut self.wolves[Self::after(player, nth)];
        let howled = self.howled.and_then(|ticks| ticks.checked_sub(nth * CHORUS_TICKS));
        let breath = ticks.wrapping_add(u16::from(nth) * 21);
        wolf.stream.hold(frame, wolf.pose(howled.filter(|&it| it < HOWL_TICKS), breath));
    }

    /// The player's is in front.
    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, player: Hero, camera: i16, ticks: u16) {
        for nth in 0..Hero::ALL.len() as u8 {
            let wolf = &self.wolves[Self::after(player, nth)];
            let at = Point::new(wolf.x / 4 - camera, if nth == 0 { PATH } else { BEDS });
            wolf.stream.draw_held(sprites, at, wolf.faces_left);
            if !wolf.is_awake {
                let risen = (ticks / 8).wrapping_add(u16::from(nth) * 5) % 16;
                let snore = at.offset(16 + crate::ui::thaw::sway(risen) / 2, -8 - risen as i16);
                super::scene::prop(sprites, super::scene::SNORE, snore);
            }
        }
    }
}
