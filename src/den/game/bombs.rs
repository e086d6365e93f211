//! Bombs, and what they break.

use super::{Game, Prize};
use crate::den::{
    room::{Ground, Noises, PuffKind},
    shots::Quirks,
    space::{PIXEL, Square, Vector},
};

const BLAST_REACH: i16 = 22 * PIXEL;
const BOMB_DAMAGE: i16 = 60;

#[derive(Clone, Copy, Debug, Hash)]
pub struct Bomb {
    pub at: Vector,
    /// Ticks left.
    pub fuse: u8,
}

impl Game {
    pub(super) fn drop_bomb(&mut self) {
        if self.bombs.is_full() || !self.pack.bombs.spend(1) {
            self.arena.noises |= Noises::DENIED;
        } else {
            let _not_full = self.bombs.push(Bomb { at: self.wolf().at, fuse: 90 });
            self.arena.noises |= Noises::FUSE;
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
        self.blast(at, BOMB_DAMAGE, Quirks::empty());
        self.hurt_near(at, BLAST_REACH, 2);
        self.arena.shake = 14;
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
            {
                foe.wound(damage, quirks, &mut self.arena);
            }
        }
    }

    /// Breaks what is on a square for good, if it can be broken.
    #[inline(never)]
    pub(super) fn ruin(&mut self, square: Square) {
        let ground = self.arena.grid.get(square);
        let Some(ruin) = ground.ruin() else { return };
        self.arena.grid.alter(square, ruin);
        self.visit_mut().ruin(square);
        match ground {
            Ground::MarkedRock => {
                self.arena.noises |= Noises::SECRET;
                self.drop_loot(Prize::Chest, square.centre());
            }
            Ground::BlueFire => {
                self.blue_fires.retain(|&fire| fire != square);
                self.drop_loot(Prize::HalfHeart, square.centre());
            }
            Ground::Fire if self.arena.dice.chance(1, 4) => {
                self.drop_loot(Prize::Coin, square.centre())
            }
            _ => {}
        }
    }
}
