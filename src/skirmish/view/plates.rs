//! The plate under each fighter: its tag, its health with the forecast, its slots and a badge.

use super::{
    line::{Sign, in_sight},
    margin::Margin,
};
use crate::{
    art::skirmish::{BADGES, PLATES, TAGS},
    skirmish::{
        FightPhase, Play,
        rules::{FIGHTERS, Fighter, Id, Side, WOLVES},
    },
};
use rimekit::gfx::{Cell, Frame, PaletteLine, Point, Sprite, SpriteList, SpriteSize, Tile, Tiles};

const BAR_PIXELS: u16 = 23;
const TILES: u16 = 4;
/// The plates looked at in one frame. No more than one of them is drawn afresh.
const LOOKS_A_FRAME: u8 = 3;
/// Four pixels of a colour of the cast palette.
const OUTLINE: u16 = 0x1111;
const EMPTY: [u16; 2] = [0x2222; 2];
/// The upper line of a bar and the lower two.
const PACK_HEALTH: [u16; 2] = [0xDDDD, 0xCCCC];
const FOE_HEALTH: [u16; 2] = [0x9999, 0x8888];
const LOSS: [u16; 2] = [0x6666, 0xAAAA];
const GAIN: [u16; 2] = [0xCCCC, 0xBBBB];
const SHIELD: u16 = 0xEEEE;
const FREE_SLOT: u16 = 0x1661;
const TAKEN_SLOT: u16 = 0x1881;

/// What a plate shows. Lengths are in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Gauge {
    health: u8,
    foretold: u8,
    shield: u8,
    slots: u8,
    taken: u8,
}

#[derive(Clone, Copy, Debug, Default)]
struct Plate {
    shown: Gauge,
    tagged: bool,
    badge: Option<Cell>,
}

#[derive(Debug, Default)]
pub struct Plates {
    plates: [Plate; FIGHTERS],
    next: u8,
}

fn home(id: Id) -> Tile {
    Tile(PLATES.home.0 + u16::from(id.0) * TILES)
}

/// A wolf's initial, or a foe's number.
pub fn tag(id: Id) -> Cell {
    Cell::new(home(id), PaletteLine::Zero).in_front()
}

impl Gauge {
    fn of(fighter: &Fighter, foretold: u16) -> Self {
        // Rounded up, so that whoever stands has some.
        let full = fighter.full_health.max(1);
        let pixels = |amount: u16| (amount.min(full) * BAR_PIXELS).div_ceil(full) as u8;
        let health = pixels(fighter.health);
        Self {
            health,
            foretold: if foretold == fighter.health { health } else { pixels(foretold) },
            shield: if fighter.shield == 0 { 0 } else { pixels(fighter.shield) },
            slots: fighter.slots,
            taken: fighter.engaged().count() as u8,
        }
    }

    /// Fills three tiles, whose words run along each line and then down.
    #[inline(never)]
    fn paint(self, side: Side, words: &mut [Cell]) {
        let own = if side == Side::Pack { PACK_HEALTH } else { FOE_HEALTH };
        let change = if self.foretold < self.health { LOSS } else { GAIN };
        let (kept, most) = (self.health.min(self.foretold), self.health.max(self.foretold));
        let mut column = 0;
        for tile in words.as_chunks_mut::<16>().0 {
            for half in 0..2 {
                let under = |length: u8| {
                    const LEFT_PIXELS: [u16; 5] = [0, 0xF000, 0xFF00, 0xFFF0, 0xFFFF];
                    LEFT_PIXELS[usize::from(length.saturating_sub(column * 4).min(4))]
                };
                let lay = |back: u16, front: u16, mask: u16| back & !mask | front & mask;
                let (kept, most, inside) = (under(kept), under(most), under(BAR_PIXELS as u8));
                let [upper, lower] = [0, 1].map(|shade| {
                    let bar = lay(lay(EMPTY[shade], change[shade], most), own[shade], kept);
                    lay(OUTLINE, bar, inside)
                });
                let upper = lay(upper, SHIELD, under(self.shield));
                let (slot, foot) = match column {
                    _ if column < self.taken => (TAKEN_SLOT, OUTLINE),
                    _ if column < self.slots => (FREE_SLOT, OUTLINE),
                    _ => (0, 0),
                };
                let lines = [OUTLINE, upper, lower, lower, OUTLINE, slot, slot, foot];
                for (line, word) in tile.as_chunks_mut::<2>().0.iter_mut().zip(lines) {
                    line[half] = Cell(word);
                }
                column += 1;
            }
        }
    }
}

