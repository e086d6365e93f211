//! Turns the levels of the pads' lines into buttons.

use super::{Buttons, PadKind};

/// What both ports' lines read as the select line was pulsed. The first pad is in each high byte,
/// and a line is low while its button is held.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wires {
    /// C B Right Left Down Up.
    pub first_high: u16,
    /// Start A 0 0 Down Up. An empty port reads all ones, which is no buttons.
    pub first_low: u16,
    /// A six-button pad answers with four zeros.
    pub third_low: u16,
    /// And then with Mode X Y Z.
    pub last_high: u16,
}

impl Wires {
    /// Two empty ports.
    pub const EMPTY: Self =
        Self { first_high: 0x7F7F, first_low: 0x7F7F, third_low: 0x7F7F, last_high: 0x7F7F };

    /// What each port holds. While Up and Down are held together, a pad counts as three buttons.
    #[inline]
    pub fn kinds(&self) -> [PadKind; 2] {
        let ([first, second], third) = (self.first_low.to_be_bytes(), self.third_low.to_be_bytes());
        let kind = |first_low: u8, third_low: u8| match first_low & 0x0F {
            1..=3 if third_low & 0x0F == 0 => PadKind::SixButton,
            0..=3 => PadKind::ThreeButton,
            _ => PadKind::Unplugged,
        };
        [kind(first, third[0]), kind(second, third[1])]
    }

    /// The buttons held on each pad.
    #[inline(always)]
    pub fn buttons(&self) -> [Buttons; 2] {
        // Both pads at once, a byte each. Adding 0x0F to a nibble sets bit 4 unless it is zero.
        let (high, low) = (self.first_high, self.first_low);
        let three = !(high & 0x3F3F | (low & 0x3030) << 2);
        let mut pads = three.to_be_bytes().map(u16::from);
        if self.last_high & 0x0F0F != 0x0F0F {
            let has_six = !((self.third_low & 0x0F0F) + 0x0F0F) & 0x1010;
            let extra = !self.last_high & (has_six - (has_six >> 4));
            pads = [pads[0] | extra & 0xFF00, pads[1] | extra << 8];
        }
        pads.map(Buttons::from_bits_retain)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_port_is_told_apart() {
        let wires = |first_high, first_low, third_low, last_high| Wires {
            first_high,
            first_low,
            third_low,
            last_high,
        };
        let six_and_empty = wires(0x6F_7F, 0x13_3F, 0x10_3F, 0x6B_7F);
        assert_eq!(
            six_and_empty.buttons(),
            [Buttons::B | Buttons::START | Buttons::X, Buttons::empty()]
        );
        assert_eq!(six_and_empty.kinds(), [PadKind::SixButton, PadKind::Unplugged]);
        let three_and_worn = wires(0x77_7C, 0x23_30, 0x23_30, 0x77_7C);
        assert_eq!(
            three_and_worn.buttons().map(Buttons::without_opposites),
            [Buttons::RIGHT | Buttons::A, Buttons::empty()]
        );
        assert_eq!(three_and_worn.kinds(), [PadKind::ThreeButton; 2]);
    }
}
