//! The proof that every Vault can be solved and that its tiles matter, with each Vault's figures.

mod bot;
pub mod picks;
pub mod solver;

use crate::{costliest, proof::progress};
use anyhow::{Context, Result, ensure};
pub use bot::Bot;
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    vault::{
        grid::{Place, Tile, Way},
        maze::{Maze, Season},
        puzzle::{Fate, Move, Puzzle},
        series::{Plan, Rank},
    },
};
use solver::{Board, Walker, spot, table};
use std::fmt::Write;

const SEEDS: usize = 1 << 16;
/// Every Vault is solved. The slower figures are taken on one seed in this many.
const SAMPLED: usize = 64;
const SEASONS: [Season; 2] = [Season::Frozen, Season::Thawed];

const WALKERS: [Walker; 3] = [Walker::Heading, Walker::Counting(0), Walker::Counting(3)];

/// The tiles that a chapter brings, and how many of them a plan asks for.
type Kind = (&'static [Tile], fn(&Plan) -> u8);
const KINDS: [Kind; 3] = [
    (&[Tile::Glaze], |plan| plan.glaze),
    (&[Tile::Switch, Tile::SunGate, Tile::MoonGate], |plan| plan.gates),
    (&[Tile::Hourglass], |plan| plan.hourglass.into()),
];

/// What one Vault was found to be like. Pairs are for the way down and the way up.
#[derive(Clone, Copy, Debug)]
struct Survey {
    lengths: [u8; 2],
    ghosts: u8,
    /// The game's own count of the work that its making took.
    effort: u16,
    sample: Option<Sample>,
}

#[derive(Clone, Copy, Debug)]
struct Sample {
    /// A leg's chance for each of the walkers.
    chances: [f64; WALKERS.len()],
    /// For each kind of tile, whether a solver that takes it for plain ice fails.
    blind_fails: [bool; KINDS.len()],
}

/// Checks that plants grow on islands, and that the thaw bridges just the holes beside them.
fn check_thaw(maze: &Maze) -> Result<()> {
    let [down, up] = &maze.legs;
    let frozen = Board::of(down).blind_to(&[Tile::Glaze]);
    let reached = frozen.distances(frozen.start);
    let is_reached = |place| reached[spot(place).1][spot(place).0].is_some();
    ensure!(is_reached(up.goal), "the far exit is cut off before the thaw");
    for place in Place::all() {
        let is_floor = down.floor[place] != Tile::Hole;
        let is_island = || is_floor && !is_reached(place);
        ensure!(!maze.plants[place] || is_island(), "the plant at {place:?} is on no island");
        let is_bridged =
            || Way::ALL.iter().any(|&way| maze.plants[place.next(way)]) && maze.outline.has(place);
        let thaws = up.floor[place] != Tile::Hole;
        ensure!(thaws == (is_floor || is_bridged()), "wrong thaw at {place:?}");
    }
    Ok(())
}

/// Whether these moves win a leg by the game's rules. Those that the game refuses do nothing.
fn wins(puzzle: &mut Puzzle, season: Season, moves: Option<Vec<Move>>) -> bool {
    puzzle.begin(season);
    for chosen in moves.unwrap_or_default() {
        puzzle.play(chosen);
    }
    puzzle.now().fate == Fate::Arrived
}

fn follow_hints(puzzle: &mut Puzzle) -> Fate {
    while puzzle.now().known_move(puzzle.leg()).is_some_and(|next| puzzle.play(next)) {}
    puzzle.now().fate
}

/// Solves both legs, and plays each solution by the game's rules. The game's hints must win too.
fn check(puzzle: &mut Puzzle) -> Result<()> {
    check_thaw(&puzzle.maze)?;
    for season in SEASONS {
        puzzle.begin(season);
        let (leg, board) = (puzzle.leg(), Board::of(puzzle.leg()));
        let timers = table(|place| leg.falls_at[place].checked_sub(1));
        ensure!(board.timers() == Some(timers), "the timers are not the capped distances");
        for chosen in board.solve_with(&timers).context("no route survives")? {
            ensure!(puzzle.play(chosen), "{chosen:?} is refused in {:?}", puzzle.now());
        }
        ensure!(puzzle.now().fate == Fate::Arrived, "the solution ends in {:?}", puzzle.now());
        puzzle.begin(season);
        ensure!(follow_hints(puzzle) == Fate::Arrived, "the hints end in {:?}", puzzle.now());
    }
    Ok(())
}

fn sample(puzzle: &mut Puzzle) -> Sample {
    let boards = SEASONS.map(|season| (season, Board::of(puzzle.maze.leg(season))));
    let mean = |walker| boards.iter().map(|(_, board)| board.chance(walker)).sum::<f64>() / 2.0;
    let blind_fails = KINDS.map(|(tiles, _)| {
        let mut legs = boards.iter().cloned();
        !legs.all(|(season, board)| wins(puzzle, season, board.blind_to(tiles).solve()))
    });
    Sample { chances: WALKERS.map(mean), blind_fails }
}

fn survey(seed: usize, rank: Rank, is_sampled: bool) -> Result<Survey> {
    let mut puzzle = Puzzle::default();
    let effort = puzzle.maze.make(rank.plan(), &mut rank.dice(Seed(seed as u16)));
    check(&mut puzzle).with_context(|| format!("seed {seed:04X}, Vault {}", rank.number()))?;
    let legs = &puzzle.maze.legs;
    Ok(Survey {
        lengths: [legs[0].length, legs[1].length],
        ghosts: legs.iter().map(|leg| leg.ghosts.len() as u8).sum(),
        effort,
        sample: is_sampled.then(|| sample(&mut puzzle)),
    })
}

/// The cases that must fail: Vaults that are spoilt in one thing each.
fn check_spoilt_vaults() -> Result<()> {
    type Spoiler = (&'static str, fn(&mut Maze));
    let spoilers: [Spoiler; 3] = [
        ("whose crystal lies under a shut gate", |maze| {
            let leg = &mut maze.legs[0];
            let switches = leg.floor.0.iter_mut().filter(|tile| **tile == Tile::Switch);
            switches.for_each(|tile| *tile = Tile::Ice);
            leg.floor[leg.goal] = Tile::MoonGate;
        }),
        ("with a wrong timer", |maze| maze.legs[1].falls_at[maze.outline.far] -= 1),
        ("whose hints stop short", |maze| maze.legs[0].route.truncate(5)),
    ];
    for (fault, spoil) in spoilers {
        let mut puzzle = Puzzle::default();
        puzzle.make(Seed(1), Rank::last());
        spoil(&mut puzzle.maze);
        ensure!(check(&mut puzzle).is_err(), "a Vault {fault} passes");
    }
    Ok(())
}

fn mean<T>(all: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    all.iter().map(figure).sum::<f64>() / all.len() as f64
}

/// An effort, with its seed and its Vault's number.
type Effort = (u32, u16, u8);

/// Solves every Vault of the first `seeds` seeds, and returns a table of figures, and the efforts.
fn prove_seeds(seeds: usize, sampled: usize) -> Result<(String, Vec<Effort>)> {
    check_spoilt_vaults()?;
    let bar = progress("Vaults", seeds * usize::from(Rank::last().number()));
    let mut table = String::from(
        "| Vault | Steps down | Steps up | Ghosts a leg | Heading wins | Counting wins | Looking ahead wins \
         | Blind to glaze fails | To gates | To hourglasses |\n|---|---|---|---|---|---|---|---|---|---|",
    );
    let mut efforts = Vec::new();
    for rank in Rank::all() {
        let number = rank.number();
        let surveys = (0..seeds).into_par_iter().map(|seed| {
            bar.inc(1);
            survey(seed, rank, seed % sampled == 0)
        });
        let surveys = surveys.collect::<Result<Vec<_>>>()?;
        efforts.extend(
            surveys.iter().zip(0..=u16::MAX).map(|(it, seed)| (it.effort.into(), seed, number)),
        );
        write!(table, "\n| {number} |")?;
        for leg in 0..2 {
            let lengths = surveys.iter().map(|survey| survey.lengths[leg]);
            let (least, most) = (lengths.clone().min().unwrap_or(0), lengths.max().unwrap_or(0));
            write!(
                table,
                " {:.0} ({least}-{most}) |",
                mean(&surveys, |it| it.lengths[leg].into())
            )?;
        }
        write!(table, " {:.1} |", mean(&surveys, |it| it.ghosts.into()) / 2.0)?;
        let samples = Vec::from_iter(surveys.iter().filter_map(|survey| survey.sample));
        for walker in 0..WALKERS.len() {
            write!(table, " {:.0}% |", 100.0 * mean(&samples, |it| it.chances[walker]))?;
        }
        for (kind, (tiles, count)) in KINDS.iter().enumerate() {
            let failing = mean(&samples, |it| it.blind_fails[kind].into());
            if count(rank.plan()) == 0 {
                ensure!(failing == 0.0, "Vault {number} has no {tiles:?}, but they matter");
                table += " |";
            } else {
                ensure!(failing > 0.5, "{tiles:?} matter in only {failing:.2} of Vault {number}");
                write!(table, " {:.0}% |", 100.0 * failing)?;
            }
        }
    }
    bar.finish_and_clear();
    Ok((table, efforts))
}

pub fn prove() -> Result<String> {
    let (table, efforts) = prove_seeds(SEEDS, SAMPLED)?;
    let shown = format!("Each Vault of all {SEEDS} seeds is solved; spoilt ones are not.\n{table}");
    Ok(format!("{shown}\n{}", costliest::check("vaults", efforts).context(shown.clone())?))
}

#[cfg(test)]
mod tests;
