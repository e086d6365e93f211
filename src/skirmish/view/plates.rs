//! The plate behind each fighter: its health now and after the round, its slots and its badges.

use super::line::{DOOMED, GREEN, Line, Sign};
use crate::{
    art::skirmish::{BADGES, GOLD, PLATES},
    skirmish::{
        Phase, Play,
        rules::{FIGHTERS, Fighter, Id, Side},
    },
};
use rimekit::gfx::{Cell, Frame, PaletteLine, Spot, Tile};

const TILES: u16 = 4;
const BAR_PIXELS: u16 = 8 * TILES - 1;
const WIDTH: u8 = 7;
/// Each side's first column.
const COLUMNS: [u8; 2] = [2, 31];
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

/// What a plate shows. With no health, nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Plate {
    health: u16,
    foretold: u16,
    shield: u16,
    taken_slots: u8,
    is_winding: bool,
    badges: [Cell; 3],
}

/// A health bar over the slots. Lengths are in pixels.
#[derive(Clone, Copy)]
struct Gauge {
    health: u8,
    foretold: u8,
    shield: u8,
    slots: u8,
    taken: u8,
}

#[derive(Debug, Default)]
pub struct Plates {
    shown: [Plate; FIGHTERS],
    next: u8,
    /// How many have yet to be looked at since the last change.
    unchecked: u8,
}

impl Plate {
    fn of(play: &Play, id: Id) -> Self {
        let fighter = &play.battle[id];
        if !fighter.stands() {
            return Self::default();
        }
        let foretold = match play.phase {
            Phase::Orders if play.forecast.prospect(id).falls => 0,
            Phase::Orders => play.forecast.future()[id].health,
            _ => fighter.health,
        };
        let mut badges = [Cell::BLANK; _];
        for (cell, buff) in badges.iter_mut().zip(fighter.buffs()) {
            *cell = BADGES.picture(buff.get().badge as u16).cell;
        }
        let Fighter { health, shield, winding: is_winding, .. } = *fighter;
        let taken_slots = fighter.engaged().count() as u8;
        Self { health, foretold, shield, taken_slots, is_winding, badges }
    }

    /// The numbers, or in the lower `half` the bar and the badges. A skull stands next to the body.
    #[inline(never)]
    fn write(&self, line: &mut Line, id: Id, half: u8) {
        let (falls, first) = (self.foretold == 0, COLUMNS[id.side() as usize]);
        let skull_is_first = falls && id.side() == Side::Foes;
        line.at(first + 2 * u8::from(skull_is_first));
        if half == 1 {
            let bar = Cell::new(home(id), PaletteLine::Zero);
            (0..TILES).for_each(|tile| _ = line.cell(bar.after(tile)));
            if self.is_winding {
                line.sign(Sign::Alarm);
            }
            self.badges.iter().for_each(|&badge| _ = line.cell(badge));
        } else {
            line.number(self.health);
            if self.foretold != self.health {
                line.ink(if self.foretold < self.health { &GOLD } else { &GREEN });
                line.sign(Sign::Arrow).number(self.foretold);
            }
        }
        if falls {
            line.at(if skull_is_first { first } else { first + WIDTH - 2 }).picture(DOOMED, half);
        }
    }
}

fn home(id: Id) -> Tile {
    Tile(PLATES.home.0 + u16::from(id.0) * TILES)
}

impl Gauge {
    fn of(fighter: &Fighter, plate: &Plate) -> Self {
        // Rounded up, so that whoever stands has some.
        let full = fighter.full_health.max(1);
        let pixels = |amount: u16| (amount.min(full).min(2000) * BAR_PIXELS).div_ceil(full) as u8;
        let [health, foretold, shield] = [plate.health, plate.foretold, plate.shield].map(pixels);
        Self { health, foretold, shield, slots: fighter.slots, taken: plate.taken_slots }
    }

    /// Fills the tiles, whose words run along each line and then down.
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
    /// The window has been cleared.
    pub fn forget(&mut self) {
        self.shown.fill(Plate::default());
        self.doubt();
    }

    /// Any of them may have changed.
    pub const fn doubt(&mut self) {
        self.unchecked = FIGHTERS as u8;
    }

    pub const fn are_checked(&self) -> bool {
        self.unchecked == 0
    }

    /// Brings the next up to date, and returns about how many lines of the frame that took.
    #[inline(never)]
    pub fn check(&mut self, play: &Play, frame: &mut Frame) -> u8 {
        let id = Id(self.next);
        let (plate, shown) = (Plate::of(play, id), &mut self.shown[id.index()]);
        let is_stale = plate != *shown;
        if is_stale {
            let Some(words) = frame.stage_tiles(home(id), TILES) else { return u8::MAX };
            Gauge::of(&play.battle[id], &plate).paint(id.side(), words);
            *shown = plate;
            // In a packed field there is room for the bar alone.
            let is_packed = play.field.is_packed && id.side() == Side::Foes;
            for half in u8::from(is_packed)..2 {
                let mut line = Line::new();
                if plate.health != 0 {
                    plate.write(&mut line, id, half);
                }
                let at = Spot::new(COLUMNS[id.side() as usize], play.field[id].row + half);
                line.show_part(&mut frame.window, at, WIDTH);
            }
        }
        self.next = if id.index() + 1 == FIGHTERS { 0 } else { id.0 + 1 };
        self.unchecked -= 1;
        if is_stale { 40 } else { 3 }
    }
}
