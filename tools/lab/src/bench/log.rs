//! The timings that a benchmark's ROM prints in BlastEm.

use anyhow::{Context, Result, ensure};
use rimekit_harness::{Setup, blastem};
use std::fs;

pub const FRAME_CYCLES: u32 = 128_006;
/// BlastEm's clock starts afresh after 4,793 frames, and spoils the timing that spans it. So each
/// part has a run of its own, and must be over before that.
const FRAMES_TO_FINISH: u32 = 4500;

/// What the ROM printed: each name, with the timings after it.
pub struct Log(Vec<(String, Vec<u32>)>);

impl Log {
    /// Runs the kit's workloads, from kit/test-roms.
    pub fn of_kit() -> Result<Self> {
        Self::run("target/workloads.bin", "")
    }

    /// Runs one part of tests/roms/bench, which finds the part's name in its save.
    pub fn of(part: &str) -> Result<Self> {
        Self::run("target/bench.bin", part)
    }

    fn run(path: &str, part: &str) -> Result<Self> {
        let setup = Setup { save: part.into(), ..Setup::default() };
        let rom = fs::read(rimekit_toolchain::root().join(path))?;
        let mut entries: Vec<(String, Vec<u32>)> = Vec::new();
        for line in blastem::log(&rom, &setup, FRAMES_TO_FINISH)?.lines() {
            if let Some(name) = line.strip_prefix("KDEBUG MESSAGE: ") {
                entries.push((name.to_owned(), Vec::new()));
            } else if let Some((cycles, entry)) =
                line.strip_prefix("KDEBUG TIMER: ").zip(entries.last_mut())
            {
                entry.1.push(cycles.parse()?);
            }
        }
        let last = entries.last().map_or("nothing", |entry| &entry.0);
        ensure!(last == "done", "the benchmark stopped after `{last}`");
        Ok(Self(entries))
    }

    pub fn timings(&self, name: &str) -> Result<&[u32]> {
        Ok(&self
            .0
            .iter()
            .find(|entry| entry.0 == name)
            .with_context(|| format!("`{name}` was not printed"))?
            .1)
    }

    /// Each frame's cycles, for its rules, drawing and showing together, less the timer's own.
    fn frames(&self, name: &str) -> Result<Vec<u32>> {
        let timer = self.timings("timer")?[0];
        Ok(self
            .timings(name)?
            .chunks(3)
            .map(|frame| frame.iter().map(|cycles| cycles.saturating_sub(timer)).sum())
            .collect())
    }

    /// The timings after each printing of a name.
    pub fn runs(&self, name: &str) -> impl Iterator<Item = &Vec<u32>> + Clone {
        self.0.iter().filter(move |entry| entry.0 == name).map(|entry| &entry.1)
    }

    /// The mean and the worst of the timings after each printing of a name: the highest of each.
    pub fn heaviest(&self, name: &str) -> Result<(u32, u32)> {
        let timer = self.timings("timer")?[0];
        let runs = self.runs(name);
        let mean = runs.clone().map(|run| run.iter().sum::<u32>().div_ceil(run.len() as u32)).max();
        let (mean, worst) =
            mean.zip(runs.flatten().max()).with_context(|| format!("`{name}` was not timed"))?;
        Ok((mean - timer, worst - timer))
    }

    pub fn mean(&self, name: &str) -> Result<u32> {
        let frames = self.frames(name)?;
        Ok(frames.iter().sum::<u32>().div_ceil(frames.len() as u32))
    }
}
