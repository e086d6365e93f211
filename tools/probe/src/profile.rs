//! Cycles by instruction, and by function.

use rimefang_toolchain::Symbol;
use std::{cmp::Reverse, collections::HashMap};

/// Each instruction that was run, with its cycles.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Consecutive instructions within 16 bytes share an entry, to keep this short.
    spans: Vec<(u32, u64)>,
}

impl Profile {
    pub(crate) fn add(&mut self, place: u32, cycles: u64) {
        match self.spans.last_mut() {
            Some((start, sum)) if place.wrapping_sub(*start) < 16 => *sum += cycles,
            _ => self.spans.push((place, cycles)),
        }
    }

    pub fn cycles(&self) -> u64 {
        self.spans.iter().map(|span| span.1).sum()
    }

    /// Adds another profile to this one.
    pub fn absorb(&mut self, other: &Self) {
        self.spans.extend(&other.spans);
        if self.spans.len() > 1 << 20 {
            self.spans.sort_unstable();
            let same_place = self.spans.chunk_by(|a, b| a.0 == b.0);
            self.spans = same_place
                .map(|spans| (spans[0].0, spans.iter().map(|span| span.1).sum()))
                .collect();
        }
    }

    /// The cycles of each function, the costliest first. What was inlined counts for its caller.
    pub fn by_function(&self, symbols: &[Symbol]) -> Vec<(String, u64)> {
        let functions: Vec<_> =
            symbols.iter().filter(|symbol| !symbol.name.contains("_table.")).collect();
        let mut totals = HashMap::<&str, u64>::new();
        for &(place, cycles) in &self.spans {
            let after = functions.partition_point(|symbol| symbol.address <= place);
            *totals
                .entry(functions[..after].last().map_or("?", |symbol| &symbol.name))
                .or_default() += cycles;
        }
        let mut totals: Vec<_> = totals
            .into_iter()
            .map(|(name, cycles)| (rimefang_gnu::readable(name), cycles))
            .collect();
        totals.sort_by_key(|(name, cycles)| (Reverse(*cycles), name.clone()));
        totals
    }
}
