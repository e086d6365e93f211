//! Deals a floor's plans and items to its rooms before the wolf has seen any, so that they follow
//! from the seed alone.

use super::{Game, Prize};
use crate::{
    den::{
        floor::{FLOORS, Purpose, RoomId},
        foes::boss_of,
        items::{Item, ItemId, ItemSet, MOST_ITEMS, Pool, Powers, Role},
        room::{Difficulty, Offer, PLANS, Plan},
        streams::Stream,
    },
    dice::Dice,
    director::Director,
};
use heapless::Vec;

/// The most items on a floor. Any more are hearts.
pub(super) const MOST_DEALT: usize = 32;

/// What the director allows, in sixteenths. Rooms that are neither easy nor medium are hard.
#[derive(Debug)]
pub(super) struct Mix {
    easy: u8,
    medium: u8,
    pub champions: u8,
}

static DIRECTOR: Director<Mix> = include!(concat!(env!("OUT_DIR"), "/den_director.rs"));
/// The director reads the par score for a room: so much for each floor down, and for each door
/// from the floor's start.
const PAR_FOR_A_FLOOR: u16 = 200;
const PAR_FOR_A_DOOR: u16 = 15;

const fn pool_of(purpose: Purpose) -> Pool {
    match purpose {
        Purpose::Start | Purpose::Treasure | Purpose::Vault | Purpose::Skirmish => Pool::Treasure,
        Purpose::Fight | Purpose::Shop | Purpose::MiniBoss | Purpose::Gambling => Pool::Shop,
        Purpose::Secret | Purpose::Curse | Purpose::Sacrifice => Pool::Dark,
        Purpose::Boss => Pool::Boss,
    }
}

/// An item that is not `taken`: from `pool` while that lasts.
#[inline(never)]
fn draw(pool: Pool, taken: &ItemSet, dice: &mut Dice) -> Option<ItemId> {
    let mut left = pool.items().without(taken);
    if left == ItemSet::default() {
        for other in [Pool::Treasure, Pool::Shop, Pool::Boss, Pool::Dark] {
            left.learn(&other.items().without(taken));
        }
    }
    dice.pick(&Vec::<ItemId, MOST_ITEMS, u8>::from_iter(left.iter())).copied()
}

/// Draws the items that give every game an early build: the first choice is between a weapon and a
/// change of shots, the first shop has an item to use, the first boss offers a companion, and the
/// second treasure another change of shots. `place` is a floor, a room's purpose and which of its
/// items; any other place gets `None`.
#[inline(never)]
fn draw_early(place: (u8, Purpose, u8), offered: &ItemSet, dice: &mut Dice) -> Option<ItemId> {
    let suits = |item: &Item| match place {
        (1, Purpose::Treasure, 0) => item.powers.intersects(Powers::WEAPONS),
        (1 | 2, Purpose::Treasure, 1) => item.powers.intersects(Powers::MODIFIERS),
        (1, Purpose::Shop, 0) => item.charge > 0 && item.wins == 0,
        (1, Purpose::Boss, 0) => {
            item.pool != Pool::Skirmish
                && item.charm.is_some_and(|charm| {
                    !matches!(charm.role, Role::Head | Role::Back | Role::Fetches)
                })
        }
        _ => false,
    };
    let mut left: Vec<ItemId, MOST_ITEMS, u8> = Vec::new();
    left.extend(ItemId::all().filter(|&id| suits(id.item()) && !offered.has(id)));
    dice.pick(&left).copied()
}

impl Game {
    /// The dice of one purpose for the `nth` thing in a room.
    pub(super) fn dice_for(&self, stream: Stream, room: RoomId, nth: u8) -> Dice {
        stream.of_thing(self.pack.seed, self.pack.floor, room, nth)
    }