impl Plates {
    /// Returns true if all were already up to date.
    pub fn refresh_all(&mut self, play: &Play, frame: &mut Frame) -> bool {
        Id::all().filter(|&id| self.refresh(play, frame, id, 0)).count() == 0
    }

    /// Returns true if the plate was out of date.
    #[inline(never)]
    fn refresh(&mut self, play: &Play, frame: &mut Frame, id: Id, ticks: u16) -> bool {
        let (plate, fighter) = (&mut self.plates[id.index()], &play.battle[id]);
        if !plate.tagged {
            let initial = fighter.breed.get().name.bytes().next().unwrap_or_default();
            let picture = match id.side() {
                Side::Pack => 12 + initial.clamp(b'A', b'Z') - b'A',
                Side::Foes => id.0 - WOLVES as u8,
            };
            let pixels = TAGS.tiles.pixels.split_at(u16::from(picture) * 16).1.split_at(16).0;
            plate.tagged = frame.put_tiles(&Tiles { pixels, home: home(id) });
            return true;
        }
        if !fighter.stands() {
            return false;
        }
        let foretells = play.phase == FightPhase::Orders;
        let falls = foretells && play.forecast.prospect(id).falls;
        let foretold = match foretells {
            _ if falls => 0,
            true => play.forecast.future()[id].health,
            false => fighter.health,
        };
        plate.badge = match fighter.buffs().count() as u16 {
            _ if falls => Some(Sign::Skull.cell()),
            _ if fighter.winding => Some(Sign::Alarm.cell()),
            0 => None,
            count => {
                let buff = fighter.buffs().nth(((ticks >> 6) % count).into());
                buff.map(|buff| BADGES.picture(buff.get().badge as u16).cell)
            }
        };
        let gauge = Gauge::of(fighter, foretold);
        if gauge == plate.shown {
            return false;
        }
        if let Some(words) = frame.stage_tiles(Tile(home(id).0 + 1), TILES - 1) {
            gauge.paint(id.side(), words);
            plate.shown = gauge;
        }
        true
    }

    /// Looks at the next few plates, and returns true if one had to be drawn afresh.
    pub fn tend(&mut self, play: &Play, frame: &mut Frame, ticks: u16) -> bool {
        (0..LOOKS_A_FRAME).any(|_| {
            self.next = if usize::from(self.next) + 1 == FIGHTERS { 0 } else { self.next + 1 };
            self.refresh(play, frame, Id(self.next), ticks)
        })
    }

    #[inline(never)]
    pub fn draw(&self, play: &Play, sprites: &mut SpriteList, margin: &mut Margin) {
        // Call-outs stand in front of plates.
        let mut cell = tag(Id(0)).behind();
        for (plate, actor) in self.plates.iter().zip(play.field.actors()) {
            // One that runs goes without, which leaves its line more room.
            let at = Point::new(in_sight(actor.at.x - 16, 32), actor.at.y + 4);
            if actor.is_at_rest() && !margin.is_overrun(at.y) {
                sprites.push(at, Sprite { size: SpriteSize::new(4, 1), cell });
                if let Some(cell) = plate.badge {
                    margin.on(sprites).push_small(at.offset(30, -1), cell.behind());
                }
            }
            cell = cell.after(TILES);
        }
    }
}
