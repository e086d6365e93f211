//! The Den's rules, case by case.

use super::{
    Bot, builds,
    pilot::{Pilot, continuing, items},
    trial,
};
use crate::{
    host::{Host, IDLE, first},
    player::Player,
};
use rimefang::{
    den::{
        Den, Scene,
        floor::{FLOORS, Purpose, RoomId},
        foes::{Breed, MOST_FOES},
        game::{Departure, Game, Latch, Phase, Prize},
        items::{Build, ItemId, ItemSet, Powers, SYNERGIES},
        pack::{Pack, Progress, Stock},
        room::Ground,
        space::{Side, Square},
    },
    dice::Seed,
    shell::{Screen, Stage},
};
use rimekit::{
    digest,
    input::{Buttons, Input},
};
use std::collections::BTreeSet;

fn begun(pack: Pack) -> Game {
    let mut game = Game::with(pack);
    game.begin_floor(&pack);
    game
}

fn hold(game: &mut Game, held: Buttons, ticks: u32) {
    let mut input = Input::default();
    for _ in 0..ticks {
        input.advance(first(held));
        game.tick(&input);
    }
}

/// Comes into a room by the first of its doors.
fn walk_into(game: &mut Game, room: RoomId) {
    let exit = game.floor.exits(room)[0];
    game.enter(room, exit.plot, Some(exit.side.opposite()));
    game.settle();
    while game.phase != Phase::Playing {
        hold(game, Buttons::empty(), 1);
    }
}

fn room_for(game: &Game, purpose: Purpose) -> Option<RoomId> {
    game.floor
        .rooms
        .iter()
        .position(|room| room.purpose == purpose)
        .map(|index| RoomId(index as u8))
}

/// A game on the third floor, in a room with this purpose.
fn inside(purpose: Purpose) -> Game {
    let mut games =
        (0..).map(|seed| begun(Pack { floor: 3, coins: Stock(20), ..Pack::new(Seed(seed), 0) }));
    let (room, mut game) = games.find_map(|game| Some((room_for(&game, purpose)?, game))).unwrap();
    walk_into(&mut game, room);
    game
}

fn step_on(game: &mut Game, square: Square) {
    for square in [Square::new(9, 2), square] {
        game.wolves[0].at = square.centre();
        hold(game, Buttons::empty(), 20);
    }
}

fn has_item_lying(game: &Game) -> bool {
    game.loot.iter().any(|loot| matches!(loot.prize, Prize::Item(_)))
}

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
    for tick in 0..200 {
        let (wolf, health) = (game.wolf().at, game.pack.health);
        game.spawn(Breed::Bat, wolf, false);
        game.foes.iter_mut().flatten().for_each(|foe| foe.at = wolf);
        hold(&mut game, Buttons::empty(), 1);
        hits.extend((game.pack.health < health).then_some(tick));
    }
    assert_eq!(hits.windows(2).map(|pair| pair[1] - pair[0]).collect::<Vec<_>>(), [60, 60]);
}

#[test]
fn a_fresh_press_turns_to_the_nearest_foe_and_a_held_one_keeps_its_aim() {
    let mut game = begun(Pack::new(Seed(1), 0));
    hold(&mut game, Buttons::empty(), 10);
    game.spawn(Breed::Puffcap, Square::new(3, 6).centre(), false);
    game.spawn(Breed::Puffcap, Square::new(17, 6).centre(), false);
    hold(&mut game, Buttons::B | Buttons::RIGHT, 40);
    assert_eq!(game.wolf().aim, Side::West);
    hold(&mut game, Buttons::B, 1);
    assert_eq!(game.wolf().aim, Side::East);
    for (button, side) in
        [(Buttons::Y, Side::North), (Buttons::B, Side::South), (Buttons::X, Side::West)]
    {
        hold(&mut game, button, 1);
        assert_eq!(game.wolf().aim, side);
    }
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
    game.foes[0].as_mut().unwrap().health = 0;
    hold(&mut game, Buttons::empty(), 30);
    assert!(has_item_lying(&game) && game.doors.iter().all(|door| door.latch == Latch::Open));
    assert!(game.stairs().is_some());
}

