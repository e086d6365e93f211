//! The page that tells all about one fighter: its numbers, its turn, and its skills or its buffs.

use super::{
    line::{GREEN, Line, icon},
    orders::foretell,
    panel::HINT,
};
use crate::{
    art::{common::FONT, skirmish::BADGES},
    skirmish::{
        Phase, Play,
        play::Inspection,
        rules::{
            Fighter, Side, Stats,
            tables::{AbilityId, Kind, Stat},
        },
    },
    ui::icons,
};
use rimekit::gfx::Point;

/// The middle of the fighter's body.
pub const PORTRAIT: Point = Point::new(44, 28);
pub const STAT_NAMES: [&str; 3] = ["Str ", "Wit ", "Agi "];
const NUMBERS_COLUMN: u8 = 10;
const LIST_ROW: u8 = 11;

#[inline(never)]
pub fn write(line: &mut Line, play: &Play, Inspection { id, shows_buffs }: Inspection, row: u8) {
    let fighter = &play.battle[id];
    let breed = fighter.breed.get();
    match row {
        1 => {
            line.at(NUMBERS_COLUMN).gold(breed.name).count("  ", fighter.health);
            line.count("/", fighter.full_health);
            if fighter.shield != 0 {
                line.count("  Shield ", fighter.shield);
            } else if fighter.wounds != 0 {
                line.count("  Wounds ", fighter.wounds);
            }
        }
        3 => stats(line.at(NUMBERS_COLUMN), fighter.stats, fighter.stats),
        5 => {
            line.at(NUMBERS_COLUMN).count("Speed ", fighter.speed().max(0) as u16);
            line.count("  Slots free ", fighter.slots - fighter.engaged().count() as u8);
            line.count("/", fighter.slots);
        }
        7 if play.phase == Phase::Orders => foretell(line, play, id),
        8 if breed.fury.is_some_and(|fury| !fighter.has(fury)) => {
            line.gold("Below half health it turns furious.");
        }
        9 if fighter.engaged().next().is_some() => {
            line.text("Holds");
            fighter.engaged().for_each(|held| _ = line.text(" ").name(&play.battle[held]));
        }
        9 if id.side() == Side::Foes => {
            let prey = ["Hunts any wolf.", "Hunts the weakest.", "Hunts the healer."];
            line.text(prey[breed.hunts as usize]);
        }
        HINT if shows_buffs => _ = line.text(icons!("Up/down: who   <> Skills   Ⓑ Close")),
        HINT => _ = line.text(icons!("Up/down: who   <> Buffs    Ⓑ Close")),
        LIST_ROW..HINT => list(line, fighter, shows_buffs, row - LIST_ROW),
        _ => {}
    }
}

/// Those that are higher than `before` are green.
#[inline(never)]
pub fn stats(line: &mut Line, stats: Stats, before: Stats) {
    for stat in Stat::ALL {
        line.ink(if stats[stat] > before[stat] { &GREEN } else { &FONT });
        line.count(STAT_NAMES[stat as usize], stats[stat]).text("  ");
    }
}

/// Three rows for each entry while they fit, and else two. Buffs follow the skills as far as there
/// is room.
fn list(line: &mut Line, fighter: &Fighter, shows_buffs: bool, row: u8) {
    let skills = if shows_buffs { 0 } else { fighter.skills().count() as u8 };
    let height = if skills > 5 { 2 } else { 3 };
    let (nth, row) = (row / height, row % height);
    if nth < skills {
        let Some(skill) = fighter.skills[usize::from(nth)].filter(|_| row < 2) else { return };
        let ability = skill.ability.get();
        line.picture(icon(ability.icon), row).at(5);
        if row == 1 {
            line.text(ability.text);
            return;
        }
        amount(line.gold(ability.name).at(15), fighter, skill.ability);
        if skill.rest != 0 {
            line.at(29).count("Back in ", skill.rest);
        }
    } else if let Some(buff) = fighter.buffs().nth((nth - skills).into()) {
        let (rounds, buff) = (fighter.rounds_left(buff), buff.get());
        match row {
            0 => {
                line.cell(BADGES.picture(buff.badge as u16).cell).text(" ").gold(buff.name);
                if rounds != 0 {
                    line.at(24).count("Rounds left: ", rounds);
                }
            }
            _ => _ = line.text(buff.text[usize::from(row - 1)]),
        }
    } else if nth == 0 && row == 0 {
        line.text("It has no buffs.");
    }
}

/// What an ability comes to in a fighter's paws, or the buff that it gives.
#[inline(never)]
pub fn amount(line: &mut Line, fighter: &Fighter, ability: AbilityId) {
    let row = ability.get();
    let word = match row.kind {
        Kind::Melee | Kind::Shot | Kind::Area => "Damage ",
        Kind::Heal => "Heals ",
        Kind::Shield => "Shields ",
        _ => row.buff.map_or("", |buff| buff.get().name),
    };
    line.text(word);
    if word.ends_with(' ') {
        line.number(fighter.amount(ability));
    }
}
