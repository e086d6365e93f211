//! Plays a piece at build time, into the events of each tick, keeping every tick cheap.

use super::{
    instrument::Band,
    note::{Note, end, fault, held, instrument, pitch},
    ops::{self, Channel, Event, FASTEST_RELEASE, PANNING, PSG_SILENT, RELEASES, TIMBRE},
    performance::{Performance, clean_slate},
    score::place_in,
    song::Piece,
    text::Parsed,
    ticks::Ticks,
    tuning::{Tuned, psg_is_in_tune, tune},
    wave::{LONGEST_SECONDS, Sample},
};
use rimekit_formats::sound::CARRIER;

const LONGEST_CHANGE: usize = 16;
const MOST_CHANGES_HEARD: usize = 10;

#[derive(Default)]
struct Performer {
    is_effect: bool,
    ticks: Ticks,
    /// What is written before the first tick: first the hushes, then the loads.
    hushes: Vec<Event>,
    loads: Vec<Event>,
    pitches: Vec<Tuned>,
    samples: Vec<Sample>,
}

impl Performer {
    /// A pitch's place in the piece's table.
    fn tuned(&mut self, channel: Channel, note: &Note, pitch: f64) -> Parsed<u8> {
        let range = || fault(note, format!("a note is out of the range of {}", channel.name()));
        let tuned = tune(channel, pitch).ok_or_else(range)?;
        let place = u8::try_from(place_in(&mut self.pitches, &tuned)).ok();
        let place = place.filter(|&place| place != ops::NOTHING);
        let cause = "a piece has at most 255 different pitches, slides included";
        place.ok_or_else(|| fault(note, cause.to_owned()))
    }

    /// The tick on which a note begins: up to two late, if its own is crowded.
    fn start(&self, note: &Note, end: usize, ops: &[u8]) -> usize {
        let mut choices = (note.start..end.saturating_sub(1)).take(3);
        choices.find(|&tick| self.ticks.has_room(tick, ops)).unwrap_or(note.start)
    }

    fn psg(&mut self, channel: Channel, notes: &[Note]) -> Parsed<()> {
        let (level_op, tone_op) = (channel.setting(0), channel.pitch());
        let start = |note: &Note| self.start(note, end(note, None), &[level_op, tone_op]);
        let starts: Vec<_> = notes.iter().map(start).collect();
        let (mut level, mut tone, mut attack) = (PSG_SILENT, None, 0);
        for (index, (note, &start)) in notes.iter().zip(&starts).enumerate() {
            let (before, next) = (notes[..index].last(), notes.get(index + 1));
            let instrument = instrument(note, channel)?;
            let written = f64::from(note.pitch) + note.style.shift + instrument.transpose;
            if !self.is_effect && channel != Channel::NOISE && !psg_is_in_tune(written) {
                let cause = "a note is too high for the PSG to play in tune; up to d#6 is safe";
                return Err(fault(note, cause.to_owned()));
            }
            attack = if note.slurred { attack } else { start };
            let end = end(note, next);
            let silent = end + instrument.release.len();
            let latest = silent + 3;
            let mut put_off = false;
            for tick in start..(latest + 1).min(*starts.get(index + 1).unwrap_or(&usize::MAX)) {
                let fading =
                    tick.checked_sub(end).map_or(0.0, |age| held(&instrument.release, age));
                let wanted = held(&instrument.levels, tick - attack) + note.style.decibels / 2.0;
                let wanted = if tick >= silent { f64::MAX } else { wanted + fading };
                let wanted = wanted.round().min(PSG_SILENT.into()) as u8;
                let mut events = Vec::from_iter((wanted != level).then_some([level_op, wanted]));
                let mut wanted_tone = tone;
                if wanted != PSG_SILENT {
                    let pitch = pitch(note, instrument, before, tick - start);
                    wanted_tone = Some(self.tuned(channel, note, pitch)?);
                    events.extend(
                        wanted_tone.filter(|_| wanted_tone != tone).map(|to| [tone_op, to]),
                    );
                }
                // In a song, a step of an envelope waits for a tick with room. Sooner than wake the
                // driver for itself alone, it also waits one tick.
                let ops: Vec<_> = events.iter().map(|event| event[0]).collect();
                let may_wait =
                    !self.is_effect && tick != start && tick != latest && !ops.is_empty();
                let lonely = self.ticks.is_idle(tick) && !put_off && channel != Channel::NOISE;
                put_off = may_wait && (lonely || !self.ticks.has_room(tick, &ops));
                if !put_off {
                    (level, tone) = (wanted, wanted_tone);
                    events.into_iter().for_each(|event| self.ticks.put(tick, event));
                }
            }
        }
        Ok(())
    }

