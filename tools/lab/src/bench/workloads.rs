//! The work that SGDK was measured on, timed by BlastEm in the ROM of tests/roms/bench.

use super::Row;
use anyhow::{Context, Result, ensure};
use rimefang_emulator::{Setup, blastem};
use std::fs;

const FRAME_CYCLES: u32 = 128_006;
const FRAME_LINES: u32 = 262;
const FRAMES_TO_FINISH: u32 = 5000;

/// What the ROM printed: each name, with the timings after it.
struct Log(Vec<(String, Vec<u32>)>);

impl Log {
    fn of_benchmark() -> Result<Self> {
        let rom = fs::read(rimefang_toolchain::root().join("target/bench.bin"))?;
        let mut entries: Vec<(String, Vec<u32>)> = Vec::new();
        for line in blastem::log(&rom, &Setup::default(), FRAMES_TO_FINISH)?.lines() {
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

    fn timings(&self, name: &str) -> Result<&[u32]> {
        Ok(&self
            .0
            .iter()
            .find(|entry| entry.0 == name)
            .with_context(|| format!("`{name}` was not printed"))?
            .1)
    }

    /// Each frame's cycles, for drawing and showing together, less the timer's own.
    fn frames(&self, name: &str) -> Result<Vec<u32>> {
        let timer = self.timings("timer")?[0];
        Ok(self
            .timings(name)?
            .chunks(2)
            .map(|frame| frame.iter().map(|cycles| cycles.saturating_sub(timer)).sum())
            .collect())
    }

    /// The mean and the worst of the timings after each printing of a name: the highest of each.
    fn heaviest(&self, name: &str) -> Result<(u32, u32)> {
        let timer = self.timings("timer")?[0];
        let runs = self.0.iter().filter(|entry| entry.0 == name).map(|entry| &entry.1);
        let mean = runs.clone().map(|run| run.iter().sum::<u32>().div_ceil(run.len() as u32)).max();
        let (mean, worst) = mean.zip(runs.flatten().max()).context("no sound was timed")?;
        Ok((mean - timer, worst - timer))
    }

    fn mean(&self, name: &str) -> Result<u32> {
        let frames = self.frames(name)?;
        Ok(frames.iter().sum::<u32>().div_ceil(frames.len() as u32))
    }
}

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of_benchmark()?;
    for sum in ["05419", "20473"] {
        log.timings(sum).context("the sprites did not end where SGDK's did")?;
    }
    let cycles = |work, measured: u32, must, goal, peer| Row {
        peer,
        ..Row::new(work, "cycles", measured, must, goal)
    };
    let idle = log.mean("idle")?;
    let boot = log.timings("boot")?[0].div_ceil(FRAME_CYCLES);
    let (music, music_pal) = (log.heaviest("music")?, log.heaviest("music on PAL")?);
    let all_tunes = log.0.iter().filter(|entry| entry.0 == "music").flat_map(|entry| &entry.1);
    let all_tunes = all_tunes.clone().sum::<u32>() / all_tunes.count() as u32;
    let (effects, silence) = (log.heaviest("music and effects")?, log.heaviest("silence")?);
    // Each of the Den's frames is timed as its tick, its drawing and its showing.
    let den_lines = |parts: usize| -> Result<u32> {
        let frames =
            log.timings("den")?.chunks(3).map(|frame| frame.iter().take(parts).sum::<u32>());
        Ok((frames.max().unwrap_or_default() * FRAME_LINES).div_ceil(FRAME_CYCLES))
    };
    let den_floor = log.timings("den floor")?[0].div_ceil(FRAME_CYCLES);
    Ok(vec![
        Row::new(
            "Busiest frame, Den, with 12 enemies and 40 shots",
            "lines",
            den_lines(3)?,
            200,
            150,
        ),
        Row::new("Its tick alone", "lines", den_lines(1)?, 105, 75),
        Row::new("A Den floor generated, worst seed", "frames", den_floor, 45, 20),
        cycles(
            "79 moving, animated sprites: the whole frame",
            log.mean("79")?,
            32_700,
            21_800,
            "65519; low-level calls 26337",
        ),
        cycles("The same with 20", log.mean("20")?, 10_100, 6_800, "20392; low-level calls 10199"),
        cycles(
            "79 sprites, moved first and drawn after",
            log.mean("79 apart")?,
            32_700,
            21_800,
            "",
        ),
        cycles("20 sprites, moved first and drawn after", log.mean("20 apart")?, 10_100, 6_800, ""),
        cycles(
            "One ready 32-pixel column into the plane",
            log.mean("column")? - idle,
            2_750,
            1_800,
            "5508",
        ),
        cycles("An idle frame: interrupt, two pads, empty queue", idle, 1_700, 900, "3576"),
        cycles(
            "Music: the mean of all tunes",
            all_tunes - log.timings("timer")?[0],
            2_500,
            1_200,
            "XGM 8440; XGM2 420",
        ),
        cycles("The same of the busiest tune", music.0, 2_500, 1_200, ""),
        cycles("Music: the worst frame", music.1, 8_000, 4_000, "XGM 11170; XGM2 1400"),
        cycles("The same on PAL, where it holds two ticks", music_pal.1, 8_000, 8_000, ""),
        cycles("The same on NTSC, under four effects a second", effects.1, 8_000, 8_000, ""),
        cycles("The sound driver with nothing to play", silence.0, 100, 100, ""),
        Row::new(
            "A Vault made, worst seed",
            "frames",
            log.heaviest("vault")?.1.div_ceil(FRAME_CYCLES),
            45,
            20,
        ),
        Row {
            peer: "24.6",
            ..Row::new("Reset to main, all memory cleared", "frames", boot, 10, 6)
        },
    ])
}
