//! Numbers as ASCII, without `core::fmt`, which is too slow for a frame.

/// In order, with capitals.
pub const HEX_DIGITS: &[u8] = b"0123456789ABCDEF";

/// The last `DIGITS` decimal digits of a number, with `pad` in place of leading zeros.
pub fn decimal<const DIGITS: usize>(mut number: u16, pad: u8) -> [u8; DIGITS] {
    let mut text = [pad; DIGITS];
    for digit in text.iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
    text
}

/// A word as four hex digits.
pub fn hex(word: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| HEX_DIGITS[usize::from(word >> shift & 15)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_read_as_core_formats_them() {
        for number in (0..=u16::MAX).step_by(17) {
            assert_eq!(decimal::<5>(number, b' '), format!("{number:5}").as_bytes());
            assert_eq!(hex(number), format!("{number:04X}").as_bytes());
        }
    }
}
