//! The hazards in sight, and the bursts of those that are struck. Each has a slot of its own.

use super::{
    Shot,
    chaser::{LEAP_LANDS, LUNGE_ARRIVES},
    slot::Slot,
};
use crate::{
    art::run::{
        BAT, BEE, BURST, CREATURES, FEATHER, FISH, FROG, HORNET, ICICLE, MARK, PENGUIN, RAM, ROCK,
        SCARAB, SNOWBALL, THORNS, WISP,
    },
    run::{game::Game, hazard::Hazard, track::Track, units::COLUMN_WIDTH},
};
use rimekit::gfx::{Frame, Point, SCREEN_WIDTH, Sheet, Sprite, Tile};

const SLOT_TILES: u16 = 16;
const SLOTS: usize = (CREATURES.tiles / SLOT_TILES) as usize;
/// No picture reaches further than this from its foot.
const REACH: i16 = 20;
const BURST_TICKS: u8 = 12;
const FALLING_TICKS: u8 = 36;
static WINGBEAT: [u16; 4] = [0, 1, 2, 1];

#[derive(Clone, Copy, Debug, Default)]
enum Occupant {
    #[default]
    None,
    /// With its column's middle and its perch.
    Alive(Hazard, Point),
    /// With where it was struck, and the ticks since.
    Falling(Hazard, Point, u8),
    Burst(Point, u8),
}

#[derive(Debug, Default)]
pub struct Creatures {
    slots: [(Occupant, Slot); SLOTS],
    /// The left edge of the first column that has not been looked at.
    seen: i16,
}

impl Creatures {
    pub fn tick(&mut self, game: &Game, shot: &Shot) {
        for (occupant, _) in &mut self.slots {
            match occupant {
                Occupant::None => {}
                &mut Occupant::Alive(hazard, perch) => {
                    let ahead = shot.ahead(perch.x);
                    if ahead < -shot.wolf_x - REACH {
                        *occupant = Occupant::None;
                    } else if ahead < 2 * COLUMN_WIDTH && game.is_struck(perch.x) {
                        let foot = hazard.foot(ahead);
                        let at = Point::new(perch.x.wrapping_add(foot.x), perch.y + foot.y);
                        *occupant = Occupant::Falling(hazard, at, 0);
                    }
                }
                Occupant::Falling(_, _, FALLING_TICKS) | Occupant::Burst(_, BURST_TICKS) => {
                    *occupant = Occupant::None;
                }
                Occupant::Falling(_, _, ticks) | Occupant::Burst(_, ticks) => *ticks += 1,
            }
        }
        while self.seen != game.frontier {
            let column = game.track.at(self.seen);
            if let Some(hazard) =
                column.hazard.filter(|&hazard| look(hazard, SCREEN_WIDTH, shot).is_some())
            {
                let perch = Point::new(Track::middle(self.seen), column.perch().to_num());
                self.admit(Occupant::Alive(hazard, perch), shot);
            }
            self.seen = self.seen.wrapping_add(COLUMN_WIDTH);
        }
    }

    /// Whether the slot that has this tile holds a hazard that can still hurt.
    pub fn is_a_hazard(&self, tile: Tile) -> bool {
        let slot = tile.0.wrapping_sub(CREATURES.home.0) / SLOT_TILES;
        matches!(self.slots.get(usize::from(slot)), Some((Occupant::Alive(..), _)))
    }

    /// Shows a burst at a point of the course, if a slot is free.
    pub fn burst(&mut self, at: Point) {
        let mut occupants = self.slots.iter_mut().map(|(occupant, _)| occupant);
        if let Some(free) = occupants.find(|occupant| matches!(occupant, Occupant::None)) {
            *free = Occupant::Burst(at, 0);
        }
    }

    /// With no slot free, what can no longer hurt gives way.
    #[inline(never)]
    fn admit(&mut self, newcomer: Occupant, shot: &Shot) {
        let need = |occupant: &Occupant| match occupant {
            Occupant::None => i16::MIN,
            Occupant::Burst(..) | Occupant::Falling(..) => i16::MIN + 1,
            Occupant::Alive(_, perch) => shot.ahead(perch.x),
        };
        if let Some((occupant, _)) = self.slots.iter_mut().min_by_key(|(other, _)| need(other)) {
            *occupant = newcomer;
        }
    }

    /// The hazards that can still hurt.
    #[inline(never)]
    pub fn draw(&mut self, frame: &mut Frame, shot: &Shot) {
        let mut home = CREATURES.home;
        for (occupant, slot) in &mut self.slots {
            if let Occupant::Alive(hazard, perch) = *occupant {
                draw_alive(frame, (slot, home), hazard, perch, shot);
            }
            home.0 += SLOT_TILES;
        }
    }

