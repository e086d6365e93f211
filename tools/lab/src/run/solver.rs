//! Finds a plan that no slip can spoil.
//!
//! It searches for a plan that gets a few attempts through, checks that against all attempts, and
//! adds any that fails to the few. Only the check need be right: a plan that the search misses
//! costs the game a phrase, never its fairness.

use super::{
    plan::{Attempt, MOST_EDGES, Plan},
    site::{Progress, Runner, Site},
};
use rustc_hash::FxHashSet;

/// How long the button is held for a hop, a full leap, and one between.
pub const HOLDS: [i16; 3] = [5, 22, 12];
/// Those, and some that ride a gust.
const GUST_HOLDS: [i16; 8] = [5, 22, 12, 35, 50, 65, 80, 100];
const MOST_ATTEMPTS: usize = 8;
/// Jumps in the air are tried on every so many ticks.
const AIR_STRIDE: usize = 3;

type Pack = heapless::Vec<Runner, MOST_ATTEMPTS>;

/// A plan that has passed `Plan::flaw`. Plans without a jump in the air are preferred.
pub fn solve(site: &Site) -> Option<Plan> {
    let (first, last) = (*site.entries.first()?, *site.entries.last()?);
    let earliest = Attempt { entry: first, lateness: [-site.terms.slack; _] };
    let mut attempts = vec![earliest, Attempt { entry: last, lateness: [site.terms.slack; _] }];
    for air_jumps in [false].into_iter().chain(site.terms.air_jumps.then_some(true)) {
        while let Some(plan) = search(site, &attempts, air_jumps) {
            match plan.flaw(site) {
                None => return Some(plan),
                Some(_) if attempts.len() == MOST_ATTEMPTS => return None,
                Some(attempt) => attempts.push(attempt),
            }
        }
    }
    None
}

/// A plan that gets these attempts through.
pub fn search(site: &Site, attempts: &[Attempt], air_jumps: bool) -> Option<Plan> {
    let seen = FxHashSet::default();
    let holds = if site.columns().any(|column| column.gust) { &GUST_HOLDS[..] } else { &HOLDS };
    let mut search = Search { site, attempts, air_jumps, holds, seen, edges: Vec::new() };
    let pack = attempts.iter().map(|attempt| attempt.entry).collect();
    search.finishes(pack, 0).then_some(Plan(search.edges))
}

struct Search<'a> {
    site: &'a Site,
    attempts: &'a [Attempt],
    air_jumps: bool,
    holds: &'static [i16],
    /// Moments on the ground from which all has been tried.
    seen: FxHashSet<(i16, Pack)>,
    edges: Vec<i16>,
}

impl Search<'_> {
    /// Waits as long as it can, and then tries a press at each moment before that, the last first.
    fn finishes(&mut self, mut pack: Pack, mut tick: i16) -> bool {
        let mut moments = Vec::new();
        let mut through = 0;
        'waiting: while !pack.is_empty() {
            if through == 0 {
                if pack.iter().all(|runner| runner.body.is_grounded()) {
                    if !self.seen.insert((tick, pack.clone())) {
                        break;
                    }
                    moments.push((tick, pack.clone(), self.holds));
                } else if self.air_jumps
                    && (tick as usize).is_multiple_of(AIR_STRIDE)
                    && pack.iter().all(|r| r.body.has_air_jump && !r.body.is_grounded())
                {
                    let is_gusty = self.holds.len() > HOLDS.len();
                    moments.push((
                        tick,
                        pack.clone(),
                        if is_gusty { self.holds } else { &HOLDS[..1] },
                    ));
                }
            }
            for index in (0..pack.len()).rev() {
                match self.site.step(&mut pack[index], false, false) {
                    Progress::Going => {}
                    Progress::Failed => break 'waiting,
                    Progress::Through => {
                        pack.remove(index);
                        through += 1;
                    }
                }
            }
            tick += 1;
        }
        pack.is_empty()
            || self.edges.len() < MOST_EDGES
                && moments.into_iter().rev().any(|(tick, pack, holds)| {
                    holds.iter().any(|&hold| self.finishes_after_press(pack.clone(), tick, hold))
                })
    }

    /// With a press whose earliest tick is `start`.
    fn finishes_after_press(&mut self, mut pack: Pack, start: i16, hold: i16) -> bool {
        let terms = self.site.terms;
        let hold = hold.max(terms.edge_gap());
        let (press, edge) = (start + terms.slack, self.edges.len());
        let end = press + hold + terms.slack + 1;
        for (runner, attempt) in pack.iter_mut().zip(self.attempts) {
            let held = press + attempt.lateness[edge]..press + hold + attempt.lateness[edge + 1];
            for tick in start..end {
                let progress = self.site.step(runner, tick == held.start, held.contains(&tick));
                if progress != Progress::Going {
                    return false;
                }
            }
        }
        self.edges.extend([press, press + hold]);
        let finishes = self.finishes(pack, end);
        if !finishes {
            self.edges.truncate(edge);
        }
        finishes
    }
}
