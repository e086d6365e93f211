//! How one note moves: its pitch on each tick, and its end.

use super::{
    instrument::Instrument,
    ops::Channel,
    phrase,
    text::{Fault, Parsed},
};
use std::f64::consts::TAU;

const GLIDE_TICKS: usize = 4;
const VIBRATO_TICKS: f64 = 10.0;

/// With its pitch as a MIDI number, and its times in ticks.
pub type Note<'a> = phrase::Note<'a, i32>;

pub fn fault(note: &Note, cause: String) -> Fault {
    Fault { line: note.line, cause }
}

pub fn instrument<'a>(note: &Note<'a>, channel: Channel) -> Parsed<&'a Instrument> {
    let is_fm = matches!(channel, Channel::Fm(_));
    let chip = if is_fm { "an FM" } else { "a PSG" };
    let fitting = note.style.instrument.filter(|it| it.is_fm == is_fm && it.wave.is_none());
    fitting
        .ok_or_else(|| fault(note, format!("{} needs {chip} instrument: `@NAME`", channel.name())))
}

/// The value of a curve on a tick. Its last value holds.
pub fn held(curve: &[f64], age: usize) -> f64 {
    curve.get(age).or(curve.last()).copied().unwrap_or_default()
}

/// A note's pitch `age` ticks in. Slides move in quarters of a semitone, so that they share pitches.
pub fn pitch(note: &Note, instrument: &Instrument, before: Option<&Note>, age: usize) -> f64 {
    let progress = (age as f64 / (note.length.max(2) - 1) as f64).min(1.0);
    let mut slide = f64::from(note.sweep) * progress;
    match before.filter(|_| note.slurred) {
        Some(before) => {
            let left = GLIDE_TICKS.saturating_sub(age + 1) as f64 / GLIDE_TICKS as f64;
            slide += f64::from(before.pitch + before.sweep - note.pitch) * left;
        }
        None => slide += held(&instrument.bend, age),
    }
    let trill = age.checked_rem(instrument.trill.len()).map_or(0.0, |at| instrument.trill[at]);
    let vibrato = match age.checked_sub(instrument.vibrato_delay) {
        Some(age) if !instrument.is_fm => (age as f64 * TAU / VIBRATO_TICKS).sin(),
        _ => 0.0,
    };
    let steady = f64::from(note.pitch) + note.style.shift + instrument.transpose;
    steady + (slide * 4.0).round() / 4.0 + trill + vibrato * instrument.vibrato_cents / 100.0
}

/// The tick on which a note is let go.
pub fn end(note: &Note, next: Option<&Note>) -> usize {
    let gate = if next.is_some_and(|next| next.slurred) { 1.0 } else { note.style.gate };
    note.start + ((note.length as f64 * gate).round() as usize).max(1)
}
