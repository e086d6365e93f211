//! Plays whole games by the proof's plans alone, with every edge jittered.
//!
//! It knows a phrase only by the columns that the game's generator makes, so it also shows that
//! the generator makes nothing but what was proved, and that the proofs of phrases join up.

use super::{
    picture,
    plan::{MOST_EDGES, Plan},
    site::{MARGIN, Site, Terms},
    table::Proved,
};
use anyhow::{Context, Result, bail};
use rimefang::{
    dice::{Dice, Seed},
    director::StageNumber,
    run::{
        body::Controls,
        game::Game,
        piece::Piece,
        stage::{DIRECTOR, Scenery},
        start::{Course, Start},
        track::{Column, Track},
        units::{COLUMN_WIDTH, Height},
    },
};
use std::collections::HashMap;

/// The plan for each proved phrase and pace, found by its columns.
pub struct Plans<'a>(HashMap<Vec<Column>, (&'a [Piece], Terms, &'a Plan)>);

/// What the physics sees of columns, with heights counted from the ground before them.
fn shape(columns: impl Iterator<Item = Column>, ground: Height) -> Vec<Column> {
    let lifted = |height: Height, is_there: bool| if is_there { height - ground } else { height };
    let plain = |column: Column| Column {
        level: column.level - ground,
        ceiling: lifted(column.ceiling, column.ceiling != Column::OPEN_SKY),
        shelf_top: lifted(column.shelf_top, column.shelf.is_some()),
        meat: Column::NO_MEAT,
        scenery: Scenery::default(),
        number: 0,
        ..column
    };
    columns.map(plain).collect()
}

impl<'a> Plans<'a> {
    pub fn new(phrases: &'a [Proved]) -> Self {
        let entries = phrases.iter().flat_map(|proved| {
            // A gentle plan comes last, and takes the place of the one for its pace.
            proved.plans.iter().map(|(terms, plan)| {
                let site = Site::new(&proved.phrase, *terms);
                (shape(site.columns(), site.track.at(0).level), (&proved.phrase[..], *terms, plan))
            })
        });
        Self(entries.collect())
    }

    /// Plays a game for up to `ticks`, and returns how many phrases it passed.
    pub fn play(&self, seed: Seed, course: Course, ticks: u32) -> Result<usize> {
        let mut game = Game::new(Start { course, ..Start::alone(seed) });
        let mut jitter = Dice::stream(seed, 9);
        let (mut phrase, mut terms, mut plan): (&[Piece], _, _) =
            (&[], Terms::GENTLE, &Plan::default());
        let (mut lateness, mut tick, mut passed, mut begun) = ([0; MOST_EDGES], 0, 0, None);
        for _ in 0..ticks {
            let first = Track::middle(game.x().wrapping_add(MARGIN));
            let starts = !game.track.at(first).resting
                && game.track.at(first.wrapping_sub(COLUMN_WIDTH)).resting;
            if starts && begun.replace(first) != Some(first) {
                let found = self.0.get(&phrase_at(&game, first));
                (phrase, terms, plan) =
                    *found.with_context(|| format!("{seed:04X?} made an unproved phrase"))?;
                lateness.fill_with(|| jitter.below(terms.edge_gap() as u16) as i16 - terms.slack);
                (tick, passed) = (0, passed + 1);
            } else if !starts {
                begun = None;
            }
            let (press, hold) = plan.button(&lateness, tick);
            tick = tick.saturating_add(1);
            if game.tick([Controls { press, hold, down: false }; 2]).is_some() {
                break;
            }
            if !game.is_running() {
                let path = super::picture_path("death");
                picture::draw(&Site::new(phrase, terms), Some(plan), &path)?;
                bail!("{seed:04X?} died in {phrase:?} by {plan:?}: see {}", path.display());
            }
        }
        Ok(passed)
    }
}

/// The phrase whose first column holds `x`. Its end may not have been made yet, but its stage is
/// settled, so a copy of the generator can tell.
fn phrase_at(game: &Game, x: i16) -> Vec<Column> {
    let places = (0..).map(|column| x.wrapping_add(column * COLUMN_WIDTH));
    let made = places.take_while(|&x| game.at.to(x) < game.at.to(game.frontier));
    let mut generator = game.generator().clone();
    let unmade = std::iter::repeat_with(|| generator.column(DIRECTOR.stage(StageNumber(0))));
    let columns =
        made.map(|x| *game.track.at(x)).chain(unmade).take_while(|column| !column.resting);
    shape(columns, game.track.at(x.wrapping_sub(COLUMN_WIDTH)).level)
}
