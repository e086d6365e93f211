//! The Z80, its side of the memory map, and the rules for sharing a console with it.

use crate::probe::{bus::UNWRITTEN, sound::SoundChips, watch::Watch};
use iz80::{Cpu, Machine};
use std::ops::Range;

/// The master clock's steps in a cycle of the Z80, and of the 68000.
const CLOCKS: u64 = 15;
const CLOCKS_68000: u64 = 7;
/// What each of the two CPUs loses, in its own cycles, when the Z80 uses the 68000's bus.
const WINDOW_WAIT: u64 = 3;
const WINDOW_THEFT: u64 = 10;
const RAM_BYTES: usize = 0x2000;
const ENABLE_INTERRUPTS: u8 = 0xFB;

pub struct Z80 {
    cpu: Cpu,
    pub ram: Vec<u8>,
    is_written: Vec<bool>,
    /// The end of its latest instruction, by the master clock.
    clock: u64,
    requested: bool,
    /// Whether the 68000 can know that it has stopped.
    is_known_stopped: bool,
    /// Since when it is held in reset, as it is at power-on.
    reset_since: Option<u64>,
    /// Whether its first byte has been replaced since its last reset.
    needs_reset: bool,
    has_run: bool,
    bank: u32,
    bank_bits: u32,
    /// The latest DMA.
    pub dma: Range<u64>,
    /// The 68000's cycles that it has taken, in all.
    pub stolen: u64,
}

/// What one instruction can reach.
struct Map<'a> {
    ram: &'a mut [u8],
    rom: &'a [u8],
    bank: u32,
    fm_status: u8,
    /// Its accesses to anything but RAM, with what it wrote.
    outside: Vec<(u16, Option<u8>)>,
}

impl Machine for Map<'_> {
    fn peek(&mut self, address: u16) -> u8 {
        if address < 0x4000 {
            return self.ram[usize::from(address) % RAM_BYTES];
        }
        self.outside.push((address, None));
        let in_rom = (self.bank << 15 | u32::from(address & 0x7FFF)) as usize;
        if address < 0x8000 {
            self.fm_status
        } else {
            self.rom.get(in_rom).copied().unwrap_or(0xFF)
        }
    }

    fn poke(&mut self, address: u16, value: u8) {
        match address {
            ..0x4000 => self.ram[usize::from(address) % RAM_BYTES] = value,
            _ => self.outside.push((address, Some(value))),
        }
    }

    fn port_in(&mut self, _: u16) -> u8 {
        0xFF
    }

    fn port_out(&mut self, _: u16, _: u8) {}
}

impl Default for Z80 {
    fn default() -> Self {
        Self {
            cpu: Cpu::new(),
            ram: vec![UNWRITTEN; RAM_BYTES],
            is_written: vec![false; RAM_BYTES],
            clock: 0,
            requested: false,
            is_known_stopped: true,
            reset_since: Some(0),
            needs_reset: false,
            has_run: false,
            bank: 0x1FF,
            bank_bits: 0,
            dma: 0..0,
            stolen: 0,
        }
    }
}

impl Z80 {
    /// The console's Reset button, which leaves its RAM as it was.
    pub fn press_reset(&mut self) {
        (self.requested, self.reset_since, self.is_known_stopped) = (false, Some(0), true);
        self.has_run = false;
    }

    const fn runs(&self) -> bool {
        !self.requested && self.reset_since.is_none()
    }

    /// Whether the 68000 has seen that it does not run.
    pub const fn is_stopped(&self) -> bool {
        !self.runs() && self.is_known_stopped
    }

    /// Whether the 68000 may use its side of the map.
    pub const fn is_lent(&self) -> bool {
        self.requested && self.reset_since.is_none() && self.is_known_stopped
    }

    /// Whether the 68000 has stopped it for a moment, and not for good.
    pub const fn is_interrupted(&self) -> bool {
        self.requested && self.has_run
    }

    /// What a read of the request line tells. The bus is granted when an instruction ends.
    pub const fn read_grant(&mut self, watch: &Watch) -> bool {
        let granted =
            self.requested && self.reset_since.is_none() && self.clock <= watch.now * CLOCKS_68000;
        self.is_known_stopped |= granted;
        granted
    }

