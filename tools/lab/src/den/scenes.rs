//! Ways to set a game up for a test or a proof.

use rimefang::den::{
    floor::{Purpose, RoomId},
    game::{Activity, Entrance, Game},
    pack::Pack,
};
use rimekit::input::{Buttons, Input};

pub fn begun(pack: Pack) -> Game {
    let mut game = Game::with(pack);
    game.begin_floor(&pack);
    game
}

/// Holds the first pad's buttons from a fresh press.
pub fn hold(game: &mut Game, held: Buttons, ticks: u32) {
    let mut input = Input::default();
    for _ in 0..ticks {
        input.advance([held, Buttons::empty()]);
        game.tick(&input);
    }
}

/// Comes into a room by the first of its doors.
pub fn walk_into(game: &mut Game, room: RoomId) {
    let exit = game.floor.exits(room)[0];
    game.stow_loot();
    game.enter(Entrance { room, plot: exit.plot, through: Some(exit.side.opposite()) });
    game.settle();
    while game.activity != Activity::Playing {
        hold(game, Buttons::empty(), 1);
    }
}

pub fn room_for(game: &Game, purpose: Purpose) -> Option<RoomId> {
    let index = game.floor.rooms.iter().position(|room| room.purpose == purpose)?;
    Some(RoomId(index as u8))
}
