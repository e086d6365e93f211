//! Plays a Skirmish with the pad alone.

use super::{
    Leader,
    planner::{best_offer, next_stop},
};
use rimefang::skirmish::{
    Phase, Play, Skirmish,
    rules::{Battle, Id},
};
use rimekit::input::Buttons;

/// The frames for which it looks at a map, at rewards or at a whole forecast before each press.
const GLANCE: u8 = 24;

pub struct Bot {
    pub leader: Leader,
    /// Whether it holds C while a round plays.
    pub hurries: bool,
    /// The battle with the orders that it means to give in this order phase.
    plan: Option<Battle>,
    last: Buttons,
    waited: u8,
}

impl Default for Bot {
    fn default() -> Self {
        Self {
            leader: Leader::Planner,
            hurries: true,
            plan: None,
            last: Buttons::empty(),
            waited: 0,
        }
    }
}

impl Bot {
    pub fn buttons(&mut self, skirmish: &Skirmish) -> Buttons {
        let play = skirmish.play();
        self.plan.take_if(|_| play.phase != Phase::Orders);
        self.last = match play.phase {
            Phase::Round if self.hurries => Buttons::C,
            _ if !self.last.is_empty() => Buttons::empty(),
            _ if play.inspection.is_some() => Buttons::B,
            // Like a player, it reads the forecast before the next press.
            Phase::Orders if play.is_forecasting() => Buttons::empty(),
            Phase::Orders if let Some(wolf) = play.order_menu.wolf => self.order(play, wolf),
            Phase::Map => self.choose(play, next_stop(&play.journey)),
            Phase::Rewards => self.choose(play, best_offer(&play.journey) as u8),
            Phase::Arrival | Phase::Orders | Phase::Verdict(_) | Phase::Retreat | Phase::Ending => {
                self.choose(play, play.cursor)
            }
            _ => Buttons::empty(),
        };
        self.last
    }

    fn choose(&mut self, play: &Play, wanted: u8) -> Buttons {
        self.waited = (self.waited + 1) % GLANCE;
        match self.waited {
            0 if play.cursor == wanted => Buttons::A,
            0 => Buttons::DOWN,
            _ => Buttons::empty(),
        }
    }

    fn order(&mut self, play: &Play, wolf: Id) -> Buttons {
        let plan = self.plan.get_or_insert_with(|| {
            let mut plan = play.battle.clone();
            self.leader.give_orders(&mut plan);
            plan
        });
        let wanted = plan[wolf].order;
        if play.order_menu.ability != wanted.ability {
            Buttons::RIGHT
        } else if play.battle[wolf].order != wanted && wanted.ability.get().aim.is_chosen() {
            Buttons::DOWN
        } else {
            Buttons::A
        }
    }
}