    /// Those that are struck, which a crowded line may lose.
    #[inline(never)]
    pub fn draw_remains(&mut self, frame: &mut Frame, shot: &Shot) {
        let mut home = CREATURES.home;
        for (occupant, slot) in &mut self.slots {
            match *occupant {
                Occupant::None | Occupant::Alive(..) => {}
                Occupant::Falling(hazard, at, ticks) => {
                    let ticks = i16::from(ticks);
                    let at = shot.place(at).offset(2 * ticks, (ticks * (ticks - 8)) >> 2);
                    draw_falling(frame, (slot, home), hazard, at, shot);
                }
                Occupant::Burst(at, ticks) => {
                    let picture = u16::from(ticks / 3).min(u16::from(BURST.pictures) - 1);
                    slot.draw(frame, home, (&BURST, picture), shot.place(at));
                }
            }
            home.0 += SLOT_TILES;
        }
    }
}

#[inline(never)]
fn draw_alive(
    frame: &mut Frame,
    (slot, home): (&mut Slot, Tile),
    hazard: Hazard,
    perch: Point,
    shot: &Shot,
) {
    let ahead = shot.ahead(perch.x);
    let mut foot = hazard.foot(ahead);
    let drops = matches!(hazard, Hazard::Icicle | Hazard::Rock);
    // When the course stops, what was falling comes down by itself.
    let falls =
        matches!(hazard, Hazard::Frog | Hazard::Snowball) || drops && ahead < Hazard::ICICLE_DROPS;
    if shot.stopped != 0 && falls {
        foot.y = (foot.y + i16::from(shot.stopped).pow(2) / 8).min(0);
    }
    let mut at = shot.place(perch).offset(foot.x, foot.y);
    let Some((sheet, picture)) = look(hazard, ahead, shot) else { return };
    if drops && at.y <= sheet.origin.y && ahead >= Hazard::ICICLE_DROPS - COLUMN_WIDTH {
        // It trembles at the top of the picture until its fall brings it lower.
        at = Point::new(at.x + (shot.time & 2) as i16 - 1, sheet.origin.y);
    } else if matches!(hazard, Hazard::LowBee | Hazard::HighBee) {
        at.y -= hazard.size().y / 2;
    }
    // Its tiles are sent a little before it comes into sight.
    if at.x < SCREEN_WIDTH + 2 * REACH {
        slot.draw(frame, home, (sheet, picture), at);
    }
}

/// Upside down, and behind the ground, so that it is not taken for a danger.
#[inline(never)]
fn draw_falling(
    frame: &mut Frame,
    (slot, home): (&mut Slot, Tile),
    hazard: Hazard,
    at: Point,
    shot: &Shot,
) {
    if let Some((sheet, _)) = look(hazard, 0, shot)
        && let Some(sprite) = slot.sprite(frame, home, sheet, 0)
    {
        let cell = sprite.cell.flipped(true).behind();
        frame.sprites.push(at.offset(-sheet.origin.x, -16), Sprite { cell, ..sprite });
    }
}

/// The sheet and the picture of a hazard that lies `ahead`. The chaser draws those that have none.
#[inline(never)]
pub(super) fn look(hazard: Hazard, ahead: i16, shot: &Shot) -> Option<(&'static Sheet, u16)> {
    let (time, rolled) = (shot.time, (ahead.wrapping_neg() >> 4) as u16 & 3);
    let blink = u16::from(!shot.calm) & time >> 3;
    Some(match hazard {
        Hazard::Frog => {
            const CROUCH: u16 = 2;
            const HOP: u16 = 3;
            let next = hazard.foot(ahead - 12).y;
            let picture = match hazard.foot(ahead).y {
                lift if lift == 0 && next == 0 || shot.stopped != 0 => time >> 4 & 1,
                0 => CROUCH,
                lift => HOP + u16::from(next > lift),
            };
            (&FROG, picture)
        }
        Hazard::LowBee | Hazard::HighBee => (&BEE, WINGBEAT[usize::from(time >> 1 & 3)]),
        Hazard::Icicle => (&ICICLE, 0),
        Hazard::Scarab => (&SCARAB, rolled),
        Hazard::Bat => (&BAT, time >> 2 & 3),
        Hazard::Penguin => (&PENGUIN, time >> 2 & 3),
        Hazard::Fish => {
            let of_leap = (63 - ahead) as u16 & 127;
            (&FISH, of_leap * 5 / 128)
        }
        Hazard::Ram if ahead > Hazard::RAM_CHARGES || shot.stopped != 0 => (&RAM, time >> 3 & 1),
        Hazard::Ram => (&RAM, 2 + (time >> 2 & 3)),
        Hazard::Wisp => (&WISP, time >> 2 & 3),
        Hazard::Thorns => (&THORNS, 0),
        Hazard::Snowball => (&SNOWBALL, if ahead > Hazard::SNOWBALL_LANDS { rolled } else { 0 }),
        Hazard::Rock => (&ROCK, 0),
        Hazard::Feather => (&FEATHER, 0),
        Hazard::Hornet => (&HORNET, time >> 1 & 1),
        // A mark stands in the chaser's place until that gets there.
        Hazard::Lunge if ahead > LUNGE_ARRIVES => (&MARK, blink),
        Hazard::WormHead | Hazard::Boulder if ahead > LEAP_LANDS => (&MARK, blink),
        Hazard::Lunge | Hazard::WormHead | Hazard::Boulder | Hazard::Coil | Hazard::Owl => {
            return None;
        }
    })
}
