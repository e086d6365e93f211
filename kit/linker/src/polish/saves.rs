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
        _ if instruction.is_fixed() || instruction.size != Size::Long => 0,
        (Op::Store(list) | Op::Load(list), [memory]) if memory == stack => list,
        (Op::Move, [Operand::Register(it), memory] | [memory, Operand::Register(it)])
            if memory == stack =>
        {
            1 << it.0
        }
        _ => 0,
    }
}

fn pushes(line: &Line) -> u16 {
    line.code().map_or(0, |instruction| moved(instruction, &PUSH))
}

fn pops(line: &Line) -> u16 {
    line.code().map_or(0, |instruction| moved(instruction, &POP))
}

fn steps_stack(line: &Line) -> bool {
    line.code().and_then(Instruction::as_step).is_some_and(|(it, _)| it == Register::STACK)
}

/// What a function saves, if that is in a form that can be changed.
pub struct Saves {
    saved: u16,
    has_locals: bool,
}

impl Saves {
    pub fn of(routine: &Routine) -> Option<Self> {
        let arrival = routine.lines.iter().position(|line| *line == Line::Arrival)?;
        // The prologue makes room for locals, and then only saves.
        let mut saves = routine.lines[..arrival].iter().skip_while(|line| steps_stack(line));
        let saved = saves.try_fold(0, |saved, it| (pushes(it) != 0).then(|| saved | pushes(it)))?;
        let is_local = |it: &Operand| it.mentions(Register::STACK) && ![PUSH, POP].contains(it);
        let has_locals =
            routine.code().any(|it| it.as_step().is_none() && it.operands.iter().any(is_local));
        let is_plain =
            saved != 0 && saved & !Lanes::KEPT.list() == 0 && exits_pop(&routine.lines, saved);
        is_plain.then_some(Self { saved, has_locals })
    }

    /// The registers that the function may take up as well, since `trim` can save them.
    pub fn spare(&self, routine: &Routine) -> Lanes {
        let calls = routine.code().filter(|instruction| instruction.op == Op::Call);
        let taken = calls.fold(Lanes::registers(self.saved), |taken, call| taken | call.passes);
        if self.has_locals { Lanes::NONE } else { Lanes::KEPT - taken.whole_registers() }
    }
}

/// Cuts lines into runs of pops, each with its registers, and other lines.
fn restores(lines: &[Line]) -> impl Iterator<Item = (&[Line], u16)> {
    let runs = lines.chunk_by(|first, second| pops(first) != 0 && pops(second) != 0);
    runs.map(|run| (run, run.iter().fold(0, |popped, line| popped | pops(line))))
}

/// Whether each way out pops just the `saved` registers, and no other line pops any.
fn exits_pop(lines: &[Line], saved: u16) -> bool {
    let leaves =
        |it: &Instruction| it.op == Op::Return || it.op.jumps() && it.passes != Lanes::NONE;
    let mut just_popped = 0;
    restores(lines).filter(|(run, _)| !steps_stack(&run[0])).all(|(run, popped)| {
        let due = if run[0].code().is_some_and(leaves) { saved } else { 0 };
        std::mem::replace(&mut just_popped, popped) == due
    })
}

/// Saves those of the `needed` registers that the function cannot do without.
pub fn trim(
    routine: &mut Routine,
    Saves { saved, has_locals }: Saves,
    needed: Lanes,
    arguments: Lanes,
) {
    let calls = routine.code().filter(|instruction| instruction.op == Op::Call);
    // Arguments, its own and its callees', must be where they are expected.
    let pinned = calls.fold(arguments, |pinned, call| pinned | call.passes).list();
    let body = routine.lines.iter().filter(|line| pops(line) == 0);
    let written = body.fold(Lanes::NONE, |written, line| written | line.effects().writes);
    let (names, used) = rename((written & Lanes::KEPT).list(), pinned, needed.list());
    // With locals there is room only for those that GCC saved. Any other was taken for a loop's
    // constant where it was dead, so on a way that never returns.
    let kept = used & needed.list() & if has_locals { saved } else { u16::MAX };
    // The locals stay as far from the stack pointer as they were.
    let freed = if has_locals { 4 * (saved.count_ones() - kept.count_ones()) as i32 } else { 0 };
    let room = |bytes| (bytes != 0).then(|| Instruction::step(Register::STACK, bytes));
    let (mut lines, mut arrived) = (Vec::new(), false);
    for (run, popped) in restores(&routine.lines) {
        match run {
            [Line::Arrival] => {
                arrived = true;
                lines.extend(room(-freed).into_iter().chain(push(kept)).map(Line::Code));
            }
            [line] if !arrived && pushes(line) != 0 => {}
            [line] if popped == 0 => lines.push(renamed(line.clone(), &names)),
            _ => lines.extend(pop(kept).into_iter().chain(room(freed)).map(Line::Code)),
        }
    }
    routine.lines = lines;
}

fn renamed(mut line: Line, names: &[Register; 16]) -> Line {
    line.code_mut().into_iter().for_each(|instruction| instruction.rename(names));
    line
}

/// Moves written registers that a caller needs to ones that none does, while those last. Returns
/// each register's new name, and the list of those that the written ones have become.
fn rename(written: u16, pinned: u16, needed: u16) -> ([Register; 16], u16) {
    let mut names: [Register; 16] = std::array::from_fn(|number| Register(number as u8));
    let (mut used, mut free) = (written, Lanes::KEPT.list() & !(written | pinned | needed));
    for old in listed(written & needed & !pinned) {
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
