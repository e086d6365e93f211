//! Puts the start-up code and the linker scripts where the linker looks for them, and
//! assembles the sample player.

#[path = "z80/assembler.rs"]
mod assembler;

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    for file in fs::read_dir("link")? {
        let file = file?;
        fs::copy(file.path(), out.join(file.file_name()))?;
    }
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rerun-if-changed=link");
    println!("cargo::rerun-if-changed=z80");
    let source = fs::read_to_string("z80/sample-player.z80")?;
    let (program, names) = assembler::assemble(&source);
    let mut rust = format!("const PROGRAM: &[u8] = &{program:?};\n");
    for (name, value) in names.iter().filter(|(name, _)| name.starts_with(char::is_uppercase)) {
        rust += &format!("const {name}: usize = {value};\n");
    }
    fs::write(out.join("sample_player.rs"), rust)
}
