//! A scene's `art.toml`.

use crate::res::Res;
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Palette,
    Picture,
    Tileset,
    Font,
    Sheet,
    Animation,
    Poses,
    Stream,
    Space,
    Scenery,
}

/// A value that may be written alone or in a list.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "one value or a list of them")]
pub enum Several<T> {
    One(T),
    List(Vec<T>),
}

impl<T> Several<T> {
    pub fn all(&self) -> &[T] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::List(list) => list,
        }
    }
}

/// One table of a manifest. docs/art.md explains the keys.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub kind: Kind,
    pub file: Option<String>,
    pub figure: Option<Several<String>>,
    line: Option<Several<u8>>,
    pub palette: Option<String>,
    #[serde(default)]
    priority: bool,
    pub size: Option<[u16; 2]>,
    pub origin: Option<[i16; 2]>,
    #[serde(default)]
    pub recolour: Vec<[u8; 2]>,
    pub limit: Option<u16>,
    pub each: Option<Vec<String>>,
    pub each_row: Option<String>,
    copies: Option<u8>,
    pub slot: Option<String>,
    #[serde(default)]
    pub loose: bool,
    pub stream: Option<String>,
    pub tiles: Option<u16>,
}

impl Entry {
    pub fn lines(&self) -> &[u8] {
        self.line.as_ref().map_or(&[0], Several::all)
    }

    pub fn copies(&self) -> usize {
        self.copies.unwrap_or(1).into()
    }

    /// The bits of a cell that choose the priority, and the entry's `nth` palette line.
    pub fn attributes(&self, nth: usize) -> u16 {
        u16::from(self.priority) << 15 | u16::from(self.lines()[nth]) << 13
    }

    /// The entry once for each of its alternatives, with `{}` filled in.
    pub fn alternatives(&self) -> Vec<Self> {
        let Some(words) = &self.each else { return vec![self.clone()] };
        let alternative = |word: &String| {
            let fill = |text: &String| text.replace("{}", word);
            let figure = self.figure.as_ref().map(|names| names.all().iter().map(fill).collect());
            Self {
                file: self.file.as_ref().map(fill),
                figure: figure.map(Several::List),
                palette: self.palette.as_ref().map(fill),
                slot: self.slot.as_ref().map(fill),
                ..self.clone()
            }
        };
        words.iter().map(alternative).collect()
    }

    fn check(&self) -> Result<()> {
        use Kind::*;
        let is = |kinds: &[Kind]| kinds.contains(&self.kind);
        let (sprite, map, room) =
            (is(&[Sheet, Animation, Poses]), is(&[Picture, Tileset]), is(&[Stream, Space]));
        let placed = !is(&[Palette, Scenery, Poses]);
        let drawn = self.figure.is_none();
        for (key, given, allowed, needed) in [
            ("file", self.file.is_some(), !room && drawn, !room && drawn),
            ("figure", !drawn, sprite, false),
            ("size", self.size.is_some(), (sprite || map) && drawn, false),
            ("origin", self.origin.is_some(), sprite && drawn, false),
            ("recolour", !self.recolour.is_empty(), sprite, false),
            ("each", self.each.is_some(), !room, false),
            ("copies", self.copies.is_some(), is(&[Stream]) || self.each.is_some(), false),
            ("slot", self.slot.is_some(), placed && !self.loose, false),
            ("loose", self.loose, is(&[Sheet, Animation]), false),
            ("stream", self.stream.is_some(), is(&[Poses]), is(&[Poses])),
            ("tiles", self.tiles.is_some(), is(&[Space]), is(&[Space])),
        ] {
            ensure!(allowed || !given, "`{key}` has no meaning here");
            ensure!(given || !needed, "`{key}` is missing");
        }
        let lines = self.lines();
        ensure!(lines.iter().all(|&line| line < 4), "palette lines are 0 to 3");
        ensure!((1..=4).contains(&lines.len()), "`line` lists 1 to 4 palette lines");
        ensure!(
            lines.len() == 1 || map && self.palette.is_none() && !lines.contains(&0),
            "only a picture or a tile set with its own colours, on lines 1 to 3, has several lines"
        );
        ensure!(
            self.origin.iter().flatten().all(|at| (-512..=512).contains(at)),
            "`origin` is outside -512 to 512"
        );
        ensure!(self.copies() > 0, "`copies` is at least 1");
        ensure!(self.each.as_ref().is_none_or(|words| !words.is_empty()), "`each` is empty");
        ensure!(self.recolour.as_flattened().iter().all(|&i| i < 16), "colours are 0 to 15");
        self.slot.iter().flat_map(|slot| slot.split('/')).try_for_each(check_name)
    }
}

/// Names become Rust identifiers.
fn check_name(name: &str) -> Result<()> {
    let name = name.replace("{}", "x");
    if !name.starts_with(|first: char| first.is_ascii_lowercase())
        || !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_'))
        || name == "tiles"
    {
        bail!("`{name}` is no usable name: it takes a-z, 0-9 and _, and is not `tiles`");
    }
    Ok(())
}

/// An entry with its name.
#[derive(Debug)]
pub struct Named {
    pub name: String,
    /// The manifest, the line and the name, to start a message with.
    pub whereabouts: String,
    pub entry: Entry,
}

/// The entries of a scene, in the order of the file.
#[derive(Debug)]
pub struct Manifest(pub Vec<Named>);

impl Manifest {
    pub fn read(res: &Res, scene: &str) -> Result<Self> {
        let file = format!("{scene}/art.toml");
        let text = res.text(&file)?;
        let mut entries = Vec::from_iter(res.toml::<BTreeMap<String, Spanned<Entry>>>(&file)?);
        entries.sort_by_key(|(_, entry)| entry.span().start);
        let named = |(name, entry): (String, Spanned<Entry>)| {
            let line = 1 + text[..entry.span().start].matches('\n').count();
            let whereabouts = res.fault(&file, line, format!("[{name}]")).to_string();
            let mut entry = entry.into_inner();
            if let Some(table) = &entry.each_row {
                let table = res.table(table, &["name"])?;
                let words = table.rows().map(|row| row.name("name").replace('_', "-"));
                entry.each = Some(words.collect());
            }
            check_name(&name).and_then(|()| entry.check()).context(whereabouts.clone())?;
            Ok(Named { name, whereabouts, entry })
        };
        entries.into_iter().map(named).collect::<Result<_>>().map(Self)
    }

    pub fn find(&self, name: &str, kind: Kind) -> Result<&Entry> {
        let found = self.0.iter().find(|named| named.name == name && named.entry.kind == kind);
        let kind = format!("{kind:?}").to_lowercase();
        Ok(&found.with_context(|| format!("this manifest has no {kind} `{name}`"))?.entry)
    }
}
