use super::*;
use crate::{
    host::{Host, first},
    pad::{Pad, entry},
};
use rimefang::{
    dice::Dice,
    mode::Mode,
    save,
    shell::{Screen, Stage},
    vault::{
        Vault,
        play::{Play, Scene, VaultPhase},
        puzzle::Position,
    },
};
use rimekit::{audio::Cues, input::Buttons};
use rimekit_harness::Setup;

fn made(seed: u16, number: u8) -> Puzzle {
    let mut puzzle = Puzzle::default();
    puzzle.make(Seed(seed), Rank::numbered(number));
    puzzle
}

fn solution(puzzle: &Puzzle) -> Vec<Move> {
    Board::of(puzzle.leg()).solve().unwrap()
}

#[test]
fn a_sample_of_every_vault_is_solved_and_its_tiles_matter() {
    prove_seeds(40, 1).unwrap();
}

/// The limits of `series.csv`, at which a floor has the most routes, or the fewest.
#[test]
fn the_most_extreme_plans_that_a_mod_can_ask_for_are_solved() {
    for seed in 0..120 {
        let plan = Plan {
            columns: [12, 18][seed % 2],
            rows: [6, 9][seed % 2],
            holes: [0, 0, 3, 20, 36, 81][seed % 6],
            glaze: [0, 8][seed / 6 % 2],
            hourglass: seed / 12 % 2 == 0,
            detour: [0, 60][seed / 24 % 2],
            most_detour: 80,
            plants: 100,
            switches: 6,
            gates: 8,
            ghosts: 6,
            hunters: 3,
            ..*Rank::last().plan()
        };
        let mut puzzle = Puzzle::default();
        puzzle.maze.make(&plan, &mut Dice::new(Seed(seed as u16)));
        check(&mut puzzle).unwrap_or_else(|fault| panic!("{seed}: {fault}"));
    }
}

#[test]
fn carving_removes_as_many_tiles_as_planned() {
    for (seed, rank) in (0..60).zip(Rank::all().cycle()) {
        let (puzzle, plan) = (made(seed, rank.number()), rank.plan());
        let tiles = puzzle.leg().floor.0.iter().filter(|&&tile| tile != Tile::Hole).count();
        assert_eq!(tiles, usize::from(plan.columns * plan.rows - plan.holes));
    }
}

/// Follows the solution, and from each position strays at random and undoes the straying.
#[test]
fn undo_to_any_depth_restores_the_exact_state() {
    let dice = &mut Dice::new(Seed(1));
    for seed in 0..30 {
        let (mut puzzle, mut earlier) = (made(seed, 12), Vec::new());
        for chosen in solution(&puzzle) {
            let depth = earlier.len();
            for _ in 0..dice.below(60) {
                let (way, before) = (*dice.pick(&Way::ALL).unwrap(), puzzle.clone());
                let stray = if dice.chance(1, 8) { Move::Throw(way) } else { Move::Step(way) };
                if puzzle.play(stray) {
                    earlier.push(before);
                } else {
                    assert_eq!(puzzle, before);
                }
            }
            for before in earlier.drain(depth..).rev() {
                assert!(puzzle.undo() && puzzle == before);
            }
            earlier.push(puzzle.clone());
            assert!(puzzle.play(chosen));
        }
        for before in earlier.into_iter().rev() {
            assert!(puzzle.undo() && puzzle == before);
        }
        assert!(!puzzle.undo());
    }
}

/// On random walks: a step is fatal just where a skull was shown, unless it wastes time.
#[test]
fn ghosts_strike_where_their_skulls_are_and_nowhere_else() {
    let (dice, mut strikes) = (&mut Dice::new(Seed(3)), 0);
    for (seed, number) in (0..200).zip([3, 6, 9, 11].into_iter().cycle()) {
        let mut puzzle = made(seed, number);
        for chosen in solution(&puzzle) {
            let mut walk = puzzle.clone();
            while walk.now().fate == Fate::Walking {
                let before = *walk.now();
                walk.play(Move::Step(*dice.pick(&Way::ALL).unwrap()));
                let (now, leg) = (walk.now(), walk.leg());
                let late = before.steps_late(leg);
                let is_armed = Way::ALL.iter().any(|&way| before.has_spike(way));
                let is_last = leg.falls_at[now.wolf] > leg.length;
                if *now != before && now.steps_late(leg) == late && !is_armed && !is_last {
                    let mut ghosts = before.ghosts(leg).map(|(_, ghost)| ghost);
                    let has_skull = ghosts.any(|it| {
                        it.lane().any(|it| it == now.wolf) && leg.is_ambush(it, now.wolf, late)
                    });
                    assert_eq!(now.fate == Fate::Caught, has_skull, "{seed}: {now:?}");
                    strikes += usize::from(has_skull);
                }
            }
            puzzle.play(chosen);
        }
    }
    assert!(strikes > 100, "{strikes}");
}

