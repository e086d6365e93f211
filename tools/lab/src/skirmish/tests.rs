mod journey;
mod pad;

use super::{balance, referee, travel};
use Manner::*;
use rimefang::mode::Outcome;
use rimefang::skirmish::rules::{
    Battle, Event, Fighter, Id, Impact, Manner, Mark, Order, Side, Skill, Stats,
    tables::{AbilityId, BreedId, BuffId},
};

fn ability(name: &str) -> AbilityId {
    AbilityId::all().find(|ability| ability.get().name.eq_ignore_ascii_case(name)).expect(name)
}

fn buff(name: &str) -> BuffId {
    BuffId::all().find(|buff| buff.get().name.eq_ignore_ascii_case(name)).expect(name)
}

/// A battle of fighters with 100 health and no stats, each given as its speed and its slots.
struct Scene(Battle);

impl Scene {
    fn new<const W: usize, const F: usize>(
        wolves: [(i16, u8); W],
        foes: [(i16, u8); F],
    ) -> (Self, [Id; W], [Id; F]) {
        let mut battle = Battle::default();
        let mut enter = |side, (pace, slots)| {
            let mut fighter = Fighter::foe(BreedId::default(), 0);
            (fighter.health, fighter.full_health, fighter.stats) = (100, 100, Stats::default());
            (fighter.pace, fighter.slots) = (pace, slots);
            battle.enter(side, &fighter).unwrap()
        };
        let wolves = wolves.map(|wolf| enter(Side::Pack, wolf));
        let foes = foes.map(|foe| enter(Side::Foes, foe));
        (Self(battle), wolves, foes)
    }

    /// Plays a round in which those with no order are dazed.
    fn play(&mut self, orders: &[(Id, &str, Id)]) -> Round {
        for id in Id::all() {
            if !self.0[id].winding && orders.iter().all(|order| order.0 != id) {
                self.0[id].order = Order { ability: ability("SPIT"), target: id };
                self.0[id].give(buff("DAZED"));
            }
        }
        for &(id, name, target) in orders {
            self.0[id].order = Order { ability: ability(name), target };
            self.0[id].skills[1] = Some(Skill { ability: ability(name), rest: 0 });
        }
        let mut events = referee::round(&mut self.0).unwrap();
        let ordered = |id| orders.iter().any(|order| order.0 == id);
        events.retain(|event| !matches!(event, Event::Turn(turn) if !ordered(turn.actor)));
        Round(events)
    }

    fn held(&self, id: Id) -> Vec<Id> {
        self.0[id].engaged().collect()
    }
}

struct Round(Vec<Event>);

impl Round {
    fn turns(&self) -> Vec<(Id, Manner, Id)> {
        let turn = |event: &Event| match event {
            Event::Turn(turn) => Some((turn.actor, turn.manner, turn.target)),
            _ => None,
        };
        self.0.iter().filter_map(turn).collect()
    }

    /// The targets and amounts of the impacts with a mark.
    fn blows(&self, wanted: Mark) -> Vec<(Id, u16)> {
        let blow = |event: &Event| match *event {
            Event::Impact(Impact { mark, target, amount, .. }) if mark == wanted => {
                Some((target, amount))
            }
            _ => None,
        };
        self.0.iter().filter_map(blow).collect()
    }
}

#[test]
fn the_worked_example() {
    let (mut scene, [a, b], [c]) = Scene::new([(12, 1), (9, 1)], [(10, 1)]);
    let round = scene.play(&[(a, "BITE", c), (c, "BITE", b), (b, "BITE", c)]);
    assert_eq!(round.turns(), [(a, Intercept, c), (c, Plain, a), (b, Flank, c)]);
    assert_eq!(round.blows(Mark::Damage), [(c, 4), (a, 4), (c, 6)]);
    assert_eq!([a, b, c].map(|id| scene.held(id)), [vec![c], vec![], vec![a]]);
}

