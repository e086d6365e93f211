//! A scene's `art.toml`.

use super::{ALWAYS_LOADED, OwnKind, merge};
use crate::res::{Res, Row};
use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::{Spanned, Table};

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
    /// One of the game's own.
    #[serde(rename = "one that the game adds")]
    Own,
}

/// The places outside the layout that can hold a font's lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Gap {
    ScrollGap,
    WindowGap,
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
    #[serde(default)]
    only: BTreeMap<String, Several<String>>,
    copies: Option<u8>,
    pub slot: Option<String>,
    #[serde(default)]
    pub loose: bool,
    pub stream: Option<String>,
    pub tiles: Option<u16>,
    coats: Option<Vec<String>>,
    #[serde(default)]
    pub double: bool,
    packed: Option<bool>,
    #[serde(default)]
    pub capitals: bool,
    pub lower_case: Option<Gap>,
    pub home: Option<u16>,
    #[serde(skip)]
    pub own_kind: Option<OwnKind>,
    /// The word of `each` that this alternative is for.
    #[serde(skip)]
    pub word: Option<String>,
    /// Whether its sprite's pictures had another size in the last release.
    #[serde(skip)]
    pub has_new_frames: bool,
}

impl Entry {
    pub fn lines(&self) -> &[u8] {
        self.line.as_ref().map_or(&[0], Several::all)
    }

    pub fn copies(&self) -> usize {
        self.copies.unwrap_or(1).into()
    }

    pub fn has_only(&self) -> bool {
        !self.only.is_empty()
    }

    pub fn has_coats(&self) -> bool {
        self.coats.is_some()
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.kind, Kind::Picture | Kind::Tileset) && self.packed != Some(false)
    }

    fn has_pixels(&self) -> bool {
        !matches!(self.kind, Kind::Palette | Kind::Own | Kind::Stream | Kind::Space)
    }

    pub fn is_in_shared_palette(&self) -> bool {
        self.has_pixels() && self.palette.is_none() && self.lines() == [0]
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
                word: Some(word.clone()),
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
        let placed = !is(&[Palette, Own, Poses]);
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
            ("only", !self.only.is_empty(), self.each_row.is_some(), false),
            ("coats", self.has_coats(), is(&[Poses]), false),
            ("double", self.double, is(&[Stream]), false),
            ("packed", self.packed.is_some(), map, false),
            ("capitals", self.capitals, is(&[Font]), false),
            (
                "lower_case",
                self.lower_case.is_some(),
                is(&[Font]) && self.slot.is_none() && self.each.is_none(),
                false,
            ),
            ("home", self.home.is_some(), placed && !self.loose && self.slot.is_none(), false),
        ] {
            ensure!(allowed || !given, "`{key}` has no meaning here");
            ensure!(given || !needed, "`{key}` is missing");
        }
        let lines = self.lines();
        ensure!(lines.iter().all(|&line| line < 4), "palette lines are 0 to 3");
        ensure!((1..=4).contains(&lines.len()), "`line` lists 1 to 4 palette lines");
        ensure!(
            lines.len() == 1 || map && !lines.contains(&0),
            "only a picture or a tile set, on lines 1 to 3, has several lines"
        );
        ensure!(
            self.origin.iter().flatten().all(|at| (-512..=512).contains(at)),
            "`origin` is outside -512 to 512"
        );
        ensure!(self.copies() > 0, "`copies` is at least 1");
        // With no item to go by, the static's type must follow from the kind alone.
        let may_be_empty = self.each_row.is_some() && sprite;
        ensure!(
            may_be_empty || self.each.as_ref().is_none_or(|words| !words.is_empty()),
            "`each` is empty"
        );
        ensure!(self.recolour.as_flattened().iter().all(|&i| i < 16), "colours are 0 to 15");
        self.slot.iter().flat_map(|slot| slot.split('/')).try_for_each(check_name)
    }
}

/// Names become Rust identifiers.
fn check_name(name: &str) -> Result<()> {
    let name = name.replace("{}", "x");
    if !name.starts_with(|first: char| first.is_ascii_lowercase())
        || !name.chars().all(|letter| matches!(letter, 'a'..='z' | '0'..='9' | '_'))
        || ["tiles", "packed_bytes"].contains(&name.as_str())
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
pub struct Manifest {
    pub scene: String,
    pub entries: Vec<Named>,
}

/// An entry as it was typed.
struct Typed {
    name: String,
    whereabouts: String,
    keys: Table,
}

fn typed(res: &Res, file: &str) -> Result<Vec<Typed>> {
    let text = res.text(file)?;
    let mut entries = Vec::from_iter(res.toml::<BTreeMap<String, Spanned<Table>>>(file)?);
    entries.sort_by_key(|(_, keys)| keys.span().start);
    let typed = |(name, keys): (String, Spanned<Table>)| {
        let line = 1 + text[..keys.span().start].matches('\n').count();
        let whereabouts = res.fault(file, line, format!("[{name}]")).to_string();
        Typed { name, whereabouts, keys: keys.into_inner() }
    };
    Ok(entries.into_iter().map(typed).collect())
}

fn keys_of<'a>(entries: &'a [Typed], name: &str) -> Option<&'a Table> {
    entries.iter().find(|entry| entry.name == name).map(|entry| &entry.keys)
}

