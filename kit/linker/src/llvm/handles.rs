//! Safe handles on LLVM's C interface: the only unsafe code in the linker.
//!
//! Every call below is sound for one reason: handles come only from a parsed module that is never
//! freed, or changed once one is out, and each method is used on the kind of value that its name implies.
#![allow(unsafe_code, reason = "LLVM's interface is C")]

use anyhow::{Result, ensure};
use llvm_sys::{
    LLVMAtomicOrdering, LLVMAtomicRMWBinOp, LLVMIntPredicate, LLVMLinkage, LLVMOpcode,
    LLVMTypeKind, LLVMValueKind, bit_reader::LLVMParseBitcodeInContext2, core::*, prelude::*,
    target::*, transforms::pass_builder::*,
};
use rimekit_toolchain::gnu::readable;
use std::{
    ffi::{CStr, c_char},
    iter, ptr, slice,
};

/// Calls into LLVM.
macro_rules! llvm {
    ($call:expr) => {
        // SAFETY: see the top of the file.
        unsafe { $call }
    };
}

/// Defines methods that are one call on the handle.
macro_rules! getters {
    ($($name:ident -> $result:ty = |$this:ident| $body:expr;)*) => {
        $(pub fn $name(self) -> $result {
            let $this = self.0;
            llvm!($body)
        })*
    };
}

#[derive(Clone, Copy)]
pub struct Bitcode(LLVMModuleRef);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Value(LLVMValueRef);
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Block(LLVMBasicBlockRef);
#[derive(Clone, Copy)]
pub struct Type(LLVMTypeRef);
#[derive(Clone, Copy)]
pub struct Attribute(LLVMAttributeRef);

/// Where an attribute sits.
#[derive(Clone, Copy)]
pub enum Place {
    Function,
    Parameter(u32),
}

fn counted(read: impl FnOnce(&mut usize) -> *const c_char) -> &'static [u8] {
    let mut length = 0;
    let start = read(&mut length);
    if length == 0 { &[] } else { llvm!(slice::from_raw_parts(start.cast(), length)) }
}

fn text(read: impl FnOnce(&mut usize) -> *const c_char) -> String {
    String::from_utf8_lossy(counted(read)).into_owned()
}

fn chain<T>(
    first: *mut T,
    next: unsafe extern "C" fn(*mut T) -> *mut T,
) -> impl Iterator<Item = *mut T> {
    let present = |item: *mut T| (!item.is_null()).then_some(item);
    iter::successors(present(first), move |&item| present(llvm!(next(item))))
}

/// LLVM lets a call write its result straight to where it would be copied only if it knows that place
/// to be writable. A `&mut` is, but rustc does not say so. This says it of the first parameter.
fn build_in_place(function: Value, options: LLVMPassBuilderOptionsRef) -> Result<()> {
    const WRITABLE: &str = "writable";
    let has = |name| function.attribute(Place::Parameter(0), name).is_some();
    if has("noalias") && has("dereferenceable") && !has("readonly") {
        let kind = llvm!(LLVMGetEnumAttributeKindForName(WRITABLE.as_ptr().cast(), WRITABLE.len()));
        let context = llvm!(LLVMGetTypeContext(LLVMTypeOf(function.0)));
        llvm!(LLVMAddAttributeAtIndex(function.0, 1, LLVMCreateEnumAttribute(context, kind, 0)));
        let passes = c"memcpyopt,instcombine<no-verify-fixpoint>".as_ptr();
        let error = llvm!(LLVMRunPassesOnFunction(function.0, passes, ptr::null_mut(), options));
        ensure!(error.is_null(), "LLVM cannot build a value in place");
    }
    Ok(())
}

