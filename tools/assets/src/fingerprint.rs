//! Tells the saves of a mod from those of the plain game and of other mods.

use anyhow::Result;
use rimefang_res::Res;
use std::{fs, path::Path};
use walkdir::WalkDir;

/// Writes `fingerprint.rs`: 0 for the plain game, or else a sum of the mod's files.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let fingerprint = match res.folders() {
        [modded, _plain] => of_folder(modded)?,
        _ => 0,
    };
    Ok(fs::write(out.join("fingerprint.rs"), fingerprint.to_string())?)
}

/// Hidden files, such as those of version control, do not count.
fn of_folder(folder: &Path) -> Result<u32> {
    let mut sum = crc32fast::Hasher::new();
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let shown = |entry: &walkdir::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    for entry in entries.into_iter().filter_entry(shown) {
        let entry = entry?;
        if entry.file_type().is_file() {
            sum.update(entry.path().strip_prefix(folder)?.to_string_lossy().as_bytes());
            sum.update(&fs::read(entry.path())?);
        }
    }
    Ok(sum.finalize().max(1))
}

#[test]
fn a_mod_is_known_by_its_files_and_never_taken_for_the_plain_game() -> Result<()> {
    let fingerprint = |table: &str, hidden: &str| {
        let folder = tempfile::tempdir()?;
        fs::create_dir(folder.path().join("run"))?;
        fs::write(folder.path().join("run/director.csv"), table)?;
        fs::write(folder.path().join(".notes"), hidden)?;
        of_folder(folder.path())
    };
    assert_eq!(fingerprint("1", "a")?, fingerprint("1", "b")?);
    assert_ne!(fingerprint("1", "a")?, fingerprint("2", "a")?);
    assert_ne!(of_folder(tempfile::tempdir()?.path())?, 0);
    Ok(())
}
