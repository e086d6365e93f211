//! Which pad plays a game, and whether it is still there.

use rimekit::input::{Input, PadKind};

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Pads {
    pub kinds: [PadKind; 2],
    /// Whether the second pad plays as the first.
    swapped: bool,
    /// Whether each pad keeps its place, as it does in a game for two.
    fixed: bool,
    /// Those that have been pressed in this game, since they were last plugged in.
    in_use: [bool; 2],
}

impl Pads {
    /// A game for so many players is started by this tick's press.
    pub fn start(&mut self, players: u8, input: &Input) {
        (self.fixed, self.in_use) = (players > 1, [false; 2]);
        self.swapped = !self.fixed && input.pads[0].pressed.is_empty();
        self.follow(input);
    }

    /// Notes which pads are pressed, and returns whether one in use has just been pulled out.
    #[inline]
    pub fn follow(&mut self, input: &Input) -> bool {
        let mut is_pulled = false;
        for ((in_use, kind), pad) in self.in_use.iter_mut().zip(self.kinds).zip(&input.pads) {
            if kind == PadKind::Unplugged {
                is_pulled |= core::mem::take(in_use);
            } else if !pad.pressed.is_empty() {
                *in_use = true;
            }
        }
        is_pulled
    }

    /// The game goes on after a pause. If its pad is gone, the one that is left takes it over.
    pub fn resume(&mut self) {
        let is_gone = |second: bool| self.kinds[usize::from(second)] == PadKind::Unplugged;
        self.swapped ^= !self.fixed && is_gone(self.swapped) && !is_gone(!self.swapped);
    }

    /// The pads in the order that the game takes them.
    #[inline]
    pub fn arrange(&self, &Input { pads: [first, second] }: &Input) -> Input {
        Input { pads: if self.swapped { [second, first] } else { [first, second] } }
    }
}
