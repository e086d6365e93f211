//! The memory map, and the rules for the cartridge, the Z80's side and start-up.

use crate::{
    Setup,
    probe::{pads::Pads, sound::SoundChips, vdp::Vdp, watch::Watch, z80::Z80},
};
use m68k::AddressBus;

const ACCESS_CYCLES: u64 = 4;
const WORK_RAM: u32 = 0xFF_0000;
const BATTERY_BYTES: usize = 0x8000;
/// What memory holds until it is written.
pub const UNWRITTEN: u8 = 0xA7;

pub struct Bus {
    rom: Vec<u8>,
    pub ram: Vec<u8>,
    battery: Vec<u8>,
    battery_mapped: bool,
    pub z80: Z80,
    unlock: [u16; 2],
    /// The address of the latest instruction that read work RAM.
    ram_read_at: Option<u32>,
    started: bool,
    pub sound: SoundChips,
    pub pads: Pads,
    pub vdp: Vdp,
    pub watch: Watch,
}

impl Bus {
    pub fn new(rom: &[u8], setup: &Setup) -> Self {
        let mut battery = setup.save.clone();
        battery.resize(BATTERY_BYTES, 0xFF);
        Self {
            rom: rom.to_vec(),
            ram: vec![UNWRITTEN; 0x1_0000],
            battery,
            battery_mapped: false,
            z80: Z80::default(),
            unlock: [0; 2],
            ram_read_at: None,
            started: false,
            sound: SoundChips::default(),
            pads: Pads::new(setup.pads),
            vdp: Vdp::default(),
            watch: Watch::new(setup.pal),
        }
    }

    /// The Reset button. RAM, the VDP and the PSG keep their state, and start-up must do all again.
    pub fn reset(&mut self) {
        (self.started, self.battery_mapped) = (false, false);
        self.sound = SoundChips::default();
        self.z80.press_reset();
        self.pads.forget();
    }

    /// Brings the Z80 up to now, and returns the cycles that it took from the 68000.
    pub fn run_z80(&mut self) -> u64 {
        self.z80.catch_up(&self.rom, &mut self.sound, &mut self.watch)
    }

    /// The rules that hold for reading and writing alike.
    fn check(&mut self, address: u32, word: bool) {
        let stolen = self.run_z80();
        self.watch.stall(stolen);
        let watch = &mut self.watch;
        match address {
            0x20_0000..0x40_0000 => {
                watch.rule(
                    50,
                    !word && address % 2 == 1 && address < 0x21_0000,
                    "save RAM takes bytes at odd addresses",
                );
                watch.rule(51, self.battery_mapped, "save RAM is used while it is switched off");
            }
            0xA0_0000..0xA1_0000 => {
                watch.rule(22, self.z80.is_lent(), "the Z80's side is used without its bus");
                watch.rule(24, !word, "the Z80's side takes only bytes");
            }
            0xA1_0000..0xA1_0100 => {
                watch.rule(34, self.z80.is_stopped(), "the pads' chip is used while the Z80 runs");
            }
            0xC0_0000..0xC0_0020 => {
                watch.rule(
                    8,
                    self.unlock == [0x5345, 0x4741],
                    "the VDP is used before SEGA is written to $A14000",
                );
                watch.rule(39, word || address >= 0xC0_0010, "the VDP takes only words");
            }
            _ => {}
        }
    }

    fn read(&mut self, address: u32, word: bool) -> u16 {
        let address = address & 0xFF_FFFF;
        self.watch.now += ACCESS_CYCLES;
        let from = |memory: &[u8], at: u32| {
            let at = at as usize;
            if word { u16::from_be_bytes([memory[at], memory[at + 1]]) } else { memory[at].into() }
        };
        if (address as usize) < self.rom.len() {
            return from(&self.rom, address);
        }
        if address >= WORK_RAM {
            self.ram_read_at = Some(self.watch.place);
            return from(&self.ram, address - WORK_RAM);
        }
        self.check(address, word);
        match address {
            0x20_0000..0x21_0000 => self.battery[(address as usize & 0xFFFF) / 2].into(),
            0xA0_0000..0xA0_2000 => self.z80.ram[address as usize & 0x1FFF].into(),
            0xA0_4000..0xA0_4004 => self.sound.read_fm(address % 4, &mut self.watch),
            // A console with the lock, made for overseas.
            0xA1_0001 => 0xA1 | u16::from(self.watch.beam.pal) << 6,
            0xA1_0003 | 0xA1_0005 => self.pads.read(address as usize / 4 % 2, &mut self.watch),
            // The other bits are left over from the bus, and must be masked.
            0xA1_1100 => 0xFEFE | if self.z80.read_grant(&self.watch) { 0 } else { 0x0101 },
            0xC0_0000..0xC0_0010 => self.vdp.read(address % 16, &mut self.watch),
            _ => {
                self.watch.rule(20, false, "a read of an address that can lock the console");
                0
            }
        }
    }

