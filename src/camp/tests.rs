use super::{
    password::{CAMP_LETTERS, LETTERS, Refusal},
    rows::Subject,
    stations::{self, Station},
    tables::*,
    *,
};
use crate::{
    den::items::ITEMS,
    dice::{Dice, Seed},
    outfit::{Fur, Hero},
    run::missions::{AT_A_TIME, MISSIONS},
    save::{
        self, Fact,
        tests::{Chip, cartridge},
    },
};

/// Any camp that a password can carry.
fn any_standing(dice: &mut Dice) -> Standing {
    let share = dice.below(17);
    let mut some = |bits: &mut dyn Iterator<Item = u8>| {
        let mut set = Bits::default();
        bits.filter(|_| dice.chance(share, 16)).for_each(|bit| set.add(bit));
        set
    };
    let done = some(&mut DEEDS.iter().map(|deed| deed.bit));
    let bought = some(&mut WARES.iter().map(|ware| ware.bit));
    let beasts = some(&mut BEASTS.iter().map(|beast| beast.bit));
    let marks = some(&mut (0..MARKS));
    let items = some(&mut (0..ITEMS.len() as u8));
    let [reached, start, hero, coat, winters_won] = [6, 6, 5, 6, 6].map(|it| dice.below(it) as u8);
    let hero = Hero::numbered(hero);
    let ledger = Ledger {
        done,
        seen: done,
        bought,
        beasts,
        reached,
        start,
        hero,
        coat,
        is_restored: true,
        bounties: 0,
        marks,
    };
    let den_wins = if winters_won == 0 { 0 } else { 1 + dice.below(7) as u8 };
    let (mut missions, mut chases) = (Bits::default(), 0);
    for _ in 0..dice.below(MISSIONS.len() as u16 + 1) {
        let on = (0..MISSIONS.len() as u8).filter(|&row| !missions.has(row)).take(AT_A_TIME);
        let row = *dice.pick(&Vec::from_iter(on)).unwrap();
        missions.add(row);
    }
    for deed in DEEDS.iter().filter(|deed| done.has(deed.bit)) {
        if let Measure::Escaped(chase) = deed.measure {
            chases |= 1 << chase as u8;
        }
    }
    let meat = dice.roll();
    let has_eaten = DEEDS.iter().any(|deed| deed.measure == Measure::Meat && done.has(deed.bit));
    let ledger = Ledger { bounties: if has_eaten { 0 } else { meat }, ..ledger };
    Standing { ledger, items, meat, missions, chases, den_wins, winters_won, ..Standing::default() }
}

/// The smallest that a cartridge has.
const CHIP_BYTES: u16 = 0x2000;

fn done(standing: &Standing) -> Vec<&'static str> {
    DEEDS.iter().filter(|deed| standing.has_done(deed)).map(|deed| deed.hint).collect()
}

#[test]
fn the_tables_have_forty_deeds_and_shards_to_spare_for_either_side_game() {
    assert_eq!(DEEDS.iter().filter(|deed| !deed.is_shard()).count(), 40);
    let shards = |place| DEEDS.iter().filter(|deed| deed.is_shard() && deed.place == place).count();
    assert_eq!([Place::Hunt, Place::Den, Place::Vault, Place::Skirmish].map(shards), [4, 4, 2, 2]);
    assert!(DEEDS.iter().all(|deed| !deed.is_shard() || deed.hero.is_none()));
    for left_out in [Place::Vault, Place::Skirmish] {
        let mut standing = Standing::default();
        for deed in DEEDS.iter().filter(|deed| deed.is_shard() && deed.place != left_out) {
            assert!(!standing.is_finale_open());
            standing.ledger.done.add(deed.bit);
        }
        assert!(standing.is_finale_open());
    }
}

#[test]
fn every_wolf_coat_guest_and_foe_can_be_had_and_all_of_it_is_a_hundred_percent() {
    let mut standing = Standing::default();
    assert_eq!(standing.percent(), 0);
    DEEDS.iter().for_each(|deed| standing.ledger.done.add(deed.bit));
    WARES[1..].iter().for_each(|ware| standing.ledger.bought.add(ware.bit));
    assert_eq!(standing.percent(), 99);
    standing.ledger.bought.add(WARES[0].bit);
    assert_eq!(standing.percent(), 100);
    let guests = (0..GUESTS.len() as u8).map(Prize::Guest);
    for prize in guests.chain(Hero::ALL.map(Prize::Wolf)).chain(Fur::COATS.map(Prize::Coat)) {
        assert!(standing.owns(prize), "{prize:?}");
    }
    let foes = BEASTS.iter().filter(|beast| matches!(beast.kind, BeastKind::Foe(_)));
    assert_eq!(foes.count(), crate::den::foes::Breed::ALL.len());
    assert_eq!(standing.outfit().withheld, [0; 16]);
}

