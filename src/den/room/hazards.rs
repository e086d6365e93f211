//! Changes to the ground that last only for a fight: webs, roots, darkness and smashed rocks.

use super::{Arena, Ground, Noises, PuffKind};
use crate::den::space::Square;

impl Arena {
    /// Lays roots, a web or bones on a square, if it is bare.
    #[inline(never)]
    pub fn cover(&mut self, square: Square, hazard: Ground) {
        if self.grid.get(square) == Ground::Floor {
            self.grid.alter(square, hazard);
        }
    }

    /// Breaks a rock, and returns whether there was one.
    pub fn smash(&mut self, square: Square) -> bool {
        let rock = matches!(self.grid.get(square), Ground::Rock | Ground::Boulder);
        if rock {
            self.grid.alter(square, Ground::Rubble);
            self.puff(PuffKind::Burst, square.centre());
            self.noises |= Noises::BLAST;
        }
        rock
    }

    /// Whether more than half of the braziers are out, which halves the damage to a boss.
    pub fn is_dark(&self) -> bool {
        usize::from(self.unlit) * 2 > self.braziers.len()
    }

    /// Lights the brazier on a square, if there is one that is out.
    #[inline(never)]
    pub fn kindle(&mut self, square: Square) {
        if self.grid.get(square) == Ground::Brazier {
            self.grid.alter(square, Ground::LitBrazier);
            self.unlit -= 1;
            self.puff(PuffKind::Blast, square.centre());
            self.noises |= Noises::IGNITE;
        }
    }

    pub fn snuff(&mut self) {
        for &square in &self.braziers {
            self.grid.alter(square, Ground::Brazier);
        }
        self.unlit = self.braziers.len() as u8;
        self.noises |= Noises::GALE;
    }
}
