//! One fighter, wolf or foe: both are the same to the rules.

use super::tables::{AbilityId, Aim, Breed, BreedId, Buff, BuffId, Kind, Stat};
use core::ops::{Index, IndexMut, Range};

pub const WOLVES: usize = 5;
/// The wolves and the cub.
const PACK: u8 = WOLVES as u8 + 1;
/// The pack and twelve foes, summons included.
pub const FIGHTERS: usize = PACK as usize + 12;
pub const SKILLS: usize = 6;
const BUFFS: usize = 4;
const LARGEST_AMOUNT: u16 = 999;

/// A fighter's place in a battle: the wolves first, then the cub, then the foes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Pack,
    Foes,
}

impl Id {
    pub const CUB: Self = Self(WOLVES as u8);
    /// The caller, in a fight that has one.
    pub const FIRST_FOE: Self = Self(PACK);

    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..FIGHTERS as u8).map(Self)
    }

    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub const fn side(self) -> Side {
        if self.0 < PACK { Side::Pack } else { Side::Foes }
    }

    /// Its one place, as the targets of a blow.
    pub(super) const fn alone(self) -> Range<u8> {
        self.0..self.0 + 1
    }

    /// The side that an ability of this fighter's works on.
    pub const fn side_for(self, aim: Aim) -> Side {
        if aim.is_hostile() { self.side().other() } else { self.side() }
    }
}

impl Side {
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Pack => Self::Foes,
            Self::Foes => Self::Pack,
        }
    }

    pub const fn places(self) -> Range<u8> {
        match self {
            Self::Pack => 0..PACK,
            Self::Foes => PACK..FIGHTERS as u8,
        }
    }
}

/// A number for each of strength, wit and agility.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stats(pub [u8; 3]);

impl Index<Stat> for Stats {
    type Output = u8;

    fn index(&self, stat: Stat) -> &u8 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut u8 {
        &mut self.0[stat as usize]
    }
}

rimekit::stored!(Stats { 0 });

