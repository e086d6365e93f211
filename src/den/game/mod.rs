//! The rules of one floor, a tick at a time. Nothing here draws or makes a sound.

mod activity;
mod attack;
mod bolts;
mod bombs;
mod camping;
mod companions;
mod deal;
mod doors;
mod effects;
mod fight;
mod flight;
mod furnish;
mod harm;
mod lanes;
mod loot;
mod news;
mod pounce;
mod spoils;
mod tread;
mod visit;

use super::{
    floor::{Floor, MOST_ROOMS, Purpose, RoomId},
    foes::{BreedSet, Foe, MOST_FOES, Traits},
    items::{Build, Events, Hook, ItemId, ItemSet, MOST_COMPANIONS},
    pack::{CUB_HEALTH, Marks, Pack},
    room::{Arena, Ground, Noises},
    shots::{MOST_SHOTS, Shot},
    space::{SQUARE, Side, Square, Vector},
    streams::Stream,
    wolf::Wolf,
};
pub use activity::{Activity, DYING, Departure, LEAVING};
pub use bombs::Bomb;
use camping::Camping;
pub use companions::Companion;
pub use doors::{Door, Entrance, Latch};
pub use harm::{Cause, NUZZLING};
use heapless::Vec;
use lanes::Lanes;
pub use loot::{Loot, MOST_LOOT, Prize};
pub use news::{Lesson, Lessons, News};
pub use pounce::HOLDING;
use rimekit::input::{Buttons, Input, Pad};
pub use tread::STAKE;
pub use visit::Visit;

/// Ticks for which foes keep still when the wolf comes in. It is safe for longer.
const WAKING: u8 = 30;
/// Above this [`Game::load`], work that can wait is spread over several frames.
const BUSY_LOAD: u8 = 26;
/// Above this, shots get less attention in a tick, and the view leaves out what it can.
const FULL_LOAD: u8 = 56;

#[derive(Clone, Debug, Hash)]
pub struct Game {
    pub pack: Pack,
    pub activity: Activity,
    /// Ticks left of any activity but `Playing`.
    pub countdown: u8,
    pub ticks: u16,
    /// The wolf, and the cub if it has joined.
    pub wolves: Vec<Wolf, 2, u8>,
    pub here: RoomId,
    /// How the wolf came into this room.
    pub entrance: Entrance,
    /// Whether something has happened since the last door that a checkpoint should hold.
    pub unsaved: bool,
    /// Half hearts that the held item has just healed in a fight, which the save has yet to keep.
    pub dose: u8,
    /// What last took some of the wolf's hearts.
    pub last_cause: Option<Cause>,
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
    /// Ticks for which the wolf still attacks twice as fast.
    pub fury: u16,
    /// Ticks for which the wolf has stood by its fallen cub.
    pub nuzzled: u8,
    /// Whether any foe may need a token drawn over it: a champion, one that soars, or one that is
    /// cold, alight or dazed. It spares the view a search.
    pub tokens: bool,
    /// Ticks until the foes begin to move, after the wolf has come in.
    waking: u8,
    /// Whether this fight was left half done, by Quit, Reset or a power cut. Its foes are then
    /// tougher and drop nothing, so that leaving is no way out of a hit.
    pub fled: bool,
    /// Whether the wolf has taken no hit in this room.
    unhurt: bool,
    /// Ticks that this fight has lasted.
    fight_ticks: u16,
    camping: Camping,
    /// Ticks for which the wolf has stood on the stairs.
    lingering: u8,
    /// The same on something that costs coins or a key.
    browsing: u8,
    /// The roots that last grabbed the wolf, and the ticks until they open.
    snare: Option<(Square, u8)>,
    /// Whether the wolf is attacking, which its companions join in.
    firing: bool,
    /// What each pad has pressed during a hit's stop.
    kept_presses: [Buttons; 2],
    /// Where the wolf's latest pounce began.
    sprang_from: Vector,
    /// The last shot that was replaced for want of room.
    evicted: u8,
    /// Events of this tick, whose effects come at its end so that none can call another.
    events: Events,
    event_place: Vector,
    /// Effects that are due, and where.
    pending: Vec<(Hook, Vector), 6, u8>,
    /// The foe nearest the wolf, for shots that seek and for companions.
    prey: Option<Vector>,
    /// The square that the wolf was on in the last tick.
    footing: Square,
    pub companions: [Companion; MOST_COMPANIONS],
    pub doors: Vec<Door, 8, u8>,
    pub blue_fires: Vec<Square, 4, u8>,
    pub bombs: Vec<Bomb, 3, u8>,
    /// A foe keeps its slot for life, since shots remember whom they hit by slot.
    pub foes: [Option<Foe>; MOST_FOES],
    pub foe_count: u8,
    lanes: Lanes,
    pub shots: Vec<Shot, MOST_SHOTS, u8>,
    pub loot: Vec<Loot, MOST_LOOT, u8>,
    pub arena: Arena,
    pub build: Build,
    /// Sums up the floor's plans, so that a checkpoint from a ROM with other plans is not taken up.
    /// It is never 0, which is what a save with no floor reads as.
    pub fingerprint: u16,
    /// The floor's items, each with its room.
    dealt: Vec<(RoomId, ItemId), { deal::MOST_DEALT }, u8>,
    /// The breeds of which the wolf has beaten one.
    pub slain: BreedSet,
    /// The items that more wins unlock.
    locked: ItemSet,
    /// The items that have yet to be bought at the camp's larder.
    pub withheld: ItemSet,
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
            activity: Activity::Playing,
            countdown: 0,
            ticks: 0,
            wolves: Vec::new(),
            here: RoomId::START,
            entrance: Entrance::START,
            unsaved: false,
            dose: 0,
            last_cause: None,
            arrivals: 0,
            door_changes: 0,
            news: News::None,
            news_ticks: 0,
            next_news: News::None,
            trophy: Default::default(),
            slowed: 0,
            tokens: false,
            waking: 0,
            fury: 0,
            nuzzled: 0,
            fight_ticks: 0,
            camping: Camping::at(Vector::ZERO),
            lingering: 0,
            browsing: 0,
            snare: None,
            firing: false,
            kept_presses: [Buttons::empty(); 2],
            sprang_from: Vector::ZERO,
            event_place: Vector::ZERO,
            pending: Vec::new(),
            evicted: 0,
            events: Events::empty(),
            prey: None,
            footing: Square::default(),
            companions: [Companion::default(); _],
            fingerprint: 0,
            dealt: Vec::new(),
            slain: BreedSet::default(),
            locked: ItemSet::default(),
            withheld: ItemSet::default(),
            fled: false,
            unhurt: true,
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
    pub fn begin_floor(&mut self, pack: &Pack) {
        self.make_floor(pack);
        self.enter(Entrance::START);
        self.settle();
    }

