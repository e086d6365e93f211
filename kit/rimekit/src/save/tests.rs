use super::*;
use std::{vec, vec::Vec};

const SCORES: Section = Section::new("scores", 90);
const HEARTS: Section = Section::new("hearts", 5);
const WORLD: Section = Section::new("world", 1152);
const REPLAY: Section = Section::new("replay", 1600);
const EXTRA: Section = Section::new("extra", 1600).optional();
const SECTIONS: &[Section] = &[SCORES, HEARTS, WORLD, REPLAY, EXTRA];

type Saves = Store<{ room(SECTIONS) }>;
type Contents = Vec<Vec<u8>>;

/// A chip of any size, which takes no notice of the higher address lines. The power goes after a
/// set number of bytes.
#[derive(Clone)]
struct Chip {
    bytes: Vec<u8>,
    power: usize,
}

impl Chip {
    fn of(kib: usize, blank: u8) -> Self {
        Self { bytes: vec![blank; kib * 1024], power: usize::MAX }
    }
}

impl SaveRam for Chip {
    fn read(&mut self, at: u16, into: &mut [u8]) {
        let at = usize::from(at) % self.bytes.len();
        into.copy_from_slice(&self.bytes[at..][..into.len()]);
    }

    fn write(&mut self, at: u16, bytes: &[u8]) {
        let (at, length) = (usize::from(at) % self.bytes.len(), bytes.len().min(self.power));
        self.bytes[at..][..length].copy_from_slice(&bytes[..length]);
        self.power -= length;
    }
}

struct Dice(u32);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as usize % limit
    }

    fn bytes(&mut self, length: usize) -> Vec<u8> {
        (0..length).map(|_| self.below(256) as u8).collect()
    }
}

fn open(chip: &mut Chip) -> Saves {
    let mut store = Saves::new(SECTIONS);
    store.open(chip);
    store
}

fn open_as(name: &'static str, chip: &mut Chip) -> Saves {
    let mut store = Saves::new(SECTIONS);
    store.open_as_mod(chip, name);
    store
}

fn contents(store: &Saves) -> Contents {
    SECTIONS.iter().map(|&section| store.bytes(section).to_vec()).collect()
}

/// What the next power-on would find.
fn stored(chip: &Chip) -> Contents {
    contents(&open(&mut Chip { power: usize::MAX, ..chip.clone() }))
}

/// Fills every section anew, and writes it all out.
fn fill(store: &mut Saves, chip: &mut Chip, seed: u32) {
    let mut dice = Dice(seed);
    for &section in SECTIONS {
        store.set_bytes(section, &dice.bytes(section.capacity.into()));
    }
    store.sync(chip, u16::MAX);
}

#[test]
fn a_power_cut_after_any_byte_leaves_all_of_a_commit_or_none() {
    let mut chip = Chip::of(8, 0xFF);
    for round in 0..3 {
        let (store, before) = (open(&mut chip), stored(&chip));
        let mut after = None;
        for power in 0.. {
            let (mut store, mut cut) = (store.clone(), Chip { power, ..chip.clone() });
            store.set_bytes(SCORES, &[round; 90]);
            store.set_bytes(WORLD, &[round; 300]);
            store.set_bytes(HEARTS, &[7][..usize::from(round % 2)]);
            store.sync(&mut cut, u16::MAX);
            if cut.power == 0 && stored(&cut) == before {
                assert!(after.is_none(), "a commit was undone");
                continue;
            }
            assert_eq!(stored(&cut), contents(&store), "cut after {power} bytes");
            if after.replace(cut).is_some() {
                break;
            }
        }
        chip = Chip { power: usize::MAX, ..after.unwrap() };
    }
}

