//! Plays a fight, and checks every step of it.

use super::Leader;
use crate::proof::progress;
use anyhow::{Context, Result, bail, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::{Dice, Seed},
    mode::Outcome,
    outfit::Hero,
    skirmish::rules::{
        Battle, Event, Forecast, Id, Journey, Mark, Side,
        tables::{FightId, GearId},
    },
};

const FIGHTS: u16 = 10_000;
const MOST_ROUNDS: u8 = 30;
const MOST_STEPS: usize = 400;

pub fn prove() -> Result<String> {
    let bar = progress("skirmish", FIGHTS.into());
    let fights = (0..FIGHTS).into_par_iter().map(|seed| random_fight(Seed(seed)));
    let rounds = fights.inspect(|_| bar.inc(1)).collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();
    let (longest, all) = (rounds.iter().max().unwrap_or(&0), rounds.iter().sum::<u32>());
    Ok(format!(
        "{FIGHTS} random fights all end, the longest in round {longest}. All {all} rounds were as foretold.\n"
    ))
}

/// One fight from anywhere in the tables, under random orders and in random gear. Returns how many
/// rounds it took.
pub fn random_fight(seed: Seed) -> Result<u32> {
    let mut dice = Dice::stream(seed, 1);
    let (fights, gear): (Vec<_>, Vec<_>) = (FightId::all().collect(), GearId::all().collect());
    let chosen = *dice.pick(&fights).context("no fights")?;
    let mut journey = Journey::empty(seed, Hero::numbered(dice.below(5) as u8));
    journey.face(chosen, chosen.get().wolves, dice.below(24) as u8);
    for wolf in &mut journey.pack {
        wolf.wear(*dice.pick(&gear).context("no gear")?);
    }
    let mut battle = Battle::default();
    journey.begin(&mut battle);
    fight(&mut battle, &mut journey.dice, &mut Leader::Random(dice))
        .with_context(|| format!("seed {:04X}, {}", seed.0, chosen.get().name))?;
    Ok(battle.round().into())
}

fn fight(battle: &mut Battle, dice: &mut Dice, leader: &mut Leader) -> Result<Outcome> {
    while battle.round() <= MOST_ROUNDS {
        battle.muster(dice);
        leader.give_orders(battle);
        let mut forecast = Forecast::default();
        while !forecast.is_done() {
            forecast.advance(battle);
        }
        let events = round(battle)?;
        check_forecast(&forecast, battle, &events)?;
        if let Some(outcome) = battle.outcome() {
            return Ok(outcome);
        }
        check_nobody_is_stuck(battle, &events)?;
    }
    bail!("the fight does not end")
}

/// Plays one round, and returns all that happened in it.
pub fn round(battle: &mut Battle) -> Result<Vec<Event>> {
    battle.lock();
    let mut events = Vec::new();
    for _ in 0..MOST_STEPS {
        match battle.step() {
            Event::Quiet => {}
            Event::RoundOver | Event::FightOver(_) => return Ok(events),
            event => {
                check_sides(&event)?;
                check_engagements(battle)?;
                events.push(event);
            }
        }
    }
    bail!("a chain of triggers does not end: {events:?}")
}

fn check_sides(event: &Event) -> Result<()> {
    let Event::Impact(impact) = event else { return Ok(()) };
    let friendly = impact.source.side() == impact.target.side();
    let sound = match impact.mark {
        // Bleeding and the like hurt their holder.
        Mark::Damage if !impact.direct => !friendly || impact.source == impact.target,
        Mark::Damage | Mark::Dodge | Mark::Taunt => !friendly,
        Mark::Heal | Mark::Shield | Mark::Summon | Mark::Cold => friendly,
        Mark::Buff => true,
    };
    ensure!(sound, "a blow reached the wrong side: {impact:?}");
    Ok(())
}

fn check_engagements(battle: &Battle) -> Result<()> {
    for id in Id::all() {
        let fighter = &battle[id];
        ensure!(fighter.health <= fighter.full_health, "{id:?} has too much health");
        ensure!(fighter.engaged().count() <= usize::from(fighter.slots), "{id:?} holds too many");
        for other in fighter.engaged() {
            let once = fighter.engaged().filter(|&held| held == other).count() == 1;
            let mutual = battle.are_engaged(other, id) && other.side() != id.side();
            ensure!(once && mutual && battle[other].stands(), "{id:?} wrongly holds {other:?}");
        }
    }
    Ok(())
}

/// Each fighter takes exactly one turn, unless it fell or was interrupted first, or has nobody to fight.
fn check_nobody_is_stuck(battle: &Battle, events: &[Event]) -> Result<()> {
    for &id in battle.timeline() {
        let turns = events.iter().filter(|e| matches!(e, Event::Turn(turn) if turn.actor == id));
        let stopped = events.iter().any(|event| {
            matches!(event, Event::Impact(i) if i.target == id && (i.killed || i.interrupted))
        });
        let is_idle = id == Id::CUB || battle.count(Side::Foes) == 0;
        let turns = turns.count();
        ensure!(turns == 1 || turns == 0 && (stopped || is_idle), "{id:?} took {turns} turns");
    }
    Ok(())
}

/// Every turn, every fall and every fighter's state at the end is as foretold.
fn check_forecast(forecast: &Forecast, battle: &Battle, events: &[Event]) -> Result<()> {
    ensure!(forecast.future().timeline() == battle.timeline(), "the timeline was not foretold");
    let (mut amounts, mut falls) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Impact(impact) => {
                if impact.direct && impact.mark != Mark::Summon {
                    amounts.push((impact.source, impact.amount));
                }
                falls.extend(impact.killed.then_some(impact.target));
            }
            Event::Turn(turn) => {
                let foretold = forecast.prospect(turn.actor).turn;
                ensure!(foretold == Some(*turn), "{turn:?} was foretold as {foretold:?}");
            }
            _ => {}
        }
    }
    for id in Id::all() {
        let amount: u16 = amounts.iter().filter(|(by, _)| *by == id).map(|(_, a)| a).sum();
        let prospect = forecast.prospect(id);
        let told = prospect.amount == amount && prospect.falls == falls.contains(&id);
        ensure!(told && forecast.future()[id] == battle[id], "{id:?} was not foretold");
    }
    Ok(())
}
