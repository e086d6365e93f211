//! What the cartridge remembers. It is read once, changed in work RAM, and written out a few
//! bytes a frame. docs/saves.md has the format.

mod options;
mod records;
mod section;
#[cfg(test)]
mod tests;

pub use options::Options;
pub use records::{Initials, LETTERS, RANKS, Rank, Record, Table};

use options::OPTIONS_BYTES;
use records::TABLE_BYTES;
use rimekit::save::{SaveRam, are_apart, is_present};
use section::{Place, Section};

/// The Den's checkpoint, unlocks and item book, in a form that is the Den's to choose and check.
pub type DenBytes = [u8; 96];
/// The best run, in a form that is Run's to choose and check.
pub type GhostBytes = [u8; 1600];

/// Tells a mod from the plain game, whose fingerprint is 0, and from other mods.
const FINGERPRINT: u32 = include!(concat!(env!("OUT_DIR"), "/fingerprint.rs"));
/// The byte that shows whether there is save RAM. The first word is not to be trusted.
const PROBE: u16 = 8;
const PLAIN_AREA: u16 = 0x0100;
/// How much further on a mod keeps all of that.
const MOD_SHIFT: u16 = 0x2000;
const SMALL_SLOT: u16 = 0x100;
const GHOST_SLOT: u16 = 0x800;

#[derive(Debug, Hash)]
pub struct Saves {
    options: Section<[u8; OPTIONS_BYTES]>,
    tables: [Section<[u8; TABLE_BYTES]>; 4],
    den: Section<DenBytes>,
    ghost: Section<GhostBytes>,
    working: bool,
    /// Whether any section may be due, so that a frame with nothing to write costs one test.
    changed: bool,
}

impl Saves {
    /// Reads what is stored. What is blank or damaged starts clean.
    pub fn read(ram: &mut impl SaveRam) -> Self {
        Self::read_as(FINGERPRINT, ram)
    }

    fn read_as(fingerprint: u32, ram: &mut impl SaveRam) -> Self {
        let shift = if fingerprint == 0 { 0 } else { MOD_SHIFT };
        let mut free = PLAIN_AREA + shift;
        let mut place = |slot: u16| {
            free += 2 * slot;
            Place { slots: [free - 2 * slot, free - slot], fingerprint }
        };
        let mut saves = Self {
            options: Section::blank(place(SMALL_SLOT)),
            tables: core::array::from_fn(|_| Section::blank(place(SMALL_SLOT))),
            den: Section::blank(place(SMALL_SLOT)),
            ghost: Section::blank(place(GHOST_SLOT)),
            working: is_present(ram, PROBE + shift)
                && (shift == 0 || are_apart(ram, PROBE, PROBE + shift)),
            changed: false,
        };
        if saves.working {
            let [options, tables @ .., den, ghost] = saves.sections();
            options.read(ram, |bytes| Options::from_bytes(bytes).is_some());
            tables.into_iter().for_each(|table| table.read(ram, records::in_range));
            [den, ghost].into_iter().for_each(|section| section.read(ram, |_| true));
        }
        saves
    }

    /// In the order that they are written: the long ghost holds nothing else up.
    fn sections(&mut self) -> [&mut Section<[u8]>; 7] {
        let [run, den, vault, skirmish] = &mut self.tables;
        [&mut self.options, run, den, vault, skirmish, &mut self.den, &mut self.ghost]
    }

    /// False if the cartridge has no save RAM. All is still kept until the power goes.
    pub const fn is_working(&self) -> bool {
        self.working
    }

    /// Whether something is still to be written out.
    pub const fn is_writing(&self) -> bool {
        self.changed && self.working
    }

    /// Writes out up to `most` bytes of what has changed, and a header.
    #[inline(never)]
    pub fn write_some(&mut self, ram: &mut impl SaveRam, most: u16) {
        let due = self.sections().into_iter().find(|section| section.is_due());
        match due {
            Some(section) => section.write_some(ram, most),
            None => self.changed = false,
        }
    }

    pub fn options(&self) -> Options {
        Options::from_bytes(&self.options.bytes).unwrap_or_default()
    }

    pub fn set_options(&mut self, options: Options) {
        *self.options.change() = options.to_bytes();
        self.changed = true;
    }

    /// The best first.
    pub fn records(&self, table: Table) -> impl Iterator<Item = Record> {
        records::all(&self.tables[table as usize].bytes)
    }

    pub fn best_score(&self, table: Table) -> u16 {
        self.records(table).next().map_or(0, |record| record.score)
    }

    /// Keeps a record if it makes the top ten.
    pub fn enter(&mut self, table: Table, record: Record) -> Option<Rank> {
        let table = &mut self.tables[table as usize];
        let rank = records::rank(&table.bytes, &record)?;
        records::insert(table.change(), rank, record);
        self.changed = true;
        Some(rank)
    }

    /// Puts initials on a record, and on those to come.
    pub fn sign(&mut self, table: Table, rank: Rank, initials: Initials) {
        records::sign(self.tables[table as usize].change(), rank, initials);
        self.set_options(Options { initials, ..self.options() });
    }

    pub const fn den(&self) -> &DenBytes {
        &self.den.bytes
    }

    pub fn set_den(&mut self, bytes: &DenBytes) {
        *self.den.change() = *bytes;
        self.changed = true;
    }

    pub const fn ghost(&self) -> &GhostBytes {
        &self.ghost.bytes
    }

    pub fn set_ghost(&mut self, bytes: &GhostBytes) {
        *self.ghost.change() = *bytes;
        self.changed = true;
    }

    /// Forgets the records, the ghost and the Den. The options stay.
    pub fn erase(&mut self) {
        let [_options, others @ ..] = self.sections();
        others.into_iter().for_each(Section::erase);
        self.changed = true;
    }
}
