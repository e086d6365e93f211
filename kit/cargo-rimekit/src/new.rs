//! `cargo rimekit new`.

use crate::build::RUSTC_RELEASE;
use anyhow::{Context, Result, ensure};
use clap::Args;
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
};

/// Each file of a new game, and its source. Cargo would not package some under their own names.
macro_rules! template {
    ($($name:literal: $source:literal,)*) => {
        &[$(($name, include_bytes!(concat!("../template/", $source)))),*]
    };
}

const TEMPLATE: &[(&str, &[u8])] = template! {
    ".gitignore": "gitignore",
    "Cargo.toml": "Cargo.toml.in",
    "README.md": "README.md",
    "build.rs": "build.rs",
    "ci.sh": "ci.sh",
    "res/art.toml": "res/art.toml",
    "res/hero.png": "res/hero.png",
    "res/sound/samples/kick.wav": "res/sound/samples/kick.wav",
    "res/sound/samples/snare.wav": "res/sound/samples/snare.wav",
    "res/sound/tunes/theme.song": "res/sound/tunes/theme.song",
    "rust-toolchain.toml": "rust-toolchain.toml.in",
    "src/main.rs": "src/main.rs",
    "tests/play.rs": "tests/play.rs",
};

/// The crates that a game names, and their folders in `kit/`.
const CRATES: [(&str, &str); 3] =
    [("rimekit", "rimekit"), ("rimekit-build", "build"), ("rimekit-harness", "harness")];
/// What fits on the template's line of text. The header would take 48.
const LONGEST_NAME: usize = 36;
/// Cargo keeps these names for its folders, Rust for its crates, and the template for its test.
const RESERVED: [&str; 8] =
    ["build", "deps", "examples", "incremental", "core", "std", "test", "play"];

#[derive(Args)]
pub struct New {
    /// The game's folder, whose last part is its name
    folder: PathBuf,
    /// Takes the kit from a git repository [default: from the registry]
    #[arg(long, value_name = "URL", conflicts_with = "path")]
    git: Option<String>,
    /// Takes the kit from a checkout
    #[arg(long, value_name = "DIR")]
    path: Option<PathBuf>,
}

impl New {
    pub fn create(&self) -> Result<()> {
        let name = self.folder.file_name().unwrap_or_default().to_string_lossy();
        check_name(&name)?;
        let is_free = fs::read_dir(&self.folder)
            .map_or(!self.folder.exists(), |mut files| files.next().is_none());
        ensure!(is_free, "{} is there already", self.folder.display());

        let mut words = vec![
            ("name", name.to_string()),
            ("rustc", RUSTC_RELEASE.into()),
            ("install", self.install_from()?),
        ];
        for (name, folder) in CRATES {
            words.push((name, self.dependency(folder)?));
        }
        for (name, source) in TEMPLATE {
            write(&self.folder.join(name), source, &words)
                .with_context(|| format!("cannot write {name} in {}", self.folder.display()))?;
        }
        println!("Next: cd {} && cargo rimekit run", self.folder.display());
        Ok(())
    }

    /// A folder of the kit, in a checkout that is given by its top or by its `kit/`.
    fn folder_of(checkout: &Path, folder: &str) -> Result<PathBuf> {
        let places = [checkout.join("kit").join(folder), checkout.join(folder)];
        let found = places.iter().find(|place| place.join("Cargo.toml").is_file());
        Ok(found
            .with_context(|| format!("{} does not hold the kit", checkout.display()))?
            .canonicalize()?)
    }

    /// As Cargo.toml takes it.
    fn dependency(&self, folder: &str) -> Result<String> {
        Ok(match (&self.git, &self.path) {
            (Some(url), _) => format!("{{ git = {url:?} }}"),
            (_, Some(checkout)) => format!("{{ path = {:?} }}", Self::folder_of(checkout, folder)?),
            (None, None) => format!("{:?}", env!("CARGO_PKG_VERSION")),
        })
    }

    /// As `cargo install` takes it, in a shell.
    fn install_from(&self) -> Result<String> {
        let quoted = |text: &str| format!("'{}'", text.replace('\'', r"'\''"));
        Ok(match (&self.git, &self.path) {
            (Some(url), _) => format!("--git {} cargo-rimekit", quoted(url)),
            (_, Some(checkout)) => {
                let folder = Self::folder_of(checkout, "cargo-rimekit")?;
                format!("--path {}", quoted(&folder.to_string_lossy()))
            }
            (None, None) => concat!("cargo-rimekit@", env!("CARGO_PKG_VERSION")).into(),
        })
    }
}

fn check_name(name: &str) -> Result<()> {
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter))
            && name.len() <= LONGEST_NAME,
        "`{name}` is no usable name: it takes a letter, and then letters, digits, - and _, \
         {LONGEST_NAME} at most"
    );
    ensure!(
        !RESERVED.contains(&name) && CRATES.iter().all(|&(taken, _)| taken != name),
        "the name `{name}` is taken by Cargo, Rust or the kit"
    );
    Ok(())
}

/// Writes a file of the template, with each `{{word}}` of a text filled in.
fn write(path: &Path, source: &[u8], words: &[(&str, String)]) -> Result<()> {
    let fill = |text: &str| {
        words.iter().fold(text.to_owned(), |text, (word, value)| {
            text.replace(&format!("{{{{{word}}}}}"), value)
        })
    };
    path.parent().map(fs::create_dir_all).transpose()?;
    fs::write(
        path,
        str::from_utf8(source).map_or_else(|_| source.into(), |text| fill(text).into_bytes()),
    )?;
    if source.starts_with(b"#!/") {
        fs::set_permissions(path, PermissionsExt::from_mode(0o755))?;
    }
    Ok(())
}
