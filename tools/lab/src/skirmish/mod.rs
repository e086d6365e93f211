//! The Skirmish's bots, and the proofs that its fights are sound and that orders matter.

mod bot;
mod planner;
pub mod playthrough;
mod referee;
#[cfg(test)]
mod tests;

use crate::proof::progress;
use anyhow::{Context, Result, ensure};
pub use bot::Bot;
pub use planner::Leader;
use rayon::prelude::*;
use rimefang::{
    dice::{Dice, Seed},
    mode::Outcome,
    skirmish::rules::{
        Battle, Campaign, Id,
        tables::{FightId, GearId},
    },
};
use std::fmt::Write;

const FIGHTS: u16 = 10_000;
const LADDERS: u16 = 400;

/// One refereed fight from anywhere in the tables, under random orders and in random gear.
/// Returns how many rounds it took.
fn random_fight(seed: Seed) -> Result<u8> {
    let mut dice = Dice::stream(seed, 1);
    let (fights, gear): (Vec<_>, Vec<_>) = (FightId::all().collect(), GearId::all().collect());
    let fight = *dice.pick(&fights).context("no fights")?;
    let mut campaign = Campaign::at(seed, fight, dice.below(12) as u8);
    let mut battle = Battle::default();
    campaign.begin(&mut battle);
    for wolf in &mut campaign.pack {
        wolf.wear(*dice.pick(&gear).context("no gear")?);
    }
    campaign.begin(&mut battle);
    referee::fight(&mut battle, &mut campaign.dice, &mut Leader::Random(dice))
        .with_context(|| format!("seed {:04X}, {}", seed.0, fight.get().name))?;
    Ok(battle.round())
}

/// Plays a campaign until it is lost or over, and returns how many fights were won in it.
fn wins(mut campaign: Campaign, mut leader: Leader) -> Result<u8> {
    let (mut battle, before) = (Battle::default(), campaign.wins);
    loop {
        campaign.begin(&mut battle);
        if referee::fight(&mut battle, &mut campaign.dice, &mut leader)? == Outcome::Lost {
            break;
        }
        campaign.win(&battle);
        if campaign.next_fight().is_none() {
            break;
        }
        Id::all().for_each(|id| campaign.grow(&battle, id));
        campaign.find_gear();
        campaign.move_on(0);
    }
    Ok(campaign.wins - before)
}

/// Makes a bot for a seed.
type Recruit = fn(Seed) -> Leader;

const PLANNER: Recruit = |_| Leader::Planner;
const RANDOM: Recruit = |seed| Leader::Random(Dice::stream(seed, 1));

/// For each fight of the ladder, on how many of the first `seeds` seeds a bot wins it.
fn climbs(seeds: u16, recruit: Recruit) -> Result<Vec<usize>> {
    let climb = |seed| wins(Campaign::ladder(Seed(seed)), recruit(Seed(seed)));
    let heights = (0..seeds).into_par_iter().map(climb).collect::<Result<Vec<_>>>()?;
    let reached = |rung| heights.iter().filter(|&&height| height > rung).count();
    Ok((0..Campaign::ladder_length()).map(reached).collect())
}

pub fn prove() -> Result<String> {
    let bar = progress("skirmish", FIGHTS.into());
    let fights = (0..FIGHTS).into_par_iter().map(|seed| random_fight(Seed(seed)));
    let rounds = fights.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();
    let longest = rounds.iter().max().unwrap_or(&0);
    let mut report = format!("{FIGHTS} random fights all end, the longest in round {longest}.\n");
    writeln!(
        report,
        "Seeds in {LADDERS} on which a bot wins each fight of the ladder; each room:"
    )?;
    let idle: Recruit = |_| Leader::Idle;
    let mut tops = Vec::new();
    for (name, recruit) in [("planning", PLANNER), ("random", RANDOM), ("no orders", idle)] {
        let reached = climbs(LADDERS, recruit)?;
        let room = |(visit, won)| {
            let play = |seed| wins(Campaign::room(Seed(seed), visit, won), recruit(Seed(seed)));
            (0..LADDERS).into_par_iter().map(|seed| play(seed).map(u16::from)).sum::<Result<u16>>()
        };
        let rooms = [(0, 0), (1, 0), (1, 1)].into_iter().map(room).collect::<Result<Vec<_>>>()?;
        writeln!(report, "  {name:9} {reached:3?}; {rooms:3?}")?;
        tops.push(reached.last().copied().unwrap_or(0) * 100 / usize::from(LADDERS));
    }
    ensure!(tops[0] > 60, "{report}The planning bot must win on most seeds.");
    ensure!(tops[1] < 5, "{report}The random bot must seldom win.");
    Ok(report)
}
