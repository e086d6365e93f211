//! Where the television's beam is.

use super::{port::Port, vdp::CONTROL};
use crate::{clock::Region, gfx::SCREEN_HEIGHT};

// SAFETY: the VDP's beam counter, which is only read.
pub(super) const COUNTER: Port<u16> = unsafe { Port::at(0xC0_0008) };

const FIFTY_HERTZ: u16 = 1;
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

    /// The picture's rate now. A 50/60 Hz switch can change it at any time.
    #[inline(always)]
    pub(super) fn region() -> Region {
        if CONTROL.read() & FIFTY_HERTZ == 0 { Region::Ntsc } else { Region::Pal }
    }

    pub(super) const fn of(region: Region) -> Self {
        match region {
            Region::Ntsc => Self::NTSC,
            Region::Pal => Self::PAL,
        }
    }

    #[inline(always)]
    pub(super) fn line() -> u8 {
        COUNTER.read().to_be_bytes()[0]
    }

    /// In the border a palette write would draw a coloured dot.
    #[inline(always)]
    pub(super) fn is_in_bottom_border(self) -> bool {
        Self::line().wrapping_sub(FIRST_BLANK_LINE) < self.border_lines
    }

    #[inline(always)]
    pub(super) fn await_end_of_border(self) {
        while self.is_in_bottom_border() {}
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

/// Whether the next vblank is more than so many lines away.
#[inline(always)]
pub(crate) fn has_lines(lines: u8) -> bool {
    Beam::line() < FIRST_BLANK_LINE.saturating_sub(lines) || CONTROL.read() & IN_BLANK != 0
}

/// With interrupts masked, waits until the vblank interrupt is due.
pub(super) fn await_pending_vblank() {
    while CONTROL.read() & INTERRUPT_PENDING == 0 {}
}
