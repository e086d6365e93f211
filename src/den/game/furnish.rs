//! Entering a room: choosing its plan, and filling it as it was left.

use super::{Game, Loot, News, Phase, Prize, WAKING};
use crate::{
    den::{
        floor::{FLOORS, Family, Plot, Purpose, RoomId},
        foes::{Breed, master_of},
        items::Pool,
        room::{Difficulty, Ground, Noises, Offer, PLANS, Plan},
        space::{SQUARE, Side, Square},
    },
    dice::{Dice, Seed},
    director::Director,
};

/// What the director allows, in sixteenths. Rooms that are neither easy nor medium are hard.
#[derive(Debug)]
struct Mix {
    easy: u8,
    medium: u8,
    champions: u8,
}

static DIRECTOR: Director<Mix> = include!(concat!(env!("OUT_DIR"), "/den_director.rs"));
/// What each floor down adds to the score that the director reads.
const DEPTH_POINTS: u16 = 50;
const ITEM_PRICE: u8 = 12;

impl Game {
    pub(super) fn stow_loot(&mut self) {
        self.visits.0[self.here.index()].loot.clone_from(&self.loot);
    }

    /// Puts the wolves in a room: at the door of `plot` that they came `through`, or in the middle.
    #[inline(never)]
    pub fn enter(&mut self, room: RoomId, plot: Plot, through: Option<Side>) {
        self.here = room;
        self.arrivals = self.arrivals.wrapping_add(1);
        self.arena.clear(self.floor.room(room).shape);
        self.foes.fill(None);
        self.lanes.clear();
        (self.hunted, self.evicted) = (false, 0);
        self.shots.clear();
        self.bombs.clear();
        (self.foe_count, self.prey, self.slowed, self.waking) = (0, None, 0, WAKING);
        self.loot.clone_from(&self.visits.0[room.index()].loot);
        self.hang_doors();
        for door in &self.doors {
            self.visits.0[door.exit.to.index()].seen = true;
        }
        let back = through.map(Side::opposite);
        let door =
            self.doors.iter().find(|door| door.exit.plot == plot && Some(door.exit.side) == back);
        match door.zip(through) {
            Some((door, side)) => self.stand(door.square.beside(side), side),
            None => self.stand(Square::new(9, 6), Side::South),
        }
        let small = self.arena.shape.quarters().len() == 1;
        (self.phase, self.countdown) = (Phase::Furnishing, if small { 10 } else { 17 });
    }

    /// The second part of entering, a tick later, so that no part makes a long frame.
    #[inline(never)]
    pub(super) fn furnish(&mut self) {
        let first_time = self.visit().plan.is_none();
        let number = self.visit().plan.unwrap_or_else(|| self.choose_plan());
        let plan = &PLANS[usize::from(number)];
        self.arena.middle = self.arena.shape.place(plan.middle);
        if first_time {
            let quirk = self.arena.dice.roll();
            let visit = self.visit_mut();
            (visit.plan, visit.quirk) = (Some(number), quirk);
        }
        self.lay_ground(plan);
    }

    /// The last part of entering, a tick later again.
    #[inline(never)]
    pub(super) fn populate(&mut self) {
        let Some(plan) = self.visit().plan.map(|number| &PLANS[usize::from(number)]) else {
            return;
        };
        let first_time = !self.visit().cleared;
        if first_time {
            let champions = self.mix().champions.into();
            for &(square, breed) in plan.foes {
                let champion = self.arena.dice.chance(champions, 16);
                self.spawn(breed, self.arena.shape.place(square).centre(), champion);
            }
            for &(square, offer) in plan.offers {
                self.make_offer(self.arena.shape.place(square), offer);
            }
            self.visit_mut().cleared = self.foe_count == 0;
            if self.foe_count > 0 {
                self.arena.noises |= Noises::DOOR_SHUT;
            }
        }
        self.announce_room(first_time);
        self.set_doors();
    }

    /// Says what a room is for, while it still has something to offer.
    fn announce_room(&mut self, first_time: bool) {
        let purpose = self.purpose();
        let once = matches!(purpose, Purpose::Start | Purpose::Secret | Purpose::Curse);
        if purpose != Purpose::Fight && self.visit().uses == 0 && (first_time || !once) {
            self.tell(News::Room(purpose));
        } else if matches!(self.news, News::Room(_)) {
            self.news = News::None;
        }
    }

