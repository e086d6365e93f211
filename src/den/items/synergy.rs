//! The pairs of `res/den/synergies.csv`, which make something of their own.

use super::{Hook, ItemId, ItemSet, Powers, Weapon};
use crate::den::shots::{Look, Quirks};

#[derive(Debug)]
pub struct Synergy {
    pub name: &'static str,
    pub says: &'static str,
    /// If it names weapons, one of them must be the one in use.
    pub powers: Powers,
    pub items: &'static [ItemId],
    /// A weapon keeps its own look, unless the synergy names it.
    pub(super) look: Option<Look>,
    pub(super) gains: Quirks,
    pub(super) loses: Quirks,
    /// Shots added side by side, and one behind the other.
    pub(super) fan: u8,
    pub(super) burst: i8,
    /// In sixteenths of what they were.
    pub(super) damage: u8,
    pub(super) speed: u8,
    pub(super) life: u8,
    pub(super) delay: u8,
    pub hook: Option<Hook>,
}

impl Synergy {
    /// Whether this item is one of its parts.
    pub fn takes(&self, id: ItemId) -> bool {
        self.powers.intersects(id.item().powers) || self.items.contains(&id)
    }

    pub(super) fn is_at_work(&self, items: &ItemSet, powers: Powers, weapon: Powers) -> bool {
        powers.contains(self.powers)
            && self.items.iter().all(|&id| items.has(id))
            && (!self.powers.intersects(Powers::WEAPONS) || self.powers.intersects(weapon))
    }

    pub(super) fn change(&self, weapon: &mut Weapon) {
        match self.look {
            Some(look) if self.powers.intersects(Powers::WEAPONS) => weapon.look = look,
            Some(look) => weapon.restyle(look),
            None => {}
        }
        weapon.quirks = (weapon.quirks | self.gains) - self.loses;
        weapon.fan += self.fan;
        weapon.burst = weapon.burst.saturating_add_signed(self.burst).max(1);
        weapon.scale_damage(self.damage);
        let scaled = |value: u8, sixteenths: u8, most: u16| {
            ((u16::from(value) * u16::from(sixteenths)) >> 4).clamp(2, most) as u8
        };
        weapon.speed = scaled(weapon.speed, self.speed, 127);
        weapon.life = scaled(weapon.life, self.life, 200);
        weapon.delay = scaled(weapon.delay, self.delay, 200);
    }
}
