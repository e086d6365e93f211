//! Screenshots from the ROM of every foe, boss, hazard, charm, wolf, floor, room and synergy, and of
//! the ending.
//!
//! Each is staged as a saved game at the door of a room that has it, which a bot then plays.

mod synergies;

use super::{
    pilot::{continuing, items},
    staging::{catch, is_plain_fight, pack_with, staged, watch},
};
use crate::{pad::Pad, player::Player, twin::Twin};
use anyhow::{Context, Result};
use rimefang::{
    den::{
        Scene,
        floor::{FLOORS, Family, Purpose, RoomId},
        foes::{Breed, Mind, Stance, boss_of},
        game::Game,
        items::{ItemId, SYNERGIES},
        pack::Pack,
        room::{Ground, PLANS},
    },
    outfit::Hero,
    shell::Stage,
};
use rimekit::input::Buttons;
use rimekit_harness::Picture;
use std::{fs, path::Path};

/// Each chapter's bosses take three more of these to be beaten, and the last boss all.
const ARMS: [&str; 12] = [
    "iron fang",
    "wasp wing",
    "firefly",
    "flint tooth",
    "twin tails",
    "pine cone",
    "glass fang",
    "lead collar",
    "war paint",
    "blood moon",
    "owl eye",
    "crow foot",
];
/// Pictures, each with its subject's name.
type Sheet = Vec<(String, Picture)>;

/// The picture of what [`catch`] finds.
fn capture(
    name: impl Into<String>,
    pack: Pack,
    wanted: impl Fn(&Game, RoomId) -> bool,
    moment: (impl Fn(&Game) -> bool, u32),
) -> Result<(String, Picture)> {
    let name = name.into();
    let picture = catch(&name, pack, wanted, moment)?.rom.picture();
    Ok((name, picture))
}

fn foes() -> Result<Sheet> {
    let picture = |breed: Breed| {
        let has_it = |game: &Game, room| {
            let brings = |other: Breed| other == breed || other.nature().calls == Some(breed);
            is_plain_fight(game, room) && game.plan_of(room).foes.iter().any(|foe| brings(foe.1))
        };
        let shows = |game: &Game| {
            let mut foes = game.foes.iter().flatten();
            game.ticks > 70
                && foes.any(|foe| foe.breed == breed && foe.is_solid() && foe.flash == 0)
        };
        capture(breed.nature().title, pack_with([]), has_it, (shows, 2))
    };
    Breed::ALL.into_iter().filter(|breed| !breed.is_boss()).map(picture).collect()
}

/// Each boss as it winds up, in its last phase, in its throes and at its end.
fn bosses() -> Result<Sheet> {
    let mut sheet = Sheet::new();
    for breed in Breed::ALL {
        let Mind::Boss { phases, lair } = breed.nature().mind else { continue };
        let is_its_lair = |game: &Game, room| {
            game.floor.room(room).purpose == Purpose::Boss
                && boss_of(game.pack.seed, game.pack.floor) == breed
        };
        let title = breed.nature().title;
        let arms = items(&ARMS[..3 + 3 * usize::from(lair)]);
        let lair = staged(pack_with(arms.iter()), is_its_lair).next();
        let mut twin = lair.with_context(|| format!("no seed has {title}"))??;
        for (name, phase, stance, delay) in [
            ("winds up", 0, Stance::Telling, 8),
            ("in its last phase", phases.len() - 1, Stance::Striking, 30),
            ("dies", phases.len() - 1, Stance::Dying, 50),
        ] {
            let moment = |game: &Game| {
                game.boss().is_some_and(|boss| (boss.phase.into(), boss.stance) == (phase, stance))
            };
            anyhow::ensure!(watch(&mut twin, 12_000, moment)?, "{title} never {name}");
            watch(&mut twin, delay, |_| false)?;
            sheet.push((format!("{title} {name}"), twin.rom.picture()));
        }
        watch(&mut twin, 600, |game| game.boss().is_none())?;
        twin.wait(14)?;
        sheet.push((format!("{title} flies apart"), twin.rom.picture()));
    }
    Ok(sheet)
}

fn elders() -> Result<Sheet> {
    let picture = |breed: Breed| {
        let has_it = |game: &Game, room| game.plan_of(room).master == Some(breed);
        capture(breed.nature().title, pack_with([]), has_it, (|game| game.ticks > 165, 0))
    };
    let plans = PLANS.iter().filter(|plan| plan.purpose == Purpose::MiniBoss);
    plans.filter_map(|plan| plan.master).map(picture).collect()
}

fn wolves() -> Result<Sheet> {
    let picture = |hero: Hero| {
        let attacks = |game: &Game| game.ticks > 90 && game.wolf().spitting > 0;
        capture(hero.name(), Pack { hero, ..pack_with([]) }, is_plain_fight, (attacks, 5))
    };
    Hero::ALL.into_iter().map(picture).collect()
}

/// A kill on each floor.
fn floors() -> Result<Sheet> {
    let picture = |floor: u8| {
        let is_on_it = |game: &Game, room| game.pack.floor == floor && is_plain_fight(game, room);
        let kills = |game: &Game| game.arena.bodies[0].life > 0;
        capture(
            format!("floor {floor}"),
            pack_with(items(&ARMS[..floor.into()]).iter()),
            is_on_it,
            (kills, 12),
        )
    };
    (1..=FLOORS).map(picture).collect()
}

fn shapes() -> Result<Sheet> {
    use Family::{Across, Down, Ell, Hall, Plain, Tall, Wide};
    let picture = |(family, floor): (Family, u8)| {
        let has_it = |game: &Game, room| {
            let room = game.floor.room(room);
            (room.purpose, room.shape.family, game.pack.floor) == (Purpose::Fight, family, floor)
        };
        capture(format!("{family:?}"), pack_with([]), has_it, (|game| game.ticks > 120, 0))
    };
    [Plain, Across, Down, Wide, Tall, Hall, Ell]
        .into_iter()
        .zip((1..=FLOORS).cycle())
        .map(picture)
        .collect()
}

