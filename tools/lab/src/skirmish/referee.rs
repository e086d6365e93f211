//! Plays a fight, and checks every step of it.

use super::Leader;
use anyhow::{Result, bail, ensure};
use rimefang::{
    dice::Dice,
    mode::Outcome,
    skirmish::rules::{Battle, Event, Forecast, Id, Mark},
};

const MOST_ROUNDS: u8 = 30;
const MOST_STEPS: usize = 400;

pub fn fight(battle: &mut Battle, dice: &mut Dice, leader: &mut Leader) -> Result<Outcome> {
    while battle.round() <= MOST_ROUNDS {
        Id::all().for_each(|id| battle.prepare(id, dice));
        leader.give_orders(battle);
        let mut forecast = Forecast::default();
        while !forecast.is_done() {
            forecast.advance(battle);
        }
        let events = round(battle, Some(dice))?;
        check_forecast(&forecast, battle, &events)?;
        if let Some(outcome) = battle.outcome() {
            return Ok(outcome);
        }
        check_nobody_is_stuck(battle, &events)?;
    }
    bail!("the fight does not end")
}

/// Plays one round, and returns all that happened in it.
pub fn round(battle: &mut Battle, mut dice: Option<&mut Dice>) -> Result<Vec<Event>> {
    battle.lock();
    let mut events = Vec::new();
    for _ in 0..MOST_STEPS {
        match battle.step(dice.as_deref_mut()) {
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

/// Each fighter takes exactly one turn, unless it fell or was interrupted first.
fn check_nobody_is_stuck(battle: &Battle, events: &[Event]) -> Result<()> {
    for &id in battle.timeline() {
        let turns = events.iter().filter(|e| matches!(e, Event::Turn(turn) if turn.actor == id));
        let stopped = events.iter().any(|event| {
            matches!(event, Event::Impact(i) if i.target == id && (i.killed || i.interrupted))
        });
        let turns = turns.count();
        ensure!(turns == 1 || turns == 0 && stopped, "{id:?} took {turns} turns");
    }
    Ok(())
}

/// Up to the first lucky blow every turn is as foretold, and with none, so is everything else.
fn check_forecast(forecast: &Forecast, battle: &Battle, events: &[Event]) -> Result<()> {
    ensure!(forecast.future().timeline() == battle.timeline(), "the timeline was not foretold");
    let (mut amounts, mut falls) = (Vec::new(), Vec::new());
    for event in events {
        match event {
            Event::Impact(impact) if impact.lucky => return Ok(()),
            Event::Impact(impact) => {
                if impact.direct {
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
