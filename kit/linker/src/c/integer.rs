//! Arithmetic of every width, using the 68000's 16-bit multiply and divide wherever operands fit.

use super::{
    HELPERS,
    body::Body,
    term::{Shifted, Term, container, limb_count},
};
use crate::ir::{
    Binary::{self, *},
    Predicate, Scalar,
    Sign::{self, Signed, Unsigned},
};

pub const BOOL: Scalar = Scalar::Int(1);
pub const LONG: Scalar = Scalar::Int(32);

impl Body {
    pub fn binary(&mut self, op: Binary, a: &Term, b: &Term) -> Term {
        if let Some(limbs) = limb_count(a.scalar) {
            return self.wide_binary(op, a, b, limbs);
        }
        let (x, y) = (&a.text, &b.text);
        if a.scalar == BOOL && matches!(op, And | Or) {
            // Left unevaluated, so that a branch on it is two branches, which is cheaper here.
            let both = Term::new(format!("({x}{}{y})", if op == And { "&&" } else { "||" }), BOOL);
            return if both.text.len() > 200 { self.bind(BOOL, both.text) } else { both };
        }
        if op == Mul
            && let Some(product) = self.product_of_shifted(a, b)
        {
            return product;
        }
        let expression = match op {
            Add => format!("{x}+{y}"),
            Sub => format!("{x}-{y}"),
            And => format!("{x}&{y}"),
            Or => format!("{x}|{y}"),
            Xor => format!("{x}^{y}"),
            Shl => format!("{x}<<{y}"),
            Shr(sign) => format!("{}>>{y}", a.taken(sign)),
            Mul => product(a, b),
            Div(sign) => quotient(a, b, sign, false),
            Rem(sign) => quotient(a, b, sign, true),
        };
        let (unsigned_bits, signed_bits) = range(op, a, b);
        let result = self.bind_wrapping(a.scalar, expression).within(unsigned_bits, signed_bits);
        Term { shifted: b.number.and_then(|count| Shifted::of(op, a, count)), ..result }
    }

    /// `a * (b << n)` as `(a * b) << n`, where that makes the factors short enough for one
    /// instruction. Fixed-point libraries multiply so, and then take the high half.
    fn product_of_shifted(&mut self, a: &Term, b: &Term) -> Option<Term> {
        let half = a.bits() / 2;
        let both_fit = |a: &Term, b: &Term| {
            a.signed_bits.max(b.signed_bits) <= half || a.unsigned_bits.max(b.unsigned_bits) <= half
        };
        if a.bits() < 32 || both_fit(a, b) || b.number.is_some_and(u64::is_power_of_two) {
            return None;
        }
        let [(a, some), (b, more)] = [a, b].map(Term::before_left_shift);
        (both_fit(&a, &b) && (1..a.bits()).contains(&(some + more))).then(|| {
            let product = self.binary(Mul, &a, &b);
            self.by(Shl, &product, some + more)
        })
    }

    /// `binary` with a constant on the right.
    pub fn by(&mut self, op: Binary, a: &Term, number: impl Into<i64>) -> Term {
        self.binary(op, a, &a.like(number.into()))
    }

    fn wide_binary(&mut self, op: Binary, a: &Term, b: &Term, limbs: u32) -> Term {
        let (x, y) = (&a.text, &b.text);
        let call = match op {
            Add | Sub | Mul | And | Or | Xor => {
                format!("{}({x},{y})", format!("{op:?}").to_lowercase())
            }
            Shl => format!("shift({x},-{y}.limb[0])"),
            Shr(Unsigned) => format!("shift({x},{y}.limb[0])"),
            Div(Unsigned) => format!("divide({x},{y},0)"),
            Rem(Unsigned) => format!("divide({x},{y},1)"),
            Shr(Signed) => {
                let negative = self.is_negative(a);
                let signs = self.select(&negative, &a.like(-1), &a.like(0));
                let positive = self.binary(Xor, a, &signs);
                let shifted = self.binary(Shr(Unsigned), &positive, b);
                return self.binary(Xor, &shifted, &signs);
            }
            Div(Signed) | Rem(Signed) => {
                let (size_a, size_b) = (self.magnitude(a), self.magnitude(b));
                let (unsigned, signs) = if op == Div(Signed) {
                    (Div(Unsigned), self.binary(Xor, a, b))
                } else {
                    (Rem(Unsigned), a.clone())
                };
                let size = self.binary(unsigned, &size_a, &size_b);
                return self.negated_if_negative(&size, &signs);
            }
        };
        self.bind_wrapping(a.scalar, format!("{HELPERS}{limbs}_{call}"))
    }

