//! Runs `ld`, and says briefly what does not fit.

use crate::job::Job;
use anyhow::{Context, Result, bail};
use rimekit_toolchain::{RomTooLarge, gnu::tool};
use std::path::PathBuf;

pub fn link(job: &Job, aliases: &[(String, String)], objects: &[PathBuf]) -> Result<()> {
    let mut ld = tool("ld");
    ld.args(job.folders.iter().flat_map(|folder| ["-L".as_ref(), folder.as_os_str()]));
    ld.args(["--gc-sections", "--print-memory-usage", "-o"]).arg(&job.output).args(&job.scripts);
    ld.args(aliases.iter().map(|(alias, name)| format!("--defsym={alias}={name}")));
    let ran = ld.args(objects).output().context("cannot run `ld` for the 68000")?;
    if ran.status.success() {
        return Ok(());
    }
    let [usage, complaint] = [&ran.stdout, &ran.stderr].map(|it| String::from_utf8_lossy(it));
    if let Some([kib, most_kib]) = overflow(&usage, "ROM:") {
        bail!(RomTooLarge { kib, most_kib });
    }
    if let Some([kib, most_kib]) = overflow(&usage, "RAM:") {
        bail!(
            "the statics would take {kib} KiB of RAM, and there are {most_kib}: a static with \
             nothing mutable in it stays in ROM"
        );
    }
    // Newer versions warn of writable code, which means nothing here. Older ones lack the option
    // that stops them.
    let lines = complaint.lines().filter(|line| !line.contains("RWX permissions"));
    bail!("ld failed:\n{}", lines.collect::<Vec<_>>().join("\n"))
}

/// What a region needs and what it has, in KiB, if that is too little. Its line is such as
/// `ROM: 2100000 B 2 MB 100.14%`.
fn overflow(usage: &str, region: &str) -> Option<[u32; 2]> {
    let line = usage.lines().find_map(|line| line.trim().strip_prefix(region))?;
    let mut words = line.split_whitespace();
    let mut bytes = || {
        let (number, unit) = (words.next()?.parse::<u64>().ok()?, words.next()?);
        Some(number << (10 * ["B", "KB", "MB", "GB"].iter().position(|&it| it == unit)?))
    };
    let (used, size) = (bytes()?, bytes()?);
    (used > size).then(|| [used, size].map(|bytes| bytes.div_ceil(1024) as u32))
}
