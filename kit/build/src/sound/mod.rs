//! Compiles `res/sound/` into the scores that the driver plays. docs/sound.md gives the formats.

mod chord;
mod instrument;
mod note;
mod ops;
mod part;
mod perform;
mod phrase;
mod score;
mod song;
#[cfg(test)]
mod tests;
mod text;
mod ticks;
mod tuning;

use crate::res::Res;
use anyhow::{Result, anyhow};
use score::Pitches;
use std::{fs, path::Path};
use text::{Parsed, Word};

const INSTRUMENTS: &str = "sound/instruments.txt";
/// The instruments that every game has, unless it gives their names to its own.
const BUILT_IN: &str = include_str!("instruments.txt");
const EFFECTS: &str = "sound/effects.txt";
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
    fn add(&mut self, name: &Word, piece: &song::Piece, pitches: &mut Pitches) -> Parsed<()> {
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
        self.scores.push(score::score(piece, pitches)?);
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

/// Writes `sound.rs`, with the enums `Tune` and `Effect`.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let located = |file: &str, fault: text::Fault| res.fault(file, fault.line, fault.cause);
    let optional = |res: &Res, file| if res.has(file) { res.text(file) } else { Ok(String::new()) };
    // The game's own come after a mod's, and fill in what that lacks.
    let plain = res.plain();
    let layers = [res].into_iter().chain(res.is_modded().then_some(&plain));
    let mut instruments = instrument::parse(BUILT_IN).map_err(|fault| anyhow!(fault.cause))?;
    for layer in layers.clone().rev() {
        let own = instrument::parse(&optional(layer, INSTRUMENTS)?);
        instruments.extend(own.map_err(|fault| layer.fault(INSTRUMENTS, fault.line, fault.cause))?);
    }
    let (mut tunes, mut effects) = (Listing::default(), Listing::default());
    let mut pitches = Pitches::default();
    for file in [res.list("sound/tunes", "song"), res.list("sound/jingles", "song")].concat() {
        let stem = Path::new(&file).file_stem().unwrap_or_default().to_string_lossy();
        let name = Word { text: stem.into_owned(), line: 1 };
        song::song(&res.text(&file)?, &instruments)
            .and_then(|piece| tunes.add(&name, &piece, &mut pitches))
            .map_err(|fault| located(&file, fault))?;
    }
    for layer in layers {
        let known = effects.titles.clone();
        let all = song::effects(&optional(layer, EFFECTS)?, &instruments);
        all.and_then(|all| {
            let mut new = all.iter().filter(|(name, _)| !known.contains(&title(name)));
            new.try_for_each(|(name, piece)| effects.add(name, piece, &mut pitches))
        })
        .map_err(|fault| layer.fault(EFFECTS, fault.line, fault.cause))?;
    }
    let rust = pitches.rust() + &tunes.rust("Tune") + &effects.rust("Effect");
    Ok(fs::write(out.join("sound.rs"), rust)?)
}
