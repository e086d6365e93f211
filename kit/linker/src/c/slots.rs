//! Lays out a function's locals, so that those that are never in use together share their bytes.

use crate::ir::{Function, Local, Op, Operand, Step};
use std::{cmp::Reverse, collections::BTreeSet, collections::HashMap};

/// Where the locals whose lifetimes are marked lie in one array. The others have room of their own.
#[derive(Debug, Default)]
pub struct Slots {
    /// All even.
    pub offsets: HashMap<Local, u32>,
    pub bytes: u32,
}

/// The bytes that a local needs to find its alignment, on a stack that is only 2-aligned.
pub const fn spare_bytes(align: u32) -> u32 {
    align.saturating_sub(2)
}

/// The local whose lifetime a step begins (true) or ends.
fn marker(step: &Step) -> Option<(usize, bool)> {
    match (&step.instruction.op, &step.instruction.operands[..]) {
        (&Op::Lifetime { begins }, &[Operand::Local(Local(local))]) => Some((local, begins)),
        _ => None,
    }
}

impl Slots {
    pub fn of(function: &Function) -> Self {
        let clashes = clashes(function);
        let size = |step: &Step| match step.instruction.op {
            Op::Alloca { size, align } if clashes.contains_key(&step.local.0) => {
                Some((step.local, (size.max(1) + spare_bytes(align)).next_multiple_of(2)))
            }
            _ => None,
        };
        let mut locals: Vec<_> = function.steps().filter_map(size).collect();
        locals.sort_by_key(|&(_, size)| Reverse(size));

        // The largest first, each in the lowest gap between those that it clashes with.
        let (mut slots, mut placed) = (Self::default(), Vec::<(u32, u32, usize)>::new());
        for (local, size) in locals {
            let mut offset = 0;
            for &(start, end, _) in placed.iter().filter(|it| clashes[&local.0].contains(&it.2)) {
                if start < offset + size {
                    offset = offset.max(end);
                }
            }
            let place = placed.partition_point(|it| it.0 <= offset);
            placed.insert(place, (offset, offset + size, local.0));
            slots.offsets.insert(local, offset);
            slots.bytes = slots.bytes.max(offset + size);
        }
        slots
    }
}

/// For each local whose lifetime begins somewhere, those that may be in use with it. Of two that
/// are, one began while the other was in use.
fn clashes(function: &Function) -> HashMap<usize, BTreeSet<usize>> {
    let markers: Vec<Vec<_>> =
        function.blocks.iter().map(|block| block.iter().filter_map(marker).collect()).collect();
    let mut clashes: HashMap<usize, BTreeSet<usize>> = HashMap::new();
    if markers.iter().all(Vec::is_empty) {
        return clashes;
    }
    let mut at_entry: Vec<Option<BTreeSet<usize>>> = vec![None; function.blocks.len()];
    at_entry[0] = Some(BTreeSet::new());
    let mut due = BTreeSet::from([0]);
    while let Some(block) = due.pop_first() {
        let mut in_use = at_entry[block].clone().unwrap_or_default();
        for &(local, begins) in &markers[block] {
            in_use.remove(&local);
            if begins {
                clashes.entry(local).or_default().extend(&in_use);
                in_use
                    .iter()
                    .for_each(|&other| _ = clashes.entry(other).or_default().insert(local));
                in_use.insert(local);
            }
        }
        for next in function.successors(block) {
            if !at_entry[next.0].as_ref().is_some_and(|known| known.is_superset(&in_use)) {
                at_entry[next.0].get_or_insert_default().extend(&in_use);
                due.insert(next.0);
            }
        }
    }
    clashes
}
