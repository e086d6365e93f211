//! The parts of a save, and whether they fit.

use super::{
    layout::{BLOCK_BYTES, Bank, ENTRIES},
    name,
};

/// The most sections that a game may have. Each needs two entries of the chip's directory, as does
/// the name of a mod.
pub const MOST_SECTIONS: usize = ENTRIES / 2 - 1;

/// The name of the mod whose save it is.
pub(super) const OWNER: Section = Section::new("rimekit owner", 32);

/// A part of the save that is read and written whole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Section {
    pub(super) name: u32,
    pub(super) capacity: u16,
    pub(super) optional: bool,
}

impl Section {
    /// A section of at most `capacity` bytes. Saves find it by its name, so never change that.
    pub const fn new(name: &str, capacity: u16) -> Self {
        Self { name: name::hash(name), capacity, optional: false }
    }

    /// The same, for something large that a player can do without. A chip of 8 KiB does not keep it.
    #[must_use]
    pub const fn optional(self) -> Self {
        Self { optional: true, ..self }
    }

    /// Its bytes in work RAM, where each starts on a word so that it is copied quickly.
    pub(super) const fn room(self) -> u16 {
        self.capacity.next_multiple_of(2)
    }
}

/// The size of a [`Store`](super::Store) for these sections.
///
/// # Panics
/// If two have one name, or if they would not fit the chip with room to write the largest anew. In
/// a constant, that is a build error.
pub const fn room(sections: &[Section]) -> usize {
    assert!(sections.len() <= MOST_SECTIONS, "too many save sections: join some");
    let mut bytes = OWNER.room() as usize;
    // In blocks, for the sections that every chip keeps and for the optional ones.
    let (mut sum, mut largest) = ([1, 0], [1, 0]);
    let mut rest = sections;
    while let [section, later @ ..] = rest {
        let mut others = later;
        while let [other, more @ ..] = others {
            assert!(other.name != section.name, "two save sections have the same name");
            others = more;
        }
        let (kind, blocks) = (section.optional as usize, section.capacity.div_ceil(BLOCK_BYTES));
        sum[kind] += blocks as u32;
        if blocks as u32 > largest[kind] {
            largest[kind] = blocks as u32;
        }
        bytes += section.room() as usize;
        rest = later;
    }
    assert!(
        sum[0] + largest[0] <= Bank::Near.blocks().count_ones(),
        "the save sections do not fit a chip of 8 KiB: shrink one, or make one `optional`"
    );
    assert!(
        sum[1] + largest[1] <= Bank::Far.blocks().count_ones(),
        "the optional save sections do not fit their 8 KiB: shrink one"
    );
    bytes
}
