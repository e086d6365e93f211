//! Sound from an emulator.

use anyhow::Result;
use std::path::Path;

/// Left and right samples.
#[derive(Clone, Debug, Default)]
pub struct Sound {
    /// At [`Sound::RATE`].
    pub samples: Vec<[i16; 2]>,
}

impl Sound {
    /// Samples a second.
    pub const RATE: u32 = 44_100;

    /// The loudest sample, as a share of full scale.
    pub fn peak(&self) -> f32 {
        let peak = self.samples.as_flattened().iter().map(|sample| sample.unsigned_abs()).max();
        f32::from(peak.unwrap_or_default()) / f32::from(i16::MAX)
    }

    /// Writes a WAV.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let format = hound::SampleFormat::Int;
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: Self::RATE,
            bits_per_sample: 16,
            sample_format: format,
        };
        let mut writer = hound::WavWriter::new(crate::picture::create(path.as_ref())?, spec)?;
        self.samples.as_flattened().iter().try_for_each(|&sample| writer.write_sample(sample))?;
        Ok(writer.finalize()?)
    }
}
