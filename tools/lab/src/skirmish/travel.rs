//! Whole journeys and single fights, played by the rules alone.

use super::planner::{Leader, best_offer, next_stop};
use rimefang::{
    dice::Seed,
    mode::Outcome,
    outfit::Hero,
    skirmish::rules::{Battle, Event, Id, Journey, Leg},
};

/// Plays the fight that a journey has come to.
pub fn fight(journey: &mut Journey, leader: &mut Leader) -> (Outcome, Battle) {
    let mut battle = Battle::default();
    journey.begin(&mut battle);
    loop {
        battle.muster(&mut journey.dice);
        leader.give_orders(&mut battle);
        battle.lock();
        loop {
            match battle.step() {
                Event::RoundOver => break,
                Event::FightOver(outcome) => return (outcome, battle),
                _ => {}
            }
        }
    }
}

/// Plays a journey until it is lost or won, under a hero that the seed chooses. `watch` is shown it
/// as it was before each fight, and how that fight ended.
pub fn travel(seed: Seed, mut leader: Leader, mut watch: impl FnMut(&Journey, &Battle)) -> Journey {
    let mut journey = Journey::empty(seed, Hero::numbered((seed.0 % 5) as u8));
    journey.set_out();
    loop {
        match journey.leg {
            Leg::Map => {
                journey.open_map();
                journey.go_to(next_stop(&journey));
            }
            Leg::Fight => {
                let (outcome, battle) = fight(&mut journey, &mut leader);
                watch(&journey, &battle);
                if outcome == Outcome::Won {
                    journey.win(&battle);
                } else if !journey.retreat(&battle) {
                    return journey;
                }
                Id::all().for_each(|id| journey.grow(&battle, id));
            }
            Leg::Rewards(_) => {
                journey.find_offers();
                journey.take(journey.offers[best_offer(&journey)]);
            }
            Leg::End => return journey,
        }
    }
}
