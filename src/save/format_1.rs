//! Reads a save of version 0.1.0 into the store.
//!
//! It had two slots for each section, at fixed places. They are left as they are until the store
//! has made its first commit, which is all of them at once.

use super::{
    CLASSIC_GHOST, CLASSIC_RECORDS, DEN, DEN_GAME, DEN_RECORDS, Edition, Options, SKIRMISH_RECORDS,
    Saves, VAULT_RECORDS, records, sections::OPTIONS,
};
use heapless::Vec;
use rimekit::save::{Name, SaveRam, Section};

/// How much further on a mod's slots are.
const MOD_SHIFT: u16 = 0x2000;
/// Mark, version, the mod's fingerprint (4), sequence, checksum (2).
const HEADER_BYTES: u16 = 9;
const LONGEST: usize = 1600;

/// A section as it was: its slots, its length, whether content is in range, and where it goes.
struct Part([u16; 2], u16, fn(&[u8]) -> bool, Section);

static PARTS: [Part; 7] = [
    Part([0x100, 0x200], 6, |bytes| Options::from_bytes(bytes).is_some(), OPTIONS),
    Part([0x300, 0x400], 90, records::in_range, CLASSIC_RECORDS),
    Part([0x500, 0x600], 90, records::in_range, DEN_RECORDS),
    Part([0x700, 0x800], 90, records::in_range, VAULT_RECORDS),
    Part([0x900, 0xA00], 90, records::in_range, SKIRMISH_RECORDS),
    Part([0xB00, 0xC00], 96, |_| true, DEN),
    Part([0xD00, 0x1500], LONGEST as u16, |_| true, CLASSIC_GHOST),
];

/// The rows of `den/items.csv` in 0.1.0, by which its saves know the items.
#[rustfmt::skip]
static ITEMS: [Name; 48] = Name::all([
    "Marrow bone", "Elk heart", "Honeycomb", "Bear pelt", "Hare foot", "Hawk feather",
    "Flint tooth", "Iron fang", "Blood moon", "Owl eye", "Long icicle", "Wasp wing",
    "Snow berries", "War paint", "Glass fang", "Lead collar", "Pine cone", "North star",
    "Aurora", "Hailstone", "Moon ring", "Deep breath", "Narwhal horn", "Firefly",
    "Forked twig", "Turtle shell", "Snowflake", "Twin tails", "Leech", "Thorn collar",
    "Magpie", "Storm cloud", "Ember", "Moss blanket", "Squirrel hoard", "Cold sweat",
    "Powder keg", "Key ring", "Gold nugget", "Old map", "Raven wings", "Second wind",
    "Hourglass", "War horn", "Healing herb", "Bone dice", "Blizzard jar", "Ghost pelt",
]);

#[derive(Clone, Copy)]
struct Header {
    at: u16,
    fingerprint: [u8; 4],
    sequence: u8,
    checksum: u16,
}

fn header(ram: &mut impl SaveRam, at: u16) -> Option<Header> {
    let mut bytes = [0; HEADER_BYTES as usize];
    ram.read(at, &mut bytes);
    let [b'W', 1, a, b, c, d, sequence, high, low] = bytes else { return None };
    let checksum = u16::from_be_bytes([high, low]);
    Some(Header { at, fingerprint: [a, b, c, d], sequence, checksum })
}

/// CRC-16/IBM-3740.
fn crc(from: u16, bytes: &[u8]) -> u16 {
    bytes.iter().fold(from, |crc, &byte| {
        let top = crc >> 8 ^ u16::from(byte);
        let top = top ^ top >> 4;
        crc << 8 ^ top << 12 ^ top << 5 ^ top
    })
}

#[inline(never)]
pub(super) fn migrate(saves: &mut Saves, ram: &mut impl SaveRam, edition: Edition) {
    let shift = if edition.mod_name.is_some() { MOD_SHIFT } else { 0 };
    let headers = PARTS.each_ref().map(|part| part.0.map(|slot| header(ram, slot + shift)));
    // Mods took turns in the same slots. The one with the most of them is the one to keep.
    let fingerprints = || headers.as_flattened().iter().flatten().map(|header| header.fingerprint);
    let commonest = fingerprints().max_by_key(|&it| fingerprints().filter(|&x| x == it).count());
    let Some(fingerprint) = commonest else { return };

    let mut buffer = [0; LONGEST];
    for (&Part(_, length, in_range, section), mut slots) in PARTS.iter().zip(headers) {
        if let [Some(first), Some(second)] = slots
            && first.sequence.wrapping_sub(second.sequence).cast_signed() <= 0
        {
            slots.reverse();
        }
        let bytes = &mut buffer[..length.into()];
        let whole = slots.into_iter().flatten().find(|slot| {
            slot.fingerprint == fingerprint && {
                ram.read(slot.at + HEADER_BYTES, bytes);
                crc(crc(!0, &[slot.sequence]), bytes) == slot.checksum && in_range(bytes)
            }
        });
        let Some(slot) = whole else { continue };
        saves.protect(slot.at..slot.at + HEADER_BYTES + length);
        match bytes.first_chunk() {
            Some(den) if section == DEN => {
                move_den(saves, den, edition.mod_items.unwrap_or(&ITEMS))
            }
            // A ghost that had been erased is all zeros.
            _ if bytes.iter().all(|&byte| byte == 0) => {}
            _ => saves.set_bytes(section, bytes),
        }
    }
    // A mod's fingerprint was a sum of all that it compiled to, which no later build can repeat.
    if edition.mod_name.is_some() {
        saves.disown();
    }
    saves.sync(ram, u16::MAX);
}

/// The Den's bytes were: wins, coat, the book (8), and the game in progress (30) if its floor is
/// not 0. A set of items had a bit for each row. `den/pack.rs` reads what this writes.
fn move_den(saves: &mut Saves, bytes: &[u8; 40], items: &[Name]) {
    let names = |at: usize| -> Vec<Name, 64> {
        let rows = items.iter().take(64).enumerate();
        rows.filter(|(row, _)| bytes[at + row / 8] >> (row % 8) & 1 != 0).map(|it| *it.1).collect()
    };
    saves.set(DEN, &(bytes[0], bytes[1], names(2)));
    let (floor, held) = (bytes[14], items.get(usize::from(bytes[19])).copied());
    if floor != 0 {
        saves.set_with(DEN_GAME, |to| {
            // The seed, the score, the floor, health, coins, keys and bombs.
            bytes[10..19].iter().for_each(|byte| to.put(byte));
            to.put(&held);
            // The charge, Skirmishes won, wins and marks.
            bytes[20..24].iter().for_each(|byte| to.put(byte));
            to.put(&(names(24), names(32)));
        });
    }
}

#[test]
fn the_checksum_has_its_published_check_value() {
    assert_eq!(crc(!0, b"123456789"), 0x29B1);
}
