//! Notes the rustc that builds this, since the linker reads bitcode with that one's LLVM.

use std::{env, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let llvm = env::var("DEP_RIMEKIT_LLVM_FOLDER").expect("the linker's build script names it");
    println!("cargo::rustc-link-arg-bins=-Wl,-rpath,{llvm}");
    let rustc = env::var("RUSTC").expect("Cargo sets RUSTC");
    let version = Command::new(rustc).arg("--version").output().expect("rustc runs").stdout;
    let version = String::from_utf8_lossy(&version);
    let release = version.split(' ').nth(1).expect("it reads `rustc 1.95.0 (..)`");
    println!("cargo::rustc-env=RUSTC_RELEASE={release}");
}
