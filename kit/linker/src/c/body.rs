//! The variables and statements of the C function being written.

use super::{
    HELPERS,
    term::{Term, c_type, container, limb_count},
};
use crate::ir::Scalar;
use std::{collections::BTreeSet, fmt::Write};

#[derive(Debug, Default)]
pub struct Body {
    pub declarations: String,
    pub statements: String,
    /// The limb counts of the wide integers in use.
    pub wides: BTreeSet<u32>,
    /// Hide every address from GCC; see `check`.
    pub guarded: bool,
    names: usize,
}

impl Body {
    pub fn fresh_name(&mut self) -> String {
        self.names += 1;
        format!("v{}", self.names)
    }

    pub fn say(&mut self, statement: impl AsRef<str>) {
        let _infallible = writeln!(self.statements, "  {};", statement.as_ref());
    }

    pub fn variable(&mut self, scalar: Scalar) -> Term {
        self.wides.extend(limb_count(scalar));
        let name = self.fresh_name();
        let _infallible = writeln!(self.declarations, "  {} {name};", c_type(scalar));
        Term::new(name, scalar)
    }

    /// Evaluates an expression whose value fits the type.
    pub fn bind(&mut self, scalar: Scalar, expression: impl AsRef<str>) -> Term {
        let variable = self.variable(scalar);
        let cast = if limb_count(scalar).is_some() {
            String::new()
        } else {
            format!("({})", c_type(scalar))
        };
        self.say(format!("{}={cast}({})", variable.text, expression.as_ref()));
        variable
    }

    /// Evaluates an expression, and drops the bits that the type has no room for.
    pub fn bind_wrapping(&mut self, scalar: Scalar, expression: impl AsRef<str>) -> Term {
        let (expression, ones) = (expression.as_ref(), Term::constant(scalar, -1).text);
        match limb_count(scalar) {
            Some(limbs) if limbs * 32 != scalar.bits() => {
                self.bind(scalar, format!("{HELPERS}{limbs}_and({expression},{ones})"))
            }
            None if container(scalar.bits()) != scalar.bits() => {
                self.bind(scalar, format!("({expression})&{ones}"))
            }
            _ => self.bind(scalar, expression),
        }
    }
}
