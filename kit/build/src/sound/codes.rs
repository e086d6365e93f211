//! Writes steps as codes: one byte for the events that a score often has together, and the rest in full.

use super::ops::{CODE_WORK, Entry, Event, IN_FULL, MOST_IN_FULL, cost_of_all};
use std::collections::BTreeMap;

/// The most events of an entry.
const LONGEST: usize = 10;
/// How often the entries are chosen afresh, and how many may be new each time.
const ROUNDS: usize = 12;
const NEWCOMERS: usize = 32;

/// A tick's events, and the ticks until the next step.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Step {
    pub events: Vec<Event>,
    pub wait: u8,
}

/// Some of a step's events. Only those that end it have its wait.
type Part<'a> = (&'a [Event], u8);
/// The code of each entry.
type Entries<'a> = BTreeMap<Part<'a>, usize>;

#[derive(Default)]
pub struct Coded {
    pub codes: Vec<u8>,
    /// Where each step starts in `codes`, and then where they end.
    pub starts: Vec<usize>,
    /// The work of each step.
    pub works: Vec<u32>,
    pub entries: Vec<Entry>,
    pub events: Vec<Event>,
}

fn part<'a>((events, wait): Part<'a>, start: usize, end: usize) -> Part<'a> {
    (&events[start..end], if end == events.len() { wait } else { 0 })
}

/// The fewest bytes that `whole` can be written in, and the parts that take them, with a `fine` of
/// so many bytes for each part.
fn divide<'a>(
    whole: Part<'a>,
    fine: usize,
    is_entry: impl Fn(Part) -> bool,
) -> (usize, Vec<Part<'a>>) {
    if whole.0.is_empty() {
        return (1, vec![whole]);
    }
    // For each length: its bytes, its parts, and where the last of those starts.
    let mut best = vec![(0, 0, 0)];
    for end in 1..=whole.0.len() {
        let ways = (end.saturating_sub(LONGEST)..end).filter_map(|start| {
            let in_full = (end - start <= MOST_IN_FULL.into()).then_some(1 + 2 * (end - start));
            let bytes = if is_entry(part(whole, start, end)) { 1 } else { in_full? };
            Some((best[start].0 + bytes + fine, best[start].1 + 1, start))
        });
        best.push(ways.min().expect("one event can be written in full"));
    }
    let (mut parts, mut end) = (Vec::new(), whole.0.len());
    while end > 0 {
        parts.insert(0, part(whole, best[end].2, end));
        end = best[end].2;
    }
    (best[whole.0.len()].0, parts)
}

/// How often each entry is used, and each part that might be one: a stretch of what is written in
/// full, or two neighbours together.
fn uses<'a>(steps: &Entries<'a>, entries: &Entries<'a>) -> Entries<'a> {
    let mut uses = Entries::new();
    for (&step, count) in steps {
        let (mut before, mut start) = (0, 0);
        for written in divide(step, 0, |part| entries.contains_key(&part)).1 {
            let end = start + written.0.len();
            let mut stretches = vec![(start, end)];
            if !entries.contains_key(&written) {
                stretches = (start..end)
                    .flat_map(|from| (from + 1..=end).map(move |to| (from, to)))
                    .collect();
            }
            stretches.extend((start > 0 && end - before <= LONGEST).then_some((before, end)));
            for (from, to) in stretches.into_iter().filter(|(from, to)| from < to) {
                *uses.entry(part(step, from, to)).or_default() += count;
            }
            (before, start) = (start, end);
        }
    }
    uses
}

