//! Registers and operands, as GCC writes them.

use std::fmt;

/// d0 to d7, and then a0 to a7.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u8);

impl Register {
    pub const D0: Self = Self(0);
    pub const D1: Self = Self(1);
    pub const A0: Self = Self(8);
    pub const A1: Self = Self(9);
    pub const STACK: Self = Self(15);

    /// All but the stack pointer.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..Self::STACK.0).map(Self)
    }

    /// From a name such as `d0`.
    pub fn named(name: &str) -> Option<Self> {
        match name.as_bytes() {
            b"fp" => Some(Self(14)),
            b"sp" => Some(Self::STACK),
            [b'd', number @ b'0'..=b'7'] => Some(Self(number - b'0')),
            [b'a', number @ b'0'..=b'7'] => Some(Self(number - b'0' + 8)),
            _ => None,
        }
    }

    fn parse(text: &str) -> Option<Self> {
        Self::named(text.strip_prefix('%')?)
    }

    pub const fn is_data(self) -> bool {
        self.0 < 8
    }
}

impl fmt::Display for Register {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "%{}{}", if self.is_data() { 'd' } else { 'a' }, self.0 % 8)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Size {
    Byte = 1,
    Word = 2,
    Long = 4,
}

impl Size {
    pub const ALL: [Self; 3] = [Self::Byte, Self::Word, Self::Long];

    pub fn parse(suffix: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|size| size.suffix() == suffix)
    }

    pub const fn suffix(self) -> &'static str {
        match self {
            Self::Byte => "b",
            Self::Word => "w",
            Self::Long => "l",
        }
    }

    pub const fn mask(self) -> u32 {
        u32::MAX >> self.spare_bits()
    }

    /// The low bits of a number, taken as signed.
    pub const fn signed(self, number: i32) -> i32 {
        number << self.spare_bits() >> self.spare_bits()
    }

    const fn spare_bits(self) -> u32 {
        32 - 8 * self as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index(pub Register, pub Size);

impl Index {
    fn parse(text: &str) -> Option<Self> {
        let (register, size) = text.split_once(['.', ':'])?;
        Some(Self(Register::parse(register)?, Size::parse(size)?))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Operand {
    Register(Register),
    Number(i32),
    Memory {
        base: Register,
        offset: i32,
        index: Option<Index>,
    },
    /// `(a0)+`
    Rising(Register),
    /// `-(a0)`
    Falling(Register),
    /// A jump table's entry, by its label or its distance from the program counter.
    Table(String, Index),
    Status,
    /// A label, an absolute address, or an address as a number: no register is in it.
    Other(String),
}

impl Operand {
    pub fn parse(text: &str) -> Option<Self> {
        if let Some(number) = text.strip_prefix('#').and_then(|it| it.parse::<i64>().ok()) {
            return Some(Self::Number(number as i32));
        }
        if let Some(register) = text.strip_prefix("-(") {
            return Register::parse(register.strip_suffix(')')?).map(Self::Falling);
        }
        if let Some(register) = text.strip_suffix(")+") {
            return Register::parse(register.strip_prefix('(')?).map(Self::Rising);
        }
        let Some((before, within)) = text.strip_suffix(')').and_then(|it| it.split_once('('))
        else {
            return match text {
                "%sr" => Some(Self::Status),
                _ if text.contains('%') => Register::parse(text).map(Self::Register),
                _ => Some(Self::Other(text.to_owned())),
            };
        };
        // In turn: `%pc@(2,%d0:w)`, `(4,%a0)`, `4(%a0,%d0.l)` and `4(%a0)`.
        let (offset, base, index) = match within.split_once(',') {
            Some((offset, index)) if before == "%pc@" => (offset, "%pc", Some(index)),
            Some((offset, base)) if !offset.starts_with('%') => (offset, base, None),
            Some((base, index)) => (before, base, Some(index)),
            None => (before, within, None),
        };
        let index = if let Some(index) = index { Some(Index::parse(index)?) } else { None };
        if base == "%pc" {
            return Some(Self::Table(offset.to_owned(), index?));
        }
        let offset = if offset.is_empty() { 0 } else { offset.parse().ok()? };
        Some(Self::Memory { base: Register::parse(base)?, offset, index })
    }

    pub const fn register(&self) -> Option<Register> {
        if let Self::Register(register) = self { Some(*register) } else { None }
    }

    pub fn data_register(&self) -> Option<Register> {
        self.register().filter(|register| register.is_data())
    }

    pub fn address_register(&self) -> Option<Register> {
        self.register().filter(|register| !register.is_data())
    }

    /// The register that it moves on or back.
    pub const fn stepped(&self) -> Option<Register> {
        if let Self::Rising(it) | Self::Falling(it) = self { Some(*it) } else { None }
    }

    pub const fn index_mut(&mut self) -> Option<&mut Index> {
        match self {
            Self::Memory { index, .. } => index.as_mut(),
            Self::Table(_, index) => Some(index),
            _ => None,
        }
    }

    pub fn registers_mut(&mut self) -> impl Iterator<Item = &mut Register> {
        let (first, index) = match self {
            Self::Register(it) | Self::Rising(it) | Self::Falling(it) => (Some(it), None),
            Self::Memory { base, index, .. } => (Some(base), index.as_mut()),
            Self::Table(_, index) => (None, Some(index)),
            Self::Number(_) | Self::Status | Self::Other(_) => (None, None),
        };
        first.into_iter().chain(index.map(|index| &mut index.0))
    }

    pub fn mentions(&self, register: Register) -> bool {
        self.clone().registers_mut().any(|mentioned| *mentioned == register)
    }

    /// The operand that gives the low end of what this one gives.
    pub fn narrowed(&self, from: Size, to: Size) -> Option<Self> {
        match *self {
            Self::Register(it) => (it.is_data() || to != Size::Byte).then_some(Self::Register(it)),
            Self::Number(number) => Some(Self::Number(to.signed(number))),
            Self::Memory { base, offset, index } => {
                let offset = offset + from as i32 - to as i32;
                let reach = if index.is_some() { Size::Byte } else { Size::Word };
                (reach.signed(offset) == offset).then_some(Self::Memory { base, offset, index })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Operand {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Register(register) => register.fmt(out),
            Self::Number(number) => write!(out, "#{number}"),
            Self::Memory { base, offset, index: None } => write!(out, "{offset}({base})"),
            Self::Memory { base, offset, index: Some(Index(index, size)) } => {
                write!(out, "{offset}({base},{index}.{})", size.suffix())
            }
            Self::Rising(register) => write!(out, "({register})+"),
            Self::Falling(register) => write!(out, "-({register})"),
            Self::Table(offset, Index(index, size)) => {
                write!(out, "%pc@({offset},{index}:{})", size.suffix())
            }
            Self::Status => out.write_str("%sr"),
            Self::Other(text) => out.write_str(text),
        }
    }
}
