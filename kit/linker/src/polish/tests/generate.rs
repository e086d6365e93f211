//! Seeded programs in the form that GCC writes. They read nothing that a convention leaves
//! undefined, and no address of code or of the stack ever reaches a result.

mod dice;
mod plain;

use super::{Convention, Lanes, Register, Size, listing};
use dice::Dice;
use std::ops::Range;
use tinyrand::SplitMix;

/// All that the programs read and write, their stack aside. Pointers start near its middle.
pub const ARENA: Range<u32> = 0x8_0000..0xE_0000;
const MIDDLE: u32 = ARENA.start.midpoint(ARENA.end);
/// How many more calls may be made, which ends recursion.
const FUEL: u32 = ARENA.start;
const RESULTS: u32 = ARENA.start + 4;
const LOCAL_BYTES: usize = 16;
/// These hold even addresses in the arena. Other address registers hold any number.
const POINTERS: [Register; 4] = [Register::A0, Register(10), Register(11), Register(13)];
const FRAME_POINTER: Register = Register(14);

pub const FAILURE: (&str, Convention) = (
    "fail",
    Convention {
        arguments: Lanes::whole(Register::D0),
        results: Lanes::NONE,
        returns: false,
        private: true,
    },
);

/// Calls its argument with several inputs, and logs the result and the kept registers after each.
/// `outside` takes an argument on the stack and spoils what it may, and `fail` never returns.
pub fn harness() -> String {
    let round = |round: u32| {
        let (inputs, log) = (MIDDLE + 64 * round, RESULTS + 48 * round);
        format!(
            "move.w #6,{FUEL}; movem.l {inputs},%d0-%d7/%a0-%a6; move.l 4(%sp),%a0; jsr (%a0); \
             movem.l %d0/%d2-%d7/%a2-%a6,{log}; "
        )
    };
    format!(
        "move.l %sp,stack; {} rts; stack: .long 0; \
         outside: move.l 4(%sp),%d0; not.l %d0; move.l %d0,%d1; move.l %d0,%a0; move.l %d0,%a1; rts; \
         fail: move.l %d0,{MIDDLE}; move.l stack,%sp; rts",
        (0..4).map(round).collect::<String>()
    )
}

pub struct Program {
    pub entry: String,
    pub listing: String,
    pub conventions: Vec<(String, Convention)>,
}

struct Signature {
    name: String,
    private: bool,
    /// d0 is always one of them.
    arguments: Vec<Register>,
    /// How much of d0 means anything, on the way in and on the way out.
    sizes: [Size; 2],
}

impl Signature {
    fn new(dice: &mut SplitMix, name: String, is_entry: bool) -> Self {
        let private = !is_entry && !dice.one_in(6);
        let others = [1, 2, 3, 8, 9, 10].map(Register).into_iter();
        let others = others.filter(|_| private && dice.one_in(3));
        let arguments = [Register::D0].into_iter().chain(others).collect();
        let result = if is_entry { Size::Long } else { dice.pick(&Size::ALL) };
        Self { name, private, arguments, sizes: [dice.pick(&Size::ALL), result] }
    }

    fn convention(&self) -> (String, Convention) {
        let [first, results] = self.sizes.map(|size| Lanes::of(Register::D0, size));
        let arguments = self.arguments[1..].iter().fold(first, |all, &it| all | Lanes::whole(it));
        (self.name.clone(), Convention { arguments, results, returns: true, private: self.private })
    }
}

impl Program {
    pub fn new(dice: &mut SplitMix, number: usize) -> Self {
        let signatures: Vec<_> =
            (0..4).map(|it| Signature::new(dice, format!("f{number}_{it}"), it == 0)).collect();
        let function =
            |own: usize| listing(&signatures[own].name, &Writer::function(dice, &signatures, own));
        Self {
            listing: (0..signatures.len()).map(function).collect(),
            entry: signatures[0].name.clone(),
            conventions: signatures.iter().map(Signature::convention).collect(),
        }
    }
}

/// Writes one function. Between its statements, its registers and all flags have defined values.
struct Writer<'a> {
    dice: &'a mut SplitMix,
    signatures: &'a [Signature],
    own: usize,
    registers: Vec<Register>,
    /// Those of the loops that are open, which nothing else may write.
    counters: Vec<Register>,
    /// The register that the locals are reached by, and the first one's offset.
    locals: Option<(Register, i32)>,
    epilogue: String,
    labels: usize,
}

