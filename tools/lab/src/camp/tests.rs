use super::{Visitor, camp, cartridge};
use crate::{
    host::{Host, IDLE, with_saves},
    pad::{Pad, entry},
    player::Player,
};
use anyhow::Result;
use rimefang::{
    camp::{
        Camp, Standing, bounty, settle,
        stations::Station,
        tables::{DEEDS, Prize, WARES},
    },
    dice::Seed,
    outfit::Hero,
    save::{self, Fact, Record},
    shell::{App, PageName, Screen, Stage},
};
use rimekit::input::Buttons;
use rimekit_harness::Setup;

/// What the next power-on would make of the cartridge.
fn after_a_cut(host: &Host) -> Standing {
    settle(&mut host.stored()).0
}

fn in_camp(standing: &Standing) -> Result<Host> {
    let mut host = Host::boot(&cartridge(standing));
    host.enters_camp()?;
    Ok(host)
}

fn standing(host: &Host) -> Standing {
    *camp(&host.app).expect("in the camp").standing()
}

fn with_deeds(wanted: impl Fn(Prize) -> bool) -> Standing {
    let mut standing = Standing { meat: 5000, ..Standing::default() };
    DEEDS
        .iter()
        .filter(|deed| wanted(deed.prize))
        .for_each(|deed| standing.ledger.done.add(deed.bit));
    standing
}

#[test]
fn a_cut_in_any_frame_of_a_game_keeps_all_that_was_saved_before_it() {
    // RUN and VAULT: one whose deeds come from totals, and one that reports them.
    for (entry, frames) in [(entry::RUN, 5000), (entry::VAULT, 9000)] {
        let (mut host, mut player) = (Host::boot(&Setup::default()), Player::default());
        host.choose(entry).unwrap();
        let mut kept = Standing::default();
        for frame in 0..frames + 2000 {
            let was_writing = host.app.saves().is_writing();
            host.step(if frame < frames { player.buttons(&host.app) } else { IDLE });
            if was_writing {
                let now = after_a_cut(&host);
                assert!(!kept.has_more_than(&now), "entry {entry}, frame {frame}");
                kept = now;
            }
        }
        assert!(kept.ledger.done.count() > 0, "entry {entry} has earned nothing");
        assert_eq!(kept, settle(&mut host.app.saves().clone()).0);
    }
}

#[test]
fn a_game_that_the_title_gives_up_has_its_record_and_its_bounty() -> Result<()> {
    for (entry, table) in [
        (entry::DEN, save::DEN_RECORDS),
        (entry::VAULT, save::VAULT_RECORDS),
        (entry::SKIRMISH, save::SKIRMISH_RECORDS),
    ] {
        let (mut host, mut player) = (Host::boot(&Setup::default()), Player::default());
        host.choose(entry)?;
        // In the Vault, with one crystal of the next in hand.
        let is_far = |app: &App| {
            bounty(&app.saves().reported) > 0 && (entry != entry::VAULT || app.score() % 2 == 1)
        };
        while !is_far(&host.app) {
            host.step(player.buttons(&host.app));
        }
        (0..300).for_each(|_| host.step(IDLE));
        let (earned, record) =
            (bounty(&host.app.saves().reported), (host.app.score(), host.app.seed()));

        let mut host = Host::boot(&Setup { save: host.battery.0.to_vec(), ..Setup::default() });
        host.await_screen()?;
        for (downs, page) in [(entry, "the title"), (1, "NEW GAME"), (1, "the question")] {
            assert!(matches!(host.app.stage(), Stage::Title(_)), "{page}");
            host.taps(Buttons::DOWN, downs)?;
            host.taps(Buttons::A, 1)?;
        }
        (0..30).for_each(|_| host.step(IDLE));
        let records = Vec::from_iter(host.stored().records(table).map(|it| (it.score, it.seed)));
        assert_eq!((records, after_a_cut(&host).ledger.bounties), (vec![record], earned));
        assert_eq!((host.app.score(), bounty(&host.app.saves().reported)), (0, 0));
    }
    Ok(())
}

#[test]
fn a_den_of_0_1_0_counts_its_bosses_for_the_bounty() -> Result<()> {
    let save = std::fs::read("../../tests/saves/played-0.1.0.sav")?;
    let mut host = Host::boot(&Setup { save, ..Setup::default() });
    host.choose(entry::DEN)?;
    assert_eq!(bounty(&host.app.saves().reported), 150);
    Ok(())
}

#[test]
fn a_record_is_replayed_from_the_start_while_a_trail_is_on() -> Result<()> {
    let mut standing = Standing::default();
    (standing.ledger.reached, standing.ledger.start) = (1, 1);
    let setup = with_saves(|saves| {
        standing.restore(saves);
        let record = Record { score: 9, tie_break: 0, seed: Seed(7), initials: *b"AAA" };
        saves.enter(save::HUNT_RECORDS, record);
    });
    for (entry, presses, is_on_the_trail) in [(entry::RUN, 0, true), (entry::RECORDS, 1, false)] {
        let mut host = Host::boot(&setup);
        host.choose(entry)?;
        host.taps(Buttons::A, presses)?;
        for _retry in 0..2 {
            let Stage::Run(run) = host.app.stage() else { panic!("no run is on") };
            assert_eq!(run.game().stage().0 > 0, is_on_the_trail);
            host.until(|app| (app.screen() != Screen::GameOver).then(Buttons::empty))?;
            host.taps(Buttons::empty(), 30)?;
            host.taps(Buttons::START, 1)?;
        }
    }
    Ok(())
}

