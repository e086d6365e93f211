//! The VDP's ports and memories, and the rules for using them.

use crate::probe::{
    beam::{Beam, transfer_cycles},
    bus::UNWRITTEN,
    sprites,
    watch::Watch,
};

const MODE_1: usize = 0;
const MODE_2: usize = 1;
const LINE_COUNT: usize = 10;
const MODE_3: usize = 11;
const SCROLL_TABLE: usize = 13;
const STEP: usize = 15;
const LENGTH: usize = 19;
const SOURCE: usize = 21;
const SET_UP: u32 = (1 << 19) - 1;
/// Which of the memories a command aims at.
const VRAM: usize = 0;
const COLOURS: usize = 1;
/// After the line counter steps, the VDP's next two turns at its memory are out of sight, for
/// words that reach it within this many cycles.
const UNSEEN_CYCLES: u64 = 44;
const UNSEEN_COLOURS: u8 = 2;
/// Each line's scroll is a word for each plane.
const SCROLL_WORDS: usize = 2 * 224;

pub struct Vdp {
    registers: [u8; 32],
    /// A bit for each register that has been written.
    written: u32,
    memories: [Vec<u8>; 3],
    first_word: Option<u16>,
    memory: usize,
    address: u16,
    fill_armed: bool,
    busy_until: u64,
    status_read: bool,
    interrupt_due: bool,
    line_interrupt_due: bool,
    lines_to_go: u8,
    /// When the first line begins that has not been counted.
    next_line: u64,
    colours_in_line: u8,
    /// Whether a command waits for its first data.
    awaits_data: bool,
    /// Which words of the scroll table have been written since the kind of scroll changed.
    scrolled: [bool; SCROLL_WORDS],
}

impl Default for Vdp {
    fn default() -> Self {
        Self {
            registers: [0; 32],
            written: 0,
            memories: [0x1_0000, 128, 80].map(|bytes| vec![UNWRITTEN; bytes]),
            first_word: None,
            memory: VRAM,
            address: 0,
            fill_armed: false,
            busy_until: 0,
            status_read: false,
            interrupt_due: false,
            line_interrupt_due: false,
            lines_to_go: 0,
            next_line: Beam::next_line(0),
            colours_in_line: 0,
            awaits_data: false,
            scrolled: [false; _],
        }
    }
}

impl Vdp {
    const fn mode(&self, bit: u8) -> bool {
        self.registers[MODE_2] & bit != 0
    }

    const fn is_lit(&self) -> bool {
        self.mode(0x40)
    }

    const fn has_line_interrupts(&self) -> bool {
        self.registers[MODE_1] & 0x10 != 0
    }

    pub const fn interrupt_level(&self) -> u8 {
        if self.interrupt_due && self.mode(0x20) {
            6
        } else if self.line_interrupt_due && self.has_line_interrupts() {
            4
        } else {
            0
        }
    }

    pub const fn is_set_up(&self) -> bool {
        self.written & SET_UP == SET_UP
    }

    pub const fn memories(&self) -> &[Vec<u8>; 3] {
        &self.memories
    }

    /// Counts the lines that have begun by now.
    pub fn catch_up(&mut self, watch: &mut Watch) {
        while self.next_line <= watch.now {
            let start = self.next_line;
            (self.next_line, self.colours_in_line) = (Beam::next_line(start), 0);
            let ends_picture = watch.beam.next_vblank(start - 1) == start;
            if watch.beam.picture_line(start).is_none() && !ends_picture {
                self.lines_to_go = self.registers[LINE_COUNT];
            } else if let Some(fewer) = self.lines_to_go.checked_sub(1) {
                self.lines_to_go = fewer;
            } else {
                (self.lines_to_go, self.line_interrupt_due) = (self.registers[LINE_COUNT], true);
                let clashes = ends_picture && self.has_line_interrupts();
                watch.rule(
                    60,
                    !clashes,
                    "a line interrupt comes with the vblank's, which it can swallow",
                );
            }
            if ends_picture {
                self.begin_vblank(watch);
            }
        }
    }

    /// A picture has just been drawn.
    fn begin_vblank(&mut self, watch: &mut Watch) {
        self.interrupt_due = true;
        if self.is_lit() {
            let whole = self.registers[MODE_3] & 3 != 3 || self.scrolled == [true; _];
            watch.rule(59, whole, "scroll by line shows a table that was not written whole");
            sprites::check(
                &self.memories[VRAM][usize::from(self.registers[5] & 0x7E) << 9..],
                watch,
            );
        }
    }

    pub fn acknowledge(&mut self, watch: &mut Watch) {
        if self.interrupt_level() == 6 {
            self.interrupt_due = false;
        } else {
            self.line_interrupt_due = false;
            watch.rule(
                39,
                !self.awaits_data,
                "a line interrupt comes between a command and its data",
            );
        }
        watch.rule(
            39,
            self.first_word.is_none(),
            "an interrupt comes between a command's two words",
        );
    }

    pub fn read(&mut self, port: u32, watch: &mut Watch) -> u16 {
        watch.rule(18, port >= 4, "the VDP's data port is read, as `clr` does");
        if port >= 8 {
            return u16::from_be_bytes([
                watch.beam.counter(watch.now),
                Beam::place_in_line(watch.now),
            ]);
        }
        (self.first_word, self.awaits_data, self.status_read) = (None, false, true);
        let blank = !self.is_lit() || watch.beam.in_blank(watch.now);
        // The top six bits are left over from the bus, and must be masked.
        0xFE00
            | u16::from(self.interrupt_due) << 7
            | u16::from(blank) << 3
            | u16::from(watch.now < self.busy_until) << 1
            | u16::from(watch.beam.pal)
    }

