//! Measures recorded sound.

use rimekit_harness::{Sound, tone::strength};
use std::{f64::consts::TAU, ops::Range};

const RATE: f64 = Sound::RATE as f64;
/// The samples in each point of an envelope.
const HOP: usize = 64;

/// Both speakers together, with full scale at 1.
pub struct Mono(Vec<f64>);

/// How loud a sound is, in LUFS: by ITU-R BS.1770's weighting, with no gate.
pub fn loudness(sound: &Sound) -> f64 {
    /// Its shelf and its high pass, for 44.1 kHz: each one's three forward and two backward factors.
    const FILTERS: [[f64; 5]; 2] = [
        [1.530_84, -2.650_98, 1.169_08, -1.663_66, 0.712_60],
        [1.0, -2.0, 1.0, -1.989_170, 0.989_199],
    ];
    let power = |side: usize| {
        let mut states = [[0.0; 2]; 2];
        let weighted = sound.samples.iter().map(|levels| {
            let filter = |input: f64, ([b0, b1, b2, a1, a2], state): (&[f64; 5], &mut [f64; 2])| {
                let output = b0 * input + state[0];
                *state = [b1 * input - a1 * output + state[1], b2 * input - a2 * output];
                output
            };
            FILTERS.iter().zip(&mut states).fold(f64::from(levels[side]) / 32768.0, filter).powi(2)
        });
        weighted.sum::<f64>() / sound.samples.len() as f64
    };
    10.0 * (power(0) + power(1)).log10() - 0.691
}

/// The speakers' difference beside their sum, in decibels.
pub fn width(sound: &Sound) -> f64 {
    let power = |sign: f64| -> f64 {
        let mixed = |&[left, right]: &[i16; 2]| f64::from(left) + sign * f64::from(right);
        let mean = sound.samples.iter().map(mixed).sum::<f64>() / sound.samples.len() as f64;
        sound.samples.iter().map(|levels| (mixed(levels) - mean).powi(2)).sum()
    };
    10.0 * (power(-1.0) / power(1.0)).log10()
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
        best(-30..=30, |cents| {
            let hertz = hertz * (f64::from(cents) / 1200.0).exp2();
            (1..=7).map(|partial| strength(&windowed, hertz * f64::from(partial))).sum()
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
