//! The rules of one floor, a tick at a time. Nothing here draws or makes a sound.

mod attack;
mod bombs;
mod doors;
mod effects;
mod fight;
mod flight;
mod furnish;
mod harm;
mod lanes;
mod loot;
mod phase;
mod tread;
mod visit;

use super::{
    floor::{Floor, MOST_ROOMS, Plot, Purpose, RoomId},
    foes::{Foe, MOST_FOES},
    items::{Build, Events, ItemId, Powers},
    pack::{Marks, Pack},
    room::{Arena, Noises},
    shots::{MOST_SHOTS, Shot},
    space::{SQUARE, Side, Square, Vector},
    wolf::Wolf,
};
use crate::dice::Dice;
pub use bombs::Bomb;
pub use doors::{Door, Latch};
use heapless::Vec;
use lanes::Lanes;
pub use loot::{Loot, Prize};
pub use phase::{DYING, Departure, Phase};
use rimekit::input::{Buttons, Input};
pub use visit::Visit;

/// Ticks for which foes keep still when the wolf comes in. It is safe for longer.
const WAKING: u8 = 30;

/// Something to tell the player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum News {
    #[default]
    None,
    Item(ItemId),
    /// Its place in `SYNERGIES`.
    Synergy(u8),
    Room(Purpose),
    NeedKey,
    CubJoined,
}

#[derive(Clone, Debug, Hash)]
pub struct Game {
    pub pack: Pack,
    pub phase: Phase,
    /// Ticks left of any phase but `Playing`.
    pub countdown: u8,
    pub ticks: u16,
    /// The wolf, and the cub if it has joined.
    pub wolves: Vec<Wolf, 2, u8>,
    pub here: RoomId,
    /// Counts the rooms entered, wrapping, so that the view sees each arrival.
    pub arrivals: u8,
    /// Likewise for each time that doors open or shut.
    pub door_changes: u8,
    pub news: News,
    /// Ticks for which the news is still shown, and a synergy to announce after it.
    pub news_ticks: u8,
    next_news: News,
    /// The item held overhead, and for how many more ticks.
    pub trophy: (ItemId, u8),
    /// Ticks for which time is still slow.
    pub slowed: u16,
    /// Whether a foe is a champion or cold, so that the view need not look for one.
    pub tokens: bool,
    waking: u8,
    /// Whether a foe follows the scent.
    hunted: bool,
    /// The last shot that was replaced for want of room.
    evicted: u8,
    /// Events of this tick, whose effects come at its end so that none can call another.
    events: Events,
    /// The foe nearest the wolf, for shots that seek.
    prey: Option<Vector>,
    /// The square that the wolf was on in the last tick.
    footing: Square,
    /// One bit for each plan used on this floor.
    used_plans: [u8; 32],
    pub build: Build,
    pub doors: Vec<Door, 8, u8>,
    pub blue_fires: Vec<Square, 4, u8>,
    pub bombs: Vec<Bomb, 3, u8>,
    /// A foe keeps its slot for life, since shots remember whom they hit by slot.
    pub foes: [Option<Foe>; MOST_FOES],
    pub foe_count: u8,
    lanes: Lanes,
    pub shots: Vec<Shot, MOST_SHOTS, u8>,
    pub loot: Vec<Loot, { loot::MOST_LOOT }, u8>,
    pub arena: Arena,
    pub floor: Floor,
    pub visits: Unhashed<[Visit; MOST_ROOMS]>,
}

/// State that is too large to hash in each frame, and that shows in the rest once it matters.
#[derive(Clone, Debug, Default)]
pub struct Unhashed<T>(pub T);

