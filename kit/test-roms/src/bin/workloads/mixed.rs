//! The mixed scene: 44 sprites of four sizes and 4 streamed figures, under a moving camera.

use super::Workload;
use rimekit::gfx::{
    Cell, Even, Frame, Piece, Point, Pose, Sheet, SpriteSize, Stream, Tile, Tiles, Words,
};

/// In sixteenths of a pixel, as all places and steps are.
const WORLD: Point = Point::new(512 * 16, 256 * 16);
const SPRITES: usize = 44;
const POSE_BYTES: usize = 960;

static PIXELS: Even<[u8; 8 * POSE_BYTES]> = Even([0x11; _]);

const fn sheet(home: u16, columns: u8, rows: u8) -> Sheet {
    let size = SpriteSize::new(columns, rows);
    let pixels = Words::part(&PIXELS, 0, size.tiles() as usize * 4 * 32);
    let origin = Point::new(columns as i16 * 4, rows as i16 * 4);
    let tiles = Tiles { pixels, home: Tile(home) };
    Sheet::new(tiles, Cell(home), size, 4, origin, origin.x)
}

static SHEETS: [&Sheet; 4] = [&sheet(1, 1, 1), &sheet(5, 2, 2), &sheet(21, 3, 3), &sheet(57, 4, 2)];

const fn piece(x: i16, y: i16, columns: u8, rows: u8, tile: u16) -> Piece {
    let size = SpriteSize::new(columns, rows);
    Piece { x, mirrored_x: -x - columns as i16 * 8, y, size, tile }
}

static PIECES: [Piece; 4] = [
    piece(-24, -20, 4, 4, 0),
    piece(8, -20, 2, 4, 16),
    piece(-24, 12, 4, 1, 24),
    piece(8, 12, 2, 1, 28),
];

const fn pose(index: usize) -> Pose {
    Pose::new(Words::part(&PIXELS, index * POSE_BYTES, POSE_BYTES), &PIECES, None)
}

static POSES: [Pose; 8] = [pose(0), pose(1), pose(2), pose(3), pose(4), pose(5), pose(6), pose(7)];

#[derive(Clone, Copy)]
enum Kind {
    Small,
    Medium,
    Large,
    Wide,
}

struct Actor {
    at: Point,
    step: Point,
    age: u16,
    kind: Kind,
}

pub struct Scene {
    actors: [Actor; 48],
    streams: [Stream; 4],
    ticks: u16,
}

fn bounce(place: &mut i16, step: &mut i16, limit: i16) {
    *place += *step;
    if *place as u16 > limit as u16 {
        core::hint::cold_path();
        *step = -*step;
        *place += *step;
    }
}

impl Scene {
    pub fn new() -> Self {
        let signed = |size: i16, negative: i16| if negative != 0 { -size } else { size };
        let actor = |i: i16| Actor {
            at: Point::new(97 * i % 512 * 16, 59 * i % 256 * 16),
            step: Point::new(signed(5 + 7 * i % 29, i & 1), signed(3 + 5 * i % 17, i & 2)),
            age: i as u16,
            kind: [Kind::Small, Kind::Medium, Kind::Large, Kind::Wide][i as usize / 3 % 4],
        };
        Self {
            actors: core::array::from_fn(|index| actor(index as i16)),
            streams: [100, 130, 160, 190].map(|home| Stream::new(Cell(home))),
            ticks: 0,
        }
    }
}

impl Workload for Scene {
    #[inline(never)]
    fn tick(&mut self) {
        self.ticks += 1;
        for Actor { at, step, age, .. } in &mut self.actors {
            bounce(&mut at.x, &mut step.x, WORLD.x);
            bounce(&mut at.y, &mut step.y, WORLD.y);
            *age += 1;
        }
    }

    #[inline(never)]
    fn draw(&mut self, frame: &mut Frame) {
        let camera = Point::new((self.ticks % 256 * 3 / 4) as i16, (self.ticks / 8 % 32) as i16);
        let seen = |at: Point| Point::new((at.x >> 4) - camera.x, (at.y >> 4) - camera.y);
        let (sprites, figures) = self.actors.split_at(SPRITES);
        frame.sprites.extend(sprites.iter().map(|actor| {
            SHEETS[actor.kind as usize].place(actor.age / 8 % 4, seen(actor.at), actor.step.x < 0)
        }));
        for (actor, stream) in figures.iter().zip(&mut self.streams) {
            let pose = &POSES[usize::from(actor.age / 4 % 8)];
            stream.draw(frame, pose, seen(actor.at), actor.step.x < 0);
        }
    }

    fn sum(&self) -> u16 {
        self.actors.iter().fold(0, |sum, actor| sum.wrapping_add((actor.at.x + actor.at.y) as u16))
    }
}
