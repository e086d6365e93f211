//! Loads, stores and copies. The 68000 faults on a word at an odd address, so a word is used only
//! where the IR promises an even one.

use super::{
    body::Body,
    integer::LONG,
    slots::spare_bytes,
    term::{Term, c_type},
};
use crate::ir::{Access, Binary, Predicate, Scalar, Sign::Unsigned, Update};
use std::ops::RangeInclusive;

/// Copies and fills of up to this many moves are written out.
const MOST_MOVES: usize = 12;
/// Those of so many bytes at even addresses are a run of long moves that step their own pointers.
const RUN_BYTES: RangeInclusive<u64> = 20..=256;

/// The offsets and sizes of the moves that cover `bytes`.
fn pieces(bytes: u32, align: u32) -> Vec<(u32, u32)> {
    let mut pieces = Vec::new();
    let mut offset = 0;
    while offset < bytes {
        let size = if align == 1 { 1 } else { 1 << (bytes - offset).min(4).ilog2() };
        pieces.push((offset, size));
        offset += size;
    }
    pieces
}

fn suffix(scalar: Scalar) -> char {
    match scalar.bits() {
        ..=8 => 'b',
        9..=16 => 'w',
        _ => 'l',
    }
}

impl Body {
    /// Room on the stack, which is only 2-aligned whatever GCC is told. Returns its name.
    pub fn reserve(&mut self, bytes: u32) -> String {
        let name = self.fresh_name();
        self.declarations += &format!("  char {name}[{bytes}] __attribute__((aligned(2)));\n");
        name
    }

    /// The first address with this alignment, from an even one on.
    pub fn aligned(&mut self, start: String, align: u32) -> Term {
        match spare_bytes(align) {
            0 => Term::new(start, Scalar::Pointer),
            spare => {
                self.bind(Scalar::Pointer, format!("((u32)opaque({start})+{spare})&-{align}u"))
            }
        }
    }

    /// Room that is shared with nothing.
    pub fn allocate(&mut self, size: u32, align: u32) -> Term {
        let start = self.reserve(size.max(1) + spare_bytes(align));
        self.aligned(start, align)
    }

