//! Gives the tiles of a scene their homes in video memory.

use super::{
    item::{Asset, Form, Item},
    manifest::{Kind, Manifest},
};
use anyhow::{Result, ensure};
use std::ops::Range;

/// Tiles that fit below the maps.
pub const TILE_COUNT: usize = rimekit_formats::art::TILE_COUNT as usize;
/// Where `home` may lie: the maps of the front and the back plane, and the tiles after the sprites.
const HOMES: [Range<usize>; 3] = [1536..1728, 1792..1984, 2004..2044];

/// An item, by the position of its asset and its own position in that.
pub type ItemId = (usize, usize);

/// Items that lie side by side, and are loaded as one.
#[derive(Debug)]
pub struct Group {
    /// The static that loads it, if it has one.
    pub name: Option<String>,
    /// Groups with the same place take turns in it.
    place: String,
    pub home: usize,
    pub tiles: usize,
    /// The home that its entry asks for, outside the layout.
    fixed: Option<usize>,
    /// Each with its first tile, counted from the group's.
    pub members: Vec<(ItemId, usize)>,
}

#[derive(Debug)]
pub struct Layout {
    pub groups: Vec<Group>,
    /// The first tile that is left free.
    pub end: usize,
}

/// The place that the `nth` item of an asset takes, and its group's name. Some need no place.
fn place_of(asset: &Asset, nth: usize) -> Option<(String, Option<String>)> {
    let entry = &asset.items[nth].entry;
    if entry.loose || matches!(entry.kind, Kind::Palette | Kind::Own | Kind::Poses) {
        return None;
    }
    let copy = nth % entry.copies();
    Some(match &entry.slot {
        Some(slot) => match slot.split_once('/') {
            Some((place, _)) => (format!("{place} 0"), Some(slot.replace('/', "_"))),
            None => (format!("{slot} {copy}"), None),
        },
        None if entry.each.is_some()
            || entry.home.is_some()
            || matches!(entry.kind, Kind::Stream | Kind::Space) =>
        {
            (format!("[{}] {copy}", asset.name), None)
        }
        None => (String::new(), Some("tiles".to_owned())),
    })
}

impl Layout {
    pub fn new(manifest: &Manifest, assets: &[Asset], first_tile: usize) -> Result<Self> {
        let group = |place, name| Group {
            name,
            place,
            home: 0,
            tiles: 0,
            fixed: None,
            members: Vec::new(),
        };
        let mut groups = vec![group(String::new(), Some("tiles".to_owned()))];
        for (index, asset) in assets.iter().enumerate() {
            for (nth, item) in asset.items.iter().enumerate() {
                let Some((place, name)) = place_of(asset, nth) else { continue };
                let known = groups.iter().position(|group| name.is_some() && group.name == name);
                let at = known.unwrap_or_else(|| {
                    groups.push(group(place, name));
                    groups.len() - 1
                });
                let group = &mut groups[at];
                group.members.push(((index, nth), group.tiles));
                group.tiles += item.tiles();
                group.fixed = item.entry.home.map(usize::from);
            }
        }
        let mut end = first_tile;
        // What has been taken outside the layout, by the entry that took it.
        let mut taken: Vec<(usize, Range<usize>)> = Vec::new();
        for index in 0..groups.len() {
            let sharers = || groups.iter().filter(|other| other.place == groups[index].place);
            let mut home = sharers().next().map_or(0, |first| first.home);
            if home == 0 {
                let tiles = sharers().map(|sharer| sharer.tiles).max().unwrap_or_default();
                if let Some(fixed) = groups[index].fixed {
                    let asset = groups[index].members[0].0.0;
                    home = take(&mut taken, asset, fixed, tiles, manifest)?;
                } else {
                    (home, end) = (end, end + tiles);
                }
            }
            groups[index].home = home;
        }
        for group in groups.iter().filter(|group| group.fixed.is_none()) {
            for &((index, nth), offset) in &group.members {
                let (item, home) = (&assets[index].items[nth], group.home + offset);
                ensure!(
                    home + item.tiles() <= TILE_COUNT,
                    "{}: video memory is full: {} needs {} tiles from tile {home}; \
                     the scene needs {end} and the limit is {TILE_COUNT}",
                    manifest.entries[index].whereabouts,
                    item.source(),
                    item.tiles()
                );
            }
        }
        Ok(Self { groups, end })
    }

    /// The group of an item, and the item's first tile within it.
    pub fn find(&self, item: ItemId) -> Option<(&Group, usize)> {
        self.groups.iter().find_map(|group| {
            let &(_, offset) = group.members.iter().find(|(member, _)| *member == item)?;
            Some((group, offset))
        })
    }

    /// The map of video memory, with each asset's size.
    pub fn report(&self, scene: &str, assets: &[Asset]) -> String {
        let mut lines = Vec::new();
        for (index, asset) in assets.iter().enumerate() {
            for (nth, item) in asset.items.iter().enumerate().filter(|(_, item)| item.tiles() > 0) {
                let home = self.find((index, nth)).map(|(group, offset)| group.home + offset);
                let place = home.map_or("in ROM".to_owned(), |home| {
                    format!("{home:4}-{:4}", home + item.tiles() - 1)
                });
                let word = item.entry.each.as_ref().map_or("", |words| &words[nth]);
                let (name, tiles, bytes) = (&asset.name, item.tiles(), rom_bytes(item));
                let line = format!("  {place:>9} {tiles:5} tiles {bytes:6} bytes  {name} {word}");
                lines.push((home.unwrap_or(TILE_COUNT), format!("{}\n", line.trim_end())));
            }
        }
        lines.sort_by_key(|&(home, _)| home);
        let lines: String = lines.into_iter().map(|(_, line)| line).collect();
        let scene = if scene.is_empty() { "art" } else { scene };
        format!("{scene}: {} of {TILE_COUNT} tiles\n{lines}", self.end)
    }
}

/// The home of one copy of an entry that has `home`. Its copies lie side by side.
fn take(
    taken: &mut Vec<(usize, Range<usize>)>,
    asset: usize,
    home: usize,
    tiles: usize,
    manifest: &Manifest,
) -> Result<usize> {
    let home = taken.iter().rfind(|(owner, _)| *owner == asset).map_or(home, |(_, own)| own.end);
    let (end, whereabouts) = (home + tiles, &manifest.entries[asset].whereabouts);
    ensure!(
        HOMES.iter().any(|free| free.start <= home && end <= free.end),
        "{whereabouts}: it needs tiles {home}..{end}, and `home` must keep it within one of {HOMES:?}"
    );
    for (owner, other) in &*taken {
        let name = &manifest.entries[*owner].name;
        ensure!(
            end <= other.start || other.end <= home,
            "{whereabouts}: it needs tiles {home}..{end}, and [{name}] has {other:?}"
        );
    }
    taken.push((asset, home..end));
    Ok(home)
}

fn rom_bytes(item: &Item) -> usize {
    let cells = if let Form::Map(map) = &item.form { map.cells.len() } else { 0 };
    item.pixels.len() + 2 * cells
}
