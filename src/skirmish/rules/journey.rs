//! The pack's way through the three regions, or through one room of the Den.

use super::{
    Battle, Bonus, DEPTHS, Growth, Id, Map, Offer, STEPS, Side, TRAILS, WOLVES, Wolf, map,
    rewards::OFFERS,
    tables::{BreedId, FightId, Figure, Place},
};
use crate::{
    dice::{Dice, Seed},
    outfit::Hero,
};
use heapless::Vec;
use rimekit::save::{Reader, Writer};

/// More than a journey takes in the save.
pub const STORED_BYTES: usize = 160;
const POINTS_A_WIN: u16 = 100;
const POINTS_A_STANDING_WOLF: u16 = 10;
/// For each round under `PAR_ROUNDS` that a win takes.
const POINTS_A_SPARE_ROUND: u16 = 10;
const PAR_ROUNDS: u8 = 9;
const POINTS_A_HARD_WIN: u16 = 50;
const HARD_LEVELS: u8 = 2;
/// The first of the seed's streams that choose foes and their orders, one for each stop.
const FIRST_STREAM: u16 = 0x5C00;
/// The wins that a wolf has grown by at the Den's first and second Skirmish.
const DEN_EXPERIENCE: [u8; 2] = [1, 4];

/// What the pack has before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Leg {
    #[default]
    Map,
    Fight,
    /// Holds the choices that are left.
    Rewards(u8),
    /// The last fight is won.
    End,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tally {
    pub wins: u8,
    /// Those in which no wolf fell.
    pub clean_wins: u8,
    /// A bit for each objective that has been won.
    pub goals: u8,
    pub gear_found: u8,
    pub foes_felled: u16,
    pub score: u16,
    /// Whether the pack has used its one retreat.
    pub has_retreated: bool,
}

rimekit::stored!(Tally { wins, clean_wins, goals, gear_found, foes_felled, score, has_retreated });

#[derive(Clone, Debug, Hash)]
pub struct Journey {
    pub seed: Seed,
    pub hero: Hero,
    pub leg: Leg,
    pub tally: Tally,
    pub pack: Vec<Wolf, WOLVES, u8>,
    /// The stop that was chosen at each depth of this region.
    pub route: [u8; DEPTHS.len()],
    pub map: Map,
    /// The fight that is on, or the last.
    pub fight: FightId,
    /// What each wolf gained from the last win.
    pub growth: [Growth; WOLVES],
    pub offers: Vec<Offer, OFFERS, u8>,
    /// Made afresh for each fight, so that its foes do not depend on how the last one went.
    pub dice: Dice,
}

impl Journey {
    /// With no map and no pack, until `set_out`, `enter_room`, `face` or `read` is called.
    #[inline(always)]
    pub fn empty(seed: Seed, hero: Hero) -> Self {
        Self {
            seed,
            hero,
            leg: Leg::Map,
            tally: Tally::default(),
            pack: Vec::new(),
            route: [0; _],
            map: Map::default(),
            fight: FightId::default(),
            growth: Default::default(),
            offers: Vec::new(),
            dice: Dice::new(seed),
        }
    }

    /// Begins at the first region's map, with as many wolves as its first fight has.
    #[inline(never)]
    pub fn set_out(&mut self) {
        self.map.generate(self.seed, 0);
        self.fight = self.map.0[0].fight;
        self.gather(self.fight.get().wolves, 0);
    }

    /// Begins at the Den's `visit`th Skirmish, from 0, with a wolf more for each that it has won.
    #[inline(never)]
    pub fn enter_room(&mut self, visit: u8, wins: u8) {
        let fight = map::draw(Place::Den, visit + 1, &[], &mut self.dice);
        let experience = DEN_EXPERIENCE[usize::from(visit.min(1))];
        self.face(fight, fight.get().wolves.saturating_add(wins), experience);
    }

    /// Begins at any fight, with a pack as grown as one that joins after so many wins.
    #[inline(never)]
    pub fn face(&mut self, fight: FightId, wolves: u8, experience: u8) {
        (self.fight, self.leg) = (fight, Leg::Fight);
        self.gather(wolves, experience);
    }

