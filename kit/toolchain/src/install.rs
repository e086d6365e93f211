//! Installs what a command needs, and says what it installs. A tool that a setting names is used as
//! it is.

use crate::{
    gnu::{PREFIX_SETTING, output, version},
    paths::{
        BLASTEM_SETTING, GPGX_FILE, GPGX_SETTING, {self},
    },
    root, run,
};
use anyhow::{Context, Result, ensure};
use std::{
    env, fs,
    io::{
        IsTerminal, {self},
    },
    path::Path,
    process::Command,
};

const GPGX_PACKAGE: &str = "libretro-genesisplusgx";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Need {
    Compilers,
    Lints,
    Blastem,
    /// BlastEm and Genesis Plus GX.
    Emulators,
    /// For pressing keys in BlastEm.
    VirtualDisplay,
}

pub fn ensure(needs: &[Need]) -> Result<()> {
    let mut packages = Vec::new();
    if needs.contains(&Need::Compilers)
        && is_missing(PREFIX_SETTING, version("gcc").is_ok() && version("ld").is_ok())?
    {
        packages.extend(["gcc-m68k-linux-gnu", "binutils-m68k-linux-gnu"]);
    }
    let emulators = needs.contains(&Need::Emulators);
    if (emulators || needs.contains(&Need::Blastem))
        && is_missing(BLASTEM_SETTING, paths::blastem().is_some())?
    {
        packages.push("blastem");
    }
    let fetch_gpgx = emulators && is_missing(GPGX_SETTING, paths::gpgx().is_file())?;
    if emulators && env::var_os(GPGX_SETTING).is_none() && !has_library("libvorbisfile.so.3") {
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
        unpack_gpgx().with_context(|| {
            format!("cannot fetch Genesis Plus GX: get the package {GPGX_PACKAGE}, and set {GPGX_SETTING} to its {GPGX_FILE}")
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
        format!("cannot install what is missing; as root, run `apt-get install {list}`")
    })
}

/// The core is in Debian's non-free and Ubuntu's multiverse. This reads that part of the system's
/// own mirror through private lists, so it needs no root and changes none of the system's sources.
fn unpack_gpgx() -> Result<()> {
    let core = paths::gpgx();
    eprintln!("Fetching Genesis Plus GX into {}", core.display());
    let release = fs::read_to_string("/etc/os-release")?;
    let field = |name| release.lines().find_map(|line| line.strip_prefix(name)).unwrap_or_default();
    let codename = field("VERSION_CODENAME=");
    let component = if field("ID=") == "ubuntu" { "multiverse" } else { "non-free" };
    let sources = output(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        "$(RELEASE) $(REPO_URI)",
    ]))?;
    let mirror = sources
        .lines()
        .find_map(|line| line.strip_prefix(codename)?.strip_prefix(' '))
        .context("no mirror is set")?;

    let cache = core.parent().context("the cache has no folder")?;
    fs::create_dir_all(cache)?;
    let scratch = tempfile::tempdir_in(cache)?;
    let folder = scratch.path();
    fs::create_dir_all(folder.join("lists/partial"))?;
    let keyring = format!("/usr/share/keyrings/{}-archive-keyring.gpg", field("ID="));
    fs::write(
        folder.join("core.list"),
        format!("deb [signed-by={keyring}] {mirror} {codename} {component}\n"),
    )?;
    for action in [&["update"][..], &["download", GPGX_PACKAGE]] {
        let mut apt = Command::new("apt-get");
        for (option, place) in [
            ("Etc::sourcelist", "core.list"),
            ("Etc::sourceparts", "none"),
            ("State::lists", "lists"),
            ("Cache", ""),
        ] {
            apt.arg("-o").arg(format!("Dir::{option}={}", folder.join(place).display()));
        }
        output(apt.current_dir(folder).arg("-qq").args(action))?;
    }
    let files = |folder: &Path| {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    };
    let package = files(folder)
        .find(|path| path.extension().is_some_and(|it| it == "deb"))
        .context("nothing came")?;
    output(Command::new("dpkg-deb").arg("--extract").arg(package).arg(folder))?;
    let mut places =
        files(&folder.join("usr/lib")).map(|system| system.join("libretro").join(GPGX_FILE));
    Ok(fs::rename(places.find(|path| path.is_file()).context("the package has no core")?, &core)?)
}
