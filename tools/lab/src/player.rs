//! The bots of all modes, as one player at the pads.

use crate::{
    den::pilot::Pilot,
    host::{Held, IDLE, first},
    run::bot::{Bot as RunBot, Skill},
    skirmish::{self, Leader},
    vault,
};
use rimefang::{
    den::Scene,
    dice::{Dice, Seed},
    shell::{App, Stage},
};

/// Plays whichever mode is on screen, and presses nothing on the others.
pub struct Player {
    runners: [RunBot; 2],
    vault: vault::Bot,
    skirmish: skirmish::Bot,
    den: Pilot,
    /// Its skill in Run and the seed of its mistakes, if it makes any.
    regular: Option<(Skill, Seed)>,
}

impl Default for Player {
    fn default() -> Self {
        Self::with(Pilot::default())
    }
}

impl Player {
    /// One with this skill in Run, and ordinary skill in the other modes.
    pub fn regular(skill: Skill, seed: Seed) -> Self {
        Self { regular: Some((skill, seed)), ..Self::with(Pilot::regular()) }.afresh()
    }

    /// What a bot had planned does not outlast a game.
    fn afresh(self) -> Self {
        let Some((skill, seed)) = self.regular else { return Self::with(self.den) };
        let runners = [0, 1].map(|_| RunBot::new(skill, seed));
        let vault = vault::Bot::regular(seed);
        let mut skirmish = skirmish::Bot::default();
        (skirmish.leader, skirmish.hurries) = (Leader::Regular(Dice::new(seed)), false);
        Self {
            runners,
            vault,
            skirmish,
            regular: Some((skill, Seed(seed.0.wrapping_add(1)))),
            ..Self::with(self.den)
        }
    }

    /// With another player for the Den's rooms.
    pub fn with(den: Pilot) -> Self {
        Self {
            den,
            regular: None,
            skirmish: skirmish::Bot::default(),
            runners: [0, 1].map(|seed| RunBot::new(Skill::FLAWLESS, Seed(seed))),
            vault: vault::Bot::default(),
        }
    }

    pub fn buttons(&mut self, app: &App) -> Held {
        if !app.is_showing() || !app.screen().is_play() {
            *self = std::mem::take(self).afresh();
            return IDLE;
        }
        match app.stage() {
            Stage::Title(_) | Stage::Camp(_) | Stage::Book(_) => IDLE,
            Stage::Den(den) => match den.scene() {
                Scene::Dash(run) => first(self.runners[0].buttons(run.game(), 0)),
                Scene::Vault(vault) => first(self.vault.buttons(vault)),
                Scene::Skirmish(skirmish) => first(self.skirmish.buttons(skirmish)),
                _ => self.den.buttons(den),
            },
            Stage::Run(run) => {
                std::array::from_fn(|wolf| self.runners[wolf].buttons(run.game(), wolf))
            }
            Stage::Vault(vault) => first(self.vault.buttons(vault)),
            Stage::Skirmish(skirmish) => first(self.skirmish.buttons(skirmish)),
        }
    }
}
