//! Words from tables, for the screen and for Rust.

use anyhow::{Result, ensure};
use rimekit_build::res::Row;

/// A cell as the font shows it.
pub fn shown(row: &Row, column: &str, longest: usize) -> Result<String> {
    let text = row.text(column).replace(['“', '”'], "\"").to_uppercase();
    if let Some(odd) = text.chars().find(|letter| !(' '..='_').contains(letter)) {
        return Err(row.fault(column, format!("the font has no `{odd}`")));
    }
    ensure!(
        (1..=longest).contains(&text.len()),
        row.fault(column, format!("`{}` must be 1 to {longest} letters long", row.text(column)))
    );
    Ok(text)
}

/// `mini_boss` as `MiniBoss`.
pub fn variant(name: &str) -> String {
    name.split('_').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}
