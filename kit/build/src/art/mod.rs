//! Compiles each scene's `art.toml` into typed statics, with video memory laid out.
//!
//! `manifest -> item (tiles and a form) -> layout (a home for each) -> code and report`.

mod code;
mod colours;
mod contract;
mod cutting;
mod image;
mod item;
mod layout;
mod manifest;
mod scenery;
#[cfg(test)]
mod tests;
mod tiles;

use crate::res::Res;
use anyhow::Result;
use code::Code;
use layout::Layout;
use manifest::Manifest;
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
        let plain = res.is_modded().then(|| Manifest::read(&res.plain(), &scene)).transpose()?;
        if let Some(plain) = &plain {
            contract::ensure_entries(res, &scene, &manifest, plain)?;
        }
        let assets = item::build_all(res, &manifest)?;
        if let Some(plain) = &plain {
            contract::ensure_shapes(res, &manifest, &assets, plain)?;
        }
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

/// The folders that have a manifest, but for the common one.
fn other_scenes(res: &Res) -> BTreeSet<String> {
    let folders = res.folders().iter().flat_map(fs::read_dir).flatten().flatten();
    folders
        .filter(|folder| folder.path().join("art.toml").exists())
        .map(|folder| folder.file_name().to_string_lossy().into_owned())
        .filter(|scene| scene != COMMON)
        .collect()
}