    pub fn is_negative(&mut self, a: &Term) -> Term {
        self.compare(Predicate("<", Signed), a, &a.like(0))
    }

    pub fn magnitude(&mut self, a: &Term) -> Term {
        self.negated_if_negative(a, a).within(a.signed_bits, u32::MAX)
    }

    fn negated_if_negative(&mut self, a: &Term, sign: &Term) -> Term {
        let (negative, negated) = (self.is_negative(sign), self.binary(Sub, &a.like(0), a));
        self.select(&negative, &negated, a)
    }

    pub fn compare(&mut self, Predicate(operator, sign): Predicate, a: &Term, b: &Term) -> Term {
        let Some(limbs) = limb_count(a.scalar) else {
            return self.bind(BOOL, format!("{}{operator}{}", a.taken(sign), b.taken(sign)));
        };
        self.wides.insert(limbs);
        // With the sign bits flipped, signed numbers sort as unsigned ones.
        let [x, y] = [a, b].map(|it| {
            if sign == Signed { self.binary(Xor, it, &it.sign_bit()) } else { it.clone() }
        });
        self.bind(BOOL, format!("{HELPERS}{limbs}_order({},{}){operator}0", x.text, y.text))
    }

    pub fn select(&mut self, condition: &Term, a: &Term, b: &Term) -> Term {
        match (a.scalar, a.number, b.number) {
            (BOOL, Some(1), _) => self.binary(Or, condition, b),
            (BOOL, _, Some(0)) => self.binary(And, condition, a),
            _ => self
                .bind(a.scalar, format!("{}?{}:{}", condition.text, a.text, b.text))
                .within(a.unsigned_bits.max(b.unsigned_bits), a.signed_bits.max(b.signed_bits)),
        }
    }

    /// Truncates a term whose dropped bits are known to be zero, and so need no mask.
    pub fn narrow(&mut self, a: &Term, to: Scalar) -> Term {
        match limb_count(a.scalar) {
            None if a.before_both_shifts(to).is_none() => {
                self.bind(to, &a.text).within(a.unsigned_bits, u32::MAX)
            }
            _ => self.cast(a, to, Unsigned),
        }
    }

    pub fn cast(&mut self, a: &Term, to: Scalar, sign: Sign) -> Term {
        if let Some((source, count)) = a.before_both_shifts(to) {
            let shifted = self.by(Shr(Unsigned), source, count);
            return self.cast(&Term { shifted: None, ..shifted }, to, sign);
        }
        let grows = to.bits() > a.bits();
        let sign = if grows { sign } else { Unsigned };
        let cast = match (limb_count(a.scalar), limb_count(to)) {
            _ if a.scalar == to => return a.clone(),
            (None, None) if to == Scalar::Pointer => {
                self.bind(to, format!("(u32){}", a.taken(sign)))
            }
            (None, None) => self.bind_wrapping(to, a.taken(sign)),
            (_, Some(_)) if sign == Signed => {
                let flipped = self.binary(Xor, a, &a.sign_bit());
                let [flipped, bias] =
                    [&flipped, &a.sign_bit()].map(|it| self.cast(it, to, Unsigned));
                self.binary(Sub, &flipped, &bias)
            }
            (None, Some(limbs)) => {
                self.bind(to, format!("(wide{limbs}){{{{{0},(u64){0}>>32}}}}", a.taken(Unsigned)))
            }
            (Some(from), narrower) => {
                self.wides.insert(from);
                let limb = |index| format!("{}.limb[{index}]", a.text);
                match narrower {
                    None => self.bind_wrapping(to, format!("(u64){}<<32|{}", limb(1), limb(0))),
                    Some(limbs) => {
                        let kept: Vec<_> = (0..limbs.min(from)).map(limb).collect();
                        self.bind_wrapping(to, format!("(wide{limbs}){{{{{}}}}}", kept.join(",")))
                    }
                }
            }
        };
        match sign {
            Signed if a.unsigned_bits == a.bits() => cast.within(u32::MAX, a.signed_bits),
            _ => cast.within(a.unsigned_bits, if grows { u32::MAX } else { a.signed_bits }),
        }
    }
}

