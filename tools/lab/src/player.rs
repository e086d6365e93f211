//! The bots of all modes, as one player at the pads.

use crate::{
    host::{Held, IDLE, first},
    run::bot::{Bot as RunBot, Skill},
    skirmish, vault,
};
use rimefang::{
    app::{App, Stage},
    dice::Seed,
};

/// Plays whichever mode is on screen, and presses nothing on the others.
pub struct Player {
    runners: [RunBot; 2],
    vault: vault::Bot,
    skirmish: skirmish::Bot,
}

impl Default for Player {
    fn default() -> Self {
        Self {
            runners: [0, 1].map(|seed| RunBot::new(Skill::FLAWLESS, Seed(seed))),
            vault: vault::Bot::default(),
            skirmish: skirmish::Bot::default(),
        }
    }
}

impl Player {
    pub fn buttons(&mut self, app: &App) -> Held {
        if !app.is_showing() || !rimefang::status::is_play(app.screen() as u16) {
            // What a bot had planned does not outlast a game.
            *self = Self::default();
            return IDLE;
        }
        match app.stage() {
            Stage::Title(_) => IDLE,
            Stage::Run(run) => {
                std::array::from_fn(|wolf| self.runners[wolf].buttons(run.game(), wolf))
            }
            Stage::Vault(vault) => first(self.vault.buttons(vault)),
            Stage::Skirmish(skirmish) => first(self.skirmish.buttons(skirmish)),
        }
    }
}
