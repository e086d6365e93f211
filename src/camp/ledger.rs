//! What the camp knows: its own section of the save, and the totals that the modes keep.
//!
//! The ledger has a bit for each deed that is done and each ware that is bought. All that the player
//! owns follows from those, so no reward can be paid twice.

use super::tables::{
    DEEDS, Deed, Measure, Place, Prize, SHARDS, SHARDS_FOR_THE_FINALE, WARES, Ware,
};
use crate::{
    den,
    outfit::{Fur, Hero, Outfit},
    run::{self, missions::MISSIONS},
    save::{self, Fact, Saves},
};
use rimekit::save::{Reader, Stored, Writer};

/// A set of up to 128 numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bits(pub [u8; 16]);

impl Stored for Bits {
    #[inline(never)]
    fn write(&self, to: &mut Writer) {
        to.put(&self.0);
    }

    #[inline(never)]
    fn read(from: &mut Reader) -> Self {
        Self(from.get())
    }
}

impl Bits {
    #[inline]
    pub const fn has(&self, bit: u8) -> bool {
        self.0[(bit >> 3 & 15) as usize] & 1 << (bit & 7) != 0
    }

    #[inline]
    pub const fn add(&mut self, bit: u8) {
        self.0[(bit >> 3 & 15) as usize] |= 1 << (bit & 7);
    }

    #[inline(never)]
    pub fn count(&self) -> u16 {
        let mut count = 0;
        for mut byte in self.0 {
            while byte != 0 {
                (byte, count) = (byte & (byte - 1), count + 1);
            }
        }
        count
    }

    /// Those that `others` lacks.
    #[inline(never)]
    #[must_use]
    pub fn without(mut self, others: &Self) -> Self {
        self.0.iter_mut().zip(others.0).for_each(|(own, other)| *own &= !other);
        self
    }

    /// How many of the shards' bits it has.
    pub fn shards(&self) -> u8 {
        (0..SHARDS).filter(|&bit| self.has(bit)).count() as u8
    }
}

/// The camp's section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Ledger {
    /// By the bits of the tables' rows.
    pub done: Bits,
    /// The deeds whose rewards the camp has shown.
    pub seen: Bits,
    pub bought: Bits,
    pub beasts: Bits,
    /// The furthest of HUNT's sceneries, and the one to start in, from 0.
    pub reached: u8,
    pub start: u8,
    pub hero: Hero,
    /// 0 for the hero's own fur, or else a place in `Fur::COATS`, from 1.
    pub coat: u8,
    /// Whether it has come from a password since the last game began. Until the next, the
    /// cartridge's records and missions earn nothing, so that it is exactly the password's camp.
    pub is_restored: bool,
    /// The meat that games have paid at their ends.
    pub bounties: u16,
    /// Which wolf has beaten which boss, by [`super::tables::Beast::mark`].
    pub marks: Bits,
}

