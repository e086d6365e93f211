//! Sprites that bounce and animate, with rules apart from view, as in the game.

use heapless::Vec;
use rimefang::gfx::{Cell, PaletteLine, Point, Sprite, SpriteList, SpriteSize, Tile};

const SIZE: SpriteSize = SpriteSize::new(2, 2);
const FIRST: Cell = Cell::new(Tile(1), PaletteLine::Cast);
const LIMITS: Point = Point::new(304, 208);

struct Mover {
    at: Point,
    step: Point,
}

pub struct Swarm {
    movers: Vec<Mover, 79>,
    age: u16,
}

fn bounce(place: &mut i16, step: &mut i16, limit: i16) {
    *place += *step;
    if *place as u16 > limit as u16 {
        *step = -*step;
        *place += *step;
    }
}

impl Swarm {
    pub fn new(count: i16) -> Self {
        let signed = |size: i16, negative: i16| if negative != 0 { -size } else { size };
        let mover = |i| Mover {
            at: Point::new(37 * i % LIMITS.x, 53 * i % LIMITS.y),
            step: Point::new(signed(1 + i % 3, i & 1), signed(1 + i / 3 % 3, i & 2)),
        };
        Self { movers: (0..count).map(mover).collect(), age: 0 }
    }

    #[inline(never)]
    pub fn tick(&mut self) {
        self.age = self.age.wrapping_add(1);
        for Mover { at, step } in &mut self.movers {
            bounce(&mut at.x, &mut step.x, LIMITS.x);
            bounce(&mut at.y, &mut step.y, LIMITS.y);
        }
    }

    /// Four pictures of eight frames each, every sprite one frame behind its neighbour.
    #[inline(never)]
    pub fn draw(&self, sprites: &mut SpriteList) {
        let mut age = self.age;
        sprites.extend(self.movers.iter().map(|mover| {
            age = age.wrapping_sub(1);
            (mover.at, Sprite { size: SIZE, cell: FIRST.after((age / 8 % 4) * SIZE.tiles()) })
        }));
    }

    /// SGDK's run left a known sum, which shows that this is the same work.
    pub fn sum(&self) -> u16 {
        self.movers.iter().map(|mover| (mover.at.x + mover.at.y) as u16).sum()
    }
}
