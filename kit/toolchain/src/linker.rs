//! Has Cargo build for the 68000, with the kit's linker.

use crate::{Program, cargo, compilers, refusal, root, run, self_test, versions};
use anyhow::{Context, Result, bail};
use std::{
    env, fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash},
    path::{Path, PathBuf},
    process::Command,
};

/// The console, as rustc calls it.
pub const TARGET: &str = "m68k-unknown-none-elf";

/// Set to `off`, it leaves GCC's assembly as it is.
const POLISH_SETTING: &str = "RIMEKIT_POLISH";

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
    versions: String,
    polishes: bool,
    settings: Vec<String>,
}

impl Linker {
    /// The linker at a path, which may be relative to [`root`].
    pub fn at(program: impl Into<PathBuf>) -> Result<Self> {
        let program = program.into();
        let bytes = fs::read(root().join(&program)).context(program.display().to_string())?;
        let polishes = match env::var(POLISH_SETTING).unwrap_or_default().to_lowercase().as_str() {
            "" | "on" => true,
            "off" => false,
            other => bail!("{POLISH_SETTING} is `{other}`: it can be `on` or `off`"),
        };
        let (versions, gcc) = (versions()?, crate::gnu::tool("gcc"));
        let tools = digest(&(bytes, &versions, gcc.get_program(), polishes));
        Ok(Self { program, tools, versions, polishes, settings: Vec::new() })
    }

    /// Builds the linker, in a workspace that has the kit's source.
    pub fn from_source() -> Result<Self> {
        run(cargo("build").args(["--quiet", "--package", "rimekit-linker"]))?;
        Self::at("target/debug/rimekit-linker")
    }

    /// Has its commands give Cargo one more `--config`, such as `profile.release.opt-level=1`.
    #[must_use]
    pub fn with_setting(mut self, setting: &str) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// Whether the kit was tested with these very compilers. If not, a game that can should
    /// compare its ROM with the host before it ships one.
    pub fn is_tested(&self) -> bool {
        compilers::are_tested(&self.versions)
    }

    /// Runs a [`command`](Self::command) on the user's terminal. Untested compilers must pass the
    /// [self-test](Self::self_test) first, once. If the linker refuses the program, the error is its
    /// reason, which may be a [`RomTooLarge`](crate::RomTooLarge).
    pub fn build(&self, command: &mut Command) -> Result<()> {
        let passed = root().join(format!("target/self-test/passed-{:016x}", self.tools));
        if !self.is_tested() && !passed.exists() {
            eprint!(
                "Checking these compilers, which the kit was not tested with:\n{}",
                self.versions
            );
            self.self_test().context(
                "these compilers fail the kit's self-test, so nothing is built. Use those of Debian 12 \
                 or 13, in a container if need be",
            )?;
            fs::write(passed, &self.versions)?;
        }
        refusal::run(command)
    }

    /// Builds a few cases of each kind that GCC may get wrong, and compares them with the host.
    pub fn self_test(&self) -> Result<()> {
        // The cases are a workspace of their own, where a relative path would mean another file.
        self_test::run(&Self { program: root().join(&self.program), ..self.clone() })
    }

    /// The Cargo command that links a program, for [`build`](Self::build) to run. With no `script`,
    /// the kit's memory map is used.
    pub fn command(&self, program: Program, script: Option<&Path>) -> Result<Command> {
        let mut command = cargo_for_68000("rustc");
        command.args(self.settings.iter().flat_map(|setting| ["--config", setting]));
        command.args(program.selection()).arg("--");
        command.arg(format!("-Clinker={}", self.program.display()));
        command.arg(format!("-Clink-arg=--tools={:016x}", self.tools));
        command.args((!self.polishes).then_some("-Clink-arg=--no-polish"));
        if let Some(script) = script {
            let text = fs::read(root().join(script)).context(script.display().to_string())?;
            command.arg(format!("-Clink-arg=-T{}", script.display()));
            // The linker passes over this. It has Cargo link again when the script changes.
            command.arg(format!("-Clink-arg=--script-hash={:016x}", digest(&text)));
        }
        Ok(command)
    }
}

/// The same on every run, unlike a `HashMap`'s hash.
pub fn digest(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
