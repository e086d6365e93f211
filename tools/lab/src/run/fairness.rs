//! The proof that no course of Run is unfair. docs/fairness.md says what it shows.

use super::{
    cross_check::{Help, Plans},
    guards, patterns, picture,
    site::{Site, Terms},
    solver,
    table::{self, Table},
};
use crate::proof::progress;
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    outfit::Hero,
    run::{
        pattern::SETS,
        phrases::{TABLE, TABLE_HEAD},
        piece::Piece,
        stage::DIRECTOR,
        start::{Rules, Start},
        units::Pace,
    },
};
use std::{fmt::Write, iter::repeat_n};

const SEEDS: u16 = 100;
/// Ten minutes: well into CLASSIC's last stage. Twice that is more than HUNT's day and night.
const TICKS: u32 = 36_000;

pub fn prove() -> Result<String> {
    let bar = progress("Solving phrases", (TABLE.len() - TABLE_HEAD) / 4);
    let table = Table::solve(&bar);
    bar.finish_and_clear();
    super::keep_fresh("src/run/phrases.bin", TABLE, &table.to_bytes())?;
    let proved: usize = table.phrases.iter().skip(1).map(|proved| proved.plans.len()).sum();
    let mut report = format!(
        "  {} phrases; {proved} of {} cases are proved\n",
        table.phrases.len() - 1,
        table.tried
    );
    for (score, stage) in DIRECTOR.0 {
        writeln!(report, "  from score {score}: {} phrases", table::phrases_of(stage).len())?;
    }
    let cases = patterns::prove_all()?;
    let (drawn, throws) =
        (SETS.iter().map(|set| set.patterns.len()), cases.iter().map(|case| case.throws));
    let (drawn, throws) = (drawn.sum::<usize>(), throws.sum::<usize>());
    writeln!(
        report,
        "  {drawn} patterns in {} cases, with a way on from all {throws} throws",
        cases.len()
    )?;
    let places = cases.par_iter().map(|case| guards::lives_anywhere(&case.site));
    let (places, ends) = (places.sum::<Result<usize>>()?, guards::prove_ends()?);
    writeln!(
        report,
        "  a guarded wolf lives in {places} places, and {ends} ends of a guard are in time"
    )?;
    let passed = cross_check(&Plans::new(&table.phrases, &cases))?;
    writeln!(
        report,
        "  {SEEDS} seeds, each for a dash, the finale and three long games, jittered: {passed} phrases, no death"
    )?;
    let refusals = [
        refuse_a_longer_pit()?,
        patterns::refuse_a_doomed_bounce()?,
        guards::refuse_a_shorter_rest()?,
    ];
    Ok(report + &refusals.map(|refusal| format!("  {refusal}")).join("\n"))
}

fn cross_check(plans: &Plans) -> Result<usize> {
    let bar = progress("Playing by the plans", SEEDS.into());
    let games = (0..SEEDS).into_par_iter().map(|number| {
        let seed = Seed(number.wrapping_mul(163));
        let hunt =
            Start { hero: Hero::numbered((number % 5) as u8), ..Start::alone(seed, Rules::Hunt) };
        bar.inc(1);
        Ok(plans.play(Start::dash(seed, (number % 3) as u8), Help::None, TICKS)?
            + plans.play(Start::alone(seed, Rules::Classic), Help::None, TICKS)?
            + plans.play(Start::finale(seed), Help::None, TICKS)?
            + plans.play(hunt, Help::None, 2 * TICKS)?
            + plans.play(hunt, Help::Guards, 2 * TICKS)?)
    });
    let passed = games.sum();
    bar.finish_and_clear();
    passed
}

/// A phrase that is one pit of this many columns.
pub fn pit(columns: u8) -> Vec<Piece> {
    let wider = usize::from(columns - Piece::Pit.width());
    [Piece::Pit].into_iter().chain(repeat_n(Piece::Wider, wider)).collect()
}

/// Shows that the proof can fail.
fn refuse_a_longer_pit() -> Result<String> {
    let terms = Terms::fair(Pace::ALL[0]);
    let refused =
        (2..10).find(|&columns| solver::solve(&Site::new(&pit(columns), terms)).is_none());
    let columns = refused.context("the solver accepts a pit of any length")?;
    ensure!(columns > 2, "the solver refuses every pit");
    let path = super::picture_path("refused");
    picture::draw(&Site::new(&pit(columns), terms), None, &path)?;
    let (speed, longest) = (terms.pace.speed(), columns - 1);
    Ok(format!(
        "at speed {speed} a pit of {longest} columns is proved and one of {columns} refused: {}",
        path.display()
    ))
}
