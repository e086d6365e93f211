//! The columns `event`, `effect`, `amount` and `chance`, which items and synergies share.

use crate::words::variant;
use anyhow::{Result, ensure};
use rimekit_build::res::Row;

const EVENTS: [&str; 17] = [
    "", "pickup", "shot", "hit", "kill", "hurt", "clear", "use", "pounce", "land", "maul", "dodge",
    "bomb", "coin", "stride", "still", "block",
];
/// Each with its greatest amount.
const EFFECTS: [(&str, i32); 19] = [
    ("heal", 24),
    ("coins", 99),
    ("bombs", 99),
    ("keys", 99),
    ("nova", 8),
    ("spark", 4),
    ("zap", 255),
    ("smite", 255),
    ("freeze", 4),
    ("slow", 30),
    ("ghost", 4),
    ("reroll", 1),
    ("blast", 4),
    ("fire", 4),
    ("frost", 4),
    ("fury", 30),
    ("ward", 1),
    ("turn", 4),
    ("ready", 1),
];
/// What only harms foes, and so may come as often as the player likes.
const BLOWS: [&str; 7] = ["nova", "spark", "zap", "blast", "fire", "frost", "fury"];
/// What keeps the wolf from harm for a time, and so must cost a heart or a bomb.
const RESPITES: [&str; 5] = ["smite", "freeze", "slow", "ghost", "turn"];

pub fn event(row: &Row) -> Result<&'static str> {
    Ok(EVENTS[row.choice("event", &EVENTS)?])
}

pub fn hook(row: &Row) -> Result<String> {
    let event = event(row)?;
    if event.is_empty() {
        ensure!(row.text("effect").is_empty(), row.fault("event", "an effect needs an event"));
        return Ok("None".to_owned());
    }
    let (effect, most) = EFFECTS[row.choice("effect", &EFFECTS.map(|(name, _)| name))?];
    let allowed = match event {
        // A floor has only so many of these.
        "pickup" | "kill" | "maul" | "clear" | "use" | "coin" => vec![effect],
        "hurt" | "bomb" => [&BLOWS[..], &RESPITES].concat(),
        _ => BLOWS.to_vec(),
    };
    ensure!(
        allowed.contains(&effect),
        row.fault(
            "effect",
            format!("`{effect}` at `{event}` could be had without end; use {}", allowed.join(", "))
        )
    );
    let percent = match row.text("chance") {
        "" => 100,
        _ => row.percent("chance", 1..=100)?,
    };
    ensure!(
        percent == 100 || !matches!(event, "pickup" | "use"),
        row.fault("chance", format!("an effect at `{event}` always happens"))
    );
    Ok(format!(
        "Some(Hook {{ event: Events::{}, effect: Effect::{}, amount: {}, chance: {} }})",
        event.to_uppercase(),
        variant(effect),
        row.number("amount", 1..=most)?,
        (percent * 128 + 50) / 100,
    ))
}
