//! Each rule, where it applies and where it must not. kit/compare runs whole programs.

mod differential;
mod generate;

use super::{
    convention::{Convention, Conventions},
    lanes::Lanes,
    operand::{Register, Size},
    polish,
};
use crate::c;

/// A function as GCC lists it, from lines that are set apart by `; `.
fn listing(name: &str, code: &str) -> String {
    let code = code.replace("; ", "\n").replace("ARRIVAL", &format!("/* {} */", c::ARRIVAL));
    format!("\t.type\t{name}, @function\n{name}:\n{code}\n\t.size\t{name}, .-{name}\n")
}

/// Polishes functions `f`, `g` and `h`, which take and return d0. Only `f` has other callers.
fn polished(functions: &[&str]) -> Vec<String> {
    let (names, d0) = (["f", "g", "h"], Lanes::whole(Register::D0));
    let convention = |private| Convention { arguments: d0, results: d0, returns: true, private };
    let conventions = Conventions(names.map(|name| (name, convention(name != "f"))).into());
    let listings: Vec<_> =
        names.iter().zip(functions).map(|(name, code)| listing(name, code)).collect();
    let code = |listing: String| {
        let lines: Vec<_> = listing.lines().map(str::trim).collect();
        lines[2..lines.len() - 1]
            .join("; ")
            .replace(" 0(%", " (%")
            .replace(",0(%", ",(%")
            .replace("%a7", "%sp")
    };
    polish(&listings, &conventions).into_iter().map(code).collect()
}

#[test]
fn what_can_be_quicker_is() {
    for (before, after) in [
        (
            "cmp.w #79,%d0; jhi .L1; and.l #65535,%d0; lsl.l #3,%d0; clr.b 3(%a0,%d0.l); .L1:; move.l #0,%d0; rts",
            "cmp.w #79,%d0; jhi .L1; lsl.w #3,%d0; clr.b 3(%a0,%d0.w); .L1:; move.l #0,%d0; rts",
        ),
        ("move.w 2(%a0),%d0; and.l #65535,%d0; rts", "move.l #0,%d0; move.w 2(%a0),%d0; rts"),
        ("and.w #12,%d0; or.w #1,%d0; rts", "and.w #12,%d0; add.w #1,%d0; rts"),
        ("move.l 4(%a0),%d1; add.w %d1,%d0; rts", "add.w 6(%a0),%d0; rts"),
        ("move.w #1,2(%a0); clr.w 4(%a0); rts", "move.l #65536,2(%a0); rts"),
        ("moveq #14,%d1; lsr.w %d1,%d0; rts", "rol.w #2,%d0; and.w #3,%d0; rts"),
        ("jsr h; rts", "jra h; rts"),
        (
            "move.w %d0,(%a2); move.b %d0,2(%a2); move.l %d0,4(%a2); addq.l #8,%a2; rts",
            "move.w %d0,(%a2)+; move.b %d0,(%a2); addq.l #2,%a2; move.l %d0,(%a2)+; rts",
        ),
        (
            "move.w %d0,6(%a0); move.w %d0,8(%a0); move.w %d0,10(%a0); rts",
            "addq.l #6,%a0; move.w %d0,(%a0)+; move.w %d0,(%a0)+; move.w %d0,(%a0)+; rts",
        ),
        (
            "not.w %d0; .L1:; cmp.l %a0,%a1; jeq .L2; add.w (%a0)+,%d0; jra .L1; .L2:; rts",
            "not.w %d0; .L1:; cmp.l %a0,%a1; jeq .L2; .L1_again:; add.w (%a0)+,%d0; \
             cmp.l %a0,%a1; jne .L1_again; jra .L2; .L2:; rts",
        ),
        (
            "not.w %d0; .L1:; add.w #300,%d0; cmp.w (%a0)+,%d0; jne .L1; rts",
            "not.w %d0; move.w #300,%a1; .L1:; add.w %a1,%d0; cmp.w (%a0)+,%d0; jne .L1; rts",
        ),
    ] {
        assert_eq!(polished(&[before]), [after]);
    }
}

#[test]
fn what_would_change_a_result_stays() {
    for code in [
        // The index may not fit a word.
        "and.l #65535,%d1; move.b 1(%a0,%d1.l),%d0; rts",
        "cmp.w #79,%d1; jls .L1; and.l #65535,%d1; move.b 1(%a0,%d1.l),%d0; .L1:; rts",
        // The flags are those of the long.
        "add.l #70000,%d1; jmi .L1; move.w %d1,%d0; .L1:; rts",
        "add.l %d2,%d1; addx.l %d3,%d0; rts",
        // The pointer is read between its use and its step, or is needed afterwards.
        "move.w %d1,(%a2); move.l %a2,%d0; addq.l #2,%a2; rts",
        "move.w %d0,6(%a2); move.w %d0,8(%a2); move.w %d0,10(%a2); rts",
        // Two bytes may start at an odd address.
        "move.b #1,2(%a0); move.b #1,3(%a0); rts",
        // The loop is entered with the function, where no load can go.
        ".L1:; add.w #300,%d0; cmp.w (%a0)+,%d0; jne .L1; rts",
        // One instruction is not known.
        "move.l #1,%d1; exg %d1,%d0; rts",
    ] {
        assert_eq!(polished(&[code]), [code]);
    }
    let ports = "move.l 4(%a0),%d1; move.w #0,2(%a0); move.w #0,4(%a0)";
    assert_eq!(polished(&[&format!("#APP; {ports}; #NO_APP; rts")]), [format!("{ports}; rts")]);
}

