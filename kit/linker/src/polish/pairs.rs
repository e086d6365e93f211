//! Replaces two neighbouring instructions with something quicker.

use super::{
    effects::Effects,
    instruction::{Instruction, Op},
    lanes::Lanes,
    operand::{Operand, Size},
    routine::{Flow, Line},
};

/// Each takes two instructions and the lanes that are read after them.
type Rule = fn(&Instruction, &Instruction, Lanes) -> Option<Vec<Instruction>>;

const RULES: [Rule; 5] = [clear_first, rotate_back, skip_register, store_both, step_once];

pub fn join(lines: &mut Vec<Line>) {
    let live_after = Flow::of(lines).live_after(lines);
    for (line, live) in std::mem::take(lines).into_iter().zip(live_after) {
        let pair = lines.last().and_then(Line::code).zip(line.code());
        let joined = pair
            .filter(|(first, second)| !first.is_fixed() && !second.is_fixed())
            .and_then(|(first, second)| RULES.iter().find_map(|rule| rule(first, second, live)));
        match joined {
            Some(joined) => {
                drop(lines.splice(lines.len() - 1.., joined.into_iter().map(Line::Code)))
            }
            None => lines.push(line),
        }
    }
}

/// A load and then a mask that zero-extends it: clearing the register first is quicker.
fn clear_first(load: &Instruction, mask: &Instruction, live: Lanes) -> Option<Vec<Instruction>> {
    let (Op::Move, [source, to]) = (load.op, &load.operands[..]) else { return None };
    let register = to.data_register().filter(|&register| !source.mentions(register))?;
    let extends = mask.op == Op::And
        && mask.size > load.size
        && mask.operands == [Operand::Number(load.size.mask() as i32), to.clone()];
    let clear = match mask.size {
        Size::Long => Instruction::new(Op::Move, Size::Long, [Operand::Number(0), to.clone()]),
        size => Instruction::new(Op::Clear, size, [Operand::Register(register)]),
    };
    // The load now sets the flags, and its result may be negative.
    (extends && !live.meets(Lanes::NEGATIVE)).then(|| vec![clear, load.clone()])
}

/// A word shifted nearly all the way: a short rotation the other way, and a mask, are quicker.
fn rotate_back(load: &Instruction, shift: &Instruction, live: Lanes) -> Option<Vec<Instruction>> {
    let (Op::Move, [Operand::Number(count @ 10..=15), via], [used, last]) =
        (load.op, &load.operands[..], &shift.operands[..])
    else {
        return None;
    };
    let (rotation, kept) = match shift.op {
        Op::Right => ("rol", 0xFFFF >> count),
        Op::Left => ("ror", -1 << count),
        _ => return None,
    };
    let lost = Lanes::whole(via.data_register()?) | Lanes::CARRY | Lanes::EXTEND;
    let by = |op, number| Instruction::new(op, Size::Word, [Operand::Number(number), last.clone()]);
    (used == via && last != via && shift.size == Size::Word && !live.meets(lost))
        .then(|| vec![by(Op::Update(rotation), 16 - count), by(Op::And, kept)])
}

/// A load into a register that only the next instruction reads, and could have read directly.
fn skip_register(load: &Instruction, user: &Instruction, live: Lanes) -> Option<Vec<Instruction>> {
    let (Op::Move, [source, via], [used, last]) = (load.op, &load.operands[..], &user.operands[..])
    else {
        return None;
    };
    let register = via.data_register().filter(|&register| !last.mentions(register))?;
    let takes_source = match (user.op, source) {
        // `moveq` and a register beat a long number.
        (_, Operand::Number(_)) if user.size == Size::Long => false,
        (_, Operand::Rising(_) | Operand::Falling(_) | Operand::Status) => false,
        (Op::Move, _) => true,
        (Op::Add | Op::Sub | Op::Compare, _) => last.register().is_some(),
        (Op::And | Op::Or, _) => last.register().is_some() && source.address_register().is_none(),
        _ => false,
    };
    // What the load wrote and the user does not write again.
    let lost = (Lanes::of(register, load.size) | Lanes::CONDITIONS) - Effects::of(user).writes;
    let source = match source {
        _ if user.size == load.size => source.clone(),
        Operand::Number(_) if user.size < load.size => source.narrowed(load.size, user.size)?,
        _ => return None,
    };
    (takes_source && used == via && !live.meets(lost))
        .then(|| vec![Instruction::new(user.op, user.size, [source, last.clone()])])
}

/// Constants into two neighbouring words, which are at even addresses already.
fn store_both(first: &Instruction, second: &Instruction, live: Lanes) -> Option<Vec<Instruction>> {
    let word_stored = |store: &Instruction| match (store.op, store.size, &store.operands[..]) {
        (
            Op::Move,
            Size::Word,
            &[Operand::Number(word), Operand::Memory { base, offset, index }],
        ) => Some((word & 0xFFFF, (base, index), offset)),
        (Op::Clear, Size::Word, &[Operand::Memory { base, offset, index }]) => {
            Some((0, (base, index), offset))
        }
        _ => None,
    };
    let ((high, place, offset), (low, other_place, after)) =
        (word_stored(first)?, word_stored(second)?);
    let both = [Operand::Number(high << 16 | low), first.operands.last()?.clone()];
    (place == other_place && after == offset + 2 && !live.meets(Lanes::CONDITIONS))
        .then(|| vec![Instruction::new(Op::Move, Size::Long, both)])
}

/// Two steps of one pointer are one, or none.
fn step_once(first: &Instruction, second: &Instruction, _: Lanes) -> Option<Vec<Instruction>> {
    let ((register, some), (other, more)) = (first.as_step()?, second.as_step()?);
    let bytes = some.wrapping_add(more);
    (register == other)
        .then(|| Vec::from_iter((bytes != 0).then(|| Instruction::step(register, bytes))))
}
