//! The sections in work RAM, as a game reads and changes them.

mod reading;
mod writing;

use super::{
    Reader, SaveRam, Section, Stored, Writer,
    layout::{Area, Checksum, Place, Space},
    section::{MOST_SECTIONS, OWNER},
};
use core::{
    hash::{Hash, Hasher},
    ops::Range,
};
use writing::Job;

/// Whether a store's changes reach the cartridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// They do.
    Saving,
    /// The cartridge has no save RAM, or none for a mod.
    NoChip,
    /// The chip has another mod's save. It has been read, but nothing is written until
    /// [`Store::claim`] is called: ask the player first.
    Foreign,
}

/// A section in work RAM, and where the chip has it.
#[derive(Clone, Copy, Debug)]
struct Slot {
    section: Section,
    start: u16,
    length: u16,
    /// Whether it is still to be written.
    changed: bool,
    /// Whether `latest` belongs to a commit that is not closed, so that `older` still counts.
    uncommitted: bool,
    /// The content's checksum, if the chip has the same.
    checksum: Option<Checksum>,
    latest: Option<Place>,
    /// What is read if the latest is damaged. It is written over only for want of room.
    older: Option<Place>,
}

impl Slot {
    fn content(&self) -> Range<usize> {
        self.start.into()..(self.start + self.length).into()
    }
}

/// A game's saves. `BYTES` is the [`room`](super::room) of its sections.
#[derive(Clone, Debug)]
#[repr(C, align(2))] // So that the bytes are copied by words.
pub struct Store<const BYTES: usize> {
    bytes: [u8; BYTES],
    /// A mod's name, the game's sections, and then slots with no room.
    slots: [Slot; MOST_SECTIONS + 1],
    status: Status,
    area: Option<Area>,
    mod_name: Option<&'static str>,
    /// The chip's stamp as this store left it. Any other means that work RAM is from another time.
    stamp: u32,
    /// The number of the last commit that was closed.
    commit: u32,
    /// Whether there is anything to write.
    due: bool,
    job: Option<Job>,
    /// The entry that was written last, while its commit is not closed.
    unclosed: Option<u8>,
    /// What must not be written over: all that counts now, and all of the commit under way.
    taken: Space,
    /// What should not be: the older versions.
    older: Space,
    /// What has sections that this game does not know, perhaps from a later version of it.
    unknown: Space,
    /// The near blocks of [`Self::protect`].
    protected: u64,
}

impl<const BYTES: usize> Store<BYTES> {
    /// A blank store that is on no chip yet. Make a large one in a `const` block, which is copied
    /// straight from ROM and needs no room on the stack.
    ///
    /// # Panics
    /// If `BYTES` is less than the sections' [`room`](super::room).
    pub const fn new(sections: &[Section]) -> Self {
        Self {
            bytes: [0; _],
            slots: Self::lay_out(sections),
            status: Status::NoChip,
            area: None,
            mod_name: None,
            stamp: 0,
            commit: 0,
            due: false,
            job: None,
            unclosed: None,
            taken: Space::NONE,
            older: Space::NONE,
            unknown: Space::NONE,
            protected: 0,
        }
    }

    const fn lay_out(sections: &[Section]) -> [Slot; MOST_SECTIONS + 1] {
        let unused = Slot {
            section: Section::new("", 0),
            start: 0,
            length: 0,
            changed: false,
            uncommitted: false,
            checksum: None,
            latest: None,
            older: None,
        };
        let mut slots = [unused; _];
        slots[0].section = OWNER;
        let (mut index, mut end) = (0, OWNER.room());
        while index < sections.len() {
            slots[index + 1] = Slot { section: sections[index], start: end, ..unused };
            (index, end) = (index + 1, end + sections[index].room());
        }
        assert!(end as usize <= BYTES, "the store is smaller than its sections' `room`");
        slots
    }

    /// Reads the game's save from the chip. What is blank or damaged there stays blank.
    pub fn open(&mut self, ram: &mut impl SaveRam) {
        self.area = Area::find(ram, self.mod_name.is_some());
        self.read(ram);
    }

    /// The same for a mod of the game, which keeps its save apart. All mods share one place, and are
    /// told apart by the first 32 bytes of their names. A chip of 8 KiB has no room for a mod's save.
    pub fn open_as_mod(&mut self, ram: &mut impl SaveRam, name: &'static str) {
        self.mod_name = Some(name);
        self.open(ram);
    }

    /// Whether changes reach the cartridge.
    pub const fn status(&self) -> Status {
        self.status
    }

    /// Whether some change has yet to reach it.
    pub const fn is_writing(&self) -> bool {
        self.due && matches!(self.status, Status::Saving)
    }

    /// How many commits the chip has had.
    pub const fn commits(&self) -> u32 {
        self.commit
    }

    /// Whether the chip has never been saved to by a store.
    pub const fn is_new(&self) -> bool {
        self.commit == 0
    }

