//! Mods that were written for version 0.1.0 keep building, and keep their changes.

use rimekit_build::res::Res;
use std::{fs, path::Path};
use walkdir::WalkDir;

const RELEASED: &str = "../../res/_released";

/// The Rust that a mod compiles to, and what the build says of it. The mod is every file of 0.1.0,
/// with these changes.
fn compiled(changes: &[(&str, &str, &str)]) -> (String, String) {
    let [modded, out] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let files = WalkDir::new(RELEASED).into_iter().map(|entry| entry.unwrap().into_path());
    for path in files.filter(|path| path.is_file()) {
        let (name, mut bytes) = (path.strip_prefix(RELEASED).unwrap(), fs::read(&path).unwrap());
        for (_, from, to) in changes.iter().filter(|change| Path::new(change.0) == name) {
            let text = String::from_utf8(bytes).unwrap();
            assert!(text.contains(from), "{} has no `{from}`", name.display());
            bytes = text.replacen(from, to, 1).into();
        }
        // An exact copy would stand for the game's file of today, and show nothing.
        if path.extension().is_some_and(|extension| extension != "png") {
            bytes.push(b'\n');
        }
        fs::create_dir_all(modded.path().join(name).parent().unwrap()).unwrap();
        fs::write(modded.path().join(name), bytes).unwrap();
    }
    let res = Res::new("../../res", Some(modded.path().into()));
    let receipt =
        rimefang_assets::compile(&res, out.path()).unwrap_or_else(|fault| panic!("{fault:#}"));
    let outputs = rimefang_assets::outputs(out.path()).unwrap().into_iter();
    let sources = outputs.filter(|(name, _)| name.to_string_lossy().ends_with(".rs"));
    (sources.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect(), receipt.unwrap())
}

/// The names that the game's code can use.
fn names(rust: &str) -> Vec<&str> {
    let statics =
        rust.lines().filter_map(|line| line.strip_prefix("pub static ")?.split(':').next());
    let effects = rust.split("pub enum Effect {").skip(1).flat_map(|rest| rest.split('}').next());
    statics.chain(effects.flat_map(|list| list.split(',').map(str::trim))).collect()
}

#[test]
fn every_text_file_of_the_release_builds_as_a_mod() {
    let (rust, receipt) = compiled(&[
        ("den/foes.csv", "rat,r,16,", "rat,r,3337,"),
        ("den/items.csv", "One more heart", "A modded heart"),
        ("skirmish/abilities.csv", "A plain melee attack", "A modded attack"),
        ("vault/series.csv", "The Threshold", "A modded hall"),
        (
            "sound/effects.txt",
            "effect menu_move",
            "effect modded 1\npsg2 @blip c5:2\neffect menu_move",
        ),
        ("common/art.toml", "font-panel.png", "font-small.png"),
    ]);
    let lower_case = rust.to_lowercase();
    for kept in
        ["health: 3337", "a modded heart", "a modded attack", "a modded hall", "self::modded"]
    {
        assert!(lower_case.contains(kept), "`{kept}` is lost\n{receipt}");
    }
    let out = tempfile::tempdir().unwrap();
    rimefang_assets::compile(&Res::new("../../res", None), out.path()).unwrap();
    let own = names(&rust);
    for file in ["art.rs", "sound.rs"] {
        let plain = fs::read_to_string(out.path().join(file)).unwrap();
        let missing = Vec::from_iter(names(&plain).into_iter().filter(|name| !own.contains(name)));
        assert!(missing.is_empty(), "the mod's {file} lacks {missing:?}");
    }
}