#[test]
fn a_ghost_kills_the_wolf_that_does_not_throw() {
    let mut throws = 0;
    for seed in 0..40 {
        let mut puzzle = made(seed, 3);
        for chosen in solution(&puzzle) {
            let before = *puzzle.now();
            assert!(puzzle.play(chosen));
            let living = |at: &Position| at.ghosts(puzzle.leg()).count();
            assert_eq!(puzzle.has_just_slain(), living(puzzle.now()) < living(&before));
            if let Move::Throw(way) = chosen {
                assert_eq!(before.after(puzzle.leg(), Move::Step(way)).unwrap().fate, Fate::Caught);
                assert_eq!(
                    (puzzle.now().step, puzzle.now().spikes),
                    (before.step, before.spikes - 1)
                );
                throws += 1;
            }
        }
    }
    assert!(throws > 40, "{throws}");
}

fn tap(play: &mut Play, buttons: Buttons, frames: u32) -> Option<rimefang::mode::Outcome> {
    let mut pad = rimekit::input::Pad::default();
    (0..frames).find_map(|frame| {
        pad = pad.then(if frame == 0 { buttons } else { Buttons::empty() });
        play.tick(pad, &mut Cues::new())
    })
}

fn begun(scene: Scene, seed: u16, number: u8) -> Play {
    let mut play = Play { scene, puzzle: made(seed, number), ..Play::default() };
    play.begin(&mut Cues::new());
    play
}

fn walk_to_harm(play: &mut Play, dice: &mut Dice) {
    while play.puzzle.now().fate == Fate::Walking {
        tap(play, dice.pick(&Way::ALL).unwrap().button(), 50);
    }
}

#[test]
fn a_room_is_lost_at_the_fall_after_its_third_undo_however_far_each_went_back() {
    let (mut play, dice) = (begun(Scene::Room, 7, 8), &mut Dice::new(Seed(5)));
    for undos in 1..=3 {
        walk_to_harm(&mut play, dice);
        assert_eq!(tap(&mut play, Buttons::empty(), 300), None);
        while !play.puzzle.is_at_start() {
            tap(&mut play, Buttons::B, 40);
        }
        assert_eq!(play.undos, undos);
    }
    walk_to_harm(&mut play, dice);
    assert_eq!(tap(&mut play, Buttons::B, 300), Some(rimefang::mode::Outcome::Lost));
}

#[test]
fn a_hint_leads_back_to_a_way_that_wins_and_costs_two_undos() {
    let dice = &mut Dice::new(Seed(6));
    for seed in 0..10 {
        let mut play = begun(Scene::Series, seed, 11);
        walk_to_harm(&mut play, dice);
        tap(&mut play, Buttons::C, 5);
        tap(&mut play, Buttons::A, 200);
        // The second has nothing to add, and is free.
        tap(&mut play, Buttons::C, 5);
        tap(&mut play, Buttons::A, 200);
        assert_eq!((play.undos, play.hinted), (2, play.puzzle.now().step + 6));
        assert_eq!(follow_hints(&mut play.puzzle), Fate::Arrived);
    }
}

#[test]
fn a_held_walk_never_ends_in_a_fall_or_a_dead_end() {
    let mut stops = 0;
    for (seed, way) in (0..60).zip([Way::Left, Way::Right, Way::Down].into_iter().cycle()) {
        let (mut play, mut pad) = (begun(Scene::Series, seed, 3), rimekit::input::Pad::default());
        for _ in 0..300 {
            pad = pad.then(way.button());
            play.tick(pad, &mut Cues::new());
        }
        let (now, leg) = (play.puzzle.now(), play.puzzle.leg());
        // The first step is a press of its own.
        if now.step > 1 {
            assert!(!Fate::is_dead_end(&Way::ALL.map(|way| now.prospect(leg, way))), "{seed}");
            stops += u32::from(now.prospect(leg, way) == Some(Fate::Walking));
        }
    }
    assert!(stops > 0, "no walk was stopped by a dead end");
}

#[test]
fn each_leg_of_a_series_needs_its_hourglass() {
    let ranks = Rank::all().filter(|rank| rank.plan().hourglass);
    for (seed, rank) in (0..60).zip(ranks.cycle()) {
        for leg in &made(rank.pick(Seed(seed)).0, rank.number()).maze.legs {
            assert_eq!(Board::of(leg).blind_to(&[Tile::Hourglass]).solve(), None, "{seed}");
        }
    }
}

#[test]
fn a_series_has_three_hints_and_no_more() {
    let mut play = begun(Scene::Series, 1, 3);
    for taken in [1, 2, 3, 3] {
        tap(&mut play, Buttons::C, 5);
        tap(&mut play, Buttons::A, 20);
        assert_eq!((play.hints_spent, play.hinted), (taken, 6 * taken));
        while play.puzzle.now().step < play.hinted {
            let next = play.puzzle.now().known_move(play.puzzle.leg()).unwrap();
            assert!(play.puzzle.play(next));
        }
    }
}