    #[inline(never)]
    fn index(&self, section: Section) -> usize {
        let index = self.slots.iter().position(|slot| slot.section.name == section.name);
        index.expect("a save section is not among the store's")
    }

    /// A section's content, which is empty if it is blank.
    #[inline(never)]
    pub fn bytes(&self, section: Section) -> &[u8] {
        &self.bytes[self.slots[self.index(section)].content()]
    }

    /// Whether a section has any content.
    pub fn has(&self, section: Section) -> bool {
        !self.bytes(section).is_empty()
    }

    /// A section's value, or `None` if it is blank.
    pub fn get<T: Stored>(&self, section: Section) -> Option<T> {
        let bytes = self.bytes(section);
        (!bytes.is_empty()).then(|| Reader::new(bytes).get())
    }

    /// Replaces a section's value.
    ///
    /// # Panics
    /// If it is larger than the section.
    pub fn set(&mut self, section: Section, value: &impl Stored) {
        self.set_with(section, |to| to.put(value));
    }

    /// Replaces a section's content with all that `write` puts.
    pub fn set_with(&mut self, section: Section, write: impl FnOnce(&mut Writer)) {
        let (length, bytes) = self.change(section);
        let capacity = bytes.len();
        let mut writer = Writer::new(bytes);
        write(&mut writer);
        *length = (capacity - writer.room()) as u16;
    }

    /// Replaces a section's content. For a large block this is far quicker than [`Self::set`].
    ///
    /// # Panics
    /// If it is larger than the section.
    #[inline(never)]
    pub fn set_bytes(&mut self, section: Section, content: &[u8]) {
        let (length, bytes) = self.change(section);
        let place =
            bytes.get_mut(..content.len()).expect("a value is larger than its save section");
        place.copy_from_slice(content);
        *length = content.len() as u16;
    }

    /// Makes a section blank.
    pub fn clear(&mut self, section: Section) {
        self.set_bytes(section, &[]);
    }

    /// A section's length and all of its room, to be changed. A write of it under way starts again.
    #[inline(never)]
    fn change(&mut self, section: Section) -> (&mut u16, &mut [u8]) {
        let index = self.index(section);
        self.job.take_if(|job| usize::from(job.slot) == index);
        self.due = true;
        let slot = &mut self.slots[index];
        (slot.changed, slot.checksum) = (true, None);
        (&mut slot.length, &mut self.bytes[slot.start.into()..][..slot.section.capacity.into()])
    }

    /// The name of the mod whose save this is. It is empty after [`Self::disown`].
    pub fn owner(&self) -> &[u8] {
        self.bytes(OWNER)
    }

    fn own_name(&self) -> &'static [u8] {
        let name = self.mod_name.unwrap_or_default().as_bytes();
        name.get(..OWNER.capacity.into()).unwrap_or(name)
    }

    /// Makes a [`Status::Foreign`] save this mod's own, with whatever the store now holds.
    pub fn claim(&mut self) {
        if self.status == Status::Foreign {
            self.status = Status::Saving;
            self.set_bytes(OWNER, self.own_name());
        }
    }

    /// Makes the save [`Status::Foreign`], for one that the game has read from an older format and
    /// cannot tell to be its own.
    pub fn disown(&mut self) {
        if self.status == Status::Saving {
            self.status = Status::Foreign;
            self.clear(OWNER);
        }
    }

    /// Leaves these bytes of the chip alone until the next commit is made. A game that moves a save
    /// of an older format into the store protects it first, so that a power cut loses nothing. The
    /// bytes must lie within $0080 to $1B7F, or for a mod $2000 further on.
    pub fn protect(&mut self, bytes: Range<u16>) {
        self.protected |= self.area.map_or(0, |area| area.blocks_of(bytes));
    }

    /// Writes what has changed, for as long as `most` bytes take: about 100 cycles each. A section
    /// takes as long as 104 bytes more. Call it once in every frame, best before the game's own work.
    ///
    /// It returns true if it found that work RAM had been put back in time, and read the chip again
    /// in place of all that the store held.
    #[inline]
    pub fn sync(&mut self, ram: &mut impl SaveRam, most: u16) -> bool {
        let Some(area) = self.area else { return false };
        let is_stale = area.stamp(ram) != self.stamp;
        if is_stale {
            self.read(ram);
        } else if self.is_writing() {
            self.write(area, ram, most);
        }
        is_stale
    }

    /// Call it before any write, so that a save state from before then is known to be stale.
    fn restamp(&mut self, area: Area, ram: &mut impl SaveRam) {
        self.stamp = self.stamp.wrapping_add(1);
        area.set_stamp(ram, self.stamp);
    }
}

/// The lengths stand for the bytes, which are too many to hash in every frame.
impl<const BYTES: usize> Hash for Store<BYTES> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let length = self.slots.iter().fold(0, |sum: u16, slot| sum.wrapping_add(slot.length));
        (self.commit, self.due, length).hash(state);
    }
}
