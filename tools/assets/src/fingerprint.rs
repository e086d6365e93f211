//! Tells the saves of a mod from those of the plain game and of other mods.

use anyhow::Result;
use rimekit_build::res::Res;
use std::{fs, path::Path};

/// Writes `fingerprint.rs`: 0 for the plain game, or else a sum of all else that was compiled, so
/// that how a mod's files were saved makes no difference.
pub fn compile(res: &Res, out: &Path) -> Result<()> {
    let mut sum = crc32fast::Hasher::new();
    crate::outputs(out)?.iter().for_each(|(_, bytes)| sum.update(bytes));
    let fingerprint = if res.is_modded() { sum.finalize().max(1) } else { 0 };
    Ok(fs::write(out.join("fingerprint.rs"), fingerprint.to_string())?)
}
