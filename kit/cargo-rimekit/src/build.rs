//! `cargo rimekit build`.

use anyhow::{Context, Result, ensure};
use clap::Args;
use rimekit_toolchain::{
    Linker, Program,
    install::{self, Need},
    output,
};
use serde::Deserialize;
use std::{env, fs, path::PathBuf, process::Command};

/// The rustc whose LLVM the linker reads bitcode with.
pub const RUSTC_RELEASE: &str = env!("RUSTC_RELEASE");

#[derive(Args)]
pub struct Build {
    /// Which of the package's programs [default: the one with its name]
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Cargo features, parted by commas
    #[arg(long, default_value = "", hide_default_value = true)]
    features: String,
    /// Prints the whole map of video memory, and the calls of the deepest stack
    #[arg(long)]
    map: bool,
}

#[derive(Deserialize)]
struct Manifest {
    package: Option<Package>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
}

impl Build {
    /// Builds the package that holds the current folder, and returns the ROM's path.
    pub fn make(&self) -> Result<PathBuf> {
        let locate = ["locate-project", "--message-format", "plain"];
        let manifest = output(Command::new("cargo").args(locate))
            .context("there is no game here; `cargo rimekit new NAME` starts one")?;
        let manifest = PathBuf::from(manifest.trim_end());
        let Manifest { package } = toml::from_str(&fs::read_to_string(&manifest)?)?;
        let package =
            package.context("this is a workspace; run the command in a game's folder")?.name;
        let name = self.bin.as_ref().unwrap_or(&package);
        let program = Program { name, features: &self.features, ..Program::of(&package) };

        ensure_same_rustc()?;
        install::ensure(&[Need::Compilers])?;
        let linker = Linker::at(env::current_exe()?.with_file_name("rimekit-ld"))?;
        let script = Some(manifest.with_file_name("linker.ld")).filter(|script| script.exists());
        let built = linker.make(program, &mut linker.command(program, script.as_deref())?)?;
        eprintln!("{}", built.describe(self.map));
        let path = manifest.with_file_name(format!("{name}.bin"));
        built.rom.write(&path)?;
        Ok(path)
    }
}

fn ensure_same_rustc() -> Result<()> {
    let version = output(Command::new("rustc").arg("--version"))?;
    ensure!(
        version.split(' ').nth(1) == Some(RUSTC_RELEASE),
        "this game is built with {}, and cargo-rimekit was built with {RUSTC_RELEASE}. Its linker \
         needs the same: name that one in rust-toolchain.toml, or install cargo-rimekit again",
        version.trim_end()
    );
    Ok(())
}
