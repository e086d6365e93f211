//! The choice after a win: rest, gear or a recruit.

use super::{
    Bonus, Id, Journey, Leg, WOLVES, Wolf,
    tables::{BreedId, GearId},
};
use crate::dice::Dice;

pub(super) const OFFERS: usize = 4;
const FIRST_STREAM: u16 = 0x5D00;
/// After the first region's boss a pack smaller than this is offered a recruit, and after each
/// later one, a pack that is one larger.
const PACK_AFTER_A_BOSS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Offer {
    /// Heals all wounds.
    Rest,
    /// For a wolf to take in place of what it wears.
    Gear(Id, GearId),
    Recruit(BreedId),
}

impl Offer {
    /// The wolf that it is for, if it is gear.
    pub const fn wearer(self) -> Option<Id> {
        if let Self::Gear(id, _) = self { Some(id) } else { None }
    }
}

impl Journey {
    /// Draws the offers: rest if a wolf is wounded, a recruit if one is here, and gear for as
    /// many wolves as there is room for.
    #[inline(never)]
    pub fn find_offers(&mut self) {
        let (wins, count) = (self.tally.wins, self.pack.len() as u8);
        let dice = &mut Dice::stream(self.seed, FIRST_STREAM + u16::from(wins));
        self.offers.clear();
        self.offer(self.pack.iter().any(|wolf| wolf.wounds != 0).then_some(Offer::Rest));
        let has_recruit = match self.own_bonus() {
            Bonus::Stray => true,
            Bonus::Boss => self.pack.len() < PACK_AFTER_A_BOSS + usize::from(self.region()),
            _ => false,
        };
        let is_stray = |&breed: &BreedId| self.pack.iter().all(|wolf| wolf.breed != breed);
        let strays: heapless::Vec<_, WOLVES, u8> =
            BreedId::all().take(WOLVES).filter(is_stray).collect();
        let stray = Dice::stream(self.seed, FIRST_STREAM).pick(&strays).copied();
        self.offer(stray.filter(|_| has_recruit).map(Offer::Recruit));
        let first = dice.below(count.into()) as u8;
        for id in (first..count).chain(0..first).map(Id) {
            if !self.offers.is_full() {
                self.offer(self.find_gear(id, dice).map(|gear| Offer::Gear(id, gear)));
            }
        }
        self.offer(self.offers.is_empty().then_some(Offer::Rest));
    }

    fn offer(&mut self, offer: Option<Offer>) {
        let _dropped_if_full = offer.map(|offer| self.offers.push(offer));
    }

    /// Of two draws among the gear that betters a wolf's own, the later find.
    #[inline(never)]
    fn find_gear(&self, id: Id, dice: &mut Dice) -> Option<GearId> {
        let wolf = &self.pack[id.index()];
        let (role, worn) = (wolf.breed.get().role, wolf.gear.map(|gear| gear.get().from));
        let suits = |gear: &GearId| {
            let row = gear.get();
            row.role == role && worn[row.worn as usize] < row.from && row.from <= self.tally.wins
        };
        let suited: heapless::Vec<_, 255, u8> = GearId::all().filter(suits).collect();
        let (one, other) = (*dice.pick(&suited)?, *dice.pick(&suited)?);
        Some(if other.get().from > one.get().from { other } else { one })
    }

    /// The wolf that an offer of gear or a recruit would give.
    #[inline(never)]
    pub fn preview(&self, offer: Offer) -> Option<Wolf> {
        match offer {
            Offer::Rest => None,
            Offer::Gear(id, gear) => {
                let mut wolf = self.pack[id.index()];
                wolf.wear(gear);
                Some(wolf)
            }
            Offer::Recruit(breed) => Some(Wolf::new(breed, self.tally.wins)),
        }
    }

    /// Takes one of the offers. With a choice left, they have to be found again.
    #[inline(never)]
    pub fn take(&mut self, offer: Offer) {
        match offer {
            Offer::Rest => self.pack.iter_mut().for_each(|wolf| wolf.wounds = 0),
            Offer::Gear(id, gear) => {
                self.pack[id.index()].wear(gear);
                self.tally.gear_found += 1;
            }
            Offer::Recruit(breed) => drop(self.pack.push(Wolf::new(breed, self.tally.wins))),
        }
        self.leg = match self.leg {
            Leg::Rewards(choices @ 2..) => Leg::Rewards(choices - 1),
            _ => Leg::Map,
        };
    }
}
