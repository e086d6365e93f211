//! A ROM that has just been built, and the account of it that a command prints.

use crate::{Linker, Program, Rom, Stack, TARGET, root};
use anyhow::Result;
use std::{
    fs::{self, File},
    path::PathBuf,
    process::Command,
};

/// A program's ROM, with what it takes of the console's memories.
#[derive(Debug)]
pub struct Built {
    /// Not yet written anywhere.
    pub rom: Rom,
    /// Its deepest stack.
    pub stack: Stack,
    /// The art compiler's report: a line for each scene, and under it one for each asset.
    art: String,
    /// What a mod's files did, if the game's build script has said.
    receipt: String,
}

impl Linker {
    /// Runs a [`Linker::command`] for `program`, and gathers what it made. Builds in one project
    /// share their files, so they take turns.
    pub fn make(&self, program: Program, command: &mut Command) -> Result<Built> {
        fs::create_dir_all(root().join("target"))?;
        let turn = File::create(root().join("target/rom.lock"))?;
        turn.lock()?;
        self.build(command)?;
        let out = latest_reports(program.package);
        let report = |name| out.iter().flat_map(|out| fs::read_to_string(out.join(name))).collect();
        Ok(Built {
            rom: Rom::seal(&program.elf())?,
            stack: Stack::of(&program.elf())?,
            art: report("report.txt"),
            receipt: report("mod.txt"),
        })
    }
}

/// The folder that a package's build script wrote its reports to last.
fn latest_reports(package: &str) -> Option<PathBuf> {
    let builds = fs::read_dir(root().join("target").join(TARGET).join("release/build")).ok()?;
    let dated = builds.flatten().filter_map(|build| {
        let is_ours = build.file_name().to_str()?.rsplit_once('-')?.0 == package;
        let out = is_ours.then(|| build.path().join("out"))?;
        Some((out.join("report.txt").metadata().ok()?.modified().ok()?, out))
    });
    dated.max().map(|(_, out)| out)
}

impl Built {
    /// A few lines on ROM, RAM and video memory. With `whole_map`, each asset's place and size and
    /// each call of the deepest stack come first.
    pub fn describe(&self, whole_map: bool) -> String {
        let Self { rom, stack, art, receipt } = self;
        let mut lines = Vec::new();
        if whole_map {
            lines.push(format!("{art}{stack}"));
        }
        lines.push(format!(
            "{receipt}ROM: {} KiB, padded to {} KiB",
            rom.used.div_ceil(1024),
            rom.bytes.len() / 1024
        ));
        lines.push(format!(
            "RAM: {} of 64 KiB, with the deepest stack",
            stack.ram_bytes().div_ceil(1024)
        ));
        lines.extend(stack.hidden.iter().map(|cause| format!("  It may get deeper: {cause}")));
        let scenes = art.lines().filter(|line| !line.starts_with(' ') && line.ends_with(" tiles"));
        let tiles = |scene: &&str| scene.split(' ').rev().nth(3)?.parse::<u32>().ok();
        lines.extend(
            scenes
                .max_by_key(tiles)
                .map(|fullest| format!("Video memory, at its fullest: {fullest}")),
        );
        lines.join("\n")
    }
}
