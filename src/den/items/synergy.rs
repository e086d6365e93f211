//! Pairs of items that make something of their own.

use super::{Powers, Weapon};
use crate::den::shots::{Look, Quirks};

#[derive(Debug)]
pub struct Synergy {
    pub name: &'static str,
    pub says: &'static str,
    /// If it names weapons, one of them must be the one in use.
    pub needs: Powers,
    pub(super) quirks: Quirks,
    pub(super) change: fn(&mut Weapon),
}

pub static SYNERGIES: [Synergy; 13] = [
    Synergy {
        name: "NEEDLE",
        says: "EACH FOE PIERCED ADDS HARM",
        needs: Powers::PIERCE.union(Powers::HOMING),
        quirks: Quirks::GROW,
        change: |weapon| weapon.restyle(Look::Spark),
    },
    Synergy {
        name: "MIRROR",
        says: "STOPPED BOLTS FLY BACK",
        needs: Powers::SHIELD.union(Powers::HOMING),
        quirks: Quirks::REFLECT,
        change: |weapon| weapon.restyle(Look::Orb),
    },
    Synergy {
        name: "SHATTER",
        says: "THE SLAIN BURST INTO FLAKES",
        needs: Powers::FROST.union(Powers::SPLIT),
        quirks: Quirks::SHATTER,
        change: |weapon| weapon.restyle(Look::Crystal),
    },
    Synergy {
        name: "SCATTER",
        says: "A BREATH OF FIVE SHARDS",
        needs: Powers::CHARGE.union(Powers::SPLIT),
        quirks: Quirks::empty(),
        change: |weapon| {
            (weapon.look, weapon.fan, weapon.damage) = (Look::Star, 5, weapon.damage / 2);
            weapon.quirks -= Quirks::SPLIT;
        },
    },
    Synergy {
        name: "LANCE",
        says: "THROUGH FOES AND ROCKS ALIKE",
        needs: Powers::CHARGE.union(Powers::PIERCE),
        quirks: Quirks::SOAR,
        change: |weapon| {
            (weapon.look, weapon.speed) = (Look::Lance, 120);
            weapon.damage += weapon.damage / 3;
        },
    },
    Synergy {
        name: "SEEKER",
        says: "BOMBS HUNT OVER ROCKS",
        needs: Powers::BOMBS.union(Powers::HOMING),
        quirks: Quirks::SOAR,
        change: |weapon| (weapon.look, weapon.life) = (Look::Seeker, weapon.life * 2),
    },
    Synergy {
        name: "CLUSTER",
        says: "BOMBS THROW SPARKS",
        needs: Powers::BOMBS.union(Powers::SPLIT),
        quirks: Quirks::CLUSTER,
        change: |weapon| weapon.quirks -= Quirks::SPLIT,
    },
    Synergy {
        name: "AVALANCHE",
        says: "BOMBS FREEZE FOES SOLID",
        needs: Powers::BOMBS.union(Powers::FROST),
        quirks: Quirks::FREEZE,
        change: |weapon| weapon.look = Look::Crystal,
    },
    Synergy {
        name: "COMET",
        says: "THE BEAM ENDS IN A BOMB",
        needs: Powers::BEAM.union(Powers::BOMBS),
        quirks: Quirks::COMET,
        change: |_| {},
    },
    Synergy {
        name: "GLACIER",
        says: "THE BEAM FREEZES FOES SOLID",
        needs: Powers::BEAM.union(Powers::FROST),
        quirks: Quirks::FREEZE,
        change: |weapon| weapon.look = Look::IceAcross,
    },
    Synergy {
        name: "PRISM",
        says: "THE BEAM PARTS IN THREE",
        needs: Powers::BEAM.union(Powers::SPLIT),
        quirks: Quirks::empty(),
        change: |weapon| {
            (weapon.look, weapon.fan, weapon.burst) = (Look::Spark, 3, 4);
            weapon.quirks -= Quirks::SPLIT;
        },
    },
    Synergy {
        name: "BOOMERANG",
        says: "RINGS COME BACK AND HIT AGAIN",
        needs: Powers::RING.union(Powers::HOMING),
        quirks: Quirks::RETURN,
        change: |weapon| (weapon.look, weapon.life) = (Look::Boomerang, 90),
    },
    Synergy {
        name: "HALO",
        says: "THREE RINGS OF GOLD",
        needs: Powers::RING.union(Powers::BEAM),
        quirks: Quirks::empty(),
        change: |weapon| {
            (weapon.look, weapon.burst, weapon.speed) = (Look::Halo, 3, 72);
            (weapon.charged, weapon.delay) = (true, weapon.delay + weapon.delay / 2);
        },
    },
];
