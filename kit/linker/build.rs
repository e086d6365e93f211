//! Links against rustc's own LLVM, which always matches the bitcode that rustc writes.

use std::{env, fs, path::Path, process::Command};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let rustc = env::var("RUSTC").expect("Cargo sets RUSTC");
    let sysroot = Command::new(rustc).args(["--print", "sysroot"]).output().expect("rustc runs");
    let folder = Path::new(String::from_utf8_lossy(&sysroot.stdout).trim()).join("lib");
    let mut names =
        fs::read_dir(&folder).into_iter().flatten().flatten().map(|file| file.file_name());
    let Some(library) = names.find(|name| name.to_string_lossy().starts_with("libLLVM.so.")) else {
        println!(
            "cargo::error=this rustc has no shared LLVM: build on Linux, in WSL or in a container"
        );
        return;
    };
    println!("cargo::rustc-link-search=native={}", folder.display());
    println!("cargo::rustc-link-lib=dylib:+verbatim={}", library.display());
    // For the build script of another program that holds the linker.
    println!("cargo::metadata=folder={}", folder.display());
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
}
