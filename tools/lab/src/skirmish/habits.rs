//! Fixed policies: ways to give orders without reading the forecast.

use rimefang::skirmish::rules::{
    Battle, Id, Order, Side,
    tables::{Ability, AbilityId, Aim, Kind},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Habit {
    Defy,
    DefyAndMend,
    Weakest,
    Largest,
    Howls,
    Turtle,
    Idle,
}

impl Habit {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Defy, "Defy, then the strongest attack"),
        (Self::DefyAndMend, "The same, healing below half"),
        (Self::Weakest, "Strongest attacks, on the weakest"),
        (Self::Largest, "Strongest attacks, on the largest"),
        (Self::Howls, "Whatever reaches a whole side first"),
        (Self::Turtle, "Taunt, shield and heal first"),
        (Self::Idle, "The orders as proposed"),
    ];

    pub fn order(self, battle: &Battle, wolf: Id) -> Order {
        let fighter = &battle[wolf];
        let ready =
            || fighter.skills().map(|skill| skill.ability).filter(|&it| fighter.can_order(it));
        let best = |is_wanted: &dyn Fn(&Ability) -> bool| -> Option<AbilityId> {
            ready().filter(|it| is_wanted(it.get())).max_by_key(|&it| fighter.amount(it))
        };
        let is_low = |id: Id| 2 * battle[id].health < battle[id].full_health;
        let needs_heal = battle.standing(Side::Pack).any(is_low);
        let defies = |it: &Ability| it.kind == Kind::Taunt && it.aim == Aim::Foes;
        let mends = |it: &Ability| it.kind == Kind::Heal && needs_heal;
        let favourite = match self {
            Self::Idle => return fighter.order,
            Self::Defy => best(&defies),
            Self::DefyAndMend => best(&|it| defies(it) || mends(it)),
            Self::Weakest | Self::Largest => None,
            Self::Howls => best(&|it| it.aim.is_wide()),
            Self::Turtle => best(&|it| matches!(it.kind, Kind::Taunt | Kind::Shield | Kind::Heal)),
        };
        let ability = favourite.or_else(|| best(&|it| it.kind.harms()));
        let ability = ability.unwrap_or(fighter.order.ability);
        let foes = battle.standing(Side::Foes);
        let target = match ability.get().aim {
            Aim::Foe if self == Self::Largest => foes.max_by_key(|&id| battle[id].full_health),
            Aim::Foe => foes.min_by_key(|&id| battle[id].health),
            aim => Some(battle.natural_target(wolf, aim)),
        };
        battle.aimed(wolf, Order { ability, target: target.unwrap_or(wolf) })
    }
}
