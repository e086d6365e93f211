//! How purely a steady tone was played.

use crate::Sound;
use std::f64::consts::TAU;

/// Closer to the tone than this is the tone itself. A disturbance in every frame lies at 50 or 60 Hz.
const OWN_WIDTH: f64 = 8.0;

/// As high as the sample player reaches.
const HIGHEST: f64 = 8_400.0;

/// How much of a pitch there is in levels at [`Sound::RATE`], by Goertzel's filter.
pub fn strength(levels: &[f64], hertz: f64) -> f64 {
    let turn = 2.0 * (TAU * hertz / f64::from(Sound::RATE)).cos();
    let (a, b) = levels.iter().fold((0.0, 0.0), |(a, b), level| (level + turn * a - b, a));
    (a * a + b * b - turn * a * b).sqrt()
}

/// The strongest tone in a sound.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// Its pitch.
    pub hertz: f64,
    /// The strongest of all else above 100 Hz, in decibels from the tone.
    pub sideband: f64,
}

impl Sound {
    /// Measures the left speaker. It needs half a second, and is slow beyond one.
    pub fn tone(&self) -> Tone {
        let count = self.samples.len();
        let hann = |at: usize| 1.0 - (TAU * at as f64 / count as f64).cos();
        let levels =
            self.samples.iter().enumerate().map(|(at, [left, _])| f64::from(*left) * hann(at));
        let levels = Vec::from_iter(levels);
        // The window's main lobe is four of these wide.
        let step = f64::from(Self::RATE) / count as f64;
        let pitches = (0..(HIGHEST / step) as u32).map(|bin| f64::from(bin) * step);
        let heard = Vec::from_iter(pitches.map(|hertz| (hertz, strength(&levels, hertz))));
        let strongest = |apart_from: f64| {
            let others = heard
                .iter()
                .copied()
                .filter(|it| it.0 > 100.0 && (it.0 - apart_from).abs() > OWN_WIDTH);
            others.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
        };
        let rough = strongest(0.0).0;
        let near = (-8..=8).map(|eighths| rough + f64::from(eighths) * step / 8.0);
        let near = near.map(|hertz| (hertz, strength(&levels, hertz)));
        let (hertz, peak) = near.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Tone { hertz, sideband: 20.0 * (strongest(hertz).1 / peak).log10() }
    }
}
