//! The sound driver's share of a frame, and how smoothly samples play.

use super::{Row, log::Log};
use anyhow::Result;
use rimekit::input::Buttons;
use rimekit_harness::{Emulator, Gpgx, Setup, probe::Probe};

/// In the kit's program `samples`, these start a tone under busy music and the second voice.
const BOTH_VOICES: [Buttons; 3] = [Buttons::empty(), Buttons::B, Buttons::C];
const FRAMES: u32 = 100;

/// Of one region: the nanoseconds between outputs, the longest gap in per cent of that, a tone's
/// strongest sideband in thousandths of it, and the cycles that the 68000 loses in a frame.
fn samples(pal: bool) -> Result<[u32; 4]> {
    let rom = std::fs::read(rimekit_toolchain::root().join("target/samples.bin"))?;
    let setup = Setup { pal, ..Setup::default() };
    let (mut probe, mut console) = (Probe::boot(&rom, &setup), Gpgx::boot(&rom, &setup)?);
    for button in BOTH_VOICES {
        console.hold(button.bits(), 8)?;
        (0..8).try_for_each(|_| probe.step([button.bits(), 0]).map(drop))?;
    }
    let (outputs, stolen) = (probe.dac().outputs, probe.stolen_cycles());
    let frames = if pal { FRAMES * 5 / 6 } else { FRAMES };
    (0..frames).try_for_each(|_| probe.frame([0; 2]))?;
    console.record();
    console.hold(0, frames / 2)?;
    let seconds = f64::from(frames) / if pal { 49.701 } else { 59.923 };
    let figures = [
        1e9 * seconds / (probe.dac().outputs - outputs) as f64,
        100.0 * probe.dac().longest_gap(),
        1e3 * 10_f64.powf(console.take_sound().tone().sideband / 20.0),
        (probe.stolen_cycles() - stolen) as f64 / f64::from(frames),
    ];
    Ok(figures.map(|figure| figure.ceil() as u32))
}

pub fn rows() -> Result<Vec<Row>> {
    let log = Log::of("sound")?;
    let (mean, worst) = log.heaviest("music")?;
    let busiest = log.heaviest("music on PAL")?.1.max(log.heaviest("music and effects")?.1);
    let [ntsc, pal] = [samples(false)?, samples(true)?];
    let [period, gap, sideband] = [0, 1, 2].map(|figure| ntsc[figure].max(pal[figure]));
    Ok(vec![
        Row::new("Samples: the period, with two voices", "ns", period, 62_500)
            .peer("XGM2 3 at 75000; MDSDRV 2 at 57000"),
        Row::new("Their longest gap, under the heaviest frames", "% of it", gap, 300).goal(150),
        Row::new("The strongest sideband of a 1 kHz tone there", "1/1000", sideband, 100),
        Row::unbudgeted(
            "The bus that two voices take from the 68000 in a frame",
            "cycles",
            ntsc[3],
        ),
        Row::new("Music: the mean of the busiest tune", "cycles", mean, 2_500)
            .goal(1_000)
            .peer("XGM 8440; XGM2 420"),
        Row::new("Music: the worst frame", "cycles", worst, 8_000)
            .goal(4_000)
            .peer("XGM 11170; XGM2 1400"),
        Row::new("The same on PAL, or under four effects a second", "cycles", busiest, 8_000)
            .goal(4_000),
    ])
}