impl Bitcode {
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let mut module = ptr::null_mut();
        let buffer = llvm!(LLVMCreateMemoryBufferWithMemoryRangeCopy(
            bytes.as_ptr().cast(),
            bytes.len(),
            c"".as_ptr()
        ));
        let failed = llvm!(LLVMParseBitcodeInContext2(LLVMContextCreate(), buffer, &mut module));
        ensure!(failed == 0, "LLVM cannot read the bitcode");
        // At opt-level 0 the module has all of `core`, with its floats. And `sink` moves work
        // into the branch that needs it, which GCC does not do for a load.
        let options = llvm!(LLVMCreatePassBuilderOptions());
        let passes = c"globaldce,function(sink)";
        let error = llvm!(LLVMRunPasses(module, passes.as_ptr(), ptr::null_mut(), options));
        ensure!(error.is_null(), "LLVM cannot drop what is not used");
        for function in Self(module).functions() {
            if readable(&function.name()).starts_with("rimekit::replace::<") {
                build_in_place(function, options)?;
            }
        }
        Ok(Self(module))
    }

    getters! {
        functions -> Vec<Value> = |m| chain(LLVMGetFirstFunction(m), LLVMGetNextFunction).map(Value).collect();
        globals -> Vec<Value> = |m| chain(LLVMGetFirstGlobal(m), LLVMGetNextGlobal).map(Value).collect();
        aliases -> Vec<Value> = |m| chain(LLVMGetFirstGlobalAlias(m), LLVMGetNextGlobalAlias).map(Value).collect();
        assembly -> String = |m| text(|length| LLVMGetModuleInlineAsm(m, length));
    }

    /// Bytes from one element of this type to the next.
    pub fn size_of(self, of: Type) -> u32 {
        llvm!(LLVMABISizeOfType(LLVMGetModuleDataLayout(self.0), of.0)) as u32
    }

    /// What LLVM takes a value of this type to be aligned to, where nothing says.
    pub fn align_of(self, of: Type) -> u32 {
        llvm!(LLVMABIAlignmentOfType(LLVMGetModuleDataLayout(self.0), of.0))
    }

    /// A static's alignment. LLVM's own tables, such as a CRC's, state none, and have this.
    pub fn align_of_static(self, global: Value) -> u32 {
        match global.align() {
            0 => llvm!(LLVMPreferredAlignmentOfGlobal(LLVMGetModuleDataLayout(self.0), global.0)),
            stated => stated,
        }
    }

    /// The byte offset and type of a struct's field or an array's element.
    pub fn part_of(self, of: Type, index: u32) -> (u32, Type) {
        if of.kind() == LLVMTypeKind::LLVMStructTypeKind {
            let offset = llvm!(LLVMOffsetOfElement(LLVMGetModuleDataLayout(self.0), of.0, index));
            (offset as u32, Type(llvm!(LLVMStructGetTypeAtIndex(of.0, index))))
        } else {
            (index.wrapping_mul(self.size_of(of.element())), of.element())
        }
    }
}

impl Type {
    getters! {
        kind -> LLVMTypeKind = |t| LLVMGetTypeKind(t);
        bits -> u32 = |t| LLVMGetIntTypeWidth(t);
        fields -> u32 = |t| LLVMCountStructElementTypes(t);
        length -> u32 = |t| LLVMGetArrayLength2(t) as u32;
        element -> Type = |t| Type(LLVMGetElementType(t));
        returned -> Type = |t| Type(LLVMGetReturnType(t));
        is_variadic -> bool = |t| LLVMIsFunctionVarArg(t) != 0;
    }
}

impl Block {
    getters! {
        instructions -> Vec<Value> = |b| chain(LLVMGetFirstInstruction(b), LLVMGetNextInstruction).map(Value).collect();
    }
}

impl Attribute {
    getters! {
        number -> u32 = |a| LLVMGetEnumAttributeValue(a) as u32;
        of_type -> Type = |a| Type(LLVMGetTypeAttributeValue(a));
    }
}

