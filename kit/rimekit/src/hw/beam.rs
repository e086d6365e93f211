//! Where the television's beam is.

use super::{port::Port, vdp::CONTROL};
use crate::{clock::Region, gfx::SCREEN_HEIGHT};

// SAFETY: the console's version register.
const VERSION: Port<u8> = unsafe { Port::at(0xA1_0001) };
// SAFETY: the VDP's beam counter, which is only read.
const COUNTER: Port<u16> = unsafe { Port::at(0xC0_0008) };

const FIFTY_HERTZ: u8 = 1 << 6;
const IN_BLANK: u16 = 1 << 3;
const INTERRUPT_PENDING: u16 = 1 << 7;
const FIRST_BLANK_LINE: u8 = SCREEN_HEIGHT as u8;

/// The timing of one region's picture.
#[derive(Clone, Copy)]
pub(super) struct Beam {
    pub region: Region,
    blank_lines: u16,
    /// The first lines of the blank, which a television still shows as border.
    border_lines: u8,
}

impl Beam {
    pub(super) const NTSC: Self = Self { region: Region::Ntsc, blank_lines: 38, border_lines: 8 };
    const PAL: Self = Self { region: Region::Pal, blank_lines: 89, border_lines: 32 };

    pub(super) fn of_console() -> Self {
        if VERSION.read() & FIFTY_HERTZ == 0 { Self::NTSC } else { Self::PAL }
    }

    #[inline(always)]
    fn line() -> u8 {
        COUNTER.read().to_be_bytes()[0]
    }

    /// In the border a palette write would draw a coloured dot.
    #[inline(always)]
    pub(super) fn is_in_bottom_border(self) -> bool {
        Self::line().wrapping_sub(FIRST_BLANK_LINE) < self.border_lines
    }

    /// Lines since the latest vblank began. The counter repeats values within the blank, so all
    /// of the blank counts as its end.
    #[inline(always)]
    pub(super) fn lines_since_vblank(self) -> u16 {
        let in_picture = CONTROL.read() & IN_BLANK == 0;
        self.blank_lines + if in_picture { u16::from(Self::line().wrapping_add(1)) } else { 0 }
    }

    pub(super) const fn lines(self) -> u16 {
        SCREEN_HEIGHT as u16 + self.blank_lines
    }
}

/// With interrupts masked, waits until the vblank interrupt is due.
pub(super) fn await_pending_vblank() {
    while CONTROL.read() & INTERRUPT_PENDING == 0 {}
}
