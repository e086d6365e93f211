//! The video chip's ports and registers.

use super::port::Port;
use crate::gfx::{
    Display, Plane,
    vram::{SCROLL_TABLE, SPRITE_TABLE, VramAddress},
};

// SAFETY: the VDP's data port. DMA, which these ports start, only ever reads the 68000's memory.
pub(super) const DATA: Port<u16> = unsafe { Port::at(0xC0_0000) };
// SAFETY: the control port, which also gives the status.
pub(super) const CONTROL: Port<u16> = unsafe { Port::at(0xC0_0004) };

const DMA_BUSY: u16 = 1 << 1;

#[derive(Clone, Copy)]
pub(super) enum Register {
    Mode1 = 0,
    Mode2 = 1,
    FrontPlane = 2,
    WindowPlane = 3,
    BackPlane = 4,
    SpriteTable = 5,
    LineCount = 10,
    Mode3 = 11,
    Mode4 = 12,
    ScrollTable = 13,
    Step = 15,
    PlaneSize = 16,
    WindowRows = 18,
    LengthLow = 19,
    LengthHigh = 20,
    SourceLow = 21,
    SourceMiddle = 22,
    SourceHigh = 23,
}

/// Mode 1: all 512 colours.
const FULL_COLOUR: u8 = 0x04;
const LINE_INTERRUPT: u8 = 0x10;
/// Mode 2: Mega Drive mode, with DMA allowed.
const MODE_5_WITH_DMA: u8 = 0x14;
const VBLANK_INTERRUPT: u8 = 0x20;
const DISPLAY_ON: u8 = 0x40;
/// Mode 4.
const FORTY_COLUMNS: u8 = 0x81;
const SHADOWS: u8 = 0x08;
const WINDOW_BELOW: u8 = 0x80;
const PLANES_64_BY_64: u8 = 0x11;
/// A count of lines that no picture is tall enough to finish.
pub(super) const NO_LINE: u8 = u8::MAX;
/// In place of a DMA source.
const FILL: u8 = 0x80;

impl Register {
    /// The control word that sets it.
    #[inline(always)]
    pub(super) const fn word(self, value: u8) -> u16 {
        0x8000 | (self as u16) << 8 | value as u16
    }

    #[inline(always)]
    pub(super) fn set(self, value: u8) {
        CONTROL.write(self.word(value));
    }
}

/// The two control words that aim writes at a place in one of the VDP's memories.
#[derive(Clone, Copy)]
pub(super) struct Command(pub u16, pub u16);

impl Command {
    pub(super) const COLOURS: Self = Self::colour(0);
    pub(super) const VERTICAL_SCROLL: Self = Self(0x4000, 0x10);

    /// One of the 64 colours.
    #[inline(always)]
    pub(super) const fn colour(place: u8) -> Self {
        Self(0xC000 | (place * 2) as u16, 0)
    }

    #[inline(always)]
    pub(super) const fn vram(VramAddress(address): VramAddress) -> Self {
        Self(0x4000 | address & 0x3FFF, address.rotate_left(2) & 3)
    }

    #[inline(always)]
    pub(super) const fn by_dma(self) -> Self {
        Self(self.0, self.1 | 0x80)
    }

    #[inline(always)]
    pub(super) fn send(self) {
        CONTROL.write(self.0);
        CONTROL.write(self.1);
    }

    fn clear(self, words: u16) {
        self.send();
        (0..words).for_each(|_| DATA.write(0));
    }
}

/// Waits out a DMA, which can outlive Reset. The read also cancels a half-written command.
pub(super) fn await_dma() {
    while CONTROL.read() & DMA_BUSY != 0 {}
}

/// Sets every register with the picture off, and clears the VDP's memories. Video memory is
/// still being filled when this returns: `await_dma` waits for the end.
pub(super) fn start_clearing() {
    // First, since the later registers take writes only in this mode.
    Register::Mode2.set(MODE_5_WITH_DMA);
    Register::Mode1.set(FULL_COLOUR);
    for number in Register::FrontPlane as u16..=Register::WindowRows as u16 {
        CONTROL.write(Register::Mode1.word(0) + (number << 8));
    }
    Register::FrontPlane.set((Plane::Front as u16 >> 10) as u8);
    Register::WindowPlane.set((Plane::Window as u16 >> 10) as u8);
    Register::BackPlane.set((Plane::Back as u16 >> 13) as u8);
    Register::SpriteTable.set((SPRITE_TABLE.0 >> 9) as u8);
    Register::ScrollTable.set((SCROLL_TABLE.0 >> 10) as u8);
    Register::LineCount.set(NO_LINE);
    Register::Mode4.set(FORTY_COLUMNS);
    Register::PlaneSize.set(PLANES_64_BY_64);
    Register::Step.set(2);
    Command::COLOURS.clear(64);
    Command::VERTICAL_SCROLL.clear(40);
    // By hand, so that the VDP's own copy of the first sprite is an empty list for certain.
    Command::vram(SPRITE_TABLE).clear(4);

    Register::Step.set(1);
    Register::LengthLow.set(0xFF);
    Register::LengthHigh.set(0xFF);
    Register::SourceHigh.set(FILL);
    Command::vram(VramAddress(0)).by_dma().clear(1);
}

/// Applies a picture's settings. The vblank interrupt is on from the first call.
#[inline]
pub(super) fn configure(display: &Display, lit: bool) {
    let bits = |wanted: bool, bits: u8| if wanted { bits } else { 0 };
    Register::Mode2.set(MODE_5_WITH_DMA | VBLANK_INTERRUPT | bits(lit, DISPLAY_ON));
    Register::Mode3.set(display.scrolling as u8);
    Register::Mode4.set(FORTY_COLUMNS | bits(display.shadows, SHADOWS));
    Register::WindowRows.set(match display.window_at_bottom {
        true => WINDOW_BELOW | crate::gfx::SCREEN_ROWS.saturating_sub(display.window_rows),
        false => display.window_rows,
    });
    scroll_down(display.vertical_scroll);
}

/// Sets how far down each plane is looked at.
#[inline(always)]
pub(super) fn scroll_down(lines: [i16; 2]) {
    Register::Step.set(2);
    Command::VERTICAL_SCROLL.send();
    lines.into_iter().for_each(|lines| DATA.write(lines as u16));
}

/// None comes until a picture's splits set a count.
pub(super) fn allow_line_interrupts() {
    Register::Mode1.set(FULL_COLOUR | LINE_INTERRUPT);
}
