//! Picks the Vaults that a series deals from all that the seeds make: those in which every tile
//! matters both ways, and which are as hard as their place in the series asks.

use super::{
    KINDS, SEASONS, SEEDS, mean,
    solver::{Board, Walker},
    wins,
};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    vault::{
        grid::{Place, Tile},
        leg::Leg,
        puzzle::Puzzle,
        series::{Chapter, Plan, Rank},
    },
};
use std::{env, fmt::Write, fs};

const FILE: &str = "res/vault/picks.csv";
const KEPT: usize = 128;
const WALKERS: [Walker; 2] = [Walker::Heading, Walker::Counting(3)];

struct Candidate {
    seed: u16,
    hardness: f64,
    /// These three are the means of its two legs.
    chances: [f64; WALKERS.len()],
    steps: f64,
    ghosts: f64,
}

/// The places of the way that the game knows, from its start.
fn way(leg: &Leg) -> Vec<Place> {
    let mut places = vec![leg.start];
    for &step in &leg.route {
        places.push(leg.floor.landing(places[places.len() - 1], step));
    }
    places
}

/// Whether the climb crosses a bridge, and each leg has its ghosts and needs all that its plan has:
/// every kind of tile, a switch, and where there are hunters, a spike.
fn is_sound(puzzle: &mut Puzzle, plan: &Plan) -> bool {
    let [down, up] = &puzzle.maze.legs;
    way(up).iter().any(|&place| down.floor[place] == Tile::Hole)
        && SEASONS.into_iter().all(|season| {
            let leg = puzzle.maze.leg(season);
            let (board, ghosts) = (Board::of(leg), leg.ghosts.len() as u8);
            let kinds = KINDS.iter().filter(|(_, count)| count(plan) > 0).map(|kind| kind.0);
            let mut kinds = kinds.chain((plan.switches > 0).then_some(&[Tile::Switch][..]));
            2 * ghosts >= plan.ghosts
                && (plan.hunters == 0 || leg.spikes > 0)
                && kinds.all(|it| !wins(puzzle, season, board.clone().blind_to(it).solve()))
        })
}

/// A leg counts a point for each halving of the chance of a walker who looks ahead, and less for
/// what else takes thought. The easier leg counts twice.
fn weigh(seed: u16, rank: Rank) -> Option<Candidate> {
    let mut puzzle = Puzzle::default();
    puzzle.make(Seed(seed), rank);
    is_sound(&mut puzzle, rank.plan()).then_some(())?;
    let legs = &puzzle.maze.legs;
    let chances = legs.each_ref().map(|leg| WALKERS.map(|walker| Board::of(leg).chance(walker)));
    let [down, up] = [0, 1].map(|nth| {
        let (leg, [heading, looking]) = (&legs[nth], chances[nth].map(|it| -it.max(0.002).log2()));
        let (way, left) = (way(leg), |place: &Place| place.steps_to(leg.goal));
        let retreats = way.array_windows().filter(|[from, to]| left(to) > left(from)).count();
        // Stepping off a switch and on again is the commonest use of an hourglass, and soon learnt.
        let is_stock =
            |[first, _, last]: &[Place; 3]| first == last && leg.floor[*last] == Tile::Switch;
        let stock = f64::from(way.array_windows().any(is_stock));
        looking + 0.2 * (heading + retreats.min(6) as f64) + 0.05 * f64::from(leg.length) - stock
    });
    Some(Candidate {
        seed,
        hardness: down + up + down.min(up),
        chances: [0, 1].map(|walker| mean(&chances, |leg| leg[walker])),
        steps: mean(legs, |leg| leg.route.len() as f64),
        ghosts: mean(legs, |leg| leg.ghosts.len() as f64),
    })
}

/// The share of the sound Vaults that are easier than those picked. A chapter begins gently.
fn grade(rank: Rank) -> f64 {
    match (rank.opens_chapter(), rank.plan().chapter) {
        (true, Chapter::Frost) => 0.5,
        (true, _) => 0.8,
        (false, Chapter::Frost) if !rank.closes_chapter() => 0.7,
        (false, Chapter::Frost) => 0.95,
        (false, _) => 1.0,
    }
}

/// Fails unless the file has the picks. With `RIMEFANG_BLESS=1` it writes them there.
pub fn prove() -> Result<String> {
    let mut file = String::from("number,seeds\n");
    let mut table = String::from(
        "| Vault | Sound seeds | Steps a leg | Ghosts a leg | Heading wins | Looking ahead wins |\n\
         |---|--:|--:|--:|--:|--:|",
    );
    for rank in Rank::all() {
        let seeds = (0..SEEDS).into_par_iter();
        let mut sound: Vec<_> = seeds.filter_map(|seed| weigh(seed as u16, rank)).collect();
        let (number, count) = (rank.number(), sound.len());
        ensure!(count >= KEPT, "only {count} seeds make a sound Vault {number}");
        // Whole thousandths, so that no machine's rounding changes the order.
        sound.sort_by_key(|it| (it.hardness * 1000.0).round() as u32);
        let picks = &sound[((count - KEPT) as f64 * grade(rank)) as usize..][..KEPT];
        let seeds = Vec::from_iter(picks.iter().map(|it| it.seed.to_string()));
        writeln!(file, "{number},{}", seeds.join(" "))?;
        let (steps, ghosts) = (mean(picks, |it| it.steps), mean(picks, |it| it.ghosts));
        let [heading, looking] = [0, 1].map(|nth| 100.0 * mean(picks, |it| it.chances[nth]));
        write!(
            table,
            "\n| {number} | {count} | {steps:.0} | {ghosts:.1} | {heading:.1}% | {looking:.0}% |"
        )?;
    }
    let path = rimekit_toolchain::root().join(FILE);
    if env::var_os("RIMEFANG_BLESS").is_some() {
        fs::write(&path, &file)?;
    }
    ensure!(
        fs::read_to_string(path)? == file,
        "{table}\n{FILE} is out of date; run this with RIMEFANG_BLESS=1 to write it"
    );
    Ok(table)
}
