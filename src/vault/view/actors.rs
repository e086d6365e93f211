//! The wolf, the ghosts, the crystals, and the marks that say what a move would do.

use super::{Mark, TILE, WHOLE_MOVE, advice, board::middle, debris::Debris};
use crate::{
    art::vault::{self as art, AMBUSH, CRYSTAL, GHOST, HALO, MARKS},
    outfit::Fur,
    ui::fur::FurStream,
    vault::{
        ghost::MOST_GHOSTS,
        grid::{Place, Way},
        leg::HOURGLASS_STEPS,
        maze::Season,
        play::{Play, Scene, TEETER_TICKS, VaultPhase},
        puzzle::{Fate, Position},
    },
};
use heapless::Vec;
use rimekit::gfx::{Frame, Point, Sprite, SpriteList};

const TROT_PICTURES: usize = 4;
const CRYSTAL_PICTURES: u16 = 6;
/// How far below a tile's middle the wolf's ground point is.
const FEET: i16 = 4;
/// The picture of `ambush.png` after the two that blink.
const LATER_SKULL: u16 = 2;
const MOST_SKULLS: usize = 3 * MOST_GHOSTS;
/// A crystal at rest sits low, so that it hides nothing of the tile above it.
const CRYSTAL_DROP: i16 = 6;
const MOST_PAW_PRINTS: usize = 12;

/// When a frame is seen.
#[derive(Clone, Copy)]
pub struct Shot {
    /// How much of the move on screen is still to go, of [`WHOLE_MOVE`].
    pub to_go: i16,
    pub clock: u16,
}

impl Shot {
    /// Where something is that has been moving from one point to another.
    #[inline(never)]
    fn between(self, [from, to]: [Point; 2]) -> Point {
        let part = |pixels: i16| (pixels * self.to_go) >> WHOLE_MOVE.ilog2();
        if self.to_go == 0 { to } else { to.offset(part(from.x - to.x), part(from.y - to.y)) }
    }
}

#[inline(never)]
fn mark(sprites: &mut SpriteList, picture: u16, at: Point) {
    MARKS.draw(sprites, picture, at, false);
}

/// An arrow on the tile beside the wolf.
#[inline(never)]
fn arrow(sprites: &mut SpriteList, wolf: Point, way: Way, nudge: i16) {
    // A tile's face is its upper left 15 x 15 pixels.
    let at = match way {
        Way::Left => wolf.offset(-TILE - nudge - 1, 0),
        Way::Up => wolf.offset(0, -TILE - nudge - 1),
        Way::Down => wolf.offset(0, TILE + nudge),
        Way::Right => wolf.offset(TILE + nudge, 0),
    };
    let is_upright = matches!(way, Way::Up | Way::Down);
    let (at, sprite) = MARKS.place(Mark::Step as u16 + u16::from(is_upright), at, false);
    let cell = sprite.cell.mirrored(way == Way::Left).flipped(way == Way::Up);
    sprites.push(at, Sprite { cell, ..sprite });
}

/// A ghost as the latest move leaves it.
#[derive(Clone, Copy, Debug)]
struct Shade {
    /// Where the move began, and where it ends.
    path: [Point; 2],
    goes: Way,
    is_dying: bool,
}

/// Where a ghost meets the wolf.
#[derive(Clone, Copy, Debug)]
struct Ambush {
    ghost: u8,
    place: Place,
    at: Point,
    /// Whether the wolf has first to spend the hourglass's steps.
    is_later: bool,
}