#[test]
fn an_altar_gives_three_gifts_and_never_kills() {
    let mut game = inside(Purpose::Sacrifice);
    (0..5).for_each(|_| step_on(&mut game, Square::new(9, 5)));
    assert_eq!((game.pack.health, game.pack.coins.0, has_item_lying(&game)), (2, 26, true));
    assert_eq!(game.arena.grid.get(Square::new(9, 5)), Ground::Rubble);
}

#[test]
fn an_idol_takes_eight_bets_at_most() {
    let mut game = inside(Purpose::Gambling);
    (0..20).for_each(|_| step_on(&mut game, Square::new(9, 5)));
    assert_eq!(game.pack.coins.0, 20 - game.visit().uses);
    assert!((1..=8).contains(&game.visit().uses));
}

#[test]
fn a_shop_sells_only_what_the_wolf_can_pay_for() {
    let mut game = inside(Purpose::Shop);
    let wares: Vec<_> =
        game.loot.iter().filter(|loot| loot.price == 12).map(|loot| loot.at.square()).collect();
    wares.iter().for_each(|&ware| step_on(&mut game, ware));
    assert_eq!((wares.len(), game.pack.items.iter().count()), (2, 1));
}

#[test]
fn a_trial_pays_an_item_or_costs_a_heart_once() {
    for won in [false, true] {
        let mut game = inside(Purpose::Skirmish);
        step_on(&mut game, Square::new(9, 5));
        assert_eq!(game.phase, Phase::Departing(Departure::Skirmish));
        game.return_from_trial(won);
        assert_eq!(
            (has_item_lying(&game), game.pack.skirmishes_won, game.pack.health),
            if won { (true, 1, 8) } else { (false, 0, 6) }
        );
        step_on(&mut game, Square::new(9, 5));
        assert_eq!(game.phase, Phase::Playing);
    }
}

#[test]
fn only_a_bomb_opens_the_secret_room() {
    let mut game = begun(Pack::new(Seed(2), 0));
    let beside = game.floor.exits(room_for(&game, Purpose::Secret).unwrap())[0].to;
    walk_into(&mut game, beside);
    game.foes.iter_mut().flatten().for_each(|foe| foe.health = 0);
    let door = game.doors.iter().position(|door| door.latch == Latch::Hidden).unwrap();
    let wall = game.doors[door];
    game.wolves[0].at = wall.square.beside(wall.exit.side.opposite()).centre();
    hold(&mut game, Buttons::A, 100);
    assert_ne!(game.doors[door].latch, Latch::Hidden);
}

#[test]
fn the_weapon_of_highest_priority_is_used() {
    let order = ["deep breath", "hailstone", "aurora", "moon ring"];
    for (count, kind) in (1..).zip([Powers::CHARGE, Powers::BOMBS, Powers::BEAM, Powers::RING]) {
        assert_eq!(Build::of(&items(&order[..count])).weapon.kind, kind);
    }
}

#[test]
fn each_synergy_is_a_pair_that_does_what_neither_does_alone() {
    for (index, synergy) in SYNERGIES.iter().enumerate() {
        let pair: Vec<_> =
            ItemId::all().filter(|id| synergy.needs.intersects(id.item().powers)).collect();
        let weapon = |ids: &[ItemId]| {
            let mut set = ItemSet::default();
            ids.iter().for_each(|&id| set.add(id));
            Build::of(&set).weapon
        };
        let (both, alone) = (weapon(&pair), [weapon(&pair[..1]), weapon(&pair[1..])]);
        assert_eq!((pair.len(), both.synergies), (2, 1 << index), "{}", synergy.name);
        let looks_new = alone.iter().all(|one| one.look != both.look);
        assert!(looks_new || alone.iter().all(|one| one.quirks != both.quirks), "{}", synergy.name);
    }
}

