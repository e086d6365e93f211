//! Finds and runs GCC and binutils for the 68000.

use crate::output;
use anyhow::Result;
use std::{env, process::Command};

/// The setting that names another toolchain, such as `m68k-elf-` or `/opt/cross/bin/m68k-elf-`.
pub const PREFIX_SETTING: &str = "RIMEKIT_GCC_PREFIX";

/// A command for `gcc`, `as`, `ld`, `objdump` and so on.
pub fn tool(name: &str) -> Command {
    let prefix = env::var(PREFIX_SETTING).unwrap_or_else(|_| "m68k-linux-gnu-".to_owned());
    let mut command = Command::new(prefix + name);
    command.env("LC_ALL", "C");
    command
}

/// The first line of a tool's `--version`.
pub fn version(name: &str) -> Result<String> {
    Ok(output(tool(name).arg("--version"))?.lines().next().unwrap_or_default().to_owned())
}

/// A symbol as its author wrote it, without the hash.
pub fn readable(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(&symbol.replace("_S_", "$").replace("_D_", ".")))
}

/// A name that C and the assembler both take.
pub fn symbol(name: &str) -> String {
    let name = name.replace('$', "_S_").replace('.', "_D_");
    let name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if name.starts_with(|c: char| c.is_ascii_digit()) { format!("_{name}") } else { name }
}
