//! The linker that rustc calls for the 68000. docs/toolchain.md says why there is one.
//!
//! `bitcode -> C -> gcc -m68000 -> polish -> ld -> checks on the linked code`

mod c;
mod check;
mod data;
mod ir;
mod listing;
mod llvm;
mod objects;
mod polish;

use anyhow::{Context, Result, bail, ensure};
use check::Hazard;
use objects::Objects;
use rayon::prelude::*;
use rimekit_toolchain::gnu::{output, tool};
use std::{
    collections::BTreeSet,
    env, fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    path::PathBuf,
    process::ExitCode,
};

/// Functions are spread over this many C files, so that a change rebuilds few and all cores work.
const UNITS: u64 = 96;

/// The runtime's start-up code, and the function that it calls.
const START_UP: &str = "rimekit-start.s";
const ENTRY_POINT: &str = "rimekit_start";

/// The same on every run, unlike a `HashMap`'s hash.
fn digest(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// What is needed from the `ld` command line that rustc writes.
#[derive(Default)]
struct Job {
    bitcode: Vec<Vec<u8>>,
    assembly: Vec<String>,
    has_runtime: bool,
    scripts: Vec<String>,
    /// Where scripts are looked for. The `rimekit` crate adds the folder with its runtime.
    folders: Vec<PathBuf>,
    /// Changes whenever the compilers or this linker do.
    tools: String,
    output: PathBuf,
}

impl Job {
    /// The `compiler_builtins` rlib is passed over: it comes from LLVM's faulty code generator.
    fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut job = Self::default();
        while let Some(argument) = arguments.next() {
            if argument == "-o" {
                job.output = arguments.next().context("-o needs a file")?.into();
            } else if argument == "-L" {
                job.folders.push(arguments.next().context("-L needs a folder")?.into());
            } else if let Some(tools) = argument.strip_prefix("--tools=") {
                job.tools = tools.into();
            } else if argument.starts_with("-T") {
                job.scripts.push(argument);
            } else if argument.ends_with(".s") {
                job.assembly.push(fs::read_to_string(&argument).context(argument)?);
            } else if argument.ends_with(".o") {
                job.bitcode.extend(
                    Some(fs::read(&argument).context(argument)?).filter(|it| llvm::is_bitcode(it)),
                );
            }
        }
        let mut places = job.folders.iter().map(|folder| folder.join(START_UP));
        if let Some(start_up) = places.find(|path| path.is_file()) {
            job.has_runtime = true;
            job.assembly.insert(0, fs::read_to_string(start_up)?);
        }
        job.assembly.push(include_str!("intrinsics.s").into());
        if job.scripts.is_empty() {
            ensure!(
                job.has_runtime,
                "the program has no runtime: add `rimekit` to its dependencies, and \
                 `rimekit::entry!(main);` to its main.rs"
            );
            job.scripts.push("-Trimekit-memory.ld".into());
        }
        Ok(job)
    }
}

fn link(job: &Job) -> Result<()> {
    let [bitcode] = &job.bitcode[..] else {
        bail!("expected one bitcode module, as `lto = \"fat\"` with `-Clinker-plugin-lto` gives");
    };
    let module = llvm::read(bitcode)?;
    let symbols = c::Symbols::new(&module);
    // By names without their hashes, which depend on where the crates lie.
    let mut functions: Vec<_> =
        module.functions.iter().filter(|function| !function.blocks.is_empty()).collect();
    ensure!(
        !job.has_runtime || functions.iter().any(|function| function.name == ENTRY_POINT),
        "the program has no entry point: add `rimekit::entry!(main);` to its main.rs, with a \
         `fn main(console: rimekit::hw::Console) -> !`"
    );
    let unit_of =
        |function: &ir::Function| digest(&rimekit_toolchain::gnu::readable(&function.name)) % UNITS;
    functions.sort_by_cached_key(|function| {
        (unit_of(function), rimekit_toolchain::gnu::readable(&function.name))
    });
    let units: Vec<_> = functions.chunk_by(|a, b| unit_of(a) == unit_of(b)).collect();
    let conventions = polish::Conventions::new(&functions, &symbols);

    let objects = Objects::new(job.output.with_extension("objects"), job.tools.clone())?;
    let data = data::assembly(&module.globals);
    let assembled: Vec<_> = job
        .assembly
        .iter()
        .chain([&data])
        .map(|it| objects.of_assembly(it))
        .collect::<Result<_>>()?;
    let mut guarded = BTreeSet::new();
    loop {
        let compile =
            |unit: &&[&ir::Function]| objects.listing_of(&c::unit(unit, &symbols, &guarded)?);
        let listings: Vec<_> =
            units.par_iter().with_max_len(1).map(compile).collect::<Result<_>>()?;
        let assemble = |text: String| objects.of_assembly(&listing::for_assembler(&text));
        let polished = polish::polish(&listings, &conventions);
        let compiled: Vec<_> = polished.into_par_iter().map(assemble).collect::<Result<_>>()?;
        let mut ld = tool("ld");
        ld.args(job.folders.iter().flat_map(|folder| ["-L".as_ref(), folder.as_os_str()]));
        ld.args(["--gc-sections", "--no-warn-rwx-segments", "-o"])
            .arg(&job.output)
            .args(&job.scripts);
        ld.args(module.aliases.iter().map(|(alias, name)| format!("--defsym={alias}={name}")));
        output(ld.args(&assembled).args(compiled))?;

        let listing = output(tool("objdump").args(["-d", "--no-show-raw-insn"]).arg(&job.output))?;
        let findings = check::hazards(&listing);
        if findings.is_empty() {
            return objects.sweep();
        }
        let lasting = findings
            .iter()
            .find(|it| it.hazard != Hazard::OddAccess || guarded.contains(&it.function));
        if let Some(finding) = lasting {
            fs::remove_file(&job.output)?;
            bail!("{finding}");
        }
        guarded.extend(findings.into_iter().map(|finding| finding.function));
    }
}

/// Links as the command line says, which is that of `ld` as rustc writes it.
pub fn main() -> ExitCode {
    match Job::parse(env::args().skip(1)).and_then(|job| link(&job)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("rimekit-linker: {error:#}");
            ExitCode::FAILURE
        }
    }
}
