//! One function: its blocks, phis and calls.

use super::{
    Symbols,
    body::Body,
    c_name,
    integer::LONG,
    prototype, result_type,
    slots::Slots,
    term::{Term, limb_count},
};
use crate::ir::{
    Binary, BlockId, Function, Instruction, Local, Op, Operand, Predicate, Scalar, Sign, Signature,
};
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};

/// A function in C, and what must be declared before it.
pub struct Translation {
    pub text: String,
    pub symbols: BTreeSet<String>,
    pub signatures: Vec<Signature>,
    pub wides: BTreeSet<u32>,
}

struct Translator<'a> {
    function: &'a Function,
    known: &'a Symbols<'a>,
    body: Body,
    slots: Slots,
    /// The array that the slots lie in.
    shared: String,
    values: HashMap<Local, Vec<Term>>,
    /// Where edges leave each phi's next value, so that the phis of a block change together.
    arriving: HashMap<Local, Vec<Term>>,
    symbols: BTreeSet<String>,
    signatures: Vec<Signature>,
}

pub fn translate(function: &Function, known: &Symbols, guarded: bool) -> Result<Translation> {
    let (mut body, slots) = (Body::default(), Slots::of(function));
    let shared = if slots.bytes == 0 { String::new() } else { body.reserve(slots.bytes) };
    let mut translator = Translator {
        function,
        known,
        body,
        slots,
        shared,
        values: HashMap::new(),
        arriving: HashMap::new(),
        symbols: BTreeSet::from([function.name.clone()]),
        signatures: Vec::new(),
    };
    translator.body.guarded = guarded;
    translator.take_parameters();
    let mut blocks = vec![String::new(); function.blocks.len()];
    for block in definition_order(function) {
        translator.block(block)?;
        blocks[block.0] = std::mem::take(&mut translator.body.statements);
    }
    let Translator { body, symbols, signatures, .. } = translator;
    let head = known.head(function);
    let text =
        format!("__attribute__((noipa)) {head} {{\n{}{}}}\n", body.declarations, blocks.concat());
    Ok(Translation { text, symbols, signatures, wides: body.wides })
}

