//! Follows the stack pointer through the linked code, which has the assembly files and `asm!` too.

use super::pointers::Pointers;
use crate::{
    disassembly::{self, leading_hex},
    ir::{Function, Module, Op},
    listing,
};
use rimekit_toolchain::{Symbol, gnu::readable};
use std::{collections::HashMap, ops::Range};

const RETURN_ADDRESS: i64 = 4;
/// An instruction that is reached deeper this often is in a loop that pushes.
const MOST_DEEPENINGS: u8 = 8;

/// What the code does to the stack, from one address until it returns.
#[derive(Debug, Default)]
pub struct Routine {
    /// The most that it takes itself.
    pub bytes: u32,
    /// Each callee's address, and the most that is taken when it starts.
    pub calls: Vec<(u32, u32)>,
    /// Where it goes on after it has emptied the stack.
    pub restarts: Vec<u32>,
    /// What it does that cannot be followed.
    pub hidden: Vec<&'static str>,
    /// Whether it is one of the functions that lead from a panic to the program's handler.
    pub starts_panic: bool,
}

pub struct Code<'a> {
    /// In the order of their addresses.
    instructions: Vec<(u32, &'a str)>,
    image: &'a [u8],
    /// Without the labels of jump tables.
    symbols: Vec<&'a Symbol>,
    addresses: HashMap<&'a str, u32>,
    /// By their addresses.
    functions: HashMap<u32, &'a Function>,
    pointers: Pointers<'a>,
}

/// The bytes on the stack before an instruction, and those that `unlk` would leave.
#[derive(Clone, Copy, Default)]
struct Depth {
    bytes: i64,
    linked: i64,
}

impl<'a> Code<'a> {
    pub fn new(
        disassembly: &'a str,
        image: &'a [u8],
        symbols: &'a [Symbol],
        module: &'a Module,
    ) -> Self {
        let symbols: Vec<_> = symbols.iter().filter(|it| !listing::marks_table(&it.name)).collect();
        let addresses: HashMap<_, _> =
            symbols.iter().map(|it| (&it.name[..], it.address)).collect();
        let compiled = module.functions.iter().filter(|function| !function.blocks.is_empty());
        let functions =
            compiled.filter_map(|it| Some((*addresses.get(&it.name[..])?, it))).collect();
        let mut instructions: Vec<_> =
            disassembly::disassembled(disassembly).map(|line| (line.address, line.text)).collect();
        instructions.sort_by_key(|instruction| instruction.0);
        Self { instructions, image, symbols, addresses, functions, pointers: Pointers::new(module) }
    }

    pub fn address_of(&self, name: &str) -> Option<u32> {
        self.addresses.get(name).copied()
    }

    /// From the last symbol at or before an address to the next.
    fn extent(&self, address: u32) -> Range<u32> {
        let (before, after) =
            self.symbols.split_at(self.symbols.partition_point(|it| it.address <= address));
        before.last().map_or(0, |it| it.address)..after.first().map_or(u32::MAX, |it| it.address)
    }

    /// The function or the label that an address lies in.
    pub fn name(&self, address: u32) -> String {
        let start = self.extent(address).start;
        let label = || self.symbols.iter().find(|it| it.address == start).map(|it| &it.name);
        let name = self.functions.get(&start).map(|function| &function.name).or_else(label);
        name.map_or_else(|| format!("${address:X}"), |name| readable(name))
    }

    pub fn long_at(&self, address: u32) -> Option<u32> {
        self.image.get(address as usize..)?.first_chunk().copied().map(u32::from_be_bytes)
    }

