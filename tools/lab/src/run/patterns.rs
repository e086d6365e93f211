//! Proves HUNT's patterns: a way through each, and a way on from every throw in it.

use super::{
    plan::Plan,
    site::{Runner, Site, Terms},
    solver,
};
use anyhow::{Result, anyhow, bail, ensure};
use rayon::prelude::*;
use rimefang::run::{
    body::{Body, Controls, Events},
    generator::START_LEVEL,
    hazard::Hazard,
    pattern::{Pattern, PatternSet, SETS},
    track::{Column, Ground, Shelf},
    units::{COLUMN_WIDTH, Distance, Pace, pixels},
};
use rustc_hash::FxHashSet;

/// A pattern on some terms.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    pub pattern: &'static Pattern,
    pub terms: Terms,
}

pub struct ProvedCase {
    pub site: Site,
    pub plan: Plan,
    /// How many throws it has a way on from.
    pub throws: usize,
}

/// Every pattern on all the terms that its set claims.
pub fn cases() -> Vec<Case> {
    let of_set = |set: &'static PatternSet| {
        let claimed = move |terms: &Terms| {
            if *terms == Terms::GENTLE { set.gentle } else { set.paces & terms.bit != 0 }
        };
        set.patterns.iter().flat_map(move |pattern| {
            Terms::all().filter(claimed).map(move |terms| Case { pattern, terms })
        })
    };
    SETS.iter().flat_map(of_set).collect()
}

impl Case {
    pub fn prove(&self) -> Result<ProvedCase> {
        let Terms { pace, slack, .. } = self.terms;
        prove(Site::of_pattern(self.pattern, self.terms)).map_err(|cause| {
            let (line, speed) = (self.pattern.line, pace.speed());
            anyhow!("res/run/patterns.txt:{line}: at speed {speed}, {slack} ticks off: {cause}")
        })
    }
}

/// Fails with every case that is not proved.
pub fn prove_all() -> Result<Vec<ProvedCase>> {
    let results: Vec<_> = cases().par_iter().map(Case::prove).collect();
    let faults: Vec<_> =
        results.iter().filter_map(|r| Some(r.as_ref().err()?.to_string())).collect();
    ensure!(faults.is_empty(), "{}", faults.join("\n"));
    results.into_iter().collect()
}

pub(super) fn prove(site: Site) -> Result<ProvedCase> {
    let Some(plan) = solver::solve(&site) else { bail!("there is no way through") };
    let throws = throws(&site);
    let mut onward = site.clone();
    (onward.terms, onward.ends_at_throw) = (Terms::fair(site.terms.pace), true);
    let mut latest = Plan::default();
    for &throw in &throws {
        onward.entries = vec![throw];
        if latest.flaw(&onward).is_some() {
            let x = throw.at.pixel();
            // Counted as in the file, whose first column is the rest.
            let doomed = || {
                anyhow!("there is no way on from a throw in column {} (x = {x})", x / COLUMN_WIDTH)
            };
            latest = solver::solve(&onward).ok_or_else(doomed)?;
        }
    }
    Ok(ProvedCase { site, plan, throws: throws.len() })
}

/// Every state that a bounce, a branch, a geyser or a kicker can leave a wolf in. It depends only on
/// the place, so a wolf is dropped on each half pixel from every height.
pub fn throws(site: &Site) -> Vec<Runner> {
    let throws = |column: &Column| {
        column.prey
            || column.shelf == Some(Shelf::Branch)
            || matches!(column.ground, Ground::Geyser | Ground::Kicker)
    };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for grains in 0..2 * (site.end + COLUMN_WIDTH) as u16 {
        let at = Distance(Pace::GRAIN * grains);
        if ![-COLUMN_WIDTH, 0, COLUMN_WIDTH]
            .iter()
            .any(|side| throws(site.track.at(at.pixel() + side)))
        {
            continue;
        }
        for feet in (0..208).step_by(3) {
            let mut body = Body::plummeting(pixels(feet));
            let events = body.step(Controls::default(), &site.track, at);
            let is_thrown = events.intersects(Events::THROWN) && !events.intersects(Events::DIED);
            if is_thrown && seen.insert(Runner { at, body }) {
                found.push(Runner { at, body });
            }
        }
    }
    found
}

/// Shows that the proof can fail: a frog can be jumped and a wall run under, but a bounce on the
/// frog ends in the wall.
pub fn refuse_a_doomed_bounce() -> Result<String> {
    let terms = Terms::fair(Pace::ALL[0]);
    let bare = Column::flat(START_LEVEL, terms.pace);
    let wall = Column { ceiling: START_LEVEL - pixels(32), ..bare };
    let site = |prey| {
        let frog = Column { hazard: Some(Hazard::Frog), prey, ..bare };
        Site::of_columns(START_LEVEL, [bare, frog, bare, bare, wall, bare].into_iter(), terms)
    };
    ensure!(
        prove(site(false)).is_ok(),
        "a frog before a wall is refused, though it cannot be bounced on"
    );
    match prove(site(true)) {
        Err(cause) if cause.to_string().contains("throw") => {
            Ok(format!("a frog just before a wall is refused: {cause}"))
        }
        _ => bail!("a bounce into a wall is accepted"),
    }
}
