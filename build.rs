//! Compiles `res/`, and tells Cargo what else the ROM depends on.

use rimefang_res::Res;
use std::{env, path::PathBuf};

fn main() {
    // Cargo does not watch the linker or its inputs, so xtask passes their hash.
    println!("cargo::rerun-if-env-changed=RIMEFANG_LINK_HASH");
    println!("cargo::rerun-if-env-changed=RIMEFANG_MOD");
    for input in ["-Tlinker.ld", "src/rt/start.s", "src/rt/intrinsics.s"] {
        println!("cargo::rustc-link-arg-bins={input}");
    }
    let res = Res::new("res", env::var_os("RIMEFANG_MOD").map(PathBuf::from));
    for folder in res.folders() {
        println!("cargo::rerun-if-changed={}", folder.display());
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    if let Err(fault) = rimefang_assets::compile(&res, &out) {
        for line in format!("{fault:#}").lines() {
            println!("cargo::error={line}");
        }
    }
}
