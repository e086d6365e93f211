//! What is known of each register's value before each line.

use super::{
    effects::Effects,
    instruction::{Instruction, Op},
    operand::{Operand, Register, Size},
    routine::{Flow, Line},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The bits that may be set.
    pub ones: u32,
    /// It fits this many bits, taken as signed.
    signed_bits: u32,
}

/// All bits up to the highest that is set.
const fn spread(bits: u64) -> u32 {
    if bits == 0 { 0 } else { (u64::MAX >> bits.leading_zeros()) as u32 }
}

impl Bounds {
    const ANY: Self = Self { ones: u32::MAX, signed_bits: 32 };

    fn new(ones: u32, signed_bits: u32) -> Self {
        Self { ones, signed_bits: signed_bits.min(33 - ones.leading_zeros()).min(32) }
    }

    fn number(number: i32) -> Self {
        Self::new(number as u32, 33 - (number ^ number >> 31).leading_zeros())
    }

    /// Whether its low word, sign-extended, is all of it.
    pub const fn fits_word(self) -> bool {
        self.signed_bits <= 16
    }

    fn extended(self, from: Size) -> Self {
        let bits = 8 * from as u32;
        Self::new(from.signed(self.ones as i32) as u32, self.signed_bits.min(bits))
    }

    fn or(self, other: Self) -> Self {
        Self { ones: self.ones | other.ones, signed_bits: self.signed_bits.max(other.signed_bits) }
    }
}

/// The bounds of all registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Known([Bounds; 16]);

impl Known {
    pub const fn register(&self, register: Register) -> Bounds {
        self.0[register.0 as usize]
    }

    pub fn of(&self, operand: &Operand) -> Bounds {
        match *operand {
            Operand::Register(register) => self.register(register),
            Operand::Number(number) => Bounds::number(number),
            _ => Bounds::ANY,
        }
    }

    /// The bounds of the last operand once an instruction has run, if that is a register.
    pub fn result(&self, instruction: &Instruction) -> Option<Bounds> {
        let (first, last) = (instruction.operands.first()?, instruction.operands.last()?);
        let (mut size, old, mut given) = (instruction.size, self.of(last), self.of(first));
        // An address register takes a word sign-extended, and changes whole.
        if !last.register()?.is_data() {
            (size, given) = (Size::Long, given.extended(size));
        }
        let (a, b) = (old.ones & size.mask(), given.ones & size.mask());
        // Low bits that are clear in both operands are clear in a sum or a difference.
        let aligned = u32::MAX.checked_shl((a | b).trailing_zeros()).unwrap_or(0);
        let sum_bits = old.signed_bits.max(given.signed_bits) + 1;
        let (ones, signed_bits) = match (instruction.op, first) {
            _ if instruction.is_fixed() => return None,
            (Op::Move, _) => (b, given.signed_bits),
            (Op::Clear, _) => (0, 32),
            (Op::And, _) => (a & b, 32),
            (Op::Or | Op::Eor, _) => (a | b, 32),
            (Op::Add, _) => (spread(u64::from(a) + u64::from(b)) & aligned, sum_bits),
            (Op::Sub | Op::Negate, _) => (aligned, sum_bits),
            (Op::Left, &Operand::Number(count)) => (a << count, old.signed_bits + count as u32),
            (Op::Right, &Operand::Number(count)) => (a >> count, 32),
            (Op::Right, _) => (spread(a.into()), 32),
            (Op::Swap, _) => (a.rotate_left(16), 32),
            (Op::Set(_), _) => (a | 0xFF, 32),
            (Op::MultiplyUnsigned, _) => return Some(Bounds::new(spread((a * b).into()), 32)),
            (Op::Extend, _) if size == Size::Long => return Some(old.extended(Size::Word)),
            (Op::Extend, _) => (old.extended(Size::Byte).ones, 32),
            (Op::Update(_) | Op::Not | Op::Left, _) => (u32::MAX, 32),
            _ => return None,
        };
        let signed_bits = if size == Size::Long { signed_bits } else { 32 };
        Some(Bounds::new(old.ones & !size.mask() | ones & size.mask(), signed_bits))
    }

    fn run(&mut self, instruction: &Instruction) {
        // A source that steps the destination would change it before it is used.
        let steps = instruction.operands.first().and_then(Operand::stepped).is_some();
        let result = self.result(instruction).filter(|_| !steps || instruction.op == Op::Move);
        let writes = Effects::of(instruction).writes;
        for register in Register::all().filter(|&register| writes.touches(register)) {
            let is_last = instruction.operands.last() == Some(&Operand::Register(register));
            self.0[usize::from(register.0)] = result.filter(|_| is_last).unwrap_or(Bounds::ANY);
        }
    }

    /// Learns which of a comparison's operands is at most the other, from the way a branch went.
    fn learn(mut self, comparison: &Instruction, branch: &Instruction, taken: bool) -> Self {
        let (Op::Compare, [source, last]) = (comparison.op, &comparison.operands[..]) else {
            return self;
        };
        let (small, large) = match (branch.op, taken) {
            _ if last.data_register().is_none() => return self,
            (Op::Branch("ls" | "cs" | "eq"), true) | (Op::Branch("hi" | "cc" | "ne"), false) => {
                (last, source)
            }
            (Op::Branch("hi" | "cc"), true) | (Op::Branch("ls" | "cs"), false) => (source, last),
            _ => return self,
        };
        if let Some(register) = small.register().filter(|&register| register != Register::STACK) {
            let (mask, old) = (comparison.size.mask(), self.register(register));
            let most = spread((self.of(large).ones & mask).into());
            self.0[usize::from(register.0)] =
                Bounds::new(old.ones & (most | !mask), old.signed_bits);
        }
        self
    }
}

/// `None` for a line that is never reached.
pub fn before_each(lines: &[Line], flow: &Flow) -> Vec<Option<Known>> {
    let mut before: Vec<Option<Known>> = vec![None; lines.len()];
    let mut due = vec![false; lines.len()];
    let mut next = 0;
    (before[0], due[0]) = (Some(Known([Bounds::ANY; 16])), true);
    while let Some(at) = (next..lines.len()).find(|&at| due[at]) {
        (due[at], next) = (false, at + 1);
        let Some(mut known) = before[at] else { continue };
        let (this, previous) = (lines[at].code(), lines[..at].last().and_then(Line::code));
        this.inspect(|instruction| known.run(instruction));
        for to in flow.successors(at) {
            // A branch to the very next line says nothing, whichever way it goes.
            let learnt = (previous.zip(this).filter(|_| flow.0[at].targets != [at + 1]))
                .map_or(known, |(comparison, branch)| {
                    known.learn(comparison, branch, to != at + 1)
                });
            let merge = |old: Known| Known(std::array::from_fn(|it| old.0[it].or(learnt.0[it])));
            let merged = Some(before[to].map_or(learnt, merge));
            if before[to] != merged {
                (before[to], due[to], next) = (merged, true, next.min(to));
            }
        }
    }
    before
}
