//! The copies to video memory that one vblank has time for.

use super::{Words, vram::VramAddress};
use core::hint::cold_path;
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
    /// Words in each run.
    pub length: u16,
    /// How many runs there are.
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

    /// In all of its runs.
    #[inline]
    pub const fn words(self) -> u16 {
        self.length.saturating_mul(self.runs as u16)
    }
}

/// One copy, from consecutive words. Its shape is kept as the VDP's registers take it, since most
/// shapes are constants, which the compiler can then convert.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Transfer {
    /// An address in ROM, or in the `Frame` itself, counted in words as the DMA takes it.
    pub(crate) source: u32,
    pub(crate) set_length: [u16; 2],
    pub(crate) set_step: u16,
    pub(crate) stride: u16,
    pub(crate) runs: u8,
    /// The command's second word, and its first.
    pub(crate) trigger: u8,
    pub(crate) command: u16,
}

impl Transfer {
    const SET_STEP: u16 = 0x8F00;
    const WRITE: u16 = 0x4000;
    const BY_DMA: u8 = 0x80;

    /// The two control words that set a run's length.
    #[inline(always)]
    pub(crate) const fn set_length(words: u16) -> [u16; 2] {
        [0x9400 | words >> 8, 0x9300 | words & 0xFF]
    }

    /// `source` must lie within one bank.
    #[inline(always)]
    pub(crate) const fn new(source: u32, to: VramAddress, shape: Shape) -> Self {
        Self {
            source,
            set_length: Self::set_length(shape.length),
            set_step: Self::SET_STEP | shape.step as u16,
            stride: shape.stride,
            runs: shape.runs,
            trigger: Self::BY_DMA | (to.0.rotate_left(2) & 3) as u8,
            command: Self::WRITE | to.0 & 0x3FFF,
        }
    }

    /// For a source that may lie anywhere.
    #[inline(always)]
    fn from_anywhere(source: u32, to: VramAddress, shape: Shape) -> Self {
        let mut transfer = Self::new(source, to, shape);
        if (source as u16).checked_add(shape.words()).is_none() {
            cold_path();
            transfer.trigger &= !Self::BY_DMA;
        }
        transfer
    }

    /// Whether the source reaches a multiple of 128 KiB, where the VDP would wrap round. Such a
    /// transfer lacks the bit that starts a DMA, and one of its runs has to be sent in two.
    #[inline(always)]
    pub(crate) const fn crosses_bank(&self) -> bool {
        self.trigger & Self::BY_DMA == 0
    }

    /// Where its first word goes.
    pub const fn to(&self) -> VramAddress {
        VramAddress((self.trigger as u16) << 14 | self.command & 0x3FFF)
    }

    /// How it lays its words down.
    pub const fn shape(&self) -> Shape {
        let length = self.set_length[0] << 8 | self.set_length[1] & 0xFF;
        Shape { length, runs: self.runs, step: self.set_step as u8, stride: self.stride }
    }

    /// A single run, as runs of `longest` words at most.
    pub(crate) fn parts(self, longest: u16) -> impl Iterator<Item = Self> {
        let shape = self.shape();
        (0..shape.length).step_by(longest.into()).map(move |done| {
            let to = VramAddress(self.to().0.wrapping_add(done.wrapping_mul(shape.step.into())));
            let length = (shape.length - done).min(longest);
            Self::from_anywhere(self.source + u32::from(done), to, Shape { length, ..shape })
        })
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
    /// The copies, in the order in which they are made.
    #[inline]
    pub fn as_slice(&self) -> &[Transfer] {
        &self.queue
    }

    /// Queues a copy from the frame itself, if the budget allows.
    #[inline(always)]
    pub(super) fn push<T>(&mut self, source: *const T, to: VramAddress, shape: Shape) -> bool {
        self.enqueue(Transfer::new(in_words(source), to, shape), shape)
    }

    /// Queues a copy from ROM, if the budget allows.
    #[inline(always)]
    pub(super) fn push_words(&mut self, words: Words, to: VramAddress, shape: Shape) -> bool {
        self.enqueue(Transfer::from_anywhere(in_words(words.bytes().as_ptr()), to, shape), shape)
    }

    #[inline(always)]
    fn enqueue(&mut self, transfer: Transfer, shape: Shape) -> bool {
        let words = shape.words();
        // The VDP takes a length of 0 for 65,536 words.
        if !(1..BUDGET / 2).contains(&words) {
            return words == 0;
        }
        let cost = 2 * words + START_COST + RUN_COST * u16::from(shape.runs);
        let Some(left) = self.bytes_left.checked_sub(cost) else { return false };
        self.bytes_left = left;
        self.queue.push(transfer).is_ok()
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
        if !self.push_words(words, to, shape) {
            return (words, to);
        }
        (words.split_at(shape.words()).1, VramAddress(to.0.wrapping_add(advance)))
    }

    #[inline]
    pub(super) fn retire(&mut self) {
        self.queue.clear();
        self.bytes_left = BUDGET - RESERVED;
    }
}

#[inline(always)]
fn in_words<T>(address: *const T) -> u32 {
    address.expose_provenance() as u32 / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each word's source and its place in video memory.
    fn words_of(transfer: Transfer) -> impl Iterator<Item = (u32, u16)> {
        let Shape { length, runs, step, stride } = transfer.shape();
        let places = (0..u16::from(runs)).flat_map(move |run| {
            (0..length).map(move |word| transfer.to().0 + run * stride + word * u16::from(step))
        });
        (transfer.source..).zip(places)
    }

    #[test]
    fn parts_move_the_same_words_and_know_when_they_cross_a_bank() {
        for source in 0xFD00..0x1_0002 {
            let whole = Transfer::from_anywhere(source, VramAddress(0x3F00), Shape::line(700));
            assert!(whole.parts(300).flat_map(words_of).eq(words_of(whole)));
            for part in whole.parts(300) {
                let length = part.shape().length;
                assert!((1..=300).contains(&length));
                let reaches_the_end = part.source % 0x1_0000 + u32::from(length) >= 0x1_0000;
                assert_eq!(part.crosses_bank(), reaches_the_end);
            }
        }
    }
}
