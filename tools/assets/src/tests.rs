//! Slips in a mod as a whole.

use crate::{compile, with_mod};

#[test]
fn a_file_that_has_no_effect_or_leaves_the_game_short_is_named() {
    let song = "tempo 90\norder a\npart a\nfm1 .:16";
    for (name, text, message) in [
        ("run/directer.csv", "", "directer.csv: it replaces nothing"),
        ("director.csv", "", "director.csv: it replaces nothing"),
        ("rnu/art.toml", "", "rnu/art.toml: it replaces nothing"),
        ("Run/director.csv", "", "call it run/director.csv"),
        ("den/rooms/Roots.txt", "", "call it den/rooms/roots.txt"),
        ("sound/effects.txt", "", "effects.txt:1: the game needs the effect `menu_move`"),
        ("title/art.toml", "", "art.toml:1: the game needs an entry that is missing"),
        ("sound/tunes/mine.song", song, "none"),
        ("sound/tunes/._title.song", "?", "none"),
        ("README.txt", "", "none"),
    ] {
        let fault = with_mod(name, text, compile)
            .map_or_else(|fault| format!("{fault:#}"), |()| "none".into());
        assert!(fault.contains(message), "{name}: {fault}");
    }
}
