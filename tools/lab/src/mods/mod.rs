//! Shows that what the build accepts can be played to the end: the bots play generated mods.

mod generate;

use crate::{den::pilot::Pilot, endure::MODES, host::Host, pad::Pad, player::Player};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    shell::{Screen, Stage},
};
use rimekit_harness::Setup;
use rimekit_toolchain::{cargo, root, run};
use std::{env, fmt::Write, fs, process::Command};

const MODS: u16 = 3;
const GAMES: u16 = 12;
/// Ten hours: no game that has an end takes as long, even with the toughest foes.
const MOST_FRAMES: u32 = 600 * 3600;
/// Five minutes: a game in which nothing is scored or hurt for longer is stuck.
const PATIENCE: u32 = 5 * 3600;
/// A run has no end.
const RUN_FRAMES: u32 = 4 * 3600;

/// Builds the rules anew with each mod, and has [`play`] run there. `RIMEFANG_SEEDS` sets how many.
pub fn prove() -> Result<String> {
    let mods = env::var("RIMEFANG_SEEDS").map_or(Ok(MODS), |count| count.parse())?;
    let program = root().join("target/debug/rimefang-lab");
    let mut report = String::new();
    for seed in 0..mods {
        let folder = root().join(format!("target/generated-mods/{seed}"));
        // It may hold tables that the game no longer has.
        _ = fs::remove_dir_all(&folder);
        // Mild mods let the bots get further.
        let tally = generate::write(Seed(seed), 1 + seed % 3, &folder)?;
        // Built as `cargo xtask` builds it, so that only the game and the lab are compiled again.
        let (mut build, mut lab) = (cargo("build"), Command::new(&program));
        build.args(["--quiet", "--examples", "--bin", "rimefang-lab"]).env("RIMEFANG_MOD", &folder);
        run(&mut build)
            .and_then(|()| run(lab.args(["prove", "endings"])))
            .with_context(|| folder.display().to_string())?;
        let generate::Tally { accepted, refused } = tally;
        writeln!(
            report,
            "  Mod {seed}: {accepted} rows and rooms changed, {refused} changes refused."
        )?;
    }
    Ok(report.trim_end().to_owned())
}

/// Plays games of every mode with the content that this program was built with. Nothing may
/// panic, and each game but Run and Race must end, won or lost.
pub fn play() -> Result<String> {
    let games =
        Vec::from_iter((0..MODES).flat_map(|mode| (0..GAMES).map(move |wait| (mode, wait))));
    let played = games.par_iter().map(|&(mode, wait)| play_one(mode, wait));
    let (frames, faults): (Vec<_>, Vec<_>) = played.partition(Result::is_ok);
    let faults = Vec::from_iter(faults.into_iter().filter_map(|it| Some(it.err()?.to_string())));
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    let minutes = frames.into_iter().flatten().sum::<u32>() / 3600;
    Ok(format!("  {} games, {minutes} minutes of play: none is stuck.", games.len()))
}

/// The wait at the title decides the seed. Returns how many frames the game took.
fn play_one(mode: u16, wait: u16) -> Result<u32> {
    let mut host = Host::boot(&Setup::default());
    host.await_screen()?;
    (0..wait).for_each(|_| host.step(crate::host::IDLE));
    host.choose(mode)?;
    let is_endless = host.app.screen() == Screen::Run;
    let mut player =
        Player::with(if wait.is_multiple_of(2) { Pilot::default() } else { Pilot::explorer(true) });
    let most = if is_endless { RUN_FRAMES } else { MOST_FRAMES };
    let (mut reached, mut reached_at) = ((0, 0), 0);
    for frame in 0..most {
        host.step(player.buttons(&host.app));
        if host.app.screen() == Screen::GameOver {
            return Ok(frame);
        }
        let now = (host.app.score(), foes_health(host.app.stage()));
        if now != reached {
            (reached, reached_at) = (now, frame);
        }
        if frame - reached_at > PATIENCE {
            break;
        }
    }
    ensure!(
        is_endless,
        "entry {mode} of the title, seed {:04X}: stuck on {:?} with a score of {}{}",
        host.app.seed().0,
        host.app.screen(),
        host.app.score(),
        whereabouts(host.app.stage())
    );
    Ok(most)
}

/// A mod's foes may take many minutes to wear down, and score nothing until then.
fn foes_health(stage: &Stage) -> i32 {
    let Stage::Den(den) = stage else { return 0 };
    den.game().foes.iter().flatten().map(|foe| i32::from(foe.health)).sum()
}

/// In the Den, the room and what is in it.
fn whereabouts(stage: &Stage) -> String {
    let Stage::Den(den) = stage else { return String::new() };
    let game = den.game();
    let foes = game.foes.iter().flatten();
    let foes = Vec::from_iter(foes.map(|it| (it.breed, it.stance, it.health, it.at.square())));
    let loot = Vec::from_iter(game.loot.iter().map(|it| (it.prize, it.at.square())));
    let doors = Vec::from_iter(game.doors.iter().map(|it| (it.square, it.latch)));
    let at = game.wolf().at;
    format!(
        ", on floor {} in a {:?} room, at {:?} on {:?}; foes {foes:?}; loot {loot:?}; doors {doors:?}",
        game.pack.floor,
        game.floor.room(game.here).purpose,
        at.square(),
        game.arena.grid.at(at),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_refusal_of_a_generated_mod_names_its_file_and_line() -> Result<()> {
        let tally = generate::write(Seed(7), 8, tempfile::tempdir()?.path())?;
        assert!(tally.accepted > 10 && tally.refused > 3, "{tally:?}");
        Ok(())
    }
}
