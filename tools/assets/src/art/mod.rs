//! Compiles each scene's `art.toml` into typed statics, with video memory laid out.
//!
//! `manifest -> item (tiles and a form) -> layout (a home for each) -> code and report`.

mod code;
mod colours;
mod cutting;
mod image;
mod item;
mod layout;
mod manifest;
mod scenery;
#[cfg(test)]
mod tests;
mod tiles;

use anyhow::{Context, Result};
use code::Code;
use layout::Layout;
use manifest::Manifest;
use rimefang_res::Res;
use std::{collections::BTreeSet, fs, iter, path::Path};

/// The scene whose tiles lie before those of every other.
const COMMON: &str = "common";

/// Writes `art.rs`, the data that it includes, and `report.txt`.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let mut code = Code::default();
    let mut report = String::new();
    // Tile 0 stays blank.
    let mut first_tile = 1;
    for scene in iter::once(COMMON.to_owned()).chain(other_scenes(&res.plain())) {
        let manifest = Manifest::read(res, &scene)?;
        if res.is_modded() {
            ensure_complete(res, &scene, &manifest)?;
        }
        let assets = item::build_all(res, &manifest)?;
        let layout = Layout::new(&manifest, &assets, first_tile)?;
        code.add_scene(&scene, &assets, &layout);
        report += &layout.report(&scene, &assets);
        if scene == COMMON {
            first_tile = layout.end;
        }
    }
    report += &format!("Art takes {} bytes of ROM.\n", code.data_size());
    fs::write(out.join("report.txt"), report)?;
    code.write(out)
}

/// The game's code names the entries of its own manifests, so a mod's must keep them.
fn ensure_complete(res: &Res, scene: &str, manifest: &Manifest) -> Result<()> {
    let cause = "the game needs an entry that is missing";
    for needed in Manifest::read(&res.plain(), scene)?.0 {
        let found = manifest.find(&needed.name, needed.entry.kind);
        found.with_context(|| res.fault(&format!("{scene}/art.toml"), 1, cause))?;
    }
    Ok(())
}

/// The folders that have a manifest, but for the common one.
fn other_scenes(res: &Res) -> BTreeSet<String> {
    let folders = res.folders().iter().flat_map(fs::read_dir).flatten().flatten();
    folders
        .filter(|folder| folder.path().join("art.toml").exists())
        .map(|folder| folder.file_name().to_string_lossy().into_owned())
        .filter(|scene| scene != COMMON)
        .collect()
}
