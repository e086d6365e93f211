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
fn aim(transfer: &Transfer) {
    // A 68000 address has 24 bits, so the top bit of `bank`, which would ask for a fill, is clear.
    let [_, bank, middle, low] = transfer.source.to_be_bytes();
    CONTROL.write(transfer.set_step);
    Register::SourceLow.set(low);
    Register::SourceMiddle.set(middle);
    Register::SourceHigh.set(bank);
}

#[inline(always)]
const fn command_of(transfer: &Transfer) -> Command {
    Command(transfer.command, transfer.trigger as u16)
}

#[inline(always)]
fn start(set_length: [u16; 2], Command(first, second): Command) {
    set_length.into_iter().for_each(|word| CONTROL.write(word));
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
    if transfer.crosses_bank() {
        return send_across_banks(transfer);
    }
    aim(transfer);
    let (set_length, stride) = (transfer.set_length, transfer.stride);
    let (mut command, mut runs) = (command_of(transfer), transfer.runs);
    loop {
        start(set_length, command);
        runs -= 1;
        if runs == 0 {
            return;
        }
        // Runs stay within one plane or table, so only the command's first word changes.
        command.0 = command.0.wrapping_add(stride);
    }
}

#[cold]
#[inline(never)]
fn send_across_banks(transfer: &Transfer) {
    transfer.parts(u16::MAX).for_each(|part| send_part(&part));
}

/// Sends one of a transfer's `parts`.
#[inline(never)]
pub(super) fn send_part(part: &Transfer) {
    aim(part);
    start(part.set_length, command_of(part));
}

/// Work RAM lies within one bank, whose number is known.
#[inline(always)]
fn send_from_ram<T>(start_of: *const T, words: u16, command: Command) {
    const RAM_BANK: u32 = 0x7F * BANK_WORDS;
    let source = RAM_BANK | u32::from(start_of.expose_provenance() as u16 >> 1 | 0x8000);
    let transfer = Transfer::new(source, VramAddress::default(), Shape::line(words));
    aim(&transfer);
    start(transfer.set_length, command.by_dma());
}

#[inline(always)]
pub(super) fn send_sprites(entries: &[SpriteEntry]) {
    send_from_ram(entries.as_ptr(), size_of_val(entries) as u16 / 2, Command::vram(SPRITE_TABLE));
}

#[inline(never)]
pub(super) fn send_palettes(palettes: &[Palette; 4]) {
    send_from_ram(palettes, size_of_val(palettes) as u16 / 2, Command::COLOURS);
}
