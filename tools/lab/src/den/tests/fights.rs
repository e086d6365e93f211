//! The pounce, foes, hazards, bosses, winters and the cub.

use super::{IDLE, bare_room, inside, win};
use crate::den::{
    Bot,
    balance::play_game,
    pilot::items,
    scenes::{begun, hold, room_for, walk_into},
};
use rimefang::{
    den::{
        floor::{FLOORS, Purpose, RoomId},
        foes::{Breed, Stance, Traits, boss_of},
        game::{Departure, Game, HOLDING, NUZZLING, News, Prize},
        items::ItemId,
        pack::{CUB_HEALTH, Marks, Pack},
        room::{Ground, PLANS},
        shots::{BoltKind, Quirks, Shot},
        space::{SQUARE, Side, Square, Vector},
        winter::Winter,
    },
    dice::Seed,
    outfit::Hero,
};
use rimekit::input::Buttons;
use std::collections::BTreeSet;

fn room() -> Game {
    bare_room(Pack::new(Seed(1), 0))
}

/// Puts a foe that keeps still some squares east of the wolf.
fn facing(game: &mut Game, breed: Breed, squares: i16) {
    let at = game.wolf().at + Side::East.times(squares * SQUARE);
    let foe = game.spawn(breed, at, false).unwrap();
    (foe.timer, foe.facing, foe.health) = (u8::MAX, Side::West, 500);
}

fn health(game: &Game) -> i16 {
    game.foes[0].unwrap().health
}

#[test]
fn a_pounce_bites_what_it_passes_through_and_takes_no_harm() {
    let mut game = room();
    facing(&mut game, Breed::Puffcap, 2);
    let from = game.wolf().at;
    game.arena.volley(from + Side::East.times(SQUARE), Side::West.angle(), 1, 0);
    hold(&mut game, Buttons::RIGHT | Buttons::C, 1);
    assert!(game.wolf().at.x > from.x, "it starts in the tick of the press");
    hold(&mut game, Buttons::RIGHT, 24);
    assert!(game.wolf().at.x - from.x > 3 * SQUARE);
    assert_eq!((health(&game), game.pack.health), (500 - 18, 8));
    hold(&mut game, Buttons::C, 20);
    assert_eq!(game.wolf().pounce, 0, "it is still out of breath");
}

#[test]
fn a_tap_of_c_pounces_and_holding_it_uses_the_item() {
    for (ticks, pounced) in [(3, true), (u32::from(HOLDING), false)] {
        let mut game = room();
        game.take_item(items(&["hourglass"]).iter().next().unwrap(), Vector::ZERO);
        hold(&mut game, Buttons::C, ticks);
        hold(&mut game, IDLE, 2);
        assert_eq!((game.wolf().pounce > 0, game.slowed == 0), (pounced, pounced));
    }
}

#[test]
fn a_press_during_a_hit_s_stop_is_kept() {
    let mut game = room();
    game.arena.hit_stop = 6;
    hold(&mut game, Buttons::C, 2);
    hold(&mut game, IDLE, 5);
    assert!(game.wolf().pounce > 0);
}

#[test]
fn a_shield_stops_shots_from_the_front_until_a_pounce_knocks_it_aside() {
    let mut game = room();
    facing(&mut game, Breed::Warden, 2);
    hold(&mut game, Buttons::B, 50);
    assert_eq!(health(&game), 500);
    hold(&mut game, Buttons::RIGHT | Buttons::C, 20);
    assert_eq!((health(&game), game.foes[0].unwrap().stance), (482, Stance::Dazed));
}

#[test]
fn bones_rise_again_unless_their_heap_is_trodden_on() {
    for treads in [false, true] {
        let mut game = room();
        game.spawn(Breed::Bones, Square::new(2, 2).centre(), false);
        hold(&mut game, IDLE, 40);
        game.foes[0].as_mut().unwrap().health = 0;
        hold(&mut game, IDLE, 10);
        let heap = game.foes[0].unwrap();
        assert_eq!(heap.stance, Stance::Fallen);
        if treads {
            game.wolves[0].at = heap.at;
        }
        hold(&mut game, IDLE, 230);
        assert_eq!(game.foes[0].map(|foe| foe.is_solid()), (!treads).then_some(true));
    }
}

