//! Packs a performance into the driver's `Score`, storing what repeats once.

use super::{
    codes::{Step, encode},
    ops::*,
    performance::Performance,
    tuning::Tuned,
};
use std::{collections::HashMap, ops::Range};

/// A stretch of fewer steps than this takes less ROM written out again.
const SHORTEST_RUN: usize = 5;
/// How many earlier stretches are tried for each run. It keeps a monotonous tune quick to pack.
const MOST_TRIES: usize = 200;

/// The work that a tick of a tune, and of an effect, should stay within.
const TUNE_WORK: u32 = 47;
const EFFECT_WORK: u32 = 26;

/// The bytes of all scores and samples, which go into one file.
#[derive(Default)]
pub struct Data {
    pub bytes: Vec<u8>,
    /// Where each sample's are.
    samples: HashMap<Vec<u8>, usize>,
    pages: Vec<Vec<Tuned>>,
}

impl Data {
    /// What the scores' Rust needs, given the file's name.
    pub fn rust(&mut self, file: &str) -> String {
        let mut pages = Vec::new();
        for (page, region) in self.pages.iter().flat_map(|page| [(page, 0), (page, 1)]) {
            pages.extend((0..=PAGE).flat_map(|at| page.get(at).map_or([0; 2], |it| it[region])));
        }
        format!(
            "#[allow(unused_imports)]
            use rimekit::audio::{{Blocks, Entry, Page, Run, Score}};
            static DATA: &Blocks<[u8]> = &Blocks(*include_bytes!({file:?}));
            static PAGES: &[Page] = {}.as_chunks().0.as_chunks().0.as_chunks().0;
            const fn bytes(start: usize, count: usize) -> &'static [u8] {{
                DATA.0.split_at(start).1.split_at(count).0
            }}\n",
            self.store(&pages)
        )
    }

    /// Returns the Rust for the bytes.
    fn store(&mut self, bytes: &[u8]) -> String {
        self.bytes.extend(bytes);
        format!("bytes({}, {})", self.bytes.len() - bytes.len(), bytes.len())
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

    /// Puts a piece's pitches on the page that lacks the fewest of them, or on pages of their own.
    /// Returns its first page, and where each place that its events name has gone.
    fn pitches(&mut self, pitches: &[Tuned]) -> (usize, Vec<u8>) {
        let lacks = |page: &[Tuned]| pitches.iter().filter(|it| !page.contains(it)).count();
        let pages = self.pages.iter().enumerate();
        let roomy = pages.filter(|(_, page)| page.len() + lacks(page) <= PAGE);
        let Some((number, _)) = roomy.min_by_key(|(_, page)| lacks(page)) else {
            let first = self.pages.len();
            self.pages.extend(pitches.chunks(PAGE).map(<[Tuned]>::to_vec));
            return (first, (0..NOTHING).collect());
        };
        let page = &mut self.pages[number];
        (number, pitches.iter().map(|pitch| place_in(page, pitch) as u8).collect())
    }
}

/// Where an item is in a list, to which it is added if it is new.
pub fn place_in<T: Clone + PartialEq>(list: &mut Vec<T>, item: &T) -> usize {
    list.iter().position(|known| known == item).unwrap_or_else(|| {
        list.push(item.clone());
        list.len() - 1
    })
}

/// A sequence of steps, as stretches of a shorter one.
#[derive(Default)]
struct Runs<'a> {
    stored: Vec<&'a Step>,
    runs: Vec<Range<usize>>,
    /// Where each `SHORTEST_RUN` steps are stored.
    places: HashMap<Vec<&'a Step>, Vec<usize>>,
}

