//! Plays a Skirmish with the pad alone.

use super::Leader;
use rimefang::skirmish::{
    FightPhase, Play, Skirmish,
    rules::{Battle, Id},
};
use rimekit::input::Buttons;

pub struct Bot {
    pub leader: Leader,
    /// Whether it holds C while a round plays.
    pub hurries: bool,
    /// The battle with the orders that it means to give in this order phase.
    plan: Option<Battle>,
    last: Buttons,
}

impl Default for Bot {
    fn default() -> Self {
        Self { leader: Leader::Planner, hurries: true, plan: None, last: Buttons::empty() }
    }
}

impl Bot {
    pub fn buttons(&mut self, skirmish: &Skirmish) -> Buttons {
        let play = skirmish.play();
        self.plan.take_if(|_| play.phase != FightPhase::Orders);
        self.last = match play.phase {
            FightPhase::Round | FightPhase::Ending(..) if self.hurries => Buttons::C,
            _ if !self.last.is_empty() => Buttons::empty(),
            // Like a player, it reads the forecast before the next press.
            FightPhase::Orders if play.forecast.is_done() => self.order(play),
            FightPhase::Camp(_) | FightPhase::Triumph => Buttons::A,
            _ => Buttons::empty(),
        };
        self.last
    }

    fn order(&mut self, play: &Play) -> Buttons {
        let plan = self.plan.get_or_insert_with(|| {
            let mut plan = play.battle.clone();
            self.leader.give_orders(&mut plan);
            plan
        });
        let press = |wolf: Id| {
            let wanted = plan[wolf].order;
            if play.order_menu.ability != wanted.ability {
                Buttons::RIGHT
            } else if play.battle[wolf].order != wanted && wanted.ability.get().aim.is_chosen() {
                Buttons::DOWN
            } else {
                Buttons::A
            }
        };
        play.order_menu.wolf.map_or(Buttons::A, press)
    }
}
