//! What the wolf's items add up to. It is worked out at each pickup, so that a tick only reads it.

use super::{Events, ItemId, ItemSet, Powers, Stats, Weapon};
use heapless::Vec;

const BASE: Stats = Stats { hearts: 4, speed: 3, damage: 7, range: 3, rate: 3 };

#[derive(Clone, Debug, Default, Hash)]
pub struct Build {
    /// The wolf's own, with every item's.
    pub stats: Stats,
    pub powers: Powers,
    pub weapon: Weapon,
    /// The events that some item waits for, and those items.
    pub awaited: Events,
    pub hooked: Vec<ItemId, 64, u8>,
}

impl Build {
    pub fn of(items: &ItemSet) -> Self {
        let mut build = Self { stats: BASE, ..Self::default() };
        let stats = &mut build.stats;
        for id in items.iter() {
            let item = id.item();
            stats.hearts = stats.hearts.saturating_add(item.stats.hearts);
            stats.speed = stats.speed.saturating_add(item.stats.speed);
            stats.damage = stats.damage.saturating_add(item.stats.damage);
            stats.range = stats.range.saturating_add(item.stats.range);
            stats.rate = stats.rate.saturating_add(item.stats.rate);
            build.powers |= item.powers;
            let lasting = item.hook.map(|hook| hook.event - Events::PICKUP - Events::USE);
            if let Some(event) = lasting.filter(|event| !event.is_empty()) {
                build.awaited |= event;
                let _one_for_each_item = build.hooked.push(id);
            }
        }
        *stats = Stats {
            hearts: stats.hearts.clamp(1, 12),
            speed: stats.speed.clamp(1, 9),
            damage: stats.damage.clamp(3, 40),
            range: stats.range.clamp(1, 9),
            rate: stats.rate.clamp(1, 9),
        };
        build.weapon = Weapon::of(build.powers, build.stats);
        build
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
