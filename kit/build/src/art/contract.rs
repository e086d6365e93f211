//! What the game's code counts on in its art, and so what a mod must keep.

use super::{
    item::{Asset, Form, Item},
    manifest::{Kind, Manifest},
};
use crate::res::Res;
use anyhow::{Context, Result, ensure};

/// A mod's assets have the pictures that the code counts through, and fit where it puts them.
pub fn ensure_shapes(
    res: &Res,
    modded: &Manifest,
    assets: &[Asset],
    plain: &[Asset],
) -> Result<()> {
    for own in plain {
        let same_name = modded.entries.iter().zip(assets).find(|(named, _)| named.name == own.name);
        if let Some((named, asset)) = same_name {
            compare(res, &asset.items, &own.items).context(named.whereabouts.clone())?;
        }
    }
    Ok(())
}

fn compare(res: &Res, items: &[Item], own: &[Item]) -> Result<()> {
    // Which rows `only` chooses is up to the mod, so the table's compiler must bound their shapes.
    let Some(first) = own.first().filter(|first| !first.entry.has_only()) else { return Ok(()) };
    // A table may have any number of rows, whose pictures are all alike.
    ensure!(
        items.len() == own.len() || first.entry.each_row.is_some(),
        "it has {} alternatives or copies, and the game counts on {}",
        items.len(),
        own.len()
    );
    for (item, own) in items.iter().zip(own.iter().cycle()) {
        let (has, needs) = (shape(item), shape(own));
        let file = item.entry.file.as_ref().map(|file| res.path(file).display().to_string());
        let has_more = match (&item.form, &own.form) {
            (Form::Sheet { pictures, .. }, Form::Sheet { pictures: needed, .. }) => {
                !own.entry.loose && pictures >= needed
            }
            (Form::Room(tiles), Form::Room(needed)) => tiles >= needed,
            _ => false,
        };
        ensure!(
            has == needs || has_more,
            "{}: it has {has}, and the game counts on {needs}",
            file.unwrap_or_else(|| item.source())
        );
    }
    Ok(())
}

/// What the code may depend on, in words.
fn shape(item: &Item) -> String {
    match &item.form {
        Form::Map(map) => {
            format!("{} x {} pixels", map.columns * 8, map.cells.len() / map.columns * 8)
        }
        Form::Sheet { piece, pictures } => {
            format!("{pictures} pictures of {} x {}", piece.columns * 8, piece.rows * 8)
        }
        Form::Poses(poses) => format!("{} pictures", poses.len()),
        Form::Room(tiles) if item.entry.kind == Kind::Space => format!("{tiles} tiles"),
        Form::Room(_) | Form::Palette(_) | Form::Own(_) | Form::Font => String::new(),
    }
}
