//! Turns the pad into orders: key repeat, throws, and undo that runs on while it is held.

use super::{grid::Way, puzzle::Move};
use rimekit::input::{Buttons, Pad};

/// Ticks that a direction or B is held before it repeats.
const REPEAT_AFTER: u8 = 16;
/// Ticks that B is held before the rewind goes on by itself, to the start of the leg.
const RESTART_AFTER: u8 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Play(Move),
    /// A step from a held direction, which is refused in silence.
    WalkOn(Way),
    Undo,
    Rewind,
    Restart,
}

impl Way {
    pub const fn button(self) -> Buttons {
        match self {
            Self::Left => Buttons::LEFT,
            Self::Up => Buttons::UP,
            Self::Down => Buttons::DOWN,
            Self::Right => Buttons::RIGHT,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, Hash)]
pub struct Controls {
    /// The direction held. It outlasts a diagonal, so that a wobbling thumb is no new press.
    way: Option<Way>,
    /// Ticks since it was pressed, or 0 if it may not repeat.
    way_held: u8,
    /// Likewise for B.
    undo_held: u8,
    /// A press waits here for the move on screen to end.
    pending: Option<Order>,
    repeated: Option<Order>,
    pub aiming: bool,
}

impl Controls {
    pub fn read(&mut self, pad: Pad) {
        let count = |ticks: u8| if ticks == 0 { 0 } else { ticks.saturating_add(1) };
        let cross = pad.held & Buttons::DIRECTIONS;
        self.aiming = pad.held.contains(Buttons::A);
        self.repeated = None;
        self.way_held = count(self.way_held);
        if cross.is_empty() {
            self.way = None;
        } else if let Some(way) = Way::ALL.into_iter().find(|way| way.button() == cross) {
            let is_new = self.way.replace(way) != Some(way);
            if self.aiming {
                self.way_held = 0;
                if is_new || pad.pressed.contains(Buttons::A) {
                    self.pending = Some(Order::Play(Move::Throw(way)));
                }
            } else if is_new {
                (self.pending, self.way_held) = (Some(Order::Play(Move::Step(way))), 1);
            } else if self.way_held > REPEAT_AFTER {
                self.repeated = Some(Order::WalkOn(way));
            }
        }
        self.undo_held = if pad.held.contains(Buttons::B) { count(self.undo_held) } else { 0 };
        if pad.pressed.contains(Buttons::B) {
            (self.pending, self.undo_held, self.way_held) = (Some(Order::Undo), 1, 0);
        } else if self.undo_held == RESTART_AFTER {
            (self.pending, self.undo_held) = (Some(Order::Restart), 0);
        } else if self.undo_held > REPEAT_AFTER {
            self.repeated = Some(Order::Rewind);
        }
    }

    pub fn take(&mut self) -> Option<Order> {
        self.pending.take().or(self.repeated)
    }

    /// Drops what was pressed while no orders were taken; held buttons must be pressed afresh.
    pub fn forget(&mut self) {
        *self = Self { way: self.way, ..Self::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn orders(held: &[(Buttons, usize)]) -> Vec<Order> {
        let (mut controls, mut pad) = (Controls::default(), Pad::default());
        let ticks = held.iter().flat_map(|&(buttons, ticks)| std::iter::repeat_n(buttons, ticks));
        let mut orders: Vec<_> = ticks
            .filter_map(|buttons| {
                pad = pad.then(buttons);
                controls.read(pad);
                controls.take()
            })
            .collect();
        orders.dedup_by(|later, earlier| later == earlier && !matches!(later, Order::Play(_)));
        orders
    }

    #[test]
    fn diagonals_are_ignored_and_a_wobble_is_no_press() {
        let (right, down) = (Buttons::RIGHT, Buttons::DOWN);
        assert_eq!(orders(&[(right | down, 40)]), []);
        let rolled =
            orders(&[(right, 2), (right | down, 2), (right, 2), (right | down, 2), (down, 2)]);
        assert_eq!(rolled, [Way::Right, Way::Down].map(|way| Order::Play(Move::Step(way))));
    }

    #[test]
    fn a_held_step_repeats_and_a_held_throw_does_not() {
        let step = Order::Play(Move::Step(Way::Up));
        assert_eq!(orders(&[(Buttons::UP, 16)]), [step]);
        assert_eq!(orders(&[(Buttons::UP, 17)]), [step, Order::WalkOn(Way::Up)]);
        let thrown = orders(&[(Buttons::A, 3), (Buttons::A | Buttons::UP, 40), (Buttons::UP, 40)]);
        assert_eq!(thrown, [Order::Play(Move::Throw(Way::Up))]);
    }

    #[test]
    fn holding_b_undoes_then_rewinds_then_restarts() {
        assert_eq!(orders(&[(Buttons::B, 16)]), [Order::Undo]);
        assert_eq!(orders(&[(Buttons::B, 300)]), [Order::Undo, Order::Rewind, Order::Restart]);
    }
}