    fn mix(&self) -> &'static Mix {
        DIRECTOR.at(self.pack.score.saturating_add(DEPTH_POINTS * u16::from(self.pack.floor - 1)))
    }

    /// An unused plan of the difficulty that the director rolls, or failing that of any.
    #[inline(never)]
    fn choose_plan(&mut self) -> u8 {
        let (mix, roll) = (self.mix(), self.arena.dice.below(16) as u8);
        let difficulty = match roll {
            _ if roll < mix.easy => Difficulty::Easy,
            _ if roll < mix.easy + mix.medium => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        let (purpose, family, chapter) =
            (self.purpose(), self.arena.shape.family, self.pack.chapter());
        let (mut best, mut best_rank) = (0, 0);
        for (number, plan) in (0u8..).zip(&PLANS) {
            if plan.purpose == purpose
                && plan.family == family
                && plan.chapter.is_none_or(|of| of == chapter)
            {
                let fresh = self.used_plans[usize::from(number >> 3)] & 1 << (number & 7) == 0;
                let merit = u16::from(fresh) << 15 | u16::from(plan.difficulty == difficulty) << 14;
                let rank = merit | self.arena.dice.roll() >> 2 | 1;
                if rank > best_rank {
                    (best, best_rank) = (number, rank);
                }
            }
        }
        self.used_plans[usize::from(best >> 3)] |= 1 << (best & 7);
        best
    }

    #[inline(never)]
    fn lay_ground(&mut self, plan: &Plan) {
        let visit = &self.visits.0[self.here.index()];
        let mut dice = Dice::new(Seed(visit.quirk));
        // One room in four has its marked rock, if the lot falls on a rock.
        let marked = dice.below(plan.ground.len() as u16 * 4);
        self.blue_fires.clear();
        for (index, &(square, ground)) in (0..).zip(plan.ground) {
            let square = self.arena.shape.place(square);
            let mut ground = match ground {
                Ground::Rock | Ground::Boulder if index == marked => Ground::MarkedRock,
                Ground::Fire if dice.chance(self.pack.floor.into(), 32) => Ground::BlueFire,
                Ground::Stairs if visit.uses > 0 => Ground::Rubble,
                other => other,
            };
            if visit.is_ruined(square) {
                ground = ground.ruin().unwrap_or(ground);
            }
            if ground == Ground::BlueFire && self.blue_fires.push(square).is_err() {
                ground = Ground::Fire;
            }
            self.arena.grid.lay(square, ground);
        }
        if visit.cleared && self.purpose() == Purpose::Boss {
            self.open_stairs();
        }
    }

    #[inline(never)]
    fn make_offer(&mut self, square: Square, offer: Offer) {
        let at = square.centre();
        let pool = match self.purpose() {
            Purpose::Shop => Pool::Shop,
            Purpose::Curse | Purpose::Secret => Pool::Dark,
            _ => Pool::Treasure,
        };
        match offer {
            Offer::Item => self.offer_item(pool, at, 0),
            Offer::ItemForSale => self.offer_item(pool, at, ITEM_PRICE),
            Offer::SupplyForSale => {
                let (prize, price) = [(Prize::Heart, 3), (Prize::Key, 4), (Prize::Bomb, 4)]
                    [self.loot.iter().filter(|loot| loot.price < ITEM_PRICE).count() % 3];
                self.add_loot(Loot { price, ..Loot::new(prize, at) });
            }
            Offer::Supply => {
                let supply = self.roll_supply();
                self.drop_loot(supply, at);
            }
            Offer::Coin => self.drop_loot(Prize::Coin, at),
            Offer::Chest => self.drop_loot(Prize::Chest, at),
            Offer::Master if self.purpose() == Purpose::Boss => {
                let (breed, elder) = master_of(self.pack.floor, &mut self.arena.dice);
                // In a hall it starts nearer the door, so that it is in the picture.
                let hall = self.arena.shape.family == Family::Hall;
                let nearer =
                    (self.arena.quarry - at).side().times(if hall { 3 * SQUARE } else { 0 });
                self.spawn(breed, at + nearer, elder);
                self.arena.noises |= Noises::ROAR;
            }
            Offer::Master => {
                if let Some(master) = self.spawn(Breed::Golem, at, true) {
                    master.full_health += 50;
                    master.health = master.full_health;
                }
            }
        }
    }

    #[inline(never)]
    pub(super) fn reward_boss(&mut self) {
        let middle = self.arena.middle.centre();
        if self.pack.floor == FLOORS {
            return self.drop_loot(Prize::Shard, middle);
        }
        self.offer_item(Pool::Boss, middle, 0);
        self.drop_loot(Prize::Heart, middle + Side::West.times(2 * SQUARE));
        self.drop_loot(Prize::Key, middle + Side::East.times(2 * SQUARE));
        self.open_stairs();
    }

    /// A boss's stairs lie beyond its prize.
    fn stairwell(&self) -> Square {
        self.arena.middle.beside(Side::North).beside(Side::North)
    }

    /// The way down to the next floor, a Vault or a Skirmish, if this room has one open.
    pub fn stairs(&self) -> Option<Square> {
        [self.arena.middle, self.stairwell()]
            .into_iter()
            .find(|&square| self.arena.grid.get(square) == Ground::Stairs)
    }

    fn open_stairs(&mut self) {
        if self.pack.floor < FLOORS {
            self.arena.grid.alter(self.stairwell(), Ground::Stairs);
        }
    }
}