/// Bounds on the bits of a result, taken as unsigned and as signed.
fn range(op: Binary, a: &Term, b: &Term) -> (u32, u32) {
    let (unsigned, signed) =
        (a.unsigned_bits.max(b.unsigned_bits), a.signed_bits.max(b.signed_bits));
    let shift = b.number.map(|count| count.min(64) as u32);
    let any = a.bits();
    match op {
        Add => (unsigned + 1, signed + 1),
        Sub => (any, signed + 1),
        Mul => (a.unsigned_bits + b.unsigned_bits, a.signed_bits + b.signed_bits),
        And => (a.unsigned_bits.min(b.unsigned_bits), signed),
        Or | Xor => (unsigned, signed),
        Shl => shift.map_or((any, any), |count| (a.unsigned_bits + count, a.signed_bits + count)),
        Shr(Unsigned) => (a.unsigned_bits.saturating_sub(shift.unwrap_or(0)), any),
        Shr(Signed) => (any, a.signed_bits.saturating_sub(shift.unwrap_or(0)).max(1)),
        Div(Unsigned) => (a.unsigned_bits, any),
        Rem(Unsigned) => (a.unsigned_bits.min(b.unsigned_bits), any),
        Div(Signed) => (any, a.signed_bits + 1),
        Rem(Signed) => (any, a.signed_bits.min(b.signed_bits)),
    }
}

fn product(a: &Term, b: &Term) -> String {
    let (x, y) = (&a.text, &b.text);
    let both_fit = |sign| a.fits_word(sign) && b.fits_word(sign);
    let long_by_word = |long, word| {
        format!("(u32)(u16){long}*(u16){word}+((u32)(u16)((u16)({long}>>16)*(u16){word})<<16)")
    };
    match container(a.bits()) {
        8 | 16 => format!("(u32){x}*{y}"),
        // As a product, GCC would widen a byte twice over.
        _ if let Some(factor) = b.number.filter(|it| it.is_power_of_two()) => {
            format!("{x}<<{}", factor.ilog2())
        }
        _ if both_fit(Unsigned) => format!("(u32)(u16){x}*(u16){y}"),
        _ if both_fit(Signed) => format!("(s32)(s16){x}*(s16){y}"),
        // GCC turns a constant factor into shifts and sums where that is cheaper.
        32 if b.number.is_none() && b.fits_word(Unsigned) => long_by_word(x, y),
        32 if b.number.is_none() && a.fits_word(Unsigned) => long_by_word(y, x),
        _ => format!("{x}*{y}"),
    }
}

fn quotient(a: &Term, b: &Term, sign: Sign, remainder: bool) -> String {
    let (x, y) = (a.taken(sign), b.taken(sign));
    let instruction = if sign == Signed { "divs" } else { "divu" };
    // In a wider type, -32768 / -1 is allowed, and its quotient does not fit a word.
    let quotient_fits =
        a.fits_word(sign) && (sign == Unsigned || a.bits() <= 16 || a.signed_bits < 16);
    if a.bits() > 32 || !b.fits_word(sign) || b.number.is_some_and(u64::is_power_of_two) {
        format!("{x}{}{y}", if remainder { '%' } else { '/' })
    } else if let Some((factor, shift)) = reciprocal(a, b).filter(|_| sign == Unsigned) {
        let quotient = format!("(u16)(mulu({x},{factor})>>16)>>{shift}");
        if remainder { format!("(u16)({x}-({quotient})*{y})") } else { quotient }
    } else if quotient_fits {
        let word = if sign == Signed { "s16" } else { "u16" };
        format!("({word})({instruction}({x},{y})>>{})", if remainder { 16 } else { 0 })
    } else {
        format!("{instruction}_long({x},{y},{})", u8::from(remainder))
    }
}

/// A word to multiply by, and a shift of the product's high word, that divide `a` by the constant
/// `b` exactly. That takes half as long as a division.
fn reciprocal(a: &Term, b: &Term) -> Option<(u64, u32)> {
    let divisor = b.number.filter(|&divisor| divisor != 0 && a.fits_word(Unsigned))?;
    let factor = |shift: u32| (1_u64 << (16 + shift)).div_ceil(divisor);
    let is_exact = |&shift: &u32| {
        let excess = factor(shift) * divisor - (1 << (16 + shift));
        factor(shift) <= 0xFFFF && excess << a.unsigned_bits <= 1 << (16 + shift)
    };
    (0..16).find(is_exact).map(|shift| (factor(shift), shift))
}
