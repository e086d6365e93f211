//! Files in a mod that can have no effect, as a slip in a name makes them.

use crate::Res;
use anyhow::{Result, bail};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Whether a file or folder is plainly not meant for the game.
pub(crate) fn is_set_aside(name: &Path) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    [".", "_", "~", "readme", "license", "licence"].iter().any(|start| name.starts_with(start))
        || ["~", ".md", ".bin", "thumbs.db", "desktop.ini"].iter().any(|end| name.ends_with(end))
}

/// The names of the files in a folder and below it.
fn names(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name();
    let mut names = Vec::new();
    for entry in walk.into_iter().filter_entry(|entry| !is_set_aside(entry.file_name().as_ref())) {
        let entry = entry?;
        if entry.file_type().is_file() {
            names.push(entry.path().strip_prefix(folder)?.to_owned());
        }
    }
    Ok(names)
}

impl Res {
    /// Runs `work`, which reads all that the game needs, and refuses a file of the mod that replaces
    /// nothing and was not read.
    pub fn refusing_strays(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        let [modded, plain] = &self.folders[..] else { return work() };
        let (known, mut added) = (names(plain)?, names(modded)?);
        added.retain(|name| !known.contains(name));
        // In a folder that is read whole, this would stand beside its namesake.
        for name in &added {
            if let Some(meant) = known.iter().find(|it| it.as_os_str().eq_ignore_ascii_case(name)) {
                let (path, meant) = (modded.join(name), meant.display());
                bail!("{}: letter case matters in a file's name; call it {meant}", path.display());
            }
        }
        work()?;
        let read = self.read.lock().expect("no reader panics");
        if let Some(stray) = added.iter().find(|name| !read.contains(*name)) {
            bail!(
                "{}: it replaces nothing in res/, and nothing reads it; mend its name or its \
                 folder, or begin its name with `_` to keep it here",
                modded.join(stray).display()
            );
        }
        Ok(())
    }
}