#[test]
fn a_shot_whose_work_is_put_off_passes_through_nothing() {
    let mut game = room();
    facing(&mut game, Breed::Puffcap, 3);
    let (at, velocity) = (game.wolf().at, Side::East.times(127));
    let shot = Shot { at, velocity, damage: 1, life: 60, quirks: Quirks::ECHO, ..Shot::default() };
    game.shots.extend([shot; 16]);
    hold(&mut game, IDLE, 50);
    assert_eq!(health(&game), 500 - 16);
}

#[test]
fn ice_that_falls_on_a_rock_gives_its_whole_warning() {
    let mut game = room();
    let rock = Square::new(4, 4);
    game.arena.grid.lay(rock, Ground::Rock);
    game.arena.mark(BoltKind::Hail, rock.centre());
    hold(&mut game, IDLE, u32::from(BoltKind::Hail.life()) - 2);
    assert_eq!(game.arena.bolts.len(), 1);
}

#[test]
fn roots_hold_webs_slow_and_ice_slides() {
    let run = |ground, then| {
        let mut game = room();
        facing(&mut game, Breed::Puffcap, -7);
        let from = game.wolf().at;
        (10..17).for_each(|column| game.arena.grid.lay(Square::new(column, 6), ground));
        hold(&mut game, Buttons::RIGHT, 30);
        let ran = game.wolf().at.x - from.x;
        hold(&mut game, then, 12);
        (ran, game.wolf().at.x - from.x - ran)
    };
    let (bare, stop) = run(Ground::Floor, IDLE);
    assert!(run(Ground::Roots, IDLE).0 <= SQUARE && run(Ground::Web, IDLE).0 < bare * 2 / 3);
    assert!(run(Ground::Roots, Buttons::C).1 > 2 * SQUARE, "a pounce tears free");
    assert!(run(Ground::Ice, IDLE).1 > 5 * stop);
}

#[test]
fn a_dark_room_is_lit_by_its_braziers() {
    let floors = (0..).map(|seed| begun(Pack { floor: 3, ..Pack::new(Seed(seed), 0) }));
    let dark = |mut game: Game| {
        walk_into(&mut game, RoomId(1));
        game.arena.is_dark().then_some(game)
    };
    let mut game = floors.take(200).find_map(dark).unwrap();
    for brazier in game.arena.braziers.clone() {
        (game.wolves[0].at, game.wolves[0].safe) = (brazier.beside(Side::South).centre(), 9);
        hold(&mut game, IDLE, 1);
    }
    assert_eq!(game.arena.unlit, 0);
}

#[test]
fn each_chapter_has_six_foes_of_its_own_and_every_foe_a_room() {
    let casts = [0, 1, 2].map(|chapter| {
        let plans = PLANS.iter().filter(|plan| plan.chapter.is_none_or(|of| of == chapter));
        let placed = plans.flat_map(|plan| plan.foes).map(|&(_, breed)| breed);
        let with_young = placed.flat_map(|breed| [Some(breed), breed.nature().calls]).flatten();
        with_young.map(|breed| breed as u8).collect::<BTreeSet<_>>()
    });
    for chapter in 0..3 {
        let others = &casts[(chapter + 1) % 3] | &casts[(chapter + 2) % 3];
        assert!((&casts[chapter] - &others).len() >= 6, "chapter {chapter}");
    }
    assert_eq!((&(&casts[0] | &casts[1]) | &casts[2]).len(), 28);
}

#[test]
fn the_seed_draws_the_bosses_and_none_comes_twice() {
    let orders =
        (0..200).map(|seed| (1..=FLOORS).map(|floor| boss_of(Seed(seed), floor) as u8).collect());
    let orders: BTreeSet<Vec<u8>> = orders.collect();
    assert!(orders.iter().all(|order| BTreeSet::from_iter(order).len() == order.len()));
    assert!(orders.len() > 80 && BTreeSet::from_iter(orders.iter().flatten()).len() == 10);
}