    pub fn routine(&self, entry: u32) -> Routine {
        let start = self.extent(entry).start;
        let function = self.functions.get(&start).copied();
        // Labels in `asm!` are symbols too, so a function ends where the next begins.
        let next = self.functions.keys().copied().filter(|&other| other > start).min();
        let body = function.map(|_| start..next.unwrap_or(u32::MAX));
        let mut walk = Walk {
            code: self,
            function,
            body,
            comes_back: function.map(|it| self.comes_back(it)).unwrap_or_default(),
            due: vec![(entry, Depth::default())],
            calls: HashMap::new(),
            routine: Routine::default(),
        };
        let mut seen: HashMap<u32, (i64, u8)> = HashMap::new();
        while let Some((address, depth)) = walk.due.pop() {
            let (deepest, deepenings) = seen.entry(address).or_insert((i64::MIN, 0));
            if depth.bytes <= *deepest {
                continue;
            }
            (*deepest, *deepenings) = (depth.bytes, deepenings.saturating_add(1));
            if *deepenings > MOST_DEEPENINGS {
                walk.routine.hidden.push("pushes in a loop");
            } else {
                walk.step(address, depth);
            }
        }
        let Walk { mut routine, calls, .. } = walk;
        routine.calls = calls.into_iter().collect();
        routine.calls.sort_unstable();
        let name = self.name(entry);
        let fails = function.is_some_and(|it| it.cold && !it.returns());
        routine.starts_panic =
            fails && name.starts_with("core::") || name.ends_with("rust_begin_unwind");
        routine
    }

    /// Whether any of a function's calls of each callee comes back; `None` stands for all pointers.
    /// After one that does not, GCC puts whatever code it likes.
    fn comes_back(&self, function: &Function) -> HashMap<Option<u32>, bool> {
        let mut comes_back = HashMap::new();
        for [call, next] in function.blocks.iter().flat_map(|block| block.array_windows()) {
            if matches!(call.instruction.op, Op::Call { .. }) {
                let callee = call.instruction.callee().and_then(|name| self.address_of(name));
                *comes_back.entry(callee).or_default() |=
                    !matches!(next.instruction.op, Op::Unreachable);
            }
        }
        comes_back
    }
}

struct Walk<'a, 'b> {
    code: &'b Code<'a>,
    /// `None` in an assembly file.
    function: Option<&'a Function>,
    body: Option<Range<u32>>,
    comes_back: HashMap<Option<u32>, bool>,
    due: Vec<(u32, Depth)>,
    calls: HashMap<u32, u32>,
    routine: Routine,
}

impl Walk<'_, '_> {
    fn step(&mut self, address: u32, mut depth: Depth) {
        let instructions = &self.code.instructions;
        let Ok(index) = instructions.binary_search_by_key(&address, |it| it.0) else {
            return self.routine.hidden.push("is not code in the ROM");
        };
        let (text, next) = (instructions[index].1, instructions.get(index + 1).map(|it| it.0));
        let (mnemonic, operands) = text.split_once(' ').unwrap_or((text, ""));
        let operands: Vec<_> = listing::operands(operands).collect();
        let last = operands.last().copied().unwrap_or_default();
        let target = fixed_address(last);
        let goes_on = match mnemonic {
            "rts" | "rte" | "rtr" | "illegal" => false,
            "jsr" | "bsrs" | "bsrw" => {
                self.call(target, depth.bytes + RETURN_ADDRESS);
                self.comes_back.get(&target).is_none_or(|&comes_back| comes_back)
            }
            "jmp" if last.starts_with("%pc@(") && last.contains(',') => {
                self.table(leading_hex(&last["%pc@(".len()..]), next, depth);
                false
            }
            "jmp" | "bras" | "braw" => {
                self.jump(target, depth);
                false
            }
            _ if is_conditional_branch(mnemonic) => {
                self.jump(target, depth);
                true
            }
            // GCC's trap never comes back.
            "trap" if last == "#7" => false,
            _ if last == "%sp" && self.empties_stack(mnemonic, operands[0]) => {
                self.routine.restarts.extend(next);
                false
            }
            _ => {
                if depth.apply(mnemonic, &operands).is_none() {
                    self.routine.hidden.push("sets the stack pointer");
                }
                self.routine.bytes = self.routine.bytes.max(depth.bytes.max(0) as u32);
                true
            }
        };
        let is_own = |next: &u32| self.body.as_ref().is_none_or(|body| body.contains(next));
        if let Some(next) = next.filter(|next| goes_on && is_own(next)) {
            self.due.push((next, depth));
        }
    }

    fn empties_stack(&self, mnemonic: &str, source: &str) -> bool {
        let loaded = disassembly::loaded_address(mnemonic, source);
        loaded.is_some() && loaded == self.code.address_of(super::TOP)
    }

