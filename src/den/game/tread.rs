//! What the wolf treads on: spikes, hazards, doorways, stairs, altars and idols.

use super::{Activity, Cause, Departure, Entrance, Game, Lesson, News, Prize};
use crate::den::{
    floor::Purpose,
    foes::Stance,
    items::{ItemId, Pool, Powers},
    room::{Ground, Noises, PuffKind},
    space::{SQUARE, Side, Square, Vector},
    streams::Stream,
};

/// Ticks for which roots hold the wolf, and until any can grab it again.
const SNARED: u8 = 40;
const SNARE_REST: u8 = 100;
/// Ticks for which it stands on the stairs to leave a prize behind.
const LINGERING: u8 = 70;
/// The gifts that an altar has, and the games that an idol has in it.
const OFFERINGS: u8 = 3;
const WAGERS: u8 = 8;
/// The coins of a bet.
pub const STAKE: u8 = 2;

impl Game {
    pub(super) fn tread(&mut self) {
        let at = self.wolf().at;
        let square = at.square();
        let ground = self.arena.grid.get(square);
        let stepped = square != core::mem::replace(&mut self.footing, square);
        if ground.hurts() {
            let spikes = ground == Ground::Spikes;
            if !(spikes && self.build.has(Powers::FLIGHT))
                && at.within(square.centre(), SQUARE * 3 / 8)
            {
                self.hurt(0, 1, square.centre(), if spikes { Cause::Spikes } else { Cause::Fire });
            }
        } else if (stepped && ground != Ground::Floor) || self.lingering > 0 {
            self.step_on(square, ground);
        }
        if self.foe_count == 0 {
            self.try_locks();
        } else if stepped && self.arena.unlit > 0 {
            Side::ALL.into_iter().for_each(|side| self.kindle(square.beside(side)));
        }
        if let Some((snare, ticks)) = self.snare {
            self.snare = ticks.checked_sub(1).map(|ticks| (snare, ticks));
            if ticks == 0 && self.arena.grid.get(snare) == Ground::Snare {
                self.arena.grid.alter(snare, Ground::Roots);
            }
        }
    }

    #[inline(never)]
    fn step_on(&mut self, square: Square, ground: Ground) {
        let lingered = core::mem::take(&mut self.lingering);
        let on_foot = self.wolf().pounce == 0 && !self.build.has(Powers::FLIGHT);
        match (ground, self.purpose()) {
            _ if self.activity != Activity::Playing => {}
            (Ground::Doorway, _) => self.leave_by(square),
            (Ground::Stairs, Purpose::Vault) => self.depart(Departure::Vault, 8),
            (Ground::Stairs, Purpose::Skirmish) => self.depart(Departure::Skirmish, 8),
            (Ground::Stairs, _) if lingered < LINGERING && self.has_prize_left() => {
                self.lingering = lingered + 1;
                self.tell(News::PrizeLeft);
            }
            (Ground::Stairs, _) => self.depart(Departure::Descended, 8),
            (Ground::Altar, _) => self.sacrifice(square),
            (Ground::Idol, _) => self.gamble(square),
            (Ground::Roots, _) if self.boss().is_some_and(|boss| boss.stance == Stance::Dying) => {}
            (Ground::Roots, _) if on_foot && self.foe_count > 0 && self.snare.is_none() => {
                self.arena.grid.alter(square, Ground::Snare);
                (self.snare, self.wolves[0].snared) = (Some((square, SNARE_REST)), SNARED);
                self.wolves[0].at = square.centre();
                self.arena.noises |= Noises::SNARE;
                self.teach(Lesson::Roots);
            }
            (Ground::Ice, _) if on_foot && self.teach(Lesson::Ice) => {
                self.pack.lessons.add(Lesson::Ice);
            }
            _ => {}
        }
    }

    fn has_prize_left(&self) -> bool {
        let is_new = |prize| matches!(prize, Prize::Item(id) if !self.pack.items.has(id));
        self.loot.iter().any(|loot| is_new(loot.prize))
    }

    pub(super) fn kindle(&mut self, square: Square) {
        if self.arena.grid.get(square) == Ground::Brazier {
            self.arena.kindle(square);
            self.pack.lessons.add(Lesson::Darkness);
        }
    }

    /// A heart buys coins, then a chest, then a dark item.
    fn sacrifice(&mut self, altar: Square) {
        if self.pack.health <= 2 {
            self.arena.noises |= Noises::DENIED;
            return;
        }
        self.pay_in_blood(2);
        let gift = altar.centre() + Side::South.times(2 * SQUARE);
        match self.count_use(altar, OFFERINGS) {
            1 => self.pack.coins.gain(6),
            2 => self.drop_loot(Prize::Chest, gift + Side::West.times(2 * SQUARE)),
            _ => self.award_item(0, gift, false),
        }
    }

    fn gamble(&mut self, idol: Square) {
        if !self.pack.coins.spend(STAKE) {
            self.arena.noises |= Noises::DENIED;
            return;
        }
        let turn = i16::from(self.count_use(idol, WAGERS));
        let prize = idol.centre() + Vector::new((turn - 4) * SQUARE, 2 * SQUARE);
        self.arena.puff(PuffKind::Smoke, prize);
        self.arena.noises |= Noises::COIN;
        let mut dice = self.dice_for(Stream::Bets, self.here, turn as u8);
        match dice.below(16) {
            0 => {
                self.ruin(idol);
                self.award_item(0, prize, false);
            }
            1..=8 => self.drop_loot(Prize::supply(&mut dice, self.pack.floor), prize),
            _ => {}
        }
    }

    /// Counts a use of an altar or an idol, which crumbles at its last.
    fn count_use(&mut self, square: Square, most: u8) -> u8 {
        self.visit_mut().uses += 1;
        self.unsaved = true;
        if self.visit().uses >= most {
            self.ruin(square);
        }
        self.visit().uses
    }

    /// Comes back from a Vault or a Skirmish: to a heart less if it was lost. A win brings an item,
    /// or in a Skirmish a companion while there is one to be had.
    #[inline(never)]
    pub fn return_from_trial(&mut self, won: bool) {
        self.visit_mut().uses = 1;
        self.stow_loot();
        self.enter(Entrance { through: None, ..self.entrance });
        self.settle();
        if won {
            self.add_score(20);
            self.pack.feats.trials_won = self.pack.feats.trials_won.saturating_add(1);
            let plinth = self.arena.middle.centre() + Side::North.times(2 * SQUARE);
            let recruit =
                |&id: &ItemId| id.item().pool == Pool::Skirmish && !self.pack.items.has(id);
            let skirmish = self.purpose() == Purpose::Skirmish;
            self.pack.skirmishes_won += u8::from(skirmish);
            match ItemId::all().find(recruit).filter(|_| skirmish) {
                Some(id) => self.take_item(id, plinth),
                None => self.award_item(0, plinth, false),
            }
        } else {
            self.pay_in_blood(2);
        }
    }
}
