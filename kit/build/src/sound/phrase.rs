//! Reads the words of one channel: notes, rests, settings and repeats.

use super::{
    chord::Chord,
    instrument::{Instrument, Instruments, find},
    ops::BOTH_SPEAKERS,
    text::{Parsed, Word},
};

const MOST_WORDS: usize = 4096;

/// How notes are played. Each setting holds until it is set again.
#[derive(Clone, Copy, Debug)]
pub struct Style<'a> {
    pub instrument: Option<&'a Instrument>,
    pub decibels: f64,
    pub speakers: u8,
    /// The share of its length for which a note is held.
    pub gate: f64,
    /// In semitones.
    pub shift: f64,
    floor: i32,
}

impl Default for Style<'_> {
    fn default() -> Self {
        Self {
            instrument: None,
            decibels: 0.0,
            speakers: BOTH_SPEAKERS,
            gate: 1.0,
            shift: 0.0,
            floor: 60,
        }
    }
}

impl<'a> Style<'a> {
    /// Obeys a word such as `@horn` or `soft=6`, and returns whether it was one.
    pub fn set(&mut self, word: &Word, instruments: &'a Instruments) -> Parsed<bool> {
        if let Some(name) = word.text.strip_prefix('@') {
            self.instrument = Some(find(instruments, &word.part(name))?);
            return Ok(true);
        }
        let (key, Some(value)) = word.split('=') else { return Ok(false) };
        match (key.text.as_str(), value.text.as_str()) {
            ("soft", _) => self.decibels = value.decimal(0.0..=60.0)?,
            ("gate", _) => self.gate = value.decimal(1.0..=100.0)? / 100.0,
            ("shift", _) => self.shift = value.decimal(-48.0..=48.0)?,
            ("from", _) => self.floor = value.note()?,
            ("pan", "left") => self.speakers = 0x80,
            ("pan", "right") => self.speakers = 0x40,
            ("pan", "both") => self.speakers = BOTH_SPEAKERS,
            _ => {
                let known =
                    "soft=DB, gate=PERCENT, shift=SEMITONES, from=NOTE, pan=left|right|both";
                return Err(word.fault(format!("`{}` is none of {known}", word.text)));
            }
        }
        Ok(true)
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Tone {
    Fixed(i32),
    /// Semitones above the chord's bass note.
    Bass(i32),
    /// One of the chord's notes, counted up from the style's floor.
    OfChord(u8),
}

impl Tone {
    fn parse(word: &Word) -> Parsed<Self> {
        Ok(match word.text.strip_prefix('r') {
            Some("") => Self::Bass(0),
            Some(offset) if offset.starts_with(['+', '-']) => {
                Self::Bass(word.part(offset).decimal(-24.0..=36.0)? as i32)
            }
            _ if word.text.starts_with(|c: char| c.is_ascii_digit()) => {
                Self::OfChord(word.whole(1..=12)?)
            }
            _ => Self::Fixed(word.note()?),
        })
    }

    /// The MIDI number, unless it takes a chord and there is none.
    pub fn under(self, chord: Option<Chord>, style: &Style) -> Option<i32> {
        Some(match self {
            Self::Fixed(note) => note,
            Self::Bass(offset) => chord?.bass(style.floor) + offset,
            Self::OfChord(count) => chord?.tone(style.floor, count),
        })
    }
}

/// A note. Its times are in steps until a song turns them into ticks.
#[derive(Clone, Copy, Debug)]
pub struct Note<'a, Pitch> {
    pub line: usize,
    pub start: usize,
    pub length: usize,
    pub pitch: Pitch,
    /// How many semitones it sweeps over its length.
    pub sweep: i32,
    /// Whether it glides out of the note before, with no new attack.
    pub slurred: bool,
    pub style: Style<'a>,
}

impl<'a> Note<'a, Tone> {
    pub fn at(self, start: usize, pitch: i32) -> Note<'a, i32> {
        let Self { line, length, sweep, slurred, style, .. } = self;
        Note { line, start, length, pitch, sweep, slurred, style }
    }
}

pub struct Phrase<'a> {
    pub notes: Vec<Note<'a, Tone>>,
    pub length: usize,
}

/// The words with each `[ ... ]3` written out.
pub fn unrolled(words: &[Word]) -> Parsed<Vec<&Word>> {
    let (mut all, mut open) = (Vec::new(), Vec::new());
    for word in words {
        if word.text == "[" {
            open.push((all.len(), word));
        } else if let Some(times) = word.text.strip_prefix(']') {
            let (start, _) = open.pop().ok_or_else(|| word.fault("this `]` has no `[`"))?;
            let body = start..all.len();
            for _ in 1..if times.is_empty() { 2 } else { word.part(times).whole(1..=64)? } {
                all.extend_from_within(body.clone());
            }
        } else {
            all.push(word);
        }
        if all.len() > MOST_WORDS {
            return Err(word.fault(format!("a channel has at most {MOST_WORDS} words in a part")));
        }
    }
    open.pop().map_or(Ok(all), |(_, word)| Err(word.fault("this `[` has no `]`")))
}

/// Checks that a `|` after `steps` stands at the end of a bar.
pub fn check_bar(word: &Word, steps: usize, bar: usize) -> Parsed<()> {
    match steps % bar {
        0 => Ok(()),
        over => Err(word.fault(format!(
            "a `|` stands {over} steps into bar {}, which has {bar}",
            steps / bar + 1
        ))),
    }
}

pub fn parse<'a>(
    words: &[Word],
    mut style: Style<'a>,
    bar: usize,
    instruments: &'a Instruments,
) -> Parsed<Phrase<'a>> {
    let mut notes: Vec<Note<Tone>> = Vec::new();
    let (mut now, mut length) = (0, 1);
    for word in unrolled(words)? {
        if word.text == "|" {
            check_bar(word, now, bar)?;
            continue;
        } else if style.set(word, instruments)? {
            continue;
        }
        let (name, steps) = word.split(':');
        length = steps.map_or(Ok(length), |steps| steps.whole(1..=255).map(usize::from))?;
        let sounding = notes.last_mut().filter(|note| note.start + note.length == now);
        let slurred = name.text.starts_with('~');
        if sounding.is_none() && (slurred || name.text == "-") {
            return Err(word.fault(format!("`{}` must follow a note", word.text)));
        }
        match (name.text.as_str(), sounding) {
            (".", _) => {}
            ("-", Some(note)) => note.length += length,
            (name, _) => {
                let (name, goal) = word.part(name.trim_start_matches('~')).split('>');
                let drum = instruments.get(&name.text).and_then(|drum| Some((drum, drum.note?)));
                let (pitch, style) = match drum {
                    Some((drum, note)) => {
                        (Tone::Fixed(note), Style { instrument: Some(drum), ..style })
                    }
                    None => (Tone::parse(&name)?, style),
                };
                let sweep = goal.map_or(Ok(0), |goal| Ok(goal.note()? - name.note()?))?;
                notes.push(Note {
                    line: word.line,
                    start: now,
                    length,
                    pitch,
                    sweep,
                    slurred,
                    style,
                });
            }
        }
        now += length;
    }
    Ok(Phrase { notes, length: now })
}