    /// A sample plays to its end, or until the channel's next.
    fn pcm(&mut self, channel: Channel, notes: &[Note]) -> Parsed<()> {
        let mut known = Vec::new();
        let mut speakers = None;
        for note in notes {
            let Some(wave) = note.style.instrument.and_then(|sample| sample.wave.as_ref()) else {
                return Err(fault(note, "pcm needs a sample: `NAME` or `@NAME`".to_owned()));
            };
            if note.slurred || note.sweep != 0 {
                return Err(fault(note, "a sample cannot glide or sweep".to_owned()));
            }
            let semitones = f64::from(note.pitch - Band::SAMPLE_NOTE) + note.style.shift;
            let speed = libm::exp2(semitones / 12.0);
            if wave.levels.len() as f64 / wave.rate / speed > 2.0 * LONGEST_SECONDS {
                return Err(fault(
                    note,
                    "at this pitch the sample is over the limit of 20 s".to_owned(),
                ));
            }
            let softer = (note.style.decibels / 4.0).round().min(ops::SAMPLE_SILENT.into()) as u8;
            let key = (std::ptr::from_ref(wave), speed, softer);
            let place = known.iter().position(|it| *it == key).unwrap_or_else(|| {
                known.push(key);
                self.samples.push(Sample { softer, ..wave.sample(speed) });
                known.len() - 1
            });
            if place >= ops::NOTHING.into() {
                let cause = "a piece has at most 255 samples, each pitch and level counted";
                return Err(fault(note, cause.to_owned()));
            }
            self.ticks.put(note.start, [channel.setting(0), place as u8]);
            self.ticks.reach(note.start + self.samples[place].ticks());
            if !self.is_effect && speakers.replace(note.style.speakers) != Some(note.style.speakers)
            {
                self.ticks.put(note.start, [Channel::Fm(0).setting(PANNING), note.style.speakers]);
            }
        }
        Ok(())
    }

    /// Presses the keys of FM notes, and returns the tick on which each began.
    fn fm_attacks(&mut self, channel: Channel, notes: &[Note]) -> Parsed<Vec<usize>> {
        let mut starts = Vec::new();
        for (index, note) in notes.iter().enumerate() {
            let op = if note.slurred { channel.pitch() } else { channel.note() };
            let start = self.start(note, end(note, notes.get(index + 1)), &[op]);
            let pitch = pitch(note, instrument(note, channel)?, notes[..index].last(), 0);
            let pitch = self.tuned(channel, note, pitch)?;
            self.ticks.put(start, [op, pitch]);
            starts.push(start);
        }
        Ok(starts)
    }

    /// Bends FM notes and lets them go.
    fn fm_bodies(&mut self, channel: Channel, notes: &[Note], starts: &[usize]) -> Parsed<()> {
        for (index, (note, &start)) in notes.iter().zip(starts).enumerate() {
            let (before, next) = (notes[..index].last(), notes.get(index + 1));
            let instrument = instrument(note, channel)?;
            let mut end = end(note, next);
            if !next.is_some_and(|next| next.slurred) {
                // A tick of release gives the next note a clean attack.
                end = starts.get(index + 1).map_or(end, |next| end.min(next - 1)).max(start + 1);
                let earliest = (start + 1 + (end - start) / 2).min(end);
                end = self.ticks.place(channel.hush(), (earliest..=end).rev());
                // The channel is kept until the note has died away.
                self.ticks.reach(end + instrument.ring_ticks());
            }
            let mut sounding = self.tuned(channel, note, pitch(note, instrument, before, 0))?;
            for tick in start + 1..end {
                let pitch =
                    self.tuned(channel, note, pitch(note, instrument, before, tick - start))?;
                if pitch != sounding && self.ticks.has_room(tick, &[channel.pitch()]) {
                    self.ticks.put(tick, [channel.pitch(), pitch]);
                    sounding = pitch;
                }
            }
        }
        Ok(())
    }

