//! From work RAM to the chip, a little in each frame.

use super::Store;
use crate::save::{
    SaveRam,
    layout::{Area, BLOCK_BYTES, Bank, Checksum, ENTRIES, Entry, Mark, Place, Space},
};

/// Finding room for a section, and writing its entry, each take as long as writing so many bytes.
const BEGIN_COST: u16 = 40;
const ENTRY_COST: u16 = 64;

/// A section that is being written.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub slot: u8,
    place: Place,
    blocks_left: u64,
    /// Where the block that is being written starts.
    address: u16,
    written: u16,
    checksum: Checksum,
}

impl<const BYTES: usize> Store<BYTES> {
    #[inline(never)]
    pub(super) fn write(&mut self, area: Area, ram: &mut impl SaveRam, most: u16) {
        self.restamp(area, ram);
        let mut left = most;
        // A step that costs more than a whole call may is done by itself.
        let mut affords = |cost: u16| {
            let paid = left.checked_sub(cost.min(most)).filter(|_| left > 0);
            paid.map(|rest| left = rest).is_some()
        };
        loop {
            let Some(job) = &self.job else {
                let Some(index) = self.slots.iter().position(|slot| slot.changed) else {
                    self.close(area, ram);
                    self.due = false;
                    return;
                };
                if !affords(BEGIN_COST) {
                    return;
                }
                self.begin(index, area, ram);
                continue;
            };
            let unwritten = self.slots[usize::from(job.slot)].length - job.written;
            match unwritten.min(BLOCK_BYTES - job.written % BLOCK_BYTES).min(most) {
                0 if affords(ENTRY_COST) => self.enter(area, ram),
                length @ 1.. if affords(length) => self.write_content(length, area, ram),
                _ => return,
            }
        }
    }

    /// Finds room for a changed section, unless there is no need to write it.
    #[inline(never)]
    fn begin(&mut self, index: usize, area: Area, ram: &mut impl SaveRam) {
        let slot = &mut self.slots[index];
        slot.changed = false;
        if core::mem::take(&mut slot.uncommitted) {
            slot.latest.iter().for_each(|place| area.mark(ram, place.entry, Mark::Free));
            self.taken.remove(&slot.latest);
            slot.latest = slot.older.take();
            let written = self.slots.iter().find(|slot| slot.uncommitted);
            self.unclosed = written.and_then(|slot| slot.latest).map(|place| place.entry);
        }
        let slot = &mut self.slots[index];
        let is_kept = !slot.section.optional || area.has(Bank::Far);
        if !is_kept || slot.length == 0 && slot.latest.is_none() {
            return;
        }
        self.older.remove(&slot.older.take());
        let mut place = self.find_room(index, area);
        if place.is_none() {
            // Sections that this game cannot read are worth less than its own.
            self.unknown = Space::NONE;
            place = self.find_room(index, area);
        }
        if place.is_none() {
            // `room` has made sure of space for any one section, once the others are committed.
            self.close(area, ram);
            place = self.find_room(index, area);
        }
        self.job = place.map(|place| Job {
            slot: index as u8,
            place,
            blocks_left: place.blocks,
            address: 0,
            written: 0,
            checksum: Checksum::START,
        });
    }

    #[inline(never)]
    fn find_room(&self, index: usize, area: Area) -> Option<Place> {
        let Self { taken, older, unknown, .. } = self;
        let slot = &self.slots[index];
        let free = ((1 << ENTRIES) - 1) & !(taken.entries | unknown.entries);
        let entry = pick(1, free, older.entries)?.trailing_zeros() as u8;
        let banks = if slot.section.optional { &[Bank::Far][..] } else { &[Bank::Near, Bank::Far] };
        banks.iter().filter(|&&bank| area.has(bank)).find_map(|&bank| {
            let at = bank as usize;
            let protected = if bank == Bank::Near { self.protected } else { 0 };
            let free = bank.blocks() & !(taken.blocks[at] | unknown.blocks[at] | protected);
            let blocks = pick(slot.length.div_ceil(BLOCK_BYTES), free, older.blocks[at])?;
            Some(Place { entry, bank, blocks })
        })
    }

    /// Writes more of the job, within one block.
    #[inline(never)]
    fn write_content(&mut self, length: u16, area: Area, ram: &mut impl SaveRam) {
        let Some(job) = &mut self.job else { return };
        if job.written.is_multiple_of(BLOCK_BYTES) {
            job.address = area.take_block(job.place.bank, &mut job.blocks_left);
        }
        let start = self.slots[usize::from(job.slot)].start + job.written;
        let part = &self.bytes[start.into()..][..length.into()];
        ram.write(job.address + job.written % BLOCK_BYTES, part);
        (job.checksum, job.written) = (job.checksum.add(part), job.written + length);
    }

    /// Ends the job, whose content is written, with its entry.
    #[inline(never)]
    fn enter(&mut self, area: Area, ram: &mut impl SaveRam) {
        let Some(job) = self.job.take() else { return };
        let slot = &mut self.slots[usize::from(job.slot)];
        let entry = Entry {
            mark: Mark::Written,
            name: slot.section.name,
            commit: self.commit + 1,
            length: slot.length,
            place: job.place,
            content: job.checksum,
        };
        area.write_entry(ram, &entry);
        slot.older = slot.latest.replace(entry.place);
        (slot.uncommitted, slot.checksum) = (true, Some(entry.content));
        self.taken.add(&slot.latest);
        self.unclosed = Some(entry.place.entry);
    }

    /// Makes all that has been written count, and frees what it replaces.
    #[inline(never)]
    fn close(&mut self, area: Area, ram: &mut impl SaveRam) {
        let Some(entry) = self.unclosed.take() else { return };
        area.mark(ram, entry, Mark::Closing);
        (self.commit, self.protected) = (self.commit + 1, 0);
        for slot in self.slots.iter_mut().filter(|slot| slot.uncommitted) {
            slot.uncommitted = false;
            self.taken.remove(&slot.older);
            self.older.add(&slot.older);
        }
    }
}

/// Picks `count` bits of `free`, and of those in `spared` only as many as it must.
#[inline(never)]
fn pick(count: u16, free: u64, spared: u64) -> Option<u64> {
    let mut picked = 0;
    for _ in 0..count {
        let left = free & !picked;
        let from = if left & !spared == 0 { left } else { left & !spared };
        if from == 0 {
            return None;
        }
        picked |= from & from.wrapping_neg();
    }
    Some(picked)
}
