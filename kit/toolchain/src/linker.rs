//! Has Cargo build for the 68000, with the kit's linker.

use crate::{
    Program, cargo,
    gnu::{output, version},
    root, run,
};
use anyhow::{Context, Result};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::Command,
};

/// The console, as rustc calls it.
pub const TARGET: &str = "m68k-unknown-none-elf";

/// What every program needs, whatever its own manifest says.
const SETTINGS: [&str; 7] = [
    // rustc stops at one module of bitcode, since its own code generator is faulty.
    r#"target.m68k-unknown-none-elf.rustflags=["-Ctarget-cpu=M68000","-Clinker-plugin-lto","-Clinker-flavor=ld"]"#,
    r#"profile.release.lto="fat""#,
    "profile.release.codegen-units=1",
    r#"profile.release.panic="abort""#,
    r#"profile.release.trim-paths="all""#,
    r#"profile.release.strip="none""#,
    // Never linked, but LLVM's own generator must get through it without crashing.
    "profile.release.package.compiler_builtins.opt-level=2",
];

/// A `cargo` subcommand for the 68000. To link, use [`Linker::command`].
pub fn cargo_for_68000(subcommand: &str) -> Command {
    let mut command = cargo(subcommand);
    // Flags from the environment would replace the kit's.
    command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    // The target has no prebuilt `core`, and building it is unstable.
    command.env_remove("CARGO_INCREMENTAL").env("RUSTC_BOOTSTRAP", "1");
    command.args(["--release", "--target", TARGET, "-Zbuild-std=core", "-Zbuild-std-features="]);
    command.arg("-Ztrim-paths").args(SETTINGS.iter().flat_map(|setting| ["--config", setting]));
    command
}

/// The kit's linker, ready to run.
#[derive(Clone, Debug)]
pub struct Linker {
    program: PathBuf,
    /// Changes whenever the linker or a compiler does, which Cargo does not watch.
    tools: u64,
}

impl Linker {
    /// The linker at a path, which may be relative to [`root`].
    pub fn at(program: impl Into<PathBuf>) -> Result<Self> {
        let program = program.into();
        let bytes = fs::read(root().join(&program)).context(program.display().to_string())?;
        Ok(Self { program, tools: hash(&(bytes, versions()?)) })
    }

    /// Builds the linker, in a workspace that has the kit's source.
    pub fn from_source() -> Result<Self> {
        run(cargo("build").args(["--quiet", "--package", "rimekit-linker"]))?;
        Self::at("target/debug/rimekit-linker")
    }

    /// The Cargo command that links a program. With no `script`, the kit's memory map is used.
    pub fn command(&self, program: Program, script: Option<&Path>) -> Result<Command> {
        let mut command = cargo_for_68000("rustc");
        command.args(program.selection()).arg("--");
        command.arg(format!("-Clinker={}", self.program.display()));
        command.arg(format!("-Clink-arg=--tools={:016x}", self.tools));
        if let Some(script) = script {
            let text = fs::read(root().join(script)).context(script.display().to_string())?;
            command.arg(format!("-Clink-arg=-T{}", script.display()));
            // The linker passes over this. It has Cargo link again when the script changes.
            command.arg(format!("-Clink-arg=--script-hash={:016x}", hash(&text)));
        }
        Ok(command)
    }
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The compilers whose versions decide the ROM's bytes, one to a line.
pub fn versions() -> Result<String> {
    let rustc = output(Command::new("rustc").current_dir(root()).arg("--version"))?;
    Ok(format!("{rustc}{}\n{}\n", version("gcc")?, version("ld")?))
}
