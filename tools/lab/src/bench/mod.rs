//! `cargo xtask bench`: every budget, measured, beside the peers' figures for the same work.

mod art;
mod games;
mod kit;
mod log;
mod memory;
mod sound;
mod waits;

use crate::pad::entry;
use anyhow::{Result, ensure};
use games::Mode;

/// Measures some rows.
type Part = (&'static str, fn() -> Result<Vec<Row>>);

/// Each has the name that picks it on the command line.
const PARTS: &[Part] = &[
    ("kit", kit::rows),
    ("art", art::rows),
    ("sound", sound::rows),
    ("waits", waits::rows),
    ("memory", memory::rows),
    ("run", || games::rows(&Mode { name: "Run", entry: entry::RUN, most_minutes: 10 })),
    ("den", || games::rows(&Mode { name: "Den", entry: entry::DEN, most_minutes: 45 })),
    ("vault", || games::rows(&Mode { name: "Vault", entry: entry::VAULT, most_minutes: 30 })),
    ("skirmish", || {
        games::rows(&Mode { name: "Skirmish", entry: entry::SKIRMISH, most_minutes: 30 })
    }),
    ("race", || games::rows(&Mode { name: "Race", entry: entry::RACE, most_minutes: 10 })),
];

/// A figure and its budget. Less is better.
struct Row {
    work: String,
    unit: &'static str,
    measured: u32,
    must: Option<u32>,
    goal: Option<u32>,
    /// What others take for the same work.
    peer: &'static str,
}

impl Row {
    fn new(
        work: impl Into<String>,
        unit: &'static str,
        measured: impl Into<u32>,
        must: u32,
    ) -> Self {
        Self { must: Some(must), ..Self::unbudgeted(work, unit, measured.into()) }
    }

    fn unbudgeted(work: impl Into<String>, unit: &'static str, measured: u32) -> Self {
        Self { work: work.into(), unit, measured, must: None, goal: None, peer: "" }
    }

    fn goal(self, goal: u32) -> Self {
        Self { goal: Some(goal), ..self }
    }

    fn peer(self, peer: &'static str) -> Self {
        Self { peer, ..self }
    }

    fn is_missed(&self) -> bool {
        self.must.is_some_and(|must| self.measured > must)
    }

    fn verdict(&self) -> &'static str {
        match self.must {
            None => "",
            Some(_) if self.is_missed() => "MISSED",
            Some(_) if self.goal.is_some_and(|goal| self.measured <= goal) => "Goal",
            Some(_) => "Must",
        }
    }
}

/// Prints a Markdown table of the parts whose names start with `which`.
pub fn run(which: &str) -> Result<()> {
    // Scripts may call these two parts by what they measure.
    let which = match which {
        "workloads" => "kit",
        "menus" => "waits",
        other => other,
    };
    let parts: Vec<_> = PARTS.iter().filter(|(name, _)| name.starts_with(which)).collect();
    ensure!(
        !parts.is_empty(),
        "`{which}` is none of {:?}",
        PARTS.iter().map(|part| part.0).collect::<Vec<_>>()
    );
    let print = |[work, unit, measured, must, goal, met, peer]: [&str; 7]| {
        println!(
            "| {work:<56} | {unit:<6} | {measured:>8} | {must:>6} | {goal:>6} | {met:<6} | {peer:<34} |"
        );
    };
    print(["Work", "Unit", "Measured", "Must", "Goal", "Met", "Peers"]);
    print(["---", "---", "--:", "--:", "--:", "---", "---"]);
    let mut missed = 0;
    for (_, measure) in parts {
        for row in measure()? {
            let [measured, must, goal] = [Some(row.measured), row.must, row.goal]
                .map(|figure| figure.map_or(String::new(), |it| it.to_string()));
            print([&row.work, row.unit, &measured, &must, &goal, row.verdict(), row.peer]);
            missed += u32::from(row.is_missed());
        }
    }
    ensure!(missed == 0, "{missed} of the budgets are missed");
    Ok(())
}
