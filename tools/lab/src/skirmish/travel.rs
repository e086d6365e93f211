//! Whole journeys and single fights, played by the rules alone.

use super::planner::{Leader, best_offer, next_stop};
use rimefang::{
    dice::{Dice, Seed},
    mode::Outcome,
    outfit::Hero,
    skirmish::rules::{Battle, Event, Id, Journey, Leg},
};

/// What a regular player takes, in seconds: for each wolf's order, for each turn to play out, and
/// for a fight's map, arrival and reward.
const SECONDS: [u32; 3] = [5, 1, 25];

/// What a journey reports to the camp, and about how long it took.
#[derive(Clone, Copy, Debug)]
pub struct Career {
    pub fights: u16,
    pub clean_fights: u16,
    pub stretches: u16,
    pub objectives: u16,
    pub seconds: u32,
}

/// One journey of a regular player.
pub fn career(seed: Seed, hero: Hero) -> Career {
    let (mut seconds, leader) = (0, Leader::Regular(Dice::stream(seed, 1)));
    let journey = travel_as(seed, hero, leader, |before, battle| {
        let (wolves, foes) = (before.pack.len() as u32, before.fight.get().foes.len() as u32);
        let round = wolves * SECONDS[0] + (wolves + foes) * SECONDS[1];
        seconds += u32::from(battle.round()) * round + SECONDS[2];
    });
    let [fights, clean_fights, stretches, objectives] =
        journey.tally.facts().map(|(_, amount)| amount.into());
    Career { fights, clean_fights, stretches, objectives, seconds }
}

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
pub fn travel(seed: Seed, leader: Leader, watch: impl FnMut(&Journey, &Battle)) -> Journey {
    travel_as(seed, Hero::numbered((seed.0 % 5) as u8), leader, watch)
}

fn travel_as(
    seed: Seed,
    hero: Hero,
    mut leader: Leader,
    mut watch: impl FnMut(&Journey, &Battle),
) -> Journey {
    let mut journey = Journey::empty(seed, hero);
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
