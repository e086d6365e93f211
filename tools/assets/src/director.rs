//! Score tables, as `director::Director` takes them.

use anyhow::{Result, ensure};
use rimekit_build::res::{Res, Row};

/// A ghost has room to note where each of this many stages began.
const MOST_STAGES: usize = 24;

/// The Rust expression for the table `name`, which has the column `from_score` besides `columns`.
/// `stage` gives the expression for one row.
pub fn compile(
    res: &Res,
    name: &str,
    columns: &[&str],
    mut stage: impl FnMut(Row) -> Result<String>,
) -> Result<String> {
    let table = res.table(name, &[&["from_score"], columns].concat())?;
    ensure!(table.rows().len() > 0, res.fault(name, 1, "the table needs at least one stage"));
    let mut source = String::from("crate::director::Director(&[\n");
    let mut before = None;
    for (index, row) in table.rows().enumerate() {
        let from = row.number("from_score", 0..=9999)?;
        let fault = |cause: String| row.fault("from_score", cause);
        ensure!(index < MOST_STAGES, fault(format!("over the limit of {MOST_STAGES} stages")));
        match before.replace(from) {
            None => ensure!(from == 0, fault("the first stage must begin at 0".into())),
            Some(before) => ensure!(from > before, fault(format!("{from} must be above {before}"))),
        }
        source += &format!("    ({from}, {}),\n", stage(row)?);
    }
    Ok(source + "])")
}
