//! The cartridge's battery RAM, on the odd bytes from $200001.
//!
//! It follows rules 50 and 51 of docs/hardware.md.

use super::port::Port;
use crate::save::{SAVE_RAM_BYTES, SaveRam};

const FIRST_BYTE: usize = 0x20_0001;
// SAFETY: the cartridge's byte-wide register that maps its save RAM in, above the whole ROM.
const SWITCH: Port<u8> = unsafe { Port::at(0xA1_30F1) };

/// The save RAM is mapped in only while it is being read or written.
#[derive(Debug, Default)]
pub struct SaveChip(());

impl SaveChip {
    /// Calls `access` with each of `bytes` and its place, from byte `at` on.
    #[inline(always)]
    fn each<T>(at: u16, bytes: impl ExactSizeIterator<Item = T>, access: impl Fn(Port<u8>, T)) {
        assert!(usize::from(at) + bytes.len() <= SAVE_RAM_BYTES);
        let mut address = FIRST_BYTE + 2 * usize::from(at);
        SWITCH.write(1);
        for byte in bytes {
            // SAFETY: by the check above it is a byte of the save RAM, which Rust does not own.
            access(unsafe { Port::at(address) }, byte);
            address += 2;
        }
        SWITCH.write(0);
    }
}

impl SaveRam for SaveChip {
    fn read(&mut self, at: u16, into: &mut [u8]) {
        Self::each(at, into.iter_mut(), |place, byte| *byte = place.read());
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        Self::each(at, bytes.iter(), |place, &byte| place.write(byte));
    }
}
