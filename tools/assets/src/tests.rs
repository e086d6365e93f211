//! Slips in a mod as a whole.

use crate::{compile, with_mod};
use rimekit_build::res::Res;

/// What the build says of a mod of one file.
fn verdict(name: &str, content: impl AsRef<[u8]>) -> String {
    with_mod(name, content, compile)
        .map_or_else(|fault| format!("{fault:#}"), Option::unwrap_or_default)
}

#[test]
fn a_file_that_has_no_effect_or_leaves_the_game_short_is_named() {
    for (name, message) in [
        ("run/directer.csv", "directer.csv: it replaces nothing"),
        ("run/director.csv.txt", "the nearest is run/director.csv"),
        ("rnu/art.toml", "the nearest is run/art.toml"),
        ("sound/title.song", "the nearest is sound/tunes/title.song"),
        ("Run/director.csv", "call it run/director.csv"),
        ("den/rooms/Roots.txt", "call it den/rooms/roots.txt"),
        ("den/rooms/mine.txt", "mine.txt:1: there is no plan"),
    ] {
        let verdict = verdict(name, "");
        assert!(verdict.contains(message), "{name}: {verdict}");
    }
}

#[test]
fn the_build_says_what_each_file_did() {
    let plain = Res::new("../../res", None);
    let [modded, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let song = "tempo 90\norder a\npart a\nfm1 .:16";
    let items = plain.text("den/items.csv").unwrap().replace("Aurora", "Wrath");
    for (name, content) in [
        ("README.txt", "?".into()),
        ("_drafts/old.song", "?".into()),
        ("den/foes.csv", plain.bytes("den/foes.csv").unwrap()),
        ("den/items.csv", items.into()),
        ("den/items/aurora.png", "?".into()),
        ("den/items/wrath.png", plain.bytes("den/items/aurora.png").unwrap()),
        ("den/rooms/root.txt", format!("=\n{}", ".................\n".repeat(9)).into()),
        ("sound/tunes/._title.song", "?".into()),
        ("sound/tunes/licence_fee.song", song.into()),
        ("sound/tunes/titel.song", song.into()),
    ] {
        crate::put(modded.path(), name, content).unwrap();
    }
    let receipt = compile(&Res::new("../../res", Some(modded.path().into())), out.path()).unwrap();
    assert_eq!(
        receipt.unwrap(),
        "The mod:
  passes over README.txt
  passes over _drafts
  leaves out den/items/aurora.png, which nothing in this mod calls for
  adds den/items/wrath.png
  replaces den/items.csv
  adds den/rooms/root.txt; rename it if it is meant to replace den/rooms/roots.txt
  passes over sound/tunes/._title.song
  adds sound/tunes/licence_fee.song, to the sound test only
  adds sound/tunes/titel.song, to the sound test only; rename it if it is meant to replace sound/tunes/title.song
  the same as the game's own: 1 of its files
"
    );
}

#[test]
fn art_that_the_game_could_not_show_is_refused() {
    let plain = Res::new("../../res", None);
    for (name, [from, to], message) in [
        ("figures/meat.toml", ["pictures = 6", "pictures = 4"], "it has 4 pictures of 16 x 16"),
        ("figures/rat.toml", ["size = [", "size = [32, 32] # "], "tiles of pictures for its foes"),
        (
            "den/art.toml",
            [", \"rime\"]\nsize = [48, 48]", "]\nsize = [48, 48]"],
            "[corners]: it has 2 alternatives",
        ),
        ("den/items.csv", ["Aurora", "Wolf’s\u{A0}way"], "/den/items/wolf's-way.png: there is no"),
        ("den/art.toml", ["tiles = 96", "tiles = 9"], "it has 9 tiles, and the game counts on 96"),
        (
            "common/art.toml",
            ["\n[", "\n[mine]\nkind = 'space'\ntiles = 1\n["],
            "[mine]: the game has no entry of this name",
        ),
    ] {
        let verdict = verdict(name, plain.text(name).unwrap().replacen(from, to, 1));
        assert!(verdict.contains(message), "{name}: {verdict}");
    }
}

#[test]
fn tables_are_read_as_excel_saves_them() {
    let items = |row: &[u8]| {
        let header = "name,says,pool,wins,hearts,speed,damage,range,rate,power,event,effect,amount,chance,charge\n";
        let compiled = with_mod("den/items.csv", [header.as_bytes(), row].concat(), |res, out| {
            crate::den::compile(res, out).and_then(|()| crate::outputs(out))
        });
        compiled.map_err(|fault| format!("{fault:#}"))
    };
    let clean = items(b"Wolf's tick,Bites - hard...,shop,,,,,,,,kill,heal,1,8,");
    assert!(clean.is_ok());
    assert!(items(b"Wolf\x92s tick,Bites \x96 hard\x85,shop,,,,,,,,kill,heal,1,8%,") == clean);
    let fault = items(b"Tick,Bites,shop,,,,8%,,,,,,,,").unwrap_err();
    assert!(fault.contains("items.csv:2: column `damage`: `8%`: this is no percentage"), "{fault}");
    let fault = items(b"\xC9clair,Bites,shop,,,,,,,,,,,,").unwrap_err();
    assert!(fault.contains("items.csv:2: column `name`: the font has no `É`"), "{fault}");
}

#[test]
fn a_room_that_would_stop_the_game_is_refused() {
    for (heading, top, message) in [
        (
            "rime start",
            ["....>"].as_slice(),
            "a.txt:2: column 5: only a `vault` or `skirmish` room has stairs",
        ),
        ("vault", &[], "a.txt:1: this room has no way in"),
        ("skirmish", &[">O", "O"], "a.txt:2: column 1: these stairs cannot be reached"),
        ("boss", &[".XMX", ".XXX"], "a.txt:2: column 3: this foe cannot be reached"),
        ("mini-boss", &["M_", "_"], "a.txt:2: column 1: this foe cannot be reached"),
        ("roots", &["bX", "X"], "a.txt:2: column 1: this foe can be neither reached nor shot"),
        ("roots", &["b_", "_"], "none"),
        ("vault", &["....>"], "none"),
    ] {
        let rows = (0..9).map(|row| format!("{:.<17}\n", top.get(row).unwrap_or(&"")));
        let plan = format!("= {heading}\n{}", rows.collect::<String>());
        let compiled = with_mod("den/rooms/a.txt", plan, crate::den::compile);
        let fault = compiled.map_or_else(|fault| format!("{fault:#}"), |()| "none".to_owned());
        assert!(fault.contains(message), "{heading}: {fault}");
    }
}
