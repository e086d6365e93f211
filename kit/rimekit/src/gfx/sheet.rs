//! The pictures of a single sprite.

use super::{Cell, Point, Sprite, SpriteSize, Tile, Tiles, sprites::ORIGIN};

/// The pictures of a sprite, all in video memory at once.
#[derive(Clone, Copy, Debug)]
pub struct Sheet {
    /// Those of every picture.
    pub tiles: Tiles,
    /// The first tile, with the palette and the priority. [`Self::with_first`] changes it.
    pub first: Cell,
    /// That of each picture.
    pub size: SpriteSize,
    /// How many there are.
    pub pictures: u8,
    /// The point of a picture that [`Self::place`] goes by.
    pub origin: Point,
    /// As it is drawn, and mirrored.
    facings: [Facing; 2],
}

/// All that a sprite needs of a sheet, worked out ahead for one way round.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Facing {
    /// From the origin to the left edge.
    left: i16,
    /// The same to the top, plus what the sprite list would add, so that the compiler drops that sum.
    top: i16,
    first: Cell,
    tiles: u16,
    size: SpriteSize,
}

impl Facing {
    #[inline(always)]
    const fn picture(&self, index: u16) -> Sprite {
        Sprite { size: self.size, cell: self.first.after(index * self.tiles) }
    }
}

impl Sheet {
    /// `mirrored_x` is where the origin lies in a mirrored picture. The asset compiler calls this.
    pub const fn new(
        tiles: Tiles,
        first: Cell,
        size: SpriteSize,
        pictures: u8,
        origin: Point,
        mirrored_x: i16,
    ) -> Self {
        let plain =
            Facing { left: -origin.x, top: ORIGIN - origin.y, first, tiles: size.tiles(), size };
        let facings = [plain, Facing { left: -mirrored_x, first: first.mirrored(true), ..plain }];
        Self { tiles, first, size, pictures, origin, facings }
    }

    /// One of its pictures, counted from 0.
    #[inline]
    pub const fn picture(&self, index: u16) -> Sprite {
        self.facings[0].picture(index)
    }

    /// A picture with its origin at `at`, as [`SpriteList::extend`](super::SpriteList::extend)
    /// takes it.
    #[inline(always)]
    pub const fn place(&self, index: u16, at: Point, mirror: bool) -> (Point, Sprite) {
        let facing = if mirror { &self.facings[1] } else { &self.facings[0] };
        (at.offset(facing.left, facing.top - ORIGIN), facing.picture(index))
    }

    /// Shows one picture with its origin at `at`. For many, [`place`](Self::place) is quicker.
    #[inline(always)]
    pub fn draw(&self, sprites: &mut super::SpriteList, index: u16, at: Point, mirror: bool) {
        let (corner, sprite) = self.place(index, at, mirror);
        sprites.push(corner, sprite);
    }

    /// The tiles of one picture, bound for `home`.
    pub const fn tiles_of(&self, index: u16, home: Tile) -> Tiles {
        let words = self.size.tiles() * 16;
        Tiles { pixels: self.tiles.pixels.split_at(index * words).1.split_at(words).0, home }
    }

    /// The same sheet with its tiles at another home.
    #[must_use]
    pub const fn at(&self, home: Tile) -> Self {
        Self { tiles: Tiles { home, ..self.tiles }, ..self.with_first(self.first.showing(home)) }
    }

    /// The same sheet from another cell on: with another palette, say, or priority.
    #[must_use]
    pub const fn with_first(&self, first: Cell) -> Self {
        let mirrored_x = -self.facings[1].left;
        Self::new(self.tiles, first, self.size, self.pictures, self.origin, mirrored_x)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gfx::{Even, Words};

    #[test]
    fn a_picture_is_placed_by_its_origin_either_way_round() {
        let tiles = Tiles { pixels: Words::new(&Even([])), home: Tile(9) };
        let sheet =
            Sheet::new(tiles, Cell(9).in_front(), SpriteSize::new(3, 2), 4, Point::new(5, 7), 19);
        let (sheet, at) = (sheet.at(Tile(100)), Point::new(50, 60));
        let sprite = Sprite { size: sheet.size, cell: Cell(112).in_front() };
        assert_eq!(sheet.picture(2), sprite);
        assert_eq!(sheet.place(2, at, false), (Point::new(45, 53), sprite));
        assert_eq!(sheet.place(2, at, true), (Point::new(31, 53), sprite.mirrored(true)));
    }
}
