//! A cartridge image's header.

use anyhow::{Result, ensure};

const CHECKSUM: usize = 0x18E;
const LAST_ADDRESS: usize = 0x1A4;
const BODY: usize = 0x200;
const LARGEST_CARTRIDGE: usize = 4 << 20;

fn checksum(rom: &[u8]) -> [u8; 2] {
    let words = rom[BODY..].as_chunks::<2>().0.iter().map(|&word| u16::from_be_bytes(word));
    words.fold(0, u16::wrapping_add).to_be_bytes()
}

/// The long at an offset: a vector, or a field of the header.
pub fn long(rom: &[u8], offset: usize) -> u32 {
    u32::from_be_bytes(std::array::from_fn(|index| rom[offset + index]))
}

/// Pads a linked image to the size in its header, as erased flash reads, and sets its checksum.
pub fn seal(mut image: Vec<u8>) -> Vec<u8> {
    image.resize(long(&image, LAST_ADDRESS) as usize + 1, 0xFF);
    let sum = checksum(&image);
    image[CHECKSUM..][..2].copy_from_slice(&sum);
    image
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
