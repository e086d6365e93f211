//! After a win: how the pack has fared, and the offers, with gear beside what it would replace.

use super::{
    figures::face,
    inspect::{STAT_NAMES, amount, stats},
    line::{GREEN, Line, MARGIN, icon},
    map::{self, CHARM, REST},
    marks::point_at,
    panel::HINT,
};
use crate::{
    art::{common::FONT, skirmish::GOLD},
    skirmish::{
        Play,
        rules::{
            Fighter, Id, Leg, Offer,
            tables::{BreedId, Gear, GearId, Icon, Kind, Stat, Worn},
        },
    },
    ui::icons,
};
use rimekit::gfx::{Point, SpriteList};

const PACK_ROW: u8 = 1;
const TABS_ROW: u8 = 9;
const TAB_WIDTH: u8 = 9;
/// From here down the page tells of the offer under the cursor.
pub const DETAILS_ROW: u8 = 12;
/// Where the gear that is worn and the new one are.
const SIDES: [u8; 2] = [MARGIN, 21];

#[inline(never)]
pub fn write(line: &mut Line, play: &Play, row: u8) {
    let journey = &play.journey;
    match (row, journey.offers[usize::from(play.cursor)]) {
        (PACK_ROW | 2, _) => map::pack(line, play, row - PACK_ROW),
        (4, _) => growth(line, play),
        (6, _) => news(line, play),
        (TABS_ROW | 10, _) => tabs(line, play, row - TABS_ROW),
        (HINT, _) if journey.leg == Leg::Rewards(1) => {
            line.text(icons!("<> Choose one    Ⓐ Take    Ⓒ Pack"));
        }
        (HINT, _) => _ = line.text(icons!("<> Choose two    Ⓐ Take    Ⓒ Pack")),
        (..DETAILS_ROW, _) => {}
        (_, Offer::Rest) => rest(line, play, row - DETAILS_ROW),
        (_, Offer::Gear(id, gear)) => compare(line, play, id, gear, row - DETAILS_ROW),
        (_, Offer::Recruit(breed)) => recruit(line, play, breed, row - DETAILS_ROW),
    }
}

pub fn draw(play: &Play, sprites: &mut SpriteList, ticks: u16) {
    let x = i16::from(MARGIN + TAB_WIDTH * play.cursor) * 8 + 16;
    point_at(sprites, Point::new(x, i16::from(TABS_ROW) * 8), ticks);
}

/// Under each wolf, a stat that its use has raised.
fn growth(line: &mut Line, play: &Play) {
    for (nth, growth) in (0..).zip(&play.journey.growth) {
        if let Some(stat) = Stat::ALL.into_iter().find(|&stat| growth.stats[stat] != 0) {
            line.ink(&GREEN).at(MARGIN + 7 * nth).text(STAT_NAMES[stat as usize]);
            line.count("+", growth.stats[stat]);
        }
    }
}

fn news(line: &mut Line, play: &Play) {
    let journey = &play.journey;
    let grown = journey.pack.iter().zip(&journey.growth);
    let mut lessons = grown.filter_map(|(wolf, growth)| Some((wolf, growth.learnt?)));
    match lessons.next() {
        Some((_, first)) if lessons.clone().next().is_some() => {
            line.text("Learnt: ").gold(first.get().name);
            lessons.for_each(|(_, ability)| _ = line.text(" ").ink(&GOLD).fit(ability.get().name));
        }
        Some((wolf, ability)) => {
            line.text(wolf.breed.get().name).text(" has learnt ").gold(ability.get().name);
        }
        None if journey.pack.iter().any(|wolf| wolf.wounds != 0) => {
            line.text("Wounds last until the pack rests.");
        }
        None => _ = line.text("Not a wound among them."),
    }
}

fn tabs(line: &mut Line, play: &Play, half: u8) {
    for (nth, &offer) in (0..).zip(&play.journey.offers) {
        let wolf = |breed: BreedId| face(breed.get().figure, 0);
        let name = |id: Id| play.battle[id].breed.get().name;
        let (first, second, word) = match offer {
            Offer::Rest => (map::sign(REST), icon(Icon::Heart), "Rest"),
            Offer::Recruit(breed) => (wolf(breed), icon(Icon::Howl), "Join"),
            Offer::Gear(id, gear) if gear.get().worn == Worn::Fang => {
                (wolf(play.battle[id].breed), icon(Icon::Fang), name(id))
            }
            Offer::Gear(id, _) => (wolf(play.battle[id].breed), map::sign(CHARM), name(id)),
        };
        line.at(MARGIN + TAB_WIDTH * nth).picture(first, half).picture(second, half);
        if half == 1 {
            line.text(word);
        }
    }
}