/// The reachable blocks in reverse post-order, where every value is defined before its uses.
fn definition_order(function: &Function) -> Vec<BlockId> {
    let successors = |block: BlockId| function.successors(block.0).iter();
    let (mut order, mut seen) = (Vec::new(), vec![false; function.blocks.len()]);
    let mut path = vec![(BlockId(0), successors(BlockId(0)))];
    while let Some((block, rest)) = path.last_mut() {
        match rest.next() {
            Some(&next) if !std::mem::replace(&mut seen[next.0], true) => {
                path.push((next, successors(next)))
            }
            Some(_) => {}
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

impl Translator<'_> {
    fn take_parameters(&mut self) {
        let scalars = &self.function.signature.parameters;
        let mut arrived = if self.known.register_takers.contains(self.function.name.as_str()) {
            self.body.take_from_registers(scalars)
        } else {
            (0..).zip(scalars).map(|(index, &it)| Term::new(format!("p{index}"), it)).collect()
        };
        for (index, parameter) in self.function.parameters.iter().enumerate() {
            let mut terms: Vec<_> = arrived.drain(..parameter.leaves.len()).collect();
            if let Some((size, align)) = parameter.by_value {
                let own = self.body.allocate(size, align);
                self.body.copy([&own, &terms[0], &Term::constant(LONG, size.into())], 1, false);
                terms = vec![own];
            }
            self.values.insert(Local(index), terms);
        }
    }

    fn block(&mut self, block: BlockId) -> Result<()> {
        let steps = &self.function.blocks[block.0];
        let cold = steps.iter().any(|step| matches!(step.instruction.op, Op::Call { cold: true }));
        self.body.statements +=
            &format!("b{}:{};\n", block.0, if cold { "__attribute__((cold))" } else { "" });
        for step in steps {
            let Instruction { op, operands, .. } = &step.instruction;
            match op {
                Op::Phi(_) => {
                    let arrived = self.arriving(step.local, &step.instruction);
                    let terms = arrived
                        .iter()
                        .map(|term| self.body.bind(term.scalar, &term.text))
                        .collect();
                    self.values.insert(step.local, terms);
                }
                Op::Branch { targets, expected } => {
                    if let [Term { text, .. }] = &self.terms(operands)?[..] {
                        let guard = match expected {
                            Some(usual) => format!("if(EXPECT({text},{}))", u8::from(*usual)),
                            None => format!("if({text})"),
                        };
                        self.edge(&guard, block, targets[0])?;
                    }
                    self.edge("", block, targets[targets.len() - 1])?;
                }
                Op::Switch(targets) => self.switch(operands, block, targets)?,
                Op::Alloca { align, .. }
                    if let Some(offset) = self.slots.offsets.get(&step.local) =>
                {
                    let address = self.body.aligned(format!("({}+{offset})", self.shared), *align);
                    self.values.insert(step.local, vec![address]);
                }
                _ => {
                    let terms = self.evaluate(&step.instruction)?;
                    self.values.insert(step.local, terms);
                }
            }
        }
        Ok(())
    }

    fn arriving(&mut self, local: Local, phi: &Instruction) -> Vec<Term> {
        let declare = || phi.result.iter().map(|leaf| self.body.variable(leaf.1)).collect();
        self.arriving.entry(local).or_insert_with(declare).clone()
    }

    /// Writes `guard`, and under it the jump from one block to another.
    fn edge(&mut self, guard: &str, from: BlockId, to: BlockId) -> Result<()> {
        self.body.statements += &format!("  {guard}{{\n");
        for step in &self.function.blocks[to.0] {
            let Op::Phi(predecessors) = &step.instruction.op else { break };
            let index = predecessors.iter().position(|&block| block == from).unwrap_or_default();
            let values = self.terms(&step.instruction.operands[index..=index])?;
            for (variable, value) in self.arriving(step.local, &step.instruction).iter().zip(values)
            {
                self.body.say(format!("{}={}", variable.text, value.text));
            }
        }
        self.body.statements += &format!("  goto b{};}}\n", to.0);
        Ok(())
    }

    fn switch(&mut self, operands: &[Operand], from: BlockId, targets: &[BlockId]) -> Result<()> {
        let terms = self.terms(operands)?;
        let (chosen, cases) = (&terms[0], terms[1..].iter().zip(&targets[1..]));
        if limb_count(chosen.scalar).is_some() {
            for (case, &target) in cases {
                let equal = self.body.compare(Predicate("==", Sign::Unsigned), chosen, case);
                self.edge(&format!("if({})", equal.text), from, target)?;
            }
            return self.edge("", from, targets[0]);
        }
        self.body.statements += &format!("  switch({}){{\n", chosen.text);
        for (case, &target) in cases {
            self.edge(&format!("case {}:", case.text), from, target)?;
        }
        self.edge("default:", from, targets[0])?;
        self.body.statements += "  }\n";
        Ok(())
    }

    /// The scalars of these operands, in one list.
    fn terms(&mut self, operands: &[Operand]) -> Result<Vec<Term>> {
        let mut terms = Vec::new();
        for operand in operands {
            match operand {
                Operand::Local(local) => terms.extend_from_slice(&self.values[local]),
                Operand::Aggregate(parts) => terms.extend(self.terms(parts)?),
                Operand::Computed(instruction) => terms.extend(self.evaluate(instruction)?),
                Operand::Number(scalar, limbs) => {
                    self.body.wides.extend(limb_count(*scalar));
                    terms.push(Term::from_limbs(*scalar, |index| limbs[index as usize]));
                }
                Operand::Symbol(name) => {
                    self.symbols.insert(name.clone());
                    terms.push(Term::new(format!("((char*){})", c_name(name)), Scalar::Pointer));
                }
            }
        }
        Ok(terms)
    }

    fn evaluate(
        &mut self,
        Instruction { op, operands, result }: &Instruction,
    ) -> Result<Vec<Term>> {
        let mut terms = self.terms(operands)?;
        let body = &mut self.body;
        Ok(match op {
            Op::Binary(op) => vec![body.binary(*op, &terms[0], &terms[1])],
            Op::Compare(predicate) => vec![body.compare(*predicate, &terms[0], &terms[1])],
            Op::Cast(sign) => match terms[0].number {
                Some(address) if result[0].1 == Scalar::Pointer => {
                    vec![Term::constant(Scalar::Pointer, address as i64)]
                }
                _ => vec![body.cast(&terms[0], result[0].1, *sign)],
            },
            Op::Narrow => vec![body.narrow(&terms[0], result[0].1)],
            Op::Select => {
                let (chosen, other) = terms[1..].split_at(result.len());
                chosen.iter().zip(other).map(|(a, b)| body.select(&terms[0], a, b)).collect()
            }
            Op::Copy => terms,
            Op::Lifetime { .. } => vec![],
            Op::Address { offset, scales } => {
                let mut sum = terms[0].text.clone();
                for (index, &scale) in terms[1..].iter().zip(scales) {
                    let index = body.cast(index, LONG, Sign::Signed);
                    sum += &format!("+(s32){}", body.by(Binary::Mul, &index, scale).text);
                }
                vec![body.bind(Scalar::Pointer, format!("{sum}+(s32){offset}u"))]
            }
            Op::Extract(first) => terms[*first..][..result.len()].to_vec(),
            Op::Insert(first) => {
                let part = terms.split_off(result.len());
                terms[*first..][..part.len()].clone_from_slice(&part);
                terms
            }
            Op::Alloca { size, align } => vec![body.allocate(*size, *align)],
            Op::Load(access) => {
                let loaded = result
                    .iter()
                    .map(|&(at, scalar)| body.load(&terms[0], at, scalar, *access))
                    .collect();
                access.atomic.then(|| body.barrier());
                loaded
            }
            Op::Store(access, leaves) => {
                access.atomic.then(|| body.barrier());
                for (leaf, value) in leaves.iter().zip(&terms) {
                    body.store(&terms[leaves.len()], leaf.0, value, *access);
                }
                vec![]
            }
            Op::Atomic(update) => {
                vec![body.exchange(&terms[0], terms[1].scalar, |body, old| {
                    body.updated(*update, old, &terms[1])
                })]
            }
            Op::CompareExchange => {
                let expected = |body: &mut Body, old: &Term| {
                    body.compare(Predicate("==", Sign::Unsigned), old, &terms[1])
                };
                let old = body.exchange(&terms[0], terms[1].scalar, |body, old| {
                    let matches = expected(body, old);
                    body.select(&matches, &terms[2], old)
                });
                let matched = expected(body, &old);
                vec![old, matched]
            }
            Op::Fence => {
                body.barrier();
                vec![]
            }
            Op::Intrinsic { name, aligns } => body.intrinsic(name, &terms, aligns, result)?,
            Op::Assembly(assembly) => body.assembly(assembly, &terms, result)?,
            Op::Call { .. } => {
                self.call(operands, terms, result.iter().map(|leaf| leaf.1).collect())
            }
            Op::Return => {
                let values: Vec<_> = terms.iter().map(|term| term.taken(Sign::Unsigned)).collect();
                body.say(match values.len() {
                    0 | 1 => format!("return {}", values.concat()),
                    _ => format!(
                        "return ({}){{{}}}",
                        result_type(&self.function.signature),
                        values.join(",")
                    ),
                });
                vec![]
            }
            Op::Unreachable => {
                body.say("__builtin_unreachable()");
                vec![]
            }
            Op::Phi(_) | Op::Branch { .. } | Op::Switch(_) => {
                unreachable!("`block` handles control flow")
            }
        })
    }

    fn call(
        &mut self,
        operands: &[Operand],
        mut terms: Vec<Term>,
        result: Vec<Scalar>,
    ) -> Vec<Term> {
        let pointer = terms.pop().map(|callee| callee.text).unwrap_or_default();
        let signature =
            Signature { parameters: terms.iter().map(|term| term.scalar).collect(), result };
        let callee = match operands.last() {
            Some(Operand::Symbol(name)) if self.known.register_takers.contains(name.as_str()) => {
                let parameters = &self.known.functions[name.as_str()].signature.parameters;
                return self.body.call_with_registers(name, parameters, &terms, &signature.result);
            }
            Some(Operand::Symbol(name)) if self.known.signature(name) == Some(&signature) => {
                c_name(name)
            }
            _ => format!("(({}){pointer})", prototype("(*)", &signature)),
        };
        let arguments: Vec<_> = terms.into_iter().map(|term| term.text).collect();
        let call = format!("{callee}({})", arguments.join(","));
        let results = match signature.result[..] {
            [] => {
                self.body.say(call);
                vec![]
            }
            [only] => vec![self.body.bind(only, call)],
            ref several => {
                let name = self.body.fresh_name();
                self.body.declarations += &format!("  {} {name};\n", result_type(&signature));
                self.body.say(format!("{name}={call}"));
                (0..)
                    .zip(several)
                    .map(|(index, &it)| self.body.bind(it, format!("{name}.f{index}")))
                    .collect()
            }
        };
        self.signatures.push(signature);
        results
    }
}
