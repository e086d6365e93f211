//! The linker that rustc calls for the 68000. docs/toolchain.md says why there is one.
//!
//! `bitcode -> C -> gcc -m68000 -> polish -> ld -> checks on the linked code`

mod c;
mod check;
mod data;
mod disassembly;
mod ir;
mod job;
mod ld;
mod listing;
mod llvm;
mod objects;
mod polish;
mod stack;

use anyhow::{Result, bail, ensure};
use check::Hazard;
use job::Job;
use objects::Objects;
use rayon::prelude::*;
use rimekit_toolchain::{REFUSAL_PREFIX, digest, gnu::readable};
use std::{collections::BTreeSet, env, fs, path::Path, process::ExitCode};

/// Functions are spread over this many C files, so that a change rebuilds few and all cores work.
const UNITS: u64 = 192;

/// The function that the runtime's start-up code calls.
const ENTRY_POINT: &str = "rimekit_start";

fn link(job: &Job) -> Result<()> {
    let [bitcode] = &job.bitcode[..] else {
        bail!("expected one bitcode module, as `lto = \"fat\"` with `-Clinker-plugin-lto` gives");
    };
    let module = llvm::read(bitcode)?;
    let disassembly = build(job, &module)?;
    check_stack(&job.output, &module, &disassembly)
}

/// Writes the program, free of hazards, and returns its disassembly.
fn build(job: &Job, module: &ir::Module) -> Result<String> {
    let symbols = c::Symbols::new(module);
    let mut functions: Vec<_> =
        module.functions.iter().filter(|function| !function.blocks.is_empty()).collect();
    ensure!(
        !job.has_runtime || functions.iter().any(|function| function.name == ENTRY_POINT),
        "the program has no entry point: add `rimekit::entry!(main);` to its main.rs, with a \
         `fn main(console: rimekit::hw::Console) -> !`"
    );
    // By names without their hashes, which depend on where the crates lie.
    let unit_of = |function: &ir::Function| digest(&readable(&function.name)) % UNITS;
    functions.sort_by_cached_key(|function| (unit_of(function), readable(&function.name)));
    let units: Vec<_> = functions.chunk_by(|a, b| unit_of(a) == unit_of(b)).collect();
    let conventions = polish::Conventions::new(&functions, &symbols);

    let objects = Objects::new(job.objects_folder())?;
    let mut guarded = BTreeSet::new();
    loop {
        let compile =
            |unit: &&[&ir::Function]| objects.listing_of(&c::unit(unit, &symbols, &guarded)?);
        let assemble = |text: String| objects.of_assembly(&listing::for_assembler(&text));
        let code = || -> Result<Vec<_>> {
            let mut listings: Vec<_> =
                units.par_iter().with_max_len(1).map(compile).collect::<Result<_>>()?;
            if !job.skips_polish {
                listings = polish::polish(&listings, &conventions);
            }
            listings.into_par_iter().map(assemble).collect()
        };
        let rest = || -> Result<Vec<_>> {
            let data = data::assembly(&module.globals);
            job.assembly.iter().chain([&data]).map(|it| objects.of_assembly(it)).collect()
        };
        let (rest, code) = rayon::join(rest, code);
        ld::link(job, &module.aliases, &[rest?, code?].concat())?;

        let disassembly = disassembly::disassemble(&job.output)?;
        let findings = check::hazards(&disassembly);
        if findings.is_empty() {
            return objects.sweep().map(|()| disassembly);
        }
        let lasting = findings
            .iter()
            .find(|it| it.hazard != Hazard::OddAccess || guarded.contains(&it.function));
        if let Some(finding) = lasting {
            bail!("{finding}");
        }
        guarded.extend(findings.into_iter().map(|finding| finding.function));
    }
}

/// Refuses a program whose stack would run into its statics, and notes the depth in any other.
fn check_stack(elf: &Path, module: &ir::Module, disassembly: &str) -> Result<()> {
    let (image, symbols) = (rimekit_toolchain::image(elf)?, rimekit_toolchain::symbols(elf)?);
    let code = stack::Code::new(disassembly, &image, &symbols, module);
    let stack = stack::deepest(&code, rimekit_toolchain::entry(elf)?);
    ensure!(
        stack.bytes <= stack.room,
        "the stack does not fit: the statics leave it {} bytes, {} too few. Shrink the locals of the \
         largest calls below, or build large values where they will stay.\n{stack}",
        stack.room,
        stack.bytes - stack.room,
    );
    stack.store(elf)
}

/// Links as the command line says, which is that of `ld` as rustc writes it.
pub fn main() -> ExitCode {
    let link_or_leave_nothing =
        |job: Job| link(&job).inspect_err(|_| _ = fs::remove_file(&job.output));
    match Job::parse(env::args().skip(1)).and_then(link_or_leave_nothing) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{REFUSAL_PREFIX}{error:#}");
            ExitCode::FAILURE
        }
    }
}
