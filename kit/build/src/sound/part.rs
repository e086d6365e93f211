//! A stretch of a song, or one effect: a line of words for each channel, turned into notes.

use super::{
    chord::Chord,
    instrument::{Band, Instruments},
    ops::Channel,
    phrase::{self, Note, Style, check_bar, unrolled},
    text::{Fault, Line, Parsed, Word},
};
use std::collections::BTreeMap;

/// Ten minutes of ticks. A step is never shorter than a tick.
pub const LONGEST: usize = 36_000;

pub type Tracks<'a> = BTreeMap<Channel, Vec<Note<'a, i32>>>;

/// What a song settles for all of its parts.
pub struct Setting<'a> {
    pub band: &'a Band,
    pub styles: BTreeMap<Channel, Style<'a>>,
    pub bar: usize,
    /// Whether a short line repeats to the part's end.
    pub repeats: bool,
}

#[derive(Clone, Default)]
pub struct Part {
    /// The words for each channel, and under `None` the chords.
    lines: BTreeMap<Option<Channel>, Vec<Word>>,
}

impl Part {
    /// Adds a line's words to those of its channel.
    pub fn add(&mut self, line: Line) -> Parsed<()> {
        let channel = Channel::named(&line.head.text);
        if channel.is_none() && line.head.text != "chords" {
            let known = "chords, fm1 to fm6, psg1, psg2, noise, pcm";
            return Err(line.head.fault(format!("`{}` is none of {known}", line.head.text)));
        }
        self.lines.entry(channel).or_default().extend(line.rest);
        Ok(())
    }

    /// Takes from `model` each line that this part has none of.
    pub fn fill_from(&mut self, model: &Self) {
        for (channel, words) in &model.lines {
            self.lines.entry(*channel).or_insert_with(|| words.clone());
        }
    }

    /// The chord on each step. A chord lasts a bar unless it says otherwise.
    fn chords(&self, bar: usize) -> Parsed<Vec<Chord>> {
        let mut chords = Vec::new();
        for word in unrolled(self.lines.get(&None).map_or(&[], Vec::as_slice))? {
            if word.text == "|" {
                check_bar(word, chords.len(), bar)?;
                continue;
            }
            let (name, steps) = word.split(':');
            let steps = steps.map_or(Ok(bar), |steps| steps.whole(1..=255).map(usize::from))?;
            chords.extend(std::iter::repeat_n(Chord::parse(&name)?, steps));
        }
        Ok(chords)
    }

    /// The notes, and the part's length in steps.
    pub fn notes<'a>(&self, setting: &Setting<'a>) -> Parsed<(Tracks<'a>, usize)> {
        let chords = self.chords(setting.bar)?;
        let (mut phrases, mut echoes) = (Vec::new(), Vec::new());
        for (channel, words) in &self.lines {
            let (Some(channel), Some(first)) = (*channel, words.first()) else { continue };
            if first.text == "echo" {
                echoes.push((channel, words));
            } else {
                let style = setting.styles.get(&channel).copied().unwrap_or_default();
                let phrase = phrase::parse(words, style, setting.bar, setting.band.of(channel))
                    .map_err(|fault| hint_at_samples(channel, fault))?;
                if phrase.length > LONGEST {
                    return Err(first.fault("this line is over the limit of ten minutes"));
                }
                phrases.push((channel, first, phrase));
            }
        }
        let length =
            phrases.iter().map(|(.., phrase)| phrase.length).fold(chords.len(), usize::max);
        let uneven = |word: &Word, steps| {
            word.fault(format!("this line's {steps} steps do not divide the part's {length}"))
        };
        if let Some(first) = self.lines.get(&None).and_then(|words| words.first())
            && !length.is_multiple_of(chords.len())
        {
            return Err(uneven(first, chords.len()));
        }
        let mut tracks = Tracks::new();
        for (channel, first, phrase) in phrases {
            let period = if setting.repeats { phrase.length } else { length };
            if !length.is_multiple_of(period) {
                return Err(uneven(first, period));
            }
            for offset in (0..length).step_by(period.max(1)) {
                for note in &phrase.notes {
                    let start = offset + note.start;
                    let chord = start.checked_rem(chords.len()).map(|step| chords[step]);
                    let cause = "a note of the chord needs a `chords` line in its part";
                    let fault = || Fault { line: note.line, cause: cause.to_owned() };
                    let pitch = note.pitch.under(chord, &note.style).ok_or_else(fault)?;
                    tracks.entry(channel).or_default().push(note.at(start, pitch));
                }
            }
        }
        for (channel, words) in echoes {
            let notes = echo(words, &tracks, length, setting.band.of(channel))?;
            tracks.insert(channel, notes);
        }
        Ok((tracks, length))
    }
}

fn hint_at_samples(channel: Channel, mut fault: Fault) -> Fault {
    if channel == Channel::DRUMS && fault.cause.contains("not a note") {
        fault.cause += ", nor the name of a WAV in sound/samples/";
    }
    fault
}

/// Reads `echo CHANNEL STEPS` and settings, which are added to those of the notes echoed.
fn echo<'a>(
    words: &[Word],
    tracks: &Tracks<'a>,
    length: usize,
    instruments: &'a Instruments,
) -> Parsed<Vec<Note<'a, i32>>> {
    let [_, source, delay, settings @ ..] = words else {
        return Err(words[0].fault("write `echo CHANNEL STEPS`, and then any settings"));
    };
    let notes = Channel::named(&source.text).and_then(|channel| tracks.get(&channel));
    let notes =
        notes.ok_or_else(|| source.fault(format!("`{}` has no notes here", source.text)))?;
    let delay = usize::from(delay.whole(0..=64)?);
    let mut change = Style::default();
    for word in settings {
        if !change.set(word, instruments)? {
            return Err(word.fault(format!("an echo takes only settings, not `{}`", word.text)));
        }
    }
    let echoed = notes.iter().filter(|note| note.start + delay < length).map(|note| {
        let mut note = Note { line: source.line, start: note.start + delay, ..*note };
        note.length = note.length.min(length - note.start);
        note.style.instrument = change.instrument.or(note.style.instrument);
        note.style.decibels += change.decibels;
        note.style.shift += change.shift;
        note.style.gate *= change.gate;
        note.style.speakers = change.speakers;
        note
    });
    Ok(echoed.collect())
}
