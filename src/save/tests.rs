use super::*;
use crate::{
    den::{
        items::ItemSet,
        pack::{Marks, Pack},
        progress::Progress,
    },
    dice::Dice,
};
use rimekit::save::Memory;

const PLAIN: Edition = Edition { mod_name: None, mod_items: None };
const MOD: Edition = Edition { mod_name: Some("LARDER"), mod_items: Some(&[Name::of("Aurora")]) };

/// A chip of `size` bytes, whose power goes after a set number of them have been written.
#[derive(Clone)]
pub(crate) struct Chip {
    memory: Box<Memory>,
    size: u16,
    pub power: usize,
}

impl SaveRam for Chip {
    fn read(&mut self, at: u16, into: &mut [u8]) {
        self.memory.read(at % self.size, into);
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        let length = bytes.len().min(self.power);
        self.memory.write(at % self.size, &bytes[..length]);
        self.power -= length;
    }
}

/// Players' cartridges hold these. Never make a file anew: add one for a new format.
pub(crate) fn cartridge(file: &str, size: u16) -> Chip {
    let mut memory = Box::new(Memory([0xFF; _]));
    memory.write(0, &std::fs::read(format!("tests/saves/{file}.sav")).unwrap());
    Chip { memory, size, power: usize::MAX }
}

impl Chip {
    pub fn blank(size: u16) -> Self {
        Self { memory: Box::default(), size, power: usize::MAX }
    }

    pub fn power_on(&mut self) -> Saves {
        self.power = usize::MAX;
        load(self, PLAIN)
    }
}

fn load(chip: &mut Chip, edition: Edition) -> Saves {
    let mut saves = Saves::default();
    saves.load(chip, edition);
    saves
}

fn contents(saves: &Saves) -> Vec<Vec<u8>> {
    SECTIONS.iter().map(|&section| saves.bytes(section).to_vec()).collect()
}

fn record(score: u16) -> Record {
    Record { score, tie_break: 3, seed: Seed(0xBEE0 + score), initials: *b"A.Z" }
}

/// Sorted.
fn names(set: ItemSet) -> Vec<String> {
    let mut names = Vec::from_iter(set.iter().map(|id| id.item().name.to_lowercase()));
    names.sort();
    names
}

#[test]
fn a_save_of_format_1_is_still_read() {
    let saves = load(&mut cartridge("format-1", 0x8000), PLAIN);
    let options = Options { music: 3, effects: 2, reduced_flashing: true, initials: *b"A.Z" };
    assert_eq!(saves.options(), options);
    assert_eq!(Vec::from_iter(saves.records(DEN_RECORDS)), [13, 9, 5].map(record));
    assert_eq!(saves.bytes(CLASSIC_GHOST)[1599], 228 ^ 3);
}

#[test]
fn a_cartridge_played_with_0_1_0_opens_whole() {
    for size in [0x2000, 0x8000] {
        let mut chip = cartridge("played-0.1.0", size);
        let migrated = load(&mut chip, PLAIN);
        let saves = load(&mut chip, PLAIN);
        assert!(!saves.is_new() && contents(&saves) == contents(&migrated));
        let options = Options { music: 5, effects: 7, reduced_flashing: true, initials: *b"ZNU" };
        assert_eq!(saves.options(), options);
        let records = [CLASSIC_RECORDS, DEN_RECORDS, VAULT_RECORDS, SKIRMISH_RECORDS]
            .map(|table| Vec::from_iter(saves.records(table).map(|it| (it.score, it.seed.0))));
        let [run, others @ ..] = records;
        assert_eq!(run, [(26, 0x8FB4), (8, 0x7F44)]);
        assert_eq!(others, [[(1238, 0x653A)], [(5, 0x818C)], [(750, 0x9E97)]]);
        let ghost = &crate::run::GAMES.iter().find(|game| game.name == "CLASSIC").unwrap();
        assert!(ghost.extra(&saves).is_some(), "the ghost can be raced");

        let Progress { book, wins, coat, .. } = Progress::read(&saves);
        let pack = Pack::saved(&saves).expect("the Den can be continued");
        assert_eq!((wins, coat, book.iter().count()), (1, 1, 25));
        assert_eq!((pack.seed.0, pack.score, pack.floor, pack.health), (0x451D, 57, 2, 10));
        assert_eq!([pack.coins.0, pack.keys.0, pack.bombs.0], [0, 1, 1]);
        assert_eq!(names(pack.items), ["narwhal horn", "snow berries"]);
        assert_eq!(pack.marks, Marks::empty(), "X was pressed, but the next pad may have none");
    }
}

