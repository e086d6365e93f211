//! Makes instructions cheaper or drops them, by what is known of values and by what is read later.
//! GCC works out every address in longs, though on a 68000 a word is quicker and nearly always
//! enough.

use super::{
    bounds::{self, Known},
    effects::Effects,
    instruction::{Instruction, Op},
    lanes::Lanes,
    operand::{Operand, Size},
    routine::{Flow, Line},
};

/// Rewrites that leave every register as it would have been.
pub fn by_values(lines: &mut Vec<Line>) {
    let flow = Flow::of(lines);
    let mut facts = bounds::before_each(lines, &flow).into_iter().zip(flow.live_after(lines));
    lines.retain_mut(|line| match (line.code_mut(), facts.next()) {
        (Some(instruction), Some((Some(known), live))) if !instruction.is_fixed() => {
            shorten_addresses(instruction, &known);
            with_known_bits(instruction, &known, live)
        }
        _ => true,
    });
}

/// Where the 68000 sign-extends a word for nothing, a value that fits one need be no more.
fn shorten_addresses(instruction: &mut Instruction, known: &Known) {
    // A source that steps a register does so before the destination's index is read.
    let stepped = instruction.operands.first().and_then(Operand::stepped);
    for index in instruction.operands.iter_mut().filter_map(Operand::index_mut) {
        if known.register(index.0).fits_word() && stepped != Some(index.0) {
            index.1 = Size::Word;
        }
    }
    if let (Op::Move | Op::Add | Op::Sub | Op::Compare, [source, last]) =
        (instruction.op, &instruction.operands[..])
        && last.address_register().is_some()
        && known.of(source).fits_word()
    {
        instruction.size = Size::Word;
    }
}

/// Returns whether the instruction is still needed.
fn with_known_bits(instruction: &mut Instruction, known: &Known, live: Lanes) -> bool {
    let [source, last] = &instruction.operands[..] else { return true };
    let Some(register) = last.data_register() else { return true };
    let (op, size, ones) = (instruction.op, instruction.size, known.register(register).ones);
    let flags_are_dead = !live.meets(Lanes::FLAGS & Effects::of(instruction).writes);
    let stays_a_word = size == Size::Long
        && known.result(instruction).is_some_and(|after| (after.ones | ones) <= 0xFFFF);
    match (op, source) {
        // Two numbers that are positive as words compare alike, in every flag.
        (Op::Compare, _) if size == Size::Long && (ones | known.of(source).ones) <= 0x7FFF => {
            resize(instruction, Size::Word)
        }
        _ if !flags_are_dead => {}
        // The mask would clear only bits that are clear.
        (Op::And, &Operand::Number(kept)) if ones & size.mask() & !kept as u32 == 0 => {
            return false;
        }
        // With its sign bit clear, a value's two extensions are the same.
        (Op::And, &Operand::Number(kept))
            if matches!((size, kept), (Size::Word, 0xFF) | (Size::Long, 0xFFFF))
                && ones & kept as u32 <= kept as u32 / 2 =>
        {
            *instruction = Instruction::new(Op::Extend, size, [last.clone()]);
        }
        // `addq` is the quicker, but clears the extend flag.
        (Op::Or, &Operand::Number(bits @ 1..=8)) if ones & bits as u32 == 0 => {
            instruction.op = if live.meets(Lanes::EXTEND) { Op::Or } else { Op::Add };
        }
        (Op::Add | Op::And | Op::Or | Op::Eor | Op::Left | Op::Right, _) if stays_a_word => {
            resize(instruction, Size::Word)
        }
        _ => {}
    }
    true
}

/// Has an instruction work on the low end of its operands, if it can.
fn resize(instruction: &mut Instruction, size: Size) {
    if let [source, _] = &mut instruction.operands[..] {
        let Some(narrowed) = source.narrowed(instruction.size, size) else { return };
        *source = narrowed;
    }
    instruction.size = size;
}

/// Rewrites that change only lanes that nothing reads. Returns whether there was any.
pub fn by_uses(lines: &mut Vec<Line>) -> bool {
    let flow = Flow::of(lines);
    let live_after = flow.live_after(lines);
    let (mut live, mut changed, mut needed) = (Lanes::NONE, false, vec![true; lines.len()]);
    for (at, line) in lines.iter_mut().enumerate().rev() {
        // Along a straight run, what has just been dropped or narrowed counts at once.
        if !flow.0[at].falls_through || !flow.0[at].targets.is_empty() {
            live = live_after[at];
        }
        let Some(instruction) = line.code_mut() else { continue };
        let mut effects = Effects::of(instruction);
        if !effects.lasting && !effects.writes.meets(live) {
            (needed[at], changed) = (false, true);
            continue;
        }
        let size = instruction.size;
        if !effects.lasting && !live.meets(effects.writes & Lanes::FLAGS) {
            fit_to_use(instruction, live);
        }
        if instruction.size != size {
            (effects, changed) = (Effects::of(instruction), true);
        }
        live = (live - effects.writes) | effects.reads;
    }
    let mut needed = needed.into_iter();
    lines.retain(|_| needed.next() == Some(true));
    changed
}

/// Narrows an instruction to the part of its result that is `live`. Its flags must not be.
fn fit_to_use(instruction: &mut Instruction, live: Lanes) {
    let Some(register) = instruction.operands.last().and_then(Operand::data_register) else {
        return;
    };
    let is_read_past =
        |size, limit| live.meets(Lanes::of(register, limit) - Lanes::of(register, size));
    let enough = Size::ALL.into_iter().find(|&size| !is_read_past(size, instruction.size));
    let Some(enough) = enough else { return };
    match (instruction.op, &mut instruction.operands[0]) {
        // `moveq` is the quickest, though it writes all of the register.
        (Op::Move, Operand::Number(number))
            if i8::try_from(enough.signed(*number)).is_ok()
                && !is_read_past(instruction.size, Size::Long) =>
        {
            (*number, instruction.size) = (enough.signed(*number), Size::Long);
        }
        // No bit of their results depends on a higher one.
        (Op::Move | Op::Add | Op::Sub | Op::And | Op::Or | Op::Eor, _)
        | (Op::Left | Op::Negate | Op::Not, _) => {
            for size in [Size::Word, Size::Byte] {
                if (enough..instruction.size).contains(&size) {
                    resize(instruction, size);
                }
            }
        }
        _ => {}
    }
}
