//! Words from tables, for the screen and for Rust.

use anyhow::{Result, ensure};
use rimekit_build::res::Row;

/// In the order of the game's `ui::icon::BUTTONS`.
const ICONS: [char; 5] = ['Ⓐ', 'Ⓑ', 'Ⓒ', '✚', 'Ⓢ'];

/// A cell in the case that it was typed in. The buttons' icons become their control characters.
pub fn sentence(row: &Row, column: &str, longest: usize) -> Result<String> {
    let byte = |letter: char| match ICONS.iter().position(|&icon| icon == letter) {
        Some(icon) => Ok(char::from(1 + icon as u8)),
        None if (' '..='~').contains(&letter) => Ok(letter),
        None => Err(row.fault(column, format!("the font has no `{letter}`"))),
    };
    let typed = row.text(column).replace(['“', '”'], "\"");
    let text = typed.chars().map(byte).collect::<Result<String>>()?;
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
