//! The wolf, the ghosts, the crystals, and the marks that say what a move would do.

use super::{FLOOR_TOP, Mark, TILE, board::middle, debris::Debris};
use crate::{
    art::vault::{
        CRYSTAL, GHOST, HALO, MARKS, {self as art},
    },
    vault::{
        ghost::MOST_GHOSTS,
        grid::{Place, Way},
        maze::Season,
        play::{Play, TEETER_TICKS, VaultPhase},
        puzzle::Fate,
    },
};
use heapless::Vec;
use rimekit::gfx::{Frame, Point, SCREEN_HEIGHT, Sprite, SpriteList, Stream};

const TROT_PICTURES: usize = 4;
const CRYSTAL_PICTURES: u16 = 6;
/// How far below a tile's middle the wolf's ground point is.
const FEET: i16 = 4;

/// Where a frame is seen from, and when.
#[derive(Clone, Copy)]
pub struct Shot {
    pub camera: i16,
    /// Pixels of the move on screen that are still to go.
    pub to_go: i16,
    pub clock: u16,
}

impl Shot {
    fn of(self, place: Place) -> Point {
        middle(place).offset(0, -self.camera)
    }

    /// Where something is that has been moving `way` to `place`.
    pub fn nearing(self, place: Place, way: Option<Way>) -> Point {
        way.map_or(self.of(place), |way| towards(self.of(place), way, -self.to_go))
    }
}

fn towards(at: Point, way: Way, pixels: i16) -> Point {
    match way {
        Way::Left => at.offset(-pixels, 0),
        Way::Up => at.offset(0, -pixels),
        Way::Down => at.offset(0, pixels),
        Way::Right => at.offset(pixels, 0),
    }
}

/// A mark whose two pictures point right and down, turned to point `way`.
fn pointing(mark: Mark, at: Point, way: Way) -> (Point, Sprite) {
    let is_upright = matches!(way, Way::Up | Way::Down);
    let (at, sprite) = MARKS.place(mark as u16 + u16::from(is_upright), at, false);
    let cell = sprite.cell.mirrored(way == Way::Left).flipped(way == Way::Up);
    // A tile's face is its upper left 15 x 15 pixels.
    (at.offset(-i16::from(way == Way::Left), -i16::from(way == Way::Up)), Sprite { cell, ..sprite })
}

/// A ghost as the latest move leaves it.
#[derive(Clone, Copy, Debug)]
pub struct Shade {
    pub place: Place,
    came: Option<Way>,
    pub goes: Way,
    pub is_dying: bool,
}

#[derive(Debug)]
pub struct Actors {
    wolf: Stream,
    pub came: Option<Way>,
    pub shades: Vec<Shade, MOST_GHOSTS, u8>,
    pub prospects: [Option<Fate>; 4],
}

impl Actors {
    pub fn new() -> Self {
        Self { wolf: art::WOLF[0], came: None, shades: Vec::new(), prospects: [None; 4] }
    }

    /// Works out, once for each move, all that takes a division or a look at the rules.
    #[inline(never)]
    pub fn place(&mut self, play: &Play) {
        let (before, now, leg) = (&play.before, play.puzzle.now(), play.puzzle.leg());
        self.came = before.wolf.way_to(now.wolf);
        self.prospects = play.prospects();
        self.shades.clear();
        let ghosts = (0..).zip(&leg.ghosts);
        let seen =
            ghosts.filter(|&(index, _)| before.is_haunted_by(index) || now.is_haunted_by(index));
        self.shades.extend(seen.map(|(index, ghost)| {
            let place = ghost.at(now.step);
            Shade {
                place,
                came: ghost.at(before.step).way_to(place),
                goes: place.way_to(ghost.at(now.step + 1)).unwrap_or_default(),
                is_dying: !now.is_haunted_by(index),
            }
        }));
    }

    /// The move is over: dying ghosts burst.
    pub fn settle(&mut self, debris: &mut Debris) {
        for shade in self.shades.iter().filter(|shade| shade.is_dying) {
            for (x, y) in [(0, -12), (-7, -2), (7, -2)] {
                debris.burst(middle(shade.place).offset(x, y));
            }
        }
        self.shades.retain(|shade| !shade.is_dying);
    }

    /// The wolf is in front. The thaw's ghosts appear when it is over.
    pub fn draw_figures(&mut self, play: &Play, frame: &mut Frame, shot: Shot) {
        self.draw_wolf(play, frame, shot);
        if play.phase != VaultPhase::Thawing {
            self.draw_ghosts(play, &mut frame.sprites, shot);
        }
    }

