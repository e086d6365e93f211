//! What each file of a mod does, so that a slip in a name does not pass unnoticed.

use crate::res::Res;
use anyhow::{Result, bail};
use std::{
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// What a file of a mod does to the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is a copy of its namesake.
    Same,
    /// It is used in place of its namesake. With it comes what the build has to say of that.
    Replaces(Vec<String>),
    /// The last release had a file of this name, and the game no longer does.
    Retired,
    /// It has a namesake, but the mod's other files no longer call for it.
    Unused,
    /// It is new. With it comes the game's file whose name it nearly has, if there is one.
    Adds(Option<PathBuf>),
    /// Its name shows that it is not meant for the game.
    SetAside,
}

/// Whether a file or folder is plainly not meant for the game.
pub(crate) fn is_set_aside(name: &Path) -> bool {
    let name = name.to_string_lossy().to_lowercase();
    let stem = name.split('.').next().unwrap_or_default();
    name.starts_with(['.', '_', '~'])
        || ["readme", "license", "licence"].contains(&stem)
        || ["~", ".md", ".bin", "thumbs.db", "desktop.ini", ":zone.identifier"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// Whether both files are there, and have the same bytes.
pub(crate) fn are_alike(one: &Path, other: &Path) -> bool {
    let size = |path: &Path| path.metadata().ok().map(|it| it.len());
    size(one).is_some() && size(one) == size(other) && fs::read(one).ok() == fs::read(other).ok()
}

/// The names of the files in a folder and below it, and of all that is set aside there.
fn names(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut walk =
        WalkDir::new(folder).follow_links(true).min_depth(1).sort_by_file_name().into_iter();
    let mut names = Vec::new();
    while let Some(entry) = walk.next().transpose()? {
        if entry.file_type().is_dir() {
            if !is_set_aside(entry.file_name().as_ref()) {
                continue;
            }
            walk.skip_current_dir();
        }
        names.push(entry.path().strip_prefix(folder)?.to_owned());
    }
    Ok(names)
}

/// The known name that `name` is, but for a slip in its spelling, its folder or its extension.
fn nearest<'a>(name: &Path, known: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let text = |path: &Path| path.to_string_lossy().to_lowercase();
    let bare = |path: &Path| path.file_prefix().map(|prefix| text(prefix.as_ref()));
    let slips = |other: &Path| strsim::osa_distance(&text(name), &text(other));
    let near = known.iter().filter(|other| slips(other) <= 2 || bare(other) == bare(name));
    near.min_by_key(|other| slips(other))
}

impl Res {
    /// Runs `work`, which reads all that the game needs, and tells what each file of the mod did.
    /// One that replaces nothing and was not read is refused.
    pub fn survey(&self, work: impl FnOnce() -> Result<()>) -> Result<Vec<(PathBuf, Role)>> {
        let [modded, plain] = &self.folders[..] else { return work().map(|()| Vec::new()) };
        let (known, own) = (names(plain)?, names(modded)?);
        // In a folder that is read whole, this would stand beside its namesake.
        for name in own.iter().filter(|name| !known.contains(name)) {
            if let Some(meant) = known.iter().find(|it| it.as_os_str().eq_ignore_ascii_case(name)) {
                let (path, meant) = (modded.join(name), meant.display());
                bail!("{}: letter case matters in a file's name; call it {meant}", path.display());
            }
        }
        work()?;
        let read = self.read.lock().expect("no reader panics");
        let notes = self.notes.lock().expect("no reader panics");
        let role = |name: &PathBuf| {
            let (path, released) = (modded.join(name), self.released().folders[0].join(name));
            Ok(match (known.contains(name), read.contains(name)) {
                (true, true)
                    if are_alike(&path, &plain.join(name)) || are_alike(&path, &released) =>
                {
                    Role::Same
                }
                // One with a new name has a note if it stands in for another.
                (is_known, true) if is_known || notes.contains_key(name) => {
                    Role::Replaces(notes.get(name).into_iter().flatten().cloned().collect())
                }
                (true, false) => Role::Unused,
                (_, true) => Role::Adds(nearest(name, &known).cloned()),
                _ if name.iter().any(|part| is_set_aside(part.as_ref())) => Role::SetAside,
                _ if released.exists() => Role::Retired,
                _ => bail!(
                    "{}: it replaces nothing in res/{}, and nothing reads it; mend its name, its \
                     folder or its format, or begin its name with `_` to keep it here",
                    path.display(),
                    nearest(name, &known)
                        .map(|meant| format!(" (the nearest is {})", meant.display()))
                        .unwrap_or_default()
                ),
            })
        };
        own.into_iter().map(|name| role(&name).map(|role| (name, role))).collect()
    }
}
