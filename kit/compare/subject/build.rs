//! Lists the `tN` functions of the file that `RIMEKIT_CASES` names.

use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-env-changed=RIMEKIT_CASES");
    println!("cargo::rustc-check-cfg=cfg(own_panic_handler)");
    let (mut module, mut source) = (String::new(), String::new());
    if let Ok(file) = env::var("RIMEKIT_CASES") {
        println!("cargo::rerun-if-changed={file}");
        source = fs::read_to_string(&file).expect("compare has read the file");
        module = format!("#[allow(warnings)] #[path = {file:?}] mod cases;");
    }
    if source.contains("#[panic_handler]") {
        println!("cargo::rustc-cfg=own_panic_handler");
    }
    let numbers =
        source.split("fn t").skip(1).filter_map(|rest| rest.split_once('(')?.0.parse::<u32>().ok());
    let cases: Vec<_> =
        numbers.map(|number| format!("({number}, |seed| cases::t{number}(seed))")).collect();
    let table = format!("{module} const CASES: [Case; {}] = [{}];", cases.len(), cases.join(","));
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR");
    fs::write(Path::new(&out).join("cases.rs"), table).expect("OUT_DIR is writable");
}