#[test]
fn a_function_saves_only_what_its_callers_need() {
    let caller = |list: u16| {
        let (save, restore) = (list.reverse_bits(), list);
        format!(
            "movem.l #{save},-(%sp); move.l %d0,%d2; jsr g; add.l %d2,%d0; \
             movem.l (%sp)+,#{restore}; rts"
        )
    };
    let callee = "subq.l #4,%sp; move.l %d2,-(%sp); ARRIVAL; move.l %d0,%d2; move.l %d2,4(%sp); \
                  add.l %d2,%d0; move.l (%sp)+,%d2; addq.l #4,%sp; rts";
    // With d2 and d3 saved by the caller, d3 is free; with d2 alone, no register is.
    assert_eq!(
        polished(&[&caller(0b1100), callee])[1],
        "subq.l #8,%sp; move.l %d0,%d3; move.l %d3,4(%sp); add.l %d3,%d0; addq.l #8,%sp; rts"
    );
    assert_eq!(polished(&[&caller(0b0100), callee])[1], callee.replace("ARRIVAL; ", ""));
}

#[test]
fn asm_that_may_do_more_than_it_shows_leaves_its_function_alone() {
    for asm in [
        // With no size, the assembler takes a word.
        "add #1,%d0",
        "swap.w %d0",
        // `asm!` can declare no spoilt register, so this routine must keep d1.
        "jsr elsewhere",
        "jne .+4",
        "movem.l #12,(%a0)",
        "move.w 2(%pc,%d0.w),%d0",
        "move.w #1,there;not.w there",
        "rts",
    ] {
        let code = format!("moveq #1,%d1; #APP; {asm}; #NO_APP; add.l %d1,%d0; rts");
        assert_eq!(polished(&[&code]), [code]);
    }
}

#[test]
fn asm_goes_to_the_assembler_as_it_was_written() {
    for asm in [
        // An error, and an octal number.
        "moveq #0xFF,%d0",
        "and.l #0400,%d0",
        "addq.l #9,%a2",
        "move.b 010(%a0,%d1.l),%d0",
        ".rept 3; add.b 1(%a0,%d1.l),%d0; add.l #20000,%d1; .endr",
    ] {
        let code = format!("move.l #0,%d1; #APP; {asm}; #NO_APP; add.l %d1,%d0; rts");
        assert!(polished(&[&code])[0].contains(asm), "{asm}");
    }
    let skipped = "move.l #5,%d0; #APP; .rept 0; move.l #1,%d0; .endr; #NO_APP; rts";
    assert!(polished(&[skipped])[0].starts_with("move.l #5,%d0"));
}

#[test]
fn the_place_for_a_large_result_reaches_the_call_in_either_register() {
    for register in ["%a0", "%a1"] {
        let code = format!("lea 4(%sp),{register}; jsr elsewhere; move.l 4(%sp),%d0; rts");
        assert_eq!(polished(&[&code]), [code]);
    }
}

#[test]
fn an_index_that_its_own_instruction_steps_stays_a_long() {
    let code = "move.w #32766,%a1; move.w (%a1)+,2(%a0,%a1.l); rts";
    assert_eq!(polished(&[code]), [code]);
}

#[test]
fn saves_in_an_unusual_form_stay() {
    // It needs d3 kept, and not d2.
    let caller = "move.l %d2,-(%sp); jsr g; move.l (%sp)+,%d2; rts";
    let saves = "move.l %d3,-(%sp); move.l %d2,-(%sp)";
    let body = "move.l %d0,%d2; move.l %d0,%d3; not.l %d2; add.l %d2,%d0; add.l %d3,%d0";
    for (prologue, epilogue) in [
        (saves, "move.l (%sp),%d2; move.l 4(%sp),%d3; addq.l #8,%sp"),
        (
            &format!("subq.l #4,%sp; {saves}; move.l %d0,8(%sp)"),
            "move.l (%sp)+,%d2; move.l (%sp)+,%d3; add.l (%sp)+,%d0",
        ),
    ] {
        let callee = format!("{prologue}; ARRIVAL; {body}; {epilogue}; rts");
        let callee = &polished(&[caller, &callee])[1];
        assert!(callee.starts_with(prologue), "{callee}");
    }
}
