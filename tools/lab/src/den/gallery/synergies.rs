//! The moment at which each synergy shows what it does.

use crate::den::{
    builds::pair_for,
    staging::{catch, is_plain_fight, pack_with, rooms, watch},
};
use anyhow::{Context, Result, bail};
use rimefang::den::{
    foes::{Breed, Figure, Traits},
    game::Game,
    items::Synergy,
    room::{Puff, PuffKind},
    shots::{Look, Quirks, Shot},
    space::PIXEL,
};
use rimekit_harness::Picture;

/// A test of the game, and the frames that the effect then takes to spread.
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
            (brittle, 7)
        }
        "Scatter" => (|game| flown(game) >= 5, 4),
        "Seeker" => (|game| flown(game) > 0, 8),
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

/// Three pictures of it: as it begins, as it has spread, and as long again after that.
pub fn picture(synergy: &Synergy) -> Result<(String, Picture)> {
    let pack = pack_with(pair_for(synergy));
    // Foes that are tough and have no guard show best what a shot does.
    let is_crowded = |game: &Game, room| {
        let foes = game.plan_of(room).foes;
        let is_open =
            |breed: Breed| matches!(breed.nature().figure, Figure::Beast { guard: None, .. });
        is_plain_fight(game, room)
            && game.pack.floor == 2
            && foes.len() >= 4
            && foes.iter().all(|foe| is_open(foe.1))
    };
    let (moment, spread) = match synergy.hook {
        Some(_) => (None, 6),
        None => moment_of(synergy.name).map(|(moment, spread)| (Some(moment), spread))?,
    };
    let begins = |game: &Game| {
        moment.is_some_and(|it| it(game)) || synergy.hook.is_some_and(|hook| game.is_due(&hook))
    };
    let mut twin = catch(synergy.name, pack, is_crowded, (begins, 2))?;
    let mut pictures = vec![twin.rom.picture()];
    let corner = busiest_quarter(rooms(twin.app()).context("the wolf has left the room")?);
    for _ in 0..2 {
        watch(&mut twin, spread, |_| false)?;
        pictures.push(twin.rom.picture());
    }
    let close_ups = Vec::from_iter(pictures.iter().map(|picture| close_up(picture, corner)));
    Ok((synergy.name.to_owned(), Picture::sheet(&close_ups, 3)))
}

const QUARTER: (usize, usize) = (160, 112);

/// At twice the size.
fn close_up(picture: &Picture, (left, top): (usize, usize)) -> Picture {
    let (width, height) = QUARTER;
    let pixels = (0..width * height).map(|at| picture.pixel(left + at % width, top + at / width));
    Picture { width, pixels: pixels.collect() }.enlarged(2)
}

/// The corner of the quarter of a plain room's picture that has the most shots and puffs.
fn busiest_quarter(game: &Game) -> (usize, usize) {
    /// Where the room's places are counted from, on the screen.
    const ORIGIN: (usize, usize) = (8, 40);
    let (width, height) = QUARTER;
    let puffs = game.arena.puffs.iter().filter(|puff| puff.life > 0).map(|puff| puff.at);
    let places = game.shots.iter().map(|shot| shot.at).chain(puffs).chain([game.wolf().at]);
    let places = Vec::from_iter(places.map(|at| {
        (ORIGIN.0 + (at.x / PIXEL).max(0) as usize, ORIGIN.1 + (at.y / PIXEL).max(0) as usize)
    }));
    let corners =
        (0..=width).step_by(4).flat_map(|x| (32..=height).step_by(4).map(move |y| (x, y)));
    let merit = |&(left, top): &(usize, usize)| {
        let gaps = places
            .iter()
            .map(|&(x, y)| (x.abs_diff(left + width / 2), y.abs_diff(top + height / 2)));
        let inside = gaps.filter(|&(x, y)| x + 12 < width / 2 && y + 12 < height / 2);
        inside.map(|(x, y)| 1000 - x - y).sum::<usize>()
    };
    corners.max_by_key(merit).unwrap_or_default()
}