#[test]
fn attacks_on_one_with_no_free_slot_grow_harder_until_the_round_ends() {
    let (mut scene, wolves, [foe]) = Scene::new([(9, 1); 5], [(1, 1)]);
    for first in [Engage, Plain] {
        let orders: Vec<_> = wolves.iter().map(|&wolf| (wolf, "BITE", foe)).collect();
        let round = scene.play(&[&orders[..], &[(foe, "SPIT", wolves[0])]].concat());
        let manners: Vec<_> = round.turns().iter().map(|turn| turn.1).collect();
        assert_eq!(manners, [first, Flank, Rear, Massive, Massive, Plain]);
        assert_eq!(round.blows(Mark::Damage)[..5], [4, 6, 8, 10, 10].map(|amount| (foe, amount)));
    }
}

#[test]
fn each_slot_holds_one() {
    let (mut scene, [tank], foes) = Scene::new([(1, 3)], [(9, 1); 4]);
    let round = scene.play(&foes.map(|foe| (foe, "BITE", tank)));
    let manners: Vec<_> = round.turns().iter().map(|turn| turn.1).collect();
    assert_eq!(manners, [Engage, Engage, Engage, Flank]);
    assert_eq!(scene.held(tank), foes[..3]);
}

#[test]
fn only_a_melee_attack_on_another_that_is_yet_to_come_is_intercepted() {
    for (foe_speed, foe_attack, at_other, manner) in [
        (5, "BITE", true, Intercept),
        (5, "BITE", false, Engage),
        (5, "SPIT", true, Engage),
        (15, "BITE", true, Engage),
    ] {
        let (mut scene, [wolf, other], [foe]) = Scene::new([(10, 1), (0, 1)], [(foe_speed, 2)]);
        let aim = if at_other { other } else { wolf };
        let turns = scene.play(&[(wolf, "BITE", foe), (foe, foe_attack, aim)]).turns();
        assert!(turns.contains(&(wolf, manner, foe)), "{turns:?}");
        let struck = turns.iter().find(|turn| turn.0 == foe).unwrap().2;
        assert_eq!(struck, if manner == Intercept { wolf } else { aim });
    }
}

#[test]
fn a_shot_neither_engages_nor_intercepts() {
    let (mut scene, [wolf, other], [foe]) = Scene::new([(10, 1), (0, 1)], [(5, 1)]);
    let round = scene.play(&[(wolf, "SPIT", foe), (foe, "BITE", other)]);
    assert_eq!(round.turns(), [(wolf, Plain, foe), (foe, Engage, other)]);
}

#[test]
fn an_attacker_with_no_free_slot_drops_its_oldest_engagement() {
    let (mut scene, [wolf], foes) = Scene::new([(9, 2)], [(1, 1); 3]);
    for foe in foes {
        scene.play(&[(wolf, "BITE", foe)]);
    }
    assert_eq!(scene.held(wolf), foes[1..]);
    assert_eq!(scene.held(foes[0]), []);
}

#[test]
fn an_engagement_lasts_until_a_death() {
    let (mut scene, [wolf], [foe, _]) = Scene::new([(9, 1)], [(1, 1); 2]);
    scene.play(&[(wolf, "BITE", foe)]);
    scene.play(&[]);
    assert_eq!(scene.held(wolf), [foe]);
    scene.0[foe].health = 1;
    scene.play(&[(wolf, "SPIT", foe)]);
    assert_eq!(scene.held(wolf), []);
}

#[test]
fn tanks_hand_a_foe_over_with_a_taunt() {
    let (mut scene, [first, second], [foe]) = Scene::new([(9, 3), (8, 2)], [(1, 1)]);
    scene.play(&[(first, "BITE", foe), (foe, "BITE", first)]);
    let round = scene.play(&[(second, "CHALLENGE", foe), (foe, "BITE", first)]);
    assert_eq!(round.turns(), [(second, Plain, foe), (foe, Plain, second)]);
    assert_eq!([first, second].map(|id| scene.held(id)), [vec![], vec![foe]]);
}

#[test]
fn an_area_attack_lands_a_round_later_unless_it_is_interrupted() {
    for (answer, lands) in [("SPIT", true), ("SHOULDER", false), ("BITE", false)] {
        let (mut scene, [holder, wolf], [foe]) = Scene::new([(30, 1), (29, 1)], [(1, 1)]);
        let round = scene.play(&[(holder, "BITE", foe), (foe, "STOMP", wolf)]);
        assert_eq!(round.blows(Mark::Damage), [(foe, 4)]);
        let blows = scene.play(&[(wolf, answer, foe)]).blows(Mark::Damage);
        assert_eq!(blows[1..] == [(holder, 8), (wolf, 8)], lands, "{answer}: {blows:?}");
        assert!(!scene.0[foe].winding);
    }
}