fn rest(line: &mut Line, play: &Play, row: u8) {
    if row == 0 {
        line.gold("Rest: every wound heals.");
    } else if row & 1 == 0 && usize::from(row / 2) <= play.journey.pack.len() {
        let wolf = &play.battle[Id(row / 2 - 1)];
        line.name(wolf).at(9).count("Health ", wolf.health).at(SIDES[1]);
        match wolf.wounds {
            0 => line.text("unhurt"),
            wounds => line.ink(&GREEN).count("Health ", wolf.health + wounds),
        };
    }
}

fn preview(play: &Play, offer: Offer) -> Fighter {
    play.journey.preview(offer).unwrap_or_default().fighter()
}

#[inline(never)]
fn recruit(line: &mut Line, play: &Play, breed: BreedId, row: u8) {
    if row & 1 != 0 {
        return;
    }
    let (wolf, role) = (preview(play, Offer::Recruit(breed)), breed.get().role);
    match row {
        0 => {
            let role = [" the tank", " the striker", " the healer"][role as usize];
            line.ink(&GOLD).name(&wolf).text(role).text(" would join.");
        }
        2 => stats(line.count("Health ", wolf.health).text("  "), wolf.stats, wolf.stats),
        _ if let Some(skill) = wolf.skills().nth((row / 2 - 1).into()) => {
            line.gold(skill.ability.get().name).at(13).text(skill.ability.get().text);
        }
        _ => {}
    }
}

/// What the wolf wears on the left, and on the right what it would be with the new gear.
#[inline(never)]
fn compare(line: &mut Line, play: &Play, id: Id, gear: GearId, row: u8) {
    let (now, new) = (&play.battle[id], gear.get());
    let old = play.journey.pack[id.index()].gear[new.worn as usize].get();
    match row {
        0 => _ = line.text("Now ").gold(old.name).at(SIDES[1]).text("New ").gold(new.name),
        10 | 12 => {
            let ability = if row == 10 { new.first } else { new.second }.get();
            line.gold(ability.name).text(": ");
            // A skill that is only its buff is better told by that buff's numbers.
            let numbers = match (ability.power, ability.kind, ability.buff.map(|it| it.get().text))
            {
                (0, Kind::Buff | Kind::Passive, Some([all, ""])) if all.len() <= line.room() => {
                    Some(all)
                }
                _ => None,
            };
            line.text(numbers.unwrap_or(ability.text));
        }
        2 | 4 | 5 | 7 | 8 => {
            let then = preview(play, Offer::Gear(id, gear));
            for (column, gear, wolf) in [(SIDES[0], old, now), (SIDES[1], new, &then)] {
                side(line.at(column).ink(&FONT), gear, [wolf, now], new, row);
            }
        }
        _ => {}
    }
}

#[inline(never)]
fn side(line: &mut Line, gear: &Gear, [wolf, now]: [&Fighter; 2], new: &Gear, row: u8) {
    if row == 2 {
        let better = |more: bool| if more { &GREEN } else { &FONT };
        let raised = Stat::ALL.into_iter().find(|&stat| new.stats()[stat] != 0);
        let stat = raised.unwrap_or(wolf.breed.get().attack.get().stat);
        line.ink(better(wolf.health > now.health)).count("Health ", wolf.health).text(" ");
        line.ink(better(wolf.stats[stat] > now.stats[stat]));
        line.count(STAT_NAMES[stat as usize], wolf.stats[stat]);
        return;
    }
    let (id, half) = if row < 7 { (gear.first, row - 4) } else { (gear.second, row - 7) };
    let ability = id.get();
    line.picture(icon(ability.icon), half).text(" ");
    if half == 0 {
        line.gold(ability.name);
    } else if wolf.stats[ability.stat] < ability.needs {
        line.text("Needs ").count(STAT_NAMES[ability.stat as usize], ability.needs);
    } else {
        amount(line, wolf, id);
    }
}
