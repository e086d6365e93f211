//! Instructions and constant expressions.

use super::{
    Reader,
    handles::{Block, Place, Value},
};
use crate::ir::{
    Access, Assembly, Binary, BlockId, Instruction, Op, Predicate,
    Sign::{Signed, Unsigned},
    Update,
};
use anyhow::{Result, bail, ensure};
use llvm_sys::{
    LLVMAtomicRMWBinOp::*, LLVMIntPredicate::*, LLVMOpcode, LLVMTypeKind, LLVMValueKind::*,
};

/// Intrinsics that only tell the optimiser something. Some take metadata, which is no operand.
const HINTS: [&str; 6] =
    ["assume", "experimental.noalias.", "dbg.", "sideeffect", "donothing", "prefetch"];

/// A branch is expected to go one way if that has so many times the weight of the other.
const LOPSIDED: u64 = 16;

impl Reader {
    pub(super) fn instruction(&self, value: Value) -> Result<Instruction> {
        use LLVMOpcode::*;
        let result = self.leaves(value.type_of())?;
        let mut operands = value.operands();
        let computed = value.kind() == LLVMConstantExprValueKind;
        let op = match if computed { value.constant_opcode() } else { value.opcode() } {
            LLVMAdd => Op::Binary(Binary::Add),
            LLVMSub => Op::Binary(Binary::Sub),
            LLVMMul => Op::Binary(Binary::Mul),
            LLVMAnd => Op::Binary(Binary::And),
            LLVMOr => Op::Binary(Binary::Or),
            LLVMXor => Op::Binary(Binary::Xor),
            LLVMShl => Op::Binary(Binary::Shl),
            LLVMLShr => Op::Binary(Binary::Shr(Unsigned)),
            LLVMAShr => Op::Binary(Binary::Shr(Signed)),
            LLVMUDiv => Op::Binary(Binary::Div(Unsigned)),
            LLVMSDiv => Op::Binary(Binary::Div(Signed)),
            LLVMURem => Op::Binary(Binary::Rem(Unsigned)),
            LLVMSRem => Op::Binary(Binary::Rem(Signed)),
            LLVMICmp => Op::Compare(predicate(value)),
            LLVMTrunc if !computed && value.never_wraps() => Op::Narrow,
            LLVMTrunc | LLVMZExt | LLVMPtrToInt | LLVMPtrToAddr | LLVMIntToPtr | LLVMBitCast => {
                Op::Cast(Unsigned)
            }
            LLVMSExt => Op::Cast(Signed),
            LLVMSelect => Op::Select,
            LLVMFreeze => Op::Copy,
            LLVMGetElementPtr => self.address(value, &mut operands),
            LLVMExtractValue => Op::Extract(self.first_leaf(value)?),
            LLVMInsertValue => Op::Insert(self.first_leaf(value)?),
            LLVMAlloca => {
                let count = operands.remove(0);
                ensure!(count.kind() == LLVMConstantIntValueKind, "the size must be constant");
                let size =
                    self.bitcode.size_of(value.allocated_type()) * count.small_number() as u32;
                Op::Alloca { size, align: value.align() }
            }
            LLVMLoad => Op::Load(self.access(value, value)?),
            LLVMStore => {
                Op::Store(self.access(value, operands[0])?, self.leaves(operands[0].type_of())?)
            }
            LLVMAtomicRMW => Op::Atomic(update(value)?),
            LLVMAtomicCmpXchg => Op::CompareExchange,
            LLVMFence => Op::Fence,
            LLVMPHI => Op::Phi(self.block_ids(&value.predecessors())),
            LLVMCall => call(value, &mut operands)?,
            LLVMBr => {
                operands.retain(|operand| operand.kind() != LLVMBasicBlockValueKind);
                let expected = match value.weights()[..] {
                    [yes, no] if yes.max(no) >= LOPSIDED * yes.min(no) => Some(yes > no),
                    _ => None,
                };
                Op::Branch { targets: self.block_ids(&value.successors()), expected }
            }
            LLVMSwitch => {
                operands.splice(1.., value.cases());
                Op::Switch(self.block_ids(&value.successors()))
            }
            LLVMRet => Op::Return,
            LLVMUnreachable => Op::Unreachable,
            other => {
                operands.iter().try_for_each(|operand| self.leaves(operand.type_of()).map(drop))?;
                bail!("{other:?} is not supported")
            }
        };
        let operands =
            operands.into_iter().map(|operand| self.operand(operand)).collect::<Result<_>>()?;
        Ok(Instruction { op, operands, result })
    }

    fn block_ids(&self, blocks: &[Block]) -> Vec<BlockId> {
        blocks.iter().map(|block| self.blocks[block]).collect()
    }

