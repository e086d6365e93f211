//! The part of LLVM's IR that integer Rust needs, as plain data.
//!
//! Aggregates are flattened: a value is a list of scalars, and most lists have one.

use std::collections::HashSet;

/// An integer or a pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scalar {
    Int(u32),
    Pointer,
}

impl Scalar {
    pub const fn bits(self) -> u32 {
        match self {
            Self::Int(bits) => bits,
            Self::Pointer => 32,
        }
    }
}

/// A scalar of an aggregate, and its byte offset.
pub type Leaf = (u32, Scalar);

/// Numbers a function's parameters and instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Local(pub usize);

/// An index into a function's blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockId(pub usize);

#[derive(Clone, Debug)]
pub enum Operand {
    Local(Local),
    /// 32 bits a limb, the lowest first.
    Number(Scalar, Vec<u32>),
    Symbol(String),
    Aggregate(Vec<Operand>),
    /// A constant expression.
    Computed(Box<Instruction>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binary {
    Add,
    Sub,
    Mul,
    And,
    Or,
    Xor,
    Shl,
    Shr(Sign),
    Div(Sign),
    Rem(Sign),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sign {
    Unsigned,
    Signed,
}

/// A comparison, with C's operator for it.
#[derive(Clone, Copy, Debug)]
pub struct Predicate(pub &'static str, pub Sign);

#[derive(Clone, Copy, Debug)]
pub struct Access {
    pub align: u32,
    pub volatile: bool,
    pub atomic: bool,
    /// Marked as never changing, which rustc does to what it reads from a vtable.
    pub invariant: bool,
}

/// What an atomic read-modify-write stores.
#[derive(Clone, Copy, Debug)]
pub enum Update {
    Swap,
    Nand,
    Apply(Binary),
    /// The old value if this holds between it and the operand, else the operand.
    KeepIf(Predicate),
}

#[derive(Clone, Debug)]
pub struct Assembly {
    pub template: String,
    pub constraints: String,
    pub volatile: bool,
}

/// What an instruction does. Its operands are in LLVM's order.
#[derive(Clone, Debug)]
pub enum Op {
    Binary(Binary),
    Compare(Predicate),
    /// Truncates or extends to the result's type.
    Cast(Sign),
    /// A truncation that drops only zeros, as of a byte to a `bool`.
    Narrow,
    Select,
    /// The operands, unchanged: `freeze`.
    Copy,
    /// The first operand plus `offset`, plus each further operand times its scale.
    Address {
        offset: u32,
        scales: Vec<u32>,
    },
    /// The result's scalars, from this one on.
    Extract(usize),
    Insert(usize),
    Alloca {
        size: u32,
        align: u32,
    },
    /// The operand, an `Alloca`, is in use from here on, or no longer.
    Lifetime {
        begins: bool,
    },
    Load(Access),
    Store(Access, Vec<Leaf>),
    Atomic(Update),
    CompareExchange,
    Fence,
    /// One operand for each of these predecessors.
    Phi(Vec<BlockId>),
    /// The last operand is what is called.
    Call {
        cold: bool,
    },
    /// The name without `llvm.`, and the alignment known for each operand.
    Intrinsic {
        name: String,
        aligns: Vec<u32>,
    },
    Assembly(Assembly),
    /// To the only block, or by the operand to the first (true) or the second.
    Branch {
        targets: Vec<BlockId>,
        /// What the operand nearly always is, if that is known.
        expected: Option<bool>,
    },
    /// The default block, then one for each operand after the first.
    Switch(Vec<BlockId>),
    Return,
    Unreachable,
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub op: Op,
    pub operands: Vec<Operand>,
    pub result: Vec<Leaf>,
}

impl Instruction {
    /// The function that it calls by name.
    pub fn callee(&self) -> Option<&str> {
        match (&self.op, self.operands.last()) {
            (Op::Call { .. }, Some(Operand::Symbol(name))) => Some(name),
            _ => None,
        }
    }
}

/// An instruction in a function.
#[derive(Debug)]
pub struct Step {
    pub local: Local,
    pub instruction: Instruction,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub parameters: Vec<Scalar>,
    pub result: Vec<Scalar>,
}

#[derive(Debug)]
pub struct Parameter {
    pub leaves: Vec<Leaf>,
    /// The size and alignment of what it points to, if the function owns a copy of that.
    pub by_value: Option<(u32, u32)>,
    /// Whether it is known to point at something, as a reference does.
    pub is_reference: bool,
}

#[derive(Debug)]
pub struct Function {
    pub name: String,
    pub signature: Signature,
    pub cold: bool,
    /// Whether only this module can name it.
    pub internal: bool,
    /// These are the first locals.
    pub parameters: Vec<Parameter>,
    /// Empty if the function is defined elsewhere.
    pub blocks: Vec<Vec<Step>>,
}

impl Function {
    /// In the order of their locals.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.blocks.iter().flatten()
    }

    pub fn returns(&self) -> bool {
        self.steps().any(|step| matches!(step.instruction.op, Op::Return))
    }

    pub fn successors(&self, block: usize) -> &[BlockId] {
        match self.blocks[block].last().map(|step| &step.instruction.op) {
            Some(Op::Branch { targets, .. } | Op::Switch(targets)) => targets,
            _ => &[],
        }
    }

    /// `None` for a parameter.
    pub fn definition(&self, Local(local): Local) -> Option<&Instruction> {
        let after = self.blocks.partition_point(|block| block[0].local.0 <= local);
        let block = self.blocks[..after].last()?;
        Some(&block[local - block[0].local.0].instruction)
    }

    /// The instruction that gives an operand, if one of this function's does.
    pub fn source(&self, operand: &Operand) -> Option<&Instruction> {
        if let Operand::Local(local) = operand { self.definition(*local) } else { None }
    }

    pub fn scalars(&self, operand: &Operand) -> Vec<Scalar> {
        let leaves = match operand {
            Operand::Number(scalar, _) => return vec![*scalar],
            Operand::Symbol(_) => return vec![Scalar::Pointer],
            Operand::Aggregate(parts) => {
                return parts.iter().flat_map(|part| self.scalars(part)).collect();
            }
            Operand::Computed(instruction) => &instruction.result,
            Operand::Local(local) => self
                .definition(*local)
                .map_or_else(|| &self.parameters[local.0].leaves, |it| &it.result),
        };
        leaves.iter().map(|leaf| leaf.1).collect()
    }
}

#[derive(Debug)]
pub struct Global {
    pub name: String,
    pub align: u32,
    pub constant: bool,
    pub section: Option<String>,
    /// `None` if it is defined elsewhere.
    pub bytes: Option<Vec<u8>>,
    /// Where the bytes hold a symbol's address, with what is added to it.
    pub relocations: Vec<(u32, String, u32)>,
}

#[derive(Debug, Default)]
pub struct Module {
    pub functions: Vec<Function>,
    pub globals: Vec<Global>,
    /// Other names of functions, and what each stands for.
    pub aliases: Vec<(String, String)>,
}

impl Module {
    /// The symbols that are named anywhere but as the function of a call.
    pub fn escaped(&self) -> HashSet<&str> {
        fn gather<'a>(operands: &'a [Operand], names: &mut HashSet<&'a str>) {
            for operand in operands {
                match operand {
                    Operand::Symbol(name) => _ = names.insert(name),
                    Operand::Aggregate(parts) => gather(parts, names),
                    Operand::Computed(instruction) => gather(&instruction.operands, names),
                    Operand::Local(_) | Operand::Number(..) => {}
                }
            }
        }
        let stored = self.globals.iter().flat_map(|global| &global.relocations).map(|it| &it.1[..]);
        let mut names = stored.chain(self.aliases.iter().map(|alias| &alias.1[..])).collect();
        for Step { instruction, .. } in self.functions.iter().flat_map(Function::steps) {
            let Instruction { operands, .. } = instruction;
            gather(
                &operands[..operands.len() - usize::from(instruction.callee().is_some())],
                &mut names,
            );
        }
        names
    }
}
