//! Compiles `res/sound/` into the scores that the driver plays. docs/sound.md gives the formats.

mod chord;
mod codes;
mod instrument;
mod note;
mod ops;
mod part;
mod perform;
mod performance;
mod phrase;
mod score;
mod song;
#[cfg(test)]
mod tests;
mod text;
mod ticks;
mod tuning;
mod vgm;
mod wave;

use crate::res::Res;
use anyhow::{Context, Result, anyhow, ensure};
use instrument::Band;
use perform::perform;
use performance::Performance;
use score::Data;
use std::{collections::BTreeMap, fs, path::Path};
use text::{Parsed, Word};

const INSTRUMENTS: &str = "sound/instruments.txt";
/// The instruments that every game has, unless it gives their names to its own.
const BUILT_IN: &str = include_str!("instruments.txt");
const TUNES: &str = "sound/tunes";
const EFFECTS: &str = "sound/effects.txt";
const DATA_FILE: &str = "sound.bin";
/// As many letters as the sound test has room for.
const LONGEST_NAME: usize = 12;

/// The variants of `Tune` or of `Effect`.
#[derive(Default)]
struct Listing {
    variants: Vec<String>,
    titles: Vec<String>,
    scores: Vec<String>,
}

/// A name as the sound test shows it.
fn title(name: &Word) -> String {
    name.text.replace(['_', '-'], " ").to_uppercase()
}

impl Listing {
    fn add(&mut self, name: &Word, piece: &Performance, data: &mut Data) -> Parsed<()> {
        let title = title(name);
        let plain = title.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
        if !plain || !title.starts_with(char::is_alphabetic) || title.len() > LONGEST_NAME {
            let rule = format!("a letter and then letters, digits or `_`, {LONGEST_NAME} at most");
            return Err(name.fault(format!("the name `{}` must be {rule}", name.text)));
        }
        let capital = |word: &str| word[..1].to_owned() + &word[1..].to_lowercase();
        let variant: String = title.split_whitespace().map(capital).collect();
        if self.variants.contains(&variant) || variant == "Self" {
            return Err(name.fault(format!("the name `{}` is taken", name.text)));
        }
        self.scores.push(score::score(piece, data));
        self.variants.push(variant);
        self.titles.push(title);
        Ok(())
    }

    fn rust(&self, kind: &str) -> String {
        let Self { variants, titles, scores } = self;
        format!(
            "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
            pub enum {kind} {{ {} }}
            impl From<{kind}> for rimekit::audio::{kind} {{
                #[inline]
                fn from(it: {kind}) -> Self {{ Self(it.score()) }}
            }}
            impl {kind} {{
                pub const ALL: &[Self] = &[{}];
                pub const fn name(self) -> &'static str {{
                    const NAMES: &[&str] = &{titles:?};
                    NAMES[self as usize]
                }}
                #[inline]
                pub fn score(self) -> &'static Score {{
                    static SCORES: [&Score; {}] = [{}];
                    SCORES[self as usize]
                }}
            }}\n",
            variants.join(", "),
            variants.iter().map(|name| format!("Self::{name},")).collect::<String>(),
            scores.len(),
            scores.iter().map(|score| format!("&{score},\n")).collect::<String>(),
        )
    }
}

fn stem(file: &str) -> String {
    Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn optional(res: &Res, file: &str) -> Result<String> {
    if res.has(file) { res.text(file) } else { Ok(String::new()) }
}

/// `layers` are a mod's files, if there are any, and then the game's own.
fn band(layers: &[&Res]) -> Result<Band> {
    let instruments = instrument::parse(BUILT_IN).map_err(|fault| anyhow!(fault.cause))?;
    let mut band = Band { instruments, ..Band::default() };
    for layer in layers.iter().rev() {
        let own = instrument::parse(&optional(layer, INSTRUMENTS)?);
        band.instruments
            .extend(own.map_err(|fault| layer.fault(INSTRUMENTS, fault.line, fault.cause))?);
    }
    let res = layers[0];
    for file in res.list("sound/samples", "wav") {
        let wave = wave::Wave::read(&res.bytes_up_to(&file, wave::LARGEST_FILE)?);
        band.add_sample(&stem(&file), wave.with_context(|| res.path(&file).display().to_string())?);
    }
    Ok(band)
}

fn is_import(file: &str) -> bool {
    !file.to_lowercase().ends_with(".song")
}

/// A file for each name in a folder. A mod's stands in for the game's, and a tracker's for a song.
fn tune_files(res: &Res, folder: &str) -> Result<Vec<String>> {
    let rank = |file: &String| (res.is_from_mod(file), is_import(file));
    let mut files = ["song", "vgm", "vgz"].map(|extension| res.list(folder, extension)).concat();
    files.sort_by_key(rank);
    let mut chosen = BTreeMap::new();
    for file in files {
        let name = title(&Word { text: stem(&file), line: 1 });
        if let Some(other) = chosen.insert(name, file.clone()) {
            let path = res.path(&file);
            ensure!(rank(&other) != rank(&file), "{}: {other} has the same name", path.display());
            res.note(&file, format!("it is heard in place of {other}"));
        }
    }
    Ok(chosen.into_values().collect())
}

fn import(res: &Res, file: &str) -> Result<Performance> {
    let (bytes, path) = (res.bytes_up_to(file, vgm::LARGEST_FILE)?, res.path(file));
    let (performance, warning) =
        vgm::import(&bytes, file.starts_with(TUNES)).with_context(|| path.display().to_string())?;
    if let Some(warning) = warning {
        println!("cargo::warning={}: {warning}", path.display());
    }
    Ok(performance)
}

/// Writes `sound.rs`, with the enums `Tune` and `Effect`, and the data that it includes.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    // The game's own come after a mod's, and fill in what that lacks.
    let plain = res.plain();
    let layers = Vec::from_iter([res].into_iter().chain(res.is_modded().then_some(&plain)));
    let band = band(&layers)?;
    let (mut tunes, mut effects, mut data) =
        (Listing::default(), Listing::default(), Data::default());
    let files = [tune_files(res, TUNES)?, tune_files(res, "sound/jingles")?].concat();
    let has_imports = files.iter().any(|file| is_import(file));
    for file in files {
        let name = Word { text: stem(&file), line: 1 };
        let performance = if is_import(&file) {
            Ok(import(res, &file)?)
        } else {
            song::song(&res.text(&file)?, &band).and_then(|piece| perform(&piece, has_imports))
        };
        performance
            .and_then(|performance| tunes.add(&name, &performance, &mut data))
            .map_err(|fault| res.fault(&file, fault.line, fault.cause))?;
    }
    for layer in layers {
        let known = effects.titles.clone();
        let all = song::effects(&optional(layer, EFFECTS)?, &band);
        all.and_then(|all| {
            let mut new = all.iter().filter(|(name, _)| !known.contains(&title(name)));
            new.try_for_each(|(name, piece)| {
                effects.add(name, &perform(piece, has_imports)?, &mut data)
            })
        })
        .map_err(|fault| layer.fault(EFFECTS, fault.line, fault.cause))?;
    }
    let rust = data.rust(DATA_FILE) + &tunes.rust("Tune") + &effects.rust("Effect");
    fs::write(out.join(DATA_FILE), data.bytes)?;
    Ok(fs::write(out.join("sound.rs"), rust)?)
}
