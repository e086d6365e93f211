//! A bare 68000, which counts cycles exactly and faults on odd addresses.

use anyhow::{Result, bail};
use m68k::{AddressBus, CpuCore, CpuType, StepResult};
use std::path::Path;

/// The linker script of a program for it, whose entry point is `run_case`.
pub const SCRIPT: &str = include_str!("bare.ld");

const MEMORY: u32 = 1 << 22;
/// Nothing is linked below here: the vectors are zeros, so an exception jumps to address 0.
const PROGRAM: u32 = 0x400;
const RETURN: u32 = 0x200;
const MOST_CYCLES: u64 = 4_000_000_000;

struct Memory(Vec<u8>);

impl AddressBus for Memory {
    fn read_byte(&mut self, address: u32) -> u8 {
        self.0[(address % MEMORY) as usize]
    }

    fn write_byte(&mut self, address: u32, value: u8) {
        self.0[(address % MEMORY) as usize] = value;
    }

    fn read_word(&mut self, address: u32) -> u16 {
        u16::from_be_bytes([self.read_byte(address), self.read_byte(address + 1)])
    }

    fn write_word(&mut self, address: u32, value: u16) {
        (address..)
            .zip(value.to_be_bytes())
            .for_each(|(address, byte)| self.write_byte(address, byte));
    }

    fn read_long(&mut self, address: u32) -> u32 {
        u32::from(self.read_word(address)) << 16 | u32::from(self.read_word(address + 2))
    }

    fn write_long(&mut self, address: u32, value: u32) {
        (address..)
            .zip(value.to_be_bytes())
            .for_each(|(address, byte)| self.write_byte(address, byte));
    }
}

/// A program that was linked with [`SCRIPT`].
pub struct Loaded {
    /// Its bytes, from address 0.
    pub image: Vec<u8>,
    /// The address of `run_case`.
    pub entry: u32,
}

impl Loaded {
    /// Reads its ELF file.
    pub fn read(elf: &Path) -> Result<Self> {
        Ok(Self { image: crate::image(elf)?, entry: crate::entry(elf)? })
    }
}

/// How a call ended.
pub struct Outcome {
    /// What it left in d0.
    pub result: u32,
    /// How long it took.
    pub cycles: u64,
    /// The most that it had on the stack.
    pub stack_bytes: u32,
    /// All of memory, afterwards.
    pub memory: Vec<u8>,
}

/// Calls a C function of one argument, in a program that is loaded at address 0.
pub fn call(program: &[u8], entry: u32, argument: u32) -> Result<Outcome> {
    let mut memory = Memory(program.to_vec());
    // Not zeros, so that a read of what was never written shows.
    memory.0.resize(MEMORY as usize, 0xA7);
    // Only 2-aligned, as the console's stack may be.
    let stack = MEMORY - 18;
    for (address, value) in [(0, stack), (4, entry), (stack, RETURN), (stack + 4, argument)] {
        memory.write_long(address, value);
    }
    let mut cpu = CpuCore::new();
    cpu.set_cpu_type(CpuType::M68000);
    cpu.reset(&mut memory);
    let (mut total, mut stack_bytes) = (0, 0);
    while total < MOST_CYCLES {
        let place = cpu.pc;
        let StepResult::Ok { cycles } = cpu.step(&mut memory) else {
            bail!("a panic or an illegal instruction at ${place:X}")
        };
        total += cycles as u64;
        stack_bytes = stack.saturating_sub(cpu.a(7)).max(stack_bytes);
        match cpu.pc {
            RETURN => {
                return Ok(Outcome {
                    result: cpu.d(0),
                    cycles: total,
                    stack_bytes,
                    memory: memory.0,
                });
            }
            ..PROGRAM => bail!("an exception, such as an address error, at ${place:X}"),
            _ => {}
        }
    }
    bail!("no result after {MOST_CYCLES} cycles")
}
