//! The sprite table, kept in the hardware's format so that it goes out in one transfer.

use super::{Cell, Point, SCREEN_HEIGHT, SCREEN_WIDTH};
use core::hint::cold_path;

/// A sprite's size: 1 to 4 tiles each way. Its tiles run down each column in turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SpriteSize(u8);

impl SpriteSize {
    /// Panics unless each is 1 to 4.
    pub const fn new(columns: u8, rows: u8) -> Self {
        assert!(columns >= 1 && columns <= 4 && rows >= 1 && rows <= 4);
        Self((columns - 1) << 2 | (rows - 1))
    }

    /// Its width in tiles.
    pub const fn columns(self) -> u8 {
        (self.0 >> 2) + 1
    }

    /// Its height in tiles.
    pub const fn rows(self) -> u8 {
        (self.0 & 3) + 1
    }

    /// How many tiles a picture of this size takes.
    pub const fn tiles(self) -> u16 {
        self.columns() as u16 * self.rows() as u16
    }
}

/// What one hardware sprite shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// Its width and height.
    pub size: SpriteSize,
    /// Its first tile, with the palette, the flips and the priority.
    pub cell: Cell,
}

impl Sprite {
    /// Left and right swapped, if `mirror`.
    #[must_use]
    pub const fn mirrored(self, mirror: bool) -> Self {
        Self { cell: self.cell.mirrored(mirror), ..self }
    }
}

/// A row of the hardware's sprite table.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct SpriteEntry {
    y: u16,
    size: SpriteSize,
    link: u8,
    cell: Cell,
    x: u16,
}

const CAPACITY: usize = 80;
/// The hardware's coordinates of the picture's top left corner.
pub(super) const ORIGIN: i16 = 128;
/// The largest sprite's side: one that starts further out cannot be seen.
const MARGIN: i16 = 32;

/// How far past the picture's edges a sprite can lie before its x is 0 or its place wraps round.
pub(super) const LEEWAY: Point = Point::new(512 - ORIGIN - SCREEN_WIDTH, ORIGIN);

/// Culling also keeps x from 0, where a sprite would mask others, and from wrapping. Above
/// the picture a sprite does no harm, so there the limit is the one that needs no further sum.
#[inline(always)]
const fn is_in_sight(at: Point) -> bool {
    (at.x.wrapping_add(MARGIN) as u16) < (SCREEN_WIDTH + MARGIN) as u16
        && in_table(at.y) < in_table(SCREEN_HEIGHT)
}

/// A coordinate as the sprite table has it.
#[inline(always)]
const fn in_table(coordinate: i16) -> u16 {
    coordinate.wrapping_add(ORIGIN) as u16
}

impl SpriteEntry {
    #[inline(always)]
    const fn show(&mut self, at: Point, sprite: Sprite) {
        self.y = in_table(at.y);
        self.size = sprite.size;
        self.cell = sprite.cell;
        self.x = in_table(at.x);
    }
}

/// One frame's sprites, the first in front. Those out of sight, and those past 80, are dropped.
#[derive(Debug)]
pub struct SpriteList {
    entries: [SpriteEntry; CAPACITY],
    count: u16,
    /// How many the VDP's table has, so that an empty list is sent only once.
    shown: u16,
}

impl Default for SpriteList {
    fn default() -> Self {
        let linked = |index| SpriteEntry { link: index as u8 + 1, ..SpriteEntry::default() };
        Self { entries: core::array::from_fn(linked), count: 0, shown: 0 }
    }
}

impl SpriteList {
    /// Adds a sprite with its top left corner at `at`.
    #[inline(always)]
    pub fn push(&mut self, at: Point, sprite: Sprite) {
        if is_in_sight(at)
            && let Some(entry) = self.entries.get_mut(usize::from(self.count))
        {
            entry.show(at, sprite);
            self.count += 1;
        } else {
            cold_path();
        }
    }

    /// Adds many sprites, which is quicker than pushing each.
    #[inline(always)]
    pub fn extend(&mut self, sprites: impl IntoIterator<Item = (Point, Sprite)>) {
        let mut free =
            self.entries.get_mut(usize::from(self.count)..).unwrap_or_default().iter_mut();
        for (at, sprite) in sprites {
            if is_in_sight(at) {
                let Some(entry) = free.next() else { break };
                entry.show(at, sprite);
            } else {
                cold_path();
            }
        }
        self.count = (CAPACITY - free.len()) as u16;
    }

