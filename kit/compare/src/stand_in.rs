//! Scripts that stand in for other versions of GCC and binutils, around the installed ones.

use anyhow::Result;
use rimekit_toolchain::gnu::tool;
use std::{fs, os::unix::fs::PermissionsExt, path::PathBuf};
use tempfile::TempDir;

/// A folder of tools, which lasts as long as this does.
pub struct StandIn(TempDir);

impl StandIn {
    /// One tool is a shell script, in which `$real` is the installed one.
    pub fn with(changed: &str, script: &str) -> Result<Self> {
        let stand_in = Self(tempfile::tempdir()?);
        for name in ["gcc", "as", "ld", "objdump", "objcopy", "nm"] {
            let body = if name == changed { script } else { r#"exec "$real" "$@""# };
            let path = format!("{}{name}", stand_in.prefix().display());
            let real = tool(name).get_program().to_owned();
            fs::write(&path, format!("#!/bin/sh\nreal='{}'\n{body}\n", real.display()))?;
            fs::set_permissions(path, PermissionsExt::from_mode(0o755))?;
        }
        Ok(stand_in)
    }

    /// A GCC of an unknown version, whose assembly goes through a `sed` script.
    pub fn untested(fault: &str) -> Result<Self> {
        let version = r#"[ "$1" = --version ] && exec echo 'gcc 99.0'"#;
        Self::with("gcc", &format!("{version}\n\"$real\" \"$@\" | sed '{fault}'"))
    }

    /// What to set `RIMEKIT_GCC_PREFIX` to.
    pub fn prefix(&self) -> PathBuf {
        self.0.path().join("m68k-")
    }
}
