//! The command line that rustc gives its linker.

use crate::llvm;
use anyhow::{Context, Result, ensure};
use std::{fs, path::PathBuf};

/// The runtime's start-up code.
const START_UP: &str = "rimekit-start.s";

/// What is needed from the `ld` command line that rustc writes.
#[derive(Default)]
pub struct Job {
    pub bitcode: Vec<Vec<u8>>,
    pub assembly: Vec<String>,
    pub has_runtime: bool,
    pub scripts: Vec<String>,
    /// Where scripts are looked for. The `rimekit` crate adds the folder with its runtime.
    pub folders: Vec<PathBuf>,
    pub skips_polish: bool,
    pub output: PathBuf,
}

impl Job {
    /// The `compiler_builtins` rlib is passed over: it comes from LLVM's faulty code generator.
    pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Self> {
        let mut job = Self::default();
        while let Some(argument) = arguments.next() {
            if argument == "-o" {
                job.output = arguments.next().context("-o needs a file")?.into();
            } else if argument == "-L" {
                job.folders.push(arguments.next().context("-L needs a folder")?.into());
            } else if argument == "--no-polish" {
                job.skips_polish = true;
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

    /// Where the C, assembly and object files are kept. Cargo's hash is left out of the name, since
    /// it changes with the features and the linker, and most of the files do not.
    pub fn objects_folder(&self) -> PathBuf {
        let name = self.output.file_name().unwrap_or_default().to_string_lossy();
        let program = name.rsplit_once('-').map_or(&*name, |(program, _)| program);
        self.output.with_file_name(format!("{program}.objects"))
    }
}
