//! Where the bot goes when there is nothing to fight.

use super::field::Field;
use rimefang::den::{
    floor::{Purpose, RoomId},
    game::{Game, Latch, Loot, Prize},
    room::Ground,
    space::{SQUARE, Square},
};
use std::collections::VecDeque;

/// The way to the next thing to do: loot first, then rooms not yet seen, then the boss and the stairs.
pub fn next(game: &Game, curious: bool) -> Field {
    let grid = &game.arena.grid;
    if let Some(bomb) = game.bombs.first() {
        let squares = (0..32).flat_map(|row| (0..32).map(move |column| Square::new(column, row)));
        let safe = |square: &Square| {
            !square.centre().within(bomb.at, 3 * SQUARE) && !grid.get(*square).acts()
        };
        return Field::new(grid, squares.filter(safe));
    }
    if let Some(wall) = secret_wall(game).filter(|_| curious) {
        return Field::new(grid, [wall]);
    }
    let wanted = game.loot.iter().filter(|loot| wants(game, loot));
    let to_loot = Field::new(grid, wanted.map(|loot| loot.at.square()));
    if to_loot.way_from(game.wolf().at).is_some() {
        return to_loot;
    }
    let middle = game.arena.middle;
    if curious && grid.get(middle) == Ground::Stairs {
        return Field::new(grid, [middle]);
    }
    let visit = |room: RoomId| &game.visits.0[room.index()];
    let is_boss = |room| game.floor.room(room).purpose == Purpose::Boss;
    let worth_a_walk = |room| {
        let unseen = visit(room).plan.is_none() && !is_boss(room);
        let heart =
            |loot: &Loot| matches!(loot.prize, Prize::Heart | Prize::HalfHeart) && loot.price == 0;
        let hurt = game.pack.health + 3 <= game.build.full_health();
        unseen || (hurt && room != game.here && visit(room).loot.iter().any(heart))
    };
    match first_door(game, curious, worth_a_walk).or_else(|| first_door(game, curious, is_boss)) {
        Some(door) => door,
        None => Field::new(grid, game.stairs()),
    }
}

/// Where a bomb would open the secret room, when there is one to spare and time to lay it.
pub fn secret_wall(game: &Game) -> Option<Square> {
    let ready = game.pack.bombs.0 > 0 && game.bombs.is_empty() && game.foe_count == 0;
    let door = game.doors.iter().find(|door| ready && door.latch == Latch::Hidden)?;
    Some(door.square.beside(door.exit.side.opposite()))
}

fn wants(game: &Game, loot: &Loot) -> bool {
    let pack = &game.pack;
    !loot.shunned
        && loot.price <= pack.coins.0
        && match loot.prize {
            Prize::Heart => pack.health + 2 <= game.build.full_health(),
            Prize::HalfHeart => pack.health < game.build.full_health(),
            Prize::LockedChest => pack.keys.0 > 2,
            Prize::Item(id) => !pack.items.has(id),
            Prize::Key => loot.price == 0 || pack.keys.0 == 0,
            _ => loot.price == 0,
        }
}

/// The way to the door that starts the shortest walk to a room that is `wanted`.
fn first_door(game: &Game, curious: bool, wanted: impl Fn(RoomId) -> bool) -> Option<Field> {
    let enters = |room: RoomId| {
        let (unsealed, keys) = (game.visits.0[room.index()].unsealed, game.pack.keys.0);
        match game.floor.room(room).purpose {
            Purpose::Secret => unsealed,
            Purpose::Treasure => unsealed || keys > 0 || game.pack.floor == 1,
            Purpose::Shop => unsealed || (keys > 1 && game.pack.coins.0 >= 12),
            Purpose::Sacrifice
            | Purpose::Curse
            | Purpose::Gambling
            | Purpose::Vault
            | Purpose::Skirmish => curious,
            _ => true,
        }
    };
    let mut seen = vec![game.here];
    let mut frontier: VecDeque<_> = game.doors.iter().map(|door| (door.exit.to, door)).collect();
    while let Some((room, door)) = frontier.pop_front() {
        if seen.contains(&room) || !enters(room) {
            continue;
        }
        if wanted(room) {
            // A locked door is walked at as if it were open.
            let mut grid = game.arena.grid.clone();
            grid.lay(door.square, Ground::Doorway);
            return Some(Field::new(&grid, [door.square]));
        }
        seen.push(room);
        frontier.extend(game.floor.exits(room).iter().map(|exit| (exit.to, door)));
    }
    None
}