#[test]
fn cuts_resets_and_save_states_lose_nothing_but_the_write_in_hand() {
    for seed in 0..12 {
        let kib = [8, 32][seed % 2];
        let (mut dice, mut chip) = (Dice(seed as u32), Chip::of(kib, 0));
        let kept = |store: &Saves| contents(store)[..if kib == 8 { 4 } else { 5 }].to_vec();
        let mut store = open(&mut chip);
        let (mut safe, mut states, mut commits) = (kept(&store), vec![store.clone()], 0);
        for step in 0..1500 {
            let in_hand = kept(&store);
            let mut is_interrupted = true;
            match dice.below(40) {
                0 => {
                    chip.power = dice.below(400);
                    store.sync(&mut chip, 512);
                    chip.power = usize::MAX;
                    store = open(&mut chip);
                }
                1 => store = open(&mut chip),
                2 | 3 => {
                    // The latest state is the likeliest to be taken for the present.
                    let back = dice.below(states.len()) * dice.below(2);
                    store = states[states.len() - 1 - back].clone();
                    // With nothing written since, the state's own write is still in hand.
                    is_interrupted = store.sync(&mut chip, 0);
                }
                choice => {
                    is_interrupted = false;
                    for _ in 0..usize::from(choice > 32) * (1 + dice.below(3)) {
                        let section = SECTIONS[dice.below(SECTIONS.len())];
                        let length = dice.below(usize::from(section.capacity) + 1);
                        let length = length * dice.below(5).min(1);
                        store.set_bytes(section, &dice.bytes(length));
                    }
                    assert!(!store.sync(&mut chip, [50, 128, 400][step % 3]));
                    states.extend((choice % 4 == 0).then(|| store.clone()));
                }
            }
            let found = kept(&store);
            assert!(!is_interrupted || found == safe || found == in_hand, "{seed}, step {step}");
            if !store.is_writing() && found != safe {
                assert_eq!(stored(&chip)[..found.len()], found, "seed {seed}, step {step}");
                (safe, commits) = (found, commits + 1);
            }
        }
        assert!(commits > 30, "{commits}");
    }
}

#[test]
fn a_damaged_byte_costs_at_most_the_last_save_of_a_section() {
    let mut chip = Chip::of(8, 0);
    let mut store = open(&mut chip);
    fill(&mut store, &mut chip, 1);
    fill(&mut store, &mut chip, 2);
    let older = Dice(1);
    let mut older = SECTIONS.iter().scan(older, |dice, it| Some(dice.bytes(it.capacity.into())));
    let older: Contents = older.by_ref().collect();
    let (newer, mut fallbacks) = (stored(&chip), 0);
    for at in (0..0x1B80).step_by(13).chain(0x1B80..0x1D00) {
        let mut damaged = chip.clone();
        damaged.bytes[at] ^= 1 << (at % 8);
        let found = stored(&damaged);
        assert!((0..4).all(|i| found[i] == newer[i] || found[i] == older[i]), "{at:#x}");
        fallbacks += usize::from(found != newer);
    }
    assert!(fallbacks > 300, "{fallbacks}");
}

#[test]
fn a_chip_full_of_noise_starts_blank_and_then_saves() {
    for seed in 0..20 {
        let mut chip = Chip { bytes: Dice(seed).bytes(SAVE_RAM_BYTES), power: usize::MAX };
        let mut store = open(&mut chip);
        assert!(store.is_new() && contents(&store).iter().all(Vec::is_empty));
        fill(&mut store, &mut chip, seed);
        assert_eq!(stored(&chip), contents(&store));
    }
}

#[test]
fn another_version_finds_its_sections_by_name_and_leaves_the_others() {
    const ADDED: Section = Section::new("added", 200);
    const SHORTER: Section = Section::new("Scores", 4);
    const LATER: &[Section] = &[ADDED, WORLD, SHORTER];
    let mut chip = Chip::of(32, 0);
    let mut first = open(&mut chip);
    fill(&mut first, &mut chip, 1);
    let mut later = Store::<{ room(LATER) }>::new(LATER);
    later.open(&mut chip);
    assert_eq!(later.bytes(WORLD), first.bytes(WORLD));
    assert_eq!(later.bytes(SHORTER), &first.bytes(SCORES)[..4]);
    for round in 0..100 {
        later.set(ADDED, &[round as u8; 200]);
        later.sync(&mut chip, u16::MAX);
    }
    assert_eq!(stored(&chip), contents(&first));
}

