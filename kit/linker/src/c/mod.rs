//! Writes functions out as C, for GCC to choose their instructions.

mod assembly;
mod body;
mod function;
mod integer;
mod intrinsic;
mod memory;
mod registers;
mod slots;
mod term;

use crate::ir::{Function, Global, Module, Scalar, Signature};
use anyhow::{Context, Result};
pub use registers::ARRIVAL;
use std::collections::{BTreeSet, HashMap, HashSet};
use term::{c_type, limb_count};

const PRELUDE: &str = include_str!("prelude.h");

/// What the names of the prelude's functions start with, which the assembler sees too.
pub const HELPERS: &str = "__wide";

/// A symbol's name in C, where its own might be a keyword, a macro, a type or a local's.
fn c_name(symbol: &str) -> String {
    format!("s_{symbol}")
}

/// A module's functions and statics by name.
pub struct Symbols<'a> {
    functions: HashMap<&'a str, &'a Function>,
    globals: HashMap<&'a str, &'a Global>,
    register_takers: HashSet<&'a str>,
}

impl<'a> Symbols<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self {
            register_takers: registers::takers(module),
            functions: module.functions.iter().map(|it| (it.name.as_str(), it)).collect(),
            globals: module.globals.iter().map(|it| (it.name.as_str(), it)).collect(),
        }
    }

    fn signature(&self, name: &str) -> Option<&Signature> {
        self.functions.get(name).map(|function| &function.signature)
    }

    /// The register of each argument, if the function takes them so.
    pub fn argument_registers(&self, function: &Function) -> Option<Vec<&'static str>> {
        let places = || registers::places(&function.signature.parameters).into_iter();
        self.register_takers
            .contains(function.name.as_str())
            .then(|| places().map(|it| it.0).collect())
    }

    /// To C, a function that takes its arguments in registers has none.
    fn head(&self, Function { name, signature, .. }: &Function) -> String {
        if self.register_takers.contains(name.as_str()) {
            return prototype(
                &c_name(name),
                &Signature { parameters: vec![], result: signature.result.clone() },
            );
        }
        prototype(&c_name(name), signature)
    }

    fn declaration(&self, name: &str) -> String {
        if let Some(function) = self.functions.get(name) {
            let cold = if function.cold { " __attribute__((cold))" } else { "" };
            return format!("{} asm({name:?}){cold};\n", self.head(function));
        }
        let Global { align, constant, .. } = self.globals[name];
        format!(
            "extern {}char {}[] asm({name:?}) __attribute__((aligned({align})));\n",
            if *constant { "const " } else { "" },
            c_name(name)
        )
    }
}

/// One C file that defines these functions and declares only what they use, so that it stays the
/// same while other functions change.
pub fn unit(
    functions: &[&Function],
    known: &Symbols,
    guarded: &BTreeSet<String>,
) -> Result<String> {
    let (mut symbols, mut wides, mut signatures) = (BTreeSet::new(), BTreeSet::new(), Vec::new());
    let mut definitions = String::new();
    for function in functions {
        let translation = function::translate(function, known, guarded.contains(&function.name))
            .with_context(|| {
                format!(
                    "cannot translate the function `{}`",
                    rimekit_toolchain::gnu::readable(&function.name)
                )
            })?;
        definitions += &translation.text;
        symbols.extend(translation.symbols);
        wides.extend(translation.wides);
        signatures.extend(translation.signatures);
    }
    signatures.extend(symbols.iter().filter_map(|name| known.signature(name)).cloned());
    let scalars = signatures.iter().flat_map(|it| it.parameters.iter().chain(&it.result));
    wides.extend(scalars.filter_map(|&scalar| limb_count(scalar)));

    let wides: String = wides.iter().map(|limbs| format!("WIDE({limbs})\n")).collect();
    let structs: BTreeSet<String> = signatures.iter().filter_map(result_struct).collect();
    let declarations: String = symbols.iter().map(|name| known.declaration(name)).collect();
    Ok([PRELUDE, &wides, &String::from_iter(structs), &declarations, &definitions].concat())
}

/// Pointers are returned as integers: LLVM merges functions that return the one with those that
/// return the other, and GCC would look for a pointer in another register.
fn returned(scalar: Scalar) -> String {
    c_type(Scalar::Int(scalar.bits()))
}

/// A whole long for each field, so that a pair comes back in two registers with no shifting.
fn field(scalar: Scalar) -> String {
    returned(Scalar::Int(scalar.bits().max(32)))
}

fn result_type(signature: &Signature) -> String {
    match signature.result[..] {
        [] => "void".to_owned(),
        [only] => returned(only),
        ref several => {
            several.iter().fold("result".to_owned(), |name, &it| name + "_" + &field(it))
        }
    }
}

fn result_struct(signature: &Signature) -> Option<String> {
    let fields: String = (0..)
        .zip(&signature.result)
        .map(|(index, &it)| format!("{} f{index};", field(it)))
        .collect();
    (signature.result.len() > 1)
        .then(|| format!("typedef struct{{{fields}}}{};\n", result_type(signature)))
}

fn prototype(name: &str, signature: &Signature) -> String {
    let parameters: Vec<_> = (0..)
        .zip(&signature.parameters)
        .map(|(index, &it)| format!("{} p{index}", c_type(it)))
        .collect();
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(",") };
    format!("{} {name}({parameters})", result_type(signature))
}