impl<T> core::hash::Hash for Unhashed<T> {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

impl Game {
    /// A game that has yet to begin a floor. Inlined, so that it is built in place.
    #[inline(always)]
    pub fn with(pack: Pack) -> Self {
        Self {
            pack,
            phase: Phase::Playing,
            countdown: 0,
            ticks: 0,
            wolves: Vec::new(),
            here: RoomId::START,
            arrivals: 0,
            door_changes: 0,
            news: News::None,
            news_ticks: 0,
            next_news: News::None,
            trophy: Default::default(),
            slowed: 0,
            tokens: false,
            waking: 0,
            hunted: false,
            evicted: 0,
            events: Events::empty(),
            prey: None,
            footing: Square::default(),
            used_plans: [0; _],
            build: Build::default(),
            doors: Vec::new(),
            blue_fires: Vec::new(),
            bombs: Vec::new(),
            foes: [None; _],
            foe_count: 0,
            lanes: Lanes::default(),
            shots: Vec::new(),
            loot: Vec::new(),
            arena: Arena::default(),
            floor: Floor::default(),
            visits: Unhashed([const { Visit::UNSEEN }; _]),
        }
    }

    /// Starts the floor that `pack` names. Nothing else carries over, so a game continued from a
    /// saved pack is the same as one that never stopped.
    #[inline(never)]
    pub fn begin_floor(&mut self, pack: &Pack) {
        self.pack = *pack;
        self.rebuild();
        self.arena.dice = Dice::stream(pack.seed, pack.floor.into());
        self.arena.depth = pack.floor;
        self.arena.noises = Noises::empty();
        let healthy = self.pack.health == self.build.full_health();
        self.floor.grow(pack.floor, healthy, &mut self.arena.dice);
        self.visits.0.fill(Visit::UNSEEN);
        (self.ticks, self.used_plans, self.events) = (0, [0; _], Events::empty());
        (self.news, self.next_news, self.trophy) = Default::default();
        self.wolves.clear();
        let wolves = 1 + usize::from(pack.marks.contains(Marks::CUB_JOINED));
        self.wolves.extend(core::iter::repeat_n(Wolf::default(), wolves));
        self.enter(RoomId::START, Plot::START, None);
        self.settle();
    }

    /// Does at once what is left of entering a room.
    pub fn settle(&mut self) {
        self.furnish();
        self.populate();
        self.phase = Phase::Arriving;
    }

    pub fn wolf(&self) -> &Wolf {
        &self.wolves[0]
    }

    /// A boss is always the first foe of its room.
    pub fn boss(&self) -> Option<&Foe> {
        self.foes[0].as_ref().filter(|foe| foe.breed.is_boss())
    }

    pub fn purpose(&self) -> Purpose {
        self.floor.room(self.here).purpose
    }

    pub fn visit(&self) -> &Visit {
        &self.visits.0[self.here.index()]
    }

    fn visit_mut(&mut self) -> &mut Visit {
        &mut self.visits.0[self.here.index()]
    }

    /// Plays a sixtieth of a second. What was heard in it is left in `arena.noises`.
    pub fn tick(&mut self, input: &Input) -> Option<Departure> {
        self.ticks = self.ticks.wrapping_add(1);
        self.arena.noises = Noises::empty();
        self.fade();
        if self.phase == Phase::Playing {
            self.play(input);
            return None;
        }
        self.countdown = self.countdown.saturating_sub(1);
        match self.phase {
            Phase::Furnishing => {
                self.furnish();
                self.phase = Phase::Populating;
            }
            Phase::Populating => {
                self.populate();
                self.phase = Phase::Arriving;
            }
            _ if self.countdown > 0 => {}
            Phase::Leaving(door) => self.go_through(door),
            Phase::Departing(departure) => return Some(departure),
            Phase::Playing | Phase::Arriving => self.phase = Phase::Playing,
        }
        None
    }

