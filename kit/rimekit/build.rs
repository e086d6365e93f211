//! Puts the start-up code and the linker scripts where the linker looks for them.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for file in fs::read_dir("link")? {
        let file = file?;
        fs::copy(file.path(), out.join(file.file_name()))?;
    }
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rerun-if-changed=link");
    Ok(())
}
