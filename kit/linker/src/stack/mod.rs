//! Works out the deepest that the stack can get: the program's calls, with every level of interrupt
//! on top of them, and one panic.

mod code;
mod pointers;
#[cfg(test)]
mod tests;

pub use code::Code;
use code::Routine;
use rimekit_toolchain::Stack;
use std::{
    collections::{BTreeSet, HashMap},
    ops::RangeInclusive,
    rc::Rc,
};

/// The linker script's names for the two ends of the stack's room.
const TOP: &str = "__stack_top";
const BOTTOM: &str = "__statics_end";
const RESET_VECTOR: u32 = 1;
const VECTORS: u32 = 64;
/// Those of the seven levels of interrupt. Each can break into the handlers below it.
const INTERRUPTS: RangeInclusive<u32> = 25..=31;
/// The status register and the program counter.
const EXCEPTION_FRAME: u32 = 6;
/// After so many searches, no more ways round a recursion are tried.
const MOST_SEARCHES: u32 = 200_000;

/// How a search treats calls that start a panic.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Panics {
    LeftOut,
    Counted,
    /// One has started. The runtime stops at a second, so none is followed.
    Started,
}

/// A chain of calls, the innermost first: each one's address, and the bytes that it adds.
#[derive(Clone, Debug, Default)]
struct Chain {
    bytes: u32,
    links: Vec<(u32, u32)>,
}

struct Search<'a, 'b> {
    code: &'b Code<'a>,
    routines: HashMap<u32, Rc<Routine>>,
    settled: HashMap<(u32, Panics), Chain>,
    path: Vec<u32>,
    searches: u32,
    /// Places that run on an empty stack.
    roots: Vec<(u32, Panics)>,
    hidden: BTreeSet<String>,
}

/// With no vectors, the program starts at `entry` and has no interrupts.
pub fn deepest(code: &Code, entry: u32) -> Stack {
    let mut search = Search {
        code,
        routines: HashMap::new(),
        settled: HashMap::new(),
        path: Vec::new(),
        searches: 0,
        roots: vec![(entry, Panics::Counted)],
        hidden: BTreeSet::new(),
    };
    let has_vectors = code.long_at(4 * RESET_VECTOR) == Some(entry);
    let vectors = (RESET_VECTOR + 1..VECTORS).filter(|_| has_vectors);
    let handler = |vector| code.long_at(4 * vector).map(|address| (vector, address));
    let (interrupts, faults): (Vec<_>, Vec<_>) =
        vectors.filter_map(handler).partition(|(vector, _)| INTERRUPTS.contains(vector));

    // Each layer of the stack, without a panic and with one. A fault ends the program as one does.
    let mut layers = Vec::new();
    let faults = faults.iter().map(|&(_, address)| search.handler(address, Panics::Started));
    layers.push([Chain::default(), faults.max_by_key(|it| it.bytes).unwrap_or_default()]);
    for (_, address) in interrupts.into_iter().rev() {
        // A handler that empties the stack, as that of an unused level does, is a fault's.
        if search.routine(address).restarts.is_empty() {
            layers.push([Panics::LeftOut, Panics::Counted].map(|it| search.handler(address, it)));
        } else {
            search.handler(address, Panics::Started);
        }
    }
    layers.push(search.program());

    let extra = |[plain, panicking]: &[Chain; 2]| panicking.bytes.saturating_sub(plain.bytes);
    let failing = (0..layers.len()).max_by_key(|&index| extra(&layers[index]));
    let chains = layers.iter().enumerate().map(|(at, it)| &it[usize::from(Some(at) == failing)]);
    let links = chains.flat_map(|chain| &chain.links).rev();
    let calls: Vec<_> = links.map(|&(address, bytes)| (bytes, code.name(address))).collect();
    Stack {
        bytes: calls.iter().map(|call| call.0).sum(),
        room: code
            .address_of(TOP)
            .zip(code.address_of(BOTTOM))
            .map_or(u32::MAX, |(top, bottom)| top.saturating_sub(bottom)),
        calls,
        hidden: search.hidden.into_iter().collect(),
    }
}

