//! Each check fails on a ROM that breaks its rule.

use crate::{Setup, probe::Probe};
use rimekit_toolchain::{gnu::tool, output};
use std::fs;

/// A start that breaks no rule, and leaves the VDP's control port in a0 and its data port in a1.
const START: &str = "move.l #0x53454741,0xA14000; move.w #0x100,0xA11100; move.w #0x100,0xA11200
    lea 0xC00004,%a0; lea 0xC00000,%a1; tst.w (%a0); move.w #0x8114,(%a0); move.w #0x8F02,(%a0)";
const LIGHT: &str = "move.w #0x8154,(%a0)";
const WAIT: &str = "move.w #500,%d0; 1: dbra %d0,1b";
const INTERRUPT: &str = "move.w #0x8134,(%a0); stop #0x2000";
const TRIGGER: &str = "move.w #0x4000,(%a0); move.w #0x80,-(%sp); move.w (%sp)+,(%a0)";
/// Leaves the colours' command sent, and ends as the counter steps to line 100.
const AT_LINE_100: &str = "move.l #0xC0000000,(%a0); lea 0xC00008,%a2; move.w #0x6400,%d0
    1: cmp.w (%a2),%d0; bls.s 1b; 2: cmp.w (%a2),%d0; bhi.s 2b";
const RELEASE: &str = "move.w #0,0xA11100";
const REQUEST: &str = "move.w #0x100,0xA11100";
const GRANT: &str = "1: btst #0,0xA11100; bne.s 1b";
/// For the Z80: a jump to itself.
const SPIN: [u8; 2] = [0x18, 0xFE];
const SPRITES: &str = "move.l #0x40000000,(%a0)";

/// Loads a Z80 program as the rules ask, and lets it run.
fn z80(program: &[u8]) -> String {
    let load = |(place, byte)| format!("move.b #{byte},0xA00000+{place}; ");
    let loads: String = program.iter().enumerate().map(load).collect();
    format!("{loads}move.w #0,0xA11200; {WAIT}; move.w #0x100,0xA11200; {RELEASE}")
}

/// Sets the bank by so many writes of one bit, and then reads through the window for ever.
fn reader(bit: u8, writes: usize) -> String {
    let bank = [0x32, 0x00, 0x60].repeat(writes);
    z80(&[&[0x3E, bit], &bank[..], &[0x3A, 0x00, 0x80, 0x18, 0xFB]].concat())
}

/// What this code breaks, in three frames.
fn breaches(code: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let [source, object] = ["rom.s", "rom.o"].map(|name| folder.path().join(name));
    let program = format!(
        "0: .long 0x1000000,start-0b; .rept 62; .long end-0b; .endr; start: {code}; end: stop #0x2700; .fill 0x20000\n"
    );
    fs::write(&source, program.replace("; ", "\n")).unwrap();
    output(tool("as").arg("-m68000").arg(source).arg("-o").arg(&object)).unwrap();
    let mut probe = Probe::boot(&rimekit_toolchain::image(&object).unwrap(), &Setup::default());
    (0..3).for_each(|_| probe.frame([0; 2]).unwrap());
    probe.breaches().iter().map(ToString::to_string).collect()
}

#[test]
fn a_correct_program_breaks_no_rule() {
    let dma = format!("move.l #0x93109400,(%a0); {TRIGGER}");
    assert_eq!(
        breaches(&format!("{START}; {dma}; {SPRITES}; move.l #0,(%a1); move.l #0,(%a1); {LIGHT}")),
        [""; 0]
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
        (35, format!("{}; {}; {WAIT}; {}", select(0), select(0x40), select(0))),
        (39, "move.b #0,(%a1)".into()),
        (39, "move.w #0x8134,(%a0); move.w #0x4000,(%a0); stop #0x2000".into()),
        (40, "move.l #0x93109400,(%a0); move.l #0x40000080,(%a0)".into()),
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
        assert_breaks(&code, &format!("rule {rule}:"));
    }
}

