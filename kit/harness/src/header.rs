//! A cartridge image's header.

use anyhow::{Result, ensure};
use rimekit_formats::header::{CHECKSUM, END as BODY, LAST_ADDRESS, checksum};

/// Where the address of the vblank interrupt's handler is.
pub const VBLANK_VECTOR: usize = 30 * 4;
const LARGEST_CARTRIDGE: usize = 4 << 20;

/// The long at an offset: a vector, or a field of the header.
pub fn long(rom: &[u8], offset: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| rom[offset + index]))
}

/// Refuses what is no Mega Drive ROM, or a damaged one, with the cause.
pub fn check(rom: &[u8]) -> Result<()> {
    let size = rom.len();
    ensure!(
        (BODY..=LARGEST_CARTRIDGE).contains(&size),
        "not a Mega Drive ROM: {size} bytes is no cartridge's size"
    );
    ensure!(&rom[0x100..0x104] == b"SEGA", "not a Mega Drive ROM: there is no SEGA at $100");
    let stated = u64::from(long(rom, LAST_ADDRESS)) + 1;
    ensure!(
        stated == size as u64,
        "a damaged ROM: its header says {stated} bytes, and it has {size}"
    );
    ensure!(checksum(rom) == rom[CHECKSUM..][..2], "a damaged ROM: its checksum is wrong");
    Ok(())
}

/// The numbers of the rules in docs/hardware.md that a ROM's image breaks.
pub fn broken_rules(rom: &[u8]) -> Vec<u8> {
    let is_text =
        |range: std::ops::Range<usize>| rom[range].iter().all(|byte| (b' '..=b'~').contains(byte));
    let is_code = |vector: usize| {
        long(rom, vector * 4).is_multiple_of(2)
            && (BODY..rom.len()).contains(&(long(rom, vector * 4) as usize))
    };
    let rules = [
        (1, rom[0x100..].starts_with(b"SEGA MEGA DRIVE ")),
        (
            2,
            is_text(0x110..CHECKSUM)
                && is_text(0x190..0x1A0)
                && rom[0x1BC..0x1F0].iter().all(|&byte| byte == b' '),
        ),
        (3, rom[0x190..].starts_with(b"J6 ")),
        (
            4,
            check(rom).is_ok()
                && [0x1A0, 0x1A8, 0x1AC].map(|at| long(rom, at)) == [0, 0xFF_0000, 0xFF_FFFF],
        ),
        (5, rom[0x1F0..BODY].trim_ascii_end() == b"JUE"),
        (6, rom.len().is_power_of_two() && rom.len() >= 128 << 10),
        (7, rom.len() <= 2 << 20),
        (16, long(rom, 0).is_multiple_of(2) && (1..64).all(is_code)),
        (
            50,
            rom[0x1B0..].starts_with(b"RA\xF8\x20")
                && [0x1B4, 0x1B8].map(|at| long(rom, at)) == [0x20_0001, 0x20_FFFF],
        ),
    ];
    rules.into_iter().filter(|(_, kept)| !kept).map(|(rule, _)| rule).collect()
}

/// A ROM that a test has patched, with its checksum made right again.
pub fn with_checksum(mut rom: Vec<u8>) -> Vec<u8> {
    let sum = checksum(&rom);
    rom[CHECKSUM..][..2].copy_from_slice(&sum);
    rom
}
