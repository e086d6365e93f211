//! Which functions a call through a pointer may reach.
//!
//! The pointer is followed back through registers, arguments, results and constant tables. Where it
//! has been through RAM, the call may reach any function of its signature whose address is taken;
//! or, if it reads a vtable, any such function in that slot of one.

use crate::ir::{Function, Global, Instruction, Local, Module, Op, Operand, Scalar};
use std::collections::{BTreeSet, HashMap, HashSet};

/// No more loads than this are followed, so that a linked list ends the search.
const MOST_LOADS: usize = 4;

/// How the called address comes from a value: the last offset is added and the sum is read, and so
/// on to the first, which is only added. `None` is any offset.
type Route = Vec<Option<u32>>;

pub struct Pointers<'a> {
    functions: HashMap<&'a str, &'a Function>,
    globals: HashMap<&'a str, &'a Global>,
    /// Whatever has its address taken.
    escaped: HashSet<&'a str>,
    /// Each function's callers, with their arguments.
    callers: HashMap<&'a str, Vec<(&'a Function, &'a [Operand])>>,
}

/// One pointer's way back to where it came from. A step gives `None` where the way is lost.
struct Search<'a, 'b> {
    known: &'b Pointers<'a>,
    seen: HashMap<(&'a str, Local, usize, usize), Route>,
    found: BTreeSet<&'a str>,
}

impl<'a> Pointers<'a> {
    pub fn new(module: &'a Module) -> Self {
        let mut callers: HashMap<_, Vec<_>> = HashMap::new();
        for function in &module.functions {
            for instruction in function.steps().map(|step| &step.instruction) {
                if let Some(callee) = instruction.callee() {
                    callers.entry(callee).or_default().push((function, &instruction.operands[..]));
                }
            }
        }
        Self {
            functions: module.functions.iter().map(|it| (it.name.as_str(), it)).collect(),
            globals: module.globals.iter().map(|it| (it.name.as_str(), it)).collect(),
            escaped: module.escaped(),
            callers,
        }
    }

    /// All that a function may call through a register, or `None` if that cannot be told.
    pub fn targets(&self, function: &'a Function) -> Option<BTreeSet<&'a str>> {
        let (mut targets, mut calls_pointers) = (BTreeSet::new(), false);
        for instruction in function.steps().map(|step| &step.instruction) {
            match (&instruction.op, instruction.callee()) {
                (Op::Assembly(asm), _)
                    if ["jsr", "jmp"].iter().any(|it| asm.template.contains(it)) =>
                {
                    return None;
                }
                // GCC may have this one's address in a register, and call it by that.
                (_, Some(name)) if self.escaped.contains(name) => _ = targets.insert(name),
                (Op::Call { .. }, None) => {
                    calls_pointers = true;
                    targets.extend(self.called_by(function, instruction)?);
                }
                _ => {}
            }
        }
        (calls_pointers || !targets.is_empty()).then_some(targets)
    }

    fn called_by(&self, function: &'a Function, call: &'a Instruction) -> Option<Vec<&'a str>> {
        let (pointer, arguments) = call.operands.split_last()?;
        // By width, since LLVM merges functions of raw pointers with those of integers.
        let widths = |scalars: &[Scalar]| scalars.iter().map(|it| it.bits()).collect::<Vec<_>>();
        let given: Vec<_> = arguments.iter().flat_map(|it| function.scalars(it)).collect();
        let taken: Vec<_> = call.result.iter().map(|leaf| leaf.1).collect();
        let suits = |name: &&str| {
            self.functions.get(name).is_some_and(|it| {
                let mut pairs = it.parameters.iter().zip(arguments);
                pairs.all(|(to, from)| {
                    !to.is_reference || function.scalars(from) == [Scalar::Pointer]
                }) && widths(&it.signature.parameters) == widths(&given)
                    && widths(&it.signature.result) == widths(&taken)
            })
        };
        let mut search = Search { known: self, seen: HashMap::new(), found: BTreeSet::new() };
        if search.operand(function, pointer, 0, vec![Some(0)]).is_some() {
            return Some(search.found.into_iter().filter(suits).collect());
        }
        let Some(slot) = vtable_slot(function, pointer) else {
            let suitable: Vec<_> = self.escaped.iter().copied().filter(suits).collect();
            return (!suitable.is_empty()).then_some(suitable);
        };
        let tables = self.globals.values().filter(|global| global.constant);
        let in_slot = tables.flat_map(|table| &table.relocations).filter(|it| it.0 == slot);
        Some(in_slot.map(|it| it.1.as_str()).filter(suits).collect())
    }
}

/// The offset of the method that a pointer was read from, if it was read from a vtable.
fn vtable_slot(function: &Function, pointer: &Operand) -> Option<u32> {
    let Instruction { op: Op::Load(access), operands, .. } = function.source(pointer)? else {
        return None;
    };
    match &function.source(&operands[0])?.op {
        Op::Address { offset, scales } if access.invariant && scales.is_empty() => Some(*offset),
        _ => None,
    }
}

fn moved(mut route: Route, by: Option<u32>) -> Route {
    if let Some(last) = route.last_mut() {
        *last = last.zip(by).map(|(offset, by)| offset.wrapping_add(by));
    }
    route
}

impl<'a> Search<'a, '_> {
    /// `leaf` says which of the operand's scalars is followed.
    fn operand(
        &mut self,
        function: &'a Function,
        operand: &'a Operand,
        leaf: usize,
        route: Route,
    ) -> Option<()> {
        match operand {
            Operand::Symbol(name) => self.symbol(name, route),
            Operand::Number(_, limbs) => limbs.iter().all(|&limb| limb == 0).then_some(()),
            Operand::Computed(instruction) => self.instruction(function, instruction, leaf, route),
            Operand::Local(local) => self.local(function, *local, leaf, route),
            Operand::Aggregate(parts) => {
                let leaves = |part| (0..function.scalars(part).len()).map(move |leaf| (part, leaf));
                let (part, leaf) = parts.iter().flat_map(leaves).nth(leaf)?;
                self.operand(function, part, leaf, route)
            }
        }
    }

