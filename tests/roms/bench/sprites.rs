//! Sprites that bounce and animate.

use heapless::Vec;
use rimekit::gfx::{Cell, PaletteLine, Point, Sprite, SpriteList, SpriteSize, Tile};

const SIZE: SpriteSize = SpriteSize::new(2, 2);
const FIRST: Cell = Cell::new(Tile(1), PaletteLine::Zero);
const LIMITS: Point = Point::new(304, 208);

struct Mover {
    at: Point,
    step: Point,
}

pub struct Swarm {
    movers: Vec<Mover, 79>,
    age: u16,
}

#[inline(always)]
fn bounce(place: &mut i16, step: &mut i16, limit: i16) {
    let moved = *place + *step;
    if moved as u16 <= limit as u16 {
        *place = moved;
    } else {
        core::hint::cold_path();
        *step = -*step;
    }
}

impl Mover {
    #[inline(always)]
    fn tick(&mut self) {
        bounce(&mut self.at.x, &mut self.step.x, LIMITS.x);
        bounce(&mut self.at.y, &mut self.step.y, LIMITS.y);
    }

    /// Four pictures of eight frames each, every sprite one frame behind its neighbour.
    #[inline(always)]
    fn sprite(&self, age: &mut u16) -> (Point, Sprite) {
        *age = age.wrapping_sub(1);
        (self.at, Sprite { size: SIZE, cell: FIRST.after((*age / 8 % 4) * SIZE.tiles()) })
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

    /// Moves each sprite as it is drawn, as SGDK's workload does and the game's particles do.
    #[inline(never)]
    pub fn play(&mut self, sprites: &mut SpriteList) {
        self.age = self.age.wrapping_add(1);
        let mut age = self.age;
        sprites.extend(self.movers.iter_mut().map(|mover| {
            mover.tick();
            mover.sprite(&mut age)
        }));
    }

    /// Moves all, and then draws all, as the game's rules and views do.
    #[inline(never)]
    pub fn play_in_two_passes(&mut self, sprites: &mut SpriteList) {
        self.age = self.age.wrapping_add(1);
        self.movers.iter_mut().for_each(Mover::tick);
        let mut age = self.age;
        sprites.extend(self.movers.iter().map(|mover| mover.sprite(&mut age)));
    }

    /// SGDK's run left a known sum, which shows that this is the same work.
    pub fn sum(&self) -> u16 {
        self.movers.iter().map(|mover| (mover.at.x + mover.at.y) as u16).sum()
    }
}
