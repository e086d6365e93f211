//! LLVM's intrinsics, built from plain arithmetic so that each works at every width.

use super::{
    body::Body,
    integer::LONG,
    term::{Term, container},
};
use crate::ir::{
    Binary::{self, *},
    Leaf, Predicate, Scalar,
    Sign::{self, Signed, Unsigned},
};
use anyhow::{Result, bail};

/// The operation and sign in a name such as `uadd` or `smul`.
fn arithmetic(name: &str) -> Option<(Binary, Sign)> {
    let op = match name.get(1..)? {
        "add" => Add,
        "sub" => Sub,
        "mul" => Mul,
        "shl" => Shl,
        _ => return None,
    };
    Some((op, sign_of(name)))
}

fn sign_of(name: &str) -> Sign {
    if name.starts_with('s') { Signed } else { Unsigned }
}

impl Body {
    pub fn intrinsic(
        &mut self,
        name: &str,
        operands: &[Term],
        aligns: &[u32],
        result: &[Leaf],
    ) -> Result<Vec<Term>> {
        let words: Vec<&str> = name.split('.').collect();
        let term = match (words.as_slice(), operands) {
            (["trap" | "debugtrap" | "ubsantrap"], _) => {
                self.say("__builtin_trap()");
                return Ok(vec![]);
            }
            ([kind @ ("memcpy" | "memmove"), ..], [to, from, length, volatile])
                if volatile.number == Some(0) =>
            {
                self.copy([to, from, length], aligns[0].min(aligns[1]), *kind == "memmove");
                return Ok(vec![]);
            }
            (["memset", ..], [to, byte, length, volatile]) if volatile.number == Some(0) => {
                self.fill([to, byte, length], aligns[0]);
                return Ok(vec![]);
            }
            ([name, "with", "overflow", _], [a, b]) if let Some((op, sign)) = arithmetic(name) => {
                return Ok(self.overflowing(op, sign, a, b).into());
            }
            ([name, "sat", _], [a, b]) if let Some((op, sign)) = arithmetic(name) => {
                self.saturating(op, sign, a, b)
            }
            ([name @ ("umin" | "smin"), _], [a, b]) => {
                self.first_if(Predicate("<", sign_of(name)), a, b)
            }
            ([name @ ("umax" | "smax"), _], [a, b]) => {
                self.first_if(Predicate(">", sign_of(name)), a, b)
            }
            ([name @ ("ucmp" | "scmp"), ..], [a, b]) => {
                let [above, below] =
                    [">", "<"].map(|it| self.compare(Predicate(it, sign_of(name)), a, b));
                self.bind_wrapping(result[0].1, format!("{}?-1:{}", below.text, above.text))
            }
            (["abs", _], [a, _]) => self.magnitude(a),
            ([name @ ("ctpop" | "ctlz" | "cttz"), _], [a, ..]) => {
                let count = self.count_bits(name, a);
                self.cast(&count, a.scalar, Unsigned)
            }
            (["bswap", _], [a]) => self.reversed(a, 8),
            (["bitreverse", _], [a]) => self.reversed(a, 1),
            ([name @ ("fshl" | "fshr"), _], [high, low, count]) => {
                self.funnel(high, low, count, *name == "fshl")
            }
            (["expect", ..], [value, ..]) => value.clone(),
            (["is", "constant", ..], _) => Term::constant(result[0].1, 0),
            (["ptrmask", ..], [pointer, mask]) => {
                self.bind(pointer.scalar, format!("(u32){}&{}", pointer.text, mask.text))
            }
            _ => bail!("the intrinsic `llvm.{name}` is not supported"),
        };
        Ok(vec![term])
    }

    /// The wrapped result, and whether it differs from the true one.
    fn overflowing(&mut self, op: Binary, sign: Sign, a: &Term, b: &Term) -> [Term; 2] {
        let differ = Predicate("!=", Unsigned);
        if op == Mul {
            let double = Scalar::Int(a.bits() * 2);
            let [x, y] = [a, b].map(|it| self.cast(it, double, sign));
            let exact = self.binary(Mul, &x, &y);
            let wrapped = self.cast(&exact, a.scalar, Unsigned);
            let extended = self.cast(&wrapped, double, sign);
            return [wrapped, self.compare(differ, &exact, &extended)];
        }
        let wrapped = self.binary(op, a, b);
        let overflow = match (op, sign) {
            (Shl, _) => {
                let back = self.binary(Shr(sign), &wrapped, b);
                self.compare(differ, &back, a)
            }
            (Add, Unsigned) => self.compare(Predicate("<", Unsigned), &wrapped, a),
            (_, Unsigned) => self.compare(Predicate("<", Unsigned), a, b),
            (_, Signed) => {
                let changed = self.binary(Xor, a, &wrapped);
                let unlike = self.binary(Xor, b, if op == Add { &wrapped } else { a });
                let both = self.binary(And, &changed, &unlike);
                self.is_negative(&both)
            }
        };
        [wrapped, overflow]
    }

