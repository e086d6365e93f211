//! What careers must come to. `RIMEFANG_CAREER` picks other seeds, and `RIMEFANG_CAREER_LOG` prints
//! each game.

use super::career::{Career, HOUR, MINUTE, Sitting, clock, standing_of};
use crate::{host::Host, run::bot::Skill, twin::Twin};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::camp::{
    Standing,
    tables::{DEEDS, Place},
};
use rimekit_harness::Setup;
use rimekit_toolchain::root;
use std::{env, fmt::Write, fs};

/// One win more or less in the Den moves a career by an hour, so the middle one of several counts.
const CAREERS: u16 = 5;
const FIRST_GAMES: usize = 5;
const BEGINNERS: u16 = 20;

fn first_seed() -> Result<u16> {
    Ok(env::var("RIMEFANG_CAREER").map_or(Ok(1), |seed| seed.parse())?)
}

/// Plays a sitting again in the ROM, which must agree with the host in every frame.
fn replay(sitting: &Sitting) -> Result<Standing> {
    let mut twin = Twin::boot(&sitting.setup)?;
    sitting.presses[1..].iter().try_for_each(|&held| twin.step(held))?;
    ensure!(twin.status.lag_frames == 0, "{} lag frames", twin.status.lag_frames);
    Ok(standing_of(&Host::boot(&Setup { save: twin.rom.save(), ..Setup::default() }).app))
}

fn has_run_the_finale(standing: &Standing) -> bool {
    standing.is_finale_open() && !standing.is_finale_waiting()
}

/// How many of the first games of beginners who play only HUNT earn a deed or a mission.
fn beginners(first: u16) -> Result<usize> {
    let rewarded = |nth: u16| {
        let mut career = Career::new(first.wrapping_add(nth), None);
        career.skill = Skill::BEGINNER;
        (0..FIRST_GAMES).try_for_each(|_| career.sit(Some(0)))?;
        Ok(career.games.iter().filter(|&&earned| earned > 0).count())
    };
    (0..BEGINNERS).map(rewarded).sum()
}

/// The middle career's cartridge is kept at each shard, as `target/proof/career-SHARDS.sav`.
pub fn careers() -> Result<String> {
    let first = first_seed()?;
    let live = |nth: u16| {
        let mut career = Career::new(first.wrapping_add(nth), None);
        career.live_until(|career| career.known.percent() == 100)?;
        Ok(career)
    };
    let mut careers = (0..CAREERS).into_par_iter().map(live).collect::<Result<Vec<_>>>()?;
    let finale = |career: &Career| career.finale_at.unwrap_or(career.frames);
    careers.sort_by_key(finale);
    let (middle, folder) = (&careers[careers.len() / 2], root().join("target/proof"));
    fs::create_dir_all(&folder)?;
    for (shards, save) in &middle.milestones {
        fs::write(folder.join(format!("career-{shards}.sav")), save)?;
    }
    let (mut report, mut holds) = (middle.table(), (3 * HOUR..=5 * HOUR).contains(&finale(middle)));
    for career in &careers {
        let first_games = &career.games[..FIRST_GAMES];
        let minutes = |before| career.longest_waits(before).map(|frames| frames / MINUTE);
        let undone = DEEDS.iter().filter(|deed| !career.known.has_done(deed));
        writeln!(
            report,
            "Seed {}: first games earn {first_games:?}; finale at {}; {}% at {}, after {} games; \
             most minutes without a reward and without something new {:?}, and before the finale {:?}; \
             undone {:?}",
            career.seed,
            clock(finale(career)),
            career.known.percent(),
            clock(career.frames),
            career.games.len(),
            minutes(career.frames),
            minutes(finale(career)),
            Vec::from_iter(undone.map(|deed| deed.name)),
        )?;
        holds &= !first_games.contains(&0) && career.frames >= 6 * HOUR;
    }
    holds &= middle.longest_waits(middle.frames)[0] < 20 * MINUTE && middle.known.percent() == 100;
    let games = FIRST_GAMES * usize::from(BEGINNERS);
    let rewarded = beginners(first)?;
    write!(report, "Beginners earn something in {rewarded} of their {games} first runs")?;
    ensure!(holds && 10 * rewarded >= 9 * games, "{report}");
    Ok(report)
}

/// Two careers, each of which leaves a game out, and whose finale the ROM plays on the same presses.
pub fn ways_to_the_finale() -> Result<String> {
    let way = |left_out: Place| {
        let mut career = Career::new(first_seed()?, Some(left_out));
        career.live_until(|career| has_run_the_finale(&career.known))?;
        let finale =
            career.finale_at.with_context(|| format!("no finale without the {left_out:?}"))?;
        let in_rom = replay(career.last_sitting.as_ref().context("no game was played")?)?;
        ensure!(has_run_the_finale(&in_rom), "the ROM's cartridge has no finale");
        Ok(format!(
            "Without the {left_out:?}: the finale at {}, run to its end in the ROM",
            clock(finale)
        ))
    };
    let ways: Result<Vec<_>> = [Place::Vault, Place::Skirmish].into_par_iter().map(way).collect();
    Ok(ways?.join("\n"))
}
