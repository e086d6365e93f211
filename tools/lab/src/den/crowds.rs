//! The ROM's busiest frames, sought where they are: the fullest rooms of the last chapter, fought by a
//! dyed wolf with many items, and the cub.

use super::{
    pilot::{Pilot, continuing_in_room},
    playthrough::whereabouts,
    scenes::{begun, room_for, walk_into},
    staging::rooms,
};
use crate::{
    busiest::Busiest,
    pad::{Pad, entry},
    player::Player,
    proof::fresh_seeds,
    twin::Twin,
};
use anyhow::{Context, Result, ensure};
use rimefang::{
    den::{
        floor::{FLOORS, Purpose, RoomId},
        items::{ItemId, ItemSet},
        pack::{Marks, Pack},
        winter::Winter,
    },
    dice::{Dice, Seed},
    outfit::Hero,
};
use rimekit_harness::Setup;

const FIGHTS: usize = 48;
/// A winner has about this many.
const ITEMS_HELD: usize = 26;
const MOST_FRAMES: u32 = 900;

struct Fight {
    lag_frames: u16,
    busiest: Busiest,
}

/// A cartridge whose game is at the door of a floor's fullest fight, or one time in four of its boss.
fn staged(seed: Seed, pal: bool) -> Result<Setup> {
    let (mut dice, mut items) = (Dice::new(seed), ItemSet::default());
    let all = Vec::from_iter(ItemId::all());
    while items.iter().count() < ITEMS_HELD {
        items.add(*dice.pick(&all).context("there are no items")?);
    }
    let pack = Pack {
        floor: FLOORS - dice.below(2) as u8,
        items,
        marks: Marks::CUB_JOINED,
        winter: Winter::numbered(dice.below(5) as u8),
        ..Pack::new(seed, 0)
    };
    let mut game = begun(pack.led_by(Hero::numbered(1 + dice.below(4) as u8)));
    let all = (0..game.floor.rooms.len() as u8).map(RoomId);
    let room = match dice.chance(1, 4) {
        true => room_for(&game, Purpose::Boss),
        false => all.max_by_key(|&room| game.plan_of(room).foes.len()),
    };
    walk_into(&mut game, room.context("a floor has no boss")?);
    Ok(Setup { pal, ..continuing_in_room(&mut game) })
}

fn fight(seed: Seed, pal: bool) -> Result<Fight> {
    let setup = staged(seed, pal)?;
    let (mut twin, mut player) = (Twin::boot(&setup)?, Player::with(Pilot::explorer(true)));
    twin.choose(entry::DEN)?;
    twin.play_until(&mut player, 600, |app| rooms(app).is_some())?;
    let mut busiest = Busiest::default();
    for _ in 0..MOST_FRAMES {
        if rooms(twin.app()).is_none_or(|game| game.foe_count == 0) {
            break;
        }
        twin.step(player.buttons(twin.app()))?;
        busiest.follow(&mut twin, |app| format!("seed {:04X}, {}", seed.0, whereabouts(app)));
    }
    Ok(Fight { lag_frames: twin.status.lag_frames, busiest })
}

pub fn prove() -> Result<String> {
    let (mut report, mut holds) = (Vec::new(), true);
    for pal in [false, true] {
        let seeds = fresh_seeds(FIGHTS).1;
        let mut fights = seeds.iter().map(|&seed| fight(seed, pal)).collect::<Result<Vec<_>>>()?;
        fights.sort_by_key(|fight| std::cmp::Reverse(fight.busiest.lines));
        let lag: u16 = fights.iter().map(|fight| fight.lag_frames).sum();
        let (region, median) =
            (if pal { "PAL" } else { "NTSC" }, fights[fights.len() / 2].busiest.lines);
        report.push(format!(
            "  {} fights on {region}: {lag} lag frames; the median's busiest frame has {median} lines, and the worst:",
            fights.len()
        ));
        for Fight { busiest, .. } in fights.iter().take(3) {
            report.push(format!("    {} ({}){}", busiest.lines, busiest.place, busiest.excess()?));
        }
        holds &= lag == 0 && fights[0].busiest.is_within_budget();
    }
    let report = report.join("\n");
    ensure!(holds, "{report}");
    Ok(report)
}
