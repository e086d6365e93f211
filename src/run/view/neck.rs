//! A chain of sprites along a curve: the sandworm's body, and the avalanche's neck.

use super::sine;
use rimekit::gfx::{Point, Sheet, SpriteList};

/// The curve is followed in this many steps, of which those that are too short get no sprite.
const STEPS: i16 = 16;
/// The least way from one sprite to the next, across and down together.
const PITCH: i16 = 19;

/// A parabola from a head to a root, which is pulled towards a bend.
#[derive(Clone, Copy, Debug)]
pub struct Neck {
    pub head: Point,
    pub bend: Point,
    pub root: Point,
}

impl Neck {
    /// Draws up to `most` sprites from the head on, with a wave that runs along them as `time` passes.
    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList, sheet: &Sheet, most: u8, time: u16) {
        // By forward differences, in 32nds of a pixel.
        let axis = |head: i16, bend: i16, root: i16| {
            let curve = (head - 2 * bend + root) >> 2;
            (head << 5, 4 * (bend - head) + curve / 2, curve)
        };
        let (mut x, mut dx, curve_x) = axis(self.head.x, self.bend.x, self.root.x);
        let (mut y, mut dy, curve_y) = axis(self.head.y, self.bend.y, self.root.y);
        let (mut last, mut phase, mut left) = (self.head, time.wrapping_mul(3), most);
        let (corner, sprite) = sheet.place(0, Point::default(), false);
        sprites.extend((0..STEPS).filter_map(|_| {
            (x, y, dx, dy) = (x + dx, y + dy, dx + curve_x, dy + curve_y);
            let at = Point::new(x >> 5, y >> 5);
            phase = phase.wrapping_sub(7);
            (left != 0 && (at.x - last.x).abs() + (at.y - last.y).abs() >= PITCH).then(|| {
                (last, left) = (at, left - 1);
                (at.offset(corner.x, corner.y + (sine(phase) >> 4)), sprite)
            })
        }));
    }
}