    fn write(&mut self, address: u32, value: u16, word: bool) {
        let (address, [high, low]) = (address & 0xFF_FFFF, value.to_be_bytes());
        self.watch.now += ACCESS_CYCLES;
        if address >= WORK_RAM {
            let bytes = if word { &[high, low][..] } else { &[low] };
            return self.ram[(address - WORK_RAM) as usize..][..bytes.len()].copy_from_slice(bytes);
        }
        self.check(address, word);
        let watch = &mut self.watch;
        match address {
            0x20_0000..0x21_0000 => self.battery[(address as usize & 0xFFFF) / 2] = low,
            0xA0_0000..0xA0_2000 => self.z80.load(address, low),
            0xA0_6000..0xA0_6100 => watch.rule(26, false, "the 68000 sets the Z80's bank"),
            0xA0_4000..0xA0_4004 => self.sound.write_fm(address % 4, low, watch),
            0xA1_0003 | 0xA1_0005 => self.pads.select(address as usize / 4 % 2, low, watch),
            0xA1_0009 | 0xA1_000B => watch.rule(33, low == 0x40, "a pad's direction is not $40"),
            0xA1_1100 | 0xA1_1200 => {
                self.z80.drive(address == 0xA1_1100, if word { high } else { low } & 1 != 0, watch)
            }
            0xA1_30F1 => self.battery_mapped = low & 1 != 0,
            0xA1_3000..0xA1_3100 => {
                watch.rule(7, false, "a write to the mapper, other than to $A130F1")
            }
            0xA1_4000 | 0xA1_4002 => self.unlock[address as usize / 2 % 2] = value,
            0xC0_0000..0xC0_0004 => self.vdp.write_data(value, watch),
            0xC0_0004..0xC0_0008 => {
                let Some(source) = self.vdp.write_control(value, watch) else { return };
                watch.rule(
                    40,
                    self.ram_read_at == Some(watch.place),
                    "a DMA's last word does not come from work RAM",
                );
                let began = watch.now;
                let (memory, start) = if source >= WORK_RAM {
                    (&self.ram, source - WORK_RAM)
                } else {
                    (&self.rom, source)
                };
                self.vdp.copy(memory.get(start as usize..).unwrap_or_default(), watch);
                self.z80.dma = began..watch.now;
            }
            0xC0_0011 => self.sound.write_psg(low, false, watch),
            _ => watch.rule(20, false, "a write to an address that can lock the console"),
        }
    }

    /// By the first interrupt, start-up must be complete.
    fn check_start(&mut self) {
        let cleared = |memory: &[u8]| !memory.windows(8).any(|bytes| bytes == [UNWRITTEN; 8]);
        let all_cleared = [&self.ram, &self.z80.ram]
            .into_iter()
            .chain(self.vdp.memories())
            .all(|memory| cleared(memory));
        self.watch.rule(13, all_cleared, "some memory is not cleared at start-up");
        self.watch.rule(
            12,
            self.vdp.is_set_up(),
            "VDP registers 0 to 18 are not all written at start-up",
        );
        self.watch.rule(
            14,
            self.sound.is_silenced(),
            "the sound chips are not silenced at start-up",
        );
    }
}

impl AddressBus for Bus {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.read(address, false) as u8
    }

    fn read_word(&mut self, address: u32) -> u16 {
        self.read(address, true)
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read(address, true)) << 16
            | u32::from(self.read(address.wrapping_add(2), true))
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        self.write(address, value.into(), false);
    }

    fn write_word(&mut self, address: u32, value: u16) {
        self.write(address, value, true);
    }

    fn write_long(&mut self, address: u32, value: u32) {
        self.write(address, (value >> 16) as u16, true);
        self.write(address.wrapping_add(2), value as u16, true);
    }

    fn sync(&mut self, cycles: u32) {
        self.watch.now += u64::from(cycles);
    }

    fn interrupt_acknowledge(&mut self, _level: u8) -> u32 {
        const AUTOVECTOR: u32 = u32::MAX;
        if !std::mem::replace(&mut self.started, true) {
            self.check_start();
        }
        let is_safe = !self.z80.is_interrupted();
        self.watch.rule(25, is_safe, "an interrupt comes while the Z80's bus is held");
        self.vdp.acknowledge(&mut self.watch);
        AUTOVECTOR
    }
}
