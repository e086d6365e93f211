//! Where the bot goes when there is nothing to fight, and what it takes, buys and bombs there.

use super::field::{Field, is_safe};
use rimefang::{
    den::{
        floor::{Purpose, RoomId},
        game::{Game, Latch, Loot, Prize, STAKE},
        items::{Build, ItemId, Weapon},
        pack::Pack,
        room::Ground,
        space::{SQUARE, Side, Square},
    },
    dice::Dice,
};
use std::collections::VecDeque;

/// All that a way is worked out from: the pack, what lies where, and counts of other changes.
type Grounds = (Pack, Vec<(Square, Prize, bool)>, [u8; 4]);

#[derive(Clone, Debug)]
pub struct Route {
    /// Whether it goes down into the Vault and the Skirmish.
    pub takes_trials: bool,
    /// The way that it is on.
    way: Option<(Grounds, Field)>,
    /// Where it would lay a bomb.
    blasting: Option<Square>,
    /// The floors and rooms in which it has found no way to anything that it wanted.
    given_up: Vec<(u8, RoomId)>,
}

impl Default for Route {
    fn default() -> Self {
        Self { takes_trials: true, way: None, blasting: None, given_up: Vec::new() }
    }
}

impl Route {
    /// The way to the next thing to do.
    pub fn next(&mut self, game: &Game) -> &Field {
        let loot = game.loot.iter().map(|loot| (loot.at.square(), loot.prize, loot.shunned));
        let on_a_fixture = game.arena.grid.at(game.wolf().at).acts();
        let changes = game.door_changes.wrapping_add(game.arena.grid.changes());
        let state = [game.arrivals, changes, game.bombs.len() as u8, on_a_fixture.into()];
        let state = (Pack { ticks: 0, ..game.pack }, loot.collect(), state);
        if self.way.as_ref().is_none_or(|(known, _)| *known != state) {
            self.blasting = blasting_place(game);
            if wants_only_what_is_out_of_reach(game) {
                self.given_up.push((game.pack.floor, game.here));
            }
            self.way = Some((state, self.choose(game)));
        }
        &self.way.as_ref().expect("it has just been set").1
    }

    pub fn bombing_place(&self, game: &Game) -> Option<Square> {
        self.blasting.filter(|_| game.foe_count == 0 && game.bombs.is_empty())
    }

    /// Loot first, then rooms not yet seen, then the boss and the stairs.
    fn choose(&self, game: &Game) -> Field {
        let (grid, wolf, middle) = (&game.arena.grid, game.wolf().at, game.arena.middle);
        let unwanted = game.loot.iter().filter(|loot| !wants(game, &game.loot, loot));
        let costly = unwanted.filter(|loot| {
            loot.price > 0 || matches!(loot.prize, Prize::Item(_) | Prize::LockedChest)
        });
        let shunned: Vec<_> = costly.map(|loot| loot.at.square()).collect();
        let to = |goals: Vec<Square>| {
            Some(Field::new(grid, goals, &shunned)).filter(|field| field.way_from(wolf).is_some())
        };
        let away_from = |place: rimefang::den::space::Vector, squares: i16| {
            let all = (0..24).flat_map(|row| (0..32).map(move |column| Square::new(column, row)));
            all.filter(|it| !it.centre().within(place, squares * SQUARE) && !grid.get(*it).acts())
                .collect()
        };
        let wanted = game.loot.iter().filter(|loot| wants(game, &game.loot, loot));
        let uses_fixture = match grid.get(middle) {
            Ground::Stairs => self.takes_trials,
            Ground::Altar => game.pack.health >= 8,
            Ground::Idol => game.pack.coins.0 >= 16 + STAKE,
            _ => false,
        };
        let fixture = match grid.get(middle) != Ground::Stairs && wolf.square() == middle {
            true => away_from(middle.centre(), 2),
            false => vec![middle],
        };
        let cub = game.wolves.get(1).filter(|_| game.pack.cub_health == 0);
        let visit = |room: RoomId| &game.visits.0[room.index()];
        let is_boss = |room| game.floor.room(room).purpose == Purpose::Boss;
        let worth_a_walk = |room| {
            let loot = &visit(room).loot;
            let for_sale = |it: &Loot| it.price > 0 && wants(game, loot, it);
            let heart =
                |it: &Loot| matches!(it.prize, Prize::Heart | Prize::HalfHeart) && it.price == 0;
            let hurt = game.pack.health + 3 <= game.build.full_health();
            (!visit(room).entered && !is_boss(room))
                || (room != game.here
                    && !self.given_up.contains(&(game.pack.floor, room))
                    && loot.iter().any(|it| for_sale(it) || (hurt && heart(it))))
        };
        let door = |wanted: &dyn Fn(RoomId) -> bool| {
            // A locked door is walked at as if it were open.
            let (square, mut grid) = (self.first_door(game, wanted)?, grid.clone());
            grid.lay(square, Ground::Doorway);
            let around = Field::new(&grid, [square], &shunned);
            if around.way_from(wolf).is_some() {
                return Some(around);
            }
            // A mod may leave no way but over an altar, an idol or something for sale.
            for &(place, _) in game.plan_of(game.here).ground {
                let place = game.arena.shape.place(place);
                if matches!(grid.get(place), Ground::Altar | Ground::Idol) {
                    grid.lay(place, Ground::Floor);
                }
            }
            Some(Field::new(&grid, [square], &[]))
        };
        (game.bombs.first().and_then(|bomb| to(away_from(bomb.at, 3))))
            .or_else(|| to(vec![cub?.at.square()]))
            .or_else(|| to(vec![self.blasting?]))
            .or_else(|| to(wanted.map(|loot| loot.at.square()).collect()))
            .or_else(|| uses_fixture.then(|| to(fixture))?)
            .or_else(|| door(&worth_a_walk))
            .or_else(|| door(&is_boss))
            .unwrap_or_else(|| Field::new(grid, game.arena.stairs, &shunned))
    }

