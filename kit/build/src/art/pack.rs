//! Packs tiles, in the format that `rimekit_formats::art` describes.

use super::tiles::TILE_BYTES;
use rimekit_formats::art::{LONGEST_TILE, Row};
use std::{cmp::Reverse, collections::BTreeMap};

/// The most entries of a list, since a byte names each.
const LIST: usize = 256;
/// Choosing the rows changes which halves are worth listing, and the other way round.
const ROUNDS: usize = 3;

/// Packed tiles, and the numbers of the lists that they use.
#[derive(Debug, PartialEq, Eq)]
pub struct Packed {
    pub bytes: Vec<u8>,
    pub unlisted: Vec<u32>,
    pub rows: usize,
    pub halves: usize,
}

/// The lists of a whole game. Each takes its full size in ROM, so small pictures share them.
#[derive(Debug, Default)]
pub struct Packer {
    pub rows: Vec<Vec<u32>>,
    pub halves: Vec<Vec<u16>>,
}

fn halves_of(row: u32) -> [u16; 2] {
    [(row >> 16) as u16, row as u16]
}

/// Whether a row is the same as the one `back` above it, or for the second row the first.
fn repeats(tile: &[u32; 8], row: usize, back: usize) -> bool {
    row > 0 && tile[row] == tile[row.saturating_sub(back)]
}

/// The entries that save the most bytes, of those that save any.
fn best<T: Ord + Copy>(savings: impl Iterator<Item = (T, isize)>) -> Vec<T> {
    let mut savings = Vec::from_iter(savings.filter(|&(_, bytes)| bytes > 0));
    savings.sort_by_key(|&(_, bytes)| Reverse(bytes));
    savings.into_iter().take(LIST).map(|(entry, _)| entry).collect()
}

/// Adds entries to the list with room for them that has most of them, and returns its number.
fn add_to<T: PartialEq + Copy>(lists: &mut Vec<Vec<T>>, wanted: &[T]) -> usize {
    let new_to =
        |list: &Vec<T>| Vec::from_iter(wanted.iter().copied().filter(|it| !list.contains(it)));
    let roomy = (0..lists.len()).filter(|&it| lists[it].len() + new_to(&lists[it]).len() <= LIST);
    let number = roomy.min_by_key(|&it| new_to(&lists[it]).len()).unwrap_or_else(|| {
        lists.push(Vec::new());
        lists.len() - 1
    });
    let new = new_to(&lists[number]);
    lists[number].extend(new);
    number
}

fn places<T: Ord + Copy>(list: &[T]) -> BTreeMap<T, u8> {
    list.iter().copied().zip(0..=u8::MAX).collect()
}

/// The rows and the halves that are most worth listing for these tiles.
fn wanted(tiles: &[[u32; 8]]) -> (Vec<u32>, Vec<u16>) {
    let mut counts = BTreeMap::<u32, isize>::new();
    for tile in tiles {
        let fresh = |back| Vec::from_iter((0..8).filter(|&row| !repeats(tile, row, back)));
        for row in std::cmp::min_by_key(fresh(1), fresh(2), Vec::len) {
            *counts.entry(tile[row]).or_default() += 1;
        }
    }
    let (mut rows, mut halves) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (listed, mut uses) = (places(&rows), BTreeMap::<u16, isize>::new());
        for (&row, &count) in counts.iter().filter(|&(row, _)| !listed.contains_key(row)) {
            halves_of(row).into_iter().for_each(|half| *uses.entry(half).or_default() += count);
        }
        halves = best(uses.into_iter().map(|(half, uses)| (half, uses - 1)));
        let listed = places(&halves);
        let otherwise =
            |row| if halves_of(row).iter().all(|it| listed.contains_key(it)) { 2 } else { 4 };
        rows = best(counts.iter().map(|(&row, &count)| (row, count * (otherwise(row) - 1) - 4)));
    }
    (rows, halves)
}

impl Packer {
    /// Packs whole tiles.
    pub fn pack(&mut self, pixels: &[u8]) -> Packed {
        let rows_of = |tile: &[u8; TILE_BYTES]| {
            std::array::from_fn(|row| u32::from_be_bytes(tile.as_chunks().0[row]))
        };
        let tiles: Vec<[u32; 8]> = pixels.as_chunks().0.iter().map(rows_of).collect();
        let (rows, halves) = wanted(&tiles);
        let (rows, halves) = (add_to(&mut self.rows, &rows), add_to(&mut self.halves, &halves));
        let lists = (places(&self.rows[rows]), places(&self.halves[halves]));
        let mut packed = Packed { bytes: Vec::new(), unlisted: Vec::new(), rows, halves };
        let mut last = 0;
        for tile in &tiles {
            let ways = [1, 2].into_iter().filter_map(|back| pack_tile(tile, back, &lists));
            let size = |(bytes, unlisted): &(Vec<u8>, Vec<u32>)| bytes.len() + 4 * unlisted.len();
            let (bytes, unlisted) = ways.min_by_key(size).expect("any tile packs as undithered");
            last = packed.bytes.len();
            packed.bytes.extend(bytes);
            packed.unlisted.extend(unlisted);
        }
        packed.bytes.resize(last + LONGEST_TILE, 0);
        packed
    }
}

/// A tile's bytes and unlisted rows, if it can be packed with repeats that look `back` rows.
fn pack_tile(
    tile: &[u32; 8],
    back: usize,
    (rows, halves): &(BTreeMap<u32, u8>, BTreeMap<u16, u8>),
) -> Option<(Vec<u8>, Vec<u32>)> {
    let (mut bytes, mut unlisted) = (vec![0, 0], Vec::new());
    for (row, &pixels) in tile.iter().enumerate() {
        let [left, right] = halves_of(pixels).map(|half| halves.get(&half).copied());
        let way = if row == 0 && back == 2 {
            bytes.extend([left?, right?]);
            Row::Repeat
        } else if repeats(tile, row, back) {
            Row::Repeat
        } else if let Some(&place) = rows.get(&pixels) {
            bytes.push(place);
            Row::Listed
        } else if let (Some(left), Some(right)) = (left, right) {
            bytes.extend([left, right]);
            Row::Halves
        } else {
            unlisted.push(pixels);
            Row::Unlisted
        } as u8;
        bytes[0] |= way >> 1 << row;
        bytes[1] |= (way & 1) << row;
    }
    Some((bytes, unlisted))
}
