//! Reads `res/` as people really save it. Every error names the file, and the line if it has one.

pub mod receipt;
mod survey;
mod table;
mod upgrade;

use anyhow::{Context, Result, ensure};
use encoding_rs::{UTF_8, WINDOWS_1252};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::Mutex,
};
pub use survey::Role;
pub use table::{Row, Table};

/// The folder of `res/` that holds a copy of `res/` as it was released. Against that, it shows what
/// a mod has changed, and what the game has gained since.
const RELEASED: &str = "_released";

/// What editors and spreadsheets put in place of what was typed.
const RETYPED: [(&str, &str); 8] = [
    ("\r\n", "\n"),
    ("\r", "\n"),
    ("\u{A0}", " "),
    ("‘", "'"),
    ("’", "'"),
    ("–", "-"),
    ("—", "-"),
    ("…", "..."),
];

/// A number as `parse` takes it, from one typed with a decimal comma or a true minus sign.
pub(crate) fn plain_number(typed: &str) -> String {
    typed.replace(',', ".").replace('−', "-")
}

/// The resources of one build: `res/`, under a modder's folder whose files replace their namesakes.
#[derive(Debug)]
pub struct Res {
    /// The first folder that has a file wins.
    folders: Vec<PathBuf>,
    /// The names that have been asked for.
    read: Mutex<BTreeSet<PathBuf>>,
    /// What a modder should know of how each file was taken.
    notes: Mutex<BTreeMap<PathBuf, BTreeSet<String>>>,
}

impl Res {
    /// The game's folder, and a mod's if there is one.
    pub fn new(plain: impl Into<PathBuf>, modded: Option<PathBuf>) -> Self {
        Self {
            folders: modded.into_iter().chain([plain.into()]).collect(),
            read: Mutex::default(),
            notes: Mutex::default(),
        }
    }

    fn plain_folder(&self) -> &Path {
        &self.folders[self.folders.len() - 1]
    }

    /// The same without the mod.
    pub fn plain(&self) -> Self {
        Self::new(self.plain_folder(), None)
    }

    /// `res/_released`, which a game without old mods does not have.
    pub fn released(&self) -> Self {
        Self::new(self.plain_folder().join(RELEASED), None)
    }

    /// Whether there is a file of this name.
    pub fn has(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    /// Whether the mod has a file of this name that is not just a copy of the released one.
    pub fn is_from_mod(&self, name: &str) -> bool {
        let own = self.folders[0].join(name);
        self.is_modded() && own.exists() && !survey::are_alike(&own, &self.released().path(name))
    }

    /// Adds to what the build says of one of the mod's files.
    pub fn note(&self, name: &str, note: impl Into<String>) {
        let mut notes = self.notes.lock().expect("no reader panics");
        notes.entry(name.into()).or_default().insert(note.into());
    }

    /// Whether a mod lies over the game's files.
    pub fn is_modded(&self) -> bool {
        self.folders.len() > 1
    }

    /// The mod's folder, if there is one, and then the game's.
    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Where the file `name`, such as `run/director.csv`, is read from.
    pub fn path(&self, name: &str) -> PathBuf {
        let plain = self.plain_folder().join(name);
        if self.is_from_mod(name) {
            return self.folders[0].join(name);
        }
        // An old mod may call for a file that the game has dropped.
        let dropped = (self.is_modded() && !plain.exists()).then(|| self.released().path(name));
        dropped.filter(|path| path.exists()).unwrap_or(plain)
    }

    /// The names of the files in `folder` with this extension, sorted.
    pub fn list(&self, folder: &str, extension: &str) -> Vec<String> {
        let entries = self.folders.iter().flat_map(|root| fs::read_dir(root.join(folder)));
        let names: BTreeSet<_> = entries
            .flatten()
            .flatten()
            .filter(|entry| {
                entry.path().extension().is_some_and(|e| e.eq_ignore_ascii_case(extension))
            })
            .filter(|entry| !survey::is_set_aside(entry.file_name().as_ref()))
            .map(|entry| format!("{folder}/{}", entry.file_name().to_string_lossy()))
            .filter(|name| self.is_from_mod(name) || self.plain().has(name))
            .collect();
        names.into_iter().collect()
    }

    /// A file of 1 MiB at most.
    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.bytes_up_to(name, 1)
    }

    /// A file of so many MiB at most, for a kind that is larger than what is made of it.
    pub(crate) fn bytes_up_to(&self, name: &str, mebibytes: u64) -> Result<Vec<u8>> {
        self.read.lock().expect("no reader panics").insert(name.into());
        let path = self.path(name);
        ensure!(path.exists(), "{}: there is no such file", self.folders[0].join(name).display());
        let size = fs::metadata(&path).with_context(|| path.display().to_string())?.len();
        ensure!(
            size <= mebibytes << 20,
            "{}: {size} bytes is over the limit of {mebibytes} MiB",
            path.display()
        );
        fs::read(&path).with_context(|| path.display().to_string())
    }

    /// A text file in UTF-8, Windows-1252, or UTF-16 with its mark, as it was typed: every line ends in `\n`.
    pub fn text(&self, name: &str) -> Result<String> {
        let bytes = self.bytes(name)?;
        let is_utf_8 = str::from_utf8(&bytes).is_ok();
        let text = if is_utf_8 { UTF_8 } else { WINDOWS_1252 }.decode(&bytes).0.into_owned();
        Ok(RETYPED.iter().fold(text, |text, (saved, typed)| text.replace(saved, typed)))
    }

    /// A TOML file.
    pub fn toml<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<T> {
        toml::from_str(&self.text(name)?).with_context(|| self.path(name).display().to_string())
    }

    /// A CSV table that has at least these columns, named in lower case.
    pub fn table(&self, name: &str, columns: &[&str]) -> Result<Table> {
        if self.is_from_mod(name) && self.released().has(name) && self.plain().has(name) {
            return upgrade::table(self, name, columns);
        }
        self.table_as_typed(name, columns)
    }

    fn table_as_typed(&self, name: &str, columns: &[&str]) -> Result<Table> {
        Table::parse(&self.path(name).display().to_string(), &self.text(name)?, columns)
    }

    /// An error at a line of a file, counted from 1.
    pub fn fault(&self, name: &str, line: usize, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow::anyhow!("{}:{line}: {cause}", self.path(name).display())
    }
}
