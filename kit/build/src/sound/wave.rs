//! Recorded sound: WAVs as people save them, and the bytes that the sample player reads.

use super::ops::{SAMPLE_BLOCK, SAMPLE_RATE};
use anyhow::{Result, anyhow, ensure};
use hound::{SampleFormat, WavReader};
use std::f64::consts::PI;

/// The largest WAV, in MiB: ten seconds of stereo floats at 192 kHz.
pub const LARGEST_FILE: u64 = 16;
pub const LONGEST_SECONDS: f64 = 10.0;
/// Sound at this rate or less has nothing that half of the player's rate would lose.
const LOW_RATE: f64 = 8_400.0;
/// The waves of the resampling filter, on each side of its middle.
const LOBES: f64 = 8.0;

/// One channel, with full scale at 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Wave {
    pub levels: Vec<f32>,
    pub rate: f64,
}

/// A sample as the player takes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    pub bytes: Vec<u8>,
    pub is_half_rate: bool,
    /// In steps of 4 dB.
    pub softer: u8,
}

impl Wave {
    /// Reads a WAV of whole numbers or floats, and mixes its channels.
    pub fn read(file: &[u8]) -> Result<Self> {
        const FORMATS: &str = "save it as a WAV of 8, 16, 24 or 32 bits, with no compression";
        let mut reader = WavReader::new(file)
            .map_err(|cause| anyhow!("it is not a plain WAV ({cause}); {FORMATS}"))?;
        let spec = reader.spec();
        let (rate, channels) = (f64::from(spec.sample_rate), usize::from(spec.channels));
        ensure!((2e3..=384e3).contains(&rate), "its rate of {rate} Hz is outside 2,000 to 384,000");
        let seconds = f64::from(reader.duration()) / rate;
        ensure!(seconds > 0.0, "it has no sound in it");
        ensure!(
            seconds <= LONGEST_SECONDS,
            "it lasts {seconds:.2} s, and the limit for a sample is {LONGEST_SECONDS} s"
        );
        let full_scale = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
        let all: hound::Result<Vec<f32>> = match spec.sample_format {
            SampleFormat::Float => reader.samples().collect(),
            SampleFormat::Int => {
                reader.samples::<i32>().map(|level| Ok(level? as f32 / full_scale)).collect()
            }
        };
        let all = all.map_err(|cause| match cause {
            hound::Error::IoError(_) => {
                anyhow!("it is cut short of the {seconds:.2} s that it claims")
            }
            other => anyhow!("it cannot be read ({other}); {FORMATS}"),
        })?;
        let mix = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
        Ok(Self { levels: all.chunks(channels).map(mix).collect(), rate })
    }

    /// The level at a place between two of its own, with nothing above `share` of their range.
    fn at(&self, place: f64, share: f64) -> f64 {
        let sinc = |x: f64| if x == 0.0 { 1.0 } else { libm::sin(PI * x) / (PI * x) };
        let reach = LOBES / share;
        let near =
            (place - reach).ceil() as usize..((place + reach) as usize + 1).min(self.levels.len());
        let part = |index: usize| {
            let x = (index as f64 - place) * share;
            f64::from(self.levels[index]) * sinc(x) * sinc(x / LOBES)
        };
        near.map(part).sum::<f64>() * share
    }

    /// For playing at `speed` times its own. An octave that only needs the player's other rate has
    /// the same bytes, and so takes no more ROM.
    pub fn sample(&self, speed: f64) -> Sample {
        let is_low = self.rate <= LOW_RATE;
        let shares_bytes = speed == if is_low { 2.0 } else { 0.5 };
        let stored_rate = if is_low { SAMPLE_RATE / 2.0 } else { SAMPLE_RATE };
        let step = self.rate * if shares_bytes { 1.0 } else { speed } / stored_rate;
        // A WAV can only say its rate in whole hertz.
        let step = if (step - 1.0).abs() < 1e-4 { 1.0 } else { step };
        let count = (self.levels.len() as f64 / step).ceil() as usize;
        let level = |index: usize| {
            // A first or a last level other than zero would click.
            let fade = (index as f64 / 4.0).min((count - 1 - index) as f64 / 32.0).min(1.0);
            let exact = self.levels.get(index).filter(|_| step == 1.0).copied().map(f64::from);
            fade * exact.unwrap_or_else(|| self.at(index as f64 * step, step.recip().min(1.0)))
        };
        let byte = |index| (level(index) * 128.0).round().clamp(-126.0, 126.0) as i8 as u8;
        let mut bytes = Vec::from_iter((0..count).map(byte));
        bytes.resize(count.next_multiple_of(SAMPLE_BLOCK), 0);
        Sample { bytes, is_half_rate: is_low != shares_bytes, softer: 0 }
    }
}

impl Sample {
    /// How long it lasts.
    pub fn ticks(&self) -> usize {
        let outputs = self.bytes.len() << usize::from(self.is_half_rate);
        (outputs as f64 * 60.0 / SAMPLE_RATE).ceil() as usize
    }
}
