//! The phases between fights: the map, the rewards and the ending.

use super::{News, Phase, Play};
use crate::{
    mode::Outcome,
    skirmish::{
        field::Act,
        order_menu::neighbour,
        rules::{Id, STOPS, Side, WOLVES},
    },
    sound::Effect,
    ui::panel::corner,
};
use rimekit::{
    audio::Cues,
    gfx::{Point, Spot},
    input::Buttons,
};

pub static ENDING_PAGES: [[&str; 2]; 3] = [
    ["The Hollow Stag is down, and", "the long whiteout lifts."],
    ["The pack limps home to the stones,", "and for once nothing follows."],
    ["They howl until the sun comes up.", "Far off, a stray howls back."],
];
const PAGE_TICKS: u16 = 300;
/// Where the leader waits before a region's first fight.
const TRAILHEAD: Point = Point::new(34, 116);

/// The top left of a stop on the map.
pub fn stop_spot(stop: u8) -> Spot {
    const SPOTS: [(u8, u8); STOPS] =
        [(9, 10), (9, 16), (17, 8), (17, 13), (17, 18), (26, 8), (26, 13), (26, 18), (34, 13)];
    let (column, row) = SPOTS[usize::from(stop)];
    Spot::new(column, row)
}

impl Play {
    pub(super) fn open_map(&mut self) {
        self.journey.open_map();
        let last = self.journey.last_stop().map(|stop| corner(stop_spot(stop)).offset(16, 16));
        self.field.put(Id(0), last.unwrap_or(TRAILHEAD));
        (1..WOLVES as u8).for_each(|place| self.field.leave(Id(place)));
        self.cursor = (0..STOPS as u8).find(|&stop| self.journey.can_reach(stop)).unwrap_or(0);
    }

    /// Moves the cursor among the places that can be chosen. Returns whether A chooses one.
    #[inline(never)]
    fn choose(&mut self, count: usize, cues: &mut Cues) -> bool {
        if self.keys.has(Buttons::DIRECTIONS) {
            let is_open = |place| self.phase != Phase::Map || self.journey.can_reach(place);
            let on = self.keys.has(Buttons::RIGHT | Buttons::DOWN);
            self.cursor = neighbour(0..count as u8, self.cursor, on, &is_open);
            self.news |= News::PANEL;
            cues.play(Effect::MenuMove);
        } else if self.keys.has(Buttons::A) {
            cues.play(Effect::MenuChoose);
            self.move_on();
        }
        self.phase == Phase::Dark
    }

    pub(super) fn choose_stop(&mut self, cues: &mut Cues) {
        if self.choose(STOPS, cues) {
            self.journey.go_to(self.cursor);
        }
    }

    pub(super) fn choose_offer(&mut self, cues: &mut Cues) {
        if self.choose(self.journey.offers.len(), cues) {
            self.journey.take(self.journey.offers[usize::from(self.cursor)]);
        }
    }

    /// Has the pack run into a wedge before the gate, with its leader at the point.
    pub(super) fn line_up(&mut self) {
        const WEDGE: [(i16, i16); WOLVES] =
            [(160, 104), (116, 122), (204, 122), (76, 144), (244, 144)];
        for (wolf, (x, y)) in self.battle.standing(Side::Pack).zip(WEDGE) {
            self.field.put(wolf, Point::new(x - 440, y));
            self.field.send(wolf, Point::new(x, y));
        }
    }

    #[inline(never)]
    pub(super) fn tell_ending(&mut self, cues: &mut Cues) -> Option<Outcome> {
        let is_last = usize::from(self.cursor) + 1 == ENDING_PAGES.len();
        // The leader howls, and on the last page the others join in, one by one.
        let singer = (self.ticks >> 4).wrapping_sub(5);
        if self.ticks & 15 == 0 && singer < if is_last { WOLVES as u16 } else { 1 } {
            self.field.act(Id(singer as u8), Act::Cast, if is_last { u8::MAX } else { 90 });
            if singer & 3 == 0 {
                cues.play(Effect::Howl);
            }
        }
        if self.ticks >= PAGE_TICKS || self.ticks > 30 && self.keys.has(Buttons::A) {
            if is_last {
                return Some(Outcome::Won);
            }
            self.cursor += 1;
            self.enter(Phase::Ending);
        }
        None
    }
}