    fn symbol(&mut self, name: &'a str, mut route: Route) -> Option<()> {
        let offset = route.pop()?;
        if route.is_empty() {
            self.found.insert(name);
            return Some(());
        }
        let Some(&global) = self.known.globals.get(name) else { return Some(()) };
        let bytes = global.bytes.as_ref().filter(|_| global.constant)?;
        // A symbol's address is zeros here, so anything else is an address made of a number.
        let word = offset.and_then(|offset| bytes.get(offset as usize..)?.first_chunk::<4>());
        word.is_none_or(|word| *word == [0; 4]).then_some(())?;
        let mut read = global.relocations.iter().filter(|it| offset.is_none_or(|at| at == it.0));
        read.try_for_each(|(_, name, addend)| {
            self.symbol(name, moved(route.clone(), Some(*addend)))
        })
    }

    fn local(
        &mut self,
        function: &'a Function,
        local: Local,
        leaf: usize,
        mut route: Route,
    ) -> Option<()> {
        let key = (function.name.as_str(), local, leaf, route.len());
        // A loop that steps a pointer comes back with another offset, and so may have any.
        if let Some(earlier) = self.seen.get(&key) {
            route =
                route.iter().zip(earlier).map(|(new, old)| new.filter(|_| new == old)).collect();
            if route == *earlier {
                return Some(());
            }
        }
        self.seen.insert(key, route.clone());
        if let Some(instruction) = function.definition(local) {
            return self.instruction(function, instruction, leaf, route);
        }
        let known = self.known;
        (function.internal && !known.escaped.contains(key.0)).then_some(())?;
        known.callers.get(key.0).into_iter().flatten().try_for_each(|&(caller, arguments)| {
            self.operand(caller, arguments.get(local.0)?, leaf, route.clone())
        })
    }

    fn instruction(
        &mut self,
        function: &'a Function,
        instruction: &'a Instruction,
        leaf: usize,
        mut route: Route,
    ) -> Option<()> {
        let Instruction { op, operands, result } = instruction;
        match op {
            Op::Phi(_) | Op::Select | Op::Copy | Op::Cast(_) => {
                let mut sources = operands.iter().skip(usize::from(matches!(op, Op::Select)));
                sources.try_for_each(|it| self.operand(function, it, leaf, route.clone()))
            }
            Op::Address { offset, scales } => {
                let route = moved(route, scales.is_empty().then_some(*offset));
                self.operand(function, &operands[0], 0, route)
            }
            Op::Extract(first) => self.operand(function, &operands[0], first + leaf, route),
            Op::Insert(first) => match leaf.checked_sub(*first) {
                Some(within) if within < function.scalars(&operands[1]).len() => {
                    self.operand(function, &operands[1], within, route)
                }
                _ => self.operand(function, &operands[0], leaf, route),
            },
            Op::Load(_) if route.len() <= MOST_LOADS => {
                route.push(Some(result[leaf].0));
                self.operand(function, &operands[0], 0, route)
            }
            Op::Call { .. } => {
                let callee = *self.known.functions.get(instruction.callee()?)?;
                (!callee.blocks.is_empty()).then_some(())?;
                let steps = callee.steps().map(|step| &step.instruction);
                steps.filter(|it| matches!(it.op, Op::Return)).try_for_each(|exit| {
                    self.operand(callee, exit.operands.first()?, leaf, route.clone())
                })
            }
            _ => None,
        }
    }
}
