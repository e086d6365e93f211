//! One function's assembly, and the ways through it.

use super::{
    convention::{Convention, Conventions},
    effects::Effects,
    instruction::{ALWAYS, Instruction, Op},
    lanes::Lanes,
    operand::Operand,
};
use std::{collections::HashMap, fmt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Line {
    Code(Instruction),
    Label(String),
    /// The end of the prologue, in a function that takes its arguments in registers.
    Arrival,
    /// What follows a call that never returns.
    DeadEnd,
    /// A jump table's entry, or another directive.
    Other(String),
}

impl Line {
    pub const fn code(&self) -> Option<&Instruction> {
        if let Self::Code(instruction) = self { Some(instruction) } else { None }
    }

    pub const fn code_mut(&mut self) -> Option<&mut Instruction> {
        if let Self::Code(instruction) = self { Some(instruction) } else { None }
    }

    pub fn effects(&self) -> Effects {
        self.code().map(Effects::of).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub struct Routine {
    pub lines: Vec<Line>,
}

impl Routine {
    /// `None` if it holds anything whose effect is not known.
    pub fn parse(name: &str, text: &str, conventions: &Conventions) -> Option<Self> {
        // GCC puts `asm` between `#APP` and `#NO_APP`, and its comments after `|`.
        let (mut lines, mut fixed, mut repeats) = (Vec::new(), false, 0_i32);
        for line in text.lines().map(|line| line.split('|').next().unwrap_or_default().trim()) {
            if line.is_empty() || line.starts_with('#') {
                fixed = line == "#APP" || fixed && line != "#NO_APP";
            } else if line.contains(crate::c::ARRIVAL) {
                lines.push(Line::Arrival);
            } else if fixed && (line.contains([';', '\'', '"']) || line.contains("/*")) {
                // The line may hold several instructions, or the bar may have been no comment's.
                return None;
            } else if let Some(label) = line.strip_suffix(':').filter(|it| it.starts_with(".L")) {
                lines.push(Line::Label(label.to_owned()));
            } else if line.starts_with('.') {
                // Other directives in `asm` may be instructions in disguise.
                let nesting = i32::from(line.starts_with(".rept ")) - i32::from(line == ".endr");
                let harmless = !fixed || nesting != 0;
                repeats += nesting;
                lines.push(harmless.then(|| Line::Other(line.to_owned()))?);
            } else {
                let mut instruction = Instruction::parse(line)?;
                let callee = conventions.of(instruction.target().unwrap_or_default());
                if fixed {
                    (!hides_effects(&instruction, callee)).then(|| instruction.fix(line))?;
                }
                instruction.passes = passes(&instruction, conventions.of(name), callee);
                if repeats > 0 {
                    // It may run again or not at all, so what it writes must reach it too.
                    instruction.passes |= Effects::of(&instruction).writes;
                }
                let ends = instruction.op == Op::Call && !callee.returns;
                lines.push(Line::Code(instruction));
                lines.extend(ends.then_some(Line::DeadEnd));
            }
        }
        // A jump that should stay in the function, to a place that was not found.
        let is_lost = |(line, exits): (&Line, &Exits)| {
            let is_local = |it: &Instruction| it.op.jumps() && it.passes == Lanes::NONE;
            line.code().is_some_and(is_local) && exits.targets.is_empty()
        };
        let any_is_lost = lines.iter().zip(&Flow::of(&lines).0).any(is_lost);
        (!lines.is_empty() && !any_is_lost).then_some(Self { lines })
    }

    pub fn code(&self) -> impl Iterator<Item = &Instruction> {
        self.lines.iter().filter_map(Line::code)
    }

    pub fn code_mut(&mut self) -> impl Iterator<Item = &mut Instruction> {
        self.lines.iter_mut().filter_map(Line::code_mut)
    }
}

/// Whether, in `asm`, it may do what the rules cannot follow: jump over bytes or read them, keep
/// registers that a call may spoil, leave the frame, or name registers by a number.
fn hides_effects(Instruction { op, operands, .. }: &Instruction, callee: Convention) -> bool {
    match op {
        Op::Call => !callee.private,
        Op::Store(_) | Op::Load(_) | Op::Link | Op::Unlink | Op::Return => true,
        _ => op.jumps() || operands.iter().any(|it| matches!(it, Operand::Table(..))),
    }
}

/// What an instruction hands to code outside its function.
fn passes(instruction: &Instruction, own: Convention, callee: Convention) -> Lanes {
    let is_local = instruction.target().is_some_and(|label| label.starts_with(".L"))
        || matches!(instruction.operands[..], [Operand::Table(..)]);
    match instruction.op {
        Op::Call => callee.arguments,
        Op::Return => own.results | Lanes::KEPT,
        op if op.jumps() && !is_local => Lanes::ALL,
        _ => Lanes::NONE,
    }
}

impl fmt::Display for Routine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.lines.iter().try_for_each(|line| match line {
            Line::Code(instruction) => writeln!(out, "\t{instruction}"),
            Line::Label(label) => writeln!(out, "{label}:"),
            Line::Other(text) => writeln!(out, "\t{text}"),
            Line::Arrival | Line::DeadEnd => Ok(()),
        })
    }
}

/// Where control goes from one line.
#[derive(Clone, Debug, Default)]
pub struct Exits {
    pub falls_through: bool,
    pub targets: Vec<usize>,
}

/// The exits of each line.
pub struct Flow(pub Vec<Exits>);

impl Flow {
    pub fn of(lines: &[Line]) -> Self {
        let labels: HashMap<&str, usize> = (lines.iter().zip(0..))
            .filter_map(
                |(line, at)| if let Line::Label(it) = line { Some((&it[..], at)) } else { None },
            )
            .collect();
        let entry = |line: &Line| {
            let Line::Other(text) = line else { return None };
            labels.get(text.strip_prefix(".word ")?.split_once('-')?.0).copied()
        };
        let exits = |(at, line): (usize, &Line)| {
            let Line::Code(instruction) = line else {
                let falls_through = *line != Line::DeadEnd && at + 1 < lines.len();
                return Exits { falls_through, targets: Vec::new() };
            };
            let targets = if instruction.op == Op::Jump {
                // GCC puts a table right after its jump.
                let table = lines[at + 1..].iter().take_while(|line| line.code().is_none());
                table.filter_map(entry).collect()
            } else {
                Vec::from_iter(instruction.target().and_then(|label| labels.get(label)).copied())
            };
            let leaves = matches!(instruction.op, ALWAYS | Op::Jump | Op::Return);
            Exits { falls_through: !leaves && at + 1 < lines.len(), targets }
        };
        Self(lines.iter().enumerate().map(exits).collect())
    }

    pub fn successors(&self, at: usize) -> impl Iterator<Item = usize> {
        let Exits { falls_through, targets } = &self.0[at];
        falls_through.then_some(at + 1).into_iter().chain(targets.iter().copied())
    }

    /// For each line, the lanes that something after it may read.
    pub fn live_after(&self, lines: &[Line]) -> Vec<Lanes> {
        let effects: Vec<_> = lines.iter().map(Line::effects).collect();
        let (mut before, mut after) =
            (vec![Lanes::NONE; lines.len()], vec![Lanes::NONE; lines.len()]);
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for at in (0..lines.len()).rev() {
                after[at] = self.successors(at).fold(Lanes::NONE, |live, next| live | before[next]);
                let live = (after[at] - effects[at].writes) | effects[at].reads;
                changed |= std::mem::replace(&mut before[at], live) != live;
            }
        }
        after
    }
}