    /// Makes the floor that `pack` names, with no room visited or entered.
    #[inline(never)]
    pub fn make_floor(&mut self, pack: &Pack) {
        self.pack = *pack;
        self.rebuild();
        self.arena.depth = pack.floor;
        self.arena.noises = Noises::empty();
        self.floor.grow(pack.floor, &mut Stream::Layout.of_floor(pack.seed, pack.floor));
        self.visits.0.fill(Visit::UNSEEN);
        self.deal();
        self.pending.clear();
        (self.ticks, self.fury, self.events) = (0, 0, Events::empty());
        (self.news, self.next_news, self.trophy) = Default::default();
        self.wolves.clear();
        let wolves = 1 + usize::from(pack.marks.contains(Marks::CUB_JOINED));
        self.wolves.extend(core::iter::repeat_n(Wolf::default(), wolves));
    }

    /// The pack as it goes down the stairs.
    pub fn descended(&self) -> Pack {
        let (floor, offered) = (self.pack.floor + 1, self.offered());
        Pack { floor, offered, cub_health: CUB_HEALTH, ..self.pack }
    }

    /// Does at once what is left of entering a room.
    pub fn settle(&mut self) {
        self.furnish();
        self.populate();
        self.activity = Activity::Arriving;
    }

    pub fn wolf(&self) -> &Wolf {
        &self.wolves[0]
    }

    /// About how long the things in the room take in a frame, with a shot as 1.
    #[inline(never)]
    pub fn load(&self) -> u8 {
        let small = self.shots.len() + self.arena.bolts.len() + self.build.companions.len();
        let (cub, master) = (self.wolves.len() > 1, self.master().is_some());
        4 * self.foe_count + small as u8 + 10 * (u8::from(cub) + u8::from(master))
    }

    pub fn is_busy(&self) -> bool {
        self.load() > BUSY_LOAD
    }

    pub fn is_full(&self) -> bool {
        self.load() > FULL_LOAD
    }

    /// A boss is always the first foe of its room.
    pub fn boss(&self) -> Option<&Foe> {
        self.foes[0].as_ref().filter(|foe| foe.is(Traits::BOSS))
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
        self.arena.noises = Noises::empty();
        self.pack.ticks = self.pack.ticks.saturating_add(1);
        if self.arena.hit_stop > 0 && self.activity == Activity::Playing {
            self.arena.hit_stop -= 1;
            for (kept, pad) in self.kept_presses.iter_mut().zip(&input.pads) {
                *kept |= pad.pressed;
            }
            return None;
        }
        self.ticks = self.ticks.wrapping_add(1);
        self.fade();
        if self.activity == Activity::Playing {
            self.play(input);
            return None;
        }
        self.countdown = self.countdown.saturating_sub(1);
        match self.activity {
            Activity::Furnishing => {
                self.furnish();
                self.activity = Activity::Populating;
            }
            Activity::Populating => {
                self.populate();
                self.activity = Activity::Arriving;
            }
            _ if self.countdown > 0 => {}
            Activity::Leaving(door) => self.go_through(door),
            Activity::Departing(departure) => return Some(departure),
            Activity::Playing | Activity::Arriving => self.activity = Activity::Playing,
        }
        None
    }