    /// The hero leads. If it is not among the table's first wolves, it takes the place of one.
    #[inline(never)]
    fn gather(&mut self, wolves: u8, experience: u8) {
        use Figure::{BlackWolf, GreyWolf, IceWolf, RedWolf, WhiteWolf};
        let coat = [IceWolf, RedWolf, WhiteWolf, BlackWolf, GreyWolf][self.hero as usize];
        let hero = BreedId::all().find(|breed| breed.get().figure == coat).unwrap_or_default();
        let first: Vec<BreedId, WOLVES, u8> =
            BreedId::all().take(usize::from(wolves).min(WOLVES)).collect();
        let likeness = |breed: &&BreedId| (**breed == hero, breed.get().role == hero.get().role);
        let replaced = first.iter().max_by_key(likeness).copied();
        self.pack.clear();
        for &breed in [hero].iter().chain(first.iter().filter(|&&it| Some(it) != replaced)) {
            let _five_at_most = self.pack.push(Wolf::new(breed, experience));
        }
    }

    pub fn is_in_den(&self) -> bool {
        self.fight.get().place == Place::Den
    }

    /// The fight that is next or on, or that has just been won, counted from 0.
    pub const fn step(&self) -> u8 {
        let is_won = matches!(self.leg, Leg::Rewards(_) | Leg::End);
        self.tally.wins.saturating_sub(is_won as u8)
    }

    pub const fn region(&self) -> u8 {
        self.step() / DEPTHS.len() as u8
    }

    pub const fn depth(&self) -> usize {
        self.step() as usize % DEPTHS.len()
    }

    /// The stop that the pack has come from, unless it has just entered the region.
    pub fn last_stop(&self) -> Option<u8> {
        self.route.get(self.depth().checked_sub(1)?).copied()
    }

    #[inline(never)]
    pub fn can_reach(&self, stop: u8) -> bool {
        self.last_stop().map_or(&DEPTHS[0], |last| &TRAILS[usize::from(last)]).contains(&stop)
    }

    /// A pack that is full finds a hoard where a stray would have been.
    #[inline(never)]
    pub fn bonus(&self, stop: u8) -> Bonus {
        match self.map.0[usize::from(stop)].bonus {
            Bonus::Stray if self.pack.is_full() => Bonus::Hoard,
            bonus => bonus,
        }
    }

    /// That of the fight that is on, or has just been won.
    pub fn own_bonus(&self) -> Bonus {
        self.bonus(self.route[self.depth()])
    }

    pub fn is_at_a_boss(&self) -> bool {
        self.own_bonus() == Bonus::Boss
    }

    fn is_hard(&self) -> bool {
        matches!(self.own_bonus(), Bonus::Stray | Bonus::Hoard)
    }

    /// Unrolls the map of the region that the pack has come to.
    pub fn open_map(&mut self) {
        self.map.generate(self.seed, self.region());
    }

    pub fn go_to(&mut self, stop: u8) {
        self.route[self.depth()] = stop;
        (self.fight, self.leg) = (self.map.0[usize::from(stop)].fight, Leg::Fight);
    }

    /// Puts the pack alone in a battle, as it is now.
    #[inline(never)]
    pub fn muster(&self, battle: &mut Battle) {
        rimekit::replace(battle, Battle::default);
        for wolf in &self.pack {
            battle.enter(Side::Pack, &wolf.fighter());
        }
    }

    /// Sets up the current fight. It is a level harder for each step that it comes late.
    #[inline(never)]
    pub fn begin(&mut self, battle: &mut Battle) {
        let (fight, step) = (self.fight.get(), self.step());
        let stream = FIRST_STREAM + u16::from(step) * 16 + u16::from(self.route[self.depth()]);
        self.dice = Dice::stream(self.seed, stream);
        let late = (step + 1).saturating_sub(fight.first);
        let level = fight.level + late + if self.is_hard() { HARD_LEVELS } else { 0 };
        self.muster(battle);
        battle.set_out(fight, level, &mut self.dice);
    }

