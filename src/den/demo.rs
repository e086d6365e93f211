//! The title's demo: a wolf with a good build, which fights a boss by a few rules of thumb.

use super::{
    floor::{Purpose, RoomId},
    game::{Entrance, Game, Lessons},
    items::{ItemId, Powers, Role},
    pack::Pack,
    space::{PIXEL, SQUARE, Vector},
};
use crate::dice::Seed;
use rimekit::input::{Buttons, Input};

/// Chosen by what they do, so that a mod's table gives a build too.
pub fn pack(seed: Seed) -> Pack {
    let shows = |id: &ItemId| {
        let (item, shots) = (id.item(), Powers::TRIPLE | Powers::HOMING | Powers::PIERCE);
        item.powers.intersects(shots)
            || item.charm.is_some_and(|charm| matches!(charm.role, Role::Whirls | Role::Guards))
    };
    let items = ItemId::all().filter(shows).collect();
    Pack { floor: 3 + (seed.0 as u8 & 1), items, lessons: Lessons(u8::MAX), ..Pack::new(seed, 0) }
}

/// Takes a game that has begun its floor to the boss.
#[inline(never)]
pub fn skip_to_the_boss(game: &mut Game) {
    let lair = game.floor.rooms.iter().position(|room| room.purpose == Purpose::Boss);
    let room = RoomId(lair.unwrap_or_default() as u8);
    if let Some(exit) = game.floor.exits(room).first() {
        game.enter(Entrance { room, plot: exit.plot, through: Some(exit.side.opposite()) });
        game.settle();
    }
}

/// Plays a tick: it wheels round the nearest foe, and pounces through what comes close. It cannot die.
#[inline(never)]
pub fn play(game: &mut Game, input: &mut Input) {
    let (wolf, middle) = (game.wolf().at, game.arena.middle.centre());
    let foe = game.boss().map_or(middle, |boss| boss.at);
    // A place four squares from the foe, on the side that has more room, and swinging to and fro.
    let swing = if game.ticks & 64 == 0 { 9 } else { -9 };
    let Vector { x, y } = foe + (middle - foe).angle().turned(swing).pixels(64) - wolf;
    let mut held = Buttons::empty();
    held.set(if x < 0 { Buttons::LEFT } else { Buttons::RIGHT }, x.abs() > SQUARE / 2);
    held.set(if y < 0 { Buttons::UP } else { Buttons::DOWN }, y.abs() > SQUARE / 2);
    held.set(Buttons::B, game.ticks & 15 != 0 && game.foe_count > 0);
    let is_shot_at = game.arena.bolts.iter().any(|bolt| bolt.at.within(wolf, 20 * PIXEL));
    held.set(Buttons::C, game.ticks & 1 == 0 && (is_shot_at || foe.within(wolf, 2 * SQUARE)));
    input.advance([held, Buttons::empty()]);
    game.pack.health = game.pack.health.max(4);
    game.tick(input);
}
