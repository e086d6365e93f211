//! Arguments in registers. GCC knows only the stack, which costs 28 cycles an argument, so calls
//! between our own functions are written as `asm` that names registers.

use super::{
    body::Body,
    term::{Term, c_type},
};
use crate::ir::{Function, Module, Scalar, Signature};
use std::collections::HashSet;

/// The comment that marks where a function takes its arguments. Only its prologue may come before.
pub const ARRIVAL: &str = "arguments arrive";
const SCRATCH: [&str; 4] = ["d0", "d1", "a0", "a1"];
/// For further arguments. The function keeps them as they were, like any register that it saves.
const KEPT: [&str; 5] = ["d2", "d3", "d4", "a2", "a3"];

/// The functions that take their arguments in registers: those whose every caller is known to.
pub fn takers(module: &Module) -> HashSet<&str> {
    let fits = |scalars: &[Scalar], most| {
        scalars.len() <= most && scalars.iter().all(|it| it.bits() <= 32)
    };
    let suits = |function: &&Function| {
        let Signature { parameters, result } = &function.signature;
        function.internal && fits(parameters, SCRATCH.len() + KEPT.len()) && fits(result, 2)
    };
    let (suitable, escaped) = (module.functions.iter().filter(suits), module.escaped());
    suitable.map(|it| it.name.as_str()).filter(|name| !escaped.contains(name)).collect()
}

/// Each parameter's register and its C type there. Pointers prefer address registers, which
/// cannot hold a byte.
pub fn places(parameters: &[Scalar]) -> Vec<(&'static str, String)> {
    let mut free = SCRATCH.to_vec();
    if parameters.len() > free.len() {
        free.extend(KEPT);
    }
    let mut place = |&scalar: &Scalar| {
        let class = if scalar == Scalar::Pointer { 'a' } else { 'd' };
        let register = free.remove(free.iter().position(|it| it.starts_with(class)).unwrap_or(0));
        (register, c_type(if register.starts_with(class) { scalar } else { Scalar::Int(32) }))
    };
    parameters.iter().map(&mut place).collect()
}

impl Body {
    /// Declares a variable that lives in a register, and returns it as an operand of `asm`.
    fn pinned(&mut self, register: &str, c_type: &str, constraint: &str) -> (String, String) {
        let name = self.fresh_name();
        self.declarations += &format!("  register {c_type} {name} asm({register:?});\n");
        (format!("{constraint:?}({name})"), name)
    }

    /// The first thing that a function does.
    pub fn take_from_registers(&mut self, parameters: &[Scalar]) -> Vec<Term> {
        let pin = |(register, c_type): &(&str, String)| self.pinned(register, c_type, "=r");
        let (outputs, names): (Vec<_>, Vec<_>) = places(parameters).iter().map(pin).unzip();
        self.say(format!(r#"asm volatile("/* {ARRIVAL} */":{})"#, outputs.join(",")));
        parameters.iter().zip(names).map(|(&scalar, name)| self.bind(scalar, name)).collect()
    }

    /// The callee's `parameters` choose the registers, not the arguments' types: LLVM merges a
    /// function that takes a pointer with one that takes an integer, and leaves their calls as they
    /// were. Results come back in d0 and d1, as from any function.
    pub fn call_with_registers(
        &mut self,
        callee: &str,
        parameters: &[Scalar],
        arguments: &[Term],
        result: &[Scalar],
    ) -> Vec<Term> {
        // Settled first, so that working one out cannot spoil the register of another.
        let arguments: Vec<_> =
            arguments.iter().map(|term| self.bind(term.scalar, &term.text)).collect();
        let mut inputs = Vec::new();
        for ((register, c_type), argument) in places(parameters).iter().zip(&arguments) {
            let (input, name) = self.pinned(register, c_type, "r");
            self.say(format!("{name}=({c_type}){}", argument.text));
            inputs.push(input);
        }
        let (outputs, names): (Vec<_>, Vec<_>) =
            SCRATCH.iter().map(|it| self.pinned(it, "u32", "=r")).unzip();
        self.say(format!(
            r#"asm volatile("jsr {callee}":{}:{}:"memory","cc")"#,
            outputs.join(","),
            inputs.join(",")
        ));
        result.iter().zip(names).map(|(&scalar, name)| self.bind(scalar, name)).collect()
    }
}