impl<'a> Runs<'a> {
    /// Adds a sequence, and returns its runs.
    fn add(&mut self, mut rest: &[&'a Step]) -> Vec<Range<usize>> {
        while let [next, ..] = rest {
            let known = rest.get(..SHORTEST_RUN).and_then(|head| self.places.get(head));
            let alike = |&start: &usize| {
                let pairs = self.stored[start..].iter().zip(rest);
                start..start + pairs.take_while(|(old, new)| old == new).count()
            };
            let tried = known.into_iter().flatten().take(MOST_TRIES);
            let run = tried.map(alike).max_by_key(Range::len).unwrap_or_else(|| {
                self.stored.push(next);
                if let Some(start) = self.stored.len().checked_sub(SHORTEST_RUN) {
                    self.places.entry(self.stored[start..].to_vec()).or_default().push(start);
                }
                self.stored.len() - 1..self.stored.len()
            });
            rest = &rest[run.len()..];
            match self.runs.last_mut() {
                Some(last) if last.end == run.start => last.end = run.end,
                _ => self.runs.push(run),
            }
        }
        std::mem::take(&mut self.runs)
    }
}

/// Each tick that has events, with the empty ones that follow it.
fn steps(ticks: &[Vec<Event>], places: &[u8]) -> Vec<Step> {
    let mut steps: Vec<Step> = Vec::new();
    let moved = |&[op, value]: &Event| {
        [op, if takes_pitch(op) { places[usize::from(value)] } else { value }]
    };
    for events in ticks {
        match steps.last_mut() {
            Some(last) if events.is_empty() && last.wait < MOST_IN_FULL => last.wait += 1,
            _ => steps.push(Step { events: events.iter().map(moved).collect(), wait: 1 }),
        }
    }
    steps
}

/// Runs of steps as the driver takes them, given where each step's codes start.
fn runs_of_codes(runs: Vec<Range<usize>>, starts: &[usize]) -> Vec<Run> {
    let mut all = Vec::new();
    for Range { mut start, end } in runs {
        while start < end {
            let fits = |&at: &usize| at - starts[start] <= Run::LONGEST;
            let next = start + starts[start + 1..=end].partition_point(fits);
            let (first, length) = (starts[start], starts[next] - starts[start]);
            all.push(Run((first * (Run::LONGEST + 1) + length) as u32));
            start = next;
        }
    }
    all
}

/// The score as a Rust expression.
pub fn score(performance: &Performance, data: &mut Data) -> String {
    let Performance { ticks, loops_from, channels, lead_in, reload, priority, steady_work, .. } =
        performance;
    let (page, places) = data.pitches(&performance.pitches);
    let (once, looped) = ticks.split_at(loops_from.unwrap_or(ticks.len()));
    let parts = [once, looped].map(|ticks| steps(ticks, &places));
    let mut packed = Runs::default();
    let runs = parts.each_ref().map(|steps| packed.add(&Vec::from_iter(steps)));
    let coded = encode(&packed.stored, if *priority == 0 { TUNE_WORK } else { EFFECT_WORK });
    // The lead-in is a step for each tick, and is stored first.
    let heard = coded.works.iter().skip(*lead_in).max();
    let most_work = heard.map_or(0, |&work| Work::try_from(work).unwrap_or(Work::MAX));
    let [once, looped] = runs.map(|runs| runs_of_codes(runs, &coded.starts));
    let samples: String = performance.samples.iter().map(|sample| data.sample(sample)).collect();
    format!(
        "Score {{ again: {}, runs: &{:?}, codes: {}, entries: &{:?}, events: {}.as_chunks().0, \
         pages: PAGES.split_at({page}).1, samples: &[{samples}], channels: {channels}, \
         lead_in: {lead_in}, reload: {reload}, priority: {priority}, most_work: {most_work}, \
         steady_work: {steady_work} }}",
        once.len(),
        [once, looped].concat(),
        data.store(&coded.codes),
        coded.entries,
        data.store(coded.events.as_flattened()),
    )
}

#[test]
fn runs_play_the_sequence_that_they_were_made_of() {
    let bar = |first: u8| (0..12).map(move |step| if step == 0 { first } else { step % 7 });
    let steps = [20, 21, 20, 22, 20, 21].into_iter().flat_map(bar);
    let steps = Vec::from_iter(steps.map(|value| Step { events: vec![[0, value]], wait: 1 }));
    let mut packed = Runs::default();
    let runs = packed.add(&Vec::from_iter(&steps));
    assert!(runs.iter().flat_map(|run| &packed.stored[run.clone()]).copied().eq(&steps));
    assert!(packed.stored.len() < steps.len() / 4);
}

#[test]
fn a_run_that_is_too_long_for_the_driver_is_split_between_steps() {
    let starts = Vec::from_iter((0..=500).map(|step| 10 * step));
    let runs = runs_of_codes(vec![1..500, 0..1], &starts).into_iter().map(Run::bytes);
    assert!(runs.eq([10..2050, 2050..4090, 4090..5000, 0..10]));
}
