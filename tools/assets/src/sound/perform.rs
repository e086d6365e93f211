//! Plays a piece at build time, into the events of each tick, keeping every tick cheap.

use super::{
    instrument::Instrument,
    ops::{self, Channel, Event, FASTEST_RELEASE, PANNING, PSG_SILENT, RELEASES, TIMBRE, Timbre},
    phrase,
    song::Piece,
    text::{Fault, Parsed},
    tuning::{Tuned, psg_is_in_tune, tune},
};
use std::{collections::BTreeMap, f64::consts::TAU};

/// The cycles that a tick should stay under. What does not fit moves to a neighbouring tick.
const TICK_CYCLES: u32 = 3000;
const SONG_LOADS_A_TICK: usize = 10;
const EFFECT_LOADS_A_TICK: usize = 10;
const GLIDE_TICKS: usize = 4;
const VIBRATO_TICKS: f64 = 10.0;

type Note<'a> = phrase::Note<'a, i32>;
/// The value of each op on one tick.
type Tick = BTreeMap<u8, u8>;

pub struct Performance {
    pub ticks: Vec<Vec<Event>>,
    pub loops_from: Option<usize>,
    pub lead_in: usize,
    pub pitches: Vec<Tuned>,
}

struct Performer {
    is_effect: bool,
    ticks: Vec<Tick>,
    /// What is written before the first tick: first the hushes, then the loads.
    hushes: Vec<Event>,
    loads: Vec<Event>,
    pitches: Vec<Tuned>,
}

fn fault(note: &Note, cause: String) -> Fault {
    Fault { line: note.line, cause }
}

fn instrument<'a>(note: &Note<'a>, channel: Channel) -> Parsed<&'a Instrument> {
    let is_fm = matches!(channel, Channel::Fm(_));
    let chip = if is_fm { "an FM" } else { "a PSG" };
    let fitting = note.style.instrument.filter(|instrument| instrument.is_fm == is_fm);
    fitting
        .ok_or_else(|| fault(note, format!("{} needs {chip} instrument: `@NAME`", channel.name())))
}

/// The value of a curve on a tick. Its last value holds.
fn held(curve: &[f64], age: usize) -> f64 {
    curve.get(age).or(curve.last()).copied().unwrap_or_default()
}