    fn check_idle(&self, watch: &mut Watch) {
        watch.rule(10, self.status_read, "the VDP is written before its status is read");
        watch.rule(42, watch.now >= self.busy_until, "the VDP is written during a fill");
    }

    fn pair(&self, register: usize) -> u16 {
        u16::from_le_bytes([self.registers[register], self.registers[register + 1]])
    }

    /// Returns the source address, if this starts a DMA from the 68000's memory.
    pub fn write_control(&mut self, word: u16, watch: &mut Watch) -> Option<u32> {
        self.check_idle(watch);
        self.catch_up(watch);
        let Some(first) = self.first_word.take() else {
            if word >> 14 == 2 {
                self.set_register(usize::from(word >> 8 & 31), word as u8, watch);
            } else {
                self.first_word = Some(word);
            }
            return None;
        };
        self.address = first & 0x3FFF | word << 14;
        self.memory = if word & 0x10 != 0 { 2 } else { usize::from(first >> 14 == 3) };
        let (dma, bank) = (word & 0x80 != 0, self.registers[SOURCE + 2]);
        watch.rule(40, !dma || self.mode(0x10), "a DMA is started while DMA is switched off");
        (self.fill_armed, self.awaits_data) = (dma && bank >= 0x80, !dma);
        (dma && bank < 0x80).then(|| (u32::from(bank) << 16 | u32::from(self.pair(SOURCE))) << 1)
    }

    fn set_register(&mut self, register: usize, value: u8, watch: &mut Watch) {
        watch.rule(
            12,
            register < MODE_3 || self.mode(0x04),
            "a register past 10 is written before mode 5 is set",
        );
        watch.rule(12, register != MODE_3 || value & 0x08 == 0, "the external interrupt is on");
        watch.rule(48, register != MODE_2 || value & 0x08 == 0, "the picture has 240 lines");
        watch.rule(48, register != MODE_3 || value & 0x04 == 0, "vertical scroll is by columns");
        watch.rule(
            59,
            register != MODE_3 || value & 3 != 1,
            "the kind of scroll is the invalid one",
        );
        if register == MODE_3 && value != self.registers[MODE_3] {
            self.scrolled.fill(false);
        }
        self.registers[register] = value;
        self.written |= 1 << register;
    }

    fn store(&mut self, bytes: [u8; 2], watch: &mut Watch) {
        if self.memory == COLOURS && self.is_lit() && !watch.beam.is_unseen(watch.now) {
            let between_lines = watch.beam.picture_line(watch.now).is_some()
                && Beam::cycles_into_line(watch.now) <= UNSEEN_CYCLES;
            watch.rule(44, between_lines, "a palette is written while the beam shows");
            self.colours_in_line = self.colours_in_line.saturating_add(1);
            let fit = self.colours_in_line <= UNSEEN_COLOURS;
            watch.rule(44, fit || !between_lines, "more than two colours change between two lines");
        }
        let in_table =
            self.address.wrapping_sub(u16::from(self.registers[SCROLL_TABLE] & 0x3F) << 10);
        if let (VRAM, Some(word)) = (self.memory, self.scrolled.get_mut(usize::from(in_table / 2)))
        {
            *word = true;
        }
        if let Some(place) =
            self.memories[self.memory].as_chunks_mut().0.get_mut(usize::from(self.address / 2))
        {
            *place = bytes;
        }
        self.address = self.address.wrapping_add(self.registers[STEP].into());
    }

    pub fn write_data(&mut self, word: u16, watch: &mut Watch) {
        self.check_idle(watch);
        self.catch_up(watch);
        self.awaits_data = false;
        let repeats = if std::mem::take(&mut self.fill_armed) { self.pair(LENGTH) } else { 0 };
        (0..=repeats).for_each(|_| self.store(word.to_be_bytes(), watch));
        self.busy_until = watch.now + transfer_cycles(repeats.into());
    }

    /// Carries out a DMA from `source`, which starts at the source address.
    pub fn copy(&mut self, source: &[u8], watch: &mut Watch) {
        let (words, start) = (self.pair(LENGTH), self.pair(SOURCE));
        watch.rule(42, words != 0, "a DMA's length is 0, which means 65,536 words");
        watch.rule(
            42,
            u32::from(start) + u32::from(words) <= 0x1_0000,
            "a DMA crosses a multiple of 128 KiB",
        );
        let began_in_blank = watch.beam.in_blank(watch.now);
        source.as_chunks().0.iter().take(words.into()).for_each(|&word| self.store(word, watch));
        watch.stall(transfer_cycles(u64::from(words) * if self.memory == VRAM { 2 } else { 1 }));
        let in_blank = began_in_blank && watch.beam.in_blank(watch.now);
        watch.rule(43, in_blank || !self.is_lit(), "a DMA runs into the picture");
        self.registers[LENGTH..][..2].fill(0);
        self.registers[SOURCE..][..2].copy_from_slice(&start.wrapping_add(words).to_le_bytes());
    }
}
