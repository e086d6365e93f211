//! What pays in HUNT: boldness against care and against mashing, and each of the five wolves.

use super::{
    bot::{Appetite, Skill},
    seeds,
    survival::Life,
};
use anyhow::{Result, ensure};
use rayon::prelude::*;
use rimefang::{
    outfit::Hero,
    run::{Rules, body::Controls, game::Game, start::Start, units::TICKS_A_SECOND},
};
use std::fmt::{self, Display};

const GAMES: u16 = 60;
const GAMES_FOR_A_WOLF: u16 = 40;

/// The means of some games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Mean {
    score: u32,
    seconds: u32,
}

impl Mean {
    /// `play` returns a game's score and its ticks.
    fn of(games: u16, hero: Hero, play: impl Fn(Start) -> (u16, u32) + Sync) -> Self {
        let start = |seed| Start { hero, ..Start::alone(seed, Rules::Hunt) };
        let ends: Vec<_> = seeds(games).map(|seed| play(start(seed))).collect();
        let (score, ticks) =
            ends.iter().fold((0, 0), |sum, end| (sum.0 + u32::from(end.0), sum.1 + end.1));
        let games = ends.len() as u32;
        Self { score: score / games, seconds: ticks / games / u32::from(TICKS_A_SECOND) }
    }

    fn of_regular_bot(games: u16, hero: Hero, appetite: Appetite) -> Self {
        Self::of(games, hero, |start| {
            let life = Life::of(Skill { appetite, ..Skill::REGULAR }, start);
            (life.score, life.ticks)
        })
    }

    /// A thumb that presses every `period` ticks, whatever comes.
    fn of_masher(period: u32) -> Self {
        Self::of(GAMES, Hero::Sleet, |start| {
            let (mut game, mut ticks) = (Game::new(start), 0);
            while game.is_running() {
                let (press, hold) = (ticks % period == 0, ticks % period < period * 2 / 3);
                game.tick([Controls { press, hold, down: false }; 2]);
                ticks += 1;
            }
            (game.score(), ticks)
        })
    }
}

impl Display for Mean {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} in {} s", self.score, self.seconds)
    }
}

/// Two regular bots differ only in what they go for. The bold one must score half as much again, and
/// die sooner by a quarter, which is well beyond chance. No steady rhythm may come near either.
pub fn prove_boldness() -> Result<String> {
    let [careful, bold] = [Appetite::CAREFUL, Appetite::BOLD]
        .map(|appetite| Mean::of_regular_bot(GAMES, Hero::Sleet, appetite));
    let mashed = (6..=60).step_by(3).map(Mean::of_masher).max().unwrap_or(careful);
    let report = format!(
        "  on average a careful bot scores {careful}, a bold one {bold}, and the best steady rhythm {mashed}"
    );
    ensure!(2 * bold.score >= 3 * careful.score, "{report}");
    ensure!(4 * bold.seconds < 3 * careful.seconds, "{report}");
    ensure!(4 * mashed.score < careful.score, "{report}");
    Ok(report)
}

/// The regular bot with each wolf. The best must be Vex, who is not the Den's best.
pub fn prove_wolves() -> Result<String> {
    let means =
        Hero::ALL.map(|hero| (Mean::of_regular_bot(GAMES_FOR_A_WOLF, hero, Appetite::PLAIN), hero));
    let each = means.map(|(mean, hero)| format!("{} {mean}", hero.name()));
    let report = format!("  on average the regular bot scores with {}", each.join(", "));
    let best = means.iter().max_by_key(|(mean, _)| mean).map(|&(_, hero)| hero);
    ensure!(best == Some(Hero::Vex), "{report}");
    Ok(report)
}
