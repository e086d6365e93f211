//! The map, wounds, rewards and objectives, and a small sample of the balance.

use super::{ability, balance, referee, travel};
use crate::skirmish::{Habit, Leader};
use rimefang::{
    dice::Seed,
    mode::Outcome,
    outfit::Hero,
    skirmish::rules::{
        Battle, Id, Journey, Map, Offer, REGIONS, Side,
        tables::{FightId, GearId, Goal, Place, Stat},
    },
};
use rimekit::save::Reader;
use std::collections::HashSet;

fn at_the_start(hero: Hero) -> (Journey, Battle) {
    let (mut journey, mut battle) = (Journey::empty(Seed(0), hero), Battle::default());
    journey.set_out();
    journey.go_to(0);
    journey.begin(&mut battle);
    (journey, battle)
}

#[test]
fn the_maps_draw_on_thirty_fights_and_four_objectives() {
    let mut met = HashSet::new();
    for (seed, region) in (0..40).flat_map(|seed| (0..REGIONS).map(move |it| (Seed(seed), it))) {
        let mut map = Map::default();
        map.generate(seed, region);
        met.extend(map.0.map(|stop| stop.fight));
    }
    let all = FightId::all().filter(|fight| fight.get().place == Place::Ladder).count();
    assert!(met.len() == all && all >= 30, "{} of {all}", met.len());
    assert_eq!(HashSet::<Goal>::from_iter(met.iter().map(|fight| fight.get().goal)).len(), 4);
}

#[test]
fn wounds_last_until_a_rest() {
    let (mut journey, mut battle) = at_the_start(Hero::Grim);
    battle[Id(0)].harm = 20;
    journey.win(&battle);
    journey.grow(&battle, Id(0));
    let wounds = |journey: &Journey| journey.pack[0].fighter().wounds;
    assert_eq!(wounds(&journey), 5);
    journey.find_offers();
    let mut rested = journey.clone();
    rested.take(Offer::Rest);
    journey.take(journey.offers[1]);
    assert_eq!((wounds(&journey), journey.tally.gear_found, wounds(&rested)), (5, 1, 0));
}

#[test]
fn a_failed_objective_is_survived_once_and_a_fallen_pack_never() {
    let guard = FightId::all().find(|fight| fight.get().goal == Goal::Guard).unwrap();
    let (mut journey, mut battle) = at_the_start(Hero::Sleet);
    assert!(!journey.retreat(&Battle::default()));
    for retreats in [true, false] {
        journey.face(guard, 3, 0);
        journey.begin(&mut battle);
        assert_eq!((journey.retreat(&battle), journey.tally.wins), (retreats, 0));
    }
}

#[test]
fn use_raises_a_stat_and_teaches_what_the_gear_offers() {
    let (mut journey, mut battle) = at_the_start(Hero::Grim);
    let knows = |battle: &Battle| battle[Id(0)].can_order(ability("Crush"));
    for (uses, strength) in [(0, 4), (1, 5), (1, 5), (200, 6)] {
        journey.begin(&mut battle);
        assert!(!knows(&battle));
        battle[Id(0)].practice[Stat::Strength] = uses;
        journey.grow(&battle, Id(0));
        assert_eq!(journey.pack[0].stats()[Stat::Strength], strength);
    }
    journey.begin(&mut battle);
    assert!(knows(&battle) && journey.growth[0].learnt.is_some());
    journey.pack[0].wear(GearId::all().find(|gear| gear.get().name == "Elk tine").unwrap());
    journey.begin(&mut battle);
    assert!(!knows(&battle) && battle[Id(0)].can_order(ability("Headbutt")));
}

#[test]
fn in_the_den_its_own_wolf_leads_and_each_win_adds_one() {
    for (hero, wins) in Hero::ALL.into_iter().zip([0, 1, 2, 0, 1]) {
        let (mut journey, mut battle) = (Journey::empty(Seed(0), hero), Battle::default());
        journey.enter_room(1, wins);
        journey.begin(&mut battle);
        assert_eq!(
            (battle[Id(0)].breed.get().name, battle.count(Side::Pack)),
            (hero.name(), 3 + wins)
        );
    }
}

#[test]
fn any_bytes_read_as_a_journey_that_can_be_played() {
    let mut dice = rimefang::dice::Dice::new(Seed(7));
    for _ in 0..300 {
        let bytes = [(); 120].map(|()| dice.roll() as u8 >> dice.below(8));
        let (mut journey, mut battle) = (Journey::empty(Seed(0), Hero::Vex), Battle::default());
        journey.read(&mut Reader::new(&bytes));
        journey.find_offers();
        journey.begin(&mut battle);
        assert_eq!(battle.outcome(), None);
        journey.win(&battle);
        Id::all().for_each(|id| journey.grow(&battle, id));
    }
}

#[test]
fn fights_end_soundly_and_as_foretold() {
    (0..1000).try_for_each(|seed| referee::random_fight(Seed(seed)).map(drop)).unwrap();
}

#[test]
fn plans_win_journeys_and_habits_do_not() {
    assert!(balance::reach(8, |_| Leader::Planner)[11] >= 50);
    for (habit, name) in Habit::ALL {
        assert!(
            balance::reach(50, |_| Leader::Habit(habit))[balance::LAST_THIRD - 1] < 20,
            "{name}"
        );
    }
}

#[test]
fn a_bot_that_only_kills_loses_each_other_objective_where_the_planner_wins() {
    let mut lost = HashSet::new();
    for seed in (0..20).map(Seed) {
        travel::travel(seed, Leader::Planner, |before, battle| {
            let killer = travel::fight(&mut before.clone(), &mut Leader::Killer).0;
            if (battle.outcome(), killer) == (Some(Outcome::Won), Outcome::Lost) {
                lost.insert(battle.goal);
            }
        });
    }
    assert!([Goal::Last, Goal::Guard, Goal::Caller].iter().all(|goal| lost.contains(goal)));
}