impl<'a> Writer<'a> {
    fn function(dice: &'a mut SplitMix, signatures: &'a [Signature], own: usize) -> String {
        let Signature { private, ref arguments, sizes: [size, _], .. } = signatures[own];
        let rarity = dice.pick(&[2, 3, 6, 20]);
        let is_used = |it: &Register| {
            Lanes::SCRATCH.touches(*it) || arguments.contains(it) || dice.one_in(rarity)
        };
        let registers: Vec<_> = Register::all().filter(is_used).collect();
        let (counters, epilogue) = (Vec::new(), String::new());
        let mut writer =
            Self { dice, signatures, own, registers, counters, locals: None, epilogue, labels: 0 };
        let mut code = vec![writer.frame()];
        code.extend(private.then(|| "#APP; ARRIVAL; #NO_APP".to_owned()));
        code.push(writer.define(size, |it| !arguments.contains(&it)));
        if let Some((base, first)) = writer.locals {
            let offsets = (first..).step_by(4).take(LOCAL_BYTES / 4);
            code.extend(offsets.map(|offset| format!("move.l %d0,{offset}({base})")));
        }
        code.extend([writer.block(2), writer.block(2), writer.exit()]);
        code.join("; ")
    }

    /// Returns the prologue, and keeps the epilogue.
    fn frame(&mut self) -> String {
        let saved = self.registers.iter().filter(|&&it| Lanes::KEPT.touches(it));
        let list = saved.clone().fold(0_u16, |list, it| list | 1 << it.0);
        let (push, pop): (String, String) = if list.count_ones() > 2 {
            let backwards = list.reverse_bits();
            (format!("movem.l #{backwards},-(%sp); "), format!("movem.l (%sp)+,#{list}; "))
        } else {
            let push = saved.clone().rev().map(|it| format!("move.l {it},-(%sp); "));
            (push.collect(), saved.map(|it| format!("move.l (%sp)+,{it}; ")).collect())
        };
        let (open, close) = match self.dice.below(6) {
            0 if !self.registers.contains(&FRAME_POINTER) => {
                self.locals = Some((FRAME_POINTER, -(LOCAL_BYTES as i32)));
                (format!("link.w %fp,#-{LOCAL_BYTES}"), "unlk %fp".to_owned())
            }
            0..3 => {
                self.locals = Some((Register::STACK, 4 * list.count_ones() as i32));
                [-1, 1].map(|sign| format!("lea ({},%sp),%sp", sign * LOCAL_BYTES as i32)).into()
            }
            _ => Default::default(),
        };
        self.epilogue = format!("{pop}{close}; rts");
        format!("{open}; {push}")
    }

    /// Gives values to the flags, to the registers that have none, and to d0 beyond `size`.
    fn define(&mut self, size: Size, is_undefined: impl Fn(Register) -> bool) -> String {
        let mut code = vec![format!("and.l #{},%d0", size.mask() as i32)];
        for register in self.registers[1..].iter().filter(|&&it| is_undefined(it)) {
            let address = MIDDLE + 2 * self.dice.below(200) as u32;
            code.push(match self.dice.one_in(3) {
                _ if POINTERS.contains(register) => format!("move.l #{address},{register}"),
                true => format!("move.l #{},{register}", self.dice.number(Size::Long)),
                false => format!("move.l {address},{register}"),
            });
        }
        code.join("; ") + "; add.w %d0,%d1"
    }

    fn label(&mut self) -> String {
        self.labels += 1;
        format!(".L{}_{}", self.signatures[self.own].name, self.labels)
    }

    fn block(&mut self, depth: usize) -> String {
        let statements = 1 + self.dice.below(7);
        let mut code = vec![self.glance_at_flags()];
        for _ in 0..statements {
            code.extend([self.statement(depth), self.glance_at_flags()]);
        }
        code.join("; ")
    }

