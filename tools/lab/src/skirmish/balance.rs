//! How far each way of playing gets, and how hard each fight is.

use super::{
    Habit, Leader,
    travel::{fight, travel},
};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::{Dice, Seed},
    mode::Outcome,
    outfit::Hero,
    skirmish::rules::{
        DEPTHS, Journey, STEPS,
        tables::{FightId, Goal, Place},
    },
};
use std::fmt::Write;

const SEEDS: u16 = 200;
/// The wins with which a journey is in its last third.
pub const LAST_THIRD: usize = STEPS as usize - DEPTHS.len();

/// For each number of wins from 1, the percentage of the first `seeds` on which a bot gets them.
pub fn reach(seeds: u16, leader: impl Fn(Seed) -> Leader + Sync) -> Vec<usize> {
    let play = |seed| travel(Seed(seed), leader(Seed(seed)), |_, _| ()).tally.wins;
    let wins: Vec<_> = (0..seeds).into_par_iter().map(play).collect();
    (1..=STEPS).map(|step| percent(wins.iter().map(|&won| won >= step))).collect()
}

fn percent(trials: impl Iterator<Item = bool> + Clone) -> usize {
    100 * trials.clone().filter(|&it| it).count() / trials.count().max(1)
}

fn regular(seed: Seed) -> Leader {
    Leader::Regular(Dice::stream(seed, 1))
}

/// A fight that the planner came to, and whether it, and others with the same pack, win it.
pub struct Trial {
    pub fight: FightId,
    /// The planner, the regular, the killer, and the habit of Defy.
    pub wins: [bool; 4],
}

pub fn trials(seeds: u16) -> Vec<Trial> {
    let journey = |seed| {
        let mut trials = Vec::new();
        travel(Seed(seed), Leader::Planner, |before, battle| {
            let wins = |mut leader| fight(&mut before.clone(), &mut leader).0 == Outcome::Won;
            let [regular, killer, habit] =
                [regular(Seed(seed)), Leader::Killer, Leader::Habit(Habit::Defy)].map(wins);
            let planner = battle.outcome() == Some(Outcome::Won);
            trials.push(Trial { fight: before.fight, wins: [planner, regular, killer, habit] });
        });
        trials
    };
    (0..seeds).into_par_iter().flat_map(journey).collect()
}

/// Each bot's percentage of wins in the trials that are wanted.
pub fn shares(trials: &[Trial], is_wanted: impl Fn(FightId) -> bool) -> [usize; 4] {
    let wanted = || trials.iter().filter(|trial| is_wanted(trial.fight));
    [0, 1, 2, 3].map(|bot| percent(wanted().map(|trial| trial.wins[bot])))
}

fn rooms(report: &mut String) -> Result<()> {
    writeln!(report, "The Den's first room, and its second with three wolves and with four:")?;
    for (name, leader) in [("Regular", regular(Seed(0))), ("Idle", Leader::Habit(Habit::Idle))] {
        let share = |(visit, wins)| {
            let play = |seed| {
                let mut journey = Journey::empty(Seed(seed), Hero::numbered(seed as u8 % 5));
                journey.enter_room(visit, wins);
                fight(&mut journey, &mut leader.clone()).0 == Outcome::Won
            };
            percent(Vec::from_iter((0..SEEDS).map(play)).into_iter())
        };
        writeln!(report, "  {name:36} {:3?}", [(0, 0), (1, 0), (1, 1)].map(share))?;
    }
    Ok(())
}

pub fn prove() -> Result<String> {
    let mut report = format!("Percent of {SEEDS} seeds on which a bot wins each of the fights:\n");
    let mut row = |name: &str, reach: Vec<usize>| {
        report += &format!("  {name:36} {reach:3?}\n");
        reach
    };
    let planner = row("Plans each round", reach(SEEDS, |_| Leader::Planner));
    row("Tries a few orders for each wolf", reach(SEEDS, regular));
    row("Plans, but only to kill", reach(SEEDS, |_| Leader::Killer));
    let habits = Habit::ALL.map(|(habit, name)| row(name, reach(SEEDS, |_| Leader::Habit(habit))));
    let trials = trials(SEEDS);
    writeln!(report, "Percent won with the planner's pack: planner, regular, killer, Defy.")?;
    for fight in FightId::all().filter(|fight| fight.get().place == Place::Ladder) {
        writeln!(report, "  {:36} {:3?}", fight.get().name, shares(&trials, |it| it == fight))?;
    }
    let goals = [Goal::Kill, Goal::Last, Goal::Guard, Goal::Caller].map(|goal| {
        let shares = shares(&trials, |fight| fight.get().goal == goal);
        report += &format!("  Objective: {:25} {shares:3?}\n", format!("{goal:?}"));
        shares
    });
    rooms(&mut report)?;
    let wins = planner[usize::from(STEPS) - 1];
    ensure!((51..100).contains(&wins), "{report}The planner must win most journeys, but not all.");
    let steepest = planner.windows(2).map(|pair| pair[0] - pair[1]).max();
    ensure!(steepest < Some(15), "{report}No step may be a wall.");
    let best_habit = habits.iter().map(|reach| reach[LAST_THIRD - 1]).max();
    ensure!(best_habit < Some(20), "{report}No habit may reach the last third on 20% of seeds.");
    let is_lost = |[planner, _, killer, _]: &[usize; 4]| *killer < 50 && *planner > 80;
    ensure!(
        goals[1..].iter().all(is_lost),
        "{report}Only killing must lose most fights of each other objective."
    );
    Ok(report)
}
