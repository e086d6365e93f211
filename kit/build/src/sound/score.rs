//! Packs a performance into the driver's `Score`, storing each different tick once.

use super::{
    ops::Event,
    perform::perform,
    song::Piece,
    text::{Fault, Parsed},
};
use std::collections::HashMap;

/// Pairs of bytes as Rust. A string compiles much faster than an array.
fn pairs(pairs: &[[u8; 2]]) -> String {
    format!("b\"{}\".as_chunks().0", pairs.as_flattened().escape_ascii())
}

/// The pitches of all scores, each one's for NTSC and then for PAL.
#[derive(Default)]
pub struct Pitches(Vec<[u8; 2]>);

impl Pitches {
    /// The driver's `PITCHES`. It takes 256 from each score's first on, so the last are padded.
    pub fn rust(&self) -> String {
        format!(
            "use rimekit::audio::{{Pitch, Pitches, Score}};
            static PITCHES: &[Pitch] = {};
            const fn pitches_from(first: usize) -> &'static Pitches {{
                PITCHES.split_at(first).1.first_chunk().unwrap()
            }}\n",
            pairs(&[&self.0[..], &[[0; 2]; 256]].concat())
        )
    }
}

/// The score as a Rust expression.
pub fn score(piece: &Piece, Pitches(all): &mut Pitches) -> Parsed<String> {
    let performance = perform(piece)?;
    let mut played: Vec<Vec<Event>> = Vec::new();
    let mut again = None;
    for (tick, events) in performance.ticks.iter().enumerate() {
        if performance.loops_from == Some(tick) {
            again = Some(played.len());
        } else if let (true, Some([[_, wait @ ..=100], ..])) =
            (events.is_empty(), played.last_mut().map(Vec::as_mut_slice))
        {
            *wait += 1;
            continue;
        }
        played.push([&[[events.len() as u8, 1]], &events[..]].concat());
    }
    let mut entries: Vec<Event> = Vec::new();
    let mut starts = HashMap::new();
    let mut timeline = Vec::new();
    for entry in &played {
        timeline.push(*starts.entry(entry).or_insert_with(|| {
            entries.extend(entry);
            entries.len() - entry.len()
        }));
    }
    if entries.len().max(timeline.len()) > usize::from(u16::MAX) {
        let cause = "the piece is over the limit of 65,535 events".to_owned();
        return Err(Fault { line: piece.line, cause });
    }
    let pitches = [0, 1].map(|region| {
        let first = all.len();
        all.extend(performance.pitches.iter().map(|tuned| tuned[region]));
        format!("pitches_from({first})")
    });
    Ok(format!(
        "Score {{ timeline: &{timeline:?}, again: {}, entries: {}, pitches: [{}], channels: {}, lead_in: {}, priority: {} }}",
        again.unwrap_or(timeline.len()),
        pairs(&entries),
        pitches.join(", "),
        piece.tracks.keys().fold(0, |mask, channel| mask | channel.mask()),
        performance.lead_in,
        piece.priority.unwrap_or(0),
    ))
}
