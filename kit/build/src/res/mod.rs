//! Reads `res/` as people really save it. Every error names the file, and the line if it has one.

pub mod receipt;
mod survey;
mod table;

use anyhow::{Context, Result, ensure};
use std::{collections::BTreeSet, fs, path::PathBuf, sync::Mutex};
pub use survey::Role;
pub use table::{Row, Table};

/// No resource needs more than the whole cartridge holds.
const LARGEST_FILE: u64 = 1 << 20;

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

/// The resources of one build: `res/`, under a modder's folder whose files replace their namesakes.
#[derive(Debug)]
pub struct Res {
    /// The first folder that has a file wins.
    folders: Vec<PathBuf>,
    /// The names that have been asked for.
    read: Mutex<BTreeSet<PathBuf>>,
}

impl Res {
    pub fn new(plain: impl Into<PathBuf>, modded: Option<PathBuf>) -> Self {
        Self { folders: modded.into_iter().chain([plain.into()]).collect(), read: Mutex::default() }
    }

    /// The same without the mod.
    pub fn plain(&self) -> Self {
        Self::new(&self.folders[self.folders.len() - 1], None)
    }

    pub fn is_modded(&self) -> bool {
        self.folders.len() > 1
    }

    pub fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    /// Where the file `name`, such as `run/director.csv`, is read from.
    pub fn path(&self, name: &str) -> PathBuf {
        let mut places = self.folders.iter().map(|folder| folder.join(name));
        places.clone().find(|path| path.exists()).or(places.next_back()).unwrap_or_default()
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
            .collect();
        names.into_iter().collect()
    }

    pub fn bytes(&self, name: &str) -> Result<Vec<u8>> {
        self.read.lock().expect("no reader panics").insert(name.into());
        let path = self.path(name);
        ensure!(path.exists(), "{}: there is no such file", self.folders[0].join(name).display());
        let size = fs::metadata(&path).with_context(|| path.display().to_string())?.len();
        ensure!(
            size <= LARGEST_FILE,
            "{}: {size} bytes is over the limit of 1 MiB",
            path.display()
        );
        fs::read(&path).with_context(|| path.display().to_string())
    }

    /// A text file in UTF-8, or in UTF-16 with its mark, as it was typed: every line ends in `\n`.
    pub fn text(&self, name: &str) -> Result<String> {
        let bytes = self.bytes(name)?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(RETYPED.iter().fold(text, |text, (saved, typed)| text.replace(saved, typed)))
    }

    pub fn toml<T: serde::de::DeserializeOwned>(&self, name: &str) -> Result<T> {
        toml::from_str(&self.text(name)?).with_context(|| self.path(name).display().to_string())
    }

    /// A CSV table that has at least these columns, named in lower case.
    pub fn table(&self, name: &str, columns: &[&str]) -> Result<Table> {
        Table::parse(&self.path(name).display().to_string(), &self.text(name)?, columns)
    }

    /// An error at a line of a file, counted from 1.
    pub fn fault(&self, name: &str, line: usize, cause: impl std::fmt::Display) -> anyhow::Error {
        anyhow::anyhow!("{}:{line}: {cause}", self.path(name).display())
    }
}
