//! The pads as menus read them.

use crate::sound::Effect;
use rimekit::{
    audio::Cues,
    input::{Buttons, Input},
};

const TICKS_TO_REPEAT: u8 = 22;
const TICKS_BETWEEN_REPEATS: u8 = 5;

/// The presses of both pads in one tick. A held direction repeats.
#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Keys {
    pub pressed: Buttons,
    ticks_held: u8,
}

impl Keys {
    pub fn advance(&mut self, Input { pads: [first, second] }: &Input) {
        self.pressed = first.pressed | second.pressed;
        let held = (first.held | second.held) & Buttons::DIRECTIONS;
        let goes_on = self.pressed.is_empty() && !held.is_empty();
        self.ticks_held = if goes_on { self.ticks_held + 1 } else { 0 };
        if self.ticks_held == TICKS_TO_REPEAT {
            self.ticks_held -= TICKS_BETWEEN_REPEATS;
            self.pressed = held;
        }
    }

    pub const fn has(self, any: Buttons) -> bool {
        self.pressed.intersects(any)
    }

    pub const fn chooses(self) -> bool {
        self.has(Buttons::A.union(Buttons::C).union(Buttons::START))
    }

    pub const fn goes_back(self) -> bool {
        self.has(Buttons::B)
    }

    /// Moves `at` round a ring of `count` places with the given buttons. Returns whether it moved.
    #[inline(never)]
    pub fn turn(self, at: &mut u8, count: u8, [back, on]: [Buttons; 2], cues: &mut Cues) -> bool {
        *at = match (self.has(back), self.has(on)) {
            (true, false) => at.checked_sub(1).unwrap_or(count - 1),
            (false, true) if *at + 1 < count => *at + 1,
            (false, true) => 0,
            _ => return false,
        };
        cues.play(Effect::MenuMove);
        true
    }
}

pub const UP_DOWN: [Buttons; 2] = [Buttons::UP, Buttons::DOWN];
pub const LEFT_RIGHT: [Buttons; 2] = [Buttons::LEFT, Buttons::RIGHT];
