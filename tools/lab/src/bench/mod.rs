//! `cargo xtask bench`: every budget, measured, beside SGDK's figure for the same work.

mod den;
mod log;
mod memory;
mod menus;
mod run;
mod sound;
mod vault;
mod workloads;

use anyhow::{Result, ensure};

/// Measures some rows.
type Part = (&'static str, fn() -> Result<Vec<Row>>);

/// One line for each part of the game, under the name that picks it on the command line.
const PARTS: &[Part] = &[
    ("workloads", workloads::rows),
    ("sound", sound::rows),
    ("menus", menus::rows),
    ("run", run::rows),
    ("den", den::rows),
    ("vault", vault::rows),
    ("memory", memory::rows),
];

/// A figure and its budget. Less is better.
struct Row {
    work: String,
    unit: &'static str,
    measured: u32,
    must: u32,
    goal: u32,
    /// SGDK's figure, where the work is the same.
    peer: &'static str,
}

impl Row {
    fn new(
        work: impl Into<String>,
        unit: &'static str,
        measured: impl Into<u32>,
        must: u32,
        goal: u32,
    ) -> Self {
        Self { work: work.into(), unit, measured: measured.into(), must, goal, peer: "" }
    }

    fn cycles(work: &str, measured: u32, must: u32, goal: u32, peer: &'static str) -> Self {
        Self { peer, ..Self::new(work, "cycles", measured, must, goal) }
    }

    const fn verdict(&self) -> &'static str {
        match (self.measured <= self.must, self.measured <= self.goal) {
            (_, true) => "Goal",
            (true, false) => "Must",
            (false, false) => "MISSED",
        }
    }
}

/// Prints a Markdown table of the parts whose names start with `which`.
pub fn run(which: &str) -> Result<()> {
    let parts: Vec<_> = PARTS.iter().filter(|(name, _)| name.starts_with(which)).collect();
    ensure!(
        !parts.is_empty(),
        "`{which}` is none of {:?}",
        PARTS.iter().map(|part| part.0).collect::<Vec<_>>()
    );
    let print = |[work, unit, measured, must, goal, met, peer]: [&str; 7]| {
        println!(
            "| {work:<52} | {unit:<6} | {measured:>8} | {must:>6} | {goal:>6} | {met:<6} | {peer:<38} |"
        );
    };
    print(["Work", "Unit", "Rimefang", "Must", "Goal", "Met", "SGDK"]);
    print(["---", "---", "--:", "--:", "--:", "---", "---"]);
    let mut missed = 0;
    for (_, measure) in parts {
        for row in measure()? {
            let [measured, must, goal] =
                [row.measured, row.must, row.goal].map(|figure| figure.to_string());
            print([&row.work, row.unit, &measured, &must, &goal, row.verdict(), row.peer]);
            missed += u32::from(row.measured > row.must);
        }
    }
    ensure!(missed == 0, "{missed} of the budgets are missed");
    Ok(())
}
