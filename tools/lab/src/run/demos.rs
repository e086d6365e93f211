//! Records the title's demos: a good bot's run through each scenery.

use super::{bot::Skill, survival};
use anyhow::{Context, Result};
use rimefang::{
    dice::Seed,
    director::StageNumber,
    run::{
        DEMO_BYTES, DEMOS,
        game::Game,
        stage::{DIRECTOR, Scenery},
        start::{Course, Start},
    },
};

const TICKS: u32 = 22 * 60;

/// The demos as `Run::demo` reads them. Each is in the middle stage of its scenery.
pub fn record() -> Result<Vec<u8>> {
    let mut demos = Vec::new();
    for scenery in Scenery::ALL {
        let numbered = (0..).map(StageNumber).zip(DIRECTOR.0);
        let stages: Vec<_> = numbered.filter(|(_, (_, stage))| stage.scenery == scenery).collect();
        let Some(&(stage, _)) = stages.get(stages.len() / 2) else { continue };
        let play = |seed| {
            let game = Game::new(Start {
                course: Course::Endless(stage),
                ..Start::alone(Seed(seed), rimefang::run::Rules::Classic)
            });
            survival::play(Skill::GOOD, game, |_, ticks| ticks == TICKS).0
        };
        let fits =
            |game: &Game| game.recording().as_bytes()[DEMO_BYTES..].iter().all(|&byte| byte == 0);
        let lived = (0..8).map(play).filter(|game| game.is_running() && fits(game));
        let best = lived.max_by_key(Game::score).context("no bot lived through a demo")?;
        // The first word names the rules, which a demo never asks about.
        demos.extend([0, 0].iter().chain(&best.recording().as_bytes()[2..DEMO_BYTES]));
    }
    Ok(demos)
}

pub fn prove() -> Result<String> {
    super::keep_fresh("src/run/demos.bin", DEMOS, &record()?)?;
    Ok(format!("  the wolf lives through all {} demos", DEMOS.len() / DEMO_BYTES))
}
