//! What a game tells of itself, through [`Saves::report`].

use super::game::{Activity, Departure, Game};
use crate::save::{Fact, Saves};

#[inline(never)]
pub fn report(game: &Game, saves: &mut Saves) {
    let (feats, has_won) = (game.pack.feats, game.activity == Activity::Departing(Departure::Won));
    let amounts = [
        // A game that 0.1.0 saved has no feats.
        (Fact::BossFloor, feats.boss_floor.max(game.pack.floor - 1)),
        (Fact::CleanBosses, feats.clean_bosses),
        (Fact::Secrets, feats.secret_rooms),
        (Fact::Trials, feats.trials_won),
        (Fact::Synergies, game.build.synergies.count_ones() as u8),
        (Fact::WinterWon, if has_won { game.pack.winter as u8 + 1 } else { 0 }),
    ];
    for &(fact, amount) in &amounts {
        saves.report(fact, amount.into());
    }
    saves.report_foes(game.slain.rows());
}
