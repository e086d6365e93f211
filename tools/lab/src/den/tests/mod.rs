//! The Den's rules, case by case.

mod fights;
mod items;
mod life;
mod rooms;

use super::scenes::{begun, hold, room_for, walk_into};
use rimefang::{
    den::{
        floor::Purpose,
        game::{Game, Prize},
        pack::{Pack, Stock},
        space::Square,
    },
    dice::Seed,
};
use rimekit::input::Buttons;

const IDLE: Buttons = Buttons::empty();

/// A game on the third floor, in a room with this purpose.
fn inside(purpose: Purpose) -> Game {
    let mut games =
        (0..).map(|seed| begun(Pack { floor: 3, coins: Stock(20), ..Pack::new(Seed(seed), 0) }));
    let (room, mut game) = games.find_map(|game| Some((room_for(&game, purpose)?, game))).unwrap();
    walk_into(&mut game, room);
    game
}

/// An empty room, once the wolf is no longer safe in it.
fn bare_room(pack: Pack) -> Game {
    let mut game = begun(pack);
    hold(&mut game, IDLE, 70);
    game
}

fn step_on(game: &mut Game, square: Square) {
    for square in [Square::new(5, 2), square] {
        game.wolves[0].at = square.centre();
        hold(game, IDLE, 30);
    }
}

fn items_lying(game: &Game) -> Vec<Square> {
    let items = game.loot.iter().filter(|loot| matches!(loot.prize, Prize::Item(_)));
    items.map(|loot| loot.at.square()).collect()
}

/// Kills all that is in the room, and waits for its doors.
fn win(game: &mut Game) {
    for _ in 0..900 {
        game.wolves[0].safe = 9;
        for foe in game.foes.iter_mut().flatten() {
            foe.health = 0;
        }
        hold(game, IDLE, 1);
        if game.foe_count == 0 {
            return hold(game, IDLE, 30);
        }
    }
    panic!("the room is never clear");
}
