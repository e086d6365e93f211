//! What the players hold and press.

mod wires;

pub use wires::Wires;

bitflags::bitflags! {
    /// The buttons of one pad, in the order that the pad reports them.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Buttons: u16 {
        /// On the cross.
        const UP = 1 << 0;
        /// On the cross.
        const DOWN = 1 << 1;
        /// On the cross.
        const LEFT = 1 << 2;
        /// On the cross.
        const RIGHT = 1 << 3;
        /// The middle action button.
        const B = 1 << 4;
        /// The right action button.
        const C = 1 << 5;
        /// The left action button.
        const A = 1 << 6;
        /// On every pad.
        const START = 1 << 7;
        /// Above C, on a six-button pad.
        const Z = 1 << 8;
        /// Above B, on a six-button pad.
        const Y = 1 << 9;
        /// Above A, on a six-button pad.
        const X = 1 << 10;
        /// On the shoulder of a six-button pad.
        const MODE = 1 << 11;
    }
}

impl Buttons {
    /// The three action buttons that every pad has.
    pub const ABC: Self = Self::A.union(Self::B).union(Self::C);
    /// The four of the cross.
    pub const DIRECTIONS: Self = Self::UP.union(Self::DOWN).union(Self::LEFT).union(Self::RIGHT);

    /// Drops opposite directions held together, which worn pads report. With Up and Down held,
    /// a pad's further buttons cannot be told from those of a three-button pad, and go too.
    fn without_opposites(self) -> Self {
        let firsts = self.bits() & self.bits() >> 1 & (Self::UP.bits() | Self::LEFT.bits());
        let readable = if firsts & Self::UP.bits() == 0 { self.bits() } else { self.bits() & 0xFF };
        Self::from_bits_retain(readable ^ (firsts | firsts << 1))
    }
}

/// What is plugged into a port.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum PadKind {
    /// Nothing, or something that is no pad.
    Unplugged,
    /// A, B, C and Start.
    #[default]
    ThreeButton,
    /// X, Y, Z and Mode too.
    SixButton,
}

/// One pad during one tick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pad {
    /// Down now.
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
    /// That of the first port, and that of the second.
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
    fn opposite_directions_cancel() {
        let worn = Buttons::UP | Buttons::DOWN | Buttons::LEFT | Buttons::C | Buttons::X;
        assert_eq!(Pad::default().then(worn).held, Buttons::LEFT | Buttons::C);
        let diagonal = Buttons::DOWN | Buttons::LEFT;
        assert_eq!(Pad::default().then(diagonal).held, diagonal);
    }
}
