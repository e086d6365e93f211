//! What falls, bursts and drifts. None of it affects play.

use super::{Mark, Pin, TILE};
use crate::{
    art::vault::{MARKS, PINS, SLAB},
    vault::maze::Season,
};
use heapless::Deque;
use rimekit::gfx::{PaletteLine, Point, SCREEN_WIDTH, Sprite, SpriteList};

/// Each picture of a slab or a burst lasts 2 to this power of ticks.
const PICTURE_SHIFT: u16 = 2;
const BURST_PICTURES: u16 = 4;
/// More would crowd other sprites off their lines.
const SLABS_ABREAST: usize = 6;
const MOTES: i16 = 6;

#[derive(Clone, Copy, Debug)]
struct Bit {
    /// Its middle, on the screen.
    at: Point,
    born: u16,
    first: Sprite,
}

/// Bits that all last as long, so that the oldest is always the first to go.
#[derive(Debug, Default)]
struct Shower(Deque<Bit, 16>);

impl Shower {
    #[inline(never)]
    fn add(&mut self, bit: Bit) {
        if self.0.is_full() {
            self.0.pop_front();
        }
        let _has_room = self.0.push_back(bit);
    }

    fn expire(&mut self, clock: u16, pictures: u16) {
        let is_over = |bit: &Bit| clock.wrapping_sub(bit.born) >> PICTURE_SHIFT >= pictures;
        while self.0.front().is_some_and(is_over) {
            self.0.pop_front();
        }
    }

    #[inline(never)]
    fn draw(&self, sprites: &mut SpriteList, clock: u16) {
        let (older, newer) = self.0.as_slices();
        for bits in [older, newer] {
            sprites.extend(bits.iter().map(|bit| {
                let picture = clock.wrapping_sub(bit.born) >> PICTURE_SHIFT;
                let sprite = Sprite { cell: bit.first.cell.after(picture * 4), ..bit.first };
                (bit.at.offset(-TILE / 2, -TILE / 2), sprite)
            }));
        }
    }
}

#[derive(Debug, Default)]
pub struct Debris {
    /// Ticks since the Vault appeared.
    pub clock: u16,
    slabs: Shower,
    bursts: Shower,
}

impl Debris {
    pub fn clear(&mut self) {
        self.slabs.0.clear();
        self.bursts.0.clear();
    }

    pub fn tick(&mut self) {
        self.clock = self.clock.wrapping_add(1);
        self.slabs.expire(self.clock, SLAB.pictures.into());
        self.bursts.expire(self.clock, BURST_PICTURES);
    }

    #[inline(never)]
    pub fn drop_slab(&mut self, at: Point, season: Season) {
        let abreast = self.slabs.0.iter().filter(|slab| slab.at.y == at.y).count();
        if abreast < SLABS_ABREAST {
            let mut first = SLAB.picture(0).mirrored((at.x ^ at.y) & TILE != 0);
            if season == Season::Thawed {
                first.cell = first.cell.in_line(PaletteLine::Three);
            }
            self.slabs.add(Bit { at, born: self.clock, first });
        }
    }

    #[inline(never)]
    pub fn burst(&mut self, at: Point) {
        self.bursts.add(Bit { at, born: self.clock, first: MARKS.picture(Mark::Burst as u16) });
    }

    /// Bursts all round a point.
    #[inline(never)]
    pub fn ring(&mut self, at: Point) {
        for &(x, y) in &[(0, -16), (-12, -6), (12, -6), (-8, 8), (8, 8)] {
            self.burst(at.offset(x, y));
        }
    }

    /// Time runs back, and the tiles are in place again.
    pub fn recall_slabs(&mut self) {
        self.slabs.0.clear();
    }

    pub fn draw_bursts(&self, sprites: &mut SpriteList) {
        self.bursts.draw(sprites, self.clock);
    }

    pub fn draw_slabs(&self, sprites: &mut SpriteList) {
        self.slabs.draw(sprites, self.clock);
    }

    /// Snow sinks before the thaw, and leaves rise after it.
    pub fn draw_motes(&self, sprites: &mut SpriteList, season: Season) {
        // They repeat every 256 steps, so a byte of the clock is enough, and no sum overflows.
        let time = i16::from((self.clock >> 1) as u8);
        let (pin, fallen) =
            if season == Season::Frozen { (Pin::Snow, time) } else { (Pin::Leaf, -time) };
        let pictures = [0, 1].map(|index| PINS.picture(pin as u16 + index));
        sprites.extend((0..MOTES).map(|mote| {
            let sway = (((time >> 2) + mote * 5) & 31) - 16;
            let at = Point::new(mote * (SCREEN_WIDTH / MOTES) + 16 + sway.abs(), 0);
            (at.offset(0, (mote * 101 + fallen) & 255), pictures[mote as usize & 1])
        }));
    }
}

#[test]
fn motes_drift_on_as_the_clock_wraps() {
    for season in [Season::Frozen, Season::Thawed] {
        let motes = |clock| {
            let mut sprites = SpriteList::default();
            Debris { clock, ..Debris::default() }.draw_motes(&mut sprites, season);
            Vec::from_iter(sprites.iter())
        };
        assert_eq!(motes(u16::MAX), motes(511));
        assert_ne!(motes(u16::MAX), motes(0));
    }
}
