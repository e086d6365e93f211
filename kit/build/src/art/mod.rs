//! Compiles each scene's `art.toml` into typed statics, with video memory laid out.
//!
//! `manifest -> item (tiles and a form) -> layout (a home for each) -> code and report`.

mod coats;
mod code;
mod colours;
mod contract;
mod cutting;
mod data;
mod image;
mod indexing;
mod item;
mod layout;
mod manifest;
mod merge;
mod pack;
mod palettes;
#[cfg(test)]
mod tests;
mod tiles;

use crate::res::Res;
use anyhow::Result;
use code::Code;
use layout::Layout;
use manifest::Manifest;
use palettes::{Reader, Shared};
use std::{collections::BTreeSet, fs, path::Path};

/// The scenes whose tiles lie before those of every other. The first is `res/art.toml` itself.
const ALWAYS_LOADED: [&str; 2] = ["", "common"];

/// A kind of entry that a game adds to the kit's. It has a `file`, and may have `each`.
#[derive(Clone, Copy, Debug)]
pub struct OwnKind {
    /// What `kind` says.
    pub name: &'static str,
    /// The static's type, as a path that holds anywhere in the game's crate.
    pub rust_type: &'static str,
    /// Makes the static's value, as Rust, from the file of this name.
    pub compile: fn(&Res, &str) -> Result<String>,
}

/// Writes `art.rs`, the data that it includes, and `report.txt`.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    compile_with(res, out, &[])
}

/// Like [`compile`], for a game with kinds of its own.
pub fn compile_with(res: &Res, out: &Path, kinds: &[OwnKind]) -> Result<()> {
    let read = |res: &Res| -> Result<(Vec<Manifest>, Shared)> {
        let manifests = scenes(res).into_iter().map(|scene| Manifest::read(res, &scene, kinds));
        let manifests = manifests.collect::<Result<Vec<_>>>()?;
        let shared = Shared::find(res, &manifests)?;
        Ok((manifests, shared))
    };
    let (manifests, shared) = read(res)?;
    let plain_res = res.plain();
    let plain = res.is_modded().then(|| read(&plain_res)).transpose()?;
    let (mut code, mut report) = (Code::default(), String::new());
    if shared.file.is_none() {
        code.add_palette(&shared.palette);
    }
    // Tile 0 stays blank.
    let mut first_tile = 1;
    for (nth, manifest) in manifests.iter().enumerate() {
        let assets = item::build_all(Reader { res, manifest, shared: &shared })?;
        if let Some((manifests, shared)) = &plain {
            let own =
                item::build_all(Reader { res: &plain_res, manifest: &manifests[nth], shared })?;
            contract::ensure_shapes(res, manifest, &assets, &own)?;
        }
        let layout = Layout::new(manifest, &assets, first_tile)?;
        code.add_scene(&manifest.scene, &assets, &layout);
        report += &layout.report(&manifest.scene, &assets);
        if manifest.is_always_loaded() {
            first_tile = layout.end;
        }
    }
    fs::write(out.join("report.txt"), report + &code.report())?;
    code.write(out)
}

/// The game's folders that have a manifest, those that are always loaded first.
fn scenes(res: &Res) -> Vec<String> {
    let plain = res.plain();
    let folders = plain.folders().iter().flat_map(fs::read_dir).flatten().flatten();
    let others: BTreeSet<_> = folders
        .map(|folder| folder.file_name().to_string_lossy().into_owned())
        .filter(|scene| !ALWAYS_LOADED.contains(&scene.as_str()) && !scene.starts_with(['_', '.']))
        .collect();
    let all = ALWAYS_LOADED.map(String::from).into_iter().chain(others);
    all.filter(|scene| plain.has(&Manifest::file(scene))).collect()
}
