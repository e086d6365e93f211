//! The bytes that the generated code includes. Each is a static of its own, so that the linker
//! keeps only what the game uses.

use super::{
    pack::{Packed, Packer},
    tiles::TILE_BYTES,
};
use anyhow::Result;
use std::{collections::HashMap, fmt::Write, fs, path::Path};

#[derive(Debug, Default)]
pub struct Data {
    /// Each with its number. It is stored once, however many scenes use it.
    plain: HashMap<Vec<u8>, usize>,
    coats: HashMap<Vec<u8>, usize>,
    /// By the pixels that they unpack to.
    packed: HashMap<Vec<u8>, (usize, Packed)>,
    packer: Packer,
}

fn number(known: &mut HashMap<Vec<u8>, usize>, bytes: &[u8]) -> usize {
    let next = known.len();
    known.get(bytes).copied().unwrap_or_else(|| *known.entry(bytes.to_vec()).or_insert(next))
}

fn in_order<K, V>(all: &HashMap<K, V>, number: impl Fn(&V) -> usize) -> Vec<(&K, &V)> {
    let mut all = Vec::from_iter(all);
    all.sort_by_key(|(_, value)| number(value));
    all
}

impl Data {
    /// The `Words` of `tiles` tiles of `pixels`, from the tile `first` on.
    pub fn tiles(&mut self, pixels: &[u8], first: usize, tiles: usize) -> String {
        let number = number(&mut self.plain, pixels);
        format!("Words::part(&DATA_{number}, {}, {})", first * TILE_BYTES, tiles * TILE_BYTES)
    }

    /// The `Words` of all of `bytes`.
    pub fn words(&mut self, bytes: &[u8]) -> String {
        format!("Words::new(&DATA_{})", number(&mut self.plain, bytes))
    }

    /// A `&Coat`.
    pub fn coat(&mut self, bytes: &[u8]) -> String {
        format!("&COAT_{}", number(&mut self.coats, bytes))
    }

    /// A `Packed`.
    pub fn packed(&mut self, pixels: &[u8], home: usize) -> String {
        let next = self.packed.len();
        let entry = self.packed.entry(pixels.to_vec());
        let (number, Packed { rows, halves, .. }) =
            entry.or_insert_with(|| (next, self.packer.pack(pixels)));
        format!(
            "Packed {{ home: Tile({home}), tiles: {}, bytes: &PACKED_{number}, rows: &ROWS_{rows}, \
             halves: &HALVES_{halves}, unlisted: &UNLISTED_{number} }}",
            pixels.len() / TILE_BYTES
        )
    }

    /// The bytes of all packed tiles, before and after packing, with their lists.
    pub fn packed_bytes(&self) -> (usize, usize) {
        let own = self.packed.values().map(|(_, it)| it.bytes.len() + 4 * it.unlisted.len());
        let lists = 1024 * self.packer.rows.len() + 512 * self.packer.halves.len();
        (self.packed.keys().map(Vec::len).sum(), own.sum::<usize>() + lists)
    }

    pub fn bytes(&self) -> usize {
        let plain: usize = self.plain.keys().map(Vec::len).sum();
        plain + 1024 * self.coats.len() + self.packed_bytes().1
    }

    /// Writes the files, and returns the statics that include them.
    pub fn write(&self, out: &Path) -> Result<String> {
        let (mut rust, mut files) = (String::new(), 0);
        let mut include = |bytes: &[u8]| -> Result<String> {
            files += 1;
            fs::write(out.join(format!("art-{files}.bin")), bytes)?;
            Ok(format!("include_bytes!(\"art-{files}.bin\")"))
        };
        let of_rows = |rows: &[u32]| Vec::from_iter(rows.iter().flat_map(|row| row.to_be_bytes()));
        for (bytes, number) in in_order(&self.plain, |&number| number) {
            let (length, file) = (bytes.len(), include(bytes)?);
            writeln!(rust, "static DATA_{number}: Even<[u8; {length}]> = Even(*{file});")?;
        }
        for (bytes, number) in in_order(&self.coats, |&number| number) {
            writeln!(rust, "static COAT_{number}: Coat = Coat::new({});", include(bytes)?)?;
        }
        for (_, (number, packed)) in in_order(&self.packed, |&(number, _)| number) {
            let (length, file) = (packed.bytes.len(), include(&packed.bytes)?);
            writeln!(rust, "static PACKED_{number}: [u8; {length}] = *{file};")?;
            let (rows, file) = (packed.unlisted.len(), include(&of_rows(&packed.unlisted))?);
            writeln!(rust, "static UNLISTED_{number}: [PixelRow; {rows}] = pixel_rows({file});")?;
        }
        for (number, rows) in self.packer.rows.iter().enumerate() {
            let file = include(&of_rows(rows))?;
            writeln!(rust, "static ROWS_{number}: [PixelRow; 256] = pixel_rows({file});")?;
        }
        for (number, mut halves) in self.packer.halves.iter().cloned().enumerate() {
            halves.resize(256, 0);
            writeln!(rust, "static HALVES_{number}: [u16; 256] = {halves:?};")?;
        }
        Ok(rust)
    }
}
