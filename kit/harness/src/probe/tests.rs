//! Each check fails on a ROM that breaks its rule.

use crate::{Setup, probe::Probe};
use rimekit_toolchain::gnu::{output, tool};
use std::fs;

/// A start that breaks no rule, and leaves the VDP's control port in a0 and its data port in a1.
const START: &str = "move.l #0x53454741,0xA14000; move.w #0x100,0xA11100; move.w #0x100,0xA11200
    lea 0xC00004,%a0; lea 0xC00000,%a1; tst.w (%a0); move.w #0x8114,(%a0); move.w #0x8F02,(%a0)";
const LIGHT: &str = "move.w #0x8154,(%a0)";
const WAIT: &str = "move.w #500,%d0; 1: dbra %d0,1b";
const INTERRUPT: &str = "move.w #0x8134,(%a0); stop #0x2000";
const TRIGGER: &str = "move.w #0x4000,(%a0); move.w #0x80,-(%sp); move.w (%sp)+,(%a0)";
const SPRITES: &str = "move.l #0x40000000,(%a0)";

/// The rules that this code breaks, in three frames.
fn broken_rules(code: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let [source, object] = ["rom.s", "rom.o"].map(|name| folder.path().join(name));
    let program = format!(
        "0: .long 0x1000000,start-0b; .rept 62; .long end-0b; .endr; start: {code}; end: stop #0x2700; .fill 0x20000\n"
    );
    fs::write(&source, program.replace("; ", "\n")).unwrap();
    output(tool("as").arg("-m68000").arg(source).arg("-o").arg(&object)).unwrap();
    let mut probe = Probe::boot(&rimekit_toolchain::image(&object).unwrap(), &Setup::default());
    (0..3).for_each(|_| probe.frame([0; 2]).unwrap());
    probe.breaches().iter().map(|breach| breach.rule).collect()
}

#[test]
fn a_sound_program_breaks_no_rule() {
    let dma = format!("move.l #0x93109400,(%a0); {TRIGGER}");
    assert_eq!(
        broken_rules(&format!(
            "{START}; {dma}; {SPRITES}; move.l #0,(%a1); move.l #0,(%a1); {LIGHT}"
        )),
        []
    );
}

#[test]
fn each_check_fails_on_a_rom_that_breaks_its_rule() {
    let fm = |register: u8, value: u8| {
        format!("move.b #{register},0xA04000; nop; move.b #{value},0xA04001")
    };
    let select = |value: u8| format!("move.b #{value},0xA10003");
    let crowd =
        (1..=21).map(|link| format!("move.l #0x00900000+{},(%a1); move.l #0x90,(%a1)", link % 21));
    let after_start = [
        (7, "move.b #1,0xA130F3".into()),
        (9, "move.w #0,0xA11100".into()),
        (12, "move.w #0x8B08,(%a0)".into()),
        (12, INTERRUPT.into()),
        (13, INTERRUPT.into()),
        (14, INTERRUPT.into()),
        (18, "clr.w (%a1)".into()),
        (20, "tst.w 0x800000".into()),
        (20, "move.w #0,0xC00008".into()),
        (22, "move.w #0,0xA11200; move.b #0,0xA00000".into()),
        (23, "move.w #0,0xA11200; move.w #0x100,0xA11200".into()),
        (24, "move.w #0,0xA00000".into()),
        (28, "tst.b 0xA04002".into()),
        (29, "lea 0xA04000,%a2; move.b %d0,1(%a2); tst.b (%a2)".into()),
        (30, format!("{}; {}", fm(0x28, 0), fm(0x28, 1))),
        (31, fm(0xA0, 1)),
        (31, fm(0x90, 8)),
        (32, "lea 0xC00011,%a2; moveq #1,%d1; move.b #0x80,(%a2); move.b %d1,(%a2)".into()),
        (33, "lea 0xA10003,%a2; move.b #0,(%a2); tst.b (%a2)".into()),
        (33, "move.b #0,0xA10009".into()),
        (34, "move.b #0,0xA00000; move.w #0,0xA11100; tst.b 0xA10003".into()),
        (35, format!("{}; {}; {WAIT}; {}", select(0), select(0x40), select(0))),
        (39, "move.b #0,(%a1)".into()),
        (39, "move.w #0x8134,(%a0); move.w #0x4000,(%a0); stop #0x2000".into()),
        (40, "move.l #0x93109400,(%a0); move.l #0x40000080,(%a0)".into()),
        (
            41,
            format!("move.b #0,0xA00000; move.w #0,0xA11100; move.l #0x93109400,(%a0); {TRIGGER}"),
        ),
        (42, TRIGGER.into()),
        (42, format!("move.l #0x93109400,(%a0); move.l #0x95FF96FF,(%a0); {TRIGGER}")),
        (
            42,
            "move.l #0x94109780,(%a0); move.l #0x40000080,(%a0); move.w #0,(%a1); move.w #0,(%a1)"
                .into(),
        ),
        (43, format!("{LIGHT}; move.l #0x93009410,(%a0); {TRIGGER}")),
        (44, format!("{LIGHT}; move.l #0xC0000000,(%a0); move.w #0,(%a1)")),
        (45, format!("{SPRITES}; {}; {LIGHT}", crowd.collect::<Vec<_>>().join("; "))),
        (46, format!("{SPRITES}; move.l #0x00900000,(%a1); move.l #0,(%a1); {LIGHT}")),
        (47, LIGHT.into()),
        (48, "move.w #0x811C,(%a0)".into()),
        (50, "move.b #1,0xA130F1; move.w #0,0x200000".into()),
        (51, "tst.b 0x200001".into()),
    ];
    let from_reset = [(8, "tst.w 0xC00004".to_owned()), (10, "move.w #0x8114,0xC00004".to_owned())];
    for (rule, code) in after_start
        .map(|(rule, code): (u8, String)| (rule, format!("{START}; {code}")))
        .into_iter()
        .chain(from_reset)
    {
        assert!(broken_rules(&code).contains(&rule), "rule {rule} passes: {code}");
    }
}
