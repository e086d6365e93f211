//! Compiles `res/`.

use rimekit_build::res::Res;
use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-env-changed=RIMEFANG_MOD");
    let res = Res::new("res", env::var_os("RIMEFANG_MOD").map(PathBuf::from));
    println!("cargo::rerun-if-changed=res");
    if res.is_modded() {
        // A mod's files are copied and unzipped with their old dates, by which Cargo would see no
        // change. It runs a script every time if that watches a file that is not there.
        println!("cargo::rerun-if-changed=always");
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    match rimefang_assets::compile(&res, &out) {
        Ok(receipt) => fs::write(out.join("mod.txt"), receipt.unwrap_or_default())
            .expect("OUT_DIR can be written"),
        Err(fault) => format!("{fault:#}").lines().for_each(|line| println!("cargo::error={line}")),
    }
}
