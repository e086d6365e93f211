//! Compiles `res/`.

use rimekit_build::res::Res;
use std::{env, fs, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-env-changed=RIMEFANG_MOD");
    let res = Res::new("res", env::var_os("RIMEFANG_MOD").map(PathBuf::from));
    rimekit_build::run_with(res, |res, out| {
        let receipt = rimefang_assets::compile(res, out)?;
        Ok(fs::write(out.join("mod.txt"), receipt.unwrap_or_default())?)
    });
}
