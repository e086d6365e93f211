//! A scalar in C, with what is known of its range.

use crate::ir::{Binary, Scalar, Sign};

/// An integer is unsigned in C, and its bits above its width are zero.
#[derive(Clone, Debug)]
pub struct Term {
    /// A variable, a literal, or an expression in brackets.
    pub text: String,
    pub scalar: Scalar,
    /// Its value, if it is a constant of at most 64 bits.
    pub number: Option<u64>,
    /// It fits this many bits, taken as unsigned.
    pub unsigned_bits: u32,
    /// It fits this many bits, taken as signed.
    pub signed_bits: u32,
    pub shifted: Option<Box<Shifted>>,
}

/// How a term came from another: by a constant shift to the left, and perhaps one to the right.
#[derive(Clone, Debug)]
pub struct Shifted {
    pub source: Term,
    pub left: u32,
    pub right: u32,
}

impl Shifted {
    /// What is known of the result of `op`, on a term and a constant.
    pub fn of(op: Binary, term: &Term, count: u64) -> Option<Box<Self>> {
        let count = u32::try_from(count).ok().filter(|&count| count < term.bits())?;
        Some(Box::new(match (op, term.shifted.as_deref()) {
            (Binary::Shl, _) => {
                Self { source: Term { shifted: None, ..term.clone() }, left: count, right: 0 }
            }
            (Binary::Shr(_), Some(first)) if first.right == 0 => {
                Self { right: count, ..first.clone() }
            }
            _ => return None,
        }))
    }
}

/// How many limbs hold an integer, if it is wider than C's widest.
pub fn limb_count(scalar: Scalar) -> Option<u32> {
    (scalar.bits() > 64).then(|| scalar.bits().div_ceil(32))
}

/// The width of the C type that holds an integer of at most 64 bits.
pub fn container(bits: u32) -> u32 {
    bits.next_power_of_two().max(8)
}

pub fn c_type(scalar: Scalar) -> String {
    match (scalar, limb_count(scalar)) {
        (Scalar::Pointer, _) => "char*".to_owned(),
        (_, Some(limbs)) => format!("wide{limbs}"),
        (Scalar::Int(bits), None) => format!("u{}", container(bits)),
    }
}

impl Term {
    pub fn new(text: String, scalar: Scalar) -> Self {
        Self {
            text,
            scalar,
            number: None,
            unsigned_bits: scalar.bits(),
            signed_bits: scalar.bits(),
            shifted: None,
        }
    }

    /// A constant whose limbs, the lowest first, come from `limb`. Excess bits are dropped.
    pub fn from_limbs(scalar: Scalar, limb: impl Fn(u32) -> u32) -> Self {
        let bits = scalar.bits();
        let cut = |index: u32| match bits.saturating_sub(index * 32) {
            0 => 0,
            left => limb(index) & u32::MAX >> 32u32.saturating_sub(left),
        };
        if let Some(count) = limb_count(scalar) {
            let limbs: Vec<_> = (0..count).map(|index| format!("{}u", cut(index))).collect();
            return Self::new(format!("((wide{count}){{{{{}}}}})", limbs.join(",")), scalar);
        }
        let number = u64::from(cut(1)) << 32 | u64::from(cut(0));
        let signed = (number as i64) << (64 - bits) >> (64 - bits);
        let suffix = if bits > 32 { "ull" } else { "u" };
        Self {
            text: format!("(({}){number}{suffix})", c_type(scalar)),
            scalar,
            number: Some(number),
            unsigned_bits: 64 - number.leading_zeros(),
            signed_bits: 65 - (signed ^ signed >> 63).leading_zeros(),
            shifted: None,
        }
    }

    /// A constant, sign-extended to any width.
    pub fn constant(scalar: Scalar, number: i64) -> Self {
        Self::from_limbs(scalar, |index| (number >> (index * 32).min(63)) as u32)
    }

    /// A constant of this term's type.
    pub fn like(&self, number: i64) -> Self {
        Self::constant(self.scalar, number)
    }

    /// The constant of this term's type that has only the sign bit set.
    pub fn sign_bit(&self) -> Self {
        let top = self.bits() - 1;
        Self::from_limbs(self.scalar, |index| u32::from(index == top / 32) << (top % 32))
    }

    pub const fn bits(&self) -> u32 {
        self.scalar.bits()
    }

    /// Records bounds that were worked out for it.
    pub fn within(mut self, unsigned_bits: u32, signed_bits: u32) -> Self {
        self.unsigned_bits = self.unsigned_bits.min(unsigned_bits);
        self.signed_bits = self.signed_bits.min(signed_bits).min(self.unsigned_bits + 1);
        self
    }

    /// A term and a count, such that this is the one shifted left by the other.
    pub fn before_left_shift(&self) -> (Self, u32) {
        match (self.number, self.shifted.as_deref()) {
            (Some(number @ 1..), _) => {
                let (spare, zeros) = (64 - self.bits(), number.trailing_zeros());
                (self.like((number as i64) << spare >> spare >> zeros), zeros)
            }
            (_, Some(Shifted { source, left, right: 0 })) => (source.clone(), *left),
            _ => (self.clone(), 0),
        }
    }

    /// A term and one shift to the right that give the same as this one's shifts left and right,
    /// once it is cut to the type.
    pub fn before_both_shifts(&self, cut_to: Scalar) -> Option<(&Self, u32)> {
        let Shifted { source, left, right } = self.shifted.as_deref()?;
        ((1..=*right).contains(left) && cut_to.bits() <= self.bits() - right)
            .then(|| (source, right - left))
    }

    pub fn fits_word(&self, sign: Sign) -> bool {
        16 >= if sign == Sign::Signed { self.signed_bits } else { self.unsigned_bits }
    }

    /// The term, of at most 64 bits, as a signed or unsigned C value.
    pub fn taken(&self, sign: Sign) -> String {
        let (text, width) = (&self.text, container(self.bits()));
        match (sign, width - self.bits()) {
            (Sign::Unsigned, _) if self.scalar == Scalar::Pointer => format!("(u32){text}"),
            (Sign::Unsigned, _) => text.clone(),
            (Sign::Signed, 0) => format!("(s{width}){text}"),
            (Sign::Signed, spare) => format!("(s{width})((s{width})({text}<<{spare})>>{spare})"),
        }
    }
}