#[test]
fn the_scenery_that_a_trail_begins_in_is_not_reached_by_that_run() -> Result<()> {
    let mut standing = Standing::default();
    (standing.ledger.reached, standing.ledger.start) = (3, 3);
    let (mut host, mut player) = (Host::boot(&cartridge(&standing)), Player::default());
    host.choose(entry::RUN)?;
    let reached = |app: &App| app.saves().reported.amounts[Fact::Scenery as usize];
    host.taps(Buttons::START, 1)?;
    host.taps(Buttons::empty(), 20)?;
    assert_eq!(reached(&host.app), 0);
    host.taps(Buttons::START, 1)?;
    host.until(|app| (reached(app) == 0).then(|| player.buttons(app)[0]))?;
    assert_eq!(reached(&host.app), 5);
    Ok(())
}

#[test]
fn a_purchase_and_a_wolf_are_saved_at_once() -> Result<()> {
    let mut host = in_camp(&with_deeds(|prize| prize == Prize::Wolf(Hero::Vex)))?;
    host.visits(Station::Wolf(Hero::Tor))?;
    assert_eq!(standing(&host).ledger.hero, Hero::Sleet, "Tor is asleep");
    host.visits(Station::Wolf(Hero::Vex))?;
    host.visits(Station::Larder)?;
    host.chooses_row(2)?;
    let saved = after_a_cut(&host);
    assert_eq!((saved.ledger.hero, saved.ledger.bought.count()), (Hero::Vex, 1));
    assert!(saved.owns(WARES[2].prize) && saved == standing(&host));
    Ok(())
}

#[test]
fn a_wolf_that_is_taken_stands_at_its_own_bed() -> Result<()> {
    for hero in Hero::ALL {
        let mut host = in_camp(&with_deeds(|prize| matches!(prize, Prize::Wolf(_))))?;
        let bed = Station::Wolf(hero);
        host.walks_to(bed)?;
        // It steps aside for a wolf that stays.
        host.taps(Buttons::empty(), 30)?;
        host.taps(Buttons::A, 1)?;
        host.taps(Buttons::empty(), 30)?;
        assert_eq!(camp(&host.app).and_then(Camp::wolf_x).and_then(Station::near), Some(bed));
    }
    Ok(())
}

#[test]
fn the_trail_opens_with_the_tenth_shard() -> Result<()> {
    for (shards, screen) in [(9, Screen::Other), (10, Screen::Run)] {
        let mut standing = Standing::default();
        (0..shards).for_each(|bit| standing.ledger.done.add(bit));
        let mut host = in_camp(&standing)?;
        host.visits(Station::Trail)?;
        assert_eq!(host.app.screen(), screen);
    }
    Ok(())
}

#[test]
fn the_finale_is_run_on_the_title_s_seed() -> Result<()> {
    let mut host = Host::boot(&cartridge(&with_deeds(|prize| prize == Prize::Shard)));
    host.await_screen()?;
    [Buttons::B, Buttons::UP, Buttons::START].iter().try_for_each(|&it| host.taps(it, 1))?;
    host.enters_camp()?;
    host.visits(Station::Trail)?;
    assert_eq!((host.app.screen(), host.app.seed()), (Screen::Run, Seed(0x1000)));
    Ok(())
}

#[test]
fn a_password_is_typed_refused_with_a_slip_and_asked_about_if_it_has_less() -> Result<()> {
    let saved = |host: &mut Host| {
        host.until(|app| app.saves().is_writing().then(Buttons::empty))?;
        anyhow::Ok(after_a_cut(host).password())
    };
    // Its meat would earn the first deed at power-on, so it has that already.
    let poor = with_deeds(|prize| prize == Prize::Shard || prize == DEEDS[0].prize);
    let rich = with_deeds(|_| true);
    let (mut slip, mut host) = (rich.password(), in_camp(&poor)?);
    slip[7] ^= 1;
    host.types(&slip)?;
    assert_eq!(saved(&mut host)?, poor.password());

    let mut host = in_camp(&poor)?;
    host.types(&rich.password())?;
    assert_eq!(saved(&mut host)?, rich.password(), "more needs no question");
    host.taps(Buttons::A, 1)?;
    for (answer, left) in [(Buttons::B, rich), (Buttons::C, poor)] {
        host.types(&poor.password())?;
        host.taps(Buttons::START | Buttons::A, 3)?;
        assert_eq!(saved(&mut host)?, rich.password(), "it waits for an answer");
        host.taps(answer, 1)?;
        assert_eq!(saved(&mut host)?, left.password());
    }
    Ok(())
}

#[test]
fn the_title_left_alone_shows_each_mode_and_saves_nothing() {
    let (mut host, mut shown) = (Host::boot(&Setup::default()), Vec::new());
    for _ in 0..9500 {
        host.step(IDLE);
        assert_eq!(host.app.screen(), Screen::Title);
        shown.push(match host.app.stage() {
            Stage::Title(title) if title.page() == PageName::Menu => 'M',
            Stage::Title(_) => 't',
            Stage::Run(_) => 'R',
            Stage::Den(_) => 'D',
            Stage::Vault(_) => 'V',
            Stage::Skirmish(_) => 'S',
            Stage::Camp(_) | Stage::Book(_) => '?',
        });
    }
    shown.dedup();
    assert!(String::from_iter(&shown).starts_with("MtRtDtVtStM"), "{shown:?}");
    assert!(host.app.saves().is_new());
}
