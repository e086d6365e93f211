//! Checks that HUNT keeps showing a good player new things.

use super::{
    bot::{Bot, Skill},
    seeds, survival,
};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    run::{
        Rules,
        body::Events,
        game::Game,
        hazard::Hazard,
        stage::Scenery,
        start::Start,
        track::{Column, Ground, Prize, Shelf},
        units::TICKS_A_SECOND,
    },
};
use std::{collections::BTreeMap, fmt::Write};

const SECOND: u32 = TICKS_A_SECOND as u32;
const EIGHT_MINUTES: u32 = 480 * SECOND;
const LONGEST_LULL: u32 = 30 * SECOND;
const LONGEST_HUNGER: u32 = 6 * SECOND;

/// What a bot met in eight minutes.
#[derive(Debug, Default)]
pub struct Timeline {
    /// The tick at which it first came to each thing.
    pub firsts: BTreeMap<String, u32>,
    /// The most ticks between two columns with a prize.
    pub longest_hunger: u32,
    pub scenery_ticks: [u32; Scenery::ALL.len()],
}

/// What a player would call different things. A scenery by night is not a new one.
fn sights(column: &Column) -> Vec<String> {
    let hazard = column.hazard.map(|hazard| match hazard {
        Hazard::LowBee | Hazard::HighBee => "Bee".into(),
        _ => format!("{hazard:?}"),
    });
    let sights = [
        Some(format!("{:?}", column.scenery)),
        hazard,
        column.chase.map(|chase| format!("{chase:?} chase")),
        column.shelf.filter(|&shelf| shelf != Shelf::Free).map(|shelf| format!("{shelf:?}")),
        (column.ground != Ground::Firm).then(|| format!("{:?}", column.ground)),
        (column.prize != Prize::Meat).then(|| format!("{:?}", column.prize)),
        column.pit.then(|| "Pit".into()),
        column.gust.then(|| "Gust".into()),
        column.night.then(|| "Night".into()),
        (column.ceiling != Column::OPEN_SKY).then(|| "Wall".into()),
    ];
    sights.into_iter().flatten().collect()
}

impl Timeline {
    /// The bot has a coat at all times, so that it always gets to the end.
    pub fn of(skill: Skill, seed: Seed) -> Self {
        let (mut game, mut bot) =
            (Game::new(Start::alone(seed, Rules::Hunt)), Bot::new(skill, seed));
        let (mut timeline, mut fed, mut seen) = (Self::default(), 0, None);
        for tick in 0..EIGHT_MINUTES {
            game.wolves[0].coat = true;
            game.tick([bot.controls(&game, 0); 2]);
            let column = game.track.at(game.x());
            timeline.scenery_ticks[column.scenery as usize] += 1;
            fed = if column.has_prize() { tick } else { fed };
            timeline.longest_hunger = timeline.longest_hunger.max(tick - fed);
            let is_new = seen.replace(column.number) != Some(column.number);
            let frenzy = game.wolves[0].events.contains(Events::FRENZY).then(|| "Frenzy".into());
            for sight in is_new.then(|| sights(column)).into_iter().flatten().chain(frenzy) {
                timeline.firsts.entry(sight).or_insert(tick);
            }
        }
        timeline
    }

    /// The most ticks with nothing new, and the tick at which they began.
    pub fn longest_lull(&self) -> (u32, u32) {
        let mut ticks: Vec<_> = self.firsts.values().copied().chain([EIGHT_MINUTES]).collect();
        ticks.sort();
        ticks.windows(2).map(|pair| (pair[1] - pair[0], pair[0])).max().unwrap_or_default()
    }
}

pub fn prove_pace() -> Result<String> {
    let timelines: Vec<_> = seeds(12).map(|seed| Timeline::of(Skill::GOOD, seed)).collect();
    let most = |of: fn(&Timeline) -> u32| timelines.iter().map(of).max().unwrap_or_default();
    let (lull, lull_from) = timelines.iter().map(Timeline::longest_lull).max().unwrap_or_default();
    let hunger = most(|timeline| timeline.longest_hunger);
    let stay = most(|timeline| timeline.scenery_ticks.into_iter().max().unwrap_or_default());
    let median = |sight: &String| {
        let ticks = timelines.iter().filter_map(|timeline| timeline.firsts.get(sight).copied());
        survival::median(ticks) / SECOND
    };
    let mut firsts: Vec<_> =
        timelines[0].firsts.keys().map(|sight| (median(sight), sight)).collect();
    firsts.sort();
    let mut report = String::from(" ");
    for (second, sight) in firsts {
        write!(report, " {}:{:02} {sight},", second / 60, second % 60)?;
    }
    let seconds = |ticks: u32| ticks as f32 / SECOND as f32;
    write!(
        report,
        "\n  at most {:.1} s with nothing new (from {:.0} s), {:.1} s with no meat, and {:.0} s in one scenery",
        seconds(lull),
        seconds(lull_from),
        seconds(hunger),
        seconds(stay)
    )?;
    ensure!(
        lull <= LONGEST_LULL && hunger < LONGEST_HUNGER && stay <= EIGHT_MINUTES / 4,
        "{report}"
    );
    Ok(report)
}
