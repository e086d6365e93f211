//! Improves GCC's assembly with what GCC does not know: that words are quicker than longs, and
//! which registers each function's callers need. A function with anything unknown in it is left as
//! it is.

mod bounds;
mod convention;
mod effects;
mod hoist;
mod instruction;
mod lanes;
mod loops;
mod narrow;
mod operand;
mod pairs;
mod routine;
mod saves;
#[cfg(test)]
mod tests;
mod walk;

pub use convention::Conventions;
use instruction::{ALWAYS, Op};
use lanes::Lanes;
use rayon::prelude::*;
use routine::{Flow, Line, Routine};
use saves::Saves;
use std::collections::HashMap;

/// The listings of a whole program, improved.
pub fn polish(listings: &[String], conventions: &Conventions) -> Vec<String> {
    let mut files: Vec<_> = listings.par_iter().map(|it| parts(it, conventions)).collect();
    share_registers(files.iter_mut().flat_map(|(parts, _)| parts).collect(), conventions);
    files
        .into_par_iter()
        .map(|(parts, rest)| parts.into_iter().map(finish).collect::<String>() + rest)
        .collect()
}

/// A function in a listing, with the directives before it.
struct Part<'a> {
    before: &'a str,
    name: &'a str,
    text: &'a str,
    /// `None` if the text must stay as it is.
    routine: Option<Routine>,
}

impl Part<'_> {
    /// From the text, since a function that is not understood has callees too.
    fn callees(&self) -> impl Iterator<Item = &str> {
        let calls = self.text.lines().filter_map(|line| line.trim().strip_prefix("jsr "));
        calls.filter_map(|operand| operand.split('\t').next())
    }
}

/// Cuts a listing into its functions, each simplified on its own, and what follows the last.
fn parts<'a>(mut listing: &'a str, conventions: &Conventions) -> (Vec<Part<'a>>, &'a str) {
    const OPENING: &str = ", @function\n";
    let mut parts = Vec::new();
    while let Some((head, rest)) = listing.split_once(OPENING)
        && let Some((name, rest)) = rest.split_once(":\n")
        && let Some(length) = rest.find(&format!("\t.size\t{name},"))
    {
        let before = &listing[..head.len() + OPENING.len() + name.len() + ":\n".len()];
        let text = &rest[..length];
        let mut routine = Routine::parse(name, text, conventions);
        routine.iter_mut().for_each(|routine| simplify(&mut routine.lines));
        parts.push(Part { before, name, text, routine });
        listing = &rest[length..];
    }
    (parts, listing)
}

fn simplify(lines: &mut Vec<Line>) {
    narrow::by_values(lines);
    while narrow::by_uses(lines) {}
    pairs::join(lines);
}

/// Settles each function's registers after those of all its callers, which tells what they need
/// kept.
fn share_registers(mut parts: Vec<&mut Part>, conventions: &Conventions) {
    let numbers: HashMap<_, _> = parts.iter().map(|part| part.name).zip(0..).collect();
    let number_of = |name: &str| numbers.get(name).copied();
    let callees: Vec<Vec<usize>> =
        parts.iter().map(|part| part.callees().filter_map(number_of).collect()).collect();
    let (order, called_back) = callers_first(&callees);
    // A caller that is not known, or that is settled too late, may need any register.
    let keeps_all = |number: usize| {
        !conventions.of(parts[number].name).private || called_back.contains(&number)
    };
    let mut needed: Vec<_> =
        (0..parts.len()).map(|it| if keeps_all(it) { Lanes::KEPT } else { Lanes::NONE }).collect();

    for number in order {
        let part = &mut parts[number];
        let Some(routine) = &mut part.routine else {
            callees[number].iter().for_each(|&callee| needed[callee] = Lanes::KEPT);
            continue;
        };
        allot_registers(routine, needed[number], conventions.of(part.name).arguments);
        // What this function's callers need, and it does not save, is live across its calls too.
        let live_after = Flow::of(&routine.lines).live_after(&routine.lines);
        for (line, live) in routine.lines.iter().zip(live_after) {
            if let Some(callee) = line.code().and_then(|call| number_of(call.target()?)) {
                needed[callee] |= live & Lanes::KEPT;
            }
        }
    }
}

/// `needed` are the registers that some caller reads after the call, and `arguments` the function's
/// own.
fn allot_registers(routine: &mut Routine, needed: Lanes, arguments: Lanes) {
    for exit in routine.code_mut().filter(|instruction| instruction.op == Op::Return) {
        exit.passes = exit.passes - (Lanes::KEPT - needed.whole_registers());
    }
    let saves = Saves::of(routine);
    let spare = saves.as_ref().map_or(Lanes::NONE, |saves| saves.spare(routine));
    hoist::hoist(&mut routine.lines, spare - arguments.whole_registers());
    if let Some(saves) = saves {
        saves::trim(routine, saves, needed, arguments);
    }
}

/// The functions with each before those that it calls, and those that recursion puts before a
/// caller.
fn callers_first(callees: &[Vec<usize>]) -> (Vec<usize>, Vec<usize>) {
    fn visit(number: usize, callees: &[Vec<usize>], seen: &mut [bool], order: &mut Vec<usize>) {
        if !std::mem::replace(&mut seen[number], true) {
            callees[number].iter().for_each(|&callee| visit(callee, callees, seen, order));
            order.push(number);
        }
    }
    let (mut seen, mut order) = (vec![false; callees.len()], Vec::new());
    (0..callees.len()).for_each(|number| visit(number, callees, &mut seen, &mut order));
    order.reverse();
    let (mut passed, mut called_back) = (vec![false; callees.len()], Vec::new());
    for &number in &order {
        passed[number] = true;
        called_back.extend(callees[number].iter().filter(|&&callee| passed[callee]));
    }
    (order, called_back)
}

/// No step here may write a register that a caller needs, or read one that a callee now spoils.
fn finish(Part { before, text, routine, .. }: Part) -> String {
    let Some(mut routine) = routine else { return [before, text].concat() };
    loops::test_at_foot(&mut routine.lines);
    narrow::by_uses(&mut routine.lines);
    pairs::join(&mut routine.lines);
    walk::walk(&mut routine.lines);
    leave_by_last_calls(&mut routine.lines);
    format!("{before}{routine}")
}

/// A call with nothing after it but the return becomes a jump. It has no arguments on the stack, or
/// they would be popped in between.
fn leave_by_last_calls(lines: &mut [Line]) {
    let mut returns_next = false;
    for line in lines.iter_mut().rev().filter(|line| !matches!(line, Line::Label(_))) {
        if let Some(call) = line.code_mut().filter(|it| it.op == Op::Call && it.target().is_some())
            && returns_next
        {
            (call.op, call.written) = (ALWAYS, None);
        }
        returns_next = line.code().is_some_and(|it| it.op == Op::Return);
    }
}
