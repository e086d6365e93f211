//! One life: the Den through the whole shell, with its saves.

use crate::{
    den::{
        Bot,
        balance::watch_floor,
        pilot::{Pilot, continuing, continuing_in_room, items},
        scenes::{begun, hold, room_for, walk_into},
        staging::rooms,
    },
    host::{Host, IDLE, with_saves},
    pad::{Pad, entry},
    player::Player,
};
use rimefang::{
    den::{
        Den, Scene, checkpoint,
        floor::Purpose,
        game::{Activity, Game},
        items::ItemId,
        pack::Pack,
        progress::Progress,
        winter::Winter,
    },
    dice::Seed,
    outfit::Hero,
    save::{self, Saves},
    shell::{Screen, Stage},
    vault,
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

fn den(host: &Host) -> &Den {
    let Stage::Den(den) = host.app.stage() else { panic!("the Den is not on") };
    den
}

fn started(setup: &Setup) -> Host {
    let mut host = Host::boot(setup);
    host.choose(entry::DEN).unwrap();
    host
}

/// The game that the next power-on would go on with.
fn resumed(saves: &Saves) -> Option<Game> {
    let mut game = Game::with(Pack::saved(saves)?);
    checkpoint::resume(&mut game, saves);
    Some(game)
}

#[test]
fn a_checkpoint_holds_the_whole_floor() {
    let account = |game: &Game| {
        let visits = game.visits.0.iter().map(|it| {
            let loot: Vec<_> =
                it.loot.iter().map(|it| (it.at, it.prize, it.price, it.paired)).collect();
            (it.plan, it.entered, it.cleared, it.seen, it.unsealed, it.uses, it.ruins, loot)
        });
        (game.pack, game.here, visits.collect::<Vec<_>>())
    };
    let (mut game, mut checked) = (begun(Pack { floor: 2, ..Pack::new(Seed(5), 1) }), 0);
    let check = |game: &Game| {
        if game.foe_count == 0
            && game.activity == Activity::Playing
            && game.ticks.is_multiple_of(16)
        {
            let (mut game, mut saves) = (game.clone(), Saves::default());
            checkpoint::Draft::default().write(&mut game, &mut saves);
            assert_eq!(account(&resumed(&saves).unwrap()), account(&game));
            checked += 1;
        }
    };
    watch_floor(&mut game, Bot::FLAWLESS, check).unwrap();
    assert!(checked > 20);
}

/// The cartridge is read after every frame that writes to it, from the first floor to the death.
#[test]
fn a_power_cut_gives_back_no_heart_and_loses_at_most_the_room_in_hand() {
    let mut host = started(&Setup::default());
    let mut pilot = Pilot::default();
    pilot.wolf = Bot::new(0, 28);
    let (mut player, mut stored) = (Player::with(pilot), None);
    // Health and room, a frame ago; and frames since the last door.
    let (mut before, mut settled, mut hits) = (None, 0, 0);
    while host.app.screen() != Screen::GameOver {
        let writes = host.app.saves().is_writing();
        host.step(player.buttons(&host.app));
        if writes {
            stored =
                resumed(&host.stored()).map(|game| (game.pack.health, game.pack.floor, game.here));
        }
        let now = rooms(&host.app).map(|game| (game.pack.health, game.pack.floor, game.here));
        settled = if now.is_some() { settled + 1 } else { 0 };
        if let Some((now, before)) = now.zip(std::mem::replace(&mut before, now)) {
            hits += u32::from(now.0 < before.0);
            let (health, floor, room) = stored.expect("a game in play is on the cartridge");
            assert!(health <= before.0, "a heart would come back");
            assert!((floor, room) == (now.1, now.2) || settled < 25, "a room would be lost");
        }
    }
    assert!(hits >= 6 && stored.is_none());
}

#[test]
fn quit_keeps_the_game_and_a_new_game_is_asked_for() {
    let pack = Pack { floor: 3, health: 1, score: 9, ..Pack::new(Seed(3), 0) };
    let leave = |presses: &[Buttons]| {
        let mut host = started(&continuing(pack));
        for &buttons in [Buttons::START].iter().chain(presses) {
            (0..30).for_each(|_| host.step(IDLE));
            host.tap(buttons).unwrap();
        }
        (0..90).for_each(|_| host.step(IDLE));
        (host.app.screen(), Pack::saved(host.app.saves()).map(|pack| (pack.floor, pack.health)))
    };
    let (left, a) = (Buttons::LEFT, Buttons::A);
    assert_eq!(leave(&[left, a]), (Screen::Title, Some((3, 1))));
    assert_eq!(leave(&[left, left, a]), (Screen::Paused, Some((3, 1))));
    assert_eq!(leave(&[left, left, a, Buttons::RIGHT, a]), (Screen::Den, None));
}

#[test]
fn death_erases_the_game_and_keeps_the_book() {
    let pack = Pack { floor: 4, health: 1, items: items(&["firefly"]), ..Pack::new(Seed(3), 0) };
    let mut host = started(&continuing(pack));
    assert_eq!((den(&host).game().pack.health, host.app.seed()), (1, pack.seed));
    let mut bot = Pilot::default();
    while host.app.screen() == Screen::Den {
        let fights = den(&host).game().foe_count > 0;
        host.step(if fights { IDLE } else { bot.buttons(den(&host)) });
    }
    let (saves, screen) = (host.app.saves(), host.app.screen());
    assert_eq!(
        (screen, Pack::saved(saves), Progress::read(saves).book),
        (Screen::GameOver, None, pack.items)
    );
}

#[test]
fn the_vault_the_dash_and_the_ending_follow_in_their_places_and_a_win_opens_a_winter() {
    let kit =
        items(&["elk heart", "iron fang", "firefly", "glass fang", "lead collar", "blood moon"]);
    let pack =
        Pack { floor: 4, health: 10, items: kit, winter: Winter::Crowned, ..Pack::new(Seed(3), 1) };
    let mut host = started(&continuing(pack));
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
    let [vault, skirmish] = [Screen::Vault, Screen::Skirmish].map(|screen| ("trial", screen));
    assert_eq!(seen, [vault, ("dash", Screen::Den), skirmish, vault, ("story", Screen::Den)]);
    let progress = Progress::read(host.app.saves());
    assert_eq!(
        (progress.wins, progress.winters_open(), Pack::saved(host.app.saves())),
        (2, 3, None)
    );
}

#[test]
fn the_wolf_that_went_down_runs_the_dash_and_keeps_its_coins_if_it_quits() {
    let kit = items(&["elk heart", "iron fang", "firefly", "glass fang", "lead collar"]);
    let pack = Pack { floor: 2, health: 10, items: kit, ..Pack::new(Seed(3), 0).led_by(Hero::Vex) };
    let (mut host, mut player) = (started(&continuing(pack)), Player::default());
    let runner = (0..60_000).find_map(|_| {
        host.step(player.buttons(&host.app));
        let Scene::Dash(run) = den(&host).scene() else { return None };
        (run.game().score() == 3).then(|| run.fur())
    });
    assert_eq!(runner, Some(Hero::Vex.fur()));
    let coins = den(&host).game().pack.coins.0;
    for buttons in [Buttons::empty(), Buttons::START, Buttons::LEFT, Buttons::A] {
        host.taps(buttons, 1).unwrap();
    }
    assert_eq!(host.app.screen(), Screen::Title);
    assert_eq!(Pack::saved(&host.stored()).map(|it| (it.floor, it.coins.0)), Some((3, coins + 3)));
}

#[test]
fn leaving_a_fight_gives_back_no_bomb_and_costs_its_prize() {
    let mut game = begun(Pack::new(Seed(1), 0).led_by(Hero::Tor));
    let fight = room_for(&game, Purpose::Fight).unwrap();
    walk_into(&mut game, fight);
    let mut saves = Saves::default();
    checkpoint::Draft::default().write(&mut game, &mut saves);
    let at_the_door = resumed(&saves).unwrap();
    hold(&mut game, Buttons::A, 40);
    saves.set(save::DEN_HEARTS, &checkpoint::Wounds::of(&game.pack));
    // Leaving once more, at the door, does not undo it.
    checkpoint::Draft::default().write(&mut resumed(&saves).unwrap(), &mut saves);
    let left = resumed(&saves).unwrap();
    let [fresh, again] = [at_the_door, left].map(|mut game| {
        let health: i16 = game.foes.iter().flatten().map(|foe| foe.health).sum();
        super::win(&mut game);
        (health, (game.pack.hero, game.pack.bombs.0, game.loot.len()))
    });
    assert!(again.0 > fresh.0);
    assert_eq!((fresh.1, again.1), ((Hero::Tor, 1, 1), (Hero::Tor, 0, 0)));
}

#[test]
fn a_herb_that_is_used_in_a_fight_stays_spent_and_its_heart_stays_too() {
    let herb = items(&["healing herb"]);
    let (held, charge) = (herb.iter().next(), u8::MAX);
    let mut game = begun(Pack { items: herb, held, charge, health: 4, ..Pack::new(Seed(1), 0) });
    let lair = room_for(&game, Purpose::Boss).unwrap();
    walk_into(&mut game, lair);
    let mut host = started(&continuing_in_room(&mut game));
    host.until(|app| rooms(app).is_none_or(|it| it.pack.charge > 0).then_some(Buttons::C)).unwrap();
    (0..9).for_each(|_| host.step(IDLE));
    let pack = resumed(&host.stored()).unwrap().pack;
    assert_eq!((pack.health, pack.charge), (6, 0));
}

#[test]
fn a_vault_is_saved_afresh_before_its_lesson_and_with_its_last_step_at_quit() {
    let room = |host: &Host| vault::progress::Progress::read(&host.stored()).room;
    let pack = Pack {
        floor: 2,
        health: 10,
        items: items(&["elk heart", "iron fang", "firefly"]),
        ..Pack::new(Seed(3), 0)
    };
    let enter = |setup: &Setup| {
        let (mut host, mut player) = (started(setup), Player::with(Pilot::explorer(false)));
        while host.app.screen() != Screen::Vault {
            host.step(player.buttons(&host.app));
        }
        host.taps(Buttons::empty(), 9).unwrap();
        (host, player)
    };
    let (mut host, mut player) = enter(&continuing(pack));
    host.until(|app| {
        let Stage::Den(den) = app.stage() else { return None };
        let Scene::Vault(vault) = den.scene() else { return None };
        let has_stepped = !vault.play().plays_itself() && vault.play().puzzle.now().step == 1;
        (!has_stepped).then(|| player.buttons(app)[0])
    })
    .unwrap();
    for buttons in [Buttons::START, Buttons::LEFT, Buttons::A] {
        host.taps(buttons, 1).unwrap();
    }
    assert!(host.app.screen() == Screen::Title && !room(&host).is_untouched());

    // The same floor in another game, which has yet to learn the lesson.
    let earlier = vault::progress::Progress { room: room(&host), ..Default::default() };
    let (host, _) = enter(&with_saves(|saves| {
        earlier.write(saves);
        checkpoint::write_pack(&pack, saves);
    }));
    assert!(room(&host).seed == earlier.room.seed && room(&host).is_untouched());
}

#[test]
fn feats_are_counted_and_outlast_a_power_cut() {
    let mut game = super::inside(Purpose::Secret);
    let lair = room_for(&game, Purpose::Boss).unwrap();
    walk_into(&mut game, lair);
    let boss = game.boss().unwrap().breed;
    super::win(&mut game);
    assert_eq!(game.slain.rows() >> boss as u8 & 1, 1);
    let mut saves = Saves::default();
    checkpoint::Draft::default().write(&mut game, &mut saves);
    let feats = resumed(&saves).unwrap().pack.feats;
    assert_eq!(
        (feats.boss_floor, feats.clean_bosses, feats.secret_rooms, feats.trials_won),
        (3, 1, 1, 0)
    );
}

#[test]
fn a_withheld_item_is_replaced_and_nothing_else_shifts() {
    let mut game = begun(Pack { floor: 4, ..Pack::new(Seed(2), 9) });
    let dealt = |game: &Game| -> Vec<ItemId> {
        let rooms = (0..game.floor.rooms.len() as u8).map(rimefang::den::floor::RoomId);
        rooms.flat_map(|room| (0..).map_while(move |nth| game.item_of(room, nth))).collect()
    };
    let all = dealt(&game);
    game.withheld = all.iter().copied().step_by(3).collect();
    let fewer = dealt(&game);
    assert!(all.len() > 6 && fewer.len() == all.len());
    for (&before, &after) in all.iter().zip(&fewer) {
        assert!(!game.withheld.has(after) && (before == after || game.withheld.has(before)));
    }
}
