//! Puts the ROM at the door of a room that has something, and lets a bot play until that shows.

use super::{
    pilot::{continuing, continuing_in_room, items},
    scenes::{begun, walk_into},
};
use crate::{
    pad::{Pad, entry},
    player::Player,
    twin::Twin,
};
use anyhow::Result;
use rimefang::{
    den::{
        Scene,
        floor::{FLOORS, Family, Purpose, RoomId},
        game::{Activity, Game, Lessons},
        items::ItemId,
        pack::{Pack, Stock},
    },
    dice::Seed,
    shell::{App, Stage},
};

/// Hearts enough to see a fight through, with a weapon weak enough for foes to show what they do.
const KIT: [&str; 4] = ["elk heart", "honeycomb", "marrow bone", "snow berries"];
const MOST_SEEDS: u16 = 500;
/// The rooms that are played for one subject, and the frames of each.
const MOST_TRIES: usize = 30;
const MOST_FRAMES: u32 = 1200;

/// The rooms' state, while a room is lit and in play.
pub fn rooms(app: &App) -> Option<&Game> {
    let Stage::Den(den) = app.stage() else { return None };
    let lit = app.is_showing() && matches!(den.scene(), Scene::Rooms(_));
    Some(den.game()).filter(|game| lit && game.activity == Activity::Playing)
}

/// Continues a saved game in the ROM.
pub fn continued(pack: Pack, pal: bool) -> Result<Twin> {
    let mut twin = Twin::boot(&rimekit_harness::Setup { pal, ..continuing(pack) })?;
    twin.choose(entry::DEN)?;
    Ok(twin)
}

/// The kit, and more.
pub fn pack_with(more: impl IntoIterator<Item = ItemId>) -> Pack {
    let items = items(&KIT).iter().chain(more).collect();
    Pack { items, health: 18, coins: Stock(9), lessons: Lessons(u8::MAX), ..Pack::new(Seed(0), 0) }
}

/// Games that have just come into a room that is `wanted`, in the ROM.
pub fn staged(
    pack: Pack,
    wanted: impl Fn(&Game, RoomId) -> bool,
) -> impl Iterator<Item = Result<Twin>> {
    let floors = (0..MOST_SEEDS).flat_map(|seed| (1..=FLOORS).map(move |floor| (seed, floor)));
    floors.filter_map(move |(seed, floor)| {
        let mut game = begun(Pack { seed: Seed(seed), floor, ..pack });
        let room =
            (0..game.floor.rooms.len() as u8).map(RoomId).find(|&room| wanted(&game, room))?;
        walk_into(&mut game, room);
        Some(Twin::boot(&continuing_in_room(&mut game)).and_then(|mut twin| {
            twin.choose(entry::DEN)?;
            twin.play_until(&mut Player::default(), 600, |app| rooms(app).is_some())?;
            Ok(twin)
        }))
    })
}

/// Lets the bot play until `moment`, and returns whether that came before it left the room.
pub fn watch(twin: &mut Twin, frames: u32, mut moment: impl FnMut(&Game) -> bool) -> Result<bool> {
    let mut player = Player::default();
    for _ in 0..frames {
        match rooms(twin.app()) {
            None => break,
            Some(game) if moment(game) => return Ok(true),
            Some(_) => twin.step(player.buttons(twin.app()))?,
        }
    }
    Ok(false)
}

/// The game at the first `moment` in a room that is `wanted`, `delay` frames on.
pub fn catch(
    name: &str,
    pack: Pack,
    wanted: impl Fn(&Game, RoomId) -> bool,
    (moment, delay): (impl Fn(&Game) -> bool, u32),
) -> Result<Twin> {
    for twin in staged(pack, wanted).take(MOST_TRIES) {
        let mut twin = twin?;
        if watch(&mut twin, MOST_FRAMES, &moment)? {
            watch(&mut twin, delay, |_| false)?;
            return Ok(twin);
        }
    }
    anyhow::bail!("`{name}` was not seen in {MOST_TRIES} rooms")
}

/// A fight that fits the screen.
pub fn is_plain_fight(game: &Game, room: RoomId) -> bool {
    let room = game.floor.room(room);
    (room.purpose, room.shape.family) == (Purpose::Fight, Family::Plain)
}