/// A note's pitch `age` ticks in. Slides move in quarters of a semitone, so that they share pitches.
fn pitch(note: &Note, instrument: &Instrument, before: Option<&Note>, age: usize) -> f64 {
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
fn end(note: &Note, next: Option<&Note>) -> usize {
    let gate = if next.is_some_and(|next| next.slurred) { 1.0 } else { note.style.gate };
    note.start + ((note.length as f64 * gate).round() as usize).max(1)
}

impl Performer {
    fn tick(&mut self, tick: usize) -> &mut Tick {
        if self.ticks.len() <= tick {
            self.ticks.resize(tick + 1, Tick::new());
        }
        &mut self.ticks[tick]
    }

    fn put(&mut self, tick: usize, op: u8, value: u8) {
        self.tick(tick).insert(op, value);
    }

    fn cycles(&self, tick: usize) -> u32 {
        self.ticks.get(tick).map_or(0, |tick| tick.keys().copied().map(ops::cycles).sum())
    }

    fn has_room(&self, tick: usize, op: u8) -> bool {
        self.cycles(tick) + ops::cycles(op) <= TICK_CYCLES
    }

    /// A pitch's place in the piece's table.
    fn tuned(&mut self, channel: Channel, note: &Note, pitch: f64) -> Parsed<u8> {
        let range = || fault(note, format!("a note is out of the range of {}", channel.name()));
        let tuned = tune(channel, pitch).ok_or_else(range)?;
        let place = self.pitches.iter().position(|known| *known == tuned).unwrap_or_else(|| {
            self.pitches.push(tuned);
            self.pitches.len() - 1
        });
        let place = u8::try_from(place).ok().filter(|&place| place != ops::NO_PITCH);
        let cause = "a piece has at most 255 different pitches, slides included";
        place.ok_or_else(|| fault(note, cause.to_owned()))
    }

    fn psg(&mut self, channel: Channel, notes: &[Note]) -> Parsed<()> {
        let (mut level, mut tone, mut attack) = (PSG_SILENT, None, 0);
        for (index, note) in notes.iter().enumerate() {
            let (before, next) = (notes[..index].last(), notes.get(index + 1));
            let instrument = instrument(note, channel)?;
            let written = f64::from(note.pitch) + note.style.shift + instrument.transpose;
            if !self.is_effect && channel != Channel::NOISE && !psg_is_in_tune(written) {
                let cause = "a note is too high for the PSG to play in tune; up to d#6 is safe";
                return Err(fault(note, cause.to_owned()));
            }
            attack = if note.slurred { attack } else { note.start };
            let end = end(note, next);
            let silent = end + instrument.release.len();
            for tick in note.start..next.map_or(usize::MAX, |next| next.start).min(silent + 1) {
                let fading =
                    tick.checked_sub(end).map_or(0.0, |age| held(&instrument.release, age));
                let wanted = held(&instrument.levels, tick - attack) + note.style.decibels / 2.0;
                let wanted = if tick == silent { f64::MAX } else { wanted + fading };
                let wanted = wanted.round().min(PSG_SILENT.into()) as u8;
                if wanted != PSG_SILENT {
                    let pitch = pitch(note, instrument, before, tick - note.start);
                    let pitch = self.tuned(channel, note, pitch)?;
                    if tone.replace(pitch) != Some(pitch) {
                        self.put(tick, channel.pitch(), pitch);
                    }
                }
                if std::mem::replace(&mut level, wanted) != wanted {
                    self.put(tick, channel.setting(0), wanted);
                }
            }
        }
        Ok(())
    }

    /// Plays the keys and pitches of FM notes, and returns the tick on which each began.
    fn fm_notes(&mut self, channel: Channel, notes: &[Note]) -> Parsed<Vec<usize>> {
        let mut starts = Vec::new();
        for (index, note) in notes.iter().enumerate() {
            let (before, next) = (notes[..index].last(), notes.get(index + 1));
            let instrument = instrument(note, channel)?;
            let mut end = end(note, next);
            let crowded = !self.has_room(note.start, channel.note()) && end > note.start + 2;
            let start = note.start + usize::from(crowded);
            if !next.is_some_and(|next| next.slurred) {
                // A tick of release gives the next note a clean attack.
                end = next.map_or(end, |next| end.min(next.start - 1)).max(start + 1);
                self.put(end, channel.key_off(), 0);
                // The channel is kept until the note has died away.
                self.tick(end + instrument.ring_ticks());
            }
            let mut sounding = None;
            for tick in start..end {
                let pitch =
                    self.tuned(channel, note, pitch(note, instrument, before, tick - start))?;
                if sounding.replace(pitch) != Some(pitch) {
                    let attacks = tick == start && !note.slurred;
                    self.put(tick, if attacks { channel.note() } else { channel.pitch() }, pitch);
                }
            }
            starts.push(start);
        }
        Ok(starts)
    }

    /// Writes what each note changes of the timbre, as late as there is room for it.
    fn fm_timbres(&mut self, channel: Channel, notes: &[Note], starts: &[usize]) -> Parsed<()> {
        let mut on_chip = [None; TIMBRE];
        let mut free_from = None;
        for (note, &start) in notes.iter().zip(starts) {
            let instrument = instrument(note, channel)?;
            let timbre =
                |vibrato| instrument.timbre(note.style.decibels, note.style.speakers, vibrato);
            let wanted: Timbre = timbre(instrument.vibrato_delay == 0);
            // An effect's lead-in is a delay that the player feels, so it leaves out what it can.
            let needed = |place: &usize| !self.is_effect || instrument.uses(*place);
            for place in (0..TIMBRE).rev().filter(needed).collect::<Vec<_>>() {
                let (op, value) = (channel.setting(place), wanted[place]);
                if on_chip[place].replace(value) == Some(value) {
                    continue;
                }
                let Some(earliest) = free_from else {
                    self.loads.push([op, value]);
                    continue;
                };
                let window = (start.saturating_sub(8).max(earliest).min(start)..=start).rev();
                let roomy = window.clone().find(|&tick| self.has_room(tick, op));
                let tick = roomy.or(window.min_by_key(|&tick| self.cycles(tick)));
                self.put(tick.unwrap_or(start), op, value);
            }
            free_from = Some(start + 1);
            let (op, swaying) = (channel.setting(PANNING), timbre(true)[PANNING]);
            let window = start + instrument.vibrato_delay..(start + note.length).saturating_sub(4);
            if swaying != wanted[PANNING]
                && let Some(tick) = window.into_iter().find(|&tick| self.has_room(tick, op))
            {
                self.put(tick, op, swaying);
                (on_chip[PANNING], free_from) = (Some(swaying), Some(tick + 1));
            }
            if swaying & 7 != 0 && !self.hushes.contains(&ops::VIBRATO_ON) {
                self.hushes.push(ops::VIBRATO_ON);
            }
        }
        if !self.is_effect {
            // What rang before must not be heard in the new timbre.
            self.hushes.extend(RELEASES.map(|place| [channel.setting(place), FASTEST_RELEASE]));
        }
        Ok(())
    }
}

/// A track with its loop played three times. From the second on, every time is the same.
fn thrice<'a>(notes: &[Note<'a>], piece: &Piece) -> Vec<Note<'a>> {
    let Some(from) = piece.loops_from else { return notes.to_vec() };
    let again = |times: usize| {
        let later = times * (piece.length - from);
        let looped = notes.iter().filter(move |note| note.start >= from);
        looped.map(move |note| Note { start: note.start + later, ..*note })
    };
    notes.iter().copied().chain(again(1)).chain(again(2)).collect()
}

