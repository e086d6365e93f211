use super::*;
use crate::dice::{Dice, Seed};
use rimekit::save::Memory;

const TABLES: [Table; 4] = [Table::Run, Table::Den, Table::Vault, Table::Skirmish];

/// All that the saves hold, a section at a time.
fn contents(saves: &mut Saves) -> Vec<Vec<u8>> {
    saves.sections().iter().map(|section| section.bytes.to_vec()).collect()
}

fn stored(ram: &Memory) -> Vec<Vec<u8>> {
    contents(&mut Saves::read_as(0, &mut ram.clone()))
}

fn flush(saves: &mut Saves, ram: &mut impl SaveRam) {
    while saves.is_writing() {
        saves.write_some(ram, 37);
    }
}

fn record(score: u16) -> Record {
    Record { score, tie_break: 3, seed: Seed(0xBEE0 + score), initials: *b"A.Z" }
}

/// Changes every section, in a way of its own for each `round`.
fn play(saves: &mut Saves, round: u8) {
    let options =
        Options { music: round % 8, effects: 2, reduced_flashing: true, initials: *b"A.Z" };
    saves.set_options(options);
    for table in TABLES {
        saves.enter(table, record(u16::from(round) * 4 + table as u16));
    }
    saves.set_den(&core::array::from_fn(|at| at as u8 ^ round));
    saves.set_ghost(&core::array::from_fn(|at| (at / 7) as u8 ^ round));
}

fn after_rounds(rounds: u8) -> (Saves, Memory) {
    let mut ram = Memory::default();
    let mut saves = Saves::read_as(0, &mut ram);
    for round in 1..=rounds {
        play(&mut saves, round);
        flush(&mut saves, &mut ram);
    }
    (saves, ram)
}

/// Save RAM that lists each byte written, and keeps none.
#[derive(Default)]
struct Wire(Vec<(u16, u8)>);

impl SaveRam for Wire {
    fn read(&mut self, _: u16, into: &mut [u8]) {
        into.fill(0x5A);
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        self.0.extend((at..).zip(bytes.iter().copied()));
    }
}

#[test]
fn a_power_cut_after_any_byte_loses_at_most_the_write_under_way() {
    for rounds in 0..3 {
        let (mut saves, mut ram) = after_rounds(rounds);
        let (old, mut wire) = (contents(&mut saves), Wire::default());
        play(&mut saves, 9);
        flush(&mut saves, &mut wire);
        let new = contents(&mut saves);
        let mut finished = 0;
        for (at, byte) in wire.0 {
            ram.0[usize::from(at)] = byte;
            let found = stored(&ram);
            finished += usize::from(found.get(finished) == new.get(finished));
            assert_eq!(found, [&new[..finished], &old[finished..]].concat(), "cut at {at:#x}");
        }
        assert_eq!(finished, new.len());
    }
}

#[test]
fn a_change_in_the_middle_of_a_write_never_stores_a_mixture() {
    let (mut saves, mut ram) = after_rounds(2);
    let old = *saves.ghost();
    saves.set_ghost(&[1; _]);
    saves.write_some(&mut ram, 900);
    saves.set_ghost(&[2; _]);
    saves.write_some(&mut ram, 900);
    assert_eq!(Saves::read_as(0, &mut ram).ghost(), &old);
    flush(&mut saves, &mut ram);
    assert_eq!(Saves::read_as(0, &mut ram).ghost(), &[2; _]);
}

#[test]
fn any_damaged_byte_falls_back_to_the_good_slot() {
    let (older, (_, ram)) = (stored(&after_rounds(1).1), after_rounds(2));
    let newer = stored(&ram);
    let mut fallbacks = 0;
    for at in (0..usize::from(MOD_SHIFT)).filter(|&at| ram.0[at] != 0) {
        let mut damaged = ram.clone();
        damaged.0[at] ^= 1 << (at % 8);
        let found = stored(&damaged);
        assert!((0..found.len()).all(|i| found[i] == newer[i] || found[i] == older[i]), "{at:#x}");
        fallbacks += usize::from(found != newer);
    }
    assert!(fallbacks > 1600, "{fallbacks}");
}

#[test]
fn blank_or_random_ram_starts_clean_and_then_saves() {
    let clean = stored(&Memory::default());
    for seed in 0..40 {
        let mut dice = Dice::new(Seed(seed));
        let mut ram =
            Memory(core::array::from_fn(|_| if seed == 0 { 0xFF } else { dice.roll() as u8 }));
        let mut saves = Saves::read_as(0, &mut ram);
        assert_eq!((contents(&mut saves), saves.options()), (clean.clone(), Options::default()));
        play(&mut saves, 1);
        flush(&mut saves, &mut ram);
        assert_eq!(stored(&ram), contents(&mut saves));
    }
}

#[test]
fn values_out_of_range_are_refused_though_their_checksum_is_right() {
    let (mut saves, mut ram) = after_rounds(2);
    let good = stored(&ram);
    saves.options.change()[0] = 8;
    // Initials that are no letters, and a second score above the first.
    saves.tables[0].change()[6] = 0x80;
    saves.tables[1].change()[9] = 0x7F;
    saves.changed = true;
    flush(&mut saves, &mut ram);
    assert_eq!(stored(&ram), good);
}

