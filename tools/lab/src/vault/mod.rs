//! The proof that every Vault can be solved, and the figures of each Vault of the series.

mod bot;
pub mod effort;
pub mod solver;

use crate::proof::progress;
use anyhow::{Context, Result, ensure};
pub use bot::Bot;
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    vault::{
        grid::{Place, SIDE, Way},
        leg::Leg,
        maze::{Maze, Season},
        puzzle::{Fate, Puzzle},
        series::Rank,
    },
};
use solver::{at, distances, floor, solve, timers};
use std::fmt::Write;

const SEEDS: usize = 1 << 16;

/// What one Vault was found to be like.
#[derive(Clone, Copy, Debug)]
struct Survey {
    /// Down, and up.
    lengths: [u8; 2],
    ghosts: u8,
    spikes: u8,
    /// Whether the walker reaches the first crystal, and the second.
    walked: [bool; 2],
}

/// Whether a walker that always takes the lasting tile nearest to the goal gets there. It is
/// spared the ghosts.
fn walker_arrives(leg: &Leg) -> bool {
    let nearness = |place: &Place| {
        let square = |a: u8, b: u8| u16::from(a.abs_diff(b)).pow(2);
        square(place.column, leg.goal.column) + square(place.row, leg.goal.row)
    };
    let end = (1..=leg.length).try_fold(leg.start, |wolf, step| {
        let neighbours = Way::ALL.into_iter().map(|way| wolf.next(way));
        neighbours.filter(|&tile| leg.life(tile, step) > 0).min_by_key(nearness)
    });
    end == Some(leg.goal)
}

/// Checks that plants grow on islands, and that the thaw bridges just the holes beside them.
fn check_thaw(maze: &Maze) -> Result<()> {
    let (down, up) = (maze.leg(Season::Frozen), maze.leg(Season::Thawed));
    let (frozen, thawed) = (floor(down), floor(up));
    let reached = distances(&frozen, down.start);
    ensure!(at(&reached, up.goal).flatten().is_some(), "the far exit is cut off before the thaw");
    for place in (0..maze.rows).flat_map(|row| (0..SIDE).map(move |x| Place::new(x, row))) {
        let is_ice = at(&frozen, place) == Some(true);
        let is_island = is_ice && at(&reached, place) == Some(None);
        ensure!(is_island || !maze.plants.has(place), "the plant at {place:?} is on no island");
        let by_plant = Way::ALL.into_iter().any(|way| maze.plants.has(place.next(way)));
        ensure!(at(&thawed, place) == Some(is_ice || by_plant), "wrong thaw at {place:?}");
    }
    Ok(())
}

/// Solves one Vault, and plays the solution by the game's rules.
fn survey(seed: Seed, rank: Rank) -> Result<Survey> {
    let mut puzzle = Puzzle::default();
    puzzle.make(seed, rank);
    check_thaw(puzzle.maze())?;
    for _ in 0..2 {
        puzzle.thaw();
        let leg = puzzle.leg();
        let timed = leg.falls_at.map(|row| row.map(|timer| timer.checked_sub(1)));
        ensure!(timers(leg) == Some(timed), "the timers are not the capped distances");
        for chosen in solve(leg, leg.spikes).context("no route survives")? {
            ensure!(puzzle.play(chosen), "{chosen:?} is refused in {:?}", puzzle.now());
        }
        ensure!(puzzle.now().fate == Fate::Arrived, "the solution ends in {:?}", puzzle.now());
    }
    ensure!(puzzle.is_won(), "the second crystal does not win");
    let legs = [Season::Frozen, Season::Thawed].map(|season| puzzle.maze().leg(season));
    Ok(Survey {
        lengths: legs.map(|leg| leg.length),
        ghosts: legs.iter().map(|leg| leg.ghosts.len() as u8).sum(),
        spikes: legs.iter().map(|leg| leg.spikes).sum(),
        walked: legs.map(walker_arrives),
    })
}

fn ranks() -> impl Iterator<Item = Rank> {
    std::iter::successors(Some(Rank::LESSON), |rank| rank.next())
}

fn mean(surveys: &[Survey], figure: impl Fn(&Survey) -> u8) -> f64 {
    surveys.iter().map(|survey| f64::from(figure(survey))).sum::<f64>() / surveys.len() as f64
}

/// Solves every Vault of the series for the first `seeds` seeds, and returns a table of figures.
fn prove_seeds(seeds: usize) -> Result<String> {
    let bar = progress("Vaults", seeds * usize::from(Rank::last().number()));
    let mut table = String::from(
        "| Vault | Steps down | Steps up | Ghosts a leg | Spikes a leg | Walker fails down | Up | Either |\n\
         |---|---|---|---|---|---|---|---|",
    );
    for rank in ranks() {
        let number = rank.number();
        let surveys = (0..seeds).into_par_iter().map(|seed| {
            bar.inc(1);
            survey(Seed(seed as u16), rank)
                .with_context(|| format!("seed {seed:04X}, Vault {number}"))
        });
        let surveys = surveys.collect::<Result<Vec<_>>>()?;
        write!(table, "\n| {number} |")?;
        for leg in 0..2 {
            let lengths = surveys.iter().map(|survey| survey.lengths[leg]);
            let (least, most) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
            write!(table, " {:.0} ({least}-{most}) |", mean(&surveys, |one| one.lengths[leg]))?;
        }
        let (ghosts, spikes) = (mean(&surveys, |one| one.ghosts), mean(&surveys, |one| one.spikes));
        write!(table, " {:.2} | {:.1} |", ghosts / 2.0, spikes / 2.0)?;
        let failing = [0..1, 1..2, 0..2]
            .map(|legs| mean(&surveys, |one| one.walked[legs.clone()].contains(&false).into()));
        failing.iter().try_for_each(|share| write!(table, " {:.1}% |", share * 100.0))?;
        ensure!(rank == Rank::LESSON || failing[2] > 0.5, "the walker wins most of Vault {number}");
    }
    bar.finish_and_clear();
    Ok(table)
}

pub fn prove() -> Result<String> {
    Ok(format!("Each Vault of all {SEEDS} seeds is solved, down and up.\n{}", prove_seeds(SEEDS)?))
}

#[cfg(test)]
mod tests;
