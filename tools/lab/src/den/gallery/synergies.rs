//! The moment at which each synergy shows what it does.

use super::{capture, is_plain_fight, pack_with};
use crate::den::builds::pair_for;
use anyhow::{Result, bail};
use rimefang::den::{
    foes::Traits,
    game::Game,
    items::Synergy,
    room::{Puff, PuffKind},
    shots::{Look, Quirks, Shot},
};
use rimekit_harness::Picture;

/// A test of the game, and the frames for which the effect then takes to spread.
type Moment = (fn(&Game) -> bool, u32);

fn shots(game: &Game, like: impl Fn(&Shot) -> bool) -> usize {
    game.shots.iter().filter(|shot| like(shot)).count()
}

fn echoes(game: &Game, look: Look) -> usize {
    shots(game, |shot| shot.look == look && shot.quirks.contains(Quirks::ECHO))
}

/// Shots that are well clear of the wolf.
fn flown(game: &Game) -> usize {
    shots(game, |shot| shot.life + 6 <= game.build.weapon.life)
}

fn has_blasted(game: &Game) -> bool {
    game.arena.puffs.iter().any(|puff| puff.kind == PuffKind::Blast && puff.life > Puff::LIFE - 3)
}

fn has_frozen(game: &Game) -> bool {
    game.foes.iter().flatten().any(|foe| foe.frozen > 0 && foe.health > 0)
}

/// For a synergy that changes the weapon.
fn moment_of(name: &str) -> Result<Moment> {
    Ok(match name {
        "Needle" | "Pinball" | "Lance" | "Boulder" | "Dragon" => {
            (|game| shots(game, |shot| shot.struck != 0) > 0 && game.foe_count > 1, 6)
        }
        "Mirror" | "Riposte" => (|game| echoes(game, Look::Halo) > 0, 6),
        "Shatter" => {
            let brittle = |game: &Game| {
                game.foes.iter().flatten().any(|foe| foe.health <= 0 && foe.is(Traits::BRITTLE))
            };
            (brittle, 12)
        }
        "Scatter" => (|game| flown(game) >= 5, 4),
        "Seeker" => (|game| flown(game) > 0, 14),
        "Cluster" => (|game| echoes(game, Look::Spark) > 2, 8),
        "Avalanche" | "Glacier" | "Blizzard" => (has_frozen, 8),
        "Comet" => (has_blasted, 4),
        "Prism" | "Compass" => (|game| flown(game) >= 6, 2),
        "Halo" => (|game| flown(game) >= 3, 4),
        "Boomerang" => (|game| shots(game, |shot| shot.quirks.contains(Quirks::HOMEWARD)) > 0, 8),
        "Whirlwind" => (|game| flown(game) >= 4, 2),
        _ => bail!("the gallery does not know the moment of the synergy `{name}`"),
    })
}

pub fn picture(synergy: &Synergy) -> Result<(String, Picture)> {
    let pack = pack_with(pair_for(synergy));
    let is_crowded =
        |game: &Game, room| is_plain_fight(game, room) && game.plan_of(room).foes.len() >= 6;
    match &synergy.hook {
        Some(hook) => capture(synergy.name, pack, is_crowded, (|game| game.is_due(hook), 9)),
        None => capture(synergy.name, pack, is_crowded, moment_of(synergy.name)?),
    }
}
