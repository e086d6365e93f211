//! What a boss leaves behind: its prizes, and the stairs.

use super::{Game, Prize};
use crate::den::{
    floor::FLOORS,
    room::Ground,
    space::{SQUARE, Side, Square},
};

impl Game {
    /// Two items side by side, of which the wolf takes one, and a heart and a key on the way to them.
    #[inline(never)]
    pub(super) fn reward_boss(&mut self) {
        let middle = self.arena.middle.centre();
        let feats = &mut self.pack.feats;
        feats.boss_floor = self.pack.floor;
        feats.clean_bosses = feats.clean_bosses.saturating_add(u8::from(self.unhurt && !self.fled));
        if self.pack.floor == FLOORS {
            self.drop_loot(Prize::Shard, middle);
        } else {
            for (nth, plinth) in (0..).zip(self.plinths()) {
                self.award_item(nth, plinth.centre(), true);
            }
            // The key is for the next floor's treasure.
            self.drop_loot(Prize::Key, middle - self.away_from_the_door().times(SQUARE));
            if !self.fled {
                self.drop_loot(Prize::Heart, middle);
            }
            self.teach(super::Lesson::Choice);
        }
        // They fall from the roof once the boss has flown apart.
        for loot in self.loot.iter_mut().filter(|loot| loot.settling > 0) {
            loot.settling = 60;
        }
        self.open_stairs();
    }

    /// A boss's room has one door.
    fn away_from_the_door(&self) -> Side {
        self.doors.first().map_or(Side::North, |door| door.exit.side.opposite())
    }

    /// Where a boss's two prizes stand.
    fn plinths(&self) -> [Square; 2] {
        let sides = [1, 3].map(|quarters| self.away_from_the_door().turned(quarters));
        sides.map(|side| self.arena.middle.beside(side).beside(side))
    }

    /// A boss's stairs lie beyond its prize, as seen from the door.
    pub(super) fn open_stairs(&mut self) {
        if self.pack.floor < FLOORS {
            let onward = self.away_from_the_door();
            let stairs = self.arena.middle.beside(onward).beside(onward);
            self.arena.grid.alter(stairs, Ground::Stairs);
            self.arena.stairs = Some(stairs);
            for plinth in self.plinths() {
                self.arena.grid.alter(plinth, Ground::Pedestal);
            }
        }
    }
}
