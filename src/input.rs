//! What the players hold and press.

bitflags::bitflags! {
    /// The buttons of one pad, in the order that the pad reports them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        const UP = 1 << 0;
        const DOWN = 1 << 1;
        const LEFT = 1 << 2;
        const RIGHT = 1 << 3;
        const B = 1 << 4;
        const C = 1 << 5;
        const A = 1 << 6;
        const START = 1 << 7;
        const Z = 1 << 8;
        const Y = 1 << 9;
        const X = 1 << 10;
        const MODE = 1 << 11;
    }
}

impl Buttons {
    /// The three action buttons that every pad has.
    pub const ABC: Self = Self::A.union(Self::B).union(Self::C);

    /// Drops opposite directions held together, which worn pads report. With Up and Down held,
    /// a pad's further buttons cannot be told from those of a three-button pad, and go too.
    fn without_opposites(self) -> Self {
        let firsts = self.bits() & self.bits() >> 1 & (Self::UP.bits() | Self::LEFT.bits());
        let readable = if firsts & Self::UP.bits() == 0 { self.bits() } else { self.bits() & 0xFF };
        Self::from_bits_retain(readable ^ (firsts | firsts << 1))
    }
}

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
    #[inline(always)]
    pub fn buttons(self) -> [Buttons; 2] {
        // Both pads at once, a byte each. Adding 0x0F to a nibble sets bit 4 unless it is zero.
        let (high, low) = (self.first_high, self.first_low);
        let three = (!(high & 0x3F3F | (low & 0x3030) << 2)).swap_bytes();
        let has_six = !((self.third_low & 0x0F0F) + 0x0F0F) & 0x1010;
        let extra = !self.last_high & (has_six - (has_six >> 4));
        let pads =
            [extra & 0xFF00 | three & 0x00FF, (extra & 0x00FF | three & 0xFF00).swap_bytes()];
        pads.map(Buttons::from_bits_retain)
    }
}

/// One pad during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pad {
    pub held: Buttons,
    /// Held now, and not in the tick before.
    pub pressed: Buttons,
}

impl Pad {
    /// The pad one tick later, with `held` down.
    #[must_use]
    pub fn then(self, held: Buttons) -> Self {
        let held = held.without_opposites();
        Self { held, pressed: held.difference(self.held) }
    }
}

/// Both pads during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Input {
    pub pads: [Pad; 2],
}

impl Input {
    /// Moves on one tick. Given the same buttons twice, only the first tick has the presses.
    pub fn advance(&mut self, held: [Buttons; 2]) {
        self.pads = [self.pads[0].then(held[0]), self.pads[1].then(held[1])];
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_press_belongs_to_one_tick() {
        let first = Pad::default().then(Buttons::A);
        assert_eq!(first.pressed, Buttons::A);
        assert_eq!(first.then(Buttons::A | Buttons::B).pressed, Buttons::B);
    }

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
        let three_and_worn = wires(0x77_7C, 0x23_30, 0x23_30, 0x77_7C);
        assert_eq!(
            three_and_worn.buttons().map(Buttons::without_opposites),
            [Buttons::RIGHT | Buttons::A, Buttons::empty()]
        );
    }

    #[test]
    fn opposite_directions_cancel() {
        let worn = Buttons::UP | Buttons::DOWN | Buttons::LEFT | Buttons::C | Buttons::X;
        assert_eq!(Pad::default().then(worn).held, Buttons::LEFT | Buttons::C);
        let diagonal = Buttons::DOWN | Buttons::LEFT;
        assert_eq!(Pad::default().then(diagonal).held, diagonal);
    }
}