    fn play(&mut self, input: &Input) {
        self.move_wolves(input);
        self.arena.quarry = self.wolf().at;
        // In slow time the wolf's foes have one tick in three.
        let foes_move = self.slowed == 0 || self.ticks.is_multiple_of(3);
        self.slowed = self.slowed.saturating_sub(1);
        self.waking = self.waking.saturating_sub(1);
        // Everything moves in every tick, but the dear work is shared out between two beats.
        let foes_beat = self.ticks & 1 != 0;
        match (self.foe_count, foes_beat) {
            (0, _) => {}
            (_, true) => self.play_foes(foes_move && self.waking == 0),
            (_, false) => self.place_foes(foes_move),
        }
        if !foes_beat {
            let idle = self.shots.is_empty() || self.fly_shots() >= flight::SPARE_LABOUR;
            if idle && self.hunted && self.foe_count > 0 {
                self.arena.scent.spread(&self.arena.grid, self.footing);
            }
        } else if !self.shots.is_empty() {
            self.coast_shots();
        }
        match (foes_move && !self.arena.bolts.is_empty(), foes_beat) {
            (false, _) => {}
            (_, true) => self.fly_bolts(),
            (_, false) => self.coast_bolts(),
        }
        if !self.bombs.is_empty() {
            self.burn_fuses();
        }
        if !self.loot.is_empty() {
            self.touch_loot();
        }
        self.tread();
        if !self.events.is_empty() {
            self.fire_hooks();
        }
    }

    #[inline(never)]
    fn move_wolves(&mut self, input: &Input) {
        if self.wolves.len() == 1 && input.pads[1].pressed.intersects(Buttons::ABC) {
            self.pack.marks |= Marks::CUB_JOINED;
            let _room_for_one =
                self.wolves.push(Wolf { at: self.wolf().at, safe: 60, ..Wolf::default() });
            self.tell(News::CubJoined);
        }
        let (pace, flies) = (self.build.pace(), self.build.powers.contains(Powers::FLIGHT));
        for (index, pad) in (0..self.wolves.len()).zip(&input.pads) {
            let wolf = &mut self.wolves[index];
            wolf.count_down();
            wolf.run(pad.held, pace, flies, &self.arena.grid);
            self.attack(index, *pad);
        }
        if let [wolf, cub] = &mut self.wolves[..] {
            // The picture follows the wolf, so a cub left out of it is fetched.
            let (gap, outline) = (cub.at - wolf.at, self.arena.shape.outline());
            let strayed = (outline.columns > 17 && gap.x.abs() > 10 * SQUARE)
                || (outline.rows > 9 && gap.y.abs() > 6 * SQUARE);
            if strayed || self.arena.grid.at(cub.at) == super::room::Ground::Doorway {
                cub.at = wolf.at;
            }
        }
        let pressed = input.pads[0].pressed;
        if pressed.contains(Buttons::A) {
            self.drop_bomb();
        }
        if pressed.contains(Buttons::C) {
            self.use_held_item();
        }
    }

    /// Lets all that is only for show run out.
    fn fade(&mut self) {
        for puff in &mut self.arena.puffs {
            puff.life = puff.life.saturating_sub(1);
        }
        self.arena.shake = self.arena.shake.saturating_sub(1);
        self.trophy.1 = self.trophy.1.saturating_sub(1);
        self.news_ticks = self.news_ticks.saturating_sub(1);
        if self.news_ticks == 0 && self.news != News::None {
            let next = core::mem::take(&mut self.next_news);
            self.tell(next);
        }
    }

    fn tell(&mut self, news: News) {
        (self.news, self.news_ticks) = (news, 180);
    }

    fn depart(&mut self, departure: Departure, ticks: u8) {
        if self.phase != Phase::Departing(Departure::Died) {
            (self.phase, self.countdown) = (Phase::Departing(departure), ticks);
            self.wolves.iter_mut().for_each(|wolf| wolf.velocity = Vector::ZERO);
        }
    }

    #[inline(never)]
    fn rebuild(&mut self) {
        self.build = Build::of(&self.pack.items);
        self.pack.health = self.pack.health.min(self.build.full_health());
    }

    fn add_score(&mut self, points: u16) {
        self.pack.score = self.pack.score.saturating_add(points);
    }

    /// Stands the wolves on a square, facing a side.
    fn stand(&mut self, square: Square, facing: Side) {
        for wolf in &mut self.wolves {
            let (at, safe) = (square.centre(), WAKING + 15);
            *wolf = Wolf { at, safe, facing: facing.eighths(), aim: facing, ..Wolf::default() };
        }
        (self.footing, self.arena.quarry) = (square, square.centre());
    }
}
