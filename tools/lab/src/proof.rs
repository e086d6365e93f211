//! What the exhaustive proofs share: their list, their report, their seeds and their progress bar.

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rimefang::dice::{Dice, Seed};
use std::{
    env,
    sync::LazyLock,
    time::{Instant, SystemTime},
};

/// A claim that is too slow to check in the tests.
#[derive(Clone, Copy, Debug)]
pub struct Proof {
    pub name: &'static str,
    /// Returns a summary of what was shown, or the case that fails.
    pub run: fn() -> Result<String>,
}

/// Runs the proofs whose names start with `which`. One that fails does not stop the others.
pub fn run(proofs: &[Proof], which: &str) -> Result<()> {
    let chosen: Vec<_> = proofs.iter().filter(|proof| proof.name.starts_with(which)).collect();
    let names: Vec<_> = proofs.iter().map(|proof| proof.name).collect();
    ensure!(!chosen.is_empty(), "no proof is called `{which}`; there are: {}", names.join(", "));
    let mut failed = Vec::new();
    for proof in chosen {
        let start = Instant::now();
        match (proof.run)() {
            Ok(shown) => println!("{}: holds ({:.1?})\n{shown}", proof.name, start.elapsed()),
            Err(case) => {
                eprintln!("{}: FAILS\n{case:#}", proof.name);
                failed.push(proof.name);
            }
        }
    }
    ensure!(
        failed.is_empty(),
        "failed: {}; RIMEFANG_DRAW={:04X} repeats the seeds",
        failed.join(", "),
        *DRAW
    );
    Ok(())
}

/// What fresh seeds are drawn from: the clock, or the hex digits of `RIMEFANG_DRAW`.
static DRAW: LazyLock<u16> = LazyLock::new(|| {
    let given = env::var("RIMEFANG_DRAW").ok().and_then(|it| u16::from_str_radix(&it, 16).ok());
    given.unwrap_or(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros() as u16)
});

/// Seeds that nothing was tuned to, and the number that they were drawn from. `RIMEFANG_SEEDS` sets
/// another count.
pub fn fresh_seeds(count: usize) -> (u16, Vec<Seed>) {
    let count = env::var("RIMEFANG_SEEDS").ok().and_then(|it| it.parse().ok()).unwrap_or(count);
    let mut dice = Dice::new(Seed(*DRAW));
    (*DRAW, (0..count).map(|_| Seed(dice.roll())).collect())
}

/// A bar for `steps` pieces of work, drawn only on a terminal.
pub fn progress(what: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left");
    ProgressBar::new(steps as u64)
        .with_style(style.expect("the template is well formed"))
        .with_message(what)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_or_unknown_proof_is_an_error() {
        let proofs = [
            Proof { name: "good", run: || Ok(String::new()) },
            Proof { name: "bad", run: || anyhow::bail!("a case") },
        ];
        assert!(run(&proofs, "good").is_ok());
        assert!(run(&proofs, "").unwrap_err().to_string().starts_with("failed: bad; "));
        assert!(run(&proofs, "god").unwrap_err().to_string().ends_with("there are: good, bad"));
    }
}
