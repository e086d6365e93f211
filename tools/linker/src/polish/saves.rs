//! GCC saves every register that a function uses. Where all callers are known, the function moves
//! to registers that none of them needs after the call, and saves only those that one does.

use super::{
    instruction::{Instruction, Op},
    lanes::Lanes,
    operand::{Operand, Register, Size},
    routine::{Line, Routine},
};

const PUSH: Operand = Operand::Falling(Register::STACK);
const POP: Operand = Operand::Rising(Register::STACK);

/// The registers that an instruction pushes or pops whole, by a bit for each.
fn moved(instruction: &Instruction, stack: &Operand) -> u16 {
    match (instruction.op, &instruction.operands[..]) {
        _ if instruction.fixed || instruction.size != Size::Long => 0,
        (Op::Store(list) | Op::Load(list), [memory]) if memory == stack => list,
        (Op::Move, [Operand::Register(it), memory] | [memory, Operand::Register(it)])
            if memory == stack =>
        {
            1 << it.0
        }
        _ => 0,
    }
}

/// `needed` are the registers that some caller reads after the call, and `arguments` the function's own.
pub fn trim(routine: &mut Routine, needed: Lanes, arguments: Lanes) {
    for exit in routine.code_mut().filter(|instruction| instruction.op == Op::Return) {
        exit.passes = exit.passes - (Lanes::KEPT - Lanes::registers(needed.list()));
    }
    let Some(arrival) = routine.lines.iter().position(|line| *line == Line::Arrival) else {
        return;
    };
    let pushes = |line: &Line| line.code().map_or(0, |instruction| moved(instruction, &PUSH));
    let pops = |line: &Line| line.code().map_or(0, |instruction| moved(instruction, &POP));
    let saved = routine.lines[..arrival].iter().fold(0, |saved, line| saved | pushes(line));
    // With a frame pointer, the saved registers lie at distances from it.
    if saved & !Lanes::KEPT.list() != 0 || routine.code().any(|it| it.op == Op::Link) {
        return;
    }
    let calls = routine.code().filter(|instruction| instruction.op == Op::Call);
    let pinned = calls.fold(arguments, |pinned, call| pinned | call.passes).list();
    let is_local = |it: &Operand| it.mentions(Register::STACK) && ![PUSH, POP].contains(it);
    let has_locals =
        routine.code().any(|it| it.as_step().is_none() && it.operands.iter().any(is_local));

    let (names, used) = rename(saved, pinned, needed.list());
    let kept = used & needed.list();
    // The locals stay as far from the stack pointer as they were.
    let freed = if has_locals { 4 * (saved.count_ones() - kept.count_ones()) as i32 } else { 0 };
    let room = |bytes| (bytes != 0).then(|| Instruction::step(Register::STACK, bytes));
    let (prologue, body) = routine.lines.split_at(arrival);
    let mut lines: Vec<_> = prologue.iter().filter(|line| pushes(line) == 0).cloned().collect();
    lines.extend(room(-freed).into_iter().chain(push(kept)).map(Line::Code));
    for run in body.chunk_by(|first, second| pops(first) != 0 && pops(second) != 0) {
        match run.iter().fold(0, |popped, line| popped | pops(line)) {
            0 => lines.extend(run.iter().map(|line| renamed(line.clone(), &names))),
            popped if popped == saved => {
                lines.extend(pop(kept).into_iter().chain(room(freed)).map(Line::Code))
            }
            _ => return,
        }
    }
    routine.lines = lines;
}

fn renamed(mut line: Line, names: &[Register; 16]) -> Line {
    let operands = line.code_mut().into_iter().flat_map(|code| &mut code.operands);
    operands.flat_map(Operand::registers_mut).for_each(|it| *it = names[usize::from(it.0)]);
    line
}

/// Each register's new name, and the list of those that the saved ones have become.
fn rename(saved: u16, pinned: u16, needed: u16) -> ([Register; 16], u16) {
    let mut names: [Register; 16] = std::array::from_fn(|number| Register(number as u8));
    let (mut used, mut free) = (saved, Lanes::KEPT.list() & !(saved | pinned | needed));
    for old in listed(saved & needed & !pinned) {
        if let Some(new) = listed(free).rfind(|new| new.is_data() == old.is_data()) {
            names[usize::from(old.0)] = new;
            (used, free) = (used ^ 1 << old.0 | 1 << new.0, free ^ 1 << new.0);
        }
    }
    (names, used)
}

fn listed(list: u16) -> impl DoubleEndedIterator<Item = Register> {
    Register::all().filter(move |register| list & 1 << register.0 != 0)
}

/// `movem` is the quicker from this many registers on.
const MANY: u32 = 3;

fn push(list: u16) -> Vec<Instruction> {
    if list.count_ones() >= MANY {
        return vec![Instruction::new(Op::Store(list), Size::Long, [PUSH])];
    }
    let one = |it| Instruction::new(Op::Move, Size::Long, [Operand::Register(it), PUSH]);
    listed(list).rev().map(one).collect()
}

fn pop(list: u16) -> Vec<Instruction> {
    if list.count_ones() >= MANY {
        return vec![Instruction::new(Op::Load(list), Size::Long, [POP])];
    }
    let one = |it| Instruction::new(Op::Move, Size::Long, [POP, Operand::Register(it)]);
    listed(list).map(one).collect()
}
