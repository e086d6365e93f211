//! Fetches Genesis Plus GX, which is in Debian's non-free and Ubuntu's multiverse. That part of the
//! system's own mirror is read through private lists, which needs no root and changes no source.

use crate::{
    output,
    paths::{self, GPGX_FILE},
};
use anyhow::{Context, Result, anyhow};
use std::{cmp::Reverse, fs, path::Path, process::Command};

pub const PACKAGE: &str = "libretro-genesisplusgx";
/// Debian's sources may name a release so, and not by its codename.
const DEBIAN_SUITES: [&str; 5] = ["oldstable", "stable", "testing", "unstable", "sid"];

pub fn unpack() -> Result<()> {
    eprintln!("Fetching Genesis Plus GX into {}", paths::gpgx().display());
    let format = "$(REPO_URI) $(RELEASE) $(COMPONENT)";
    let targets = output(Command::new("apt-get").args([
        "indextargets",
        "--no-release-info",
        "--format",
        format,
    ]))?;
    let mut first_failure = None;
    for source in sources(&fs::read_to_string("/etc/os-release")?, &targets) {
        match unpack_from(&source) {
            Ok(()) => return Ok(()),
            Err(failure) => _ = first_failure.get_or_insert(failure),
        }
    }
    Err(first_failure.unwrap_or_else(|| anyhow!("no mirror of Debian or Ubuntu is set")))
}

/// Lines of a `sources.list` that may have the core, the likeliest first. Each of `targets` is a
/// server, a release and a component. Only the distribution's own key is trusted.
fn sources(os_release: &str, targets: &str) -> Vec<String> {
    let field = |name: &str| {
        let value = |line| str::strip_prefix(line, name)?.strip_prefix('=');
        os_release.lines().find_map(value).map(|value| value.trim_matches(['"', '\'']))
    };
    // Mint and Pop!_OS have names of their own, and say so which release they are built on.
    let is_ubuntu = field("ID") == Some("ubuntu") || field("UBUNTU_CODENAME").is_some();
    let codenames = ["UBUNTU_CODENAME", "DEBIAN_CODENAME", "VERSION_CODENAME"];
    let codename = codenames.into_iter().find_map(field).unwrap_or_default();
    let (system, component) =
        if is_ubuntu { ("ubuntu", "multiverse") } else { ("debian", "non-free") };

    let targets: Vec<Vec<_>> = targets.lines().map(|line| line.split(' ').collect()).collect();
    let mut mirrors = Vec::new();
    for target in &targets {
        if let [server, release, "main"] = target[..]
            && (release == codename || !is_ubuntu && DEBIAN_SUITES.contains(&release))
            && !mirrors.contains(&(server, release))
        {
            mirrors.push((server, release));
        }
    }
    // A PPA or a vendor has one release and one component; a mirror has updates, or more.
    mirrors.sort_by_key(|&(server, release)| {
        let is_mirrors = |it: &&Vec<&str>| {
            matches!(it[..], [at, other, part] if at == server
                && (other == format!("{release}-updates") || ["universe", component].contains(&part)))
        };
        let has_name = server.trim_end_matches('/').ends_with(system);
        Reverse((targets.iter().any(|it| is_mirrors(&it)), release == codename, has_name))
    });
    let keyring = format!("/usr/share/keyrings/{system}-archive-keyring.gpg");
    let line =
        |(server, release)| format!("deb [signed-by={keyring}] {server} {release} {component}\n");
    mirrors.into_iter().map(line).collect()
}

fn unpack_from(source: &str) -> Result<()> {
    let core = paths::gpgx();
    let cache = core.parent().context("the cache has no folder")?;
    fs::create_dir_all(cache)?;
    let scratch = tempfile::tempdir_in(cache)?;
    let folder = scratch.path();
    fs::create_dir_all(folder.join("lists/partial"))?;
    fs::write(folder.join("core.list"), source)?;
    for action in [&["update"][..], &["download", PACKAGE]] {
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

#[cfg(test)]
mod tests {
    use super::sources;

    #[test]
    fn the_distributions_own_mirror_is_asked_first() {
        let others =
            "docker/ubuntu/ jammy stable\nppa/git/ubuntu/ jammy main\nchrome/ stable main\n";
        let ubuntu = "mirror/ jammy main\nmirror/ jammy universe\nmirror/ jammy-updates main\n";
        let from_ubuntu = "ubuntu-archive-keyring.gpg] mirror/ jammy multiverse\n";
        for (os_release, targets, expected) in [
            ("ID=ubuntu\nVERSION_CODENAME=jammy", ubuntu, from_ubuntu),
            (
                "ID=linuxmint\nVERSION_CODENAME=virginia\nUBUNTU_CODENAME=jammy",
                &format!("mint/ virginia main\n{ubuntu}"),
                from_ubuntu,
            ),
            (
                "ID=pop\nVERSION_CODENAME=jammy\nUBUNTU_CODENAME=jammy",
                &format!("pop/release/ jammy main\n{ubuntu}"),
                from_ubuntu,
            ),
            (
                "ID=linuxmint\nVERSION_CODENAME=faye\nDEBIAN_CODENAME=\"bookworm\"",
                "mint/ faye main\nvendor/ bookworm main\nmirror/debian/ bookworm main\n",
                "debian-archive-keyring.gpg] mirror/debian/ bookworm non-free\n",
            ),
            (
                "ID=debian\nVERSION_CODENAME=trixie",
                "mirror/ stable main\nmirror/ stable-updates main\n",
                "debian-archive-keyring.gpg] mirror/ stable non-free\n",
            ),
        ] {
            let found = sources(os_release, &format!("{others}{targets}"));
            assert!(found[0].ends_with(expected), "{os_release}: {found:?}");
        }
    }
}