/// Each boss in its arena.
fn lairs() -> Vec<Game> {
    let lair = |boss: Breed| {
        let mut floors = (0..).flat_map(|seed| (1..=FLOORS).map(move |floor| (Seed(seed), floor)));
        let (seed, floor) = floors.find(|&(seed, floor)| boss_of(seed, floor) == boss).unwrap();
        let mut game = begun(Pack { floor, ..Pack::new(seed, 0) });
        let lair = room_for(&game, Purpose::Boss).unwrap();
        walk_into(&mut game, lair);
        assert_eq!(game.plan_of(lair).master, Some(boss));
        game
    };
    Breed::ALL.into_iter().filter(|breed| breed.is_boss()).map(lair).collect()
}

/// Runs round and round, a second each way.
fn pacing(tick: u32) -> Buttons {
    [Buttons::LEFT, Buttons::UP, Buttons::RIGHT, Buttons::DOWN][tick as usize / 60 % 4]
}

#[test]
fn no_blow_skips_a_phase_of_a_boss() {
    for mut game in lairs() {
        let (title, mut strikes) = (game.boss().unwrap().breed.nature().title, BTreeSet::new());
        for tick in 0..6000 {
            game.wolves[0].safe = 9;
            let Some(boss) = &mut game.foes[0] else { break };
            boss.lose(i16::MAX);
            if boss.stance == Stance::Telling
                || boss.stance == Stance::Hidden && !boss.is_entering()
            {
                strikes.insert((boss.phase, format!("{:?}", boss.attack())));
            }
            hold(&mut game, pacing(tick), 1);
        }
        let phases = BTreeSet::from_iter(strikes.iter().map(|strike| strike.0));
        assert!(game.boss().is_none(), "{title} never dies");
        assert!(phases.len() >= 2 && phases.iter().copied().eq(0..phases.len() as u8), "{title}");
        assert!(strikes.len() >= 2 * phases.len() - 1, "{title}: {strikes:?}");
    }
}

/// Strikes the boss in every tick with all that a blow can hold, and returns whether it lives.
fn survives(game: &mut Game, ticks: u32, held: impl Fn(u32) -> Buttons) -> bool {
    for tick in 0..ticks {
        game.wolves[0].safe = 9;
        let Some(boss) = &mut game.foes[0] else { return false };
        boss.lose(i16::MAX);
        hold(game, held(tick), 1);
    }
    true
}

#[test]
fn standing_still_beats_no_boss_however_mighty_the_wolf_and_moving_again_does() {
    for mut game in lairs() {
        let title = game.boss().unwrap().breed.nature().title;
        assert!(survives(&mut game, 6000, |_| Buttons::B), "{title}");
        assert_eq!(game.news, News::Wary, "{title}");
        assert!(!survives(&mut game, 6000, pacing), "{title}");
    }
}

#[test]
fn the_explorer_gets_through_floors_and_can_win() {
    let games = (0..24).map(|seed| play_game(Pack::new(Seed(seed), 0), Bot::ORDINARY).unwrap());
    assert!(games.flatten().any(|stint| stint.departure == Departure::Won));
}

#[test]
fn each_winter_brings_its_rule() {
    let first_fight = |winter| {
        let mut game = begun(Pack { winter, ..Pack::new(Seed(1), 0) });
        let fight = room_for(&game, Purpose::Fight).unwrap();
        walk_into(&mut game, fight);
        game
    };
    let crowned =
        |winter| first_fight(winter).foes.iter().flatten().any(|foe| foe.is(Traits::CHAMPION));
    assert!(!crowned(Winter::First) && crowned(Winter::Crowned));

    let bolts = |winter, slays: bool, ticks| {
        let mut game = bare_room(Pack { winter, ..Pack::new(Seed(1), 0) });
        [-5, 5].into_iter().for_each(|squares| facing(&mut game, Breed::Rat, squares));
        game.foes[1].as_mut().unwrap().health = i16::from(!slays);
        let tick = |_| {
            game.foes.iter_mut().flatten().for_each(|foe| foe.timer = u8::MAX);
            hold(&mut game, IDLE, 1);
            !game.arena.bolts.is_empty()
        };
        (0..ticks).any(tick)
    };
    assert!(!bolts(Winter::Crowned, true, 9) && bolts(Winter::Bitter, true, 9));
    assert!(!bolts(Winter::Hungry, false, 1200) && bolts(Winter::Endless, false, 1200));

    let hearts_left = |winter| {
        let mut game = bare_room(Pack { winter, ..Pack::new(Seed(1), 0) });
        game.drop_loot(Prize::Heart, Square::new(3, 3).centre());
        let door =
            game.doors.iter().find(|door| game.arena.grid.get(door.square) == Ground::Doorway);
        game.wolves[0].at = door.unwrap().square.centre();
        hold(&mut game, IDLE, 20);
        game.visits.0[0].loot.len()
    };
    assert_eq!([Winter::Bitter, Winter::Hungry].map(hearts_left), [1, 0]);
}

