//! Records the title's demos: a bold bot's run through each of HUNT's sceneries.

use super::{
    bot::{Appetite, Skill},
    survival,
};
use anyhow::{Context, Result, ensure};
use rimefang::{
    dice::Seed,
    director::StageNumber,
    run::{
        DEMO_BYTES, DEMOS, Rules,
        game::Game,
        hunt::{HuntStage, STAGES},
        stage::Scenery,
        start::{Course, Start},
    },
};

const TICKS: u32 = 22 * 60;

/// The demos as `Start::demo` reads them. Each is in the middle stage of its scenery's day.
pub fn record() -> Result<Vec<u8>> {
    let mut demos = Vec::new();
    for scenery in Scenery::ALL {
        let numbered = (0..).map(StageNumber).zip(STAGES);
        let is_there =
            |(_, stage): &(_, &HuntStage)| stage.rolled.scenery == scenery && !stage.night;
        let stages: Vec<_> = numbered.filter(is_there).collect();
        let Some(&(stage, _)) = stages.get(stages.len() / 2) else { continue };
        let play = |seed| {
            let start =
                Start { course: Course::Endless(stage), ..Start::alone(Seed(seed), Rules::Hunt) };
            let skill = Skill { appetite: Appetite::BOLD, ..Skill::GOOD };
            survival::play(skill, Game::new(start), |_, ticks| ticks == TICKS).0
        };
        let fits = |game: &Game| game.recording().used_bytes().len() <= DEMO_BYTES;
        let lived = (0..8).map(play).filter(|game| game.is_running() && fits(game));
        let best = lived.max_by_key(Game::score).context("no bot lived through a demo")?;
        // The first word names the rules, which a demo never asks about.
        demos.extend([0, 0].iter().chain(&best.recording().as_bytes()[2..DEMO_BYTES]));
    }
    Ok(demos)
}

/// Whether a demo plays for as long as it was recorded.
pub fn lives_through(demo: &[u8]) -> bool {
    let mut game = Game::new(Start::demo(demo));
    (0..TICKS).all(|_| {
        game.replay()
            .is_some_and(|controls| game.tick([controls; 2]).is_none() && game.is_running())
    })
}

pub fn prove() -> Result<String> {
    super::keep_fresh("src/run/demos.bin", DEMOS, &record()?)?;
    ensure!(DEMOS.chunks(DEMO_BYTES).all(lives_through), "a demo does not replay");
    Ok(format!("  the wolf lives through all {} demos", DEMOS.len() / DEMO_BYTES))
}
