//! A region's map: its stops and trails, and what waits at the one under the cursor.

use super::{
    figures::{face, load_face},
    line::{GREEN, Line, MARGIN, Sign, icon},
    marks::point_at,
    panel::{CAPTION, HINT, SENTENCE},
};
use crate::{
    art::{
        common::FONT,
        skirmish::{CANVAS, GOLD, SIGNS},
    },
    skirmish::{
        Play,
        play::stop_spot,
        rules::{
            Bonus, DEPTHS, Id, Journey, STEPS, STOPS, TRAILS,
            tables::{Figure, Icon},
        },
    },
    ui::{
        icons,
        panel::{corner, glyph_sprite},
    },
};
use rimekit::gfx::{Cell, Frame, Point, SpriteList};

pub const REGION_NAMES: [&str; 3] = ["Stone Wood", "Old Barrow", "Glass Peak"];
const TITLE_ROW: u8 = 1;
const PACK_ROW: u8 = 3;

/// The pictures of `signs.png` that follow those of the four objectives and the four bonuses.
pub const REST: u8 = 8;
pub const CHARM: u8 = 9;

/// Signs take the place of the fights' lines.
#[inline(never)]
pub fn sign(picture: u8) -> Cell {
    SIGNS.first.showing(CANVAS.home).after(u16::from(picture) * SIGNS.size.tiles())
}

/// The foe that a stop is known by.
fn foe(journey: &Journey, stop: u8) -> Figure {
    let choices = journey.map.0[usize::from(stop)].fight.get().foes.first();
    choices.and_then(|breeds| breeds.first()).map_or(Figure::Imp, |breed| breed.get().figure)
}

#[inline(never)]
pub fn load(journey: &Journey, frame: &mut Frame) {
    frame.load_tiles(&SIGNS.at(CANVAS.home).tiles);
    (0..STOPS as u8).for_each(|stop| load_face(foe(journey, stop), stop, frame));
}

#[inline(never)]
pub fn write(line: &mut Line, play: &Play, row: u8) {
    let journey = &play.journey;
    let fight = journey.map.0[usize::from(play.cursor)].fight.get();
    match row {
        TITLE_ROW => {
            line.gold(REGION_NAMES[usize::from(journey.region())]);
            line.count("  ", journey.step() + 1).count("/", STEPS);
            line.at(23).text(icons!("✚ Ⓐ Go   Ⓒ Pack"));
        }
        PACK_ROW | 4 => pack(line, play, row - PACK_ROW),
        CAPTION => {
            let goal = ["Kill all", "Last 5 rounds", "Guard the cub", "Stop the caller"];
            let goal = goal[fight.goal as usize];
            line.gold(fight.name).at(38 - goal.len() as u8).gold(goal);
        }
        SENTENCE => _ = line.text(fight.roster),
        HINT => {
            line.ink(&GREEN).text(match journey.bonus(play.cursor) {
                Bonus::Nothing => "Reward: rest, or gear.",
                Bonus::Stray => "Stronger foes, but a stray may join.",
                Bonus::Spring => "A warm spring heals half of wounds.",
                Bonus::Hoard => "Stronger foes, but two rewards.",
                Bonus::Boss if journey.step() + 1 == STEPS => "The last fight of the journey.",
                Bonus::Boss => "The region's master. Two rewards.",
            });
        }
        _ => stops(line, journey, row),
    }
}

/// Each wolf's face, with the health that its wounds leave it over the whole.
#[inline(never)]
pub fn pack(line: &mut Line, play: &Play, half: u8) {
    for (nth, wolf) in (0..).zip(&play.journey.pack) {
        let fighter = &play.battle[Id(nth)];
        line.at(MARGIN + 7 * nth).picture(face(wolf.breed.get().figure, 0), half);
        match half {
            0 => line
                .ink(if fighter.wounds == 0 { &GREEN } else { &GOLD })
                .count(" ", fighter.health),
            _ => line.ink(&FONT).count("/", fighter.health + fighter.wounds),
        };
    }
}

/// A stop that is ahead is its foe and its objective, under its bonus. One that was won is a paw.
fn stops(line: &mut Line, journey: &Journey, row: u8) {
    let first_ahead = DEPTHS[journey.depth()].start;
    for stop in 0..STOPS as u8 {
        let at = stop_spot(stop);
        match (row + 2).wrapping_sub(at.row) {
            half @ 2..4 if stop >= first_ahead => {
                let goal = journey.map.0[usize::from(stop)].fight.get().goal;
                line.at(at.column).picture(face(foe(journey, stop), stop), half - 2);
                line.picture(sign(goal as u8), half - 2);
            }
            half @ 0..2 if stop >= first_ahead && journey.bonus(stop) != Bonus::Nothing => {
                line.at(at.column + 1).picture(sign(3 + journey.bonus(stop) as u8), half);
            }
            half @ 2..4 if journey.route[..journey.depth().saturating_sub(1)].contains(&stop) => {
                line.at(at.column + 1).picture(icon(Icon::Paw), half - 2);
            }
            _ => {}
        }
    }
}

/// Dots march along the trail to the stop under the cursor, and along those that lead on from it.
#[inline(never)]
pub fn draw(play: &Play, sprites: &mut SpriteList, ticks: u16) {
    let (journey, chosen) = (&play.journey, play.cursor);
    let middle = |stop| corner(stop_spot(stop)).offset(16, 8);
    let lift = if journey.bonus(chosen) == Bonus::Nothing { 8 } else { 24 };
    point_at(sprites, middle(chosen).offset(0, -lift), ticks);
    trail(sprites, play.field[Id(0)].middle().offset(0, 2), middle(chosen), ticks);
    for next in TRAILS[usize::from(chosen)].clone() {
        trail(sprites, middle(chosen), middle(next), ticks);
    }
}

/// From the right edge of one stop to the left edge of the next, given their middles.
#[inline(never)]
fn trail(sprites: &mut SpriteList, from: Point, to: Point, ticks: u16) {
    let way = Point::new(to.x - from.x - 32, to.y - from.y);
    for dot in 0..4 {
        let part = 4 * dot + (ticks >> 2 & 3) as i16;
        let at = from.offset(12 + ((way.x * part) >> 4), ((way.y * part) >> 4) - 4);
        sprites.push(at, glyph_sprite(Sign::GoldDot.cell()));
    }
}