#[test]
fn the_cub_falls_after_three_hearts_and_the_wolf_revives_it() {
    let mut game = bare_room(Pack { marks: Marks::CUB_JOINED, ..Pack::new(Seed(1), 0) });
    let corner = Square::new(3, 3).centre();
    for left in (0..CUB_HEALTH).rev() {
        (game.wolves[1].at, game.wolves[1].safe) = (corner, 0);
        game.arena.volley(corner, Side::East.angle(), 1, 0);
        hold(&mut game, IDLE, 20);
        assert_eq!((game.pack.cub_health, game.pack.health), (left, 8));
    }
    (game.wolves[0].at, game.unsaved) = (game.wolves[1].at, false);
    hold(&mut game, IDLE, NUZZLING.into());
    assert_eq!((game.pack.cub_health, game.unsaved), (4, true));
}

#[test]
fn a_won_skirmish_brings_a_companion() {
    let mut game = inside(Purpose::Skirmish);
    game.return_from_trial(true);
    let names: Vec<_> = game.pack.items.iter().map(|id: ItemId| id.item().name).collect();
    assert_eq!((names, game.build.companions.len()), (vec!["Packmate"], 1));
    hold(&mut game, IDLE, 70);
    facing(&mut game, Breed::Puffcap, 4);
    hold(&mut game, IDLE, 120);
    assert!(health(&game) < 500);
    win(&mut game);
}

#[test]
fn b_hits_a_foe_in_any_direction() {
    for step in 0..32 {
        let mut game = room();
        game.wolves[0].at = Square::new(9, 5).centre();
        let at = game.wolf().at + Side::East.angle().turned(2 * step).pixels(56);
        let foe = game.spawn(Breed::Puffcap, at, false).unwrap();
        (foe.timer, foe.health) = (u8::MAX, 500);
        hold(&mut game, Buttons::B, 20);
        assert!(health(&game) < 500, "{step}");
    }
}

#[test]
fn no_two_wolves_spit_or_pounce_alike() {
    let ways = Hero::ALL.map(|hero| {
        let mut game = bare_room(Pack::new(Seed(1), 0).led_by(hero));
        assert_eq!(game.pack.health, game.build.full_health());
        facing(&mut game, Breed::Puffcap, 3);
        hold(&mut game, Buttons::B, 90);
        let (from, harm) = (game.wolf().at.x, 500 - health(&game));
        hold(&mut game, Buttons::LEFT | Buttons::C, 12);
        assert!(harm > 0, "{hero:?}");
        (game.build.weapon.look as u8, from - game.wolf().at.x)
    });
    assert_eq!(BTreeSet::from_iter(ways.map(|way| way.0)).len(), 5);
    assert_eq!(BTreeSet::from_iter(ways.map(|way| way.1)).len(), 5);
}

#[test]
fn each_elder_of_a_chapter_has_a_trick_of_its_own() {
    let elders = PLANS.iter().filter(|plan| plan.purpose == Purpose::MiniBoss);
    let tricks = elders
        .filter_map(|plan| Some(format!("{:?}", (plan.chapter?, plan.master?.nature().trick))));
    assert_eq!(BTreeSet::from_iter(tricks).len(), 9);
    let mut game = inside(Purpose::MiniBoss);
    game.foes[1..].fill(None);
    let tick = |_| {
        game.foes[0].as_mut().unwrap().timer = u8::MAX;
        hold(&mut game, IDLE, 1);
        !game.arena.bolts.is_empty()
    };
    assert!((0..140).any(tick));
}
