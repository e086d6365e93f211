//! A wolf between fights: its gear, its wounds, and its growth by use.

use super::{
    Fighter, Stats,
    tables::{AbilityId, BreedId, GearId, Stat},
};

/// Uses of a stat that raise it by a point.
const USES_A_POINT: u8 = 3;
/// The uses of a stat that count in one fight, so that dragging one out gains nothing.
const USES_A_FIGHT: u8 = 3;
const HEALTH_A_WIN: u16 = 2;
const HEALTH_A_STRENGTH: u16 = 1;
/// One part in so many of the harm that a wolf takes stays as wounds, and as much of its health
/// again if it falls.
const HARM_A_WOUND: u16 = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Wolf {
    pub breed: BreedId,
    /// Its fang and its charm.
    pub gear: [GearId; 2],
    /// The health that it lacks until it rests.
    pub wounds: u16,
    /// Points gained by use.
    grown: Stats,
    /// Uses towards the next points.
    practice: Stats,
    wins: u8,
}

rimekit::stored!(Wolf { breed, gear, wounds, grown, practice, wins });

/// What a wolf gained from a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Growth {
    pub wounds: u16,
    pub stats: Stats,
    pub learnt: Option<AbilityId>,
}

impl Wolf {
    /// One that joins late is as grown as if it had used its attack in each of the pack's wins.
    #[inline(never)]
    pub fn new(breed: BreedId, wins: u8) -> Self {
        let row = breed.get();
        let gear = [row.fang, row.charm].map(Option::unwrap_or_default);
        let mut wolf = Self { breed, gear, wins, ..Self::default() };
        let stat = row.attack.get().stat;
        // Its first fight always shows what use does.
        (wolf.grown[stat], wolf.practice[stat]) = (wins, USES_A_POINT - 1);
        wolf
    }

    #[inline(never)]
    pub fn stats(&self) -> Stats {
        let own = self.breed.get().stats().plus(self.grown);
        self.gear.iter().fold(own, |stats, gear| stats.plus(gear.get().stats()))
    }

    /// With no wounds.
    #[inline(never)]
    pub fn health(&self) -> u16 {
        let own = self.breed.get().health
            + u16::from(self.wins) * HEALTH_A_WIN
            + u16::from(self.grown[Stat::Strength]) * HEALTH_A_STRENGTH;
        self.gear.iter().fold(own, |health, gear| health + gear.get().health)
    }

    /// Wounds never take more than half.
    #[inline(never)]
    fn wounded_health(&self) -> u16 {
        let health = self.health();
        health - self.wounds.min(health / 2)
    }

    /// Of its gear's abilities and its howl, it knows those that it has grown to.
    #[inline(never)]
    pub fn fighter(&self) -> Fighter {
        let (row, stats) = (self.breed.get(), self.stats());
        let [fang, charm] = self.gear.map(GearId::get);
        let mut fighter = Fighter::new(self.breed, self.wounded_health(), stats);
        fighter.wounds = self.health() - fighter.health;
        let gear = [fang.first, fang.second, charm.first, charm.second];
        for ability in gear.into_iter().chain(row.second) {
            if ability.get().needs <= stats[ability.get().stat] {
                fighter.learn(ability);
            }
        }
        fighter
    }

    pub fn wear(&mut self, gear: GearId) {
        self.gear[gear.get().worn as usize] = gear;
    }

    /// After a win or a retreat, given the fighter that it was.
    #[inline(never)]
    pub fn grow(&mut self, fighter: &Fighter) -> Growth {
        let mut stats = Stats::default();
        for stat in Stat::ALL {
            let uses = self.practice[stat] + fighter.practice[stat].min(USES_A_FIGHT);
            (stats[stat], self.practice[stat]) = (uses / USES_A_POINT, uses % USES_A_POINT);
        }
        (self.grown, self.wins) = (self.grown.plus(stats), self.wins.saturating_add(1));
        let fall = if fighter.stands() { 0 } else { self.health() };
        let wounds = fighter.wounds + fighter.harm.saturating_add(fall) / HARM_A_WOUND;
        self.wounds = wounds.min(self.health() / 2);
        let grown = self.fighter();
        let mut abilities = grown.skills().map(|skill| skill.ability);
        let learnt = abilities.find(|&ability| !fighter.knows(ability));
        Growth { wounds: self.wounds.saturating_sub(fighter.wounds), stats, learnt }
    }
}
