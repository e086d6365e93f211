//! The kit's cases at every opt-level, which is too slow for the tests.

use crate::{Trial, agreeing, cases};
use anyhow::{Context, Result};
use rimekit_toolchain::versions;

/// All that rustc has.
pub const OPT_LEVELS: [&str; 6] = ["0", "1", "2", "3", "s", "z"];
const FILES: [&str; 5] = ["ordinary.rs", "traps.rs", "faults.rs", "stack.rs", "instructions.rs"];

/// With the GCC that is set. Returns a summary, or the case that differs.
pub fn every_opt_level() -> Result<String> {
    let mut count = 0;
    for level in OPT_LEVELS {
        // `core` is slow to build, and differs most at the two ends.
        let trial =
            if matches!(level, "0" | "z") { Trial::all_at(level) } else { Trial::cases_at(level) };
        for file in FILES {
            let comparisons = agreeing(&cases().join(file), &trial);
            count += comparisons.with_context(|| format!("at opt-level {level}"))?.len();
        }
        eprintln!("opt-level {level} agrees");
    }
    let (each, levels) = (count / OPT_LEVELS.len(), OPT_LEVELS.join(", "));
    Ok(format!("{each} cases agree at opt-levels {levels}, with\n{}", versions()?.trim_end()))
}
