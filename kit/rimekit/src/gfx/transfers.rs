//! The copies to video memory that one vblank has time for.

use super::{Words, vram::VramAddress};
use heapless::Vec;

/// Bytes that one NTSC vblank moves safely.
const BUDGET: u16 = 7200;
/// What starting a transfer costs, in the bytes that would have moved in that time.
const START_COST: u16 = 210;
/// Likewise for each run of a transfer.
const RUN_COST: u16 = 40;
/// Kept back for the sprite table and the palettes.
const RESERVED: u16 = 640 + 128 + START_COST + RUN_COST;
/// More than the budget allows, so that the budget is the only limit.
const CAPACITY: usize = (BUDGET / (START_COST + RUN_COST)) as usize;

/// How a transfer lays its words down: `runs` runs of `length` words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub length: u16,
    pub runs: u8,
    /// Bytes from one word of a run to the next.
    pub step: u8,
    /// Bytes from the start of one run to the start of the next.
    pub stride: u16,
}

impl Shape {
    /// One unbroken run.
    pub const fn line(length: u16) -> Self {
        Self { length, runs: 1, step: 2, stride: 0 }
    }

    #[inline]
    pub const fn words(self) -> u16 {
        self.length.saturating_mul(self.runs as u16)
    }

    #[inline]
    const fn cost(self) -> u16 {
        self.words().saturating_mul(2).saturating_add(START_COST + RUN_COST * self.runs as u16)
    }
}

/// One copy, from consecutive words.
#[derive(Clone, Copy, Debug)]
pub struct Transfer {
    /// An address in ROM, or in the `Frame` itself, counted in words as the DMA takes it.
    pub source: u32,
    pub to: VramAddress,
    pub shape: Shape,
    /// In all of its runs.
    pub words: u16,
}

impl Transfer {
    /// The first `words` and the rest, if it is one run and has more.
    pub fn split_at(&self, words: u16) -> Option<[Self; 2]> {
        let rest =
            self.words.checked_sub(words).filter(|&rest| rest != 0 && self.shape.runs == 1)?;
        let part = |skipped: u16, length| Self {
            source: self.source + u32::from(skipped),
            to: VramAddress(self.to.0.wrapping_add(skipped.wrapping_mul(self.shape.step.into()))),
            shape: Shape { length, ..self.shape },
            words: length,
        };
        Some([part(0, words), part(words, rest)])
    }
}

/// The queue for the next vblank. What would overrun it is refused.
#[derive(Debug)]
pub struct Transfers {
    queue: Vec<Transfer, CAPACITY, u8>,
    bytes_left: u16,
}

impl Default for Transfers {
    fn default() -> Self {
        Self { queue: Vec::new(), bytes_left: BUDGET - RESERVED }
    }
}

impl Transfers {
    #[inline]
    pub fn as_slice(&self) -> &[Transfer] {
        &self.queue
    }

    /// Queues a copy if the budget allows.
    #[inline]
    pub(super) fn push<T>(&mut self, source: *const T, to: VramAddress, shape: Shape) -> bool {
        let Some(left) = self.bytes_left.checked_sub(shape.cost()) else { return false };
        self.bytes_left = left;
        let (source, words) = (source.expose_provenance() as u32 / 2, shape.words());
        // The VDP takes a length of 0 for 65,536 words.
        words == 0 || self.queue.push(Transfer { source, to, shape, words }).is_ok()
    }

    /// The most words that one more unbroken run could have.
    pub(super) const fn free_words(&self) -> u16 {
        self.bytes_left.saturating_sub(START_COST + RUN_COST) / 2
    }

    /// Palettes go between two transfers, in the lines of the blank that no border shows. This
    /// keeps the transfers still to come too short to span those.
    pub(super) fn leave_time_for_palettes(&mut self) {
        const FIFTEEN_LINES: u16 = 15 * 204;
        self.bytes_left = self.bytes_left.min(FIFTEEN_LINES);
    }

    /// Queues as much of `words` as the budget allows, in rows of `width` words that lie `stride`
    /// bytes apart, and returns the rest and where it belongs.
    pub(super) fn push_part(
        &mut self,
        words: Words,
        to: VramAddress,
        width: u16,
        stride: u16,
    ) -> (Words, VramAddress) {
        let room = self.bytes_left.saturating_sub(START_COST + RUN_COST);
        let (shape, advance) = if width * 2 == stride {
            let length = words.count().min(room / 2);
            (Shape::line(length), length * 2)
        } else {
            let runs = (words.count() / width).min(room / (width * 2 + RUN_COST));
            (Shape { length: width, runs: runs as u8, step: 2, stride }, runs * stride)
        };
        if !self.push(words.bytes().as_ptr(), to, shape) {
            return (words, to);
        }
        (words.split_at(shape.words()).1, VramAddress(to.0.wrapping_add(advance)))
    }

    #[inline]
    pub(super) fn ration(&mut self, bytes: u16) {
        self.bytes_left = self.bytes_left.min(bytes);
    }

    #[inline]
    pub(super) fn retire(&mut self) {
        self.queue.clear();
        self.bytes_left = BUDGET - RESERVED;
    }
}
