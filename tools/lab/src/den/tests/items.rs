//! Weapons, synergies, and the worth of each item.

use super::{IDLE, bare_room};
use crate::den::{builds, pilot::items, scenes::hold};
use rimefang::{
    den::{
        foes::Breed,
        items::{Build, Events, ItemId, ItemSet, Pool, Powers, SYNERGIES, Stats},
        pack::Pack,
        space::Square,
    },
    dice::{Dice, Seed},
    outfit::Hero,
};
use rimekit::input::Buttons;

#[test]
fn the_weapon_of_highest_priority_is_used() {
    let order = ["winter breath", "sabre tooth", "deep breath", "hailstone", "aurora", "moon ring"];
    let kinds =
        [Powers::FLURRY, Powers::CLAW, Powers::CHARGE, Powers::BOMBS, Powers::BEAM, Powers::RING];
    for (count, kind) in (1..).zip(kinds) {
        assert_eq!(Build::of(Hero::Sleet, &items(&order[..count])).weapon.kind, kind);
    }
}

/// All of a build that the rules act on. A shot's look and a power's name do nothing themselves.
fn in_effect(hero: Hero, items: &ItemSet) -> Build {
    let mut build = Build::of(hero, items);
    build.powers &= Powers::from_bits_retain(!(Powers::FLIGHT.bits() - 1));
    build.stats = Stats { range: 0, rate: 0, ..build.stats };
    (build.weapon.look, build.worn, build.synergies) = Default::default();
    build
}

#[test]
fn no_item_leaves_the_wolf_as_it_was_whatever_else_is_held() {
    let mut dice = Dice::new(Seed(1));
    let mut some = |one_in| ItemId::all().filter(|_| dice.chance(1, one_in)).collect();
    let mut held: Vec<Vec<ItemId>> = ItemId::all().map(|id| vec![id]).collect();
    held.extend([1, 2, 3, 4, 6, 9].repeat(8).into_iter().map(&mut some));
    for id in ItemId::all() {
        // These give something at once, or at each use.
        if id.item().hook.is_some_and(|hook| (Events::PICKUP | Events::USE).contains(hook.event)) {
            continue;
        }
        for (others, hero) in held.iter().flat_map(|others| Hero::ALL.map(|hero| (others, hero))) {
            let mut set: ItemSet = others.iter().copied().filter(|&other| other != id).collect();
            let before = in_effect(hero, &set);
            set.add(id);
            assert_ne!(before, in_effect(hero, &set), "{} with {others:?}", id.item().name);
        }
    }
}

#[test]
fn ninety_items_can_be_dealt_and_sixty_do_more_than_change_a_figure() {
    let dealt = || ItemId::all().map(ItemId::item).filter(|item| item.pool != Pool::Skirmish);
    let plays = dealt().filter(|item| {
        let fights = item.charm.is_some_and(|charm| charm.role as u8 > 1);
        !item.powers.is_empty() || fights || item.hook.is_some_and(|it| it.event != Events::PICKUP)
    });
    assert!(dealt().count() >= 90 && plays.count() >= 60);
}

#[test]
fn each_synergy_is_a_pair_that_does_what_neither_does_alone() {
    assert_eq!(SYNERGIES.len(), 25);
    for (index, synergy) in SYNERGIES.iter().enumerate() {
        let pair = builds::pair_for(synergy);
        let both = Build::of(Hero::Sleet, &pair.into_iter().collect());
        assert_eq!(both.synergies, 1 << index, "{}", synergy.name);
        let [one, other] = pair.map(|id| Build::of(Hero::Sleet, &[id].into_iter().collect()));
        let new_quirk = !(one.weapon.quirks | other.weapon.quirks).contains(both.weapon.quirks);
        let winner = if one.weapon.kind == both.weapon.kind { &one } else { &other };
        let more_shots =
            both.weapon.fan > winner.weapon.fan || both.weapon.burst > winner.weapon.burst;
        assert!(new_quirk || more_shots || synergy.hook.is_some(), "{}", synergy.name);
    }
}

#[test]
fn every_companion_but_the_robin_and_the_moon_harms_foes() {
    let fighters = ItemId::all().filter(|id| id.item().charm.is_some_and(|it| it.role as u8 > 1));
    for id in fighters.filter(|id| !["Robin", "Ice moon"].contains(&id.item().name)) {
        let harm = |items: ItemSet| {
            let mut game = bare_room(Pack { items, ..Pack::new(Seed(1), 0) });
            for (column, row) in [(11, 6), (9, 4), (7, 7), (13, 6), (12, 5), (12, 7)] {
                game.spawn(Breed::Puffcap, Square::new(column, row).centre(), false)
                    .unwrap()
                    .health = 900;
            }
            game.wolves[0].safe = u8::MAX;
            hold(&mut game, Buttons::B, 240);
            game.foes.iter().flatten().map(|foe| 900 - foe.health).sum::<i16>()
        };
        assert!(harm([id].into_iter().collect()) > harm(ItemSet::default()), "{}", id.item().name);
    }
}

#[test]
fn slow_time_slows_foes_and_not_the_wolf() {
    let hourglass: Vec<_> = items(&["hourglass"]).iter().collect();
    let [plain, slow] = [IDLE, Buttons::C].map(|button| {
        let mut game = builds::arena(&hourglass, Seed(0));
        game.wolves[0].safe = 200;
        hold(&mut game, IDLE, 20);
        hold(&mut game, button, 30);
        let (wolf, age) = (game.wolf().at.x, game.foes[0].unwrap().age);
        hold(&mut game, Buttons::RIGHT, 30);
        (game.wolf().at.x - wolf, game.foes[0].unwrap().age.wrapping_sub(age))
    });
    assert_eq!((plain.1, slow), (30, (plain.0, 10)));
}
