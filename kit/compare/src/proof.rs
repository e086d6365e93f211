//! The kit's cases at every opt-level, which is too slow for the tests: each builds `core` again.

use crate::{agreeing, cases, opt_level};
use anyhow::{Context, Result};
use rimekit_toolchain::versions;

/// All that rustc has.
pub const OPT_LEVELS: [&str; 6] = ["0", "1", "2", "3", "s", "z"];
const FILES: [&str; 5] = ["ordinary.rs", "traps.rs", "faults.rs", "stack.rs", "instructions.rs"];

/// With the GCC that is set. Returns a summary, or the case that differs.
pub fn every_opt_level() -> Result<String> {
    let mut count = 0;
    for level in OPT_LEVELS {
        for file in FILES {
            let comparisons = agreeing(&cases().join(file), &[opt_level(level)]);
            count += comparisons.with_context(|| format!("at opt-level {level}"))?.len();
        }
    }
    let (each, levels) = (count / OPT_LEVELS.len(), OPT_LEVELS.join(", "));
    Ok(format!("{each} cases agree at opt-levels {levels}, with\n{}", versions()?.trim_end()))
}
