//! How a save lies on the chip: blocks of content, and a directory that says whose they are.
//!
//! A section is never written over. Its new content goes to free blocks, and a free entry of the
//! directory names them. The entries of one commit share its number, and count only once one of them
//! is marked as closing it. That mark is one byte, so a commit is made or not in a single write.

use super::{Reader, SaveRam, Writer, ram};

pub const BLOCK_BYTES: u16 = 128;
pub const ENTRIES: usize = 44;
pub const ENTRY_BYTES: u16 = 26;

/// In each bank, a byte that is free to be probed. A chip's first word is not to be trusted.
const PROBE: u16 = 8;
const STAMP: u16 = 16;
const DIRECTORY: u16 = 55 * BLOCK_BYTES;
const MOD_BASE: u16 = 0x2000;
const FAR_BANK: u16 = 0x4000;
/// Each checksum starts from it, so that no other format is taken for this one.
const FORMAT: u16 = 2;

/// One of the two pieces of 8 KiB that a save has. A small chip has only the near one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    Near,
    Far,
}

impl Bank {
    /// A bit for each block that may hold content.
    pub const fn blocks(self) -> u64 {
        match self {
            Self::Near => (1 << (DIRECTORY / BLOCK_BYTES)) - 2,
            // The last block has the chip's last word, which is no more trusted than its first.
            Self::Far => (1 << 63) - 2,
        }
    }
}

/// The first byte of an entry. Any other value is a free entry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Mark {
    Free = 0,
    Written = 0x69,
    Closing = 0xC3,
}

/// Fletcher's two sums, of 16 bits each: a third of a CRC's time on a 68000.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(u16, u16);

crate::stored!(Checksum { 0, 1 });

impl Checksum {
    pub const START: Self = Self(FORMAT, 0);

    #[inline(never)]
    #[must_use]
    pub fn add(self, bytes: &[u8]) -> Self {
        bytes.iter().fold(self, |Self(sum, total), &byte| {
            let sum = sum.wrapping_add(byte.into());
            Self(sum, total.wrapping_add(sum))
        })
    }
}

/// Where one version of a section lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub entry: u8,
    pub bank: Bank,
    /// The content fills them from the lowest up.
    pub blocks: u64,
}

/// Some of the directory's entries, and some of each bank's blocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Space {
    pub entries: u64,
    pub blocks: [u64; 2],
}

impl Space {
    pub const NONE: Self = Self { entries: 0, blocks: [0; 2] };

    #[inline(never)]
    pub fn add(&mut self, place: &Option<Place>) {
        if let Some(place) = place {
            self.entries |= 1 << place.entry;
            self.blocks[place.bank as usize] |= place.blocks;
        }
    }

    #[inline(never)]
    pub fn remove(&mut self, place: &Option<Place>) {
        if let Some(place) = place {
            self.entries &= !(1 << place.entry);
            self.blocks[place.bank as usize] &= !place.blocks;
        }
    }
}

/// An entry of the directory.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub mark: Mark,
    pub name: u32,
    pub commit: u32,
    pub length: u16,
    pub place: Place,
    pub content: Checksum,
}

/// The part of the chip that one save has: the game's own, or that of its mods.
#[derive(Clone, Copy, Debug)]
pub struct Area {
    base: u16,
    has_far_bank: bool,
}

impl Area {
    /// `None` if there is no chip, or for a mod if the chip has room for only one save.
    pub fn find(ram: &mut impl SaveRam, is_mod: bool) -> Option<Self> {
        let base = if is_mod { MOD_BASE } else { 0 };
        let mut is_own = |bank: u16, other: u16| {
            ram::is_present(ram, bank + PROBE)
                && (bank == other || ram::are_apart(ram, other + PROBE, bank + PROBE))
        };
        is_own(base, 0).then(|| Self { base, has_far_bank: is_own(base + FAR_BANK, base) })
    }

    pub const fn has(self, bank: Bank) -> bool {
        matches!(bank, Bank::Near) || self.has_far_bank
    }

    /// A number that rises whenever the area is written to.
    #[inline]
    pub fn stamp(self, ram: &mut impl SaveRam) -> u32 {
        let mut stamp = [0; 4];
        ram.read(self.base + STAMP, &mut stamp);
        u32::from_be_bytes(stamp)
    }

    pub fn set_stamp(self, ram: &mut impl SaveRam, stamp: u32) {
        ram.write(self.base + STAMP, &stamp.to_be_bytes());
    }

    /// Takes the lowest of `blocks`, and returns its address.
    #[inline(never)]
    pub fn take_block(self, bank: Bank, blocks: &mut u64) -> u16 {
        let block = blocks.trailing_zeros() as u16 % 64;
        *blocks &= blocks.wrapping_sub(1);
        self.base + bank as u16 * FAR_BANK + block * BLOCK_BYTES
    }

    /// The near blocks that hold any of these bytes of the chip.
    pub fn blocks_of(self, bytes: core::ops::Range<u16>) -> u64 {
        let [start, end] = [bytes.start, bytes.end].map(|at| at.saturating_sub(self.base));
        let blocks = start / BLOCK_BYTES..end.div_ceil(BLOCK_BYTES).min(64);
        blocks.fold(0, |all, block| all | 1 << block)
    }

    fn entry_at(self, entry: u8) -> u16 {
        self.base + DIRECTORY + u16::from(entry) * ENTRY_BYTES
    }

    pub fn mark(self, ram: &mut impl SaveRam, entry: u8, mark: Mark) {
        ram.write(self.entry_at(entry), &[mark as u8]);
    }

    /// `None` if it is free or damaged.
    #[inline(never)]
    pub fn entry(self, ram: &mut impl SaveRam, entry: u8) -> Option<Entry> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        ram.read(self.entry_at(entry), &mut bytes[..1]);
        let mark = [Mark::Written, Mark::Closing].into_iter().find(|&it| it as u8 == bytes[0])?;
        ram.read(self.entry_at(entry), &mut bytes);
        let [_, fields @ .., high, low] = &bytes;
        let from = &mut Reader::new(fields);
        let (name, commit, length, is_far) = from.get();
        let (upper, lower, content): (u32, u32, _) = from.get();
        let bank = if is_far { Bank::Far } else { Bank::Near };
        let place = Place { entry, bank, blocks: u64::from(upper) << 32 | u64::from(lower) };
        (Checksum::START.add(fields).1.to_be_bytes() == [*high, *low]).then_some(Entry {
            mark,
            name,
            commit,
            length,
            place,
            content,
        })
    }

    /// The mark is cleared first and set last, so an entry that was cut short is free.
    #[inline(never)]
    pub fn write_entry(self, ram: &mut impl SaveRam, entry: &Entry) {
        let Entry { name, commit, length, place, content, .. } = *entry;
        let mut bytes = [Mark::Free as u8; ENTRY_BYTES as usize];
        let [_, fields @ .., high, low] = &mut bytes;
        let to = &mut Writer::new(fields);
        to.put(&(name, commit, length, place.bank == Bank::Far));
        to.put(&((place.blocks >> 32) as u32, place.blocks as u32, content));
        [*high, *low] = Checksum::START.add(fields).1.to_be_bytes();
        ram.write(self.entry_at(place.entry), &bytes);
        self.mark(ram, place.entry, entry.mark);
    }
}
