//! Figures whose poses are too large for one vblank.

use super::{Cell, Frame, Point, Pose, Stream, Tile};
use core::ptr;

/// About half of what a vblank moves, so that the rest of the picture keeps its share.
const TILES_IN_A_FRAME: u16 = 96;
/// Fewer of a pose that is recoloured on its way, which takes the processor's time.
const TILES_IN_A_COAT: u16 = 32;

/// Two places in video memory: one shows a pose while the next arrives in the other, over as many
/// frames as it takes. A pose of 128 x 128 pixels takes three.
#[derive(Clone, Copy, Debug, Hash)]
pub struct DoubleStream {
    shown: Stream,
    /// Its pose is the one on the way.
    hidden: Stream,
    sent: Sent,
}

/// How many tiles of the hidden pose have been sent. Like the poses, it is no part of the rules.
#[derive(Clone, Copy, Debug)]
struct Sent(u16);

impl core::hash::Hash for Sent {
    fn hash<H: core::hash::Hasher>(&self, _: &mut H) {}
}

impl DoubleStream {
    /// Two places of `tiles` tiles each, from that of `first` on, with its palette and priority.
    pub const fn new(first: Cell, tiles: u16) -> Self {
        Self { shown: Stream::new(first), hidden: Stream::new(first.after(tiles)), sent: Sent(0) }
    }

    /// Shows a pose with its origin at `at`. The pose before it stays until all of it has arrived.
    pub fn draw(&mut self, frame: &mut Frame, pose: &'static Pose, at: Point, mirror: bool) {
        self.hold(frame, pose);
        self.shown.draw_held(&mut frame.sprites, at, mirror);
    }

    /// Sends more of a pose, and returns whether it is in place. One that has begun is finished and
    /// shown first, so that a quick animation skips poses and does not stall.
    #[inline(never)]
    pub fn hold(&mut self, frame: &mut Frame, pose: &'static Pose) -> bool {
        if self.hidden.held.is_none() && self.shown.holds(pose) {
            return true;
        }
        let coming = *self.hidden.held.get_or_insert(pose);
        let (Sent(sent), tiles) = (self.sent, coming.tiles());
        let most = if coming.coat.is_some() { TILES_IN_A_COAT } else { TILES_IN_A_FRAME };
        let count = (tiles - sent).min(most);
        let pixels = coming.pixels.split_at(sent * 16).1.split_at(count * 16).0;
        if coming.put(frame, pixels, Tile(self.hidden.first.tile().0 + sent)) {
            self.sent.0 += count;
        }
        if self.sent.0 < tiles {
            return false;
        }
        (self.shown, self.hidden, self.sent) =
            (self.hidden, Stream::new(self.shown.first), Sent(0));
        ptr::eq(coming, pose)
    }
}
