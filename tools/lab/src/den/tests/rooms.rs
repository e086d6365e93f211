//! Rooms, and what is in them.

use super::{inside, items_lying, step_on, win};
use crate::den::scenes::{begun, hold, room_for, walk_into};
use rimefang::{
    den::{
        floor::{FLOORS, Purpose, RoomId},
        foes::{Breed, MOST_FOES},
        game::{Activity, Departure, Latch, News, Prize, STAKE},
        items::Powers,
        pack::{Pack, Stock},
        room::Ground,
        space::{Side, Square},
    },
    dice::Seed,
};
use rimekit::input::Buttons;
use std::collections::BTreeSet;

#[test]
fn nothing_hurts_in_the_first_half_second_and_no_plan_comes_twice() {
    for (seed, floor) in (0..60).zip((1..=FLOORS).cycle()) {
        let (mut game, mut plans) =
            (begun(Pack { floor, ..Pack::new(Seed(seed), 0) }), BTreeSet::new());
        for room in 1..game.floor.rooms.len() as u8 {
            walk_into(&mut game, RoomId(room));
            assert!(plans.insert(game.visit().plan), "seed {seed}: a plan came twice");
            let wolf = game.wolf().at;
            game.foes.iter_mut().flatten().for_each(|foe| foe.at = wolf);
            hold(&mut game, Buttons::empty(), 30);
            assert_eq!(game.pack.health, 8);
        }
    }
}

#[test]
fn a_hit_grants_a_second_of_safety() {
    let mut game = begun(Pack::new(Seed(1), 0));
    let mut hits = Vec::new();
    for _ in 0..220 {
        let (wolf, health) = (game.wolf().at, game.pack.health);
        game.spawn(Breed::Bat, wolf, false);
        game.foes.iter_mut().flatten().for_each(|foe| foe.at = wolf);
        hold(&mut game, Buttons::empty(), 1);
        hits.extend((game.pack.health < health).then_some(game.ticks));
    }
    assert_eq!(hits.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), [60, 60]);
}

#[test]
fn a_fresh_press_turns_to_the_nearest_foe_and_a_held_one_keeps_its_aim() {
    let mut game = begun(Pack::new(Seed(1), 0));
    hold(&mut game, Buttons::empty(), 20);
    game.spawn(Breed::Puffcap, Square::new(3, 6).centre(), false);
    game.spawn(Breed::Puffcap, Square::new(17, 6).centre(), false);
    hold(&mut game, Buttons::B | Buttons::RIGHT, 40);
    assert_eq!(game.wolf().aim, Side::West.angle());
    hold(&mut game, Buttons::B, 1);
    assert_eq!(game.wolf().aim, Side::East.angle());
    for (button, side) in
        [(Buttons::Y, Side::North), (Buttons::B, Side::South), (Buttons::X, Side::West)]
    {
        hold(&mut game, button, 1);
        assert_eq!(game.wolf().aim, side.angle());
    }
    hold(&mut game, Buttons::X | Buttons::Y, 1);
    assert_eq!(game.wolf().aim, Side::West.angle().turned(8));
}

#[test]
fn full_pools_drop_no_boss_door_or_prize() {
    let mut game = inside(Purpose::Boss);
    let corner = Square::new(3, 3).centre();
    while game.spawn(Breed::Puffcap, corner, true).is_some() {}
    (0..30).for_each(|_| game.drop_loot(Prize::Coin, corner));
    (0..9).for_each(|_| game.arena.volley(corner, Side::North.angle(), 5, 1));
    assert_eq!(usize::from(game.foe_count), MOST_FOES);
    assert_eq!(usize::from(game.pack.coins.0) + game.loot.len(), 50, "no coin is lost");
    assert!(game.boss().is_some() && game.doors.iter().all(|door| door.latch == Latch::Barred));
    win(&mut game);
    assert!(
        !items_lying(&game).is_empty() && game.doors.iter().all(|door| door.latch == Latch::Open)
    );
    assert!(game.arena.stairs.is_some());
}