impl Value {
    getters! {
        kind -> LLVMValueKind = |v| LLVMGetValueKind(v);
        name -> String = |v| text(|length| LLVMGetValueName2(v, length));
        printed -> String = |v| CStr::from_ptr(LLVMPrintValueToString(v)).to_string_lossy().trim().to_owned();
        type_of -> Type = |v| Type(LLVMTypeOf(v));
        operands -> Vec<Value> = |v| (0..LLVMGetNumOperands(v) as u32).map(|i| Value(LLVMGetOperand(v, i))).collect();
        align -> u32 = |v| LLVMGetAlignment(v);

        content_type -> Type = |v| Type(LLVMGlobalGetValueType(v));
        initializer -> Option<Value> = |v| (LLVMIsDeclaration(v) == 0).then(|| Value(LLVMGetInitializer(v)));
        is_constant -> bool = |v| LLVMIsGlobalConstant(v) != 0;
        is_internal -> bool = |v| LLVMGetLinkage(v) == LLVMLinkage::LLVMInternalLinkage;
        is_private -> bool = |v| LLVMGetLinkage(v) == LLVMLinkage::LLVMPrivateLinkage;
        section -> Option<String> = |v| LLVMGetSection(v).as_ref().map(|s| CStr::from_ptr(s).to_string_lossy().into_owned());
        aliased -> Value = |v| Value(LLVMAliasGetAliasee(v));
        parameters -> Vec<Value> = |v| chain(LLVMGetFirstParam(v), LLVMGetNextParam).map(Value).collect();
        blocks -> Vec<Block> = |v| chain(LLVMGetFirstBasicBlock(v), LLVMGetNextBasicBlock).map(Block).collect();

        small_number -> u64 = |v| LLVMConstIntGetZExtValue(v);
        signed_number -> i64 = |v| LLVMConstIntGetSExtValue(v);
        string -> Option<&'static [u8]> = |v| (LLVMIsConstantString(v) != 0).then(|| counted(|n| LLVMGetAsString(v, n)));
        constant_opcode -> LLVMOpcode = |v| LLVMGetConstOpcode(v);

        opcode -> LLVMOpcode = |v| LLVMGetInstructionOpcode(v);
        predicate -> LLVMIntPredicate = |v| LLVMGetICmpPredicate(v);
        indexed_type -> Type = |v| Type(LLVMGetGEPSourceElementType(v));
        allocated_type -> Type = |v| Type(LLVMGetAllocatedType(v));
        indices -> &'static [u32] = |v| slice::from_raw_parts(LLVMGetIndices(v), LLVMGetNumIndices(v) as usize);
        never_wraps -> bool = |v| LLVMGetNUW(v) != 0;
        is_volatile -> bool = |v| LLVMGetVolatile(v) != 0;
        is_atomic -> bool = |v| LLVMGetOrdering(v) != LLVMAtomicOrdering::LLVMAtomicOrderingNotAtomic;
        update -> LLVMAtomicRMWBinOp = |v| LLVMGetAtomicRMWBinOp(v);
        predecessors -> Vec<Block> = |v| (0..LLVMCountIncoming(v)).map(|i| Block(LLVMGetIncomingBlock(v, i))).collect();
        successors -> Vec<Block> = |v| (0..LLVMGetNumSuccessors(v)).map(|i| Block(LLVMGetSuccessor(v, i))).collect();
        cases -> Vec<Value> = |v| (1..LLVMGetNumSuccessors(v)).map(|i| Value(LLVMGetSwitchCaseValue(v, i))).collect();
        callee -> Value = |v| Value(LLVMGetCalledValue(v));
        called_type -> Type = |v| Type(LLVMGetCalledFunctionType(v));
        template -> String = |v| text(|length| LLVMGetInlineAsmAsmString(v, length));
        constraints -> String = |v| text(|length| LLVMGetInlineAsmConstraintString(v, length));
        has_side_effects -> bool = |v| LLVMGetInlineAsmHasSideEffects(v) != 0;
    }

    /// A part of a constant aggregate.
    pub fn part(self, index: u32) -> Self {
        Self(llvm!(LLVMGetAggregateElement(self.0, index)))
    }

    /// An instruction's metadata of one kind.
    pub fn metadata(self, kind: &str) -> Option<Self> {
        let context = llvm!(LLVMGetTypeContext(self.type_of().0));
        let kind =
            llvm!(LLVMGetMDKindIDInContext(context, kind.as_ptr().cast(), kind.len() as u32));
        let node = llvm!(LLVMGetMetadata(self.0, kind));
        (!node.is_null()).then_some(Self(node))
    }

    /// How often a branch goes each way, where the source has said.
    pub fn weights(self) -> Vec<u64> {
        let parts = self.metadata("prof").map(Self::operands).unwrap_or_default();
        let is_number = |part: &Self| part.kind() == LLVMValueKind::LLVMConstantIntValueKind;
        parts.into_iter().filter(is_number).map(Self::small_number).collect()
    }

    /// An attribute of a function or of a call.
    pub fn attribute(self, place: Place, name: &str) -> Option<Attribute> {
        let kind = llvm!(LLVMGetEnumAttributeKindForName(name.as_ptr().cast(), name.len()));
        let index = match place {
            Place::Function => u32::MAX,
            Place::Parameter(index) => index + 1,
        };
        let found = match self.kind() {
            LLVMValueKind::LLVMFunctionValueKind => {
                llvm!(LLVMGetEnumAttributeAtIndex(self.0, index, kind))
            }
            LLVMValueKind::LLVMInstructionValueKind if self.opcode() == LLVMOpcode::LLVMCall => {
                llvm!(LLVMGetCallSiteEnumAttribute(self.0, index, kind))
            }
            _ => return None,
        };
        (!found.is_null()).then_some(Attribute(found))
    }
}
