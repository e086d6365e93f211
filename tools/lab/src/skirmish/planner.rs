//! Bots that give the pack's orders.

use rimefang::{
    dice::Dice,
    mode::Outcome,
    skirmish::rules::{Battle, Event, Id, Order, Side, tables::Kind},
};

/// What a standing fighter is worth beside its health.
const WOLF_WORTH: i32 = 60;
const FOE_WORTH: i32 = 25;
const WIND_UP_WORTH: i32 = 25;
const BUFF_WORTH: i32 = 4;

#[derive(Clone, Debug)]
pub enum Leader {
    /// Knows what the order screen shows and no more: this round's forecast, with no dice.
    Planner,
    /// Gives any order that the order screen allows, and switches passives at random.
    Random(Dice),
    /// Leaves the orders as the game proposes them.
    Idle,
}

/// Every order that a wolf can be given.
fn choices(battle: &Battle, wolf: Id) -> Vec<Order> {
    let abilities = battle[wolf].skills().map(|skill| skill.ability);
    let orders = abilities.filter(|&ability| battle[wolf].can_order(ability)).flat_map(|ability| {
        let aim = ability.get().aim;
        let targets = battle.standing(wolf.side_for(aim));
        let targets = targets.take(if aim.is_chosen() { usize::MAX } else { 1 });
        targets.map(move |target| battle.aimed(wolf, Order { ability, target }))
    });
    orders.collect()
}

/// How good the end of the round looks for the pack.
fn worth(battle: &Battle) -> i32 {
    let mut future = battle.clone();
    future.lock();
    while !matches!(future.step(None), Event::RoundOver | Event::FightOver(_)) {}
    let side = |side, each| {
        let worth = |id| {
            let fighter = &future[id];
            let boons = fighter.buffs().map(|buff| buff.get());
            each + i32::from(fighter.health + fighter.shield / 2)
                + i32::from(fighter.winding) * WIND_UP_WORTH
                + boons.map(|buff| i32::from(buff.might + buff.guard)).sum::<i32>() * BUFF_WORTH
        };
        future.standing(side).map(worth).sum::<i32>()
    };
    let won = i32::from(future.outcome() == Some(Outcome::Won)) * 1000;
    won + side(Side::Pack, WOLF_WORTH) - side(Side::Foes, FOE_WORTH)
}

impl Leader {
    pub fn give_orders(&mut self, battle: &mut Battle) {
        let free = battle.standing(Side::Pack).filter(|&wolf| !battle[wolf].winding);
        let wolves: Vec<_> = free.collect();
        match self {
            Self::Planner => {
                // Twice round the pack, so that the first wolves can answer the last.
                for &wolf in wolves.iter().chain(&wolves) {
                    let kept = battle[wolf].order;
                    let best = choices(battle, wolf).into_iter().max_by_key(|&order| {
                        battle[wolf].order = order;
                        worth(battle)
                    });
                    battle[wolf].order = best.unwrap_or(kept);
                }
            }
            Self::Random(dice) => {
                for wolf in wolves {
                    let skills: Vec<_> = battle[wolf].skills().collect();
                    let ability = dice.pick(&skills).map(|skill| skill.ability);
                    if let Some(passive) = ability.filter(|a| a.get().kind == Kind::Passive) {
                        battle[wolf].switch(passive);
                    }
                    if let Some(&order) = dice.pick(&choices(battle, wolf)) {
                        battle[wolf].order = order;
                    }
                }
            }
            Self::Idle => {}
        }
    }
}
