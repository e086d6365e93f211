//! Runs Cargo for the 68000, with our linker.

use anyhow::{Context, Result, ensure};
use rimefang_gnu::{output, version};
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

pub const TARGET: &str = "m68k-unknown-none-elf";
/// What the link depends on that Cargo does not watch.
const LINK_INPUTS: [&str; 4] =
    ["target/debug/rimefang-linker", "linker.ld", "src/rt/start.s", "src/rt/intrinsics.s"];

/// The repository's top folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in tools/")
}

/// Cargo at the top of the repository, building into its `target/` whatever the user has set.
pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new("cargo");
    command.current_dir(root()).env("CARGO_TARGET_DIR", root().join("target")).arg(subcommand);
    // The Cargo that runs us sets these, and build scripts that watch them would run again.
    for (name, _) in std::env::vars()
        .filter(|(name, _)| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_"))
    {
        command.env_remove(name);
    }
    command
}

/// Runs a command on the user's terminal.
pub fn run(command: &mut Command) -> Result<()> {
    let words = [command.get_program()].into_iter().chain(command.get_args().take(3));
    let name = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    ensure!(
        command.status().with_context(|| format!("cannot run `{name}`"))?.success(),
        "`{name}` failed"
    );
    Ok(())
}

/// Ends a command: an error is one message, with its causes and no backtrace.
pub fn exit_code(result: Result<()>) -> ExitCode {
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Builds the linker, and returns a hash of everything that a link uses besides the Rust.
pub fn prepare_linker() -> Result<String> {
    run(cargo("build").args(["--quiet", "--package", "rimefang-linker"]))?;
    let mut hasher = DefaultHasher::new();
    for input in LINK_INPUTS {
        fs::read(root().join(input)).context(input)?.hash(&mut hasher);
    }
    versions()?.hash(&mut hasher);
    Ok(format!("{:016x}", hasher.finish()))
}

/// `cargo build` or `cargo clippy` for the 68000. `link_hash` comes from [`prepare_linker`].
pub fn cargo_for_68000(subcommand: &str, link_hash: &str) -> Command {
    let mut command = cargo(subcommand);
    // Flags from the environment would replace those in .cargo/config.toml.
    command
        .env_remove("RUSTFLAGS")
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .env_remove("CARGO_INCREMENTAL");
    // The target has no prebuilt `core`, and building it is unstable.
    command.env("RUSTC_BOOTSTRAP", "1").env("RIMEFANG_LINK_HASH", link_hash);
    command.args(["--release", "--target", TARGET, "-Zbuild-std=core", "-Zbuild-std-features="]);
    command.args(["-Ztrim-paths", "--config", r#"profile.release.trim-paths="all""#]);
    // Never linked, but LLVM's own generator must get through it without crashing.
    command.args(["--config", "profile.release.package.compiler_builtins.opt-level=2"]);
    command
}

/// Where the build leaves a program.
pub fn elf(program: &str) -> PathBuf {
    root().join("target").join(TARGET).join("release").join(program)
}

/// The compilers whose versions decide the ROM's bytes, one to a line.
pub fn versions() -> Result<String> {
    let rustc = output(Command::new("rustc").current_dir(root()).arg("--version"))?;
    Ok(format!("{rustc}{}\n{}\n", version("gcc")?, version("ld")?))
}

/// A program's bytes as they lie in memory from address 0.
pub fn image(elf: &Path) -> Result<Vec<u8>> {
    let flat = elf.with_extension("image");
    output(rimefang_gnu::tool("objcopy").args(["-O", "binary"]).args([elf, &flat]))?;
    Ok(fs::read(flat)?)
}

/// A name in a linked program.
#[derive(Clone, Debug)]
pub struct Symbol {
    pub address: u32,
    pub name: String,
}

/// A program's symbols, in the order of their addresses.
pub fn symbols(elf: &Path) -> Result<Vec<Symbol>> {
    let listing = output(rimefang_gnu::tool("nm").arg("--numeric-sort").arg(elf))?;
    let parse = |line: &str| {
        let (address, rest) = line.split_once(' ')?;
        Some(Symbol {
            address: u32::from_str_radix(address, 16).ok()?,
            name: rest.get(2..)?.to_owned(),
        })
    };
    Ok(listing.lines().filter_map(parse).collect())
}
