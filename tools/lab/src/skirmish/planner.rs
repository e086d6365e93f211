//! Bots that give the pack's orders, and choose its way.

use super::habits::Habit;
use rimefang::{
    dice::Dice,
    mode::Outcome,
    skirmish::rules::{
        Battle, Bonus, Event, Id, Journey, Offer, Order, STOPS, Side, TRAILS,
        tables::{Goal, Kind},
    },
};

/// What things are worth, in health.
const WOLF_WORTH: i32 = 60;
const FOE_WORTH: i32 = 25;
const WIND_UP_WORTH: i32 = 25;
const CALL_WORTH: i32 = 60;
const BUFF_WORTH: i32 = 4;
const FIGHT_WORTH: i32 = 5000;
/// The orders that a regular player looks at for each wolf, besides its last.
const GLANCES: usize = 8;

#[derive(Clone, Debug)]
pub enum Leader {
    /// Knows what the screen shows and no more: the objective, and this round's forecast.
    Planner,
    /// The same, but goes round the pack only once, and tries only some of each wolf's orders.
    Regular(Dice),
    /// Plans as well as the planner, but only attacks, and values nothing but harm to the foes.
    Killer,
    Habit(Habit),
    /// Gives any order that the order screen allows, and switches passives at random.
    Random(Dice),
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

fn future(battle: &Battle) -> Battle {
    let mut future = battle.clone();
    future.lock();
    while !matches!(future.step(), Event::RoundOver | Event::FightOver(_)) {}
    future
}

fn kills(battle: &Battle) -> i32 {
    let future = future(battle);
    -future.standing(Side::Foes).map(|id| FOE_WORTH + i32::from(future[id].health)).sum::<i32>()
}

/// How good the end of the round looks for the pack.
fn worth(battle: &Battle) -> i32 {
    let future = future(battle);
    let fighter = |id: Id| {
        let fighter = &future[id];
        let boons = fighter.buffs().map(|buff| buff.get());
        let health = i32::from(fighter.health + fighter.shield / 2);
        let state = i32::from(fighter.winding) * WIND_UP_WORTH
            + boons.map(|buff| i32::from(buff.might + buff.guard)).sum::<i32>() * BUFF_WORTH;
        match (id.side(), battle.goal) {
            _ if id == Id::CUB => 3 * health,
            (Side::Pack, _) => WOLF_WORTH + health + state - i32::from(fighter.harm) / 2,
            // It will only come back.
            (Side::Foes, Goal::Last) => -state,
            (Side::Foes, Goal::Caller) if id == Id::FIRST_FOE => -2 * health - state,
            (Side::Foes, _) => -FOE_WORTH - health - state,
        }
    };
    let end = match future.outcome() {
        Some(Outcome::Won) => FIGHT_WORTH,
        Some(Outcome::Lost) => -FIGHT_WORTH,
        None => 0,
    };
    let fighters = Id::all().filter(|&id| future[id].stands()).map(fighter).sum::<i32>();
    end + fighters - i32::from(future.calls) * CALL_WORTH
}

/// Gives a wolf the best of these orders.
fn choose(battle: &mut Battle, wolf: Id, orders: Vec<Order>, worth: fn(&Battle) -> i32) {
    let kept = battle[wolf].order;
    let best = orders.into_iter().max_by_key(|&order| {
        battle[wolf].order = order;
        worth(battle)
    });
    battle[wolf].order = best.unwrap_or(kept);
}

impl Leader {
    pub fn give_orders(&mut self, battle: &mut Battle) {
        let wolves = Vec::from_iter(battle.listeners());
        // Twice round the pack, so that the first wolves can answer the last.
        let passes = if matches!(self, Self::Planner | Self::Killer) { 2 } else { 1 };
        for wolf in wolves.repeat(passes) {
            let mut orders = choices(battle, wolf);
            match self {
                Self::Planner => choose(battle, wolf, orders, worth),
                Self::Regular(dice) => {
                    let glances = (0..GLANCES).filter_map(|_| dice.pick(&orders).copied());
                    let seen = glances.chain([battle[wolf].order]).collect();
                    choose(battle, wolf, seen, worth);
                }
                Self::Killer => {
                    orders.retain(|order| order.ability.get().kind.harms());
                    choose(battle, wolf, orders, kills);
                }
                Self::Habit(habit) => battle[wolf].order = habit.order(battle, wolf),
                Self::Random(dice) => {
                    let skills: Vec<_> = battle[wolf].skills().collect();
                    let ability = dice.pick(&skills).map(|skill| skill.ability);
                    if let Some(passive) = ability.filter(|a| a.get().kind == Kind::Passive) {
                        battle[wolf].switch(passive);
                    }
                    if let Some(&order) = dice.pick(&orders) {
                        battle[wolf].order = order;
                    }
                }
            }
        }
    }
}

fn is_worn_out(journey: &Journey) -> bool {
    let sum = |of: fn(&_) -> u16| journey.pack.iter().map(of).sum::<u16>();
    4 * sum(|wolf| wolf.wounds) > sum(|wolf| wolf.health())
}

/// Every bot takes the same way: to a recruit if it can, and to a spring if it is hurt.
pub fn next_stop(journey: &Journey) -> u8 {
    let appeal = |stop: u8| match journey.bonus(stop) {
        Bonus::Stray => 6,
        Bonus::Spring if is_worn_out(journey) => 5,
        Bonus::Hoard if is_worn_out(journey) => 0,
        Bonus::Hoard | Bonus::Spring => 2,
        Bonus::Nothing | Bonus::Boss => 1,
    };
    let with_next = |&stop: &u8| {
        let next = TRAILS[usize::from(stop)].clone().map(appeal).max();
        2 * appeal(stop) + next.unwrap_or(0)
    };
    (0..STOPS as u8).filter(|&stop| journey.can_reach(stop)).max_by_key(with_next).unwrap_or(0)
}

/// A recruit, or rest if the pack is worn out, or else the latest gear. Returns its place.
pub fn best_offer(journey: &Journey) -> usize {
    let appeal = |&place: &usize| match journey.offers[place] {
        Offer::Recruit(_) => 200,
        Offer::Rest => 100 * u8::from(is_worn_out(journey)),
        Offer::Gear(_, gear) => gear.get().from,
    };
    (0..journey.offers.len()).max_by_key(appeal).unwrap_or(0)
}
