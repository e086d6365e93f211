//! Reads songs and effects into pieces: notes on channels, timed in ticks.

use super::{
    instrument::Band,
    ops::Channel,
    part::{LONGEST, Part, Setting, Tracks},
    phrase::Note,
    text::{Fault, Line, Parsed, Word, lines},
};
use std::collections::BTreeMap;

/// Sixty ticks a second, and four steps a beat.
const TICKS_A_STEP_AT_ONE_BEAT_A_MINUTE: f64 = 900.0;

pub struct Piece<'a> {
    pub tracks: Tracks<'a>,
    pub length: usize,
    /// The tick to which it returns at its end.
    pub loops_from: Option<usize>,
    /// `None` for a song.
    pub priority: Option<u8>,
}

fn parts(lines: impl Iterator<Item = Line>) -> Parsed<BTreeMap<String, Part>> {
    let mut drafts: Vec<(Line, Part)> = Vec::new();
    for line in lines {
        match drafts.last_mut() {
            Some((_, part)) if line.head.text != "part" => part.add(line)?,
            _ => drafts.push((line, Part::default())),
        }
    }
    let mut parts = BTreeMap::new();
    for (line, mut part) in drafts {
        let name = match &line.rest[..] {
            [name] => name,
            [name, like, model] if like.text == "like" => {
                part.fill_from(find(&parts, model)?);
                name
            }
            _ => return Err(line.head.fault("write `part NAME [like EARLIER]`")),
        };
        if parts.insert(name.text.clone(), part).is_some() {
            return Err(name.fault(format!("there is already a part `{}`", name.text)));
        }
    }
    Ok(parts)
}

fn find<'a>(parts: &'a BTreeMap<String, Part>, name: &Word) -> Parsed<&'a Part> {
    parts.get(&name.text).ok_or_else(|| name.fault(format!("there is no part `{}`", name.text)))
}

pub fn song<'a>(text: &str, band: &'a Band) -> Parsed<Piece<'a>> {
    let mut setting = Setting { band, styles: BTreeMap::new(), bar: 16, repeats: true };
    let (mut tempo, mut order, mut softer) = (None, Vec::new(), 0.0);
    let mut lines = lines(text).into_iter().peekable();
    while let Some(line) = lines.next_if(|line| line.head.text != "part") {
        match (line.head.text.as_str(), Channel::named(&line.head.text)) {
            ("tempo", _) => tempo = Some(line.exactly::<1>("BEATS")?[0].decimal(30.0..=300.0)?),
            ("bar", _) => setting.bar = line.exactly::<1>("STEPS")?[0].whole(1..=64)?.into(),
            ("soft", _) => softer = line.exactly::<1>("DECIBELS")?[0].decimal(0.0..=30.0)?,
            ("order", _) => order.extend(line.rest),
            (_, Some(channel)) => {
                for word in &line.rest {
                    if !setting.styles.entry(channel).or_default().set(word, band.of(channel))? {
                        return Err(word.fault("notes belong under a `part NAME` line"));
                    }
                }
            }
            (other, None) => {
                let known = "tempo, bar, soft, order, part, or a channel";
                return Err(line.head.fault(format!("`{other}` is none of {known}")));
            }
        }
    }
    let parts = parts(lines)?;
    let (Some(tempo), Some(last)) = (tempo, order.last()) else {
        let cause = "a song needs a `tempo` line and an `order` line above its parts".to_owned();
        return Err(Fault { line: 1, cause });
    };
    let ticks =
        |steps: usize| (steps as f64 * TICKS_A_STEP_AT_ONE_BEAT_A_MINUTE / tempo).round() as usize;
    let mut piece = Piece { tracks: Tracks::new(), length: 0, loops_from: None, priority: None };
    let mut steps = 0;
    for name in &order {
        if name.text == "loop" {
            piece.loops_from = Some(piece.length);
            continue;
        }
        let (tracks, length) = find(&parts, name)?.notes(&setting)?;
        for (channel, notes) in tracks {
            piece.tracks.entry(channel).or_default().extend(notes.into_iter().map(|mut note| {
                note.style.decibels += softer;
                let start = ticks(steps + note.start);
                Note { start, length: ticks(steps + note.start + note.length) - start, ..note }
            }));
        }
        steps += length;
        piece.length = ticks(steps);
        if piece.length > LONGEST {
            return Err(name.fault("the song is over the limit of ten minutes"));
        }
    }
    if piece.loops_from.unwrap_or(0) == piece.length {
        return Err(last.fault("the order must end with a part that has notes"));
    }
    if let Some([note, ..]) = piece.tracks.get(&Channel::DRUMS).map(Vec::as_slice)
        && piece.tracks.contains_key(&Channel::Fm(0))
    {
        let cause = "samples sound in the place of fm1, so a song has `pcm` or `fm1`, not both";
        return Err(Fault { line: note.line, cause: cause.to_owned() });
    }
    Ok(piece)
}

/// Each effect's name and piece. An effect's steps are ticks.
pub fn effects<'a>(text: &str, band: &'a Band) -> Parsed<Vec<(Word, Piece<'a>)>> {
    let mut drafts: Vec<(Word, u8, Part)> = Vec::new();
    for line in lines(text) {
        if line.head.text == "effect" {
            let [name, priority] = line.exactly("NAME PRIORITY")?;
            drafts.push((name.clone(), priority.whole(1..=9)?, Part::default()));
            continue;
        }
        let Some((.., part)) = drafts.last_mut() else {
            return Err(line.head.fault("start an effect with `effect NAME PRIORITY`"));
        };
        if !Channel::BORROWED.iter().any(|channel| channel.name() == line.head.text) {
            let known = Channel::BORROWED.map(Channel::name).join(", ");
            return Err(line.head.fault(format!("an effect's channels are {known}")));
        }
        part.add(line)?;
    }
    let setting = Setting { band, styles: BTreeMap::new(), bar: 1, repeats: false };
    let read = |(name, priority, part): (Word, u8, Part)| {
        let (mut tracks, length) = part.notes(&setting)?;
        if let Some(samples) = tracks.remove(&Channel::DRUMS) {
            tracks.insert(Channel::VOICE, samples);
        }
        let piece = Piece { tracks, length, loops_from: None, priority: Some(priority) };
        Ok((name, piece))
    };
    drafts.into_iter().map(read).collect()
}