#[test]
fn slow_time_slows_foes_and_not_the_wolf() {
    let hourglass: Vec<_> = items(&["hourglass"]).iter().collect();
    let [plain, slow] = [Buttons::empty(), Buttons::C].map(|button| {
        let mut game = builds::arena(&hourglass, Seed(0));
        hold(&mut game, Buttons::empty(), 40);
        let (wolf, age) = (game.wolf().at.x, game.foes[0].unwrap().age);
        game.wolves[0].safe = 99;
        hold(&mut game, Buttons::RIGHT | button, 30);
        (game.wolf().at.x - wolf, game.foes[0].unwrap().age.wrapping_sub(age))
    });
    assert_eq!((plain.1, slow), (30, (plain.0, 10)));
}

#[test]
fn a_continued_game_is_the_same_as_one_that_never_stopped() {
    let mut unbroken = begun(Pack::new(Seed(5), 1));
    for _ in 1..4 {
        trial::play_floor(&mut unbroken, Bot::FLAWLESS).unwrap();
        let pack = unbroken.pack.descended();
        let mut saves = rimefang::save::Saves::default();
        Progress { checkpoint: Some(pack), ..Progress::default() }.write(&mut saves);
        let mut games = [unbroken.clone(), begun(Progress::read(&saves).checkpoint.unwrap())];
        games[0].begin_floor(&pack);
        let [straight, continued] = games.map(|mut game| {
            let stint = trial::play_floor(&mut game, Bot::FLAWLESS).unwrap();
            (stint.ticks, stint.harm, game.pack, digest::of(&game.arena.dice))
        });
        assert_eq!(straight, continued);
        unbroken.begin_floor(&pack);
    }
}

fn den(host: &Host) -> &Den {
    let Stage::Den(den) = host.app.stage() else { panic!("the Den is not on") };
    den
}

fn continue_on_host(pack: Pack) -> Host {
    let mut host = Host::boot(&continuing(pack));
    for button in [Buttons::DOWN, Buttons::START, Buttons::A] {
        (0..60).for_each(|_| host.step(IDLE));
        host.step(first(button));
    }
    (0..60).for_each(|_| host.step(IDLE));
    host
}

#[test]
fn death_erases_the_checkpoint_and_keeps_the_book() {
    let pack = Pack { floor: 4, health: 1, items: items(&["firefly"]), ..Pack::new(Seed(3), 0) };
    let mut host = continue_on_host(pack);
    assert_eq!((den(&host).game().pack, host.app.seed()), (pack, pack.seed));
    let mut bot = Pilot::default();
    while host.app.screen() == Screen::Den {
        host.step(
            bot.buttons(den(&host))
                .map(|buttons| buttons - Buttons::B)
                .map(|held| if den(&host).game().foe_count > 0 { Buttons::empty() } else { held }),
        );
    }
    let progress = Progress::read(host.app.saves());
    assert_eq!(
        (host.app.screen(), progress.checkpoint, progress.book),
        (Screen::GameOver, None, pack.items)
    );
}

#[test]
fn the_vault_the_dash_and_the_ending_follow_in_their_places() {
    let kit = items(&["elk heart", "iron fang", "firefly", "glass fang", "lead collar"]);
    let mut host =
        continue_on_host(Pack { floor: 4, health: 12, items: kit, ..Pack::new(Seed(3), 0) });
    let (mut player, mut seen) = (Player::with(Pilot::explorer(false)), Vec::new());
    while host.app.screen() != Screen::GameOver {
        host.step(player.buttons(&host.app));
        seen.extend(match den(&host).scene() {
            Scene::Rooms(_) => None,
            Scene::Dash(_) => Some(("dash", host.app.screen())),
            Scene::Story(_) => Some(("story", Screen::Den)),
            _ => Some(("trial", host.app.screen())),
        });
        seen.dedup();
    }
    let trial = |screen| ("trial", screen);
    assert_eq!(
        seen,
        [
            trial(Screen::Vault),
            ("dash", Screen::Den),
            trial(Screen::Skirmish),
            trial(Screen::Vault),
            ("story", Screen::Den)
        ]
    );
    let progress = Progress::read(host.app.saves());
    assert_eq!((progress.wins, progress.checkpoint), (1, None));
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