#[test]
fn a_wolf_that_comes_back_to_the_known_route_by_another_way_can_follow_it_to_the_crystal() {
    let (dice, mut joins) = (&mut Dice::new(Seed(7)), 0);
    for (seed, rank) in (0..120).zip(Rank::all().cycle()) {
        let made = made(seed, rank.number());
        for _ in 0..10 {
            let mut walk = made.clone();
            while walk.now().fate == Fate::Walking {
                let (before, way) = (*walk.now(), *dice.pick(&Way::ALL).unwrap());
                walk.play(if dice.chance(1, 30) { Move::Throw(way) } else { Move::Step(way) });
                if before.is_astray && !walk.now().is_astray {
                    assert_eq!(follow_hints(&mut walk), Fate::Arrived, "seed {seed}");
                    joins += 1;
                }
            }
        }
    }
    assert!(joins > 50, "{joins}");
}

fn vault(host: &Host) -> &Vault {
    match host.app.stage() {
        Stage::Vault(vault) => vault,
        _ => panic!("no Vault is on"),
    }
}

fn switched_on(save: &[u8]) -> Host {
    let mut host = Host::boot(&Setup { save: save.into(), ..Setup::default() });
    host.choose(entry::VAULT).unwrap();
    host
}

/// The power is cut every few seconds of a whole series, with its slips, lessons and grades.
#[test]
fn the_series_goes_on_from_the_same_move_after_each_power_cut() {
    let (mut host, mut bot) = (switched_on(&[]), Bot::default());
    let (dice, mut cuts) = (&mut Dice::new(Seed(8)), 0);
    while !vault(&host).is_decided() {
        for _ in 0..200 + dice.below(200) {
            let is_slip = dice.chance(1, 150);
            let held = if is_slip { Buttons::B } else { bot.buttons(vault(&host)) };
            host.step(first(held));
        }
        (0..160).for_each(|_| host.step(first(Buttons::empty())));
        let state = |host: &Host| {
            let (vault, play) = (vault(host), vault(host).play());
            (vault.score(), vault.tie_break(), host.app.seed(), play.rank, *play.puzzle.now())
        };
        let play = vault(&host).play();
        if (play.scene, play.phase) == (Scene::Series, VaultPhase::Waiting)
            && !play.puzzle.is_at_start()
        {
            let before = state(&host);
            host = switched_on(&host.battery.0);
            assert_eq!(state(&host), before);
            cuts += 1;
        }
    }
    let undos = vault(&host).tie_break();
    assert!(cuts > 10 && undos > 0, "{cuts} cuts, {undos} undos");
    let host = switched_on(&host.battery.0);
    let records = host.app.saves().records(save::VAULT_RECORDS);
    assert!(records.map(|it| (it.score, it.tie_break)).any(|record| record == (24, undos)));
    assert_eq!(vault(&host).play().rank, Rank::FIRST, "a series that is won does not go on");
}

#[test]
fn a_hint_is_not_shown_on_in_the_next_chapters_lesson() {
    let (mut host, mut bot) = (switched_on(&[]), Bot::default());
    let mut play_until = |host: &mut Host, is_there: fn(&Play) -> bool| {
        host.until(|app| match app.stage() {
            Stage::Vault(it) if !is_there(it.play()) => Some(bot.buttons(it)),
            _ => None,
        })
    };
    play_until(&mut host, |it| {
        it.rank.closes_chapter()
            && it.phase == VaultPhase::Waiting
            && it.puzzle.now().season == Season::Thawed
    })
    .unwrap();
    for buttons in [Buttons::empty(), Buttons::C, Buttons::A] {
        host.tap(buttons).unwrap();
        (0..60).for_each(|_| host.step(first(Buttons::empty())));
    }
    assert_ne!(vault(&host).play().hinted, 0);
    play_until(&mut host, |it| it.scene == Scene::Lesson).unwrap();
    host.await_screen().unwrap();
    assert_eq!(vault(&host).play().hinted, 0);
}

#[test]
fn a_lesson_has_no_notice_over_it_and_stays_a_lesson_while_it_fades() {
    let mut host = switched_on(&[]);
    (0..120).for_each(|_| host.step(first(Buttons::empty())));
    assert!(!vault(&host).has_room_for_a_notice());
    host.tap(Buttons::A).unwrap();
    assert!(vault(&host).wants_reload() && vault(&host).play().scene == Scene::Lesson);
    host.await_screen().unwrap();
    assert!(vault(&host).has_room_for_a_notice() && vault(&host).play().scene == Scene::Series);
}

#[test]
fn quitting_keeps_the_series_and_a_new_one_is_asked_about() {
    let (mut host, mut bot) = (switched_on(&[]), Bot::default());
    while host.app.score() < 5 {
        host.step(first(bot.buttons(vault(&host))));
    }
    let mut press = |presses: &[Buttons]| {
        for &buttons in presses {
            host.tap(buttons).unwrap();
            (0..60).for_each(|_| host.step(first(Buttons::empty())));
        }
        (host.app.screen(), host.app.score())
    };
    let (start, left, a) = (Buttons::START, Buttons::LEFT, Buttons::A);
    assert_eq!(press(&[start, left, left, a, a]), (Screen::Paused, 5), "the first answer keeps it");
    assert_eq!(press(&[Buttons::RIGHT, a]).0, Screen::Title);
    let host = switched_on(&host.battery.0);
    assert_eq!(
        (host.app.score(), host.app.saves().best_score(save::VAULT_RECORDS) == 5),
        (5, false)
    );
}
