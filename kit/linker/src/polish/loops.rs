//! Finds the small loops of a function, and moves each one's test to its foot.

use super::{
    instruction::{ALWAYS, Instruction, Op},
    operand::{Operand, Size},
    routine::{Flow, Line},
};
use std::{collections::BTreeSet, ops::Range};

/// A longer loop has too many ways through it to tell what is worth doing.
const MOST_LINES: usize = 100;
/// The longest test that is copied, before its branch.
const MOST_COPIED: usize = 3;
const OPPOSITES: [[&str; 2]; 7] = [
    ["eq", "ne"],
    ["mi", "pl"],
    ["cc", "cs"],
    ["vc", "vs"],
    ["hi", "ls"],
    ["ge", "lt"],
    ["gt", "le"],
];

/// A loop that calls nothing and is entered only at its head, by the numbers of its lines.
pub struct Loop {
    pub head: usize,
    pub body: BTreeSet<usize>,
    /// The lines that lead into it.
    pub entries: Vec<usize>,
}

/// The lines that reach `from` without passing `head`, if those are few and only `head` leads to
/// them.
fn around(head: usize, from: usize, predecessors: &[Vec<usize>]) -> Option<BTreeSet<usize>> {
    let (mut body, mut due) = (BTreeSet::from([head]), vec![from]);
    while let Some(at) = due.pop() {
        if body.insert(at) {
            // The first line is reached from the callers, and so not only through `head`.
            if at == 0 || body.len() > MOST_LINES {
                return None;
            }
            due.extend(&predecessors[at]);
        }
    }
    Some(body)
}

/// The loops that hold no other.
pub fn innermost(lines: &[Line], flow: &Flow) -> Vec<Loop> {
    let mut predecessors = vec![Vec::new(); lines.len()];
    (0..lines.len()).for_each(|at| flow.successors(at).for_each(|to| predecessors[to].push(at)));
    let loop_at = |head: usize| {
        let sources = predecessors[head].iter().copied();
        let turns = sources.clone().filter_map(|from| around(head, from, &predecessors));
        let body: BTreeSet<_> = turns.flatten().collect();
        let calls = body.iter().filter_map(|&at| lines[at].code()).any(|it| it.op == Op::Call);
        let entries = sources.filter(|from| !body.contains(from)).collect();
        (!body.is_empty() && !calls).then_some(Loop { head, body, entries })
    };
    // Nothing leads into a loop on the first line, though the function's callers do.
    let heads = (1..lines.len()).filter(|&at| predecessors[at].len() > 1);
    let mut loops: Vec<_> = heads.filter_map(loop_at).collect();
    loops.sort_by_key(|it| it.body.len());
    let mut taken = BTreeSet::new();
    loops.retain(|it| {
        let is_innermost = it.body.is_disjoint(&taken);
        taken.extend(&it.body);
        is_innermost
    });
    loops
}

/// A jump to the short test that ends a loop becomes a copy of that test, and so is saved:
///
/// ```text
/// top: test; jeq out; body; jra top
/// top: test; jeq out; again: body; test; jne again; jra out
/// ```
pub fn test_at_foot(lines: &mut Vec<Line>) {
    let flow = Flow::of(lines);
    let loops = innermost(lines, &flow);
    let mut edits: Vec<_> =
        loops.iter().filter_map(|it| copy_test(lines, &flow, &it.body)).flatten().collect();
    edits.sort_by_key(|(place, _)| std::cmp::Reverse((place.start, place.end)));
    edits.into_iter().for_each(|(place, new)| drop(lines.splice(place, new)));
}

/// Some lines, and what takes their place.
type Edit = (Range<usize>, Vec<Line>);

fn copy_test(lines: &[Line], flow: &Flow, body: &BTreeSet<usize>) -> Option<[Edit; 2]> {
    let jumps_back = |&at: &usize| {
        lines[at].code().is_some_and(|it| it.op == ALWAYS) && flow.0[at].targets[0] < at
    };
    // Of several, the first ends the usual way through.
    let jump = body.iter().copied().find(jumps_back)?;
    let top = flow.0[jump].targets[0];
    let Line::Label(name) = &lines[top] else { return None };
    let start = (top..jump).find(|&at| lines[at].code().is_some())?;
    let is_plain =
        |at: usize| lines[at].code().is_some_and(|it| !it.is_fixed() && it.target().is_none());
    let test = (start..jump).take(MOST_COPIED + 1).find(|&at| !is_plain(at))?;
    let branch = lines[test].code()?;
    let Op::Branch(condition) = branch.op else { return None };
    if flow.0[test].targets.iter().any(|target| body.contains(target)) {
        return None;
    }
    let again = format!("{name}_again");
    let turn = Op::Branch(opposite(condition)?);
    let turn = Instruction::new(turn, Size::Long, [Operand::Other(again.clone())]);
    let ending = [turn, Instruction { op: ALWAYS, ..branch.clone() }].map(Line::Code);
    Some([
        (jump..jump + 1, [&lines[start..test], &ending].concat()),
        (test + 1..test + 1, vec![Line::Label(again)]),
    ])
}

fn opposite(condition: &str) -> Option<&'static str> {
    let pair = OPPOSITES.into_iter().find(|pair| pair.contains(&condition))?;
    pair.into_iter().find(|&other| other != condition)
}