    /// With no `target`, through a register.
    fn call(&mut self, target: Option<u32>, bytes: i64) {
        let through_register = || {
            let names = self.code.pointers.targets(self.function?)?;
            Some(names.into_iter().filter_map(|name| self.code.address_of(name)).collect())
        };
        let Some(callees) = target.map(|it| vec![it]).or_else(through_register) else {
            return self.routine.hidden.push("calls a pointer that cannot be followed");
        };
        for callee in callees {
            let most = self.calls.entry(callee).or_default();
            *most = (bytes.max(0) as u32).max(*most);
        }
    }

    /// A jump out of a function, or from an assembly file into one, is a call that returns for it.
    fn jump(&mut self, target: Option<u32>, depth: Depth) {
        let Some(address) = target else { return self.call(None, depth.bytes) };
        match &self.body {
            Some(body) if body.contains(&address) => self.due.push((address, depth)),
            // GCC sends what cannot happen to the function's end.
            Some(body) if address == body.end && !self.comes_back.contains_key(&target) => {}
            None if !self.code.functions.contains_key(&address) => self.due.push((address, depth)),
            _ => self.call(target, depth.bytes),
        }
    }

    /// GCC's jump table is words that count from its start, up to the next instruction.
    fn table(&mut self, start: Option<u32>, end: Option<u32>, depth: Depth) {
        let words = |start: u32| {
            let end = end.unwrap_or_else(|| self.code.extent(start).end);
            self.code.image.get(start as usize..end as usize).filter(|it| !it.is_empty())
        };
        let Some((start, words)) = start.zip(start.and_then(words)) else {
            return self.routine.hidden.push("jumps by a table that cannot be read");
        };
        for &word in words.as_chunks().0 {
            self.jump(Some(start.wrapping_add_signed(i16::from_be_bytes(word).into())), depth);
        }
    }
}

impl Depth {
    /// Runs an instruction that stays on its way. `None` if it sets the stack pointer otherwise.
    fn apply(&mut self, mnemonic: &str, operands: &[&str]) -> Option<()> {
        let number = |text: &str| text.strip_prefix('#')?.parse::<i64>().ok();
        // A byte takes a word, to keep the pointer even.
        let size = if mnemonic.ends_with('l') { 4 } else { 2 };
        let count = |list| if mnemonic.starts_with("movem") { register_count(list) } else { 1 };
        match (mnemonic, operands) {
            ("pea", _) => self.bytes += 4,
            ("linkw", [_, room]) => {
                self.linked = self.bytes;
                self.bytes += 4 - number(room)?;
            }
            ("unlk", _) => self.bytes = self.linked,
            ("lea", [from, "%sp"]) => {
                self.bytes -= from.strip_prefix("%sp@(")?.strip_suffix(')')?.parse::<i64>().ok()?
            }
            ("addqw" | "addql" | "addaw" | "addal", [by, "%sp"]) => self.bytes -= number(by)?,
            ("subqw" | "subql" | "subaw" | "subal", [by, "%sp"]) => self.bytes += number(by)?,
            ("cmpaw" | "cmpal", [_, "%sp"]) => {}
            (_, [.., "%sp"]) | ("exg", ["%sp", _]) => return None,
            (_, [first, ..]) => {
                let last = operands[operands.len() - 1];
                self.bytes += i64::from(operands.contains(&"%sp@-")) * size * count(first);
                self.bytes -= i64::from(operands.contains(&"%sp@+")) * size * count(last);
            }
            (_, []) => {}
        }
        Some(())
    }
}

/// How many registers a list such as `%d2-%a3/%fp` has.
fn register_count(list: &str) -> i64 {
    let number = |name: &str| match name.as_bytes() {
        b"%fp" => 14,
        [_, b'd', digit] => i64::from(digit - b'0'),
        [_, b'a', digit] => i64::from(digit - b'0') + 8,
        _ => 15,
    };
    let run = |run: &str| run.split_once('-').map_or(1, |(from, to)| number(to) - number(from) + 1);
    list.split('/').map(run).sum()
}

/// Reads `1234 <name>` and `%pc@(1234 <name>)`.
fn fixed_address(operand: &str) -> Option<u32> {
    leading_hex(operand.strip_prefix("%pc@(").unwrap_or(operand)).filter(|_| !operand.contains(','))
}

fn is_conditional_branch(mnemonic: &str) -> bool {
    let is_bit_operation = ["btst", "bset", "bclr", "bchg"].contains(&mnemonic);
    mnemonic.starts_with("db") || mnemonic.starts_with('b') && !is_bit_operation
}
