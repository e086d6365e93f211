//! Measures recorded sound.

use rimekit_harness::Sound;
use std::{f64::consts::TAU, ops::Range};

const RATE: f64 = Sound::RATE as f64;
/// The samples in each point of an envelope.
const HOP: usize = 64;

/// Both speakers together, with full scale at 1.
pub struct Mono(Vec<f64>);

/// The highest sample on either speaker, with full scale at 1.
pub fn peak(sound: &Sound) -> f64 {
    let highest = sound.samples.as_flattened().iter().map(|sample| sample.unsigned_abs()).max();
    f64::from(highest.unwrap_or(0)) / 32768.0
}

fn best(choices: impl Iterator<Item = i32>, score: impl Fn(i32) -> f64) -> i32 {
    let scored = choices.map(|choice| (choice, score(choice)));
    scored.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are choices").0
}

impl Mono {
    pub fn of(sound: &Sound) -> Self {
        let mix = |&[left, right]: &[i16; 2]| (f64::from(left) + f64::from(right)) / 65536.0;
        Self(sound.samples.iter().map(mix).collect())
    }

    fn span(&self, seconds: &Range<f64>) -> &[f64] {
        &self.0[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize]
    }

    /// The largest step from one sample to the next.
    pub fn sharpest(&self, seconds: Range<f64>) -> f64 {
        self.span(&seconds).windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f64::max)
    }

    /// How far from `hertz` the strongest note within 30 cents lies, by its first seven partials.
    pub fn cents_from(&self, hertz: f64, seconds: Range<f64>) -> i32 {
        let span = self.span(&seconds);
        let hann = |at: usize| 1.0 - (TAU * at as f64 / span.len() as f64).cos();
        let windowed: Vec<_> =
            span.iter().enumerate().map(|(at, level)| level * hann(at)).collect();
        // Goertzel's filter.
        let strength = |hertz: f64| {
            let turn = 2.0 * (TAU * hertz / RATE).cos();
            let (a, b) =
                windowed.iter().fold((0.0, 0.0), |(a, b), level| (level + turn * a - b, a));
            (a * a + b * b - turn * a * b).sqrt()
        };
        best(-30..=30, |cents| {
            let hertz = hertz * (f64::from(cents) / 1200.0).exp2();
            (1..=7).map(|partial| strength(hertz * f64::from(partial))).sum()
        })
    }

    /// The lag within 2.5% of `seconds` at which the rhythm is most like itself, as a share of that.
    pub fn rhythm_period(&self, seconds: f64) -> f64 {
        let treble =
            |hop: &[f64]| hop.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum::<f64>();
        let envelope: Vec<_> = self.0.chunks(HOP).map(treble).collect();
        let rise = |span: &[f64]| span[12..].iter().sum::<f64>() - span[..12].iter().sum::<f64>();
        let onsets: Vec<_> = envelope.windows(24).map(|span| rise(span).max(0.0)).collect();
        let expected = seconds * RATE / HOP as f64;
        let lags = (expected * 0.975) as i32..(expected * 1.025) as i32;
        let compared = &onsets[..onsets.len() - lags.end as usize];
        let likeness =
            |lag: i32| compared.iter().zip(&onsets[lag as usize..]).map(|(a, b)| a * b).sum();
        f64::from(best(lags, likeness)) / expected
    }
}
