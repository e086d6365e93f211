//! After a win: what each wolf gained, and the choice of gear.

use super::line::Line;
use crate::ui::icons;
use crate::{
    art::skirmish::ICONS,
    skirmish::rules::{
        Campaign, Id, Offer, Stats,
        tables::{AbilityId, Stat},
    },
};

const STAT_NAMES: [&str; 3] = ["STR", "WIT", "AGI"];

#[inline(never)]
fn gains(line: &mut Line, stats: Stats) {
    for stat in Stat::ALL.into_iter().filter(|&stat| stats[stat] != 0) {
        line.text(" ").text(STAT_NAMES[stat as usize]).text("+").number(stats[stat].into());
    }
}

/// A heading, and then a row for each wolf.
pub fn growth(campaign: &Campaign, row: u8) -> Line {
    let mut line = Line::strip();
    let Some(id) = row.checked_sub(1).map(Id) else {
        line.text("SKILLS GROW WITH USE").at(28).text("SCORE ").number(campaign.score);
        return line;
    };
    let Some(wolf) = campaign.pack.get(id.index()) else { return Line::new() };
    let growth = &campaign.growth[id.index()];
    line.tag(id).text(" ").text(wolf.breed.get().name).at(9).text(" HP+").number(growth.health);
    gains(&mut line, growth.stats);
    if let Some(ability) = growth.learnt {
        let name = ability.get().name;
        line.text(if line.room() < name.len() + 6 { " " } else { " NEW: " }).text(name);
    }
    line
}

#[inline(never)]
pub fn offer(line: &mut Line, campaign: &Campaign, place: u8, row: u8) {
    let offer = campaign.offers.get(usize::from(place));
    let count = campaign.offers.len() as u16;
    match (row, offer) {
        (5, None) if count == 0 => {
            line.at(15).text(icons!("Ⓐ GO ON"));
        }
        (5, _) => {
            line.text("<>CHOICE ").number(u16::from(place) + 1).text("/").number(count + 1);
            line.at(20).text(if offer.is_some() {
                icons!("Ⓐ TAKE AND GO ON")
            } else {
                icons!("Ⓐ GO ON")
            });
        }
        (2, None) => {
            line.at(8).gold(if count == 0 {
                "NO BETTER GEAR IS FOUND"
            } else {
                "KEEP THE GEAR WE HAVE"
            });
        }
        (_, Some(offer)) => gear(line, campaign, *offer, row),
        _ => {}
    }
}

/// What the wolf still lacks for the first or the second skill of the gear on offer.
#[inline(never)]
pub fn need(campaign: &Campaign, place: u8, skill: u8) -> Line {
    let Some(offer) = campaign.offers.get(usize::from(place)) else { return Line::new() };
    let (mut wolf, gear) = (campaign.pack[offer.wolf.index()], offer.gear.get());
    wolf.wear(offer.gear);
    let ability = if skill == 0 { gear.first } else { gear.second }.get();
    let has = wolf.stats()[ability.stat];
    if has >= ability.needs {
        return Line::new();
    }
    let mut line = Line::strip();
    line.text(ability.name).text(" NEEDS ").text(STAT_NAMES[ability.stat as usize]).text(" ");
    line.number(ability.needs.into()).text(" (HAS ").number(has.into()).text(")");
    line
}

fn gear(line: &mut Line, campaign: &Campaign, Offer { wolf: id, gear }: Offer, row: u8) {
    let (wolf, new) = (&campaign.pack[id.index()], gear.get());
    let old = wolf.gear[new.worn as usize].get();
    let skill = |line: &mut Line, ability: AbilityId, half: u8| {
        let ability = ability.get();
        line.icon(&ICONS, ability.icon as u16, half).text(" ");
        if half == 1 {
            line.text(ability.text);
            return;
        }
        line.gold(ability.name);
    };
    match row {
        0 => {
            line.gold(new.name).text(" FOR ").tag(id).text(" ").text(wolf.breed.get().name);
            gains(line, new.stats());
            if new.health != 0 {
                line.text(" HP+").number(new.health);
            }
        }
        1 | 2 => skill(line, new.first, row - 1),
        _ => skill(line, new.second, row - 3),
    }
    let (lost, kept) = if row == 1 { (old.first, new.first) } else { (old.second, new.second) };
    if row % 2 == 1 && lost != kept {
        line.at(18).text("REPLACES ").text(lost.get().name);
    }
}
