//! The instructions that GCC and the hardware layer use.

use super::{
    lanes::Lanes,
    operand::{Operand, Register, Size},
};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Move,
    Lea,
    Pea,
    Add,
    Sub,
    And,
    Or,
    Eor,
    Compare,
    Test,
    Clear,
    Negate,
    Not,
    Extend,
    Swap,
    /// `lsl`
    Left,
    /// `lsr`
    Right,
    MultiplyUnsigned,
    /// One of many that change their last operand, and that no rule knows more of.
    Update(&'static str),
    /// Likewise, with the extend flag as a further operand.
    Carrying(&'static str),
    /// Likewise, on a long, by a word.
    Widening(&'static str),
    TestBit,
    ChangeBit(&'static str),
    /// `movep`
    Peripheral,
    /// `movem`, with a bit for each register from d0 up. The operand is the memory.
    Store(u16),
    Load(u16),
    Link,
    Unlink,
    Wait(&'static str),
    /// `Scc`, `DBcc` and `Bcc`, each with its condition as the mnemonic has it.
    Set(&'static str),
    Count(&'static str),
    Branch(&'static str),
    Jump,
    Call,
    Return,
}

impl Op {
    /// Whether its mnemonic ends in a size.
    const fn is_sized(self) -> bool {
        !self.jumps()
            && !matches!(self, Self::Call | Self::Return | Self::Unlink | Self::Wait(_))
            && !matches!(self, Self::Lea | Self::Pea | Self::Swap)
            && !matches!(self, Self::Set(_) | Self::TestBit | Self::ChangeBit(_))
    }

    /// Whether it may go elsewhere, not to come back.
    pub const fn jumps(self) -> bool {
        matches!(self, Self::Jump | Self::Branch(_) | Self::Count(_))
    }
}

const NAMES: [(&str, Op); 42] = [
    ("move", Op::Move),
    ("lea", Op::Lea),
    ("pea", Op::Pea),
    ("add", Op::Add),
    ("sub", Op::Sub),
    ("and", Op::And),
    ("or", Op::Or),
    ("eor", Op::Eor),
    ("cmp", Op::Compare),
    ("tst", Op::Test),
    ("clr", Op::Clear),
    ("neg", Op::Negate),
    ("not", Op::Not),
    ("ext", Op::Extend),
    ("swap", Op::Swap),
    ("lsl", Op::Left),
    ("lsr", Op::Right),
    ("mulu", Op::MultiplyUnsigned),
    ("asr", Op::Update("asr")),
    ("rol", Op::Update("rol")),
    ("ror", Op::Update("ror")),
    ("addx", Op::Carrying("addx")),
    ("subx", Op::Carrying("subx")),
    ("negx", Op::Carrying("negx")),
    ("muls", Op::Widening("muls")),
    ("divu", Op::Widening("divu")),
    ("divs", Op::Widening("divs")),
    ("btst", Op::TestBit),
    ("bset", Op::ChangeBit("bset")),
    ("bclr", Op::ChangeBit("bclr")),
    ("bchg", Op::ChangeBit("bchg")),
    ("movep", Op::Peripheral),
    ("link", Op::Link),
    ("unlk", Op::Unlink),
    ("nop", Op::Wait("nop")),
    ("stop", Op::Wait("stop")),
    ("jmp", Op::Jump),
    ("jsr", Op::Call),
    ("rts", Op::Return),
    // The assembler picks these again where they fit.
    ("moveq", Op::Move),
    ("addq", Op::Add),
    ("subq", Op::Sub),
];

const CONDITIONS: [&str; 17] = [
    "ra", "t", "f", "eq", "ne", "mi", "pl", "cc", "cs", "vc", "vs", "hi", "ls", "ge", "lt", "gt",
    "le",
];

pub const ALWAYS: Op = Op::Branch("ra");

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    pub op: Op,
    /// `Long` where the mnemonic has none.
    pub size: Size,
    pub operands: Vec<Operand>,
    /// Its text, if it was written as `asm`. That may be for a port, and so goes to the assembler
    /// as it is, but for its registers' names.
    pub written: Option<String>,
    /// What a call or a return hands over.
    pub passes: Lanes,
}

impl Instruction {
    pub fn new(op: Op, size: Size, operands: impl Into<Vec<Operand>>) -> Self {
        Self { op, size, operands: operands.into(), written: None, passes: Lanes::NONE }
    }

    pub const fn is_fixed(&self) -> bool {
        self.written.is_some()
    }

    /// Marks it as `asm`. No rule may go by its numbers, which the assembler may read otherwise.
    pub fn fix(&mut self, text: &str) {
        self.written = Some(text.to_owned());
        for operand in &mut self.operands {
            if let Operand::Number(number) = operand {
                *operand = Operand::Other(format!("#{number}"));
            }
        }
    }

    /// Gives each register the name that is at its number.
    pub fn rename(&mut self, names: &[Register; 16]) {
        let renamed = |old: Register| names[usize::from(old.0)];
        self.operands.iter_mut().flat_map(Operand::registers_mut).for_each(|it| *it = renamed(*it));
        let Some(text) = &mut self.written else { return };
        let mut parts = text.split('%');
        let start = parts.next().unwrap_or_default().to_owned();
        *text = parts.fold(start, |text, part| match part.get(..2).and_then(Register::named) {
            Some(old) => format!("{text}{}{}", renamed(old), &part[2..]),
            None => format!("{text}%{part}"),
        });
    }

    /// Adds to an address register, which leaves the flags alone.
    pub fn step(register: Register, bytes: i32) -> Self {
        Self::new(Op::Add, Size::Long, [Operand::Number(bytes), Operand::Register(register)])
    }

    /// The register and the bytes, if this is a `step`.
    pub fn as_step(&self) -> Option<(Register, i32)> {
        let [from, to] = &self.operands[..] else { return None };
        let to = to.address_register()?;
        match (self.op, from) {
            (Op::Add, &Operand::Number(bytes)) => Some((to, self.size.signed(bytes))),
            (Op::Sub, &Operand::Number(bytes)) => {
                Some((to, self.size.signed(bytes).wrapping_neg()))
            }
            (Op::Lea, &Operand::Memory { base, offset, index: None }) if base == to => {
                Some((to, offset))
            }
            _ => None,
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
        let (name, suffix) = mnemonic.split_once('.').unwrap_or((mnemonic, ""));
        let operands = crate::listing::operands(operands.trim()).map(Operand::parse);
        let mut operands: Vec<_> = operands.collect::<Option<_>>()?;
        let condition = |prefix| {
            let written = name.strip_prefix(prefix)?;
            CONDITIONS.into_iter().find(|&condition| condition == written)
        };
        let op = match (name, &operands[..]) {
            ("movem", &[Operand::Number(list), ref to]) => {
                // For `-(a0)`, the bits run the other way.
                let falling = matches!(to, Operand::Falling(_));
                operands.remove(0);
                Op::Store(if falling { (list as u16).reverse_bits() } else { list as u16 })
            }
            ("movem", &[_, Operand::Number(list)]) => {
                operands.pop();
                Op::Load(list as u16)
            }
            _ => (NAMES.iter().find(|named| named.0 == name).map(|named| named.1))
                .or_else(|| condition("j").map(Op::Branch))
                .or_else(|| condition("s").map(Op::Set))
                .or_else(|| condition("db").map(Op::Count))?,
        };
        // Where a size is left out, or is given though there is no choice, the assembler has its
        // own ways.
        let size = if op.is_sized() && name != "moveq" {
            Size::parse(suffix)?
        } else {
            suffix.is_empty().then_some(Size::Long)?
        };
        Some(Self::new(op, size, operands))
    }

    /// The label or the function that it goes to.
    pub fn target(&self) -> Option<&str> {
        match (self.op, self.operands.last()?) {
            (Op::Branch(_) | Op::Count(_) | Op::Call, Operand::Other(name)) => Some(name),
            _ => None,
        }
    }
}

impl fmt::Display for Instruction {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(text) = &self.written {
            return out.write_str(text);
        }
        let fits_word = |number| Size::Word.signed(number) == number;
        match (self.as_step(), self.op, &self.operands[..]) {
            (Some((to, bytes @ -8..=-1)), ..) => return write!(out, "subq.l #{},{to}", -bytes),
            (Some((to, bytes @ 1..=8)), ..) => return write!(out, "addq.l #{bytes},{to}"),
            (Some((to, bytes)), ..) if fits_word(bytes) => {
                return write!(out, "lea {bytes}({to}),{to}");
            }
            (_, Op::Store(list), [to]) => {
                let list =
                    if matches!(to, Operand::Falling(_)) { list.reverse_bits() } else { list };
                return write!(out, "movem.{} #{list},{to}", self.size.suffix());
            }
            (_, Op::Load(list), [from]) => {
                return write!(out, "movem.{} {from},#{list}", self.size.suffix());
            }
            (_, Op::Set(condition), _) => write!(out, "s{condition}")?,
            (_, Op::Count(condition), _) => write!(out, "db{condition}")?,
            (_, Op::Branch(condition), _) => write!(out, "j{condition}")?,
            _ => {
                out.write_str(NAMES.iter().find(|named| named.1 == self.op).ok_or(fmt::Error)?.0)?
            }
        }
        if self.op.is_sized() {
            write!(out, ".{}", self.size.suffix())?;
        }
        let mut separated = [" ", ","].into_iter().zip(&self.operands);
        separated.try_for_each(|(separator, operand)| write!(out, "{separator}{operand}"))
    }
}
