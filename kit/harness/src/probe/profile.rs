//! Cycles by instruction, and by function.

use rimekit_toolchain::Symbol;
use std::{cmp::Reverse, collections::HashMap};

/// The address of each instruction that was run, with its cycles.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    steps: Vec<(u32, u64)>,
}

impl Profile {
    pub(crate) fn add(&mut self, place: u32, cycles: u64) {
        self.steps.push((place, cycles));
    }

    /// Of all instructions together.
    pub fn cycles(&self) -> u64 {
        self.steps.iter().map(|step| step.1).sum()
    }

    /// Adds another profile to this one.
    pub fn absorb(&mut self, other: &Self) {
        self.steps.extend(&other.steps);
        if self.steps.len() > 1 << 20 {
            self.steps = self.by_instruction().into_iter().collect();
        }
    }

    /// The cycles spent at each address.
    pub fn by_instruction(&self) -> HashMap<u32, u64> {
        let mut totals = HashMap::new();
        self.steps.iter().for_each(|&(place, cycles)| *totals.entry(place).or_default() += cycles);
        totals
    }

    /// The cycles of each function, the costliest first. What was inlined counts for its caller.
    pub fn by_function(&self, symbols: &[Symbol]) -> Vec<(String, u64)> {
        // The linker labels each jump table, and the code after it, inside their function.
        let functions: Vec<_> =
            symbols.iter().filter(|symbol| !symbol.name.contains("_table.")).collect();
        let mut totals = HashMap::<&str, u64>::new();
        for &(place, cycles) in &self.steps {
            let after = functions.partition_point(|symbol| symbol.address <= place);
            *totals
                .entry(functions[..after].last().map_or("?", |symbol| &symbol.name))
                .or_default() += cycles;
        }
        let mut totals: Vec<_> = totals
            .into_iter()
            .map(|(name, cycles)| (rimekit_toolchain::gnu::readable(name), cycles))
            .collect();
        totals.sort_by_key(|(name, cycles)| (Reverse(*cycles), name.clone()));
        totals
    }
}
