//! The toolchain, tested by running the same Rust on the host and on a 68000.

mod generate;

use anyhow::Result;
use rimekit_compare::{Comparison, Trial, cases, stand_in::StandIn};
use rimekit_toolchain::{
    Linker, bare,
    gnu::{PREFIX_SETTING, tool},
    output, root,
};
use std::{fs, path::Path, process::Command};

fn compare(file: &Path) -> Result<Vec<Comparison>> {
    rimekit_compare::compare(file, &Trial::default())
}

fn agreeing(file: &Path) -> Vec<Comparison> {
    rimekit_compare::agreeing(file, &Trial::default()).unwrap_or_else(|error| panic!("{error:#}"))
}

fn refusal(source: &str) -> String {
    format!("{:#}", with_source(source, compare).unwrap_err())
}

fn with_source<T>(source: &str, test: impl FnOnce(&Path) -> T) -> T {
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    fs::write(&file, source).unwrap();
    test(file.path())
}

#[test]
fn ordinary_code_and_the_known_traps_give_their_known_results() {
    for name in ["ordinary", "traps", "faults"] {
        let file = cases().join(name);
        let results: String = agreeing(&file.with_extension("rs"))
            .iter()
            .map(|it| format!("{} {:08x}\n", it.name, it.host))
            .collect();
        assert_eq!(results, fs::read_to_string(file.with_extension("expected.txt")).unwrap());
    }
}

#[test]
fn every_instruction_and_intrinsic_agrees() {
    assert_eq!(agreeing(&cases().join("instructions.rs")).len(), 10);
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
        let error = refusal(&source);
        assert!(
            ["cases::culprit", instruction, cause].iter().all(|part| error.contains(part)),
            "{error}"
        );
    }
}

#[test]
fn the_self_test_passes() {
    Linker::from_source().unwrap().self_test().unwrap();
}

#[test]
fn locals_share_the_stack_and_its_depth_is_known_closely() {
    let comparisons = agreeing(&cases().join("stack.rs"));
    let taken: Vec<_> =
        comparisons.iter().flat_map(|it| &it.m68k).map(|it| it.stack_bytes).collect();
    let stack = &comparisons[0].stack;
    assert!(taken[0] < 9200, "eight arms of 9,000 bytes take {}", taken[0]);
    assert!(stack.hidden.is_empty() && stack.bytes - taken.iter().max().unwrap() < 100, "{stack}");
}

#[test]
fn a_stack_that_does_not_fit_is_refused_with_its_calls() {
    let error = refusal(
        "use core::hint::black_box;
        #[inline(never)] fn inner() -> u32 { black_box(&mut [0_u8; 2_200_000])[5].into() }
        #[inline(never)] fn outer() -> u32 { u32::from(black_box(&mut [0_u8; 2_000_000])[5]) + again(3) }
        #[inline(never)] fn again(n: u32) -> u32 { if black_box(n) == 0 { inner() } else { black_box(again(n - 1)) } }
        pub fn t0(_: u32) -> u32 { outer() }",
    );
    let parts =
        ["the stack does not fit", "cases::outer", "cases::inner", "again` may call itself"];
    assert!(parts.iter().all(|part| error.contains(part)), "{error}");
}

#[test]
fn the_assemblers_errors_in_asm_are_the_builds() {
    let error = refusal(
        r#"pub fn t0(mut seed: u32) -> u32 {
            unsafe { core::arch::asm!("moveq #0xFF,{}", out(reg_data) seed) };
            seed
        }"#,
    );
    assert!(error.contains("moveq #0xFF"), "{error}");
}

/// Only the last crate is built so, since `core` takes long. `proof` has the rest.
#[test]
fn opt_level_0_builds() {
    let source = "pub fn t0(seed: u32) -> u32 { [seed, 3].iter().map(|it| it / 3).sum() }";
    with_source(source, |file| rimekit_compare::agreeing(file, &Trial::cases_at("0"))).unwrap();
}

#[test]
fn an_ld_from_before_2_39_links_and_polish_can_be_turned_off() {
    let refuses = r#"case "$*" in *rwx-segments*) exit 1;; esac; exec "$real" "$@""#;
    let old = StandIn::with("ld", refuses).unwrap();
    let source = "pub fn t0(seed: u32) -> u32 {
        let mut bytes = [seed as u8; 80];
        (0..200_u16).for_each(|at| core::hint::black_box(&mut bytes)[usize::from(at % 80)] ^= at as u8);
        bytes[7].into()
    }";
    let [polished, plain] = with_source(source, |file| {
        ["on", "off"].map(|polish| {
            let mut compare = Command::new(env!("CARGO_BIN_EXE_rimekit-compare"));
            compare.arg(file).env(PREFIX_SETTING, old.prefix()).env("RIMEKIT_POLISH", polish);
            let printed = output(&mut compare).unwrap();
            printed.split_whitespace().nth(5).unwrap().parse::<u32>().unwrap()
        })
    });
    assert!(polished < plain, "{polished} cycles with polish, {plain} without");
}

/// All factors are zero, for which the multiply itself is quickest and hides least.
#[test]
fn a_loop_of_fixed_point_multiplies_takes_no_longer_than_in_c() {
    let rust = |(number, kind)| {
        format!(
            "pub fn t{number}(_: u32) -> u32 {{
                static mut ROWS: [[{kind}; 256]; 2] = [[{kind}::ZERO; 256]; 2];
                let [values, factors] = unsafe {{ &mut *core::hint::black_box(&raw mut ROWS) }};
                values.iter_mut().zip(factors).for_each(|(value, factor)| *value *= *factor);
                0
            }}"
        )
    };
    let source =
        "use fixed::types::*;".to_owned() + &[(0, "I8F8"), (1, "I12F4")].map(rust).concat();
    for (comparison, fraction) in with_source(&source, agreeing).iter().zip([8, 4]) {
        let folder = tempfile::tempdir().unwrap();
        let [c, object, elf] = ["loop.c", "loop.o", "loop"].map(|it| folder.path().join(it));
        let text = format!(
            "short v[256], f[256]; void abort(void) {{}}
            void run_case(void) {{ for (int i = 0; i < 256; i++) v[i] = v[i] * f[i] >> {fraction}; }}"
        );
        fs::write(&c, text).unwrap();
        output(tool("gcc").args(["-c", "-O3", "-m68000", "-o"]).args([&object, &c])).unwrap();
        let script = root().join("kit/toolchain/src/bare.ld");
        output(tool("ld").arg("-T").args([&script, &object]).arg("-o").arg(&elf)).unwrap();
        let program = bare::Loaded::read(&elf).unwrap();
        let in_c = bare::call(&program.image, program.entry, 0).unwrap().cycles;
        let in_rust = comparison.m68k.as_ref().unwrap().cycles / u64::from(Trial::default().seeds);
        println!("{fraction} bits of fraction: {in_rust} cycles, and {in_c} in C");
        assert!(in_rust * 10 <= in_c * 11);
    }
}