    /// Adds sprites that all lie within `LEEWAY` of the picture, or none if they do not all fit.
    #[inline(always)]
    pub(super) fn extend_unculled(
        &mut self,
        sprites: impl ExactSizeIterator<Item = (Point, Sprite)>,
    ) {
        let start = usize::from(self.count);
        let end = start + sprites.len();
        let Some(free) = self.entries.get_mut(start..end) else { return };
        self.count = end as u16;
        free.iter_mut().zip(sprites).for_each(|(entry, (at, sprite))| entry.show(at, sprite));
    }

    /// The sprites so far, each with its top left corner.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Sprite)> {
        let place = |coordinate: u16| (coordinate as i16).wrapping_sub(ORIGIN);
        self.entries.iter().take(usize::from(self.count)).map(move |entry| {
            (
                Point::new(place(entry.x), place(entry.y)),
                Sprite { size: entry.size, cell: entry.cell },
            )
        })
    }

    /// Hides the top 32 lines of every sprite added after this, for a HUD that sprites pass under.
    /// The VDP stops drawing a line at a sprite with an x of 0, if one with another x came first.
    pub fn mask_top(&mut self) {
        for x in [1, 0] {
            if let Some(entry) = self.entries.get_mut(usize::from(self.count)) {
                (entry.y, entry.size, entry.cell, entry.x) =
                    (in_table(0), SpriteSize::new(1, 4), Cell::BLANK, x);
                self.count += 1;
            }
        }
    }

    /// How many more sprites fit.
    pub const fn room(&self) -> u8 {
        CAPACITY as u8 - self.count as u8
    }

    /// Whether so many lines' time is left before the vblank, for sprites that are only for show. On
    /// the host it always is, so let nothing but sprites depend on it.
    #[inline(always)]
    pub fn has_time(&self, lines: u8) -> bool {
        !cfg!(target_arch = "m68k") || crate::hw::has_lines(lines)
    }

    /// Puts all but the first `kept` sprites under a panel of high priority in these rows. One that
    /// reaches out from under it is given low priority, so that the rest of it still shows.
    pub fn cover(&mut self, rows: core::ops::Range<u8>, kept: u8) {
        let [top, bottom] = [rows.start, rows.end].map(|row| in_table(i16::from(row) * 8));
        for entry in self.entries.get_mut(kept.into()..self.count.into()).unwrap_or_default() {
            let end = entry.y + u16::from(entry.size.rows()) * 8;
            if top <= entry.y && end <= bottom {
                entry.y = 0;
            } else if entry.y.max(top) < end.min(bottom) {
                entry.cell = entry.cell.behind();
            }
        }
    }

    /// How many there are so far.
    pub const fn count(&self) -> u8 {
        self.count as u8
    }

    /// Hands the table to `send`, unless it is empty and was so before, and starts the next.
    #[inline(always)]
    pub fn flush(&mut self, send: impl FnOnce(&[SpriteEntry])) {
        if self.count | self.shown == 0 {
            return;
        }
        self.shown = core::mem::take(&mut self.count);
        if self.shown == 0 {
            cold_path();
            // The VDP always reads the first sprite, so an empty list is one out of sight.
            self.entries[0].y = 0;
        }
        let count = self.shown.max(1);
        if let Some(used @ [.., _]) = self.entries.get_mut(..usize::from(count)) {
            let last = used.len() - 1;
            used[last].link = 0;
            send(used);
            used[last].link = count as u8;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SPRITE: Sprite = Sprite { size: SpriteSize::new(4, 4), cell: Cell(1) };

    fn links(list: &mut SpriteList) -> Vec<u8> {
        let mut links = Vec::new();
        list.flush(|entries| links.extend(entries.iter().map(|entry| entry.link)));
        links
    }

    #[test]
    fn the_chain_ends_at_the_last_sprite_of_each_frame() {
        let mut list = SpriteList::default();
        for count in [3, 90, 1, 5] {
            list.extend((0..count).map(|_| (Point::default(), SPRITE)));
            assert_eq!(links(&mut list), (1..count.min(80)).chain([0]).collect::<Vec<u8>>());
        }
        assert_eq!(links(&mut list), [0], "an empty list is one hidden sprite");
        assert!(links(&mut list).is_empty(), "and is sent once");
    }

    #[test]
    fn no_place_gives_a_masking_or_wrapped_x() {
        for x in i16::MIN..=i16::MAX {
            let mut list = SpriteList::default();
            list.push(Point::new(x, 0), SPRITE);
            assert_eq!(list.count == 1, (-32..320).contains(&x));
            assert!(list.count == 0 || (96..448).contains(&list.entries[0].x));
        }
    }
}
