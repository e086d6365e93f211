//! The word and the sound for each thing that happens in a round.

use crate::{
    skirmish::rules::{Impact, Manner, Mark, Side},
    sound::Effect,
};

impl Manner {
    pub const fn call(self) -> Option<&'static str> {
        Some(match self {
            Self::Plain => return None,
            Self::Engage => "Engage",
            Self::Intercept => "INTERCEPT!",
            Self::Flank => "FLANK!",
            Self::Rear => "REAR!",
            Self::Massive => "MASSIVE!",
            Self::WindUp => "WINDING UP!",
            Self::Stunned => "Dazed",
        })
    }
}

/// The word for an impact, and whether it is loud.
pub fn remark(impact: &Impact) -> Option<(&'static str, bool)> {
    Some(match impact.mark {
        _ if impact.interrupted => ("BROKEN!", true),
        Mark::Dodge => ("Dodge", false),
        Mark::Cold => ("Cold", false),
        Mark::Taunt => ("Taunted", false),
        Mark::Buff if !impact.direct => ("FURY!", true),
        _ => (impact.buff?.get().name, false),
    })
}

pub const fn sound(impact: &Impact) -> Effect {
    match (impact.mark, impact.target.side()) {
        _ if impact.killed => Effect::Kill,
        (Mark::Cold, _) => Effect::Chill,
        (Mark::Damage, Side::Pack) => Effect::Hit,
        (Mark::Damage, Side::Foes) => Effect::Bite,
        (Mark::Dodge, _) => Effect::Miss,
        (Mark::Heal, _) => Effect::Heal,
        (Mark::Shield, _) => Effect::Shield,
        (Mark::Taunt, _) => Effect::Engage,
        (Mark::Buff, _) if !impact.direct => Effect::RoarRock,
        (Mark::Buff, _) => Effect::Buff,
        (Mark::Summon, _) => Effect::Summon,
    }
}
