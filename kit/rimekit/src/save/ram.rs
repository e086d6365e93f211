//! The cartridge's battery RAM, as the store sees it.

/// How many bytes the header declares.
pub const SAVE_RAM_BYTES: usize = 32 * 1024;

/// Bytes that outlast the power. A cartridge may have none: writes are then lost.
pub trait SaveRam {
    /// Fills `into` with the bytes from `at` on.
    fn read(&mut self, at: u16, into: &mut [u8]);
    /// Writes the bytes in order.
    fn write(&mut self, at: u16, bytes: &[u8]);
}

/// Save RAM for a game that runs on the host. It starts out blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Memory(pub [u8; SAVE_RAM_BYTES]);

impl Default for Memory {
    fn default() -> Self {
        Self([0; _])
    }
}

impl SaveRam for Memory {
    fn read(&mut self, at: u16, into: &mut [u8]) {
        into.copy_from_slice(&self.0[at.into()..][..into.len()]);
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        self.0[at.into()..][..bytes.len()].copy_from_slice(bytes);
    }
}

/// Whether a spare byte keeps what is written to it. It is left as it was.
pub(super) fn is_present(ram: &mut impl SaveRam, spare: u16) -> bool {
    let mut before = [0];
    ram.read(spare, &mut before);
    let works = [0x5A, 0xA5].into_iter().all(|pattern| {
        let mut kept = [0];
        ram.write(spare, &[pattern]);
        ram.read(spare, &mut kept);
        kept == [pattern]
    });
    ram.write(spare, &before);
    works
}

/// Whether two spare addresses are different bytes. A chip of 8 KiB, as most cartridges have, shows
/// the same bytes again every 8 KiB. Both are left as they were.
pub(super) fn are_apart(ram: &mut impl SaveRam, watched: u16, changed: u16) -> bool {
    let (mut before, mut after, mut own) = ([0], [0], [0]);
    ram.read(watched, &mut before);
    ram.read(changed, &mut own);
    ram.write(changed, &[!before[0]]);
    ram.read(watched, &mut after);
    ram.write(changed, &own);
    before == after
}
