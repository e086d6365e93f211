//! Copies from ROM or work RAM to the VDP. The 68000 stands still until each is done.

use super::vdp::{CONTROL, Command, Register};
use crate::gfx::{Palette, Shape, Transfer, vram::VramAddress};
use core::arch::asm;

/// A source address in words, as the VDP counts it. It never carries from `low` into `bank`.
#[derive(Clone, Copy)]
struct Source {
    bank: u8,
    low: u16,
}

impl Source {
    #[inline(always)]
    fn of<T>(start: *const T) -> Self {
        let words = start.expose_provenance() as u32 >> 1;
        Self { bank: (words >> 16) as u8 & 0x7F, low: words as u16 }
    }

    /// After a DMA the VDP's source is where that one ended, so a further run need not set it.
    #[inline(always)]
    fn set(self) {
        let [middle, low] = self.low.to_be_bytes();
        Register::SourceLow.set(low);
        Register::SourceMiddle.set(middle);
        Register::SourceHigh.set(self.bank);
    }
}

/// The control words that set a length.
#[inline(always)]
fn length_words(length: u16) -> [u16; 2] {
    let [high, low] = length.to_be_bytes();
    [Register::LengthLow.word(low), Register::LengthHigh.word(high)]
}

#[inline(always)]
fn start(length: [u16; 2], command: Command) {
    let Command(first, second) = command.by_dma();
    length.into_iter().for_each(|word| CONTROL.write(word));
    CONTROL.write(first);
    // SAFETY: the control port takes the word. It goes by way of the stack, since some consoles
    // need the last word to come from work RAM. To the compiler this may read any memory, as the
    // DMA does.
    unsafe {
        asm!("move.w {},-(%sp)", "move.w (%sp)+,({})", in(reg_data) second, in(reg_addr) CONTROL.address());
    }
}

#[inline(always)]
pub(super) fn send(transfer: &Transfer) {
    let Shape { length, runs, step, stride } = transfer.shape;
    let (mut source, mut to) = (Source::of(transfer.source), transfer.to);
    let length_words = length_words(length);
    Register::Step.set(step);
    source.set();
    for _ in 0..runs {
        let (end, crosses) = source.low.overflowing_add(length);
        if crosses {
            send_across_banks(source, end, to, step);
            source.bank += 1;
        } else {
            start(length_words, Command::vram(to));
        }
        source.low = end;
        to.0 = to.0.wrapping_add(stride);
    }
}

/// A run that reaches a multiple of 128 KiB, where the VDP would wrap round, goes in two parts.
#[cold]
#[inline(never)]
fn send_across_banks(source: Source, words_after: u16, to: VramAddress, step: u8) {
    let words_before = source.low.wrapping_neg();
    start(length_words(words_before), Command::vram(to));
    Source { bank: source.bank + 1, low: 0 }.set();
    if words_after != 0 {
        let rest = VramAddress(to.0.wrapping_add(words_before.wrapping_mul(step.into())));
        start(length_words(words_after), Command::vram(rest));
    }
}

/// The palettes must be in work RAM, where they cannot cross a bank.
#[inline(never)]
pub(super) fn send_palettes(palettes: &[Palette; 4]) {
    Register::Step.set(2);
    Source::of(palettes).set();
    start(length_words(64), Command::COLOURS);
}
