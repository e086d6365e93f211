//! What the wolf spits: the first weapon by priority, the traits that the others lend it, and
//! then the modifiers in order.

use super::{Powers, Stats};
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
}

/// By priority, each with the trait that it lends to one that beats it.
const PRIORITY: [(Powers, Quirks); 6] = [
    (Powers::RING, Quirks::SOAR),
    (Powers::BEAM, Quirks::PIERCE),
    (Powers::BOMBS, Quirks::FOURTH_BLASTS),
    (Powers::CHARGE, Quirks::FOURTH_CRUSHES),
    (Powers::CLAW, Quirks::CLOSE),
    // It lends its haste.
    (Powers::FLURRY, Quirks::empty()),
];

/// In the order that they apply. A plain shard takes the look of the last.
const MODIFIERS: [(Powers, Quirks, Option<Look>); 10] = [
    (Powers::REAR, Quirks::REAR, None),
    (Powers::HEAVY, Quirks::HEAVY, Some(Look::Orb)),
    (Powers::BOUNCE, Quirks::BOUNCE, Some(Look::Pebble)),
    (Powers::SWELL, Quirks::SWELL, Some(Look::Sleet)),
    (Powers::PIERCE, Quirks::PIERCE, Some(Look::Star)),
    (Powers::HOMING, Quirks::HOMING, Some(Look::Wisp)),
    (Powers::SPLIT, Quirks::SPLIT, Some(Look::BigShard)),
    (Powers::SHIELD, Quirks::SHIELD, Some(Look::Bubble)),
    (Powers::FROST, Quirks::FROST, Some(Look::Flake)),
    (Powers::BURN, Quirks::BURN, Some(Look::Flame)),
];

/// Ticks between shards at each rate.
const DELAYS: [u8; 10] = [28, 25, 21, 18, 16, 14, 13, 12, 11, 10];
/// The same for a flurry.
const FLURRY_DELAYS: [u8; 10] = [13, 12, 11, 10, 9, 8, 7, 6, 5, 4];

impl Weapon {
    pub(super) fn of(powers: Powers, stats: Stats) -> Self {
        let mut held = PRIORITY.iter().filter(|(kind, _)| powers.contains(*kind));
        let mut weapon = Self::bare(held.next().map_or(Powers::empty(), |first| first.0), stats);
        for &(loser, lent) in held {
            if loser == Powers::FLURRY {
                weapon.delay -= weapon.delay / 5;
            } else {
                weapon.gain(lent);
            }
        }
        for &(power, quirk, look) in &MODIFIERS {
            if powers.contains(power) {
                weapon.gain(quirk);
                weapon.restyle(look.unwrap_or(weapon.look));
            }
        }
        if powers.contains(Powers::BOUNCE) {
            weapon.life += weapon.life / 2;
        }
        for (power, more, sixteenths) in [(Powers::TWIN, 1, 11), (Powers::TRIPLE, 2, 10)] {
            if powers.contains(power) {
                weapon.fan += more;
                weapon.scale_damage(sixteenths);
            }
        }
        weapon
    }

    /// A trait that it has already adds a fifth to its damage, so that no item is wasted.
    fn gain(&mut self, quirk: Quirks) {
        if self.quirks.contains(quirk) {
            self.scale_damage(19);
        }
        self.quirks |= quirk;
    }

    /// Rounds up.
    pub(super) fn scale_damage(&mut self, sixteenths: u8) {
        self.damage = ((i32::from(self.damage) * i32::from(sixteenths) + 15) >> 4).min(999) as i16;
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
                let delay = delay + delay / 2;
                Self { damage: damage * 7 / 4, delay, life: life + life / 2, ..ring }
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
            Powers::CLAW => {
                let claw = Self { look: Look::ClawAcross, quirks: Quirks::PIERCE, ..shard };
                Self { damage: damage * 7 / 4, reach: 13 * PIXEL, life: life / 2 - 4, ..claw }
            }
            Powers::FLURRY => {
                let delay = FLURRY_DELAYS[stats.rate as usize];
                Self { look: Look::Sleet, damage: damage * 3 / 4, life: life - 10, delay, ..shard }
            }
            _ => shard,
        }
    }
}