    fn play(&mut self, input: &Input) {
        self.move_wolves(input);
        (self.arena.quarry, self.arena.quarry_velocity) = (self.wolf().at, self.wolf().velocity);
        self.fury = self.fury.saturating_sub(1);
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
            if idle && self.arena.hunted && self.foe_count > 0 {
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
        if !self.build.companions.is_empty() {
            self.play_companions();
        }
        self.tread();
        if !self.pending.is_empty() {
            self.apply_pending();
        }
        if !self.events.is_empty() {
            self.fire_hooks();
        }
    }

    #[inline(never)]
    fn move_wolves(&mut self, input: &Input) {
        let kept = core::mem::take(&mut self.kept_presses);
        let [wolf, cub] = [0, 1].map(|index| {
            let pad = input.pads[index];
            Pad { pressed: pad.pressed | kept[index], ..pad }
        });
        self.move_wolf(0, wolf);
        self.camping.held |= wolf.held;
        if wolf.pressed.contains(Buttons::A) {
            self.drop_bomb();
        }
        if self.wolves.len() > 1 {
            self.move_cub(cub);
        } else if cub.pressed.intersects(Buttons::ABC) {
            self.pack.marks |= Marks::CUB_JOINED;
            let _room_for_one =
                self.wolves.push(Wolf { at: self.wolf().at, safe: 60, ..Wolf::default() });
            self.tell(News::CubJoined);
        }
    }

    #[inline(never)]
    fn move_wolf(&mut self, index: usize, pad: Pad) {
        let wolf = &mut self.wolves[index];
        wolf.count_down();
        if (pad.held | pad.pressed).contains(Buttons::C) || wolf.eager > 0 || wolf.undecided {
            self.work_c(index, pad);
        }
        self.wolves[index].run(pad.held, &self.build, &self.arena);
        if self.wolves[index].pounce > 0 {
            self.pounce(index);
        }
        self.attack(index, pad);
    }

    #[inline(never)]
    fn move_cub(&mut self, pad: Pad) {
        if self.pack.cub_health == 0 {
            return self.nuzzle();
        }
        self.move_wolf(1, pad);
        let [wolf, cub] = &mut self.wolves[..] else { return };
        // The picture follows the wolf, so a cub left out of it is fetched.
        let (gap, outline) = (cub.at - wolf.at, self.arena.shape.outline());
        let strayed = (outline.columns > 17 && gap.x.abs() > 10 * SQUARE)
            || (outline.rows > 9 && gap.y.abs() > 6 * SQUARE);
        if strayed || self.arena.grid.at(cub.at) == Ground::Doorway {
            cub.at = wolf.at;
        }
    }

    /// Lets all that is only for show run out.
    fn fade(&mut self) {
        for puff in &mut self.arena.puffs {
            puff.life = puff.life.saturating_sub(1);
        }
        self.arena.shake = self.arena.shake.saturating_sub(1);
        self.arena.wave.life = self.arena.wave.life.saturating_sub(1);
        for body in &mut self.arena.bodies {
            body.life = body.life.saturating_sub(1);
        }
        self.trophy.1 = self.trophy.1.saturating_sub(1);
        self.age_news();
    }

    fn depart(&mut self, departure: Departure, ticks: u8) {
        if self.activity != Activity::Departing(Departure::Died) {
            (self.activity, self.countdown) = (Activity::Departing(departure), ticks);
            self.wolves.iter_mut().for_each(|wolf| wolf.velocity = Vector::ZERO);
        }
    }

    #[inline(never)]
    fn rebuild(&mut self) {
        self.build = Build::of(self.pack.hero, &self.pack.items);
        self.pack.health = self.pack.health.min(self.build.full_health());
        self.arena.burn = 2 + i16::from(self.build.stats.damage) / 3;
    }

    fn add_score(&mut self, points: u16) {
        self.pack.score = self.pack.score.saturating_add(points);
    }

    /// Stands the wolves on a square, facing a side.
    fn stand(&mut self, square: Square, facing: Side) {
        for wolf in &mut self.wolves {
            let (at, safe) = (square.centre(), WAKING + 15);
            *wolf =
                Wolf { at, safe, facing: facing.eighths(), aim: facing.angle(), ..Wolf::default() };
        }
        let at = square.centre();
        self.camping = Camping::at(at);
        self.companions.fill(Companion::standing(at));
        (self.footing, self.arena.quarry, self.sprang_from) = (square, at, at);
    }
}
