//! Which compilers are installed, and whether the kit was tested with them.

use crate::{gnu::version, output, root};
use anyhow::Result;
use std::process::Command;

/// What `--version` says for each pair of GCC and binutils that passes
/// the cases at every opt-level and the comparison of a whole game.
const TESTED_GNU: [[&str; 2]; 2] = [
    ["m68k-linux-gnu-gcc (Debian 12.2.0-13) 12.2.0", "GNU ld (GNU Binutils for Debian) 2.40"],
    ["m68k-linux-gnu-gcc (Debian 14.2.0-19) 14.2.0", "GNU ld (GNU Binutils for Debian) 2.44"],
];
const TESTED_RUSTC: &str = "rustc 1.95.0 ";

/// The compilers whose versions decide the ROM's bytes, one to a line.
pub fn versions() -> Result<String> {
    let rustc = output(Command::new("rustc").current_dir(root()).arg("--version"))?;
    Ok(format!("{rustc}{}\n{}\n", version("gcc")?, version("ld")?))
}

/// Whether the kit was tested with the compilers that [`versions`] names.
pub fn are_tested(versions: &str) -> bool {
    match versions.lines().collect::<Vec<_>>()[..] {
        [rustc, gcc, ld] => rustc.starts_with(TESTED_RUSTC) && TESTED_GNU.contains(&[gcc, ld]),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_other_build_of_any_compiler_is_untested() {
        let [gcc, ld] = TESTED_GNU[1];
        let tested = format!("rustc 1.95.0 (59807616e 2026-04-14)\n{gcc}\n{ld}\n");
        assert!(are_tested(&tested));
        for (ours, other) in [
            ("1.95.0", "1.96.0"),
            ("1.95.0", "1.95.0-nightly"),
            ("m68k-linux-gnu", "m68k-elf"),
            ("Debian 14.2.0-19", "Ubuntu 14.2.0-4ubuntu2"),
            ("2.44", "2.38"),
        ] {
            assert!(!are_tested(&tested.replace(ours, other)), "{other}");
        }
    }
}
