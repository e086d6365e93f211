//! The toolchain, tested by running the same Rust on the host and on a 68000.

mod generate;

use rimekit_compare::{Comparison, compare};
use rimekit_toolchain::root;
use std::{fs, path::Path};

fn agreeing(file: &Path) -> Vec<Comparison> {
    let comparisons = compare(file).unwrap_or_else(|error| panic!("{error:#}"));
    let differing: Vec<_> =
        comparisons.iter().filter(|it| !it.agrees()).map(ToString::to_string).collect();
    assert!(differing.is_empty(), "{}:\n{}", file.display(), differing.join("\n"));
    comparisons
}

fn with_source<T>(source: &str, test: impl FnOnce(&Path) -> T) -> T {
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    fs::write(&file, source).unwrap();
    test(file.path())
}

#[test]
fn ordinary_code_and_the_known_traps_give_their_known_results() {
    for name in ["ordinary", "traps"] {
        let file = root().join("tests/cases").join(name);
        let results: String = agreeing(&file.with_extension("rs"))
            .iter()
            .map(|it| format!("{} {:08x}\n", it.name, it.host))
            .collect();
        assert_eq!(results, fs::read_to_string(file.with_extension("expected.txt")).unwrap());
    }
}

#[test]
fn every_instruction_and_intrinsic_agrees() {
    assert_eq!(agreeing(&root().join("tests/cases/instructions.rs")).len(), 10);
}

/// `RIMEKIT_SEED` picks other programs.
#[test]
fn generated_programs_agree() {
    let seed = std::env::var("RIMEKIT_SEED").map_or(1, |seed| seed.parse().unwrap());
    let file = root().join("target/generated_cases.rs");
    fs::write(&file, generate::cases(seed, 40)).unwrap();
    assert_eq!(agreeing(&file).len(), 40);
}

#[test]
fn a_difference_and_a_crash_are_both_reported() {
    let source = "pub fn t0(_: u32) -> u32 { usize::BITS }
        pub fn t1(seed: u32) -> u32 { assert!(core::hint::black_box(usize::BITS) == 64); seed }";
    let lines: Vec<_> =
        with_source(source, compare).unwrap().iter().map(ToString::to_string).collect();
    assert!(lines[0].ends_with("DIFFERS") && lines[1].contains("FAILS: a panic"), "{lines:?}");
}

#[test]
fn what_cannot_be_translated_is_named() {
    for (body, instruction, cause) in [
        ("(seed as f32).to_bits()", "uitofp", "no floating point"),
        (
            "let at = core::hint::black_box(&raw const seed); unsafe { at.cast::<Odd>().read_volatile().0.into() }",
            "load volatile",
            "even address",
        ),
    ] {
        let source = format!(
            "#[repr(C, packed)] struct Odd(u16);
            #[inline(never)] fn culprit(seed: u32) -> u32 {{ {body} }}
            pub fn t0(seed: u32) -> u32 {{ culprit(seed) }}"
        );
        let error = format!("{:#}", with_source(&source, compare).unwrap_err());
        assert!(
            ["cases::culprit", instruction, cause].iter().all(|part| error.contains(part)),
            "{error}"
        );
    }
}
