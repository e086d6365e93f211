//! From the chip into work RAM.

use super::{Status, Store};
use crate::save::{
    SaveRam,
    layout::{Area, BLOCK_BYTES, Checksum, ENTRIES, Entry, Mark, Space},
    section::OWNER,
};
use heapless::Vec;

impl<const BYTES: usize> Store<BYTES> {
    /// Forgets all that it knew of the chip and all that was still to be written, and reads the chip.
    #[inline(never)]
    pub(super) fn read(&mut self, ram: &mut impl SaveRam) {
        let Some(area) = self.area else { return };
        (self.stamp, self.job, self.unclosed, self.protected) = (area.stamp(ram), None, None, 0);
        (self.taken, self.older, self.unknown) = (Space::NONE, Space::NONE, Space::NONE);
        let mut entries = Vec::<Entry, ENTRIES, u8>::new();
        entries.extend((0..ENTRIES as u8).filter_map(|entry| area.entry(ram, entry)));
        let closing = entries.iter().filter(|entry| entry.mark == Mark::Closing);
        self.commit = closing.map(|entry| entry.commit).max().unwrap_or_default();
        // What a power cut left of a commit must go, or the next one would close it too.
        while let Some(entry) = take_newest(&mut entries, &|entry| entry.commit > self.commit) {
            self.restamp(area, ram);
            area.mark(ram, entry.place.entry, Mark::Free);
        }
        for index in 0..self.slots.len() {
            self.read_section(index, area, ram, &mut entries);
        }
        while let Some(entry) = take_newest(&mut entries, &|_| true) {
            self.unknown.add(&Some(entry.place));
            entries.retain(|older| older.name != entry.name);
        }
        let is_own = self.is_new() || self.owner() == self.own_name();
        self.status = if is_own { Status::Saving } else { Status::Foreign };
        // A mod signs its save with the first thing that it writes, and no sooner.
        if self.is_new() && self.mod_name.is_some() {
            self.set_bytes(OWNER, self.own_name());
        }
        self.due = false;
    }

    /// Reads the newest version that is whole, and takes all versions out of `entries`.
    #[inline(never)]
    fn read_section(
        &mut self,
        index: usize,
        area: Area,
        ram: &mut impl SaveRam,
        entries: &mut Vec<Entry, ENTRIES, u8>,
    ) {
        let slot = &mut self.slots[index];
        let (section, mut held) = (slot.section, (slot.length, slot.checksum));
        (slot.length, slot.checksum, slot.latest, slot.older) = (0, None, None, None);
        (slot.changed, slot.uncommitted) = (false, false);
        while let Some(entry) = take_newest(entries, &|entry| entry.name == section.name) {
            if slot.latest.is_some() {
                slot.older = slot.older.or(Some(entry.place));
            } else if area.has(entry.place.bank) {
                // After a save state most sections are as they were, and the frame has little time.
                let is_held = core::mem::take(&mut held) == (entry.length, Some(entry.content));
                let room = &mut self.bytes[slot.start.into()..][..section.capacity.into()];
                if is_held || read_content(area, ram, &entry, room) {
                    slot.length = entry.length.min(section.capacity);
                    (slot.checksum, slot.latest) = (Some(entry.content), Some(entry.place));
                }
            }
        }
        self.taken.add(&slot.latest);
        self.older.add(&slot.older);
    }
}

#[inline(never)]
fn take_newest(
    entries: &mut Vec<Entry, ENTRIES, u8>,
    wanted: &dyn Fn(&Entry) -> bool,
) -> Option<Entry> {
    let found = entries.iter().enumerate().filter(|(_, entry)| wanted(entry));
    let (index, _) = found.max_by_key(|(_, entry)| entry.commit)?;
    Some(entries.swap_remove(index))
}

/// Reads as much as there is `room` for, and returns whether the content is whole.
fn read_content(area: Area, ram: &mut impl SaveRam, entry: &Entry, room: &mut [u8]) -> bool {
    let (mut blocks, mut left, mut checksum) = (entry.place.blocks, entry.length, Checksum::START);
    let mut room = room.chunks_mut(BLOCK_BYTES.into());
    let mut block = [0; BLOCK_BYTES as usize];
    while left > 0 && blocks != 0 {
        let part = &mut block[..left.min(BLOCK_BYTES).into()];
        ram.read(area.take_block(entry.place.bank, &mut blocks), part);
        (checksum, left) = (checksum.add(part), left - part.len() as u16);
        let place = room.next().unwrap_or_default();
        let length = place.len().min(part.len());
        place[..length].copy_from_slice(&part[..length]);
    }
    left == 0 && checksum == entry.content
}
