//! The arcs on which a wolf is thrown. Each has one length and one height at every pace, so a
//! pattern of prey or branches can be drawn once for all speeds.

use crate::run::units::{Height, Pace};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Throw {
    Bounce,
    Branch,
    Geyser,
    Kicker,
}

const PACES: usize = Pace::FASTEST.index() + 1;

/// For each throw and pace, the speed upwards and the gravity, in the bits of a `Height`.
static ARCS: [[(i16, u8); PACES]; 4] = {
    const THROWS: [Throw; 4] = [Throw::Bounce, Throw::Branch, Throw::Geyser, Throw::Kicker];
    let mut arcs = [[(0, 0); _]; _];
    let mut index = 0;
    while index < THROWS.len() * PACES {
        let (throw, pace) = (THROWS[index / PACES], index % PACES);
        let (length, height) = (throw.size().0 as i32, throw.size().1 as i32);
        let halves = pace as i32 + 6;
        let gravity = (128 * height * halves * halves + length * length / 2) / (length * length);
        arcs[throw as usize][pace] =
            ((gravity * length / halves + gravity / 2) as i16, gravity as u8);
        index += 1;
    }
    arcs
};

impl Throw {
    /// Its length and height in pixels.
    const fn size(self) -> (i16, i16) {
        match self {
            Self::Bounce => (96, 40),
            Self::Branch => (128, 72),
            Self::Geyser => (160, 88),
            Self::Kicker => (192, 64),
        }
    }

    /// The fall and the gravity of a wolf that is thrown by something `ahead` pixels in front of it.
    /// The arc makes up for half of that, so a chain steadies itself.
    pub(super) fn arc(self, pace: Pace, ahead: i16) -> (Height, u8) {
        let (speed, gravity) = ARCS[self as usize][pace.index()];
        let extra = speed * (ahead >> 1) / self.size().0;
        (Height::from_bits(-speed - extra), gravity)
    }
}
