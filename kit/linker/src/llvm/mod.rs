//! Reads a bitcode module into [`ir`](crate::ir). What has no place there is refused by name.

mod constant;
mod handles;
mod instruction;

use crate::ir::{
    BlockId, Function, Global, Leaf, Local, Module, Parameter, Scalar, Signature, Step,
};
use anyhow::{Context, Result, bail, ensure};
use handles::{Bitcode, Block, Place, Type, Value};
use llvm_sys::LLVMTypeKind::*;
use rimekit_toolchain::gnu::{readable, symbol};
use std::collections::{HashMap, HashSet};

pub fn is_bitcode(bytes: &[u8]) -> bool {
    bytes.starts_with(b"BC\xC0\xDE")
}

pub fn read(bytes: &[u8]) -> Result<Module> {
    let bitcode = Bitcode::parse(bytes)?;
    ensure!(
        bitcode.assembly().trim().is_empty(),
        "`global_asm!` is not supported, since LLVM misassembles 68000 code: use a .s file"
    );
    let mut reader =
        Reader { bitcode, names: HashMap::new(), locals: HashMap::new(), blocks: HashMap::new() };
    let ours = |value: &Value| !value.name().starts_with("llvm.");
    let globals: Vec<_> = bitcode.globals().into_iter().filter(ours).collect();
    reader.name_by_content(&globals)?;

    let mut module = Module::default();
    for global in globals {
        module.globals.push(reader.global(global)?);
    }
    for function in bitcode.functions().into_iter().filter(ours) {
        let context = || format!("cannot translate the function `{}`", readable(&function.name()));
        module.functions.push(reader.function(function).with_context(context)?);
    }
    for alias in bitcode.aliases() {
        let (name, target) = (alias.name(), reader.name(alias.aliased()));
        ensure!(!target.is_empty(), "`{name}` stands for an expression, which is not supported");
        module.aliases.push((symbol(&name), target));
    }
    check_names(&module)?;
    Ok(module)
}

/// Two names may be one once the assembler can take them, and would then stand for one thing.
fn check_names(module: &Module) -> Result<()> {
    let functions = module.functions.iter().map(|function| &function.name);
    let others =
        module.globals.iter().map(|it| &it.name).chain(module.aliases.iter().map(|it| &it.0));
    let mut taken = HashSet::new();
    for name in functions.chain(others) {
        ensure!(
            taken.insert(name),
            "two exported names are both `{name}` to the assembler: rename one"
        );
        ensure!(
            !name.starts_with(crate::c::HELPERS),
            "the name `{name}` is the linker's own: rename it"
        );
    }
    Ok(())
}

struct Reader {
    bitcode: Bitcode,
    /// The names given to anonymous constants.
    names: HashMap<Value, String>,
    locals: HashMap<Value, Local>,
    blocks: HashMap<Block, BlockId>,
}

impl Reader {
    fn name(&self, value: Value) -> String {
        self.names.get(&value).cloned().unwrap_or_else(|| symbol(&value.name()))
    }

    /// LLVM numbers anonymous constants, so one more would rename the rest and spoil the cache.
    fn name_by_content(&mut self, globals: &[Value]) -> Result<()> {
        let mut taken = HashSet::new();
        for &global in
            globals.iter().filter(|global| global.is_private() || global.name().is_empty())
        {
            let content = crate::digest(&self.global(global)?.bytes);
            let mut names = (0..).map(|copy| format!("constant_{content:016x}_{copy}"));
            self.names
                .extend(names.find(|name| taken.insert(name.clone())).map(|name| (global, name)));
        }
        Ok(())
    }

    fn global(&self, value: Value) -> Result<Global> {
        let mut global = Global {
            name: self.name(value),
            align: self.bitcode.align_of_static(value),
            constant: value.is_constant(),
            section: value.section().filter(|name| !name.is_empty()),
            bytes: None,
            relocations: Vec::new(),
        };
        if let Some(initializer) = value.initializer() {
            let mut bytes = vec![0; self.bitcode.size_of(value.content_type()) as usize];
            self.lay_out(initializer, 0, &mut bytes, &mut global.relocations).with_context(
                || format!("cannot translate the static `{}`", readable(&value.name())),
            )?;
            global.bytes = Some(bytes);
        }
        Ok(global)
    }

