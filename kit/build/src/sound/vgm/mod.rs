//! Imports a VGM, the log of chip writes that a tracker exports.
//!
//! The log is played on a model of the chips, and what that holds at the end of each tick is what the
//! driver is made to follow. So writes that change nothing cost nothing.

mod chips;
mod dac;
mod log;
mod schedule;
#[cfg(test)]
mod tests;

use super::{
    ops::{Channel, VIBRATO_ON},
    performance::{Performance, clean_slate},
};
use anyhow::{Result, anyhow, ensure};
use chips::Chips;
use log::Log;
use schedule::{MOST_LATE, MOST_WRITES, Schedule};

/// In MiB, both before and after it is unzipped.
pub const LARGEST_FILE: u64 = 32;
/// How long a jingle's last notes may ring.
const RING_TICKS: usize = 30;

/// As a tracker or a player shows it.
fn minutes(tick: usize) -> String {
    format!("{}:{:04.1}", tick / 3600, (tick % 3600) as f64 / 60.0)
}

/// The tune, and a warning for its composer. One that `loops` and has no loop point repeats whole.
pub fn import(file: &[u8], loops: bool) -> Result<(Performance, Option<String>)> {
    let mut log = Log::read(file)?;
    let (from, length) = (log.loop_tick(), log.ticks());
    if loops {
        ensure!(from < length, "its loop is shorter than a frame");
        // The second time is the one that repeats, and it loads instruments ahead for a third.
        log.repeat_loop(2);
    }
    let states = Chips::after_each_tick(&log)?;
    let (mut samples, drums) = dac::samples(&log)?;
    let mut schedule = Schedule::new(&states, log.clocks);
    for (tick, state) in states.iter().enumerate() {
        schedule.follow(state, drums.get(&tick).copied()).ok_or_else(|| {
            let tick =
                if tick < length || !loops { tick } else { from + (tick - from) % (length - from) };
            anyhow!(
                "at {} it asks more than the driver can play, which is about {MOST_WRITES} changes \
                 a frame with no note over {MOST_LATE} frames late; change fewer instruments or \
                 pitches at once there",
                minutes(tick)
            )
        })?;
    }
    let (mut performance, loads) = schedule.finish();
    ensure!(performance.channels != 0, "it has no note for the YM2612 or the SN76489");

    let place =
        |event: &[u8; 2]| (event[0] == Channel::DRUMS.setting(0)).then_some(event[1].into());
    if loops {
        performance.close_loop(from, length);
        let used = performance.ticks.iter().flatten().filter_map(place);
        samples.truncate(used.filter(|&it| it < samples.len()).max().map_or(0, |last| last + 1));
    } else {
        let end = |(tick, events): (usize, &Vec<_>)| {
            let sample = events.iter().filter_map(place).find_map(|it: usize| samples.get(it));
            (!events.is_empty()).then(|| tick + sample.map_or(0, |it| it.ticks()).max(RING_TICKS))
        };
        let end = performance.ticks.iter().enumerate().filter_map(end).max().unwrap_or_default();
        // A last note that is held lasts as long as the file.
        let is_held = states.last().is_some_and(Chips::has_held_note);
        performance.ticks.resize(if is_held { end.max(length) } else { end }, Vec::new());
        let closing = [clean_slate(), vec![VIBRATO_ON]].concat();
        performance.ticks.extend(closing.chunks(MOST_WRITES / 2).map(<[_]>::to_vec));
    }
    performance.samples = samples;
    performance.open_with(&[clean_slate(), loads].concat());
    let warning = states.iter().position(|state| state.has_ssg_eg).map(|tick| {
        format!(
            "from {} it uses SSG-EG, which is left out: clones make loud noise of it",
            minutes(tick)
        )
    });
    Ok((performance, warning))
}