    /// Scores a won battle. Each wolf has then yet to `grow`.
    #[inline(never)]
    pub fn win(&mut self, battle: &Battle) {
        let wolves = battle.count(Side::Pack) - u8::from(battle[Id::CUB].stands());
        let points = POINTS_A_WIN
            + u16::from(wolves) * POINTS_A_STANDING_WOLF
            + u16::from(PAR_ROUNDS.saturating_sub(battle.round())) * POINTS_A_SPARE_ROUND
            + if self.is_hard() { POINTS_A_HARD_WIN } else { 0 };
        let choices = 1 + u8::from(matches!(self.own_bonus(), Bonus::Hoard | Bonus::Boss));
        let tally = &mut self.tally;
        tally.score = tally.score.saturating_add(points);
        tally.wins += 1;
        tally.clean_wins += u8::from(usize::from(wolves) == self.pack.len());
        tally.goals |= 1 << battle.goal as u8;
        tally.foes_felled += u16::from(battle.foes_felled);
        let is_last = tally.wins >= STEPS || self.is_in_den();
        self.leg = if is_last { Leg::End } else { Leg::Rewards(choices) };
    }

    /// Once in a journey, a pack that has failed its objective but still stands goes back to the
    /// map. Returns whether it does. Each wolf has then yet to `grow`, and so to take its wounds.
    #[inline(never)]
    pub fn retreat(&mut self, battle: &Battle) -> bool {
        let stands = battle.count(Side::Pack) > u8::from(battle[Id::CUB].stands());
        let retreats = stands && !self.tally.has_retreated && !self.is_in_den();
        if retreats {
            (self.leg, self.tally.has_retreated) = (Leg::Map, true);
        }
        retreats
    }

    /// Lets one wolf grow from a battle. That is as much work as a tick has time for.
    #[inline(never)]
    pub fn grow(&mut self, battle: &Battle, id: Id) {
        let has_spring = self.own_bonus() == Bonus::Spring && self.leg != Leg::Map;
        if let Some(wolf) = self.pack.get_mut(id.index()) {
            self.growth[id.index()] = wolf.grow(&battle[id]);
            wolf.wounds >>= u8::from(has_spring);
        }
    }

    /// The map and the offers follow from the rest, and are not stored.
    #[inline(never)]
    pub fn write(&self, to: &mut Writer) {
        let leg = match self.leg {
            Leg::End => 0,
            Leg::Map => 1,
            Leg::Fight => 2,
            Leg::Rewards(choices) => 2 + choices,
        };
        to.put(&leg);
        to.put(&self.tally);
        to.put(&self.seed);
        to.put(&self.hero);
        to.put(&self.route);
        to.put(&self.pack);
    }

    /// How many fights a stored journey has won, if there is one to go on with.
    pub fn stored_wins(from: &mut Reader) -> Option<u8> {
        let (leg, tally): (u8, Tally) = from.get();
        ((1..=4).contains(&leg) && tally.wins < STEPS).then_some(tally.wins)
    }

    /// Takes up a stored journey. What makes no sense in it begins anew.
    #[inline(never)]
    pub fn read(&mut self, from: &mut Reader) {
        self.leg = match from.get::<u8>() {
            2 => Leg::Fight,
            leg @ 3..=4 => Leg::Rewards(leg - 2),
            _ => Leg::Map,
        };
        (self.tally, self.seed, self.hero) = (from.get(), from.get(), from.get());
        (self.route, self.pack) = (from.get(), from.get());
        self.pack.retain(|wolf| wolf.breed.get().figure.is_wolf());
        if self.pack.is_empty() || self.tally.wins >= STEPS {
            (self.leg, self.tally) = (Leg::Map, Tally::default());
            self.set_out();
        }
        for (stop, stops) in self.route.iter_mut().zip(&DEPTHS) {
            *stop = (*stop).max(stops.start).min(stops.end - 1);
        }
        self.open_map();
        self.fight = self.map.0[usize::from(self.route[self.depth()])].fight;
    }
}
