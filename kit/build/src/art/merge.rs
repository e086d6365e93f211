//! Lays a mod's `art.toml` over the game's, so that it keeps building as the game's grows.

use toml::{Table, Value};

/// Lists that the game counts through, and so may lengthen.
const LISTS: [&str; 3] = ["each", "coats", "figure"];

/// The game's entry, with each key that the mod's has changed since the last release.
pub fn entry(modded: &Table, game: &Table, released: Option<&Table>) -> Table {
    let Some(released) = released else { return modded.clone() };
    if game.get("kind") != released.get("kind") && modded.get("kind") == released.get("kind") {
        return game.clone();
    }
    let mut merged = game.clone();
    for key in modded.keys().chain(released.keys()) {
        match (modded.get(key), released.get(key)) {
            (own, old) if own == old => {}
            // The game has dropped this key, or found another way to say it.
            (_, Some(_)) if !game.contains_key(key) => {}
            (None, _) => drop(merged.remove(key)),
            (Some(own), old) => {
                drop(merged.insert(key.clone(), grown(key, own, old, game.get(key))))
            }
        }
    }
    merged
}

/// A mod's value, with what the game has added to its own.
fn grown(key: &str, own: &Value, old: Option<&Value>, new: Option<&Value>) -> Value {
    use Value::{Array, Integer};
    match (own, old, new) {
        (Array(own), Some(Array(old)), Some(Array(new)))
            if LISTS.contains(&key) && own.len() == old.len() =>
        {
            Array(own.iter().chain(new.iter().skip(old.len())).cloned().collect())
        }
        (&Integer(own), Some(&Integer(old)), Some(&Integer(new)))
            if key == "tiles" && own >= old =>
        {
            Integer(own.max(new))
        }
        _ => own.clone(),
    }
}