    fn saturating(&mut self, op: Binary, sign: Sign, a: &Term, b: &Term) -> Term {
        let [wrapped, overflow] = self.overflowing(op, sign, a, b);
        let limit = match sign {
            Unsigned => a.like(if op == Sub { 0 } else { -1 }),
            Signed => {
                let (negative, highest) = (self.is_negative(a), self.by(Xor, &a.sign_bit(), -1));
                self.select(&negative, &a.sign_bit(), &highest)
            }
        };
        self.select(&overflow, &limit, &wrapped)
    }

    /// The bits above the lowest `bits`, and those.
    fn split(&mut self, a: &Term, bits: u32) -> [Term; 2] {
        let high = self.by(Shr(Unsigned), a, bits);
        [
            self.cast(&high, Scalar::Int(a.bits() - bits), Unsigned),
            self.cast(a, Scalar::Int(bits), Unsigned),
        ]
    }

    fn count_bits(&mut self, name: &str, a: &Term) -> Term {
        let (x, bits) = (&a.text, a.bits());
        let count = if bits > 32 {
            let [high, low] = self.split(a, 32).map(|half| self.count_bits(name, &half).text);
            match name {
                "ctpop" => format!("{high}+{low}"),
                "ctlz" => format!("{high}=={}?{high}+{low}:{high}", bits - 32),
                _ => format!("{low}==32?32+{high}:{low}"),
            }
        } else {
            match name {
                "ctpop" => format!("__builtin_popcount({x})"),
                "ctlz" => format!("{x}?__builtin_clz({x})-{}:{bits}", 32 - bits),
                _ => format!("{x}?__builtin_ctz({x}):{bits}"),
            }
        };
        self.bind(LONG, count).within(bits.ilog2() + 1, u32::MAX)
    }

    /// Reverses the order of groups of `unit` bits.
    fn reversed(&mut self, a: &Term, unit: u32) -> Term {
        if a.bits() == unit {
            return a.clone();
        }
        if a.bits() == 2 * unit {
            return self.funnel(a, a, &a.like(unit.into()), true);
        }
        let halves = self.split(a, a.bits() / unit / 2 * unit);
        let high_bits = halves[0].bits();
        let [high, low] = halves.map(|half| {
            let reversed = self.reversed(&half, unit);
            self.cast(&reversed, a.scalar, Unsigned)
        });
        let raised = self.by(Shl, &low, high_bits);
        self.binary(Or, &raised, &high)
    }

    /// Shifts `high:low` and keeps the half that the bits move into.
    fn funnel(&mut self, high: &Term, low: &Term, count: &Term, left: bool) -> Term {
        let bits = high.bits();
        if high.text == low.text && bits <= 32 && container(bits) == bits {
            // The form that GCC knows as a rotate.
            let (x, count, mask) = (&high.text, &count.text, bits - 1);
            let [towards, away] = if left { ["<<", ">>"] } else { [">>", "<<"] };
            return self.bind(
                high.scalar,
                format!("{x}{towards}({count}&{mask})|{x}{away}(-{count}&{mask})"),
            );
        }
        let count = match count.number {
            Some(number) => count.like((number % u64::from(bits)) as i64),
            None if bits.is_power_of_two() => self.by(And, count, bits - 1),
            None => self.by(Rem(Unsigned), count, bits),
        };
        let ((kept, towards), (entering, away)) = match left {
            true => ((high, Shl), (low, Shr(Unsigned))),
            false => ((low, Shr(Unsigned)), (high, Shl)),
        };
        // In two steps, since a shift by the whole width is undefined.
        let rest = self.binary(Sub, &count.like((bits - 1).into()), &count);
        let entering = self.by(away, entering, 1);
        let (kept, entering) =
            (self.binary(towards, kept, &count), self.binary(away, &entering, &rest));
        self.binary(Or, &kept, &entering)
    }
}
