//! Tells a modder what the build made of each of their files.

use crate::res::Role;
use std::path::{Path, PathBuf};

/// A line for each file, with copies of the game's own only counted.
pub fn write(files: &[(PathBuf, Role)]) -> String {
    let mut text: String = files.iter().filter_map(|(name, role)| line(name, role)).collect();
    let copies = files.iter().filter(|(_, role)| *role == Role::Same).count();
    if copies > 0 {
        text += &format!("  the same as the game's own: {copies} of its files\n");
    }
    if !files.iter().any(|(_, role)| matches!(role, Role::Replaces(_) | Role::Adds(_))) {
        text += "  changes nothing\n";
    }
    format!("The mod:\n{text}")
}

fn line(name: &Path, role: &Role) -> Option<String> {
    let (verb, note) = match role {
        Role::Same => return None,
        Role::Replaces(notes) => {
            ("replaces", notes.iter().map(|note| format!("; {note}")).collect())
        }
        Role::Retired => ("leaves out", ", which the game no longer has".into()),
        Role::Unused => ("leaves out", ", which nothing in this mod calls for".into()),
        Role::SetAside => ("passes over", String::new()),
        Role::Adds(near) => {
            let mut note = String::new();
            if name.starts_with("sound") && !name.starts_with("sound/samples") {
                note += ", to the sound test only";
            }
            if let Some(near) = near {
                note += &format!("; rename it if it is meant to replace {}", near.display());
            }
            ("adds", note)
        }
    };
    Some(format!("  {verb} {}{note}\n", name.display()))
}