/// Each pair of programs lies on the two sides of a limit.
#[test]
fn each_check_of_timing_fails_just_past_its_limit() {
    let nops = |count: u8| format!(".rept {count}; nop; .endr");
    let key = "move.b #0x28,0xA04000; move.b #0,0xA04001";
    let dma = |lines: u16| {
        let [low, high] = (lines * 102).to_le_bytes();
        format!(
            "{SPRITES}; move.l #0,(%a1); move.l #0x93{low:02X}94{high:02X},(%a0); {LIGHT}; {TRIGGER}"
        )
    };
    let colours = |writes: &str| format!("{LIGHT}; {AT_LINE_100}; {writes}");
    let count = |lines: u8| format!("move.w #0x8A00+{lines},(%a0); move.w #0x8014,(%a0)");
    let interrupted = |code: &str| format!("{}; {SPRITES}; {code}; stop #0x2000", count(9));
    let by_line = |words: u16| {
        let table = format!("move.l #0x44000000,(%a0); .rept {words}; move.w %d0,(%a1); .endr");
        format!("move.l #0x8B038D01,(%a0); {table}; {LIGHT}")
    };
    for (cause, within, past) in [
        (
            "key writes",
            format!("{key}; {}; {key}", nops(26)),
            format!("{key}; {}; {key}", nops(25)),
        ),
        ("runs into the picture", dma(36), dma(37)),
        (
            "beam shows",
            colours("move.l %d0,(%a1)"),
            colours(&format!("{}; move.w %d0,(%a1)", nops(8))),
        ),
        (
            "more than two",
            colours("move.l %d0,(%a1)"),
            colours("move.l %d0,(%a1); move.w %d0,(%a1)"),
        ),
        ("command and its data", interrupted("move.w %d0,(%a1)"), interrupted("nop")),
        ("with the vblank's", count(223), count(224)),
        ("not written whole", by_line(448), by_line(447)),
        ("the invalid one", "move.w #0x8B02,(%a0)".into(), "move.w #0x8B01,(%a0)".into()),
    ] {
        let found = breaches(&format!("{START}; {within}"));
        assert!(!found.iter().any(|breach| breach.contains(cause)), "{found:?}: {within}");
        assert_breaks(&format!("{START}; {past}"), cause);
    }
}

/// Each pair of programs differs in the one thing that the rule asks for.
#[test]
fn each_check_of_the_z80_fails_on_a_rom_that_breaks_its_rule() {
    let (spin, reads) = (z80(&SPIN), reader(0, 9));
    let held = format!("{reads}; {WAIT}; {REQUEST}; {GRANT}");
    let with = |code: &[u8]| z80(&[code, &SPIN].concat());
    let (dma, mute) = (format!("move.l #0x93809400,(%a0); {TRIGGER}"), "move.b #0x9F,0xC00011");
    let z80_mute = with(&[0x3E, 0x9F, 0x32, 0x11, 0x7F]);
    // With the FM chip's ports in hl and de: a key write, and the next address some `nop`s later.
    let key = |nops| {
        let write = [0x21, 0x00, 0x40, 0x11, 0x01, 0x40, 0x36, 0x28, 0x00, 0x12];
        with(&[&write[..], &vec![0; nops], &[0x77]].concat())
    };
    for (cause, kept, broken) in [
        ("rule 9:", spin.clone(), z80(&[0])),
        ("rule 20:", with(&[0x32, 0x11, 0x7F]), with(&[0x32, 0x20, 0x7F])),
        ("rule 22:", format!("{held}; move.b #0,0xA01000"), format!("{spin}; move.b #0,0xA01000")),
        (
            "rule 22:",
            format!("{held}; tst.b 0xA01000"),
            format!("{spin}; {REQUEST}; tst.b 0xA01000"),
        ),
        ("not reset after", spin.clone(), format!("move.b #0x18,0xA00000; {RELEASE}")),
        ("rule 24:", format!("{held}; move.b #0,0xA01000"), format!("{held}; move.w #0,0xA01000")),
        ("rule 25:", format!("{held}; {RELEASE}; {INTERRUPT}"), format!("{held}; {INTERRUPT}")),
        ("sets the Z80's bank", reads.clone(), "move.b #0,0xA06000".into()),
        ("nine writes", reads.clone(), reader(0, 8)),
        ("other than ROM", reads.clone(), reader(1, 9)),
        ("rule 27:", with(&[0xF3]), with(&[0xFB, 0x76])),
        ("rule 30:", key(12), key(11)),
        ("rule 32:", z80_mute.clone(), format!("{mute}; {z80_mute}")),
        ("rule 34:", format!("{held}; tst.b 0xA10003"), format!("{spin}; tst.b 0xA10003")),
        ("rule 41:", format!("{held}; {dma}"), format!("{reads}; {WAIT}; {dma}")),
        ("rule 41:", format!("{spin}; {WAIT}; {dma}"), format!("{held}; {RELEASE}; {dma}")),
    ] {
        let found = breaches(&format!("{START}; {kept}"));
        assert!(!found.iter().any(|breach| breach.contains(cause)), "{found:?}: {kept}");
        assert_breaks(&format!("{START}; {broken}"), cause);
    }
}

fn assert_breaks(code: &str, cause: &str) {
    let found = breaches(code);
    assert!(found.iter().any(|breach| breach.contains(cause)), "no `{cause}` in {found:?}: {code}");
}