#[test]
fn the_newest_save_wins_as_the_sequence_wraps() {
    let mut ram = Memory::default();
    for round in 0..600_u16 {
        let mut saves = Saves::read_as(0, &mut ram);
        assert_eq!(saves.den()[..2], round.to_be_bytes());
        saves.set_den(&core::array::from_fn(|at| (round + 1).to_be_bytes()[at % 2]));
        flush(&mut saves, &mut ram);
    }
}

#[test]
fn mods_neither_read_nor_harm_other_saves() {
    let (_, mut ram) = after_rounds(2);
    let plain = ram.clone();
    for fingerprint in [7, 8] {
        let mut saves = Saves::read_as(fingerprint, &mut ram);
        assert_eq!(contents(&mut saves), stored(&Memory::default()));
        saves.erase();
        flush(&mut saves, &mut ram);
        play(&mut saves, 5);
        flush(&mut saves, &mut ram);
        assert_eq!(contents(&mut Saves::read_as(fingerprint, &mut ram)), contents(&mut saves));
    }
    assert_eq!(ram.0[..MOD_SHIFT.into()], plain.0[..MOD_SHIFT.into()]);
}

#[test]
fn mods_that_take_turns_find_their_latest_save_or_none() {
    let (mut dice, mut ram) = (Dice::new(Seed(2)), Memory::default());
    let (mut latest, mut kept) = ([0; 3], 0);
    for stamp in 1..=2000_u16 {
        let player = dice.below(3);
        let mut saves = Saves::read_as(u32::from(player) + 1, &mut ram);
        let found = u16::from_be_bytes([saves.den()[0], saves.den()[1]]);
        let latest = &mut latest[usize::from(player)];
        assert!(found == 0 || found == *latest, "save {found} came back after save {latest}");
        kept += u16::from(found != 0);
        saves.set_den(&core::array::from_fn(|at| stamp.to_be_bytes()[at % 2]));
        flush(&mut saves, &mut ram);
        *latest = stamp;
    }
    assert!(kept > 600, "{kept}");
}

/// A chip of 8 KiB, which takes no notice of the higher address lines.
struct SmallChip(Memory);

impl SaveRam for SmallChip {
    fn read(&mut self, at: u16, into: &mut [u8]) {
        self.0.read(at % 0x2000, into);
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        self.0.write(at % 0x2000, bytes);
    }
}

#[test]
fn on_a_small_chip_the_plain_game_saves_and_a_mod_does_not() {
    let mut chip = SmallChip(after_rounds(2).1);
    let before = chip.0.clone();
    let mut modded = Saves::read_as(7, &mut chip);
    play(&mut modded, 5);
    flush(&mut modded, &mut chip);
    assert!(!modded.is_working() && chip.0 == before);
    let mut plain = Saves::read_as(0, &mut chip);
    play(&mut plain, 5);
    flush(&mut plain, &mut chip);
    assert_eq!(stored(&chip.0), contents(&mut plain));
}

#[test]
fn without_save_ram_records_last_until_the_power_goes() {
    let mut saves = Saves::read_as(0, &mut Wire::default());
    play(&mut saves, 1);
    assert!(!saves.is_working() && !saves.is_writing());
    assert_eq!(saves.best_score(Table::Run), 4);
}

#[test]
fn a_table_is_the_best_ten_with_the_earlier_of_equals_first() {
    let (mut dice, mut saves) = (Dice::new(Seed(1)), after_rounds(0).0);
    let mut model = Vec::new();
    for number in 0..300 {
        let (score, tie_break) = (dice.below(4 + number / 20), dice.below(3));
        let entry = Record { score, tie_break, seed: Seed(number), ..record(0) };
        model.extend((score > 0).then_some(entry));
        model.sort_by_key(|held| (u16::MAX - held.score, held.tie_break));
        model.truncate(RANKS.into());
        let rank = model.iter().position(|held| *held == entry).map(|rank| Rank(rank as u8));
        assert_eq!(saves.enter(Table::Vault, entry), rank);
        assert_eq!(Vec::from_iter(saves.records(Table::Vault)), model);
    }
}

#[test]
fn records_at_the_limits_are_ranked_and_kept() {
    let (mut saves, mut ram) = after_rounds(0);
    let best_first = [(u16::MAX, 0), (u16::MAX, u16::MAX), (u16::MAX - 1, 0), (1, u16::MAX)]
        .map(|(score, tie_break)| Record { score, tie_break, ..record(0) });
    for table in TABLES {
        for entry in best_first.into_iter().rev() {
            assert_eq!(saves.enter(table, entry), Some(Rank(0)));
        }
        flush(&mut saves, &mut ram);
        assert_eq!(Vec::from_iter(Saves::read_as(0, &mut ram).records(table)), best_first);
    }
}

/// Players' cartridges hold this format. Never make the file anew: add one for a new format.
#[test]
fn a_save_of_format_1_is_still_read() {
    let mut ram = Memory::default();
    ram.write(0, &std::fs::read("tests/saves/format-1.sav").unwrap());
    let saves = Saves::read_as(0, &mut ram);
    let options = Options { music: 3, effects: 2, reduced_flashing: true, initials: *b"A.Z" };
    assert_eq!(saves.options(), options);
    assert_eq!(Vec::from_iter(saves.records(Table::Den)), [13, 9, 5].map(record));
    assert_eq!((saves.den()[95], saves.ghost()[1599]), (95 ^ 3, 228 ^ 3));
}
