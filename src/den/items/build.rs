//! What the wolf's items add up to. It is worked out at each pickup, so that a tick only reads it.

use super::{Charm, Events, Hook, ItemSet, Powers, Role, SYNERGIES, Stats, Style, Weapon};
use crate::{
    den::{shots::Quirks, space::PIXEL, wolf::POUNCE},
    outfit::Hero,
};
use heapless::Vec;

const BASE: Stats = Stats { hearts: 4, speed: 3, damage: 7, range: 3, rate: 3 };
const MOST_HEARTS: i16 = 12;
const MOST_STEPS: i16 = 9;
pub const MOST_COMPANIONS: usize = 4;
/// The most effects that wait for an event.
const MOST_HOOKS: usize = 48;
/// What a step past a limit, a companion too many or a power that the wolf was born with
/// adds to the damage instead.
const SPARE_DAMAGE: i16 = 2;

/// Stats as they are added up, before their limits. They have 16 bits, so that no sum overflows.
#[derive(Default)]
struct Sums {
    hearts: i16,
    speed: i16,
    damage: i16,
    range: i16,
    rate: i16,
}

impl Sums {
    #[inline(always)]
    fn add(&mut self, stats: &Stats) {
        self.hearts += i16::from(stats.hearts);
        self.speed += i16::from(stats.speed);
        self.damage += i16::from(stats.damage);
        self.range += i16::from(stats.range);
        self.rate += i16::from(stats.rate);
    }

    fn limited(&self) -> Stats {
        let mut spare = 0;
        let mut limit = |sum: i16, most: i16| {
            spare += (sum - most).max(0);
            sum.clamp(1, most) as i8
        };
        Stats {
            hearts: limit(self.hearts, MOST_HEARTS),
            speed: limit(self.speed, MOST_STEPS),
            range: limit(self.range, MOST_STEPS),
            rate: limit(self.rate, MOST_STEPS),
            damage: (self.damage + spare * SPARE_DAMAGE).clamp(3, i8::MAX.into()) as i8,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Build {
    /// The wolf's own, with every item's.
    pub stats: Stats,
    pub powers: Powers,
    pub weapon: Weapon,
    /// A pounce's speed in sixteenths of a pixel a tick, and the ticks from its start to the next's.
    pub leap: u8,
    pub breath: u8,
    /// A bit for each of [`SYNERGIES`] that is at work.
    pub synergies: u32,
    /// The pictures of what it wears on its head and on its back.
    pub worn: [Option<u8>; 2],
    pub companions: Vec<Charm, MOST_COMPANIONS, u8>,
    /// The events that some item or synergy waits for, and what they then do.
    pub awaited: Events,
    pub hooks: Vec<Hook, MOST_HOOKS, u8>,
}

impl Build {
    #[inline(never)]
    pub fn of(hero: Hero, items: &ItemSet) -> Self {
        let style = Style::of(hero);
        let (mut build, mut sums) =
            (Self { powers: style.powers, ..Self::default() }, Sums::default());
        sums.add(&BASE);
        sums.add(&style.stats);
        build.hook(style.hook);
        items.iter().for_each(|id| build.add(id.item(), style, &mut sums));
        build.leap = (u16::from(style.leap) * PIXEL as u16 / u16::from(POUNCE)) as u8;
        build.breath = if build.has(Powers::SPRING) { style.breath / 8 * 5 } else { style.breath };
        build.stats = sums.limited();
        build.weapon = Weapon::of(build.powers, build.stats);
        let mut bit = 1u32;
        for synergy in &SYNERGIES {
            if synergy.is_at_work(items, build.powers, build.weapon.kind) {
                build.synergies |= bit;
                synergy.change(&mut build.weapon);
                build.hook(synergy.hook);
            }
            bit = bit.wrapping_add(bit);
        }
        build
    }

    #[inline(never)]
    fn add(&mut self, item: &super::Item, style: &Style, sums: &mut Sums) {
        sums.add(&item.stats);
        self.powers |= item.powers;
        self.hook(item.hook);
        let mut is_spare = item.powers.intersects(style.powers);
        match item.charm {
            Some(Charm { role: Role::Head, picture, .. }) => self.worn[0] = Some(picture),
            Some(Charm { role: Role::Back, picture, .. }) => self.worn[1] = Some(picture),
            Some(companion) => is_spare |= self.companions.push(companion).is_err(),
            None => {}
        }
        if is_spare {
            sums.damage += SPARE_DAMAGE;
        }
    }

    fn hook(&mut self, hook: Option<Hook>) {
        if let Some(hook) = hook.filter(|hook| !(Events::PICKUP | Events::USE).contains(hook.event))
        {
            self.awaited |= hook.event;
            let _more_than_a_game_brings = self.hooks.push(hook);
        }
    }

    #[inline(always)]
    pub const fn has(&self, power: Powers) -> bool {
        self.powers.contains(power)
    }

    /// Whether something of the wolf's needs to know where the nearest foe is.
    pub fn seeks(&self) -> bool {
        self.weapon.quirks.contains(Quirks::HOMING)
            || !self.companions.is_empty()
            || !self.hooks.is_empty()
    }

    /// In half hearts.
    pub const fn full_health(&self) -> u8 {
        self.stats.hearts as u8 * 2
    }

    /// In sixteenths of a pixel a tick.
    pub const fn pace(&self) -> i16 {
        22 + 2 * self.stats.speed as i16
    }
}