#[test]
fn a_small_chip_that_is_as_full_as_it_may_be_keeps_every_section() {
    const FULL: &[Section] =
        &[REPLAY, Section::new("b", 1600), Section::new("c", 1600), Section::new("d", 128), EXTRA];
    let mut chip = Chip::of(8, 0);
    fill(&mut open(&mut chip), &mut chip, 1);
    for round in 1..4 {
        let mut store = Store::<{ room(FULL) }>::new(FULL);
        store.open(&mut chip);
        FULL.iter().for_each(|&it| store.set_bytes(it, &vec![round; it.capacity.into()]));
        store.sync(&mut chip, u16::MAX);
        store.open(&mut chip);
        assert!(FULL[..4].iter().all(|&it| store.bytes(it) == vec![round; it.capacity.into()]));
        assert!(!store.has(EXTRA));
    }
}

#[test]
#[should_panic = "do not fit a chip of 8 KiB"]
fn sections_that_a_small_chip_cannot_hold_are_refused() {
    room(&[Section::new("a", 4000)]);
}

#[test]
fn a_mod_keeps_its_own_save_and_writes_over_no_other() {
    let mut chip = Chip::of(32, 0);
    fill(&mut open(&mut chip), &mut chip, 1);
    let plain = stored(&chip);
    let mut first = open_as("first", &mut chip);
    assert!(first.status() == Status::Saving && !first.has(SCORES));
    fill(&mut first, &mut chip, 2);

    let before = chip.bytes.clone();
    let mut second = open_as("second", &mut chip);
    assert_eq!((second.status(), second.owner()), (Status::Foreign, &b"first"[..]));
    fill(&mut second, &mut chip, 3);
    assert!(chip.bytes == before);
    assert_eq!(contents(&open_as("first", &mut chip)), contents(&first));

    second.claim();
    second.sync(&mut chip, u16::MAX);
    assert_eq!(contents(&open_as("second", &mut chip)), contents(&second));
    assert_eq!(open_as("first", &mut chip).status(), Status::Foreign);
    assert_eq!(stored(&chip), plain);
}

#[test]
fn with_no_room_on_the_chip_all_is_kept_until_the_power_goes() {
    let mut small = Chip::of(8, 0);
    fill(&mut open(&mut small), &mut small, 1);
    let mut none = Chip { power: 0, ..Chip::of(32, 0) };
    for (mut store, chip) in [(open_as("mod", &mut small), small), (open(&mut none), none)] {
        let mut after = chip.clone();
        fill(&mut store, &mut after, 2);
        assert_eq!((store.status(), store.is_writing()), (Status::NoChip, false));
        assert!(store.has(REPLAY) && after.bytes == chip.bytes);
    }
}

#[test]
fn values_come_back_and_fields_added_later_are_zero() {
    #[derive(Debug, PartialEq)]
    struct Progress {
        level: i8,
        best: Option<u32>,
        found: heapless::Vec<Name, 4>,
    }
    crate::stored!(Progress { level, best, found });
    let found = [Name::of("Old map")].into();
    let progress = Progress { level: -2, best: Some(0x0102_0304), found };
    let mut store = Saves::new(SECTIONS);
    assert_eq!(store.get::<Progress>(SCORES), None);
    store.set(SCORES, &progress);
    assert_eq!(store.bytes(SCORES)[..7], [0xFE, 1, 1, 2, 3, 4, 1]);
    assert_eq!(store.get(SCORES), Some((progress, 0_u16, None::<u8>)));
}

#[test]
fn the_names_of_a_table_are_all_different() {
    let [first, second, third] = Name::all(["Old map", "OLD-MAP", "Ember"]);
    assert_eq!((first, third), (Name::of("old map"), Name::of("Ember")));
    assert_ne!(first, second);
}

#[test]
fn a_frame_writes_no_more_than_it_is_allowed_and_a_small_section_needs_only_one() {
    let mut chip = Chip::of(8, 0);
    let mut store = open(&mut chip);
    store.set_bytes(HEARTS, &[1; 5]);
    store.sync(&mut chip, 128);
    assert_eq!(stored(&chip), contents(&store));
    store.set_bytes(SCORES, &[2; 20]);
    store.set_bytes(WORLD, &[3; 1000]);
    while store.is_writing() {
        chip.power = 128 + size_of::<u32>();
        store.sync(&mut chip, 128);
    }
    assert_eq!(stored(&chip), contents(&store));
}