#[test]
fn the_larder_takes_each_price_once_and_pays_back_what_a_deed_then_gives() {
    let gift = DEEDS.iter().find(|deed| matches!(deed.prize, Prize::Item(_))).unwrap();
    let ware = WARES.iter().find(|ware| ware.prize == gift.prize).unwrap();
    let mut standing = Standing { meat: ware.price - 1, ..Standing::default() };
    let withheld = Bits(standing.outfit().withheld).count();
    assert!(!standing.buy(ware));
    standing.meat = 2 * ware.price;
    assert!(standing.buy(ware) && !standing.buy(ware));
    assert_eq!(
        (standing.larder(), Bits(standing.outfit().withheld).count()),
        (ware.price, withheld - 1)
    );
    standing.ledger.done.add(gift.bit);
    assert_eq!(standing.larder(), 2 * ware.price);

    let trail = WARES.iter().find(|ware| ware.prize == Prize::Start(2)).unwrap();
    (standing.meat, standing.ledger.reached) = (u16::MAX, 1);
    assert!(!standing.buy(trail));
    standing.ledger.reached = 2;
    assert!(standing.buy(trail));
}

#[test]
fn a_deed_for_one_wolf_is_done_by_no_other() {
    for deed in DEEDS.iter().filter(|deed| deed.hero.is_some()) {
        let Measure::Told(fact) = deed.measure else { panic!("{}", deed.name) };
        for hero in Hero::ALL {
            let mut saves = Saves::default();
            saves.reported.hero = hero;
            saves.report(fact, deed.goal);
            saves.keep_report();
            assert_eq!(settle(&mut saves).0.has_done(deed), deed.hero == Some(hero));
        }
    }
}

#[test]
fn each_wolf_marks_each_boss_once_and_no_lesser_foe() {
    let mut saves = Saves::default();
    for (wolves, hero) in (1..).zip(Hero::ALL) {
        for _ in 0..2 {
            saves.reported.hero = hero;
            saves.report_foes(u64::MAX);
            saves.keep_report();
            assert_eq!(settle(&mut saves).0.ledger.marks.count(), 10 * wolves);
        }
    }
    for beast in &BEASTS {
        let is_boss = matches!(beast.kind, BeastKind::Foe(breed) if breed.is_boss());
        assert_eq!(beast.boss.is_some(), is_boss, "{beast:?}");
    }
}

#[test]
fn a_game_that_is_continued_pays_its_bounty_once_at_its_end() {
    let (mut saves, (fact, meat)) = (Saves::default(), BOUNTIES[0]);
    for (amount, has_ended, paid) in [(2, 0, 0), (3, 0, 0), (3, 1, 3 * meat)] {
        set_out(&mut saves);
        saves.report(fact, amount);
        saves.report(Fact::Ended, has_ended);
        saves.keep_report();
        assert_eq!([settle(&mut saves), settle(&mut saves)].map(|it| it.0.meat), [paid; 2]);
    }
}

#[test]
fn a_power_cut_after_any_byte_leaves_a_reward_paid_once() {
    let mut chip = Chip::blank(CHIP_BYTES);
    let mut saves = chip.power_on();
    set_out(&mut saves);
    saves.write_some(&mut chip, u16::MAX);
    // The mode saves and reports in one frame, and the summary settles in a later one.
    let play = |mut saves: Saves, chip: &mut Chip| {
        saves.set(save::VAULT, &6_u8);
        saves.report(Fact::Vaults, 6);
        saves.report(Fact::CleanVaults, 6);
        saves.report(Fact::Ended, 1);
        saves.keep_report();
        saves.write_some(chip, u16::MAX);
        let (standing, _) = settle(&mut saves);
        saves.write_some(chip, u16::MAX);
        standing
    };
    let mut whole = chip.clone();
    let paid = play(saves.clone(), &mut whole);
    assert!(
        paid.ledger.bounties > 0
            && paid.larder() > paid.ledger.bounties
            && paid.ledger.done.shards() == 1
    );
    for power in 0..=chip.power - whole.power {
        let mut cut = chip.clone();
        cut.power = power;
        play(saves.clone(), &mut cut);
        let mut later = cut.power_on();
        let wanted = if later.has(save::VAULT) { paid } else { Standing::default() };
        assert_eq!(settle(&mut later).0, wanted, "cut after {power} bytes");
        if !later.has(save::VAULT) {
            assert_eq!(play(later, &mut cut), paid, "done again after a cut at {power} bytes");
        }
    }
}

