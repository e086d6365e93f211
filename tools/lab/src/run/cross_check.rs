//! Plays whole games by the proof's plans alone, with every edge jittered.
//!
//! It knows a phrase only by the columns that the game makes, so it also shows that the game makes
//! nothing but what was proved, and that the proofs of phrases join up.

use super::{
    patterns::ProvedCase,
    picture,
    plan::{MOST_EDGES, Plan},
    site::{MARGIN, Site, Terms},
    table::Proved,
};
use anyhow::{Context, Result, bail};
use rimefang::{
    dice::Dice,
    run::{
        body::{Controls, Events},
        game::Game,
        start::Start,
        track::{Column, Track},
        units::{COLUMN_WIDTH, Height},
        wolf::Guard,
    },
};
use std::collections::HashMap;

/// The plan for each proved phrase and pace, found by its columns.
pub struct Plans<'a>(HashMap<Vec<Column>, (Terms, &'a Plan)>);

/// What a wolf has besides its plans.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Help {
    /// No coat and no frenzy.
    None,
    /// Both. It hits the button at random while it is guarded, and in some phrases, for which it is
    /// given a coat; it takes up the plans again when a guard has ended.
    Guards,
}

/// What the physics sees of columns, with heights counted from the ground before them.
fn shape(columns: impl Iterator<Item = Column>, ground: Height) -> Vec<Column> {
    let lifted = |height: Height, is_there: bool| if is_there { height - ground } else { height };
    let plain = |column: Column| {
        let Column { pit, shelf, hazard, lift, slope, prey, gust, swell, .. } = column;
        let ceiling = lifted(column.ceiling, column.ceiling != Column::OPEN_SKY);
        let (shelf_top, bare) = (
            lifted(column.shelf_top, shelf.is_some()),
            Column::flat(column.level - ground, column.pace),
        );
        let ground = column.ground;
        Column {
            ceiling,
            shelf_top,
            pit,
            shelf,
            hazard,
            lift,
            slope,
            ground,
            prey,
            gust,
            swell,
            ..bare
        }
    };
    columns.map(plain).collect()
}

impl<'a> Plans<'a> {
    pub fn new(phrases: &'a [Proved], patterns: &'a [ProvedCase]) -> Self {
        let entry =
            |site: &Site, plan| (shape(site.columns(), site.track.at(0).level), (site.terms, plan));
        // A gentle plan comes last, and takes the place of the one for its pace.
        let rolled = phrases.iter().flat_map(|proved| {
            proved.plans.iter().map(|(terms, plan)| entry(&Site::new(&proved.phrase, *terms), plan))
        });
        Self(rolled.chain(patterns.iter().map(|case| entry(&case.site, &case.plan))).collect())
    }

    /// Plays a game for up to `ticks`, and returns how many phrases it passed by their plans.
    pub fn play(&self, start: Start, help: Help, ticks: u32) -> Result<usize> {
        let (mut game, seed) = (Game::new(start), start.seed);
        let mut jitter = Dice::stream(seed, 9);
        let (mut phrase, mut terms, mut plan) = (Vec::new(), Terms::GENTLE, &Plan::default());
        let (mut lateness, mut tick, mut passed, mut begun) = ([0; MOST_EDGES], 0, 0, None);
        let (mut is_wild, mut is_planned) = (false, false);
        for _ in 0..ticks {
            let first = Track::middle(game.x().wrapping_add(MARGIN));
            let starts = !game.track.at(first).resting
                && game.track.at(first.wrapping_sub(COLUMN_WIDTH)).resting;
            let is_guarded = game.wolves[0].guard != Guard::None;
            if starts && begun.replace(first) != Some(first) {
                phrase = phrase_at(&game, first);
                let found = self.0.get(&phrase);
                (terms, plan) = *found.with_context(|| format!("{seed:04X?} made {phrase:?}"))?;
                lateness.fill_with(|| jitter.below(terms.edge_gap() as u16) as i16 - terms.slack);
                is_wild |= help == Help::Guards && jitter.chance(1, 8);
                (tick, is_planned) = (0, !is_wild && !is_guarded);
                passed += usize::from(is_planned);
            } else if !starts {
                begun = None;
            }
            (is_wild, is_planned) = (is_wild && !is_guarded, is_planned && !is_guarded);
            let wolf = &mut game.wolves[0];
            wolf.coat = is_wild;
            wolf.meter *= u8::from(help == Help::Guards);
            // A press in the last ticks of a guard would be a jump of its own, after it.
            let is_far_from_rest = [0, 1]
                .iter()
                .all(|c| !game.track.at(game.x().wrapping_add(c * COLUMN_WIDTH)).resting);
            let (press, hold) = match is_planned {
                true => plan.button(&lateness, tick),
                false => {
                    [(is_wild || is_guarded && is_far_from_rest) && jitter.chance(1, 16); 2].into()
                }
            };
            tick = tick.saturating_add(1);
            // Down sets off the frenzy of a wolf that holds it back.
            let down = is_wild && press;
            if game.tick([Controls { press, hold, down }; 2]).is_some() {
                break;
            }
            // A stumble or a shrug would hide a plan's failure.
            if !game.is_running() || is_planned && game.wolves[0].events.contains(Events::HIT) {
                let (path, level) = (super::picture_path("death"), Column::LOWEST - Column::SLAB);
                picture::draw(
                    &Site::of_columns(level, placed(&phrase, level), terms),
                    Some(plan),
                    &path,
                )?;
                bail!("{seed:04X?} died in {:?} by {plan:?}: see {}", game.stage(), path.display());
            }
        }
        Ok(passed)
    }
}

/// A shape's columns, after ground at `level`.
fn placed(shape: &[Column], level: Height) -> impl Iterator<Item = Column> {
    shape.iter().map(move |&column| Column {
        level: column.level + level,
        shelf_top: column.shelf_top + level,
        ceiling: if column.ceiling == Column::OPEN_SKY {
            column.ceiling
        } else {
            column.ceiling + level
        },
        ..column
    })
}

/// The phrase whose first column holds `x`. Its end may not have been made yet, but its stage is
/// settled, so a copy of the generator can tell.
fn phrase_at(game: &Game, x: i16) -> Vec<Column> {
    let places = (0..).map(|column| x.wrapping_add(column * COLUMN_WIDTH));
    let made = places.take_while(|&x| game.at.to(x) < game.at.to(game.frontier));
    let mut generator = game.source().clone();
    let unmade = std::iter::repeat_with(|| generator.column(game.stage(), 0));
    let columns =
        made.map(|x| *game.track.at(x)).chain(unmade).take_while(|column| !column.resting);
    shape(columns, game.track.at(x.wrapping_sub(COLUMN_WIDTH)).level)
}
