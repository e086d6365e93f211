//! Keeps the constants of small loops in registers that are free, which saves four cycles a use.

use super::{
    instruction::{ALWAYS, Instruction, Op},
    lanes::Lanes,
    operand::{Operand, Register, Size},
    routine::{Flow, Line},
};
use std::collections::BTreeSet;

/// A longer loop has too many ways through it to tell which constants are used.
const MOST_LINES: usize = 100;

/// A loop with one way in, by its lines.
struct Loop {
    head: usize,
    body: BTreeSet<usize>,
}

impl Loop {
    /// The lines that reach `from` without passing `head`, if those are few and only `head` leads to them.
    fn around(head: usize, from: usize, predecessors: &[Vec<usize>]) -> Option<BTreeSet<usize>> {
        let (mut body, mut due) = (BTreeSet::from([head]), vec![from]);
        while let Some(at) = due.pop() {
            if body.insert(at) {
                (at != 0 && body.len() <= MOST_LINES).then(|| due.extend(&predecessors[at]))?;
            }
        }
        Some(body)
    }

    fn at(head: usize, predecessors: &[Vec<usize>]) -> Option<Self> {
        let turns =
            predecessors[head].iter().filter_map(|&from| Self::around(head, from, predecessors));
        let body: BTreeSet<_> = turns.flatten().collect();
        (!body.is_empty()).then_some(Self { head, body })
    }
}

/// The constant of an instruction that would be quicker with it in a register, and whether an
/// address register would do.
fn constant(instruction: &Instruction) -> Option<(i32, bool)> {
    let &[Operand::Number(number), ref last] = &instruction.operands[..] else { return None };
    let (number, on_register) = (instruction.size.signed(number), last.register().is_some());
    let takes_address = match instruction.op {
        _ if instruction.fixed || last.address_register().is_some() => return None,
        Op::Add | Op::Sub if (1..=8).contains(&number) => return None,
        Op::Move if !on_register => true,
        Op::Compare if on_register => true,
        Op::Add | Op::Sub => on_register,
        Op::And | Op::Or | Op::Eor => false,
        _ => return None,
    };
    Some((number, takes_address && instruction.size != Size::Byte))
}

pub fn hoist(lines: &mut Vec<Line>) {
    let flow = Flow::of(lines);
    let mut predecessors = vec![Vec::new(); lines.len()];
    (0..lines.len()).for_each(|at| flow.successors(at).for_each(|to| predecessors[to].push(at)));
    let heads = (1..lines.len()).filter(|&at| predecessors[at].len() > 1);
    let mut loops: Vec<_> = heads.filter_map(|head| Loop::at(head, &predecessors)).collect();
    loops.sort_by_key(|it| it.body.len());

    let live = flow.live_after(lines);
    let (mut loads, mut done) = (Vec::new(), BTreeSet::new());
    for Loop { head, body } in loops {
        // Where a load can go for each way in: there is no room on a branch's own edge.
        let door = |&from: &usize| match lines[from].code() {
            Some(jump) if jump.op == ALWAYS => Some(from),
            _ => (!flow.0[from].targets.contains(&head)).then_some(head),
        };
        let outside = predecessors[head].iter().filter(|from| !body.contains(from));
        let Some(doors) = outside.map(door).collect::<Option<Vec<_>>>() else { continue };
        let calls = body.iter().filter_map(|&at| lines[at].code()).any(|it| it.op == Op::Call);
        if calls || live[head].meets(Lanes::FLAGS) || !body.is_disjoint(&done) {
            continue;
        }
        let busy =
            body.iter().fold(Lanes::NONE, |busy, &at| busy | live[at] | lines[at].effects().writes);
        for load in take_constants(lines, &body, busy) {
            loads.extend(doors.iter().map(|&door| (door, load.clone())));
        }
        done.extend(body);
    }
    loads.sort_by_key(|load| std::cmp::Reverse(load.0));
    loads.into_iter().for_each(|(door, load)| lines.insert(door, Line::Code(load)));
}

/// Puts registers that are not `busy` in place of constants, and returns what loads them.
fn take_constants(lines: &mut [Line], body: &BTreeSet<usize>, busy: Lanes) -> Vec<Instruction> {
    let mut free: Vec<_> = Register::all().filter(|&register| !busy.touches(register)).collect();
    let uses: Vec<_> =
        body.iter().filter_map(|&at| Some((at, constant(lines[at].code()?)?))).collect();
    let mut numbers: Vec<i32> = uses.iter().map(|(_, (number, _))| *number).collect();
    let uses_of = |wanted: i32| uses.iter().filter(move |(_, (number, _))| *number == wanted);
    numbers.sort_by_key(|&number| (std::cmp::Reverse(uses_of(number).count()), number));
    numbers.dedup();
    let mut loads = Vec::new();
    for number in numbers {
        let takes_address = uses_of(number).all(|(_, (_, takes_address))| *takes_address);
        let Some(found) = free.iter().rposition(|it| takes_address || it.is_data()) else {
            continue;
        };
        let register = Operand::Register(free.remove(found));
        for instruction in uses_of(number).map(|(at, _)| *at) {
            lines[instruction]
                .code_mut()
                .into_iter()
                .for_each(|it| it.operands[0] = register.clone());
        }
        let is_short = register.address_register().is_some() && i16::try_from(number).is_ok();
        let size = if is_short { Size::Word } else { Size::Long };
        loads.push(Instruction::new(Op::Move, size, [Operand::Number(number), register]));
    }
    loads
}
