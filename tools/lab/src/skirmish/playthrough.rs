//! Whole ladders in the ROM, by pad presses alone.

use crate::{player::Player, trace::check_hardware, twin::Twin};
use anyhow::{Context, Result, ensure};
use rimefang::shell::{App, Screen};
use rimekit_harness::Setup;
use std::fmt::Write;

/// SKIRMISH's place in the title's menu.
pub const ENTRY: u16 = 3;
const LADDERS: u32 = 3;
/// Twenty minutes, of which the bot needs five.
const MOST_FRAMES: u32 = 20 * 3600;

/// No frame may lag, and the probe must find no rule of the hardware broken.
pub fn prove() -> Result<String> {
    let mut report = String::new();
    for (region, pal) in [("NTSC", false), ("PAL", true)] {
        let (setup, mut busiest) = (Setup { pal, ..Setup::default() }, 0);
        // The wait at the title decides the seed.
        for wait in 0..LADDERS {
            let mut twin = Twin::at_title(&setup)?;
            twin.wait(wait)?;
            twin.choose(ENTRY)?;
            let game = format!("seed {:04X} on {region}", twin.app().seed().0);
            let is_over = |app: &App| app.screen() == Screen::GameOver;
            twin.play_until(&mut Player::default(), MOST_FRAMES, is_over).context(game.clone())?;
            ensure!(twin.status.lag_frames == 0, "{game}: {} lag frames", twin.status.lag_frames);
            check_hardware(&setup, &twin.host.presses).context(game)?;
            busiest = twin.status.busiest_lines.max(busiest);
        }
        writeln!(
            report,
            "  {region}: {LADDERS} ladders, no lag frame; the busiest takes {busiest} lines."
        )?;
    }
    Ok(report)
}
