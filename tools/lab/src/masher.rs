//! Random presses, as a child or a worn pad makes them.

use crate::host::{Held, IDLE};
use rimefang::dice::{Dice, Seed};
use rimekit::input::Buttons;

pub struct Masher {
    dice: Dice,
    held: Held,
}

impl Masher {
    pub fn new(seed: Seed) -> Self {
        Self { dice: Dice::new(seed), held: IDLE }
    }

    /// Any buttons on both pads, opposite directions included, each for a few frames.
    pub fn buttons(&mut self) -> Held {
        for held in &mut self.held {
            if self.dice.chance(1, 7) {
                *held = Buttons::from_bits_truncate(self.dice.roll() & self.dice.roll());
                // Rarely, or most of the time would pass in the pause menu.
                held.set(Buttons::START, self.dice.chance(1, 60));
            }
        }
        self.held
    }
}