    /// The door that starts the shortest walk to a room that is `wanted`.
    fn first_door(&self, game: &Game, wanted: &dyn Fn(RoomId) -> bool) -> Option<Square> {
        let affords = |room: RoomId| {
            let (visit, pack) = (&game.visits.0[room.index()], &game.pack);
            match game.floor.room(room).purpose {
                Purpose::Secret => visit.unsealed,
                Purpose::Treasure => visit.unsealed || pack.keys.0 > 0 || pack.floor == 1,
                Purpose::Shop => {
                    visit.unsealed || (pack.keys.0 > spare_keys(game) && pack.coins.0 >= 10)
                }
                Purpose::Curse => visit.entered || pack.health >= 5,
                Purpose::Vault | Purpose::Skirmish => self.takes_trials,
                _ => true,
            }
        };
        let mut seen = vec![game.here];
        let mut frontier: VecDeque<_> =
            game.doors.iter().map(|door| (door.exit.to, door)).collect();
        while let Some((room, door)) = frontier.pop_front() {
            if seen.contains(&room) || !affords(room) {
                continue;
            }
            if wanted(room) {
                return Some(door.square);
            }
            seen.push(room);
            frontier.extend(game.floor.exits(room).iter().map(|exit| (exit.to, door)));
        }
        None
    }
}

fn wants_only_what_is_out_of_reach(game: &Game) -> bool {
    let wanted = game.loot.iter().filter(|loot| wants(game, &game.loot, loot));
    let places = Vec::from_iter(wanted.map(|loot| loot.at.square()));
    !places.is_empty()
        && Field::new(&game.arena.grid, places, &[]).way_from(game.wolf().at).is_none()
}

/// The keys that it keeps for this floor's treasure room.
fn spare_keys(game: &Game) -> u8 {
    let mut rooms = game.floor.rooms.iter().zip(&game.visits.0);
    let locked = rooms.any(|(room, visit)| room.purpose == Purpose::Treasure && !visit.entered);
    u8::from(locked && game.pack.floor > 1)
}

/// Beside a marked rock, or the secret room's wall on the floors, one in two, where it guesses that.
fn blasting_place(game: &Game) -> Option<Square> {
    let (grid, pack) = (&game.arena.grid, &game.pack);
    if pack.bombs.0 == 0 {
        return None;
    }
    let guesses = Dice::stream(pack.seed, 0xFF00 | u16::from(pack.floor)).heads();
    let wall = game.doors.iter().find(|door| guesses && door.latch == Latch::Hidden);
    let plan = game.plan_of(game.here).ground.iter();
    let rocks = plan.map(|&(square, _)| game.arena.shape.place(square));
    let rocks = rocks.filter(|&square| grid.get(square) == Ground::MarkedRock);
    let reach = Field::new(grid, [game.wolf().at.square()], &[]);
    let places = wall.map(|door| door.square).into_iter().chain(rocks);
    places
        .flat_map(|square| Side::ALL.map(|side| square.beside(side)))
        .find(|&square| is_safe(grid, square) && reach.way_from(square.centre()).is_some())
}

/// Whether it would take one of the things that lie together in a room.
fn wants(game: &Game, lying: &[Loot], loot: &Loot) -> bool {
    let (pack, price, full) = (&game.pack, game.price_of(loot), game.build.full_health());
    let outdone = |id: ItemId| {
        let rivals = lying.iter().filter(|it| it.paired == loot.paired && it.price == loot.price);
        let better = |it: &Loot| matches!(it.prize, Prize::Item(other) if worth(game, other) > worth(game, id));
        (loot.paired || loot.price > 0) && rivals.clone().any(better)
    };
    !loot.shunned
        && price <= pack.coins.0
        && match loot.prize {
            Prize::Heart => pack.health + if price > 0 { 4 } else { 2 } <= full,
            Prize::HalfHeart => pack.health < full,
            Prize::LockedChest => pack.keys.0 > 1 + spare_keys(game),
            Prize::Item(id) => !pack.items.has(id) && worth(game, id) > 0 && !outdone(id),
            Prize::Key => price == 0 || pack.keys.0 == 0,
            Prize::Bomb => price == 0,
            Prize::Coin | Prize::Purse | Prize::Chest | Prize::Shard => true,
        }
}

/// What it makes of an item: what it sees it add, and its own taste, which differs by game.
fn worth(game: &Game, id: ItemId) -> i32 {
    let (mut items, now) = (game.pack.items, &game.build);
    if items.has(id) {
        return 0;
    }
    items.add(id);
    let then = Build::of(game.pack.hero, &items);
    let rate = |it: &Weapon| {
        f64::from(it.damage) * f64::from(it.fan).sqrt() * f64::from(it.burst) / f64::from(it.delay)
    };
    let stronger = (100.0 * (rate(&then.weapon) / rate(&now.weapon) - 1.0)) as i32;
    let hearts = i32::from(then.stats.hearts - now.stats.hearts);
    let synergies = (then.synergies & !now.synergies).count_ones() as i32;
    let item = id.item();
    let novel = !item.powers.is_empty() || item.charm.is_some() || item.hook.is_some();
    let taste = Dice::stream(game.pack.seed, 0xFE00 | u16::from(id.0)).below(40);
    stronger + 20 * hearts + 30 * synergies + 15 * i32::from(novel) + 1 + i32::from(taste)
}