/// Lays a mod's entries over the game's.
fn overlay(res: &Res, file: &str, entries: &mut Vec<Typed>, released: &[Typed]) -> Result<()> {
    for own in typed(res, file)? {
        let old = keys_of(released, &own.name);
        match entries.iter_mut().find(|entry| entry.name == own.name) {
            Some(entry) => {
                let keys = merge::entry(&own.keys, &entry.keys, old);
                let kind = &entry.keys["kind"];
                ensure!(
                    keys.get("kind") == Some(kind),
                    "{}: the game counts on its `kind` being `{}`",
                    own.whereabouts,
                    kind.as_str().unwrap_or_default()
                );
                *entry = Typed { keys, ..own };
            }
            None if old == Some(&own.keys) => {}
            None if own.keys.get("kind").and_then(|it| it.as_str()) == Some("palette") => {
                entries.push(own)
            }
            None if old.is_some() => {
                res.note(file, format!("the game no longer has [{}]", own.name))
            }
            None => bail!(
                "{}: the game has no entry of this name, and so would never show it",
                own.whereabouts
            ),
        }
    }
    Ok(())
}

impl Typed {
    fn parse(&self, res: &Res, kinds: &[OwnKind], released: &[Typed]) -> Result<Entry> {
        let mut keys = self.keys.clone();
        let kind = keys.get("kind").and_then(|kind| kind.as_str());
        let own_kind = kinds.iter().copied().find(|own| Some(own.name) == kind);
        if own_kind.is_some() {
            keys.insert("kind".into(), "one that the game adds".into());
        }
        let mut entry: Entry = keys.try_into()?;
        entry.own_kind = own_kind;
        entry.has_new_frames = !matches!(entry.kind, Kind::Picture | Kind::Tileset)
            && keys_of(released, &self.name)
                .is_some_and(|old| old.get("size") != self.keys.get("size"));
        if let Some(table) = &entry.each_row {
            let table = res.table(table, &["name"])?;
            let is_wanted = |row: &Row| {
                entry.only.iter().all(|(column, names)| names.all().contains(&row.name(column)))
            };
            entry.each = Some(
                table
                    .rows()
                    .filter(is_wanted)
                    .map(|row| row.name("name").replace('_', "-"))
                    .collect(),
            );
        }
        ensure!(entry.each.is_none() || !entry.has_coats(), "`coats` stands in place of `each`");
        entry.each = entry.each.or(entry.coats.clone());
        check_name(&self.name)?;
        entry.check().map(|()| entry)
    }
}

impl Manifest {
    /// A scene's manifest, from `res/`.
    pub fn file(scene: &str) -> String {
        format!("{scene}/art.toml").trim_start_matches('/').to_owned()
    }

    pub fn read(res: &Res, scene: &str, kinds: &[OwnKind]) -> Result<Self> {
        let file = Self::file(scene);
        let mut entries = typed(&res.plain(), &file)?;
        let has_past = res.is_modded() && res.released().has(&file);
        let released = if has_past { typed(&res.released(), &file)? } else { Vec::new() };
        // A mod's copy of the game's file counts as read.
        res.bytes(&file)?;
        if res.is_from_mod(&file) {
            overlay(res, &file, &mut entries, &released)?;
        }
        let named = |typed: Typed| {
            let entry = typed.parse(res, kinds, &released).context(typed.whereabouts.clone())?;
            Ok(Named { name: typed.name, whereabouts: typed.whereabouts, entry })
        };
        Ok(Self {
            scene: scene.to_owned(),
            entries: entries.into_iter().map(named).collect::<Result<_>>()?,
        })
    }

    pub fn is_always_loaded(&self) -> bool {
        ALWAYS_LOADED.contains(&self.scene.as_str())
    }

    fn find(&self, name: &str, suits: impl Fn(&Entry) -> bool) -> Option<&Entry> {
        self.entries
            .iter()
            .find(|named| named.name == name)
            .map(|named| &named.entry)
            .filter(|it| suits(it))
    }

    pub fn stream(&self, name: &str) -> Result<&Entry> {
        let found = self.find(name, |entry| entry.kind == Kind::Stream);
        found.with_context(|| format!("this manifest has no stream `{name}`"))
    }

    /// A palette, or an entry whose PNG brings its own colours.
    pub fn with_colours(&self, name: &str) -> Result<&Entry> {
        let brings = |it: &Entry| {
            it.has_pixels() && it.file.is_some() && it.palette.is_none() && it.lines() != [0]
        };
        let found = self.find(name, |entry| entry.kind == Kind::Palette || brings(entry));
        found.with_context(|| {
            format!("this manifest has no palette `{name}`, and no such PNG with its own colours")
        })
    }
}
