//! Screenshots from the ROM of every foe, boss, room and synergy, and of the ending.

use super::{
    floors,
    pilot::{Pilot, continuing, items},
};
use crate::{player::Player, twin::Twin};
use anyhow::Result;
use rimefang::{
    den::{
        Scene,
        floor::{FLOORS, Family, Purpose},
        foes::Stance,
        game::{Activity, Game},
        items::{ItemId, SYNERGIES},
        pack::{Pack, Stock},
        room::Ground,
        shots::{Look, Shot},
        view::COATS,
    },
    dice::Seed,
    shell::{App, Screen, Stage},
};
use rimekit::input::Buttons;
use rimekit_harness::Picture;
use std::{collections::BTreeMap, fs, path::Path};

/// Enough to see a floor through, and weak enough for foes to show what they do.
const KIT: [&str; 6] =
    ["elk heart", "bear pelt", "honeycomb", "marrow bone", "hourglass", "iron fang"];
const SEED: Seed = Seed(0x0007);

/// The rooms' state, while a room is lit and in play.
pub fn rooms(app: &App) -> Option<&Game> {
    let Stage::Den(den) = app.stage() else { return None };
    let lit = app.is_showing() && matches!(den.scene(), Scene::Rooms(_));
    Some(den.game()).filter(|game| lit && game.activity == Activity::Playing)
}

/// Continues a saved game in the ROM.
pub fn continued(pack: Pack, pal: bool) -> Result<Twin> {
    let mut twin = Twin::boot(&rimekit_harness::Setup { pal, ..continuing(pack) })?;
    twin.choose(1)?;
    Ok(twin)
}

/// What there is to see: the sheet that each subject goes on, and its name.
fn subjects(game: &Game) -> Vec<(&'static str, String)> {
    let chapter = game.pack.chapter() + 1;
    let mut subjects = vec![
        ("rooms", format!("{:?} {chapter}", game.purpose())),
        ("shapes", format!("{:?} {chapter}", game.arena.shape.family)),
    ];
    if (1..=9).any(|row| game.arena.grid.row(row)[..18].contains(&Ground::Pit)) {
        subjects.push(("pits", format!("floor {}", game.pack.floor)));
    }
    for foe in game.foes.iter().flatten().filter(|foe| foe.at.within(game.wolf().at, 1400)) {
        if !foe.breed.is_boss() {
            subjects.push(("foes", format!("{:?}", foe.breed)));
        } else if foe.stance == Stance::Telling || game.arena.bolts.len() > 4 {
            subjects.push((
                "bosses",
                format!("{:?} {} {}", foe.breed, foe.phase, foe.stance == Stance::Telling),
            ));
        }
    }
    subjects
}

/// A picture every two seconds, from the last shard to the panel that follows the story.
fn ending(pack: Pack) -> Result<BTreeMap<String, Picture>> {
    let mut pack = Pack { floor: FLOORS, ..pack };
    items(&["firefly", "glass fang", "lead collar"]).iter().for_each(|id| pack.items.add(id));
    let mut twin = continued(pack, false)?;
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

/// Whether a shot is well clear of where it began.
fn has_flown(game: &Game, shot: &Shot) -> bool {
    shot.life + 9 <= game.build.weapon.life
}

/// Writes a sheet of pictures for each kind of subject into `folder`.
pub fn write(folder: &Path) -> Result<()> {
    let mut sheets: BTreeMap<&str, BTreeMap<String, Picture>> = BTreeMap::new();
    let pack = Pack {
        health: 20,
        bombs: Stock(20),
        keys: Stock(20),
        coins: Stock(30),
        items: items(&KIT),
        ..Pack::new(SEED, 0)
    };
    let mut twin = continued(pack, false)?;
    let (mut player, mut watched) = (Player::with(Pilot::explorer(false)), BTreeMap::new());
    while twin.app().screen() != Screen::GameOver {
        twin.step(player.buttons(twin.app()))?;
        for (sheet, name) in rooms(twin.app()).map(subjects).unwrap_or_default() {
            let frames = watched.entry(name.clone()).or_insert(0);
            *frames += 1;
            if *frames == if sheet == "foes" { 70 } else { 22 } {
                sheets.entry(sheet).or_default().insert(name, twin.rom.picture());
            }
        }
    }
    drop(twin);
    let rare_rooms = [
        ("rooms", "Sacrifice 2", Purpose::Sacrifice, Family::Plain),
        ("rooms", "Gambling 2", Purpose::Gambling, Family::Plain),
        ("shapes", "Down 2", Purpose::Fight, Family::Down),
    ];
    for (sheet, name, purpose, family) in rare_rooms {
        let has_it = |&seed: &Seed| {
            let rooms = floors::grow(seed, 3).rooms;
            rooms.iter().any(|room| (room.purpose, room.shape.family) == (purpose, family))
        };
        let seed = (0..=u16::MAX).map(Seed).find(has_it).unwrap_or_default();
        let mut twin = continued(Pack { seed, floor: 3, health: 19, ..pack }, false)?;
        twin.play_until(&mut player, 30_000, |app| {
            rooms(app)
                .is_some_and(|game| (game.purpose(), game.arena.shape.family) == (purpose, family))
        })?;
        twin.wait(20)?;
        sheets.entry(sheet).or_default().insert(name.to_owned(), twin.rom.picture());
    }
    sheets.insert("ending", ending(pack)?);
    for (turns, (coat, _)) in COATS.iter().enumerate() {
        // With no floor there is no game to continue.
        let mut twin = continued(Pack { floor: 0, wins: 2, ..pack }, false)?;
        (0..turns).try_for_each(|_| twin.tap(Buttons::RIGHT))?;
        twin.wait(10)?;
        sheets.entry("coats").or_default().insert(format!("{coat} menu"), twin.rom.picture());
        twin.play_until(&mut player, 1800, |app| rooms(app).is_some_and(|game| game.ticks > 30))?;
        sheets.entry("coats").or_default().insert((*coat).to_owned(), twin.rom.picture());
    }
    for synergy in &SYNERGIES {
        let mut pack = Pack { floor: 2, items: items(&[]), health: 8, ..pack };
        ItemId::all()
            .filter(|id| synergy.powers.intersects(id.item().powers))
            .for_each(|id| pack.items.add(id));
        let mut twin = continued(pack, false)?;
        let striking = |game: &Game| {
            game.shots.len() > 1 && game.foes.iter().flatten().any(|foe| foe.flash == 2)
        };
        let flying = |game: &Game| {
            game.ticks > 900
                && game.shots.iter().any(|shot| shot.life / 2 + 6 == game.build.weapon.life / 2)
        };
        let shows = |game: &Game| match synergy.name {
            "Scatter" => game.shots.iter().filter(|shot| has_flown(game, shot)).count() >= 5,
            "Mirror" => {
                game.shots.iter().any(|shot| shot.look == Look::Halo && has_flown(game, shot))
            }
            _ => striking(game) || flying(game),
        };
        twin.play_until(&mut Player::default(), 30_000, |app| rooms(app).is_some_and(shows))?;
        sheets.entry("synergies").or_default().insert(synergy.name.to_owned(), twin.rom.picture());
    }
    fs::create_dir_all(folder)?;
    for (sheet, pictures) in sheets {
        let path = folder.join(format!("{sheet}.png"));
        println!("{}: {}", path.display(), pictures.keys().cloned().collect::<Vec<_>>().join(", "));
        Picture::sheet(&pictures.into_values().collect::<Vec<_>>(), 4).save(path)?;
    }
    Ok(())
}
