//! Keeps the constants of small loops in registers that are free, which saves four cycles a use.

use super::{
    instruction::{ALWAYS, Instruction, Op},
    lanes::Lanes,
    loops::{Loop, innermost},
    operand::{Operand, Register, Size},
    routine::{Flow, Line},
};

/// Each costs a save and a restore, which a loop earns back in six turns. A shorter loop loses a
/// little, but it is the long ones that fill a frame.
const MOST_SPARES: usize = 4;

/// The constant of an instruction that would be quicker with it in a register, and whether an
/// address register would do.
fn constant(instruction: &Instruction) -> Option<(i32, bool)> {
    let &[Operand::Number(number), ref last] = &instruction.operands[..] else { return None };
    let (number, on_register) = (instruction.size.signed(number), last.register().is_some());
    let takes_address = match instruction.op {
        _ if instruction.is_fixed() || last.address_register().is_some() => return None,
        Op::Add | Op::Sub if (1..=8).contains(&number) => return None,
        Op::Move if !on_register => true,
        Op::Compare if on_register => true,
        Op::Add | Op::Sub => on_register,
        Op::And | Op::Or | Op::Eor => false,
        _ => return None,
    };
    Some((number, takes_address && instruction.size != Size::Byte))
}

/// The `spare` registers are free, but for having to be saved.
pub fn hoist(lines: &mut Vec<Line>, spare: Lanes) {
    let flow = Flow::of(lines);
    let loops = innermost(lines, &flow);
    if loops.is_empty() {
        return;
    }
    let (live, mut loads) = (flow.live_after(lines), Vec::new());
    for Loop { head, body, entries } in loops {
        // Where a load can go for each way in: there is no room on a branch's own edge.
        let door = |&from: &usize| match lines[from].code() {
            Some(jump) if jump.op == ALWAYS => Some(from),
            _ => (!flow.0[from].targets.contains(&head)).then_some(head),
        };
        let doors = entries.iter().map(door).collect::<Option<Vec<_>>>();
        // A load sets the flags.
        let Some(doors) = doors.filter(|_| !live[head].meets(Lanes::FLAGS)) else { continue };
        let busy =
            body.iter().fold(Lanes::NONE, |busy, &at| busy | live[at] | lines[at].effects().writes);
        // A spare register is busy only with a caller's value. Those that cost nothing come first.
        let spares = Register::all().rev().filter(|&it| busy.touches(it) && spare.touches(it));
        let free =
            Register::all().rev().filter(|&it| !busy.touches(it)).chain(spares.take(MOST_SPARES));
        // GCC lays the usual way through a loop first, and what is rare after its first way back.
        let turns = |at: &&usize| flow.0[**at].targets.contains(&head) && **at > head;
        let foot = body.iter().find(turns).map_or(usize::MAX, |&at| at);
        let usual: Vec<_> = body.range(..foot).copied().collect();
        for load in take_constants(lines, &usual, free.collect()) {
            loads.extend(doors.iter().map(|&door| (door, load.clone())));
        }
    }
    loads.sort_by_key(|load| std::cmp::Reverse(load.0));
    loads.into_iter().for_each(|(door, load)| lines.insert(door, Line::Code(load)));
}

/// Puts registers in place of the constants of some lines, and returns what loads them.
fn take_constants(
    lines: &mut [Line],
    places: &[usize],
    mut free: Vec<Register>,
) -> Vec<Instruction> {
    let uses: Vec<_> =
        places.iter().filter_map(|&at| Some((at, constant(lines[at].code()?)?))).collect();
    let mut numbers: Vec<i32> = uses.iter().map(|(_, (number, _))| *number).collect();
    let uses_of = |wanted: i32| uses.iter().filter(move |(_, (number, _))| *number == wanted);
    // The most used first.
    numbers.sort_by_key(|&number| (std::cmp::Reverse(uses_of(number).count()), number));
    numbers.dedup();
    let mut loads = Vec::new();
    for number in numbers {
        let takes_address = uses_of(number).all(|(_, (_, takes_address))| *takes_address);
        let Some(found) = free.iter().position(|it| takes_address || it.is_data()) else {
            continue;
        };
        let register = Operand::Register(free.remove(found));
        for &(at, _) in uses_of(number) {
            if let Some(instruction) = lines[at].code_mut() {
                instruction.operands[0] = register.clone();
            }
        }
        let is_short = register.address_register().is_some() && i16::try_from(number).is_ok();
        let size = if is_short { Size::Word } else { Size::Long };
        loads.push(Instruction::new(Op::Move, size, [Operand::Number(number), register]));
    }
    loads
}
