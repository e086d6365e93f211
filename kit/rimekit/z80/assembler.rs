//! Assembles the sample player, so that a game needs no Z80 tools. It reads the usual syntax, but
//! knows only the instructions that the player has.

use std::collections::BTreeMap;

/// In the order of their numbers in an opcode.
const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "(hl)", "a"];
const PAIRS: [&str; 4] = ["bc", "de", "hl", "sp"];
const CONDITIONS: [&str; 8] = ["nz", "z", "nc", "c", "po", "pe", "p", "m"];
const ARITHMETIC: [&str; 8] = ["add a,", "adc a,", "sub ", "sbc a,", "and ", "xor ", "or ", "cp "];

/// In a form, `N` stands for a byte, `W` for a word, `E` for a place nearby, and `V` for a vector.
const IRREGULAR: [(&str, &[u8]); 24] = [
    ("nop", &[0x00]),
    ("ld a,(bc)", &[0x0A]),
    ("rrca", &[0x0F]),
    ("djnz E", &[0x10]),
    ("ld (de),a", &[0x12]),
    ("jr E", &[0x18]),
    ("ld a,(de)", &[0x1A]),
    ("rra", &[0x1F]),
    ("ld (W),hl", &[0x22]),
    ("ld hl,(W)", &[0x2A]),
    ("ld (W),a", &[0x32]),
    ("ld a,(W)", &[0x3A]),
    ("jp W", &[0xC3]),
    ("rst V", &[0xC7]),
    ("ret", &[0xC9]),
    ("bit 6,c", &[0xCB, 0x71]),
    ("call W", &[0xCD]),
    ("exx", &[0xD9]),
    ("ex (sp),hl", &[0xE3]),
    ("ld iy,W", &[0xFD, 0x21]),
    ("ld (iy+0),N", &[0xFD, 0x36, 0]),
    ("ld (iy+1),N", &[0xFD, 0x36, 1]),
    ("dw W", &[]),
    ("org W", &[]),
];

/// Each instruction's form and opcode, the most exact form first.
fn forms() -> Vec<(String, Vec<u8>)> {
    let mut forms = Vec::from_iter(IRREGULAR.map(|(form, code)| (form.to_owned(), code.to_vec())));
    let mut add = |form: String, code: usize| forms.push((form, vec![code as u8]));
    for (row, (register, operation)) in REGISTERS.iter().zip(ARITHMETIC).enumerate() {
        for (column, source) in REGISTERS.iter().enumerate() {
            add(format!("ld {register},{source}"), 0x40 + 8 * row + column);
            add(format!("{operation}{source}"), 0x80 + 8 * row + column);
        }
        add(format!("inc {register}"), 0x04 + 8 * row);
        add(format!("dec {register}"), 0x05 + 8 * row);
        add(format!("ld {register},N"), 0x06 + 8 * row);
        add(format!("{operation}N"), 0xC6 + 8 * row);
        add(format!("ret {}", CONDITIONS[row]), 0xC0 + 8 * row);
        add(format!("jp {},W", CONDITIONS[row]), 0xC2 + 8 * row);
        add(format!("call {},W", CONDITIONS[row]), 0xC4 + 8 * row);
    }
    for (row, pair) in PAIRS.iter().enumerate() {
        add(format!("jr {},E", CONDITIONS[row]), 0x20 + 8 * row);
        add(format!("ld {pair},W"), 0x01 + 16 * row);
        add(format!("inc {pair}"), 0x03 + 16 * row);
        add(format!("dec {pair}"), 0x0B + 16 * row);
        add(format!("pop {pair}"), 0xC1 + 16 * row);
        add(format!("push {pair}"), 0xC5 + 16 * row);
    }
    let is_open = |form: &str| form.contains(char::is_uppercase);
    forms.sort_by_key(|(form, _)| (is_open(form), usize::MAX - form.len()));
    forms
}

/// Each line's label and instruction, with every `rept` written out.
fn statements(source: &str) -> Vec<(Option<&str>, &str)> {
    let (mut all, mut open) = (Vec::new(), Vec::new());
    for line in source.lines().filter_map(|line| line.split(';').next()) {
        let (label, text) = line.split_once(':').map_or((None, line), |(a, b)| (Some(a), b));
        all.push((label, ""));
        match text.trim().split_once(' ').unwrap_or((text.trim(), "")) {
            ("rept", times) => open.push((all.len(), times.parse().expect("a count"))),
            ("endm", _) => {
                let ((start, times), end) = (open.pop().expect("a `rept`"), all.len());
                (1..times).for_each(|_: u8| all.extend_from_within(start..end));
            }
            _ => all.push((None, text.trim())),
        }
    }
    all
}

/// The program, and the value of each name. It panics on a line that it cannot read.
pub fn assemble(source: &str) -> (Vec<u8>, BTreeMap<&str, usize>) {
    let (forms, mut names, mut program) = (forms(), BTreeMap::new(), Vec::new());
    for is_last_pass in [false, true] {
        program.clear();
        for (label, text) in statements(source) {
            names.extend(label.map(|label| (label, program.len())));
            let term = |term: &str| {
                let hex = || usize::from_str_radix(term.strip_prefix("0x")?, 16).ok();
                let known = names.get(term).copied().or_else(hex).or(term.parse().ok());
                assert!(known.is_some() || !is_last_pass, "`{term}` is unknown in `{text}`");
                known.unwrap_or_default()
            };
            let sum = |terms: &str| terms.split('+').map(term).sum::<usize>();
            if let Some((name, value)) = text.split_once(" equ ") {
                names.insert(name.trim(), sum(value));
                continue;
            } else if text.is_empty() {
                continue;
            }
            let fitted =
                forms.iter().find_map(|(form, code)| match form.find(char::is_uppercase) {
                    None => (form == text).then_some((code, "", 0)),
                    Some(at) => {
                        let operand =
                            text.strip_prefix(&form[..at])?.strip_suffix(&form[at + 1..])?;
                        Some((code, &form[at..=at], sum(operand)))
                    }
                });
            let (code, kind, value) = fitted.unwrap_or_else(|| panic!("`{text}` is unknown"));
            program.extend(code);
            let (here, mut fits) = (program.len(), true);
            match kind {
                _ if text.starts_with("org ") => {
                    fits = here <= value;
                    program.resize(value, 0);
                }
                "W" => program.extend((value as u16).to_le_bytes()),
                "N" => {
                    fits = value < 256;
                    program.push(value as u8);
                }
                "E" => {
                    let distance = value as isize - here as isize - 1;
                    fits = i8::try_from(distance).is_ok();
                    program.push(distance as u8);
                }
                "V" => {
                    fits = value & !0x38 == 0;
                    program[here - 1] |= value as u8;
                }
                _ => {}
            }
            assert!(fits || !is_last_pass, "`{text}` is out of range");
        }
    }
    (program, names)
}
