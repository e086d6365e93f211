//! Chords, from which bass lines, pads and arpeggios take their notes.

use super::text::{Parsed, Word};

const QUALITIES: [(&str, &[i32]); 10] = [
    ("", &[0, 4, 7]),
    ("m", &[0, 3, 7]),
    ("5", &[0, 7]),
    ("7", &[0, 4, 7, 10]),
    ("m7", &[0, 3, 7, 10]),
    ("maj7", &[0, 4, 7, 11]),
    ("sus2", &[0, 2, 7]),
    ("sus4", &[0, 5, 7]),
    ("dim", &[0, 3, 6]),
    ("dim7", &[0, 3, 6, 9]),
];

#[derive(Clone, Copy, Debug)]
pub struct Chord {
    root: i32,
    bass: i32,
    intervals: &'static [i32],
}

impl Chord {
    /// Reads a name such as `f#m7` or `c/e`.
    pub fn parse(word: &Word) -> Parsed<Self> {
        let (name, bass) = word.split('/');
        let read = || {
            let (root, quality) = name.note_name()?;
            let &(_, intervals) = QUALITIES.iter().find(|(known, _)| *known == quality)?;
            let bass = bass.as_ref().map_or(Some((root, "")), Word::note_name)?;
            bass.1.is_empty().then_some(Self { root, bass: bass.0, intervals })
        };
        read().ok_or_else(|| {
            let known = QUALITIES.map(|(quality, _)| format!("c{quality}")).join(", ");
            word.fault(format!("`{}` is not a chord such as {known} or c/e", word.text))
        })
    }

    /// The lowest bass note from `floor` up.
    pub fn bass(self, floor: i32) -> i32 {
        floor + (self.bass - floor).rem_euclid(12)
    }

    /// The chord's notes from `floor` up, counted from 1.
    pub fn tone(self, floor: i32, count: u8) -> i32 {
        let in_chord = |note: &i32| self.intervals.contains(&(note - self.root).rem_euclid(12));
        (floor..).filter(in_chord).nth(usize::from(count) - 1).unwrap_or(floor)
    }
}