    fn access(&self, instruction: Value, moved: Value) -> Result<Access> {
        let (align, volatile) = (instruction.align(), instruction.is_volatile());
        ensure!(
            !volatile || align > 1 || self.bitcode.size_of(moved.type_of()) == 1,
            "a volatile access of several bytes needs an even address"
        );
        let invariant = instruction.metadata("invariant.load").is_some();
        Ok(Access { align, volatile, atomic: instruction.is_atomic(), invariant })
    }

    /// Folds the constant indices into one offset, and leaves the others among the operands.
    fn address(&self, value: Value, operands: &mut Vec<Value>) -> Op {
        let (mut offset, mut scales) = (0u32, Vec::new());
        let mut within = value.indexed_type();
        for (depth, index) in operands.split_off(1).into_iter().enumerate() {
            if depth > 0 && within.kind() == LLVMTypeKind::LLVMStructTypeKind {
                let (start, field) = self.bitcode.part_of(within, index.small_number() as u32);
                (offset, within) = (offset.wrapping_add(start), field);
                continue;
            }
            if depth > 0 {
                within = within.element();
            }
            let scale = self.bitcode.size_of(within);
            if index.kind() == LLVMConstantIntValueKind {
                offset = offset.wrapping_add(scale.wrapping_mul(index.signed_number() as u32));
            } else {
                operands.push(index);
                scales.push(scale);
            }
        }
        Op::Address { offset, scales }
    }

    /// How many scalars come before the part that `extractvalue` or `insertvalue` names.
    fn first_leaf(&self, value: Value) -> Result<usize> {
        let (mut within, mut before) = (value.operands()[0].type_of(), 0);
        for &index in value.indices() {
            for earlier in 0..index {
                before += self.leaves(self.bitcode.part_of(within, earlier).1)?.len();
            }
            within = self.bitcode.part_of(within, index).1;
        }
        Ok(before)
    }
}

fn call(value: Value, operands: &mut Vec<Value>) -> Result<Op> {
    let callee = value.callee();
    ensure!(!value.called_type().is_variadic(), "variadic calls are not supported");
    if callee.kind() == LLVMInlineAsmValueKind {
        operands.pop();
        let (template, constraints) = (callee.template(), callee.constraints());
        return Ok(Op::Assembly(Assembly {
            template,
            constraints,
            volatile: callee.has_side_effects(),
        }));
    }
    let Some(name) = callee.name().strip_prefix("llvm.").map(str::to_owned) else {
        let cold = [value, callee].iter().any(|it| it.attribute(Place::Function, "cold").is_some());
        return Ok(Op::Call { cold });
    };
    operands.pop();
    if name.starts_with("lifetime.") {
        return Ok(Op::Lifetime { begins: name.starts_with("lifetime.start") });
    }
    if HINTS.iter().any(|hint| name.starts_with(hint)) {
        operands.clear();
        return Ok(Op::Copy);
    }
    let align =
        |index| value.attribute(Place::Parameter(index), "align").map_or(1, |align| align.number());
    Ok(Op::Intrinsic { name, aligns: (0..operands.len() as u32).map(align).collect() })
}

fn predicate(value: Value) -> Predicate {
    match value.predicate() {
        LLVMIntEQ => Predicate("==", Unsigned),
        LLVMIntNE => Predicate("!=", Unsigned),
        LLVMIntUGT => Predicate(">", Unsigned),
        LLVMIntUGE => Predicate(">=", Unsigned),
        LLVMIntULT => Predicate("<", Unsigned),
        LLVMIntULE => Predicate("<=", Unsigned),
        LLVMIntSGT => Predicate(">", Signed),
        LLVMIntSGE => Predicate(">=", Signed),
        LLVMIntSLT => Predicate("<", Signed),
        LLVMIntSLE => Predicate("<=", Signed),
    }
}

fn update(value: Value) -> Result<Update> {
    Ok(match value.update() {
        LLVMAtomicRMWBinOpXchg => Update::Swap,
        LLVMAtomicRMWBinOpNand => Update::Nand,
        LLVMAtomicRMWBinOpAdd => Update::Apply(Binary::Add),
        LLVMAtomicRMWBinOpSub => Update::Apply(Binary::Sub),
        LLVMAtomicRMWBinOpAnd => Update::Apply(Binary::And),
        LLVMAtomicRMWBinOpOr => Update::Apply(Binary::Or),
        LLVMAtomicRMWBinOpXor => Update::Apply(Binary::Xor),
        LLVMAtomicRMWBinOpMax => Update::KeepIf(Predicate(">", Signed)),
        LLVMAtomicRMWBinOpMin => Update::KeepIf(Predicate("<", Signed)),
        LLVMAtomicRMWBinOpUMax => Update::KeepIf(Predicate(">", Unsigned)),
        LLVMAtomicRMWBinOpUMin => Update::KeepIf(Predicate("<", Unsigned)),
        other => bail!("{other:?} is not supported"),
    })
}