    pub fn barrier(&mut self) {
        self.say(r#"asm volatile("":::"memory")"#);
    }

    /// The C lvalue of a scalar that one move can reach.
    fn place(&self, address: &Term, offset: u32, scalar: Scalar, volatile: bool) -> String {
        // A port is quicker through an address register than by its six-byte address.
        let port = volatile && address.number.is_some();
        let hide = if port || self.guarded && scalar.bits() > 8 { "opaque" } else { "" };
        let qualifier = if volatile { " volatile" } else { "" };
        format!("*({}{qualifier}*){hide}({}+{offset})", c_type(scalar), address.text)
    }

    fn load_piece(&mut self, address: &Term, offset: u32, scalar: Scalar, volatile: bool) -> Term {
        let place = self.place(address, offset, scalar, volatile);
        if !volatile {
            return self.bind(scalar, place);
        }
        let loaded = self.variable(scalar);
        self.say(format!(
            r#"asm volatile("move.{} %1,%0":"=d"({}):"m"({place}))"#,
            suffix(scalar),
            loaded.text
        ));
        loaded
    }

    fn store_piece(&mut self, address: &Term, offset: u32, value: &Term, volatile: bool) {
        let place = self.place(address, offset, value.scalar, volatile);
        // In assembly, since GCC would store a zero with `clr`, which reads the port first.
        self.say(if volatile {
            let (size, value) =
                (suffix(value.scalar), format!("({}){}", c_type(value.scalar), value.text));
            format!(r#"asm volatile("move.{size} %1,%0":"=m"({place}):"dmi"({value}))"#)
        } else {
            format!("{place}={}", value.text)
        });
    }

    pub fn load(&mut self, address: &Term, start: u32, scalar: Scalar, access: Access) -> Term {
        let bytes = scalar.bits().div_ceil(8);
        let pieces = pieces(bytes, if start.is_multiple_of(2) { access.align } else { 1 });
        let volatile = access.volatile || access.atomic;
        if pieces.len() == 1 {
            return self.load_piece(address, start, scalar, volatile);
        }
        let mut whole = Term::constant(Scalar::Int(bytes * 8), 0);
        for (offset, size) in pieces {
            let piece = self.load_piece(address, start + offset, Scalar::Int(size * 8), volatile);
            let piece = self.cast(&piece, whole.scalar, Unsigned);
            let before = self.by(Binary::Shl, &whole, size * 8);
            whole = self.binary(Binary::Or, &before, &piece);
        }
        self.cast(&whole, scalar, Unsigned)
    }

    pub fn store(&mut self, address: &Term, start: u32, value: &Term, access: Access) {
        let bytes = value.bits().div_ceil(8);
        let pieces = pieces(bytes, if start.is_multiple_of(2) { access.align } else { 1 });
        let volatile = access.volatile || access.atomic;
        if pieces.len() == 1 {
            return self.store_piece(address, start, value, volatile);
        }
        let whole = self.cast(value, Scalar::Int(bytes * 8), Unsigned);
        for (offset, size) in pieces {
            let shifted = self.by(Binary::Shr(Unsigned), &whole, (bytes - offset - size) * 8);
            let piece = self.cast(&shifted, Scalar::Int(size * 8), Unsigned);
            self.store_piece(address, start + offset, &piece, volatile);
        }
    }

    /// The moves for a constant length, if they are few.
    fn few_moves(length: &Term, align: u32) -> Option<Vec<(u32, u32)>> {
        let bytes = length.number.filter(|&bytes| bytes <= 4 * MOST_MOVES as u64)?;
        Some(pieces(bytes as u32, align)).filter(|moves| moves.len() <= MOST_MOVES)
    }

    /// Writes a run of moves from `source`, which is `%1` and has the constraint, if the length suits.
    fn run(&mut self, [to, from, length]: [&Term; 3], align: u32, source: [&str; 2]) -> bool {
        let suits = |bytes: &u64| RUN_BYTES.contains(bytes) && bytes.is_multiple_of(2) && align > 1;
        let Some(bytes) = length.number.filter(suits) else { return false };
        let [to, from] = [to, from].map(|it| self.bind(it.scalar, &it.text).text);
        let [source, constraint] = source;
        let moves = pieces(bytes as u32, align)
            .into_iter()
            .map(|(_, size)| format!("move.{} {source},(%0)+", suffix(Scalar::Int(size * 8))));
        let moves = moves.collect::<Vec<_>>().join("\n\t");
        self.say(format!(
            r#"asm volatile({moves:?}:"+a"({to}),"{constraint}"({from})::"memory","cc")"#
        ));
        true
    }

    pub fn copy(&mut self, [to, from, length]: [&Term; 3], align: u32, overlapping: bool) {
        if !overlapping && self.run([to, from, length], align, ["(%1)+", "+a"]) {
            return;
        }
        let Some(moves) = Self::few_moves(length, align) else {
            let routine = if overlapping { "move_bytes" } else { "copy_bytes" };
            return self.say(format!("{routine}({},{},{})", to.text, from.text, length.text));
        };
        for batch in moves.chunks(if overlapping { MOST_MOVES } else { 1 }) {
            let load = |&(offset, size): &(u32, u32)| {
                (offset, self.load_piece(from, offset, Scalar::Int(size * 8), false))
            };
            for (offset, piece) in batch.iter().map(load).collect::<Vec<_>>() {
                self.store_piece(to, offset, &piece, false);
            }
        }
    }

    pub fn fill(&mut self, [to, byte, length]: [&Term; 3], align: u32) {
        let pattern = byte.number.map(|byte| Term::constant(LONG, byte as i64 * 0x0101_0101));
        if pattern.is_some_and(|it| self.run([to, &it, length], align, ["%1", "+d"])) {
            return;
        }
        let Some(moves) = Self::few_moves(length, align) else {
            return self.say(format!("fill_bytes({},{},{})", to.text, byte.text, length.text));
        };
        let word = self.bind(LONG, format!("{0}<<8|{0}", byte.text));
        for (offset, size) in moves {
            let piece = self.bind(Scalar::Int(size * 8), format!("{0}<<16|{0}", word.text));
            self.store_piece(to, offset, &piece, false);
        }
    }

    /// Replaces a value with interrupts masked, which is atomic on one CPU, and returns the old one.
    pub fn exchange(
        &mut self,
        address: &Term,
        scalar: Scalar,
        new: impl FnOnce(&mut Self, &Term) -> Term,
    ) -> Term {
        let status = self.bind(Scalar::Int(16), "mask_interrupts()");
        let old = self.load_piece(address, 0, scalar, true);
        let new = new(self, &old);
        self.store_piece(address, 0, &new, true);
        self.say(format!("restore_interrupts({})", status.text));
        old
    }

    pub fn updated(&mut self, update: Update, old: &Term, operand: &Term) -> Term {
        match update {
            Update::Swap => operand.clone(),
            Update::Apply(op) => self.binary(op, old, operand),
            Update::KeepIf(predicate) => self.first_if(predicate, old, operand),
            Update::Nand => {
                let both = self.binary(Binary::And, old, operand);
                self.by(Binary::Xor, &both, -1)
            }
        }
    }

    /// `a` if the predicate holds between the two, else `b`.
    pub fn first_if(&mut self, predicate: Predicate, a: &Term, b: &Term) -> Term {
        let holds = self.compare(predicate, a, b);
        self.select(&holds, a, b)
    }
}
