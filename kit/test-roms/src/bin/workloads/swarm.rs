//! 79 sprites that bounce and animate.

use super::Workload;
use rimekit::gfx::{Cell, Frame, PaletteLine, Point, Sprite, SpriteSize, Tile};

const SIZE: SpriteSize = SpriteSize::new(2, 2);
const FIRST: Cell = Cell::new(Tile(1), PaletteLine::Zero);
const LIMITS: Point = Point::new(304, 208);

struct Mover {
    at: Point,
    step: Point,
}

pub struct Swarm {
    movers: [Mover; 79],
    age: u16,
}

fn bounce(place: &mut i16, step: &mut i16, limit: i16) {
    let moved = *place + *step;
    if moved as u16 <= limit as u16 {
        *place = moved;
    } else {
        core::hint::cold_path();
        *step = -*step;
    }
}

impl Swarm {
    pub fn new() -> Self {
        let signed = |size: i16, negative: i16| if negative != 0 { -size } else { size };
        let mover = |i: i16| Mover {
            at: Point::new(37 * i % LIMITS.x, 53 * i % LIMITS.y),
            step: Point::new(signed(1 + i % 3, i & 1), signed(1 + i / 3 % 3, i & 2)),
        };
        Self { movers: core::array::from_fn(|index| mover(index as i16)), age: 0 }
    }
}

impl Workload for Swarm {
    fn tick(&mut self) {
        self.age = self.age.wrapping_add(1);
        for Mover { at, step } in &mut self.movers {
            bounce(&mut at.x, &mut step.x, LIMITS.x);
            bounce(&mut at.y, &mut step.y, LIMITS.y);
        }
    }

    /// Four pictures of eight frames each, every sprite one frame behind its neighbour.
    fn draw(&mut self, frame: &mut Frame) {
        let mut age = self.age;
        frame.sprites.extend(self.movers.iter().map(|mover| {
            age = age.wrapping_sub(1);
            (mover.at, Sprite { size: SIZE, cell: FIRST.after((age / 8 % 4) * SIZE.tiles()) })
        }));
    }

    fn sum(&self) -> u16 {
        self.movers.iter().map(|mover| (mover.at.x + mover.at.y) as u16).sum()
    }
}
