//! Improves GCC's assembly with what GCC does not know: that words are quicker than longs, and which
//! registers each function's callers need. A function with anything unknown in it is left as it is.

mod bounds;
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

use crate::{c, ir};
use instruction::{ALWAYS, Op};
use lanes::Lanes;
use operand::{Register, Size};
use rayon::prelude::*;
use routine::{Flow, Line, Routine};
use saves::Saves;
use std::collections::HashMap;

/// How a function is called.
#[derive(Clone, Copy, Debug)]
struct Convention {
    arguments: Lanes,
    results: Lanes,
    returns: bool,
    /// Whether every call of it is a `jsr` that names it.
    private: bool,
}

pub struct Conventions<'a>(HashMap<&'a str, Convention>);

impl<'a> Conventions<'a> {
    /// C's own: arguments on the stack, and the place for a large result in a1.
    const USUAL: Convention = Convention {
        arguments: Lanes::whole(Register(9)),
        results: Lanes::registers(0x0103),
        returns: true,
        private: false,
    };

    pub fn new(functions: &[&'a ir::Function], known: &c::Symbols) -> Self {
        let convention = |function: &ir::Function| {
            let mut steps = function.blocks.iter().flatten();
            let returns = steps.any(|step| matches!(step.instruction.op, ir::Op::Return));
            let Some(places) = known.argument_registers(function) else {
                return Convention { returns, ..Self::USUAL };
            };
            let lanes = |(name, scalar): (&str, &ir::Scalar)| {
                let size = Size::ALL.into_iter().find(|&size| scalar.bits() <= 8 * size as u32);
                Register::named(name).zip(size).map_or(Lanes::ALL, |(it, size)| Lanes::of(it, size))
            };
            let all = |names: &[&str], scalars: &[ir::Scalar]| {
                names
                    .iter()
                    .copied()
                    .zip(scalars)
                    .map(lanes)
                    .fold(Lanes::NONE, |all, one| all | one)
            };
            Convention {
                arguments: all(&places, &function.signature.parameters),
                results: all(&["d0", "d1"], &function.signature.result),
                returns,
                private: true,
            }
        };
        Self(functions.iter().map(|it| (it.name.as_str(), convention(it))).collect())
    }

    fn of(&self, name: &str) -> Convention {
        self.0.get(name).copied().unwrap_or(Self::USUAL)
    }
}

/// A function in a listing, with the directives before it.
struct Part<'a> {
    before: &'a str,
    name: &'a str,
    text: &'a str,
    routine: Option<Routine>,
}

/// Cuts a listing into its functions, and what follows the last.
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

/// The listings of a whole program, improved.
pub fn polish(listings: &[String], conventions: &Conventions) -> Vec<String> {
    let mut files: Vec<_> = listings.par_iter().map(|it| parts(it, conventions)).collect();
    let mut all: Vec<_> = files.iter_mut().flat_map(|file| &mut file.0).collect();
    let numbers: HashMap<_, _> = all.iter().map(|part| part.name).zip(0..).collect();
    let callees = |part: &&mut Part| {
        let names = part.text.lines().filter_map(|line| line.trim().strip_prefix("jsr "));
        names.filter_map(|name| numbers.get(name.split('\t').next()?).copied()).collect()
    };
    let callees: Vec<Vec<usize>> = all.iter().map(callees).collect();
    let public = |part: &&mut Part| {
        if conventions.of(part.name).private { Lanes::NONE } else { Lanes::KEPT }
    };
    let mut needed: Vec<_> = all.iter().map(public).collect();
    let (order, recursive) = callers_first(&callees);
    recursive.into_iter().for_each(|number| needed[number] = Lanes::KEPT);

    for number in order {
        let part = &mut all[number];
        let Some(routine) = &mut part.routine else {
            callees[number].iter().for_each(|&callee| needed[callee] = Lanes::KEPT);
            continue;
        };
        allot_registers(routine, needed[number], conventions.of(part.name).arguments);
        for (line, live) in
            routine.lines.iter().zip(Flow::of(&routine.lines).live_after(&routine.lines))
        {
            let callee = line.code().and_then(|call| numbers.get(call.target()?));
            callee.into_iter().for_each(|&callee| needed[callee] |= live & Lanes::KEPT);
        }
    }
    files
        .into_par_iter()
        .map(|(parts, rest)| parts.into_iter().map(finish).collect::<String>() + rest)
        .collect()
}

/// `needed` are the registers that some caller reads after the call, and `arguments` the function's own.
fn allot_registers(routine: &mut Routine, needed: Lanes, arguments: Lanes) {
    for exit in routine.code_mut().filter(|instruction| instruction.op == Op::Return) {
        exit.passes = exit.passes - (Lanes::KEPT - Lanes::registers(needed.list()));
    }
    let saves = Saves::of(routine);
    let spare = saves.as_ref().map_or(Lanes::NONE, |saves| saves.spare(routine));
    hoist::hoist(&mut routine.lines, spare - Lanes::registers(arguments.list()));
    if let Some(saves) = saves {
        saves::trim(routine, saves, needed, arguments);
    }
}

/// The functions with each before those that it calls, and those for which that cannot be.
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
    let (mut passed, mut recursive) = (vec![false; callees.len()], Vec::new());
    for &number in &order {
        passed[number] = true;
        recursive.extend(callees[number].iter().filter(|&&callee| passed[callee]));
    }
    (order, recursive)
}

fn finish(Part { before, text, routine, .. }: Part) -> String {
    let Some(mut routine) = routine else { return [before, text].concat() };
    loops::test_at_foot(&mut routine.lines);
    narrow::by_uses(&mut routine.lines);
    pairs::join(&mut routine.lines);
    walk::walk(&mut routine.lines);
    leave_by_last_calls(&mut routine.lines);
    format!("{before}{routine}")
}

/// A call with nothing after it but the return becomes a jump.
fn leave_by_last_calls(lines: &mut [Line]) {
    let mut returns_next = false;
    for line in lines.iter_mut().rev().filter(|line| !matches!(line, Line::Label(_))) {
        if let Some(call) = line.code_mut().filter(|it| it.op == Op::Call && it.target().is_some())
            && returns_next
        {
            call.op = ALWAYS;
        }
        returns_next = line.code().is_some_and(|it| it.op == Op::Return);
    }
}
