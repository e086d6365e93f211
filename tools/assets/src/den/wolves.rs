//! `den/wolves.csv`: how each of the five wolves fights, in the terms of an item.

use super::{
    hooks::{event, hook},
    items::{STATS, powers, stats},
};
use crate::words::{sentence, variant};
use anyhow::{Result, ensure};
use rimekit_build::res::Res;

const FILE: &str = "den/wolves.csv";
const WOLVES: [&str; 5] = ["sleet", "grim", "moss", "vex", "tor"];
const OTHERS: [&str; 9] =
    ["name", "says", "power", "event", "effect", "amount", "chance", "leap", "breath"];

pub fn compile(res: &Res) -> Result<String> {
    let table = res.table(FILE, &[&STATS[..], &OTHERS].concat())?;
    let (mut missing, mut arms) = (WOLVES.to_vec(), String::new());
    for row in table.rows() {
        let wolf = WOLVES[row.choice("name", &WOLVES)?];
        ensure!(missing.contains(&wolf), row.fault("name", "this wolf has a row already"));
        missing.retain(|&other| other != wolf);
        ensure!(
            !matches!(event(&row)?, "pickup" | "use"),
            row.fault("event", "a wolf is neither picked up nor used")
        );
        arms += &format!(
            "Hero::{} => const {{ &Self {{ says: {:?}, stats: {}, powers: {}, hook: {}, leap: {}, \
             breath: {} }} }},\n",
            variant(wolf),
            sentence(&row, "says", 28)?,
            stats(&row)?,
            powers(&row)?,
            hook(&row)?
                .replace("Events::", "super::Events::")
                .replace("Effect::", "super::Effect::"),
            row.number("leap", 24..=64)?,
            row.number("breath", 40..=200)?,
        );
    }
    ensure!(
        missing.is_empty(),
        res.fault(FILE, 1, format!("there is no row for {}", missing.join(", ")))
    );
    Ok(format!(
        "impl Style {{ pub const fn of(hero: Hero) -> &'static Self {{ match hero {{\n{arms}}} }} }}\n"
    ))
}
