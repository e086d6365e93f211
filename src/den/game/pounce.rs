//! The C button: a tap pounces, and holding it uses the held item.

use super::{Game, Lesson};
use crate::den::{
    foes::Traits,
    items::{Events, Powers},
    room::{Ground, Noises, PuffKind},
    shots::Quirks,
    space::PIXEL,
    wolf::POUNCE,
};
use rimekit::input::{Buttons, Pad};

/// Ticks for which C is held to use an item.
pub const HOLDING: u8 = 20;
/// Ticks for which a press that comes too soon is kept.
const PATIENCE: u8 = 8;
/// How far beyond a foe's edge a pounce bites.
const JAWS: i16 = 8 * PIXEL;

impl Game {
    /// On the run a press pounces at once. A wolf that stands with its item ready waits to see
    /// whether the press is a tap.
    #[inline(never)]
    pub(super) fn work_c(&mut self, index: usize, pad: Pad) {
        let can_use = index == 0 && self.can_use_item();
        let wolf = &mut self.wolves[index];
        if pad.pressed.contains(Buttons::C) {
            wolf.undecided = can_use && !pad.held.intersects(Buttons::DIRECTIONS);
            (wolf.pressing, wolf.eager) = (0, if wolf.undecided { 0 } else { PATIENCE });
        }
        if pad.held.contains(Buttons::C) {
            wolf.pressing = wolf.pressing.saturating_add(1);
        } else if core::mem::take(&mut wolf.undecided) && wolf.pressing < HOLDING {
            wolf.eager = PATIENCE;
        }
        let uses = wolf.pressing == HOLDING && pad.held.contains(Buttons::C) && index == 0;
        // Roots never hold a wolf that is out of breath for longer than one that is not.
        if wolf.eager > 0 && (wolf.winded == 0 || wolf.snared > 0) {
            if wolf.snared > 0 {
                self.pack.lessons.add(Lesson::Roots);
            }
            wolf.spring(pad.held, &self.build);
            self.pack.lessons.add(Lesson::Pounce);
            self.arena.noises |= Noises::POUNCE;
            self.arena.puff(PuffKind::Smoke, wolf.at);
            if index == 0 {
                self.sprang_from = wolf.at;
            }
        }
        if uses {
            self.use_held_item();
        }
    }

    /// One tick of a pounce: it tears webs, and bites each foe in its way once.
    #[inline(never)]
    pub(super) fn pounce(&mut self, index: usize) {
        let wolf = &mut self.wolves[index];
        if index == 0 {
            self.events.set(Events::POUNCE, wolf.pounce & 3 == 2);
            self.events.set(Events::LAND, wolf.pounce == 1);
        }
        if self.arena.grid.at(wolf.at) == Ground::Web {
            self.arena.grid.alter(wolf.at.square(), Ground::Floor);
        }
        if self.foe_count == 0 || wolf.pounce & 1 != 0 {
            return;
        }
        let (at, mut bit) = (wolf.at, 1u16);
        for slot in 0..self.foes.len() {
            if let Some(foe) = &self.foes[slot]
                && foe.at.within(at, foe.radius + JAWS)
                && foe.is_solid()
                && self.wolves[index].bitten & bit == 0
            {
                self.wolves[index].bitten |= bit;
                return self.bite_foe(index, slot);
            }
            bit += bit;
        }
    }

    #[inline(never)]
    fn bite_foe(&mut self, index: usize, slot: usize) {
        let jaws = 4 + 2 * i16::from(self.build.stats.damage);
        let damage = self.might(jaws << u8::from(self.build.has(Powers::REND)) >> index);
        let quirks = self.build.weapon.quirks & (Quirks::FROST | Quirks::BURN);
        let (Some(foe), wolf) = (&mut self.foes[slot], &mut self.wolves[index]) else { return };
        foe.take_bite(damage, quirks, &mut self.arena);
        foe.shove(-wolf.velocity, &self.arena);
        // It may land inside what it has bitten, and needs time to get clear.
        let clearing = if foe.is(Traits::BOSS) { POUNCE + 6 } else { POUNCE };
        wolf.safe = wolf.safe.max(wolf.pounce + clearing);
        self.arena.noises |= Noises::CHOMP;
        (self.arena.hit_stop, self.arena.shake) = (4, 4);
    }
}
