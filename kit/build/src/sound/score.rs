//! Packs a performance into the driver's `Score`, storing what repeats once.

use super::{ops::*, perform::Performance};
use std::collections::HashMap;

/// A stretch of the timeline that is shorter than this takes less ROM written out again.
const SHORTEST_RUN: usize = 5;

/// The bytes of all scores and samples, which go into one file.
#[derive(Default)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// Where each sample's are.
    samples: HashMap<Vec<u8>, usize>,
}

impl Data {
    /// What the scores' Rust needs, given the file's name.
    pub fn rust(&mut self, file: &str) -> String {
        // The driver takes a whole page of pitches from each score's last.
        self.bytes.extend([0; 512]);
        format!(
            "use rimekit::audio::{{Blocks, Score}};
            static DATA: &Blocks<[u8]> = &Blocks(*include_bytes!({file:?}));
            const fn bytes(start: usize, count: usize) -> &'static [u8] {{
                DATA.0.split_at(start).1.split_at(count).0
            }}\n"
        )
    }

    /// Stores pairs of bytes, and returns the Rust for `count` pairs from there on.
    fn pairs(&mut self, pairs: &[[u8; 2]], count: usize) -> String {
        let start = self.bytes.len();
        self.bytes.extend(pairs.as_flattened());
        format!("bytes({start}, {}).as_chunks().0", 2 * count)
    }

    fn sample(&mut self, sample: &super::wave::Sample) -> String {
        let start = *self.samples.entry(sample.bytes.clone()).or_insert_with(|| {
            self.bytes.resize(self.bytes.len().next_multiple_of(SAMPLE_BLOCK), 0);
            self.bytes.extend(&sample.bytes);
            self.bytes.len() - sample.bytes.len()
        });
        format!(
            "rimekit::audio::Sample {{ bytes: bytes({start}, {}), is_half_rate: {}, softer: {} }},",
            sample.bytes.len(),
            sample.is_half_rate,
            sample.softer
        )
    }
}

/// A sequence, as stretches of a shorter one.
#[derive(Default)]
struct Runs {
    timeline: Vec<usize>,
    runs: Vec<[usize; 2]>,
    /// Where each `SHORTEST_RUN` items stand in the timeline.
    places: HashMap<Vec<usize>, Vec<usize>>,
}

impl Runs {
    /// Adds a sequence, which starts a run of its own.
    fn add(&mut self, mut rest: &[usize]) {
        let first = self.runs.len();
        while let [next, ..] = rest {
            let known = rest.get(..SHORTEST_RUN).and_then(|head| self.places.get(head));
            let alike = |&start: &usize| {
                let pairs = self.timeline[start..].iter().zip(rest);
                [start, start + pairs.take_while(|(old, new)| old == new).count()]
            };
            let longest =
                known.into_iter().flatten().map(alike).max_by_key(|[start, end]| end - start);
            let [start, end] = longest.unwrap_or_else(|| {
                self.timeline.push(*next);
                if let Some(start) = self.timeline.len().checked_sub(SHORTEST_RUN) {
                    self.places.entry(self.timeline[start..].to_vec()).or_default().push(start);
                }
                [self.timeline.len() - 1, self.timeline.len()]
            });
            match self.runs[first..].last_mut() {
                Some([_, last_end]) if *last_end == start => *last_end = end,
                _ => self.runs.push([start, end]),
            }
            rest = &rest[end - start..];
        }
    }
}

/// The score as a Rust expression, or why there can be none.
pub fn score(performance: &Performance, data: &mut Data) -> Result<String, &'static str> {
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
    let mut sequence = Vec::new();
    for entry in &played {
        sequence.push(*starts.entry(entry).or_insert_with(|| {
            entries.extend(entry);
            entries.len() - entry.len()
        }));
    }
    let (once, looped) = sequence.split_at(again.unwrap_or(sequence.len()));
    let mut packed = Runs::default();
    packed.add(once);
    let again = packed.runs.len();
    packed.add(looped);
    let Runs { timeline, runs, .. } = packed;
    if entries.len().max(sequence.len()) > usize::from(u16::MAX) {
        return Err("the piece is over the limit of 65,535 events");
    }
    let pitches = [0, 1].map(|region| {
        let pitches = Vec::from_iter(performance.pitches.iter().map(|tuned| tuned[region]));
        data.pairs(&pitches, pitches.len().max(1).next_multiple_of(256))
    });
    let samples: String = performance.samples.iter().map(|sample| data.sample(sample)).collect();
    let Performance { channels, lead_in, priority, .. } = performance;
    Ok(format!(
        "Score {{ runs: &{runs:?}, again: {again}, timeline: &{timeline:?}, entries: {}, pitches: [{}], samples: &[{samples}], channels: {channels}, lead_in: {lead_in}, priority: {priority} }}",
        data.pairs(&entries, entries.len()),
        pitches.join(", "),
    ))
}

#[test]
fn runs_play_the_sequence_that_they_were_made_of() {
    let bar = |first: usize| (0..12).map(move |step| if step == 0 { first } else { step % 7 });
    let sequence = Vec::from_iter([20, 21, 20, 22, 20, 21].into_iter().flat_map(bar));
    let mut packed = Runs::default();
    packed.add(&sequence);
    assert!(
        packed.runs.iter().flat_map(|&[start, end]| &packed.timeline[start..end]).eq(&sequence)
    );
    assert!(packed.timeline.len() + 2 * packed.runs.len() < sequence.len() / 2);
}
