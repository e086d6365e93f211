//! Installs what a command needs, and says what it installs. A tool that a setting names is used as
//! it is.

mod gpgx;

use crate::{
    gnu::{PREFIX_SETTING, version},
    output,
    paths::{self, BLASTEM_SETTING, GPGX_FILE, GPGX_SETTING},
    root, run,
};
use anyhow::{Context, Result, ensure};
use std::{
    env,
    io::{self, IsTerminal},
    path::Path,
    process::Command,
};

/// What a command may need.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// GCC and binutils for the 68000, and the source of `core`.
    Compilers,
    /// rustfmt and clippy.
    Lints,
    /// BlastEm alone.
    Blastem,
    /// Genesis Plus GX alone.
    Gpgx,
    /// BlastEm and Genesis Plus GX.
    Emulators,
    /// For pressing keys in BlastEm.
    VirtualDisplay,
}

/// Installs whatever of these is missing.
pub fn ensure(needs: &[Need]) -> Result<()> {
    let mut packages = Vec::new();
    if needs.contains(&Need::Compilers)
        && is_missing(PREFIX_SETTING, version("gcc").is_ok() && version("ld").is_ok())?
    {
        packages.extend(["gcc-m68k-linux-gnu", "binutils-m68k-linux-gnu"]);
    }
    let emulators = needs.contains(&Need::Emulators);
    let blastem = emulators || needs.contains(&Need::Blastem);
    if blastem && is_missing(BLASTEM_SETTING, paths::blastem().is_some())? {
        packages.push("blastem");
    }
    // BlastEm opens no window without it, though its package does not ask for it.
    if blastem && paths::program("fc-match").is_none() {
        packages.push("fontconfig");
    }
    let gpgx = emulators || needs.contains(&Need::Gpgx);
    let fetch_gpgx = gpgx && is_missing(GPGX_SETTING, paths::gpgx().is_file())?;
    if gpgx && env::var_os(GPGX_SETTING).is_none() && !has_library("libvorbisfile.so.3") {
        packages.push("libvorbisfile3");
    }
    for (program, package) in [("Xvfb", "xvfb"), ("xdotool", "xdotool")] {
        if needs.contains(&Need::VirtualDisplay) && paths::program(program).is_none() {
            packages.push(package);
        }
    }
    if !packages.is_empty() {
        install_packages(&packages)?;
    }
    if fetch_gpgx {
        gpgx::unpack().with_context(|| {
            format!("cannot fetch Genesis Plus GX: get the package {}, and set {GPGX_SETTING} to its {GPGX_FILE}", gpgx::PACKAGE)
        })?;
    }
    let sysroot = output(Command::new("rustc").current_dir(root()).args(["--print", "sysroot"]))?;
    for (need, component, file) in [
        (Need::Compilers, "rust-src", "lib/rustlib/src/rust/library/core"),
        (Need::Lints, "rustfmt", "bin/rustfmt"),
        (Need::Lints, "clippy", "bin/cargo-clippy"),
    ] {
        if needs.contains(&need) && !Path::new(sysroot.trim()).join(file).exists() {
            eprintln!("Installing Rust's {component}");
            run(Command::new("rustup").current_dir(root()).args(["component", "add", component]))
                .with_context(|| {
                format!(
                    "cannot install Rust's {component}: get the package {component} for this rustc"
                )
            })?;
        }
    }
    Ok(())
}

fn is_missing(setting: &str, found: bool) -> Result<bool> {
    let named = env::var(setting).ok().filter(|_| !found);
    ensure!(
        named.is_none(),
        "{setting} is set to `{}`, and the tool is not there",
        named.unwrap_or_default()
    );
    Ok(!found)
}

fn has_library(name: &str) -> bool {
    output(Command::new("/sbin/ldconfig").arg("-p")).is_ok_and(|libraries| libraries.contains(name))
}

fn install_packages(packages: &[&str]) -> Result<()> {
    let list = packages.join(" ");
    eprintln!("Installing {list}");
    let is_root = output(Command::new("id").arg("-u")).is_ok_and(|user| user.trim() == "0");
    let apt = |arguments: &[&str]| {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        if !is_root && !io::stdin().is_terminal() {
            command.arg("--non-interactive");
        }
        output(command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).args(arguments))
    };
    // An update fails if any one source does; the install then shows whether that mattered.
    let _may_be_partial = apt(&["update"]);
    let installed = apt(&[&["install", "--yes", "--no-install-recommends"], packages].concat());
    installed.map(drop).with_context(|| {
        // With no lists yet, as when the update was not allowed, nothing at all is on offer.
        let is_offered = |package: &str| {
            let offers = output(Command::new("apt-cache").args(["madison", package]));
            offers.is_ok_and(|offers| !offers.is_empty())
        };
        let can_tell = is_offered("apt") || paths::program("apt-get").is_none();
        let absent: Vec<_> =
            packages.iter().copied().filter(|it| can_tell && !is_offered(it)).collect();
        advice(packages, &absent, env::consts::ARCH)
    })
}

/// What to do about packages that could not be installed, of which `absent` are not offered at all.
fn advice(packages: &[&str], absent: &[&str], processor: &str) -> String {
    if absent.contains(&"blastem") && !matches!(processor, "x86_64" | "x86") {
        return format!(
            "BlastEm has no package for {processor}. Building the ROM needs no emulator, and it plays \
             in RetroArch's Genesis Plus GX. For the tests, use an x86-64 machine, or build BlastEm \
             and set {BLASTEM_SETTING} to it"
        );
    }
    match absent {
        [] => format!(
            "cannot install what is missing; as root, run `apt-get install {}`",
            packages.join(" ")
        ),
        _ => format!(
            "this system's sources offer no {}: install by other means, and name a compiler with \
             {PREFIX_SETTING} or BlastEm with {BLASTEM_SETTING}",
            absent.join(", ")
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::advice;

    #[test]
    fn a_command_that_cannot_work_is_not_advised() {
        let packages = ["blastem", "xvfb"];
        assert!(advice(&packages, &[], "x86_64").ends_with("`apt-get install blastem xvfb`"));
        let on_arm = advice(&packages, &["blastem"], "aarch64");
        assert!(on_arm.contains("Genesis Plus GX") && !on_arm.contains("apt-get"), "{on_arm}");
        assert!(advice(&packages, &["xvfb"], "x86_64").contains("offer no xvfb"));
    }
}