/// Ends the notes of what played before: for an effect on its own channels, for a song on all.
fn opening(piece: &Piece) -> Vec<Event> {
    let is_ours =
        |channel: &Channel| piece.priority.is_none() || piece.tracks.contains_key(channel);
    Channel::ALL.into_iter().filter(is_ours).map(Channel::hush).collect()
}

pub fn perform(piece: &Piece) -> Parsed<Performance> {
    let is_effect = piece.priority.is_some();
    let ticks = vec![Tick::new(); piece.length];
    let mut performer =
        Performer { is_effect, ticks, hushes: vec![], loads: vec![], pitches: vec![] };
    let mut fm = Vec::new();
    for (&channel, notes) in &piece.tracks {
        let notes = thrice(notes, piece);
        match channel {
            Channel::Psg(_) => performer.psg(channel, &notes)?,
            Channel::Fm(_) => fm.push((channel, performer.fm_notes(channel, &notes)?, notes)),
        }
    }
    for (channel, starts, notes) in fm {
        performer.fm_timbres(channel, &notes, &starts)?;
    }
    let Performer { mut ticks, hushes, loads, pitches, .. } = performer;
    let loops_from = piece.loops_from.map(|from| {
        // The second time through is the one that repeats, from as early as it equals the first.
        let (mut start, mut end) = (piece.length, 2 * piece.length - from);
        ticks.resize(end, Tick::new());
        while start > 0 && ticks[start - 1] == ticks[end - 1] {
            (start, end) = (start - 1, end - 1);
        }
        ticks.truncate(end);
        start
    });
    let rate = if is_effect { EFFECT_LOADS_A_TICK } else { SONG_LOADS_A_TICK };
    let mut all: Vec<Vec<Event>> = Vec::new();
    if loads.is_empty() && is_effect {
        // With nothing to load it starts at once, and its first notes stand in for the hushes.
        for [op, value] in opening(piece) {
            ticks.iter_mut().take(1).for_each(|first| _ = first.entry(op).or_insert(value));
        }
    } else {
        all.extend([opening(piece), hushes, loads].concat().chunks(rate).map(<[Event]>::to_vec));
    }
    let lead_in = all.len();
    all.extend(ticks.into_iter().map(|tick| tick.into_iter().map(Event::from).collect()));
    Ok(Performance {
        ticks: all,
        loops_from: loops_from.map(|from| from + lead_in),
        lead_in,
        pitches,
    })
}
