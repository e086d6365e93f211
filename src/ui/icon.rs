//! Icons in text. Each is written as a sign of its own, and held as one control character, so that
//! a text's length is still its width.

/// The first of the buttons' characters: A, B, C, the d-pad and Start follow in this order.
pub const BUTTONS: u8 = 0x01;
/// The first of eight characters that a mode may show icons of its own for.
pub const OWN: u8 = 0x11;

/// Text with icons, as a `&'static str`: Ⓐ, Ⓑ and Ⓒ, ✚ for the d-pad, Ⓢ for Start, and ① to ⑧.
macro_rules! icons {
    ($text:expr) => {
        const {
            const BYTES: [u8; $crate::ui::icon::width($text)] = $crate::ui::icon::bytes($text);
            match core::str::from_utf8(&BYTES) {
                Ok(text) => text,
                Err(_) => unreachable!(),
            }
        }
    };
}
pub(crate) use icons;

/// The character that `text` starts with, and the rest.
const fn split_first(text: &[u8]) -> Option<(u8, &[u8])> {
    let (sign, rest) = match text {
        [] => return None,
        [ascii @ ..0x80, rest @ ..] => return Some((*ascii, rest)),
        [0xE2, high, low, rest @ ..] => {
            (0x2000 | (*high as u32 & 63) << 6 | *low as u32 & 63, rest)
        }
        _ => (0, text),
    };
    let character = match char::from_u32(sign) {
        Some('Ⓐ'..='Ⓒ') => BUTTONS + (sign - 'Ⓐ' as u32) as u8,
        Some('✚') => BUTTONS + 3,
        Some('Ⓢ') => BUTTONS + 4,
        Some('①'..='⑧') => OWN + (sign - '①' as u32) as u8,
        _ => panic!("this text has a sign that is neither ASCII nor an icon"),
    };
    Some((character, rest))
}

/// How many cells a text with icons takes.
pub const fn width(text: &str) -> usize {
    let (mut rest, mut cells) = (text.as_bytes(), 0);
    while let Some((_, later)) = split_first(rest) {
        (rest, cells) = (later, cells + 1);
    }
    cells
}

/// One byte for each of those cells.
pub const fn bytes<const CELLS: usize>(text: &str) -> [u8; CELLS] {
    let (mut rest, mut bytes, mut cell) = (text.as_bytes(), [0; CELLS], 0);
    while let Some((character, later)) = split_first(rest) {
        bytes[cell] = character;
        (rest, cell) = (later, cell + 1);
    }
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_icon_is_one_byte_and_letters_stay_letters() {
        assert_eq!(icons!("Ⓐ a Ⓑ b Ⓒ c ✚ d Ⓢ s ①⑧"), "\x01 a \x02 b \x03 c \x04 d \x05 s \x11\x18");
    }
}
