//! The creatures and things that items bring along. All move in every tick, and take turns to act.

use super::{Game, lanes::bits};
use crate::den::{
    items::{Charm, Events, Role},
    room::{Gait, PuffKind},
    shots::{Look, Quirks, Shot},
    space::{Angle, PIXEL, SQUARE, Vector},
};

/// How near a bolt must be for a guard to stop it.
const GUARD_REACH: i16 = 9 * PIXEL;
const ZAP_REACH: i16 = 3 * SQUARE;

#[derive(Clone, Copy, Debug, Default, Hash)]
#[repr(C)]
pub struct Companion {
    pub at: Vector,
    pub velocity: Vector,
    /// Its turns until it can strike again.
    rest: u8,
}

impl Companion {
    pub(super) const fn standing(at: Vector) -> Self {
        Self { at, velocity: Vector::ZERO, rest: 0 }
    }
}

/// A place on a circle round `middle`, with a radius in pixels.
fn orbit(middle: Vector, angle: u16, radius: u8) -> Vector {
    let way = Angle(angle as u8).times(radius * 2);
    middle + Vector::new(way.x * 8, way.y * 8)
}

impl Game {
    #[inline(never)]
    pub(super) fn play_companions(&mut self) {
        for companion in &mut self.companions[..self.build.companions.len()] {
            companion.at = companion.at + companion.velocity;
        }
        // Each has one tick in four.
        let index = usize::from(self.ticks & 3);
        if let Some(&charm) = self.build.companions.get(index) {
            self.direct_companion(index, charm.role);
            let companion = &mut self.companions[index];
            companion.rest = companion.rest.saturating_sub(1);
            if companion.rest == 0 && self.foe_count > 0 {
                self.companions[index].rest = self.work_companion(self.companions[index].at, charm);
            }
        }
    }

    /// Sets its course for the next four ticks.
    #[inline(never)]
    fn direct_companion(&mut self, index: usize, role: Role) {
        let (wolf, at) = (self.arena.quarry, self.companions[index].at);
        let behind = orbit(wolf, u16::from(self.wolf().facing) * 8 + 20 + index as u16 * 8, 20);
        let (goal, speed) = match role {
            Role::Guards => (orbit(wolf, self.ticks, 20), 127),
            Role::Whirls => (orbit(wolf, 0u16.wrapping_sub(self.ticks >> 1), 40), 127),
            Role::Stands => (self.sprang_from, 127),
            Role::Hunts => (self.prey.filter(|_| self.foe_count > 0).unwrap_or(behind), 30),
            Role::Fetches => (self.fetch(at).unwrap_or(behind), 40),
            Role::Mirrors => {
                let ahead = wolf + self.wolf().aim.pixels(112);
                let open =
                    ahead.x > 0 && ahead.y > 0 && !self.arena.grid.at(ahead).stops(Gait::Wings);
                (if open { ahead } else { wolf + self.wolf().aim.pixels(48) }, 64)
            }
            Role::Follows | Role::Zaps | Role::Head | Role::Back => (behind, 36),
        };
        let step = |gap: i16| (gap >> 2).clamp(-speed, speed);
        self.companions[index].velocity = Vector::new(step(goal.x - at.x), step(goal.y - at.y));
    }

    /// Returns the turns that it then rests for.
    #[inline(never)]
    fn work_companion(&mut self, at: Vector, Charm { role, quirks, .. }: Charm) -> u8 {
        let (aim, spitting) = (self.wolf().aim, self.firing);
        let damage = 2 + i16::from(self.build.stats.damage) / 2;
        let shot = |way: Angle, look| {
            let look = if quirks.contains(Quirks::BURN) { Look::Flame } else { look };
            let (velocity, quirks) = (way.times(60), quirks | Quirks::ECHO);
            Shot { at, velocity, quirks, struck: 0, damage, life: 36, look }
        };
        match role {
            Role::Follows | Role::Mirrors if spitting => {
                let way = if role == Role::Mirrors { aim.turned(32) } else { aim };
                self.launch(shot(way, Look::Splinter));
                8
            }
            Role::Stands => {
                if let Some(prey) = self.prey {
                    self.launch(shot((prey - at).angle(), Look::Sleet));
                }
                9
            }
            Role::Hunts => 8 * u8::from(self.strike_at(at, damage, quirks, PuffKind::Bite)),
            Role::Whirls => 3 * u8::from(self.strike_at(at, 2 * damage, quirks, PuffKind::Chips)),
            Role::Zaps => {
                let near = self.prey.filter(|prey| prey.within(self.arena.quarry, ZAP_REACH));
                let zap = |prey| self.strike_at(prey, 2 * damage, quirks, PuffKind::Blast);
                14 * u8::from(near.is_some_and(zap))
            }
            Role::Guards => {
                let mut bolts = self.arena.bolts.iter();
                let near = bolts.position(|it| it.at.within(at, GUARD_REACH) && !it.kind.is_mark());
                if let Some(index) = near {
                    self.arena.bolts.swap_remove(index);
                    self.arena.clang(at);
                    self.happen(Events::BLOCK, at);
                }
                0
            }
            Role::Follows | Role::Mirrors | Role::Fetches | Role::Head | Role::Back => 0,
        }
    }

    /// Wounds a foe at a place, and returns whether there was one.
    #[inline(never)]
    fn strike_at(&mut self, at: Vector, damage: i16, quirks: Quirks, puff: PuffKind) -> bool {
        let slot = bits(self.lanes.at(at)).next();
        let Some(Some(foe)) = slot.and_then(|slot| self.foes.get_mut(slot)) else { return false };
        let lands = foe.is_solid() && !foe.blocks(foe.facing.times(1));
        if lands {
            foe.wound(damage, quirks, &mut self.arena);
            self.arena.puff(puff, at);
        }
        lands
    }

    /// Where a companion `at` a place finds the next supply. It takes one that it has reached.
    fn fetch(&mut self, at: Vector) -> Option<Vector> {
        let index = self.loot.iter().position(|loot| self.is_fetched(loot))?;
        let goal = self.loot[index].at;
        if goal.within(at, 8 * PIXEL) {
            self.take_loot(index);
        }
        Some(goal)
    }
}
