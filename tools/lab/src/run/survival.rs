//! How long bots of three skills live: the measure by which the director's table is tuned.

use super::bot::{Bot, Skill};
use anyhow::Result;
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    run::{Rules, body::Controls, game::Game, start::Start},
};
use std::{fmt::Write, fs, path::Path};

const SKILLS: [(Skill, &str); 3] =
    [(Skill::BEGINNER, "#d1495b"), (Skill::REGULAR, "#e09f3e"), (Skill::GOOD, "#00798c")];
const LONGEST_SECONDS: u32 = 540;

/// Plays a game until the wolf dies or `is_enough` says so, and returns it with its ticks.
pub fn play(skill: Skill, mut game: Game, is_enough: impl Fn(&Game, u32) -> bool) -> (Game, u32) {
    let mut bot = Bot::new(skill, game.recording().seed());
    let mut ticks = 0;
    while game.is_running() && !is_enough(&game, ticks) {
        game.tick([bot.controls(&game, 0), Controls::default()]);
        ticks += 1;
    }
    (game, ticks)
}

/// How one game went.
#[derive(Clone, Copy, Debug)]
pub struct Life {
    pub ticks: u32,
    pub score: u16,
    /// Whether it came to a chase, and how many it escaped.
    pub was_chased: bool,
    pub escapes: u32,
}

impl Life {
    pub fn of(skill: Skill, start: Start) -> Self {
        let game = Game::new(start);
        let (game, ticks) = play(skill, game, |_, ticks| ticks >= LONGEST_SECONDS * 60);
        let escapes = game.tally.chases.count_ones();
        Self {
            ticks,
            score: game.score(),
            was_chased: escapes > 0 || game.chase().is_some(),
            escapes,
        }
    }
}

pub fn median(values: impl Iterator<Item = u32>) -> u32 {
    let mut values: Vec<_> = values.collect();
    values.sort();
    values.get(values.len() / 2).copied().unwrap_or_default()
}

/// Plays `games` at each skill under both rules, prints a table and writes HUNT's curves as an SVG.
pub fn report(games: u16, plot: &Path) -> Result<()> {
    println!(
        "| Bot | Reaction | Aim | HUNT: life, score | Meets a chase | Escapes all four | CLASSIC: life, score |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut curves = String::new();
    for (index, (skill, colour)) in SKILLS.into_iter().enumerate() {
        let [hunts, classics] = [Rules::Hunt, Rules::Classic].map(|rules| -> Vec<_> {
            (0..games)
                .into_par_iter()
                .map(|seed| Life::of(skill, Start::alone(Seed(seed.wrapping_add(0x5000)), rules)))
                .collect()
        });
        let [hunt, classic] = [&hunts, &classics].map(|lives| {
            let (ticks, scores) =
                (lives.iter().map(|life| life.ticks), lives.iter().map(|life| life.score.into()));
            format!("{} s, {}", median(ticks) / 60, median(scores))
        });
        let share = |has: fn(&&Life) -> bool| hunts.iter().filter(has).count() * 100 / hunts.len();
        let (chased, free) = (share(|life| life.was_chased), share(|life| life.escapes == 4));
        let Skill { name, reaction, aim, .. } = skill;
        println!(
            "| {name} | {reaction} ticks | {aim} ticks | {hunt} | {chased}% | {free}% | {classic} |"
        );
        let mut lives: Vec<_> = hunts.iter().map(|life| life.ticks).collect();
        lives.sort();
        write!(curves, r#"<path fill="none" stroke-width="2.5" stroke="{colour}" d="M0 0"#)?;
        for (dead, ticks) in lives.iter().enumerate() {
            write!(curves, "H{}", ticks / 60)?;
            if *ticks < LONGEST_SECONDS * 60 {
                write!(curves, "V{}", (dead + 1) * 200 / lives.len())?;
            }
        }
        writeln!(
            curves,
            r#""/><text x="470" y="{}" fill="{colour}">{name}</text>"#,
            20 + 18 * index
        )?;
    }
    Ok(fs::write(plot, chart(&curves)?)?)
}

/// Axes round curves that are drawn at one unit a second and 2 a percent.
fn chart(curves: &str) -> Result<String> {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -34 610 276" font-family="sans-serif" font-size="13">
<rect x="-50" y="-34" width="610" height="276" fill="#fff"/><text y="-14">Wolves still running in HUNT, by time since the start</text>
"##,
    );
    for minute in 0..=LONGEST_SECONDS / 60 {
        let x = minute * 60;
        writeln!(
            svg,
            r##"<path stroke="#ddd" d="M{x} 0V200"/><text x="{x}" y="220" text-anchor="middle">{minute} min</text>"##
        )?;
    }
    for percent in [0, 25, 50, 75, 100] {
        let y = 200 - 2 * percent;
        writeln!(
            svg,
            r##"<path stroke="#ddd" d="M0 {y}H540"/><text x="-8" y="{y}" dy="4" text-anchor="end">{percent}%</text>"##
        )?;
    }
    Ok(svg + curves + "</svg>\n")
}
