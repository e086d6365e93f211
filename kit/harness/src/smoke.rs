//! The quick check that any Rimekit ROM boots and plays.

use crate::{Emulator, Gpgx, Script, Setup, Status, blastem::Blastem, header, probe::Probe};
use anyhow::{Context, Result, ensure};

/// For a game that is not known: time to load, and then each button.
const EVERY_BUTTON: &str =
    "90 start 60 right:30 down:30 left:30 up:30 a:10 20 b:10 20 c:10 20 right+a:30 60";

/// Checks the image, and plays a script of presses: in Genesis Plus GX with both regions and both
/// kinds of pad, on the watched bus as NTSC, and in BlastEm. With no script, each button is tried,
/// but not in BlastEm, whose pads need a display and real time. `passed` is told of each step.
///
/// It fails on a crash, a hang, a lag frame, a picture that stays blank, or a breach of the
/// hardware's rules.
pub fn check(rom: &[u8], script: Option<&Script>, mut passed: impl FnMut(String)) -> Result<()> {
    header::check(rom)?;
    passed(format!("header and checksum, {} KiB", rom.len() / 1024));
    let usual = EVERY_BUTTON.parse()?;
    let presses = script.unwrap_or(&usual);
    let mut step = |name: String, status: Result<Status>| -> Result<()> {
        let Status { ticks, lag_frames, busiest_lines, .. } = status.context(name.clone())?;
        ensure!(
            lag_frames == 0,
            "{name}: {lag_frames} lag frames; the busiest took {busiest_lines} lines"
        );
        passed(format!("{name}: {ticks} ticks, busiest frame {busiest_lines} lines"));
        Ok(())
    };
    for setup in Setup::all() {
        let name = format!("Genesis Plus GX, {}, {:?}-button pad", setup.region(), setup.pads);
        step(name, in_gpgx(rom, &setup, presses))?;
    }
    step("the hardware's rules, on the watched bus".into(), on_the_bus(rom, presses))?;
    for pal in [false, true] {
        let setup = Setup { pal, ..Setup::default() };
        let (how, status) = match script {
            Some(script) => {
                ("the script", script.play_first_pad(&mut Blastem::with_keyboard(rom, &setup)?))
            }
            None => ("no presses", Blastem::headless(rom, &setup)?.hold(0, 300)),
        };
        step(format!("BlastEm, {}, {how}", setup.region()), status)?;
    }
    Ok(())
}

fn in_gpgx(rom: &[u8], setup: &Setup, script: &Script) -> Result<Status> {
    ensure!(script.frames().next().is_some(), "the script plays no frame");
    let mut console = Gpgx::boot(rom, setup)?;
    let (mut status, mut has_shown) = (console.step([0; 2])?, false);
    for held in script.frames() {
        status = console.step(held)?;
        has_shown = has_shown || !console.picture().is_blank();
    }
    ensure!(has_shown, "the picture stays blank: is anything drawn, and is the brightness set?");
    Ok(status)
}

fn on_the_bus(rom: &[u8], script: &Script) -> Result<Status> {
    let mut probe = Probe::boot(rom, &Setup::default());
    let status = script.frames().try_fold(probe.step([0; 2])?, |_, held| probe.step(held))?;
    let breaches = Vec::from_iter(probe.breaches().iter().map(ToString::to_string));
    ensure!(breaches.is_empty(), breaches.join("; "));
    Ok(status)
}