fn hazards() -> Result<Sheet> {
    let picture = |hazard: Ground| {
        let has_it = |game: &Game, room| {
            let squares = game.plan_of(room).ground.iter().filter(|square| square.1 == hazard);
            is_plain_fight(game, room) && squares.count() > 1
        };
        capture(format!("{hazard:?}"), pack_with([]), has_it, (|game| game.ticks > 50, 0))
    };
    let hazards = [Ground::Roots, Ground::Web, Ground::Brazier, Ground::Ice];
    hazards.into_iter().chain([Ground::Pit, Ground::Spikes]).map(picture).collect()
}

/// All that the wolf can wear or bring along.
fn charms() -> Result<Sheet> {
    let picture = |id: ItemId| {
        let shows = |game: &Game| {
            let wolf = game.wolf();
            game.ticks > 90 && wolf.reeling == 0 && wolf.facing.is_multiple_of(4)
        };
        capture(id.item().name, pack_with([id]), is_plain_fight, (shows, 0))
    };
    ItemId::all().filter(|id| id.item().charm.is_some()).map(picture).collect()
}

fn special_rooms() -> Result<Sheet> {
    use Purpose::{Curse, Gambling, Sacrifice, Secret, Shop, Skirmish, Treasure, Vault};
    let purposes = [Treasure, Shop, Secret, Sacrifice, Curse, Gambling, Vault, Skirmish];
    let picture = |(purpose, chapter): (Purpose, u8)| {
        let has_it = |game: &Game, room| {
            (game.floor.room(room).purpose, game.pack.chapter()) == (purpose, chapter)
        };
        capture(format!("{purpose:?}"), pack_with([]), has_it, (|_| true, 12))
    };
    purposes.into_iter().zip((0..3).cycle()).map(picture).collect()
}

/// The pause's first pages, for a wolf that has every third item.
fn pause() -> Result<Sheet> {
    let pack = pack_with(ItemId::all().step_by(3));
    let held = pack.items.iter().find(|id| id.item().charge > 0);
    let mut twin = staged(Pack { held, ..pack }, is_plain_fight).next().context("no fight")??;
    twin.tap(Buttons::START)?;
    twin.wait(30)?;
    twin.tap(Buttons::RIGHT)?;
    let picture = |page| {
        let picture = twin.rom.picture();
        twin.tap(Buttons::A)?;
        twin.wait(20)?;
        Ok((format!("page {page}"), picture))
    };
    (1..=4).map(picture).collect()
}

/// Both pages of the book, for a player who has found two items in three.
fn book() -> Result<Sheet> {
    use Buttons as B;
    let mut twin =
        Twin::at_title(&continuing(pack_with(ItemId::all().filter(|id| id.0 % 3 != 1))))?;
    twin.press(&[B::UP, B::UP, B::A])?;
    twin.press(&[B::RIGHT, B::RIGHT, B::C])?;
    let picture = |(name, presses): (&str, &[Buttons])| {
        twin.press(presses)?;
        twin.wait(10)?;
        Ok((name.to_owned(), twin.rom.picture()))
    };
    let views: [(&str, &[Buttons]); 2] =
        [("page 1", &[B::DOWN, B::DOWN, B::RIGHT]), ("page 2", &[B::DOWN; 3])];
    views.into_iter().map(picture).collect()
}

/// A picture every two seconds, from the last shard to the panel that follows the story.
fn ending() -> Result<Sheet> {
    let is_the_last = |game: &Game, room| {
        (game.floor.room(room).purpose, game.pack.floor) == (Purpose::Boss, FLOORS)
    };
    let pack = pack_with(items(&ARMS).iter());
    let mut twin = staged(pack, is_the_last).next().context("no last boss")??;
    twin.play_until(
        &mut Player::default(),
        30_000,
        |app| matches!(app.stage(), Stage::Den(den) if matches!(den.scene(), Scene::Story(_))),
    )?;
    let picture = |number| {
        twin.wait(120)?;
        Ok((format!("{number:02}"), twin.rom.picture()))
    };
    (1..=8).map(picture).collect()
}

/// Writes the sheets that are `named`, or with no names all of them, into `folder`.
pub fn write(folder: &Path, named: &[String]) -> Result<()> {
    type Subject = (&'static str, fn() -> Result<Sheet>);
    let subjects: [Subject; 13] = [
        ("foes", foes),
        ("elders", elders),
        ("wolves", wolves),
        ("floors", floors),
        ("shapes", shapes),
        ("bosses", bosses),
        ("hazards", hazards),
        ("charms", charms),
        ("rooms", special_rooms),
        ("synergies", || SYNERGIES.iter().map(synergies::picture).collect()),
        ("pause", pause),
        ("book", book),
        ("ending", ending),
    ];
    let known = subjects.map(|subject| subject.0);
    if let Some(name) = named.iter().find(|name| !known.contains(&name.as_str())) {
        anyhow::bail!("`{name}` is none of {}", known.join(", "));
    }
    fs::create_dir_all(folder)?;
    for (name, take) in subjects {
        if named.is_empty() || named.iter().any(|wanted| wanted == name) {
            let (names, pictures): (Vec<_>, Vec<_>) = take()?.into_iter().unzip();
            let path = folder.join(format!("{name}.png"));
            println!("{}: {}", path.display(), names.join(", "));
            Picture::sheet(&pictures, if name == "synergies" { 2 } else { 4 }).save(path)?;
        }
    }
    Ok(())
}
