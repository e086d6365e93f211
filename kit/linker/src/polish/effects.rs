//! What each instruction reads and writes.

use super::{
    instruction::{Instruction, Op},
    lanes::Lanes,
    operand::{Index, Operand, Register, Size},
};

/// What is only sometimes written counts as read too, so all that is written is lost.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effects {
    pub reads: Lanes,
    pub writes: Lanes,
    /// Whether it does more than write those lanes.
    pub lasting: bool,
}

impl Effects {
    pub fn of(instruction: &Instruction) -> Self {
        let &Instruction { op, size, ref operands, passes, .. } = instruction;
        let mut effects =
            Self { reads: passes, writes: Lanes::NONE, lasting: instruction.is_fixed() };
        operands.iter().for_each(|operand| effects.locate(operand));
        let (sources, last) = match operands.split_last() {
            Some((last, sources)) => (sources, last),
            None => (&[][..], &Operand::Number(0)),
        };
        sources.iter().for_each(|source| effects.read(source, size));
        // An address register is always written whole, and sets no flags.
        let on_address = last.address_register().is_some();
        let size = if on_address { Size::Long } else { size };
        let flags = |flags| if on_address { Lanes::NONE } else { flags };
        match (op, sources, last) {
            (Op::Move | Op::Clear | Op::Lea, ..) => {
                effects.write(last, size, flags(Lanes::CONDITIONS))
            }
            (Op::Add | Op::Sub | Op::Negate, ..) => effects.update(last, size, flags(Lanes::FLAGS)),
            (Op::And, &[Operand::Number(kept)], &Operand::Register(to)) => {
                effects.reads |= Lanes::holding(to, kept as u32 & size.mask());
                effects.writes |=
                    Lanes::holding(to, !kept as u32 & size.mask()) | Lanes::CONDITIONS;
            }
            (Op::And | Op::Or | Op::Eor | Op::Not | Op::Swap, ..) => {
                effects.update(last, size, Lanes::CONDITIONS)
            }
            (Op::Extend, _, &Operand::Register(to)) => {
                let half = Lanes::of(to, if size == Size::Long { Size::Word } else { Size::Byte });
                effects.reads |= half;
                effects.writes |= (Lanes::of(to, size) - half) | Lanes::CONDITIONS;
            }
            (Op::Update("rol" | "ror"), ..) => effects.update(last, size, Lanes::CONDITIONS),
            (Op::Left | Op::Right | Op::Update(_), [] | [Operand::Number(_)], _) => {
                effects.update(last, size, Lanes::FLAGS)
            }
            // A count of zero leaves the extend flag.
            (Op::Left | Op::Right | Op::Update(_), ..) => {
                effects.reads |= Lanes::EXTEND;
                effects.update(last, size, Lanes::FLAGS);
            }
            (Op::Carrying(_), ..) => {
                effects.reads |= Lanes::EXTEND | Lanes::ZERO;
                effects.update(last, size, Lanes::FLAGS);
            }
            (Op::MultiplyUnsigned | Op::Widening("muls"), ..) => {
                effects.read(last, Size::Word);
                effects.write(last, Size::Long, Lanes::CONDITIONS);
            }
            (Op::Widening(_), ..) => effects.update(last, Size::Long, Lanes::CONDITIONS),
            (Op::Compare | Op::Test, ..) => {
                effects.read(last, size);
                effects.writes |= Lanes::CONDITIONS;
            }
            (Op::TestBit, &[Operand::Number(bit)], &Operand::Register(of)) => {
                effects.reads |= Lanes::holding(of, 1 << (bit & 31));
                effects.writes |= Lanes::ZERO;
            }
            (Op::TestBit, ..) => {
                effects.read(last, size);
                effects.writes |= Lanes::ZERO;
            }
            (Op::ChangeBit(_), ..) => effects.update(last, size, Lanes::ZERO),
            (Op::Peripheral, ..) => effects.write(last, size, Lanes::NONE),
            (Op::Set(condition), ..) => {
                effects.reads |= flags_of(condition);
                effects.write(last, Size::Byte, Lanes::NONE);
            }
            _ => effects.control(instruction),
        }
        effects.lasting |= effects.writes.touches(Register::STACK);
        effects
    }

    /// Instructions that move the stack or the program counter, or wait.
    fn control(&mut self, Instruction { op, operands, .. }: &Instruction) {
        self.lasting = true;
        match *op {
            Op::Store(list) => self.reads |= Lanes::registers(list),
            Op::Load(list) => self.writes |= Lanes::registers(list),
            Op::Branch(condition) => self.reads |= flags_of(condition),
            Op::Count(condition) => {
                self.update(&operands[0], Size::Word, Lanes::NONE);
                self.reads |= flags_of(condition);
            }
            Op::Link | Op::Unlink => self.update(&operands[0], Size::Long, Lanes::NONE),
            Op::Call => self.writes |= Lanes::SCRATCH,
            Op::Wait("stop") => self.writes |= Lanes::FLAGS,
            _ => {}
        }
    }

    /// Works out an operand's address.
    fn locate(&mut self, operand: &Operand) {
        let indexed = |Index(register, size)| Lanes::of(register, size);
        match *operand {
            Operand::Memory { base, index, .. } => {
                self.reads |= Lanes::whole(base) | index.map_or(Lanes::NONE, indexed)
            }
            Operand::Rising(base) | Operand::Falling(base) => {
                self.update(&Operand::Register(base), Size::Long, Lanes::NONE)
            }
            Operand::Table(_, index) => self.reads |= indexed(index),
            _ => {}
        }
    }

    fn read(&mut self, operand: &Operand, size: Size) {
        match *operand {
            Operand::Register(register) => self.reads |= Lanes::of(register, size),
            Operand::Status => self.reads |= Lanes::FLAGS,
            _ => {}
        }
    }

    fn write(&mut self, operand: &Operand, size: Size, flags: Lanes) {
        self.writes |= if *operand == Operand::Status { Lanes::FLAGS } else { flags };
        match *operand {
            Operand::Register(register) => self.writes |= Lanes::of(register, size),
            _ => self.lasting = true,
        }
    }

    fn update(&mut self, operand: &Operand, size: Size, flags: Lanes) {
        self.read(operand, size);
        self.write(operand, size, flags);
    }
}

fn flags_of(condition: &str) -> Lanes {
    match condition {
        "ra" | "t" | "f" => Lanes::NONE,
        "eq" | "ne" => Lanes::ZERO,
        "mi" | "pl" => Lanes::NEGATIVE,
        "cc" | "cs" | "vc" | "vs" => Lanes::CARRY,
        _ => Lanes::CONDITIONS,
    }
}
