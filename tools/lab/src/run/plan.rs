//! Plans for the one button, and the exhaustive check on which the proof rests.

use super::site::{Progress, Runner, Site};

pub const MOST_EDGES: usize = 10;

/// The ticks after the handover at which the button goes down, up, down and so on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Plan(pub Vec<i16>);

/// One way to carry a plan out: where the wolf enters, and how late each edge is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attempt {
    pub entry: Runner,
    pub lateness: [i16; MOST_EDGES],
}

impl Plan {
    /// Whether the button is pressed, and whether it is held, in a tick of an attempt.
    pub fn button(&self, lateness: &[i16], tick: i16) -> (bool, bool) {
        let edges = self.0.iter().zip(lateness).map(|(edge, late)| edge + late);
        let hold = edges.clone().filter(|&edge| edge <= tick).count() % 2 == 1;
        (hold && edges.into_iter().any(|edge| edge == tick), hold)
    }

    /// Tries every entry with every slip of every edge, and returns an attempt that fails, if any.
    ///
    /// Attempts that have come to the same state are followed once, which keeps this quick.
    pub fn flaw(&self, site: &Site) -> Option<Attempt> {
        let spaced = self.0.is_sorted_by(|edge, next| next - edge >= site.terms.edge_gap());
        assert!(
            spaced && self.0.first().is_none_or(|&first| first >= site.terms.slack),
            "{self:?}"
        );
        site.entries.iter().find_map(|&entry| self.flaw_from(site, entry))
    }

    fn flaw_from(&self, site: &Site, entry: Runner) -> Option<Attempt> {
        let slack = site.terms.slack;
        // Each strand is a wolf, the edges behind it, and how it got there.
        let mut strands = vec![(entry, 0, Attempt { entry, lateness: [slack; _] })];
        let mut next: Vec<(Runner, usize, Attempt)> = Vec::new();
        for tick in 0.. {
            for &(runner, done, attempt) in &strands {
                let late = self.0.get(done).map_or(i16::MIN, |edge| tick - edge);
                let choices = [(late < slack, false), (late >= -slack, true)];
                for (_, flips) in choices.into_iter().filter(|(possible, _)| *possible) {
                    let (mut runner, mut attempt) = (runner, attempt);
                    if flips {
                        attempt.lateness[done] = late;
                    }
                    let done = done + usize::from(flips);
                    let hold = done % 2 == 1;
                    match site.step(&mut runner, flips && hold, hold) {
                        Progress::Through if done == self.0.len() && !hold => {}
                        Progress::Going if next.iter().any(|s| s.0 == runner && s.1 == done) => {}
                        Progress::Going => next.push((runner, done, attempt)),
                        _ => return Some(attempt),
                    }
                }
            }
            std::mem::swap(&mut strands, &mut next);
            next.clear();
            if strands.is_empty() {
                break;
            }
        }
        None
    }
}