    fn function(&mut self, function: Value) -> Result<Function> {
        if let Some(section) = function.section().filter(|name| !name.is_empty()) {
            ensure!(
                section.starts_with(".text"),
                "code can lie only in `.text`, not in `{section}`"
            );
        }
        let (arguments, blocks) = (function.parameters(), function.blocks());
        let bodies: Vec<_> = blocks.iter().map(|block| block.instructions()).collect();
        let values = arguments.iter().chain(bodies.iter().flatten());
        self.locals = values.enumerate().map(|(index, &value)| (value, Local(index))).collect();
        self.blocks =
            blocks.iter().enumerate().map(|(index, &block)| (block, BlockId(index))).collect();

        let step = |value: &Value| {
            let instruction =
                self.instruction(*value).with_context(|| format!("at `{}`", value.printed()))?;
            Ok(Step { local: self.locals[value], instruction })
        };
        let blocks =
            bodies.iter().map(|body| body.iter().map(step).collect()).collect::<Result<_>>()?;
        let parameter = |(index, argument): (u32, &Value)| {
            let attribute = |name| function.attribute(Place::Parameter(index), name);
            let stated = attribute("align").map(|align| align.number());
            let by_value = attribute("byval").map(|it| it.of_type()).map(|of| {
                (self.bitcode.size_of(of), stated.unwrap_or_else(|| self.bitcode.align_of(of)))
            });
            let is_reference = ["nonnull", "dereferenceable", "align", "noalias"]
                .into_iter()
                .any(|it| attribute(it).is_some());
            Ok(Parameter { leaves: self.leaves(argument.type_of())?, by_value, is_reference })
        };
        let parameters: Vec<_> = (0..).zip(&arguments).map(parameter).collect::<Result<_>>()?;
        let result = self.leaves(function.content_type().returned())?;
        let signature = Signature {
            parameters: parameters.iter().flat_map(|it| &it.leaves).map(|leaf| leaf.1).collect(),
            result: result.iter().map(|leaf| leaf.1).collect(),
        };
        let cold = function.attribute(Place::Function, "cold").is_some();
        Ok(Function {
            name: self.name(function),
            signature,
            cold,
            internal: function.is_internal(),
            parameters,
            blocks,
        })
    }

    /// How many fields or elements a type has, if it is an aggregate.
    fn part_count(of: Type) -> Option<u32> {
        match of.kind() {
            LLVMStructTypeKind => Some(of.fields()),
            LLVMArrayTypeKind => Some(of.length()),
            _ => None,
        }
    }

    fn scalar(of: Type) -> Result<Scalar> {
        match of.kind() {
            LLVMIntegerTypeKind => Ok(Scalar::Int(of.bits())),
            LLVMPointerTypeKind => Ok(Scalar::Pointer),
            LLVMHalfTypeKind | LLVMFloatTypeKind | LLVMDoubleTypeKind | LLVMFP128TypeKind => {
                bail!("the 68000 has no floating point: use `fixed`")
            }
            other => bail!("a value of {other:?} is not supported"),
        }
    }

    fn leaves(&self, of: Type) -> Result<Vec<Leaf>> {
        let Some(count) = Self::part_count(of) else {
            return Ok(if of.kind() == LLVMVoidTypeKind {
                vec![]
            } else {
                vec![(0, Self::scalar(of)?)]
            });
        };
        let mut leaves = Vec::new();
        for index in 0..count {
            let (start, part) = self.bitcode.part_of(of, index);
            leaves.extend(
                self.leaves(part)?.into_iter().map(|(offset, scalar)| (start + offset, scalar)),
            );
        }
        Ok(leaves)
    }
}
