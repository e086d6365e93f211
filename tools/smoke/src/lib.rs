//! The quick check that a ROM boots and that each of its modes plays.
//!
//! It goes by the status block's screen and by nothing else, so it needs no change when a mode does.

use anyhow::{Context, Result, bail, ensure};
use rimekit_harness::{
    B as JUMP, Emulator, Gpgx, START, Script, Setup, Status, blastem::Blastem, header,
};

const TITLE: u16 = 0;
const RUN: u16 = 1;
const GAME_OVER: u16 = 5;
const PAUSED: u16 = 6;
/// The camp shares this number with the title's other pages.
const CAMP: u16 = 7;

/// Each game's name, the presses that put the title's cursor on it, and its screen.
const GAMES: [(&str, &str, u16); 6] = [
    ("Run", "", RUN),
    ("the Den", "down", 2),
    ("the Vault", "down down", 3),
    ("the Skirmish", "down down down", 4),
    ("Race", "down down down down", RUN),
    ("Run's other rules", "right", RUN),
];
/// Gets through a story, a lesson or a menu before a game.
const OPENING: &str = "a 10 c 10 a 10 c 10 a 10 c 10 a 10 c 10";
/// Moves every way and uses every button, whatever they do.
const PLAY: &str = "right:20 a:10 up:20 b:20 a 4 down+b:20 c:10 a 4 left+b:20 a 4 up+a:10 c 4 a 10";
/// How often that is played: on half of the consoles only once, so that the check stays quick.
const ROUNDS: [u32; 2] = [1, 4];
/// No screen takes this many frames to come.
const PATIENCE: u32 = 600;
/// Long enough for the title to tell its story and start a demo, which plays Run with no pad.
const FRAMES_TO_DEMO: u32 = 2150;

/// Checks the image, plays each game in Genesis Plus GX, and watches the demo in BlastEm. `passed`
/// is told of each step that passes.
pub fn check(rom: &[u8], mut passed: impl FnMut(String)) -> Result<()> {
    header::check(rom)?;
    passed(format!("header and checksum, {} KiB", rom.len() / 1024));
    for (setup, is_long) in Setup::all().into_iter().zip([false, true, true, false]) {
        let name = format!("Genesis Plus GX, {}, {:?}-button pad", setup.region(), setup.pads);
        let (mut ticks, mut busiest) = (0, 0);
        for (game, presses, screen) in GAMES {
            let mut console = Gpgx::boot(rom, &setup)?;
            let status = play_game(&mut console, presses, screen, ROUNDS[usize::from(is_long)])
                .with_context(|| format!("{name}, in {game}"))?;
            (ticks, busiest) = (ticks + status.ticks, busiest.max(status.busiest_lines));
        }
        visit_camp(&mut Gpgx::boot(rom, &setup)?)
            .with_context(|| format!("{name}, in the camp"))?;
        passed(format!("{name}: {ticks} ticks of every mode, busiest frame {busiest} lines"));
    }
    for pal in [false, true] {
        let setup = Setup { pal, ..Setup::default() };
        let name = format!("BlastEm, {}", setup.region());
        let status =
            Blastem::headless(rom, &setup)?.hold(0, FRAMES_TO_DEMO).context(name.clone())?;
        passed(format!("{name}: {} ticks of the title and its demo", status.ticks));
    }
    Ok(())
}

fn press(console: &mut impl Emulator, script: &str) -> Result<Status> {
    script.parse::<Script>()?.play_first_pad(console)
}

/// Starts a game from power-on, plays it, and pauses it.
fn play_game(console: &mut impl Emulator, entry: &str, screen: u16, rounds: u32) -> Result<Status> {
    await_title(console)?;
    start(console, entry, screen)?;
    press(console, OPENING)?;
    for _ in 0..rounds {
        // B may have left a menu, and a game may have ended.
        match press(console, PLAY)?.screen {
            TITLE => start(console, &format!("30 {entry}"), screen)?,
            GAME_OVER => start(console, "", screen)?,
            _ => {}
        }
    }
    // A game that is loading takes no notice of Start.
    for _ in 0..PATIENCE / 20 {
        if press(console, "start 15")?.screen == PAUSED {
            press(console, "start")?;
            return no_lag(wait_for(console, screen)?);
        }
    }
    bail!("Start does not pause it")
}

/// Opens the Heart's page, walks on, howls and leaves.
fn visit_camp(console: &mut impl Emulator) -> Result<()> {
    await_title(console)?;
    press(console, "up up up start")?;
    wait_for(console, CAMP)?;
    press(console, "30 a 20 down b 30 right:40 c 10 b")?;
    wait_for(console, TITLE).map(drop)
}

fn await_title(console: &mut impl Emulator) -> Result<()> {
    let screen = console.hold(0, 50)?.screen;
    ensure!(screen == TITLE, "it starts on screen {screen}, not on the title");
    Ok(())
}

fn start(console: &mut impl Emulator, entry: &str, screen: u16) -> Result<()> {
    let mut status = press(console, &format!("{entry} start 20"))?;
    // With a game saved, the title asks first.
    if status.screen > PAUSED {
        status = press(console, "start 20")?;
    }
    wait_for(console, screen)
        .with_context(|| format!("Start leads to screen {}", status.screen))?;
    Ok(())
}

fn wait_for(console: &mut impl Emulator, screen: u16) -> Result<Status> {
    for _ in 0..PATIENCE / 10 {
        let status = console.hold(0, 10)?;
        if status.screen == screen {
            return Ok(status);
        }
    }
    bail!("screen {screen} does not come")
}

fn no_lag(status: Status) -> Result<Status> {
    ensure!(status.lag_frames == 0, "{} lag frames", status.lag_frames);
    Ok(status)
}

/// Starts Run from the title, and jumps some times, twice a second.
pub fn play(console: &mut impl Emulator, jumps: u32) -> Result<Status> {
    await_title(console)?;
    console.hold(START, 4)?;
    let mut status = console.hold(0, 50)?;
    ensure!(status.screen == RUN, "Start leads to screen {}, not to Run", status.screen);
    for _ in 0..jumps {
        console.hold(JUMP, 12)?;
        status = console.hold(0, 18)?;
    }
    no_lag(status)
}