#[test]
fn a_trials_room_knows_where_its_stairs_are_and_a_fight_has_none() {
    let game = inside(Purpose::Skirmish);
    assert_eq!(game.arena.stairs.map(|it| game.arena.grid.get(it)), Some(Ground::Stairs));
    assert_eq!(inside(Purpose::Fight).arena.stairs, None);
}

#[test]
fn an_altar_gives_three_gifts_and_never_kills() {
    let mut game = inside(Purpose::Sacrifice);
    (0..5).for_each(|_| step_on(&mut game, Square::new(9, 5)));
    assert_eq!(
        (game.pack.health, game.pack.coins.0, !items_lying(&game).is_empty()),
        (2, 26, true)
    );
    assert_eq!(game.arena.grid.get(Square::new(9, 5)), Ground::Rubble);
}

#[test]
fn an_idol_takes_eight_bets_at_most() {
    let mut game = inside(Purpose::Gambling);
    (0..20).for_each(|_| step_on(&mut game, Square::new(9, 5)));
    assert_eq!(game.pack.coins.0, 20 - STAKE * game.visit().uses);
    assert!((1..=8).contains(&game.visit().uses));
}

#[test]
fn a_shop_sells_only_what_the_wolf_can_pay_for() {
    let mut game = inside(Purpose::Shop);
    game.pack.coins = Stock(30);
    let wares: Vec<_> =
        game.loot.iter().filter(|loot| loot.price > 9).map(|loot| loot.at.square()).collect();
    wares.iter().for_each(|&ware| step_on(&mut game, ware));
    assert_eq!((wares.len(), game.pack.items.iter().count()), (3, 1));
}

#[test]
fn running_over_a_ware_or_a_locked_chest_spends_nothing() {
    let mut game = inside(Purpose::Shop);
    (game.pack.coins, game.pack.keys) = (Stock(30), Stock(1));
    let ware = game.loot.iter().find(|loot| loot.prize == Prize::Key).unwrap().at;
    let chest = Square::new(3, 2);
    game.drop_loot(Prize::LockedChest, chest.centre());
    hold(&mut game, Buttons::empty(), 20);
    for at in [ware, chest.centre()] {
        game.wolves[0].at = at;
        hold(&mut game, Buttons::RIGHT, 14);
    }
    assert_eq!((game.pack.coins, game.pack.keys), (Stock(30), Stock(1)));
    step_on(&mut game, chest);
    assert!(game.loot.iter().all(|loot| loot.prize != Prize::LockedChest));
}

#[test]
fn a_trial_pays_an_item_or_costs_a_heart_once() {
    for won in [false, true] {
        let mut game = inside(Purpose::Skirmish);
        game.pack.items = crate::den::pilot::items(&["packmate", "pack scout"]);
        step_on(&mut game, Square::new(9, 5));
        assert_eq!(game.activity, Activity::Departing(Departure::Skirmish));
        game.return_from_trial(won);
        assert_eq!(
            (!items_lying(&game).is_empty(), game.pack.skirmishes_won, game.pack.health),
            if won { (true, 1, 8) } else { (false, 0, 6) }
        );
        step_on(&mut game, Square::new(9, 5));
        assert_eq!(game.activity, Activity::Playing);
    }
}

#[test]
fn a_press_that_was_meant_for_the_story_lays_no_bomb() {
    let mut game = begun(Pack::new(Seed(2), 0));
    for bombs in [0, 1] {
        hold(&mut game, Buttons::A, 5);
        assert_eq!(game.bombs.len(), bombs);
        hold(&mut game, Buttons::empty(), 150);
    }
}

