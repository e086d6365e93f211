//! What careers must come to, on seeds drawn afresh. `RIMEFANG_CAREER_LOG` prints each game.

use super::career::{Career, HOUR, MINUTE, Sitting, clock, standing_of};
use crate::{host::Host, proof::fresh_seeds, run::bot::Skill, twin::Twin};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use rimefang::{
    camp::{
        Standing,
        tables::{DEEDS, Place},
    },
    dice::Seed,
};
use rimekit_harness::Setup;
use rimekit_toolchain::root;
use std::{fmt::Write, fs, ops::RangeInclusive};

/// One win more or less in the Den moves a career by an hour, so the median of many counts.
const CAREERS: usize = 25;
const FIRST_GAMES: usize = 5;
const BEGINNERS: usize = 20;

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

/// How many of a career's first games earn a deed or a mission.
fn rewarded_games(career: &Career) -> u32 {
    career.games[..FIRST_GAMES].iter().filter(|&&earned| earned > 0).count() as u32
}

/// The share of those, in hundredths, for beginners who play only HUNT.
fn beginners() -> Result<u32> {
    let rewarded = |&seed: &Seed| {
        let mut career = Career::new(seed, None);
        career.skill = Skill::BEGINNER;
        (0..FIRST_GAMES).try_for_each(|_| career.sit(Some(0)))?;
        Ok(rewarded_games(&career))
    };
    let seeds = fresh_seeds(BEGINNERS).1;
    let games = seeds.par_iter().map(rewarded).sum::<Result<u32>>()?;
    Ok(100 * games / (FIRST_GAMES * seeds.len()) as u32)
}

/// A figure of a career, and what its median must be.
struct Figure {
    name: &'static str,
    of: fn(&Career) -> u32,
    show: fn(u32) -> String,
    wanted: RangeInclusive<u32>,
}

fn finale(career: &Career) -> u32 {
    career.finale_at.unwrap_or(career.frames)
}

const FIGURES: [Figure; 6] = [
    Figure {
        name: "First games that earn",
        of: rewarded_games,
        show: |games| games.to_string(),
        wanted: FIRST_GAMES as u32..=FIRST_GAMES as u32,
    },
    Figure { name: "The finale", of: finale, show: clock, wanted: 3 * HOUR..=5 * HOUR },
    Figure { name: "100%", of: |it| it.frames, show: clock, wanted: 6 * HOUR..=10 * HOUR },
    Figure {
        name: "The longest wait for a reward",
        of: |it| it.longest_waits(it.frames)[0],
        show: clock,
        wanted: 0..=20 * MINUTE - 1,
    },
    Figure {
        name: "The same before the finale",
        of: |it| it.longest_waits(finale(it))[0],
        show: clock,
        wanted: 0..=20 * MINUTE - 1,
    },
    Figure {
        name: "The longest wait without counting bounties",
        of: |it| it.longest_waits(it.frames)[1],
        show: clock,
        wanted: 0..=HOUR,
    },
];

/// The cartridge of the career with the median finale is kept at each shard, as
/// `target/proof/career-SHARDS.sav`.
pub fn careers() -> Result<String> {
    let live = |seed: Seed| {
        let mut career = Career::new(seed, None);
        career.live_until(|career| career.known.percent() == 100)?;
        Ok(career)
    };
    let (draw, seeds) = fresh_seeds(CAREERS);
    let mut careers = seeds.into_par_iter().map(live).collect::<Result<Vec<_>>>()?;
    careers.sort_by_key(finale);
    let (middle, folder) = (&careers[careers.len() / 2], root().join("target/proof"));
    fs::create_dir_all(&folder)?;
    for (shards, save) in &middle.milestones {
        fs::write(folder.join(format!("career-{shards}.sav")), save)?;
    }
    let mut report = middle.table();
    for career in &careers {
        let figures = FIGURES.map(|figure| (figure.show)((figure.of)(career))).join(", ");
        writeln!(
            report,
            "Seed {:04X}: {figures}; ends with {}",
            career.seed.0,
            career.last_earned()
        )?;
    }
    let mut holds = DEEDS.iter().all(|deed| careers.iter().any(|it| it.known.has_done(deed)));
    for Figure { name, of, show, wanted } in FIGURES {
        let mut all = Vec::from_iter(careers.iter().map(of));
        all.sort_unstable();
        let [least, median, most] = [0, all.len() / 2, all.len() - 1].map(|at| show(all[at]));
        let within = all.iter().filter(|&figure| wanted.contains(figure)).count();
        writeln!(report, "{name}: {median} ({least} to {most}), as wanted in {within}")?;
        holds &= wanted.contains(&all[all.len() / 2]);
    }
    let (complete, rewarded) =
        (careers.iter().filter(|it| it.known.percent() == 100).count(), beginners()?);
    write!(
        report,
        "{complete} of {} careers drawn from {draw:04X} earn everything. \
         Beginners earn something in {rewarded}% of their first runs",
        careers.len()
    )?;
    ensure!(holds && rewarded >= 90, "{report}");
    Ok(report)
}

/// Two careers, each of which leaves a game out, and whose finale the ROM plays on the same presses.
pub fn ways_to_the_finale() -> Result<String> {
    let way = |left_out: Place| {
        let mut career = Career::new(fresh_seeds(1).1[0], Some(left_out));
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