    pub(super) fn mix(&self, room: RoomId) -> &'static Mix {
        let doors = u16::from(self.floor.room(room).depth);
        DIRECTOR.at(PAR_FOR_A_FLOOR * u16::from(self.pack.floor - 1) + PAR_FOR_A_DOOR * doors)
    }

    pub fn plan_of(&self, room: RoomId) -> &'static Plan {
        &PLANS[usize::from(self.visits.0[room.index()].plan)]
    }

    #[inline(never)]
    pub(super) fn deal(&mut self) {
        let (seed, floor) = (self.pack.seed, self.pack.floor);
        let (mut plans, mut items) =
            (Stream::Plans.of_floor(seed, floor), Stream::Items.of_floor(seed, floor));
        let (mut used, mut offered) = ([false; PLANS.len()], self.pack.offered);
        self.dealt.clear();
        self.locked = ItemId::all().filter(|id| id.item().wins > self.pack.wins).collect();
        self.fingerprint = 0;
        for room in (0..self.floor.rooms.len() as u8).map(RoomId) {
            let plan = self.choose_plan(room, &used, &mut plans);
            (used[usize::from(plan)], self.visits.0[room.index()].plan) = (true, plan);
            // The first shop takes no key.
            self.visits.0[room.index()].unsealed =
                floor == 1 && self.floor.room(room).purpose == Purpose::Shop;
            let Plan { ground, foes, .. } = self.plan_of(room);
            let sizes = ground.len() as u16 ^ (foes.len() as u16) << 7;
            self.fingerprint = self.fingerprint.rotate_left(3) ^ sizes;
            let purpose = self.floor.room(room).purpose;
            for nth in 0..self.items_wanted(room) {
                let early = if floor == 1 || (floor, purpose) == (2, Purpose::Treasure) {
                    draw_early((floor, purpose, nth), &offered, &mut items)
                } else {
                    None
                };
                if let Some(id) = early.or_else(|| draw(pool_of(purpose), &offered, &mut items))
                    && self.dealt.push((room, id)).is_ok()
                {
                    offered.add(id);
                }
            }
        }
        self.fingerprint |= 1;
    }

    /// An unused plan of the difficulty that the director rolls, or failing that of any. A boss
    /// has its own arena before one that suits any.
    #[inline(never)]
    fn choose_plan(&self, id: RoomId, used: &[bool], dice: &mut Dice) -> u8 {
        let (mix, roll, room) = (self.mix(id), dice.below(16) as u8, self.floor.room(id));
        let difficulty = match roll {
            _ if roll < mix.easy => Difficulty::Easy,
            _ if roll < mix.easy + mix.medium => Difficulty::Medium,
            _ => Difficulty::Hard,
        };
        let chapter = self.pack.chapter();
        let boss =
            (room.purpose == Purpose::Boss).then(|| boss_of(self.pack.seed, self.pack.floor));
        // A chapter's two floors each prefer their own half of the fights, so that few come twice.
        let half = self.pack.floor ^ (self.pack.seed.0 >> chapter) as u8;
        let (mut best, mut best_rank) = (0, 0);
        for ((number, plan), &used) in (0u8..).zip(&PLANS).zip(used) {
            if plan.purpose == room.purpose
                && plan.family == room.shape.family
                && plan.chapter.is_none_or(|of| of == chapter)
                && (boss.is_none() || plan.master.is_none() || plan.master == boss)
            {
                let first = if boss.is_some() { plan.master.is_some() } else { !used };
                let suits = u16::from(plan.difficulty == difficulty);
                let is_own = u16::from(room.purpose == Purpose::Fight && (number ^ half) & 1 == 0);
                // The last chapter's floors are too large to keep to a half and to their mix.
                let merit = if chapter < 2 { is_own << 1 | suits } else { suits << 1 | is_own };
                let rank = u16::from(first) << 15 | merit << 13 | dice.roll() >> 3 | 1;
                if rank > best_rank {
                    (best, best_rank) = (number, rank);
                }
            }
        }
        best
    }

    /// The items that lie in a room from the start.
    pub(super) fn items_on_show(&self, room: RoomId) -> u8 {
        let offers = self.plan_of(room).offers.iter();
        offers.filter(|(_, offer)| matches!(offer, Offer::Item | Offer::ItemForSale)).count() as u8
    }

    /// Those, and then the ones that can be earned in it.
    fn items_wanted(&self, room: RoomId) -> u8 {
        self.items_on_show(room)
            + match self.floor.room(room).purpose {
                Purpose::Boss => 2 * u8::from(self.pack.floor < FLOORS),
                Purpose::MiniBoss
                | Purpose::Sacrifice
                | Purpose::Gambling
                | Purpose::Vault
                | Purpose::Skirmish => 1,
                Purpose::Fight => u8::from(self.prize_of(room) == Some(Prize::LockedChest)),
                Purpose::Start
                | Purpose::Treasure
                | Purpose::Shop
                | Purpose::Secret
                | Purpose::Curse => 0,
            }
    }

    /// What clearing a plain fight brings.
    #[inline(never)]
    pub fn prize_of(&self, room: RoomId) -> Option<Prize> {
        // The first floor is too small to leave the price of an item, or a key, to chance.
        if self.pack.floor == 1 {
            let earlier = self.floor.rooms.iter().take(room.index());
            match earlier.filter(|room| room.purpose == Purpose::Fight).count() {
                0 => return Some(Prize::Purse),
                1 => return Some(Prize::Key),
                _ => {}
            }
        }
        let mut dice = self.dice_for(Stream::Prize, room, 0);
        match dice.below(32) {
            0..=15 => Some(Prize::supply(&mut dice, self.pack.floor)),
            16..=17 => Some(Prize::Chest),
            18..=19 => Some(Prize::LockedChest),
            _ => None,
        }
    }

    /// The `nth` item of a room. One that is locked, or held already, has a stand-in.
    #[inline(never)]
    pub fn item_of(&self, room: RoomId, nth: u8) -> Option<ItemId> {
        let &(_, id) = self.dealt.iter().filter(|dealt| dealt.0 == room).nth(nth.into())?;
        match self.locked.has(id) || self.withheld.has(id) || self.pack.items.has(id) {
            false => Some(id),
            true => self.stand_in(id, &mut self.dice_for(Stream::StandIns, room, nth)),
        }
    }

    /// Another item like `id`, which is unlocked and has been nowhere in this game.
    #[inline(never)]
    pub(super) fn stand_in(&self, id: ItemId, dice: &mut Dice) -> Option<ItemId> {
        let mut known = self.offered();
        for others in [&self.pack.items, &self.locked, &self.withheld] {
            known.learn(others);
        }
        for loot in &self.loot {
            if let Prize::Item(lying) = loot.prize {
                known.add(lying);
            }
        }
        draw(id.item().pool, &known, dice)
    }

    /// The items of this floor and of those above it.
    pub(super) fn offered(&self) -> ItemSet {
        let mut offered = self.pack.offered;
        self.dealt.iter().for_each(|&(_, id)| offered.add(id));
        offered
    }
}
