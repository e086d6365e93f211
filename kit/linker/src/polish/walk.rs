//! Has moves step their own pointer, in place of offsets and one step at the end. `(a0)+` costs
//! four cycles less than `4(a0)`, but GCC folds all steps of a loop into one.

use super::{
    effects::Effects,
    instruction::{Instruction, Op},
    operand::{Operand, Register, Size},
    routine::{Flow, Line},
};
use std::ops::Range;

/// A use of memory at an offset from the pointer.
#[derive(Clone, Copy)]
struct Access {
    line: usize,
    operand: usize,
    offset: i32,
    size: Size,
}

/// From this many moves in a row, one step to their start is earned back.
const WORTH_A_STEP: usize = 3;
/// With `(a0)+`, these step it by their size.
const STEPPERS: [Op; 9] =
    [Op::Move, Op::Add, Op::Sub, Op::And, Op::Or, Op::Eor, Op::Compare, Op::Test, Op::Clear];

impl Access {
    const fn end(self) -> i32 {
        self.offset + self.size as i32
    }
}

pub fn walk(lines: &mut Vec<Line>) {
    step_after_last_use(lines);
    let mut at = 0;
    while at < lines.len() {
        let step = lines[at].code().filter(|it| !it.is_fixed()).and_then(Instruction::as_step);
        let Some((pointer, bytes)) = step.filter(|it| it.0 != Register::STACK && it.1 > 0) else {
            at += 1;
            continue;
        };
        let accesses = accesses_before(&lines[..at], pointer);
        let (middle, gap) = split(&accesses, bytes);
        for (index, access) in accesses.iter().enumerate() {
            let Some(instruction) = lines[access.line].code_mut() else { continue };
            instruction.operands[access.operand] = if middle.contains(&index) {
                Operand::Memory { base: pointer, offset: access.offset - gap.start, index: None }
            } else {
                Operand::Rising(pointer)
            };
        }
        // What is left of the step goes after the middle.
        lines.remove(at);
        if !gap.is_empty() {
            let place = accesses.get(middle.end).map_or(at, |first| first.line);
            lines.insert(place, Line::Code(Instruction::step(pointer, gap.end - gap.start)));
            at += 1;
        }
    }
}

/// Sets aside the accesses that follow each other from the start of a step of so many bytes, and
/// those that do up to its end. Returns which are left in the middle, and the bytes not stepped
/// over. A byte would leave the pointer odd, where the checks on the linked code could not follow
/// it.
fn split(accesses: &[Access], bytes: i32) -> (Range<usize>, Range<i32>) {
    let (mut middle, mut gap) = (0..accesses.len(), 0..bytes);
    while let [first, ..] = accesses[middle.clone()]
        && first.size != Size::Byte
        && first.offset == gap.start
        && first.end() <= gap.end
    {
        (middle.start, gap.start) = (middle.start + 1, first.end());
    }
    while let [.., last] = accesses[middle.clone()]
        && last.size != Size::Byte
        && last.end() == gap.end
        && last.offset >= gap.start
    {
        (middle.end, gap.end) = (middle.end - 1, last.offset);
    }
    (middle, gap)
}

/// A pointer that is not needed again may as well be stepped past a row of moves.
fn step_after_last_use(lines: &mut Vec<Line>) {
    let live_after = Flow::of(lines).live_after(lines);
    for at in (0..lines.len()).rev() {
        let Some(instruction) = lines[at].code() else { continue };
        let spent = instruction.operands.iter().find_map(|operand| match *operand {
            Operand::Memory { base, .. } if !live_after[at].touches(base) => Some(base),
            _ => None,
        });
        let Some(pointer) = spent.filter(|&it| it != Register::STACK) else { continue };
        let accesses = accesses_before(&lines[..=at], pointer);
        let in_a_row = |moves: &[Access; WORTH_A_STEP]| {
            moves.iter().all(|it| it.size != Size::Byte)
                && moves.is_sorted_by(|first, next| first.end() == next.offset)
        };
        if let Some([.., last]) = accesses.last_chunk().filter(|moves| in_a_row(moves)) {
            lines.insert(at + 1, Line::Code(Instruction::step(pointer, last.end())));
        }
    }
}

/// In order, back to where control may enter or leave, or the pointer is used in another way. A
/// word at an odd offset must stay there, for the checks on the linked code to find.
fn accesses_before(lines: &[Line], pointer: Register) -> Vec<Access> {
    let mut accesses = Vec::new();
    for (line, instruction) in
        lines.iter().enumerate().rev().map_while(|(at, it)| Some((at, it.code()?)))
    {
        let &Instruction { op, size, ref operands, .. } = instruction;
        let can_step = STEPPERS.contains(&op);
        let goes_on = can_step || !Effects::of(instruction).lasting;
        let mut uses = operands.iter().enumerate().filter(|(_, it)| it.mentions(pointer));
        match (uses.next(), uses.next()) {
            _ if instruction.is_fixed() || !goes_on => break,
            (None, _) => {}
            (Some((operand, &Operand::Memory { offset: offset @ 0.., index: None, .. })), None)
                if can_step && (size == Size::Byte || offset % 2 == 0) =>
            {
                accesses.push(Access { line, operand, offset, size })
            }
            _ => break,
        }
    }
    accesses.reverse();
    accesses
}
