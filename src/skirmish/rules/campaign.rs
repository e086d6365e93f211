//! The pack's way through the ladder, or through one room of the Den.

use super::{
    Battle, Fighter, Growth, Id, Side, WOLVES, Wolf,
    tables::{BreedId, FightId, GearId, Place},
};
use crate::dice::{Dice, Seed};
use heapless::Vec;

const OFFERS: usize = 3;
const POINTS_A_WIN: u16 = 100;
const POINTS_A_STANDING_WOLF: u16 = 10;
/// For each round under `PAR_ROUNDS` that a win takes.
const POINTS_A_SPARE_ROUND: u16 = 10;
const PAR_ROUNDS: u8 = 9;
/// The first of the seed's streams that choose foes and gear, one for each fight.
const FIRST_STREAM: u16 = 0x5C00;

/// A piece of gear that a wolf may take in place of what it wears.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    pub wolf: Id,
    pub gear: GearId,
}

#[derive(Clone, Debug, Hash)]
pub struct Campaign {
    pub seed: Seed,
    pub fight: FightId,
    pub wins: u8,
    pub score: u16,
    pub pack: Vec<Wolf, WOLVES, u8>,
    /// What each wolf gained from the last win.
    pub growth: [Growth; WOLVES],
    pub offers: Vec<Offer, OFFERS, u8>,
    /// Made afresh for each fight, so that its foes do not depend on how the last one went.
    pub dice: Dice,
}

fn fights(place: Place) -> impl Iterator<Item = FightId> + Clone {
    FightId::all().filter(move |fight| fight.get().place == place)
}

impl Campaign {
    pub fn ladder(seed: Seed) -> Self {
        Self::at(seed, fights(Place::Ladder).next().unwrap_or_default(), 0)
    }

    /// The Den's `visit`th Skirmish, from 0, for a pack that has won `wins` of those before it.
    pub fn room(seed: Seed, visit: u8, wins: u8) -> Self {
        let fight = fights(Place::Den).take(usize::from(visit) + 1).last();
        Self::at(seed, fight.unwrap_or_default(), wins)
    }

    /// At any fight, with a pack as grown as one that joins after so many wins.
    pub fn at(seed: Seed, fight: FightId, wins: u8) -> Self {
        let (pack, offers, growth) = (Vec::new(), Vec::new(), Default::default());
        Self { seed, fight, wins, score: 0, pack, growth, offers, dice: Dice::new(seed) }
    }

    pub fn is_ladder(&self) -> bool {
        self.fight.get().place == Place::Ladder
    }

    pub fn ladder_length() -> u8 {
        fights(Place::Ladder).count() as u8
    }

    /// The fight after this one, which only the ladder has.
    #[inline(never)]
    pub fn next_fight(&self) -> Option<FightId> {
        fights(Place::Ladder).skip_while(|&fight| fight != self.fight).nth(1)
    }

    /// Sets up the current fight, with everyone at full health.
    pub fn begin(&mut self, battle: &mut Battle) {
        let fight = self.fight.get();
        self.dice = Dice::stream(self.seed, FIRST_STREAM + u16::from(self.wins));
        let wolves = fight.wolves.saturating_add(if self.is_ladder() { 0 } else { self.wins });
        for breed in BreedId::all().take(wolves.into()).skip(self.pack.len()) {
            let _five_at_most = self.pack.push(Wolf::new(breed, self.wins));
        }
        *battle = Battle::default();
        battle.level = fight.level;
        for wolf in &self.pack {
            battle.enter(Side::Pack, &wolf.fighter());
        }
        for choices in fight.foes {
            if let Some(&breed) = self.dice.pick(choices) {
                battle.enter(Side::Foes, &Fighter::foe(breed, fight.level));
            }
        }
    }

    /// Scores a won battle.
    pub fn win(&mut self, battle: &Battle) {
        let points = POINTS_A_WIN
            + u16::from(battle.count(Side::Pack)) * POINTS_A_STANDING_WOLF
            + u16::from(PAR_ROUNDS.saturating_sub(battle.round())) * POINTS_A_SPARE_ROUND;
        (self.score, self.wins) = (self.score.saturating_add(points), self.wins.saturating_add(1));
    }

    /// Lets one wolf grow from a won battle. That is as much work as a tick has time for.
    pub fn grow(&mut self, battle: &Battle, id: Id) {
        if let Some(wolf) = self.pack.get_mut(id.index()) {
            self.growth[id.index()] = wolf.grow(&battle[id]);
        }
    }

    /// Draws the gear on offer after a win: one piece each for up to three wolves.
    pub fn find_gear(&mut self) {
        self.offers.clear();
        let count = self.pack.len() as u8;
        let first = self.dice.below(count.into()) as u8;
        for id in (first..count).chain(0..first).map(Id) {
            let (wolf, wins) = (&self.pack[id.index()], self.wins);
            let mut suited = GearId::all().filter(|gear| {
                let row = gear.get();
                let worn = wolf.gear[row.worn as usize].get();
                row.role == wolf.breed.get().role && worn.from < row.from && row.from <= wins
            });
            let choice = self.dice.below(suited.clone().count() as u16);
            if let Some(gear) = suited.nth(choice.into()) {
                let _three_at_most = self.offers.push(Offer { wolf: id, gear });
            }
        }
    }

    /// Moves on to the next fight, with the offer of this number if there is one.
    pub fn move_on(&mut self, offer: u8) {
        if let Some(offer) = self.offers.get(usize::from(offer)) {
            self.pack[offer.wolf.index()].wear(offer.gear);
        }
        self.fight = self.next_fight().unwrap_or(self.fight);
    }
}
