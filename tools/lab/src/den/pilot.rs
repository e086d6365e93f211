//! The Den as a whole, for the bots: its menu, its story, its rooms and the games inside it.

use super::Bot;
use crate::host::{Held, first, with_saves};
use rimefang::{
    den::{
        Den, Scene, checkpoint,
        game::Game,
        items::{ItemId, ItemSet},
        pack::Pack,
        progress::Progress,
    },
    save::Saves,
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

/// Plays the scenes that are the Den's own.
pub struct Pilot {
    pub wolf: Bot,
    /// The second pad's player, if there is one.
    pub cub: Option<Bot>,
    tapped: Buttons,
}

impl Default for Pilot {
    fn default() -> Self {
        let mut wolf = Bot::new(0, Bot::FLAWLESS);
        wolf.route.takes_trials = false;
        Self { wolf, cub: None, tapped: Buttons::empty() }
    }
}

impl Pilot {
    /// A flawless wolf that goes into every room, with the cub if it is `joined`.
    pub fn explorer(joined: bool) -> Self {
        let mut pilot = Self { cub: joined.then(|| Bot::new(1, Bot::SHARP)), ..Self::default() };
        pilot.wolf.route.takes_trials = true;
        pilot
    }

    /// A wolf of ordinary skill that goes into every room, and often dies. The game is tuned for it.
    pub fn regular() -> Self {
        Self { wolf: Bot::new(0, Bot::ORDINARY), ..Self::default() }
    }

    pub fn buttons(&mut self, den: &Den) -> Held {
        if !matches!(den.scene(), Scene::Rooms(_)) {
            self.tapped ^= Buttons::A;
            return first(self.tapped);
        }
        let cub = self.cub.as_mut().map(|cub| cub.buttons(den.game()));
        [self.wolf.buttons(den.game()), cub.unwrap_or_default()]
    }
}

/// The items with these names.
pub fn items(names: &[&str]) -> ItemSet {
    let mut set = ItemSet::default();
    for name in names {
        let named = ItemId::all().find(|id| id.item().name.eq_ignore_ascii_case(name));
        set.add(named.unwrap_or_else(|| panic!("no item is called {name}")));
    }
    set
}

/// A console whose cartridge has this game to continue.
pub fn continuing(pack: Pack) -> Setup {
    cartridge(pack, |saves| checkpoint::write_pack(&pack, saves))
}

/// The same, for a game that goes on at the door of the room that it is in.
pub fn continuing_in_room(game: &mut Game) -> Setup {
    cartridge(game.pack, |saves| checkpoint::Draft::default().write(game, saves))
}

fn cartridge(pack: Pack, write_game: impl FnOnce(&mut Saves)) -> Setup {
    with_saves(|saves| {
        Progress { book: pack.items, wins: pack.wins, ..Progress::default() }.write(saves);
        write_game(saves);
    })
}
