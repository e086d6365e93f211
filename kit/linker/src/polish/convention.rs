//! What passes between a function and its callers.

use super::{
    lanes::Lanes,
    operand::{Register, Size},
};
use crate::{c, ir};
use std::collections::HashMap;

#[derive(Clone, Copy, Debug)]
pub struct Convention {
    pub arguments: Lanes,
    pub results: Lanes,
    pub returns: bool,
    /// Whether every call of it is a `jsr` that names it.
    pub private: bool,
}

impl Convention {
    /// C's own: arguments on the stack, the place for a large result in a1 (for Linux) or a0 (for
    /// `m68k-elf`), and a pointer back in a0.
    const USUAL: Self = Self {
        arguments: Lanes::whole(Register::A0).with(Lanes::whole(Register::A1)),
        results: Lanes::whole(Register::D0)
            .with(Lanes::whole(Register::D1))
            .with(Lanes::whole(Register::A0)),
        returns: true,
        private: false,
    };

    fn of(function: &ir::Function, known: &c::Symbols) -> Self {
        let returns = function.returns();
        match known.argument_registers(function) {
            Some(registers) => Self {
                arguments: holding(&registers, &function.signature.parameters),
                results: holding(&["d0", "d1"], &function.signature.result),
                returns,
                private: true,
            },
            None => Self { returns, ..Self::USUAL },
        }
    }
}

/// The lanes that these scalars fill in these registers, one in each.
fn holding(registers: &[&str], scalars: &[ir::Scalar]) -> Lanes {
    let lanes = |(name, scalar): (&&str, &ir::Scalar)| {
        let size = Size::ALL.into_iter().find(|&size| scalar.bits() <= 8 * size as u32);
        Register::named(name).zip(size).map_or(Lanes::ALL, |(it, size)| Lanes::of(it, size))
    };
    registers.iter().zip(scalars).map(lanes).fold(Lanes::NONE, Lanes::with)
}

/// By the functions' names.
pub struct Conventions<'a>(pub(super) HashMap<&'a str, Convention>);

impl<'a> Conventions<'a> {
    pub fn new(functions: &[&'a ir::Function], known: &c::Symbols) -> Self {
        Self(functions.iter().map(|it| (it.name.as_str(), Convention::of(it, known))).collect())
    }

    pub(super) fn of(&self, name: &str) -> Convention {
        self.0.get(name).copied().unwrap_or(Convention::USUAL)
    }
}