/// Candidates overlap, and save less together than apart. So they join a few at a time, and those
/// that then save least drop out.
fn choose_entries<'a>(steps: &Entries<'a>) -> Entries<'a> {
    let mut entries = Entries::new();
    for _ in 0..ROUNDS {
        let gain = |(own, uses): (Part<'a>, usize)| {
            let saving = divide(own, 0, |it| it != own && entries.contains_key(&it)).0 - 1;
            // About half of an entry's events are found within another's.
            Some(((uses * saving).checked_sub(size_of::<Entry>() + own.0.len() + 1)?, own))
        };
        let repeated = uses(steps, &entries).into_iter().filter(|(_, uses)| *uses > 1);
        let mut gains = Vec::from_iter(repeated.filter_map(gain));
        gains.sort_by(|one, other| other.cmp(one));
        let mut newcomers = 0;
        gains.retain(|(_, part)| {
            newcomers += usize::from(!entries.contains_key(part));
            entries.contains_key(part) || newcomers <= NEWCOMERS
        });
        entries = gains.into_iter().map(|(_, part)| part).zip(0..IN_FULL.into()).collect();
    }
    entries
}

/// The [`Work`](super::ops::Work) of playing these parts.
fn work(parts: &[Part]) -> u32 {
    parts.iter().map(|part| u32::from(CODE_WORK) + cost_of_all(part.0)).sum()
}

/// A step that would take over `most_work` gets fewer codes, at the price of more bytes.
pub fn encode(steps: &[&Step], most_work: u32) -> Coded {
    let steps = Vec::from_iter(steps.iter().map(|step| (&step.events[..], step.wait)));
    let mut counts = Entries::new();
    steps.iter().for_each(|&step| *counts.entry(step).or_default() += 1);
    let entries = choose_entries(&counts);

    let mut coded = Coded { entries: vec![Entry(0, 0, 0); entries.len()], ..Coded::default() };
    let mut longest_first = Vec::from_iter(&entries);
    longest_first.sort_by_key(|((events, _), _)| LONGEST - events.len());
    for (&(events, wait), &code) in longest_first {
        let known = coded.events.windows(events.len()).position(|known| known == events);
        let start = known.unwrap_or_else(|| {
            coded.events.extend(events);
            coded.events.len() - events.len()
        });
        coded.entries[code] = Entry(start as u16, events.len() as u8, wait);
    }
    for step in steps {
        coded.starts.push(coded.codes.len());
        let fined = |fine| divide(step, fine, |part| entries.contains_key(&part)).1;
        let light = [0, 2, 4].into_iter().map(fined).find(|parts| work(parts) <= most_work);
        let parts = light.unwrap_or_else(|| fined(2 * LONGEST));
        coded.works.push(work(&parts));
        for (events, wait) in parts {
            if let Some(&code) = entries.get(&(events, wait)) {
                coded.codes.push(code as u8);
            } else {
                coded.codes.push(IN_FULL + events.len() as u8 * (MOST_IN_FULL + 1) + wait);
                coded.codes.extend(events.as_flattened());
            }
        }
    }
    coded.starts.push(coded.codes.len());
    coded
}

#[test]
fn codes_stand_for_their_steps_in_under_half_the_bytes() {
    let step = |tick: u32| {
        let voice = |op: u32| [op as u8, (tick * (op + 1) % (3 + op)) as u8];
        Step { events: (0..tick % 13).map(voice).collect(), wait: (1 + tick % 2 * 6) as u8 }
    };
    let steps = Vec::from_iter((0..900).map(step));
    let coded = encode(&Vec::from_iter(&steps), u32::MAX);
    for (step, bytes) in steps.iter().zip(coded.starts.windows(2)) {
        let (mut rest, mut heard, mut waited) = (&coded.codes[bytes[0]..bytes[1]], vec![], 0);
        while let Some(&code) = rest.split_off_first() {
            assert_eq!(waited, 0, "only a step's last code waits");
            if let Some(&Entry(start, count, wait)) = coded.entries.get(usize::from(code)) {
                heard.extend(coded.events[start.into()..][..count.into()].as_flattened());
                waited = wait;
            } else {
                heard.extend(rest.split_off(..usize::from((code - IN_FULL) / 8 * 2)).unwrap());
                waited = code % 8;
            }
        }
        let heard: Vec<u8> = heard;
        assert_eq!((&heard[..], waited), (step.events.as_flattened(), step.wait));
    }
    let plain: usize = steps.iter().map(|step| 1 + 2 * step.events.len()).sum();
    assert!(coded.codes.len() < plain / 2, "{} of {plain}", coded.codes.len());
}
