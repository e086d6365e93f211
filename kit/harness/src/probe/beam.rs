//! Where the beam is at a time. Time is in 68000 cycles, and starts with a vblank.

/// A line is 3,420 master clocks, and a cycle 7.
const LINE_CLOCKS: u64 = 3420;
const CYCLE_CLOCKS: u64 = 7;
const PICTURE_LINES: u64 = 224;

#[derive(Clone, Copy)]
pub struct Beam {
    pub pal: bool,
}

/// The cycles that moving some bytes to video memory takes, with the picture off or in the blank.
pub const fn transfer_cycles(bytes: u64) -> u64 {
    bytes * LINE_CLOCKS / CYCLE_CLOCKS / 204
}

impl Beam {
    const fn lines(self) -> u64 {
        if self.pal { 313 } else { 262 }
    }

    /// Lines since the latest vblank began.
    const fn line(self, now: u64) -> u64 {
        now * CYCLE_CLOCKS / LINE_CLOCKS % self.lines()
    }

    /// Cycles since the line counter stepped, which it does just after a line's last pixel is made.
    pub const fn cycles_into_line(now: u64) -> u64 {
        now * CYCLE_CLOCKS % LINE_CLOCKS / CYCLE_CLOCKS
    }

    /// The VDP's count along a line, in pairs of pixels. It jumps ahead once in the line's blank.
    pub const fn place_in_line(now: u64) -> u8 {
        let place = 0xA5 + now * CYCLE_CLOCKS % LINE_CLOCKS * 211 / LINE_CLOCKS;
        (if place > 0xB6 { place + 0xE4 - 0xB7 } else { place }) as u8
    }

    pub const fn next_line(now: u64) -> u64 {
        ((now * CYCLE_CLOCKS / LINE_CLOCKS + 1) * LINE_CLOCKS).div_ceil(CYCLE_CLOCKS)
    }

    /// Counted from the top of the picture, outside the vblank.
    pub const fn picture_line(self, now: u64) -> Option<u64> {
        self.line(now).checked_sub(self.lines() - PICTURE_LINES)
    }

    pub const fn next_vblank(self, now: u64) -> u64 {
        let frame = self.lines() * LINE_CLOCKS;
        ((now * CYCLE_CLOCKS / frame + 1) * frame).div_ceil(CYCLE_CLOCKS)
    }

    /// For 37 lines, or 88 on PAL: in the line before the picture the VDP is already fetching.
    pub const fn in_blank(self, now: u64) -> bool {
        self.line(now) < self.lines() - PICTURE_LINES - 1
    }

    /// In the blank, and clear of the borders below and above the picture.
    pub fn is_unseen(self, now: u64) -> bool {
        let (bottom, top) = if self.pal { (32, 38) } else { (8, 11) };
        (bottom..self.lines() - PICTURE_LINES - top).contains(&self.line(now))
    }

    /// The VDP's line counter, which jumps back once in the blank.
    pub const fn counter(self, now: u64) -> u8 {
        let line = PICTURE_LINES + self.line(now);
        let jump = if self.pal { 0x102 } else { 0xEA };
        (if line > jump { line + 512 - self.lines() } else { line }) as u8
    }
}
