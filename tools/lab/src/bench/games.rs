//! Whole games by the bots in the released ROM, on seeds that are new each time.

use super::Row;
use crate::{busiest::MOST_LINES, pad::Pad, player::Player, twin::Twin};
use anyhow::Result;
use rimefang::shell::Screen;
use rimekit_harness::{Setup, Status};
use std::hash::{BuildHasher, RandomState};

const TICKS_A_MINUTE: u32 = 3600;
/// The seed comes from the frames spent at the title, which shows its demo after more.
const LONGEST_WAIT: u64 = 600;

/// An entry of the title's menu.
pub struct Mode {
    pub name: &'static str,
    pub entry: u16,
    /// A bot that has neither won nor lost by then is stopped.
    pub most_minutes: u32,
}

fn play(mode: &Mode, pal: bool) -> Result<Status> {
    let mut twin = Twin::at_title(&Setup { pal, ..Setup::default() })?;
    twin.wait((RandomState::new().hash_one(()) % LONGEST_WAIT) as u32)?;
    twin.choose(mode.entry)?;
    let mut player = Player::default();
    while twin.app().screen() != Screen::GameOver
        && twin.status.ticks < mode.most_minutes * TICKS_A_MINUTE
    {
        twin.step(player.buttons(twin.app()))?;
    }
    Ok(twin.status)
}

pub fn rows(mode: &Mode) -> Result<Vec<Row>> {
    let (ntsc, pal) = rayon::join(|| play(mode, false), || play(mode, true));
    let (ntsc, pal, name) = (ntsc?, pal?, mode.name);
    let busiest = |game: &Status, region: &str, must: u32| {
        let (seed, minutes) = (game.seed, game.ticks.div_ceil(TICKS_A_MINUTE));
        let work =
            format!("{name} on {region}: the busiest frame (seed {seed:04X}, {minutes} min)");
        Row::new(work, "lines", game.busiest_lines, must)
    };
    Ok(vec![
        busiest(&ntsc, "NTSC", MOST_LINES[0].into()),
        busiest(&pal, "PAL", MOST_LINES[1].into()),
        Row::new(
            format!("{name}: lag frames in both"),
            "frames",
            ntsc.lag_frames + pal.lag_frames,
            0,
        ),
    ])
}
