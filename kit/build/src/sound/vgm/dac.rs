//! Finds the samples in what a log sends to the DAC, whether by streams or level by level.

use super::log::{Command, Log, SECOND, Stream, TICK, tick_of};
use crate::sound::{
    ops::{NOTHING, SAMPLE_RATE},
    wave::{Sample, Wave},
};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;

/// Levels that come one by one make a new sample after this long a gap.
const LONGEST_GAP: usize = SECOND / 100;
/// Their rate wavers, so one within this share of another's is the same.
const WAVER: f64 = 0.03;
/// The same for a stream: five cents.
const UNHEARD: f64 = 0.003;
const FEWEST_LEVELS: usize = 16;
/// As many as would fill a cartridge.
const MOST_SECONDS: f64 = 120.0;

/// One playing of a sample.
#[derive(Clone, Default)]
struct Take {
    start: usize,
    levels: Vec<u8>,
    rate: f64,
    /// When each level came, if they came one by one.
    times: Vec<usize>,
    /// Whether the DAC was on.
    is_heard: bool,
}

impl Take {
    fn seconds(&self) -> f64 {
        self.levels.len() as f64 / self.rate
    }

    fn end(&self) -> usize {
        self.start + (self.seconds() * SECOND as f64) as usize
    }

    /// Whether one is the other, but for being cut short.
    fn is_like(&self, other: &Self) -> bool {
        let waver = if self.times.is_empty() { UNHEARD } else { WAVER };
        (self.rate / other.rate - 1.0).abs() <= waver
            && self.levels.iter().zip(&other.levels).all(|(one, other)| one == other)
    }

    fn sample(&self) -> Sample {
        let level = |byte: &u8| (f32::from(*byte) - 128.0) / 128.0;
        if self.times.is_empty() {
            return Wave { levels: self.levels.iter().map(level).collect(), rate: self.rate }
                .sample(1.0);
        }
        let held = |time| level(&self.levels[self.times.partition_point(|&at| at <= time) - 1]);
        Wave { levels: (self.start..self.end()).map(held).collect(), rate: SECOND as f64 }
            .sample(1.0)
    }
}

#[derive(Default)]
struct Dac {
    takes: Vec<Take>,
    take: Option<Take>,
    /// The stream that feeds it, and how far that has come.
    stream: Option<(Stream, f64)>,
    is_on: bool,
}

impl Dac {
    fn end_take(&mut self) {
        self.stream = None;
        let Some(mut take) = self.take.take() else { return };
        if let [first, .., last] = take.times[..] {
            take.rate = (SECOND * (take.times.len() - 1)) as f64 / (last - first).max(1) as f64;
        }
        let is_silent = take.levels.iter().all(|&level| level == take.levels[0]);
        if take.is_heard && take.levels.len() >= FEWEST_LEVELS && !is_silent {
            self.takes.push(take);
        }
    }

    fn start(&mut self, now: usize, stream: Stream, place: f64) {
        self.end_take();
        let rate = stream.rate.clamp(1, SECOND) as f64;
        self.take = Some(Take { start: now, rate, ..Take::default() });
        self.stream = Some((stream, place));
    }

    /// Lets the stream play until `now`. A take keeps its first rate, and skips or repeats levels
    /// to follow a slide.
    fn advance(&mut self, now: usize, pcm: &[u8]) {
        let Some(take) = &mut self.take else { return };
        take.is_heard |= self.is_on;
        let Some((stream, place)) = &mut self.stream else { return };
        let bytes = &pcm[stream.bytes.clone()];
        while take.end() < now {
            let at = *place as usize;
            if bytes.is_empty() || at >= bytes.len() && !stream.loops {
                return self.end_take();
            }
            let at = at % bytes.len();
            take.levels.push(bytes[if stream.is_reversed { bytes.len() - 1 - at } else { at }]);
            *place += stream.rate as f64 / take.rate;
        }
    }

    fn follow(&mut self, now: usize, command: &Command) {
        let age = self.take.as_ref().map_or(0, |take| now - take.start);
        match (command, self.stream.clone()) {
            (Command::Start(stream), _) => self.start(now, stream.clone(), 0.0),
            (&Command::Rate(rate), Some((stream, _))) if age < TICK / 2 => {
                self.start(now, Stream { rate, ..stream }, 0.0);
            }
            (&Command::Rate(rate), Some((stream, place))) => {
                self.stream = Some((Stream { rate, ..stream }, place));
            }
            // What has no end of its own must start again in each time round the loop.
            (Command::Seam, Some((stream, place))) if stream.loops => {
                self.start(now, stream, place)
            }
            (Command::Seam, None) | (Command::Stop, _) => self.end_take(),
            (Command::Seek, None) if age > 2 * TICK => self.end_take(),
            (&Command::Fm(0, 0x2B, value), _) => {
                let was_on = std::mem::replace(&mut self.is_on, value & 0x80 != 0);
                if was_on && !self.is_on {
                    self.end_take();
                }
            }
            (&Command::Dac(level), None) => {
                let latest = self.take.as_ref().and_then(|take| take.times.last());
                if latest.is_some_and(|latest| now - latest > LONGEST_GAP) {
                    self.end_take();
                }
                let take = self.take.get_or_insert(Take { start: now, ..Take::default() });
                take.levels.push(level);
                take.times.push(now);
            }
            _ => {}
        }
    }
}

/// The samples, in the order in which they first play, and the ticks on which one starts or stops.
pub fn samples(log: &Log) -> Result<(Vec<Sample>, BTreeMap<usize, u8>)> {
    let mut dac = Dac::default();
    for (now, command) in &log.commands {
        dac.advance(*now, &log.pcm);
        dac.follow(*now, command);
    }
    dac.advance(log.ticks() * TICK, &log.pcm);
    dac.end_take();

    let (mut longest, mut places) = (Vec::<&Take>::new(), Vec::new());
    for take in &dac.takes {
        let place = longest.iter().position(|known| known.is_like(take)).unwrap_or(longest.len());
        ensure!(
            place < NOTHING.into(),
            "it has over {NOTHING} samples, each pitch counted; export it with direct stream mode off"
        );
        match longest.get_mut(place) {
            Some(known) if known.levels.len() < take.levels.len() => *known = take,
            Some(_) => {}
            None => longest.push(take),
        }
        places.push(place);
    }
    let seconds: f64 = longest.iter().map(|take| take.seconds()).sum();
    ensure!(
        seconds <= MOST_SECONDS,
        "its samples last {seconds:.0} s, each pitch counted, and at {SAMPLE_RATE:.0} bytes a second \
         a cartridge holds {MOST_SECONDS} s"
    );
    let mut events = BTreeMap::new();
    for (take, place) in dac.takes.iter().zip(places) {
        events.insert(tick_of(take.start), place as u8);
        if longest[place].seconds() - take.seconds() > 1.0 / 60.0 {
            events.insert(tick_of(take.end()).max(tick_of(take.start) + 1), NOTHING);
        }
    }
    Ok((longest.into_iter().map(Take::sample).collect(), events))
}