    fn statement(&mut self, depth: usize) -> String {
        match self.dice.below(if depth == 0 { 60 } else { 100 }) {
            0..2 => self.call(),
            2 => {
                let (argument, rest) = (self.data(), self.after_call(Size::Long));
                format!("move.l {argument},-(%sp); jsr outside; addq.l #4,%sp; {rest}")
            }
            3 => format!("#APP; {}; #NO_APP", self.instruction()),
            // The pass does not know this one.
            4 if self.dice.one_in(10) => "exg %d0,%d1".to_owned(),
            4..20 => self.idiom(),
            20..60 => self.instruction(),
            60..74 => self.choice(depth - 1),
            74..88 => self.repetition(depth - 1),
            88..90 => self.switch(depth - 1),
            _ => self.call(),
        }
    }

    /// A function whose arguments this one has. Most are later ones, and so not recursive.
    fn callee(&mut self) -> Option<&'a Signature> {
        let first = if self.dice.one_in(10) { 0 } else { self.own + 1 };
        let suits = |it: &&Signature| it.arguments.iter().all(|it| self.registers.contains(it));
        let callees: Vec<_> = self.signatures[first..].iter().filter(suits).collect();
        (!callees.is_empty()).then(|| self.dice.pick(&callees))
    }

    fn after_call(&mut self, result: Size) -> String {
        self.define(result, |it| Lanes::SCRATCH.touches(it))
    }

    fn call(&mut self) -> String {
        let Some(Signature { name, sizes, .. }) = self.callee() else {
            return self.instruction();
        };
        let (end, rest) = (self.label(), self.after_call(sizes[1]));
        format!("subq.w #1,{FUEL}; jmi {end}; jsr {name}; {rest}; {end}:")
    }

    fn exit(&mut self) -> String {
        let (epilogue, result) = (self.epilogue.clone(), self.signatures[self.own].sizes[1]);
        match self.callee().filter(|it| it.sizes[1] >= result) {
            Some(Signature { name, .. }) if self.dice.one_in(2) => {
                let end = self.label();
                format!("subq.w #1,{FUEL}; jmi {end}; jsr {name}; {end}:; {epilogue}")
            }
            _ => format!("add.l {},%d0; {epilogue}", self.data()),
        }
    }

    fn choice(&mut self, depth: usize) -> String {
        let (other, end, condition) = (self.label(), self.label(), self.dice.condition());
        let test = if self.dice.one_in(4) { String::new() } else { self.comparison() };
        let start = format!("{test}; j{condition} {other}; {}", self.block(depth));
        match self.dice.below(40) {
            0 => format!("{start}; jsr {}; {other}:", FAILURE.0),
            1..5 => format!("{start}; {}; {other}:", self.exit()),
            5..20 => format!("{start}; jra {end}; {other}:; {}; {end}:", self.block(depth)),
            _ => format!("{start}; {other}:"),
        }
    }

    fn repetition(&mut self, depth: usize) -> String {
        let Some(counter) = self.any(|it| it.is_data() && Lanes::KEPT.touches(it)) else {
            return self.block(depth);
        };
        self.counters.push(counter);
        let (body, turns) = (self.block(depth), 1 + self.dice.below(4));
        self.counters.pop();
        let (top, other, count) = (self.label(), self.label(), format!("subq.w #1,{counter}"));
        let turning = match self.dice.below(3) {
            0 => format!("{top}:; {body}; dbra {counter},{top}"),
            1 => format!("jra {other}; {top}:; {body}; {other}:; {count}; jpl {top}"),
            _ => {
                let done = self.dice.pick(&["eq", "ls", "le", "mi", "cs", "lt"]);
                format!("{top}:; {count}; j{done} {other}; {body}; jra {top}; {other}:")
            }
        };
        format!("moveq #{turns},{counter}; {turning}")
    }

    fn switch(&mut self, depth: usize) -> String {
        let [table, first, second, end] = [(); 4].map(|()| self.label());
        // d1 holds a distance in the code, which polishing changes.
        let [one, two] = [(); 2].map(|()| format!("move.l %d0,%d1; {}", self.block(depth)));
        format!(
            "and.l #2,%d1; move.w {table}(%pc,%d1.l),%d1; jmp %pc@(2,%d1:w); .balignw 2,0x284c; \
             {table}:; .word {first}-{table}; .word {second}-{table}; \
             {first}:; {one}; jra {end}; {second}:; {two}; {end}:"
        )
    }
}