    fn draw_ghosts(&self, play: &Play, sprites: &mut SpriteList, shot: Shot) {
        const FLUTTER: [(u16, i16); 8] =
            [(0, 0), (1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (1, 1), (2, 0)];
        let (flutter, bob) = FLUTTER[usize::from(shot.clock >> 3 & 7)];
        let now = play.puzzle.now();
        let has_prey = now.fate == Fate::Caught && !play.phase.is_move();
        sprites.extend(self.shades.iter().map(|shade| {
            let gloats = has_prey && shade.place == now.wolf;
            let lift = if gloats { bob + i16::from(play.rest.min(11)) } else { bob };
            let facing = match shade.goes {
                Way::Down => 0,
                Way::Left | Way::Right => 3,
                Way::Up => 6,
            };
            let at = shot.nearing(shade.place, shade.came).offset(0, -lift);
            GHOST.place(facing + flutter, at, shade.goes == Way::Left)
        }));
    }

    fn draw_wolf(&mut self, play: &Play, frame: &mut Frame, shot: Shot) {
        let now = play.puzzle.now();
        let mut at = shot.nearing(now.wolf, self.came);
        let is_going_back = play.phase.is_move() && play.before.step > now.step;
        let facing = if is_going_back { play.before.facing } else { now.facing };
        let turn = match facing {
            Way::Down => 0,
            Way::Left | Way::Right => 2,
            Way::Up => 4,
        };
        let pose = match (play.phase, now.fate) {
            (VaultPhase::Throwing, _) => &art::SPIT[turn],
            (phase, _) if phase.is_move() => {
                let stride = usize::from(now.step & 1) * 2 + usize::from(shot.to_go < TILE / 2);
                at.y -= (shot.to_go.min(TILE - shot.to_go) + 1) >> 1;
                &art::TROT[turn * TROT_PICTURES + stride]
            }
            (VaultPhase::Cheering | VaultPhase::Triumphing, _) => &art::HOLD[0],
            (_, Fate::Caught) => &art::FALL[usize::from(play.rest >> 3).min(art::FALL.len() - 1)],
            (_, Fate::Stranded) if play.rest >= TEETER_TICKS => {
                let picture = u16::from(play.rest - TEETER_TICKS) >> 3;
                if picture < 4 {
                    frame.sprites.extend([MARKS.place(Mark::Tumble as u16 + picture, at, false)]);
                }
                return;
            }
            (_, Fate::Stranded) => {
                at.x += i16::from(play.rest & 2) - 1;
                &art::STAND[turn]
            }
            _ => &art::STAND[turn],
        };
        self.wolf.draw(frame, pose, at.offset(0, FEET), facing == Way::Left);
    }

    /// Spikes, the steps that the wolf would survive, and the tile that each ghost goes to next.
    pub fn draw_marks(&self, play: &Play, sprites: &mut SpriteList, shot: Shot) {
        let now = play.puzzle.now();
        let is_waiting = matches!(play.phase, VaultPhase::Opening | VaultPhase::Waiting);
        for (way, prospect) in Way::ALL.into_iter().zip(self.prospects) {
            let (place, is_flying) =
                (now.wolf.next(way), play.phase == VaultPhase::Throwing && way == now.facing);
            if is_flying || now.has_spike(way) {
                let at = shot.nearing(place, is_flying.then_some(way));
                sprites.extend([MARKS.place(Mark::Spike as u16, at, false)]);
            } else if play.phase == VaultPhase::Stepping && play.before.has_spike(way) {
                let at = shot.of(play.before.wolf.next(way));
                sprites.extend([MARKS.place(Mark::Spike as u16, at, false)]);
            } else if is_waiting && prospect.is_some() && play.controls.aiming && now.spikes != 0 {
                sprites.extend([MARKS.place(Mark::Aim as u16, shot.of(place), false)]);
            } else if is_waiting && prospect.is_some_and(|fate| !fate.is_fatal()) {
                let at = towards(shot.of(place), way, (shot.clock >> 4 & 1) as i16 + 1);
                sprites.extend([pointing(Mark::Step, at, way)]);
            }
        }
        if now.fate != Fate::Arrived {
            let wolf = shot.nearing(now.wolf, self.came);
            sprites.extend([MARKS.place(Mark::Here as u16, wolf, false)]);
        }
        if now.fate == Fate::Walking && play.phase != VaultPhase::Thawing {
            let is_doomed =
                |shade: &Shade| shade.is_dying || now.has_spike_on(shade.place.next(shade.goes));
            let lasting = self.shades.iter().filter(|shade| !is_doomed(shade));
            sprites.extend(lasting.map(|shade| {
                pointing(Mark::Threat, shot.of(shade.place.next(shade.goes)), shade.goes)
            }));
        }
    }
}

/// The leg's crystal, or a pointer to it at the screen's edge.
pub fn draw_crystal(play: &Play, sprites: &mut SpriteList, shot: Shot) {
    const BOB: [i16; 8] = [0, 1, 2, 3, 3, 2, 1, 0];
    let season = play.puzzle.now().season;
    let mut at = shot.of(play.puzzle.leg().goal);
    let turn = (shot.clock >> 3) % CRYSTAL_PICTURES;
    let bob = BOB[usize::from(shot.clock >> 3 & 7)];
    if matches!(play.phase, VaultPhase::Cheering | VaultPhase::Triumphing) {
        at.y -= i16::from(play.age.min(20));
    }
    if (FLOOR_TOP - 4..SCREEN_HEIGHT).contains(&at.y) {
        at.y -= bob + 3;
        let picture = if season == Season::Frozen { turn } else { CRYSTAL_PICTURES + turn };
        sprites.extend([CRYSTAL.place(picture, at, false), HALO.place(turn >> 1, at, false)]);
    } else {
        let is_above = at.y < FLOOR_TOP;
        at.y = if is_above { FLOOR_TOP + 8 + bob } else { SCREEN_HEIGHT - 16 - bob };
        let (at, sprite) = MARKS.place(Mark::Pointer as u16 + season as u16, at, false);
        sprites.push(at, Sprite { cell: sprite.cell.flipped(is_above), ..sprite });
    }
}