    /// Writes what each note changes of the timbre, as late as there is room for it.
    fn fm_timbres(&mut self, channel: Channel, notes: &[Note], starts: &[usize]) -> Parsed<()> {
        let mut on_chip = [None; TIMBRE];
        let mut free_from = None;
        for (note, &start) in notes.iter().zip(starts) {
            let instrument = instrument(note, channel)?;
            let timbre =
                |vibrato| instrument.timbre(note.style.decibels, note.style.speakers, vibrato);
            let wanted = timbre(instrument.vibrato_delay == 0);
            // An effect's lead-in is a delay that the player feels, so it leaves out what it can.
            let needed = |place: &usize| !self.is_effect || instrument.uses(*place);
            let changes = |on_chip: &[Option<u8>; TIMBRE]| -> Vec<Event> {
                let stale =
                    (0..TIMBRE).filter(needed).filter(|&at| on_chip[at] != Some(wanted[at]));
                stale.map(|place| [channel.setting(place), wanted[place]]).collect()
            };
            match free_from {
                None => self.loads.extend(changes(&on_chip)),
                Some(free_from) => {
                    // Half of one instrument and half of another is harsh, so that is muted.
                    let mut mutes = Vec::new();
                    if changes(&on_chip).len() > MOST_CHANGES_HEARD {
                        for (place, level) in on_chip.iter_mut().enumerate().take(4) {
                            let heard = level.take_if(|level| *level & CARRIER != 0);
                            mutes.extend(heard.map(|_| [channel.setting(place), u8::MAX]));
                        }
                    }
                    let earliest = start.saturating_sub(LONGEST_CHANGE).max(free_from).min(start);
                    let place = |event| self.ticks.place(event, (earliest..=start).rev());
                    let first = changes(&on_chip).into_iter().map(place).fold(start, usize::min);
                    for mute in mutes.into_iter().filter(|_| first > free_from) {
                        self.ticks.place(mute, (free_from..first).rev());
                    }
                }
            }
            for place in (0..TIMBRE).filter(needed) {
                on_chip[place] = Some(wanted[place]);
            }
            free_from = Some(start + 1);
            let (op, swaying) = (channel.setting(PANNING), timbre(true)[PANNING]);
            let window = start + instrument.vibrato_delay..(start + note.length).saturating_sub(4);
            if swaying != wanted[PANNING] && !window.is_empty() {
                let tick = self.ticks.place([op, swaying], window);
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
fn opening(piece: &Piece, follows_imports: bool) -> Vec<Event> {
    if piece.priority.is_some() {
        // A sample needs none, since it starts in the place of the last.
        let hushes = piece.tracks.keys().filter(|&&it| it != Channel::VOICE).map(|it| it.hush());
        let needs_noise = follows_imports && piece.tracks.contains_key(&Channel::NOISE);
        return hushes.chain(ops::PLAIN_NOISE.into_iter().filter(|_| needs_noise)).collect();
    }
    let mut events =
        if follows_imports { clean_slate() } else { Channel::ALL.map(Channel::hush).to_vec() };
    if !piece.tracks.contains_key(&Channel::Fm(0)) {
        // The effects' samples take this channel's panning.
        events.push([Channel::Fm(0).setting(PANNING), ops::BOTH_SPEAKERS]);
    }
    events
}

/// `follows_imports` tells whether the game has a tune from a tracker, which may leave the chips in
/// ways that no song does.
pub fn perform(piece: &Piece, follows_imports: bool) -> Parsed<Performance> {
    let is_effect = piece.priority.is_some();
    let mut performer = Performer { is_effect, ..Performer::default() };
    performer.ticks.reach(piece.length.saturating_sub(1));
    let mut fm = Vec::new();
    // The rhythm is placed first, so that it is never the one to give way.
    for channel in [Channel::VOICE].into_iter().chain(Channel::ALL) {
        let Some(notes) = piece.tracks.get(&channel).map(|notes| thrice(notes, piece)) else {
            continue;
        };
        match channel {
            Channel::Psg(_) => performer.psg(channel, &notes)?,
            Channel::Pcm(_) => performer.pcm(channel, &notes)?,
            Channel::Fm(_) => fm.push((channel, performer.fm_attacks(channel, &notes)?, notes)),
        }
    }
    for (channel, starts, notes) in &fm {
        performer.fm_bodies(*channel, notes, starts)?;
    }
    for (channel, starts, notes) in &fm {
        performer.fm_timbres(*channel, notes, starts)?;
    }
    let Performer { ticks, hushes, loads, pitches, samples, .. } = performer;
    let mut performance = Performance {
        ticks: ticks.into_events(),
        pitches,
        samples,
        channels: piece.tracks.keys().fold(0, |mask, channel| mask | channel.mask()),
        priority: piece.priority.unwrap_or(0),
        ..Performance::default()
    };
    if let Some(from) = piece.loops_from {
        performance.close_loop(from, piece.length);
    }
    let mut opening = [opening(piece, follows_imports), hushes].concat();
    if !is_effect {
        performance.open_with(&[opening, loads].concat());
        return Ok(performance);
    }
    if fm.is_empty() {
        // With nothing to load it starts at once, and its first notes stand in for the hushes.
        let first = &mut performance.ticks[0];
        opening.retain(|hush| first.iter().all(|event| event[0] != hush[0]));
        first.append(&mut opening);
    }
    performance.part_samples();
    performance.open_effect_with(&opening, &loads);
    Ok(performance)
}