#[test]
fn a_save_of_0_1_0_has_credit_for_what_it_shows() {
    let mut chip = cartridge("played-0.1.0", CHIP_BYTES);
    let mut saves = chip.power_on();
    let (standing, _) = settle(&mut saves);
    let mut hints = done(&standing);
    hints.sort();
    let wanted = [
        "Beat the Den's first boss",
        "Clear 2 Vaults of a series",
        "Come home from the Den",
        "Score 10 in CLASSIC",
        "Win 2 fights of a Skirmish",
        "Win the Den",
    ];
    assert_eq!(hints, wanted);
    assert_eq!((standing.items.count(), standing.den_wins, standing.fur()), (25, 1, Fur::Dusk));
    saves.write_some(&mut chip, u16::MAX);
    assert_eq!(settle(&mut chip.power_on()), (standing, Bits::default()));
}

#[test]
fn a_password_restores_the_camp_exactly_on_any_cartridge() {
    let mut dice = Dice::new(Seed(16));

    for round in 0..60 {
        let standing = any_standing(&mut dice);
        let mut chip = if round % 2 == 0 {
            Chip::blank(CHIP_BYTES)
        } else {
            cartridge("played-0.1.0", CHIP_BYTES)
        };
        let mut saves = chip.power_on();
        let (before, _) = settle(&mut saves);
        before.with_password(&standing.password()).unwrap().restore(&mut saves);
        saves.write_some(&mut chip, u16::MAX);
        let (after, _) = settle(&mut chip.power_on());
        assert_eq!(Standing { classic_score: 0, ..after }, standing);

        let short = before.with_password(&standing.password()[..CAMP_LETTERS]).unwrap();
        assert_eq!((short.ledger.done, short.larder()), (standing.ledger.done, standing.larder()));
        assert_eq!((short.items, short.ledger.beasts), (before.items, before.ledger.beasts));
    }
}

#[test]
fn every_wrong_letter_swap_and_missing_letter_is_refused() {
    let (mut dice, blank) = (Dice::new(Seed(5)), Standing::default());
    for standing in [blank, any_standing(&mut dice), any_standing(&mut dice)] {
        let password = standing.password();
        for at in 0..LETTERS {
            let part = if at < CAMP_LETTERS { Refusal::SlipInCamp } else { Refusal::SlipInBooks };
            for slip in 1..32 {
                let mut typed = password;
                typed[at] ^= slip;
                assert_eq!(blank.with_password(&typed), Err(part));
            }
            for other in at + 1..LETTERS.min(at + 4) {
                let mut typed = password;
                typed.swap(at, other);
                assert!(typed == password || blank.with_password(&typed).is_err());
            }
            let shortened = [&password[..at], &password[at + 1..]].concat();
            assert_eq!(blank.with_password(&shortened), Err(Refusal::Unfinished));
        }
    }
}

#[test]
fn a_passwords_bounties_earn_no_deed_for_eating() {
    let mut paid = Standing { meat: 40, ..Standing::default() };
    paid.ledger.bounties = 40;
    let mut saves = Chip::blank(CHIP_BYTES).power_on();
    Standing::default().with_password(&paid.password()).unwrap().restore(&mut saves);
    super::credit::set_out(&mut saves);
    let (after, earned) = settle(&mut saves);
    assert_eq!((after.larder(), earned), (40, Bits::default()));
}

#[test]
fn a_camp_has_more_than_a_password_that_lacks_any_one_thing() {
    let blank = Standing::default();
    let changes: [fn(&mut Standing); 8] = [
        |it| it.ledger.done.add(20),
        |it| it.ledger.bought.add(1),
        |it| it.ledger.beasts.add(1),
        |it| it.ledger.marks.add(1),
        |it| it.items.add(1),
        |it| it.missions.add(1),
        |it| it.meat += 1,
        |it| it.den_wins += 1,
    ];
    for change in changes {
        let mut richer = blank;
        change(&mut richer);
        assert!(richer.has_more_than(&blank) && !blank.has_more_than(&richer));
    }
}

/// A `Text` drops what does not fit, so none may come to its very end.
#[test]
fn no_line_is_cut_off() {
    let mut dice = Dice::new(Seed(3));
    let is_whole = |line: &Text| {
        let line = String::from_utf8_lossy(line.as_ref());
        let is_from_a_table = DEEDS.iter().any(|deed| line.ends_with(deed.hint))
            || BEASTS.iter().any(|beast| line == beast.says)
            || WAYS.as_flattened().iter().any(|way| line.ends_with(way))
            || ["Leave", "Den"].iter().any(|word| line.ends_with(word));
        assert!(line.len() < Text::WIDTH || is_from_a_table, "{line}");
    };
    for _ in 0..40 {
        let standing = any_standing(&mut dice);
        for x in (0..640).step_by(20) {
            stations::lines(Station::near(x), &standing).iter().for_each(is_whole);
        }
        for subject in [Subject::Heart, Subject::Deeds, Subject::Larder, Subject::Beasts] {
            for nth in 0..subject.count() {
                subject.row(nth).unwrap().lines(&standing).iter().for_each(is_whole);
            }
        }
    }
    DEEDS.iter().for_each(|deed| is_whole(&deed.outlook(deed.goal - 1)));
}