impl Search<'_, '_> {
    fn routine(&mut self, address: u32) -> Rc<Routine> {
        self.routines.entry(address).or_insert_with(|| self.code.routine(address).into()).clone()
    }

    /// The deepest chains from an empty stack, without a panic and with one.
    fn program(&mut self) -> [Chain; 2] {
        let (mut deepest, mut done) = ([Chain::default(), Chain::default()], 0);
        while let Some(&(root, panics)) = self.roots.get(done) {
            let plain = (panics == Panics::Counted).then(|| self.from(root, Panics::LeftOut).0);
            let found = [plain.unwrap_or_default(), self.from(root, panics).0];
            for (deepest, chain) in deepest.iter_mut().zip(found) {
                if chain.bytes > deepest.bytes {
                    *deepest = chain;
                }
            }
            done += 1;
        }
        deepest
    }

    fn handler(&mut self, address: u32, panics: Panics) -> Chain {
        let mut chain = self.from(address, panics).0;
        chain.bytes += EXCEPTION_FRAME;
        chain.links.last_mut().into_iter().for_each(|link| link.1 += EXCEPTION_FRAME);
        chain
    }

    /// The deepest chain from an address that passes no function twice, and the earliest place on
    /// the path that a call from here leads back to.
    fn from(&mut self, address: u32, panics: Panics) -> (Chain, usize) {
        if let Some(chain) = self.settled.get(&(address, panics)) {
            return (chain.clone(), usize::MAX);
        }
        let (routine, place) = (self.routine(address), self.path.len());
        for &restart in &routine.restarts {
            let root = (restart, if panics == Panics::LeftOut { Panics::Counted } else { panics });
            if !self.roots.contains(&root) {
                self.roots.push(root);
            }
        }
        for what in routine.hidden.iter().filter(|_| panics != Panics::Started) {
            self.hidden.insert(format!("`{}` {what}", self.code.name(address)));
        }
        self.searches += 1;
        self.path.push(address);
        let (mut inner, mut own, mut leads_back) = (Chain::default(), routine.bytes, usize::MAX);
        for &(callee, bytes) in &routine.calls {
            let is_panic = self.starts_panic(callee);
            let onward = match (is_panic, panics) {
                (false, _) => panics,
                (true, Panics::LeftOut) => continue,
                (true, Panics::Started) if !self.starts_panic(address) => continue,
                (true, _) => Panics::Started,
            };
            if let Some(earlier) = self.path.iter().position(|&it| it == callee) {
                // `core` may nest to format a panic's message, which is not worth a note.
                if panics != Panics::Started {
                    self.note_recursion(earlier);
                }
                leads_back = leads_back.min(earlier);
                continue;
            }
            let (chain, back) = if onward == panics {
                self.from(callee, onward)
            } else {
                // The handler may call what the program is in already, and that is no recursion.
                let path = std::mem::take(&mut self.path);
                let chain = self.from(callee, onward).0;
                self.path = path;
                (chain, usize::MAX)
            };
            leads_back = leads_back.min(back);
            if bytes + chain.bytes > own + inner.bytes {
                (own, inner) = (bytes, chain);
            }
        }
        self.path.pop();
        inner.bytes += own;
        inner.links.push((address, own));
        // A chain that was cut short by the path is right only for that path.
        if leads_back >= place || self.searches > MOST_SEARCHES {
            self.settled.insert((address, panics), inner.clone());
        }
        (inner, leads_back)
    }

    fn starts_panic(&mut self, address: u32) -> bool {
        self.routine(address).starts_panic
    }

    /// Names the function that is called again. One note for it is enough.
    fn note_recursion(&mut self, earlier: usize) {
        let names: Vec<_> =
            self.path[earlier..].iter().map(|&it| format!("`{}`", self.code.name(it))).collect();
        let note = format!("{} may call itself", names[0]);
        if !self.hidden.iter().any(|known| known.starts_with(&note)) {
            let through = (names.len() > 1).then(|| format!(" through {}", names[1..].join(", ")));
            self.hidden.insert(note + &through.unwrap_or_default());
        }
    }
}