    /// A write by the 68000.
    pub fn load(&mut self, address: u32, value: u8) {
        let place = address as usize % RAM_BYTES;
        (self.ram[place], self.is_written[place]) = (value, true);
        self.needs_reset |= place == 0;
    }

    /// The 68000 sets the line that requests the bus, or else the reset line.
    pub fn drive(&mut self, is_bus_line: bool, high: bool, watch: &mut Watch) {
        let ran = self.runs();
        if is_bus_line {
            self.requested = high;
        } else if !high {
            self.reset_since.get_or_insert(watch.now);
            self.cpu.signal_reset();
            (self.needs_reset, self.bank_bits) = (false, 0);
        } else if let Some(since) = self.reset_since.take() {
            let is_long = since == 0 || watch.now - since >= 192;
            watch.rule(23, is_long, "the Z80's reset is shorter than 192 cycles");
            self.cpu.signal_reset();
        }
        if self.runs() && !ran {
            watch.rule(23, !self.needs_reset, "the Z80 is not reset after its program is loaded");
            self.clock = self.clock.max(watch.now * CLOCKS_68000);
            (self.is_known_stopped, self.has_run) = (false, true);
        }
    }

    /// Runs until it is level with the 68000, and returns the cycles that it took from that.
    pub fn catch_up(&mut self, rom: &[u8], sound: &mut SoundChips, watch: &mut Watch) -> u64 {
        let (now, stolen) = (watch.now, self.stolen);
        while self.runs() && self.clock < now * CLOCKS_68000 {
            let place = usize::from(self.cpu.registers().pc()) % RAM_BYTES;
            watch.rule(9, self.is_written[place], "the Z80 runs whatever its RAM held");
            let ignores_interrupts = self.ram[place] != ENABLE_INTERRUPTS && !self.cpu.is_halted();
            watch.rule(
                27,
                ignores_interrupts,
                "the Z80 counts on its frame interrupt, which a stop can hide",
            );
            let fm_status = sound.status(self.clock / CLOCKS_68000);
            let mut map =
                Map { ram: &mut self.ram, rom, bank: self.bank, fm_status, outside: Vec::new() };
            let before = self.cpu.cycle_count();
            self.cpu.execute_instruction(&mut map);
            self.clock += (self.cpu.cycle_count() - before).max(4) * CLOCKS;
            for (address, written) in map.outside {
                // Each of these is an instruction's last access.
                watch.now = self.clock / CLOCKS_68000;
                self.access(address, written, sound, watch);
            }
        }
        watch.now = now;
        self.stolen - stolen
    }

    fn access(
        &mut self,
        address: u16,
        written: Option<u8>,
        sound: &mut SoundChips,
        watch: &mut Watch,
    ) {
        match (address, written) {
            (0x4000..0x6000, Some(value)) => sound.write_fm((address % 4).into(), value, watch),
            (0x4000..0x6000, None) => drop(sound.read_fm((address % 4).into(), watch)),
            (0x6000..0x6100, Some(value)) => {
                self.bank = self.bank >> 1 | u32::from(value & 1) << 8;
                self.bank_bits += 1;
            }
            (0x7F11, Some(value)) => sound.write_psg(value, true, watch),
            (0x8000.., None) => {
                let is_set = self.bank_bits != 0 && self.bank_bits.is_multiple_of(9);
                watch.rule(26, is_set, "the Z80's bank is not set by nine writes");
                watch.rule(26, self.bank < 0x80, "the Z80 reads other than ROM through its window");
            }
            _ => watch.rule(20, false, "the Z80 uses an address that can lock the console"),
        }
        if address >= 0x7F00 {
            let is_clear = !self.dma.contains(&watch.now);
            watch.rule(41, is_clear, "the Z80 uses the 68000's bus during a DMA");
            self.clock += WINDOW_WAIT * CLOCKS;
            self.stolen += WINDOW_THEFT;
        }
    }
}
