//! A hash of the game's state that is the same on the host and on the 68000.

use core::hash::{Hash, Hasher};

/// The digest of a state. Tests compare the ROM's with the host's.
pub fn of(state: &impl Hash) -> u32 {
    let mut digest = Digest(0);
    state.hash(&mut digest);
    digest.0
}

struct Digest(u32);

impl Hasher for Digest {
    fn finish(&self) -> u64 {
        self.0.into()
    }

    /// Slices of integers arrive as bytes in the machine's own order, so a group of four is
    /// taken in a way that no order changes.
    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        for group in bytes.chunks(4) {
            let (sum, parity) = group
                .iter()
                .fold((0, 0), |(sum, parity), &byte| (sum + u16::from(byte), parity ^ byte));
            self.write_u32(u32::from(sum) << 16 | u32::from(parity));
        }
    }

    #[inline(never)]
    fn write_u32(&mut self, number: u32) {
        // Each step is one-to-one, so that one differing number always shows.
        self.0 = (self.0.rotate_left(7) ^ number).wrapping_add(0x9E37_79B9);
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u32(number.into());
    }

    fn write_u16(&mut self, number: u16) {
        self.write_u32(number.into());
    }

    fn write_u64(&mut self, number: u64) {
        self.write_u32(number as u32);
        self.write_u32((number >> 32) as u32);
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u32(number as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::of;

    #[test]
    fn byte_order_does_not_matter_but_values_do() {
        let words = [0x1234_u16, 0xABCD, 0x0F01];
        assert_eq!(of(&words), of(&words.map(u16::swap_bytes)));
        assert_ne!(of(&words), of(&[0x1234_u16, 0xABCD, 0x0F02]));
        assert_ne!(of(&(1_u8, 2_i16)), of(&(2_u8, 1_i16)));
    }
}