rimekit::stored!(Ledger {
    done,
    seen,
    bought,
    beasts,
    reached,
    start,
    hero,
    coat,
    is_restored,
    bounties,
    marks
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Standing {
    pub ledger: Ledger,
    /// Eaten in all runs, with the bounties.
    pub meat: u16,
    /// By their rows.
    pub missions: Bits,
    /// A bit for each chase that has been escaped.
    pub chases: u8,
    pub items: Bits,
    pub den_wins: u8,
    pub winters_won: u8,
    pub deepest: u8,
    pub hunt_score: u16,
    pub classic_score: u16,
}

impl Standing {
    #[inline(never)]
    pub fn read(saves: &Saves) -> Self {
        let run: run::progress::Progress = saves.get(save::RUN).unwrap_or_default();
        let (den, mut missions) = (den::progress::Progress::read(saves), Bits::default());
        for (row, mission) in (0..).zip(MISSIONS) {
            if run.has_done(mission.number) {
                missions.add(row);
            }
        }
        let ledger: Ledger = saves.get(save::CAMP).unwrap_or_default();
        Self {
            ledger,
            meat: run.meat.try_into().unwrap_or(u16::MAX).saturating_add(ledger.bounties),
            missions,
            chases: run.chases,
            items: Bits(den.book.0),
            den_wins: den.wins,
            // A win of 0.1.0 is one of the first winter.
            winters_won: den.winters_won.max(den.wins.min(1)),
            deepest: den.deepest,
            hunt_score: saves.best_score(save::HUNT_RECORDS),
            classic_score: saves.best_score(save::CLASSIC_RECORDS),
        }
    }

    /// Writes the ledger, which is the only part that is the camp's own.
    #[inline(never)]
    pub fn write(&self, saves: &mut Saves) {
        saves.set(save::CAMP, &self.ledger);
    }

    pub const fn has_done(&self, deed: &Deed) -> bool {
        self.ledger.done.has(deed.bit)
    }

    /// All the sets that play can only add to.
    #[inline(never)]
    pub const fn collections(&self) -> [Bits; 6] {
        let Ledger { done, bought, beasts, marks, .. } = self.ledger;
        [done, bought, beasts, marks, self.items, self.missions]
    }

    /// How far a measure has come, as far as the saves tell.
    #[inline(never)]
    pub fn amount(&self, measure: Measure) -> u16 {
        match measure {
            Measure::Told(Fact::WinterWon) => self.winters_won.into(),
            Measure::Told(Fact::BossFloor) if self.den_wins > 0 => den::floor::FLOORS.into(),
            Measure::Told(Fact::BossFloor) => self.deepest.saturating_sub(1).into(),
            Measure::Told(_) => 0,
            Measure::Escaped(chase) => (self.chases >> chase as u8 & 1).into(),
            Measure::Meat => self.meat - self.ledger.bounties,
            Measure::Missions => self.missions.count(),
            Measure::HuntScore => self.hunt_score,
            Measure::ClassicScore => self.classic_score,
            Measure::DenWins => self.den_wins.into(),
            Measure::Items => self.items.count(),
            Measure::Beasts => self.ledger.beasts.count(),
            Measure::Marks => self.ledger.marks.count(),
            Measure::Bought => self.ledger.bought.count(),
        }
    }

    /// Whether a deed has given the same.
    fn was_given(&self, ware: &Ware) -> bool {
        ware.gift.is_some_and(|bit| self.ledger.done.has(bit))
    }

    /// By purchase or by a deed.
    #[inline(never)]
    pub fn has_ware(&self, ware: &Ware) -> bool {
        self.ledger.bought.has(ware.bit) || self.was_given(ware)
    }

    #[inline(never)]
    pub fn owns(&self, prize: Prize) -> bool {
        prize == Prize::Wolf(Hero::Sleet)
            || DEEDS.iter().any(|deed| deed.prize == prize && self.has_done(deed))
            || WARES.iter().any(|ware| ware.prize == prize && self.has_ware(ware))
    }

    /// The meat that is left to spend. What a deed gives after it was bought is paid back.
    #[inline(never)]
    pub fn larder(&self) -> u16 {
        let mut meat = i32::from(self.meat);
        for deed in DEEDS.iter().filter(|deed| self.has_done(deed)) {
            if let Prize::Meat(more) = deed.prize {
                meat += i32::from(more);
            }
        }
        for ware in WARES.iter().filter(|ware| self.ledger.bought.has(ware.bit)) {
            if !self.was_given(ware) {
                meat -= i32::from(ware.price);
            }
        }
        meat.clamp(0, u16::MAX.into()) as u16
    }

    /// Whether a ware is for sale, at any price.
    #[inline(never)]
    pub fn is_offered(&self, ware: &Ware) -> bool {
        let is_far = matches!(ware.prize, Prize::Start(scenery) if scenery > self.ledger.reached);
        !is_far && !self.has_ware(ware)
    }

    /// The cheapest of those.
    #[inline(never)]
    pub fn next_ware(&self) -> Option<&'static Ware> {
        WARES.iter().fold(None, |cheapest: Option<&Ware>, ware| {
            let is_cheaper = cheapest.is_none_or(|it| ware.price < it.price);
            if is_cheaper && self.is_offered(ware) { Some(ware) } else { cheapest }
        })
    }

    /// Returns whether the larder had the price.
    pub fn buy(&mut self, ware: &Ware) -> bool {
        let is_sold = self.is_offered(ware) && ware.price <= self.larder();
        if is_sold {
            self.ledger.bought.add(ware.bit);
        }
        is_sold
    }

    pub fn is_finale_open(&self) -> bool {
        self.ledger.done.shards() >= SHARDS_FOR_THE_FINALE
    }

    /// Whether it is open, and has not been run.
    #[inline(never)]
    pub fn is_finale_waiting(&self) -> bool {
        DEEDS.iter().any(|deed| deed.is_finale() && self.is_open(deed))
    }

    /// Whether a deed is still to do, and can be tried now.
    #[inline(never)]
    pub fn is_open(&self, deed: &Deed) -> bool {
        !self.has_done(deed)
            && deed.hero.is_none_or(|hero| self.owns(Prize::Wolf(hero)))
            && (!deed.is_finale() || self.is_finale_open())
    }

    /// The first such of a place, or of any. The table lists the easiest first.
    #[inline(never)]
    pub fn next_deed(&self, place: Option<Place>) -> Option<&'static Deed> {
        DEEDS.iter().find(|deed| place.is_none_or(|it| it == deed.place) && self.is_open(deed))
    }

    /// Likewise the first shard.
    #[inline(never)]
    pub fn next_shard(&self, place: Option<Place>) -> Option<&'static Deed> {
        let is_there = |deed: &Deed| place.is_none_or(|it| it == deed.place);
        DEEDS.iter().find(|deed| deed.is_shard() && is_there(deed) && self.is_open(deed))
    }

    /// How complete the game is. A deed or a shard counts 2, and a ware 1. The books count only through
    /// their deeds, since their last pages are a matter of luck.
    #[inline(never)]
    pub fn percent(&self) -> u16 {
        const ALL: u16 = (2 * DEEDS.len() + WARES.len()) as u16;
        let deeds = DEEDS.iter().filter(|deed| self.has_done(deed)).count();
        let wares = WARES.iter().filter(|ware| self.has_ware(ware)).count();
        (2 * deeds + wares) as u16 * 100 / ALL
    }

    pub fn fur(&self) -> Fur {
        let coat = Fur::COATS.get(usize::from(self.ledger.coat).wrapping_sub(1));
        coat.copied().unwrap_or(self.ledger.hero.fur())
    }

    /// The scenery that HUNT starts in.
    pub fn start(&self) -> u8 {
        self.ledger.start.min(super::tables::SCENERIES.len() as u8 - 1)
    }

    #[inline(never)]
    pub fn outfit(&self) -> Outfit {
        let mut withheld = Bits::default();
        for ware in &WARES {
            if let Prize::Item(id) = ware.prize
                && !self.has_ware(ware)
            {
                withheld.add(id.0);
            }
        }
        Outfit {
            hero: self.ledger.hero,
            fur: self.fur(),
            scenery: self.start(),
            withheld: withheld.0,
        }
    }
}