#[test]
fn a_healer_with_nobody_to_heal_attacks_a_foe() {
    let (mut scene, [healer, friend], [foe]) = Scene::new([(9, 1); 2], [(1, 1)]);
    assert_eq!(scene.play(&[(healer, "MEND", friend)]).blows(Mark::Damage), [(foe, 4)]);
    scene.0[healer].health = 95;
    assert_eq!(scene.play(&[(healer, "MEND", friend)]).blows(Mark::Heal), [(healer, 5)]);
}

#[test]
fn a_shield_absorbs_and_a_slow_changes_the_next_timeline() {
    let (mut scene, [wolf, caster], [foe]) = Scene::new([(9, 1), (0, 1)], [(12, 1)]);
    scene.play(&[(wolf, "BRACE", wolf), (caster, "CHILL", foe), (foe, "BITE", wolf)]);
    assert_eq!((scene.0[wolf].health, scene.0[wolf].shield), (100, 5));
    scene.play(&[(wolf, "SPIT", foe), (caster, "SPIT", foe), (foe, "BITE", wolf)]);
    assert_eq!(scene.0.timeline(), [wolf, foe, caster]);
}

#[test]
fn a_dodge_is_countered_and_thorns_do_not_answer_thorns() {
    let (mut scene, [wolf], [foe]) = Scene::new([(9, 1)], [(1, 1)]);
    let round = scene.play(&[(wolf, "SIDESTEP", wolf), (foe, "BITE", wolf)]);
    assert_eq!(
        (round.blows(Mark::Dodge), round.blows(Mark::Damage)),
        (vec![(wolf, 0)], vec![(foe, 9)])
    );
    for id in [wolf, foe] {
        scene.0[id].switch(ability("BRISTLE"));
    }
    assert_eq!(scene.play(&[(wolf, "BITE", foe)]).blows(Mark::Damage), [(foe, 4), (wolf, 3)]);
    scene.0[foe].switch(ability("BRISTLE"));
    assert_eq!(scene.play(&[(wolf, "BITE", foe)]).blows(Mark::Damage), [(foe, 4)]);
}

#[test]
fn a_death_can_set_off_another() {
    let (mut scene, [wolf, _], [foe, other]) = Scene::new([(9, 1); 2], [(1, 1); 2]);
    for id in [wolf, foe] {
        scene.0[id].health = 1;
        scene.0[id].give(buff("BURSTS"));
    }
    assert_eq!(scene.play(&[(wolf, "BITE", foe)]).blows(Mark::Damage), [(foe, 4), (wolf, 5)]);
    assert_eq!(scene.0.standing(Side::Foes).collect::<Vec<_>>(), [other]);
}

#[test]
fn summons_count_among_the_twelve() {
    let (mut scene, _, foes) = Scene::new([(1, 1)], [(9, 1); 10]);
    scene.play(&foes.map(|foe| (foe, "HATCH", foe)));
    assert_eq!(scene.0.standing(Side::Foes).count(), 12);
}

#[test]
fn the_cold_ends_a_fight_in_which_nobody_attacks() {
    let (mut scene, ..) = Scene::new([(1, 1)], [(1, 1)]);
    (0..30).for_each(|_| drop(scene.play(&[])));
    assert_eq!((scene.0.outcome(), scene.0.round()), (Some(Outcome::Lost), 17));
}

#[test]
fn a_furious_foe_cannot_be_dazed() {
    for (is_furious, manner) in [(false, Stunned), (true, Plain)] {
        let (mut scene, [wolf], [foe]) = Scene::new([(9, 1)], [(1, 1)]);
        if is_furious {
            scene.0[foe].give(buff("FURIOUS"));
        }
        let round = scene.play(&[(wolf, "FREEZE", foe), (foe, "SPIT", wolf)]);
        assert_eq!(round.turns()[1], (foe, manner, wolf));
    }
}
