//! Operands, and the bytes of statics.

use super::{Reader, handles::Value};
use crate::ir::{Binary, Instruction, Op, Operand, Scalar};
use anyhow::{Context, Result, bail};
use llvm_sys::LLVMValueKind::*;

impl Reader {
    pub(super) fn operand(&self, value: Value) -> Result<Operand> {
        if let Some(&local) = self.locals.get(&value) {
            return Ok(Operand::Local(local));
        }
        if let Some(count) = Self::part_count(value.type_of()) {
            let parts = (0..count).map(|index| self.operand(value.part(index)));
            return Ok(Operand::Aggregate(parts.collect::<Result<_>>()?));
        }
        let scalar = Self::scalar(value.type_of())?;
        Ok(match value.kind() {
            LLVMConstantIntValueKind => Operand::Number(scalar, limbs(value, scalar.bits())),
            LLVMConstantPointerNullValueKind | LLVMUndefValueValueKind | LLVMPoisonValueKind => {
                Operand::Number(scalar, vec![0; scalar.bits().div_ceil(32) as usize])
            }
            LLVMFunctionValueKind | LLVMGlobalVariableValueKind => {
                Operand::Symbol(self.name(value))
            }
            LLVMGlobalAliasValueKind => self.operand(value.aliased())?,
            LLVMConstantExprValueKind => Operand::Computed(Box::new(self.instruction(value)?)),
            other => bail!("an operand of {other:?} is not supported"),
        })
    }

    /// Writes a constant into a static's bytes at `start`.
    pub(super) fn lay_out(
        &self,
        value: Value,
        start: u32,
        bytes: &mut [u8],
        relocations: &mut Vec<(u32, String, u32)>,
    ) -> Result<()> {
        let mut put = |part: &[u8]| bytes[start as usize..][..part.len()].copy_from_slice(part);
        match (value.kind(), Self::part_count(value.type_of())) {
            (
                LLVMConstantAggregateZeroValueKind | LLVMUndefValueValueKind | LLVMPoisonValueKind,
                _,
            ) => {}
            (LLVMConstantDataArrayValueKind, _) if let Some(string) = value.string() => put(string),
            (_, Some(count)) => {
                for index in 0..count {
                    let offset = self.bitcode.part_of(value.type_of(), index).0;
                    self.lay_out(value.part(index), start + offset, bytes, relocations)?;
                }
            }
            _ => match self.operand(value)? {
                Operand::Number(scalar, limbs) => {
                    let all: Vec<u8> =
                        limbs.iter().rev().flat_map(|limb| limb.to_be_bytes()).collect();
                    put(&all[all.len() - scalar.bits().div_ceil(8) as usize..]);
                }
                address => {
                    match fold(&address).with_context(|| format!("at `{}`", value.printed()))? {
                        (Some(symbol), offset) => relocations.push((start, symbol, offset)),
                        (None, number) => put(&number.to_be_bytes()),
                    }
                }
            },
        }
        Ok(())
    }
}

/// An address as a symbol plus an offset, which is all that a relocation can say.
fn fold(operand: &Operand) -> Option<(Option<String>, u32)> {
    let Instruction { op, operands, result } = match operand {
        Operand::Symbol(name) => return Some((Some(name.clone()), 0)),
        Operand::Number(Scalar::Int(32) | Scalar::Pointer, limbs) => return Some((None, limbs[0])),
        Operand::Computed(instruction) => &**instruction,
        _ => return None,
    };
    let (symbol, base) = fold(&operands[0]).filter(|_| result[0].1.bits() == 32)?;
    let offset = match (op, &operands[1..]) {
        (Op::Cast(_), []) => 0,
        (Op::Address { offset, .. }, []) => *offset,
        (Op::Binary(Binary::Add), [Operand::Number(_, limbs)]) => limbs[0],
        _ => return None,
    };
    Some((symbol, base.wrapping_add(offset)))
}

fn limbs(value: Value, bits: u32) -> Vec<u32> {
    let mut limbs = vec![0; bits.div_ceil(32) as usize];
    if bits <= 64 {
        let number = value.small_number();
        limbs.iter_mut().zip([number, number >> 32]).for_each(|(limb, part)| *limb = part as u32);
        return limbs;
    }
    // The C interface gives wider numbers only as text, such as `i128 -5`.
    let printed = value.printed();
    let digits = printed.split_once(' ').unwrap_or_default().1;
    let multiply_add = |limbs: &mut [u32], factor: u64, mut carry: u64| {
        for limb in limbs {
            carry += u64::from(*limb) * factor;
            (*limb, carry) = (carry as u32, carry >> 32);
        }
    };
    for digit in digits.chars().filter_map(|digit| digit.to_digit(10)) {
        multiply_add(&mut limbs, 10, digit.into());
    }
    if digits.starts_with('-') {
        limbs.iter_mut().for_each(|limb| *limb = !*limb);
        multiply_add(&mut limbs, 1, 1);
        limbs[(bits as usize - 1) / 32] &= u32::MAX >> (bits.wrapping_neg() % 32);
    }
    limbs
}
