//! A seed's six floors as one picture.

use super::floors;
use anyhow::Result;
use rimefang::{
    den::{
        floor::{FLOORS, Family, Floor, Plot, Purpose},
        space::Side,
    },
    dice::Seed,
};
use rimekit_harness::Picture;
use std::path::Path;

/// A plot's side, and the gap round a room, in pixels.
const PLOT: usize = 28;
const GAP: usize = 3;
const PAPER: [u8; 3] = [16, 16, 40];
const RULE: [u8; 3] = [60, 60, 100];
const DOOR: [u8; 3] = [220, 220, 220];
const KEY: [(Purpose, &str, [u8; 3]); 12] = [
    (Purpose::Start, "white", [255, 255, 255]),
    (Purpose::Fight, "slate", [87, 106, 150]),
    (Purpose::Boss, "red", [225, 40, 40]),
    (Purpose::Treasure, "yellow", [255, 216, 60]),
    (Purpose::Shop, "green", [60, 180, 70]),
    (Purpose::Secret, "dark grey", [64, 64, 64]),
    (Purpose::Sacrifice, "maroon", [125, 0, 50]),
    (Purpose::Curse, "purple", [150, 60, 200]),
    (Purpose::MiniBoss, "orange", [255, 140, 40]),
    (Purpose::Gambling, "pink", [255, 160, 200]),
    (Purpose::Vault, "cyan", [90, 225, 255]),
    (Purpose::Skirmish, "brown", [150, 95, 50]),
];

fn pixel(floor: &Floor, x: usize, y: usize) -> [u8; 3] {
    if x == 0 || y == 0 {
        return RULE;
    }
    let plot = Plot::new((x / PLOT) as u8, (y / PLOT) as u8);
    let Some(id) = floor.room_at(plot) else { return PAPER };
    let (room, x, y) = (floor.room(id), x % PLOT, y % PLOT);
    let colour = KEY[room.purpose as usize].2;
    let edges = [
        (Side::East, PLOT - 1 - x, y),
        (Side::South, PLOT - 1 - y, x),
        (Side::West, x, y),
        (Side::North, y, x),
    ];
    for (side, depth, along) in edges {
        let narrow =
            room.shape.family == if side.is_across() { Family::Down } else { Family::Across };
        match floor.room_at(plot.beside(side)) {
            _ if depth >= if narrow { 3 * GAP } else { GAP } => {}
            Some(next) if next == id => {}
            Some(next) if along.abs_diff(PLOT / 2) < GAP => {
                let secret =
                    [id, next].iter().any(|&room| floor.room(room).purpose == Purpose::Secret);
                return if secret { KEY[Purpose::Secret as usize].2 } else { DOOR };
            }
            _ => return PAPER,
        }
    }
    colour
}

/// Draws the floors, in reading order, and prints the key to their colours.
pub fn write(seed: Seed, path: &Path) -> Result<()> {
    let (width, height) = (usize::from(Plot::COLUMNS) * PLOT, usize::from(Plot::ROWS) * PLOT);
    let draw = |number| {
        let floor = floors::grow(seed, number);
        Picture {
            width,
            pixels: (0..width * height).map(|at| pixel(&floor, at % width, at / width)).collect(),
        }
    };
    Picture::sheet(&(1..=FLOORS).map(draw).collect::<Vec<_>>(), 3).save(path)?;
    let key = KEY.map(|(purpose, colour, _)| format!("{purpose:?} {colour}"));
    println!("{}: {}", path.display(), key.join(", "));
    Ok(())
}
