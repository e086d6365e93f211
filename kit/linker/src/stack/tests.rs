//! Programs in assembly. kit/compare checks the depth of Rust programs against what they take.

use super::{Code, deepest};
use crate::{disassembly, ir::Module, job::Job, ld, objects::Objects};
use rimekit_toolchain::{RomTooLarge, Stack, entry, image, symbols};
use std::fs;

const SCRIPT: &str = "MEMORY { ROM : ORIGIN = 0, LENGTH = 2M } ENTRY(reset)
    SECTIONS { .text : { KEEP(*(.text)) } > ROM } __statics_end = 0xFF0100; __stack_top = 0x1000000;";

/// The code's lines are set apart by `;`. It has `reset`, and the handlers of levels 4 and 6.
fn stack_of(code: &str) -> anyhow::Result<Stack> {
    let folder = tempfile::tempdir()?;
    let [script, elf, objects] = ["ld", "elf", "objects"].map(|it| folder.path().join(it));
    fs::write(&script, SCRIPT)?;
    let object = Objects::new(objects)?.of_assembly(&format!(
        ".globl reset; .long __stack_top,reset; .rept 26; .long fault; .endr; .long four,fault,six
        .rept 33; .long fault; .endr; fault: lea __stack_top,%sp; pea 1; 1: bra 1b; {code}\n"
    ))?;
    let scripts = vec![format!("-T{}", script.display())];
    ld::link(&Job { scripts, output: elf.clone(), ..Job::default() }, &[], &[object])?;
    let disassembly = disassembly::disassemble(&elf)?;
    let (image, symbols, module) = (image(&elf)?, symbols(&elf)?, Module::default());
    deepest(&Code::new(&disassembly, &image, &symbols, &module), entry(&elf)?).store(&elf)?;
    Stack::of(&elf)
}

#[test]
fn each_level_of_interrupt_lies_on_the_deepest_call() {
    let stack = stack_of(
        "reset: bsr shallow; move.b %d0,-(%sp); jsr deep; addq.l #2,%sp; bra reset
        shallow: lea -90(%sp),%sp; lea 90(%sp),%sp; rts
        deep: beq 1f; link %fp,#-100; movem.l %d2-%a2/%a4,-(%sp); unlk %fp; 1: rts
        four: move.l %d0,-(%sp); move.l (%sp)+,%d0; rte
        six: movem.w %d0-%d1,-(%sp); bsr shallow; movem.w (%sp)+,%d0-%d1; rte",
    )
    .unwrap();
    let calls: Vec<_> = stack.calls.iter().map(|(bytes, name)| (*bytes, &name[..])).collect();
    let expected =
        [(6, "reset"), (144, "deep"), (10, "four"), (14, "six"), (90, "shallow"), (6, "fault")];
    assert_eq!(calls, expected);
    assert_eq!((stack.bytes, stack.ram_bytes(), stack.hidden), (270, 0x100 + 270, vec![]));
}

#[test]
fn what_hides_the_depth_is_named() {
    for (code, note) in [
        ("jsr (%a0)", "`reset` calls a pointer that cannot be followed"),
        ("sub.l %d0,%sp", "`reset` sets the stack pointer"),
        ("2: pea 1; dbra %d0,2b", "`reset` pushes in a loop"),
        ("bsr other", "`reset` may call itself through `other`"),
    ] {
        let program = format!("reset: {code}; rts; other: bsr reset; rts; four: six: rte");
        assert_eq!(stack_of(&program).unwrap().hidden, [note]);
    }
}

#[test]
fn a_rom_past_its_limit_gets_one_line() {
    let error = stack_of("reset: four: six: rte; .fill 2200000").unwrap_err();
    assert_eq!(error.downcast_ref(), Some(&RomTooLarge { kib: 2149, most_kib: 2048 }));
}
