//! How long bots of three skills live: the measure by which the director's table is tuned.

use super::bot::{Bot, Skill};
use anyhow::Result;
use rayon::prelude::*;
use rimefang::{
    dice::Seed,
    run::{
        body::Controls,
        game::Game,
        stage::{DIRECTOR, Scenery},
        start::Start,
    },
};
use std::{fmt::Write, fs, path::Path};

const SKILLS: [(Skill, &str); 3] =
    [(Skill::BEGINNER, "#d1495b"), (Skill::REGULAR, "#e09f3e"), (Skill::GOOD, "#00798c")];
const LONGEST_SECONDS: u32 = 360;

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

/// A game for one, from the first stage.
pub fn fresh(seed: Seed) -> Game {
    Game::new(Start::alone(seed, rimefang::run::Rules::Classic))
}

/// Plays `games` at each skill, prints a table and writes the curves as an SVG.
pub fn report(games: u16, plot: &Path) -> Result<()> {
    println!(
        "| Bot | Reaction | Aim | Median life | Median score | Reaches pits | Sees the glacier |"
    );
    println!("|---|---|---|---|---|---|---|");
    let mut curves = String::new();
    for (index, (skill, colour)) in SKILLS.into_iter().enumerate() {
        let life = |seed| {
            let (game, ticks) =
                play(skill, fresh(Seed(seed)), |_, ticks| ticks >= LONGEST_SECONDS * 60);
            (ticks, (game.score(), game.track.at(game.at.pixel()).scenery))
        };
        let (mut lives, mut ends): (Vec<_>, Vec<_>) = (0..games).into_par_iter().map(life).unzip();
        lives.sort();
        ends.sort_by_key(|end| end.0);
        let share = |has: fn(&(u16, Scenery)) -> bool| {
            ends.iter().filter(|end| has(end)).count() * 100 / ends.len()
        };
        let pits = share(|end| {
            DIRECTOR.0.iter().any(|(from, stage)| stage.longest_pit > 0 && end.0 > *from + 2)
        });
        let glacier = share(|end| end.1 == Scenery::Glacier);
        let (Skill { name, reaction, aim, .. }, middle) = (skill, lives.len() / 2);
        let (life, score) = (lives[middle] / 60, ends[middle].0);
        println!(
            "| {name} | {reaction} ticks | {aim} ticks | {life} s | {score} | {pits}% | {glacier}% |"
        );
        write!(curves, r#"<path fill="none" stroke-width="2.5" stroke="{colour}" d="M0 0"#)?;
        for (dead, ticks) in lives.iter().enumerate() {
            write!(curves, "H{}", ticks / 40)?;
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

/// Axes round curves that are drawn at 1.5 units a second and 2 a percent.
fn chart(curves: &str) -> Result<String> {
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="-50 -34 610 276" font-family="sans-serif" font-size="13">
<rect x="-50" y="-34" width="610" height="276" fill="#fff"/><text y="-14">Wolves still running, by time since the start</text>
"##,
    );
    for minute in 0..=LONGEST_SECONDS / 60 {
        let x = minute * 90;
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
