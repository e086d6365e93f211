//! Statements without branches: single instructions, and the rows of them that the rules look for.

use super::{Dice, LOCAL_BYTES, MIDDLE, POINTERS, Register, Size, Writer};

impl Writer<'_> {
    /// One of the function's registers that may be written.
    pub fn any(&mut self, suits: impl Fn(Register) -> bool) -> Option<Register> {
        let free = self.registers.iter().copied().filter(|it| !self.counters.contains(it));
        let choices: Vec<_> = free.filter(|&it| suits(it)).collect();
        (!choices.is_empty()).then(|| self.dice.pick(&choices))
    }

    pub fn data(&mut self) -> Register {
        self.any(Register::is_data).unwrap()
    }

    fn pointer(&mut self) -> Register {
        self.any(|it| POINTERS.contains(&it)).unwrap()
    }

    /// An address register that holds any number.
    fn address(&mut self) -> Register {
        self.any(|it| !it.is_data() && !POINTERS.contains(&it)).unwrap()
    }

    fn size(&mut self) -> Size {
        self.dice.pick(&[Size::Byte, Size::Word, Size::Word, Size::Long, Size::Long, Size::Long])
    }

    fn wide(&mut self) -> Size {
        self.dice.pick(&[Size::Word, Size::Long, Size::Long])
    }

    fn memory(&mut self, size: Size) -> String {
        let (pointer, is_byte) = (self.pointer(), size == Size::Byte);
        let offset = (self.dice.below(LOCAL_BYTES - 3) & !usize::from(!is_byte)) as i32;
        match (self.dice.below(8), self.locals) {
            (0, _) if !is_byte => format!("({pointer})+"),
            (1, _) if !is_byte => format!("-({pointer})"),
            (2, _) => (MIDDLE as i32 + offset).to_string(),
            (3 | 4, Some((base, first))) => format!("{}({base})", first + offset),
            _ => format!("{offset}({pointer})"),
        }
    }

    /// A data register or memory.
    fn place(&mut self, size: Size) -> String {
        if self.dice.one_in(3) { self.memory(size) } else { self.data().to_string() }
    }

    /// Anything but an address register.
    fn value(&mut self, size: Size) -> String {
        if self.dice.one_in(3) { format!("#{}", self.dice.number(size)) } else { self.place(size) }
    }

    fn source(&mut self, size: Size) -> String {
        match self.dice.below(12) {
            0 if size != Size::Byte => self.address().to_string(),
            1 if size != Size::Byte => self.pointer().to_string(),
            _ => self.value(size),
        }
    }

    pub fn comparison(&mut self) -> String {
        let (size, wide, last) = (self.size(), self.wide(), self.data());
        match self.dice.below(8) {
            0 => format!("tst.{} {}", size.suffix(), self.place(size)),
            1 => format!("btst #{},{last}", self.dice.below(32)),
            2 => format!("cmp.{} {},{}", wide.suffix(), self.source(wide), self.address()),
            3 | 4 => format!("cmp.{} #{},{last}", size.suffix(), self.dice.number(size)),
            _ => format!("cmp.{} {},{last}", size.suffix(), self.source(size)),
        }
    }

    pub fn instruction(&mut self) -> String {
        let (size, wide, data, other) = (self.size(), self.wide(), self.data(), self.data());
        let (s, w, number) = (size.suffix(), wide.suffix(), self.dice.number(size));
        let (sum, logic) = (self.dice.pick(&["add", "sub"]), self.dice.pick(&["and", "or"]));
        let any = self.dice.pick(&["add", "sub", "and", "or", "eor"]);
        let shift = self.dice.pick(&["lsl", "lsl", "lsr", "lsr", "asr", "rol", "ror"]);
        let little = 1 + self.dice.below(8);
        match self.dice.below(32) {
            0..4 => format!("move.{s} {},{}", self.source(size), self.place(size)),
            4..7 => format!("move.{s} {data},{}", self.memory(size)),
            7 => format!("moveq #{},{data}", number as i8),
            8 | 9 => format!("{sum}.{s} {},{data}", self.source(size)),
            10 => format!("{logic}.{s} {},{data}", self.value(size)),
            11 | 12 => format!("and.{s} #{number},{data}"),
            13 => format!("{any}.{s} #{number},{}", self.place(size)),
            14 => format!("{any}.{s} {data},{}", self.place(size)),
            15 => format!("{any}.{s} #{little},{data}"),
            16 | 17 => format!("{shift}.{s} #{little},{data}"),
            18 => format!("{shift}.{s} {other},{data}"),
            19 => format!("{}.{s} {}", self.dice.pick(&["clr", "neg", "not"]), self.place(size)),
            20 => format!("{} {data}", self.dice.pick(&["ext.w", "ext.l", "swap", "negx.l"])),
            21 => format!("{sum}x.{s} {other},{data}"),
            22 => {
                format!("{}.w {},{data}", self.dice.pick(&["mulu", "muls"]), self.value(Size::Word))
            }
            // An overflow leaves some flags undefined.
            23 => format!("{}.w #{little},{data}; tst.w {data}", self.dice.pick(&["divu", "divs"])),
            24 => format!("s{} {}", self.dice.condition(), self.place(Size::Byte)),
            25 => {
                let change = self.dice.pick(&["bset", "bclr", "bchg", "btst"]);
                format!("{change} {other},{}", self.place(Size::Byte))
            }
            26 => format!("move.{w} {},{}", self.source(wide), self.address()),
            27 => format!("{sum}.{w} {},{}", self.source(wide), self.address()),
            28 => format!("lea {}({},{data}.{w}),{}", number as i8, self.address(), self.address()),
            29 => format!("{sum}.{w} #{},{}", 2 * little, self.pointer()),
            30 => format!("move.l {},{}", self.address(), self.place(Size::Long)),
            _ => self.comparison(),
        }
    }

    pub fn idiom(&mut self) -> String {
        let (size, wide, data, other) = (self.size(), self.wide(), self.data(), self.data());
        let (s, w, pointer) = (size.suffix(), wide.suffix(), self.pointer());
        match self.dice.below(11) {
            0 => {
                let (source, mask) = (self.source(size), (size.mask() & wide.mask()) as i32);
                format!("move.{s} {source},{data}; and.{w} #{mask},{data}")
            }
            1 => {
                let (count, shift) = (8 + self.dice.below(10), self.dice.pick(&["lsl", "lsr"]));
                let after = self.overwrite(other);
                format!("moveq #{count},{other}; {shift}.{s} {other},{data}; {after}")
            }
            2 | 3 => {
                let used = if self.dice.one_in(3) { self.size() } else { size };
                let (op, last) = match self.dice.pick(&["move", "add", "sub", "cmp", "and", "or"]) {
                    op @ ("and" | "or") => (op, self.place(used)),
                    op if used != Size::Byte && self.dice.one_in(3) => {
                        (op, self.address().to_string())
                    }
                    "cmp" => ("cmp", data.to_string()),
                    op => (op, self.place(used)),
                };
                let (source, after) = (self.source(size), self.overwrite(other));
                format!("move.{s} {source},{other}; {op}.{} {other},{last}; {after}", used.suffix())
            }
            4 => {
                let (offset, scale) =
                    (self.dice.pick(&[0, 2, 124, 126, -128]), self.dice.pick(&[1, 2]));
                let most = self.dice.pick(&[0xFF, 0x1FFF, 0x3FFF, 0x7FFF]);
                format!(
                    "and.l #{most},{other}; lsl.l #{scale},{other}; \
                     move.{s} {offset}({pointer},{other}.l),{data}"
                )
            }
            5 | 6 => self.row(),
            7 => {
                let (mask, bits) = (self.dice.number(size), 1 + self.dice.below(8));
                format!("and.{s} #{mask},{data}; or.{s} #{bits},{data}")
            }
            8 => {
                let [high, low] = [(); 2].map(|()| self.dice.number(Size::Word));
                format!("move.w #{high},2({pointer}); move.w #{low},4({pointer})")
            }
            // Whatever is known of a value, as an index or an address.
            _ => {
                let (mask, address) = (self.dice.number(Size::Long), self.address());
                let (one, two) = (self.instruction(), self.instruction());
                format!(
                    "and.l #{mask},{data}; {one}; {two}; lea 2({address},{data}.l),{address}; \
                     move.l {address},{}",
                    self.memory(Size::Long)
                )
            }
        }
    }

    /// Now and then, notes a flag in memory.
    pub fn glance_at_flags(&mut self) -> String {
        let (place, data) = (self.memory(Size::Byte), self.data());
        match self.dice.below(16) {
            0 | 1 => format!("s{} {place}", self.dice.condition()),
            2 => format!("addx.b {data},{data}; move.b {data},{place}"),
            _ => String::new(),
        }
    }

    /// Often ends the life of what a register holds, and perhaps of the flags.
    fn overwrite(&mut self, register: Register) -> String {
        match self.dice.below(4) {
            0 => String::new(),
            1 => format!("s{} {register}", self.dice.condition()),
            _ => format!("move.l {},{register}", self.memory(Size::Long)),
        }
    }

    /// Moves through one pointer, mostly without gaps, and then a step or a new pointer.
    fn row(&mut self) -> String {
        let (pointer, mut offset) = (self.pointer(), self.dice.pick(&[0, 0, 0, 2, 6]));
        let mut code = String::new();
        for _ in 0..=self.dice.below(5) {
            let (size, data) = (self.size(), self.data());
            let (s, place) = (size.suffix(), format!("{offset}({pointer})"));
            code += &match self.dice.below(8) {
                0..2 => format!("move.{s} #{},{place}; ", self.dice.number(size)),
                2 => format!("clr.{s} {place}; "),
                3 => format!("add.{s} {place},{data}; "),
                4 => format!("{}; ", self.instruction()),
                _ => format!("move.{s} {},{place}; ", self.source(size)),
            };
            offset += (size as i32).max(2) + self.dice.pick(&[0, 0, 0, 0, 0, 0, 2, -4]);
        }
        match self.dice.below(4) {
            0 => format!("{code}move.l #{MIDDLE},{pointer}"),
            1 => format!("{code}addq.l #2,{pointer}; lea ({offset},{pointer}),{pointer}"),
            _ => format!("{code}lea ({offset},{pointer}),{pointer}"),
        }
    }
}
