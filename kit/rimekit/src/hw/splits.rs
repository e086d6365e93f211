//! Carries out a picture's [`Splits`], from the line interrupt.

use super::{
    beam::{Beam, COUNTER},
    dma, sample_player,
    vdp::{self, Command, DATA, NO_LINE, Register},
    z80,
};
use crate::gfx::{Change, Colour, Frame, Palette, Splits, Write};

/// The splits of the picture that is on. They are a copy, since the frame is being drawn anew.
struct Running {
    splits: Splits,
    /// The interrupts and the changes so far in this picture.
    interrupts: u8,
    changes: u8,
    /// What the top of the picture shows, for a vblank that has no new frame.
    top_scroll: [i16; 2],
    top_palettes: [Palette; 4],
}

static mut RUNNING: Running = Running {
    splits: Splits::new(),
    interrupts: 0,
    changes: 0,
    top_scroll: [0; 2],
    top_palettes: [[Colour::BLACK; 16]; 4],
};

/// # Safety
/// The line interrupt must be masked for as long as the result is used.
#[inline(always)]
unsafe fn running() -> &'static mut Running {
    let running = &raw mut RUNNING;
    // SAFETY: only that interrupt and the vblank's work use it, and each masks the other's turn.
    unsafe { &mut *running }
}

/// Sets the first interrupt of the next picture. The VDP reads this only in the blank.
#[inline(always)]
pub(super) fn set_first_interrupt(splits: &Splits) {
    Register::LineCount.set(splits.counts().first().copied().unwrap_or(NO_LINE));
}

/// Takes a frame's splits over for the next picture.
///
/// # Safety
/// Interrupts must be masked.
#[inline(never)]
pub(super) unsafe fn begin(frame: &Frame) {
    // SAFETY: the caller's promise.
    let running = unsafe { running() };
    if frame.splits.is_empty() && running.splits.is_empty() {
        return;
    }
    running.splits.clone_from(&frame.splits);
    (running.interrupts, running.changes) = (0, 0);
    running.top_scroll = frame.display().vertical_scroll;
    if frame.splits.has_colours() {
        running.top_palettes = *frame.palettes.shown();
    }
}

/// Has the next picture split as the last one was.
///
/// # Safety
/// Interrupts must be masked.
pub(super) unsafe fn repeat(beam: &Beam) {
    // SAFETY: the caller's promise.
    let running = unsafe { running() };
    if running.splits.is_empty() {
        return;
    }
    (running.interrupts, running.changes) = (0, 0);
    set_first_interrupt(&running.splits);
    vdp::scroll_down(running.top_scroll);
    if running.splits.has_colours() {
        beam.await_end_of_border();
        sample_player::around_dma(|| dma::send_palettes(&running.top_palettes));
    }
}

// SAFETY: the name is defined here alone; the start-up code calls it from the line interrupt.
#[unsafe(no_mangle)]
extern "C" fn rimekit_hblank() {
    // SAFETY: the 68000 masks this interrupt while it is served, and it ends before the vblank.
    let running = unsafe { running() };
    running.interrupts = running.interrupts.wrapping_add(1);
    let next_count = running.splits.counts().get(usize::from(running.interrupts));
    Register::LineCount.set(next_count.copied().unwrap_or(NO_LINE));
    if running.interrupts == 1 {
        return;
    }
    Register::Step.set(2);
    let all = running.splits.changes();
    let mut ahead = all.get(running.changes.into()..).unwrap_or_default().iter();
    for change in ahead.by_ref() {
        carry_out(change);
        if change.is_last {
            break;
        }
    }
    running.changes = (all.len() - ahead.len()) as u8;
}

#[inline(always)]
fn carry_out(change: &Change) {
    let await_line_before = || loop {
        let counter = COUNTER.read();
        if counter >= u16::from_be_bytes([change.line - 1, 0]) {
            // An interrupt that was held up until the blank has no line left to wait for.
            return counter < u16::from_be_bytes([*Splits::LINES.end(), 0]);
        }
    };
    match &change.write {
        Write::Scroll(lines) => {
            Command::VERTICAL_SCROLL.send();
            await_line_before();
            // The VDP takes the scroll up as the next line begins.
            lines.iter().for_each(|&y| DATA.write(y as u16));
        }
        Write::Colour(place, colour) => {
            Command::colour(*place).send();
            if await_line_before() {
                write_between_lines(core::array::from_ref(colour));
            }
        }
        Write::Colours(place, pair) => {
            Command::colour(*place).send();
            if await_line_before() {
                write_between_lines(pair);
            }
        }
    }
}

/// Waits for the line counter to step, and writes one colour or two at once. Only then are the
/// VDP's next two turns at its memory both out of sight, and a compiled loop is too slow to tell.
///
/// A read of ROM by the Z80 would hold the colours up until they show, so that is stopped for the
/// last 60 to 120 cycles of the line.
#[inline(always)]
fn write_between_lines<const COUNT: usize>(colours: &[Colour; COUNT]) {
    // SAFETY: it reads the colours and the beam counter, and writes the data port. The Z80's bus
    // is free, since whoever holds it masks this interrupt.
    unsafe {
        asm!(
            ".if {count} == 2", "move.l ({colours}),{words}", ".else", "move.w ({colours}),{words}", ".endif",
            "tst.b {reads_rom}", "beq.s 3f",
            "2: move.w ({counter}),{end}", "sub.b #0x70,{end}", "cmp.b #0x1C,{end}", "bcc.s 2b",
            "move.b #1,({bus})",
            "3: move.w ({counter}),{end}", "or.w #0xFF,{end}",
            "1: cmp.w ({counter}),{end}", "bcc.s 1b",
            ".if {count} == 2", "move.l {words},({data})", ".else", "move.w {words},({data})", ".endif",
            "move.b #0,({bus})",
            bus = in(reg_addr) z80::BUS.address(), reads_rom = in(reg_data) u8::from(sample_player::reads_rom()),
            counter = in(reg_addr) COUNTER.address(), data = in(reg_addr) DATA.address(),
            colours = in(reg_addr) colours, count = const COUNT, words = out(reg_data) _, end = out(reg_data) _,
            options(readonly, nostack),
        )
    }
}
