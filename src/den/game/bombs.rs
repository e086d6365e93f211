//! Bombs, and what they break.

use super::{Cause, Game, Lesson, Prize};
use crate::den::{
    floor::Purpose,
    foes::Stance,
    items::{Events, Powers},
    room::{Ground, Noises, PuffKind},
    shots::Quirks,
    space::{PIXEL, Square, Vector},
    streams::Stream,
};

/// Ticks at the start of a game in which no bomb is laid.
const OPENING_TICKS: u32 = 120;
const BLAST_REACH: i16 = 22 * PIXEL;
/// A bomb's damage is this, and as much again for every two floors down.
const BOMB_DAMAGE: i16 = 40;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Bomb {
    pub at: Vector,
    /// Ticks left.
    pub fuse: u8,
}

impl Game {
    pub(super) fn drop_bomb(&mut self) {
        if self.pack.ticks < OPENING_TICKS && self.purpose() == Purpose::Start {
            // A also turns the story's pages, and one press too many should not cost the only bomb.
        } else if self.bombs.is_full() || !self.pack.bombs.spend(1) {
            self.arena.noises |= Noises::DENIED;
        } else {
            let _not_full = self.bombs.push(Bomb { at: self.wolf().at, fuse: 90 });
            self.arena.noises |= Noises::FUSE;
            self.pack.lessons.add(Lesson::Bomb);
        }
    }

    #[inline(never)]
    pub(super) fn burn_fuses(&mut self) {
        self.bombs.iter_mut().for_each(|bomb| bomb.fuse -= 1);
        // They were lit in different ticks, so only the oldest can be due.
        if self.bombs[0].fuse > 0 {
            return;
        }
        let at = self.bombs.remove(0).at;
        let sapper = self.build.has(Powers::SAPPER);
        let damage = BOMB_DAMAGE + BOMB_DAMAGE / 2 * i16::from(self.pack.floor);
        self.blast(at, damage << u8::from(sapper), Quirks::empty());
        if !sapper {
            self.hurt_near(at, BLAST_REACH, 2, Cause::OwnBomb);
        }
        self.happen(Events::BOMB, at);
        (self.arena.shake, self.unsaved) = (14, true);
        let middle = at.square();
        for row in middle.row().saturating_sub(1)..=middle.row() + 1 {
            for column in middle.column().saturating_sub(1)..=middle.column() + 1 {
                self.ruin(Square::new(column, row));
            }
        }
        self.breach(at);
    }

    /// Harms the foes around a place.
    #[inline(never)]
    pub(super) fn blast(&mut self, at: Vector, damage: i16, quirks: Quirks) {
        self.arena.puff(PuffKind::Blast, at);
        self.arena.noises |= Noises::BLAST;
        for foe in &mut self.foes {
            if let Some(foe) = foe
                && foe.at.within(at, foe.radius + BLAST_REACH)
                && foe.is_solid()
                && foe.stance != Stance::Guarding
            {
                foe.wound(damage, quirks, &mut self.arena);
            }
        }
    }

    /// The dice for what is hidden on a square.
    pub(super) fn dice_under(&self, square: Square) -> crate::dice::Dice {
        self.dice_for(Stream::Caches, self.here, square.column() + 5 * square.row())
    }

    /// Breaks what is on a square for good, if it can be broken.
    #[inline(never)]
    pub(super) fn ruin(&mut self, square: Square) {
        let ground = self.arena.grid.get(square);
        let Some(ruin) = ground.ruin() else { return };
        self.arena.grid.alter(square, ruin);
        let planned = self.arena.shape.place(square);
        let mut squares = self.plan_of(self.here).ground.iter();
        if let Some(nth) = squares.position(|&(square, _)| square == planned) {
            self.visit_mut().ruin(nth);
        }
        match ground {
            Ground::MarkedRock => {
                self.arena.noises |= Noises::SECRET;
                self.drop_loot(Prize::Chest, square.centre());
            }
            Ground::BlueFire => {
                self.blue_fires.retain(|&fire| fire != square);
                self.drop_loot(Prize::HalfHeart, square.centre());
            }
            Ground::Fire if self.dice_under(square).chance(1, 4) => {
                self.drop_loot(Prize::Coin, square.centre())
            }
            _ => {}
        }
    }
}