#[test]
fn a_power_cut_during_the_migration_loses_nothing() {
    let old = cartridge("played-0.1.0", 0x2000);
    let mut whole = old.clone();
    let wanted = contents(&load(&mut whole, PLAIN));
    // The first bytes only probe the chip.
    for power in (20..usize::MAX - whole.power).step_by(3) {
        let mut chip = Chip { power, ..old.clone() };
        load(&mut chip, PLAIN);
        chip.power = usize::MAX;
        assert!(contents(&load(&mut chip, PLAIN)) == wanted, "cut after {power} bytes");
    }
}

#[test]
fn a_mod_s_save_of_format_1_is_left_alone_until_it_is_claimed() {
    let old = cartridge("mod-0.1.0", 0x8000);
    let mut chip = old.clone();
    let mut saves = load(&mut chip, MOD);
    assert!(saves.status() == Status::Foreign && chip.memory == old.memory);
    saves.claim();
    saves.write_some(&mut chip, u16::MAX);
    let saves = load(&mut chip, MOD);
    assert_eq!((saves.status(), saves.best_score(CLASSIC_RECORDS)), (Status::Saving, 6));
    assert!(saves.has(CLASSIC_GHOST));
    assert_eq!(names(Progress::read(&saves).book), ["aurora"], "the mod's own first row");
    assert!(contents(&load(&mut chip, PLAIN)).iter().all(Vec::is_empty));
}

#[test]
fn items_are_saved_by_name_and_one_that_has_gone_is_forgotten() {
    let mut saves = Saves::default();
    let book = ["Old map", "No such thing", "Elk heart"].map(Name::of);
    saves.set(DEN, &(0_u8, 0_u8, 3_u8, book));
    let progress = Progress::read(&saves);
    assert_eq!(names(progress.book), ["elk heart", "old map"]);
    let pack = Pack { items: progress.book, ..Pack::new(Seed(1), 0) };
    saves.set(DEN_GAME, &pack);
    assert_eq!(Pack::saved(&saves), Some(pack));
}

#[test]
fn a_table_is_the_best_ten_with_the_earlier_of_equals_first() {
    let (mut dice, mut saves) = (Dice::new(Seed(1)), Saves::default());
    let mut model = Vec::new();
    for number in 0..300 {
        let (score, tie_break) = (dice.below(4 + number / 20), dice.below(3));
        let entry = Record { score, tie_break, seed: Seed(number), ..record(0) };
        model.extend((score > 0).then_some(entry));
        model.sort_by_key(|held| (u16::MAX - held.score, held.tie_break));
        model.truncate(RANKS.into());
        let rank = model.iter().position(|held| *held == entry).map(|rank| Rank(rank as u8));
        assert_eq!(saves.enter(VAULT_RECORDS, entry), rank);
        assert_eq!(Vec::from_iter(saves.records(VAULT_RECORDS)), model);
    }
}

#[test]
fn records_at_the_limits_are_ranked() {
    let mut saves = Saves::default();
    let best_first = [(u16::MAX, 0), (u16::MAX, u16::MAX), (u16::MAX - 1, 0), (1, u16::MAX)]
        .map(|(score, tie_break)| Record { score, tie_break, ..record(0) });
    for entry in best_first.into_iter().rev() {
        assert_eq!(saves.enter(DEN_RECORDS, entry), Some(Rank(0)));
    }
    assert_eq!(Vec::from_iter(saves.records(DEN_RECORDS)), best_first);
}