#[test]
fn only_a_bomb_opens_the_secret_room() {
    let mut game = begun(Pack::new(Seed(2), 0));
    let beside = game.floor.exits(room_for(&game, Purpose::Secret).unwrap())[0].to;
    walk_into(&mut game, beside);
    win(&mut game);
    let door = game.doors.iter().position(|door| door.latch == Latch::Hidden).unwrap();
    let wall = game.doors[door];
    game.wolves[0].at = wall.square.beside(wall.exit.side.opposite()).centre();
    hold(&mut game, Buttons::A, 100);
    assert_ne!(game.doors[door].latch, Latch::Hidden);
}

#[test]
fn of_two_items_the_wolf_takes_one() {
    let mut game = inside(Purpose::Treasure);
    let pair = items_lying(&game);
    pair.iter().for_each(|&square| step_on(&mut game, square));
    assert_eq!((pair.len(), game.pack.items.iter().count()), (2, 1));
}

#[test]
fn the_stairs_lie_beyond_the_prize_and_ask_before_it_is_left() {
    for seed in 0..12 {
        let mut game = begun(Pack::new(Seed(seed), 0));
        let lair = room_for(&game, Purpose::Boss).unwrap();
        walk_into(&mut game, lair);
        win(&mut game);
        let (door, stairs) = (game.doors[0], game.arena.stairs.unwrap());
        let depth = |square: Square| {
            let way = square.centre() - door.square.centre();
            if door.exit.side.is_across() { way.x.abs() } else { way.y.abs() }
        };
        assert!(items_lying(&game).iter().all(|&prize| depth(prize) < depth(stairs)));
        step_on(&mut game, stairs);
        assert_eq!((game.activity, game.news), (Activity::Playing, News::PrizeLeft));
        hold(&mut game, Buttons::empty(), 60);
        assert_eq!(game.activity, Activity::Departing(Departure::Descended));
    }
}

#[test]
fn score_coins_keys_and_bombs_stop_at_their_limits() {
    let (coins, keys, bombs) = (Stock(98), Stock(98), Stock(98));
    let mut game = begun(Pack { score: u16::MAX - 1, coins, keys, bombs, ..Pack::new(Seed(1), 0) });
    let square = Square::new(5, 5);
    for prize in [Prize::Coin, Prize::Purse, Prize::Key, Prize::Bomb].repeat(2) {
        game.drop_loot(prize, square.centre());
        step_on(&mut game, square);
    }
    game.spawn(Breed::Bat, Square::new(15, 5).centre(), true);
    game.foes.iter_mut().flatten().for_each(|foe| foe.health = 0);
    hold(&mut game, Buttons::empty(), 30);
    let mut pack = game.pack;
    assert_eq!((pack.score, [pack.coins, pack.keys, pack.bombs]), (u16::MAX, [Stock(99); 3]));
    pack.coins.gain(u8::MAX);
    assert!(!pack.coins.spend(100) && pack.coins.spend(99) && !pack.coins.spend(1));
}

#[test]
fn the_first_floor_offers_a_build_and_a_shop_that_the_wolf_can_afford() {
    for seed in (0..40).map(Seed) {
        let mut game = begun(Pack::new(seed, 0));
        let item =
            |purpose, nth| game.item_of(room_for(&game, purpose).unwrap(), nth).unwrap().item();
        assert!(item(Purpose::Treasure, 0).powers.intersects(Powers::WEAPONS), "{seed:?}");
        assert!(item(Purpose::Treasure, 1).powers.intersects(Powers::MODIFIERS), "{seed:?}");
        assert!(item(Purpose::Shop, 0).charge > 0, "{seed:?}");
        assert!(item(Purpose::Boss, 0).charm.is_some(), "{seed:?}");
        let [fight, shop] = [Purpose::Fight, Purpose::Shop].map(|it| room_for(&game, it).unwrap());
        walk_into(&mut game, fight);
        win(&mut game);
        let purse = game.arena.middle;
        step_on(&mut game, purse);
        walk_into(&mut game, shop);
        assert!(
            game.visit().unsealed && game.loot.iter().all(|ware| ware.price <= game.pack.coins.0)
        );
    }
}
