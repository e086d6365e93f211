//! What the wolf spits: the first weapon by priority, then the modifiers in order, then synergies.

use super::{Powers, SYNERGIES, Stats};
use crate::den::{
    shots::{Look, Quirks},
    space::PIXEL,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Weapon {
    /// Which of the weapons it is; empty for plain shards.
    pub kind: Powers,
    pub look: Look,
    pub quirks: Quirks,
    pub damage: i16,
    /// How near to a foe's edge a shot hits.
    pub reach: i16,
    /// In sixteenths of a pixel a tick.
    pub speed: u8,
    /// Ticks that a shot flies.
    pub life: u8,
    /// Ticks from one attack to the next.
    pub delay: u8,
    /// Whether the delay is spent holding the button before the attack, not resting after it.
    pub charged: bool,
    /// Shots side by side.
    pub fan: u8,
    /// Fans one behind the other.
    pub burst: u8,
    /// A bit for each of [`SYNERGIES`] that is at work.
    pub synergies: u16,
}

const PRIORITY: [Powers; 4] = [Powers::RING, Powers::BEAM, Powers::BOMBS, Powers::CHARGE];
const WEAPONS: Powers = Powers::RING.union(Powers::BEAM).union(Powers::BOMBS).union(Powers::CHARGE);

/// In the order that they apply. A plain shard takes the look of the last.
const MODIFIERS: [(Powers, Quirks, Look); 5] = [
    (Powers::PIERCE, Quirks::PIERCE, Look::Star),
    (Powers::HOMING, Quirks::HOMING, Look::Wisp),
    (Powers::SPLIT, Quirks::SPLIT, Look::BigShard),
    (Powers::SHIELD, Quirks::SHIELD, Look::Bubble),
    (Powers::FROST, Quirks::FROST, Look::Flake),
];

/// Ticks between shards at each rate.
const DELAYS: [u8; 10] = [28, 25, 21, 18, 16, 14, 12, 11, 10, 9];

impl Weapon {
    pub(super) fn of(powers: Powers, stats: Stats) -> Self {
        let kind = PRIORITY.into_iter().find(|&kind| powers.contains(kind)).unwrap_or_default();
        let mut weapon = Self::bare(kind, stats);
        for (_, quirk, look) in MODIFIERS.into_iter().filter(|(power, ..)| powers.contains(*power))
        {
            weapon.quirks |= quirk;
            weapon.restyle(look);
        }
        if powers.contains(Powers::TWIN) {
            (weapon.fan, weapon.damage) = (2, weapon.damage - weapon.damage / 4);
        }
        for (index, synergy) in SYNERGIES.iter().enumerate() {
            let suits = !synergy.needs.intersects(WEAPONS) || synergy.needs.intersects(kind);
            if suits && powers.contains(synergy.needs) {
                weapon.synergies |= 1 << index;
                weapon.quirks |= synergy.quirks;
                (synergy.change)(&mut weapon);
            }
        }
        weapon
    }

    /// Gives a plain shard a look; the other weapons keep theirs.
    pub(super) fn restyle(&mut self, look: Look) {
        if self.kind.is_empty() {
            self.look = look;
        }
    }

    fn bare(kind: Powers, stats: Stats) -> Self {
        let (damage, delay) = (i16::from(stats.damage), DELAYS[stats.rate as usize]);
        let life = 24 + 4 * stats.range as u8;
        let shard = Self {
            kind,
            look: if damage >= 12 { Look::BigShard } else { Look::Shard },
            damage,
            reach: 4 * PIXEL,
            speed: 64,
            life,
            delay,
            fan: 1,
            burst: 1,
            ..Self::default()
        };
        let charged = Self { charged: true, delay: delay * 2, ..shard };
        match kind {
            Powers::RING => {
                let quirks = Quirks::PIERCE | Quirks::SOAR;
                let ring = Self { look: Look::Ring, quirks, reach: 9 * PIXEL, speed: 44, ..shard };
                Self { damage: damage * 2, delay: delay + delay / 2, life: life + life / 2, ..ring }
            }
            Powers::BEAM => {
                let beam = Self { look: Look::BeamAcross, quirks: Quirks::PIERCE, ..charged };
                Self { damage: damage * 2 / 3, speed: 127, life: life * 2 / 3, burst: 6, ..beam }
            }
            Powers::BOMBS => {
                let bomb = Self { look: Look::Hail, quirks: Quirks::BLAST, speed: 52, ..shard };
                Self { damage: damage * 5 / 2, delay: delay * 2, ..bomb }
            }
            Powers::CHARGE => {
                Self { look: Look::Orb, damage: damage * 3, reach: 7 * PIXEL, speed: 80, ..charged }
            }
            _ => shard,
        }
    }
}
