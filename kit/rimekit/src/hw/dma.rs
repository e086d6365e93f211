//! Copies from ROM or work RAM to the VDP. The 68000 stands still until each is done.

use super::vdp::{CONTROL, Command, Register};
use crate::gfx::{
    Palette, Shape, SpriteEntry, Transfer,
    vram::{SPRITE_TABLE, VramAddress},
};

/// The VDP counts a source in words, and never carries out of the low 16 bits of that.
const BANK_WORDS: u32 = 0x1_0000;

/// Sets where the words come from and how far apart they land. After a DMA the source is where
/// that one ended, so a further run need not set it again.
#[inline(always)]
fn aim(source: u32, step: u8) {
    // A 68000 address has 24 bits, so the top bit of `bank`, which would ask for a fill, is clear.
    let (bank, low) = ((source >> 16) as u8, source as u16);
    Register::Step.set(step);
    Register::SourceLow.set(low as u8);
    Register::SourceMiddle.set((low >> 8) as u8);
    Register::SourceHigh.set(bank);
}

/// The control words that set a length.
#[inline(always)]
fn length_words(length: u16) -> [u16; 2] {
    [Register::LengthLow.word(length as u8), Register::LengthHigh.word((length >> 8) as u8)]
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
    let source = transfer.source;
    if (source as u16).checked_add(transfer.words).is_none() {
        return send_across_banks(transfer);
    }
    let shape = &transfer.shape;
    aim(source, shape.step);
    let (length, mut command) = (length_words(shape.length), Command::vram(transfer.to));
    for _ in (0..shape.runs).rev() {
        start(length, command);
        // Runs stay within one plane or table, so only the command's first word changes.
        command.0 = command.0.wrapping_add(shape.stride);
    }
}

/// Where the source reaches a multiple of 128 KiB, the VDP would wrap round: that run goes in two.
#[cold]
#[inline(never)]
fn send_across_banks(transfer: &Transfer) {
    let Shape { length, runs, step, stride } = transfer.shape;
    let mut source = transfer.source;
    for run in 0..u16::from(runs) {
        let mut to = transfer.to.0.wrapping_add(run.wrapping_mul(stride));
        let before = (BANK_WORDS - source % BANK_WORDS).min(length.into()) as u16;
        for part in [before, length - before].into_iter().filter(|&part| part != 0) {
            aim(source, step);
            start(length_words(part), Command::vram(VramAddress(to)));
            source += u32::from(part);
            to = to.wrapping_add(part.wrapping_mul(step.into()));
        }
    }
}

/// Work RAM lies within one bank, whose number is known.
#[inline(always)]
fn send_from_ram<T>(start_of: *const T, words: u16, command: Command) {
    const RAM_BANK: u32 = 0x7F * BANK_WORDS;
    aim(RAM_BANK | u32::from(start_of.expose_provenance() as u16 >> 1 | 0x8000), 2);
    start(length_words(words), command);
}

#[inline(always)]
pub(super) fn send_sprites(entries: &[SpriteEntry]) {
    send_from_ram(entries.as_ptr(), size_of_val(entries) as u16 / 2, Command::vram(SPRITE_TABLE));
}

#[inline(never)]
pub(super) fn send_palettes(palettes: &[Palette; 4]) {
    send_from_ram(palettes, size_of_val(palettes) as u16 / 2, Command::COLOURS);
}