#[derive(Debug)]
pub struct Actors {
    wolf: FurStream,
    /// The position that the move on screen began in.
    pub began: Position,
    path: [Point; 2],
    crystal: Point,
    shades: Vec<Shade, MOST_GHOSTS, u8>,
    /// For each way, what a step leads to and where it ends.
    pub prospects: [Option<Fate>; 4],
    landings: [Point; 4],
    ambushes: Vec<Ambush, MOST_SKULLS, u8>,
    /// The season, and the wasted steps, that those were found for.
    ambushes_for: Option<(Season, u8)>,
    /// Those of them that are still ahead.
    skulls: Vec<Point, MOST_SKULLS, u8>,
    later_skulls: Vec<Point, MOST_SKULLS, u8>,
    paw_prints: Vec<Point, MOST_PAW_PRINTS, u8>,
    /// A lesson that is still to be learnt here, and the tile that it speaks of.
    pub lesson: Option<(&'static str, Option<Point>)>,
}

impl Actors {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            wolf: FurStream::new(art::WOLF[0].first, Fur::default()),
            began: Position::default(),
            path: Default::default(),
            crystal: Point::default(),
            shades: Vec::new(),
            prospects: [None; 4],
            landings: Default::default(),
            ambushes: Vec::new(),
            ambushes_for: None,
            skulls: Vec::new(),
            later_skulls: Vec::new(),
            paw_prints: Vec::new(),
            lesson: None,
        }
    }

    /// For a new scene.
    pub fn dress(&mut self, fur: Fur) {
        (self.wolf, self.ambushes_for) = (FurStream::new(art::WOLF[0].first, fur), None);
    }

    /// Works out, once for each move, all that takes a division or a look at the rules.
    #[inline(never)]
    pub fn place(&mut self, play: &Play) {
        let (before, now, leg) = (&play.before, play.puzzle.now(), play.puzzle.leg());
        (self.began, self.crystal) = (*before, middle(leg.goal));
        self.path = [middle(before.wolf), middle(now.wolf)];
        // Time runs back too fast for anyone to read the marks.
        let is_hurried = matches!(play.phase, VaultPhase::Restarting | VaultPhase::Recalling);
        let is_last =
            play.puzzle.is_at_start() || !now.is_astray && play.phase == VaultPhase::Recalling;
        for way in Way::ALL {
            self.prospects[way as usize] =
                if is_hurried && !is_last { None } else { now.prospect(leg, way) };
            self.landings[way as usize] = middle(leg.floor.landing(now.wolf, way));
        }
        self.shades.clear();
        for (index, ghost) in (0..).zip(&leg.ghosts) {
            if before.is_haunted_by(index) || now.is_haunted_by(index) {
                let place = ghost.at(now.step);
                let shade = Shade {
                    path: [middle(ghost.at(before.step)), middle(place)],
                    goes: place.way_to(ghost.at(now.step + 1)),
                    is_dying: !now.is_haunted_by(index),
                };
                self.shades.push(shade).ok();
            }
        }
        self.find_skulls(play);
        self.paw_prints.clear();
        let steps = leg.route.iter().take(play.hinted.into()).skip(now.step.into());
        let mut place = now.wolf;
        for &way in steps.take(if now.is_astray { 0 } else { MOST_PAW_PRINTS }) {
            place = leg.floor.landing(place, way);
            self.paw_prints.push(middle(place)).ok();
        }
        self.lesson = advice::lesson(play, self.skulls.first().copied());
    }

    #[inline(never)]
    fn find_skulls(&mut self, play: &Play) {
        let (now, leg) = (play.puzzle.now(), play.puzzle.leg());
        let late = if leg.ghosts.is_empty() { 0 } else { now.steps_late(leg) };
        if self.ambushes_for.replace((now.season, late)) != Some((now.season, late)) {
            self.ambushes.clear();
            let can_wait = play.rank.plan().hourglass && late < HOURGLASS_STEPS;
            for (index, ghost) in (0..).zip(&leg.ghosts) {
                for place in ghost.lane() {
                    let is_later = !leg.is_ambush(ghost, place, late);
                    if !is_later || can_wait && leg.is_ambush(ghost, place, HOURGLASS_STEPS) {
                        self.ambushes
                            .push(Ambush { ghost: index, place, at: middle(place), is_later })
                            .ok();
                    }
                }
            }
        }
        self.skulls.clear();
        self.later_skulls.clear();
        for &Ambush { ghost, place, at, is_later } in &self.ambushes {
            let reach = leg.falls_at[place] + if is_later { HOURGLASS_STEPS } else { 0 };
            if reach > leg.falls_at[now.wolf]
                && now.is_haunted_by(ghost)
                && !now.has_spike_on(leg, place)
            {
                if is_later { &mut self.later_skulls } else { &mut self.skulls }.push(at).ok();
            }
        }
        // A step that wastes time may meet a ghost too.
        for (&prospect, at) in self.prospects.iter().zip(self.landings) {
            if prospect == Some(Fate::Caught) && !self.skulls.contains(&at) {
                self.skulls.push(at).ok();
            }
        }
    }

    /// The move is over: dying ghosts burst.
    pub fn settle(&mut self, play: &Play, debris: &mut Debris) {
        self.began = play.before;
        self.shades
            .iter()
            .filter(|shade| shade.is_dying)
            .for_each(|shade| debris.ring(shade.path[1]));
        self.shades.retain(|shade| !shade.is_dying);
    }

    pub fn has_later_skulls(&self) -> bool {
        !self.later_skulls.is_empty()
    }

    pub fn wolf_at(&self, shot: Shot) -> Point {
        shot.between(self.path)
    }

    /// The wolf is in front. Marks, ghosts and skulls wait until the floor `is_whole`, and are left
    /// out while the wolf holds up a crystal.
    #[inline(never)]
    pub fn draw(&mut self, play: &Play, frame: &mut Frame, shot: Shot, is_whole: bool) {
        self.draw_wolf(play, frame, shot);
        let sprites = &mut frame.sprites;
        if play.scene == Scene::Ending && play.puzzle.now().season == Season::Thawed {
            return draw_crown(play, sprites, self.crystal, shot.clock);
        }
        let is_held = matches!(play.phase, VaultPhase::Cheering | VaultPhase::Triumphing);
        if is_whole && !is_held {
            self.draw_marks(play, sprites, shot);
            // A ghost may stand on a skull, so they take turns in front.
            if shot.clock & 32 == 0 {
                self.draw_ghosts(play, sprites, shot);
                self.draw_skulls(sprites, shot);
            } else {
                self.draw_skulls(sprites, shot);
                self.draw_ghosts(play, sprites, shot);
            }
        }
        if is_whole || is_held {
            let lift = if is_held { i16::from(play.age.min(18)) } else { -CRYSTAL_DROP };
            draw_crystal(
                sprites,
                self.crystal.offset(0, -lift),
                play.puzzle.now().season as u16,
                shot.clock,
            );
        }
        if is_held {
            let at = self.crystal.offset(0, -i16::from(play.age.min(18)) - 4);
            HALO.draw(sprites, (shot.clock >> 3) % 3, at, false);
        }
    }

    #[inline(never)]
    fn draw_ghosts(&self, play: &Play, sprites: &mut SpriteList, shot: Shot) {
        const FLUTTER: [(u16, i16); 8] =
            [(0, 0), (1, 0), (2, 1), (0, 2), (1, 2), (2, 2), (1, 1), (2, 0)];
        let (flutter, bob) = FLUTTER[usize::from(shot.clock >> 3 & 7)];
        let has_prey = play.puzzle.now().fate == Fate::Caught && !play.phase.is_move();
        for shade in &self.shades {
            let gloats = has_prey && shade.path[1] == self.path[1];
            let lift = if gloats { bob + i16::from(play.rest.min(11)) } else { bob };
            let facing = match shade.goes {
                Way::Down => 0,
                Way::Left | Way::Right => 3,
                Way::Up => 6,
            };
            let at = shot.between(shade.path).offset(0, -lift);
            GHOST.draw(sprites, facing + flutter, at, shade.goes == Way::Left);
        }
    }

    #[inline(never)]
    fn draw_wolf(&mut self, play: &Play, frame: &mut Frame, shot: Shot) {
        let now = play.puzzle.now();
        let mut at = self.wolf_at(shot);
        let facing = if play.phase.goes_back() { play.before.facing } else { now.facing };
        let turn = match facing {
            Way::Down => 0,
            Way::Left | Way::Right => 2,
            Way::Up => 4,
        };
        let pose = match (play.phase, now.fate) {
            (VaultPhase::Throwing, _) => &art::SPIT[turn],
            // It slides with its legs braced, and is rewound too fast to trot.
            (VaultPhase::Stepping, _) if play.phase_ticks > 8 => &art::TROT[turn * TROT_PICTURES],
            (VaultPhase::Stepping | VaultPhase::Undoing, _) => {
                let stride =
                    usize::from(now.step & 1) * 2 + usize::from(shot.to_go < WHOLE_MOVE / 2);
                at.y -= (shot.to_go.min(WHOLE_MOVE - shot.to_go) + 4) >> 3;
                &art::TROT[turn * TROT_PICTURES + stride]
            }
            (phase, _) if phase.is_move() => &art::STAND[turn],
            (VaultPhase::Cheering | VaultPhase::Triumphing, _) => &art::HOLD[0],
            (_, Fate::Caught) => &art::FALL[usize::from(play.rest >> 3).min(art::FALL.len() - 1)],
            (_, Fate::Stranded) if play.rest >= TEETER_TICKS => {
                let picture = u16::from(play.rest - TEETER_TICKS) >> 3;
                if picture < 4 {
                    mark(&mut frame.sprites, Mark::Tumble as u16 + picture, at);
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

    /// Spikes, the steps that the wolf would survive, and hints.
    #[inline(never)]
    fn draw_marks(&self, play: &Play, sprites: &mut SpriteList, shot: Shot) {
        let now = play.puzzle.now();
        let (wolf, beat) = (self.wolf_at(shot), shot.clock >> 4 & 1);
        let is_waiting =
            matches!(play.phase, VaultPhase::Opening | VaultPhase::Waiting) && !play.plays_itself();
        for way in Way::ALL {
            let (prospect, landing) = (self.prospects[way as usize], self.landings[way as usize]);
            if play.phase == VaultPhase::Throwing && way == now.facing {
                mark(sprites, Mark::Spike as u16, shot.between([wolf, landing]));
            } else if now.has_spike(way) {
                mark(sprites, Mark::Spike as u16, landing);
            } else if play.phase == VaultPhase::Stepping && play.before.has_spike(way) {
                let to = play.puzzle.leg().floor.landing(play.before.wolf, way);
                mark(sprites, Mark::Spike as u16, middle(to));
            } else if is_waiting && prospect.is_some() && play.controls.aiming && now.spikes != 0 {
                mark(sprites, Mark::Aim as u16, landing);
            } else if is_waiting && prospect.is_some_and(|fate| !fate.is_fatal()) {
                arrow(sprites, wolf, way, beat as i16 + 1);
            }
        }
        if now.fate == Fate::Walking {
            mark(sprites, Mark::Here as u16, wolf);
        }
        if let Some((_, Some(subject))) = self.lesson.filter(|_| is_waiting && beat == 0) {
            mark(sprites, Mark::Here as u16, subject);
        }
        for &at in &self.paw_prints {
            mark(sprites, Mark::Paw as u16, at);
        }
    }

    #[inline(never)]
    fn draw_skulls(&self, sprites: &mut SpriteList, shot: Shot) {
        sprites.extend(self.skulls.iter().map(|&at| AMBUSH.place(shot.clock >> 5 & 1, at, false)));
        sprites.extend(self.later_skulls.iter().map(|&at| AMBUSH.place(LATER_SKULL, at, false)));
    }
}

/// The gold one for a `kind` of 0, and the red for 1.
#[inline(never)]
fn draw_crystal(sprites: &mut SpriteList, at: Point, kind: u16, clock: u16) {
    const BOB: [i16; 8] = [1, 1, 2, 3, 3, 3, 2, 1];
    let picture = kind * CRYSTAL_PICTURES + (clock >> 3) % CRYSTAL_PICTURES;
    CRYSTAL.draw(sprites, picture, at.offset(0, -BOB[usize::from(clock >> 3 & 7)]), false);
}

/// In the ending, the crystals leave the wolf and circle the garden.
#[inline(never)]
fn draw_crown(play: &Play, sprites: &mut SpriteList, wolf: Point, clock: u16) {
    /// From -64 to 64, for a turn of 256: two parabolas.
    fn sine(angle: u8) -> i16 {
        let along = i16::from(angle & 127);
        let height = (along * (128 - along)) >> 6;
        if angle < 128 { height } else { -height }
    }
    let spread = if play.phase == VaultPhase::Thawing { i16::from(play.age.min(64)) } else { 64 };
    for index in 0..12u8 {
        let angle = ((u16::from(index) * 64 / 3) as u8).wrapping_add((clock >> 1) as u8);
        let (x, y) = (sine(angle) * 2, sine(angle.wrapping_add(64)) - 62);
        let at = wolf.offset((x * spread) >> 6, (y * spread) >> 6);
        draw_crystal(
            sprites,
            at.offset(0, -TILE),
            u16::from(index & 1),
            clock.wrapping_add(u16::from(angle)),
        );
    }
}
