//! Copies from ROM or work RAM to the VDP. The 68000 stands still until each is done.

use super::vdp::{CONTROL, Command, Register};
use crate::gfx::{
    Palette, Shape, SpriteEntry, Transfer,
    vram::{SPRITE_TABLE, VramAddress},
};
use core::num::NonZero;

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

/// Sends one run or more, the first of them by `command`.
#[inline(always)]
fn send_runs(transfer: &Transfer, mut command: Command, mut runs: u8) {
    let (set_length, stride) = (transfer.set_length, transfer.stride);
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

#[inline(always)]
pub(super) fn send(transfer: &Transfer) {
    if transfer.crosses_bank() {
        return send_across_banks(transfer);
    }
    aim(transfer);
    send_runs(transfer, command_of(transfer), transfer.runs);
}

/// The budget cannot charge for this, since the host's build has other addresses. So only the run
/// that holds the bank's end is cut, and the extra time is the same however many runs there are.
#[cold]
#[inline(never)]
fn send_across_banks(transfer: &Transfer) {
    let Shape { length, runs, step, stride } = transfer.shape();
    let Some(length) = NonZero::new(length) else { return };
    let in_bank = (transfer.source as u16).wrapping_neg();
    let (before, head) = (in_bank / length, in_bank % length);
    let cut = transfer.to().0.wrapping_add(stride.wrapping_mul(before));
    let at = |offset: u16| Command::vram(VramAddress(cut.wrapping_add(offset))).by_dma();
    aim(transfer);
    if before != 0 {
        send_runs(transfer, command_of(transfer).by_dma(), before as u8);
    }
    if head != 0 {
        start(Transfer::set_length(head), at(0));
    }
    if let Some(after) = runs.checked_sub(before as u8 + 1) {
        Register::SourceHigh.set(transfer.source.to_be_bytes()[1] + 1);
        start(Transfer::set_length(length.get() - head), at(head.wrapping_mul(step.into())));
        if after != 0 {
            send_runs(transfer, at(stride), after);
        }
    }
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