impl Stats {
    #[must_use]
    pub fn plus(self, more: Self) -> Self {
        Self(Stat::ALL.map(|stat| self[stat].saturating_add(more[stat])))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Order {
    pub ability: AbilityId,
    pub target: Id,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Skill {
    pub ability: AbilityId,
    /// Round ends until it can be used again.
    pub rest: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Held {
    buff: BuffId,
    rounds: u8,
}

/// With no health it is an empty place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Fighter {
    pub breed: BreedId,
    pub health: u16,
    /// The most that it can be healed to.
    pub full_health: u16,
    /// What earlier fights have taken from that.
    pub wounds: u16,
    /// All the health that it has lost in this fight, whether or not it was healed.
    pub harm: u16,
    pub shield: u16,
    pub stats: Stats,
    pub slots: u8,
    /// The speed before buffs and haste.
    pub pace: i16,
    /// Its plain attack first, and no gaps.
    pub skills: [Option<Skill>; SKILLS],
    pub order: Order,
    /// Whether it began an area attack, which its next turn releases.
    pub winding: bool,
    /// Uses of each stat in this fight.
    pub practice: Stats,
    /// The oldest first, and no gaps.
    pub(super) engaged: [Option<Id>; 3],
    pub(super) acted: bool,
    /// Attacks in this round that found it with no free slot.
    pub(super) pressed: u8,
    /// Rises with each attack on it that could be dodged, until one is.
    pub(super) wariness: u8,
    buffs: [Option<Held>; BUFFS],
}

/// So many eighths of an amount, rounded, and never less than an eighth.
pub(super) fn eighths(amount: u16, eighths: i16) -> u16 {
    ((amount.min(LARGEST_AMOUNT) * eighths.clamp(1, 64) as u16 + 4) >> 3).min(LARGEST_AMOUNT)
}

impl Fighter {
    #[inline(never)]
    pub(super) fn new(breed: BreedId, health: u16, stats: Stats) -> Self {
        let &Breed { slots, speed, attack, r#trait, .. } = breed.get();
        let mut fighter =
            Self { breed, health, full_health: health, stats, slots, ..Self::default() };
        fighter.pace = speed + i16::from(stats[Stat::Agility] / 4);
        fighter.order.ability = attack;
        fighter.learn(attack);
        if let Some(buff) = r#trait {
            fighter.give(buff);
        }
        fighter
    }

    /// Each level adds an eighth to a foe's health, and every second one a point to its stats.
    pub fn foe(breed: BreedId, level: u8) -> Self {
        let row = breed.get();
        let health = eighths(row.health, 8 + i16::from(level));
        let mut foe = Self::new(breed, health, row.stats().plus(Stats([level / 2; 3])));
        [row.second, row.third].into_iter().flatten().for_each(|ability| foe.learn(ability));
        foe
    }

    #[inline(never)]
    pub(super) fn learn(&mut self, ability: AbilityId) {
        if !self.knows(ability)
            && let Some(free) = self.skills.iter_mut().find(|skill| skill.is_none())
        {
            *free = Some(Skill { ability, rest: 0 });
        }
    }

    #[inline(never)]
    pub fn knows(&self, ability: AbilityId) -> bool {
        self.skills().any(|skill| skill.ability == ability)
    }

    /// The place of an ability among its skills.
    #[inline(never)]
    pub fn place_of(&self, ability: AbilityId) -> u8 {
        self.skills().position(|skill| skill.ability == ability).unwrap_or(0) as u8
    }

    pub const fn stands(&self) -> bool {
        self.health != 0
    }

    pub const fn missing_health(&self) -> u16 {
        self.full_health - self.health
    }

    pub fn engaged(&self) -> impl Iterator<Item = Id> {
        self.engaged.iter().map_while(|id| *id)
    }

    pub fn has_free_slot(&self) -> bool {
        self.engaged.get(usize::from(self.slots) - 1).is_some_and(Option::is_none)
    }

    pub fn skills(&self) -> impl Iterator<Item = Skill> {
        self.skills.iter().map_while(|skill| *skill)
    }

    /// Whether an ability can be this round's order.
    #[inline(never)]
    pub fn can_order(&self, ability: AbilityId) -> bool {
        ability.get().kind != Kind::Passive
            && self.skills().any(|s| s == Skill { ability, rest: 0 })
    }

    /// The newest last.
    pub fn buffs(&self) -> impl Iterator<Item = BuffId> {
        self.buffs.iter().map_while(|held| Some(held.as_ref()?.buff))
    }

    /// The round ends that a buff of its own has yet to last; 0 is for good.
    pub fn rounds_left(&self, buff: BuffId) -> u8 {
        self.buffs.iter().flatten().find(|held| held.buff == buff).map_or(0, |held| held.rounds)
    }

    /// The damage, healing or shielding of an ability, before a flank and the target's guard.
    #[inline(never)]
    pub fn amount(&self, ability: AbilityId) -> u16 {
        let row = ability.get();
        let amount = eighths(row.power, 8 + i16::from(self.stats[row.stat]));
        if row.kind.harms() { eighths(amount, 8 + self.bonus(|buff| buff.might)) } else { amount }
    }

    pub fn has(&self, buff: BuffId) -> bool {
        self.buffs().any(|held| held == buff)
    }

    /// Whether nothing can stun it.
    #[inline(never)]
    pub(super) fn is_steady(&self) -> bool {
        self.buffs().any(|buff| buff.get().steady)
    }

    pub(super) fn bonus(&self, of: impl Fn(&Buff) -> i16) -> i16 {
        self.buffs().map(|buff| of(buff.get())).sum()
    }

    /// Its speed in this round, with its order as it stands.
    pub fn speed(&self) -> i16 {
        self.pace + self.bonus(|buff| buff.speed) + self.order.ability.get().haste
    }

    /// A buff that it already has starts afresh. With no room, the oldest that would end goes.
    #[inline(never)]
    pub fn give(&mut self, buff: BuffId) {
        self.remove(buff);
        if self.buffs[BUFFS - 1].is_some() {
            let oldest = self.buffs().find(|held| held.get().rounds != 0);
            self.keep_buffs(|held| Some(held.buff) != oldest);
        }
        if let Some(free) = self.buffs.iter_mut().find(|held| held.is_none()) {
            *free = Some(Held { buff, rounds: buff.get().rounds });
        }
    }

    #[inline(never)]
    pub(super) fn remove(&mut self, buff: BuffId) {
        self.keep_buffs(|held| held.buff != buff);
    }

    fn keep_buffs(&mut self, mut keep: impl FnMut(&mut Held) -> bool) {
        let mut kept = 0;
        for index in 0..BUFFS {
            let Some(mut held) = self.buffs[index].take() else { break };
            if keep(&mut held) {
                self.buffs[kept] = Some(held);
                kept += 1;
            }
        }
    }

    /// Gives it its fury in place of its trait, once it is below half its health. Returns that buff
    /// if this is the moment.
    pub(super) fn enrage(&mut self) -> Option<BuffId> {
        let Breed { r#trait, fury, .. } = *self.breed.get();
        let fury = fury.filter(|&fury| self.health < self.missing_health() && !self.has(fury))?;
        r#trait.into_iter().for_each(|buff| self.remove(buff));
        self.give(fury);
        Some(fury)
    }

    /// Turns a passive ability on or off, which takes no turn.
    pub fn switch(&mut self, passive: AbilityId) {
        match passive.get().buff.filter(|_| passive.get().kind == Kind::Passive) {
            Some(buff) if self.has(buff) => self.remove(buff),
            Some(buff) => self.give(buff),
            None => {}
        }
    }

    /// Counts a use towards growth, and starts the ability's rest.
    pub(super) fn spend(&mut self, ability: AbilityId) {
        let row = ability.get();
        self.practice[row.stat] = self.practice[row.stat].saturating_add(1);
        if row.rest != 0 {
            let skills = self.skills.iter_mut().flatten();
            skills.filter(|skill| skill.ability == ability).for_each(|s| s.rest = row.rest + 1);
        }
    }

    /// The end of a round.
    pub(super) fn age(&mut self) {
        for skill in self.skills.iter_mut().map_while(Option::as_mut) {
            skill.rest = skill.rest.saturating_sub(1);
        }
        self.keep_buffs(|held| {
            let was = held.rounds;
            held.rounds = was.saturating_sub(1);
            was != 1
        });
    }
}
